"""What exploring finds: straight runs of instructions, whose stack heights are known."""

from collections.abc import Callable
from typing import Any

from pyforth.vm.op import Op
from pyforth.vm.template import STACKS

Heights = tuple[int, ...]
"""One for each of `STACKS`, relative to the entry."""
Known = tuple[tuple[tuple[int, int], int], ...]
"""The return addresses on the stacks, each after its stack and position."""

LEVEL: Heights = (0,) * len(STACKS)
RETURNS = STACKS.index("r")


class Block:
    """One without actions or successors is an exit, where the first tier goes on."""

    __slots__ = ("actions", "heights", "ip", "known", "returns", "stage", "successors")

    def __init__(self, ip: int, heights: Heights, known: Known, stage: int) -> None:
        self.ip, self.heights, self.known = ip, heights, known
        self.stage = stage
        """An instruction that tests before it acts has further blocks. Testing changes nothing."""
        self.actions: list[tuple[int, Op | Function, Any, int]] = []
        """Each has the instruction that it begins or 0, an operation, an operand and its steps."""
        self.successors: list[Block] = []
        """Of two, the first is for when the last action's condition holds."""
        self.returns = False
        """It ends its function."""

    @property
    def key(self) -> object:
        return self.ip, self.heights, self.known, self.stage

    @property
    def is_exit(self) -> bool:
        return not (self.successors or self.returns)


class Graph:
    def __init__(self, ip: int) -> None:
        self.entry = Block(ip, LEVEL, (), 0)
        self.blocks: list[Block] = []
        """All but the exits."""
        self.lows, self.highs = list(LEVEL), list(LEVEL)
        """How deep and how high it reaches on each stack, with all that it calls."""
        self.callees: dict[Function, None] = {}
        self.size = 0

    def addresses(self) -> set[int]:
        return {action[0] for block in self.blocks for action in block.actions}


class Function:
    """A word that has one stack effect and leaves its return address alone."""

    def __init__(self, address: int) -> None:
        self.address = address
        self.graph = Graph(address)
        self.lows = LEVEL
        self.heights: Heights | None = None
        """How high it leaves each stack. None while that is being worked out."""
        self.recursive = self.unrolled = False
        self.deep = False
        """It leads to a recursion, so it is told how much room the stacks have."""
        self.run: Callable[..., Any] | None = None
        """Takes the machine, the fuel, that room and the inputs. Gives the outputs and the fuel."""
        self.margin = 0
        """The fuel that it must be given."""
        self.bounded = False
        """That is all that it can use."""

    def family(self, found: "dict[Function, None]") -> "dict[Function, None]":
        """Add it and all that it calls to `found`, callees first."""
        if self not in found:
            for callee in self.graph.callees:
                callee.family(found)
            found[self] = None
        return found
