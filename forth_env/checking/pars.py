"""Check the programs that set par: an answer is scored against them, so they must be right."""

from collections.abc import Iterator, Sequence
from typing import get_args

from forth_env.checking.finding import Finding, explain
from forth_env.checking.trials import first_failure, try_undefined
from forth_env.grading import Pyforth
from forth_env.grading.par import cost_of, stored_solution
from forth_env.tasks import pars
from forth_env.tasks.listing import Listing
from forth_env.tasks.pars import Measure
from forth_env.tasks.row import TaskRow


def par_programs(task: TaskRow) -> Iterator[tuple[Measure, str]]:
    for measure in get_args(Measure):
        if code := stored_solution(task, measure):
            yield measure, code


def try_pars(
    task: TaskRow, listing: Listing, test_seed: int, dialects: Sequence[str], draws: int
) -> Iterator[Finding]:
    for measure, code in par_programs(task):
        name = f"the par program for {measure}"
        further = listing.further_cases(test_seed + 1, draws)
        forths = [Pyforth(task, dialect) for dialect in dialects]
        costs = [cost_of(forth, code, measure) for forth in forths]
        unsure = forths[costs.index(None)] if None in costs else forths[0]
        cases = [*task.examples, *(task.test_cases if None in costs else further)]
        if failure := first_failure(unsure.check(code, cases, stop_at_failure=True)):
            yield Finding(f"{name} fails on pyforth: {explain(failure)}")
        elif None in costs:
            yield Finding(f"{name} is over the task's budget")
        else:
            yield from try_undefined(task, code, dialects[0], name)
            said = pars.stored(measure).get(task.id)
            if said and said.code == code and test_seed == 0 and said.cost not in costs:
                yield Finding(f"{name} costs {costs[0]}, and {said.cost} is stored")
