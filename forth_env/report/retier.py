"""Turn pass rates into tiers: 0 for a task that always passed, and 1 to 5 by rank for the rest."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean

from forth_env.report.rollout import Rollout
from forth_env.report.run import Run, count_passes, graded_by_task
from forth_env.tasks.tiers import MeasuredTier, TierFile

ENOUGH_ROLLOUTS = 10
_HARDEST = 5


def measure_tiers(run: Run) -> tuple[TierFile, list[str]]:
    """The tiers of the tasks that have a graded rollout, and warnings about them."""
    tasks = graded_by_task(run.rollouts)
    if not tasks:
        raise ValueError("every rollout errored, so there are no pass rates to rank")
    rest = [name for name, rollouts in tasks.items() if count_passes(rollouts) < len(rollouts)]
    rest.sort(key=lambda name: (_ease(tasks[name]), name))
    tiers = {name: _HARDEST - rank * _HARDEST // len(rest) for rank, name in enumerate(rest)}
    measured = {
        name: MeasuredTier(tier=tiers.get(name, 0), rollouts=len(each), passed=count_passes(each))
        for name, each in sorted(tasks.items())
    }
    warnings = list(run.warnings)
    if few := sum(len(each) < ENOUGH_ROLLOUTS for each in tasks.values()):
        warnings.append(
            f"{few} of {len(tasks)} tasks have fewer than {ENOUGH_ROLLOUTS} graded rollouts, so "
            f"luck puts too many in tier 0; run vf-eval with -r {ENOUGH_ROLLOUTS} or more"
        )
    if errored := [each for each in run.rollouts if each.outcome == "errored"]:
        warnings.append(f"left out errored rollouts: {len(errored)}")
    if unmeasured := {each.task.id for each in errored} - set(tasks):
        warnings.append(f"left out tasks on which every rollout errored: {len(unmeasured)}")
    return TierFile(named_by="id", model=", ".join(run.models) or None, tasks=measured), warnings


def _ease(rollouts: Sequence[Rollout]) -> tuple[Fraction, float, int]:
    """The pass rate. Ties go by the share of hidden tests passed, then by the task's label."""
    return (
        Fraction(count_passes(rollouts), len(rollouts)),
        mean(each.verdict.pass_rate if each.verdict else 0.0 for each in rollouts),
        -max(each.task.tier for each in rollouts),
    )
