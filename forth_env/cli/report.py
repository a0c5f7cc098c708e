"""`forth-env report`: pass rates, failures and transcripts of a run."""

import argparse
import dataclasses
import json
import sys
from pathlib import Path

from forth_env.report import page, text
from forth_env.report.run import read_run
from forth_env.report.summary import summarise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_runs(parser)
    add = parser.add_argument
    add(
        "-k",
        type=_ks,
        action="extend",
        default=[],
        metavar="K[,K...]",
        help="give pass@K beside pass@1 (default: the graded rollouts of the median task)",
    )
    add("--json", action="store_true", help="print the figures as one JSON object")
    add(
        "--html",
        type=output_file,
        nargs="?",
        const="report.html",
        metavar="FILE",
        help="also write a page with charts and transcripts (FILE defaults to %(const)s)",
    )
    add(
        "--transcripts",
        type=int,
        default=500,
        metavar="N",
        help="put at most N transcripts on the page (default: %(default)s)",
    )


def add_runs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        type=Path,
        nargs="+",
        metavar="RUN",
        help="a folder that vf-eval wrote, or its traces.jsonl; several are pooled",
    )


def output_file(name: str) -> Path:
    path = Path(name)
    if path.suffix == ".jsonl" or path.is_dir():
        raise argparse.ArgumentTypeError(f"{name} looks like a run; name a file to write")
    return path


def _ks(given: str) -> list[int]:
    parts = [part.strip() for part in given.split(",")]
    if not all(part.isdecimal() and int(part) > 0 for part in parts):
        raise argparse.ArgumentTypeError(f"{given!r} is not whole numbers above 0, such as 4,16")
    return [int(part) for part in parts]


def run(args: argparse.Namespace) -> int:
    if args.transcripts < 0:
        raise ValueError("--transcripts must be 0 or more")
    traces = read_run(args.runs)
    summary = summarise(traces, args.k)
    if args.html:
        args.html.write_text(page.render(traces, summary, args.transcripts), "utf-8")
    print(json.dumps(dataclasses.asdict(summary)) if args.json else text.render(summary))
    if len(traces.models) > 1:
        print("to set two models side by side, run `forth-env compare A B`", file=sys.stderr)
    if args.html:
        print(f"wrote {args.html}", file=sys.stderr)
    return 0
