"""Loading tasks: the catalogue in a new process, and a user's file at two sizes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from forth_env.tasks import Selection, load_tasks
from forth_env.tasks.export import export

_COLD_LOAD = """
import time
from forth_env.tasks import Selection, {loader}
start = time.process_time()
{loader}(Selection())
print(time.process_time() - start)
"""
_REPEATS = 3


def _cold_load(loader: str) -> float:
    command = [sys.executable, "-c", _COLD_LOAD.format(loader=loader)]
    return min(float(subprocess.check_output(command)) for _ in range(_REPEATS))


def _read(path: Path) -> float:
    start = time.process_time()
    load_tasks(Selection(dataset_repo=str(path)))
    return time.process_time() - start


def measure() -> Iterator[Figure]:
    yield Figure("Load the catalogue", _cold_load("load_briefs"), 1, "s", "a second", within=1)
    yield Figure("The same, with all hidden tests", _cold_load("load_tasks"), 1, "s", "a second")
    # Both files repeat the same hundred rows, so they differ only in length.
    tasks = list(load_tasks(Selection(families=["write"])))[::4][:100]
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for count in (500, 5_000):
            path = Path(folder, f"{count}.jsonl")
            rows = (
                tasks[n % len(tasks)].model_copy(update={"id": f"task-{n}"}) for n in range(count)
            )
            export(rows, path)
            seconds[count] = min(_read(path) for _ in range(_REPEATS))
    yield Figure("Read 5,000 rows", seconds[5_000], seconds[500], "s", "500 rows", within=12)
