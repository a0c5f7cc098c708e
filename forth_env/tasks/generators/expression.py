"""Compute an integer formula. Difficulty adds operators and variables, then bans locals."""

import operator

from forth_env.tasks import bans
from forth_env.tasks.authoring import signed
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, definition
from forth_env.tasks.generators._formula import (
    COMBINERS,
    NOTATION,
    Operator,
    grow,
    small,
)

CATEGORY = "arithmetic"
LIMIT = 40

_BINARY = (*COMBINERS, Operator("({} * {})", "*", operator.mul))
_WRAPPING = (
    Operator("({} + {})", "+", lambda x, y: signed(x + y)),
    Operator("({} - {})", "-", lambda x, y: signed(x - y)),
    Operator("({} * {})", "*", lambda x, y: signed(x * y)),
    Operator("({} xor {})", "xor", operator.xor),
)
"""For long formulas, where min and max would hide whole branches from the tests."""


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    names = "abcd"[: 2 + difficulty // 2]
    repeated = r.shuffled(names)[: (difficulty + 1) // 2 * (difficulty > 1)]
    repeated += [r.choice(names) for _ in range(5, difficulty)]
    binary = _BINARY if difficulty <= 5 else _WRAPPING
    term = grow(r, max(2, difficulty), [*names, *repeated], binary)
    wraps = " Arithmetic wraps at 64 bits." * (difficulty > 5)
    effect = f"( {' '.join(names)} -- n )"
    return Draft(
        description=f"{effect} n = {term}\nInputs are from -30 to 30.{wraps} {NOTATION}",
        reference=definition(word, effect, *term.body(names, use_locals=difficulty < 4)),
        oracle=lambda *values: term.value(dict(zip(names, values, strict=True))),
        inputs=lambda r: small(r, len(names)),
        edges=[(n,) * len(names) for n in (0, -30, 30)],
        banned=[*bans.LOCALS, *bans.MEMORY] if difficulty >= 4 else (),
    )
