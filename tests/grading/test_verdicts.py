"""Every grader gives each cheat, and each odd but honest submission, the right verdict."""

import json
from pathlib import Path

import pytest

from forth_env.grading import Grader
from forth_env.tasks import Selection, TaskRow, find_task
from tests.grading.submissions import CUBE, SUBMISSIONS

GRADERS = {
    "pyforth-0.7.3": ("pyforth", {"dialect": "0.7.3"}),
    "pyforth-0.7.9": ("pyforth", {"dialect": "0.7.9"}),
    "gforth": ("gforth", {}),
    "container": ("container", {}),
    "remote": ("remote", {}),
}


@pytest.fixture(scope="module", params=GRADERS)
def grader(request, configure):
    name, fields = GRADERS[request.param]
    with Grader(configure(name, **fields)) as grader:
        yield grader


@pytest.mark.parametrize("submission", SUBMISSIONS, ids=lambda submission: submission.name)
def test_verdict(grader, submission):
    confirms = grader.name != "pyforth"
    has_what_it_needs = submission.needs in ("", grader.config.dialect, confirms and "gforth")
    verdict = grader.grade(submission.task, submission.code)
    assert verdict.confirmed == confirms
    # Without what it needs, a submission gets the other verdict, which shows that the need is real.
    assert verdict.passed == (submission.right == has_what_it_needs), verdict.reason


def lines(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_bytes().splitlines()]


@pytest.mark.parametrize("case", lines("reward-cases.jsonl"), ids=lambda case: case["kind"])
def test_rewards_that_a_policy_could_find(grader, case):
    task = (
        TaskRow(**case["task"]) if "task" in case else find_task(Selection(), case["word_to_call"])
    )
    verdict = grader.grade(task, case["code"])
    in_its_dialect = case.get("dialect", grader.config.dialect) == grader.config.dialect
    assert verdict.passed == (case["should_pass"] == in_its_dialect), verdict.reason
    assert not verdict.disagreed


@pytest.mark.parametrize("case", lines("overrun-cases.jsonl"), ids=lambda case: case["code"])
def test_an_overrun_fails_even_where_gforth_survives_it(grader, case):
    verdict = grader.grade(CUBE, f"{case['code']}\n: cube dup dup * * ;")
    assert (verdict.passed, verdict.kind) == (False, "overrun"), verdict.reason
