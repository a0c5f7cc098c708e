"""Which built-in words a task refuses, and how a prompt says so."""

import functools
from typing import TypeVar

from forth_env.tasks.bans.groups import describe
from forth_env.tasks.row import Brief

_Task = TypeVar("_Task", bound=Brief)

NUMBER_LITERALS = "number literals"
"""Stands among refused words for all numbers in the source. No word has a space in its name."""

ALWAYS_ALLOWED = (":", ";", "(", "\\")
"""What `allowed_words` need not list."""


def is_restricted(task: Brief) -> bool:
    """Whether the task takes any built-in word, or number literals, away."""
    return bool(task.banned_words or task.banned_abilities) or task.allowed_words is not None


def unrestricted(task: _Task) -> _Task:
    return task.model_copy(
        update={"banned_words": [], "banned_abilities": [], "allowed_words": None}
    )


@functools.cache
def recorded_words() -> frozenset[str]:
    """The built-in words of both dialects."""
    # Loading the catalogue does not need pyforth.
    from pyforth import DIALECTS
    from pyforth.glossary import gforth_names

    return frozenset().union(*map(gforth_names, DIALECTS))


def refused_words(task: Brief, built_ins: frozenset[str] | None = None) -> tuple[str, ...]:
    """The names that a Forth with these built-in words must refuse, and maybe `NUMBER_LITERALS`."""
    allowed = None if task.allowed_words is None else tuple(task.allowed_words)
    return _refused(tuple(task.banned_words), tuple(task.banned_abilities), allowed, built_ins)


@functools.lru_cache(maxsize=512)
def _refused(
    banned: tuple[str, ...],
    abilities: tuple[str, ...],
    allowed: tuple[str, ...] | None,
    built_ins: frozenset[str] | None,
) -> tuple[str, ...]:
    names = [*banned, *[NUMBER_LITERALS] * ("literals" in abilities)]
    if allowed is not None:
        permitted = {*ALWAYS_ALLOWED, *map(str.lower, allowed)}
        names += sorted((built_ins or recorded_words()) - permitted)
    return tuple(dict.fromkeys(names))


def describe_restrictions(task: Brief) -> str:
    """The task's restrictions, as a section of a prompt. Empty if it has none."""
    no_literals = "literals" in task.banned_abilities
    if task.allowed_words is not None:
        gone = {*ALWAYS_ALLOWED, *map(str.lower, task.banned_words)}
        listed = " ".join(f"`{word}`" for word in task.allowed_words if word.lower() not in gone)
        return (
            f"Besides `:`, `;` and comments, the only built-in words allowed are: "
            f"{listed or 'none'}\n"
            f"Number literals are {'not allowed' if no_literals else 'allowed'}. "
            "You may define words of your own. Using anything else earns nothing."
        )
    if not is_restricted(task):
        return ""
    lines = [describe(task.banned_words), "- number literals" * no_literals]
    heading = "These built-in words are banned, however they are reached. Using one earns nothing."
    return "\n".join(filter(None, [heading, *lines]))
