"""What forks learn together.

Each test case runs in a fork, often too briefly to pay for compiling. So machines whose code is the
same pool their steps and their compiled regions. Only the time taken can tell.
"""

from typing import TYPE_CHECKING

from pyforth.vm.op import Handler

if TYPE_CHECKING:
    from pyforth.jit import Jit


class Lineage:
    __slots__ = ("forked", "jit", "regions", "signature", "steps")

    def __init__(self, signature: object, jit: "Jit | None" = None) -> None:
        self.signature = signature
        """Stands for the code. A machine whose signature differs has left the lineage."""
        self.jit = jit
        self.regions: dict[int, Handler] = {}
        """By address. It is replaced and never changed, since forks may run in threads."""
        self.steps = 0
        """Run since the second tier last looked."""
        self.forked = False
