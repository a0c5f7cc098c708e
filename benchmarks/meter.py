"""Measure CPU in small turns, so that a figure and its baseline meet the same noise."""

import contextlib
import resource
import subprocess
import time
from collections.abc import Callable, Collection, Iterable, Sequence

import psutil

Job = Callable[[], object]


def own_seconds() -> float:
    """CPU of this process, and of the children that it has waited for."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def sandbox_seconds(but: Collection[int | None] = ()) -> float:
    """CPU of the children that still run. The kernel tells it only in hundredths of a second."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.pid not in but:
                total += sum(process.cpu_times()[:4])
    return total


def in_turns(turns: Iterable[Sequence[Job]], first: int = 0) -> list[float]:
    """The mean milliseconds of each column of jobs. The column that goes first keeps changing."""
    rows = []
    for number, jobs in enumerate(turns, first):
        spent = [0.0] * len(jobs)
        for step in range(len(jobs)):
            column = (number + step) % len(jobs)
            start = own_seconds()
            jobs[column]()
            spent[column] = 1000 * (own_seconds() - start)
        rows.append(spent)
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def by_job(rounds: Iterable[Sequence[float]]) -> list[list[float]]:
    return [list(column) for column in zip(*rounds, strict=True)]


def start_gforth() -> None:
    subprocess.run(["gforth", "-e", "bye"], stdin=subprocess.DEVNULL, check=True)
