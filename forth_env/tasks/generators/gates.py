"""Find a short formula for a truth table. Difficulty adds inputs and gates.

The table is that of a hidden formula. It is grown a gate at a time, and a gate is kept only if no
part of the formula could then be replaced by something smaller.
"""

import itertools
import operator
from collections.abc import Iterator
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "comparison-and-logic"
WORD = "circuit"
LIMIT = 40

_GATES = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_ROW_BITS = 4
_TRIES = 60
_MOST_GATES = (0, 0, 0, 0, 4, 8, 12, 18, 28, 40, 80)
"""For each number of inputs."""


class _Formula(NamedTuple):
    table: int
    """Bit n is the result for the inputs whose bits, first input highest, spell n."""
    word: str
    operands: tuple["_Formula", ...] = ()
    gates: int = 0

    def forth(self) -> str:
        return " ".join([*(operand.forth() for operand in self.operands), self.word])


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    gates = 1 + 2 * difficulty - (difficulty > 1)
    count = next(n for n, most in enumerate(_MOST_GATES) if gates <= most)
    items = _golf.names(count)
    rows = range(2**count)
    inputs = [
        _Formula(sum(1 << row for row in rows if row >> (count - 1 - i) & 1), name)
        for i, name in enumerate(items)
    ]
    while not (formula := _grow(r, inputs, gates)):
        pass
    table = formula.table

    def oracle(*cells: int) -> int:
        columns = zip(*(f"{cell % 2**64:064b}" for cell in cells), strict=True)
        return int("".join(str(table >> int("".join(bits), 2) & 1) for bits in columns), 2)

    reference = definition(word, f"{{ {' '.join(items)} }}", formula.forth())
    return Draft(
        description=lines(
            f"{_golf.effect(items, ['y'])} The inputs are any cells. Each bit of y depends on the"
            " bits in the same place of the inputs, as this truth table says.",
            _shown(table, items),
            f"It can be done within the budget by `{{ {' '.join(items)} }}` and one formula of"
            f" {gates} gates, each `and`, `or` or `xor`, with no constants.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=_golf.any_cells(count),
        examples=_golf.small_examples(r, count, 255),
        edges=[tuple(each.table >> at & 2**64 - 1 for each in inputs) for at in rows[::64]],
        allowed=["{", *_GATES, "invert", *_golf.SHUFFLES],
        budget=_golf.budget_of(reference, spare=2 * (difficulty <= 2)),
    )


def _shown(table: int, items: list[str]) -> str:
    first, last = items[:-_ROW_BITS], " ".join(items[-_ROW_BITS:])
    bits = [str(table >> row & 1) for row in range(2 ** len(items))]
    order = f"the 16 values of `{last}`, in the order 0000, 0001, 0010 and so on to 1111"
    if not first:
        return lines(f"It gives y for {order}:", " ".join(bits))
    return lines(
        f"A line starts with the bits of `{' '.join(first)}`, and gives y for {order}:",
        *(
            f"{row:0{len(first)}b}: {' '.join(bits[row << _ROW_BITS :][: 2**_ROW_BITS])}"
            for row in range(2 ** len(first))
        ),
    )


def _gate(name: str, a: _Formula, b: _Formula) -> _Formula:
    return _Formula(_GATES[name](a.table, b.table), name, (a, b), a.gates + b.gates + 1)


def _grow(r: Draw, inputs: list[_Formula], gates: int) -> _Formula | None:
    """None if it has grown into a formula that takes no further gate."""
    rows = 2 ** len(inputs)
    plain = [0, 2**rows - 1, *(each.table for each in inputs)]
    pairs = [
        gate(a.table, b.table)
        for a, b in itertools.combinations(inputs, 2)
        for gate in _GATES.values()
    ]
    order = r.shuffled(inputs)
    formula = order[0]
    for size in range(1, gates + 1):
        for _ in range(_TRIES):
            leaf = order[size] if size < len(order) else r.choice(order)
            grown = _with_leaf(r, formula, leaf)
            if not _is_wasteful(grown, 2**rows - 1, plain, pairs):
                formula = grown
                break
        else:
            return None
    return formula if rows // 4 <= formula.table.bit_count() <= rows - rows // 4 else None


def _with_leaf(r: Draw, formula: _Formula, leaf: _Formula) -> _Formula:
    if not formula.operands:
        return _gate(r.choice(list(_GATES)), formula, leaf)
    a, b = r.shuffled(formula.operands)
    # A lone input near the root is easy to read off the table, so the smaller side grows more.
    if a.gates > b.gates and r.chance(0.6):
        a, b = b, a
    return _gate(formula.word, _with_leaf(r, a, leaf), b)


def _is_wasteful(formula: _Formula, rows: int, plain: list[int], pairs: list[int]) -> bool:
    for part, heard in _parts(formula, rows):
        smaller = plain[:2] if not part.gates else plain if part.gates == 1 else plain + pairs
        wanted = part.table & heard
        if any(table & heard == wanted for table in smaller) or _shares_an_input(part):
            return True
    return False


def _parts(formula: _Formula, heard: int) -> Iterator[tuple[_Formula, int]]:
    """Each part, with the rows of the table in which it decides the result."""
    yield formula, heard
    for operand, other in zip(formula.operands, formula.operands[::-1], strict=True):
        passes = {"and": other.table, "or": ~other.table, "xor": -1}[formula.word]
        yield from _parts(operand, heard & passes)


def _shares_an_input(formula: _Formula) -> bool:
    """Whether an input can be factored out, as from `a b and a c and or`."""
    if not formula.operands:
        return False
    a, b = formula.operands
    return a.word == b.word and any(x == y for x in a.operands for y in b.operands)
