"""The tasks of the category bit-manipulation."""
