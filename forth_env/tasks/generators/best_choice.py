"""Choose the most valuable items under rules that tie pairs of them, within a step budget.

The rules form a graph of small treewidth, which shuffled numbers hide. The reference eliminates one
item at a time, in the best of several orders. Difficulty adds items and width.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import room_for, step_budget
from forth_env.tasks.generators._circuit import Circuit, Code
from forth_env.tasks.generators._draft import Draft, definition, lines

CATEGORY = "data-structures"
WORD = "best-total"
LIMIT = 40

_PERCENTS = (1200, 600, 350, 240, 180, 145, 125, 112, 106, 102)
_WINDOWS = 100
_ORDERS = 4


class _Rule(NamedTuple):
    """Item a may not be taken while item b is as `barred` says: 1 for taken, 0 for left."""

    a: int
    b: int
    barred: int


class _Table(NamedTuple):
    """For each allowed choice of some items, the nodes whose sum is the best that it leads to."""

    items: tuple[int, ...]
    sums: dict[tuple[int, ...], frozenset[int]]


class _Plan(NamedTuple):
    circuit: Circuit
    best: int
    code: Code


def _rules(r: Draw, names: Sequence[int], width: int) -> list[_Rule]:
    """Each item is tied only to members of one group of earlier items, which bounds the width."""
    groups = [[names[0]]]
    rules = []
    for item in names[1:]:
        group = r.shuffled(r.choice(groups[-3:]))[:width]
        tied = [other for k, other in enumerate(group) if k < 2 or r.chance(0.7)]
        if r.chance(0.2):
            rules.append(_Rule(item, tied[0], 0))
            # What the item needs already bars its own rivals, so such a rule would be idle.
            known = {x for rule in rules if tied[0] in rule[:2] for x in rule[:2]}
            tied = [other for other in tied if other not in known]
        rules += [_Rule(min(item, other), max(item, other), 1) for other in tied]
        groups.append([*group, item])
    return sorted(rules)


def _fewest_neighbours_first(r: Draw, count: int, rules: Sequence[_Rule]) -> list[int]:
    near: dict[int, set[int]] = {item: set() for item in r.shuffled(range(count))}
    for a, b, _ in rules:
        near[a].add(b)
        near[b].add(a)
    order = []
    while near:
        item = min(near, key=lambda x: len(near[x]))
        others = near.pop(item)
        for other in others:
            near[other] = (near[other] | others) - {item, other}
        order.append(item)
    return order


def _plan(order: Sequence[int], rules: Sequence[_Rule]) -> _Plan:
    circuit = Circuit()
    nothing: frozenset[int] = frozenset()

    def total(terms: frozenset[int]) -> int:
        if not terms:
            return circuit.node("number", 0)
        return functools.reduce(functools.partial(circuit.node, "+"), sorted(terms))

    def better(a: frozenset[int], b: frozenset[int]) -> frozenset[int]:
        return a if a == b else a & b | {circuit.node("max", total(a - b), total(b - a))}

    pairs = list(itertools.product((0, 1), repeat=2))
    tables = [_Table((a, b), {p: nothing for p in pairs if p != (1, x)}) for a, b, x in rules]
    for item in order:
        mine = [table for table in tables if item in table.items]
        tables = [table for table in tables if item not in table.items]
        others = tuple(sorted({x for table in mine for x in table.items} - {item}))
        sums: dict[tuple[int, ...], frozenset[int]] = {}
        for choice in itertools.product((0, 1), repeat=len(others) + 1):
            taken = dict(zip((*others, item), choice, strict=True))
            terms = frozenset([circuit.node("input", item)] * taken[item])
            for table in mine:
                part = table.sums.get(tuple(map(taken.__getitem__, table.items)))
                if part is None:
                    break
                terms |= part
            else:
                sums[choice[:-1]] = better(terms, sums.get(choice[:-1], terms))
        tables.append(_Table(others, sums))
    best = total(nothing.union(*(table.sums[()] for table in tables)))
    return _Plan(circuit, best, circuit.code([best]))


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    count = 9 + 3 * difficulty
    names = r.shuffled(range(count))
    rules = _rules(r, names, width=min(4, 1 + (difficulty + 1) // 3))
    orders = [names[::-1], *(_fewest_neighbours_first(r, count, rules) for _ in range(_ORDERS))]
    plan = min((_plan(order, rules) for order in orders), key=lambda each: each.code.steps)
    longest = count + _WINDOWS - 1

    def oracle(values: list[int]) -> int:
        windows = len(values) - count + 1
        columns = [values[item : item + windows] for item in range(count)]
        return sum(plan.circuit.evaluate([plan.best], columns)[0])

    def values(r: Draw, shortest: int, longest: int) -> list[int]:
        # Values of very different sizes let any item outweigh all its rivals.
        sizes = [r.choice((9, 99, 999)) for _ in range(r.between(shortest, longest))]
        return [r.between(-size // 3, size) for size in sizes]

    def temptation(rule: _Rule) -> list[int]:
        """Values under which it would pay to break this rule."""
        special = {rule.a: 999, rule.b: 900 if rule.barred else -500}
        return [special.get(item, -1) for item in range(count)]

    reference = lines(
        plan.code.declarations,
        definition(
            word,
            "( addr n -- total )",
            f"0 -rot {count - 1} - cells bounds do",
            *plan.code.body,
            "+ 8 +loop",
        ),
    )
    budget = step_budget(reference, [f"here {longest} {word}"], _PERCENTS, difficulty)
    return Draft(
        description=lines(
            f"( addr n -- total ) There are {count} items, numbered from 0. A choice is any set of"
            " them, perhaps empty, that keeps these rules.",
            "Never both of: " + ", ".join(f"{a} and {b}" for a, b, x in rules if x) + ".",
            " ".join(f"Item {a} only together with {b}." for a, b, x in rules if not x),
            f"The array holds {count} to {longest} cells from -999 to 999. Each run of {count}"
            " neighbouring cells gives the items their values, item 0 first. For each of the"
            f" n - {count - 1} runs find the greatest sum of values that a choice has, and leave"
            f" the total of these.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=lambda r: values(r, count, count + 12),
        examples=[values(r, count + extra, count + extra) for extra in (0, 1)],
        edges=[
            [-1] * count,
            *(values(r, longest, longest) for _ in range(3)),
            *map(temptation, rules),
        ],
        budget=budget,
        limits=room_for(budget),
    )
