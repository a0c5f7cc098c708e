"""Floats: IEEE doubles on a stack of their own. Where Python raises, these give inf or NaN."""

import math
import struct
from collections.abc import Callable

from pyforth.outer.registry import WordSet
from pyforth.vm import errors, literals
from pyforth.vm.cells import MASK, MIN_INT
from pyforth.vm.errors import Throw
from pyforth.vm.floors import FLOAT_FLOOR
from pyforth.vm.machine import Machine
from pyforth.vm.op import HELPERS, WRAPS, helper
from pyforth.words.logic import RELATIONS

words = WordSet("floating")
primitive = words.primitive

_UNARY, _BINARY = "( F: r1 -- r2 )", "( F: r1 r2 -- r3 )"
_INVALID = -math.nan
"""The processor's answer to an invalid operation has its sign bit set, and 0.7.3 prints that."""

primitive("fdup", "( F: r -- r r )", "", "Duplicate the top float.")
primitive("fdrop", "( F: r -- )", "", "Discard the top float.")
primitive("fswap", "( F: r1 r2 -- r2 r1 )", "", "Exchange the top two floats.")
primitive("fover", "( F: r1 r2 -- r1 r2 r1 )", "", "Copy the second float to the top.")
primitive("frot", "( F: r1 r2 r3 -- r2 r3 r1 )", "", "Rotate the third float to the top.")
primitive("f-rot", "( F: r1 r2 r3 -- r3 r1 r2 )", "", "Rotate the top float to third place.")
primitive("fnip", "( F: r1 r2 -- r2 )", "", "Discard the second float.")
primitive("ftuck", "( F: r1 r2 -- r2 r1 r2 )", "", "Copy the top float under the second.")
primitive("fthird", "( F: r1 r2 r3 -- r1 r2 r3 r1 )", "", "Copy the third float to the top.")
primitive(
    "ffourth", "( F: r1 r2 r3 r4 -- r1 r2 r3 r4 r1 )", "", "Copy the fourth float to the top."
)


@words.word("fpick", "( u -- ) ( F: ru ... r0 -- ru ... r0 ru )")
def fpick(vm: Machine) -> None:
    """Copy float u to the top: 0 fpick is fdup."""
    index = vm.pop()
    if not 0 <= index < len(vm.f):
        raise Throw(errors.FLOAT_UNDERFLOW)
    vm.push_float(vm.f[-1 - index])


@words.word("fdepth", "( -- n )")
def fdepth(vm: Machine) -> None:
    """Count the floats on the float stack."""
    vm.push(len(vm.f) - FLOAT_FLOOR.height(vm))


@words.word("fclearstack", "( F: ... -- )")
def fclearstack(vm: Machine) -> None:
    """Empty the float stack."""
    del vm.f[FLOAT_FLOOR.height(vm) :]


@helper
def float_bits(value: float) -> int:
    return int(struct.unpack("<q", struct.pack("<d", value))[0])


@helper
def bits_float(cell: int) -> float:
    return float(struct.unpack("<d", struct.pack("<q", cell))[0])


primitive(
    "f>r", "( F: r -- ) ( R: -- x )", "x = float_bits(r)", "Move a float to the return stack."
)
primitive("fr>", "( F: -- r ) ( R: x -- )", "r = bits_float(x)", "Take back what f>r saved.")
primitive("fr@", "( F: -- r ) ( R: x -- x )", "r = bits_float(x)", "Copy what f>r saved.")


@helper
def over_zero(dividend: float, zero: float) -> float:
    return dividend * math.copysign(math.inf, zero)


@helper
def power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and not exponent.is_integer():
            return _INVALID
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


@helper
def whole_part(value: float, bits: int, otherwise: int) -> int:
    return int(value) if abs(value) < 2.0**bits else otherwise


@helper
def remainder(vm: Machine, dividend: float, divisor: float) -> float:
    quotient = dividend / divisor if divisor else over_zero(dividend, divisor)
    if not vm.dialect.floored_fmod:
        return dividend - divisor * truncation(vm, quotient)
    return dividend - divisor * (math.floor(quotient) if math.isfinite(quotient) else quotient)


@helper
def truncation(vm: Machine, value: float) -> float:
    if vm.dialect.ftrunc_by_double:
        # 0.7.3 goes by way of a double, which has no negative zero, infinity or NaN.
        return float((whole_part(value, 128, 0) + 2**127) % 2**128 - 2**127)
    return math.copysign(math.trunc(value), value) if abs(value) < 2.0**52 else value


@helper
def atan2(y: float, x: float) -> float:
    # Python's own drops the sign of a NaN.
    return x if math.isnan(x) else y if math.isnan(y) else math.atan2(y, x)


HELPERS["copysign"] = math.copysign

primitive("f+", _BINARY, "r3 = r1 + r2", "Add two floats.")
primitive("f-", _BINARY, "r3 = r1 - r2", "Subtract the float r2 from r1.")
primitive("f*", _BINARY, "r3 = r1 * r2", "Multiply two floats.")
primitive("f/", _BINARY, "r3 = r1 / r2 if r2 else over_zero(r1, r2)", "Divide the float r1 by r2.")
primitive("f**", _BINARY, "r3 = power(r1, r2)", "Raise r1 to the power r2: exponentiation.")
primitive(
    "fmod",
    _BINARY,
    "r3 = remainder(vm, r1, r2)",
    "The remainder, with the sign of r2 (0.7.3: of r1).",
)
primitive("fmin", _BINARY, "r3 = r1 if r1 < r2 else r2", "The smaller of two floats.")
primitive("fmax", _BINARY, "r3 = r2 if r1 < r2 else r1", "The larger of two floats.")
primitive("fcopysign", _BINARY, "r3 = copysign(r1, r2)", "r1 with the sign of r2.")
primitive("fatan2", _BINARY, "r3 = atan2(r1, r2)", "The angle of the point with y r1 and x r2.")
primitive("fnegate", _UNARY, "r2 = -r1", "Change the sign of a float.")
primitive("fabs", _UNARY, "r2 = abs(r1)", "The absolute value of a float.")
primitive("f2*", _UNARY, "r2 = r1 * 2.0", "Double a float.")
primitive("f2/", _UNARY, "r2 = r1 * 0.5", "Halve a float.")
primitive("f**2", _UNARY, "r2 = r1 * r1", "Square a float.")
primitive("1/f", _UNARY, "r2 = 1.0 / r1 if r1 else over_zero(1.0, r1)", "The reciprocal.")
primitive(
    "falog",
    _UNARY,
    f"r2 = power(10.0, r1) if vm.dialect.falog_by_power else fexp(r1 * {math.log(10)})",
    "Ten to the power r1.",
)
primitive("fm*", f"( n -- ) {_UNARY}", "r2 = r1 * n", "Multiply a float by an integer.")
primitive(
    "fm/",
    f"( n -- ) {_UNARY}",
    "r2 = r1 / n if n else over_zero(r1, 0.0)",
    "Divide a float by an integer.",
)
primitive(
    "fm*/",
    f"( n1 n2 -- ) {_UNARY}",
    "r2 = r1 * n1 / n2 if n2 else over_zero(r1 * n1, 0.0)",
    "Multiply a float by n1 and divide it by n2.",
)


def _function(
    name: str, function: Callable[[float], float], doc: str, pole: float | None = None
) -> None:
    """`pole` is the magnitude of the argument at which the result is infinite."""

    def total(x: float) -> float:
        try:
            return function(x)
        except OverflowError:
            return math.copysign(math.inf, x) if function is math.sinh else math.inf
        except ValueError:
            if abs(x) == pole:
                return math.inf if x > 0 else -math.inf
            return math.nan if name in ("fasin", "facos", "flog") else _INVALID

    HELPERS[name] = total
    primitive(name, _UNARY, f"r2 = {name}(r1)", doc)


def _whole(rounding: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(rounding(x), x) if abs(x) < 2.0**52 else x


_function("fsqrt", math.sqrt, "The square root.")
_function("fexp", math.exp, "The exponential function: e to the power r1.")
_function("fexpm1", math.expm1, "e to the power r1, less one, precise near zero.")
_function("fln", math.log, "The natural logarithm.", 0.0)
_function("flnp1", math.log1p, "The natural logarithm of r1+1, precise near zero.", 1.0)
_function("flog", math.log10, "The logarithm to base ten.", 0.0)
_function("fsin", math.sin, "The sine of an angle in radians.")
_function("fcos", math.cos, "The cosine of an angle in radians.")
_function("ftan", math.tan, "The tangent of an angle in radians.")
_function("fasin", math.asin, "The arc sine, in radians.")
_function("facos", math.acos, "The arc cosine, in radians.")
_function("fatan", math.atan, "The arc tangent, in radians.")
_function("fsinh", math.sinh, "The hyperbolic sine.")
_function("fcosh", math.cosh, "The hyperbolic cosine.")
_function("ftanh", math.tanh, "The hyperbolic tangent.")
_function("fasinh", math.asinh, "The inverse hyperbolic sine.")
_function("facosh", math.acosh, "The inverse hyperbolic cosine.")
_function("fatanh", math.atanh, "The inverse hyperbolic tangent.", 1.0)
_function("floor", _whole(math.floor), "Round a float down to a whole number.")
_function("fround", _whole(round), "Round a float to the nearest whole number; a tie goes to even.")
primitive("ftrunc", _UNARY, "r2 = truncation(vm, r1)", "Round a float towards zero.")
primitive("fsincos", "( F: r1 -- r2 r3 )", "r2 = fsin(r1); r3 = fcos(r1)", "The sine and cosine.")

words.constant(
    "pi", "( F: -- r )", math.pi, "The ratio of a circle's circumference to its diameter."
)
words.constant("phi", "( F: -- r )", (1 + math.sqrt(5)) / 2, "The golden ratio.")
words.constant("inf infinity", "( F: -- r )", math.inf, "Positive infinity.")
words.constant("-inf -infinity", "( F: -- r )", -math.inf, "Negative infinity.")
words.constant("nan", "( F: -- r )", _INVALID, "Not a number.")

for _name, (_sign, _phrase) in RELATIONS.items():
    _doc = f"True if the float r1 is {_phrase} r2."
    primitive(f"f{_name}", "( -- flag ) ( F: r1 r2 -- )", f"flag = r1 {_sign} r2", _doc)
    _doc = f"True if the float is {_phrase} zero."
    primitive(f"f0{_name}", "( -- flag ) ( F: r -- )", f"flag = r {_sign} 0.0", _doc)

_CLOSE = "( -- flag ) ( F: r1 r2 r3 -- )"
_ABSOLUTE, _RELATIVE = "abs(r1 - r2) < r3", "abs(r1 - r2) < {}r3 * (abs(r1) + abs(r2))"
primitive("f~abs", _CLOSE, f"flag = {_ABSOLUTE}", "True if r1 and r2 differ by less than r3.")
primitive("f~rel", _CLOSE, f"flag = {_RELATIVE.format('')}", "Like f~abs, relative to their size.")
primitive(
    "f~",
    _CLOSE,
    f"flag = {_ABSOLUTE} if r3 > 0.0 else {_RELATIVE.format('-')} if r3"
    " else float_bits(r1) == float_bits(r2)",
    "Approximately equal: within r3 if it is positive, relatively if negative, identical if zero.",
)


primitive("s>f", "( n -- ) ( F: -- r )", "r = float(n)", "Convert an integer to a float.")
primitive("d>f", "( d -- ) ( F: -- r )", "r = float(d)", "Convert a double to a float.")
primitive(
    "f>s",
    "( -- n ) ( F: r -- )",
    f"n = whole_part(r, 63, {MIN_INT})",
    "Convert a float to an integer, truncating towards zero.",
)
primitive(
    "f>d",
    "( -- d ) ( F: r -- )",
    "d = whole_part(r, 128, 0)",
    "Convert a float to a double, truncating towards zero.",
)


@words.word(">float", "( addr u -- flag ) ( F: -- r | )")
def to_float(vm: Machine) -> None:
    """Parse a string as a float. The flag says whether it was one."""
    _convert(vm, vm.pop_string())


@words.word(">float1", "( addr u char -- flag ) ( F: -- r | )")
def to_float_with_point(vm: Machine) -> None:
    """Like >float, with this character for the decimal point."""
    point = bytes([vm.pop() & 0xFF])
    _convert(vm, vm.pop_string().translate(bytes.maketrans(point + b".", b"." + point)))


def _convert(vm: Machine, text: bytes) -> None:
    vm.charge(4 + (len(text) >> 2))
    value = literals.convert_float(text)
    if value is not None:
        vm.push_float(value)
    vm.push(-(value is not None))


@helper
def narrowed(value: float) -> float:
    return math.copysign(math.inf, value) if abs(value) >= 2.0**128 - 2.0**103 else value


primitive("f@ df@", "( addr -- ) ( F: -- r )", "r = load_d(addr)", "Fetch a float.")
primitive("f! df!", "( addr -- ) ( F: r -- )", "save_d(addr, r)", "Store a float.")
primitive("sf@", "( addr -- ) ( F: -- r )", "r = load_f(addr)", "Fetch a 32-bit float.")
primitive("sf!", "( addr -- ) ( F: r -- )", "save_f(addr, narrowed(r))", "Store a 32-bit float.")
primitive(
    "f+! df+!",
    "( addr -- ) ( F: r -- )",
    "x = load_d(addr); save_d(addr, x + r)",
    "Add to the float at an address.",
)


primitive(
    "sf+!",
    "( addr -- ) ( F: r -- )",
    "x = load_f(addr); save_f(addr, narrowed(x + r))",
    "Add to the 32-bit float at an address.",
)


def _both(name: str) -> str:
    return f"f{name} df{name}"


words.constant("float", "( -- 8 )", 8, "The size of a float in bytes.")
for _names, _size, _what in ((_both, 8, "float"), ("sf{}".format, 4, "32-bit float")):
    for _name, _effect, _code, _doc in (
        ("loats", "( n1 -- n2 )", f"n2 = n1 * {_size}", f"The size of n1 {_what}s in bytes."),
        (
            "loat/",
            "( n1 -- n2 )",
            f"n2 = wrap(n1) // {_size}",
            f"How many {_what}s fit in n1 bytes.",
        ),
        ("loat+", "( addr1 -- addr2 )", f"addr2 = addr1 + {_size}", f"Step over one {_what}."),
        (
            "aligned",
            "( addr1 -- addr2 )",
            f"addr2 = addr1 + {_size - 1} & {-_size}",
            f"Round an address up to suit a {_what}.",
        ),
    ):
        primitive(_names(_name), _effect, _code, _doc, ring=WRAPS)


def _strided(vm: Machine, address: int, stride: int, index: int) -> float:
    vm.charge(2)
    return bits_float(vm.memory.fetch(address + stride * index))


@words.word("v*", "( addr1 stride1 addr2 stride2 u -- ) ( F: -- r )")
def dot_product(vm: Machine) -> None:
    """The dot product of two vectors of u floats, whose elements lie a stride of bytes apart."""
    x, x_stride, y, y_stride, count = vm.pop_many(5)
    total = 0.0
    for index in range(count & MASK):
        total += _strided(vm, x, x_stride, index) * _strided(vm, y, y_stride, index)
    vm.push_float(total)


@words.word("faxpy", "( addr1 stride1 addr2 stride2 u -- ) ( F: r -- )")
def add_multiple(vm: Machine) -> None:
    """Add r times the first vector of u floats to the second."""
    x, x_stride, y, y_stride, count = vm.pop_many(5)
    factor = vm.pop_float()
    for index in range(count & MASK):
        total = _strided(vm, y, y_stride, index) + factor * _strided(vm, x, x_stride, index)
        vm.memory.store(y + y_stride * index, float_bits(total))


@words.word("falign dfalign", "( -- )")
def falign(vm: Machine) -> None:
    """Move here up to suit a float."""
    vm.align()


@words.word("sfalign", "( -- )")
def sfalign(vm: Machine) -> None:
    """Move here up to suit a 32-bit float."""
    vm.align(4)


@words.word("f,", "( F: r -- )")
def float_comma(vm: Machine) -> None:
    """Append a float to data space."""
    vm.comma(float_bits(vm.pop_float()))
