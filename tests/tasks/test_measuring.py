import itertools
import json

import pytest

from forth_env.tasks import Selection, load_briefs
from forth_env.tasks.generators import origin
from tests.episode.support import row, write_tasks

COUNTS = {
    "never": 0,
    "seldom": 2,
    "often": 8,
    "always": 10,
    "expression-1-0000000001": 10,
    "expression-2-0000000001": 10,
    "expression-2-0000000002": 0,
    "xor-network-6-0000000001": 3,
}


@pytest.fixture
def tiers_file(tmp_path):
    tasks = {n: {"tier": 5 - k // 2, "rollouts": 10, "passed": k} for n, k in COUNTS.items()}
    (tmp_path / "tiers.json").write_text(json.dumps({"version": 1, "tasks": tasks}))
    return str(tmp_path / "tiers.json")


@pytest.fixture
def chosen(tmp_path, tiers_file):
    rows = [row(word, tier=1) for word in ("never", "seldom", "often", "always", "new")]
    source = {"dataset_repo": write_tasks(tmp_path, rows), "tiers_file": tiers_file}
    return lambda **fields: [task.id for task in load_briefs(Selection(**source | fields))]


def levels(tiers_file, **fields):
    selection = Selection(generators=["expression", "xor-network"], tiers_file=tiers_file, **fields)
    return {origin(task.id) for task in itertools.islice(load_briefs(selection), 6)}


def test_by_pass_rate_with_both_bounds_included(chosen, caplog):
    assert chosen(min_pass_rate=0.2, max_pass_rate=0.8) == ["seldom", "often"]
    assert "1 others were never measured" in caplog.text
    assert chosen(max_pass_rate=0, unmeasured="keep") == ["never", "new"]
    assert "1 of the 2 chosen tasks were never measured" in caplog.text


def test_tiers_say_how_many_were_never_measured(chosen, caplog):
    assert chosen(tiers=[1, 4], unmeasured="drop") == ["seldom", "often"]
    assert not caplog.text
    assert chosen(tiers=[1, 4]) == ["seldom", "often", "new"]
    assert "1 of the 3 chosen tasks were never measured" in caplog.text


def test_a_measurement_carries_over_to_new_tasks_of_its_generator_and_level(tiers_file, caplog):
    between = {"min_pass_rate": 0.2, "max_pass_rate": 0.8}
    assert levels(tiers_file, **between) == {("expression", 2), ("xor-network", 6)}
    assert "chose 2 levels of generators, all measured; 8 others" in caplog.text
    assert levels(tiers_file, difficulty=2, **between) == {("expression", 2)}
    assert levels(tiers_file, tiers=0) == {("expression", 1)}
    named = [f"expression-2-000000000{n}" for n in (1, 2, 3)]
    kept = load_briefs(Selection(word_to_call=named, tiers_file=tiers_file, **between))
    assert [task.id for task in kept] == named[2:]


@pytest.mark.parametrize(("named_by", "tiers"), [("word", [4, 4]), ("id", [4, 0])])
def test_only_a_file_of_words_gives_a_tier_to_all_rows_of_a_word(tmp_path, named_by, tiers):
    file = tmp_path / "tiers.json"
    file.write_text(json.dumps({"named_by": named_by, "tasks": {"triple": {"tier": 4}}}))
    tasks = write_tasks(tmp_path, [row(), row(id="other")])
    selection = Selection(dataset_repo=tasks, tiers_file=str(file))
    assert [task.tier for task in load_briefs(selection)] == tiers


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"min_pass_rate": 0.2, "tiers_file": None}, "min_pass_rate needs tiers_file"),
        ({"min_pass_rate": 20}, "less than or equal to 1"),
        ({"min_pass_rate": 0.8, "max_pass_rate": 0.2}, "is above max_pass_rate"),
        ({"min_pass_rate": 0.4, "max_pass_rate": 0.6}, "2 were measured, at 0.8 to 1"),
        ({"min_pass_rate": 0, "dataset_repo": None, "generators": "grid"}, "has no pass rate"),
        ({"adaptive": True}, "adaptive applies to a stream"),
        ({"adaptive": True, "min_pass_rate": 0}, "adaptive chooses levels itself"),
        ({"adaptive_state": "state.jsonl"}, "applies to adaptive"),
    ],
)
def test_bad_settings_are_named(chosen, fields, message):
    with pytest.raises(ValueError, match=message):
        chosen(**fields)
