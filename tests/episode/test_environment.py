"""One environment shared by threads, forked, and pickled."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from forth_env import Environment
from tests.episode.support import fenced, right, row, write_tasks, wrong

WORDS = [f"word-{n}" for n in range(64)]


def play(env, n):
    episode = env.episode(WORDS[n])
    code = (right if n % 2 else wrong)(WORDS[n])
    assert episode.call("run_code", {"code": code, "inputs": [2]}) == "stack: [6]"
    episode.call("submit_code", {"code": code})
    result = episode.finish()
    return result.reward, result.metrics["confirmed"]


def due(numbers):
    return [(n % 2, 1) for n in numbers]


@pytest.fixture
def env(tmp_path, local_gforth):
    with Environment(dataset_repo=write_tasks(tmp_path, map(row, WORDS)), **local_gforth) as env:
        yield env


def test_threads_share_one_environment(env):
    with ThreadPoolExecutor(32) as threads:
        assert list(threads.map(lambda n: play(env, n), range(64))) == due(range(64))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forks_grade_for_themselves_and_leave_the_parent_whole(env):
    def child(numbers):
        with env:
            sys.exit([play(env, n) for n in numbers] != due(numbers))

    assert [play(env, 1)] == due([1])
    fork = multiprocessing.get_context("fork")
    children = [fork.Process(target=child, args=(range(n, n + 8),)) for n in (8, 16, 24, 32)]
    for each in children:
        each.start()
    for each in children:
        each.join(120)
    assert [each.exitcode for each in children] == [0] * 4
    assert [play(env, 3)] == due([3])


def test_a_running_environment_can_be_pickled(env):
    assert env.start() == "gforth"
    with pickle.loads(pickle.dumps(env)) as copy:
        assert copy.score("word-0", fenced(right("word-0"))).metrics["confirmed"] == 1
    assert [play(env, 1)] == due([1])


def test_the_dataset_holds_the_episodes_prompts():
    env = Environment(tiers=[0, 1], mode="single-turn")
    dataset = env.dataset(limit=3)
    assert dataset.column_names == ["task_id", "prompt", "category", "tier", "family"]
    assert [env.episode(name).messages for name in dataset["task_id"]] == list(dataset["prompt"])
    assert set(dataset["tier"]) <= {0, 1}
    with pytest.raises(ValueError, match="never end"):
        Environment(generators="all").dataset()


def test_a_first_episode_imports_no_trainer():
    program = """
import sys
from forth_env import Environment
episode = Environment(grader="pyforth").episode("gcd")
episode.call("submit_code", {"code": ": gcd begin ?dup while tuck mod repeat ;"})
print(episode.finish().reward, {"verifiers", "datasets", "numpy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1.0 set()\n"


@pytest.mark.parametrize("task_id", ["gcd", "switch[", "inflate", "floor-sum-fixed"])
def test_a_task_is_the_same_before_and_after_the_catalogue_is_loaded(task_id):
    loaded = Environment()
    next(loaded.tasks())
    assert Environment().row(task_id) == loaded.row(task_id)


def test_a_holdout_without_a_split_is_warned_of(caplog):
    next(Environment(holdout_fraction=0.2).tasks())
    assert "both the training and the held-out tasks" in caplog.text


def test_forth_langs_variable_names_the_tasks(tmp_path, monkeypatch):
    monkeypatch.setenv("FORTH_LANG_TASKS_REPO", write_tasks(tmp_path, [row()]))
    assert [task.id for task in Environment().tasks()] == ["triple"]
    assert len(list(Environment(suite="core-1").tasks())) == 705
