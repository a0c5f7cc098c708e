"""What an episode leaves behind. verifiers keeps it in `trace.info["forth"]`.

The record is saved with the trace and may be uploaded, so it holds nothing of a hidden test. It
holds all that scoring needs, which is what lets a stored episode be graded again.
"""

import functools
import importlib.metadata
from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, model_validator

from forth_env.episode.settings import Answer, Objective, Settings
from forth_env.grading import Failure, Verdict
from forth_env.tasks import Brief
from forth_env.tasks.families import FamilyName
from forth_env.tasks.row import ToolName

VERSION = 2
UNDEFINED_WORD = -13


class Record(BaseModel):
    version: int
    """Of this format. Version 1 has no such field, and none of those that may be None for it."""
    package_version: str | None = None
    task_id: str
    word_to_call: str
    category: str
    tier: int
    family: FamilyName
    dialect: str
    answer: Answer
    editable: bool = False
    test_seed: int | None = None
    objective: Objective = "correct"
    submissions: list[str] = []
    """The code handed in, in order. The last counts."""
    failed_submissions: set[int] = set()
    """Positions in `submissions` of code that did not load, or raised an error on an example."""
    calls: Counter[ToolName] = Counter()
    malformed_calls: int = 0
    undefined_words: list[str] = []
    """Names that the model's code used and gforth does not have."""
    unsupported_words: list[str] = []
    """Words that the model's code used, which gforth has and pyforth lacks."""
    verdict: Verdict | None = None
    """Of the last submission. None if there was none."""
    par: int | None = None
    further_seed: int | None = None
    """The seed of the further draws that an answer must pass under an objective."""
    reward: float | None = None
    """None until the episode is graded."""

    @model_validator(mode="before")
    @classmethod
    def _from_any_version(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        if isinstance(version := fields.get("version"), int) and version > VERSION:
            raise ValueError(f"the record has format version {version}; upgrade forth-env")
        return {"version": 1, "task_id": fields.get("word_to_call"), **fields}

    @classmethod
    def begin(cls, row: Brief, settings: Settings, answer: Answer) -> Self:
        return cls(
            version=VERSION,
            package_version=_package_version(),
            task_id=row.id,
            word_to_call=row.word_to_call,
            category=row.category,
            tier=row.tier,
            family=row.family,
            dialect=settings.dialect,
            answer=answer,
            editable="edit_word" in settings.tools(row),
            test_seed=settings.test_seed,
            objective=settings.objective,
        )

    def note(self, error: Failure | None, code: str) -> None:
        """Remember the word behind an error, if it is of the model's code and not an example's."""
        if error is None or error.word is None or error.word.lower() not in code.lower():
            return
        if error.kind == "unsupported" or error.code == UNDEFINED_WORD:
            words = self.unsupported_words if error.kind == "unsupported" else self.undefined_words
            if error.word.lower() not in words:
                words.append(error.word.lower())

    @property
    def cost(self) -> int | None:
        """Bytes or steps of a right answer, under an objective."""
        if self.verdict is None or not self.verdict.passed or self.objective == "correct":
            return None
        return self.verdict.size if self.objective == "size" else self.verdict.steps

    def metrics(self) -> dict[str, float]:
        verdict, count = self.verdict, len(self.submissions)
        failed = self.failed_submissions | ({count - 1} if verdict and verdict.has_error else set())
        metrics = {
            name: float(getattr(verdict, name)) if verdict else 0.0
            for name in ("pass_rate", "has_error", "banned_violation", "confirmed", "disagreed")
        }
        metrics["submission_error_rate"] = len(failed) / count if count else 0.0
        metrics["submitted"] = float(count > 0)
        metrics["malformed_calls"] = self.malformed_calls
        if self.answer == "reply":
            metrics["code_found"] = float(count > 0)
        if self.objective != "correct":
            metrics["correct"] = float(bool(verdict and verdict.passed))
            metrics["beat_par"] = float(bool(self.cost and self.par and self.cost < self.par))
        tools: list[ToolName] = ["run_code", "submit_code", "lookup_doc"]
        if self.editable:
            tools.append("edit_word")
        return metrics | {f"{name}_calls": self.calls[name] for name in tools}


@dataclass(frozen=True)
class Result:
    """How an episode went."""

    reward: float
    passed: bool
    """The answer is right, whatever the reward for it."""
    metrics: dict[str, float]
    reason: str
    """Why it passed or failed, for a person to read. It quotes no hidden test."""
    record: Record

    @classmethod
    def of(cls, graded: Record) -> Self:
        verdict = graded.verdict
        passed, reason = (verdict.passed, verdict.reason) if verdict else (False, None)
        reward = graded.reward or 0.0
        return cls(reward, passed, graded.metrics(), reason or "nothing was submitted", graded)


@functools.cache
def _package_version() -> str | None:
    """None for a checkout that is used without being installed."""
    return next((each.version for each in importlib.metadata.distributions(name="forth-env")), None)
