"""Check that a program gets one verdict, whichever grader gives it."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from conformance.slips import wrong_programs
from forth_env.checking.gforths import start_gforths
from forth_env.grading import Grader, GradingConfig, Pyforth
from forth_env.tasks import Selection, TaskRow, load_tasks
from forth_env.tasks.row import RowLimits
from pyforth import DIALECTS

ATTEMPTS = Path(__file__).with_name("attempts.jsonl")

# Nearly every mutant that runs this long never ends. Any doubt goes to the graders themselves.
_GLANCE = RowLimits(steps=200_000)
_GLANCE_SECONDS = 0.01
_ONE_TEST_SECONDS = 0.1
"""gforth often loops for ever where pyforth throws. It runs any one test in far less than this."""


class Known(NamedTuple):
    """A program whose verdict is known."""

    name: str
    task: TaskRow
    code: str
    passes: dict[str, bool]
    """By dialect."""


def known_programs(tasks: Sequence[TaskRow], files: Sequence[Path]) -> Iterator[Known]:
    """Those in files of saved attempts or of cases with `should_pass`."""
    by_id = {task.id: task for task in tasks}
    for path in files:
        for number, line in enumerate(map(json.loads, path.read_bytes().splitlines()), 1):
            task = TaskRow(**line["task"]) if "task" in line else by_id[line["word_to_call"]]
            dialects = [line["dialect"]] if "dialect" in line else DIALECTS
            passes = line.get("passed") or dict.fromkeys(dialects, line["should_pass"])
            yield Known(f"{path.name}:{number} ({task.id})", task, line["code"], passes)


def references(tasks: Sequence[TaskRow]) -> Iterator[Known]:
    for task in tasks:
        yield Known(task.id, task, task.reference_solution or "", dict.fromkeys(DIALECTS, True))


def check_known(programs: Sequence[Known], grader: Grader) -> int:
    """Print each program that gets the wrong verdict, or on which the Forths disagree."""
    dialect, wrong = grader.config.dialect, 0
    programs = [program for program in programs if dialect in program.passes]
    for program in programs:
        verdict = grader.grade(program.task, program.code)
        if verdict.passed != program.passes[dialect] or verdict.disagreed:
            wrong += 1
            print(f"{program.name}: {verdict.reason}{' (overruled)' * verdict.disagreed}")
    forth = verdict.gforth_version or dialect
    print(f"{grader.name} {forth}: {wrong} of {len(programs):,} differ", flush=True)
    return wrong


def compare(task: TaskRow, code: str, real: Grader, alone: Grader) -> tuple[bool, str | None]:
    """Whether pyforth passes the code, and how the grader that confirms differs, if it does."""
    pyforth = Pyforth(task, real.config.dialect, limits=_GLANCE)
    last = pyforth.check(code, task.test_cases, stop_at_failure=True)[-1]
    gforth = real.gforth(task)
    if last.passed:
        gforth.rewinds = not pyforth.loading_allocates
        if all(result.passed for result in gforth.check(code, task.test_cases)):
            return True, None
    else:
        # One test that both fail settles the verdict.
        with gforth.one_timeout(_GLANCE_SECONDS if last.kind == "limit" else _ONE_TEST_SECONDS):
            if not gforth.check(code, [last.case])[0].passed:
                return False, None
    task = task.model_copy(update={"command_timeout": 1})
    ours, theirs = alone.grade(task, code), real.grade(task, code)
    if ours.passed == theirs.passed:
        return ours.passed, None
    return ours.passed, f"pyforth: {ours.reason}; gforth: {theirs.reason}"


def check_mutants(tasks: Sequence[TaskRow], graders: list[Grader], args: argparse.Namespace) -> int:
    tally: Counter[str] = Counter()
    with ExitStack() as stack:
        pairs = [(real, stack.enter_context(_pyforth(real.config.dialect))) for real in graders]
        for task, mutant in wrong_programs(tasks, args.seed)[args.skip :]:
            found = [compare(task, mutant.source, *pair) for pair in pairs]
            for real, (_, difference) in zip(graders, found, strict=True):
                if difference:
                    print(f"{task.id}, {mutant.change}, {real.config.dialect}: {difference}")
            differs = any(difference for _, difference in found)
            tally["tried"] += 1
            tally["wrong"] += differs or not all(passed for passed, _ in found)
            tally["differ between graders"] += differs
            tally["differ between dialects"] += len({passed for passed, _ in found}) > 1
            if tally["wrong"] == args.mutants:
                break
            if tally["tried"] % 250 == 0:
                print(_summary(tally), file=sys.stderr)
                sys.stdout.flush()
    print(f"Mutants: {_summary(tally)}")
    return tally["differ between graders"]


def _summary(tally: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in tally.items())


def _pyforth(dialect: str) -> Grader:
    return Grader(GradingConfig.model_validate({"grader": "pyforth", "dialect": dialect}))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m conformance.verdicts", description=__doc__)
    add = parser.add_argument
    add("files", type=Path, nargs="*", help="cases, each with `code`, a task and `should_pass`")
    add("--gforth", action="append", default=[], metavar="BINARY", help="may be repeated")
    add("--image", action="append", default=[], help="a container image; may be repeated")
    add("--suite", default="core-1", help="whose tasks to use (default: core-1)")
    add("--references", action="store_true", help="grade every reference")
    add("--attempts", action="store_true", help="grade the saved blind attempts")
    add("--mutants", type=int, default=0, metavar="N", help="compare on N wrong programs")
    add("--seed", type=int, default=0, help="of the mutants' order")
    add("--skip", type=int, default=0, metavar="N", help="go on after N mutants were tried")
    return parser


def main(argv: Sequence[str]) -> int:
    """With no gforth, known programs are graded by pyforth. With one, it must also agree."""
    parser = _parser()
    args = parser.parse_args(argv)
    if args.mutants and not (args.gforth or args.image):
        parser.error("--mutants needs a --gforth or an --image to compare with")
    tasks = list(load_tasks(Selection(suite=args.suite)))
    known = list(known_programs(tasks, [*args.files, *[ATTEMPTS] * args.attempts]))
    known += references(tasks if args.references else [])
    if not (known or args.mutants):
        parser.error("give files of cases, --references, --attempts or --mutants")
    places = [([binary], None) for binary in args.gforth] + [([], image) for image in args.image]
    with ExitStack() as stack:
        graders = [
            grader
            for binaries, image in places
            for grader in start_gforths(list(DIALECTS), binaries, image, stack)[0].values()
        ] or [stack.enter_context(_pyforth(dialect)) for dialect in DIALECTS]
        for grader in graders:
            grader.config = grader.config.model_copy(update={"disagreements_dir": None})
        differences = sum(check_known(known, grader) for grader in graders if known)
        differences += check_mutants(tasks, graders, args) if args.mutants else 0
    return differences > 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
