"""Two runs, paired by task. The text, the JSON and the page all show this one comparison."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from forth_env.report.estimate import Gap, gap
from forth_env.report.rollout import Rollout
from forth_env.report.run import Run, count_passes, graded_by_task, listed
from forth_env.report.saved import saved_settings

_Pair = tuple[list[Rollout], list[Rollout]]


@dataclass(frozen=True)
class PairedTask:
    task_id: str
    a_passed: int
    a_graded: int
    b_passed: int
    b_graded: int
    difference: float


@dataclass(frozen=True)
class Comparison:
    models: dict[str, list[str]]
    """Of "a" and of "b"."""
    overall: Gap
    """In pass@1."""
    reward: Gap | None
    """In mean reward, where that says more than pass@1."""
    by: dict[str, dict[str, Gap]]
    """By tier, category, family and generator, as run A labels its tasks."""
    gained: list[PairedTask]
    lost: list[PairedTask]
    """The tasks whose pass rate rose, and fell, with the largest change first."""
    only_in_a: list[str]
    only_in_b: list[str]
    warnings: list[str]

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        by = {
            label: [{"name": name, **each} for name, each in gaps.items()]
            for label, gaps in fields["by"].items()
        }
        return {**fields.pop("overall"), **fields, "by": by}

    def conclusion(self) -> str:
        if self.overall.low > 0:
            return "B passes more than A."
        if self.overall.high < 0:
            return "B passes less than A."
        return "These runs do not show which passes more: the interval holds 0."


def compare(a: Run, b: Run) -> Comparison:
    in_a, in_b = graded_by_task(a.rollouts), graded_by_task(b.rollouts)
    pairs = {name: (in_a[name], in_b[name]) for name in sorted(in_a.keys() & in_b.keys())}
    if not pairs:
        raise ValueError(
            f"no task was graded in both runs (A has {len(in_a)} and B has {len(in_b)}); run "
            "both models with the same selection, and the same seed if it is shuffled or generated"
        )
    tasks = [_paired(name, *pair) for name, pair in pairs.items()]
    tasks.sort(key=lambda task: -abs(task.difference))
    shared = list(pairs.values())
    rewards = [([e.reward or 0 for e in x], [e.reward or 0 for e in y]) for x, y in shared]
    only_in_a, only_in_b = sorted(in_a.keys() - in_b.keys()), sorted(in_b.keys() - in_a.keys())
    warnings = [*_about_settings(a, b), *_about_one("A", a), *_about_one("B", b)]
    if reworded := sum(x[0].prompt_hash != y[0].prompt_hash for x, y in shared):
        warnings.insert(0, f"the prompts differ on {reworded} of the {len(shared)} paired tasks")
    if only_in_a or only_in_b:
        warnings.insert(
            0,
            f"the tasks differ: {len(only_in_a)} were graded only in A and {len(only_in_b)} only "
            f"in B; the figures are for the {len(shared)} in both",
        )
    return Comparison(
        models={"a": a.models, "b": b.models},
        overall=gap(_passes(shared)),
        reward=gap(rewards) if rewards != _passes(shared) else None,
        by={label: _by(label, shared) for label in ("tier", "category", "family", "generator")},
        gained=[task for task in tasks if task.difference > 0],
        lost=[task for task in tasks if task.difference < 0],
        only_in_a=only_in_a,
        only_in_b=only_in_b,
        warnings=warnings,
    )


def _paired(task_id: str, a: list[Rollout], b: list[Rollout]) -> PairedTask:
    a_passed, b_passed = count_passes(a), count_passes(b)
    difference = b_passed / len(b) - a_passed / len(a)
    return PairedTask(task_id, a_passed, len(a), b_passed, len(b), difference)


def _passes(pairs: Sequence[_Pair]) -> list[tuple[list[float], list[float]]]:
    return [([float(e.passed) for e in a], [float(e.passed) for e in b]) for a, b in pairs]


def _by(label: str, pairs: Sequence[_Pair]) -> dict[str, Gap]:
    members = defaultdict(list)
    for a, b in pairs:
        if (name := getattr(a[0].task, label)) is not None:
            members[name].append((a, b))
    return {str(name): gap(_passes(members[name])) for name in sorted(members)}


def _about_settings(a: Run, b: Run) -> Iterator[str]:
    of_a, of_b = a.conditions(), b.conditions()
    for name in of_a:
        if name in of_b and of_a[name] != of_b[name]:
            first, second = listed(of_a[name]), listed(of_b[name])
            yield f"the settings differ: {name} is {first} in A and {second} in B"


def _about_one(side: str, run: Run) -> Iterator[str]:
    yield from (f"{side}: {warning}" for warning in run.warnings)
    if not all(map(saved_settings, run.files)):
        yield f"{side}: there is no config beside the traces, so few settings could be compared"
    if errored := sum(each.outcome == "errored" for each in run.rollouts):
        yield f"{side}: {errored} of {len(run.rollouts)} rollouts errored, and count in no rate"
