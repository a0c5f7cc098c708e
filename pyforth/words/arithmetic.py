"""Arithmetic on single cells."""

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import MASK, MAX_INT, MIN_INT
from pyforth.vm.errors import Throw
from pyforth.vm.machine import Machine
from pyforth.vm.op import WRAPS, helper

words = WordSet("arithmetic")
primitive = words.primitive

_UNARY, _BINARY = "( n1 -- n2 )", "( n1 n2 -- n3 )"

primitive("+", _BINARY, "n3 = n1 + n2", "Add two numbers. The sum wraps at 64 bits.", ring=WRAPS)
primitive("-", _BINARY, "n3 = n1 - n2", "Subtract n2 from n1.", ring=WRAPS)
primitive("*", _BINARY, "n3 = n1 * n2", "Multiply. The product wraps at 64 bits.", ring=WRAPS)
primitive("1+", _UNARY, "n2 = n1 + 1", "Increment: add one.", ring=WRAPS)
primitive("1-", _UNARY, "n2 = n1 - 1", "Decrement: subtract one.", ring=WRAPS)
primitive("2*", _UNARY, "n2 = n1 * 2", "Double a number.", ring=WRAPS)
primitive("2/", _UNARY, "n2 = n1 >> 1", "Halve a number, rounding down: a signed right shift.")
primitive("negate", _UNARY, "n2 = -n1", "Change the sign of a number.", ring=WRAPS)
primitive("abs", "( n -- u )", "u = -n if n < 0 else n", "The absolute value.")
primitive("min", _BINARY, "n3 = n1 if n1 < n2 else n2", "The smaller of two signed numbers.")
primitive("max", _BINARY, "n3 = n1 if n1 > n2 else n2", "The larger of two signed numbers.")
primitive("umin", "( u1 u2 -- u3 )", "u3 = u1 if u1 < u2 else u2", "The smaller, unsigned.")
primitive("umax", "( u1 u2 -- u3 )", "u3 = u1 if u1 > u2 else u2", "The larger, unsigned.")
primitive("sgn", _UNARY, "n2 = -1 if n1 < 0 else 1 if n1 else 0", "The sign: -1, 0 or 1.")
primitive("under+", "( n1 x n2 -- n3 x )", "n3 = n1 + n2", "Add n2 to the third item.", ring=WRAPS)


@helper
def check_division(dividend: int, divisor: int) -> None:
    # gforth floors, and so does Python; only the most negative cell over -1 does not fit.
    if not divisor:
        raise Throw(errors.DIVISION_BY_ZERO)
    if divisor == -1 and dividend == MIN_INT:
        raise Throw(errors.OUT_OF_RANGE)


@helper
def truncated(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


@helper
def quotient(vm: Machine, dividend: int, divisor: int, rounding: int) -> int:
    """A double over a cell. `rounding` is FLOORED, SYMMETRIC or UNSIGNED."""
    if not divisor:
        raise Throw(errors.DIVISION_BY_ZERO)
    result = truncated(dividend, divisor) if rounding == _SYMMETRIC else dividend // divisor
    if not MIN_INT <= result <= (MASK if rounding == _UNSIGNED else MAX_INT):
        raise Throw(vm.dialect.quotient_overflow)
    return result


_FLOORED, _SYMMETRIC, _UNSIGNED = range(3)
_CHECK = "if n2 < 1: check_division(n1, n2)"
_BOTH = "( n1 n2 -- rem quot )"

primitive("/ /f", _BINARY, f"{_CHECK}; n3 = n1 // n2", "Divide, rounding down: -7 2 / is -4.")
primitive(
    "mod modf",
    _BINARY,
    f"{_CHECK}; n3 = n1 % n2",
    "The remainder of a division (modulo). It has the sign of n2: -7 2 mod is 1.",
)
primitive(
    "/mod /modf",
    _BOTH,
    f"{_CHECK}; rem = n1 % n2; quot = n1 // n2",
    "Divide, rounding down, and give the remainder under the quotient.",
)
_TRUNCATING = f"{_CHECK}; quot = truncated(n1, n2); rem = n1 - quot * n2"
primitive("/s", "( n1 n2 -- quot )", _TRUNCATING, "Divide, rounding towards zero.")
primitive("mods", "( n1 n2 -- rem )", _TRUNCATING, "The remainder of /s, with the sign of n1.")
primitive("/mods", _BOTH, _TRUNCATING, "The remainder and quotient, rounding towards zero.")

_NONZERO = "if not u2: throw(-10)"
primitive("u/", "( u1 u2 -- u3 )", f"{_NONZERO}; u3 = u1 // u2", "Divide unsigned numbers.")
primitive("umod", "( u1 u2 -- u3 )", f"{_NONZERO}; u3 = u1 % u2", "The unsigned remainder.")
primitive(
    "u/mod",
    "( u1 u2 -- u3 u4 )",
    f"{_NONZERO}; u3 = u1 % u2; u4 = u1 // u2",
    "The unsigned remainder u3 and quotient u4.",
)

for _names, _rounding, _how in (
    (("*/ */f", "*/mod */modf", "fm/mod"), _FLOORED, "rounding down"),
    (("*/s", "*/mods", "sm/rem"), _SYMMETRIC, "rounding towards zero"),
):
    _scale = f"wide = n1 * n2; quot = quotient(vm, wide, n3, {_rounding})"
    primitive(
        _names[0],
        "( n1 n2 n3 -- quot )",
        _scale,
        f"Scale: multiply n1 by n2 without overflow, then divide by n3, {_how}.",
    )
    primitive(
        _names[1],
        "( n1 n2 n3 -- rem quot )",
        f"{_scale}; rem = wide - quot * n3",
        f"Multiply n1 by n2 without overflow and divide by n3, {_how}; keep the remainder too.",
    )
    primitive(
        _names[2],
        "( d n -- rem quot )",
        f"quot = quotient(vm, d, n, {_rounding}); rem = d - quot * n",
        f"Divide a double by a single number, {_how}.",
    )

primitive(
    "um/mod",
    "( ud u1 -- u2 u3 )",
    f"u3 = quotient(vm, ud, u1, {_UNSIGNED}); u2 = ud % u1",
    "Divide an unsigned double by an unsigned cell: remainder u2, quotient u3.",
)
_U_SCALE = f"wide = u1 * u2; u5 = quotient(vm, wide, u3, {_UNSIGNED})"
primitive("u*/", "( u1 u2 u3 -- u5 )", _U_SCALE, "Like */, for unsigned numbers.")
primitive(
    "u*/mod",
    "( u1 u2 u3 -- u4 u5 )",
    f"{_U_SCALE}; u4 = wide % u3",
    "Like */mod, for unsigned numbers: remainder u4, quotient u5.",
)
primitive("m*", "( n1 n2 -- d )", "d = n1 * n2", "Multiply to a double, without overflow.")
primitive("um*", "( u1 u2 -- ud )", "ud = u1 * u2", "Multiply unsigned cells to a double.")
