"""Print an amount in mixed units. Difficulty adds units, and rules for zeros and plurals."""

import math
import operator

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines

CATEGORY = "number-formatting"
LIMIT = 20
"""The names of units run out."""

_NAMES = (
    "bale",
    "crate",
    "dram",
    "ell",
    "flask",
    "keg",
    "mark",
    "peck",
    "rod",
    "sack",
    "tun",
    "vat",
)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    names = r.shuffled(_NAMES)[: 2 + (difficulty + 1) // 2 - (difficulty == 1)]
    ratios = [r.between(3, 24) for _ in names[1:]]
    sizes = [math.prod(ratios[i:]) for i in range(len(names))]
    separator = r.choice((" ", ", ", " + ", "; ", " / "))
    skip, plural, last, rounded = (difficulty >= level for level in (2, 3, 4, 5))
    final = " and " if last else separator

    def oracle(amount: int) -> Prints:
        if rounded and amount >= sizes[0]:
            amount = (2 * amount + sizes[-2]) // (2 * sizes[-2]) * sizes[-2]
        parts = []
        for name, size in zip(names, sizes, strict=True):
            count, amount = divmod(amount, size)
            if count or not skip:
                parts.append(f"{count} {name}{'s' * (plural and count != 1)}")
        *others, end = parts or ["nothing"]
        return Prints(separator.join(others) + final + end if others else end)

    def inputs(r: Draw) -> int:
        counts = [r.choice((0, 1, r.between(2, most - 1))) for most in (60, *ratios)]
        return sum(map(operator.mul, counts, sizes))

    steps = [
        f"First, if the amount is at least 1 {names[0]}, round it to the nearest whole {names[-2]},"
        " with halves going up." * rounded,
        "Use as many as possible of each unit, the largest first.",
        f"Print each part as its count, a space and the unit's name, as in '1 {names[0]}'.",
        "Add 's' to the name unless the count is 1." if plural else "Names never change.",
        "Leave out parts whose count is 0. For an amount of 0 print 'nothing'."
        if skip
        else "Print every part, even if its count is 0.",
        f"Put '{separator}' between parts" + ", but ' and ' between the last two" * last + ".",
    ]
    table = ", ".join(
        f"1 {a} = {n} {b}s" for a, b, n in zip(names, names[1:], ratios, strict=False)
    )
    between = f'." {separator}"'
    return Draft(
        description=lines(
            f"( amount -- ) Print an amount of {names[-1]}s, which is not negative, with no space"
            f" or newline after it. {table}.",
            bullets([step for step in steps if step]),
        ),
        reference=lines(
            "variable started",
            definition(
                ".part",
                "{ amount size addr u -- rest }",
                "amount size /mod { rest n }",
                "n 0= if rest exit then" * skip,
                "started @ if",
                f'rest if {between} else ."  and " then' if last else between,
                "then started on",
                "n . addr u type",
                "n 1 <> if [char] s emit then" * plural,
                "rest",
            ),
            definition(
                word,
                "( amount -- )",
                'dup 0= if drop ." nothing" exit then' * skip,
                f"dup {sizes[0]} >= if {sizes[-2] // 2} + dup {sizes[-2]} mod - then" * rounded,
                "started off",
                *(f'{size} s" {name}" .part' for name, size in zip(names, sizes, strict=True)),
                "drop",
            ),
        ),
        oracle=oracle,
        inputs=lambda r: inputs(r) if r.chance(0.7) else r.between(0, 30 * sizes[0]),
        edges=[0, 1, sizes[0] - 1, sizes[0], 2 * sizes[0] - 1],
    )
