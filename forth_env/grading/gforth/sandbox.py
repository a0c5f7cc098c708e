"""One warm sandbox: a process that runs supervisor.sh, fed jobs through a `Channel`.

A job's time is its CPU time plus the time that it sleeps, both read inside the sandbox. The wall
clock would also count a busy machine against it.
"""

import contextlib
import math
import re
import secrets
import time
from collections.abc import Callable, Iterator
from importlib import resources
from typing import NamedTuple

from forth_env.grading.config import GradingConfig
from forth_env.grading.gforth.place import SCRATCH, Place
from forth_env.grading.verdict import GraderError
from pyforth.vm.dialect import Dialect, dialect_named

Pause = Callable[[], None]

TICK = 0.05
"""Seconds between two calls of `pause`, and between two questions about a running job."""
START_SECONDS = 60
MIN_PATIENCE = 5
_CLOCK_TICKS = 100
_KILLED = 128 + 9
_MARKS = 5

_SUPERVISOR = resources.files(__package__).joinpath("supervisor.sh").read_text()
# The kernel hides the memory and pipes of a process whose binary it cannot read, even from its own
# user. That keeps the supervisor safe from gforth without giving it any privilege. Some emulators
# cannot run such a binary, and some folders allow none.
_BOOTSTRAP = f"""
if [ $$ = 1 ] && [ -d {SCRATCH} ]; then folder={SCRATCH}
else folder=$(mktemp -d -p {SCRATCH} 2>/dev/null || mktemp -d) || exit 1; fi
cd "$folder" || exit 1
{{ cp /bin/sh sh && chmod 111 sh && ./sh -c :; }} 2>/dev/null && shell=./sh || shell=/bin/sh
exec $shell -c "$0" supervisor "$@"
"""


class NoReply(GraderError):
    """A fault: a job gave no reply. Another sandbox may do better."""


class Breach(NoReply):
    """A fault that the job itself could have caused, since the sandbox is still there."""


class Reply(NamedTuple):
    packets: bytes
    output: bytes
    messages: bytes
    timed_out: bool
    seconds: float
    """Of CPU and of sleep, gforth's start included."""

    @property
    def complaint(self) -> str:
        """The start of gforth's messages, on one line."""
        return " ".join(self.messages[:500].decode(errors="replace").split()) or "it said nothing"


class Sandbox:
    """For one thread at a time."""

    def __init__(self, place: Place, config: GradingConfig) -> None:
        # With half of the memory, `allocate` fails before the kernel has to kill anything.
        kibibytes = int(config.sandbox.memory_gb * 2**20 / 2)
        command = ["/bin/sh", "-c", _BOOTSTRAP, _SUPERVISOR, str(kibibytes), place.gforth]
        with _as_fault():
            self._channel = place.open([*command, *_sizes(dialect_named(config.dialect))])
        self._patience = max(config.sandbox.command_timeout, MIN_PATIENCE)
        self._retire_at = time.monotonic() + 60 * config.sandbox.timeout_minutes
        self._received = bytearray()
        self._started = False
        self._mark: bytes | None = None
        """Of the job whose reply has yet to come."""
        self._cpu = 0.0
        """Seconds that all jobs so far have computed."""

    @property
    def busy(self) -> bool:
        return self._mark is not None

    @property
    def old(self) -> bool:
        return time.monotonic() >= self._retire_at

    def run(self, job: bytes, seconds: float, pause: Pause) -> Reply:
        """Run a job for at most so long. An exception from `pause` kills it, and is passed on."""
        if not self._started:
            self._await_start(pause)
        self._received.clear()
        self._mark = secrets.token_hex(16).encode()
        self._send(b"%s %d %d\n%s" % (self._mark, len(job), 2 * math.ceil(seconds) + 5, job))
        try:
            return self._await_reply(seconds, pause, self._patience)
        except NoReply:
            raise
        except BaseException:
            # Killing only the job keeps the sandbox warm. If that takes long it stays `busy`.
            with contextlib.suppress(NoReply):
                self._await_reply(0, lambda: None, patience=0.5)
            raise

    def close(self) -> None:
        self._channel.close()

    def _await_start(self, pause: Pause) -> None:
        silence = 0.0
        while b"up\n" not in self._received:
            pause()
            silence += 0 if self._receive() else TICK
            if silence > START_SECONDS:
                raise NoReply(f"the sandbox did not start within {START_SECONDS} s")
        self._started = True

    def _await_reply(self, seconds: float, pause: Pause, patience: float) -> Reply:
        mark, watch = self._mark, _Stopwatch()
        assert mark
        silence = waited = 0.0
        killed = False
        while not (self._received.endswith(mark + b"\n") and self._received.count(mark) == _MARKS):
            pause()
            if heard := self._receive():
                silence = 0
            else:
                silence, waited = silence + TICK, waited + TICK
            if silence > patience:
                raise Breach(f"the sandbox did not answer for {patience} s")
            if waited > 40 * max(patience, seconds):
                raise NoReply(f"gforth got too little CPU to finish in {waited:.0f} s")
            if killed or mark in self._received:
                continue
            # Anything sent before the job runs could be read as a part of it.
            if watch.read(self._received) and (killed := watch.seconds >= seconds):
                self._send(b"k\n")
            elif not heard and watch.may_ask():
                self._send(b"\n")
        self._mark = None
        return self._reply(mark, watch, seconds, killed)

    def _reply(self, mark: bytes, watch: "_Stopwatch", seconds: float, killed: bool) -> Reply:
        _, ending, packets, output, messages, _ = bytes(self._received).split(mark)
        times = [60 * int(m) + float(s) for m, s in re.findall(rb"(\d+)m *([\d.]+)s", ending)]
        before, self._cpu = self._cpu, sum(times[2:])
        stopped = int(ending.split()[0]) == _KILLED
        used = max(self._cpu - before, watch.computing) + watch.asleep
        if stopped and not killed and used < seconds:
            raise Breach("gforth was killed from outside, perhaps for lack of memory")
        # Each part starts with the line end of the mark before it.
        return Reply(packets[1:], output[1:], messages[1:], stopped, used)

    def _send(self, data: bytes) -> None:
        with _as_fault():
            self._channel.send(data)

    def _receive(self) -> bool:
        with _as_fault():
            data = self._channel.receive(TICK)
        self._received += data
        return bool(data)


class _Stopwatch:
    """A running job's time, from its lines of /proc/PID/stat."""

    def __init__(self) -> None:
        self.computing = self.asleep = 0.0
        self._read = 0
        self._awaited = True
        self._last = time.monotonic()

    @property
    def seconds(self) -> float:
        return self.computing + self.asleep

    def read(self, received: bytearray) -> bool:
        """Take in the new answers, and say whether the job is known to run."""
        while (end := received.find(b"\n", self._read)) >= 0:
            fields = received[self._read : end].rpartition(b")")[2].split()
            now = time.monotonic()
            if len(fields) > 12:
                self.computing = (int(fields[11]) + int(fields[12])) / _CLOCK_TICKS
                # One glimpse says little about a long gap, such as a stall of this process.
                self.asleep += min(now - self._last, 10 * TICK) * (fields[0] in b"ST")
            self._read, self._last, self._awaited = end + 1, now, False
        return self._read > 0

    def may_ask(self) -> bool:
        """Whether the last question has been answered. If so, the next is now awaited."""
        answered, self._awaited = not self._awaited, True
        return answered


def _sizes(dialect: Dialect) -> list[str]:
    """The options that give every build of gforth pyforth's stacks, and dictionary to spare."""
    stack, returns = f"{dialect.stack_cells}e", f"{dialect.return_cells}e"
    return ["-m", "16M", "-d", stack, "-f", stack, "-r", returns]


@contextlib.contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NoReply(str(error)) from error
