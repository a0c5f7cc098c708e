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

from rich.console import Console
from rich.progress import Progress

from forth_env.cli.options import add_gforth_arguments, add_task_arguments, given, grading_config
from forth_env.episode import Environment
from forth_env.grading import GraderError
from forth_env.grading.verdict import GraderName
from forth_env.tasks import TaskRow
from forth_env.tasks.files import column_key
from forth_env.tasks.reading import read_task

_SHAPE = "each line must be an object with `code`, and `task_id`, `word_to_call` or `task`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help=f"JSON Lines, or - for standard input; {_SHAPE}")
    add("--grader", choices=("auto", *get_args(GraderName)), default="auto", type=str.lower)
    add_gforth_arguments(parser)
    add("--confirm", choices=("all", "passes"), default="all", help="what gforth runs")
    add("--command-timeout", type=int, metavar="SECONDS", help="for a submission (default: 15)")
    add("--jobs", type=int, metavar="N", help="submissions graded at once (default: 4)")
    add_task_arguments(parser)
    add("--test-seed", type=int, default=0, metavar="N", help="draws the catalogue's hidden tests")
    add("--json", action="store_true", help="print one JSON object for each submission")


def run(args: argparse.Namespace) -> int:
    sandbox = {"command_timeout": args.command_timeout, "pool_size": args.jobs}
    config = grading_config(args, sandbox, grader=args.grader, confirm=args.confirm)
    env = Environment(
        **dict(config), **given(args, "dataset_repo", "task_modules", "test_seed", "objective")
    )
    lines = _lines(args.file)
    # A broken source is one error, and a sound one is not read again by every thread.
    next(env.tasks())
    passed = ungraded = 0
    # The grader closes first, which ends the jobs that the threads are waiting for.
    with ThreadPoolExecutor(config.sandbox.pool_size) as threads, env:
        grader = env.referee.grader()
        results = threads.map(lambda line: _grade(env, *line), lines)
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


def _grade(env: Environment, number: int, line: str) -> dict[str, Any]:
    try:
        task, code = _submission(env, line)
        row = env.row(task) if isinstance(task, str) else task
        verdict, reward, par, further_seed = env.score_code(task, code)
    except (ValueError, GraderError) as error:
        reason = f"line {number}: {error}"
        return {"line": number, "passed": None, "reason": reason, "error": reason}
    named = {"line": number, "task_id": row.id, "word_to_call": row.word_to_call}
    return (
        named | verdict.model_dump() | {"reward": reward, "par": par, "further_seed": further_seed}
    )


def _submission(env: Environment, line: str) -> tuple[TaskRow | str, str]:
    try:
        record = json.loads(line)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not valid JSON ({getattr(error, 'msg', error)}); {_SHAPE}") from None
    if not isinstance(record, dict):
        raise ValueError(_SHAPE)
    fields = {column_key(name): value for name, value in record.items()} | record
    code, task = fields.get("code"), fields.get("task")
    word, task_id = fields.get("word_to_call"), fields.get("task_id")
    # Beside a word, a `task_id` may be the user's own label for the line.
    if word is None or (isinstance(task_id, str) and _is_task(env, task_id)):
        word = task_id
    if not isinstance(code, str):
        raise ValueError(f"`code` is {'missing' if code is None else 'not text'}; {_SHAPE}")
    if isinstance(task, dict):
        try:
            return read_task(task), code
        except ValueError as error:
            raise ValueError(f"in `task`, {error}") from None
    if not isinstance(word, str):
        raise ValueError(f"no task is given; {_SHAPE}")
    return word.strip(), code


def _is_task(env: Environment, name: str) -> bool:
    return name in env.shelf.listed or env.shelf.generated(name) is not None


def _readable(result: dict[str, Any]) -> str:
    if result["passed"] is None:
        text = f"ERROR {result['reason']}"
    else:
        mark = "pass " if result["passed"] else "FAIL "
        text = f"{mark} line {result['line']}, {result['task_id']}: {result['reason']}"
        if result["passed"] and result["par"]:
            text += f"; reward {result['reward']:.3g}, against a par of {result['par']:,}"
    # A reason can quote the submission, which must not steer the terminal.
    return "".join(char if char.isprintable() else " " for char in text)
