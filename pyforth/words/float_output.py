"""Printing floats."""

import math

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.errors import Throw
from pyforth.vm.floors import FLOAT_FLOOR
from pyforth.vm.machine import Machine
from pyforth.vm.system import Variable
from pyforth.words.output import digits

words = WordSet("floating")

_PRECISION = Variable(15)
_WIDEST = 2000
_OLD_DIGITS = 17
_SURE_DIGITS = 15
_ALL_DIGITS = 770
_MOST_ZEROS = 4
"""Between the point and the first digit of a literal that has no exponent."""

_SI_PREFIXES = b"qryzafpnum kMGTPEZYRQ"
"""For each power of a thousand from -10 to 10."""

words.value("precision", _PRECISION, "The significant digits of f., fs. and fe.: 15 at first.")
_SHOWN_DIGITS = words.value("f.s-precision", Variable(14), "The significant digits of f.s.")


@words.word("set-precision", "( u -- )")
def set_precision(vm: Machine) -> None:
    """Set the significant digits that f., fs. and fe. print."""
    _PRECISION.set(vm.data, vm.pop())


def _sign(value: float) -> bytes:
    return b"-" if math.copysign(1, value) < 0 else b""


def _special(vm: Machine, value: float) -> bytes:
    if math.isinf(value):
        return _sign(value) + vm.dialect.infinity
    return (_sign(value) if vm.dialect.signed_nan else b"") + vm.dialect.nan


def _significand(vm: Machine, value: float, count: int) -> tuple[bytes, int]:
    """The first digits of a finite float, rounded, and how many places stand before its point."""
    if not 0 < count <= _WIDEST:
        raise Throw(errors.INVALID_ADDRESS)
    vm.charge(8 + (count >> 2))
    value, shift, exact = abs(value), 0, count
    if not vm.dialect.exact_float_digits:
        (value, shift), exact = _scaled(vm, value), min(count, _OLD_DIGITS)
    mantissa, exponent = (b"%.*e" % (exact - 1, value)).split(b"e")
    return mantissa.replace(b".", b"").ljust(count, b"0"), int(exponent) + shift + 1


def _scaled(vm: Machine, value: float) -> tuple[float, int]:
    """The value brought between 1 and 10, and the power of ten that this took out.

    0.7.3 gets its digits from the C library's ecvt, which scales in floating point. The rounding
    errors of that show in the last digit, so they are made here too.
    """
    factor, steps, tiny = 1.0, 0, 0
    if 0 < value < 1e-307:
        value, tiny = value / 1e-307, -307
    if 0 < value < 1:
        while value * factor < 1:
            factor, steps = factor * 10, steps - 1
        value *= factor
    else:
        while value >= factor * 10:
            factor, steps = factor * 10, steps + 1
        value /= factor
    vm.charge(abs(steps) >> 2)
    return value, steps + tiny


@words.word("represent", "( addr u -- n flag1 flag2 ) ( F: r -- )")
def represent(vm: Machine) -> None:
    """Store u digits of r. Gives its decimal exponent, and flags for negative and finite."""
    address, count = vm.pop_many(2)
    value = vm.pop_float()
    if math.isfinite(value):
        text, point = _significand(vm, value, max(count, 1))
        vm.push(point, -len(_sign(value)), -1)
    else:
        text = _special(vm, value).ljust(min(count, _WIDEST))
        vm.push(0, -(value == -math.inf and vm.dialect.represents_infinity_sign), 0)
    vm.write(address, text[: max(count, 0)])


def _pop_digits(vm: Machine, name: str) -> tuple[bytes, bytes, int] | None:
    """The sign, digits and point of the top float. Infinity and NaN are printed at once."""
    value = vm.pop_float()
    if math.isfinite(value):
        return _sign(value), *_significand(vm, value, _PRECISION.get(vm.data))
    text = _special(vm, value)
    if vm.dialect.whole_special_floats:
        vm.print(text + (b" " if name == "f." else b""))
    else:
        vm.print(text[:3] if name == "f." else text)
    return None


@words.word("f.", "( F: r -- )")
def f_dot(vm: Machine) -> None:
    """Print a float in fixed-point notation, without trailing zeros, and a space."""
    if parts := _pop_digits(vm, "f."):
        sign, text, point = parts
        whole = text[:point].ljust(point, b"0") if point > 0 else b"0"
        fraction = b"0" * -point + text[max(point, 0) :]
        vm.print(b"%s%s.%s " % (sign, whole, fraction.rstrip(b"0")))


@words.word("fs.", "( F: r -- )")
def f_scientific(vm: Machine) -> None:
    """Print a float in scientific notation."""
    if parts := _pop_digits(vm, "fs."):
        sign, text, point = parts
        vm.print(b"%s%s.%sE%s " % (sign, text[:1], text[1:], digits(point - 1, vm.base)))


@words.word("fe.", "( F: r -- )")
def f_engineering(vm: Machine) -> None:
    """Print a float in engineering notation, whose exponent is a multiple of three."""
    if parts := _pop_digits(vm, "fe."):
        sign, text, point = parts
        whole = (point - 1) % 3 + 1
        exponent = digits(point - whole, vm.base)
        vm.print(b"%s%s.%sE%s " % (sign, text[:whole].ljust(whole, b"0"), text[whole:], exponent))


@words.word("fp.", "( F: r -- )")
def f_prefixed(vm: Machine) -> None:
    """Print a float with an SI prefix, such as k or m, in place of an exponent."""
    if parts := _pop_digits(vm, "fp."):
        sign, text, point = parts
        thousands, whole = (point - 1) // 3, (point - 1) % 3 + 1
        prefix = _SI_PREFIXES[thousands + 10 :][:1] if abs(thousands) <= 10 else b""
        suffix = prefix or b"E" + digits(3 * thousands, vm.base)
        vm.print(b"%s%s.%s%s " % (sign, text[:whole].ljust(whole, b"0"), text[whole:], suffix))


def formatted(vm: Machine, value: float, width: int, places: int, significant: int) -> bytes:
    if width > _WIDEST:
        raise Throw(errors.HOLD_OVERFLOW)
    width, places = max(width, 0), max(places, 0)
    if not math.isfinite(value):
        return _special(vm, value).ljust(width)[:width]
    sign, (leading, point) = _sign(value), _significand(vm, value, _SURE_DIGITS)
    shown = max(point + places, 0) if vm.dialect.exact_float_digits else point + places
    if 0 <= places < width and shown >= significant:
        halfway = point + places == 0 and leading.rstrip(b"0") == b"5"
        text = b"%#.*f" % (places, 0 if halfway else abs(value))
        if not vm.dialect.exact_float_digits and value and point + places > 0:
            figures, point = _significand(vm, value, point + places)
            figures = figures.ljust(point + places, b"0").rjust(places + 1, b"0")
            cut = len(figures) - places
            text = figures[:cut] + b"." + figures[cut:]
        if value and len(sign + text) > width:
            text = text.removeprefix(b"0")
        if len(sign + text) <= width:
            return (sign + text).rjust(width)
    room = width - len(b"%sE%d" % (sign, point - 1))
    figures, rounded_point = _significand(vm, value, max(room - 1, 1))
    if rounded_point > point and (power := float(f"1e{point}")) > abs(value):
        # Rounding carried, and the power of ten may have room in fixed point.
        return formatted(vm, math.copysign(power, value), width, places, significant)
    exponent = b"E%d" % (rounded_point - 1)
    room = width - len(sign + exponent)
    if room < 1:
        return b"*" * width
    return sign + (figures[:1] + b"." + figures[1:]).ljust(room, b"0")[:room] + exponent


def _pop_formatted(vm: Machine) -> bytes:
    return formatted(vm, vm.pop_float(), *vm.pop_many(3))


@words.word("f.rdp", "( width places significant -- ) ( F: r -- )")
def f_dot_rdp(vm: Machine) -> None:
    """Print a float right-aligned in a field, with a fixed number of decimal places. It turns to
    scientific notation if it does not fit, or would show too few significant digits."""
    vm.print(_pop_formatted(vm))


@words.word("f>str-rdp", "( width places significant -- addr u ) ( F: r -- )")
def float_to_string(vm: Machine) -> None:
    """Convert a float to a string, formatted as f.rdp prints it."""
    vm.push_string(_pop_formatted(vm))


@words.word("f>buf-rdp", "( addr width places significant -- ) ( F: r -- )")
def float_to_buffer(vm: Machine) -> None:
    """Store at an address what f.rdp would print."""
    text = _pop_formatted(vm)
    vm.write(vm.pop(), text)


def as_literal(vm: Machine, value: float, count: int = 14) -> bytes:
    """A float with so many digits at most, in a form that reads back as a literal."""
    if not math.isfinite(value):
        return _special(vm, value)[:4].rstrip(b"i")
    text, point = _significand(vm, value, count)
    if point == count + 1 and abs(value) >= 10**count:
        # One more digit spares the exponent.
        count += 1
        text, point = _significand(vm, value, count)
    text = text.rstrip(b"0")
    if -_MOST_ZEROS <= point <= count:
        whole, fraction = (
            text[: max(point, 0)].ljust(point, b"0"),
            b"0" * -point + text[max(point, 0) :],
        )
        exponent = b""
    else:
        whole, fraction, exponent = text[:1], text[1:], b"%d" % (point - 1)
    return _sign(value) + whole + (b"." + fraction if fraction else b"") + b"e" + exponent


@words.word("e.p", "( u -- ) ( F: r -- )")
def e_dot_digits(vm: Machine) -> None:
    """Print a float as a literal with at most u digits, and no space after it."""
    vm.print(as_literal(vm, vm.pop_float(), vm.pop()))


@words.word("e.", "( F: r -- )")
def e_dot(vm: Machine) -> None:
    """Print the shortest literal that reads back as this very float, and no space after it."""
    value = vm.pop_float()
    count = next((n for n in (15, 16) if float(b"%.*e" % (n - 1, value)) == value), 17)
    vm.print(as_literal(vm, value, count))


@words.word("e.exact", "( F: r -- )")
def e_dot_exact(vm: Machine) -> None:
    """Print every digit of a float's exact value, as a literal."""
    vm.print(as_literal(vm, vm.pop_float(), _ALL_DIGITS))


@words.word("f.s", "( -- )")
def show_floats(vm: Machine) -> None:
    """Print the float stack without changing it."""
    floats = vm.f[FLOAT_FLOOR.height(vm) :]
    vm.print(b"<%s> " % digits(len(floats), vm.base))
    for value in floats[-9:]:
        text = (
            as_literal(vm, value, _SHOWN_DIGITS.get(vm.data))
            if vm.dialect.floats_as_literals
            else formatted(vm, value, 16, 5, 11)
        )
        vm.print(text + b" ")
