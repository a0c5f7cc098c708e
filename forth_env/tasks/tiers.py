"""The tier file: pass rates and tiers measured from a run, by which a selection can choose.

{"version": 1, "model": "some/model", "tasks": {"gcd": {"tier": 2, "rollouts": 16, "passed": 11}}}
"""

from collections import defaultdict
from pathlib import Path
from statistics import fmean, median_high
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from forth_env.tasks.generators import origin


class MeasuredTier(BaseModel):
    """A task's tier, and the counts that it came from."""

    tier: int = Field(ge=0, le=5)
    rollouts: int | None = Field(default=None, ge=0)
    passed: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if (self.pass_rate or 0) > 1:
            raise ValueError("passed is more than rollouts")
        return self

    @property
    def pass_rate(self) -> float | None:
        return self.passed / self.rollouts if self.rollouts and self.passed is not None else None


class TierFile(BaseModel):
    version: Literal[1] = 1
    named_by: Literal["id", "word"] = "word"
    """What the keys of `tasks` are. A word stands for every stored row that defines it."""
    model: str | None = None
    """Whose rollouts were measured."""
    tasks: dict[str, MeasuredTier]


class Measurement(NamedTuple):
    tier: int
    pass_rate: float | None
    """None if the file gives only a tier."""


class Measurements:
    """What a tier file says of each task, and of each level of a generator."""

    def __init__(self, path: str | None = None) -> None:
        self._file = read_tiers(path) if path else TierFile(tasks={})
        by_level = defaultdict(list)
        for task_id, task in self._file.tasks.items():
            if found := origin(task_id):
                by_level[found].append(task)
        self.by_level: dict[tuple[str, int], list[MeasuredTier]] = dict(by_level)
        self._levels = {found: _pooled(tasks) for found, tasks in by_level.items()}

    def of(self, task_id: str, word: str | None = None) -> Measurement | None:
        """The task's own measurement, or else that of its generator and level."""
        task = self._file.tasks.get(task_id)
        if task is None and word and self._file.named_by == "word":
            task = self._file.tasks.get(word)
        if task:
            return Measurement(task.tier, task.pass_rate)
        return self.at(*found) if self._levels and (found := origin(task_id)) else None

    def at(self, generator: str, level: int) -> Measurement | None:
        return self._levels.get((generator, level))

    def tier_at(self, generator: str, level: int) -> int:
        return found.tier if (found := self.at(generator, level)) else min(level, 5)


def _pooled(tasks: list[MeasuredTier]) -> Measurement:
    rates = [task.pass_rate for task in tasks if task.pass_rate is not None]
    # Rounded, so that a mean of exactly 0.2 is within a bound of 0.2.
    rate = round(fmean(rates), 12) if rates else None
    return Measurement(median_high(task.tier for task in tasks), rate)


def read_tiers(path: str | Path) -> TierFile:
    try:
        return TierFile.model_validate_json(Path(path).expanduser().read_text("utf-8-sig"))
    except OSError as error:
        raise ValueError(f"cannot read tiers_file {path}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise ValueError(
            f"{path} is not a tier file of version 1, as `forth-env retier` writes "
            f"({place}: {first['msg']})"
        ) from None


def write_tiers(path: str | Path, tiers: TierFile) -> None:
    Path(path).write_text(tiers.model_dump_json(indent=1) + "\n", "utf-8")
