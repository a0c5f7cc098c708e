"""Run a task's code on pyforth: load it once, and fork the loaded machine for each case."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

import pyforth
from forth_env.grading.engine import (
    LEFT,
    MAX_RUNAWAYS,
    UNFINISHED,
    Engine,
    Inputs,
    undefined,
    while_loading,
)
from forth_env.grading.outcome import Failure, Outcome
from forth_env.grading.probe import MAX_PEEK, Observation, Peek, Probe
from forth_env.tasks import bans
from forth_env.tasks.row import RowLimits, TaskRow
from pyforth.vm.errors import DICTIONARY_OVERFLOW

_ALLOCATED = Failure("banned", "to allocate memory is banned in this task")
_GREW = Failure("banned", "to compile or allocate while the word runs is banned in this task")


class Pyforth(Engine):
    """pyforth, set up for one task. `limits` apply where the task sets none.

    Calls of `run` share one machine, as at a Forth prompt. `check` always starts afresh.
    """

    def __init__(
        self,
        task: TaskRow,
        dialect: str = "0.7.9",
        pause: Callable[[], None] | None = None,
        limits: RowLimits | None = None,
    ) -> None:
        super().__init__(task, limits)
        self.loading_steps = 0
        """What it took to load the code of the latest `check`."""
        self.loading_allocates = True
        """Whether that code may keep state outside the dictionary."""
        self._pause = pause
        self._trace_lines = 0
        self._new_machine = partial(
            pyforth.Forth, dialect=dialect, limits=self.limits, banned=self.refused, pause=pause
        )

    @cached_property
    def _machine(self) -> pyforth.Forth:
        return self._new_machine()

    def trace(self, code: str, inputs: Inputs | None = None, lines: int = 60) -> Outcome:
        """Like `run`, with the first and last words that ran. With `inputs`, those of the call."""
        self._trace_lines = lines
        try:
            return self.run(code, inputs)
        finally:
            self._trace_lines = 0

    def _run(self, code: bytes, probe: Probe | None) -> Observation:
        if probe is None:
            seen = self._observation(self._machine.run(code, trace=self._trace_lines))
            if self._machine.compiling:
                self._machine.reset()
                seen = seen._replace(error=seen.error or UNFINISHED)
            return while_loading(seen)
        loaded, words = self._load(self._machine, code)
        if loaded.error:
            return loaded
        seen = self._call(self._machine, words, probe)
        return seen._replace(
            output=loaded.output + seen.output,
            warnings=[*loaded.warnings, *seen.warnings],
            trace=[*loaded.trace, *seen.trace],
        )

    def _observe(self, code: bytes, probes: list[Probe]) -> Iterator[Observation]:
        forth = self._new_machine()
        seen, words = self._load(forth, code)
        self.loading_steps = seen.steps
        self.loading_allocates = forth.has_heap or seen.error is not None
        warnings, in_place = seen.warnings, bans.works_in_place(self.task)
        if in_place and forth.has_heap and not seen.error:
            seen = while_loading(Observation(error=_ALLOCATED))
        still = bans.forbids_growth(self.task)
        runaways = MAX_RUNAWAYS if seen.error else 0
        for probe in probes:
            if runaways < MAX_RUNAWAYS:
                if self._pause:
                    self._pause()
                twin = forth.fork()
                # A snippet may make variables of its own.
                if in_place and probe.snippet is None:
                    twin.seal_dictionary()
                seen = self._call(twin, words, probe, still and probe.snippet is None)
                if warnings:
                    seen = seen._replace(warnings=[*warnings, *seen.warnings])
                runaways += bool(seen.error and seen.error.kind == "limit")
            yield seen

    def _load(self, forth: pyforth.Forth, code: bytes) -> tuple[Observation, dict[str, int]]:
        result = forth.run(code)
        seen = self._observation(result)
        words = {word: xt for word in self.words if (xt := forth.find(word)) is not None}
        missing = (undefined(word) for word in self.words if word not in words)
        error = seen.error or _unfinished(forth, result) or next(missing, None)
        forth.reset()
        return while_loading(seen._replace(stack=(), floats=(), error=error)), words

    def _call(
        self, forth: pyforth.Forth, words: dict[str, int], probe: Probe, still: bool = False
    ) -> Observation:
        try:
            arena = forth.store(probe.arena) if probe.arena else 0
        except ValueError:
            return Observation(error=Failure("limit", "the inputs exceed the memory limit"))
        if still:
            forth.stop_growth()
        stack = probe.cells[:]
        for position in probe.addresses:
            stack[position] += arena
        forth.set_floors(probe.guard_cells, probe.guard_floats)
        if probe.snippet is None:
            word = words[self.task.word_to_call]
            result = forth.execute(word, stack, probe.floats, trace=self._trace_lines)
        else:
            result = forth.run_trusted(probe.snippet, words, stack, probe.floats)
        if still and result.error and result.error.code == DICTIONARY_OVERFLOW:
            return self._observation(result)._replace(error=_GREW)
        if result.error:
            return self._observation(result)
        if error := _unfinished(forth, result):
            return self._observation(result)._replace(error=error)
        after = _read(forth, arena, len(probe.arena))
        if after is None:
            freed = Failure("throw", "an input's memory was freed", code=-9)
            return self._observation(result)._replace(error=freed)
        peeked = [_peek(forth, result.stack, peek) for peek in probe.peeks]
        return self._observation(result, after, peeked)

    def _observation(
        self, result: pyforth.Result, arena: bytes = b"", peeked: Sequence[bytes | None] = ()
    ) -> Observation:
        stack, floats, output, steps, error, _, warnings, trace = result
        failure = None
        if error and error.kind == "banned":
            failure = self._refusal(error.word or "")
        elif error:
            failure = Failure(error.kind, error.message, error.code, error.word)
        return Observation(stack, floats, output, failure, arena, peeked, steps, warnings, trace)


def _unfinished(forth: pyforth.Forth, result: pyforth.Result) -> Failure | None:
    if result.ended:
        return LEFT
    return UNFINISHED if forth.compiling else None


def _peek(forth: pyforth.Forth, stack: Sequence[int], peek: Peek) -> bytes | None:
    if peek.position + (peek.length is None) >= len(stack):
        return None
    length = stack[peek.position + 1] if peek.length is None else peek.length
    if not 0 <= length <= MAX_PEEK:
        return None
    return _read(forth, stack[peek.position], length * peek.width)


def _read(forth: pyforth.Forth, address: int, size: int) -> bytes | None:
    try:
        return forth.fetch(address, size) if size else b""
    except ValueError:
        return None
