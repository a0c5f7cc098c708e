"""Grade a submission: pyforth first, then gforth, whose word is the last.

pyforth gives every case a machine of its own. gforth, for speed, runs them in one process, where
code can leave a note for the next case. So unless the two agree on a case, it is run again in a
gforth of its own, and nothing is gained or lost by what one case leaves behind.
"""

import hashlib
import logging
import threading
from collections import Counter, OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Self

from forth_env.grading.config import GradingConfig
from forth_env.grading.cost import Cost, charged
from forth_env.grading.disagreement import save_disagreement
from forth_env.grading.forks import watch_forks
from forth_env.grading.gforth.backend import BACKENDS, Backend, start_backend
from forth_env.grading.gforth.place import Place
from forth_env.grading.gforth.runner import Gforth
from forth_env.grading.gforth.sandbox import TICK, Pause
from forth_env.grading.kinds import Kind
from forth_env.grading.outcome import CaseResult
from forth_env.grading.probe import encode
from forth_env.grading.pyforth import Pyforth
from forth_env.grading.verdict import GraderError, GraderName, Verdict
from forth_env.tasks import bans
from forth_env.tasks.row import TaskRow

REMEMBERED = 20_000
PULL_SECONDS = 1800
AUTO_PULL_SECONDS = 120
"""`auto` has other graders to try, so it soon gives up on a slow download."""

_UNDECIDED = ("limit", "unsupported")
_REFUSED = ("banned", "forbidden")
_STANDING = (*_REFUSED, "overrun")
"""Failures on pyforth that gforth cannot overrule."""
_NO_OPINION = (*_UNDECIDED, *_STANDING)
"""Failures on pyforth that say nothing about what the code computes."""

logger = logging.getLogger(__name__)


class Grader:
    """Grades submissions between `start` and `close`, from any thread and any forked child.

    A child never uses or closes its parent's sandboxes. It starts its own when it needs them.
    """

    def __init__(self, config: GradingConfig, place: Place | None = None) -> None:
        """`place` is where gforth runs, instead of where the named grader would run it."""
        self.config = config
        self._place = place
        self._started = False
        self._backend: Backend | None = None
        self.after_fork()
        watch_forks(self)

    def after_fork(self) -> None:
        self._verdicts: OrderedDict[bytes, Future[Verdict]] = OrderedDict()
        self._lock = threading.Lock()
        self._starting = threading.Lock()

    def start(self) -> None:
        """Choose the grader, once, and prove that it works."""
        with self._starting:
            if not self._started:
                self._backend = self._chosen()
                self._started = True

    def _chosen(self) -> Backend | None:
        name = self.config.grader
        if name == "pyforth":
            return None
        if name == "auto":
            return self._first_that_works()
        try:
            return start_backend(name, self.config, PULL_SECONDS, self._place)
        except GraderError as error:
            raise GraderError(f"the `{name}` grader cannot start: {error}") from error

    def _first_that_works(self) -> Backend | None:
        problems = []
        for name in BACKENDS:
            try:
                return start_backend(name, self.config, AUTO_PULL_SECONDS)
            except GraderError as error:
                problems.append(f"  {name}: {error}")
        logger.warning(
            "Rewards will not be confirmed by real gforth; pyforth alone grades them.\n%s\n"
            "`forth-env doctor` says more. Set `grader` to pyforth to accept this silently.",
            "\n".join(problems),
        )
        return None

    def close(self) -> None:
        with self._starting:
            self._started = False
            if self._backend:
                self._backend.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> GraderName:
        """The grader in use, which says what `auto` chose."""
        return self._backend.name if self._backend else "pyforth"

    def gforth(self, task: TaskRow, pause: Pause | None = None) -> Gforth:
        """The confirming gforth, with the `run` and `check` of a `Pyforth`. See `grade`."""
        if self._backend is None:
            raise GraderError("no real gforth is running; `forth-env doctor` says what to install")
        return Gforth(task, self._backend.host, self.config.limits, pause)

    def grade(self, task: TaskRow, code: str, pause: Pause | None = None) -> Verdict:
        """`pause` is called many times a second, also while waiting for gforth or for a sandbox.

        An exception from it kills the job at once and is passed on. That is how to abandon grading.
        """
        key = hashlib.sha256(encode(task.model_dump_json() + code)).digest()
        mine: Future[Verdict] = Future()
        while (future := self._claim(key, mine)) is not mine:
            while wait([future], TICK).not_done:
                if pause:
                    pause()
            # A fault, or the other caller's giving up, is not this submission's result.
            if not future.exception():
                return future.result()
        try:
            mine.set_result(self._grade(task, code, pause))
        except BaseException:
            with self._lock:
                self._verdicts.pop(key, None)
            mine.set_exception(GraderError("not graded"))
            raise
        return mine.result()

    def _claim(self, key: bytes, mine: Future[Verdict]) -> Future[Verdict]:
        """The verdict that is known or under way, or else `mine`, which the caller must settle."""
        if not self._started:
            raise GraderError("the grader is not running; use `with Grader(config) as grader`")
        with self._lock:
            future = self._verdicts.setdefault(key, mine)
            self._verdicts.move_to_end(key)
            if len(self._verdicts) > REMEMBERED:
                self._verdicts.popitem(last=False)
        return future

    def _grade(self, task: TaskRow, code: str, pause: Pause | None) -> Verdict:
        pyforth = Pyforth(task, self.config.dialect, pause, self.config.limits)
        pyforth.describes = False
        first = pyforth.check(code, task.test_cases)
        cost = Cost.of(code, pyforth.loading_steps, first)
        return charged(self._confirmed(pyforth, code, first, pause), cost, task.budget)

    def _confirmed(
        self, pyforth: Pyforth, code: str, first: list[CaseResult], pause: Pause | None
    ) -> Verdict:
        task = pyforth.task
        failed = any(not result.passed and _kind(result) not in _UNDECIDED for result in first)
        if self._backend is None or (failed and self.config.confirm == "passes"):
            return self._verdict(first, confirmed=False, disagreed=False)

        gforth = self.gforth(task, pause)
        gforth.describes = False
        gforth.rewinds = not pyforth.loading_allocates
        gforth.slow = any(_kind(result) == "limit" for result in first)
        with gforth.one_timeout():
            real = _confirm(gforth, code, first)
            pairs = list(zip(first, real, strict=True))
            decided = [(a, b) for a, b in pairs if _kind(a) not in _NO_OPINION]
            overruled = [a for a, b in decided if a.passed != b.passed]
            disagreed = bool(overruled) and _all_passed(first) != _all_passed(real)
            # To record a run that timed out would take a second timeout, and show nothing.
            finished = all(_kind(result) != "limit" for result in real)
            if disagreed and finished and (folder := self.config.disagreements_dir):
                without_bans = gforth.for_task(bans.unrestricted(task))
                save_disagreement(folder, without_bans, self.config.dialect, code, overruled[0])
        final = [a if _outranks(task, a, b) else b for a, b in pairs]
        return self._verdict(final, confirmed=True, disagreed=disagreed)

    def _verdict(self, results: Sequence[CaseResult], confirmed: bool, disagreed: bool) -> Verdict:
        errors = [result.outcome.error for result in results if result.outcome.error]
        passes = sum(result.passed for result in results)
        kind, reason = _why(results)
        return Verdict(
            passed=_all_passed(results),
            kind=kind,
            reason=reason,
            pass_rate=passes / len(results),
            has_error=bool(errors),
            banned_violation=any(error.kind == "banned" for error in errors),
            confirmed=confirmed,
            disagreed=disagreed,
            grader=self.name,
            gforth_version=self._backend.version if self._backend else None,
            image_digest=self._backend.image_digest if self._backend else None,
        )


def _confirm(gforth: Gforth, code: str, first: list[CaseResult]) -> list[CaseResult]:
    """gforth's result for each case. One that pyforth does not bear out has a process to itself."""
    restricted = bans.is_restricted(gforth.task)

    def could_overrule(i: int) -> bool:
        return first[i].passed if restricted else _kind(first[i]) not in _STANDING

    def settled(i: int) -> bool:
        agreed = real[i].passed == first[i].passed
        return agreed or not could_overrule(i) or _kind(real[i]) == "limit"

    # An endless loop uses up the time of the cases after it, so likely ones go last.
    order = sorted(range(len(first)), key=lambda i: _kind(first[i]) == "limit")
    undecided = [i for i in order if _kind(first[i]) in _UNDECIDED and could_overrule(i)]
    together = [i for i in order if i not in undecided]
    real = dict(zip(together, gforth.check(code, [first[i].case for i in together]), strict=True))
    # The first case of a process has it to itself already.
    alone = [i for i in together[1:] if not settled(i)] + undecided
    for n, i in enumerate(alone):
        (real[i],) = gforth.check(code, [first[i].case])
        if (error := real[i].outcome.error) and error.loading:
            real.update({later: replace(real[i], case=first[later].case) for later in alone[n:]})
            break
    return [real[i] for i in range(len(first))]


def _outranks(task: TaskRow, on_pyforth: CaseResult, on_gforth: CaseResult) -> bool:
    """Whether pyforth's failure stands. In gforth, raw memory reads can reach any word."""
    if _kind(on_pyforth) in _STANDING:
        return True
    return bans.is_restricted(task) and on_gforth.passed


def _kind(result: CaseResult) -> str | None:
    return result.outcome.error.kind if result.outcome.error else None


def _all_passed(results: Sequence[CaseResult]) -> bool:
    return all(result.passed for result in results)


def _why(results: Sequence[CaseResult]) -> tuple[Kind, str]:
    problems = Counter(result.problem for result in results if result.problem)
    if not problems:
        return "passed", f"passed all {len(results)} tests"
    # Other errors may quote a hidden input. These come from the code or the task alone.
    for result in results:
        if (error := result.outcome.error) and error.kind in _REFUSED:
            return result.kind, error.message
    if (error := results[0].outcome.error) and error.loading:
        kind: Kind = "overrun" if error.kind == "overrun" else "does-not-load"
        return kind, f"the code does not load: {error.message}"
    first = next(result.kind for result in results if not result.passed)
    return first, f"failed {problems.total()} of {len(results)} tests: {', '.join(problems)}"
