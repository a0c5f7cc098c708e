"""How a prompt states a task's restrictions."""

from collections.abc import Iterable, Iterator

from forth_env.tasks.bans.abilities import classes, implied
from forth_env.tasks.bans.aliases import with_aliases
from forth_env.tasks.bans.restrictions import (
    ALWAYS_ALLOWED,
    COMPILED_IS,
    is_restricted,
    listed_numbers,
    refused_words,
)
from forth_env.tasks.row import Brief

_LONG_LIST = 300
"""A longer list of banned words only counts the internals in it."""


def describe_restrictions(task: Brief) -> str:
    """The task's restrictions, as a section of a prompt. Empty if it has none."""
    if task.allowed_words is not None:
        return _allowed(task, task.allowed_words)
    if not is_restricted(task):
        return ""
    heading = "These built-in words are banned, however they are reached. Using one earns nothing."
    return "\n".join([heading, *(f"- {line}" for line in _banned(task))])


def _allowed(task: Brief, allowed: list[str]) -> str:
    numbers = listed_numbers(allowed)
    unlisted = {*ALWAYS_ALLOWED, *numbers, *map(str.lower, task.banned_words)}
    listed = _quoted(word for word in allowed if word.lower() not in unlisted) or "none"
    literals = "not allowed" if "literals" in task.banned_abilities else "allowed"
    if numbers:
        literals = f"not allowed, except {_quoted(numbers)}"
    own = "" if task.budget.definitions == 1 else "You may define words of your own. "
    return (
        f"Besides `:`, `;` and comments, the only built-in words allowed are: {listed}\n"
        f"Number literals are {literals}. {own}Using anything else earns nothing."
    )


def _banned(task: Brief) -> Iterator[str]:
    banned = list(dict.fromkeys(map(str.lower, task.banned_words)))
    exempt = [word for word in map(str.lower, task.exempt_words) if word not in banned]
    internals = classes()["internals"].words
    covered: set[str] = set()
    for ability in implied(task.banned_abilities):
        if ability == "internals":
            continue
        purpose, common, words = classes()[ability]
        covered |= words
        listed = _quoted(word for word in common if word not in exempt)
        opening = "number literals, " * (ability == "literals") + f"{listed} and " * bool(listed)
        yield f"{opening}gforth's other words for {purpose}{_except(exempt, words)}"
    rest = [word for word in banned if word not in covered]
    if COMPILED_IS in refused_words(task) and "is" not in banned:
        yield "`is` inside a definition"
    if len(rest) > _LONG_LIST and (obscure := internals.intersection(rest)):
        yield f"{len(obscure)} of gforth's internal and system words"
        rest = [word for word in rest if word not in obscure]
    if rest:
        yield _quoted(rest)
    if task.banned_abilities:
        yield f"gforth's internal and system words{_except(exempt, internals)}"


def _except(exempt: list[str], words: frozenset[str]) -> str:
    names = [name for name in exempt if name in words]
    # One name stands for its aliases.
    names = [name for i, name in enumerate(names) if name not in with_aliases(names[:i])]
    return f", except {_quoted(names)}" if names else ""


def _quoted(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in names)
