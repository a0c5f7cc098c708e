"""An operation: one threaded instruction, described once for both tiers.

Most are templates: a stack effect, and lines of Python over the names in it.

    Op("+", "( n1 n2 -- n3 )", "n3 = n1 + n2", ring=WRAPS)

- `( R: ... )`, `( F: ... )`, `( L: ... )` and `( G: ... )` are the return, float, locals and
  float-locals stacks. A name on both sides is passed through.
- The names `u`, `u1`... are unsigned, `d`... and `ud`... are doubles, and `flag`... is written as
  a Python truth value. Other results must fit a cell, unless `ring` says that they are wrapped.
- `x = load_q(addr)` and `save_q(addr, x)` reach memory; the letter is a `struct` format.
- The code may use `vm` and any `@helper`. It must raise before it changes anything, because the
  second tier hands a faulting instruction back to the first. It must not touch the stacks or the
  fuel through `vm`: `cost` says what to charge.
"""

import functools
from typing import Any

from pyforth.vm import cells
from pyforth.vm.template import BITWISE, HELPERS, WRAPS, Handler, Template, helper
from pyforth.vm.threaded import build_handler

__all__ = ["BITWISE", "HELPERS", "WRAPS", "Handler", "Instruction", "Op", "helper"]

Instruction = tuple[Handler, Any, int, "Op"]
"""A handler, its operand, the next address, and the operation."""


class Op:
    def __init__(
        self,
        name: str,
        effect: str = "",
        code: str = "",
        *,
        ring: str = "",
        operands: str = "",
        cost: str = "",
        when: str = "",
        handler: Handler | None = None,
    ) -> None:
        self.name = name
        self.effect = effect
        self.code = code
        self.ring = ring
        self.operands = operands.split()
        """Names for the instruction's operand, which is a tuple if there are several."""
        self.cost = cost
        """An expression for the steps to charge on top of the instruction's own."""
        self.when = when
        """A condition under which to branch to the operand."""
        self.is_template = handler is None
        self.size = cells.CELL * (2 if operands or when else 1)
        if handler:
            self.run = handler

    @functools.cached_property
    def template(self) -> Template:
        return Template(self)

    @functools.cached_property
    def run(self) -> Handler:
        """Built on first use, so that starting costs nothing for words that a program omits."""
        return build_handler(self)
