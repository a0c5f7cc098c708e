"""The error for a mistake of the calling program. A model's mistakes are replies, not errors."""


class EpisodeError(RuntimeError):
    """An episode or environment was used out of order, such as a call after `finish`."""
