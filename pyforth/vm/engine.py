"""The dispatch loop, and how exceptions unwind.

Words that call back into Forth (`catch`, `evaluate`, the text interpreter) are generators on the
machine's frame stack, so Forth can nest them without Python recursing.
"""

from collections.abc import Iterator

from pyforth.vm import errors
from pyforth.vm.errors import Halt, Replay, Throw
from pyforth.vm.instructions import EXECUTE, RESUME, START, Routine, enter, native
from pyforth.vm.lineage import SecondTier
from pyforth.vm.machine import Machine
from pyforth.vm.processor import Try
from pyforth.vm.source import Source

_STRETCH = 2_000
"""Steps between looks at the limits and at what is hot."""
_FIRST_STRETCH = 4_000
"""The second tier could afford nothing sooner."""
_STOP = START + 8
_START_TRACING = _STOP + 8


class Stopped(Exception):
    """A run has ended early, at this place."""

    def __init__(self, cause: Throw | Halt, source: Source, calls: list[int]) -> None:
        self.cause = cause
        self.source = source
        self.calls = calls
        """The address being run, then the top of the return stack."""


class _Finished(Exception):
    pass


@native("resume")
def _RESUME(vm: Machine, s: list[int], _: None, following: int) -> int:
    frames = vm.frames
    frame = frames[-1]
    while isinstance(frame, Try):
        frames.pop()
        frame = frames[-1]
    address = next(frame[0], None)
    if address is None:
        frames.pop()
        return frame[1]
    return address


@native("stop")
def _HALT(vm: Machine, s: list[int], _: None, following: int) -> int:
    if vm.frames:
        raise Throw(errors.INVALID_ADDRESS)
    vm.fuel += 1  # Stopping is no step.
    raise _Finished


@native("trace")
def _TRACE(vm: Machine, s: list[int], _: None, following: int) -> int:
    raise Replay(RESUME)


ENTRY_CODE = {
    RESUME: (_RESUME.run, None, 0, _RESUME),
    START: (_RESUME.run, None, 0, _RESUME),
    _STOP: (_HALT.run, None, 0, _HALT),
}


def call(vm: Machine, xt: int) -> Routine:
    """In a routine, `yield from call(vm, xt)` executes a word."""
    address = enter(vm, xt, RESUME)
    if address != RESUME:
        yield address


def start_tracing(vm: Machine) -> Iterator[int]:
    """A routine that has set `vm.tracer` yields from this, to get out of the untraced loop."""
    vm.dictionary.code[_START_TRACING] = (_TRACE.run, None, 0, _TRACE)
    yield _START_TRACING


def run(vm: Machine, routine: Routine) -> None:
    """Run a routine to its end, or raise Stopped."""
    vm.frames.append((routine, _STOP))
    code, s, ip = vm.dictionary.code, vm.s, START
    lineage = vm.dictionary.lineage
    replaying, looked = False, vm.fuel + lineage.steps
    stretch = _STRETCH if lineage.jit else _FIRST_STRETCH
    try:
        while True:
            try:
                while vm.tracer and vm.fuel:
                    replaying = False
                    vm.charge(1)
                    ip = vm.tracer.step(vm, ip)
                if replaying and vm.fuel:
                    replaying = False
                    vm.fuel -= 1
                    _, operand, following, op = code[ip]
                    ip = op.run(vm, s, operand, following)
                floor = max(looked - stretch, 0)
                while vm.fuel > floor:
                    vm.fuel -= 1
                    handler, operand, following, _ = code[ip]
                    ip = handler(vm, s, operand, following)
                if ip == _STOP and not vm.frames:
                    return
                vm.charge(0 if vm.fuel else 1)
                steps, looked = looked - vm.fuel, vm.fuel
                stretch = _STRETCH
                if vm.second_tier and (count := second_tier(vm).ran(vm, steps)):
                    trail: list[int] = []
                    tokens: dict[int, int] = {}
                    while vm.fuel and vm.frames and len(trail) < count:
                        vm.fuel -= 1
                        handler, operand, following, op = code[ip]
                        trail.append(ip)
                        if ip not in vm.dictionary.compiled:
                            handler = op.run
                        if op is EXECUTE and s:
                            tokens[ip] = s[-1]
                        ip = handler(vm, s, operand, following)
                    if trail:
                        second_tier(vm).saw(vm, trail, tokens, looked - vm.fuel)
            except Replay as replay:
                ip, replaying = replay.args[0], True
            except KeyError:
                if ip in code:
                    raise
                ip = _unwind(vm, Throw(errors.INVALID_ADDRESS), ip)
            except Throw as throw:
                ip = _unwind(vm, throw, ip)
    except _Finished:
        pass
    except Halt as halt:
        raise Stopped(halt, halt.source or vm.source, [ip, *vm.r[:-65:-1]]) from None
    finally:
        vm.dictionary.lineage.steps = looked - vm.fuel
        while vm.frames:
            frame = vm.frames.pop()
            if not isinstance(frame, Try):
                frame[0].close()


def second_tier(vm: Machine) -> SecondTier:
    lineage = vm.dictionary.kin()
    if lineage.jit is None:
        assert vm.second_tier
        lineage.jit = vm.second_tier()
    return lineage.jit


def _unwind(vm: Machine, throw: Throw, ip: int) -> int:
    """Find who catches the exception, and give the address to go on from."""
    stopped = Stopped(throw, throw.source or vm.source, [ip, *vm.r[:-65:-1]])
    vm.charge(4)
    frames = vm.frames
    while frames:
        frame = frames[-1]
        if isinstance(frame, Try):
            vm.restore(frame.saved)
            vm.s.append(throw.code)
            return frame.handler
        try:
            return frame[0].throw(throw)
        except StopIteration:
            frames.pop()
            return frame[1]
        except Throw as passed:
            frames.pop()
            throw = stopped.cause = passed
    raise stopped
