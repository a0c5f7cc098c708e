"""Saying which buffer a store has left, and which word it would have damaged."""

from collections.abc import Iterator
from typing import NamedTuple

from pyforth.outer.backtrace import Call, title
from pyforth.vm.cells import CELL, aligned
from pyforth.vm.dictionary import Word
from pyforth.vm.errors import Overrun
from pyforth.vm.machine import HEADER, Machine
from pyforth.vm.memory import DATA_BASE, FENCED
from pyforth.vm.source import Source
from pyforth.vm.system import IMAGE

_FURTHEST = 4096
"""Bytes of a running definition that are searched for the buffers it names."""


class _Buffer(NamedTuple):
    word: Word
    start: int
    end: int

    def distance(self, address: int) -> int:
        return max(self.start - address, address - self.end, 0)


def explain(vm: Machine, overrun: Overrun, calls: list[Call], source: Source) -> str:
    access = f"a {overrun.access} of {_bytes(overrun.size)}"
    if overrun.hit < DATA_BASE:
        if not overrun.size:
            return "Buffer overrun: an earlier store ran over an end of this allocated block"
        return f"Buffer overrun: {access} is outside any allocated block"
    if overrun.hit >> 32:
        return f"Buffer overrun: {access} is in the input buffer"
    if overrun.hit < DATA_BASE + len(IMAGE):
        return f"Buffer overrun: {access} would change the system's state"
    words = sorted((w for w in vm.dictionary.words.values() if w.nt >= DATA_BASE), key=_token)
    victim = next((word for word in reversed(words) if _header(vm, word) <= overrun.hit), None)
    if victim is None:
        damage = "compiled code"
    else:
        part = "header" if overrun.hit < _body(vm, victim) else "code"
        damage = f"the {part} of {title(victim)}"
    buffer = _origin(vm, overrun.address, words, calls, source)
    if buffer is None:
        return f"Buffer overrun: {access} would overwrite {damage}"
    name = f"the string in {title(buffer.word)}" if buffer.word.kind == ":" else title(buffer.word)
    offset, room = overrun.address - buffer.start, _bytes(buffer.end - buffer.start)
    return (
        f"Buffer {'underrun' if offset < 0 else 'overrun'}: {access} at offset {offset} "
        f"of {name}, which has room for {room}, would overwrite {damage}"
    )


def _origin(
    vm: Machine, address: int, words: list[Word], calls: list[Call], source: Source
) -> _Buffer | None:
    """A store that skips ahead can land anywhere, so a buffer that the code names comes first."""
    buffers = list(_buffers(vm, words))
    names = set(bytes(source.buffer[source.start : source.token[1]]).lower().split())
    named = {address for call in calls[:8] for address in _addresses(vm, call.word)}

    def rank(buffer: _Buffer) -> tuple[bool, bool, bool, bool, int]:
        distance, word = buffer.distance(address), buffer.word
        unnamed = buffer.start not in named and word.name.lower() not in names
        one_cell = word.kind not in ("create", "does") and buffer.end - buffer.start <= 2 * CELL
        return distance > CELL, unnamed, word.kind == ":", one_cell, distance

    return min(buffers, key=rank, default=None)


def _buffers(vm: Machine, words: list[Word]) -> Iterator[_Buffer]:
    fences, here = vm.memory.fences, vm.dictionary.here
    ends = [*(_header(vm, word) for word in words[1:]), here]
    for word, end in zip(words, ends, strict=False):
        start = _body(vm, word)
        if word.kind == ":":
            yield from _strings(vm, word, end)
        elif word.nt == word.xt:
            fence = fences.find(FENCED, start - DATA_BASE, end - DATA_BASE)
            yield _Buffer(word, start, end if fence < 0 else DATA_BASE + fence)


def _strings(vm: Machine, word: Word, end: int) -> Iterator[_Buffer]:
    code, address = vm.dictionary.code, word.operand
    while isinstance(address, int) and address < end and address in code:
        op, following = code[address][3], code[address][2]
        if following > address + op.size:
            yield _Buffer(word, address + op.size, following)
        address = following if following > address else end


def _addresses(vm: Machine, word: Word) -> Iterator[int]:
    """The numbers in a definition and in the words that it calls directly, such as accessors."""
    for operand in _operands(vm, word.operand):
        yield operand
        yield from _operands(vm, operand)


def _operands(vm: Machine, start: object) -> Iterator[int]:
    code, address = vm.dictionary.code, start
    while isinstance(start, int) and isinstance(address, int) and address in code:
        _, operand, following, _ = code[address]
        first = operand[0] if type(operand) is tuple else operand
        if isinstance(first, int):
            yield first
        address = following if address < following < start + _FURTHEST else None


def _token(word: Word) -> int:
    return word.nt


def _body(vm: Machine, word: Word) -> int:
    return word.nt + vm.dialect.body_offset


def _header(vm: Machine, word: Word) -> int:
    return _body(vm, word) - HEADER - aligned(len(word.name))


def _bytes(count: int) -> str:
    return f"{count} byte{'s' * (count != 1)}"
