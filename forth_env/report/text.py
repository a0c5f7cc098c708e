"""A summary for the terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from forth_env.report.costs import Costs
from forth_env.report.estimate import Estimate
from forth_env.report.summary import Group, Summary, Tally

LISTED = 10
_LEVELS_ACROSS = 10
# Control characters but for tab and newline, and those that reorder or break a line.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """Spell out characters that a terminal or a browser would act on."""
    return _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, with whole numbers to the right."""
    cells = [headings, *([_cell(value) for value in row] for row in rows)]
    columns = []
    for i, column in enumerate(zip(*cells, strict=True)):
        align = str.rjust if all(isinstance(row[i], int) for row in rows) else str.ljust
        width = max(map(len, column))
        columns.append([align(cell, width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def agreement(summary: Summary) -> str:
    if not summary.confirmed:
        return "Real gforth ran no answer, so nothing was compared with pyforth."
    count = sum(each.rollouts for each in summary.disagreements)
    return f"pyforth and gforth disagreed on {count} of {summary.confirmed} answers that both ran."


def against_par(costs: Costs) -> str:
    return (
        f"Under {costs.objective}, right answers cost {costs.cost_over_par:.2f} times par: "
        f"{costs.under_par} under par, {costs.at_par} at par and {costs.over_par} over."
    )


def points(difference: float) -> str:
    """A difference of two rates, in percentage points."""
    return f"{round(100 * difference, 1) or 0:+.1f}"


def render(summary: Summary) -> str:
    return visible("\n\n".join(_sections(summary)))


def _sections(summary: Summary) -> Iterator[str]:
    overall = summary.overall
    facts = {
        "model": ", ".join(summary.models),
        "dialect": ", ".join(summary.dialects),
        "grader": ", ".join(summary.graders),
        "rollouts": f"{overall.passed} passed, {overall.graded - overall.passed} failed, "
        f"{overall.errored} errored",
        "reward": overall.graded and f"{summary.mean_reward:.3f} on average",
        "turns": overall.graded and f"{summary.mean_turns:.1f} on average",
    }
    yield "\n".join(f"{name:9} {value}" for name, value in facts.items() if value)
    if summary.warnings:
        yield "\n".join(f"warning: {warning}" for warning in summary.warnings)

    rows = [_row("all", overall)]
    for label, groups in summary.by.items():
        if len(groups) > 1:
            rows += [_row(f"{label} {group.name}", group) for group in groups]
    rates = [f"pass@{k} (95% interval)" for k in overall.pass_at]
    yield table(["", "tasks", "graded", "errored", *rates], rows)
    yield from _levels(summary)
    for costs in summary.costs:
        yield from _costs(costs)

    yield from _tallies("failure", summary.failures, "most often on", len(summary.failures))
    yield from _tallies("error", summary.errors, "commonest message", len(summary.errors))
    yield from _tallies("undefined word", summary.undefined_words, "most often on", LISTED)
    yield from _tallies("unsupported word", summary.unsupported_words, "most often on", LISTED)
    yield agreement(summary)
    for each in summary.disagreements[:LISTED]:
        verdict = "passed" if each.passed else "failed"
        code = textwrap.indent(each.code.strip(), "    ")
        yield f"{each.task_id}, graded as {verdict}:\n{code}"
    if len(summary.disagreements) > LISTED:
        yield more(len(summary.disagreements) - LISTED)


def _levels(summary: Summary) -> Iterator[str]:
    cells = {
        name: {g.name: f"{rate.value:4.0%} ({g.tasks})" for g in groups if (rate := g.pass_at[1])}
        for name, groups in summary.levels.items()
    }
    met = summary.levels_met()
    for start in range(0, len(met), _LEVELS_ACROSS):
        levels = met[start : start + _LEVELS_ACROSS]
        rows = [
            [name, *(rates.get(level, "   -") for level in levels)]
            for name, rates in cells.items()
            if rates.keys() & levels
        ]
        yield table(["pass@1 (tasks)", *(f"level {level}" for level in levels)], rows)


def _costs(costs: Costs) -> Iterator[str]:
    yield against_par(costs)
    for each in costs.beat_par[:LISTED]:
        doubt = "" if each.confirmed else ", not confirmed by real gforth"
        code = textwrap.indent(each.code, "    ")
        yield f"{each.task_id}: {each.cost} {costs.unit} against a par of {each.par}{doubt}\n{code}"
    if len(costs.beat_par) > LISTED:
        yield more(len(costs.beat_par) - LISTED)


def _row(name: str, group: Group) -> list[object]:
    return [name, group.tasks, group.graded, group.errored, *map(_rate, group.pass_at.values())]


def _rate(estimate: Estimate | None) -> str:
    if estimate is None:
        return "     -"
    return f"{estimate.value:6.1%} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def _tallies(name: str, tallies: Sequence[Tally], example: str, limit: int) -> Iterator[str]:
    if tallies:
        rows = [(each.name, each.rollouts, each.example) for each in tallies[:limit]]
        rest = f"\n{more(len(tallies) - limit)}" if len(tallies) > limit else ""
        yield table([name, "rollouts", example], rows) + rest


def more(count: int) -> str:
    return f"and {count} more, which --json lists"


def _cell(value: object) -> str:
    text = re.sub(r"\s*[\n\t]\s*", " ", visible(str(value)))
    return text if len(text) <= 70 else f"{text[:67]}..."
