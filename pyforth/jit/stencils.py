"""Writing the Python for a phrase, with blanks for its operands and addresses.

A phrase changes nothing until it can no longer fail. So whatever goes wrong in it, be it a fault, a
full stack or the step limit, it has only to let its first instruction run in the usual way.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pyforth.jit import runtime
from pyforth.jit.blocks import RETURNS
from pyforth.jit.graph import RETURN, RETURN_ADDRESS
from pyforth.jit.plans import plan_of
from pyforth.jit.spans import CELL_SPAN
from pyforth.jit.values import BUFFERS, Path, Value
from pyforth.vm.instructions import BRANCH, CALL, EXIT, FLOAT_LITERAL
from pyforth.vm.op import Op
from pyforth.vm.template import STACKS, Handler
from pyforth.vm.threaded import ROOM, stack_stores

Stencil = Callable[..., Handler]
"""Takes the first instruction's own handler, the address after the last, and each one's operand."""

FETCH_LOCAL = Op("@local", "( -- x )", "x = locals_[n]", operands="n")
STORE_LOCAL = Op("!local", "( x -- )", "locals_[n] = x", operands="n")
"""These stand for the operations on one local, whatever its depth. The operand is its index."""

_TEMPLATES = {CALL: RETURN_ADDRESS, EXIT: RETURN}
_WORD = re.compile(r"\w+")


def is_ending(op: Op) -> bool:
    """Whether the operation says where to go on, which it does without changing anything."""
    return bool(op.when) or op in _TEMPLATES


def can_be_phrase(ops: Sequence[Op]) -> bool:
    """Whether these are templates, and none can fail once one of them has changed something."""
    changed = moved_locals = False
    for op in ops[:-1] if is_ending(ops[-1]) else ops:
        if not op.is_template or op.when:
            return False
        plan = plan_of(op)
        if changed and plan.can_raise:
            return False
        if op is FETCH_LOCAL or op is STORE_LOCAL:
            if moved_locals or changed:
                return False
            changed = op is STORE_LOCAL
        elif plan.changes > 1:
            return False
        changed |= plan.changes > 0
        moved_locals |= "l" in op.template.inputs
    return True


def build_stencil(ops: Sequence[Op]) -> Stencil:
    """They must pass `can_be_phrase`."""
    scope = runtime.new_scope({}, 0)
    exec("\n".join(_Draft(ops).source()), scope)
    stencil: Stencil = scope["stencil"]
    return stencil


class _Draft:
    def __init__(self, ops: Sequence[Op]) -> None:
        self._ops = ops
        self._lines: list[str] = []
        self._count = 0
        self._lows, self._highs = _reach([_TEMPLATES.get(op, op) for op in ops])
        self._slots = [[f"{s}{-i}" for i in range(self._lows.get(s, 0), 0)] for s in STACKS]
        self._blanks: list[str] = []
        """Lines that take apart the operands which are tuples."""
        stacks = [
            [Value(slot, None if stack in "fg" else CELL_SPAN) for slot in slots]
            for stack, slots in zip(STACKS, self._slots, strict=True)
        ]
        self._path = Path(stacks, self)

    def source(self) -> Iterator[str]:
        path = self._path
        for index, op in enumerate(self._ops):
            destination = self._perform(op, f"o{index}")
        self.write(f"go = {destination}")
        stores: list[str] = []
        for name, slots, stack in zip(STACKS, self._slots, path.stacks, strict=True):
            for index in range(len(stack)):
                if stack[index].loose:
                    path.settle(stack, index, exact=True)
            stores += stack_stores(name, slots, [value.number for value in stack])

        operands = "".join(f", o{index}" for index in range(len(self._ops)))
        yield f"def stencil(plain, after{operands}):"
        yield from (f" {line}" for line in self._blanks)
        yield " def run(vm, s_, operand, following):"
        yield "  try:"
        used = set(_WORD.findall(" ".join([*self._lines, *stores])))
        yield from (f"   {line}" for line in (*self._opening(used), *self._lines))
        yield "  except Exception: return plain(vm, s_, operand, following)"
        yield from (f"  {line}" for line in ("vm.fuel = fuel", *stores, "return go"))
        yield " return run"

    def _opening(self, used: set[str]) -> Iterator[str]:
        for name, slots in zip(STACKS, self._slots, strict=True):
            if name != "s" and (name in self._lows or f"{name}_" in used):
                yield f"{name}_ = vm.{name}"
            for index, slot in enumerate(slots):
                # The deepest is loaded in any case, to show that it is there.
                if slot in used or not index:
                    yield f"{slot} = {name}_[{index - len(slots)}]"
        yield from (f"{name} = vm.{path}" for name, path in BUFFERS.items() if name in used)
        yield f"fuel = vm.fuel - {len(self._ops) - 1 + self._path.steps}"
        full = [f"len({s}_) + {high} > vm.{ROOM[s]}" for s, high in self._highs.items()]
        yield f"if {' or '.join(['fuel < 0', *full])}: throw(0)"

    def _perform(self, op: Op, blank: str) -> str:
        """Gives where to go on, should this be the last instruction."""
        path, stack = self._path, self._path.stacks[0]
        if op is FETCH_LOCAL:
            stack.append(Value(self.fresh(), CELL_SPAN))
            self.write(f"{stack[-1].text} = l_[{blank}]")
        elif op is STORE_LOCAL:
            if stack[-1].loose:
                path.settle(stack, -1, exact=True)
            self.write(f"l_[{blank}] = {stack.pop().number}")
        elif op is CALL:
            path.stacks[RETURNS].append(Value("after", CELL_SPAN))
            return blank
        elif op is EXIT:
            return path.stacks[RETURNS].pop().cell
        elif op is BRANCH:
            return blank
        elif condition := path.apply(0, plan_of(op), self._operand(op, blank))[0]:
            return f"{blank} if {condition} else after"
        return "after"

    def _operand(self, op: Op, blank: str) -> Any:
        if len(op.operands) < 2:
            return Value(blank, None if op is FLOAT_LITERAL else CELL_SPAN)
        names = [f"{blank}_{name}" for name in op.operands]
        self._blanks.append(f"{', '.join(names)} = {blank}")
        return [Value(name, CELL_SPAN) for name in names]

    # What a Path needs

    def write(self, line: str) -> None:
        self._lines.append(line)

    def write_steady(self, line: str) -> None:
        self.write(line)

    def fresh(self) -> str:
        self._count += 1
        return f"t{self._count}"

    def remember(self, ip: int, path: Path) -> None:
        """A phrase is only ever taken up again from its start."""

    def test_fuel(self, more: str = "") -> None:
        self.write(f"if fuel < {more}: throw(0)")

    def spend(self, path: Path, steps: int) -> None:
        path.steps += steps

    def is_data(self, ip: int, address: int) -> bool:
        return False

    def exists(self, ip: int, end: int) -> bool:
        return False


def _reach(ops: Sequence[Op]) -> tuple[dict[str, int], dict[str, int]]:
    """How deep these templates reach on each stack that they use, and how high they push."""
    heights = dict.fromkeys(STACKS, 0)
    lows: dict[str, int] = {}
    highs: dict[str, int] = {}
    for op in ops:
        for stack, inputs in op.template.inputs.items():
            low = heights[stack] - len(inputs)
            lows[stack] = min(lows.get(stack, 0), low)
            high = low + len(op.template.outputs[stack])
            if high > heights[stack]:
                highs[stack] = max(highs.get(stack, high), high)
            heights[stack] = high
    return lows, highs
