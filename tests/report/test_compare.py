import json

import pytest

from tests.report.support import attempts, episode, errored, figures, forth_env, write_run


@pytest.fixture
def compare(tmp_path, capsys):
    def compare(a, b, **settings_of_b):
        first = write_run(tmp_path / "a", a, mode="tools")
        second = write_run(tmp_path / "b", b, **{"mode": "tools"} | settings_of_b)
        return json.loads(forth_env(capsys, "compare", first, second, "--json").out)

    return compare


def test_pairing_shows_a_gain_that_two_reports_hide(compare, tmp_path, capsys):
    a, b = ([e for n in range(28) for e in attempts(f"w{n}", n % 8 + up, 8)] for up in (0, 1))
    found = compare(a, b)
    assert (found["tasks"], found["difference"], found["warnings"]) == (28, 0.125, [])
    assert 0 < found["low"] < 0.125 < found["high"]
    alone = [figures(capsys, tmp_path / side)["overall"]["pass_at"]["1"] for side in "ab"]
    assert alone[0]["high"] > alone[1]["low"]
    printed = forth_env(capsys, "compare", tmp_path / "b", tmp_path / "a").out
    assert "-12.5" in printed
    assert "B passes less than A." in printed


def test_tasks_gained_and_lost_and_the_gap_by_label(compare):
    grid, orbit = "grid-1-0000000001", "orbit-7-0000000001"
    a = [*attempts(grid, 1, 4), *attempts(orbit, 2, 2, tier=5), *attempts("same", 1, 2)]
    b = [*attempts(grid, 2, 2), *attempts(orbit, 1, 2, tier=5), *attempts("same", 3, 6)]
    found = compare(a, b)
    assert [(e["task_id"], e["difference"]) for e in found["gained"] + found["lost"]] == [
        (grid, 0.75),
        (orbit, -0.5),
    ]
    by = {label: {e["name"]: e["difference"] for e in gaps} for label, gaps in found["by"].items()}
    assert by["generator"] == {"grid": 0.75, "orbit": -0.5}
    assert by["tier"] == {"0": 0.375, "5": -0.5}


def test_only_tasks_graded_in_both_count(compare):
    found = compare([episode("a"), episode("b"), episode("c")], [episode("a"), errored("b")])
    assert (found["tasks"], found["difference"], found["only_in_a"]) == (1, 0, ["b", "c"])
    tasks, errors = found["warnings"]
    assert "the tasks differ: 2 were graded only in A" in tasks
    assert "B: 1 of 2 rollouts errored" in errors


def test_other_settings_and_prompts_draw_a_warning(compare):
    reworded = episode("a")
    reworded["task"]["data"]["prompt"] = "other words"
    found = compare([episode("a")], [reworded], mode="repl", tips=False, sandbox={"pool_size": 9})
    assert found["warnings"] == [
        "the prompts differ on 1 of the 1 paired tasks",
        'the settings differ: mode is "tools" in A and "repl" in B',
    ]


def test_a_reward_that_is_more_than_a_pass_is_compared_too(compare):
    assert compare([episode("a")], [episode("a")])["reward"] is None
    found = compare([episode("a")], [episode("a", rewards={"passed": {"score": 1.5}})])
    assert (found["difference"], found["reward"]["difference"]) == (0, 0.5)


def test_runs_with_no_task_in_common_are_refused(tmp_path, capsys):
    runs = [write_run(tmp_path / name, [episode(name)]) for name in "ab"]
    assert "no task was graded in both" in forth_env(capsys, "compare", *runs, status=2).err
