"""Exploring hot code: a graph whose nodes know the stacks' heights and the return addresses.

Every instruction is reduced to templates. A call pushes a known address, so callees are inlined
and return-stack tricks need no special case. What only the run can tell, such as the target of
`execute`, becomes a test for what has been seen there. Any other place is an exit.
"""

import functools
from collections import Counter, deque
from typing import TYPE_CHECKING, Any, NamedTuple

from pyforth.vm.cells import CELL
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import (
    BRANCH,
    BRANCH_IF_ZERO,
    CALL,
    DEFER,
    DOES,
    DUP_NONZERO,
    EXECUTE,
    EXIT,
    LITERAL,
    PICK,
    ROLL,
)
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import Op
from pyforth.vm.template import STACKS

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

Heights = tuple[int, ...]
"""One for each of `STACKS`, relative to the entry."""
Action = tuple[Op, Any]

LEAVE = -1
"""The stage of a place that is never explored."""
LEVEL: Heights = (0,) * len(STACKS)

_R = STACKS.index("r")
_VARIANTS = 2
"""How often one instruction is compiled for different heights, as in a loop that pushes."""
_DEEPEST_PICK = 16

_RETURN_ADDRESS = Op("", "( R: -- x )", operands="x")
_DROP, _DUP, _RETURN = Op("", "( x -- )"), Op("", "( x -- x x )"), Op("", "( R: x -- )")
_IS_NONZERO = Op("", "( x -- x )", when="x")
_GUARDS = {
    EXECUTE: Op("", "( x -- x )", operands="y addr", when="x == y"),
    DEFER: Op("", "( -- )", "x = load_q(addr)", operands="y addr", when="x == y"),
    EXIT: Op("", "( R: x -- x )", operands="y addr", when="x == y"),
}
GUARDED = frozenset(_GUARDS)


class Place(NamedTuple):
    ip: int
    heights: Heights
    known: tuple[tuple[tuple[int, int], int], ...]
    """The return addresses on the stacks, each after its stack and position."""
    stage: int = 0
    """An instruction that tests before it acts has further nodes. Testing changes nothing."""


class Step(NamedTuple):
    """What an instruction does."""

    actions: list[Action]
    steps: int
    following: list[tuple[int, int]]
    """Addresses and stages. Of two, the first is for when the last action's condition holds."""
    callee: int | None = None
    """A recursive word that is called after the actions."""


class Node(NamedTuple):
    step: Step
    successors: list[Place]
    """None, if the node returns from a recursive word."""
    lows: Heights
    highs: Heights


class Effect(NamedTuple):
    """How deep a recursive word reaches into each stack, and how high it leaves it."""

    lows: Heights
    heights: Heights


class Graph(NamedTuple):
    entry: Place
    nodes: dict[Place, Node]

    @property
    def lows(self) -> Heights:
        return tuple(map(min, zip(LEVEL, *(n.lows for n in self.nodes.values()), strict=True)))

    @property
    def highs(self) -> Heights:
        return tuple(map(max, zip(LEVEL, *(n.highs for n in self.nodes.values()), strict=True)))


class Profile:
    """What watching the first tier has shown. None of it needs to be true for code to be right."""

    def __init__(self) -> None:
        self.seen: set[int] = set()
        self.targets: dict[int, list[int]] = {}
        """The tokens executed, or the addresses returned to, by address."""
        self.avoided: set[int] = set()
        """Instructions that faulted too often."""
        self.irregular: set[int] = set()
        """Recursive words that are not to become functions."""


class _Recursion(Exception):
    """The word at this address calls itself, so it cannot be inlined."""


class Explorer:
    def __init__(self, vm: "Machine", profile: Profile, allowance: int) -> None:
        self._vm, self._profile = vm, profile
        self.allowance = allowance
        """Nodes that may still be made."""
        self.starved = False
        """The allowance ran out before all the code that was seen running had been explored."""
        self.functions: dict[int, Graph] = {}
        self.effects: dict[int, Effect | None] = {}
        """For recursive words. None while that is being worked out."""
        self._recursive: set[int] = set()
        self._callees: dict[int, int] = {}
        """By return address."""
        self._open: int | None = None

    def region(self, ip: int) -> Graph:
        """The hot code from here on, for stacks that are at least as deep as they are now."""
        graph = self._explore(ip, tuple(-len(getattr(self._vm, stack)) for stack in STACKS))
        sources: dict[Place, list[Place]] = {}
        for place, node in graph.nodes.items():
            for successor in node.successors:
                sources.setdefault(successor, []).append(place)
        waiting = [place for place in graph.nodes if place.ip in self._profile.seen]
        useful = set(waiting)
        while waiting:
            fresh = [place for place in sources.get(waiting.pop(), ()) if place not in useful]
            useful.update(fresh)
            waiting += fresh
        return Graph(graph.entry, {p: node for p, node in graph.nodes.items() if p in useful})

    def is_data(self, ip: int, address: int) -> bool:
        """Whether a cell here can be stored to for as long as the code at `ip` stays as it is."""
        return address + CELL <= ip and self._vm.dictionary.is_data(address)

    def _explore(self, ip: int, floor: Heights) -> Graph:
        while True:
            try:
                return self._walk(ip, floor)
            except _Recursion as recursion:
                self._recursive.add(recursion.args[0])

    def _walk(self, ip: int, floor: Heights) -> Graph:
        graph = Graph(Place(ip, LEVEL, ()), {})
        waiting, seen = deque([graph.entry]), self._profile.seen
        variants: Counter[object] = Counter()
        while waiting:
            place = waiting.popleft()
            context = (place.ip, place.stage, *(address for _, address in place.known))
            if place in graph.nodes or place.stage == LEAVE or variants[context] >= _VARIANTS:
                continue
            if self.allowance <= 0:
                self.starved |= place.ip in seen or self._open is not None
                break
            self.allowance -= 1
            step = self._decode(place)
            node = step and self._node(place, step)
            if node and all(map(int.__ge__, node.lows, floor)):
                variants[context] += 1
                graph.nodes[place] = node
                for successor in node.successors:
                    (waiting.appendleft if successor.ip in seen else waiting.append)(successor)
        return graph

    def _node(self, place: Place, step: Step) -> Node | None:
        heights, known = list(place.heights), dict(place.known)
        lows, highs = heights[:], heights[:]
        for op, operand in step.actions:
            template = op.template
            carried = {"x": operand} if op is _RETURN_ADDRESS else {}
            for stack, names in template.inputs.items():
                index = STACKS.index(stack)
                heights[index] -= len(names)
                lows[index] = min(lows[index], heights[index])
                for position, name in enumerate(names, heights[index]) if known else ():
                    if (index, position) in known:
                        carried[name] = known.pop((index, position))
            for stack, names in template.outputs.items():
                index = STACKS.index(stack)
                for position, name in enumerate(names, heights[index]) if carried else ():
                    if name in carried:
                        known[index, position] = carried[name]
                heights[index] += len(names)
                highs[index] = max(highs[index], heights[index])
        if step.callee is not None:
            effect = self.effects[step.callee]
            if effect is None:
                return None
            reach = list(map(int.__add__, heights, effect.lows))
            known = {slot: address for slot, address in known.items() if slot[1] < reach[slot[0]]}
            heights = list(map(int.__add__, heights, effect.heights))
            lows, highs = list(map(min, lows, reach)), list(map(max, highs, heights))
        after = tuple(heights), tuple(sorted(known.items()))
        successors = [Place(ip, *after, stage) for ip, stage in step.following]
        return Node(step, successors, tuple(lows), tuple(highs))

    def _instruction(self, ip: int) -> tuple[Op | None, Any, int]:
        # Code beyond `here` can be overwritten without notice.
        dictionary = self._vm.dictionary
        if DATA_BASE <= ip < dictionary.here and ip in dictionary.code:
            return dictionary.instruction_at(ip)
        return None, None, 0

    def _decode(self, place: Place) -> Step | None:
        op, operand, following = self._instruction(place.ip)
        if op is None or place.ip in self._profile.avoided:
            return None
        if op is EXIT:
            top = place.heights[_R] - 1
            if (address := dict(place.known).get((_R, top))) is not None:
                return Step([(_RETURN, None)], 1, [(address, 0)])
            if self._open is not None and top == -1:
                return Step([], 1, [])
        if op in _GUARDS:
            return self._speculate(place, op, operand, following)
        if op is DUP_NONZERO:
            return self._dup_nonzero(place, following)
        if op is LITERAL and 0 <= operand <= _DEEPEST_PICK:
            second, _, after = self._instruction(following)
            if second is PICK or second is ROLL:
                return Step([(_reaching(operand, second is PICK), None)], 2, [(after, 0)])
        return self._perform(place, [], op, operand, following)

    def _perform(
        self, place: Place, before: list[Action], op: Op, operand: Any, following: int
    ) -> Step | None:
        if op is DOES:
            before, op, operand = [*before, (LITERAL, operand[0])], CALL, operand[1]
        if op is CALL:
            if operand in self._recursive and self._is_function(operand):
                return Step(before, 1, [(following, 0)], operand)
            self._callees[following] = operand
            under_way = [a for _, a in place.known if self._callees[a] == operand]
            if following in under_way and operand not in self._recursive:
                raise _Recursion(operand)
            # A coroutine calls a word that is under way once, with no recursion.
            stage = LEAVE if following in under_way or len(under_way) > 1 else 0
            return Step([*before, (_RETURN_ADDRESS, following)], 1, [(operand, stage)])
        if op is BRANCH:
            return Step([], 1, [(operand, 0)])
        if not op.is_template:
            return None
        branch = [(operand, 0)] if op.when else []
        return Step([*before, (op, operand)], 1, [*branch, (following, 0)])

    def _speculate(self, place: Place, op: Op, operand: Any, following: int) -> Step | None:
        """Even stages test for one target, and odd ones go there."""
        targets, (index, chosen) = self._profile.targets.get(place.ip, []), divmod(place.stage, 2)
        if index >= len(targets):
            return None
        target = targets[index]
        if not chosen:
            stages = [(place.ip, place.stage + 1), (place.ip, place.stage + 2)]
            return Step([(_GUARDS[op], (target, operand or 0))], 0, stages)
        if op is EXIT:
            return Step([(_RETURN, None)], 1, [(target, 0)])
        vm = self._vm
        try:
            word = vm.dictionary.word_at(target)
        except Throw:
            return None
        if target + vm.dialect.body_offset >= vm.dictionary.here:
            return None
        before: list[Action] = [(_DROP, None)] if op is EXECUTE else []
        return self._perform(place, before, word.op, word.operand, following)

    def _dup_nonzero(self, place: Place, following: int) -> Step:
        """With the branch that follows, so that each path has one height."""
        if not place.stage:
            return Step([(_IS_NONZERO, None)], 0, [(place.ip, 1), (place.ip, 2)])
        nonzero = place.stage == 1
        op, target, after = self._instruction(following)
        negated = op is not None and op.name == "0="
        if negated:
            op, target, after = self._instruction(after)
        if op is not BRANCH_IF_ZERO:
            return Step([(_DUP, None)] if nonzero else [], 1, [(following, 0)])
        address = target if nonzero == negated else after
        return Step([] if nonzero else [(_DROP, None)], 2 + negated, [(address, 0)])

    def _is_function(self, address: int) -> bool:
        """Whether the recursive word has one stack effect, and leaves its return address alone."""
        if address in self._profile.irregular:
            return False
        if address in self.functions or address == self._open:
            return True
        if address in self.effects:
            return False
        outer, self._open, self.effects[address] = self._open, address, None
        floor = tuple(-_DEEPEST_PICK if stack in "sf" else 0 for stack in STACKS)
        # The paths without recursion give a first guess, which the others must bear out.
        for _ in range(3):
            graph = self._explore(address, floor)
            heights = {place.heights for place, node in graph.nodes.items() if not node.successors}
            if len(heights) != 1:
                break
            effect = Effect(graph.lows, heights.pop())
            if effect == self.effects[address]:
                exits = {p for node in graph.nodes.values() for p in node.successors} - {
                    *graph.nodes
                }
                regular = not any(effect.heights[STACKS.index(stack)] for stack in "lg")
                if regular and not any(p.ip in self._profile.seen and not p.stage for p in exits):
                    self.functions[address] = graph
                break
            self.effects[address] = effect
        self._open = outer
        return address in self.functions


@functools.cache
def _reaching(depth: int, copies: bool) -> Op:
    items = [f"x{i}" for i in range(depth + 1)]
    after = [*items[0 if copies else 1 :], items[0]]
    return Op("", f"( {' '.join(items)} -- {' '.join(after)} )")
