"""pass@k over a set of tasks, and the gap between two runs, with confidence intervals."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    """With `low`, a 95% interval."""
    tasks: int
    """How many tasks it rests on."""


def pass_at(k: int, counts: Iterable[tuple[int, int]]) -> Estimate | None:
    """From each task's (rollouts, passes). Tasks with fewer than k rollouts are left out.

    Rollouts of one task are alike, so the task is the unit of sampling. The interval is Agresti and
    Coull's: add z²/2 imagined tasks at 0 and as many at 1, then use the normal approximation. The
    imagined tasks keep it wide when real ones are few, or all score the same.
    """
    scores = [1 - math.comb(n - passes, k) / math.comb(n, k) for n, passes in counts if n >= k]
    if not scores:
        return None
    imagined = _Z**2 / 2
    size = len(scores) + 2 * imagined
    centre = (sum(scores) + imagined) / size
    variance = (sum(score**2 for score in scores) + imagined) / size - centre**2
    margin = _Z * math.sqrt(variance / size)
    return Estimate(fmean(scores), max(centre - margin, 0), min(centre + margin, 1), len(scores))


@dataclass(frozen=True)
class Gap:
    """How two runs did on the same tasks."""

    tasks: int
    a: float
    b: float
    difference: float
    """B minus A."""
    low: float
    high: float
    """With `low`, a 95% interval of the difference."""


def gap(scores: Sequence[tuple[Sequence[float], Sequence[float]]]) -> Gap:
    """From each task's scores in run A and in run B, one for each rollout.

    The interval is Student's, on the tasks' differences. Alone that is too narrow where a task
    either always passes or never does: the few that change sides may all be missing from a small
    sample. So the sum of squares gains up to one such task, the more as more tasks are of that
    sort, and at least one rollout's worth.
    """
    a, b = (fmean(fmean(task[side]) for task in scores) for side in (0, 1))
    widest = max(1.0, *(abs(score) for in_a, in_b in scores for score in (*in_a, *in_b)))
    margin = math.inf
    if (n := len(scores)) > 1:
        squares = sum((fmean(in_b) - fmean(in_a) - (b - a)) ** 2 for in_a, in_b in scores)
        settled = fmean(len({*in_a}) == len({*in_b}) == 1 for in_a, in_b in scores)
        one_rollout = fmean(1 / len(in_a) / len(in_b) for in_a, in_b in scores)
        margin = student(n - 1) * math.sqrt((squares + max(settled**2, one_rollout)) / (n - 1) / n)
    return Gap(n, a, b, b - a, max(b - a - margin, -widest), min(b - a + margin, widest))


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion, to about a part in 1,000."""
    if freedom < 3:
        return math.tan(0.475 * math.pi) if freedom == 1 else 0.95 * math.sqrt(2 / (1 - 0.95**2))
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
