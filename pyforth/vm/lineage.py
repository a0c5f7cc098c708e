"""What forks learn together.

Each test case runs in a fork, often too briefly to pay for compiling. So machines whose code is the
same pool their steps and their compiled regions. Only the time taken can tell.
"""

from typing import TYPE_CHECKING, Protocol

from pyforth.vm.op import Instruction

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine


class SecondTier(Protocol):
    def ran(self, vm: "Machine", steps: int) -> int:
        """A stretch has been run. Gives how many of the next instructions it wants to see."""

    def saw(self, vm: "Machine", trail: list[int], tokens: dict[int, int], steps: int) -> None:
        """Their addresses, the token that each `execute` was given, and the steps they took."""

    def faulted(self, vm: "Machine", ip: int, word: int | None, frames: int) -> None:
        """Compiled code has handed this instruction back, and so many calls were unwound."""


class Lineage:
    __slots__ = ("forked", "jit", "regions", "signature", "steps")

    def __init__(self, signature: object, jit: SecondTier | None = None) -> None:
        self.signature = signature
        """Stands for the code. A machine whose signature differs has left the lineage."""
        self.jit = jit
        self.regions: dict[int, Instruction] = {}
        """By address. It is replaced and never changed, since forks may run in threads."""
        self.steps = 0
        """Run since the second tier last looked."""
        self.forked = False
