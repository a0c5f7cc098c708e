"""Run a cellular automaton down a picture, in too few steps to visit each bit.

The rule is shown as a truth table, and made from layers of shifts and logic that work on a whole
row at once. Difficulty widens the neighbourhood and adds layers.
"""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from forth_env.tasks.authoring import unsigned
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import room_for, step_budget
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "bit-manipulation"
WORD = "weave"
LIMIT = 50

_PERCENTS = (600, 400, 300, 230, 180, 150, 130, 115, 108, 103)
_WIDTHS = (3, 4, 5, 6, 6, 7, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 10, 11)
_ROWS = 400
_GATES: dict[str, Callable[[int, int], int]] = {
    "xor": operator.xor,
    "and": operator.and_,
    "or": operator.or_,
    "invert and": lambda a, b: a & ~b,
}
"""Each makes 0 of zeros, so a layer's bits beyond the edge are 0, as a shift takes them to be."""


class _Tap(NamedTuple):
    """An earlier layer, shifted left, and the gate that joins it to the taps before it."""

    gate: str
    layer: int
    shift: int


_Layers = Sequence[Sequence[_Tap]]


def _layers(r: Draw, count: int, width: int) -> _Layers:
    """Layer 0 is the row itself, and the last is the result."""
    layers = []
    reach = [0]
    for number in range(1, count + 1):
        most = -(-(width - 1) * number // count)
        places = [(k, s) for k in range(number) for s in range(most - reach[k] + 1)]
        furthest = (number - 1, most - reach[-1])
        chosen = [furthest, *r.shuffled([p for p in places if p != furthest])[:2]]
        # One xor in each layer keeps its bits from settling to a constant.
        gates = ["", r.choice(list(_GATES)[1:]), "xor"]
        layers.append([_Tap(g, *p) for g, p in zip(gates, r.shuffled(chosen), strict=False)])
        reach.append(most)
    return layers


def _apply(layers: _Layers, row: int) -> int:
    rows = [row]
    for first, *rest in layers:
        bits = rows[first.layer] << first.shift
        for gate, layer, shift in rest:
            bits = _GATES[gate](bits, rows[layer] << shift)
        rows.append(bits)
    return rows[-1]


def _forth(layers: _Layers) -> list[str]:
    """( row -- row' ) A layer stays on the stack until its last tap takes it."""
    last = {tap.layer: (n, k) for n, taps in enumerate(layers) for k, tap in enumerate(taps)}
    stack = [0]
    code = []
    for n, taps in enumerate(layers):
        for k, (gate, layer, shift) in enumerate(taps):
            depth = len(stack) - 1 - stack.index(layer) + (k > 0)
            if last[layer] != (n, k):
                fetch = {0: "dup", 1: "over"}.get(depth, f"{depth} pick")
            else:
                stack.remove(layer)
                commutes = depth == 1 and not shift and gate in ("xor", "and", "or")
                fetch = "" if commutes else {0: "", 1: "swap", 2: "rot"}.get(depth, f"{depth} roll")
            code += [fetch, {0: "", 1: "2*"}.get(shift, f"{shift} lshift"), gate]
        stack.append(n + 1)
    return [part for part in code if part]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    width = _WIDTHS[min(difficulty, len(_WIDTHS)) - 1]
    # All neighbourhoods side by side in one long row, too far apart for a shift to join them.
    every = sum(bits << 2 * width * bits for bits in range(2**width))
    while True:
        layers = _layers(r, 1 + (difficulty + 1) // 3, width)
        result = f"{_apply(layers, every):0{2 * width * 2**width}b}"
        table = result[-width :: -2 * width]
        flips = [any(x != table[k ^ 1 << b] for k, x in enumerate(table)) for b in range(width)]
        if all(flips):
            break

    def oracle(rows: list[int]) -> None:
        for k in range(1, len(rows)):
            rows[k] = unsigned(rows[k] ^ _apply(layers, unsigned(rows[k - 1])))

    def picture(r: Draw, rows: int) -> list[int]:
        return [r.between(-(2**63), 2**63 - 1) for _ in range(rows)]

    reference = definition(
        word,
        "( addr n -- )",
        "over @ -rot cells bounds cell+ ?do",
        " ".join(_forth(layers)),
        "i @ xor dup i ! 8 +loop drop",
    )
    call = f"{8 * _ROWS} allocate throw {_ROWS} {word}"
    budget = step_budget(reference, [call], _PERCENTS, difficulty)
    return Draft(
        description=lines(
            f"( addr n -- ) The array is a picture of 1 to {_ROWS} rows, each a cell of 64 bits."
            " Leave row 0 as it is, and change the others in order. For each bit p of a row, from 0"
            " (the lowest) to 63, look at the row before, as already changed: its bits p down to"
            f" p - {width - 1} make a number of {width} bits, with bit p as the highest. Bits below"
            " bit 0 count as 0. If this table has a 1 for that number, flip bit p. Each line"
            " starts with the number that its first digit is for.",
            *(f"{k}: {table[k : k + 16]}" for k in range(0, len(table), 16)),
            "A few shifts and logical operations on whole rows give this table.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=lambda r: picture(r, r.between(2, 24)),
        examples=[[r.between(1, 255) for _ in range(rows)] for rows in (2, 4)],
        edges=[[5], [0, 0], [-1, 0, -1], picture(r, _ROWS), picture(r, _ROWS - 1)],
        writes=[0],
        budget=budget,
        limits=room_for(budget),
    )
