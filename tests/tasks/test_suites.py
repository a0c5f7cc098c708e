"""A suite never changes: not its list, and not what its generated tasks ask."""

import hashlib
from collections import Counter

import pytest

from forth_env import Environment
from forth_env.tasks import generators, suites

LISTS = {"core-1": "2c559487d53cddb2", "frontier-1": "b223282933085fcc"}
FIRST_OF_EACH_KIND = {
    "gates-40-9dedb6b990": "839c8aaffed221f5",
    "factoring-14-6db337680b": "d691ecb144061346",
    "infer-word-20-2810dcdd47": "60ee40723186a039",
    "infer-machine-12-5b1b39e497": "64c862157ca82200",
    "string-count-14-48cc1a44ec": "f260ebe54bf592d5",
    "fast-transform-20-b4b0978f7f": "1932500ae8cdc33e",
    "bit-rows-50-37c5cb6fd2": "306395e8d014ff6e",
    "amended-rules-20-db4085a6fd": "d6f77cc0720e136d",
    "log-repair-20-263a98ea04": "9dc327ef46ccc176",
}


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def test_the_lists_are_frozen():
    assert {name: digest(suites.task_ids(name)) for name in suites.NAMES} == LISTS


def test_no_kind_is_more_than_a_quarter_of_the_frontier():
    kinds = Counter(generators.origin(name)[0] for name in suites.task_ids("frontier-1"))
    assert kinds.total() >= 120 and max(kinds.values()) <= kinds.total() / 4


@pytest.mark.parametrize(("task_id", "asks"), FIRST_OF_EACH_KIND.items())
def test_a_frontier_task_keeps_its_words_and_its_budget_and_can_be_solved(task_id, asks):
    """A step budget is measured when the task is built, so a change in pyforth can move it."""
    env = Environment(grader="pyforth", suite="frontier-1")
    row = env.row(task_id)
    assert digest(row.description, row.starter_code, *row.budget) == asks
    assert env.score_code(task_id, row.reference_solution).reward == 1


def test_an_unknown_suite_is_refused():
    with pytest.raises(ValueError, match="did you mean 'core-1'"):
        next(Environment(suite="core").tasks())
