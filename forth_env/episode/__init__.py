"""The whole game, in no trainer's terms: prompts, tools, answers, limits and rewards."""

from forth_env.episode.environment import Environment
from forth_env.episode.episode import Episode
from forth_env.episode.errors import EpisodeError
from forth_env.episode.record import Result

__all__ = ["Environment", "Episode", "EpisodeError", "Result"]
