"""What a program costs, and whether that is within a task's budget.

Steps are always pyforth's, whichever grader confirms, so a budget means the same everywhere.
"""

import re
from collections.abc import Iterator

from forth_env.grading.probe import encode
from forth_env.tasks.row import Budget


def size(code: str) -> int:
    return len(encode(code).strip())


def word_count(code: str) -> int:
    """Comments count too, since a program can redefine `(` to run what follows it."""
    return len(re.findall(rb"[^\x00- ]+", encode(code)))


def overspent(budget: Budget, code: str, steps: int | None) -> Iterator[str]:
    """Each way in which the code is over budget. `steps` are of loading and its longest test."""
    for unit, spent in (("bytes", size(code)), ("words", word_count(code)), ("steps", steps)):
        allowed = getattr(budget, unit)
        if allowed is not None and spent is not None and spent > allowed:
            yield f"{spent:,} {unit}, where the budget is {allowed:,}"
