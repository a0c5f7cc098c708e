"""Reading the stack effect and the code of an operation. op.py describes their form."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from pyforth.vm import cells
from pyforth.vm.errors import Throw

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine
    from pyforth.vm.op import Op

Handler = Callable[["Machine", list[int], Any, int], int]
"""Takes the machine, its data stack, the operand and the next address. Gives where to go on."""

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
SHORTCUTS: dict[str, str] = {}
"""For helpers that take `vm`, an address and a size: what they give if all those bytes exist.

That is "bytes" for the bytes themselves, or else an expression in `{size}`.
"""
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
