"""Repack the bit fields of a cell. Difficulty adds fields and twists, and bans arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

from forth_env.tasks import bans
from forth_env.tasks.authoring import signed, unsigned
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines

CATEGORY = "bit-manipulation"
LIMIT = 15
"""Further fields would be too narrow to twist."""


class _Twist(NamedTuple):
    text: str
    forth: str
    apply: Callable[[str], str]
    """Works on the field's binary digits, the highest first."""


def _twist(r: Draw, difficulty: int, width: int) -> _Twist:
    mask, turn = f"${2**width - 1:x}", r.between(1, width - 1)
    twists = (
        _Twist("unchanged", "", lambda bits: bits),
        _Twist("inverted", f"{mask} xor", lambda bits: bits.translate({48: "1", 49: "0"})),
        _Twist(
            f"rotated left by {turn} within the field",
            f"dup {turn} lshift swap {width - turn} rshift or {mask} and",
            lambda bits: bits[turn:] + bits[:turn],
        ),
        _Twist(
            "in reverse bit order",
            f"0 {width} 0 do 1 lshift over i rshift 1 and or loop nip",
            lambda bits: bits[::-1],
        ),
    )
    return r.choice(twists[min(difficulty // 4, 1) : difficulty])


def _place(r: Draw, widths: list[int], size: int) -> list[int]:
    """The lowest bit of each field, in a random layout with no overlaps."""
    gaps = sorted(r.between(0, size - sum(widths)) for _ in widths)
    lows, used = [0] * len(widths), 0
    for field, gap in zip(r.shuffled(range(len(widths))), gaps, strict=True):
        lows[field] = used + gap
        used += widths[field]
    return lows


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    size = (24, 32, 40, 64, 64)[min(difficulty, 5) - 1]
    widths = [r.between(2, min(8, 64 // (difficulty + 1))) for _ in range(difficulty + 1)]
    twists = [_twist(r, difficulty, width) for width in widths]
    fields = sorted(
        zip(_place(r, widths, size), _place(r, widths, size), widths, twists, strict=True)
    )

    def oracle(x: int) -> int:
        bits = f"{unsigned(x):064b}"
        return sum(
            int(twist.apply(bits[64 - source - width : 64 - source]), 2) << target
            for source, target, width, twist in fields
        )

    return Draft(
        description=lines(
            "( x -- y ) Build y from fields of x, which is any cell. Bit 0 is the least"
            " significant, and all other bits of y are 0.",
            bullets(
                [
                    f"bits {source} to {source + width - 1} of x, {twist.text}, become bits"
                    f" {target} to {target + width - 1} of y"
                    for source, target, width, twist in fields
                ]
            ),
        ),
        reference=definition(
            word,
            "( x -- y )",
            ">r 0",
            *(
                f"r@ {source} rshift ${2**width - 1:x} and "
                + f"{twist.forth} {target} lshift or".lstrip()
                for source, target, width, twist in fields
            ),
            "r> drop",
        ),
        oracle=oracle,
        inputs=lambda r: signed(r.between(0, 2**size - 1)),
        edges=[0, -1],
        banned=bans.ARITHMETIC if difficulty >= 3 else (),
    )
