"""How much `pyforth --check` finds: `python -m benchmarks.check [--misses] [--every N]`.

Running decides whether a mutant changes a word's stack effect. The mutated definition is wrapped in
one that prints how each call changed the depths, and the task's tests are run.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from forth_env.checking.mutants import Mutant, mutants
from forth_env.checking.trials import with_step_limit
from forth_env.grading import Outcome, Pyforth
from forth_env.grading.kinds import PHRASES
from forth_env.tasks import Case, TaskRow, load_tasks
from forth_env.tasks.syntax import tokens
from pyforth.check import Checker

_TESTS = 5
_PATIENCE = 3
_MOST_STEPS = 5_000
"""A test that takes the reference longer is left out, unless it is the quickest."""
_CHARACTERS = 60_000
"""The mutants of one task are thinned evenly until they are about this long together."""
_UNDERFLOWS = (-4, -45)
_REACHED_UNDER = (PHRASES["damaged-stack"], PHRASES["damaged-float-stack"])
_UNRESTRICTED: dict[str, object] = {
    "banned_words": [],
    "banned_abilities": [],
    "allowed_words": None,
}
# Printing a number would disturb pictured output, so a change is one character.
_METER = """: meter-emit 64 + 127 and emit ;  : meter-start depth fdepth ;
: meter-stop fdepth swap - >r >r depth r> - 1 emit 7 emit meter-emit r> meter-emit ;
"""
_RUN_OF_ITEMS = re.compile(r"[({] [^)}]*(\.\.|\w\*x)")
_READING = re.compile("\x01\x07(..)", re.DOTALL)


class Trial(NamedTuple):
    mutant: Mutant
    is_fixed: bool
    """Before the mutation, the word changed the depths by the same amount in every call, and no
    comment in it speaks of a run of items. Elsewhere any wrong number can lead to another depth."""
    is_caught: bool


class _Definition(NamedTuple):
    name: str
    start: int
    end: int


def _definitions(source: str) -> Iterator[_Definition]:
    opened = None
    for token in tokens(source):
        if token.text == ":" and opened is None:
            opened = token
        elif token.text == ";" and opened:
            yield _Definition(source[opened.end :].split(None, 1)[0], opened.start, token.end)
            opened = None


def _metered(forth: Pyforth, source: str, name: str, end: int, cases: list[Case]) -> list[Outcome]:
    wrapper = f" : {name} meter-start 2>r {name} 2r> meter-stop ;"
    code = _METER + source[:end] + wrapper + source[end:]
    return [result.outcome for result in forth.check(code, cases)]


def _changes(outcomes: list[Outcome]) -> set[str]:
    return {change for outcome in outcomes for change in _READING.findall(outcome.output)}


def _reaches_under(outcome: Outcome) -> bool:
    if outcome.error:
        return outcome.error.code in _UNDERFLOWS and not outcome.error.loading
    return outcome.damage in _REACHED_UNDER


def trials(task: TaskRow) -> Iterator[Trial]:
    """The mutants whose word changes a depth as it never did before, or takes more than it gets."""
    source, task = task.reference_solution or "", task.model_copy(update=_UNRESTRICTED)
    reference = Pyforth(task)
    results = reference.check(source, task.test_cases[:: len(task.test_cases) // 20 + 1])
    most = max(_MOST_STEPS, min(result.outcome.steps for result in results))
    quick = [result.case for result in results if result.outcome.steps <= most]
    cases = quick[:: max(len(quick) // _TESTS, 1)][:_TESTS]
    every = mutants(source)
    chosen = every[:: len(every) * len(source) // _CHARACTERS + 1]
    for name, start, end in _definitions(source):
        inside = [mutant for mutant in chosen if start <= mutant.token.start < end]
        right = _metered(reference, source, name, end, quick) if inside else []
        before = _changes(right)
        # A word that plays with its return address cannot be wrapped.
        if not before or any(outcome.error for outcome in right):
            continue
        steps = max(reference.loading_steps, *(outcome.steps for outcome in right))
        hasty = Pyforth(with_step_limit(task, _PATIENCE * steps + 1000))
        is_fixed = len(before) == 1 and not _RUN_OF_ITEMS.search(source, start, end)
        for mutant in inside:
            moved = end + len(mutant.source) - len(source)
            seen = _metered(hasty, mutant.source, name, moved, cases)
            # Only under the inputs of the task's own word are there guards.
            takes_more = name == task.word_to_call and any(map(_reaches_under, seen))
            if takes_more or _changes(seen) - before:
                yield Trial(mutant, is_fixed, bool(Checker().check(mutant.source).findings))


def summary(found: Iterable[Trial]) -> Iterator[str]:
    tally = Counter((trial.is_fixed, trial.is_caught) for trial in found)
    for label, kinds in (("fixed effect", [True]), ("varying", [False]), ("all", [True, False])):
        caught, missed = (sum(tally[kind, hit] for kind in kinds) for hit in (True, False))
        yield f"{label}: {caught} of {caught + missed}, {caught / max(caught + missed, 1):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.check", description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the mutants that were missed")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth task")
    options = parser.parse_args()
    # The other families repeat the references of these.
    tasks = [task for task in load_tasks() if task.family == "write"]
    found = []
    for task in tasks[:: options.every]:
        for trial in trials(task):
            found.append(trial)
            if options.misses and not trial.is_caught:
                print(f"{task.id}: {trial.mutant.change}", flush=True)
    print(*summary(found), sep="\n")


if __name__ == "__main__":
    main()
