"""Write `edit` tasks: a working program once, then each change as a patch.

    @task(
        "fare",
        category="conditionals",
        today="( km -- cents ) A ride costs 250, plus 120 a kilometre.",
        source=\"""
            : distance-cost ( km -- cents ) 120 * ;
            : fare ( km -- cents ) distance-cost 250 + ;
        \""",
        cases=[3, 0],
        inputs=lambda r: r.between(0, 99),
        changes=[Change("capped", 1, "It costs at most 5000.", {"250 +": "250 + 5000 min"}, [60])],
    )
    def fare(change: str, km: int) -> int:
        price = 250 + 120 * km
        return min(price, 5000) if change == "capped" else price

That makes the task `fare-capped`, in whose program `fare` has the task's name. The oracle is told
which change is in force, and "" means the program as it is. All the changes of a program are
variants of one problem, so a split never parts them.
"""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from forth_env.tasks.authoring import Oracle, Problem
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits


@dataclasses.dataclass(frozen=True)
class Change:
    name: str
    tier: int
    request: str
    patch: Mapping[str, str]
    """Words that occur once in the program, however spaced, and what the reference has instead."""
    cases: Sequence[object]
    """The first is an example that shows the change. The rest are edges."""
    inputs: Callable[[Draw], object] | None = None
    """Draws two thirds of the tests, where the program's own inputs miss the change."""
    adds: str = ""
    """New definitions. They go before the first definition that the patch touches."""
    other_words: Sequence[str] = ()
    """New words that the tests use."""
    limits: RowLimits | None = None
    """For a change that needs more steps than the program."""


class Programs:
    """The programs of one catalogue module, which starts with `task = Programs()`."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.originals: list[Problem] = []
        """Each program as it is. These are no tasks: they prove that the starters work."""

    def __call__(
        self,
        name: str,
        *,
        today: str,
        source: str,
        cases: Sequence[object],
        changes: Sequence[Change],
        **fields: Any,
    ) -> Callable[[Oracle], Oracle]:
        """Add a task for each change. The first case is an example; `fields` are `Problem`'s."""

        def add(oracle: Oracle) -> Oracle:
            original = Problem(
                word=name,
                tier=0,
                description=inspect.cleandoc(today),
                reference=inspect.cleandoc(source),
                oracle=functools.partial(oracle, ""),
                examples=cases[:1],
                edges=cases[1:],
                variant_of=f"program-{name}",
                **fields,
            )
            self.originals.append(original)
            self.problems += [
                edit_problem(original, oracle, change, f"{name}-{change.name}")
                for change in changes
            ]
            return oracle

        return add


def edit_problem(original: Problem, oracle: Oracle, change: Change, word: str) -> Problem:
    """The task of making this change. `word` is what its program calls the original's word."""
    own_name = re.compile(rf"(?<![^\s`]){re.escape(original.word)}(?![^\s`])")

    def renamed(code: str) -> str:
        return own_name.sub(word, code)

    def inputs(r: Draw) -> object:
        return change.inputs(r) if change.inputs and r.chance(2 / 3) else original.inputs(r)

    description = (
        f"{original.description}\n\nThat is what the program does today. Make this change, and"
        f" keep all its other behaviour:\n{inspect.cleandoc(change.request)}"
    )
    snippet = original.snippet
    return dataclasses.replace(
        original,
        word=word,
        tier=change.tier,
        family="edit",
        description=re.sub(r"`[^`]+`", lambda code: renamed(code[0]), description),
        starter=renamed(original.reference),
        reference=renamed(patched(word, original.reference, change.patch, change.adds)),
        oracle=functools.partial(oracle, change.name),
        examples=[*original.examples, change.cases[0]],
        edges=[*original.edges, *change.cases[1:]],
        inputs=inputs,
        limits=change.limits or original.limits,
        other_words=[*original.other_words, *change.other_words],
        snippet=(lambda *arguments: renamed(snippet(*arguments)))
        if callable(snippet)
        else snippet and renamed(snippet),
    )


def patched(task: str, source: str, patch: Mapping[str, str], adds: str = "") -> str:
    """The source with a `Change`'s patch and new definitions. An error names the task."""
    words = list(re.finditer(r"\S+", source))
    names = [word[0] for word in words]
    spans = []
    for old, new in patch.items():
        wanted = old.split()
        found = [
            at
            for at, name in enumerate(names)
            if name == wanted[0] and names[at : at + len(wanted)] == wanted
        ]
        if len(found) != 1:
            raise ValueError(
                f"{task}: {old!r} must occur once in the program, not {len(found)} times"
            )
        spans.append((words[found[0]].start(), words[found[0] + len(wanted) - 1].end(), new))
    for start, end, new in sorted(spans, reverse=True):
        source = source[:start] + inspect.cleandoc(new).replace("\n", "\n  ") + source[end:]
    if not adds:
        return source
    definition = source.rfind("\n:", 0, min(spans)[0] + 1) + 1
    # A comment on the lines above a definition stays with it.
    while definition and source[above := source.rfind("\n", 0, definition - 1) + 1] == "\\":
        definition = above
    return f"{source[:definition]}{inspect.cleandoc(adds)}\n{source[definition:]}"
