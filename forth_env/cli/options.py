"""Options that several commands share."""

import argparse
from typing import Any, get_args

from pydantic import ValidationError

from forth_env.grading import GradingConfig
from forth_env.grading.config import Dialect


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that were set."""
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def add_task_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dataset-repo", metavar="PATH_OR_HUB_ID", help="your own tasks (default: the catalogue)")
    add(
        "--task-modules",
        action="append",
        metavar="FILE_OR_MODULE",
        help="Python with tasks and generators of your own; may be repeated",
    )
    add(
        "--objective",
        choices=("correct", "size", "speed"),
        type=str.lower,
        help="what a right answer is scored on (default: correct)",
    )


def add_gforth_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dialect", choices=get_args(Dialect), default=GradingConfig().dialect)
    add("--gforth", default="gforth", metavar="BINARY", help="for the gforth grader")
    add("--image", help="for the container grader (default: forthy42/gforth)")
    add("--runtime", metavar="TYPE", help="for the remote grader: prime, modal or e2b")
    add("--engine", metavar="COMMAND", help="docker or podman (default: the first that answers)")


def grading_config(
    args: argparse.Namespace, sandbox: dict[str, Any], **fields: Any
) -> GradingConfig:
    """The settings that `add_gforth_arguments` gives, and these."""
    sandbox = {"image": args.image, "engine": args.engine, **sandbox}
    sandbox["runtime"] = args.runtime and {"type": args.runtime}
    chosen = {name: value for name, value in sandbox.items() if value is not None}
    try:
        return GradingConfig.model_validate(
            {"dialect": args.dialect, "gforth": args.gforth, "sandbox": chosen, **fields}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
