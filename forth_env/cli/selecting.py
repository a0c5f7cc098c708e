"""The options that select tasks."""

import argparse
import json
from typing import Any, TypeVar

from pydantic import ValidationError

from forth_env.tasks import Selection

S = TypeVar("S", bound=Selection)


def add_source(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("source").add_argument
    add("--dataset-repo", metavar="PATH_OR_HUB_ID", help="your own tasks (default: the catalogue)")
    add("--dataset-config", metavar="NAME", help="read this config of them")
    add("--dataset-revision", metavar="COMMIT", help="of a hub dataset")
    add("--dataset-split", metavar="NAME", help="read only this split of them")
    add("--columns", type=_mapping, metavar="JSON", help='such as \'{"word_to_call": "name"}\'')
    add(
        "--task-modules",
        nargs="+",
        action="extend",
        metavar="FILE_OR_MODULE",
        help="Python with tasks and generators of your own, which join the others",
    )
    add("--test-seed", type=int, metavar="N", help="draw other hidden tests")
    add("--tiers-file", metavar="FILE", help="measured tiers from `forth-env retier`")


def add_filters(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("filters").add_argument
    for flags, metavar, summary in (
        (("--word-to-call", "--word"), "WORD", "keep these tasks"),
        (("--exclude-word-to-call",), "WORD", "leave out these tasks"),
        (("--categories", "--category"), "NAME", "keep these categories"),
        (("--families", "--family"), "NAME", "keep these of write, repair and edit"),
        (("--tiers", "--tier"), "N", "keep these tiers, 0 to 5"),
        (("--generators",), "NAME", 'use generated tasks, from these generators or "all"'),
    ):
        add(*flags, nargs="+", action="extend", metavar=metavar, help=summary)
    add("--suite", metavar="NAME", help="keep a frozen list of tasks: core-1 or frontier-1")
    add("--difficulty", type=int, metavar="N", help="the level of generated tasks, from 1")
    add("--adaptive", action="store_true", default=None, help="generate where half would pass")
    add("--adaptive-state", metavar="FILE", help="the results that the adaptive stream has kept")
    add("--min-pass-rate", type=float, metavar="P", help="keep tasks measured at P or more, 0 to 1")
    add("--max-pass-rate", type=float, metavar="P", help="keep tasks measured at P or less")
    add("--unmeasured", choices=("keep", "drop"), help="tasks that the tier file lacks")
    add("--generator-seed", type=int, metavar="N", help="generate other tasks")
    add("--split", metavar="NAME", help="train, eval, val or test")
    add("--holdout-fraction", type=float, metavar="F", help="the share held out for eval")
    add("--holdout-seed", type=int, metavar="N", help="hold out other problems")
    add("--limit", type=count, metavar="N", help="stop after N tasks")


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _mapping(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        example = '\'{"word_to_call": "name"}\''
        raise argparse.ArgumentTypeError(f"write the mapping as JSON, as in {example}") from None


def settings_from(args: argparse.Namespace, model: type[S], **defaults: Any) -> S:
    """The fields of `model` that these options set, over the defaults."""
    given = {f: v for f in model.model_fields if (v := getattr(args, f, None)) is not None}
    try:
        return model(**defaults | given)
    except ValidationError as error:
        first = error.errors()[0]
        message = first["msg"].removeprefix("Value error, ")
        if not first["loc"]:
            raise ValueError(message) from None
        flag = "--" + str(first["loc"][0]).replace("_", "-")
        raise ValueError(f"{flag} {first['input']}: {message}") from None
