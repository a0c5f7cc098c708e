"""From a submission to its reward."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from forth_env.episode.settings import Settings
from forth_env.grading import Grader, Pyforth, Verdict
from forth_env.grading.baseline import baseline
from forth_env.grading.par import par
from forth_env.grading.probe import encode
from forth_env.tasks import TaskRow
from forth_env.tasks.listing import Listing
from forth_env.tasks.naming import as_answered

Pause = Callable[[], None] | None

FURTHER_DRAWS = 200
HIGHEST_REWARD = 2.0
_REMEMBERED = 4096


class Score(NamedTuple):
    verdict: Verdict
    reward: float
    par: int | None = None
    further_seed: int | None = None


class Scorer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._facts: dict[bytes, float] = {}

    def score(
        self, grader: Grader, listing: Listing, row: TaskRow, code: str, pause: Pause = None
    ) -> Score:
        stored, row = row, as_answered(row, code)
        verdict = grader.grade(row, code, pause)
        objective = self._settings.objective
        if objective == "correct":
            return Score(verdict, self._credit(row, verdict, pause))
        target = int(self._about(row, pause, lambda forth: par(forth, objective).cost))
        seed = None
        if verdict.passed and listing.problem:
            # Seeded by the code, the draws are repeatable, and yet no code is written to fit them.
            digest = hashlib.sha256(encode(f"{self._settings.test_seed}:{code}")).digest()
            seed = int.from_bytes(digest[:6])
            cases = listing.further_cases(seed, FURTHER_DRAWS, pause) or stored.test_cases
            further = stored.model_copy(update={"test_cases": cases})
            verdict = _and(verdict, grader.grade(as_answered(further, code), code, pause))
        cost = verdict.size if objective == "size" else verdict.steps
        reward = min(HIGHEST_REWARD, target / cost) if verdict.passed and cost else 0.0
        return Score(verdict, reward, target, seed)

    def _credit(self, row: TaskRow, verdict: Verdict, pause: Pause) -> float:
        credit = self._settings.partial_credit
        if verdict.passed or not credit or verdict.banned_violation or not verdict.pass_rate:
            return float(verdict.passed)
        floor = self._about(row, pause, baseline) if credit == "gain" else 0.0
        return (verdict.pass_rate - floor) / (1 - floor) if verdict.pass_rate > floor else 0.0

    def _about(self, row: TaskRow, pause: Pause, measure: Callable[[Pyforth], float]) -> float:
        """The par or the baseline of a task, whichever these settings use, measured once."""
        key = hashlib.sha256(encode(row.model_dump_json())).digest()
        if (fact := self._facts.get(key)) is None:
            if len(self._facts) >= _REMEMBERED:
                self._facts.clear()
            forth = Pyforth(row, self._settings.dialect, pause, self._settings.limits)
            fact = self._facts[key] = measure(forth)
        return fact


def _and(hidden: Verdict, further: Verdict) -> Verdict:
    if further.passed:
        return hidden
    reason = f"passed the hidden tests, but not the further draws: {further.reason}"
    return further.model_copy(update={"reason": reason, "steps": hidden.steps})
