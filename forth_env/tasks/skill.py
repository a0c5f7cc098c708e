"""How good a model is at each generator, learned from its results.

A model's skill at a generator is the level at which it passes half. Its chance is taken to fall
along an S-shaped curve, from certain at `_REACH` levels below that to nil at `_REACH` above. Each
result moves the skill by how much it surprises, as in a chess rating. So results that come late or
in a heap cannot run away with it: passes lift it at most `_REACH` above their own level.
"""

import json
import math
import os
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel, ValidationError

from forth_env.tasks.generators import origin
from forth_env.tasks.tiers import Measurements

_REACH = 4
_STEEPNESS = 0.6
_FIRST_STEP = 0.6
_LEAST_STEP = 0.08
"""Levels that one result can move a skill. The step stays above 0 because the model changes."""
_LINE_START = b'{"task_id"'


class _Attempt(BaseModel):
    task_id: str
    passed: bool


def chance(skill: float, level: int) -> float:
    lead = max(-_REACH, min(skill - level, _REACH))
    return 0.5 + 0.5 * math.tanh(_STEEPNESS * lead) / math.tanh(_STEEPNESS * _REACH)


class Skills:
    """Any thread may use it.

    With a `journal`, results are added to that file, a line each, and are learned by reading it.
    So it is the saved state, and every process that names it learns from all the others.
    """

    def __init__(self, measured: Measurements, journal: str | None) -> None:
        self._skills: dict[str, float] = {}
        self._results: Counter[str] = Counter()
        self._attempted: set[str] = set()
        self._journal = Path(journal).expanduser().absolute() if journal else None
        self._bytes_read = 0
        self._waiting: deque[_Attempt] = deque()
        self._lock = threading.Lock()
        rates: dict[str, dict[int, list[float]]] = defaultdict(dict)
        for (name, level), tasks in measured.by_level.items():
            if found := [task.pass_rate for task in tasks if task.pass_rate is not None]:
                rates[name][level] = found
                self._results[name] += sum(task.rollouts or 0 for task in tasks)
        self._skills |= {name: _fitted(by_level) for name, by_level in rates.items()}
        self._catch_up()

    def record(self, task_id: str, passed: bool) -> None:
        """Take in one rollout's result. It never waits for the lock."""
        if origin(task_id) is None:
            return
        if self._journal is None:
            self._waiting.append(_Attempt(task_id=task_id, passed=passed))
            return
        self._journal.parent.mkdir(parents=True, exist_ok=True)
        # One write in append mode, so that the lines of two processes do not mix.
        with self._journal.open("ab", buffering=0) as file:
            file.write(f"{json.dumps({'task_id': task_id, 'passed': passed})}\n".encode())

    def of(self, generator: str) -> float | None:
        """The skill after every result so far. None if there has been none."""
        with self._lock:
            self._catch_up()
            return self._skills.get(generator)

    def attempted(self, task_id: str) -> bool:
        return task_id in self._attempted

    @property
    def results(self) -> int:
        with self._lock:
            self._catch_up()
            return self._results.total()

    def _catch_up(self) -> None:
        while self._waiting:
            self._learn(self._waiting.popleft())
        if self._journal is None or not self._journal.exists():
            return
        with self._journal.open("rb") as file:
            if os.fstat(file.fileno()).st_size < self._bytes_read:
                raise ValueError(f"adaptive_state {self._journal} was cut short while in use")
            file.seek(self._bytes_read)
            for line in file:
                if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                    return  # Another process is writing it.
                try:
                    self._learn(_Attempt.model_validate_json(line))
                except ValidationError:
                    raise ValueError(
                        f"adaptive_state {self._journal} has a line that the adaptive stream did "
                        f"not write, at byte {self._bytes_read}; name a new file, or to start from "
                        "a run, give tiers_file what `forth-env retier` makes of it"
                    ) from None
                self._bytes_read += len(line)

    def _learn(self, attempt: _Attempt) -> None:
        if (found := origin(attempt.task_id)) is None:
            return
        name, level = found
        skill = self._skills.get(name, level)
        self._attempted.add(attempt.task_id)
        self._results[name] += 1
        step = max(_LEAST_STEP, _FIRST_STEP / math.sqrt(self._results[name]))
        self._skills[name] = skill + step * (attempt.passed - chance(skill, level))


def _fitted(rates: Mapping[int, Sequence[float]]) -> float:
    """The skill at which as many tasks are expected to pass as did. Of several, the middle one."""

    def excess(skill: float) -> float:
        return sum(len(each) * (chance(skill, n) - fmean(each)) for n, each in rates.items())

    def least_with(enough: Callable[[float], bool]) -> float:
        # Where all passed or none did, the curve says little about how far off the skill is.
        low, high = min(rates) - _REACH / 2, max(rates) + _REACH / 2
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (low, middle) if enough(excess(middle)) else (middle, high)
        return high

    return (least_with(lambda over: over > -1e-9) + least_with(lambda over: over > 1e-9)) / 2
