"""Forth work takes turns with the event loop. Turns are counted here, not timed."""

import asyncio
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from forth_env.episode import timeshare
from pyforth import Forth


@pytest.fixture
def every_pause_ends_a_slice(monkeypatch):
    monkeypatch.setattr(timeshare, "SLICE", 0.0)


async def passes_of_the_loop(log, work):
    """Await the work, and note in the log each pass that the loop makes meanwhile."""
    running = asyncio.ensure_future(work)
    while not running.done():
        log.append("loop")
        await asyncio.sleep(0)
    return running.result()


async def test_short_work_runs_at_once_on_this_thread():
    passed = []
    asyncio.get_running_loop().call_soon(passed.append, True)
    assert await timeshare.run(threading.get_ident) == threading.get_ident()
    assert not passed


async def test_many_runaways_get_one_slice_to_a_pass(every_pause_ends_a_slice):
    log = []

    def pause():
        log.append("slice")
        timeshare.pause()

    def runaway():
        return Forth(pause=pause).run(": f begin again ; f").error.kind

    work = asyncio.gather(*(timeshare.run(runaway) for _ in range(6)))
    assert await passes_of_the_loop(log, work) == ["limit"] * 6
    runs = [len(list(run)) for kind, run in itertools.groupby(log) if kind == "slice"]
    assert len(runs) > 100
    assert max(runs) == 1


async def test_an_error_of_the_work_reaches_the_caller(every_pause_ends_a_slice):
    def work(pause=timeshare.pause):
        pause()
        raise KeyError

    with pytest.raises(KeyError):
        await timeshare.run(work)
    with ThreadPoolExecutor() as pool, pytest.raises(KeyError):
        await timeshare.run_in_thread(pool, work)


async def test_a_thread_waits_for_the_loop_and_stops_when_cancelled(every_pause_ends_a_slice):
    started, finished = threading.Event(), threading.Event()

    def work(pause):
        started.set()
        for _ in range(1000):
            pause()
        finished.set()

    with ThreadPoolExecutor() as pool:
        running = asyncio.ensure_future(timeshare.run_in_thread(pool, work))
        await asyncio.sleep(0)
        started.wait()
        assert not finished.wait(0.1)
        running.cancel()
        await asyncio.wait([running])
    assert not finished.is_set()


async def test_waiting_for_a_turn_does_not_use_up_a_threads_patience(every_pause_ends_a_slice):
    async def hog():
        async with timeshare._share().queue:
            await asyncio.sleep(1.2)

    def work(pause):
        for _ in range(3):
            pause()
        return "done"

    with ThreadPoolExecutor() as pool:
        result, _ = await asyncio.gather(timeshare.run_in_thread(pool, work, patience=1), hog())
    assert result == "done"
