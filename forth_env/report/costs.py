"""Under an objective: what right answers cost, against par."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import geometric_mean

from forth_env.episode.record import Record

_UNITS = {"size": "bytes", "speed": "steps"}


@dataclass(frozen=True)
class UnderPar:
    task_id: str
    cost: int
    par: int
    code: str
    confirmed: bool
    """Real gforth passed it too."""


@dataclass(frozen=True)
class Costs:
    objective: str
    unit: str
    cost_over_par: float
    """The geometric mean over each task's right answers, and then over tasks."""
    under_par: int
    at_par: int
    over_par: int
    """These three count right answers."""
    beat_par: list[UnderPar]
    """Each program that cost less than par, once, with the largest saving first."""


def costs_of(records: Iterable[Record]) -> list[Costs]:
    """One for each objective under which an answer was right."""
    by_objective: dict[str, list[tuple[Record, int, int]]] = defaultdict(list)
    for record in records:
        if record.cost and record.par:
            by_objective[record.objective].append((record, record.cost, record.par))
    return [_costs(objective, by_objective[objective]) for objective in sorted(by_objective)]


def _costs(objective: str, answers: list[tuple[Record, int, int]]) -> Costs:
    ratios = defaultdict(list)
    best: dict[tuple[str, str], UnderPar] = {}
    for record, cost, par in answers:
        ratios[record.task_id].append(cost / par)
        key = record.task_id, record.submissions[-1].strip()
        if cost < par and not (key in best and best[key].confirmed):
            confirmed = bool(record.verdict and record.verdict.confirmed)
            best[key] = UnderPar(record.task_id, cost, par, key[1], confirmed)
    return Costs(
        objective=objective,
        unit=_UNITS[objective],
        cost_over_par=geometric_mean(map(geometric_mean, ratios.values())),
        under_par=sum(cost < par for _, cost, par in answers),
        at_par=sum(cost == par for _, cost, par in answers),
        over_par=sum(cost > par for _, cost, par in answers),
        beat_par=sorted(best.values(), key=lambda e: (e.cost / e.par, e.task_id, e.code)),
    )
