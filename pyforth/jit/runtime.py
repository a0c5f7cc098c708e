"""What compiled code calls when it runs low on fuel, and when it faults.

Compiled code tests for no fault. It lets Python raise, and the traceback then tells where each
frame was. The stacks are rebuilt from the frames' variables, and the first tier does the
instruction again, with its own error or its slower way.
"""

import functools
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from pyforth.jit.values import Value
from pyforth.vm import engine
from pyforth.vm.errors import Replay
from pyforth.vm.template import STACKS

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

WINDOW = 50_000
"""Steps that compiled code takes from the machine at a time. It can pause between two windows."""


class Snapshot(NamedTuple):
    """The state before an instruction, in terms of a frame's variables."""

    ip: int
    fuel: str
    stacks: list[list[Value]]
    """What takes the place of the items that the frame has loaded."""
    loaded: tuple[int, ...]
    word: int | None
    """The recursive word that the frame is a call of."""
    waiting: "Snapshot | None" = None
    """For a call: the caller's part of the state while the callee runs."""


class _OutOfFuel(Exception):
    pass


class _HostFailed(Exception):
    pass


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


def nesting(vm: "Machine", growth: int) -> int:
    """How many calls, each of which adds this much to any stack, surely fit."""
    used = max(len(vm.s), len(vm.r), len(vm.f), len(vm.l), len(vm.g))
    return (min(vm.stack_room, vm.return_room) - used) // growth - 3


@functools.lru_cache(maxsize=256)
def _expression(text: str) -> CodeType:
    return compile(text, "<snapshot>", "eval")


def recover(vm: "Machine", error: Exception, snapshots: dict[int, Snapshot]) -> NoReturn:
    if isinstance(error, _HostFailed) and error.__cause__:
        raise error.__cause__
    frames: list[tuple[Snapshot, dict[str, Any]]] = []
    trace = error.__traceback__
    assert trace
    scope = trace.tb_frame.f_globals
    while trace and trace.tb_frame.f_globals is scope:
        if trace.tb_lineno not in snapshots:
            raise error
        frames.append((snapshots[trace.tb_lineno], dict(trace.tb_frame.f_locals)))
        trace = trace.tb_next

    innermost, variables = frames[-1]
    vm.fuel += eval(_expression(innermost.fuel), scope, variables)
    for index, (snapshot, variables) in enumerate(frames, 1):
        state = snapshot.waiting if snapshot.waiting and index < len(frames) else snapshot
        for name, values, loaded in zip(STACKS, state.stacks, state.loaded, strict=True):
            if values or loaded:
                stack = getattr(vm, name)
                text = f"[{', '.join(value.cell for value in values)}]"
                stack[len(stack) - loaded :] = eval(_expression(text), scope, variables)
    if not isinstance(error, _OutOfFuel):
        engine.second_tier(vm).faulted(vm, innermost, len(frames))
    raise Replay(innermost.ip)
