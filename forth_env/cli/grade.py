"""`forth-env grade FILE`: grade a JSON Lines file of submissions.

Every line in gets one line out. One that cannot be graded gets an error instead of a verdict, and
the others go on.
"""

import argparse
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError
from rich.console import Console
from rich.progress import Progress

from forth_env.grading import Grader, GraderError, GradingConfig
from forth_env.grading.config import Dialect
from forth_env.grading.verdict import GraderName
from forth_env.tasks import Selection, TaskRow, find_task
from forth_env.tasks.files import column_key
from forth_env.tasks.loading import select
from forth_env.tasks.reading import read_task

_SHAPE = "each line must be an object with `code`, and `word_to_call` or `task`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help=f"JSON Lines, or - for standard input; {_SHAPE}")
    add("--grader", choices=("auto", *get_args(GraderName)), default="auto", type=str.lower)
    add_gforth_arguments(parser)
    add("--confirm", choices=("all", "passes"), default="all", help="what gforth runs")
    add("--command-timeout", type=int, metavar="SECONDS", help="for a submission (default: 15)")
    add("--jobs", type=int, metavar="N", help="submissions graded at once (default: 4)")
    add("--dataset-repo", metavar="PATH_OR_HUB_ID", help="where to look up `word_to_call`")
    add("--test-seed", type=int, default=0, metavar="N", help="draws the catalogue's hidden tests")
    add("--json", action="store_true", help="print one JSON object for each submission")


def add_gforth_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dialect", choices=get_args(Dialect), default=GradingConfig().dialect)
    add("--gforth", default="gforth", metavar="BINARY", help="for the gforth grader")
    add("--image", help="for the container grader (default: forthy42/gforth)")
    add("--engine", metavar="COMMAND", help="docker or podman (default: the first that answers)")


def grading_config(
    args: argparse.Namespace, sandbox: dict[str, Any], **fields: Any
) -> GradingConfig:
    """The settings that `add_gforth_arguments` gives, and these."""
    sandbox = {"image": args.image, "engine": args.engine, **sandbox}
    given = {name: value for name, value in sandbox.items() if value is not None}
    try:
        return GradingConfig.model_validate(
            {"dialect": args.dialect, "gforth": args.gforth, "sandbox": given, **fields}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None


def run(args: argparse.Namespace) -> int:
    sandbox = {"command_timeout": args.command_timeout, "pool_size": args.jobs}
    config = grading_config(args, sandbox, grader=args.grader, confirm=args.confirm)
    selection = Selection(dataset_repo=args.dataset_repo, test_seed=args.test_seed)
    lines = _lines(args.file)
    if args.dataset_repo is not None:
        # A broken source is one error, and a sound one is not read again by every thread.
        find_task(selection, next(iter(select(selection))).word)
    passed = ungraded = 0
    # The grader closes first, which ends the jobs that the threads are waiting for.
    with ThreadPoolExecutor(config.sandbox.pool_size) as threads, Grader(config) as grader:
        results = threads.map(lambda line: _grade(grader, selection, *line), lines)
        try:
            with _progress_bar() as bar:
                for result in bar.track(results, len(lines), description="Grading"):
                    passed += result["passed"] is True
                    ungraded += result["passed"] is None
                    print(json.dumps(result) if args.json else _readable(result), flush=True)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    summary = f"{passed} of {len(lines)} passed (grader: {grader.name})"
    print(summary + (f"; {ungraded} could not be graded" if ungraded else ""), file=sys.stderr)
    return 2 if ungraded else 0


def _progress_bar() -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    # Results that share the terminal scroll above the bar. Those for a file must still reach it.
    return Progress(
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    )


def _lines(file: str) -> list[tuple[int, str]]:
    data = sys.stdin.buffer.read() if file == "-" else Path(file).expanduser().read_bytes()
    try:
        # A byte-order mark turns up in the middle when files are joined.
        lines = [line.decode("utf-8-sig") for line in data.splitlines()]
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8; save it as UTF-8") from None
    return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]


def _grade(grader: Grader, selection: Selection, number: int, line: str) -> dict[str, Any]:
    try:
        task, code = _submission(line, selection)
        verdict = grader.grade(task, code)
    except (ValueError, GraderError) as error:
        reason = f"line {number}: {error}"
        return {"line": number, "passed": None, "reason": reason, "error": reason}
    return {"line": number, "word_to_call": task.word_to_call, **verdict.model_dump()}


def _submission(line: str, selection: Selection) -> tuple[TaskRow, str]:
    try:
        record = json.loads(line)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not valid JSON ({getattr(error, 'msg', error)}); {_SHAPE}") from None
    if not isinstance(record, dict):
        raise ValueError(_SHAPE)
    fields = {column_key(name): value for name, value in record.items()} | record
    code, task, word = map(fields.get, ("code", "task", "word_to_call"))
    if not isinstance(code, str):
        raise ValueError(f"`code` is {'missing' if code is None else 'not text'}; {_SHAPE}")
    if isinstance(task, dict):
        try:
            return read_task(task), code
        except ValueError as error:
            raise ValueError(f"in `task`, {error}") from None
    if not isinstance(word, str):
        raise ValueError(f"no task is given; {_SHAPE}")
    return find_task(selection, word.strip()), code


def _readable(result: dict[str, Any]) -> str:
    if result["passed"] is None:
        text = f"ERROR {result['reason']}"
    else:
        mark = "pass " if result["passed"] else "FAIL "
        text = f"{mark} line {result['line']}, {result['word_to_call']}: {result['reason']}"
    # A reason can quote the submission, which must not steer the terminal.
    return "".join(char if char.isprintable() else " " for char in text)
