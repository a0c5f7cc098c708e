"""Count the strings of a huge length that avoid some patterns, within a step budget.

Counting length by length never fits, and powers of the automaton's matrix fit only at low levels.
The reference holds the counts' shortest recurrence, as a ratio of polynomials, and halves the
length at each round (Bostan and Mori's method). Difficulty lengthens the recurrence.
"""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import room_for, step_budget
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "counted-loops"
WORD = "count-strings"
LIMIT = 20

_PERCENTS = (8000, 4000, 2000, 1000, 500, 300, 190, 140, 115, 103)
_BITS = 30
_PRIMES = (99_999_989, 100_000_007, 100_000_037, 100_000_039)
"""Small enough that a cell holds the sum of hundreds of products."""


class _Series(NamedTuple):
    """The first counts, and the polynomials whose ratio has all of them as coefficients."""

    counts: list[int]
    above: list[int]
    below: list[int]


def _moves(letters: str, patterns: Sequence[str]) -> list[list[int]]:
    """For each state of the automaton, the states to which its allowed letters lead."""
    places = "".join(patterns)
    ends = [len("".join(patterns[: k + 1])) for k in range(len(patterns))]
    firsts, lasts = sum(1 << k for k in [0, *ends[:-1]]), sum(1 << k - 1 for k in ends)
    masks = [sum(1 << k for k, c in enumerate(places) if c in (letter, "?")) for letter in letters]
    states, numbers, moves = [0], {0: 0}, []
    for state in states:
        reached = [after for mask in masks if not (after := (state << 1 | firsts) & mask) & lasts]
        for after in reached:
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
        moves.append([numbers[after] for after in reached])
    return moves


def _dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(operator.mul, a, b))


def _series(moves: Sequence[Sequence[int]], prime: int) -> _Series:
    """Berlekamp and Massey's method, on twice as many counts as there are states: enough."""
    ways, counts = [1] * len(moves), []
    for _ in range(2 * len(moves) + 2):
        counts.append(ways[0] % prime)
        ways = [sum(map(ways.__getitem__, targets)) for targets in moves]
    below, before, order, gap, last_error = [1], [1], 0, 0, 1
    for n in range(len(counts)):
        gap += 1
        if error := _dot(below, counts[n::-1]) % prime:
            scale = error * pow(last_error, -1, prime)
            mended = below + [0] * (gap + len(before) - len(below))
            for k, x in enumerate(before, gap):
                mended[k] = (mended[k] - scale * x) % prime
            if 2 * order <= n:
                before, order, gap, last_error = below, n + 1 - order, 0, error
            below = mended
    while not below[-1]:
        below.pop()
    return _Series(counts, [_dot(below, counts[n::-1]) % prime for n in range(order)], below)


def _patterns(r: Draw, letters: str, order: int, prime: int) -> tuple[list[str], _Series]:
    """Patterns that each change the counts, and whose recurrence has about this order."""
    while True:
        patterns: list[str] = []
        counts: list[int] = []
        for _ in range(6 + order):
            inner = r.text(order > 4, min(4, 1 + order // 5), letters + "?" * (order > 5))
            more = [*patterns, r.choice(letters) + inner + r.choice(letters)]
            if len(moves := _moves(letters, more)) > 2 * order:
                continue
            series = _series(moves, prime)
            shared = min(len(counts), len(series.counts))
            is_idle = patterns and counts[:shared] == series.counts[:shared]
            if is_idle or len(series.above) > order + 1 + order // 8:
                continue
            patterns, counts = more, series.counts
            if len(series.below) > order and len(patterns) > 1:
                return sorted(patterns), series


def _half_product(a: Sequence[int], b: Sequence[int], parity: int, prime: int) -> list[int]:
    """The even or the odd coefficients of a product."""
    padded = [*b, *[0] * len(a)]
    return [_dot(a, padded[k::-1]) % prime for k in range(parity, len(a) + len(b) - 1, 2)]


def _round(size: int, degree: int, parity: int, prime: int) -> str:
    """Code that leaves `_half_product` of the values p and q, where q0 is 1."""
    code = []
    for k in range(parity, 2 * size, 2):
        used = [j for j in range(size) if 0 <= k - j <= degree]
        first, *rest = [f"p{j}" + f" q{k - j} *" * (j != k) for j in used] or ["0"]
        code += [first, *(f"{term} +" for term in rest), f"{prime} mod"]
    return " ".join(code)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    letters, prime = "abcd"[: r.between(3, 4)], r.choice(_PRIMES)
    order = 2 + min(6 * difficulty // 5, 6 + 3 * difficulty // 5)
    patterns, (counts, above, below) = _patterns(r, letters, order, prime)
    size, degree = len(above), len(below) - 1
    mirrors = []
    for _ in range(_BITS):
        mirrors.append([-x % prime if k % 2 else x for k, x in enumerate(below)])
        below = _half_product(below, mirrors[-1], 0, prime)

    def oracle(n: int) -> int:
        if n < len(counts):
            return counts[n]
        top = above
        for bit in range(n.bit_length()):
            top = _half_product(top, mirrors[bit], n >> bit & 1, prime)
        return top[0]

    def length(r: Draw) -> int:
        return r.between(0, 2 ** r.between(4, _BITS) - 1)

    ps, qs = [f"p{k}" for k in range(size)], [f"q{k}" for k in range(1, degree + 1)]
    reference = lines(
        *(f"0 value {name}" for name in ["bits", *ps, *qs]),
        definition(
            word,
            "( n -- count )",
            "to bits",
            *(" ".join(map(str, mirror[1:])) for mirror in reversed(mirrors)),
            " ".join(map(str, above)),
            f"{_BITS} 0 do",
            *(f"to {name}" for name in reversed([*qs, *ps])),
            "bits i rshift 1 and if",
            _round(size, degree, 1, prime),
            "else",
            _round(size, degree, 0, prime),
            "then loop" + " drop" * (size - 1),
        ),
    )
    longest = 2**_BITS - 1
    budget = step_budget(reference, [f"0 {word}", f"{longest} {word}"], _PERCENTS, difficulty)
    return Draft(
        description=lines(
            f"( n -- count ) Count the strings of n letters, each one of {', '.join(letters)}, in"
            " which none of these patterns occurs as a run of neighbouring letters"
            + " (a ? stands for any one letter)" * ("?" in "".join(patterns))
            + ":",
            " ".join(patterns),
            f"Leave the count modulo {prime}. n is from 0 to {longest}.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=length,
        examples=[3, 9, r.between(10**8, longest)],
        edges=[0, 1, 2, longest, 2 ** (_BITS - 1), r.between(longest // 2, longest)],
        budget=budget,
        limits=room_for(budget),
    )
