"""Decimal floating point, against Python's `decimal`."""

import decimal

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_ROUNDINGS = ("down", "up", "ceiling", "floor", "half-up", "half-down", "half-even", "05up")
_OPERATIONS = (
    *("add", "subtract", "multiply", "divide", "divide"),
    *("divint", "remainder", "quantize", "reduce"),
)
_METHODS = {"divint": "divide_int", "reduce": "normalize"}


def _number(r: Draw) -> str:
    digits = r.text(1, r.choice([2, 4, 7]), r.choice(["0123456789", "0125", "05", "9"]))
    point = r.between(0, len(digits))
    if r.chance(0.6):
        digits = f"{digits[:point]}.{digits[point:]}"
    return r.choice(["", "", "-", "+"]) + digits + r.choice(["", "", f"E{r.between(-8, 5)}"])


def _lines(r: Draw, operations: tuple[str, ...] = _OPERATIONS) -> str:
    lines = []
    for _ in range(3):
        name = r.choice(operations)
        operands = [_number(r) for _ in range({"reduce": 1, "sqrt": 1, "fma": 3}.get(name, 2))]
        lines.append(f"{r.between(1, 8)} {r.choice(_ROUNDINGS)} {name} {' '.join(operands)}")
    return "\n".join(lines)


def _line(line: str) -> str:
    precision, rounding, name, *operands = line.split()
    context = decimal.Context(
        int(precision),
        f"ROUND_{rounding.upper().replace('-', '_')}",
        Emin=-9999,
        Emax=9999,
        capitals=1,
        traps=[decimal.InvalidOperation, decimal.DivisionByZero],
    )
    try:
        result = getattr(context, _METHODS.get(name, name))(*map(decimal.Decimal, operands))
    except ArithmeticError:
        return "error"
    return context.to_sci_string(result) + " inexact" * context.flags[decimal.Inexact]


def _each(command: str, *operands: str) -> str:
    return "\n".join(f"{command} {each}" for each in operands)


@task(
    "decimal-calc",
    tier=5,
    description="""
        ( addr u -- ) Do decimal floating-point arithmetic. The text is lines parted by line feeds,
        each `P rounding operation a b` with single spaces. Print a line for each, ended by a line
        feed: `error`, or the result and then ` inexact` if rounding dropped a digit other than 0.

        A number is a sign, a whole coefficient and an exponent of ten: 1.20 is (+, 120, -2), which
        differs from 1.2, and -0 differs from 0. It is written as an optional sign, 1 to 40 digits
        with at most one `.` among or beside them, and optionally `E` and an integer from -60 to 60
        with an optional sign. Operands are exact. A coefficient's length leaves out leading zeros,
        but 0 has length 1. A result's coefficient is cut to P (1 to 40) digits, the exponent rising
        to match. If what was dropped is not zero, the coefficient goes up by 1: `down` never; `up`
        always; `ceiling` if the sign is +; `floor` if it is -; `half-up` if half a unit or more was
        dropped; `half-down` if more than half; `half-even` if more than half, or half and it is
        odd; `05up` if it ends in 0 or 5. Should it then have P + 1 digits, the last zero is cut
        too.

        `add`, `subtract`: before rounding, the exponent is the smaller one. Subtracting is adding b
        with the other sign. A zero sum has the sign that both terms share, or if they differ is +,
        except under `floor`, where it is -.
        `multiply`: the exponents add. Here and in the next two, the sign is - if the signs differ.
        `divide`: if the quotient can be written exactly in P digits, take of those ways the one
        whose exponent is nearest to a's minus b's. Otherwise round it to P digits.
        `divint`: the quotient's whole part, with exponent 0; an error if longer than P digits.
        `remainder`: what `divint` leaves over, with a's sign and the smaller exponent, then
        rounded; an error where `divint` is. A zero b is an error for all three.
        `quantize`: a with b's exponent, by adding zeros or by one rounding as above, at that place
        and not at P digits; an error if the coefficient is then longer than P.
        `reduce` has no b: round a, then cut all trailing zeros. A zero gets the exponent 0.

        Print `-` if that is the sign. Let x be the exponent plus the length minus 1. If the
        exponent is at most 0 and x is at least -6, print the coefficient with as many digits after
        a point as the exponent says (no point for none), adding zeros on the left so that a digit
        precedes it. Otherwise print its first digit, `.` and the others if any, `E`, `+` or `-`,
        and x's size.
    """,
    examples=[
        "5 half-even divide 2 3\n9 down multiply 1.20 -3E+2",
        "3 up add 999 .01\n4 floor quantize -2.675 0.01\n2 up divint 100 1",
    ],
    edges=[
        "",
        *(
            _each(f"1 {rounding} reduce", "2.5", "-3.5", "2.501", "-5.49", "9.6", "4.0")
            for rounding in _ROUNDINGS
        ),
        _each("3 floor add", "1 -1.0", "0 0", "-0 0E2", "1E3 0", "0E-9 1"),
        _each("3 up subtract", "1.0 1", "-0 0", "-0 -0", "1E+9 1E-9", "1 1000"),
        _each("4 half-down divide", "1.00 2", "100 1E-1", "1E2 4", "-0.00 5E3", "0 0", "1 0"),
        _each("2 half-even divide", "1000 1", "1251 10001", "12501 100", "1 8", "1000000 8"),
        _each("2 05up quantize", "0.0004 1", "-0E5 .1", "10 .1", "9.9 1", "5.01 1", "0.00 1E1"),
        _each("2 half-up quantize", "9.96 .1", "0.5 1", "-0.05 1", "1E1 1", "-0.49 0"),
        _each("2 up remainder", "-6 3.0", "99.999 1", "100 1", "1.234 5E3", "1 0"),
        _each("2 up divint", "-1 3", "99.9 1", "0E9 1", "1E2 1", "5 -0"),
        _each("9 up multiply", "1E-6 1", "1E-7 1", "0.0000010 1", "0E-7 -1", "0E1 1", "0.000 1"),
        _each("9 up reduce", "-0.00", "1200", "120E-1", "12E+60"),
        f"40 up multiply {'9' * 21} {'98' * 10}\n22 up divide 1 7\n30 down add 1E30 -1E-20",
        *pinned(_lines, 0, 6, 30, 55, 80, 99, 194),
    ],
    inputs=_lines,
    draws=24,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "top 5 = a low-zeros n 1- = and if": "top 5 = a n 2 - digit@ 0= and if",
            "order 0= if flooring? 0": "order 0= if false 0",
            "adjusted -6 >= and": "adjusted -6 > and",
            "whole/mod nip fitted ;": "whole/mod nip ;",
            "if ideal zeros-dropped else marked-inexact then": (
                "if ideal zeros-dropped else inexact on then"
            ),
        },
        "9 up reduce 1E-6",
        'prints "1E-6\\n"',
    ),
    change_seeds=[0, 9, 25, 150],
    change=Change(
        "sqrt",
        5,
        """
        Add two operations. `fma a b c` adds c to the exact product of a and b, and rounds once.
        `sqrt a` is an error below zero. Its ideal exponent is half of a's, rounded towards minus
        infinity, and a zero keeps its sign and gets that exponent. If the root can be written
        exactly in P digits, take the way whose exponent is nearest to the ideal. Otherwise round it
        to P digits, by `half-even` whatever the line says.
        """,
        {
            "named do-quantize quantize": (
                "named do-sqrt sqrt  named do-fma fma\nnamed do-quantize quantize"
            )
        },
        [
            "5 up sqrt 2\n5 up sqrt 1.00\n2 up fma 11 11 -120",
            _each(
                "2 up sqrt", "-0E-3", "-1", "1E-3", "0.040", "1000000", "1.5625", "1.56251", "99.9"
            ),
            _each("2 floor fma", "0 -1 0", "999 999 -998001", "-0 1 -0E-3"),
        ],
        inputs=lambda r: _lines(r, ("sqrt", "fma", "add")),
        adds=r"""
            : do-fma { ma a ea mb b eb mc c ec -- decimal }
              ma mb xor a b natural* ea eb + mc c ec do-add ;

            \ Digit by digit: each unit of a root r at place i takes (2r + 10^i) 10^i from a.
            : natural-root { a -- rem root }
              a a #digits widened  a #digits 1+ 2/ { rest n }
              n new-natural  n 1+ new-natural  1 one-digit { root twice unit }
              0 n 1- do
                0 begin twice unit 1 i add-at  rest twice i order-at 0>= while
                  rest twice -1 i add-at  rest trimmed drop  twice unit 1 i add-at  1+
                repeat
                twice unit -1 i add-at  root i digit-at c!
              -1 +loop rest root ;

            : do-sqrt { minus a e -- decimal }
              e 2/ { ideal }
              a nothing? if minus a ideal exit then
              minus 0= demand  ['] round-half-even rounding !
              digits-kept @ 1+ a #digits 1+ 2/ - 0 max { n }
              a n 2* e 1 and + scaled-up natural-root { rest root }
              false root ideal n -
              rest nothing? if ideal zeros-dropped else marked-inexact then fitted ;
        """,
    ),
)
def decimal_calc(change: str, text: str) -> Prints:
    return Prints("".join(f"{_line(line)}\n" for line in text.splitlines()))
