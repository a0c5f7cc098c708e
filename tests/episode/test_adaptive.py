import itertools
import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from benchmarks.curriculum import Learner, mixed_groups
from forth_env import Environment
from forth_env.tasks.generators import origin
from forth_env.tasks.selection import in_split
from tests.episode.support import fenced

MODULE = """
from forth_env.tasks import Draft, generator

def adding(most):
    def draft(r, difficulty, word):
        term = r.between(1, most)
        return Draft(
            description=f"( n -- m ) Add {term}.", reference=f": {word} {term} + ;",
            oracle=lambda n: n + term, inputs=lambda r: r.between(0, 999), draws=4,
        )
    return draft

tall = generator("tall", category="mine", word="add")(adding(10**9))
low = generator("low", category="other", word="add", limit=2)(adding(10**9))
few = generator("few", category="mine", word="add")(adding(3))
"""


@pytest.fixture
def adaptive(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    fixed = {"grader": "pyforth", "task_modules": str(tmp_path / "mine.py"), "adaptive": True}
    return lambda **settings: Environment(**fixed | {"generators": ["tall", "low"]} | settings)


def draw(env, count):
    return [task.id for task in itertools.islice(env.tasks(), count)]


def attempt(env, task_id, best_level):
    """A model that passes up to a level, and gives no answer above it."""
    code = env.row(task_id).reference_solution
    return env.score(task_id, fenced(code) if origin(task_id)[1] <= best_level else "No idea.")


def train(env, tasks, best_level):
    for task in itertools.islice(env.tasks(), tasks):
        for _ in range(4):
            attempt(env, task.id, best_level)


def test_a_growing_learner_keeps_most_groups_mixed():
    assert fmean(mixed_groups(Learner(), adaptive=True)) >= 0.7
    assert fmean(mixed_groups(Learner(), difficulty=6)) < 0.5


def test_it_follows_the_model_up_and_down_within_each_limit(adaptive):
    env = adaptive()
    assert env.levels() == {"tall": 1, "low": 1}
    train(env, 80, best_level=6)
    assert env.levels()["tall"] in (6, 7)
    assert env.levels()["low"] == 2
    drawn = Counter(origin(task_id)[0] for task_id in draw(env, 100))
    assert 0 < drawn["low"] < drawn["tall"] / 2
    train(env, 60, best_level=0)
    assert env.levels() == {"tall": 1, "low": 1}


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_heap_of_results_from_many_threads_all_count_and_do_not_overshoot(
    adaptive, tmp_path, in_a_file
):
    env = adaptive(generators="tall", adaptive_state=str(tmp_path / "s") if in_a_file else None)
    with ThreadPoolExecutor(8) as threads:
        tasks = draw(env, 10) * 20
        list(threads.map(lambda task_id: (attempt(env, task_id, 9), env.levels()), tasks))
    assert env.shelf.skills.results == 200
    assert 3 <= env.levels()["tall"] <= 5


def test_it_resumes_and_copies_learn_from_each_other(adaptive, tmp_path):
    state = tmp_path / "new" / "state.jsonl"
    env = adaptive(adaptive_state=str(state))
    train(pickle.loads(pickle.dumps(env)), 30, best_level=9)
    assert env.levels()["tall"] > 3
    attempted = {json.loads(line)["task_id"] for line in state.read_text().splitlines()}
    with state.open("a") as file:
        file.write('{"task_id": "tall-1-00')
    resumed = adaptive(adaptive_state=str(state))
    assert draw(resumed, 30) == draw(env, 30)
    assert not attempted.intersection(draw(resumed, 30))


@pytest.mark.parametrize("text", ['{"version": 1, "tasks": {}}', '{"task_id": "gcd"}\n'])
def test_a_file_of_another_sort_is_refused_and_left_alone(adaptive, tmp_path, text):
    (tmp_path / "other").write_text(text)
    with pytest.raises(ValueError, match="that the adaptive stream did not write"):
        adaptive(adaptive_state=str(tmp_path / "other"))
    assert (tmp_path / "other").read_text() == text


@pytest.mark.parametrize(
    ("passes", "level"), [({1: 8, 5: 7, 6: 4, 7: 1}, 6), ({1: 8, 9: 0}, 5), ({8: 2}, 7)]
)
def test_it_starts_where_an_earlier_run_passed_half(adaptive, tmp_path, passes, level):
    counts = {
        f"tall-{n}-0000000001": {"tier": 1, "rollouts": 8, "passed": k} for n, k in passes.items()
    }
    (tmp_path / "tiers.json").write_text(json.dumps({"tasks": counts}))
    env = adaptive(tiers_file=str(tmp_path / "tiers.json"), difficulty=4)
    assert {origin(task_id) for task_id in draw(env, 10)} == {("tall", level), ("low", 2)}


def test_filters_and_the_split_hold(adaptive):
    env = adaptive(categories="mine", tiers=[3, 4], split="eval", holdout_fraction=0.3)
    train(env, 15, best_level=9)
    tasks = list(itertools.islice(env.tasks(), 10))
    assert {origin(task.id) for task in tasks} == {("tall", 4)}
    assert all(in_split(env.settings, task.variant_of) for task in tasks)
    for nothing in ({"families": "repair"}, {"tiers": 0}):
        with pytest.raises(ValueError, match="no task is selected"):
            draw(adaptive(**nothing), 1)


def test_a_level_with_few_problems_gives_each_before_it_repeats(adaptive):
    problems = [task.variant_of for task in itertools.islice(adaptive(generators="few").tasks(), 9)]
    assert (len(problems), len(set(problems[:3]))) == (9, 3)
