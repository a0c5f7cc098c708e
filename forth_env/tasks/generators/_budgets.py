"""Budgets that tighten, level by level, towards what a reference costs."""

from collections.abc import Sequence

from forth_env.tasks.row import Budget, RowLimits
from pyforth import Forth, Limits


def _allowance(cost: int, percents: Sequence[int], level: int) -> int:
    """`percents` has the share of the cost that each level allows. Later levels keep the last."""
    return -(-cost * percents[min(level, len(percents)) - 1] // 100)


def byte_budget(reference: str, percents: Sequence[int], level: int) -> Budget:
    return Budget(bytes=_allowance(len(reference.encode()), percents, level))


def step_budget(
    reference: str, calls: Sequence[str], percents: Sequence[int], level: int
) -> Budget:
    """`calls` are Forth text, one of which must be the reference's worst case."""
    forth = Forth(limits=Limits(steps=None), jit=False)
    loading, *runs = results = [forth.run(text) for text in (reference, *calls)]
    for result in results:
        if result.error:
            raise RuntimeError(f"a generated reference fails: {result.error.message}")
    steps = _allowance(loading.steps + max(run.steps for run in runs), percents, level)
    # Rounded, so that a small change in what pyforth charges seldom changes a prompt.
    return Budget(steps=steps + -steps % 100)


def room_for(budget: Budget) -> RowLimits:
    """A limit under which an answer that is well over its budget still ends, and is measured."""
    wanted = 4 * (budget.steps or 0)
    return RowLimits(steps=wanted if wanted > (Limits().steps or 0) else None)
