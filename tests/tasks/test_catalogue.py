"""The catalogue as a whole. `forth-env tasks check` tries each task."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from forth_env.cli import main
from forth_env.tasks import Selection, load_tasks
from forth_env.tasks.catalogue import CATEGORIES, problems
from forth_env.tasks.export import as_record


@pytest.fixture(scope="module")
def tasks():
    return load_tasks()


def test_counts(tasks):
    written = [task for task in tasks if task.family == "write"]
    by_category = Counter(task.category for task in written)
    by_family = Counter(task.family for task in tasks)
    assert len(written) >= 450
    assert {task.category for task in tasks} == set(CATEGORIES)
    assert min(by_category[category] for category in CATEGORIES) >= 20
    assert by_category["whole-programs"] >= 30
    assert sum(task.tier >= 3 for task in written) >= 200
    assert {task.category for task in written if task.tier == 5} == set(CATEGORIES)
    assert min(by_family["repair"], by_family["edit"]) >= 100


def test_words_are_unique():
    counts = Counter(problem.id.lower() for problem in problems())
    assert [word for word, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("name", ["tasks.jsonl", "tasks.parquet"])
def test_an_export_loads_back_unchanged(tasks, tmp_path, caplog, name):
    assert main(["tasks", "export", str(tmp_path / name)]) == 0
    assert load_tasks(Selection(dataset_repo=str(tmp_path / name))) == tasks
    assert not caplog.records


def test_another_process_draws_the_same_tests_without_heavy_imports(tasks, tmp_path):
    script = """if True:
        import sys
        from forth_env.cli import main
        main(["tasks", "export", sys.argv[1]])
        assert not {"verifiers", "datasets", "pyarrow"} & set(sys.modules)
    """
    path = tmp_path / "tasks.jsonl"
    env = os.environ | {"PYTHONHASHSEED": "12345"}
    subprocess.run([sys.executable, "-c", script, path], env=env, check=True)
    assert list(map(json.loads, path.read_text().splitlines())) == list(map(as_record, tasks))


def test_list_and_show(capsys):
    assert main(["tasks", "list", "--category", "strings", "--tier", "0", "--json"]) == 0
    listed = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert {
        "id": "last-char",
        "word_to_call": "last-char",
        "category": "strings",
        "tier": 0,
        "family": "write",
    } in listed
    assert main(["tasks", "show", "last-char"]) == 0
    assert ": last-char" not in capsys.readouterr().out
    assert main(["tasks", "show", "last-char", "--answers"]) == 0
    assert ": last-char" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("list --tiers 6", "--tiers 6: "),
        ("list --generators all", "--limit"),
        ("export tasks.txt", "must end in .jsonl or .parquet"),
        ("show lats-char", "did you mean 'last-char'"),
    ],
)
def test_bad_commands_get_one_line(capsys, arguments, message):
    assert main(["tasks", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
