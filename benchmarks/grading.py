"""What confirming a submission costs in a warm container, beside starting gforth or a container.

It starts a private Docker engine with a stand-in image of the gforth on PATH, as the tests do.
"""

import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from unittest.mock import patch

from benchmarks.figure import Figure
from forth_env.grading import Grader, GradingConfig, SandboxConfig
from forth_env.tasks.row import Case, TaskRow
from tests.docker_engine import DockerEngine, gforth_dialect, why_no_engine

ROUNDS = 15
CODE = """
: digit-sum ( u -- n )
  0 swap begin ?dup while
    10 /mod -rot + swap
  repeat ;
: harshad? ( u -- flag ) dup digit-sum mod 0= ;
"""


def _task() -> TaskRow:
    numbers = random.Random(0).sample(range(1, 10**6), 32)
    cases = [Case(inputs=[n], expected_stack=[-(n % sum(map(int, str(n))) == 0)]) for n in numbers]
    return TaskRow(word_to_call="harshad?", category="", tier=0, description="", test_cases=cases)


def _wall_clock(jobs: dict[str, Callable[[], object]]) -> dict[str, list[float]]:
    """Milliseconds by job. The jobs take turns, so that a change of load falls on all alike."""
    samples: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            samples[name].append(1000 * (time.perf_counter() - start))
        # The engine goes on cleaning up after `docker run` has returned.
        time.sleep(0.2)
    return samples


def measure() -> Iterator[Figure]:
    if why := why_no_engine():
        raise SystemExit(f"the grading benchmark cannot run: {why}")
    task, dialect, serial = _task(), gforth_dialect(), count()
    with ExitStack() as stack:
        engine = stack.enter_context(DockerEngine())
        stack.enter_context(patch.dict(os.environ, engine.env))
        sandbox = SandboxConfig(image=engine.image)
        config = GradingConfig(grader="container", dialect=dialect, sandbox=sandbox)
        grader = stack.enter_context(Grader(config))

        def confirm() -> None:
            results = grader.gforth(task).check(CODE, task.test_cases)
            assert all(result.passed for result in results)

        def grade() -> None:
            # A new comment each time keeps the verdict from being remembered.
            assert grader.grade(task, f"{CODE} \\ {next(serial)}").passed

        bye = ["gforth", "-e", "bye"]
        cost = _wall_clock(
            {
                "start": lambda: subprocess.run(bye, stdin=subprocess.DEVNULL, check=True),
                "confirm": confirm,
                "grade": grade,
                "run": lambda: engine.docker("run", "--rm", "--network=none", engine.image, *bye),
            }
        )
    name, start = f"Confirm 32 cases in a warm container, gforth {dialect}", "one gforth start"
    yield Figure(name, cost["confirm"], cost["start"], "ms", start, within=4)
    yield Figure(name, cost["confirm"], cost["run"], "ms", "one `docker run`", at_least=5)
    yield Figure("Grade them on pyforth, then confirm", cost["grade"], cost["start"], "ms", start)
