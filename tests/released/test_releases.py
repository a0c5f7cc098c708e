"""What each release offered still works, and what users stored with it still opens.

A folder here is one release, named by its commit. Its files never change.
"""

import contextlib
import hashlib
import importlib
import json
import re
import shutil
from pathlib import Path

import pytest

import pyforth.cli
from forth_env import Environment, ForthTaskset
from forth_env.adapters.verifiers.taskset import ForthTasksetConfig
from forth_env.cli import main
from forth_env.tasks import Selection, TaskRow, find_task, load_briefs, load_tasks
from forth_env.tasks.files import records
from tests.env.support import forked_command

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/surface.json")]


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def surface(release):
    return json.loads((release / "surface.json").read_text())


def traces(run):
    lines = (run / "traces.jsonl").read_text().splitlines()
    return [json.loads(line)["traces"][0] for line in lines]


def test_names(surface):
    for module, names in surface["python"].items():
        assert [name for name in names if not hasattr(importlib.import_module(module), name)] == []


def test_flags(surface, capsys):
    for command, flags in surface["flags"].items():
        program, *words = command.split()
        with contextlib.suppress(SystemExit):
            (pyforth.cli.main if program == "pyforth" else main)([*words, "--help"])
        assert set(flags) <= set(re.findall(r"--?[\w-]+", capsys.readouterr().out)), command


def test_settings(surface, release):
    assert set(surface["settings"]) <= set(ForthTasksetConfig.model_fields)
    saved = json.loads((release / "run/configs/resolved/eval.json").read_text())["env"]["taskset"]
    tasks = ForthTaskset(ForthTasksetConfig(**saved))
    assert {task.key for task in tasks} == set(saved["word_to_call"])


def test_tasks_keep_their_ids_and_their_order(surface):
    ids = [task.id for task in load_briefs(Selection())]
    assert ids[: len(surface["tasks"])] == surface["tasks"]


@pytest.mark.parametrize("split", ["val", "test"])
def test_tasks_keep_their_side_of_a_split(surface, split):
    side = [task.id for task in load_briefs(Selection(holdout_fraction=0.2, split=split))]
    assert [name for name in side if name in surface["tasks"]] == surface[f"{split}_at_0.2_seed_0"]


def test_generated_ids_name_the_same_problems(surface):
    for name, digest in surface["generated_description_sha256"].items():
        task = find_task(Selection(), name)
        assert hashlib.sha256(task.description.encode()).hexdigest().startswith(digest), name
        assert task.word_to_call == name


@pytest.mark.parametrize("file", ["tasks.jsonl", "tasks.parquet"])
def test_task_files_open_whole(release, file):
    path = str(release / file)
    stored = [fields for _, fields in records(path, None, TaskRow.model_fields)]
    rows = load_tasks(Selection(dataset_repo=path))
    with Environment(dataset_repo=path, grader="pyforth") as env:
        for row, fields in zip(rows, stored, strict=True):
            cases = fields["test_cases"]
            assert len(row.test_cases) == len(
                json.loads(cases) if isinstance(cases, str) else cases
            )
            assert (row.id, row.banned_words) == (fields["word_to_call"], fields["banned_words"])
            assert env.score_code(row.id, fields["reference_solution"]).reward == 1


def test_the_tier_file_sets_tiers(release):
    stored = json.loads((release / "tiers.json").read_text())["tasks"]
    selection = Selection(tiers_file=str(release / "tiers.json"), word_to_call=list(stored))
    assert {task.id: task.tier for task in load_briefs(selection)} == {
        name: measured["tier"] for name, measured in stored.items()
    }


def test_the_run_can_be_reported(release, capsys, tmp_path):
    assert main(["report", str(release / "run"), "--html", str(tmp_path / "page.html")]) == 0
    assert "float-fraction" in (tmp_path / "page.html").read_text()
    assert main(["retier", str(release / "run"), "--output", str(tmp_path / "tiers.json")]) == 0
    then, now = (json.loads((at / "tiers.json").read_text()) for at in (release, tmp_path))
    for name, measured in then["tasks"].items():
        assert measured.items() <= now["tasks"][name].items()


def test_the_run_can_be_replayed(release, tmp_path):
    shutil.copytree(release / "run", tmp_path / "run")
    done = forked_command(tmp_path, "vf-replay", "run", "--no-rich", "-o", "again")
    assert done.returncode == 0, done.stderr
    then, now = (
        {each["id"]: (each["rewards"], each["metrics"]) for each in traces(tmp_path / name)}
        for name in ("run", "again")
    )
    assert now == then
