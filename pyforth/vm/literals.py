"""Turning text into numbers."""

import re

from pyforth.vm.dialect import Dialect

_PREFIXES = {b"$": 16, b"#": 10, b"&": 10, b"%": 2, b"0x": 16, b"0X": 16}
_INTEGER = re.compile(rb"(-?)([$#&%]|0[xX]|)(-?)(.*)", re.DOTALL)
_MANTISSA = rb"([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++))"
_CONVERTIBLE = re.compile(_MANTISSA + rb"(?:[eEdD]([-+]?)([0-9]*)|([-+])([0-9]*))?")
_SCALED = re.compile(rb"([-+]?[0-9]++)(?:\.([0-9]*+)([^0-9])|([^0-9.])([0-9]*))")
_SI_PREFIXES = dict(
    zip(
        b"QRYZEPTGMkhd%munpfazyrq",
        [*range(30, 0, -3), 2, -1, -2, *range(-3, -31, -3)],
        strict=True,
    )
)


def digit(char: int) -> int | None:
    if 48 <= char <= 57:
        return char - 48
    if 97 <= char <= 122:
        return char - 87
    return char - 55 if 65 <= char <= 90 else None


def accumulate(value: int, text: bytes, base: int) -> tuple[int, int]:
    """Add digits to a double while there are any. Gives it, and how many there were."""
    for count, char in enumerate(text):
        worth = digit(char)
        if worth is None or worth >= base:
            return value, count
        value = (value * base + worth) & (2**128 - 1)
    return value, len(text)


def integer(text: bytes, base: int, dialect: Dialect) -> tuple[int, int] | None:
    """The number, and how many digits follow its last point: -1 for a single cell."""
    match = _INTEGER.fullmatch(text)
    assert match
    outer, prefix, inner, digits = match.groups()
    if not prefix and not inner and digits[:1] == b"'":
        return _character(digits[1:], bool(outer))
    if prefix[:1] == b"0" and base > 33:
        prefix, digits = b"", prefix + inner + digits
    if dialect.loose_digits:
        digits = digits.replace(b"_", b"")
    elif digits[:1] == b".":
        return None
    whole = digits.replace(b".", b"")
    value, count = accumulate(0, whole, _PREFIXES.get(prefix, base))
    if not whole or count < len(whole):
        return None
    point = digits.rfind(b".")
    places = len(digits) - point - 1 if point >= 0 else -1
    return -value if bool(outer) != bool(inner) else value, places


def has_prefix(text: bytes) -> bool:
    """Whether a number names its base."""
    return text.lstrip(b"-").startswith(tuple(_PREFIXES))


def leading_digits(text: bytes, base: int, dialect: Dialect) -> int:
    """What gforth has read of a text, without its sign, when it finds that it is no number."""
    match = _INTEGER.fullmatch(text)
    assert match
    _, prefix, _, digits = match.groups()
    if not prefix and digits[:1] == b"'":
        return ord(digits[1:].decode(errors="replace")[:1] or "\0")
    if dialect.loose_digits:
        digits = digits.replace(b"_", b"")
    elif digits[:1] == b".":
        return 0
    return accumulate(0, digits.replace(b".", b""), _PREFIXES.get(prefix, base))[0]


def _character(text: bytes, negative: bool) -> tuple[int, int] | None:
    chars = text.decode(errors="surrogateescape")
    if not chars or chars[1:] not in ("", "'"):
        return None
    code = text[0] if 0xDC80 <= ord(chars[0]) <= 0xDCFF else ord(chars[0])
    return -code if negative else code, -1


def convert_float(text: bytes) -> float | None:
    """The float in the loose syntax of `>float`."""
    if not text.strip(b" "):
        return 0.0
    match = _CONVERTIBLE.fullmatch(text)
    if match is None:
        return None
    sign, exponent = match[2] or match[4] or b"", match[3] or match[5] or b"0"
    return float(match[1] + b"e" + sign + exponent)


def float_literal(text: bytes, dialect: Dialect) -> float | None:
    if b"e" in text or b"E" in text:
        return convert_float(text)
    if not dialect.scaled_floats:
        return None
    if (match := _SCALED.fullmatch(text)) and (prefix := (match[3] or match[4])[0]) in _SI_PREFIXES:
        # Two roundings, as in gforth: 3n is not quite 3e-9.
        mantissa = float(b"%s.%s" % (match[1], match[2] or match[5] or b""))
        return mantissa * float(f"1e{_SI_PREFIXES[prefix]}")
    return convert_float(text) if b"." in text else None
