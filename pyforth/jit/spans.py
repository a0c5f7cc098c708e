"""What an integer can be at least and at most. Most sums then need a cheaper wrap, or none."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from pyforth.vm.cells import MAX_INT, MIN_INT

Span = tuple[int, int]
Estimate = Callable[[Sequence[Any]], Span | None]
"""From the values in a template's slots to the span of an expression, if that is known."""

CELL_SPAN: Span = (MIN_INT, MAX_INT)
_CALLS: dict[str, Span] = {"len": (0, 2**32), "find": (-1, 2**32), "wrap": CELL_SPAN}


def _add(a: Span | None, b: Span | None) -> Span | None:
    return a and b and (a[0] + b[0], a[1] + b[1])


def _subtract(a: Span | None, b: Span | None) -> Span | None:
    return a and b and (a[0] - b[1], a[1] - b[0])


def _multiply(a: Span | None, b: Span | None) -> Span | None:
    if a is None or b is None:
        return None
    corners = (a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1])
    return min(corners), max(corners)


def _mix(a: Span | None, b: Span | None) -> Span | None:
    """No bitwise result has more bits than the wider input."""
    if a is None or b is None:
        return None
    size = 1 << max(a[1], b[1], ~a[0], ~b[0]).bit_length()
    return 0 if a[0] >= 0 <= b[0] else -size, size - 1


def _mask(a: Span | None, b: Span | None) -> Span | None:
    tops = [span[1] for span in (a, b) if span and span[0] >= 0]
    return (0, min(tops)) if tops else _mix(a, b)


def _shift_left(a: Span | None, b: Span | None) -> Span | None:
    return _multiply(a, (1 << b[0], 1 << b[1])) if b and b[0] >= 0 and b[1] < 128 else None


def _shift_right(a: Span | None, b: Span | None) -> Span | None:
    if a is None or b is None or b[0] < 0:
        return None
    return min(a[0] >> b[0], a[0] >> b[1]), max(a[1] >> b[0], a[1] >> b[1])


def _modulo(a: Span | None, b: Span | None) -> Span | None:
    return (0, b[1] - 1) if a and b and b[0] > 0 else None


def _divide(a: Span | None, b: Span | None) -> Span | None:
    return (min(a[0] // b[0], 0), max(a[1] // b[0], 0)) if a and b and b[0] > 0 else None


def _either(a: Span | None, b: Span | None) -> Span | None:
    return a and b and (min(a[0], b[0]), max(a[1], b[1]))


_RULES: dict[type, Callable[[Span | None, Span | None], Span | None]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: _multiply,
    ast.BitAnd: _mask,
    ast.BitOr: _mix,
    ast.BitXor: _mix,
    ast.LShift: _shift_left,
    ast.RShift: _shift_right,
    ast.Mod: _modulo,
    ast.FloorDiv: _divide,
}


def estimator(node: ast.expr, slots: dict[str, int]) -> Estimate:
    def binary(rule: Callable[..., Span | None], left: ast.expr, right: ast.expr) -> Estimate:
        first, second = estimator(left, slots), estimator(right, slots)
        return lambda values: rule(first(values), second(values))

    match node:
        case ast.Name(name) if name in slots:
            slot = slots[name]
            return lambda values: values[slot].span
        case ast.Constant(int(number)):
            return lambda values: (number, number)
        case ast.BinOp(left, operator, right) if type(operator) in _RULES:
            return binary(_RULES[type(operator)], left, right)
        case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
            return binary(_subtract, ast.Constant(-isinstance(operator, ast.Invert)), operand)
        case ast.IfExp(_, chosen, other):
            return binary(_either, chosen, other)
        case ast.Call(ast.Name(function) | ast.Attribute(attr=function)):
            return lambda values: _CALLS.get(function)
    return lambda values: None


def narrowed(span: Span, comparison: str, bound: int) -> tuple[Span, Span]:
    """The span of x where `x comparison bound` holds, and where it does not."""
    split = bound + (comparison in ("<=", ">"))
    below, above = (span[0], min(span[1], split - 1)), (max(span[0], split), span[1])
    if below[0] > below[1] or above[0] > above[1]:
        return span, span
    return (below, above) if comparison[0] == "<" else (above, below)
