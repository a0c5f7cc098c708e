"""Run Forth beside an event loop without starving it.

pyforth is synchronous, but calls a `pause` hook every few thousand steps. `run` calls its work
directly, on a greenlet, so a short turn costs no thread and no trip round the loop. Work that
outlasts a slice is suspended in `pause` and queues for further slices, one to a pass of the loop,
however many programs are running away. `run_in_thread` puts work that also blocks in that queue.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from greenlet import getcurrent, greenlet

T = TypeVar("T")
Pause = Callable[[], None]

SLICE = 0.003
"""Seconds. Below Python's switch interval, so a thread gives up the GIL before it is made to."""
_BLOCKED_AFTER = 5 * SLICE
"""A thread whose turn lasts this long is waiting for something else, so the next one may go."""


class _Job(greenlet):
    due: float
    """When the current slice ends."""


class _Abandoned(BaseException):
    """Ends work that nobody is waiting for. No handler of errors on the way may catch it."""


class _Share:
    """What one event loop has given to Forth."""

    def __init__(self) -> None:
        self.queue = asyncio.Lock()
        self._spent = 0.0

    async def advance(self, job: _Job) -> Any:
        # Many new jobs in one pass would stall the loop as badly as one long job.
        while self._spent > SLICE:
            await asyncio.sleep(0)
        if not self._spent:
            asyncio.get_running_loop().call_soon(self._renew)
        start = time.perf_counter()
        job.due = start + SLICE
        try:
            return job.switch()
        finally:
            self._spent += time.perf_counter() - start

    def _renew(self) -> None:
        self._spent = 0.0


_shares: WeakKeyDictionary[asyncio.AbstractEventLoop, _Share] = WeakKeyDictionary()


def _share() -> _Share:
    return _shares.setdefault(asyncio.get_running_loop(), _Share())


def pause() -> None:
    """The hook for machines that `run` drives. Anywhere else it does nothing."""
    job = getcurrent()
    if isinstance(job, _Job) and job.parent is not None and time.perf_counter() > job.due:
        job.parent.switch()


async def run(work: Callable[[], T]) -> T:
    """Call `work`, which must call `pause` often, and give the loop its turn in between."""
    share = _share()
    job = _Job(work)
    result = await share.advance(job)
    while not job.dead:
        async with share.queue:
            await asyncio.sleep(0)
            result = await share.advance(job)
    return cast(T, result)


async def run_in_thread(
    pool: Executor, work: Callable[[Pause], T], patience: float | None = None
) -> T:
    """Call `work` in the pool. It may block, and must call its argument often while it computes.

    Blocking for `patience` seconds raises TimeoutError. Waiting for a turn does not count. Once
    the caller has given up, for that or any reason, the work's next pause ends it.
    """
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()
    resume = threading.Semaphore(0)
    abandoned = False
    due = 0.0

    def start() -> T:
        nonlocal due
        due = time.thread_time() + SLICE
        return work(wait_for_turn)

    def wait_for_turn() -> None:
        nonlocal due
        if not abandoned and time.thread_time() > due:
            loop.call_soon_threadsafe(stopped.set)
            resume.acquire()
            due = time.thread_time() + SLICE
        if abandoned:
            raise _Abandoned

    async def stops_within(seconds: float | None) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await stopped.wait()
        return stopped.is_set()

    future = None
    try:
        async with _share().queue:
            future = loop.run_in_executor(pool, start)
            future.add_done_callback(lambda _: stopped.set())
            await stops_within(_BLOCKED_AFTER)
        while await stops_within(patience):
            if future.done():
                return future.result()
            async with _share().queue:
                stopped.clear()
                resume.release()
                await stops_within(_BLOCKED_AFTER)
        raise TimeoutError
    finally:
        abandoned = True
        resume.release()
        if future:
            future.cancel()
