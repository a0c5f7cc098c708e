"""Generated tasks. `forth-env tasks check --generators all --limit N` tries them more deeply."""

from itertools import islice

import pytest

from forth_env.grading import Session
from forth_env.tasks import Selection, find_task, load_briefs, load_tasks
from forth_env.tasks.generators import NAMES


def first(count, load=load_tasks, **fields):
    return list(islice(load(Selection(**{"generators": "all"} | fields)), count))


@pytest.mark.parametrize("name", NAMES)
def test_references_pass_at_every_difficulty(name):
    tasks = first(5, generators=name)
    assert sorted(task.tier for task in tasks) == [1, 2, 3, 4, 5]
    for task in tasks:
        assert len(task.test_cases) >= 32
        cases = [*task.examples, *task.test_cases[:32]]
        results = Session(task, "0.7.3").check(task.reference_solution, cases)
        assert [result.problem for result in results if not result.passed] == [], task.word_to_call


def test_a_stream_draws_on_every_generator():
    words = [brief.id for brief in first(len(NAMES), load_briefs, difficulty=2)]
    assert sorted(word.partition("-2-")[0] for word in words) == list(NAMES)
    assert len(NAMES) >= 20


def test_a_small_space_of_problems_gives_no_repeat():
    briefs = first(60, load_briefs, generators="shuffle", difficulty=1)
    assert len({brief.description for brief in briefs}) == len(briefs) == 60


def test_the_seed_decides_the_stream():
    assert first(4, generator_seed=7) == first(4, generator_seed=7) != first(4, generator_seed=8)


def test_the_word_alone_rebuilds_a_task():
    for task in first(4, generator_seed=3):
        assert find_task(Selection(), task.id) == task


def test_a_problem_keeps_its_side_of_the_split_under_any_seed():
    def problems(split, seed):
        fields = {"generators": "shuffle", "difficulty": 1, "holdout_fraction": 0.5}
        briefs = first(80, load_briefs, split=split, generator_seed=seed, **fields)
        return {brief.description for brief in briefs}

    assert problems("train", 1) & problems("train", 2)
    assert not problems("train", 1) & problems("eval", 2)
