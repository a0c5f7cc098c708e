"""Double-cell numbers: 128 bits, with the high cell on top."""

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import DOUBLE_MASK, MASK
from pyforth.vm.errors import Throw
from pyforth.vm.op import helper
from pyforth.words.logic import RELATIONS

words = WordSet("double")
primitive = words.primitive

_UNARY, _BINARY = "( d1 -- d2 )", "( d1 d2 -- d3 )"

primitive("s>d", "( n -- n high )", "high = n >> 63", "Convert a single number to a double.")
primitive("d>s", "( n high -- n )", "", "Convert a double to a single number.")
primitive("d+", _BINARY, "d3 = d1 + d2", "Add two doubles.")
primitive("d-", _BINARY, "d3 = d1 - d2", "Subtract the double d2 from d1.")
primitive("m+", "( d1 n -- d2 )", "d2 = d1 + n", "Add a single number to a double.")
primitive("dnegate", _UNARY, "d2 = -d1", "Change the sign of a double.")
primitive("?dnegate", "( d1 n -- d2 )", "d2 = -d1 if n else d1", "Negate d1 if n is not zero.")
primitive("dabs", _UNARY, "d2 = abs(d1)", "The absolute value of a double.")
primitive("d2*", _UNARY, "d2 = d1 * 2", "Multiply a double by two.")
primitive("d2/", _UNARY, "d2 = d1 >> 1", "Halve a double, rounding down.")
primitive("dmin", _BINARY, "d3 = d1 if d1 < d2 else d2", "The smaller of two doubles.")
primitive("dmax", _BINARY, "d3 = d1 if d1 > d2 else d2", "The larger of two doubles.")
primitive("dlshift", "( d1 n -- d2 )", "d2 = d1 << (n & 127)", "Shift a double left.")
primitive("drshift", "( ud1 n -- ud2 )", "ud2 = ud1 >> (n & 127)", "Shift a double right.")
primitive("darshift", "( d1 n -- d2 )", "d2 = d1 >> (n & 127)", "Shift right, keeping the sign.")
primitive("drol", "( ud1 n -- ud2 )", "ud2 = rotated(ud1, n, 128)", "Rotate a double left.")
primitive("dror", "( ud1 n -- ud2 )", "ud2 = rotated(ud1, -n, 128)", "Rotate a double right.")
primitive(
    "ud/mod",
    "( ud1 u1 -- u2 ud2 )",
    "if not u1: throw(-10); u2 = ud1 % u1; ud2 = ud1 // u1",
    "Divide an unsigned double by a cell: remainder u2, double quotient ud2.",
)
primitive(
    "du/mod",
    "( d u1 -- u2 n )",
    "n = quotient(vm, d, u1, 0); u2 = d % u1",
    "Divide a signed double by an unsigned cell, rounding down: remainder u2, quotient n.",
)


@helper
def scaled(double: int, factor: int, divisor: int) -> int:
    if not divisor:
        raise Throw(errors.DIVISION_BY_ZERO)
    return double * factor // (divisor & MASK) & DOUBLE_MASK


primitive(
    "m*/",
    "( d1 n1 n2 -- d2 )",
    "d2 = scaled(d1, n1, n2)",
    "Multiply a double by n1 and divide by n2, which must be positive, without overflow between.",
)

for _name, (_sign, _phrase) in RELATIONS.items():
    _doc = f"True if the double d1 is {_phrase} d2."
    primitive(f"d{_name}", "( d1 d2 -- flag )", f"flag = d1 {_sign} d2", _doc)
    _doc = f"True if the double is {_phrase} zero."
    primitive(f"d0{_name}", "( d -- flag )", f"flag = d {_sign} 0", _doc)
    _doc = f"True if the unsigned double ud1 is {_phrase} ud2."
    primitive(f"du{_name}", "( ud1 ud2 -- flag )", f"flag = ud1 {_sign} ud2", _doc)
