"""Correctly rounded reading and shortest printing of doubles, against Python's `float`."""

import math
import struct

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_HARD_CASES = """
    -0 0e9999 1e9999 -1e-9999 1e23 9007199254740993 9007199254740995 1e16 9999999999999998 .0001
    0.00009999 100 5e-324 2.4703282292062327e-324 2.4703282292062328e-324 1e-323
    2.2250738585072012e-308 1.7976931348623158e308 1.7976931348623159e308 2e308
    2.98023223876953125e-8 1125899906842624.75 18446744073709551616 5.960464477539063e-08
    0.99999999999999999 9007199254740993.000000000000000000000001 1e100 18014398509481988
""".split()  # noqa: SIM905


def _number(r: Draw) -> str:
    sign = r.choice(["", "", "-", "+"])
    if r.chance(0.3):
        # Half way between two doubles, or a hair to one side.
        places = r.between(0, 12)
        tie = (2 * r.between(2**52, 2**53 - 1) + 1) * 5**places
        return f"{sign}{tie * 1000 + r.between(-1, 1)}e-{places + 3}"
    if r.chance(0.2):
        return sign + repr(math.ldexp(1, r.between(-90, 110)))
    digits = r.text(1, r.choice([4, 19]), "0123456789")
    point = r.between(0, len(digits))
    exponent = r.choice(["", f"e{r.between(-40, 40)}", f"E{r.between(-9, 18):+03}"])
    return f"{sign}{digits[:point]}.{digits[point:]}{exponent}"


def _hexadecimal(r: Draw) -> str:
    digits = r.text(1, 13, "0123456789abcdefABF") + r.choice(["", "8", "80", "801", "7f"])
    point = r.between(0, len(digits))
    exponent = r.choice(["", f"p{r.between(-99, 99)}", f"P+{r.between(0, 9)}"])
    return f"{r.choice(['', '-'])}0x{digits[:point]}.{digits[point:]}{exponent}"


@task(
    "shortest-double",
    tier=5,
    description="""
        ( addr u -- bits ) Read a decimal number as an IEEE 754 double, print that double's shortest
        form, and leave its 64 bits. The text is an optional sign, 1 to 40 digits with at most one
        `.` among or beside them, and optionally `e` or `E`, an optional sign and 1 to 4 digits.

        The top bit is the sign, kept even for zero. Then come 11 bits E and 52 bits F. The size is
        (2^52 + F) * 2^(E - 1075), or F * 2^-1074 if E is 0. Reading takes the double nearest to the
        exact value, and of two equally near the one with even F. E = 2047 with F = 0 is infinity,
        which for this rounding stands at 2^1024.

        Print `-` if the sign is set, and then `inf`, `0.0`, or the decimal with the fewest
        significant digits that reads back as this double. Of several, take the nearest to the
        double's exact value, and of two equally near the one whose last digit is even. Let that be
        d.ddd times 10^x. If x is from -4 to 15, print it without an exponent, with at least one
        digit on each side of the point and no other needless zeros. Otherwise print the first
        digit, `.` and the others if any, `e`, `+` or `-`, and the size of x in at least two digits.
    """,
    examples=["0.1", "-12345678901234567890", "2.50E-7"],
    edges=[
        *_HARD_CASES,
        *pinned(_number, 15, 48, 93, 128, 228),
    ],
    inputs=_number,
    draws=12,
    banned=[">float", "represent"],
    limits=RowLimits(steps=40_000_000),
    faults=Faults(
        {
            "m 1 and 0= ends-count !": "true ends-count !",
            "m hidden-bit = e least-exponent > and if": "m hidden-bit = e 0> and if",
            "n -1 < if 0 exit then": "n 0< if 0 exit then",
            "swap 0= n 1 and 0<> and or": "swap 0= or",
            "dup -3 17 within": "dup -3 16 within",
        },
        "1e15",
        'prints "1e+15" and leaves 4831355200913801216',
    ),
    change=Change(
        "hex",
        5,
        """
        After its sign, the text may instead be `0x`, 1 to 40 hexadecimal digits of either case with
        at most one `.` among or beside them, and optionally `p` or `P`, an optional sign and 1 to 4
        decimal digits, which give a power of two to multiply by. It is rounded in the same way.
        """,
        {"take-sign take-decimal ;": "take-sign hex-ahead? if take-hex else take-decimal then ;"},
        """
            0x1.8p1 -0x0p9999 0x1p9999 0x1p-9999 0x1p-1075 0x1.000000000000000001p-1075 0x1e 0x.Ep-1
            0x1.fffffffffffff8p1023 0x1.00000000000008 0x1.00000000000018 0
        """.split(),  # noqa: SIM905
        inputs=_hexadecimal,
        adds=r"""
            : hex-ahead? ( -- flag ) unread 2@ 2 min s" 0x" compare 0= ;

            : hex-value ( c -- n|-1 )
              dup numeral? if '0' - exit then
              32 or 'a' - dup 6 u< if 10 + else drop -1 then ;

            : take-hex-digits ( -- n )
              0 begin ahead-char hex-value 0>= while
                upper 16 take-char hex-value shift-in 1+
              repeat ;

            : take-hex ( -- bits )
              take-char drop take-char drop  take-hex-digits drop
              '.' taken? if take-hex-digits else 0 then -4 *
              ahead-char 32 or 'p' = if take-char drop take-integer + then
              -1240 max 1024 min scale-by-2^ nearest-double ;
        """,
    ),
)
def shortest_double(change: str, text: str) -> Prints:
    try:
        value = float.fromhex(text) if "x" in text else float(text)
    except OverflowError:
        value = -math.inf if text[0] == "-" else math.inf
    return Prints(repr(value), *struct.unpack("q", struct.pack("d", value)))
