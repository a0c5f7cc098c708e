"""`forth-env compare`: whether run B is better than run A, paired by task."""

import argparse
import json
import sys
from pathlib import Path

from forth_env.cli.report import output_file
from forth_env.report import comparison_text, page
from forth_env.report.comparison import compare
from forth_env.report.run import read_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", type=Path, metavar="A", help="a folder that vf-eval wrote, or its traces.jsonl")
    add("b", type=Path, metavar="B", help="another; differences are B minus A")
    add("--json", action="store_true", help="print the figures as one JSON object")
    add(
        "--html",
        type=output_file,
        nargs="?",
        const="compare.html",
        metavar="FILE",
        help="also write a page with charts (FILE defaults to %(const)s)",
    )


def run(args: argparse.Namespace) -> int:
    comparison = compare(read_run([args.a]), read_run([args.b]))
    names = {"a": str(args.a), "b": str(args.b)}
    if args.html:
        args.html.write_text(page.render_comparison(comparison, names), "utf-8")
    if args.json:
        print(json.dumps(comparison.as_json()))
    else:
        print(comparison_text.render(comparison, names))
    if args.html:
        print(f"wrote {args.html}", file=sys.stderr)
    return 0
