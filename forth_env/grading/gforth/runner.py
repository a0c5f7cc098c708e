"""Run a task's code on real gforth.

One process runs many cases, and loads the code again for each. When a case ends that process, a
new one takes the cases that are left.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import NamedTuple

from forth_env.grading.engine import (
    MAX_RUNAWAYS,
    UNFINISHED,
    Engine,
    undefined,
    while_loading,
)
from forth_env.grading.gforth.pool import Pool
from forth_env.grading.gforth.protocol import Packet, Tag, read_packets, write_job
from forth_env.grading.gforth.sandbox import Pause, Reply
from forth_env.grading.outcome import Failure
from forth_env.grading.probe import CELL, Observation, Probe, decode
from forth_env.tasks.row import RowLimits, TaskRow

_ENDED = Failure("incomplete", "gforth ended: the code left through `bye` or `quit`, or crashed")
_BROKE = Failure("incomplete", "the code broke the sandbox that it ran in, on every try")
_DRIVER_LINES = re.compile(
    r"(?m)^in file included from job\.fs.*\n|^job\.fs[:\d]* (error: )?|\n>>>main<<<"
)


class Host(NamedTuple):
    """A gforth that takes jobs."""

    pool: Pool
    built_ins: frozenset[str]
    """The names of its words, in lower case."""
    room: int
    """Bytes of dictionary that a submission is given."""


class Gforth(Engine):
    """A sandboxed gforth, set up for one task. Nothing lasts from one call to the next.

    Each call has one timeout, however many processes it takes. `pause` is called many times a
    second while a call waits, and an exception from it kills the job and ends the call.
    """

    def __init__(
        self, task: TaskRow, host: Host, limits: RowLimits | None = None, pause: Pause | None = None
    ) -> None:
        super().__init__(task, limits, host.built_ins)
        self._host = host
        self._limits = limits
        self._pause = pause or (lambda: None)
        self._seconds = task.command_timeout or host.pool.config.sandbox.command_timeout
        self._timeout = Failure("limit", f"the code ran for more than {self._seconds} s")
        self._left: float | None = None
        """Seconds, while a timeout is running."""
        self.rewinds = False
        """Whether the code is known to keep all its state in the dictionary. To put that back
        between cases is much quicker than to load the code again."""
        self.slow = False
        """Whether the code is likely to use up its time, so that other code should go first."""

    @contextmanager
    def one_timeout(self, seconds: float | None = None) -> Iterator[None]:
        """The calls inside this share a single timeout: the task's, or so many seconds."""
        if self._left is not None:
            yield
            return
        self._left = seconds or self._seconds
        try:
            yield
        finally:
            self._left = None

    def for_task(self, task: TaskRow) -> "Gforth":
        """The same gforth and what is left of its timeout, under another task's rules."""
        other = Gforth(task, self._host, self._limits, self._pause)
        other._left = self._left
        return other

    def _run(self, code: bytes, probe: Probe | None) -> Observation:
        probes = [probe] if probe else []
        with self.one_timeout():
            reply = self._job(code, probes)
        if isinstance(reply, Failure):
            return while_loading(Observation(error=reply))
        seen = next(self._read(reply, probes))
        seen = seen._replace(output=reply.output[: self.limits.output])
        return seen if probe else while_loading(seen)

    def _observe(self, code: bytes, probes: list[Probe]) -> Iterator[Observation]:
        with self.one_timeout():
            return iter(list(self._observe_all(code, probes)))

    def _observe_all(self, code: bytes, probes: list[Probe]) -> Iterator[Observation]:
        runaways = 0
        while probes:
            reply = self._job(code, probes)
            if isinstance(reply, Failure):
                yield from repeat(Observation(error=reply), len(probes))
                return
            for seen in self._read(reply, probes):
                yield seen
                probes = probes[1:]
                if seen.error and (seen.error.kind != "throw" or seen.error.loading):
                    runaways += 1
                    if seen.error.loading or runaways == MAX_RUNAWAYS:
                        yield from repeat(seen, len(probes))
                        return

    def _job(self, code: bytes, probes: list[Probe]) -> Reply | Failure:
        assert self._left is not None
        if self._left <= 0:
            return self._timeout
        host = self._host
        job = write_job(
            host.built_ins, code, self.words, self.refused, host.room, probes, self.rewinds
        )
        control = write_job(host.built_ins, b"", self.words, self.refused, host.room, [])
        reply = host.pool.run(job, self._left, self._pause, self.slow, control)
        self._left = 0 if reply is None or reply.timed_out else self._left - reply.seconds
        return reply or _BROKE

    def _read(self, reply: Reply, probes: list[Probe]) -> Iterator[Observation]:
        """An observation for each probe that this process began, and at least one."""
        # Once a case has begun, the code is known to load.
        loading, start, count = bool(probes), 0, 0
        for packet in read_packets(reply.packets):
            if packet.tag == Tag.RETIRED and count:
                return
            if packet.tag in (Tag.READY, Tag.LOADED):
                loading, start = loading and packet.tag == Tag.READY, packet.printed
                continue
            seen = self._observation(packet, reply, probes[count] if probes else None)
            yield self._finish(seen, reply.output[start : packet.printed], loading)
            start, count = packet.printed, count + 1
            if count >= len(probes) or packet.tag not in (Tag.RETURNED, Tag.THREW):
                return
        ended = Observation(error=self._timeout if reply.timed_out else _ENDED)
        yield self._finish(ended, reply.output[start:], loading)

    def _finish(self, seen: Observation, output: bytes, loading: bool) -> Observation:
        limit = self.limits.output
        if limit is not None and len(output) > limit and seen.error != self._timeout:
            seen = Observation(error=Failure("limit", f"the output is over {limit} bytes"))
        if output:
            seen = seen._replace(output=output[:limit])
        return while_loading(seen) if loading else seen

    def _observation(self, packet: Packet, reply: Reply, probe: Probe | None) -> Observation:
        # The code shares a process with the driver, so a packet may hold anything.
        try:
            if packet.tag == Tag.RETURNED:
                return _state(packet, probe)
            return Observation(error=self._failure(packet, reply))
        except (LookupError, ValueError, struct.error):
            return Observation(error=_ENDED)

    def _failure(self, packet: Packet, reply: Reply) -> Failure:
        match packet.tag:
            case Tag.THREW:
                code, start, end = map(packet.number, range(3))
                message = _DRIVER_LINES.sub("", decode(reply.messages[start:end][:2000])).strip()
                word = re.search(r">>>(.*)<<<", message) if code == -13 else None
                return Failure("throw", message or f"error {code}", code, word and word[1])
            case Tag.REFUSED:
                return self._refusal(self.refused[packet.number(0)])
            case Tag.UNDEFINED:
                return undefined(self.words[packet.number(0)])
            case Tag.UNFINISHED:
                return UNFINISHED
        return _ENDED


def _state(packet: Packet, probe: Probe | None) -> Observation:
    stack, floats, arena, *peeked = packet.fields
    if stack is None or floats is None or arena is None:
        raise ValueError("a field is missing")
    if probe and (len(arena), len(peeked)) != (len(probe.arena), len(probe.peeks)):
        raise ValueError("the packet is not of this probe")
    if probe and any(len(b or b"") % p.width for b, p in zip(peeked, probe.peeks, strict=True)):
        raise ValueError("an array is cut short")
    return Observation(
        stack=struct.unpack(f"<{len(stack) // CELL}q", stack)[::-1],
        floats=struct.unpack(f"<{len(floats) // CELL}d", floats)[::-1],
        arena=arena,
        peeked=peeked,
    )
