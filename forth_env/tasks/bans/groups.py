"""Bans as a task's author writes them.

A group bans an ability. `+` and `-` take groups or space-separated names:

    banned=LOCALS + MEMORY + (SHUFFLES - "swap over") + "negate"

Either operator carries a name's aliases along with it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from forth_env.tasks.bans.abilities import classes
from forth_env.tasks.bans.aliases import with_aliases
from forth_env.tasks.row import Ability

# No word has a space in its name, so these terms can stand among names in any sequence.
_ANY, _EXCEPT = "any ", "except "


class Words(tuple[str, ...]):
    """Banned names, closed under aliases, with terms for banned abilities and their exceptions."""

    def __new__(cls, names: str | Iterable[str]) -> "Words":
        return super().__new__(
            cls, with_aliases(names.split() if isinstance(names, str) else names)
        )

    def __add__(self, more: str | Iterable[str]) -> "Words":  # type: ignore[override]
        return Words([*self, *Words(more)])

    def __sub__(self, allowed: str | Iterable[str]) -> "Words":
        removed = Words(allowed)
        kept = [term for term in self if term not in removed]
        return Words([*kept, *(_EXCEPT + name for name in _names(removed))])


def _names(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if " " not in term]


def _group(ability: Ability) -> Words:
    # The common words also go into `banned_words`, for readers of a row that know no abilities.
    return Words([_ANY + ability, *classes()[ability].common])


LOCALS = _group("locals")
VARIABLES = _group("variables")
FETCH_AND_STORE = _group("memory")
MEMORY = VARIABLES + FETCH_AND_STORE
MEMORY_BUT_READING = MEMORY - "c@ count"
# Pictured output keeps state, so it goes with the variables, unless a task prints digits.
PICTURES = "<# <<# # #s #> #>> hold xhold sign"
MEMORY_BUT_PICTURES = MEMORY - PICTURES
COPYING = _group("copying")
RETURN_STACK = _group("return-stack")
DEEP_STACK = _group("deep-stack")
SHUFFLES = _group("shuffling") + DEEP_STACK
BRANCHES = _group("branching")
COUNTED_LOOPS = _group("counted-loops")
INDEFINITE_LOOPS = _group("indefinite-loops")
LOOPS = COUNTED_LOOPS + INDEFINITE_LOOPS
RECURSION = _group("recursion")
EXCEPTIONS = _group("exceptions")
ADDITION = _group("addition")
MULTIPLICATION = _group("multiplication")
DIVISION = _group("division")
ARITHMETIC = ADDITION + MULTIPLICATION + DIVISION
SHIFTS = _group("shifts")
LOGIC = _group("logic")
COMPARISONS = _group("comparison")
BYTE_ORDER = _group("byte-order")
FLOATS = _group("floats")
SINGLE_FLOATS = _group("single-floats")
COMPLEX = _group("complex")
NUMBER_OUTPUT = _group("number-output")
NUMBER_PARSING = _group("number-parsing")
LITERALS = _group("literals")


def row_fields(banned: Iterable[str], allowed: Sequence[str] | None = None) -> dict[str, Any]:
    """The fields of a row that hold these restrictions."""
    terms = with_aliases(banned)
    words = [name for name in _names(terms) if name not in (allowed or ())]
    abilities = _after(_ANY, terms)
    if words and not abilities:
        # Any banned word has a twin, or a half that does its work, among gforth's internals.
        abilities = ["internals"]
    return {
        "banned_words": words,
        "banned_abilities": abilities,
        "exempt_words": [name for name in _after(_EXCEPT, terms) if name not in words],
        "allowed_words": None if allowed is None else list(allowed),
    }


def _after(prefix: str, terms: Iterable[str]) -> list[str]:
    return [term.removeprefix(prefix) for term in terms if term.startswith(prefix)]
