"""The part of a test case that a Forth is given, and the raw facts that it gives back.

A probe holds no expected value, so code that reads all of its process's memory learns no answer.
Strings and arrays lie in one arena. Random guards lie around each of them and under both stacks.
"""

import random
import struct
from collections.abc import Sequence
from typing import NamedTuple, Self

from forth_env.grading.outcome import Failure
from forth_env.tasks.row import Block, Case, Value

CELL = 8
GUARD_CELLS = 4
GUARD_FLOATS = 2
GUARD_BYTES = 64
MAX_PEEK = 1 << 20
_GUARD_STOCK = 1021


class Peek(NamedTuple):
    """Memory to read after the call, at an address that the word leaves."""

    position: int
    """Of the address, from the bottom of the stack. Guards count."""
    width: int
    """Bytes in an element."""
    length: int | None
    """Elements. None takes the number from the cell above the address."""


class Probe(NamedTuple):
    cells: list[int]
    """The stack, guards first."""
    addresses: list[int]
    """Positions in `cells` that are offsets into the arena."""
    floats: list[float]
    arena: bytes
    spans: dict[int, slice]
    """Where each string or array input lies in the arena."""
    peeks: list[Peek]
    snippet: str | None
    guard_cells: int
    guard_floats: int


class Observation(NamedTuple):
    stack: Sequence[int] = ()
    floats: Sequence[float] = ()
    output: bytes = b""
    error: Failure | None = None
    arena: bytes = b""
    peeked: Sequence[bytes | None] = ()
    """One for each peek. None where there was nothing to read."""
    steps: int = 0
    warnings: Sequence[str] = ()
    trace: Sequence[str] = ()


class Guards(NamedTuple):
    cells: list[int]
    floats: list[float]
    stock: bytes

    @classmethod
    def drawn(cls, seed: bytes, under_stacks: bool = True) -> Self:
        noise = random.Random(seed)
        return cls(
            [noise.getrandbits(64) - 2**63 for _ in range(GUARD_CELLS * under_stacks)],
            [noise.uniform(1e6, 1e9) for _ in range(GUARD_FLOATS * under_stacks)],
            # A stray store of zero, -1 or text must never match the guard by luck.
            noise.randbytes(_GUARD_STOCK + GUARD_BYTES + CELL).translate(_UNCOMMON_BYTES),
        )

    def after(self, offset: int, size: int) -> bytes:
        """Each place has its own, or a copy that runs on from one input to another would pass."""
        start = offset % _GUARD_STOCK
        return self.stock[start : start + size]


def make_probe(case: Case, guards: Guards) -> Probe:
    cells, arena, addresses, spans = guards.cells[:], b"", [], {}
    for index, value in enumerate(case.inputs):
        if isinstance(value, int):
            cells.append(value)
            continue
        arena += guards.after(len(arena), GUARD_BYTES + -len(arena) % CELL)
        content = to_bytes(value)
        spans[index] = slice(len(arena), len(arena) + len(content))
        addresses.append(len(cells))
        cells.append(len(arena))
        if is_counted(value):
            cells.append(len(content) // width(value))
        arena += content
    if arena:
        arena += guards.after(len(arena), GUARD_BYTES)
    floats, depth = guards.floats + case.float_inputs, len(guards.cells)
    peeks = _peeks(case.expected_stack, depth)
    return Probe(
        cells, addresses, floats, arena, spans, peeks, case.snippet, depth, len(guards.floats)
    )


_UNCOMMON_BYTES = bytes(0xF5 + byte % 9 for byte in range(256))


def _peeks(expected: Sequence[Value], position: int) -> list[Peek]:
    peeks = []
    for value in expected:
        if not isinstance(value, int):
            length = None if is_counted(value) else len(to_bytes(value)) // width(value)
            peeks.append(Peek(position, width(value), length))
        position += cell_count(value)
    return peeks


def is_counted(value: str | Block) -> bool:
    return isinstance(value, str) or value.count


def cell_count(value: Value) -> int:
    """How many stack cells stand for the value."""
    return 1 if isinstance(value, int) else 1 + is_counted(value)


def width(value: str | Block) -> int:
    return 1 if isinstance(value, str) or value.bytes is not None else CELL


def to_bytes(value: str | Block) -> bytes:
    if isinstance(value, str):
        return encode(value)
    if value.cells is not None:
        return struct.pack(f"<{len(value.cells)}q", *value.cells)
    if value.floats is not None:
        return struct.pack(f"<{len(value.floats)}d", *value.floats)
    return bytes(value.bytes or ())


def from_bytes(data: bytes, like: str | Block) -> str | Block:
    if isinstance(like, str):
        return decode(data)
    length = len(data) // CELL
    if like.cells is not None:
        return Block(cells=list(struct.unpack(f"<{length}q", data)), count=like.count)
    if like.floats is not None:
        return Block(floats=list(struct.unpack(f"<{length}d", data)), count=like.count)
    return Block(bytes=list(data), count=like.count)


def encode(text: str) -> bytes:
    # JSON can carry a lone surrogate, and a model can write one.
    return text.encode(errors="surrogatepass")


def decode(data: bytes) -> str:
    return data.decode(errors="replace")
