"""`forth-env doctor`: start each grader as a run would, and say what happened."""

import argparse
from importlib.metadata import version

from forth_env.cli.options import add_gforth_arguments, grading_config
from forth_env.grading import GraderError
from forth_env.grading.gforth.backend import BACKENDS, start_backend
from forth_env.grading.grader import PULL_SECONDS
from forth_env.grading.verdict import GraderName


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_gforth_arguments(parser)
    parser.add_argument("--pull", action="store_true", help="pull the image if it is missing")


def run(args: argparse.Namespace) -> int:
    config = grading_config(args, {})
    print(f"Graders for dialect {config.dialect}:")
    working: list[str] = []
    remote: list[GraderName] = ["remote"] if args.runtime else []
    for name in [*BACKENDS, *remote]:
        try:
            backend = start_backend(name, config, PULL_SECONDS if args.pull else 0)
        except GraderError as error:
            print(f"  {name:<10} no   {error}", flush=True)
            continue
        backend.close()
        working += [name] * (name in BACKENDS)
        image = f" in {config.sandbox.image} ({backend.image_digest})"
        place = image if backend.image_digest else " in bubblewrap"
        place = f" at {args.runtime}" if name == "remote" else place
        print(f"  {name:<10} yes  gforth {backend.version}{place}", flush=True)
    print(f"  {'pyforth':<10} yes  forth-env {version('forth-env')}")
    if working:
        print(f"Rewards are confirmed by real gforth: `auto` uses `{working[0]}`.")
    else:
        print("Rewards are not confirmed by real gforth until one of the first two works.")
    return 0
