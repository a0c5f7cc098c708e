"""The second tier, which compiles hot code to Python.

Between stretches of threaded code it watches a few steps, to learn where loops and calls lead.
Watching and compiling are paid for out of a share of the time already run, and out of the time
that phrases and compiled code have saved. So no run is much slower for it, wherever it ends.
Either takes the place of its first instruction's handler; nothing else about the code changes.
"""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pyforth.jit import phrases, source
from pyforth.jit.blocks import Function, Graph
from pyforth.jit.graph import Explorer, Starved
from pyforth.jit.profile import Profile
from pyforth.vm.template import Handler

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

# Prices are in steps: about as many as the first tier runs in the same time.
_SHARE, _SAVED_SHARE, _FUSED_SHARE = 0.18, 0.75, 0.25
"""What may be spent for each step, and in addition for one that was compiled or in a phrase."""
_LOOK_PRICE, _EXPLORING_PRICE = 400, 11
_ACTION_PRICE, _BLOCK_PRICE, _UNIT_PRICE = 70, 150, 600
_FAULT_PRICE, _FRAME_PRICE = 150, 30
_FUSING_PRICE = 6

_TOLERATED = 10_000
"""What one instruction's faults may cost, besides a share of all steps, since tests throw often."""

_WATCHED = 160
"""Instructions in one look."""
_LEAST_CREDIT = 700
_LONGEST_REST = 16
"""Stretches between two looks, when looking has been finding nothing."""
_HOT = 600
"""Code that has run this often will probably run often enough again to repay its compiling."""
_MOST_WEIGHT = 64
"""For one sighting, so that it takes a few to make anything hot."""
_SHORT_LOOP = 16
"""A loop of up to this many turns is compiled as part of its word."""
_FEWEST_ACTIONS = 8
"""Entering compiled code costs about as much as this many steps."""
_UNROLLED = 20
"""A recursive function of up to this many actions spends much of its time on calls."""
_MOST_ACTIONS = 8000
"""In all, which bounds the memory that compiled code takes at a few megabytes."""


class Jit:
    """Forks that have the same code share one, and may run in threads: they take turns at it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._credit = 0.0
        self._total = self._unwatched = 0
        self._compiled_share = self._fused_share = 0.0
        """Of the steps that were watched lately."""
        self._rest = self._resting = 0
        self._begin(-1)

    def _begin(self, epoch: int) -> None:
        self._epoch = epoch
        self._profile = Profile()
        self._explorer = Explorer(self._profile)
        self._handlers: dict[int, Handler] = {}
        self._explored: dict[int, Graph] = {}
        """The region that waits for credit."""
        self._refused: set[int] = set()
        self._offered: set[int] = set()
        """The instructions that have had their chance to become phrases."""
        self._losses: dict[int, int] = {}
        """What the faults of each instruction have cost."""
        self._actions = self._data_size = 0
        self._wanted = _LEAST_CREDIT
        """The credit at which to go on."""
        self._heads: list[tuple[int, bool]] = []
        """What was hot at the last look and is still to be compiled, hottest last."""

    def ran(self, vm: "Machine", steps: int) -> int:
        if not self._lock.acquire(blocking=False):
            return 0
        try:
            saved = max(_SAVED_SHARE * self._compiled_share, _FUSED_SHARE * self._fused_share)
            self._credit += steps * (_SHARE + saved)
            self._total += steps
            self._unwatched += steps
            self._resting -= 1
            if self._epoch != vm.dictionary.epoch:
                self._begin(vm.dictionary.epoch)
            if self._credit < self._wanted or vm.memory.stacks or self._actions > _MOST_ACTIONS:
                return 0
            if self._heads:
                self._compile_heads(vm)
                return 0
            return _WATCHED if self._resting <= 0 else 0
        finally:
            self._lock.release()

    def saw(self, vm: "Machine", trail: list[int], tokens: dict[int, int], steps: int) -> None:
        if self._epoch != vm.dictionary.epoch or not self._lock.acquire(blocking=False):
            return
        try:
            self._credit -= _LOOK_PRICE
            share = len(trail) / max(steps, len(trail))
            weight = min(1 + int(self._unwatched * share / len(trail)), _MOST_WEIGHT)
            self._compiled_share = (self._compiled_share + 1 - share) / 2
            self._unwatched = 0
            for ip, token in tokens.items():
                self._profile.note_target(ip, token)
            self._fuse(vm, trail)
            heads, heat = self._profile.absorb(vm, trail, weight), self._profile.heat
            # A loop makes the better head, since what it calls is compiled with it.
            worth = {ip: heat[ip] * (1 + 2 * loops) for ip, loops in heads.items()}
            hot = [ip for ip in heads if worth[ip] >= _HOT and ip not in self._refused]
            self._heads = [(ip, heads[ip]) for ip in sorted(hot, key=worth.__getitem__)]
            self._resting = self._rest = min(self._rest + 1, _LONGEST_REST)
            if not vm.memory.stacks:
                self._compile_heads(vm)
        finally:
            self._lock.release()

    def _fuse(self, vm: "Machine", trail: list[int]) -> None:
        """Phrases come first, since they cost little."""
        known = vm.dictionary.phrases
        if fresh := set(trail) - self._offered:
            self._offered |= fresh
            if known.isdisjoint(fresh):
                self._credit -= _FUSING_PRICE * len(fresh)
                phrases.fuse(vm, sorted(fresh))
        # A phrase has two or three instructions, and one address.
        starts = sum(map(vm.dictionary.phrases.__contains__, trail))
        self._fused_share = min(1, 3 * starts / len(trail))

    def faulted(self, vm: "Machine", ip: int, word: int | None, frames: int) -> None:
        """Keep what faults often out of compiled code. Memory that only had to grow is excused."""
        if not self._lock.acquire(blocking=False):
            return
        try:
            if self._epoch != vm.dictionary.epoch:
                self._begin(vm.dictionary.epoch)
            price = _FAULT_PRICE + _FRAME_PRICE * frames
            self._credit -= price
            grown, self._data_size = len(vm.data) > self._data_size, len(vm.data)
            self._losses[ip] = loss = self._losses.get(ip, 0) + price * (not grown)
            if loss > _TOLERATED + self._total // 16:
                self._give_up(vm, ip, word)
        finally:
            self._lock.release()

    def _give_up(self, vm: "Machine", ip: int, word: int | None) -> None:
        """Drop the regions, and the functions that lead to this instruction."""
        functions, dictionary = self._explorer.functions, vm.dictionary
        if ip not in functions:
            self._profile.avoided.add(ip)
        culprits = {word, ip}
        self._profile.irregular.update(filter(None, culprits))
        for address, function in list(functions.items()):
            if function and any(other.address in culprits for other in function.family({})):
                del functions[address]
        self._handlers = {a: run for a, run in self._handlers.items() if functions.get(a)}
        self._losses[ip], self._explored = 0, {}
        dictionary.uninstall()
        for address, handler in self._handlers.items():
            dictionary.install(address, handler)
        dictionary.kin().regions = {address: dictionary.code[address] for address in self._handlers}

    def _compile_heads(self, vm: "Machine") -> None:
        self._wanted = _LEAST_CREDIT
        while self._heads:
            ip, loops = self._heads.pop()
            allowance = int(self._credit) // _EXPLORING_PRICE
            self._explorer.prepare(vm, allowance)
            try:
                if ip in vm.dictionary.code and (lacking := self._compile(vm, ip, loops)):
                    self._heads.append((ip, loops))
                    self._wanted = lacking
                    return
            except Starved:
                self._heads.append((ip, loops))
                self._wanted = max(2 * allowance * _EXPLORING_PRICE, _LEAST_CREDIT)
                return
            except (source.TooComplex, RecursionError):
                self._refused.add(ip)
            finally:
                self._credit -= (allowance - self._explorer.allowance) * _EXPLORING_PRICE

    def _compile(self, vm: "Machine", ip: int, loops: bool) -> int:
        """Compile the word around this address, or else from it. Gives the price if too dear."""
        built = self._explorer.functions.get(ip)
        if built and built.run and _is_worth_unrolling(built):
            built = self._explorer.unrolled(vm, built)
        if built and built.unrolled and not built.run:
            return self._build(vm, [built])
        if ip in self._handlers:
            self._install(vm, ip, self._handlers[ip])
            return 0
        function = self._word_around(vm, ip)
        if function and function.graph.size < _FEWEST_ACTIONS and len(function.graph.blocks) < 3:
            self._refused.add(ip)
            return 0
        if function:
            return self._build(vm, [function])
        if ip not in self._explored:
            self._explored = {ip: self._explorer.region(vm, ip)}
        graph = self._explored[ip]
        if not graph.blocks or not (
            loops or graph.size + 4 * len(graph.callees) >= _FEWEST_ACTIONS
        ):
            self._refused.add(ip)
            return 0
        if lacking := self._build(vm, graph.callees) or self._pay(graph):
            return lacking
        self._install(vm, ip, source.build_region(vm, graph, _plain(vm, ip)))
        return 0

    def _build(self, vm: "Machine", functions: Iterable[Function]) -> int:
        """Compile them and all that they call, as far as the credit goes."""
        family: dict[Function, None] = {}
        for function in functions:
            function.family(family)
        for function in family:
            if function.run is None:
                if lacking := self._pay(function.graph):
                    return lacking
                source.build_function(vm, function)
                entrance = source.build_entrance(function, _plain(vm, function.address))
                self._install(vm, function.address, entrance)
                if _is_worth_unrolling(function):
                    self._heads.insert(0, (function.address, False))
        return 0

    def _pay(self, graph: Graph) -> int:
        price = _UNIT_PRICE + _BLOCK_PRICE * len(graph.blocks) + _ACTION_PRICE * graph.size
        if price > self._credit:
            return price
        self._credit -= price
        self._actions += graph.size
        self._rest = self._resting = 0
        covered = graph.addresses()
        self._heads = [head for head in self._heads if head[0] not in covered]
        return 0

    def _word_around(self, vm: "Machine", ip: int) -> Function | None:
        """The function that this address is in, if that is called about as often as it is run."""
        heat = self._profile.heat
        entry = max((address for address in self._profile.entries if address <= ip), default=0)
        if heat.get(entry, 0) * _SHORT_LOOP < heat[ip]:
            return None
        function = self._explorer.function(vm, entry)
        return function if function and ip in function.graph.addresses() else None

    def _install(self, vm: "Machine", ip: int, handler: Handler) -> None:
        dictionary, self._handlers[ip] = vm.dictionary, handler
        dictionary.install(ip, handler)
        lineage = dictionary.kin()
        lineage.regions = lineage.regions | {ip: dictionary.code[ip]}


def _is_worth_unrolling(function: Function) -> bool:
    return function.recursive and not function.unrolled and function.graph.size <= _UNROLLED


def _plain(vm: "Machine", ip: int) -> Handler:
    return vm.dictionary.instruction_at(ip)[0].run
