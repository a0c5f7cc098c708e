"""Write a whole program once, and get three tasks: to write it, to repair it and to change it.

A program is two files of one name in `catalogue/whole_programs/`. The `.fs` is the reference, and
the `.py` holds the rest:

    task = WholeProgram(__file__)

    @task(
        "inflate",
        tier=5,
        description="( addr u -- ) Print what a DEFLATE stream holds. ...",
        examples=[...],
        edges=[...],
        inputs=_stream,
        faults=Faults({"3 bits 3 +": "3 bits 2 +"}, example, 'prints "aaa"'),
        change=Change("zlib", 5, "The stream has a header. ...", {"old": "new"}, [example]),
    )
    def inflate(change: str, stream: bytearray) -> Prints: ...

That makes `inflate`, `inflate-fixed` and `inflate-zlib`, which all define the word `inflate` and
share a side of a split. As in `edits`, the oracle is told the name of the change in force, or "".
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from forth_env.tasks.authoring import Oracle, Problem
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, edit_problem, patched

CATEGORY = "whole-programs"


class Faults(NamedTuple):
    patch: Mapping[str, str]
    """For each fault, words that occur once in the reference, and what the starter has instead.
    Each fault alone must fail one of the edges, so that no `test_seed` lets it through."""
    arguments: object
    """An example that shows at least one of the faults."""
    symptom: str
    """What the faulty program does with it. `tasks check` prints the right words."""


def pinned(inputs: Callable[..., object], *seeds: object, **options: object) -> list[object]:
    """Edges that are too long to write out: what `inputs` draws from each of these seeds."""

    def edge(seed: object) -> object:
        return inputs(Draw("pinned", seed), **options)

    return [functools.partial(edge, seed) for seed in seeds]


class WholeProgram:
    """The tasks of one module, which starts with `task = WholeProgram(__file__)`."""

    def __init__(self, module_file: str) -> None:
        self.reference = Path(module_file).with_suffix(".fs").read_text(encoding="utf-8").strip()
        self.problems: list[Problem] = []
        self.faults: Mapping[str, str] = {}

    def __call__(
        self,
        word: str,
        *,
        faults: Faults,
        change: Change,
        change_seeds: Sequence[int] = (),
        **fields: Any,
    ) -> Callable[[Oracle], Oracle]:
        """Add the three tasks, whose oracle is the decorated function. `fields` are `Problem`'s.

        `change_seeds` pin further edges of the edit task, drawn from that task's own inputs.
        """

        def add(oracle: Oracle) -> Oracle:
            written = Problem(
                word=word,
                category=CATEGORY,
                reference=self.reference,
                oracle=functools.partial(oracle, ""),
                editable=True,
                **fields,
            )
            self.faults = faults.patch
            edit = _edit(written, oracle, change, change_seeds)
            self.problems += [written, _repair(written, faults), edit]
            return oracle

        return add


def _repair(written: Problem, faults: Faults) -> Problem:
    name = f"{written.word}-fixed"
    count = len(faults.patch)
    warning = (
        "a fault: on"
        if count == 1
        else f"{count} separate faults, and the examples may not show them all. On"
    )
    return dataclasses.replace(
        written,
        task_id=name,
        family="repair",
        variant_of=written.word,
        description=f"{inspect.cleandoc(written.description)}\n\n"
        f"The given program has {warning} the first example it {faults.symptom}.",
        starter=patched(name, written.reference, faults.patch),
        examples=[faults.arguments, *_two(written.examples, but=faults.arguments)],
    )


def _edit(written: Problem, oracle: Oracle, change: Change, seeds: Sequence[int]) -> Problem:
    original = dataclasses.replace(
        written,
        description=inspect.cleandoc(written.description),
        examples=_two(written.examples, but=change.cases[0]),
        variant_of=written.word,
    )
    changed = edit_problem(original, oracle, change, written.word)
    edges = [*changed.edges, *pinned(changed.inputs, *seeds)]
    return dataclasses.replace(changed, task_id=f"{written.word}-{change.name}", edges=edges)


def _two(examples: Sequence[object], but: object) -> list[object]:
    return [example for example in examples if example != but][:2]
