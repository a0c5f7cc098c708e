"""Running templates symbolically: the stacks hold Python expressions.

Shuffles cost nothing, pure results stay expressions until they are needed twice, and sums and
products are wrapped to 64 bits only when something looks at them.
"""

import functools
import math
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from pyforth.vm.cells import wrap
from pyforth.vm.memory import DATA_BASE, HEAP_BASE
from pyforth.vm.op import Op
from pyforth.vm.template import ACCESS, BITWISE, HELPERS, STACKS, WRAPS, substitute, variables
from pyforth.vm.threaded import access, fast_access, fence_test, wrapping

_LOOSEST = 3
"""Unwrapped operations in a row, which bounds how large a number gets."""
_LONGEST = 120
_ATOM = re.compile(r"\w+|\(-?[\d.e+-]+\)")
_PURE = re.compile(r"(\w+) = ((?:(?!\w\()[\w ()+*&|^~<>=!-]|\.\d)+)")
_LETTER = re.compile("[A-Za-z]")
_TRUTH_TESTS = {"not x", "x", "flag", "flag = not n"}
_LOGIC = {"and": "({x1} and {x2})", "or": "({x1} or {x2})", "invert": "(not {x1})"}


class Value(NamedTuple):
    text: str
    loose: int = 0
    """If not 0, the cell is this number modulo 2**64."""
    flag: bool = False
    """The text is a truth value."""

    @property
    def number(self) -> str:
        return f"(-1 if {self.text} else 0)" if self.flag else self.text

    @property
    def cell(self) -> str:
        return f"wrap({self.text})" if self.loose else self.number


def literal(number: float) -> Value:
    """The only way in which anything of the program's gets into generated source."""
    if isinstance(number, int):
        return Value(f"({number:d})")
    if math.isfinite(number):
        return Value(f"({number!r})")
    return Value(f"bits_float({HELPERS['float_bits'](number):d})")


def _constant(text: str) -> Any:
    """The value of an expression of integer literals, or None."""
    return None if _LETTER.search(text) or "." in text else eval(text, {"__builtins__": {}})


class _Plan(NamedTuple):
    mentions: Counter[str]
    exact: frozenset[str]
    """The inputs that must be wrapped first. A wild address only faults, so it need not be."""
    pure: dict[str, str] | None
    """An expression for each result, if the operation is no more than that."""


@functools.cache
def _plan(op: Op) -> _Plan:
    template = op.template
    lines = [*template.prelude, *template.lines, template.cost, template.when]
    looked_at = (m[6] or "" if (m := ACCESS.fullmatch(line)) else line for line in lines)
    exact = frozenset(() if op.ring else variables(" ".join(looked_at)))
    matches = [_PURE.fullmatch(line) for line in lines if line]
    pure = {match[1]: match[2] for match in matches if match}
    simple = len(pure) == len(matches) and not pure.keys() & variables(" ".join(pure.values()))
    simple = simple and not template.cost and not template.when
    return _Plan(Counter(variables(" ".join(lines))), exact, pure if simple else None)


class Path:
    """The state on one way through a region, and the means to write its code."""

    def __init__(
        self,
        stacks: list[list[Value]],
        write: Callable[[str], None],
        fresh: Callable[[], str],
        steps: int = 0,
    ) -> None:
        self.stacks, self.write, self.fresh = stacks, write, fresh
        self.steps = steps
        """Taken and not yet subtracted from the fuel."""
        self.is_data: Callable[[int], bool] = lambda address: False
        """Whether the current instruction can store at an address without looking for a fence."""

    def copy(self) -> "Path":
        return Path([stack[:] for stack in self.stacks], self.write, self.fresh, self.steps)

    def name(self, value: Value, exact: bool) -> Value:
        """Put a value in a variable, which stands for it everywhere from now on."""
        name = value.text
        if not name.isidentifier():
            name = self.fresh()
            self.write(f"{name} = {value.text}")
        if exact and value.loose:
            self.write(wrapping(name))
        named = Value(name, 0 if exact else value.loose, value.flag)
        for stack in self.stacks:
            stack[:] = [named if item == value else item for item in stack]
        return named

    def apply(self, op: Op, operand: Any, charge: Callable[[str], None]) -> tuple[str, str]:
        """Run a template. Gives its branch condition, and the variable that holds its cost."""
        template, plan = op.template, _plan(op)
        names = self._inputs(op, plan)
        operands = operand if len(op.operands) > 1 else [operand][: len(op.operands)]
        names |= {name: literal(x) for name, x in zip(op.operands, operands, strict=True)}
        loose = max(
            (value.loose for name, value in names.items() if plan.mentions[name]), default=0
        )
        as_truth = (op.when or op.code) in _TRUTH_TESTS
        texts = {name: value.text if as_truth else value.number for name, value in names.items()}

        def spelled(code: str) -> str:
            return substitute(code, lambda n: texts.get(n) or texts.setdefault(n, self.fresh()))

        cost = ""
        if op.name in _LOGIC and all(value.flag for value in names.values()):
            text = _LOGIC[op.name].format_map({name: value.text for name, value in names.items()})
            names[template.outputs["s"][0]] = Value(text, flag=True)
        elif plan.pure is not None:
            texts |= {name: f"({spelled(code)})" for name, code in plan.pure.items()}
        else:
            for line in template.prelude:
                self.write(spelled(line))
            if template.cost.isdigit():
                self.steps += int(template.cost)
            elif template.cost:
                cost = self.fresh()
                self.write(f"{cost} = {spelled(template.cost)}")
                charge(cost)
            for line in template.lines:
                self._statement(spelled(line))

        masked = op.name == "and" and any((_constant(v.text) or -1) > 0 for v in names.values())
        for stack, outputs in template.outputs.items():
            for name in outputs:
                if name not in names:
                    looseness = int(name in template.unwrapped)
                    if op.ring == WRAPS or (op.ring == BITWISE and not masked):
                        looseness += loose
                    names[name] = self._result(texts[name], looseness, name in template.flags)
                self.stacks[STACKS.index(stack)].append(names[name])
        return spelled(template.when), cost

    def _inputs(self, op: Op, plan: _Plan) -> dict[str, Value]:
        template = op.template
        slots = [
            (name, self.stacks[STACKS.index(stack)], position - len(inputs))
            for stack, inputs in template.inputs.items()
            for position, name in enumerate(inputs)
        ]
        for name, stack, position in slots:
            if mentions := plan.mentions[name]:
                value = stack[position]
                exact = value.loose > (0 if name in plan.exact else _LOOSEST)
                if exact or (
                    not _ATOM.fullmatch(value.text) and self._reused(op, name, value, mentions)
                ):
                    self.name(value, exact)
        names = {name: stack[position] for name, stack, position in slots}
        for _, stack, _ in slots:
            stack.pop()
        return names

    def _reused(self, op: Op, name: str, value: Value, mentions: int) -> bool:
        kept = any(name in outputs for outputs in op.template.outputs.values())
        return mentions > 1 or kept or sum(stack.count(value) for stack in self.stacks) > 1

    def _result(self, text: str, loose: int, flag: bool) -> Value:
        if (constant := _constant(text)) is not None:
            return literal(-bool(constant) if flag else wrap(constant))
        if len(text) > _LONGEST:
            name = self.fresh()
            self.write(f"{name} = {text}")
            text = name
        return Value(text, loose, flag)

    def _statement(self, line: str) -> None:
        match = ACCESS.fullmatch(line)
        if match is None:
            condition = line[3:].partition(":")[0] if line.startswith("if ") else "unknown"
            if _constant(condition) is not False:
                self.write(line)
            return
        target, letter, address = match[1], match[2] or match[4], match[3] or match[5]
        constant = _constant(address)
        if constant is not None and constant >= HEAP_BASE:
            buffer, base = ("data", DATA_BASE) if constant >= DATA_BASE else ("heap", HEAP_BASE)
            if not target and buffer == "data" and not self.is_data(constant):
                self.write(fence_test(letter, str(constant - base)))
            self.write(access(letter, buffer, str(constant - base), target, match[6]))
            return
        if not address.isidentifier():
            address, expression = self.fresh(), address
            self.write(f"{address} = {expression}")
        for statement in fast_access(letter, address, target, match[6]):
            self.write(statement)
