"""A calculator for integers of any size, against Python's `int`."""

import math
import operator
from collections.abc import Callable

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "gcd": math.gcd,
}


def _number(r: Draw, limbs: int = 5, sign: bool = True) -> str:
    """Often with limbs that are all ones or all zeros, where carries and guesses go wrong."""
    n = 0
    for _ in range(r.between(1, limbs)):
        n = n << 32 | r.choice([0, 1, 2**31, 2**32 - 1, *r.cells(3, 3, 0, 2**32 - 1)])
    return "-" * (sign and r.chance(0.4)) + r.choice([str(n), hex(n)])


def _program(r: Draw, extra: tuple[str, ...] = ()) -> str:
    words = [_number(r, 7)]
    for _ in range(r.between(1, 3)):
        name = r.choice(extra or [*_BINARY, "/", "%", "isqrt", "powmod", "square"])
        if name in ("<<", ">>"):
            words += [str(r.choice([32, 64, r.between(0, 130)])), name]
        elif name == "powmod":
            words += [str(r.between(-9, 99)), _number(r, 3), name]
        elif name == "root":
            words += [str(r.choice([1, 2, 3, 3, 5, 7, 40])), name]
        elif name in ("isqrt", "square"):
            words += ["isqrt" if name == "isqrt" else "2 **"]
        else:
            words += [_number(r, 4), name]
        words += [r.choice(["print", "print", f"{r.between(2, 36)} radix"])]
    return " ".join(words)


def _in_radix(n: int, radix: int) -> str:
    digits, rest = "", abs(n)
    while rest or not digits:
        rest, digit = divmod(rest, radix)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return "-" * (n < 0) + digits


def _root(n: int, degree: int) -> int:
    if degree < 1 or (n < 0 and degree % 2 == 0):
        raise ValueError
    root = 0
    for bit in reversed(range(n.bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= abs(n):
            root |= 1 << bit
    return root if n >= 0 else -root - (root**degree != -n)


def _apply(word: str, stack: list[int]) -> int:
    if word == "isqrt":
        return math.isqrt(stack.pop())
    b, a = stack.pop(), stack.pop()
    if word == "powmod":
        return pow(stack.pop(), a, b)
    if word == "**" and b < 0:
        raise ValueError
    return int(a**b) if word == "**" else _root(a, b) if word == "root" else _BINARY[word](a, b)


@task(
    "big-calc",
    tier=5,
    description="""
        ( addr u -- ) Run a program for a postfix calculator whose integers have up to 1,200 bits.
        Its tokens, at most 60, are parted by one or more spaces. A number is pushed: an optional
        `-`, then decimal digits, or `0x` and lower-case hexadecimal digits. An operator replaces
        its operands, which are always there, by its result:

        `a b +`, `-`, `*`; `a b /` rounds towards minus infinity, and `a b %` is a - b * (a b /).
        `a b &`, `|` and `^` are and, or and xor on two's complement with endless sign bits.
        `a n <<` is a times 2 to the n, and `a n >>` is a `/` that. n is below 1,200.
        `a n **` is a to the n, and 0 to the 0 is 1.
        `a b gcd` is never negative, and is 0 for two zeros.
        `a isqrt` is the largest integer whose square is at most a.
        `a e m powmod` is (a to the e) `%` m; only its operands and result are within the size
        limit, and they have at most 128 bits, except a. For negative e it is (x to the -e) `%` m,
        for an x such that m divides a * x - 1.
        `a print` prints a in decimal and a line feed, and leaves a. `a r radix` does the same in
        the base r, from 2 to 36, with lower-case letters, and leaves only a. Numbers are printed
        with no prefix or leading zeros, and with `-` only if below zero.

        These print `error` and a line feed, and end the program: a zero b for `/` or `%`, a zero m,
        a negative n, `isqrt` of a negative, and a negative e for which there is no x. Whatever is
        left on the calculator's stack is dropped.
    """,
    examples=["2 100 ** print -7 / 16 radix", "-0xff 60 & print 3 -1 7 powmod print 0 %"],
    edges=[
        "",
        "  -0 print 007 print  -0x0 2 radix 5 -5 + print -3 0 * print 35 36 radix ",
        "7 2 / print -7 2 / print 7 -2 % print -7 -2 % print -8 2 / print 0 -5 / print 1 0 /",
        "0x7fffffff800000000000000000000000 0x800000000000000000000001 / 16 radix",
        "0x800000000000000000000003 0x200000000000000000000001 % 16 radix",
        "0x7fffffff000000000000000000000000 0x80000000ffffffffffffffff % print",
        "0x80000000fffffffe00000000 0x80000000ffffffff / print",
        "1 256 << 1 - 1 128 << 1 - / print 1 192 << 1 128 << 1 + % print",
        "-0x80000000 -0xffffffff & print -0x80000001 -0x80000000 & print -1 0xffffffff ^ print",
        "-0x100000000 1 | print -5 -3 ^ print -1 200 >> print -4 1 >> print 5 -1 <<",
        "0 0 ** print -2 63 ** print -1 1001 ** print 3 700 ** 36 radix 2 -1 **",
        "0 0 gcd print -12 0 gcd print 0 -5 gcd print 6 90 ** -10 40 ** gcd print 1 -1 >>",
        "0 isqrt print 3 isqrt print 8 isqrt print 10 60 ** 1 - isqrt print -1 isqrt",
        "2 129 ** isqrt print 31 isqrt print",
        "5 0 1 powmod print 5 0 -7 powmod print -3 -5 -7 powmod print 4 -1 1 powmod print",
        "2 -1 4 powmod print",
        "2 0 0 powmod print",
        "3 0x1fffffffe 0x1ffffffffffffffff powmod print",
        *pinned(_program, 0, 11, 30, 56, 104),
    ],
    inputs=_program,
    draws=18,
    limits=RowLimits(steps=30_000_000),
    faults=Faults(
        {
            "begin dup while v addr give-row + q 1- to q repeat": (
                "dup if v addr give-row +  q 1- to q then"
            ),
            "a b longer 1+ { n }": "a b longer 1 max { n }",
            "a bit-width 1+ 2/ mag-left": "a bit-width 2/ mag-left",
            "a b unlike? rem zero? 0= and if": "a b unlike? if",
            "repeat drop big-abs ;": "repeat\ndrop ;",
        },
        "-8 2 / print",
        'prints "-5\\n"',
    ),
    change=Change(
        "root",
        5,
        """
        `a n root` is the largest integer whose nth power is at most a, where n is at most 64. It is
        an error if n is below 1, or if a is negative and n is even.
        """,
        {"operator big-root isqrt": "operator big-nth-root root\noperator big-root isqrt"},
        [
            "1000 3 root print -9 3 root print",
            "0 5 root print -1 63 root print -27 3 root print 5 1 root print 8 0 root",
            "7 90 ** 9 root print 7 90 ** 1 - 9 root print -4 2 root",
            "8 -3 root",
        ],
        inputs=lambda r: _program(r, ("root", "root", "*")),
        adds=r"""
            \ Newton's step: ((n - 1) x + a / x^(n - 1)) / n.
            : closer { x a n -- x' }
              arena-top @ { mark }
              n 1- small x mag*  a x n 1- small big-power big/  big+ n small big/ mark kept ;

            : mag-root { a n -- c }
              a zero? if a exit then
              1 small a bit-width n + 1- n / mag-left
              begin dup a n closer 2dup mag-compare 0> while nip repeat drop ;

            : big-nth-root ( a n -- c )
              count-of { a n }
              n demand
              a minus? 0= if a n mag-root exit then
              n 1 and demand
              a big-abs 1 small big- n mag-root 1 small big+ big-negate ;
        """,
    ),
)
def big_calc(change: str, program: str) -> Prints:
    stack: list[int] = []
    output = ""
    for word in program.split():
        if word in ("print", "radix"):
            radix = 10 if word == "print" else stack.pop()
            output += _in_radix(stack[-1], radix) + "\n"
        elif word.lstrip("-")[:1].isdigit():
            stack.append(int(word, 16 if "x" in word else 10))
        else:
            try:
                stack.append(_apply(word, stack))
            except (ValueError, ZeroDivisionError):
                return Prints(output + "error\n")
    return Prints(output)
