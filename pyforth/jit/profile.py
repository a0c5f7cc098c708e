"""What watching the first tier has shown. None of it needs to be true for code to be right."""

import itertools
from typing import TYPE_CHECKING

from pyforth.vm.instructions import CALL, DEFER, DOES, DUP_NONZERO, EXECUTE, EXIT, PICK, ROLL

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_CALLS = (CALL, DOES, EXECUTE, DEFER)
_COMPILABLE = (DUP_NONZERO, PICK, ROLL)
_MOST_TARGETS = 6


class Profile:
    def __init__(self) -> None:
        self.heat: dict[int, int] = {}
        """About how often the first tier has run each instruction."""
        self.entries: set[int] = set()
        """The addresses that were called."""
        self.targets: dict[int, list[int]] = {}
        """The tokens executed, or the addresses returned to, by address."""
        self.avoided: set[int] = set()
        """Instructions that faulted too often."""
        self.irregular: set[int] = set()
        """Words that are not to become functions."""

    def note_target(self, ip: int, target: int) -> None:
        targets = self.targets.setdefault(ip, [])
        if target not in targets and len(targets) < _MOST_TARGETS:
            targets.append(target)

    def absorb(self, vm: "Machine", trail: list[int], weight: int) -> dict[int, bool]:
        """Learn from the addresses that were run one after another, each standing for `weight`.

        Gives where compiled code could start, each with whether it is the head of a loop.
        """
        code, heat = vm.dictionary.code, self.heat
        heads: dict[int, bool] = {}
        for ip in trail:
            heat[ip] = heat.get(ip, 0) + weight
        for ip, after in set(itertools.pairwise(trail)):
            if ip not in code:
                continue
            op = code[ip][3]
            if ip in vm.dictionary.compiled:
                heads.setdefault(after, False)
            elif op.is_template:
                if after <= ip:
                    heads[after] = True
            elif op is EXIT:
                self.note_target(ip, after)
            elif op not in _COMPILABLE:
                heads.setdefault(after, False)
                if op in _CALLS and after != code[ip][2]:
                    self.entries.add(after)
        return heads
