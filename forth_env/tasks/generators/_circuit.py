"""Arithmetic without branches, in which a result that is needed twice is computed once."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "max": max,
}


class _Node(NamedTuple):
    kind: str
    """An operator, "input" or "number"."""
    left: int
    """An earlier node, or the input's index, or the number."""
    right: int = 0


class Code(NamedTuple):
    declarations: str
    body: list[str]
    """Lines that leave the results. They read input k from the cell k cells after `i`."""
    steps: int


class Circuit:
    """Nodes are numbered as they are made, and equal ones share a number."""

    def __init__(self) -> None:
        self._numbers: dict[_Node, int] = {}

    def node(self, kind: str, left: int, right: int = 0) -> int:
        return self._numbers.setdefault(_Node(kind, left, right), len(self._numbers))

    def evaluate(self, results: Sequence[int], inputs: Sequence[Sequence[int]]) -> list[list[int]]:
        """Many runs at once: each input, and each result, has an item for every run."""
        columns: list[list[int]] = []
        for kind, left, right in self._numbers:
            if kind == "input":
                columns.append(list(inputs[left]))
            elif kind == "number":
                columns.append([left] * len(inputs[0]))
            else:
                columns.append(list(map(_OPERATORS[kind], columns[left], columns[right])))
        return [columns[result] for result in results]

    def code(self, results: Sequence[int]) -> Code:
        nodes = list(self._numbers)
        uses = Counter(results)
        for number, (kind, left, right) in reversed(list(enumerate(nodes))):
            if uses[number] and kind in _OPERATORS:
                uses.update((left, right))
        body: list[str] = []
        held: dict[int, str] = {}
        free: list[str] = []

        def push(number: int) -> None:
            kind, left, right = nodes[number]
            uses[number] -= 1
            if number in held:
                body.append(held[number])
                if not uses[number]:
                    free.append(held.pop(number))
            elif kind == "number":
                body.append(str(left))
            else:
                if kind == "input":
                    body.append(f"{cell(left)} @")
                else:
                    push(left)
                    push(right)
                    body.append(kind)
                if uses[number]:
                    held[number] = free.pop() if free else f"t{len(held)}"
                    body.append(f"dup to {held[number]}")

        for result in results:
            push(result)
        words = " ".join(body).split()
        return Code(
            " ".join(f"0 value t{k}" for k in range(len(free))),
            # Short lines are never wrapped, which could part `to` from its name.
            [" ".join(body[k : k + 8]) for k in range(0, len(body), 8)],
            len(words) - words.count("to"),
        )


def cell(index: int) -> str:
    return f"i {8 * index} +" if index else "i"
