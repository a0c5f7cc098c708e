"""Where the stacks count as empty: `sp0` and `fp0`. Items may lie under that, unseen by `depth`."""

from typing import TYPE_CHECKING

from pyforth.vm.cells import CELL
from pyforth.vm.memory import FLOAT_WINDOW, STACK_SPAN, STACK_WINDOW
from pyforth.vm.system import Variable

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine


def bottom(window: int) -> int:
    return (window << 32) + STACK_SPAN


class Floor(Variable):
    __slots__ = ("_bottom",)

    def __init__(self, window: int) -> None:
        self._bottom = bottom(window)
        super().__init__(self._bottom)

    def height(self, vm: "Machine") -> int:
        """How many items lie under it."""
        return max(self._bottom - self.get(vm.data), 0) // CELL

    def lay(self, vm: "Machine", height: int) -> None:
        self.set(vm.data, self._bottom - CELL * height)


STACK_FLOOR, FLOAT_FLOOR = Floor(STACK_WINDOW), Floor(FLOAT_WINDOW)
