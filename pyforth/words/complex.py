"""Complex numbers. One is two floats, with the imaginary part on top."""

import cmath
import math
import struct
from collections.abc import Callable

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import FLOAT_LITERAL, LITERAL
from pyforth.vm.machine import Machine
from pyforth.vm.op import HELPERS, WRAPS, Op
from pyforth.words.float_output import f_dot

words = WordSet("complex")
primitive = words.primitive

_UNARY, _BINARY = "( F: x1 y1 -- x2 y2 )", "( F: x1 y1 x2 y2 -- x3 y3 )"
_SIZE = 16
_VALUE = Op("litz@", "( F: -- x y )", "x = load_d(addr); y = load_d(addr + 8)", operands="addr")

for _name, _before, _after, _doc in (
    ("zdup", "1", "11", "Duplicate the top complex number."),
    ("zdrop", "1", "", "Discard the top complex number."),
    ("zswap", "12", "21", "Exchange the top two complex numbers."),
    ("zover", "12", "121", "Copy the second complex number to the top."),
    ("zrot", "123", "231", "Rotate the third complex number to the top."),
    ("z-rot", "123", "312", "Rotate the top complex number to third place."),
):
    _sides = ("".join(f"x{n} y{n} " for n in side) for side in (_before, _after))
    primitive(_name, "( F: {}-- {})".format(*_sides), "", _doc)

primitive(
    "z>r",
    "( F: x y -- ) ( R: -- a b )",
    "a = float_bits(y); b = float_bits(x)",
    "Move a complex number to the return stack.",
)
primitive(
    "zr>",
    "( F: -- x y ) ( R: a b -- )",
    "y = bits_float(a); x = bits_float(b)",
    "Take back what z>r saved.",
)


@words.word("zpick", "( u -- ) ( F: zu ... z0 -- zu ... z0 zu )")
def zpick(vm: Machine) -> None:
    """Copy complex number u to the top: 0 zpick is zdup."""
    index = 2 * vm.pop() + 1
    if not 0 < index < len(vm.f):
        raise Throw(errors.FLOAT_UNDERFLOW)
    for _ in range(2):
        vm.push_float(vm.f[-1 - index])


@words.word("zdepth", "( -- n )")
def zdepth(vm: Machine) -> None:
    """Count the complex numbers that the float stack holds."""
    vm.push(len(vm.f) // 2)


# Memory

primitive(
    "complex'", "( n1 -- n2 )", f"n2 = n1 * {_SIZE}", "The size of n1 complex numbers.", ring=WRAPS
)
primitive(
    "complex+",
    "( addr1 -- addr2 )",
    f"addr2 = addr1 + {_SIZE}",
    "Step over a complex number.",
    ring=WRAPS,
)
primitive("z@", "( addr -- ) ( F: -- x y )", _VALUE.code, "Fetch a complex number.")
primitive(
    "z!",
    "( addr -- ) ( F: x y -- )",
    "old = load_d(addr + 8); save_d(addr, x); save_d(addr + 8, y)",
    "Store a complex number.",
)
primitive(
    "z+!",
    "( addr -- ) ( F: x y -- )",
    "a = load_d(addr); b = load_d(addr + 8); save_d(addr, a + x); save_d(addr + 8, b + y)",
    "Add to the complex number at an address.",
)


def _pop(vm: Machine) -> tuple[float, float]:
    imaginary = vm.pop_float()
    return vm.pop_float(), imaginary


@words.word("zvariable", '( "name" -- )')
def zvariable(vm: Machine) -> None:
    """Define name to push the address of a new complex number, for z@ and z!."""
    vm.define(LITERAL, "2variable")
    vm.comma(0, 0)


@words.word("zvalue zvarue", '( "name" -- ) ( F: x y -- )')
def zvalue(vm: Machine) -> None:
    """Define name to push a complex number, until `to name` changes it."""
    vm.define(_VALUE, "zvalue")
    vm.append(struct.pack("<2d", *_pop(vm)))


@words.immediate("zliteral", "( F: x y -- )")
def zliteral(vm: Machine) -> None:
    """Take a complex number at compile time, and compile code that pushes it."""
    for part in _pop(vm):
        vm.emit(FLOAT_LITERAL, part)


# Arithmetic


def _inverse(x: str, y: str) -> str:
    """Code that sets `a` and `b` to the parts of the reciprocal."""
    scale = "1.0 / norm if norm else over_zero(1.0, norm)"
    return f"norm = {x} * {x} + {y} * {y}; scale = {scale}; a = {x} * scale; b = -{y} * scale"


primitive("z+", _BINARY, "x3 = x1 + x2; y3 = y1 + y2", "Add two complex numbers.")
primitive("z-", _BINARY, "x3 = x1 - x2; y3 = y1 - y2", "Subtract the top complex number.")
primitive("zr-", _BINARY, "x3 = x2 - x1; y3 = y2 - y1", "Subtract from the top complex number.")
primitive(
    "z*", _BINARY, "x3 = x1 * x2 - y1 * y2; y3 = x1 * y2 + y1 * x2", "Multiply two complex numbers."
)
primitive(
    "z/",
    _BINARY,
    f"{_inverse('x2', 'y2')}; x3 = x1 * a - y1 * b; y3 = x1 * b + y1 * a",
    "Divide by the top complex number.",
)
primitive(
    "zscale",
    "( F: x1 y1 r -- x2 y2 )",
    "x2 = x1 * r; y2 = y1 * r",
    "Multiply a complex number by a float.",
)
for _name, _code, _doc in (
    ("1/z", f"{_inverse('x1', 'y1')}; x2 = a; y2 = b", "The reciprocal of a complex number."),
    ("znegate", "x2 = -x1; y2 = -y1", "Negate a complex number."),
    ("zconj", "x2 = x1; y2 = -y1", "The complex conjugate."),
    ("z*i", "x2 = -y1; y2 = x1", "Multiply a complex number by i."),
    ("z/i", "x2 = y1; y2 = -x1", "Divide a complex number by i."),
    ("z2*", "x2 = x1 * 2.0; y2 = y1 * 2.0", "Double a complex number."),
    ("z2/", "x2 = x1 * 0.5; y2 = y1 * 0.5", "Halve a complex number."),
    ("re", "x2 = x1; y2 = 0.0", "The real part, as a complex number."),
    ("im", "x2 = y1; y2 = 0.0", "The imaginary part, as a complex number that is real."),
    ("zabs", "x2 = hypot(x1, y1); y2 = 0.0", "The magnitude, as a complex number."),
):
    primitive(_name, _UNARY, _code, _doc)

primitive("real", "( F: x y -- x )", "", "The real part of a complex number.")
primitive("imag", "( F: x y -- y )", "", "The imaginary part of a complex number.")
primitive("|z|", "( F: x y -- r )", "r = hypot(x, y)", "The magnitude of a complex number.")
primitive("zsqabs", "( F: x y -- r )", "r = x * x + y * y", "The square of the magnitude.")
primitive("z0=", "( -- flag ) ( F: x y -- )", "flag = not (x or y)", "True for the complex zero.")
primitive(
    ">polar",
    "( F: x y -- r angle )",
    "r = hypot(x, y); angle = atan2(y, x)",
    "The magnitude and the angle of a complex number.",
)
primitive(
    "polar>",
    "( F: r angle -- x y )",
    "x = r * fcos(angle); y = r * fsin(angle)",
    "The complex number with this magnitude and angle.",
)
words.constant("pi/2", "( F: -- r )", math.pi / 2, "A right angle, in radians.")


def _total(function: Callable[..., complex]) -> Callable[..., complex]:
    """A function of the parts of its arguments, which gives NaN where Python raises."""

    def total(*parts: float) -> complex:
        try:
            return function(*map(complex, parts[::2], parts[1::2]))
        except (ArithmeticError, ValueError):
            return complex(math.nan, math.nan)

    return total


def _logarithm(z: complex) -> complex:
    return cmath.log(z) if z else complex(-math.inf, cmath.phase(z))


HELPERS["hypot"] = math.hypot
HELPERS["zpower"] = _total(lambda z, exponent: cmath.exp(exponent * _logarithm(z)))
primitive(
    "z**",
    _BINARY,
    "z = zpower(x1, y1, x2, y2); x3 = (z).real; y3 = (z).imag",
    "Raise a complex number to the power of the top one.",
)
_FUNCTIONS: tuple[tuple[str, Callable[[complex], complex], str], ...] = (
    ("zsqrt", lambda z: cmath.sqrt(z + 0), "square root"),
    ("zexp", cmath.exp, "exponential function"),
    ("zln", _logarithm, "natural logarithm"),
    ("zsin", cmath.sin, "sine"),
    ("zcos", cmath.cos, "cosine"),
    ("ztan", cmath.tan, "tangent"),
    ("zsinh", cmath.sinh, "hyperbolic sine"),
    ("zcosh", cmath.cosh, "hyperbolic cosine"),
    ("ztanh", cmath.tanh, "hyperbolic tangent"),
    ("zasin", cmath.asin, "arc sine"),
    ("zacos", cmath.acos, "arc cosine"),
    ("zatan", cmath.atan, "arc tangent"),
    ("zacot", lambda z: -cmath.atan(1 / z), "arc cotangent, negated as in gforth"),
    ("zasinh", cmath.asinh, "inverse hyperbolic sine"),
    ("zacosh", cmath.acosh, "inverse hyperbolic cosine"),
    ("zatanh", cmath.atanh, "inverse hyperbolic tangent"),
    ("zacoth", lambda z: cmath.atanh(1 / z), "inverse hyperbolic cotangent"),
)
for _name, _function, _what in _FUNCTIONS:
    HELPERS[_name] = _total(_function)
    _code = f"z = {_name}(x1, y1); x2 = (z).real; y2 = (z).imag"
    primitive(_name, _UNARY, _code, f"The complex {_what}.")


# Printing


@words.word("fc.", "( F: r -- )")
def print_part(vm: Machine) -> None:
    """Print a float as a part of a complex number."""
    f_dot(vm)
    vm.print(b"\b" * vm.dialect.complex_as_literal)


@words.word("z.", "( F: x y -- )")
def print_complex(vm: Machine) -> None:
    """Print a complex number."""
    (real, imaginary), literal = _pop(vm), vm.dialect.complex_as_literal
    if real:
        vm.push_float(real)
        print_part(vm)
    if imaginary:
        vm.print(b"+" if real and (literal or imaginary > 0) else b"")
        vm.push_float(imaginary)
        print_part(vm)
        vm.print(b"i ")
    else:
        vm.print(b" " * literal if real else b"0 ")


@words.word("z.s", "( -- )")
def show_complex(vm: Machine) -> None:
    """Print the complex numbers on the float stack, top first, without changing it."""
    for index in range(len(vm.f) // 2):
        vm.push(index)
        zpick(vm)
        print_complex(vm)
