"""`forth-env play WORD`: try a task with the model's prompt, tools and grader."""

import argparse
import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from forth_env.cli.options import add_gforth_arguments, add_task_arguments, given, grading_config
from forth_env.episode import Environment, prompts
from forth_env.grading.verdict import GraderName
from forth_env.tasks.naming import as_posed

HELP = """\
Type Forth, on as many lines as you like, and then a command. Commands work on the program that \
you typed last.
  /run             run_code, without inputs
  /run [12, 18]    run_code, with inputs written as in the examples
  /submit          submit_code
  /doc QUERY       lookup_doc
  /load FILE       take the program from a file
  /done            grade the latest submission, and leave (so does the end of input)"""

_COMMANDS = ("/run", "/submit", "/doc", "/load", "/help", "/done")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the task; `forth-env tasks list` names them")
    add_task_arguments(parser)
    graders = ("auto", *get_args(GraderName))
    parser.add_argument("--grader", choices=graders, default="auto", type=str.lower)
    add_gforth_arguments(parser)


def run(args: argparse.Namespace) -> int:
    grading = grading_config(args, {}, grader=args.grader)
    fields = dict(grading) | given(args, "dataset_repo", "task_modules", "objective")
    with Environment(**fields) as env:
        episode = env.episode(args.word)
        env.referee.grader()
        print(episode.messages[-1]["content"], HELP, sep="\n\n")
        reply = ""
        for name, arguments in _calls(as_posed(env.row(args.word)).starter_code or ""):
            if name == "submit_code" and episode.record.answer == "reply":
                reply = prompts.fenced(arguments["code"])
                print("Submitted.")
            else:
                print(episode.call(name, arguments))
        result = episode.finish(reply)
    verdict = result.record.verdict
    ending = f" (grader: {verdict.grader})" if verdict else "."
    print(f"Reward {result.reward:.3g}: {result.reason}{ending}")
    return 0 if result.passed else 1


def _calls(program: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The tool calls that the player's lines stand for."""
    typed: list[str] = []
    for line in _lines():
        command, _, rest = line.strip().partition(" ")
        # Forth words such as /mod also start with a slash.
        if command.lower() not in _COMMANDS:
            typed.append(line)
            continue
        program, typed = "\n".join(typed).strip() or program, []
        try:
            match command.lower():
                case "/run":
                    yield "run_code", {"code": program, "inputs": _inputs(rest.strip())}
                case "/submit":
                    yield "submit_code", {"code": program}
                case "/doc":
                    yield "lookup_doc", {"query": rest}
                case "/load":
                    program = Path(rest.strip()).expanduser().read_text("utf-8-sig")
                case "/help":
                    print(HELP)
                case "/done":
                    return
        except (ValueError, OSError) as error:
            print(f"error: {error}")


def _inputs(text: str) -> Any:
    if not text:
        return None
    try:
        return json.loads(text if text.startswith("[") else f"[{text}]")
    except ValueError:
        raise ValueError('write inputs as in the examples, such as /run [12, "abc"]') from None


def _lines() -> Iterator[str]:
    interactive = sys.stdin.isatty()
    if interactive:
        import readline  # noqa: F401 - importing it gives `input` history and editing
    with contextlib.suppress(EOFError):
        while True:
            yield input("> " if interactive else "")
