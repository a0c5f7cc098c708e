"""The grader as an environment holds it: started when first needed, and awaitable."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakKeyDictionary

from forth_env.episode import timeshare
from forth_env.episode.errors import EpisodeError
from forth_env.episode.settings import Settings
from forth_env.grading import Grader, GraderError
from forth_env.tasks import TaskRow

T = TypeVar("T")

PATIENCE = 40
"""How long a job may block, in command timeouts. It leaves room for the grader's own retries."""


class Referee:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._grader: Grader | None = None
        self._closed = False
        self._lock = threading.Lock()
        # Most only wait, in the grader's own queue, which lets quick code pass slow code.
        self._threads = 16 * settings.sandbox.pool_size
        self._pool = ThreadPoolExecutor(self._threads, "forth-grader")
        self._free: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    def require_open(self) -> None:
        if self._closed:
            raise EpisodeError("the environment is closed; make a new one, or close it later")

    def grader(self) -> Grader:
        """This may block, and raises GraderError if the grader cannot start."""
        with self._lock:
            self.require_open()
            if self._grader is None:
                grader = Grader(self._settings)
                grader.start()
                if self._settings.run_code_on == "gforth" and grader.name == "pyforth":
                    raise GraderError(
                        'run_code_on is "gforth", but pyforth alone is grading; '
                        "`forth-env doctor` says what to install"
                    )
                self._grader = grader
            return self._grader

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
        if self._grader:
            self._grader.close()

    async def in_thread(self, row: TaskRow, work: Callable[[timeshare.Pause], T]) -> T:
        """Do work that may wait for the grader. If the caller gives up, the work stops."""
        if self._grader is None:
            # A first start may download an image, which no job's deadline allows for.
            await asyncio.to_thread(self.grader)
        self.require_open()
        deadline = PATIENCE * (row.command_timeout or self._settings.sandbox.command_timeout)
        free = self._free.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(self._threads))
        try:
            async with free:
                return await timeshare.run_in_thread(self._pool, work, deadline)
        except TimeoutError:
            raise GraderError(
                f"the grader gave no answer in {deadline} s; "
                "`forth-env doctor` checks whether it still works"
            ) from None
