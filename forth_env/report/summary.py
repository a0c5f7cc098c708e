"""The figures of a run. The text, the JSON and the page all show this one summary."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean, median_high
from typing import Any

from forth_env.grading import Verdict
from forth_env.report.costs import Costs, costs_of
from forth_env.report.estimate import Estimate, pass_at
from forth_env.report.rollout import Rollout
from forth_env.report.run import Run, count_passes, graded_by_task


@dataclass(frozen=True)
class Group:
    name: str
    tasks: int
    """Those with a graded rollout."""
    graded: int
    passed: int
    errored: int
    pass_at: dict[int, Estimate | None]


@dataclass(frozen=True)
class TaskFigures:
    task_id: str
    word_to_call: str
    category: str
    tier: int
    family: str
    generator: str | None
    level: int | None
    graded: int
    passed: int
    errored: int
    pass_at_1: float | None
    mean_reward: float | None
    best_cost: int | None
    """Of its cheapest right answer, under an objective."""
    par: int | None


@dataclass(frozen=True)
class Tally:
    name: str
    rollouts: int
    example: str
    """A task on which it happened, or an error's message."""


@dataclass(frozen=True)
class Disagreement:
    task_id: str
    word_to_call: str
    code: str
    passed: bool
    """The verdict. It is gforth's, except that a task with banned words needs both to pass."""
    rollouts: int


@dataclass(frozen=True)
class Summary:
    models: list[str]
    dialects: list[str]
    graders: list[str]
    overall: Group
    mean_reward: float | None
    mean_turns: float | None
    by: dict[str, list[Group]]
    """By tier, category and family; and by model, if there are several."""
    levels: dict[str, list[Group]]
    """For each generator, by level."""
    tasks: list[TaskFigures]
    costs: list[Costs]
    failures: list[Tally]
    errors: list[Tally]
    undefined_words: list[Tally]
    unsupported_words: list[Tally]
    confirmed: int
    """Graded rollouts whose answer real gforth ran."""
    disagreements: list[Disagreement]
    warnings: list[str]

    def levels_met(self) -> list[str]:
        return sorted({group.name for groups in self.levels.values() for group in groups}, key=int)


def summarise(run: Run, ks: Sequence[int] = ()) -> Summary:
    """With no `ks`, give pass@1, and pass@k for as many rollouts as the median task has."""
    tasks = graded_by_task(run.rollouts)
    graded = [each for rollouts in tasks.values() for each in rollouts]
    errored = [each for each in run.rollouts if each.outcome == "errored"]
    ks = sorted({1, *(ks or [median_high([*map(len, tasks.values())] or [1])])})
    verdicts = [each.verdict for each in graded if each.verdict]
    rewards = [each.reward for each in graded if each.reward is not None]
    overall = _group("all", run.rollouts, ks)
    labels = {"model": "model"} if len(run.models) > 1 else {}
    labels |= {label: f"task.{label}" for label in ("tier", "category", "family")}
    generated = _members("task.generator", run.rollouts)
    return Summary(
        models=run.models,
        dialects=run.dialects,
        graders=sorted(set(map(_grader, verdicts))),
        overall=overall,
        mean_reward=fmean(rewards) if rewards else None,
        mean_turns=fmean(each.turns for each in graded) if graded else None,
        by={label: _groups(field, run.rollouts, ks) for label, field in labels.items()},
        levels={name: _groups("task.level", each, ks) for name, each in generated.items()},
        tasks=[_task(each) for each in _members("task.id", run.rollouts).values()],
        costs=costs_of(each.record for each in graded if each.record),
        failures=_tally(graded, lambda each: [each.kind] if each.outcome == "failed" else []),
        errors=_tally(errored, lambda each: [each.kind], example=lambda each: each.reason),
        undefined_words=_tally(run.rollouts, _undefined),
        unsupported_words=_tally(run.rollouts, _unsupported),
        confirmed=sum(verdict.confirmed for verdict in verdicts),
        disagreements=_disagreements(graded),
        warnings=[*run.warnings, *_warnings(overall, verdicts)],
    )


def _group(name: str, rollouts: Sequence[Rollout], ks: Sequence[int]) -> Group:
    counts = [(len(each), count_passes(each)) for each in graded_by_task(rollouts).values()]
    graded = sum(n for n, _ in counts)
    return Group(
        name=name,
        tasks=len(counts),
        graded=graded,
        passed=count_passes(rollouts),
        errored=len(rollouts) - graded,
        pass_at={k: pass_at(k, counts) for k in ks},
    )


def _groups(field: str, rollouts: Iterable[Rollout], ks: Sequence[int]) -> list[Group]:
    return [_group(str(name), each, ks) for name, each in _members(field, rollouts).items()]


def _members(field: str, rollouts: Iterable[Rollout]) -> dict[Any, list[Rollout]]:
    """The rollouts that have this field, by its value, in order."""
    members = defaultdict(list)
    for rollout in rollouts:
        if (value := attrgetter(field)(rollout)) is not None:
            members[value].append(rollout)
    return {value: members[value] for value in sorted(members)}


def _task(rollouts: Sequence[Rollout]) -> TaskFigures:
    task = rollouts[0].task
    graded = [each for each in rollouts if each.outcome != "errored"]
    scored = [each.record for each in graded if each.record and each.record.par]
    best = min(scored, key=lambda e: (e.cost or math.inf) / (e.par or 1), default=None)
    return TaskFigures(
        task_id=task.id,
        **task.model_dump(exclude={"id"}),
        generator=task.generator,
        level=task.level,
        graded=len(graded),
        passed=count_passes(graded),
        errored=len(rollouts) - len(graded),
        pass_at_1=count_passes(graded) / len(graded) if graded else None,
        mean_reward=fmean(each.reward or 0 for each in graded) if graded else None,
        best_cost=best.cost if best else None,
        par=best.par if best else None,
    )


def _tally(
    rollouts: Iterable[Rollout],
    names: Callable[[Rollout], Iterable[str]],
    example: Callable[[Rollout], str] = lambda each: each.task.id,
) -> list[Tally]:
    """Count rollouts under each name, commonest first, each with its commonest example."""
    examples: dict[str, Counter[str]] = defaultdict(Counter)
    for rollout in rollouts:
        for name in names(rollout):
            examples[name][example(rollout)] += 1
    tallies = [
        Tally(name, seen.total(), max(sorted(seen), key=seen.__getitem__))
        for name, seen in examples.items()
    ]
    return sorted(tallies, key=lambda tally: (-tally.rollouts, tally.name))


def _undefined(rollout: Rollout) -> list[str]:
    return rollout.record.undefined_words if rollout.record else []


def _unsupported(rollout: Rollout) -> list[str]:
    return rollout.record.unsupported_words if rollout.record else []


def _disagreements(graded: Iterable[Rollout]) -> list[Disagreement]:
    counts = Counter(
        (each.task.id, each.task.word_to_call, each.record.submissions[-1], each.passed)
        for each in graded
        if each.record and each.disagreed
    )
    return [Disagreement(*key, rollouts) for key, rollouts in sorted(counts.items())]


def _grader(verdict: Verdict) -> str:
    version = verdict.gforth_version and f"gforth {verdict.gforth_version}"
    details = ", ".join(filter(None, [version, verdict.image_digest]))
    return f"{verdict.grader} ({details})" if details else verdict.grader


def _warnings(overall: Group, verdicts: Sequence[Verdict]) -> Iterable[str]:
    if overall.errored:
        total = overall.graded + overall.errored
        yield f"{overall.errored} of {total} rollouts errored, and count in no rate"
    for k, estimate in overall.pass_at.items():
        if short := overall.tasks - (estimate.tasks if estimate else 0):
            yield (
                f"pass@{k} leaves out {short} of {overall.tasks} tasks, "
                f"which have fewer than {k} graded rollouts"
            )
    if unconfirmed := sum(verdict.passed and not verdict.confirmed for verdict in verdicts):
        yield f"{unconfirmed} of {overall.passed} passes were not confirmed by real gforth"
