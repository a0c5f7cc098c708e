from collections import Counter

import pytest

from forth_env.tasks.tiers import read_tiers
from tests.report.support import attempts, errored, forth_env, write_run


@pytest.fixture
def retier(tmp_path, capsys):
    """Gives the tiers by word, and the warnings."""

    def retier(episodes):
        file = tmp_path / "tiers.json"
        printed = forth_env(capsys, "retier", write_run(tmp_path, episodes), "-o", file)
        return {word: task.tier for word, task in read_tiers(file).tasks.items()}, printed.err

    return retier


def test_tier_0_always_passes_and_the_rest_are_ranked(retier):
    tiers, warnings = retier([each for n in range(11) for each in attempts(f"w{n}", n, 10)])
    assert [tiers[f"w{n}"] for n in range(11)] == [5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0]
    assert warnings == ""


@pytest.mark.parametrize("tasks", [5, 7, 23])
def test_bins_are_equal_even_when_pass_rates_tie(retier, tasks):
    tiers, _ = retier([each for n in range(tasks) for each in attempts(f"w{n}", 0, 1)])
    sizes = Counter(tiers.values())
    assert sorted(sizes) == [1, 2, 3, 4, 5]
    assert max(sizes.values()) - min(sizes.values()) <= 1


def test_ties_go_by_hidden_tests_then_label_whatever_the_order_of_lines(retier):
    episodes = [
        *attempts("a", 0, 1, pass_rate=0.9, tier=5),
        *attempts("b", 0, 1, pass_rate=0.5, tier=1),
        *attempts("c", 0, 1, pass_rate=0.5, tier=4),
        *attempts("d", 0, 1),
        *attempts("e", 0, 1),
    ]
    for order in (episodes, episodes[::-1]):
        assert retier(order)[0] == {"a": 1, "b": 2, "c": 3, "d": 5, "e": 4}


def test_errors_make_no_task_harder_and_few_rollouts_draw_a_warning(retier):
    tiers, warnings = retier([*attempts("a", 9, 9), errored("a"), errored("b")])
    assert tiers == {"a": 0}
    assert "1 of 1 tasks have fewer than 10 graded rollouts" in warnings
    assert "every rollout errored: 1" in warnings


def test_tasks_that_share_a_word_are_measured_apart(retier):
    tiers, _ = retier([*attempts("a", 2, 2, word="w"), *attempts("b", 0, 2, word="w")])
    assert tiers == {"a": 0, "b": 5}


def test_a_run_of_errors_writes_nothing(tmp_path, capsys):
    run, file = write_run(tmp_path, [errored("a")]), tmp_path / "tiers.json"
    assert "every rollout errored" in forth_env(capsys, "retier", run, "-o", file, status=2).err
    assert not file.exists()
