"""The grader as an event loop sees it: warm, awaitable, and under a deadline."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from forth_env.episode import timeshare
from forth_env.grading import Grader, GraderError, GradingConfig, Verdict
from forth_env.tasks import TaskRow

T = TypeVar("T")

PATIENCE = 40
"""How long a job may block, in command timeouts. It leaves room for the grader's own retries."""


class Referee:
    def __init__(self, config: GradingConfig) -> None:
        """Start the grader. This blocks, and raises GraderError if it cannot start."""
        self._grader = Grader(config)
        self._grader.start()
        self.name = self._grader.name
        self._deadline = PATIENCE * config.sandbox.command_timeout
        # Spare threads run pyforth while every sandbox is busy.
        threads = 2 * config.sandbox.pool_size
        self._pool = ThreadPoolExecutor(threads, "forth-grader")
        self._free = asyncio.Semaphore(threads)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._grader.close()

    async def grade(self, row: TaskRow, code: str) -> Verdict:
        return await self.ask(lambda grader, pause: grader.grade(row, code, pause))

    async def ask(self, work: Callable[[Grader, timeshare.Pause], T]) -> T:
        """Do something with the grader, in a thread."""
        try:
            async with self._free:
                return await timeshare.run_in_thread(
                    self._pool, lambda pause: work(self._grader, pause), self._deadline
                )
        except TimeoutError:
            raise GraderError(
                f"the grader gave no answer in {self._deadline} s; "
                "`forth-env doctor` checks whether it still works"
            ) from None
