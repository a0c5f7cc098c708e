"""pyforth's two tiers against each other and against Python, and a turn against starting gforth."""

import bisect
import compileall
import functools
import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest import mock

import pyforth
from benchmarks.figure import Figure
from benchmarks.meter import Job, by_job, in_turns, start_gforth
from benchmarks.scripts import WARM_UP, whole_programs
from forth_env.grading import Pyforth
from forth_env.tasks import TaskRow
from pyforth import Forth, Limits
from pyforth.jit import source

ROUNDS = 40
PROGRAMS_FILE = Path(__file__).with_name("programs.fs")
PROGRAMS = PROGRAMS_FILE.read_text()
LOOPS = (
    "sieve",
    "loops",
    "bubble",
    "factored",
    "co",
    "locals",
    "floats",
    "strings",
    "does",
    "execute",
)
TURN = """\\ Count the steps that a number takes to reach one.
: even? ( n -- flag ) 1 and 0= ;
: step ( n -- n' )
  dup even? if 2/ else 3 * 1+ then ;
: collatz ( n -- steps )
  0 swap
  begin dup 1 > while
    step swap 1+ swap
  repeat
  drop ;
"""


def _milliseconds(*jobs: Job, turns: int = 1) -> list[list[float]]:
    """Each job's CPU time in each round."""
    return by_job(in_turns([jobs] * turns, number) for number in range(ROUNDS))


def _times(job: Job, count: int) -> Job:
    return lambda: [job() for _ in range(count)]


def _program(name: str, jit: bool = True, steps: int | None = None) -> Job:
    """Each run starts cold, so the time includes watching and compiling.

    Forks share what they compile, so each round has a machine of its own.
    """
    machines = [Forth(limits=Limits(steps=None), jit=jit) for _ in range(ROUNDS)]
    for forth in machines:
        forth.run(PROGRAMS)

    def run() -> None:
        source._compiled.cache_clear()
        error = machines.pop().fork(Limits(steps=steps)).run(f"b-{name}").error
        assert (error and error.kind) == ("limit" if steps else None)

    return run


def _both_tiers(name: str, steps: int) -> list[list[float]]:
    return _milliseconds(_program(name, True, steps), _program(name, False, steps))


def _geometric_means(programs: Iterable[list[list[float]]]) -> list[list[float]]:
    """For each job and round, the mean over the programs."""
    return [
        [statistics.geometric_mean(times) for times in zip(*job, strict=True)]
        for job in zip(*programs, strict=True)
    ]


def _just_after_compiling(name: str) -> list[list[float]]:
    """Both tiers on the shortest run that compiles anything, which gains nothing by it."""

    def compiles(steps: int) -> bool:
        _program(name, True, steps)()
        return source._compiled.cache_info().misses > 0

    lengths = range(500, 400_000, 500)
    return _both_tiers(name, lengths[bisect.bisect_left(lengths, True, key=compiles)])


def _whole_programs() -> list[list[float]]:
    """Both tiers on the hidden tests of each reference, from loading on, and never seen before."""

    def tests(row: TaskRow, jit: bool) -> None:
        source._compiled.cache_clear()
        with mock.patch("pyforth.Forth", functools.partial(Forth, jit=jit)):
            results = Pyforth(row).check(row.reference_solution or "", row.test_cases)
        assert all(result.passed for result in results)

    rows = whole_programs()
    for row in rows * WARM_UP:
        Pyforth(row).check(row.reference_solution or "", row.test_cases[:2])
    # Here the programs are the rounds, so the interval is for a program of this sort.
    return by_job(
        in_turns([[functools.partial(tests, row, jit) for jit in (True, False)]], number)
        for number, row in enumerate(rows)
    )


def _command() -> Job:
    """The `pyforth` command, with its bytecode cached as in an installed package."""
    compileall.compile_dir(Path(pyforth.__file__).parent, quiet=1)
    command = [str(Path(sys.executable).with_name("pyforth")), "-e", "bye"]
    return lambda: subprocess.run(command, check=True)


def _gforth(*arguments: str) -> Job:
    return lambda: subprocess.run(["gforth", *arguments, "-e", "bye"], check=True)


def _on_gforth(name: str) -> Job:
    return _gforth("-e", "warnings off", str(PROGRAMS_FILE), "-e", f"b-{name}")


def _turn(jit: bool = True) -> None:
    forth = Forth(jit=jit)
    forth.run(TURN)
    assert forth.run("collatz", stack=[6]).stack == [8]


def _python_loops() -> int:
    total = 0
    for j in range(300):
        for i in range(300):
            total = (total + i * j) ^ i
    return total


def _python_sieve(size: int = 8190) -> int:
    for _ in range(5):
        flags, count = bytearray([1]) * size, 0
        for i in range(size):
            if flags[i]:
                prime = i + i + 3
                k = prime + i
                while k < size:
                    flags[k] = 0
                    k += prime
                count += 1
    return count


def measure() -> Iterator[Figure]:
    times = {
        name: _milliseconds(_program(name), _program(name, jit=False), _on_gforth(name))
        for name in (*LOOPS, "fib")
    }
    for name, (second, first, _) in times.items():
        target = {"fib": 12, "strings": 8}.get(name)
        yield Figure(f"`b-{name}`", second, first, "ms", "first tier", at_least=target)
    second, first = _both_tiers("spin", 1_000_000)
    yield Figure("`b-spin`, to the step limit", second, first, "ms", "first tier", at_least=4)
    second, first, gforth = _geometric_means(times[name] for name in LOOPS)
    yield Figure("Loop programs, geometric mean", second, first, "ms", "first tier", at_least=7)
    yield Figure("Loop programs, geometric mean", second, gforth, "ms", "a gforth process")
    yield Figure("`b-fib`", times["fib"][0], times["fib"][2], "ms", "a gforth process")
    for steps in (2_000, 20_000, 200_000):
        second, first = _geometric_means(_both_tiers(name, steps) for name in LOOPS)
        yield Figure(f"Loop programs, first {steps:,} steps", second, first, "ms", "first tier")
    second, first = _geometric_means(map(_just_after_compiling, (*LOOPS, "fib")))
    yield Figure(
        "A run that ends just after compiling", second, first, "ms", "first tier", within=1.3
    )
    second, first = _whole_programs()
    yield Figure("The whole programs' references", second, first, "ms", "first tier", at_least=5)
    for name, python, target in (("loops", _python_loops, 3), ("sieve", _python_sieve, 5)):
        forth = Forth(limits=Limits(steps=None))
        assert forth.run(f"{PROGRAMS} b-{name}").stack == [python()]
        second, baseline = _milliseconds(_program(name), python)
        yield Figure(f"`b-{name}`", second, baseline, "ms", "Python", within=target)

    loaded = Forth()
    loaded.run(TURN)
    # A short job is repeated, or its time would be that of refilling the processor's caches.
    short = (_turn, lambda: _turn(jit=False), lambda: loaded.fork().run("step", stack=[6]))
    start, *repeated = _milliseconds(start_gforth, *(_times(job, 25) for job in short), turns=10)
    turn, plain, case = ([time / 25 for time in times] for times in repeated)
    yield Figure("A typical turn", turn, start, "ms", "starting gforth", at_least=30)
    yield Figure("A typical turn", turn, plain, "ms", "with `jit=False`", within=1.1)
    yield Figure("A fork and a tiny test case", case, start, "ms", "starting gforth", at_least=100)
    (command,) = _milliseconds(_command())
    yield Figure("`pyforth -e bye`", command, 100, "ms", "cap", within=1)
