import itertools
import math
import random
from statistics import fmean

import pytest

from forth_env.report.estimate import gap, pass_at, student


@pytest.mark.parametrize("n", range(1, 8))
def test_pass_at_k_is_the_share_of_subsets_that_hold_a_pass(n):
    for passes, k in itertools.product(range(n + 1), range(1, n + 1)):
        subsets = itertools.combinations([i < passes for i in range(n)], k)
        estimate = pass_at(k, [(n, passes)])
        assert estimate.value == pytest.approx(fmean(map(any, subsets)))
        assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1


def test_one_rollout_a_task_gives_the_agresti_coull_interval():
    estimate = pass_at(1, [(1, 1)] * 15 + [(1, 0)] * 35)
    assert (estimate.low, estimate.high) == pytest.approx((0.1903, 0.4383), abs=1e-4)


def test_repeating_a_sure_result_does_not_narrow_the_interval():
    assert pass_at(1, [(1, 1), (1, 0)]) == pass_at(1, [(1000, 1000), (1000, 0)])


@pytest.mark.parametrize("tasks", [5, 50])
@pytest.mark.parametrize("k", [1, 8])
@pytest.mark.parametrize(("a", "b"), [(0.3, 0.3), (0.2, 3), (3, 0.3), (5, 5)])
def test_the_interval_covers_the_true_rate(tasks, k, a, b):
    """Tasks' chances are drawn from Beta(a, b), whose pass@k is known."""
    never = 1.0
    for i in range(k):
        never *= (b + i) / (a + b + i)
    draw = random.Random(0)
    covered = []
    for _ in range(1000):
        chances = [draw.betavariate(a, b) for _ in range(tasks)]
        estimate = pass_at(k, [(8, sum(draw.random() < p for _ in range(8))) for p in chances])
        covered.append(estimate.low <= 1 - never <= estimate.high)
    assert fmean(covered) >= 0.93


def test_students_percentiles():
    table = {1: 12.706, 2: 4.303, 3: 3.182, 5: 2.571, 30: 2.042, 1000: 1.962}
    assert {freedom: student(freedom) for freedom in table} == pytest.approx(table, rel=0.002)


def chances(ease, spread, gain):
    """Pairs of chances to pass, in A and in B, for 500 tasks. Gains vary from task to task."""
    draw = random.Random(0)
    odds = [draw.gauss(ease, spread) for _ in range(500)]
    return [[1 / (1 + math.exp(-y)) for y in (x, x + draw.gauss(gain, gain))] for x in odds]


WORLDS = {
    "no change": chances(0, 2, 0),
    "a gain": chances(0, 2, 1),
    "seldom passed": chances(-4, 1.5, 1),
    "all or nothing": [(0, 0)] * 4 + [(1, 1)] * 5 + [(0, 1)],
}


def coverage(world, tasks, rollouts, runs):
    truth = fmean(b - a for a, b in world)
    draw = random.Random(0)
    covered = 0
    for _ in range(runs):
        pairs = draw.choices(world, k=tasks)
        found = gap(
            [[[draw.random() < p for _ in range(rollouts)] for p in each] for each in pairs]
        )
        covered += found.low <= truth <= found.high
    return covered / runs


@pytest.mark.parametrize(("tasks", "rollouts"), [(3, 1), (5, 4), (10, 1), (20, 8), (60, 2)])
@pytest.mark.parametrize("world", WORLDS)
def test_a_gap_covers_the_true_difference(world, tasks, rollouts):
    covered = coverage(WORLDS[world], tasks, rollouts, runs=600)
    assert covered >= 0.93
    if tasks >= 20 and world in ("no change", "a gain"):
        assert covered <= 0.975


def test_one_task_or_equal_differences_prove_little():
    one = gap([([0] * 8, [1] * 8)])
    assert (one.low, one.difference, one.high) == (-1, 1, 1)
    equal = gap([([0, 1], [0, 1])] * 5)
    assert equal.low < 0 == equal.difference < equal.high
