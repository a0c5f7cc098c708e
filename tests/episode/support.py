"""Environments of one small task, with no trainer."""

import json
import tempfile
from pathlib import Path

from forth_env import Environment

SECRET_INPUT, SECRET_RESULT, SECRET_REFERENCE = 7_654_321, 22_962_963, "reference-marker"


def row(word="triple", **fields):
    return {
        "word_to_call": word,
        "category": "arithmetic",
        "tier": 0,
        "description": "( n -- 3n ) Multiply by three.",
        "examples": [{"inputs": [2], "expected_stack": [6]}],
        "test_cases": [
            {"inputs": [n], "expected_stack": [3 * n]} for n in (0, -4, 5, SECRET_INPUT)
        ],
        "reference_solution": f": {word} ( {SECRET_REFERENCE} ) dup dup + + ;",
    } | fields


def right(word="triple"):
    return f": {word} 3 * ;"


def wrong(word="triple"):
    """Passes the example, and one hidden test of the four."""
    return f": {word} dup if 4 + then ;"


def endless(word="triple"):
    return f": {word} begin again ;"


def fenced(code):
    return f"```forth\n{code}\n```"


def write_tasks(directory, rows):
    path = directory / "tasks.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in rows))
    return str(path)


def episode_of(task, **settings):
    with tempfile.TemporaryDirectory() as directory:
        tasks = write_tasks(Path(directory), [task])
        env = Environment(**{"grader": "pyforth", "dataset_repo": tasks} | settings)
        return env.episode(task["word_to_call"])


def says(*calls):
    """An assistant's message that makes these calls, each a name and its arguments."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
    made = [{"id": f"c{i}", "type": "function", "function": f} for i, f in enumerate(functions)]
    return {"role": "assistant", "content": None, "tool_calls": made}
