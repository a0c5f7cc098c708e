"""A task as a source lists it: its labels now, and its tests when they are asked for."""

import itertools
from collections.abc import Callable
from typing import NamedTuple, Self

from forth_env.tasks.authoring import Problem
from forth_env.tasks.row import Brief, Case, TaskRow
from forth_env.tasks.tiers import Measurement, Measurements

Task = Problem | TaskRow


class Listing(NamedTuple):
    id: str
    word: str
    category: str
    tier: int
    family: str
    variant_of: str | None
    task: Task
    measured: Measurement | None

    @classmethod
    def of(cls, task: Task, measurements: Measurements | None = None) -> Self:
        word = task.word if isinstance(task, Problem) else task.word_to_call
        # A tier file may be older than the ids of the stored rows that it measured.
        old_name = None if isinstance(task, Problem) else word
        measured = measurements.of(task.id, old_name) if measurements else None
        tier = measured.tier if measured else task.tier
        return cls(task.id, word, task.category, tier, task.family, task.variant_of, task, measured)

    @property
    def problem(self) -> Problem | None:
        """The task with its oracle, if it has one. A stored row has only its tests."""
        return self.task if isinstance(self.task, Problem) else None

    def row(self, test_seed: int) -> TaskRow:
        row = self.task.row(test_seed) if isinstance(self.task, Problem) else self.task
        return row if row.tier == self.tier else row.model_copy(update={"tier": self.tier})

    def brief(self) -> Brief:
        task = self.task.brief() if isinstance(self.task, Problem) else self.task
        fields = {name: getattr(task, name) for name in Brief.model_fields}
        return Brief.model_validate(fields | {"tier": self.tier})

    def further_cases(
        self, seed: int, draws: int, pause: Callable[[], None] | None = None
    ) -> list[Case]:
        """So many different draws, or all that there are. None without an oracle."""
        if (problem := self.problem) is None:
            return []
        cases = []
        edges = len(problem.edges)
        for arguments in itertools.islice(problem.hidden_arguments(seed, draws), edges, None):
            cases.append(problem.case(arguments))
            if pause:
                pause()
        return cases
