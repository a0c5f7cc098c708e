"""Arranging a graph for a language that has loops and no goto.

Blocks that one path leads to hang in the tree of the label before them. Labels are put in order,
with each cycle as a loop, so that every jump goes forward or to the head of a loop around it.
"""

from typing import NamedTuple

from pyforth.jit.blocks import Block, Graph

_DEEPEST_TREE = 16
"""Branches that may nest under one label."""


class Loop(NamedTuple):
    head: Block
    rest: "list[Block | Loop]"


class Layout:
    def __init__(self, graph: Graph) -> None:
        reached, self._joins = set(), {graph.entry}
        for block in graph.blocks:
            for successor in block.successors:
                if successor in reached:
                    self._joins.add(successor)
                reached.add(successor)
        self._jumps: dict[Block, list[Block]] = {}
        waiting = [graph.entry]
        while waiting:
            label = waiting.pop()
            if label not in self._jumps:
                self._jumps[label] = self._leaves(label)
                waiting += self._jumps[label]

        self.numbers = {label: number for number, label in enumerate(self._jumps)}
        """The labels."""
        self.around: dict[Block, tuple[Block, ...]] = {}
        """The heads of the loops that each label is in, outermost first."""
        self.items = self._arrange([graph.entry], set(self._jumps), ())

    def _leaves(self, label: Block) -> list[Block]:
        leaves, waiting = [], [(label, 0)]
        while waiting:
            block, depth = waiting.pop()
            successors = block.successors
            depth += len(successors) > 1
            for successor in successors:
                if successor.is_exit:
                    continue
                if depth > _DEEPEST_TREE:
                    self._joins.add(successor)
                if successor in self._joins:
                    leaves.append(successor)
                else:
                    waiting.append((successor, depth))
        return leaves

    def _arrange(
        self, roots: list[Block], labels: set[Block], around: tuple[Block, ...]
    ) -> list[Block | Loop]:
        items: list[Block | Loop] = []
        for head, *others in self._components(roots, labels):
            if others or head in self._jumps[head]:
                self.around[head] = inner = (*around, head)
                items.append(Loop(head, self._arrange(self._jumps[head], set(others), inner)))
            else:
                self.around[head] = around
                items.append(head)
        return items

    def _components(self, roots: list[Block], labels: set[Block]) -> list[list[Block]]:
        """The strongly connected components in forward order, by Tarjan's algorithm."""
        found: list[list[Block]] = []
        path: list[Block] = []
        index: dict[Block, int] = {}

        def visit(label: Block) -> int:
            start = low = index[label] = len(path)
            path.append(label)
            for target in self._jumps[label]:
                if target in labels:
                    low = min(low, index[target] if target in index else visit(target))
            if low < start:
                return low
            found.append(path[start:])
            index.update(dict.fromkeys(path[start:], len(labels)))
            del path[start:]
            return len(labels)

        for root in roots:
            if root in labels and root not in index:
                visit(root)
        return found[::-1]
