"""The second tier, which compiles hot code to Python.

Between stretches of threaded code it watches a few steps, to learn where loops and calls lead.
Compiling is paid for with steps that have been run, so short programs never wait for it. A compiled
region takes the place of its first instruction's handler; nothing else about the code changes.
"""

from collections import Counter
from typing import TYPE_CHECKING

from pyforth.jit import source
from pyforth.jit.graph import GUARDED, Explorer, Profile
from pyforth.jit.runtime import Snapshot
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import (
    CALL,
    DEFER,
    DOES,
    DUP_NONZERO,
    EXECUTE,
    EXIT,
    PICK,
    PYTHON,
    ROLL,
)
from pyforth.vm.op import Op

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_CALLS = (CALL, DOES, EXECUTE, DEFER)
_WATCHED = 200
"""Steps in one look."""
_LONGEST_REST = 16
"""Stretches between two looks, when looking has been finding nothing."""
_LONG_RUN, _MANY_SHORT_RUNS = 6_000, 200_000
"""Steps before the first look. A few dozen short test cases seldom win back their compiling."""
_HOT = 96
_LOOP_HEAT, _BARRIER_HEAT, _CALL_HEAT = 16, 6, 1
"""A loop or a recursion makes the best head: what it calls is inlined into it."""
_EXPLORING_PRICE, _COMPILING_PRICE = 50, 180
"""In steps for each node: about as many as the first tier runs in the same time."""
_MOST_NODES = 800
_FEWEST_NODES = 8
"""Entering a region without a loop costs about as much as this many steps."""
_MOST_REGIONS = 200
_MOST_TARGETS = 6
_MOST_FAULTS = 8
_MOST_FRAMES = 1000
"""Frames that may be rebuilt for a recursive word before it stops being a function."""


class Jit:
    def __init__(self) -> None:
        self._profile = Profile()
        self._heat: Counter[int] = Counter()
        self._faults: Counter[int] = Counter()
        self._frames: Counter[int] = Counter()
        self._data_size = 0
        self._credit = self._total = 0
        self._wanted = 0
        """The credit at which to try again, after a region proved too dear."""
        self._rest = self._resting = 0
        self._watching = 0
        self._last: tuple[int, Op | None] = (0, None)

    def ran(self, vm: "Machine", steps: int, in_this_run: int) -> bool:
        """Note that a stretch has been run. Gives whether to call `watch` before each next step."""
        self._credit += steps
        self._total += steps
        if in_this_run < _LONG_RUN and self._total < _MANY_SHORT_RUNS:
            return False
        self._resting -= 1
        if self._resting > 0 or self._credit < self._wanted or vm.memory.stacks:
            return False
        self._resting = self._rest = min(2 * self._rest + 1, _LONGEST_REST)
        self._watching, self._last = _WATCHED, (0, None)
        return True

    def watch(self, vm: "Machine", ip: int) -> bool:
        """Look at the instruction that is about to run. Gives whether to go on looking."""
        instruction = vm.dictionary.code.get(ip)
        if instruction is None or not vm.frames:
            return False
        handler, operand, _, op = instruction
        self._profile.seen.add(ip)
        (last_ip, last), self._last = self._last, (ip, op if handler is op.run else PYTHON)
        if op in GUARDED:
            self._note_target(vm, ip, op, operand)
        elif last and last is not EXIT and handler is op.run:
            if last.is_template:
                self._heat[ip] += _LOOP_HEAT if last.when and ip <= last_ip else 0
            elif last in _CALLS:
                recursive = bool(vm.r) and vm.r[-1] in vm.r[-16:-1]
                self._heat[ip] += _LOOP_HEAT if recursive else _CALL_HEAT
            elif last not in (DUP_NONZERO, PICK, ROLL):
                self._heat[ip] += _BARRIER_HEAT
            if self._heat[ip] >= _HOT:
                self._compile(vm, ip)
                return False
        self._watching -= 1
        return self._watching > 0

    def faulted(self, vm: "Machine", snapshot: Snapshot, frames: int) -> None:
        """Keep what faults often out of compiled code. Memory that only had to grow is excused."""
        self._credit -= _COMPILING_PRICE * frames
        grown, self._data_size = len(vm.data) > self._data_size, len(vm.data)
        if snapshot.word is not None:
            self._frames[snapshot.word] += frames + _MOST_FAULTS
            if self._frames[snapshot.word] > _MOST_FRAMES:
                self._profile.irregular.add(snapshot.word)
                _discard(vm)
        elif not grown:
            self._faults[snapshot.ip] += 1
            if self._faults[snapshot.ip] > _MOST_FAULTS:
                self._profile.avoided.add(snapshot.ip)
                _discard(vm)

    def _note_target(self, vm: "Machine", ip: int, op: Op, operand: int) -> None:
        try:
            target = vm.memory.fetch(operand) if op is DEFER else (vm.r if op is EXIT else vm.s)[-1]
        except (IndexError, Throw):
            return
        targets = self._profile.targets.setdefault(ip, [])
        if target not in targets and len(targets) < _MOST_TARGETS:
            targets.append(target)

    def _compile(self, vm: "Machine", ip: int) -> None:
        dictionary = vm.dictionary
        if len(dictionary.compiled) >= _MOST_REGIONS or vm.memory.stacks:
            self._heat[ip] = 0
            return
        allowance = min(self._credit // _EXPLORING_PRICE, _MOST_NODES)
        explorer = Explorer(vm, self._profile, allowance)
        try:
            graph = explorer.region(ip)
            self._credit -= (allowance - explorer.allowance) * _EXPLORING_PRICE
            functions = source.called_functions(graph, explorer)
            size = sum(len(part.nodes) for part in (graph, *functions.values()))
            price = size * _COMPILING_PRICE
            if price > self._credit or (explorer.starved and allowance < _MOST_NODES):
                self._wanted = 2 * allowance * _EXPLORING_PRICE + price
                self._rest = self._resting = 0
                return
            self._heat[ip] = -8 * _HOT
            loops = any(graph.entry in node.successors for node in graph.nodes.values())
            if graph.entry in graph.nodes and (loops or size >= _FEWEST_NODES):
                self._credit -= price
                plain = dictionary.instruction_at(ip)[0].run
                region, lineage = source.build(graph, explorer, plain), dictionary.kin()
                dictionary.install(ip, region)
                lineage.regions = lineage.regions | {ip: region}
                self._heat[ip] = self._wanted = self._rest = self._resting = 0
        except (source.TooComplex, RecursionError):
            self._heat[ip] = -64 * _HOT


def _discard(vm: "Machine") -> None:
    vm.dictionary.uninstall()
    vm.dictionary.kin().regions = {}
