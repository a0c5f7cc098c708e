"""Suites: frozen, named lists of task ids, so that scores stay comparable as the catalogue grows.

Each is a file here with one id a line. A released suite never changes; a new list gets a new name.
"""

import functools
from pathlib import Path

_FOLDER = Path(__file__).parent

NAMES = tuple(sorted(file.stem for file in _FOLDER.glob("*.txt")))


@functools.cache
def task_ids(suite: str) -> tuple[str, ...]:
    return tuple((_FOLDER / f"{suite}.txt").read_text("utf-8").split())
