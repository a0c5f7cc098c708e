"""What a program may use."""

from typing import NamedTuple

MAX_SOURCE = 4 * 2**20
"""Bytes in one source text."""
MAX_NESTING = 512
"""Text interpreters, `catch`es and `try`s that may be open at once."""


class Limits(NamedTuple):
    """Passing a limit ends the run, and Forth cannot catch that. None means no limit."""

    steps: int | None = 1_000_000
    """Threaded instructions in one run. Words that do bulk work are charged by its size."""
    memory: int | None = 16 * 2**20
    """Bytes of dictionary, heap and files together."""
    output: int | None = 64 * 2**10
    """Bytes printed in one run."""
