"""Compute an expanded polynomial in few words. Difficulty adds products that overlap.

The polynomial is a hidden formula multiplied out. Its products share variables, so that their terms
merge and cancel, and the first task is to tell which term came from which.
"""

import functools
import itertools
import math
from collections import Counter
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "arithmetic"
WORD = "poly"
LIMIT = 30

_Monomial = tuple[int, ...]
"""The variables that are multiplied, in order, each as often as its power says."""


class _Formula(NamedTuple):
    forth: str
    terms: dict[_Monomial, int]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    count = 4 + difficulty // 4
    shape = _shape(difficulty)
    factors = iter(_factors(r, count, sum(shape)))
    products = [functools.reduce(_times, itertools.islice(factors, size)) for size in shape]
    formula = functools.reduce(lambda a, b: _plus(a, b, r.choice("+-")), products)
    terms = formula.terms
    items = _golf.names(count)
    reference = definition(word, f"{{ {' '.join(items)} }}", formula.forth)
    return Draft(
        description=lines(
            f"{_golf.effect(items, ['y'])} The inputs are from -999 to 999, and",
            f"y = {_shown(terms, items)}",
            f"It can be done within the budget by `{{ {' '.join(items)} }}` and {_told(shape)}."
            " A factor adds or subtracts three different things. Each is an input, twice or three"
            " times an input, or a number from 1 to 5, and no input is in a factor twice.",
        ),
        reference=reference,
        oracle=lambda *x: sum(c * math.prod(x[i] for i in term) for term, c in terms.items()),
        inputs=lambda r: tuple(r.between(-999, 999) for _ in items),
        examples=_golf.small_examples(r, count, 9),
        allowed=["{", "+", "-", "*", "negate", *_golf.SHUFFLES],
        budget=_golf.budget_of(reference, spare=2 * (difficulty <= 2)),
    )


def _shape(difficulty: int) -> list[int]:
    """The number of factors in each product."""
    first = [[2], [3], [2, 2], [3, 2], [3, 3], [3, 3, 2]]
    return first[difficulty - 1] if difficulty <= len(first) else [3] * (difficulty - 4)


def _told(shape: list[int]) -> str:
    if len(shape) == 1:
        return f"a product of {shape[0]} factors"
    kinds = [f"{n} with {size} factors" for size, n in Counter(shape).items()]
    return f"a sum or difference of {len(shape)} products ({' and '.join(kinds)})"


def _factors(r: Draw, count: int, wanted: int) -> list[_Formula]:
    """No two are alike, even in sign, since a factor that recurs could be taken out."""
    items = _golf.names(count)
    found: dict[frozenset[tuple[_Monomial, int]], _Formula] = {}
    while len(found) < wanted:
        parts = [_Formula(items[i], {(i,): 1}) for i in r.shuffled(range(count))[:3]]
        if r.chance(0.3):
            parts[2] = _number(r.between(1, 5))
        if r.chance(0.4):
            scaled = r.between(0, 1)
            parts[scaled] = _times(parts[scaled], _number(r.between(2, 3)))
        factor = _plus(_plus(parts[0], parts[1], r.choice("+-")), parts[2], r.choice("+-"))
        sign = 1 if factor.terms[max(factor.terms)] > 0 else -1
        found.setdefault(frozenset((term, sign * c) for term, c in factor.terms.items()), factor)
    return list(found.values())


def _number(n: int) -> _Formula:
    return _Formula(str(n), {(): n})


def _plus(a: _Formula, b: _Formula, sign: str) -> _Formula:
    terms = dict(a.terms)
    for term, c in b.terms.items():
        terms[term] = terms.get(term, 0) + (c if sign == "+" else -c)
    return _Formula(f"{a.forth} {b.forth} {sign}", terms)


def _times(a: _Formula, b: _Formula) -> _Formula:
    terms: Counter[_Monomial] = Counter()
    for left, c in a.terms.items():
        for right, d in b.terms.items():
            terms[tuple(sorted(left + right))] += c * d
    return _Formula(f"{a.forth} {b.forth} *", terms)


def _shown(terms: dict[_Monomial, int], items: list[str]) -> str:
    parts = []
    for term in sorted(terms, key=lambda term: (-len(term), term)):
        if c := terms[term]:
            powers = [items[i] + f"^{n}" * (n > 1) for i, n in Counter(term).items()]
            number = [str(abs(c))] * (abs(c) > 1 or not term)
            parts.append(f"{'+' if c > 0 else '-'} {'*'.join(number + powers)}")
    return " ".join(parts).removeprefix("+ ")
