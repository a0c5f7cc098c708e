"""What grading a catalogue reference costs, and a whole episode, in starts of gforth 0.7.3."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.figure import Figure, typical
from benchmarks.meter import by_job, in_turns, sandbox_seconds, start_gforth
from benchmarks.scripts import WARM_UP, sample, script
from forth_env.episode import Environment
from forth_env.tasks import TaskRow
from pyforth.jit import source

ROUNDS = 24

_serials = itertools.count()


def _grade(env: Environment, row: TaskRow) -> None:
    assert env.score_code(row.id, f"{row.reference_solution}\n\\ {next(_serials)}").reward == 1


def _play(env: Environment, row: TaskRow) -> None:
    episode = env.episode(row.id)
    for name, arguments in script(row, "right", next(_serials)):
        episode.step({"tool_calls": [{"id": name, "name": name, "arguments": arguments}]})
    episode.step("Done.")
    assert episode.finish().reward == 1


def _cost(work: Callable[[Environment, TaskRow], None]) -> list[list[float]]:
    """Milliseconds in each round: of a gforth start, of the work on pyforth, and confirmed."""

    def unseen(env: Environment, row: TaskRow) -> None:
        source._compiled.cache_clear()
        work(env, row)

    rows = sample()
    with (
        Environment(grader="pyforth", dialect="0.7.3") as alone,
        Environment(grader="gforth", dialect="0.7.3") as confirming,
    ):
        turns = [
            (start_gforth, partial(unseen, alone, row), partial(unseen, confirming, row))
            for row in rows
        ]
        rounds = []
        for number in range(WARM_UP + ROUNDS):
            before = sandbox_seconds()
            start, on_pyforth, confirmed = in_turns(turns, number)
            confirmed += 1000 * (sandbox_seconds() - before) / len(rows)
            rounds.append((start, on_pyforth, confirmed))
    return by_job(rounds[WARM_UP:])


def measure() -> Iterator[Figure]:
    start, on_pyforth, confirmed = _cost(_grade)
    starts = partial(Figure, unit="ms", baseline_name="starting gforth")
    yield starts("Grading a catalogue reference on pyforth", on_pyforth, start, within=1.5)
    yield starts("The same, with gforth confirming", confirmed, start, within=5)
    start, on_pyforth, confirmed = _cost(_play)
    for how, spent in (("graded by pyforth", on_pyforth), ("confirmed by gforth", confirmed)):
        rate = f"{1000 / typical(spent):.0f} a second on one core"
        yield starts(f"A six-turn episode, {how} ({rate})", spent, start)
