"""`forth-env play WORD`: try a task with the model's prompt, tools and grader."""

import argparse
import asyncio
import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from forth_env.cli.grade import add_gforth_arguments, grading_config
from forth_env.episode import prompts
from forth_env.episode.referee import Referee
from forth_env.episode.settings import Settings
from forth_env.episode.tools import Toolbox
from forth_env.grading.verdict import GraderName
from forth_env.tasks import find_task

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
    parser.add_argument("--dataset-repo", help="a task file or hub id, in place of the catalogue")
    graders = ("auto", *get_args(GraderName))
    parser.add_argument("--grader", choices=graders, default="auto", type=str.lower)
    add_gforth_arguments(parser)


def run(args: argparse.Namespace) -> int:
    grading = grading_config(args, {}, grader=args.grader)
    settings = Settings(dataset_repo=args.dataset_repo, **dict(grading))
    row = find_task(settings, args.word)
    # Input is read between runs of the loop, so that Ctrl-C at the prompt works as usual.
    with contextlib.closing(Referee(settings)) as referee, asyncio.Runner() as runner:
        toolbox = Toolbox(row, settings, referee)
        print(prompts.task_prompt(row, settings), HELP, sep="\n\n")
        for name, arguments in _calls(row.starter_code or ""):
            if name == "submit_code" and toolbox.record.answer == "reply":
                toolbox.record.submissions.append(arguments["code"])
                print("Submitted.")
            else:
                print(runner.run(toolbox.call(name, json.dumps(arguments))))
        if not toolbox.record.submissions:
            print("Reward 0: nothing was submitted.")
            return 1
        verdict = runner.run(referee.grade(row, toolbox.record.submissions[-1]))
    print(f"Reward {verdict.passed:d}: {verdict.reason} (grader: {verdict.grader})")
    return 0 if verdict.passed else 1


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
