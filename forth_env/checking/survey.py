"""Run every check on a list of tasks, and report.

Worker processes do the pyforth work. Meanwhile this process waits on gforth.
"""

import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from forth_env.checking import duplicates, trials
from forth_env.checking.finding import Finding
from forth_env.checking.gforths import start_gforths, try_on_gforth
from forth_env.checking.inspection import inspect
from forth_env.checking.mutation import mutate
from forth_env.checking.pars import try_pars
from forth_env.tasks.families import FAMILIES
from forth_env.tasks.listing import Listing
from forth_env.tasks.row import Case, TaskRow
from forth_env.tasks.selection import Selection
from forth_env.tasks.shelf import shelf_of

_TASKS_A_WORKER = 8
"""With fewer, a worker costs more to start than it saves."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How much to check. The fields are the options of `forth-env tasks check`."""

    dialects: Sequence[str]
    gforths: Sequence[str] = ()
    image: str | None = None
    mutants: int | None = None
    sample: int
    jobs: int = 1


@dataclass
class _Examined:
    findings: list[Finding]
    mutants: Counter[str] = field(default_factory=Counter)
    suspects: list[str] = field(default_factory=list)


def check(
    selection: Selection, listings: Iterable[Listing], plan: Plan, say: Callable[[str], None]
) -> bool:
    """Say each finding, then a summary. True if no finding is a fault."""
    counts: Counter[str] = Counter()
    faulty = set()

    def report(word: str, findings: Iterable[Finding]) -> None:
        for message, is_fault in findings:
            say(f"{'FAULT' if is_fault else 'note '} {word}: {message}")
            counts["faults" if is_fault else "notes"] += 1
            faulty.update([word] * is_fault)

    tasks = {}
    with_oracle = set()
    for listing in listings:
        counts["tasks"] += 1
        with_oracle.update([listing.id] if listing.problem else [])
        try:
            tasks[listing.id] = listing.row(selection.test_seed)
        except Exception as error:  # An oracle under construction can raise anything.
            report(listing.id, [Finding(f"its tests cannot be drawn: {error!r}")])
    rows = list(tasks.values())
    repeats = defaultdict(list)
    for word, finding in duplicates.by_text(rows, with_oracle):
        repeats[word].append(finding)
    with ExitStack() as stack:
        graders, missing = start_gforths(plan.dialects, plan.gforths, plan.image, stack)
        for task, examined in zip(rows, _examine_all(selection, rows, plan, stack), strict=True):
            word, has_oracle = task.id, task.id in with_oracle
            for other in examined.suspects:
                if not repeats[other] and duplicates.interchangeable(
                    task, tasks[other], plan.dialects[0]
                ):
                    repeats[other].append(
                        Finding(f"and {word} pass each other's tests", has_oracle)
                    )
            report(word, examined.findings + repeats[word])
            for grader in graders.values():
                report(word, try_on_gforth(task, grader, has_oracle))
            counts.update(examined.mutants)
    for line in _summary(counts, len(faulty), plan, missing):
        say(line)
    return not faulty


def _examine_all(
    selection: Selection, tasks: list[TaskRow], plan: Plan, stack: ExitStack
) -> Iterator[_Examined]:
    rivals = duplicates.rivals(tasks)
    examine = partial(_examine, selection, plan)
    their_rivals = [rivals.get(task.id, {}) for task in tasks]
    workers = min(plan.jobs, len(tasks) // _TASKS_A_WORKER)
    if workers <= 1:
        return map(examine, tasks, their_rivals)
    # A forked worker would hold the sandboxes' pipes open.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool.map(examine, tasks, their_rivals)


def _examine(
    selection: Selection, plan: Plan, task: TaskRow, rivals: dict[str, list[Case]]
) -> _Examined:
    # Oracles cannot be pickled, so a worker looks its problem up.
    listing = shelf_of(selection).find(task.id)
    problem = listing.problem
    has_oracle = problem is not None
    dialect = plan.dialects[0]
    findings = [*inspect(task, has_oracle), *trials.try_cheats(task, dialect)]
    if task.starter_code:
        findings += trials.try_starter(task, task.starter_code, dialect, has_oracle)
    findings += try_pars(task, listing, selection.test_seed, plan.dialects, plan.sample)
    if task.reference_solution is None:
        return _Examined(findings)
    faults, steps = trials.try_reference(task, task.reference_solution, plan.dialects)
    if faults:
        return _Examined(findings + faults)
    findings += trials.try_headroom(task, steps, has_oracle)
    findings += trials.try_undefined(task, task.reference_solution, dialect)
    suspects = duplicates.suspects(task, rivals, dialect, steps)
    if has_oracle and FAMILIES[task.family].shares_tests:
        return _Examined(findings)
    gaps, tally = mutate(task, problem, dialect, steps, plan.mutants, plan.sample)
    return _Examined(findings + gaps, tally, suspects)


def _summary(
    counts: Counter[str], faulty: int, plan: Plan, missing: dict[str, str]
) -> Iterator[str]:
    yield f"pyforth: ran as {' and '.join(plan.dialects)}"
    for dialect in plan.dialects:
        why = missing.get(dialect)
        yield f"gforth {dialect}: " + (f"NOT RUN ({why})" if why else "ran")
    if told_apart := counts["killed"] + counts["missed"]:
        # Rounded down, so that 100% means all.
        rate = counts["killed"] * 10_000 // told_apart / 100
        yield (
            f"mutants: {counts['killed']} killed of {told_apart} that can be told apart ({rate}%); "
            f"{counts['alike']} match the reference on up to {plan.sample} further inputs; "
            f"{counts['untried']} pass with no further input to try"
        )
    else:
        yield "mutants: none told apart"
    yield f"tasks: {counts['tasks']} checked, {faulty} with faults; notes: {counts['notes']}"
