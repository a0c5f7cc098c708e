"""Which built-in words a task refuses. Every Forth that grades it asks here."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from forth_env.tasks.bans.abilities import classes, implied, open_words
from forth_env.tasks.bans.groups import PICTURES
from forth_env.tasks.row import Brief

_Task = TypeVar("_Task", bound=Brief)
_INTEGER = re.compile(r"-?[0-9]+")

NUMBER_LITERALS = "number literals"
"""Stands among refused words for all numbers in the source. No word has a space in its name."""

COMPILED_IS = "is in a definition"
"""`is` at the top level lets words call each other. In a definition it keeps state."""

LOCAL_BUFFERS = "local buffers"
"""`{ | name[ size ] }` and `{ w^ name }` allocate, and name no word that does."""

ALWAYS_ALLOWED = (":", ";", "(", "\\")
"""What `allowed_words` need not list."""


def is_restricted(task: Brief) -> bool:
    """Whether the task takes any built-in word, or number literals, away."""
    return bool(task.banned_words or task.banned_abilities) or task.allowed_words is not None


def works_in_place(task: Brief) -> bool:
    """Whether a solution may store, yet has no word that gives it room in the dictionary.

    No list of words can keep it out of there: a return address lies in the dictionary too.
    """
    if not {"variables", "buffers"} <= set(implied(task.banned_abilities)):
        return False
    # A structure's size is stored only while the structure is being defined.
    givers = (classes()["variables"].words | classes()["buffers"].words) - {"begin-structure"}
    return givers.isdisjoint(map(str.lower, task.exempt_words))


def forbids_growth(task: Brief) -> bool:
    """Whether a call may not compile or allocate. How far memory has grown is a variable."""
    if "variables" not in implied(task.banned_abilities):
        return False
    givers = classes()["variables"].words - {"to", "comp-to", "begin-structure", *PICTURES.split()}
    return givers.isdisjoint(map(str.lower, task.exempt_words))


def unrestricted(task: _Task) -> _Task:
    """The same task with every word open."""
    lists = {field: list[str]() for field in ("banned_words", "banned_abilities", "exempt_words")}
    return task.model_copy(update={**lists, "allowed_words": None})


def refused_words(task: Brief, built_ins: frozenset[str] | None = None) -> tuple[str, ...]:
    """The names that a Forth with these built-in words must refuse.

    The built-in words are in lower case, and by default those of both dialects. A name with a space
    in it stands for a piece of syntax, as `pyforth.Forth` takes it.
    """
    return _refused(
        tuple(task.banned_words),
        tuple(task.banned_abilities),
        tuple(task.exempt_words),
        None if task.allowed_words is None else tuple(task.allowed_words),
        built_ins,
    )


@functools.lru_cache(maxsize=512)
def _refused(
    banned: tuple[str, ...],
    abilities: tuple[str, ...],
    exempt: tuple[str, ...],
    allowed: tuple[str, ...] | None,
    built_ins: frozenset[str] | None,
) -> tuple[str, ...]:
    names = list(banned)
    if numbers := listed_numbers(allowed or ()):
        names.append(f"{NUMBER_LITERALS} except {' '.join(numbers)}")
    elif "literals" in abilities:
        names.append(NUMBER_LITERALS)
    if allowed is not None:
        usable = frozenset([*ALWAYS_ALLOWED, *map(str.lower, allowed)])
    elif abilities:
        usable = open_words(abilities).union(map(str.lower, exempt))
        if "variables" in abilities:
            names += [LOCAL_BUFFERS, *[COMPILED_IS] * ("is" not in map(str.lower, exempt))]
    else:
        return tuple(names)
    return tuple(dict.fromkeys([*names, *sorted((built_ins or recorded_words()) - usable)]))


def listed_numbers(allowed: Iterable[str]) -> list[str]:
    """The integers among allowed words. If there are any, they are the only literals allowed."""
    return [word for word in allowed if _INTEGER.fullmatch(word)]


@functools.cache
def recorded_words() -> frozenset[str]:
    """The built-in words of both dialects."""
    # Loading the catalogue does not need pyforth.
    from pyforth import DIALECTS
    from pyforth.glossary import gforth_names

    return frozenset().union(*map(gforth_names, DIALECTS))


def is_gforth_word(word: str) -> bool:
    return word.lower() in recorded_words()


def idle_bans(task: Brief) -> Iterator[str]:
    """A complaint about each part of the task's restrictions that changes nothing."""
    lists: dict[str, Iterable[str]] = {
        "banned_words": task.banned_words,
        "exempt_words": task.exempt_words,
        "allowed_words": [w for w in task.allowed_words or () if not _INTEGER.fullmatch(w)],
    }
    for field, words in lists.items():
        if unknown := [word for word in words if not is_gforth_word(word)]:
            yield f"{field} has no effect on {' '.join(unknown)}: not gforth words"
    if task.exempt_words and not task.banned_abilities:
        yield "exempt_words has no effect without banned_abilities"
