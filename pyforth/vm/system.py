"""The system's own variables and buffers, at the start of data space."""

import struct
from collections.abc import Callable
from typing import TYPE_CHECKING

from pyforth.vm.cells import CELL, aligned
from pyforth.vm.memory import DATA_BASE, FENCED, NEAR_FENCE

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

get_cell: Callable[[bytearray, int], tuple[int]] = struct.Struct("<q").unpack_from
put_cell = struct.Struct("<q").pack_into

IMAGE = bytearray()
"""What data space holds in a new machine."""
FENCES = bytearray()
"""The mark of each of those bytes."""


class Variable:
    """A cell of system state. Forks copy it with the rest of memory.

    gforth has other neighbours for it, so a store that misses it meets a fence, unless it is
    `joined` to the variable before it.
    """

    __slots__ = ("address", "offset")

    def __init__(self, initial: int = 0, joined: bool = False) -> None:
        if not joined:
            gap = reserve(CELL)
            FENCES[gap:] = [FENCED] * CELL
            if gap:
                FENCES[gap - CELL + 1 : gap] = [NEAR_FENCE] * (CELL - 1)
        self.offset = reserve(CELL)
        self.address = DATA_BASE + self.offset
        self.set(IMAGE, initial)

    def get(self, data: bytearray) -> int:
        return get_cell(data, self.offset)[0]

    def set(self, data: bytearray, cell: int) -> None:
        put_cell(data, self.offset, cell)


def reserve(size: int) -> int:
    """The offset of a new system buffer."""
    IMAGE.extend(bytes(aligned(size)))
    FENCES.extend(bytes(aligned(size)))
    return len(IMAGE) - aligned(size)


Getter = Callable[["Machine"], int]
Setter = Callable[["Machine", int], None]
REGISTERS: dict[int, tuple[Getter, Setter]] = {}
"""Variables, such as `dp`, whose value the machine keeps outside memory. By address."""


def register(get: Getter, put: Setter) -> int:
    address = 0x7E00_0000_0000 + CELL * len(REGISTERS)
    REGISTERS[address] = get, put
    return address


POSTPONING = -2
"""The value of `state` between `]]` and `[[`."""

STATE = Variable()
BASE = Variable(10)
TO_IN = Variable()
DPL = Variable(-1)
LOCKED_WHEN_BANNED = {b"state": STATE, b"base": BASE, b">in": TO_IN}
"""The address of one would lead to the others."""
WARNINGS = Variable(-1)
POINT_MAKES_DOUBLE = Variable(-1)
