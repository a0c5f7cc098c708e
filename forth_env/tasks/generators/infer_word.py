"""Find a short word from a table of all its answers. Difficulty adds phrases and sums of them.

The table holds every input that is tested, so nothing is left to guess. The budget and the allowed
words leave no room to store it.
"""

import itertools
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "arithmetic"
WORD = "mystery"
LIMIT = 25

_LARGEST = 40
_LONGEST_CHAIN = 4
_ROW = 10


class _Kind(NamedTuple):
    forth: str
    apply: Callable[[int, int], int]
    largest: int = _LARGEST


_KINDS = (
    _Kind("+", lambda x, k: x + k),
    _Kind("*", lambda x, k: x * k, 9),
    _Kind("/", lambda x, k: x // k, 9),
    _Kind("mod", lambda x, k: x % k),
    _Kind("xor", lambda x, k: x ^ k),
    _Kind("and", lambda x, k: x & k),
    _Kind("max", max),
    _Kind("min", min),
)

_Chain = list[tuple[_Kind, int]]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    phrases = 1 + difficulty + max(0, difficulty - 2) // 2 + max(0, difficulty - 5)
    count = -(-phrases // _LONGEST_CHAIN)
    inputs = range(60 + 40 * count)
    chains = [_chain(r, (phrases + n) // count, inputs) for n in range(count)]
    table = [sum(column) for column in zip(*(_run(c, inputs) for c in chains), strict=True)]
    first, *others = (" ".join(f"{k} {kind.forth}" for kind, k in chain) for chain in chains)
    if others:
        middle = (f"over {chain} +" for chain in others[:-1])
        reference = definition(word, "", f"dup {first}", *middle, f"swap {others[-1]} +")
        form = (
            f"y is the sum of {count} chains, each applied to x. A chain has at most"
            f" {_LONGEST_CHAIN} phrases, and there are {phrases} in all."
        )
    else:
        reference = definition(word, "", first)
        form = f"y comes from x by a chain of {phrases} phrases."
    return Draft(
        description=lines(
            f"( x -- y ) x is from 0 to {inputs[-1]}, and the table gives every y. Find a word that"
            " is short enough for the budget and agrees with it.",
            f"In one such word, {form} A phrase is a number from 2 to {_LARGEST} and then one of"
            f" {' '.join(f'`{kind.forth}`' for kind in _KINDS)}. For `*` and `/` the number is at"
            " most 9.",
            *(
                f"x = {at} to {at + _ROW - 1}: {' '.join(map(str, table[at : at + _ROW]))}"
                for at in inputs[::_ROW]
            ),
        ),
        reference=reference,
        oracle=table.__getitem__,
        inputs=lambda r: r.choice(inputs),
        edges=inputs,
        draws=0,
        allowed=[*(kind.forth for kind in _KINDS), "-", "dup", "over", "swap"],
        budget=_golf.budget_of(reference, spare=2),
    )


def _run(chain: _Chain, inputs: range) -> list[int]:
    values = list(inputs)
    for kind, k in chain:
        values = [kind.apply(x, k) for x in values]
    return values


def _chain(r: Draw, length: int, inputs: range) -> _Chain:
    """One whose every phrase shows in its results, which are neither flat nor a straight line."""
    while True:
        kinds = r.shuffled(_KINDS)[:length]
        chain = [(kind, r.between(2, kind.largest)) for kind in kinds]
        values = _run(chain, inputs)
        rises = [b - a for a, b in itertools.pairwise(values)]
        is_lively = len(set(values)) >= 6 and _commonest(values) <= 0.4 * len(values)
        if not is_lively or _commonest(rises) > 0.95 * len(rises) or max(values) > 400:
            continue
        without = (_run(chain[:n] + chain[n + 1 :], inputs) for n in range(length))
        if all(sum(map(int.__ne__, values, other)) >= len(values) // 5 for other in without):
            return chain


def _commonest(values: list[int]) -> int:
    return max(Counter(values).values())
