"""One measured figure, beside its baseline and its target."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from forth_env.report.estimate import student

Measured = float | Sequence[float]
"""One number, or a sample from each round."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: Measured
    baseline: Measured
    unit: str
    """Of both value and baseline, such as "ms" or "MB"."""
    baseline_name: str
    at_least: float | None = None
    """Target: the baseline is at least this many times the value."""
    within: float | None = None
    """Target: the value is at most this many times the baseline."""

    @property
    def ratio(self) -> tuple[float, float, float]:
        """Value over baseline: the low end of a 95% interval, the estimate, and the high end.

        A round's two samples met the same load, so the ratio is taken within each round.
        """
        values, baselines = _samples(self.value), _samples(self.baseline)
        baselines = baselines * len(values) if len(baselines) == 1 else baselines
        logs = [math.log(a / b) for a, b in zip(values, baselines, strict=True)]
        centre, n = statistics.fmean(logs), len(logs)
        margin = student(n - 1) * statistics.stdev(logs) / math.sqrt(n) if n > 1 else 0
        return math.exp(centre - margin), math.exp(centre), math.exp(centre + margin)

    @property
    def status(self) -> Literal["met", "missed", "undecided"] | None:
        """A target is met or missed only if the whole interval is on one side of it."""
        most = 1 / self.at_least if self.at_least else self.within
        if most is None:
            return None
        low, _, high = self.ratio
        return "met" if high <= most else "missed" if low > most else "undecided"


def typical(measured: Measured) -> float:
    return statistics.geometric_mean(_samples(measured))


def _samples(measured: Measured) -> list[float]:
    return list(measured) if isinstance(measured, Sequence) else [measured]
