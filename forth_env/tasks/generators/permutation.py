"""Reach an order of the stack with four moves. Difficulty adds items and moves to make.

The order is the end of a walk that takes no detour over any few moves. A walk stops where there
would be many more walks than orders, so that few other ways are as short.
"""

import math
from operator import itemgetter

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, definition, lines
from forth_env.tasks.generators._golf import Stack

CATEGORY = "stack-manipulation"
WORD = "arrange"
LIMIT = 40

_SIGHT = 6
"""No stretch of this many moves can be done in as few moves and fewer words."""


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    size = 5 + difficulty
    start = tuple(range(size))
    depths = [size - 1, r.choice([d for d in range(3, size - 1) if d > size // 3])]
    shuffles = [r.choice(["swap", "rot", "-rot"]), r.choice(["2swap", "2rot"])]
    moves = {f"{depth} roll": _golf.rolled(start, depth) for depth in depths}
    moves |= {name: _golf.shuffled(start, name) for name in shuffles}
    wanted = max(difficulty + 2, 2 * difficulty - 1, 3 * difficulty - 8)
    length = min(wanted, round(math.log(math.factorial(size), 4)) + 1)
    walk = _walk(r, moves, length)
    order = _after(walk, moves)
    items = _golf.names(size)
    reference = definition(word, "", " ".join(walk))
    return Draft(
        description=lines(
            f"{_golf.effect(items, [items[i] for i in order])} Rearrange the {size} items, which"
            " are any cells, as the stack effect shows.",
            f"It can be done within the budget by {length} moves, each one of"
            f" {', '.join(f'`{move}`' for move in moves)}.",
        ),
        reference=reference,
        oracle=lambda *cells: tuple(cells[i] for i in order),
        inputs=_golf.any_cells(size),
        examples=_golf.small_examples(r, size),
        allowed=[*shuffles, "roll", *map(str, depths)],
        budget=_golf.budget_of(reference),
    )


def _after(walk: list[str], moves: dict[str, Stack]) -> Stack:
    order = tuple(sorted(moves[walk[0]]))
    for move in walk:
        order = itemgetter(*moves[move])(order)
    return order


def _words(walk: list[str]) -> int:
    return sum(len(move.split()) for move in walk)


def _fewest_words(moves: dict[str, Stack]) -> dict[Stack, int]:
    """What it costs to reach each order that is in sight."""
    frontier = {tuple(sorted(next(iter(moves.values())))): 0}
    fewest = dict(frontier)
    steps = [(itemgetter(*order), _words([move])) for move, order in moves.items()]
    for _ in range(_SIGHT):
        known, frontier = frontier, {}
        for order, cost in known.items():
            for step, words in steps:
                if cost + words < fewest.get(reached := step(order), math.inf):
                    fewest[reached] = frontier[reached] = cost + words
    return fewest


def _walk(r: Draw, moves: dict[str, Stack], length: int) -> list[str]:
    fewest = _fewest_words(moves)
    deepest = next(iter(moves))
    while True:
        walk: list[str] = []
        for _ in range(length):
            # A long run of one move would be easy to see in the order.
            stretches = [[*walk[1 - _SIGHT :], move] for move in moves if walk[-2:] != [move] * 2]
            direct = [s[-1] for s in stretches if fewest[_after(s, moves)] == _words(s)]
            if not direct:
                break
            walk.append(r.choice(direct))
        # Only the deepest roll stirs the whole stack.
        is_stirred = len(walk) == length and walk.count(deepest) >= max(1, length // 4)
        if is_stirred and not _has_short_cut(_after(walk, moves), _words(walk), fewest):
            return walk


def _has_short_cut(goal: Stack, words: int, fewest: dict[Stack, int]) -> bool:
    """Whether two stretches that are in sight reach the goal in fewer words."""
    for order, cost in fewest.items():
        rest = tuple(map(order.index, goal))
        if cost + fewest.get(rest, words) < words:
            return True
    return False
