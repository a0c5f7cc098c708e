"""Phrases: a few instructions that often stand together, run by one handler.

Most code never runs often enough to repay compiling. A phrase needs none: phrases.txt lists the
sequences, each one's Python is built once in a process and serves every program, and a program only
fills in its operands. Any start of a listed sequence is a phrase too, and may take in the branch,
call or return that follows it.
"""

import functools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pyforth.jit.stencils import (
    FETCH_LOCAL,
    STORE_LOCAL,
    Stencil,
    build_stencil,
    can_be_phrase,
    is_ending,
)
from pyforth.vm.instructions import local_fetch, local_store
from pyforth.vm.machine import Machine
from pyforth.vm.op import Instruction, Op

BOOK = Path(__file__).with_name("phrases.txt")

_PATIENCE = 2
"""A stencil is built once it has been missed this often, so a short process builds few."""
_MOST_STENCILS = 20_000
"""Several times what the catalogue's programs ask for. It bounds the memory that they take."""
_LOCALS = {
    make("L", depth): (stand_in, -1 - depth)
    for make, stand_in in ((local_fetch, FETCH_LOCAL), (local_store, STORE_LOCAL))
    for depth in range(32)
}

_Tree = dict[str, "_Tree"]

_stencils: dict[tuple[Op, ...], Stencil | None] = {}
_missed: dict[tuple[Op, ...], int] = {}


@functools.cache
def _book() -> _Tree:
    root: _Tree = {}
    for line in BOOK.read_text().splitlines():
        node = root
        for name in () if line.startswith("\\") else line.split():
            node = node.setdefault(name, {})
    return root


def generalized(op: Op, operand: Any) -> tuple[Op, Any]:
    """An instruction as phrases know it."""
    return _LOCALS.get(op) or (op, operand)


def fuse(vm: Machine, addresses: Iterable[int]) -> None:
    """Make phrases of the instructions at these addresses, which are in ascending order."""
    # A word that reads a stack through its address would not see what a phrase holds back.
    if vm.memory.stacks:
        return
    # Code beyond `here` can be overwritten without notice.
    code, here = vm.dictionary.code, vm.dictionary.here
    chosen = {ip: code[ip] for ip in addresses if ip < here and ip in code}
    vm.dictionary.fuse(dict(_phrases(chosen)))


def _phrases(code: dict[int, Instruction]) -> Iterator[tuple[int, Instruction]]:
    book, ip = _book(), 0
    labels = {operand for _, operand, _, op in code.values() if op.when}
    for address, first in code.items():
        if address < ip or first[0] is not first[3].run:
            continue
        ops: list[Op] = []
        operands, node, ip = [], book, address
        while ip in code and not (ops and ip in labels):
            _, operand, following, op = code[ip]
            op, operand = generalized(op, operand)
            longer = node.get(op.name)
            if longer is None and not (ops and is_ending(op)):
                break
            ops.append(op)
            operands.append(operand)
            ip = following
            if longer is None:
                break
            node = longer
        if len(ops) > 1 and (stencil := _stencil(tuple(ops))):
            yield address, (stencil(first[0], ip, *operands), *first[1:])


def _stencil(ops: tuple[Op, ...]) -> Stencil | None:
    if ops not in _stencils:
        if ops not in _missed and len(_missed) >= _MOST_STENCILS:
            return None
        _missed[ops] = missed = _missed.get(ops, 0) + 1
        if missed <= _PATIENCE:
            return None
        # The book has only names, and two operations may have the same.
        _stencils[ops] = build_stencil(ops) if can_be_phrase(ops) else None
    return _stencils[ops]
