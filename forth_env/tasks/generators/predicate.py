"""Decide a logical formula. Difficulty adds clauses, then bans branches and locals."""

import operator

from forth_env.tasks import bans
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, definition, lines
from forth_env.tasks.generators._formula import (
    NOTATION,
    Operator,
    condition,
    grow,
    small,
)

CATEGORY = "comparison-and-logic"

_CONNECTIVES = (
    Operator("({} and {})", "and", operator.and_),
    Operator("({} or {})", "or", operator.or_),
    Operator("({} xor {})", "xor", operator.xor),
)
_COMPARISONS = (
    Operator("({} < {})", "<", operator.lt),
    Operator("({} >= {})", ">=", operator.ge),
)
_NOT = Operator("(not {})", "0=", operator.not_)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    names = "abcd"[: 2 + difficulty // 2]
    clauses = [condition(r)(name) for name in names]
    for _ in range((difficulty + 1) // 2):
        left, right, *_ = r.shuffled(names)
        clauses.append(r.choice(_COMPARISONS)(left, grow(r, int(difficulty > 1), [right])))
    term = grow(r, difficulty // 3, clauses, _CONNECTIVES, lambda _: _NOT)
    effect = f"( {' '.join(names)} -- flag )"
    return Draft(
        description=lines(
            f"{effect} Leave -1 if this holds, and 0 if not:",
            str(term),
            f"Inputs are from -30 to 30. {NOTATION}",
        ),
        reference=definition(word, effect, *term.body(names, use_locals=difficulty < 5)),
        oracle=lambda *values: term.value(dict(zip(names, values, strict=True))),
        inputs=lambda r: small(r, len(names)),
        draws=256,
        edges=[(n,) * len(names) for n in range(-12, 13)],
        banned=[
            *(bans.BRANCHES + bans.LOOPS) * (difficulty >= 3),
            *bans.LOCALS * (difficulty == 5),
        ],
    )
