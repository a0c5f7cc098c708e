"""Writing a region, and the recursive words that it calls, as Python.

A region is a handler like any other. It loads the items it reaches into variables, and writes them
back where it leaves. Fuel is subtracted at jumps and tested at loop heads, where there must be
enough for any way to the next test; so the last steps before a limit are always the first tier's.
"""

import functools
import itertools
import re
from types import CodeType

from pyforth.jit import runtime
from pyforth.jit.graph import LEAVE, LEVEL, Explorer, Graph, Node, Place
from pyforth.jit.layout import Layout, Loop
from pyforth.jit.runtime import WINDOW, Snapshot
from pyforth.jit.values import Path, Value, literal
from pyforth.vm.template import HELPERS, STACKS, Handler
from pyforth.vm.threaded import ROOM, wrapping

_SLACK = 2
"""Instructions that were fused may have pushed this much in between."""
_DEEPEST_LOOP = 12
_BUFFERS = {"data": "data", "heap": "heap", "fences": "memory.fences"}
_WORD = re.compile(r"\w+")

_Line = tuple[str, Snapshot | None]


class TooComplex(Exception):
    pass


def build(graph: Graph, explorer: Explorer, plain: Handler) -> Handler:
    """The handler for a region. `plain` runs its first instruction when it cannot be entered."""
    called = called_functions(graph, explorer)
    growth = 1 + _SLACK + max(max(g.highs) for g in (graph, *called.values()))
    lines = _Unit(graph, explorer, None).as_region(growth if called else 0)
    for address, function in called.items():
        lines += _Unit(function, explorer, address).as_function()
    scope = {
        **HELPERS,
        "__builtins__": {},
        "Exception": Exception,
        "plain": plain,
        "nesting": runtime.nesting,
        "refuel": runtime.refuel,
        "recover": runtime.recover,
        "snapshots": {number: state for number, (_, state) in enumerate(lines, 1) if state},
    }
    exec(_compiled("\n".join(text for text, _ in lines)), scope)
    handler: Handler = scope["run"]
    return handler


def called_functions(graph: Graph, explorer: Explorer) -> dict[int, Graph]:
    called: dict[int, Graph] = {}
    waiting = [graph]
    while waiting:
        for node in waiting.pop().nodes.values():
            if node.step.callee is not None and node.step.callee not in called:
                called[node.step.callee] = explorer.functions[node.step.callee]
                waiting.append(called[node.step.callee])
    return called


@functools.lru_cache(maxsize=128)
def _compiled(source: str) -> CodeType:
    """The test cases of one program, each in its own fork, come to the same source."""
    return compile(source, "<pyforth>", "exec")


def _slot(stack: int, position: int) -> str:
    return f"{STACKS[stack]}{'_' if position < 0 else ''}{abs(position)}"


class _Unit:
    """One Python function. `word` is the address of the recursive word, or None for the region."""

    def __init__(self, graph: Graph, explorer: Explorer, word: int | None) -> None:
        self._graph, self._effects, self._word = graph, explorer.effects, word
        self._explorer = explorer
        self._layout = Layout(graph)
        if max(map(len, self._layout.around.values())) > _DEEPEST_LOOP:
            raise TooComplex
        self._lows = graph.lows
        self._fuel = "fuel" if word is None else "vm.held"
        self._margin = 1 + sum(
            node.step.steps + sum(int(op.cost) for op, _ in node.step.actions if op.cost.isdigit())
            for node in graph.nodes.values()
        )
        self._lines: list[_Line] = []
        self._indent = 0
        self._snapshot: Snapshot | None = None
        self._names = (f"t{number}" for number in itertools.count())
        self._around: tuple[Place, ...] = ()
        self._falling: set[Place] = set()
        """The labels that `go` may name where the code written so far ends."""
        self._breaking: list[set[Place]] = []
        """The same, after each open loop."""

    def as_region(self, growth: int) -> list[_Line]:
        self._indent = 2
        self._items(self._layout.items, self._graph.entry)
        reached = [
            (name, low, high)
            for name, low, high in zip(STACKS, self._lows, self._graph.highs, strict=True)
            if low or high or name == "s" or (growth and name == "r")
        ]
        fits = " and ".join(
            f"{-low} <= len({name}) <= vm.{ROOM[name]} - {high + _SLACK}"
            for name, low, high in reached
        )
        start = [
            *(f"{name} = vm.{name}" for name, _, _ in reached if name != "s"),
            "fuel = vm.fuel + 1",
            f"if not (fuel > {self._margin} and {fits}): return plain(vm, s, operand, following)",
            f"if fuel > {WINDOW}: vm.fuel = fuel - {WINDOW}; fuel = {WINDOW}",
            "else: vm.fuel = 0",
            *(f"{_slot(i, p)} = {STACKS[i]}[{p}]" for i, p in self._slots(LEVEL)),
            *([f"depth = nesting(vm, {growth})"] if growth else []),
            *self._buffers(),
            "try:",
        ]
        return [
            ("def run(vm, s, operand, following):", None),
            *((f" {line}", None) for line in start),
            *self._lines,
            (" except Exception as error: recover(vm, error, snapshots)", None),
        ]

    def as_function(self) -> list[_Line]:
        self._indent = 1
        entry = self._graph.entry
        self._remember(entry, self._arrive(entry))
        self._write("if depth < 0: throw(0)")
        if not self._layout.around[entry]:
            self._test_fuel()
        self._items(self._layout.items, entry)
        parameters = "".join(f", {_slot(*slot)}" for slot in self._slots(LEVEL))
        start = [f"def w{self._word}(vm, depth{parameters}):", *(f" {x}" for x in self._buffers())]
        return [*((line, None) for line in start), *self._lines]

    def _buffers(self) -> list[str]:
        text = "".join(line for line, _ in self._lines)
        return [f"{name} = vm.{path}" for name, path in _BUFFERS.items() if name in text]

    def _slots(self, heights: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(i, p) for i, low in enumerate(self._lows) for p in range(low, heights[i])]

    def _write(self, line: str) -> None:
        self._lines.append((" " * self._indent + line, self._snapshot))

    def _remember(self, place: Place, path: Path) -> Snapshot:
        loaded = tuple(-low if self._word is None else 0 for low in self._lows)
        stacks = [stack[:] for stack in path.stacks]
        fuel = f"{self._fuel} - {path.steps}"
        self._snapshot = Snapshot(place.ip, fuel, stacks, loaded, self._word)
        return self._snapshot

    def _test_fuel(self, more: str = "0") -> None:
        needed = f"{self._margin} + {more}"
        self._write(
            f"if {self._fuel} < {needed}: {self._fuel} = refuel(vm, {self._fuel}, {needed})"
        )

    def _arrive(self, label: Place) -> Path:
        stacks: list[list[Value]] = [[] for _ in STACKS]
        known = dict(label.known)
        for slot in self._slots(label.heights):
            stacks[slot[0]].append(literal(known[slot]) if slot in known else Value(_slot(*slot)))
        return Path(stacks, self._write, self._names.__next__)

    # Labels and loops

    def _items(self, items: list[Place | Loop], entry: Place | None = None) -> None:
        self._falling |= {entry} if entry else set()
        for item in items:
            label = item.head if isinstance(item, Loop) else item
            if label not in self._falling:
                continue
            self._falling.remove(label)
            guarded = bool(self._falling)
            if guarded:
                self._write(f"if go == {self._layout.numbers[label]}:")
            self._indent += guarded
            if isinstance(item, Loop):
                self._loop(item)
            else:
                self._tree(label, self._arrive(label))
            self._indent -= guarded

    def _loop(self, loop: Loop) -> None:
        outside, self._falling = self._falling, set()
        self._breaking.append(set())
        self._around = (*self._around, loop.head)
        self._write("while True:")
        self._indent += 1
        path = self._arrive(loop.head)
        self._remember(loop.head, path)
        self._test_fuel()
        self._tree(loop.head, path)
        self._items(loop.rest)
        if leaving := self._falling - {loop.head}:
            self._write(f"if go != {self._layout.numbers[loop.head]}: break")
        self._indent -= 1
        self._around = self._around[:-1]
        self._falling = outside | leaving | self._breaking.pop()

    def _tree(self, place: Place, path: Path) -> None:
        while True:
            node = self._graph.nodes[place]
            condition = self._node(place, node, path)
            if not node.successors:
                return
            if condition:
                self._write(f"if {condition}:")
                self._indent += 1
                self._follow(node.successors[0], path.copy())
                self._indent -= 1
                self._write("else:")
                self._indent += 1
                self._follow(node.successors[1], path)
                self._indent -= 1
                return
            place = node.successors[0]
            if place in self._layout.numbers or place not in self._graph.nodes:
                self._follow(place, path)
                return

    def _follow(self, place: Place, path: Path) -> None:
        if place not in self._graph.nodes:
            self._leave(place, path)
        elif place not in self._layout.numbers:
            self._tree(place, path)
        elif any(h != place and h not in self._around for h in self._layout.around[place]):
            self._leave(place, path)  # A way into the middle of a loop.
        else:
            self._jump(place, path)

    def _jump(self, label: Place, path: Path) -> None:
        known = dict(label.known)
        values = zip(self._slots(label.heights), itertools.chain(*path.stacks), strict=True)
        moves = {_slot(*slot): value for slot, value in values if slot not in known}
        self._assign({name: value for name, value in moves.items() if value.text != name})
        self._pay(path)
        if self._around[-1:] == (label,):
            self._write("continue")
            return
        self._write(f"go = {self._layout.numbers[label]}")
        if self._around and self._around[-1] not in self._layout.around[label]:
            self._write("break")
            self._breaking[-1].add(label)
        else:
            self._falling.add(label)

    def _assign(self, moves: dict[str, Value]) -> None:
        """All at once, but one by one where no other move reads the variable."""
        reads = {name: set(_WORD.findall(value.text)) - {name} for name, value in moves.items()}
        while free := next((n for n in reads if not any(n in r for r in reads.values())), None):
            self._write(f"{free} = {moves[free].number}")
            del reads[free]
        if reads:
            self._write(f"{', '.join(reads)} = {', '.join(moves[name].number for name in reads)}")
        for name, value in moves.items():
            if value.loose:
                self._write(wrapping(name))

    def _pay(self, path: Path) -> None:
        if path.steps:
            self._write(f"{self._fuel} -= {path.steps}")
            path.steps = 0

    def _leave(self, place: Place, path: Path) -> None:
        stuck = place.ip == self._graph.entry.ip and place.stage not in (0, LEAVE)
        if self._word is not None or stuck:
            self._remember(place, path)
            self._write("throw(0)")
            return
        for name, low, values in zip(STACKS, self._lows, path.stacks, strict=True):
            cells = "".join(f"{value.cell}, " for value in values)
            if low or values:
                self._write(f"{name}[{low}:] = ({cells})" if low else f"{name} += ({cells})")
        self._write(f"vm.fuel += fuel - {path.steps}")
        self._write(f"return {place.ip:d}")

    # Instructions

    def _node(self, place: Place, node: Node, path: Path) -> str:
        self._remember(place, path)
        condition = ""
        for op, operand in node.step.actions:
            path.is_data = functools.partial(self._explorer.is_data, place.ip)
            condition, cost = path.apply(op, operand, self._test_fuel)
            if cost:
                self._write(f"{self._fuel} -= {cost}")
        path.steps += node.step.steps
        if node.step.callee is not None:
            self._call(node.step.callee, node.successors[0], path)
        elif not node.successors:
            results = self._cells(path, [len(stack) for stack in path.stacks])
            self._pay(path)
            self._write(f"return {', '.join(results)}")
        return condition

    def _cells(self, path: Path, counts: list[int]) -> list[str]:
        """The top items of each stack, wrapped."""
        places = [(s, i) for s, n in zip(path.stacks, counts, strict=True) for i in range(-n, 0)]
        for stack, index in places:
            if stack[index].loose:
                path.name(stack[index], exact=True)
        return [stack[index].number for stack, index in places]

    def _call(self, callee: int, after: Place, path: Path) -> None:
        effect = self._effects[callee]
        assert effect
        arguments = self._cells(path, [-low for low in effect.lows])
        self._pay(path)
        if self._word is None:
            self._write("vm.held = fuel")

        entered = path.copy()
        entered.stacks[STACKS.index("r")].append(literal(after.ip))
        begun = self._remember(after._replace(ip=callee), entered)._replace(fuel="vm.held")
        for stacks in (path.stacks, entered.stacks):
            for stack, low in zip(stacks, effect.lows, strict=True):
                del stack[len(stack) + low :]
        self._snapshot = begun._replace(waiting=begun._replace(stacks=entered.stacks))

        results = []
        for stack, low, height in zip(path.stacks, effect.lows, effect.heights, strict=True):
            names = [path.fresh() for _ in range(low, height)]
            stack += map(Value, names)
            results += names
        call = f"w{callee}({', '.join(['vm', 'depth - 1', *arguments])})"
        self._write(f"{', '.join(results)} = {call}" if results else call)
        if self._word is None:
            self._write("fuel = vm.held")
        self._remember(after, path)
        self._test_fuel()
