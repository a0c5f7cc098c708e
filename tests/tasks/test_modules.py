"""A user's own Python, as the manual shows it, gives tasks and generators everywhere."""

import pickle
import re
from pathlib import Path

import pytest

from forth_env import Environment
from forth_env.cli import main
from forth_env.tasks import Selection, find_task, load_briefs

DOCS = Path(__file__).parents[2] / "docs"


def python_in(page):
    return re.search(r"(?s)```python\n(.*?)```", (DOCS / page).read_text())[1]


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(python_in("tasks.md"))
    return str(tmp_path / "mine.py")


def test_the_manuals_first_episode_runs():
    assert "assert" in python_in("python.md")
    exec(python_in("python.md"), {})


def test_own_tasks_join_the_catalogue_and_follow_the_test_seed(mine):
    ids = [task.id for task in load_briefs(Selection(task_modules=mine))]
    assert (ids[0], ids[-1]) == ("add-squares", "clock-gap")
    first, second = (find_task(Selection(task_modules=mine, test_seed=n), ids[-1]) for n in (0, 1))
    assert first.test_cases != second.test_cases


def test_a_worker_rebuilds_an_own_generated_task_from_its_id(mine, monkeypatch):
    monkeypatch.syspath_prepend(Path(mine).parent)
    env = Environment(task_modules="mine", generators="scaled", difficulty=7, grader="pyforth")
    task = next(env.tasks())
    factor = re.search(r"by (\d+)", task.description)[1]
    worker = pickle.loads(pickle.dumps(env))
    assert worker.score(task.id, f"```\n: scaled {factor} * ;\n```").reward == 1


def test_check_takes_the_file_alone(mine, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["tasks", "check", mine]) == 0
    assert "tasks: 6 checked" in capsys.readouterr().out
    (tmp_path / "bad.py").write_text(python_in("tasks.md").replace("24 mod", "12 mod"))
    assert main(["tasks", "check", str(tmp_path / "bad.py")]) == 1


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda text: "x = 1", "holds no tasks"),
        (lambda text: "\n1 / 0", r"mine.py, line 2: ZeroDivisionError"),
        (lambda text: text.replace("clock-gap", "gcd"), "two tasks have the id 'gcd'"),
        (lambda text: text.replace('("scaled"', '("shuffle"'), "built-in generator"),
    ],
)
def test_a_faulty_module_is_explained(mine, edit, complaint):
    Path(mine).write_text(edit(Path(mine).read_text()))
    with pytest.raises(ValueError, match=complaint):
        load_briefs(Selection(task_modules=mine))
