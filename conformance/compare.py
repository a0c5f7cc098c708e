"""Running recorded cases on a system, and showing how it did."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich import box
from rich.table import Table

from conformance.casefile import KINDS, Case
from conformance.outcome import RECORDED_FROM, Outcome
from conformance.systems import System

_DIFFERENCES = Path(__file__).parent / "differences.md"
_SHOWN_LENGTH = 400


@dataclass(frozen=True)
class Trial:
    case: Case
    expected: Outcome
    actual: Outcome
    known: bool
    """The table of known differences lists this case."""

    @property
    def passed(self) -> bool:
        return self.actual == self.expected

    @property
    def failed(self) -> bool:
        return not self.passed and not self.known

    def __str__(self) -> str:
        return f"{self.case.place}: {contrast(self.case.source, self.expected, self.actual)}"


def contrast(source: str, expected: Outcome, actual: Outcome) -> str:
    return f"{source}\n    want {expected!s:.{_SHOWN_LENGTH}}\n    got  {actual!s:.{_SHOWN_LENGTH}}"


def known_differences(dialect: str) -> frozenset[str]:
    """The sources of the cases on which pyforth is meant to differ from this gforth."""
    text = _DIFFERENCES.read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+?)` \| (.+?) \|", text, re.MULTILINE)
    return frozenset(source for source, dialects in rows if dialect in dialects)


def differences_of_build(cases: Iterable[Case], version: str) -> frozenset[str]:
    """The sources of the cases on which a real gforth may differ from the one that was recorded.

    Other snapshots of 0.7.9 differ outside the standard, and C libraries round `falog` otherwise.
    """
    return frozenset(
        case.source
        for case in cases
        if (case.kind == "gforth" and version not in RECORDED_FROM)
        or (version != "0.7.3" and "falog" in case.source.split())
    )


def compare(
    system: System, cases: Iterable[Case], dialect: str, known: frozenset[str] = frozenset()
) -> Iterator[Trial]:
    for case in cases:
        if dialect not in case.expected:
            raise ValueError(
                f"{case.place} has no result for {dialect}: "
                f"run `python -m conformance record --new` with that gforth"
            )
        yield Trial(case, case.expected[dialect], system.run(case.source), case.source in known)


def table(title: str, trials: Sequence[Trial]) -> Table:
    """One row for each word set: cases passed out of cases run, by kind."""
    result = Table("word set", title=title, box=box.SIMPLE)
    for heading in (*KINDS, "known", "failed"):
        result.add_column(heading, justify="right")
    for wordset in dict.fromkeys(trial.case.wordset for trial in trials):
        result.add_row(wordset, *_cells([t for t in trials if t.case.wordset == wordset]))
    result.add_row("total", *_cells(trials), style="bold")
    return result


def _cells(trials: Sequence[Trial]) -> list[str]:
    run = Counter(trial.case.kind for trial in trials)
    passed = Counter(trial.case.kind for trial in trials if trial.passed)
    failed = sum(trial.failed for trial in trials)
    scores = [f"{passed[kind]}/{run[kind]}" if run[kind] else "-" for kind in KINDS]
    return [*scores, str(len(trials) - passed.total() - failed), str(failed)]
