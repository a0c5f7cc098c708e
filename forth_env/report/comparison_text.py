"""A comparison for the terminal."""

from collections.abc import Iterator, Sequence

from forth_env.report.comparison import Comparison, PairedTask
from forth_env.report.estimate import Gap
from forth_env.report.text import LISTED, more, points, table, visible


def render(comparison: Comparison, names: dict[str, str]) -> str:
    return visible("\n\n".join(_sections(comparison, names)))


def _sections(comparison: Comparison, names: dict[str, str]) -> Iterator[str]:
    yield "\n".join(
        f"{side.upper()}  {', '.join(models) or 'unknown model'} ({names[side]})"
        for side, models in comparison.models.items()
    )
    if comparison.warnings:
        yield "\n".join(f"warning: {warning}" for warning in comparison.warnings)
    rows = [_row("all", comparison.overall)]
    for label, gaps in comparison.by.items():
        if len(gaps) > 1:
            rows += [_row(f"{label} {name}", each) for name, each in gaps.items()]
    yield table(["pass@1", "tasks", "     A", "     B", "B - A, in points (95% interval)"], rows)
    if each := comparison.reward:
        yield (
            f"The mean reward is {each.a:.3f} in A and {each.b:.3f} in B: "
            f"{each.difference:+.3f} ({each.low:+.3f} to {each.high:+.3f})."
        )
    yield from _tasks("gained", comparison.gained)
    yield from _tasks("lost", comparison.lost)
    yield comparison.conclusion()


def _row(name: str, each: Gap) -> list[object]:
    change = f"{points(each.difference):>6} ({points(each.low)} to {points(each.high)})"
    return [name, each.tasks, f"{each.a:6.1%}", f"{each.b:6.1%}", change]


def _tasks(title: str, tasks: Sequence[PairedTask]) -> Iterator[str]:
    if tasks:
        rows = [
            (
                each.task_id,
                f"{each.a_passed} of {each.a_graded}",
                f"{each.b_passed} of {each.b_graded}",
            )
            for each in tasks[:LISTED]
        ]
        rest = f"\n{more(len(tasks) - LISTED)}" if len(tasks) > LISTED else ""
        yield table([f"{title}: {len(tasks)}", "A", "B"], rows) + rest
