"""What compiled code calls when it runs low on fuel, and when it faults.

Compiled code tests for no fault. It lets Python raise, and the traceback then tells where each
frame was. The stacks are rebuilt from the frames' variables, and the first tier does the
instruction again, with its own error or its slower way.
"""

import functools
import sys
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from pyforth.jit.values import Value
from pyforth.vm import engine
from pyforth.vm.errors import Replay
from pyforth.vm.memory import DATA_BASE, HEAP_BASE
from pyforth.vm.template import HELPERS

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

WINDOW = 50_000
"""Steps that compiled code takes from the machine at a time. It can pause between two windows."""
FRAME_CELLS = 4
"""A recursive call counts as taking at least this many cells."""
_HOST_FRAMES, _SPARE_FRAMES = 200, 150


class Snapshot(NamedTuple):
    """The state before an instruction, in terms of a frame's variables."""

    ip: int
    steps: int
    """Taken and not yet subtracted from the fuel."""
    stacks: list[list[Value]]
    """What takes the place of the items that the frame has loaded."""
    loaded: tuple[int, ...]
    word: int | None
    """The function that the frame is a call of."""
    waiting: list[list[Value]] | None
    """For a call: the caller's part of the stacks while the callee runs."""


class _OutOfFuel(Exception):
    pass


class _HostFailed(Exception):
    pass


def new_scope(snapshots: dict[int, Snapshot], first_line: int) -> dict[str, Any]:
    """The globals of compiled code. Each snapshot holds from its line, counted from the first."""
    return {"__builtins__": _vocabulary(), "snapshots": snapshots, "first_line": first_line}


@functools.cache
def _vocabulary() -> dict[str, Any]:
    own = (refuel, recover, whole, python_room, min, Exception)
    return HELPERS | {function.__name__: function for function in own}


def whole(data: bytearray, heap: bytearray, address: int, size: int) -> bytearray:
    """These bytes, if they all lie in data space or in the heap."""
    buffer, start = (
        (data, address - DATA_BASE) if address >= DATA_BASE else (heap, address - HEAP_BASE)
    )
    if size and not 0 <= start <= len(buffer) - size:
        raise IndexError
    return buffer[start : start + size]


def python_room() -> int:
    """How deep compiled code may recurse, as cells of a stack.

    At Python's own limit any line could raise, and only some have a snapshot.
    """
    try:
        sys._getframe(_HOST_FRAMES)
    except ValueError:
        return (sys.getrecursionlimit() - _HOST_FRAMES - _SPARE_FRAMES) * FRAME_CELLS
    return 0


def refuel(vm: "Machine", fuel: int, needed: int) -> int:
    total = vm.fuel + fuel
    if total < needed:
        raise _OutOfFuel
    vm.fuel = total
    try:
        vm.charge(0)
    except Exception as error:
        raise _HostFailed from error
    taken = min(total, needed + WINDOW)
    vm.fuel -= taken
    return taken


@functools.lru_cache(maxsize=512)
def _expression(text: str) -> CodeType:
    return compile(text, "<snapshot>", "eval")


def recover(vm: "Machine", error: Exception) -> NoReturn:
    if isinstance(error, _HostFailed) and error.__cause__:
        raise error.__cause__
    if isinstance(error, RecursionError):
        raise error
    frames: list[tuple[Snapshot, dict[str, Any]]] = []
    trace = error.__traceback__
    while trace and "snapshots" in (scope := trace.tb_frame.f_globals):
        snapshots, line = scope["snapshots"], trace.tb_lineno - scope["first_line"]
        while line not in snapshots:
            if line < 0:
                raise error
            line -= 1
        frames.append((snapshots[line], dict(trace.tb_frame.f_locals)))
        trace = trace.tb_next

    innermost, variables = frames[-1]
    vm.fuel += variables["fuel"] - innermost.steps
    stacks: tuple[list[Any], ...] = (vm.s, vm.r, vm.f, vm.l, vm.g)
    scope = {"__builtins__": _vocabulary()}
    for index, (snapshot, variables) in enumerate(frames, 1):
        state = snapshot.waiting if snapshot.waiting and index < len(frames) else snapshot.stacks
        for stack, values, loaded in zip(stacks, state, snapshot.loaded, strict=True):
            if values or loaded:
                stack[len(stack) - loaded :] = [_worth(x, scope, variables) for x in values]
    if not isinstance(error, _OutOfFuel):
        engine.second_tier(vm).faulted(vm, innermost.ip, innermost.word, len(frames))
    raise Replay(innermost.ip)


def _worth(value: Value, scope: dict[str, Any], variables: dict[str, Any]) -> Any:
    if value.span and value.span[0] == value.span[1]:
        return value.span[0]
    text = value.cell
    return variables[text] if text in variables else eval(_expression(text), scope, variables)
