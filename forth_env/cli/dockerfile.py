"""`forth-env dockerfile`: print the Dockerfile of our image."""

import argparse
from typing import get_args

from forth_env.grading import GradingConfig
from forth_env.grading.config import Dialect
from forth_env.grading.image import dockerfile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dialect", choices=get_args(Dialect), default=GradingConfig().dialect)


def run(args: argparse.Namespace) -> int:
    print(dockerfile(args.dialect), end="")
    return 0
