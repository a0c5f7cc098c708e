"""What an episode's tools work on: its Forth, its working program and its record."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from forth_env.episode import replies
from forth_env.episode.record import Record
from forth_env.episode.settings import Settings
from forth_env.grading import Grader, Pyforth
from forth_env.grading.cost import Cost
from forth_env.grading.engine import Engine, Inputs
from forth_env.tasks import Case, TaskRow
from forth_env.tasks.naming import as_posed, uses_id

if TYPE_CHECKING:
    from pyforth.check import Checker

MAX_CODE = 65_536
_CHECK_STEPS = 30_000
"""Enough for the longest reference several times over."""


class Bench:
    def __init__(
        self, row: TaskRow, settings: Settings, record: Record, grader: Callable[[], Grader]
    ) -> None:
        self.settings = settings
        self.pause: Callable[[], None] | None = None
        """The hook of the call that is running."""
        self._stored, self._posed = row, as_posed(row)
        self.words = (row.word_to_call, self._posed.word_to_call)
        """The names under which the task's word may be defined."""
        self._record = record
        self._grader = grader
        self._lasting: Pyforth | None = None
        self._lasting_checker: Checker | None = None
        self._units = [unit for unit, most in row.budget if most]
        objective = {"size": "bytes", "speed": "steps"}.get(settings.objective)
        self._units += [objective] if objective and objective not in self._units else []

    @property
    def program(self) -> str:
        """The latest submission, or else the program that the task gives."""
        submissions = self._record.submissions
        return submissions[-1] if submissions else self._posed.starter_code or ""

    def reset(self) -> None:
        self._lasting = self._lasting_checker = None

    def run(self, code: str, inputs: Inputs | None, traced: bool) -> Iterator[str]:
        forth = self._forth(code)
        if self.settings.mode == "repl" and isinstance(forth, Pyforth):
            forth = self._lasting = self._lasting or forth
        run = forth.trace if traced and isinstance(forth, Pyforth) else forth.run
        outcome = run(code, inputs)
        self._record.note(outcome.error, code)
        yield from replies.ran(outcome)
        yield from self._findings(code, lasts=forth is self._lasting, failed=bool(outcome.error))
        if self._units and not outcome.error:
            steps = outcome.steps if isinstance(forth, Pyforth) else None
            cost = Cost.of(code, steps or 0, [])
            yield from replies.run_cost(cost, self._units, called=inputs is not None)

    def submit(self, code: str) -> list[str]:
        """Hand the code in, and try it on the visible examples."""
        forth = self._forth(code)
        examples = forth.task.examples
        # An empty snippet calls nothing, so it shows whether the code loads.
        cases = examples or [Case(snippet="")]
        results = forth.check(code, cases)
        self._record.submissions.append(code)
        for error in filter(None, (result.outcome.error for result in results)):
            self._record.note(error, code)
            self._record.failed_submissions.add(len(self._record.submissions) - 1)
        lines = replies.checked(results) if examples else replies.loaded(results[0].outcome)
        lines += self._findings(code)
        if self._units:
            if not isinstance(forth, Pyforth):
                forth = self._pyforth(forth.task)
                results = forth.check(code, cases)
            cost = Cost.of(code, forth.loading_steps, results)
            lines += replies.submission_cost(cost, self._units, forth.task.budget)
        return lines

    def _findings(self, code: str, lasts: bool = False, failed: bool = False) -> list[str]:
        """What `pyforth --check` says. Code that `lasts` joins that of the earlier calls."""
        if not self.settings.diagnostics:
            return []
        from pyforth.check import Checker

        checker = (lasts and self._lasting_checker) or Checker(self.settings.dialect)
        findings, is_complete = checker.check(code, steps=_CHECK_STEPS, pause=self._pause)
        if lasts:
            self._lasting_checker = checker
            if failed or not is_complete:
                checker.doubt_latest()
        return replies.findings([str(finding) for finding in findings])

    def _forth(self, code: str) -> Engine:
        """A fresh one of the Forth that answers the tools."""
        row = self._stored if uses_id(self._stored, code) else self._posed
        if self.settings.run_code_on == "gforth":
            return self._grader().gforth(row)
        return self._pyforth(row)

    def _pyforth(self, row: TaskRow) -> Pyforth:
        return Pyforth(row, self.settings.dialect, self._pause, self.settings.limits)

    def _pause(self) -> None:
        if self.pause:
            self.pause()
