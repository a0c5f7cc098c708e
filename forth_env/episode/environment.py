"""The environment: a set of tasks, how they are posed, and the grader that they share."""

import asyncio
import itertools
import os
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from forth_env.episode import prompts, tools
from forth_env.episode.episode import Episode
from forth_env.episode.prompts import Message
from forth_env.episode.record import VERSION, Record, Result
from forth_env.episode.referee import Referee
from forth_env.episode.scoring import Pause, Score, Scorer
from forth_env.episode.settings import Answer, Settings
from forth_env.grading.par import require_par
from forth_env.grading.verdict import GraderName
from forth_env.tasks import Brief, TaskRow
from forth_env.tasks.adaptive import nearest_level
from forth_env.tasks.listing import Listing
from forth_env.tasks.loading import chosen_generators, select
from forth_env.tasks.shelf import Shelf

if TYPE_CHECKING:
    from datasets.arrow_dataset import Dataset


class Environment:
    """Poses tasks and scores answers. The keywords are the fields of `Settings`.

    Any thread may use it, and each method that can take long has a twin for an event loop, whose
    name starts with `a`. A copy that is pickled or forked starts a grader of its own. A grader that
    cannot start or breaks down raises `GraderError`; that is never turned into a reward.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = Settings(**settings)
        self._scorer = Scorer(self.settings)
        self._referees: dict[int, Referee] = {}
        weakref.finalize(self, _close_ours, self._referees)
        if self.settings.adaptive:
            # The shelf holds what is learned, so two threads must not each make one.
            self.shelf = Shelf(self.settings)

    def __getstate__(self) -> dict[str, Any]:
        return dict(self.settings)

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Environment.__init__(self, **settings)

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.settings)

    @property
    def referee(self) -> Referee:
        """This process's. A forked child leaves its parent's sandboxes, threads and locks alone."""
        process = os.getpid()
        return self._referees.get(process) or self._referees.setdefault(
            process, Referee(self.settings)
        )

    def start(self) -> GraderName:
        """Load and start now all that the first episode would, and fail now if any of it is
        broken. Says which grader is in use."""
        self.episode(next(iter(select(self.settings, self.shelf))).id)
        if self.settings.mode != "single-turn" and not self.settings.hide_lookup_doc:
            tools.load_documentation(self.settings)
        return self.referee.grader().name

    def close(self) -> None:
        self.referee.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self.close)

    def tasks(self) -> Iterator[Brief]:
        """The selected tasks, as far as a model may see them. Generated ones never end."""
        return (listing.brief() for listing in select(self.settings, self.shelf))

    def levels(self) -> dict[str, int]:
        """For each generator of an adaptive stream, the level nearest to where half pass."""
        if (skills := self.shelf.skills) is None:
            raise ValueError("only an adaptive stream has levels; set adaptive=True")
        return {
            maker.name: nearest_level(self.settings, maker, skills.of(maker.name))
            for maker in chosen_generators(self.settings, self.shelf)
        }

    def row(self, task_id: str) -> TaskRow:
        """A task with its hidden tests. Filters do not apply."""
        return self.shelf.row(task_id)

    def messages(self, task: Brief) -> list[Message]:
        """The messages that open an episode of this task."""
        return prompts.opening(task, self.settings, self.settings.answer(task))

    def dataset(self, limit: int | None = None) -> "Dataset":
        """The first `limit` selected tasks: task_id, prompt, category, tier and family."""
        from datasets.arrow_dataset import Dataset

        return Dataset.from_list(list(self.prompts(limit)))

    def prompts(self, limit: int | None = None) -> Iterable[dict[str, Any]]:
        """The rows of `dataset`, as plain data."""
        if limit is None and self.settings.endless:
            raise ValueError("generated tasks never end; say how many with `limit`")
        if limit is not None and limit < 1:
            raise ValueError(f"limit must be 1 or more, not {limit}")
        return (
            {
                "task_id": task.id,
                "prompt": self.messages(task),
                "category": task.category,
                "tier": task.tier,
                "family": task.family,
            }
            for task in itertools.islice(self.tasks(), limit)
        )

    def episode(self, task_id: str) -> Episode:
        """Begin an attempt at a task."""
        return self._episode(task_id, None)

    async def aepisode(self, task_id: str) -> Episode:
        return await asyncio.to_thread(self.episode, task_id)

    def score(self, task_id: str, reply: str) -> Result:
        """Score a whole single-turn reply, as the model wrote it."""
        return self._episode(task_id, "reply").finish(reply)

    async def ascore(self, task_id: str, reply: str) -> Result:
        return await (await asyncio.to_thread(self._episode, task_id, "reply")).afinish(reply)

    def grade(self, record: Record, pause: Pause = None) -> Result:
        """Grade the latest submission of an episode, which may be a stored one."""
        settings = self.settings
        graded: dict[str, Any] = {"reward": 0.0, "objective": settings.objective}
        graded |= {"version": VERSION, "test_seed": settings.test_seed}
        if record.submissions:
            graded |= self.score_code(record.task_id, record.submissions[-1], pause)._asdict()
        result = Result.of(record.model_copy(update=graded))
        if settings.adaptive and self.shelf.skills:
            self.shelf.skills.record(record.task_id, result.passed)
        return result

    def score_code(self, task: str | TaskRow, code: str, pause: Pause = None) -> Score:
        """Score a bare program, for the task with this id or for a row of the caller's own."""
        if isinstance(task, str):
            listing, row = self.shelf.find(task), self.row(task)
        else:
            listing, row = Listing.of(task), task
        return self._scorer.score(self.referee.grader(), listing, row, code, pause)

    async def agrade(self, record: Record) -> Result:
        if not record.submissions:
            return self.grade(record)
        row = self.row(record.task_id)
        return await self.referee.in_thread(row, lambda pause: self.grade(record, pause))

    async def avalidate(self, task_id: str) -> bool | None:
        """Whether a task's reference passes its examples and its tests. None if it has none."""
        row = self.row(task_id)
        if (code := row.reference_solution) is None:
            return None
        everything = row.model_copy(update={"test_cases": [*row.examples, *row.test_cases]})
        return await self.referee.in_thread(
            row, lambda pause: self.referee.grader().grade(everything, code, pause).passed
        )

    def _episode(self, task_id: str, answer: Answer | None) -> Episode:
        self.referee.require_open()
        row = self.row(task_id)
        if self.settings.objective != "correct":
            require_par(row, self.settings.objective)
        return Episode(self, row, answer or self.settings.answer(row))


def _close_ours(referees: dict[int, Referee]) -> None:
    if referee := referees.get(os.getpid()):
        referee.close()
