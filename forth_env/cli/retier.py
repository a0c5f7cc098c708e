"""`forth-env retier`: write a tier file from the pass rates of a run."""

import argparse
import sys

from forth_env.cli.report import add_runs, output_file
from forth_env.report.retier import measure_tiers
from forth_env.report.run import read_run
from forth_env.report.text import table, visible
from forth_env.tasks.tiers import write_tiers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_runs(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=output_file,
        default="tiers.json",
        metavar="FILE",
        help="the tier file to write (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    tiers, warnings = measure_tiers(read_run(args.runs))
    write_tiers(args.output, tiers)
    for warning in warnings:
        print(f"warning: {visible(warning)}", file=sys.stderr)
    rates: dict[int, list[float]] = {}
    for task in tiers.tasks.values():
        rates.setdefault(task.tier, []).append(task.pass_rate or 0)
    rows = [(t, len(r), f"{min(r):.0%} to {max(r):.0%}") for t, r in sorted(rates.items())]
    print(table(["tier", "tasks", "pass rates"], rows))
    print(f"\nwrote {args.output}; give it to vf-eval as --env.taskset.tiers-file")
    return 0
