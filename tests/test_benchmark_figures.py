"""A target is met or missed only when the interval of its ratio says so."""

import random

import pytest

from benchmarks.figure import Figure


def figure(ratio, noise, seed=0, **target):
    r = random.Random(seed)
    load = [r.uniform(1, 3) for _ in range(12)]
    values = [each * ratio * r.lognormvariate(0, noise) for each in load]
    return Figure("", values, load, "ms", "", **target)


@pytest.mark.parametrize(
    ("ratio", "noise", "target", "status"),
    [
        (1.4, 0.01, {"within": 1.5}, "met"),
        (1.6, 0.01, {"within": 1.5}, "missed"),
        (1.49, 0.3, {"within": 1.5}, "undecided"),
        (1 / 31, 0.01, {"at_least": 30}, "met"),
        (1 / 29, 0.01, {"at_least": 30}, "missed"),
    ],
)
def test_status(ratio, noise, target, status):
    assert figure(ratio, noise, **target).status == status


def test_the_interval_holds_the_true_ratio_19_times_in_20():
    intervals = [figure(2, 0.2, seed).ratio for seed in range(2000)]
    assert 0.935 < sum(low < 2 < high for low, _, high in intervals) / 2000 < 0.965
