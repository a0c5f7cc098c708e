"""Writing a region or a function as Python.

A region is a handler like any other. It loads the items it reaches into variables, and writes them
back where it leaves. Fuel is subtracted at jumps and tested at loop heads, where there must be
enough for any way to the next test; so the last steps before a limit are always the first tier's.
"""

import functools
import itertools
import re
from collections.abc import Callable
from types import CodeType
from typing import TYPE_CHECKING, Any

from pyforth.jit import runtime
from pyforth.jit.blocks import LEVEL, RETURNS, Block, Function, Graph, Heights
from pyforth.jit.graph import LEAVE, TAKE_TOKEN
from pyforth.jit.layout import Layout, Loop
from pyforth.jit.plans import plan_of
from pyforth.jit.runtime import FRAME_CELLS, WINDOW, Snapshot
from pyforth.jit.spans import CELL_SPAN
from pyforth.jit.values import BUFFERS, Path, Value, fitting, literal
from pyforth.vm.cells import CELL
from pyforth.vm.memory import DATA_BASE, FENCED
from pyforth.vm.template import STACKS, Handler
from pyforth.vm.threaded import ROOM

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_SLACK = 2
"""Instructions that were fused may have pushed this much in between."""
_DEEPEST_LOOP = 12
_MOST_BOUNDED = 1000
"""A function that may take more steps than this does not count towards its caller's margin."""
_WORD = re.compile(r"\w+")
_MARGIN = "@"
"""Stands for the margin, which is known only when all has been written."""


class TooComplex(Exception):
    pass


def build_function(vm: "Machine", function: Function) -> None:
    """Its callees must have been built."""
    unit = _Unit(vm, function.graph, function)
    parameters = ["vm", "fuel", *["room"] * function.deep, *_names(function.lows, LEVEL)]
    head = [f"def run({', '.join(parameters)}):", *unit.prelude()]
    function.margin = unit.margin
    function.bounded = unit.bounded and unit.margin <= _MOST_BOUNDED
    function.run = unit.finish(head, [])


def build_region(vm: "Machine", graph: Graph, plain: Handler) -> Handler:
    """`plain` runs the first instruction when the region cannot be entered."""
    unit = _Unit(vm, graph, None)
    deep = any(callee.deep for callee in graph.callees)
    head = _opening(tuple(graph.lows), tuple(graph.highs), deep, False)
    unit.scope |= {"plain": plain, "margin": unit.margin}
    handler: Handler = unit.finish([*head, *unit.prelude(), " try:"], [_CLOSING])
    return handler


def build_entrance(function: Function, plain: Handler) -> Handler:
    """The handler through which the first tier calls a function. Its source serves many."""
    assert function.heights
    lows, graph = function.lows, function.graph
    highs = tuple(-(-high // 8) * 8 for high in graph.highs)
    code, line = _entrance(lows, function.heights, highs, function.deep)
    loaded, word = tuple(-low for low in lows), function.address
    snapshot = Snapshot(word, 0, _variables(lows, LEVEL), loaded, word, [[] for _ in STACKS])
    scope = runtime.new_scope({line: snapshot}, 0)
    scope |= {"plain": plain, "margin": function.margin, "w": function.run}
    exec(code, scope)
    handler: Handler = scope["run"]
    return handler


@functools.lru_cache(maxsize=512)
def _entrance(lows: Heights, heights: Heights, highs: Heights, deep: bool) -> tuple[CodeType, int]:
    """With the number of the line that calls."""
    arguments = ["vm", "fuel", *["room"] * deep, *_names(lows, LEVEL)]
    lines = [
        *_opening(lows, highs, deep, True),
        f" try: {', '.join([*_names(lows, heights), 'fuel'])} = w({', '.join(arguments)})",
    ]
    stores = _stores(lows, _variables(lows, heights))
    ending = [_CLOSING, *(f" {line}" for line in stores), " vm.fuel += fuel", " return r.pop()"]
    return compile("\n".join(lines + ending), "<pyforth>", "exec"), len(lines)


_CLOSING = " except Exception as error: recover(vm, error)"


def _opening(lows: Heights, highs: Heights, deep: bool, returns: bool) -> list[str]:
    """The start of a handler: it checks the stacks and the fuel, and takes what it needs."""
    reached = [
        (name, max(-low, int(returns and name == "r")), high + _SLACK)
        for name, low, high in zip(STACKS, lows, highs, strict=True)
        if low or high or name == "s" or ((deep or returns) and name == "r")
    ]
    fits = " and ".join(f"{n} <= len({s}) <= vm.{ROOM[s]} - {high}" for s, n, high in reached)
    rooms = ", ".join(f"vm.{ROOM[name]} - len({name}) - {high}" for name, _, high in reached)
    lines = [
        *(f"{name} = vm.{name}" for name, _, _ in reached if name != "s"),
        "fuel = vm.fuel + 1",
        f"if not (fuel > margin and {fits}): return plain(vm, s, operand, following)",
        f"if fuel > {WINDOW}: vm.fuel = fuel - {WINDOW}; fuel = {WINDOW}",
        "else: vm.fuel = 0",
        *(f"{_slot(i, p)} = {STACKS[i]}[{p}]" for i, p in _slots(lows, LEVEL)),
        *[f"room = min({rooms}, python_room())"] * deep,
    ]
    return ["def run(vm, s, operand, following):", *(f" {line}" for line in lines)]


def _stores(lows: Heights, stacks: list[list[Value]]) -> list[str]:
    """Put these items in the place of those that were loaded."""
    lines = []
    for which, (low, values) in enumerate(zip(lows, stacks, strict=True)):
        name, cells = STACKS[which], "".join([f"{value.cell}, " for value in values])
        if low == -1 and len(values) == 1:
            lines.append(f"{name}[-1] = {values[0].cell}")
        elif low or values:
            lines.append(f"{name}[{low}:] = ({cells})" if low else f"{name} += ({cells})")
    return lines


@functools.lru_cache(maxsize=512)
def _compiled(source: str) -> CodeType:
    """A program that is submitted again comes to the same source."""
    return compile(source, "<pyforth>", "exec")


def _slot(stack: int, position: int) -> str:
    return f"{STACKS[stack]}{'_' if position < 0 else ''}{abs(position)}"


@functools.lru_cache(maxsize=1024)
def _slots(lows: Heights, heights: Heights) -> list[tuple[int, int]]:
    return [(i, p) for i, low in enumerate(lows) for p in range(low, heights[i])]


@functools.lru_cache(maxsize=1024)
def _names(lows: Heights, heights: Heights) -> list[str]:
    return [_slot(*slot) for slot in _slots(lows, heights)]


@functools.lru_cache(maxsize=1024)
def _variables(lows: Heights, heights: Heights) -> list[list[Value]]:
    """The stacks as they are at a label. The lists are shared."""
    return [
        [Value(_slot(i, p), _span(i)) for p in range(low, heights[i])] for i, low in enumerate(lows)
    ]


def _span(stack: int) -> tuple[int, int] | None:
    return None if STACKS[stack] in "fg" else CELL_SPAN


class _Unit:
    """One Python function, which is a region if `function` is None."""

    def __init__(self, vm: "Machine", graph: Graph, function: Function | None) -> None:
        self._vm, self._graph, self._function = vm, graph, function
        self._layout = layout = Layout(graph)
        loops = max(map(len, layout.around.values()))
        if loops > _DEEPEST_LOOP:
            raise TooComplex
        self._lows = tuple(graph.lows)
        self._loaded = LEVEL if function else tuple(-low for low in self._lows)
        self.margin = 1
        """More steps than can be taken between two tests of the fuel."""
        self._unbounded_margin = 0
        self.bounded = True
        self._lines: list[str] = []
        self._hoisted: list[str] = []
        """Lines that were taken out of a loop."""
        self._indent = " " if function else "  "
        self._snapshots: dict[int, Snapshot] = {}
        self._count = 0
        self.scope: dict[str, Any] = {}
        self._around: tuple[Block, ...] = ()
        self._falling: set[Block] = set()
        """The labels that `go` may name where the code written so far ends."""
        self._breaking: list[set[Block]] = []
        """The same, after each open loop."""
        self._items(layout.items, graph.entry)
        self.margin += self._unbounded_margin
        if 2 * self.margin > WINDOW:
            raise TooComplex
        needed = self.margin * (2 if function and function.recursive else 1)
        self._text = "\n".join(self._lines).replace(_MARGIN, str(needed))

    def prelude(self) -> list[str]:
        text = "".join([self._text, *self._hoisted])
        used = [f" {name} = vm.{path}" for name, path in BUFFERS.items() if name in text]
        return used + self._hoisted

    def finish(self, head: list[str], tail: list[str]) -> Callable[..., Any]:
        scope = runtime.new_scope(self._snapshots, len(head) + 1) | self.scope
        exec(_compiled("\n".join([*head, self._text, *tail])), scope)
        run: Callable[..., Any] = scope["run"]
        return run

    # What a Path needs

    def write(self, line: str) -> None:
        self._lines.append(self._indent + line)

    def write_steady(self, line: str) -> None:
        ops = (action[1] for block in self._graph.blocks for action in block.actions)
        if self._around and not any(isinstance(op, Function) or plan_of(op).changes for op in ops):
            self._hoisted.append(f" {line}")
        else:
            self.write(line)

    def fresh(self) -> str:
        self._count += 1
        return f"t{self._count}"

    def remember(self, ip: int, path: Path, waiting: list[list[Value]] | None = None) -> None:
        word = self._function.address if self._function else None
        stacks = [*map(list, path.stacks)]
        snapshot = Snapshot(ip, path.steps, stacks, self._loaded, word, waiting)
        self._snapshots[len(self._lines)] = snapshot

    def test_fuel(self, more: str = "") -> None:
        needed = f"{_MARGIN} + {more}" if more else _MARGIN
        self.write(f"if fuel < {needed}: fuel = refuel(vm, fuel, {needed})")
        self.bounded = False

    def spend(self, path: Path, steps: int) -> None:
        path.steps += steps
        self.margin += steps

    def is_data(self, ip: int, address: int) -> bool:
        # Only what lies under the code is sure to be the same in every fork that runs it.
        return address + CELL <= ip and self._vm.dictionary.is_data(address)

    def exists(self, ip: int, end: int) -> bool:
        fences = self._vm.memory.fences
        return end <= ip < DATA_BASE + len(fences) and fences[ip - DATA_BASE] == FENCED

    # Labels and loops

    def _arrive(self, label: Block) -> Path:
        stacks = [*map(list, _variables(self._lows, label.heights))]
        for (which, position), address in label.known:
            stacks[which][position - self._lows[which]] = literal(address)
        return Path(stacks, self)

    def _items(self, items: list[Block | Loop], entry: Block | None = None) -> None:
        self._falling |= {entry} if entry else set()
        indent = self._indent
        for item in items:
            label = item.head if isinstance(item, Loop) else item
            if label not in self._falling:
                continue
            self._falling.remove(label)
            if self._falling:
                self.write(f"if go == {self._layout.numbers[label]}:")
                self._indent += " "
            if isinstance(item, Loop):
                self._loop(item)
            else:
                self._tree(label, self._arrive(label))
            self._indent = indent

    def _loop(self, loop: Loop) -> None:
        outside, self._falling = self._falling, set()
        self._breaking.append(set())
        self._around = (*self._around, loop.head)
        self.write("while True:")
        self._indent += " "
        path = self._arrive(loop.head)
        self.remember(loop.head.ip, path)
        self.test_fuel()
        self._tree(loop.head, path)
        self._items(loop.rest)
        if leaving := self._falling - {loop.head}:
            self.write(f"if go != {self._layout.numbers[loop.head]}: break")
        self._around = self._around[:-1]
        self._falling = outside | leaving | self._breaking.pop()

    def _tree(self, block: Block, path: Path) -> None:
        while True:
            condition, flag = self._actions(block, path)
            if block.returns:
                results = self._cells(path, [len(stack) for stack in path.stacks])
                self.write(f"return {', '.join([*results, f'fuel - {path.steps}'])}")
                return
            if condition:
                self._fork(block, condition, flag, path)
                return
            block = block.successors[0]
            if block in self._layout.numbers or block.is_exit:
                self._follow(block, path)
                return

    def _fork(self, block: Block, condition: str, flag: Value | None, path: Path) -> None:
        taken, indent = path.copy(), self._indent
        if flag and flag.fact:
            name, if_true, if_false = flag.fact
            taken.learn(name, if_false)
            path.learn(name, if_true)
        ways = ((f"if {condition}:", taken), ("else:", path))
        for (line, way), successor in zip(ways, block.successors, strict=True):
            self.write(line)
            self._indent += " "
            self._follow(successor, way)
            self._indent = indent

    def _follow(self, block: Block, path: Path) -> None:
        if block.is_exit:
            self._leave(block, path)
        elif block not in self._layout.numbers:
            self._tree(block, path)
        elif any(h is not block and h not in self._around for h in self._layout.around[block]):
            self._leave(block, path)  # A way into the middle of a loop.
        else:
            self._jump(block, path)

    def _jump(self, label: Block, path: Path) -> None:
        names = _names(self._lows, label.heights)
        moves = {
            n: v for n, v in zip(names, itertools.chain(*path.stacks), strict=True) if v.text != n
        }
        for slot, _ in label.known:
            moves.pop(_slot(*slot), None)
        self._assign(moves)
        if path.steps:
            self.write(f"fuel -= {path.steps}")
        if self._around[-1:] == (label,):
            self.write("continue")
            return
        self.write(f"go = {self._layout.numbers[label]}")
        if self._around and self._around[-1] not in self._layout.around[label]:
            self.write("break")
            self._breaking[-1].add(label)
        else:
            self._falling.add(label)

    def _assign(self, moves: dict[str, Value]) -> None:
        """All at once, but one by one where no other move reads the variable."""
        reads = {name: set(_WORD.findall(value.text)) - {name} for name, value in moves.items()}
        while free := next((n for n in reads if not any(n in r for r in reads.values())), None):
            self.write(f"{free} = {moves[free].number}")
            del reads[free]
        if reads:
            self.write(f"{', '.join(reads)} = {', '.join(moves[name].number for name in reads)}")
        for name, value in moves.items():
            if value.loose:
                self.write(fitting(name, value.span))

    def _leave(self, block: Block, path: Path) -> None:
        # Back at its own first instruction with nothing done, the region would be entered again.
        if self._function or (block.ip == self._graph.entry.ip and block.stage not in (0, LEAVE)):
            self.remember(block.ip, path)
            self.write("throw(0)")
            return
        for line in _stores(self._lows, path.stacks):
            self.write(line)
        self.write(f"vm.fuel += fuel - {path.steps}")
        self.write(f"return {block.ip:d}")

    # Instructions

    def _actions(self, block: Block, path: Path) -> tuple[str, Value | None]:
        branch: tuple[str, Value | None] = ("", None)
        for ip, op, operand, steps in block.actions:
            self.margin += steps
            if isinstance(op, Function):
                self._call(op, operand, path)
                continue
            if op is TAKE_TOKEN:
                self.remember(ip, path)
            branch = path.apply(ip, plan_of(op), operand)
            path.steps += steps
        return branch

    def _cells(self, path: Path, counts: list[int]) -> list[str]:
        """The top items of each stack, wrapped."""
        places = [(s, i) for s, n in zip(path.stacks, counts, strict=True) for i in range(-n, 0)]
        for stack, index in places:
            if stack[index].loose:
                path.settle(stack, index, exact=True)
        return [stack[index].number for stack, index in places]

    def _call(self, callee: Function, following: int, path: Path) -> None:
        assert callee.heights
        arguments = self._cells(path, [-low for low in callee.lows])
        path.steps += 1
        stacks, own = path.stacks, callee is self._function
        stacks[RETURNS].append(literal(following))
        waiting = [s[: len(s) + low] for s, low in zip(stacks, callee.lows, strict=True)]
        self.remember(callee.address, path, waiting)
        if own:
            growth = max(FRAME_CELLS, *map(int.__add__, map(len, stacks), self._lows))
            name, room = "run", f"room - {growth}"
            if not path.tested:
                self.test_fuel()
            if growth > path.room:
                path.room = growth
                self.write(f"if room < {growth}: throw(0)")
        else:
            name, room = f"w{callee.address}", "room"
            self.scope[name] = callee.run
        path.stacks = stacks = [*map(list, waiting)]
        stacks[RETURNS].pop()
        results = []
        for which, height in enumerate(callee.heights):
            names = [self.fresh() for _ in range(callee.lows[which], height)]
            stacks[which] += [Value(name, _span(which)) for name in names]
            results += names
        arguments[:0] = ["vm", f"fuel - {path.steps}", *[room] * callee.deep]
        self.write(f"{', '.join([*results, 'fuel'])} = {name}({', '.join(arguments)})")
        path.steps = 0
        path.loaded.clear()
        if callee.bounded:
            self.margin += callee.margin
        else:
            self._unbounded_margin = max(self._unbounded_margin, callee.margin)
            self.remember(following, path)
            self.test_fuel()
            path.tested = True
