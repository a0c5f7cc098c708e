"""The tasks that benchmarks play, and what a scripted model does with them."""

import json
from typing import Any

from forth_env.episode import notation
from forth_env.tasks import Selection, TaskRow, find_task, load_tasks, suites

TASKS = 51
WARM_UP = 3
"""Untimed rounds, after which the process has built the phrases that a long run would have."""


def sample() -> list[TaskRow]:
    """Tasks spread evenly over `core-1`."""
    ids = suites.task_ids("core-1")
    return [find_task(Selection(), ids[i * len(ids) // TASKS]) for i in range(TASKS)]


def whole_programs() -> list[TaskRow]:
    return list(load_tasks(Selection(categories=["whole-programs"], families=["write"])))


def script(row: TaskRow, behaviour: str, serial: int) -> list[tuple[str, dict[str, Any]]]:
    """Three runs, a lookup and a submission, each a tool's name and its arguments."""
    right = row.reference_solution
    wrong = f": {row.word_to_call} 0 0 0 0 0 0 0 0 0 ;"
    endless = f": {row.word_to_call} begin again ;"
    code, submitted = {
        "right": (right, right),
        "wrong": (wrong, wrong),
        "endless": (endless, endless),
        "endless, then right": (endless, right),
    }[behaviour]
    first, last = (
        {"code": f"{code}\n{case.snippet}"}
        if case.snippet and not case.inputs
        else {"code": code, "inputs": json.loads(notation.show([*case.inputs, *case.float_inputs]))}
        for case in (row.examples[0], row.examples[-1])
    )
    return [
        ("run_code", {"code": code}),
        ("lookup_doc", {"query": "loop with a step"}),
        ("run_code", first),
        ("run_code", last),
        # No two submissions are alike, so the grader's cache never answers.
        ("submit_code", {"code": f"{submitted}\n\\ {serial}"}),
    ]
