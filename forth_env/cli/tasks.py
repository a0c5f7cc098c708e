"""`forth-env tasks`: browse, export and check the catalogue or a file of your own."""

import argparse
import functools
import itertools
import json
import os
from collections.abc import Iterable
from pathlib import Path

from forth_env.cli.selecting import add_filters, add_source, count, settings_from
from forth_env.tasks import Draw, Selection, find_task
from forth_env.tasks.bans import describe_restrictions
from forth_env.tasks.export import as_record, export
from forth_env.tasks.generators import MIXED_LEVELS
from forth_env.tasks.listing import Listing
from forth_env.tasks.loading import select
from forth_env.tasks.modules import TaskModule
from pyforth import DIALECTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(action=name)
        add_source(subparser)
        if name != "show":
            add_filters(subparser)
        return subparser

    listing = action("list", "list tasks, one a line")
    listing.add_argument("--json", action="store_true", help="print one JSON object a line")
    showing = action("show", "print one task")
    showing.add_argument("word", help="the task's id")
    showing.add_argument("--answers", action="store_true", help="add hidden tests and reference")
    showing.add_argument("--json", action="store_true", help="print the whole row as JSON")
    exporting = action("export", "write tasks, hidden tests included")
    exporting.add_argument("file", type=Path, help="a .jsonl or .parquet file, or a folder")
    exporting.add_argument(
        "--format",
        choices=("rows", "verl", "harbor"),
        default="rows",
        help="task rows (the default), prompts in verl's columns, or a folder of Harbor tasks",
    )
    exporting.add_argument(
        "--objective", choices=("correct", "size", "speed"), help="for a trainer's format"
    )
    exporting.add_argument("--dialect", choices=DIALECTS, help="for a trainer's format")
    checking = action("check", "check references, tests and ban lists; exit 1 on a fault")
    checking.add_argument(
        "file", nargs="?", help="a task file, or Python with tasks, to check alone"
    )
    checking.add_argument("--dialect", choices=DIALECTS, help="check only this one (default: both)")
    checking.add_argument("--image", help="a container image with a gforth to confirm with")
    checking.add_argument(
        "--gforth",
        action="append",
        default=[],
        metavar="PATH",
        help="a gforth to confirm with; give one a dialect (default: those on PATH)",
    )
    checking.add_argument(
        "--mutants", type=count, metavar="N", help="try at most N mutants a task (default: all)"
    )
    checking.add_argument(
        "--sample",
        type=count,
        default=500,
        metavar="N",
        help="further inputs to try a surviving mutant on (default: %(default)s)",
    )
    checking.add_argument(
        "--jobs", type=count, default=os.cpu_count(), metavar="N", help="processes to use"
    )


def run(args: argparse.Namespace) -> int:
    actions = {"list": _list, "show": _show, "export": _export, "check": _check}
    return actions[args.action](args)


def _listings(selection: Selection, limit: int | None) -> Iterable[Listing]:
    if selection.endless and limit is None:
        raise ValueError("generated tasks never end; say how many with --limit")
    return itertools.islice(select(selection), limit)


def _list(args: argparse.Namespace) -> int:
    listings = _listings(settings_from(args, Selection), args.limit)
    headings = ("id", "word_to_call", "category", "tier", "family")
    rows = [(each.id, each.word, each.category, each.tier, each.family) for each in listings]
    if args.json:
        lines = [json.dumps(dict(zip(headings, row, strict=True))) for row in rows]
    else:
        table = [headings, *([str(cell) for cell in row] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    print(*lines, sep="\n")
    return 0


def _show(args: argparse.Namespace) -> int:
    task = find_task(settings_from(args, Selection), args.word)
    record = as_record(task)
    if args.json:
        print(json.dumps(record))
        return 0
    cases = {
        field: "\n".join(json.dumps(case, ensure_ascii=False) for case in record[field])
        for field in ("examples", "test_cases")
    }
    sections = {
        "Also define": " ".join(task.other_words),
        "Banned": describe_restrictions(task),
        "Program": task.starter_code,
        "Examples": cases["examples"],
        "Hidden tests": cases["test_cases"] if args.answers else f"{len(task.test_cases)} cases",
        "Reference": args.answers and task.reference_solution,
    }
    print(f"{task.id}  ({task.category}, tier {task.tier}, {task.family})")
    print(f"\n{task.description}")
    for title, text in sections.items():
        if text:
            print(f"\n{title}:\n{text}")
    return 0


def _export(args: argparse.Namespace) -> int:
    selection = settings_from(args, Selection)
    listings = list(_listings(selection, args.limit))
    if args.format == "rows":
        export((listing.row(selection.test_seed) for listing in listings), args.file)
    else:
        from forth_env.adapters import verl
        from forth_env.adapters.harbor import export as harbor
        from forth_env.cli.options import given
        from forth_env.episode import Environment

        env = Environment(**dict(selection), **given(args, "objective", "dialect"))
        (verl if args.format == "verl" else harbor).export(env, args.file, args.limit)
    print(f"wrote {len(listings)} tasks to {args.file}")
    return 0


def _own_tasks(module: TaskModule) -> list[str]:
    """The ids of a module's tasks, and of one task at each of its generators' first levels."""
    return [problem.id for problem in module.tasks()] + [
        maker.task_id(level, Draw("check"))
        for maker in module.generators().values()
        for level in filter(maker.reaches, MIXED_LEVELS)
    ]


def _check(args: argparse.Namespace) -> int:
    from forth_env.checking import Plan, check

    if args.file and args.dataset_repo:
        raise ValueError("give the tasks as FILE or as --dataset-repo, not both")
    if args.file and args.file.lower().endswith(".py"):
        args.task_modules = [*(args.task_modules or ()), args.file]
        if not args.generators and not args.word_to_call:
            args.word_to_call = _own_tasks(TaskModule(args.file))
    else:
        args.dataset_repo = args.file or args.dataset_repo
    selection = settings_from(args, Selection)
    plan = Plan(
        dialects=[args.dialect] if args.dialect else sorted(DIALECTS, reverse=True),
        gforths=args.gforth,
        image=args.image,
        mutants=args.mutants,
        sample=args.sample,
        jobs=args.jobs or 1,
    )
    say = functools.partial(print, flush=True)
    return 0 if check(selection, _listings(selection, args.limit), plan, say) else 1
