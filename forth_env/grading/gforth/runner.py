"""Run a task's code on real gforth.

One process runs many cases, and loads the code again for each. When a case ends that process, a
new one takes the cases that are left.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

from forth_env.grading.engine import (
    MAX_RUNAWAYS,
    UNFINISHED,
    Engine,
    undefined,
    while_loading,
)
from forth_env.grading.gforth.pool import Pool
from forth_env.grading.gforth.protocol import Packet, Tag, read_records, write_job
from forth_env.grading.gforth.sandbox import Reply
from forth_env.grading.outcome import Failure
from forth_env.grading.probe import CELL, Observation, Probe, decode
from forth_env.tasks.row import RowLimits, TaskRow

_ENDED = Failure("incomplete", "gforth ended: the code left through `bye` or `quit`, or crashed")
_DRIVER_LINES = re.compile(
    r"(?m)^in file included from job\.fs.*\n|^job\.fs[:\d]* (error: )?|\n>>>main<<<"
)


class Gforth(Engine):
    """A sandboxed gforth, set up for one task. Nothing lasts from one call to the next."""

    def __init__(self, task: TaskRow, pool: Pool, limits: RowLimits | None = None) -> None:
        super().__init__(task, limits)
        self._pool = pool
        seconds = pool.config.command_timeout
        self._timeout = Failure("limit", f"the code ran for more than {seconds} s")

    def _run(self, code: bytes, probe: Probe | None) -> Observation:
        probes = [probe] if probe else []
        reply = self._pool.run(write_job(code, self.words, self.refused, probes))
        seen = next(self._read(reply, probes))
        seen = replace(seen, output=reply.output[: self.limits.output])
        return seen if probe else while_loading(seen)

    def _observe(self, code: bytes, probes: list[Probe]) -> Iterator[Observation]:
        runaways = 0
        while probes:
            reply = self._pool.run(write_job(code, self.words, self.refused, probes))
            for seen in self._read(reply, probes):
                yield seen
                probes = probes[1:]
                if seen.error and (seen.error.kind != "throw" or seen.error.loading):
                    runaways += 1
                    final = seen.error.loading or seen.error == self._timeout
                    if final or runaways == MAX_RUNAWAYS:
                        yield from repeat(seen, len(probes))
                        return

    def _read(self, reply: Reply, probes: list[Probe]) -> Iterator[Observation]:
        """An observation for each probe that this process began, and at least one."""
        # Once a case has begun, the code is known to load.
        loading, start, count = bool(probes), 0, 0
        for record in read_records(reply.records):
            if record.tag == Tag.RETIRED and count:
                return
            if record.tag in (Tag.READY, Tag.LOADED):
                loading, start = loading and record.tag == Tag.READY, record.printed
                continue
            seen = self._observation(record, reply, probes[count] if probes else None)
            yield self._finish(seen, reply.output[start : record.printed], loading)
            start, count = record.printed, count + 1
            if count >= len(probes) or record.tag not in (Tag.RETURNED, Tag.THREW):
                return
        ended = Observation(error=self._timeout if reply.timed_out else _ENDED)
        yield self._finish(ended, reply.output[start:], loading)

    def _finish(self, seen: Observation, output: bytes, loading: bool) -> Observation:
        limit = self.limits.output
        if limit is not None and len(output) > limit and seen.error != self._timeout:
            seen = Observation(error=Failure("limit", f"the output is over {limit} bytes"))
        seen = replace(seen, output=output[:limit])
        return while_loading(seen) if loading else seen

    def _observation(self, record: Packet, reply: Reply, probe: Probe | None) -> Observation:
        # The code shares a process with the driver, so a record may hold anything.
        try:
            if record.tag == Tag.RETURNED:
                return _state(record, probe)
            return Observation(error=self._failure(record, reply))
        except (LookupError, ValueError, struct.error):
            return Observation(error=_ENDED)

    def _failure(self, record: Packet, reply: Reply) -> Failure:
        match record.tag:
            case Tag.THREW:
                code, start, end = map(record.number, range(3))
                message = _DRIVER_LINES.sub("", decode(reply.messages[start:end][:2000])).strip()
                word = re.search(r">>>(.*)<<<", message) if code == -13 else None
                return Failure("throw", message or f"error {code}", code, word and word[1])
            case Tag.REFUSED:
                return self._refusal(self.refused[record.number(0)])
            case Tag.UNDEFINED:
                return undefined(self.words[record.number(0)])
            case Tag.UNFINISHED:
                return UNFINISHED
        return _ENDED


def _state(record: Packet, probe: Probe | None) -> Observation:
    stack, floats, arena, *peeked = record.fields
    if stack is None or floats is None or arena is None:
        raise ValueError("a field is missing")
    if probe and (len(arena), len(peeked)) != (len(probe.arena), len(probe.peeks)):
        raise ValueError("the record is not of this probe")
    if probe and any(len(b or b"") % p.width for b, p in zip(peeked, probe.peeks, strict=True)):
        raise ValueError("an array is cut short")
    return Observation(
        stack=struct.unpack(f"<{len(stack) // CELL}q", stack)[::-1],
        floats=struct.unpack(f"<{len(floats) // CELL}d", floats)[::-1],
        arena=arena,
        peeked=peeked,
    )
