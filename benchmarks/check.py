"""How much `pyforth --check` finds: `python -m benchmarks.check [--misses]`.

Whether a mutant changes a stack effect is decided by running it on its task's tests.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from forth_env.checking.mutants import Mutant, mutants
from forth_env.checking.trials import with_step_limit
from forth_env.grading import CaseResult, Outcome, Pyforth
from forth_env.grading.kinds import PHRASES
from forth_env.grading.probe import make_probe
from forth_env.tasks import TaskRow, load_tasks
from pyforth.check import Checker

RUN_OF_ITEMS = re.compile(r"[({] [^)}]*(\.\.|\w\*x)")
_TESTS = 6
_PATIENCE = 3
_MOST_STEPS = 5_000
"""A test that takes the reference longer is left out, unless it is the quickest."""
_CHARACTERS = 80_000
"""The mutants of one task are thinned evenly until they are about this long together."""
_REACHED_UNDER = (PHRASES["damaged-stack"], PHRASES["damaged-float-stack"])
_STACK_ERRORS = (-3, -4, -44, -45)


class Trial(NamedTuple):
    task: TaskRow
    mutant: Mutant
    is_fixed: bool
    """The reference changes each depth by the same amount in every test, and no comment in it
    speaks of a run of items. Elsewhere, any wrong number can lead to another depth."""
    is_caught: bool


def _depths(outcome: Outcome) -> tuple[int, int]:
    return len(outcome.stack), len(outcome.floats)


def _change(result: CaseResult) -> tuple[int, int]:
    given = make_probe(result.case, random.Random(0), guard_stacks=False)
    cells, floats = _depths(result.outcome)
    return cells - len(given.cells), floats - len(given.floats)


def _differs(outcome: Outcome, right: Outcome) -> bool:
    if outcome.error:
        return outcome.error.code in _STACK_ERRORS and not outcome.error.loading
    return _depths(outcome) != _depths(right) or outcome.damage in _REACHED_UNDER


def trials(task: TaskRow, characters: int = _CHARACTERS) -> Iterator[Trial]:
    """The mutants that leave other depths than the reference, or reach under their inputs."""
    source = task.reference_solution or ""
    results = Pyforth(task).check(source, task.test_cases)
    changes = {_change(result) for result in results}
    is_fixed = len(changes) == 1 and not RUN_OF_ITEMS.search(source)
    most = max(_MOST_STEPS, min(result.outcome.steps for result in results))
    quick = [result for result in results if result.outcome.steps <= most]
    chosen = quick[:: max(len(quick) // _TESTS, 1)][:_TESTS]
    every = mutants(source)
    forth = Pyforth(task)
    forth.check(source, [chosen[0].case])
    steps = _PATIENCE * max(forth.loading_steps, *(r.outcome.steps for r in chosen)) + 1000
    forth = Pyforth(with_step_limit(task, steps))
    for mutant in every[:: len(every) * len(source) // characters + 1]:
        seen = forth.check(mutant.source, [result.case for result in chosen])
        if any(_differs(a.outcome, b.outcome) for a, b in zip(seen, chosen, strict=True)):
            is_caught = bool(Checker().check(mutant.source).findings)
            yield Trial(task, mutant, is_fixed, is_caught)


def references() -> list[TaskRow]:
    """Other families repeat the references of these."""
    return [task for task in load_tasks() if task.family == "write"]


def summary(found: Iterable[Trial]) -> Iterator[str]:
    tally = Counter((trial.is_fixed, trial.is_caught) for trial in found)
    for label, kinds in (
        ("fixed depth", [True]),
        ("varying depth", [False]),
        ("all", [True, False]),
    ):
        caught, missed = (sum(tally[kind, hit] for kind in kinds) for hit in (True, False))
        yield f"{label}: {caught} of {caught + missed}, {caught / max(caught + missed, 1):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.check", description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the mutants that were missed")
    options = parser.parse_args()
    found = []
    for task in references():
        for trial in trials(task):
            found.append(trial)
            if options.misses and not trial.is_caught:
                print(f"{task.id}: {trial.mutant.change}", flush=True)
    print(*summary(found), sep="\n")


if __name__ == "__main__":
    main()
