"""Running templates symbolically: the stacks hold Python expressions.

Shuffles cost nothing, pure results stay expressions until they are needed twice, and sums and
products are wrapped to 64 bits only when something looks at them.
"""

import math
from typing import Any, Protocol

from pyforth.jit.plans import Access, Charge, Expression, Let, Plan, Slice
from pyforth.jit.spans import CELL_SPAN, Span, narrowed
from pyforth.vm.cells import MAX_INT, MIN_INT, wrap
from pyforth.vm.memory import DATA_BASE, HEAP_BASE
from pyforth.vm.template import HELPERS
from pyforth.vm.threaded import access, fast_access, fence_test, wrapping

BUFFERS = {"data": "data", "heap": "heap", "fences": "memory.fences"}
"""The names by which generated code reaches memory, and where a machine keeps each."""

_WIDEST = 2**130
"""A number that may be larger is wrapped before it is used, or products would keep growing."""
_ANY: Span = (-2 * _WIDEST, 2 * _WIDEST)
_LONGEST = 120
_SMALL_COST = 64
_LOADED: dict[str, Span] = {
    "q": CELL_SPAN,
    "B": (0, 2**8 - 1),
    "H": (0, 2**16 - 1),
    "I": (0, 2**32 - 1),
}


class Value:
    """An item of a stack. It is not changed once it is there, since paths share it."""

    __slots__ = ("atom", "fact", "flag", "loose", "number", "span", "text")

    def __init__(
        self, text: str, span: Span | None, atom: bool = True, loose: bool = False
    ) -> None:
        self.text = self.number = text
        self.span = span
        """None for a float."""
        self.atom = atom
        """The text is a name or a number, so it costs nothing to repeat."""
        self.loose = loose
        """The cell is this number modulo 2**64."""
        self.flag = False
        """The text is a truth value, and `number` makes a cell of it."""
        self.fact: tuple[str, Span, Span] | None = None
        """For a flag: a variable, with its span if the flag is true and if it is false."""

    @property
    def cell(self) -> str:
        return f"wrap({self.text})" if self.loose else self.number


def literal(number: float) -> Value:
    """The only way in which anything of the program's gets into generated source."""
    if isinstance(number, int):
        return Value(f"({number:d})", (number, number))
    if math.isfinite(number):
        return Value(f"({number!r})", None)
    return Value(f"bits_float({HELPERS['float_bits'](number):d})", None)


def truth(text: str, atom: bool = False) -> Value:
    value = Value(text, (-1, 0), atom)
    value.flag, value.number = True, f"(-1 if {text} else 0)"
    return value


def fitting(name: str, span: Span | None) -> str:
    """The cheapest statement that wraps a variable in this span."""
    low, high = span or _ANY
    if low >= MIN_INT and high <= MAX_INT + 2**64:
        return f"if {name} > {MAX_INT}: {name} -= {2**64}"
    if high <= MAX_INT and low >= MIN_INT - 2**64:
        return f"if {name} < {MIN_INT}: {name} += {2**64}"
    return wrapping(name)


class Writer(Protocol):
    def write(self, line: str) -> None: ...

    def write_steady(self, line: str) -> None:
        """A line that cannot raise, and does the same as long as nothing is stored."""

    def fresh(self) -> str: ...

    def remember(self, ip: int, path: "Path") -> None:
        """If the lines that follow raise, the first tier is to go on from this state."""

    def test_fuel(self, more: str = "") -> None: ...

    def spend(self, path: "Path", steps: int) -> None: ...

    def is_data(self, ip: int, address: int) -> bool:
        """Whether the instruction can store at this address without looking for a fence."""

    def exists(self, ip: int, end: int) -> bool:
        """Whether data space reaches this far whenever the instruction runs."""


class Path:
    """The state on one way through a region."""

    __slots__ = ("_out", "loaded", "room", "stacks", "steps", "tested")

    def __init__(self, stacks: list[list[Value]], out: Writer) -> None:
        self.stacks, self._out = stacks, out
        self.steps = 0
        """Taken and not yet subtracted from the fuel."""
        self.loaded: dict[tuple[str, str], Value] = {}
        """What has been fetched since the last store, by format and address."""
        self.tested = False
        """There is known to be fuel for a recursive call."""
        self.room = 0
        """What the stacks are known to have for one."""

    def copy(self) -> "Path":
        twin = Path([stack[:] for stack in self.stacks], self._out)
        twin.steps, twin.tested, twin.room = self.steps, self.tested, self.room
        twin.loaded = self.loaded.copy()
        return twin

    def learn(self, name: str, span: Span) -> None:
        self._replace(name, Value(name, span))

    def _replace(self, name: str, value: Value) -> None:
        for stack in self.stacks:
            for index, item in enumerate(stack):
                if item.text == name:
                    stack[index] = value

    def settle(self, stack: list[Value], index: int, exact: bool) -> None:
        """Put an item in a variable, and wrap it if it is to be exact."""
        value, out = stack[index], self._out
        name = value.text
        if not value.atom:
            name = out.fresh()
            out.write(f"{name} = {value.text}")
        if value.flag:
            stack[index] = named = truth(name, atom=True)
            named.fact = value.fact
        elif not value.loose:
            stack[index] = Value(name, value.span)
        elif exact:
            out.write(fitting(name, value.span))
            stack[index] = named = Value(name, CELL_SPAN)
            if value.atom:
                self._replace(name, named)
        else:
            stack[index] = _loose_variable(name, value.span)

    def apply(self, ip: int, plan: Plan, operand: Any) -> tuple[str, Value | None]:
        """Run a template. Gives its branch condition, and the flag if it branches on false."""
        stacks = self.stacks
        for which, index, exact, reused in plan.prepares:
            value = stacks[which][index]
            if value.loose and (exact or not _is_narrow(value.span)):
                self.settle(stacks[which], index, True)
            elif reused and not value.atom:
                self.settle(stacks[which], index, False)
        if plan.can_raise and ip:
            self._out.remember(ip, self)
        values: list[Any] = []
        for which, count in plan.takes:
            values += stacks[which][-count:]
            del stacks[which][-count:]
        if plan.operands:
            operands = operand if plan.operands > 1 else (operand,)
            values += [x if isinstance(x, Value) else literal(x) for x in operands]
        condition = ""
        if plan.logic and all(value.flag for value in values):
            values.append(self._short(truth(plan.logic.format(*[x.text for x in values]))))
        elif plan.lines or plan.when:
            condition = self._compute(ip, plan, values)
        for which, slots in plan.gives:
            stacks[which] += [values[slot] for slot in slots]
        return condition, values[0] if plan.branches_if_zero else None

    def _compute(self, ip: int, plan: Plan, values: list[Any]) -> str:
        out, cost = self._out, ""
        texts = [x.text for x in values] if plan.as_truth else [x.number for x in values]
        for named in plan.variables:
            texts.append(out.fresh() if named else "")
            values.append(Value(texts[-1], None) if named else None)
        for line in plan.lines:
            if isinstance(line, Let):
                values[line.slot] = value = self._let(line, values, texts)
                texts[line.slot] = value.text
            elif isinstance(line, Access):
                self._access(ip, line, values, texts, plan.changes > 0)
            elif isinstance(line, Slice):
                self._slice(ip, line, values, texts)
            elif isinstance(line, Charge):
                cost = self._charge(line.steps, values, texts)
            elif line.guard is None or _constant(line.guard, values) is not False:
                out.write(line.form.format(*texts))
        if plan.changes:
            self.loaded.clear()
        if cost:
            out.write(f"fuel -= {cost}")
        for slot, unwrapped, flag, real in plan.results:
            values[slot] = self._short(_result(values[slot], unwrapped, flag, real))
        return plan.when.format(*texts)

    def _short(self, value: Value) -> Value:
        if len(value.text) <= _LONGEST:
            return value
        stack = [value]
        self.settle(stack, 0, False)
        return stack[0]

    def _let(self, line: Let, values: list[Any], texts: list[str]) -> Value:
        if line.if_byte:
            slot, simpler = line.if_byte
            span = values[slot].span
            if span and span[0] >= 0 and span[1] < 256 and values[slot].atom:
                return self._let(simpler, values, texts) if simpler else Value(texts[slot], span)
        expression = line.expression
        if (constant := _constant(expression, values)) is not None:
            return literal(-bool(constant) if line.flag else constant)
        if line.view is not None and (seen := values[line.view]).span[0] >= 0 and seen.atom:
            return Value(texts[line.view], seen.span)
        text = expression.form.format(*texts)
        if line.waits:
            text = f"({text})"
        else:
            name = self._out.fresh()
            self._out.write(f"{name} = {text}")
            text = name
        if not line.flag:
            return Value(text, expression.estimate(values), not line.waits)
        value = truth(text, not line.waits)
        if line.comparison:
            left, sign, right = line.comparison
            subject, bound = values[left], (0, 0) if right is None else values[right].span
            if bound and bound[0] == bound[1] and subject.span and texts[left].isidentifier():
                value.fact = (subject.text, *narrowed(subject.span, sign, bound[0]))
        return value

    def _charge(self, steps: Expression, values: list[Any], texts: list[str]) -> str:
        """Gives the variable that holds the cost, unless that is known."""
        constant = _constant(steps, values)
        if constant is not None and 0 <= constant <= _SMALL_COST:
            self._out.spend(self, constant)
            return ""
        cost = self._out.fresh()
        self._out.write(f"{cost} = {steps.form.format(*texts)}")
        self._out.test_fuel(cost)
        return cost

    def _access(
        self, ip: int, line: Access, values: list[Any], texts: list[str], storing: bool
    ) -> None:
        out, (letter, expression, slot, form, settled) = self._out, line
        target = None if slot is None else texts[slot]
        stored = form and form.format(*texts)
        address = expression.form.format(*texts)
        if slot is not None and settled:
            values[slot].span = _LOADED.get(letter)
            earlier = (
                values[slot] if storing else self.loaded.setdefault((letter, address), values[slot])
            )
            if earlier is not values[slot]:
                values[slot], texts[slot] = earlier, earlier.text
                return
        constant = _constant(expression, values)
        if constant is not None and constant >= HEAP_BASE:
            buffer, base = ("data", DATA_BASE) if constant >= DATA_BASE else ("heap", HEAP_BASE)
            if not target and buffer == "data" and not out.is_data(ip, constant):
                out.write(fence_test(letter, str(constant - base)))
            out.write(access(letter, buffer, str(constant - base), target, stored))
            return
        if target and (expression.estimate(values) or _ANY)[0] >= DATA_BASE:
            out.write(access(letter, "data", f"({address}) - {DATA_BASE}", target, None))
            return
        if not address.isidentifier():
            address, text = out.fresh(), address
            out.write(f"{address} = {text}")
        for statement in fast_access(letter, address, target, stored):
            out.write(statement)

    def _slice(self, ip: int, line: Slice, values: list[Any], texts: list[str]) -> None:
        target, address, size = texts[line.slot], texts[line.address], texts[line.size]
        start, length = values[line.address].span, values[line.size].span
        if start and length and start[0] == start[1] >= DATA_BASE and length[0] == length[1]:
            end = start[0] + length[0]
            if self._out.exists(ip, end):
                self._out.write_steady(f"{target} = data[{start[0] - DATA_BASE}:{end - DATA_BASE}]")
                return
        self._out.write(f"{target} = whole(data, heap, {address}, {size})")


def _constant(expression: Expression, values: list[Any]) -> Any:
    """The value of an expression that reads only known integers, or None."""
    if expression.fold is None:
        return None
    numbers = []
    for slot in expression.reads:
        span = values[slot].span
        if span is None or span[0] != span[1]:
            return None
        numbers.append(span[0])
    try:
        return expression.fold(*numbers)
    except ValueError:
        return None  # A shift that the template has refused before it comes to this.


def _result(value: Value, unwrapped: bool, flag: bool, real: bool) -> Value:
    """What a template's variable is as an item of a stack."""
    if flag:
        return value if value.flag or value.span else truth(value.text, value.atom)
    if real:
        return Value(value.text, None, value.atom)
    low, high = value.span or _ANY
    if low == high:
        return literal(wrap(low))
    if low >= MIN_INT and high <= MAX_INT:
        return value
    if not unwrapped:
        return Value(value.text, (max(low, MIN_INT), min(high, MAX_INT)), value.atom)
    if value.atom:
        return _loose_variable(value.text, value.span)
    return Value(value.text, (low, high), False, True)


def _loose_variable(name: str, span: Span | None) -> Value:
    """It may be wrapped in place while expressions still wait to read it, and be any cell then."""
    low, high = span or _ANY
    return Value(name, (min(low, MIN_INT), max(high, MAX_INT)), True, True)


def _is_narrow(span: Span | None) -> bool:
    return span is not None and span[0] > -_WIDEST and span[1] < _WIDEST
