"""What each built-in word can do, as `abilities.toml` records it."""

import functools
import tomllib
from collections.abc import Iterable
from importlib import resources
from typing import NamedTuple


class WordClass(NamedTuple):
    """The words that have one ability, or those that have none."""

    purpose: str
    """Completes "gforth's other words for"."""
    common: tuple[str, ...]
    """The words that a prompt spells out."""
    words: frozenset[str]


@functools.cache
def classes() -> dict[str, WordClass]:
    """A class for each ability, and `plain`."""
    text = resources.files(__package__).joinpath("abilities.toml").read_text(encoding="utf-8")
    table = {}
    for name, entry in tomllib.loads(text).items():
        common = tuple(entry.get("common", "").split())
        words = frozenset([*common, *entry["others"].split()])
        table[name] = WordClass(entry.get("purpose", ""), common, words)
    return table


def abilities_of(word: str) -> list[str]:
    """None for a plain word. One that nobody classified counts among the internals."""
    found = [name for name, entry in classes().items() if word.lower() in entry.words]
    return [name for name in found or ["internals"] if name != "plain"]


def implied(banned: Iterable[str]) -> list[str]:
    """The abilities that a ban on these takes away."""
    abilities = list(banned)
    # Where a program can store, a string literal or the body of a constant is a variable.
    if "variables" in abilities and "memory" not in abilities:
        abilities.append("buffers")
    return list(dict.fromkeys([*abilities, "internals"])) if abilities else []


def open_words(banned: Iterable[str]) -> frozenset[str]:
    """The words known to have none of these abilities."""
    table = classes()
    known = frozenset().union(*(entry.words for entry in table.values()))
    return known.difference(*(table[ability].words for ability in implied(banned)))
