"""Multiply blocks by a fixed matrix, in fewer steps than a sum for each row takes.

The matrix is a product of sparse layers, as those of the fast transforms are, but the layers pair
their cells at random. Difficulty adds cells and layers.
"""

from forth_env.tasks.authoring import signed
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import room_for, step_budget
from forth_env.tasks.generators._circuit import Circuit, cell
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "arithmetic"
WORD = "transform"
LIMIT = 20

_PERCENTS = (260, 220, 190, 165, 145, 130, 118, 110, 105, 102)
_BLOCKS = 48


def _mix(r: Draw, circuit: Circuit, a: int, b: int, difficulty: int) -> tuple[int, int]:
    """Two independent combinations of two nodes."""
    if difficulty > 2 and r.chance(0.3):
        b = circuit.node("*", b, circuit.node("number", r.choice((2, 3))))
    if difficulty > 4 and r.chance(0.3):
        first = circuit.node(r.choice("+-"), a, b)
        return first, circuit.node(r.choice("+-"), first, circuit.node("+", a, a))
    return circuit.node("+", a, b), circuit.node("-", a, b)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    size = 6 + 2 * max((difficulty + 1) // 2, min(difficulty - 2, 3 + difficulty // 2))
    circuit = Circuit()
    nodes = [circuit.node("input", k) for k in range(size)]
    partners: set[frozenset[int]] = set()
    for _ in range(2 + (difficulty + 2) // 3):
        # Mixing a pair twice in a row would undo a layer.
        while any(frozenset(nodes[k : k + 2]) in partners for k in range(0, size, 2)):
            nodes = r.shuffled(nodes)
        pairs = [_mix(r, circuit, nodes[k], nodes[k + 1], difficulty) for k in range(0, size, 2)]
        partners = set(map(frozenset, pairs))
        nodes = [node for pair in pairs for node in pair]
    nodes = r.shuffled(nodes)
    matrix = circuit.evaluate(nodes, [[int(j == k) for j in range(size)] for k in range(size)])

    def oracle(cells: list[int]) -> None:
        for start in range(0, len(cells), size):
            block = cells[start : start + size]
            cells[start : start + size] = [
                signed(sum(map(int.__mul__, row, block))) for row in matrix
            ]

    # `2!` puts the top item at the lower address.
    code = circuit.code([nodes[k ^ 1] for k in range(size)])
    reference = lines(
        code.declarations,
        definition(
            word,
            "( addr n -- )",
            "cells bounds ?do",
            *code.body,
            " ".join(f"{cell(k)} 2!" for k in reversed(range(0, size, 2))),
            f"{8 * size} +loop",
        ),
    )
    longest = size * _BLOCKS
    call = f"{8 * longest} allocate throw {longest} {word}"
    budget = step_budget(reference, [call], _PERCENTS, difficulty)
    return Draft(
        description=lines(
            f"( addr n -- ) The array holds 0 to {_BLOCKS} blocks of {size} cells, n cells in all,"
            " of any value. Replace each block with its product with this matrix: new cell j is"
            " the sum, over k, of old cell k times the number in row j and column k. Arithmetic"
            " wraps at 64 bits.",
            *(" ".join(map(str, row)) for row in matrix),
            "The matrix is a product of a few sparse ones.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=lambda r: [r.cell() for _ in range(size * r.between(1, 3))],
        examples=[r.cells(size, size, -9, 9) for _ in range(2)],
        edges=[[], *([r.cell() for _ in range(longest)] for _ in range(2))],
        writes=[0],
        budget=budget,
        limits=room_for(budget),
    )
