"""The stacks of a machine, and the limits on its steps and output."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyforth.vm import errors
from pyforth.vm.cells import MASK, wrap
from pyforth.vm.dialect import Dialect
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.limits import MAX_NESTING, Limits

PAUSE_STEPS = 10_000
_ENDLESS = 2**60


class Depths(NamedTuple):
    """How to put the stacks back when an exception is caught."""

    depths: tuple[int, ...]
    top: list[int]


class Try(NamedTuple):
    """An open `try`."""

    handler: int
    saved: Depths


Frame = tuple[Routine, int] | Try
"""A routine under way with the address that follows it, or a `try`."""


class Processor:
    __slots__ = (
        "alarm",
        "dialect",
        "f",
        "frames",
        "fuel",
        "g",
        "l",
        "limits",
        "origin",
        "output",
        "output_room",
        "pause",
        "printed",
        "r",
        "return_room",
        "s",
        "stack_room",
    )

    def __init__(
        self, dialect: Dialect, limits: Limits, pause: Callable[[], object] | None
    ) -> None:
        self.dialect, self.limits, self.pause = dialect, limits, pause
        self.stack_room, self.return_room = dialect.stack_cells, dialect.return_cells
        self.s: list[int] = []
        self.r: list[int] = []
        self.f: list[float] = []
        self.l: list[int] = []
        """The locals stack. Float locals are on `g`."""
        self.g: list[float] = []
        self.frames: list[Frame] = []

        self.output = self.printed = bytearray()
        """`output` is another buffer while a word's output is captured."""
        self.origin = (0, 0)
        """A place in `printed`, and the cursor's column there."""
        self.output_room = 0
        self.fuel = 0
        """Steps left in this run."""
        self.alarm = 0
        """The level of fuel at which to pause."""

    # Limits

    def refill_limits(self) -> None:
        steps, _, output = self.limits
        self.fuel = _ENDLESS if steps is None else steps
        self.alarm = max(self.fuel - PAUSE_STEPS, 0)
        self.output_room = _ENDLESS if output is None else output

    def charge(self, steps: int) -> None:
        # A size that the program chose may be negative, and must not earn it steps.
        if steps > 0:
            self.fuel -= steps
        if self.fuel < self.alarm:
            self.ring()

    def ring(self) -> None:
        if self.fuel < 0:
            self.fuel = 0
            raise Halt("limit", f"Step limit of {self.limits.steps} exceeded")
        self.alarm = max(self.fuel - PAUSE_STEPS, 0)
        if self.pause:
            self.pause()

    def print(self, text: bytes) -> None:
        output = self.output
        output += text
        if len(output) > self.output_room:
            del output[self.output_room :]
            raise Halt("limit", f"Output limit of {self.limits.output} bytes exceeded")

    def take_output(self) -> bytes:
        """What has been printed since the last call. Output that is being captured stays."""
        text = bytes(self.printed)
        if text:
            self.origin = (0, self.column())
            self.printed.clear()
        return text

    def column(self) -> int:
        printed, (start, column) = self.printed, self.origin
        if line := printed.rfind(b"\n", start) + 1:
            start, column = line, 0
        return column + len(printed) - start - 2 * printed.count(b"\b", start)

    def open_frame(self, frame: Frame) -> None:
        if len(self.frames) >= MAX_NESTING:
            raise Throw(errors.RETURN_OVERFLOW)
        self.charge(2)
        self.frames.append(frame)

    # Stacks

    def push(self, *cells: int) -> None:
        if len(self.s) + len(cells) > self.stack_room:
            raise Throw(errors.STACK_OVERFLOW)
        self.s += cells

    def pop(self) -> int:
        try:
            return self.s.pop()
        except IndexError:
            raise Throw(errors.STACK_UNDERFLOW) from None

    def pop_many(self, count: int) -> list[int]:
        """The top `count` cells, bottom first."""
        keep = len(self.s) - count
        if keep < 0 or count < 0:
            raise Throw(errors.STACK_UNDERFLOW)
        self.charge(count >> 3)
        cells = self.s[keep:]
        del self.s[keep:]
        return cells

    def push_float(self, value: float) -> None:
        if len(self.f) >= self.stack_room:
            raise Throw(errors.FLOAT_OVERFLOW)
        self.f.append(value)

    def pop_float(self) -> float:
        if not self.f:
            raise Throw(errors.FLOAT_UNDERFLOW)
        return self.f.pop()

    def push_double(self, value: int) -> None:
        self.push(wrap(value), wrap(value >> 64))

    def pop_double(self) -> int:
        low, high = self.pop_many(2)
        return high << 64 | low & MASK

    def depths(self) -> Depths:
        return Depths(
            (len(self.s), len(self.r), len(self.f), len(self.l), len(self.g)), self.s[-8:]
        )

    def restore(self, saved: Depths) -> None:
        # What a consumed cell holds is undefined. Its old value is what gforth most often shows.
        missing = saved.depths[0] - len(self.s)
        if missing > 0:
            self.s += ([0] * missing + saved.top)[-missing:]
        stacks: tuple[list[Any], ...] = (self.s, self.r, self.f, self.l, self.g)
        for stack, depth in zip(stacks, saved.depths, strict=True):
            if len(stack) < depth:
                missing += depth - len(stack)
                stack += [0.0 if stack is self.f or stack is self.g else 0] * (depth - len(stack))
            del stack[depth:]
        self.fuel -= min(self.fuel, max(missing, 0) >> 4)
