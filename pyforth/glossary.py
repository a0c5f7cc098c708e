"""What each built-in word does, from its declaration."""

from typing import NamedTuple

from pyforth.image import builtins
from pyforth.outer import registry
from pyforth.vm.dialect import dialect_named, recorded_names


class Gloss(NamedTuple):
    """What one name stands for."""

    name: str
    effect: str
    doc: str
    wordset: str
    immediate: bool
    """It acts at once inside a definition, where other words are compiled."""


def entries(dialect: str = "0.7.9") -> list[Gloss]:
    """The words that pyforth has in this dialect."""
    names = gforth_names(dialect)
    builtins(dialect)
    return [
        Gloss(name, effect, doc, wordset, word.immediate or word.compilation is not None)
        for aliases, effect, doc, wordset, word in registry.DECLARATIONS
        for name in aliases
        if name in names
    ]


def gforth_names(dialect: str = "0.7.9") -> frozenset[str]:
    """Every name that the dialect's gforth has, in lower case."""
    return frozenset(name.decode() for name in recorded_names(dialect_named(dialect).name))
