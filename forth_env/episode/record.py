"""What a rollout leaves in `trace.info["forth"]`, and the scores that follow from it.

The record is saved with the trace and may be uploaded, so it holds nothing of a hidden test. It
holds all that scoring needs, which is what lets `vf-replay` grade a trace again.
"""

from collections import Counter
from typing import get_args

from pydantic import BaseModel

from forth_env.episode.settings import Answer, Settings
from forth_env.grading import Failure, Verdict
from forth_env.tasks import TaskRow
from forth_env.tasks.families import FamilyName
from forth_env.tasks.row import ToolName

UNDEFINED_WORD = -13


class Record(BaseModel):
    word_to_call: str
    category: str
    tier: int
    family: FamilyName
    dialect: str
    answer: Answer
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

    @classmethod
    def begin(cls, row: TaskRow, settings: Settings) -> "Record":
        return cls(
            word_to_call=row.word_to_call,
            category=row.category,
            tier=row.tier,
            family=row.family,
            dialect=settings.dialect,
            answer=settings.answer(row),
        )

    def note(self, error: Failure | None, code: str) -> None:
        """Remember the word behind an error, if it is of the model's code and not an example's."""
        if error is None or error.word is None or error.word.lower() not in code.lower():
            return
        if error.kind == "unsupported" or error.code == UNDEFINED_WORD:
            words = self.unsupported_words if error.kind == "unsupported" else self.undefined_words
            if error.word.lower() not in words:
                words.append(error.word.lower())

    def reward(self, partial_credit: bool) -> float:
        if self.verdict is None or self.verdict.banned_violation:
            return 0.0
        return self.verdict.pass_rate if partial_credit else float(self.verdict.passed)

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
        return metrics | {f"{name}_calls": self.calls[name] for name in get_args(ToolName)}
