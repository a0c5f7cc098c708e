"""Exploring hot code, and reducing every instruction to templates.

A word with one stack effect becomes a function, and is explored once for all its callers. Any
other call, and any call of a short word, pushes a known address and is followed inside, so
return-stack tricks need no special case. What only the run can tell, such as the target of
`execute`, becomes a test for what has been seen there. Any other place is an exit.
"""

import functools
from typing import TYPE_CHECKING, Any

from pyforth.jit.blocks import RETURNS, Block, Function, Graph
from pyforth.jit.profile import Profile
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
    FAIL,
    LITERAL,
    PICK,
    ROLL,
)
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import Op
from pyforth.vm.template import STACKS

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

LEAVE = -1
"""The stage of a block that is never explored."""
TAKE_TOKEN = Op("", "( x -- )")

_VARIANTS = 2
"""How often one instruction is compiled for different heights, as in a loop that pushes."""
_DEEPEST_PICK = 16
_FLOORS = tuple(-_DEEPEST_PICK if stack in "sf" else 0 for stack in STACKS)
"""How deep a function may reach."""
_INLINED = 7
"""A function of up to this many actions is cheaper to repeat than to call."""
_MOST_DEPENDENT = 60
_COLDER = 8
"""A region takes in code that runs this many times less often than its head."""
_DEEPEST_CALL = 32
_MOST_ACTIONS = 500

RETURN_ADDRESS = Op("", "( R: -- x )", operands="x")
_DROP, _DUP, RETURN = Op("", "( x -- )"), Op("", "( x -- x x )"), Op("", "( R: x -- )")
_NOTHING = Op("", "( -- )")
_IS_NONZERO = Op("", "( x -- x )", when="x")
_GUARDS = {
    EXECUTE: Op("", "( x -- x )", operands="y addr", when="x == y"),
    DEFER: Op("", "( -- )", "x = load_q(addr)", operands="y addr", when="x == y"),
    EXIT: Op("", "( R: x -- x )", operands="y addr", when="x == y"),
}
_PASSING = (BRANCH, BRANCH_IF_ZERO, EXIT)
"""A constant on top of the stack is carried through these, to settle a branch on it."""


class Starved(Exception):
    """The allowance has run out. The functions that were finished are kept for the next try."""


class _Irregular(Exception):
    """The word being explored cannot be a function."""


class _Dependent(_Irregular):
    """It may still be compiled as part of its caller."""


class Explorer:
    """Knows the functions of one version of the code."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.functions: dict[int, Function | None] = {}
        self.dependent: set[int] = set()
        """Words that are no functions, and whose calls are followed inside."""
        self.allowance = 0
        """Actions that may still be explored."""
        self.labels: set[int] = set()
        """Where branches lead. A block that ran past one would only be repeated."""
        self.open: list[Function] = []
        self._scanned = 0

    def prepare(self, vm: "Machine", allowance: int) -> None:
        code = vm.dictionary.code
        self.allowance = allowance
        self.open.clear()
        if self._scanned != len(code):
            self._scanned = len(code)
            self.allowance -= len(code) >> 5
            self.labels = {operand for _, operand, _, op in code.values() if op.when}

    def region(self, vm: "Machine", ip: int) -> Graph:
        """The code from here on that is hot, or that leads to hot code."""
        whole, heat = _Walk(self, vm, ip, None).graph, self.profile.heat
        blocks = whole.blocks
        sources: dict[Block, list[Block]] = {}
        for block in blocks:
            for successor in block.successors:
                sources.setdefault(successor, []).append(block)
        useful = [block for block in blocks if heat.get(block.ip, 0) * _COLDER >= heat[ip]]
        for block in useful:
            useful += sources.pop(block, ())
        keys = {block.key for block in useful}
        return whole if len(keys) == len(blocks) else _Walk(self, vm, ip, None, keys).graph

    def function(self, vm: "Machine", address: int) -> Function | None:
        if address in self.functions:
            return self.functions[address]
        if address in self.profile.irregular or len(self.open) >= _DEEPEST_CALL:
            return None
        self.open.append(Function(address))
        try:
            self.functions[address] = self._work_out(vm, self.open[-1])
        except _Irregular as irregular:
            self.functions[address] = None
            if isinstance(irregular, _Dependent):
                self.dependent.add(address)
        self.open.pop()
        return self.functions[address]

    def unrolled(self, vm: "Machine", plain: Function) -> Function:
        """A recursive function again, with one level of its own calls inside. That halves them."""
        function = Function(plain.address)
        function.lows, function.heights = plain.lows, plain.heights
        function.unrolled = function.deep = True
        self.open.append(function)
        try:
            function.graph = _Walk(self, vm, function.address, function).graph
        except _Irregular:
            return plain
        self.functions[function.address] = function
        return function

    def _work_out(self, vm: "Machine", function: Function) -> Function | None:
        # The paths without recursion give a first guess, which the others must bear out.
        for _ in range(4):
            walk = _Walk(self, vm, function.address, function)
            graph = function.graph = walk.graph
            if len(walk.endings) != 1 or not all(map(int.__ge__, graph.lows, _FLOORS)):
                if function.recursive or graph.size > _MOST_DEPENDENT:
                    return None
                raise _Dependent
            effect = (tuple(graph.lows), walk.endings.pop())
            if any(effect[1][STACKS.index(stack)] for stack in "lg"):
                return None
            settled = not function.recursive or effect == (function.lows, function.heights)
            function.lows, function.heights = effect
            if settled:
                function.deep = function.recursive or any(other.deep for other in graph.callees)
                return None if walk.doubtful and not function.recursive else function
        return None


class _Walk:
    """One pass over a region, or over the word that is to become `function`."""

    def __init__(
        self,
        explorer: Explorer,
        vm: "Machine",
        ip: int,
        function: Function | None,
        only: set[object] | None = None,
    ) -> None:
        self._explorer, self._vm, self._function = explorer, vm, function
        self._profile = explorer.profile
        self.graph = graph = Graph(ip)
        self.endings: set[tuple[int, ...]] = set()
        """The heights at each return."""
        self.doubtful = False
        """It has an exit that has not been seen to be taken, and that is no error."""
        self._callees: dict[int, int] = {}
        """By return address."""
        self._blocks: dict[object, Block] = {graph.entry.key: graph.entry}
        self._variants: dict[object, int] = {(ip, 0): 1}
        self._waiting = [graph.entry]
        for block in self._waiting:
            if only is not None and block.key not in only:
                continue
            self._block, self._heights, self._known = block, list(block.heights), dict(block.known)
            if graph.size < _MOST_ACTIONS:
                self._fill(block.ip, block.stage)
            elif function:
                raise _Irregular
            if not block.is_exit:
                graph.blocks.append(block)
            graph.size += len(block.actions)
            explorer.allowance -= 3 + len(block.actions)
            if explorer.allowance < 0:
                raise Starved

    def _instruction(self, ip: int) -> tuple[Op | None, Any, int]:
        # Code beyond `here` can be overwritten without notice.
        dictionary = self._vm.dictionary
        found = dictionary.code.get(ip)
        if found and DATA_BASE <= ip < dictionary.here and ip not in self._profile.avoided:
            return found[3], found[1], found[2]
        return None, None, 0

    def _fill(self, ip: int, stage: int) -> None:
        """Follow the code until it forks, or joins other code."""
        actions, labels, entry = self._block.actions, self._explorer.labels, self.graph.entry.ip
        constant: int | None = None
        while ip:
            op, operand, following = self._instruction(ip)
            carried = constant is not None and (op in _PASSING or (op and op.name == "lp+"))
            joins = (ip in labels or ip == entry) and not carried
            if actions and (joins or len(actions) > _MOST_ACTIONS):
                self._go((ip, 0))
                return
            if op is None or _always_throws(op, constant):
                ip = self._stop(ip, stage, harmless=op is not None)
            elif op is BRANCH or (op is BRANCH_IF_ZERO and constant is not None):
                self._act(ip, _NOTHING if op is BRANCH else _DROP)
                ip = operand if op is BRANCH or not constant else following
            elif op is LITERAL:
                ip, constant = self._literal(ip, operand, following)
                continue
            elif op.is_template:
                ip = self._perform(ip, op, operand, following)
            else:
                ip = self._special(ip, stage, op, operand, following)
            stage, constant = 0, constant if carried and op is not BRANCH_IF_ZERO else None

    # These give the address at which the block goes on, or 0 if they have ended it.

    def _literal(self, ip: int, number: int, following: int) -> tuple[int, int | None]:
        second, _, after = self._instruction(following)
        if (second is PICK or second is ROLL) and 0 <= number <= _DEEPEST_PICK:
            self._act(ip, _reaching(number, second is PICK), steps=2)
            return after, None
        self._act(ip, LITERAL, number)
        return following, number

    def _special(self, ip: int, stage: int, op: Op, operand: Any, following: int) -> int:
        if op is EXIT:
            top = self._heights[RETURNS] - 1
            if (address := self._known.get((RETURNS, top))) is not None:
                self._act(ip, RETURN)
                return address
            if self._function and top == -1:
                self._act(ip, _NOTHING)
                self._block.returns = True
                self.endings.add(tuple(self._heights))
                return 0
            if self._function:
                raise _Dependent
            if not self._known:
                return self._stop(ip, stage, harmless=False)
        if op in _GUARDS:
            return self._speculate(ip, stage, op, operand, following)
        if op is DUP_NONZERO:
            return self._dup_nonzero(ip, stage, following)
        if op is CALL or op is DOES:
            return self._perform(ip, op, operand, following)
        return self._stop(ip, stage, harmless=False)

    def _perform(self, ip: int, op: Op, operand: Any, following: int) -> int:
        if op is DOES:
            self._act(ip, LITERAL, operand[0], steps=0)
            op, operand = CALL, operand[1]
        if op is CALL:
            return self._call(ip, operand, following)
        self._act(ip, op, operand)
        return self._go((operand, 0), (following, 0)) if op.when else following

    def _call(self, ip: int, address: int, following: int) -> int:
        explorer, own = self._explorer, self._function
        under_way = [a for a in self._known.values() if self._callees[a] == address]
        if own and address == own.address:
            own.recursive = True
            if own.heights is None:
                return self._go((address, LEAVE))
            if under_way or not own.unrolled:
                return self._call_function(ip, own, following)
        elif any(address == function.address for function in explorer.open):
            raise _Irregular if own and own.recursive else _Dependent
        elif (callee := explorer.function(self._vm, address)) and (
            callee.graph.size > _INLINED or callee.recursive or len(callee.graph.blocks) > 3
        ):
            return self._call_function(ip, callee, following)
        elif callee is None and address not in explorer.dependent:
            if own:
                raise _Irregular
            self._callees[following] = address
            self._act(ip, RETURN_ADDRESS, following)
            return self._go((address, LEAVE))
        self._callees[following] = address
        self._act(ip, RETURN_ADDRESS, following)
        # A coroutine calls a word that is under way once, with no recursion.
        if following in under_way or len(under_way) > 1:
            return self._stop(address, 0, harmless=False)
        return address

    def _call_function(self, ip: int, callee: Function, following: int) -> int:
        assert callee.heights
        graph, heights = self.graph, self._heights
        self._block.actions.append((ip, callee, following, 1))
        if callee is not self._function:
            graph.callees[callee] = None
        for which, height in enumerate(heights):
            reach = height + callee.lows[which]
            self._known = {s: a for s, a in self._known.items() if s[0] != which or s[1] < reach}
            heights[which] += callee.heights[which]
            above = 0 if callee is self._function else callee.graph.highs[which]
            graph.lows[which] = min(graph.lows[which], reach)
            graph.highs[which] = max(
                graph.highs[which], heights[which], height + above + (which == RETURNS)
            )
        return following

    def _speculate(self, ip: int, stage: int, op: Op, operand: Any, following: int) -> int:
        """Even stages test for one target, and odd ones go there."""
        vm, (index, chosen) = self._vm, divmod(stage, 2)
        if op is DEFER and not stage:
            try:
                self._profile.note_target(ip, vm.memory.fetch(operand))
            except Throw:
                return self._stop(ip, stage, harmless=False)
        targets = self._profile.targets.get(ip, [])
        if index >= len(targets):
            return self._stop(ip, stage, harmless=op is DEFER)
        target = targets[index]
        if not chosen:
            self._act(ip, _GUARDS[op], (target, operand or 0), steps=0)
            return self._go((ip, stage + 1), (ip, stage + 2))
        if op is EXIT:
            self._act(ip, RETURN)
            return self._go((target, 0))
        word = vm.dictionary.known(target)
        settled = target + vm.dialect.body_offset < vm.dictionary.here
        if not (word and settled and (word.op in (CALL, DOES) or _is_plain(word.op))):
            return self._stop(ip, stage, harmless=False)
        if op is EXECUTE:
            self._act(ip, TAKE_TOKEN, steps=0)
            ip = 0
        return self._go_on(self._perform(ip, word.op, word.operand, following), following)

    def _go_on(self, ip: int, following: int) -> int:
        """The ways through an instruction with several targets meet again after it."""
        return self._go((ip, 0)) if ip == following else ip

    def _dup_nonzero(self, ip: int, stage: int, following: int) -> int:
        """With the branch that follows, so that each path has one height."""
        if not stage:
            self._act(ip, _IS_NONZERO, steps=0)
            return self._go((ip, 1), (ip, 2))
        nonzero = stage == 1
        op, target, after = self._instruction(following)
        negated = op is not None and op.name == "0="
        if negated:
            op, target, after = self._instruction(after)
        if op is not BRANCH_IF_ZERO:
            self._act(ip, _DUP if nonzero else _NOTHING)
            return following
        self._act(ip, _NOTHING if nonzero else _DROP, steps=2 + negated)
        return int(target) if nonzero == negated else after

    def _stop(self, ip: int, stage: int, harmless: bool) -> int:
        """Leave an instruction to the first tier. A function can afford that only for an error."""
        if self._function and not harmless:
            if ip in self._profile.heat or ip in self._profile.avoided:
                raise _Irregular
            self.doubtful = True
        return self._go((ip, LEAVE)) if self._block.actions else 0

    def _go(self, *places: tuple[int, int]) -> int:
        heights, known = tuple(self._heights), tuple(sorted(self._known.items()))
        for ip, stage in places:
            block = self._blocks.get(key := (ip, heights, known, stage))
            if block is None:
                block = self._blocks[key] = Block(ip, heights, known, stage)
                context = (ip, stage, *[address for _, address in known])
                self._variants[context] = count = self._variants.get(context, 0) + 1
                if stage != LEAVE and count <= _VARIANTS:
                    self._waiting.append(block)
                elif stage != LEAVE and self._function:
                    raise _Irregular
            self._block.successors.append(block)
        return 0

    def _act(self, ip: int, op: Op, operand: Any = None, steps: int = 1) -> None:
        self._block.actions.append((ip, op, operand, steps))
        heights, known, lows, highs = self._heights, self._known, self.graph.lows, self.graph.highs
        effects = _effects(op)
        carried = {"x": operand} if op is RETURN_ADDRESS else {}
        for which, inputs, _ in effects:
            heights[which] = low = heights[which] - len(inputs)
            if low < lows[which]:
                lows[which] = low
            if known:
                for position, name in enumerate(inputs, low):
                    if (which, position) in known:
                        carried[name] = known.pop((which, position))
        for which, _, outputs in effects:
            if carried:
                for position, name in enumerate(outputs, heights[which]):
                    if name in carried:
                        known[which, position] = carried[name]
            heights[which] = high = heights[which] + len(outputs)
            if high > highs[which]:
                highs[which] = high


def _is_plain(op: Op) -> bool:
    return op.is_template and not op.when


def _always_throws(op: Op, constant: int | None) -> bool:
    """Such a path must not count as one that returns, since it can leave any heights."""
    return op is FAIL or op.code[:6] == "throw(" or (bool(constant) and op.name == "throw")


@functools.cache
def _effects(op: Op) -> list[tuple[int, list[str], list[str]]]:
    template = op.template
    return [(STACKS.index(s), names, template.outputs[s]) for s, names in template.inputs.items()]


@functools.cache
def _reaching(depth: int, copies: bool) -> Op:
    items = [f"x{i}" for i in range(depth + 1)]
    after = [*items[0 if copies else 1 :], items[0]]
    return Op("", f"( {' '.join(items)} -- {' '.join(after)} )")
