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
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from pyforth.vm import cells
from pyforth.vm.errors import Throw

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

Handler = Callable[["Machine", list[int], Any, int], int]
"""Takes the machine, its data stack, the operand and the next address. Gives where to go on."""
Instruction = tuple[Handler, Any, int, "Op"]
"""A handler, its operand, the next address, and the operation."""

STACKS = "srflg"
"""The attributes of `Machine` that are stacks."""

WRAPS = "wraps"
"""Arithmetic modulo 2**64: the results need wrapping, and the inputs do not."""
BITWISE = "bitwise"
"""The inputs need no wrapping, and the results fit a cell if the inputs do."""

HELPERS: dict[str, Any] = {
    "wrap": cells.wrap,
    "len": len,
    "abs": abs,
    "float": float,
    "divmod": divmod,
}
"""All that a template can name, besides `vm` and its own variables."""
CONSTANTS = {
    "MASK": cells.MASK,
    "MIN_INT": cells.MIN_INT,
    "MAX_INT": cells.MAX_INT,
    "DOUBLE_MASK": cells.DOUBLE_MASK,
}

_Function = TypeVar("_Function", bound=Callable[..., Any])
_KEYWORDS = {"if", "else", "and", "or", "not", "in", "is", "None", "vm"}
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_SECTION = re.compile(r"\( (?:([RFLG]): )?(.*?) ?-- ?(.*?) ?\)")
_TYPED = re.compile(r"(u|d|ud|flag)\d*")
ACCESS = re.compile(r"(?:(\w+) = load_(\w)\((.*)\)|save_(\w)\(([^,]*), (.*)\))")
"""A line that reaches memory: (target, format, address) or (format, address, value)."""


def helper(function: _Function) -> _Function:
    """Let templates call this function by its name."""
    HELPERS[function.__name__] = function
    return function


@helper
def throw(code: int) -> NoReturn:
    raise Throw(code)


def kind_of(name: str) -> str:
    """ "u", "d", "ud", "flag", or "" for a plain cell."""
    match = _TYPED.fullmatch(name)
    return match[1] if match else ""


def variables(code: str) -> list[str]:
    return [n for n in _NAME.findall(code) if n not in _KEYWORDS and n not in HELPERS]


def substitute(code: str, rename: Callable[[str], str]) -> str:
    """The code with constants spelled out and each variable renamed."""

    def replace(match: re.Match[str]) -> str:
        name = match[0]
        if name in CONSTANTS:
            return f"({CONSTANTS[name]})"
        fixed = name in _KEYWORDS or name in HELPERS or name.startswith(("load_", "save_"))
        return name if fixed else rename(name)

    return _NAME.sub(replace, code)


class Template:
    """An operation's effect and code, with doubles and unsigned cells spelled out."""

    def __init__(self, op: "Op") -> None:
        self.inputs: dict[str, list[str]] = {}
        self.outputs: dict[str, list[str]] = {}
        sections = [
            (s.lower() or "s", a.split(), b.split()) for s, a, b in _SECTION.findall(op.effect)
        ]
        taken = [name for _, names, _ in sections for name in names]
        given = dict.fromkeys(name for _, _, names in sections for name in names)
        for stack, before, after in sections:
            self.inputs[stack] = list(_cells(before))
            self.outputs[stack] = list(_cells(after))

        computed = [name for name in given if name not in taken and name not in op.operands]
        self.flags = {name for name in computed if kind_of(name) == "flag"}
        self.unwrapped = [
            cell
            for name in computed
            if kind_of(name) in ("u", "d", "ud") or (op.ring == WRAPS and name not in self.flags)
            for cell in _cells([name])
        ]
        """Results that may not fit a cell yet."""

        used = set(variables(" ".join((op.code, op.cost, op.when))))
        views = {name: view for name in taken if name in used and (view := _view(name, op))}

        def viewed(code: str) -> str:
            return substitute(code, lambda name: f"{name}_view" if name in views else name)

        self.prelude = [f"{name}_view = {view}" for name, view in views.items()]
        self.cost = viewed(op.cost)
        self.when = viewed(op.when)
        self.lines = [viewed(line.strip()) for line in re.split("[;\n]", op.code) if line.strip()]
        for name in computed:
            if kind_of(name) in ("d", "ud"):
                self.lines += [f"{name}_low = {name}", f"{name}_high = {name} >> 64"]


def _cells(names: Iterable[str]) -> Iterable[str]:
    for name in names:
        yield from (f"{name}_low", f"{name}_high") if kind_of(name) in ("d", "ud") else (name,)


def _view(name: str, op: "Op") -> str | None:
    mask = cells.MASK
    match kind_of(name):
        case "u" if not op.ring:
            return f"{name} & {mask}"
        case "d":
            return f"{name}_high << 64 | {name}_low & {mask}"
        case "ud":
            return f"({name}_high & {mask}) << 64 | {name}_low & {mask}"
    return None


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
        from pyforth.vm.threaded import build_handler

        return build_handler(self)
