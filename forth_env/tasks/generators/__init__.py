"""Endless streams of generated problems.

Every public module here is a generator. It has:

    CATEGORY   the category of its problems
    generate   a function `(r: Draw, difficulty: int, word: str) -> Draft`, which takes all its
               choices from `r`
    LIMIT      its highest level, or None if it has none; 5 if it is left out
    WORD       the word that its problems ask for

A problem's id, such as `bit-fields-3-09c41e77b2`, is its generator, level and serial number. The
id seeds the choices, so the id alone rebuilds the problem. A generator without `WORD` has the id as
its word at levels 1 to 5, since stored rows and submissions use that name.

Two problems are the same when they answer a fixed sample of inputs alike, however they are worded.
`variant_of` is a hash of those answers, so a problem that two seeds draw under two ids falls on one
side of a split.
"""

import functools
import importlib
import itertools
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from forth_env.tasks.authoring import Problem
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, finish

__all__ = ["NAMES", "Draft", "is_generated", "regenerate", "stream"]

NAMES: tuple[str, ...] = tuple(
    sorted(m.name.replace("_", "-") for m in pkgutil.iter_modules(__path__) if m.name[0] != "_")
)

MIXED_LEVELS = range(1, 6)
"""The levels of a stream that is given none."""

_ID = re.compile(r"(\S+)-([1-9][0-9]{0,8})-[0-9a-f]{10}")
_REPEATS_WHEN_USED_UP = 200
_DRAFTS = 1000


class Generator(NamedTuple):
    name: str
    category: str
    generate: Callable[[Draw, int, str], Draft]
    limit: int | None
    word: str | None

    def reaches(self, level: int) -> bool:
        return self.limit is None or level <= self.limit

    def require(self, level: int) -> None:
        if not self.reaches(level):
            raise ValueError(
                f"generator {self.name!r} goes up to difficulty {self.limit}, not {level}; "
                'lower it, or use generators "all", which means those that reach it'
            )

    def task_id(self, level: int, serials: Draw) -> str:
        return f"{self.name}-{level}-{serials.between(0, 2**40 - 1):010x}"

    def build(self, level: int, task_id: str) -> Problem:
        self.require(level)
        word = self.word or (task_id if level in MIXED_LEVELS else short_word(self.name))
        draw = Draw("generate", task_id)
        for _ in range(_DRAFTS):
            draft = self.generate(draw, level, word)
            if problem := finish(draft, task_id, word, self.category, min(level, 5)):
                return problem
        raise ValueError(
            f"generator {self.name!r} made {_DRAFTS} drafts at difficulty {level}, and in each a "
            "constant or an empty word is nearly always right; vary the inputs or the answers"
        )


@functools.cache
def named(name: str) -> Generator:
    if name not in NAMES:
        raise ValueError(f"unknown generator {name!r}; choose from {', '.join(NAMES)}")
    module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    limit, word = getattr(module, "LIMIT", 5), getattr(module, "WORD", None)
    return Generator(name, module.CATEGORY, module.generate, limit, word)


class _BuiltIn(Mapping[str, Generator]):
    """The generators here, each imported when it is first asked for."""

    def __getitem__(self, name: str) -> Generator:
        if name not in NAMES:
            raise KeyError(name)
        return named(name)

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


BUILT_IN: Mapping[str, Generator] = _BuiltIn()


def generator(
    name: str, *, category: str, word: str, limit: int | None = None
) -> Callable[[Callable[[Draw, int, str], Draft]], Generator]:
    """Make a generator of a function `(r, difficulty, word) -> Draft`, in a module of your own."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise ValueError(f"a generator's name has small letters, digits and hyphens, not {name!r}")
    return lambda generate: Generator(name, category, generate, limit, word)


def short_word(name: str) -> str:
    """What the model is asked to define, for a generator that has no `WORD`."""
    return f"my-{name}"


def reaching(level: int | None) -> list[str]:
    """The generators that have this level."""
    return [name for name in NAMES if named(name).reaches(level or 1)]


def stream(names: Sequence[str], difficulty: int | None, seed: int) -> Iterator[Problem]:
    """Problems that all differ, from these generators in turn. None mixes levels 1 to 5.

    A generator that has nothing new left at a level drops out, and the others go on.
    """
    if not names:
        raise ValueError(f"name at least one generator: {', '.join(NAMES)}")
    return stream_of([named(name) for name in sorted(set(names))], difficulty, seed)


def stream_of(generators: Sequence[Generator], level: int | None, seed: int) -> Iterator[Problem]:
    if level is not None and level < 1:
        raise ValueError(f"difficulty must be 1 or more, not {level!r}")
    for generator in generators:
        generator.require(level or 1)
    seen: set[str | None] = set()
    levels = MIXED_LEVELS if level is None else [level]

    def sources(with_word: bool) -> list[Iterator[Problem]]:
        chosen = [each for each in generators if bool(each.word) == with_word]
        return [_unseen(each, n, seed, seen) for each in chosen for n in levels if each.reaches(n)]

    # Each group is shuffled alone, so that a new generator does not reorder a stored stream.
    groups = [
        (sources(with_word=False), Draw("order", seed)),
        (sources(with_word=True), Draw("order", seed, "named")),
    ]
    rounds = itertools.takewhile(lambda _: any(left for left, _ in groups), itertools.cycle(groups))
    return (problem for left, order in rounds for problem in _one_round(left, order))


def stream_at(levels: Sequence[tuple[Generator, int]], seed: int) -> Iterator[Problem]:
    """As `stream_of`, where each generator has levels of its own."""
    seen: set[str | None] = set()
    sources = [_unseen(generator, level, seed, seen) for generator, level in levels]
    order = Draw("order", seed)
    while sources:
        yield from _one_round(sources, order)


def origin(task_id: str) -> tuple[str, int] | None:
    """The generator and level that an id of the generated form names."""
    match = _ID.fullmatch(task_id)
    return (match[1], int(match[2])) if match else None


def is_generated(word: str) -> bool:
    return (found := origin(word)) is not None and found[0] in NAMES


def regenerate(word: str) -> Problem | None:
    """The problem that a stream gave this id, or None if no generator makes such ids."""
    found = origin(word)
    return named(found[0]).build(found[1], word) if found and found[0] in NAMES else None


def _unseen(
    generator: Generator, level: int, seed: int, seen: set[str | None]
) -> Iterator[Problem]:
    serials = Draw(generator.name, level, seed)
    repeats = 0
    while repeats < _REPEATS_WHEN_USED_UP:
        problem = generator.build(level, generator.task_id(level, serials))
        if problem.variant_of in seen:
            repeats += 1
        else:
            repeats = 0
            seen.add(problem.variant_of)
            yield problem


def _one_round(sources: list[Iterator[Problem]], order: Draw) -> Iterator[Problem]:
    for source in order.shuffled(sources):
        if problem := next(source, None):
            yield problem
        else:
            sources.remove(source)
