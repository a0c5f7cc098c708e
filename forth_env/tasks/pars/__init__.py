"""The best known programs for the catalogue's tasks, which set par under an objective.

`size.jsonl` and `speed.jsonl` have a line for each task: its `id`, the `cost` in bytes or in steps
at test seed 0, and the `code`. `forth-env tasks check` proves each line.
"""

import dataclasses
import functools
import json
import re
from pathlib import Path
from typing import Literal, NamedTuple

from forth_env.tasks.authoring import Problem
from forth_env.tasks.families import FAMILIES

Measure = Literal["size", "speed"]


class Par(NamedTuple):
    cost: int
    code: str


@functools.cache
def stored(measure: Measure) -> dict[str, Par]:
    lines = Path(__file__).with_name(f"{measure}.jsonl").read_text("utf-8").splitlines()
    return {each["id"]: Par(each["cost"], each["code"]) for each in map(json.loads, lines)}


def with_pars(problem: Problem) -> Problem:
    shortest, fastest = _program(problem, "size"), _program(problem, "speed")
    if shortest is None and fastest is None:
        return problem
    return dataclasses.replace(problem, shortest=shortest, fastest=fastest)


def _program(problem: Problem, measure: Measure) -> str | None:
    if par := stored(measure).get(problem.id):
        return par.code
    # A repair task asks for the same word as its original, under another name.
    original = problem.variant_of if FAMILIES[problem.family].shares_tests else None
    if original and (par := stored(measure).get(original)):
        return re.sub(rf"(?<!\S){re.escape(original)}(?!\S)", lambda _: problem.word, par.code)
    return None
