"""Comparison, flags and bits."""

from pyforth.outer.registry import WordSet
from pyforth.vm.op import BITWISE, WRAPS, helper

words = WordSet("logic")
primitive = words.primitive

RELATIONS = {
    "=": ("==", "equal to"),
    "<>": ("!=", "not equal to"),
    "<": ("<", "less than"),
    ">": (">", "greater than"),
    "<=": ("<=", "less than or equal to"),
    ">=": (">=", "greater than or equal to"),
}

for _name, (_sign, _phrase) in RELATIONS.items():
    _doc = f"Compare: true (-1) if n1 is {_phrase} n2, else false (0)."
    primitive(_name, "( n1 n2 -- flag )", f"flag = n1 {_sign} n2", _doc)
    _doc = f"True if n is {_phrase} zero."
    if _name == "=":
        primitive("0=", "( n -- flag )", "flag = not n", f"{_doc} This is the logical not.")
    else:
        primitive(f"0{_name}", "( n -- flag )", f"flag = n {_sign} 0", _doc)
    _doc = f"True if u1 is {_phrase} u2, both taken as unsigned."
    primitive(f"u{_name}", "( u1 u2 -- flag )", f"flag = u1 {_sign} u2", _doc)

primitive(
    "within",
    "( n low high -- flag )",
    "flag = low <= n < high if low <= high else not high <= n < low",
    "True if n is in the range from low up to, but not including, high.",
)
words.constant("true", "( -- -1 )", -1, "The true flag: all bits set.")
words.constant("false", "( -- 0 )", 0, "The false flag.")

_BINARY = "( x1 x2 -- x3 )"
primitive("and", _BINARY, "x3 = x1 & x2", "Bitwise and.", ring=BITWISE)
primitive("or", _BINARY, "x3 = x1 | x2", "Bitwise or.", ring=BITWISE)
primitive("xor", _BINARY, "x3 = x1 ^ x2", "Bitwise exclusive or.", ring=BITWISE)
primitive("invert", "( x1 -- x2 )", "x2 = ~x1", "Flip every bit: the bitwise not.", ring=BITWISE)
primitive(
    "mux",
    "( x1 x2 mask -- x3 )",
    "x3 = x1 & mask | x2 & ~mask",
    "Take the bits of x1 where the mask has ones, and of x2 elsewhere.",
    ring=BITWISE,
)
primitive("select", "( x1 x2 f -- x3 )", "x3 = x1 if f else x2", "Choose x1 if f is true, else x2.")

primitive("lshift", "( x1 n -- x2 )", "x2 = x1 << (n & 63)", "Shift left by n bits.", ring=WRAPS)
primitive("rshift", "( u1 n -- u2 )", "u2 = u1 >> (n & 63)", "Shift right, filling with zeros.")
primitive("arshift", "( x1 n -- x2 )", "x2 = x1 >> (n & 63)", "Shift right, keeping the sign.")


@helper
def rotated(x: int, count: int, width: int) -> int:
    mask, count = (1 << width) - 1, count % width
    return ((x & mask) << count | (x & mask) >> width - count) & mask


@helper
def byte_swapped(x: int, size: int) -> int:
    return int.from_bytes((x % (1 << 8 * size)).to_bytes(size, "little"), "big")


for _prefix, _width in (("", 64), ("l", 32), ("w", 16), ("c", 8)):
    for _name, _sign, _way in (("rol", "", "left"), ("ror", "-", "right")):
        _doc = f"Rotate the low {_width} bits {_way} by n places."
        primitive(_prefix + _name, "( x n -- u )", f"u = rotated(x, {_sign}n, {_width})", _doc)

for _prefix, _size in (("w", 2), ("l", 4), ("x", 8)):
    _doc = f"Reverse the order of the low {_size} bytes."
    primitive(f"{_prefix}>< {_prefix}be", "( x -- u )", f"u = byte_swapped(x, {_size})", _doc)
    _doc = f"Convert {_size} bytes to or from little-endian order, which they have already."
    primitive(f"{_prefix}le", "( x -- x )", "", _doc)

for _prefix, _width in (("c", 8), ("w", 16), ("l", 32)):
    _code = f"n = (x & {2**_width - 1} ^ {2 ** (_width - 1)}) - {2 ** (_width - 1)}"
    primitive(f"{_prefix}>s", "( x -- n )", _code, f"Sign-extend the low {_width} bits.")

primitive("log2", "( u -- n )", "n = (u).bit_length() - 1", "The index of the highest set bit.")
primitive("ctz", "( u -- n )", "n = (~u & u - 1 & MASK).bit_length()", "Count trailing zero bits.")
primitive("pow2?", "( u -- flag )", "flag = (u).bit_count() == 1", "True for a power of two.")
primitive(
    ">pow2",
    "( u1 -- u2 )",
    "u2 = 1 << (u1 - 1 & MASK).bit_length()",
    "Round up to a power of two.",
)
