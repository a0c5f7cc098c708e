"""Compute a data-flow graph on the stack in few words. Difficulty adds operations.

The graph is that of a hidden program with few shuffles. A random program wastes words, so a beam
search then looks for a shorter one, in any order of operations, and the best sets the budget.
"""

import functools
import itertools
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from forth_env.tasks import bans
from forth_env.tasks.authoring import signed
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines
from forth_env.tasks.generators._golf import Stack

CATEGORY = "stack-manipulation"
WORD = "compute"
LIMIT = 60

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "xor": operator.xor}
_REGROUPS = {"+": "+ -", "-": "+ -", "*": "*", "xor": "xor"}
"""An operator never takes a result of these, so that algebra cannot regroup the graph."""
_DEEPEST = 8
_EFFORT = 3_000
"""The states that the search expands, over all operations."""


class _Operation(NamedTuple):
    """Values are numbered: the inputs, then the result of each operation."""

    operator: str
    left: int
    right: int


class _Phrase(NamedTuple):
    words: tuple[str, ...]
    apply: Callable[[Stack], Stack]


class _Progress(NamedTuple):
    stack: Stack
    done: int
    """A bit for each value that has been computed."""


_Words = tuple[str, ...]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    count = min(3 + difficulty // 2, 7)
    size = 1 + 3 * difficulty + max(0, difficulty - 5)
    while not (planted := _plant(r, count, size)):
        pass
    graph, path = planted
    results = path[-1][0].stack
    reference = definition(word, "", " ".join(_search(graph, count, path)))
    listed = _any_order(r, graph, count)
    name = dict(enumerate(_golf.names(count))) | {v: f"t{n + 1}" for n, v in enumerate(listed)}
    rules = []
    for value in listed:
        sign, *operands = graph[value]
        left, right = operands if sign == "-" else r.shuffled(operands)
        rules.append(f"{name[value]} = {name[left]} {sign} {name[right]}")

    def oracle(*cells: int) -> Stack:
        values = list(cells)
        for sign, left, right in graph.values():
            values.append(signed(_OPERATORS[sign](values[left], values[right])))
        return tuple(values[value] for value in results)

    return Draft(
        description=lines(
            f"{_golf.effect(_golf.names(count), [name[value] for value in results])} The inputs are"
            " any cells, and arithmetic wraps.",
            bullets(rules),
            "It can be done within the budget by computing each of these once, in a good order.",
        ),
        reference=reference,
        oracle=oracle,
        inputs=_golf.any_cells(count),
        examples=_golf.small_examples(r, count, 9),
        allowed=[*_OPERATORS, *_golf.SHUFFLES],
        banned=bans.LITERALS,
        budget=_golf.budget_of(reference, spare=max(0, 3 - difficulty)),
    )


@functools.cache
def _phrases(depth: int) -> dict[tuple[int, int], list[_Phrase]]:
    """The shortest phrase for each effect of up to two shuffles, by what it leaves on top."""
    shortest: dict[Stack, _Words] = {tuple(range(depth)): ()}
    for _ in range(2):
        for stack, words in list(shortest.items()):
            for name, (taken, _left) in _golf.SHUFFLES.items():
                if taken <= len(stack):
                    shortest.setdefault(_golf.shuffled(stack, name), (*words, name))
    by_top: dict[tuple[int, int], list[_Phrase]] = {}
    for stack, words in shortest.items():
        if 2 <= len(stack) <= _DEEPEST + 1:
            phrase = _Phrase(words, operator.itemgetter(*stack))
            by_top.setdefault((stack[-2], stack[-1]), []).append(phrase)
    return by_top


def _plant(
    r: Draw, count: int, size: int
) -> tuple[dict[int, _Operation], list[tuple[_Progress, _Words]]] | None:
    """A graph, and where its program stands after each operation. None at a dead end."""
    graph: dict[int, _Operation] = {}
    stack = tuple(range(count))
    words: _Words = ()
    path = []
    uses: Counter[int] = Counter()
    for value in range(count, count + size):
        pairs = [{left, right} for _, left, right in graph.values()]
        options = []
        for phrase in itertools.chain(*_phrases(len(stack)).values()):
            *rest, left, right = moved = phrase.apply(stack)
            is_new = left != right and {left, right} not in pairs
            has_room = count - 1 <= len(rest) + 1 <= count + 1
            copies = len(rest) - len(set(rest))
            is_tidy = set(moved) == set(stack) and copies <= (value < count + size - 1)
            if is_new and has_room and is_tidy:
                # Values that have waited come first. A mere chain would have only one order.
                wear = uses[left] + uses[right] + 6 * (max(left, right) == value - 1)
                options.append((wear + len(phrase.words) + r.between(0, 4), phrase.words, moved))
        if not options:
            return None
        _, shuffles, (*rest, left, right) = min(r.shuffled(options), key=lambda option: option[0])
        taken = " ".join(_REGROUPS[graph[v].operator] for v in (left, right) if v in graph).split()
        sign = r.choice([sign for sign in _OPERATORS if sign not in taken])
        graph[value] = _Operation(sign, left, right)
        uses.update((left, right))
        stack, words = (*rest, value), (*words, *shuffles, sign)
        path.append((_Progress(stack, 2 ** (value + 1) - 1), words))
    return (graph, path) if all(uses[value] for value in range(count)) else None


def _search(
    graph: dict[int, _Operation], count: int, planted: list[tuple[_Progress, _Words]]
) -> _Words:
    """The planted program stays in the beam, so the search can improve on any stretch of it."""
    goal = planted[-1][0]

    @functools.cache
    def outlook(done: int) -> tuple[list[int], frozenset[int]]:
        """The operations that are ready, and the values that must be on the stack."""
        waiting = {v: each for v, each in graph.items() if not done >> v & 1}
        ready = [v for v, (_, a, b) in waiting.items() if done >> a & done >> b & 1]
        wanted = itertools.chain(goal.stack, *(each[1:] for each in waiting.values()))
        return ready, frozenset(v for v in wanted if done >> v & 1)

    beam: dict[_Progress, _Words] = {_Progress(tuple(range(count)), 2**count - 1): ()}
    for known, known_words in planted:
        reached = {known: known_words}
        for (stack, done), words in beam.items():
            for value in outlook(done)[0]:
                after = done | 1 << value
                needed = outlook(after)[1]
                for phrase in _fetching(stack, graph[value]):
                    left = (*phrase.apply(stack)[:-2], value)
                    if needed.issubset(left):
                        progress = _Progress(left, after)
                        rival = reached.get(progress)
                        if rival is None or len(words) + len(phrase.words) + 1 < len(rival):
                            reached[progress] = (*words, *phrase.words, graph[value].operator)
        # An item that nothing needs, or a second copy, is likely to cost words later.
        ranked = sorted(
            reached, key=lambda p: 2 * len(reached[p]) + len(p.stack) - len(outlook(p.done)[1])
        )
        beam = {p: reached[p] for p in (*ranked[: _EFFORT // len(graph)], known)}
    endings = (
        (*words, *phrase.words)
        for (stack, _), words in reached.items()
        for top in itertools.product(*(_places(stack, value) for value in goal.stack[-2:]))
        for phrase in _phrases(len(stack)).get((top[0], top[1]), ())
        if phrase.apply(stack) == goal.stack
    )
    return min(endings, key=len)


def _places(stack: Stack, value: int) -> list[int]:
    return [place for place, held in enumerate(stack) if held == value]


def _fetching(stack: Stack, operation: _Operation) -> Iterator[_Phrase]:
    """The phrases that bring the operands to the top."""
    by_top = _phrases(len(stack))
    for left in _places(stack, operation.left):
        for right in _places(stack, operation.right):
            yield from by_top.get((left, right), ())
            if operation.operator != "-":
                yield from by_top.get((right, left), ())


def _any_order(r: Draw, graph: dict[int, _Operation], count: int) -> list[int]:
    """The results in an order that tells nothing of the hidden program: by depth in the graph."""
    depth = dict.fromkeys(range(count), 0)
    for value, (_, left, right) in graph.items():
        depth[value] = 1 + max(depth[left], depth[right])
    return sorted(r.shuffled(list(graph)), key=depth.__getitem__)
