"""Rearrange the stack. Difficulty adds items and bans the easy ways to reach them."""

import string

from forth_env.tasks import bans
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, definition

CATEGORY = "stack-manipulation"
LIMIT = 40
"""There are 26 letters to name the items."""

_BANS = (
    (),
    bans.LOCALS,
    bans.LOCALS + bans.MEMORY,
    bans.LOCALS + bans.MEMORY + bans.DEEP_STACK,
    bans.LOCALS + bans.MEMORY + (bans.SHUFFLES - "dup drop swap"),
)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    before = string.ascii_lowercase[: r.between(4, 6) + difficulty // 2]
    after = r.text(len(before) - 1, len(before) + 1, before)
    effect = f"( {' '.join(before)} -- {' '.join(after)} )"
    if difficulty == 1:
        body = [f"{{ {' '.join(before)} }} {' '.join(after)}"]
    else:
        body = _moves(before, after, by_return_stack=difficulty >= 4)
    return Draft(
        description=f"{effect} Rearrange the stack as the stack effect shows. Items are any cells.",
        reference=definition(word, effect, *body),
        oracle=lambda *items: tuple(items[before.index(name)] for name in after),
        inputs=lambda r: tuple(r.between(-999, 999) if r.chance(0.9) else r.cell() for _ in before),
        banned=_BANS[min(difficulty, 5) - 1],
    )


def _moves(before: str, after: str, by_return_stack: bool) -> list[str]:
    """Drop the unused items, then bring each result to the top: a copy, or at last the item."""
    waiting = list(before)
    moves = []
    for name in before:
        if name not in after:
            depth = len(waiting) - 1 - waiting.index(name)
            moves.append(f"{_fetch(depth, False, by_return_stack)} drop".strip())
            waiting.remove(name)
    for placed, name in enumerate(after):
        copy = name in after[placed + 1 :]
        moves.append(_fetch(len(waiting) - 1 - waiting.index(name) + placed, copy, by_return_stack))
        if not copy:
            waiting.remove(name)
    return moves


def _fetch(depth: int, copy: bool, by_return_stack: bool) -> str:
    if by_return_stack:
        return " ".join([">r"] * depth + ["dup"] * copy + ["r> swap"] * depth)
    return f"{depth} pick" if copy else f"{depth} roll" * (depth > 0)
