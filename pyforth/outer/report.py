"""Error messages in gforth's form: the place, the cause, the line with the word marked."""

from pyforth.outer import backtrace, overruns
from pyforth.vm import errors
from pyforth.vm.engine import Stopped
from pyforth.vm.errors import Overrun, Throw
from pyforth.vm.machine import Machine
from pyforth.vm.source import Source

_CONTEXT = 100
"""Bytes of a long line that are shown on either side of the word."""
_CALLS_SHOWN = 8
_SOURCES_SHOWN = 4


def describe(vm: Machine, stopped: Stopped) -> str:
    cause, source = stopped.cause, stopped.source
    frames = backtrace.frames(vm.dictionary, stopped.calls)
    if isinstance(cause, Overrun):
        text = overruns.explain(vm, cause, frames, source)
    else:
        text = throw_message(vm, cause.code) if isinstance(cause, Throw) else cause.message
    lines: list[str] = []
    outer = source.outer
    while outer and outer.name and len(lines) < _SOURCES_SHOWN:
        lines.insert(0, f"in file included from {outer.place(vm.dialect)}")
        outer = outer.outer
    heading = vm.dialect.error_label + text
    lines += (
        [f"{source.place(vm.dialect)}: {heading}", _marked(source)] if source.name else [heading]
    )
    if frames:
        lines += ["Backtrace:", *(f"  {frame}" for frame in frames[:_CALLS_SHOWN])]
    if len(frames) > _CALLS_SHOWN:
        lines.append("  ...")
    return "\n".join(lines)


def throw_message(vm: Machine, code: int) -> str:
    custom: bytes | None = vm.notes.get(("exception", code))
    if custom is not None:
        return _text(custom[: 10 * _CONTEXT])
    return errors.MESSAGES.get(code) or f"error {vm.dialect.decimal_mark}{code}"


def last_name(source: Source) -> str:
    start, stop = source.token
    return _text(source.buffer[start : min(stop, start + _CONTEXT)])


def _marked(source: Source) -> str:
    start, stop = source.token
    start, stop = max(start, source.start), max(stop, source.start)
    before = source.buffer[max(source.start, start - _CONTEXT) : start]
    after = source.buffer[stop : min(source.end, stop + _CONTEXT)]
    return f"{_text(before)}>>>{last_name(source)}<<<{_text(after)}"


def _text(raw: bytes | bytearray) -> str:
    return raw.decode(errors="replace")
