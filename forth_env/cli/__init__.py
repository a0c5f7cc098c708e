"""The `forth-env` command.

Each subcommand is a module here with `add_arguments(parser)` and `run(args) -> int`. Only the
chosen one is imported, because verifiers and datasets take seconds to load.
"""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

COMMANDS = {
    "demo": "run rollouts against a scripted model; needs no key, Docker or gforth",
    "play": "try a task yourself, with the model's tools",
    "docs": "search the Forth documentation",
    "tasks": "list, show, export and check tasks",
    "grade": "grade a file of submissions",
    "report": "summarise a run's traces",
    "compare": "say whether one run is better than another, paired by task",
    "retier": "measure tiers from a run's traces",
    "sft": "write passing rollouts, or the references, as chat data",
    "doctor": "say which graders work here",
    "dockerfile": "print the Dockerfile for remote sandboxes and coding agents",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="forth-env", description="Forth programming tasks for language models."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            command = importlib.import_module(f"{__name__}.{name}")
            command.add_arguments(subparser)
    args = parser.parse_args(argv)
    try:
        return int(command.run(args))
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError) as error:
        print(f"forth-env: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
