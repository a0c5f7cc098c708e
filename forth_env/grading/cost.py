"""What a program costs, and whether that is within a task's budget.

Steps are always pyforth's, whichever grader confirms, so a cost means the same everywhere.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from forth_env.grading.kinds import PHRASES
from forth_env.grading.outcome import CaseResult
from forth_env.grading.probe import encode
from forth_env.grading.verdict import Verdict
from forth_env.tasks.row import Budget


def size(code: str) -> int:
    return len(encode(code).strip())


def word_count(code: str) -> int:
    """Comments count too, since a program can redefine `(` to run what follows it."""
    return len(re.findall(rb"[^\x00- ]+", encode(code)))


def definition_count(code: str) -> int:
    """A `:` needs no space after the end of a comment or a string, or after a vocabulary's name."""
    return len(re.findall(rb'(?<![^\x00- )\]":]):(?![^\x00- ])', encode(code)))


class Cost(NamedTuple):
    bytes: int
    words: int
    definitions: int
    steps: int | None
    """Of loading once and of every test. None unless pyforth passed them all."""
    most_steps: int | None
    """Of loading and of the longest test."""

    @classmethod
    def of(cls, code: str, loading_steps: int, on_pyforth: Sequence[CaseResult]) -> Self:
        text = size(code), word_count(code), definition_count(code)
        if not all(result.passed for result in on_pyforth):
            return cls(*text, None, None)
        calls = [result.outcome.steps for result in on_pyforth]
        total, most = loading_steps + sum(calls), loading_steps + max(calls, default=0)
        return cls(*text, total, most)

    def over(self, budget: Budget) -> Iterator[str]:
        """Each way in which it is known to be over the budget."""
        spending = self._asdict() | {"steps": self.most_steps}
        for unit, allowed in budget:
            spent = spending[unit]
            if allowed is not None and spent is not None and spent > allowed:
                yield f"{spent:,} {unit}, where the budget is {allowed:,}"


def charged(verdict: Verdict, cost: Cost, budget: Budget) -> Verdict:
    """The verdict with its cost. Over the budget it is a failure, without partial credit."""
    update: dict[str, object] = {"size": cost.bytes, "steps": cost.steps}
    excess = list(cost.over(budget))
    if budget.steps is not None and cost.steps is None:
        excess.append("pyforth, which counts the steps, did not pass every test")
    if excess:
        update["pass_rate"] = 0.0
    if excess and verdict.passed:
        reason = f"{PHRASES['over-budget']}: {'; '.join(excess)}"
        update |= {"passed": False, "kind": "over-budget", "reason": reason}
    return verdict.model_copy(update=update)
