"""Warm sandboxes that threads share. A fault is retried in a new sandbox, and then blamed."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tenacity import (
    Retrying,
    before_sleep_log,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from forth_env.grading.config import GradingConfig
from forth_env.grading.forks import watch_forks
from forth_env.grading.gforth.place import Place
from forth_env.grading.gforth.protocol import has_begun
from forth_env.grading.gforth.sandbox import TICK, Breach, NoReply, Pause, Reply, Sandbox
from forth_env.grading.verdict import GraderError

ATTEMPTS = 4
_CONTROL_SECONDS = 30

logger = logging.getLogger(__name__)


class Pool:
    def __init__(self, place: Place, config: GradingConfig, first: Sandbox) -> None:
        self.config = config
        self.start_seconds = 0.0
        """What a job costs before it reaches the submission, which is not charged for that."""
        self._place = place
        self._closed = False
        self._idle: list[Sandbox]
        self.after_fork()
        self._idle.append(first)
        watch_forks(self)

    def after_fork(self) -> None:
        self._changed = threading.Condition()
        self._idle = []
        self._busy = 0
        self._queue: list[float] = []

    def run(
        self, job: bytes, seconds: float, pause: Pause, slow: bool, control: bytes
    ) -> Reply | None:
        """The reply of a gforth that got as far as the submission, and gave it so many seconds.

        None means that the job itself is at fault: it broke the protocol on every try, in
        sandboxes that had just passed `control`, which is the same job without the submission.
        A job that is likely to be `slow` lets others go first, for as long as it may run.
        """

        def wait() -> None:
            if self._closed:
                raise GraderError("the grader was closed")
            pause()

        def sleep(delay: float) -> None:
            for _ in range(round(delay / TICK)):
                wait()
                time.sleep(TICK)

        retrying = Retrying(
            retry=retry_if_exception_type(NoReply),
            stop=stop_after_attempt(ATTEMPTS),
            wait=wait_exponential(multiplier=0.25),
            sleep=sleep,
            before_sleep=before_sleep_log(logger, logging.INFO),
            reraise=True,
        )
        turn = time.monotonic() + seconds * slow
        grace = 2 * self.start_seconds + 2 * TICK
        breaches = 0
        try:
            for attempt in retrying:
                again = attempt.retry_state.attempt_number > 1
                with attempt, self._slot(turn, wait), self._sandbox(fresh=again) as sandbox:
                    if again:
                        _begun(sandbox.run(control, _CONTROL_SECONDS, wait))
                    try:
                        reply = _begun(sandbox.run(job, seconds + grace, wait))
                    except Breach:
                        breaches += 1
                        raise
        except NoReply as fault:
            if breaches == ATTEMPTS:
                return None
            raise GraderError(f"gforth could not be run: {fault}") from fault
        return reply._replace(seconds=max(reply.seconds - self.start_seconds, 0))

    @contextmanager
    def _slot(self, turn: float, wait: Pause) -> Iterator[None]:
        """Hold one of the pool's slots. They go to the earliest `turn` first."""

        def is_next() -> bool:
            return self._busy < self.config.sandbox.pool_size and turn == min(self._queue)

        with self._changed:
            self._queue.append(turn)
        held = False
        try:
            while not held:
                with self._changed:
                    held = self._changed.wait_for(is_next, TICK)
                    self._busy += held
                if not held:
                    wait()
        finally:
            with self._changed:
                self._queue.remove(turn)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._busy -= 1
                self._changed.notify_all()

    @contextmanager
    def _sandbox(self, fresh: bool) -> Iterator[Sandbox]:
        with self._changed:
            if self._closed:
                raise GraderError("the grader was closed")
            sandbox = self._idle.pop() if self._idle else None
        # What broke one sandbox has often broken its idle neighbours too.
        if sandbox and (fresh or sandbox.old):
            sandbox.close()
            sandbox = None
        sandbox = sandbox or Sandbox(self._place, self.config)
        broken = False
        try:
            yield sandbox
        except NoReply:
            broken = True
            raise
        finally:
            if broken or sandbox.busy:
                sandbox.close()
            else:
                with self._changed:
                    self._idle.append(sandbox)

    def close(self) -> None:
        """End every sandbox. Jobs under way raise `GraderError`."""
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._busy)
            idle, self._idle = self._idle, []
        for sandbox in idle:
            sandbox.close()


def _begun(reply: Reply) -> Reply:
    if not has_begun(reply.packets):
        raise Breach(f"it stopped before it read the submission: {reply.complaint}")
    return reply
