"""Running one instruction at a time, and showing each word with the stacks after it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pyforth.outer.backtrace import Atlas, title
from pyforth.vm.dictionary import Word
from pyforth.vm.floors import FLOAT_FLOOR, STACK_FLOOR
from pyforth.vm.instructions import (
    APPLY,
    BRANCH,
    BRANCH_IF_ZERO,
    EXECUTE,
    EXIT,
    FLOAT_LITERAL,
    LITERAL,
    PYTHON,
    RESUME,
    TWO_LITERALS,
)
from pyforth.vm.machine import Machine
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import Op

_ITEMS = 8
"""Shown of each stack."""
_DEEPEST_INDENT = 12
_LONGEST_STRING = 24
_COMMENTS = (b"(", b"\\")
_UNSEEN = ("lp+", "resume", "stop", "trace")
"""Operations that stand for nothing in the source."""


class Stacks(NamedTuple):
    """The depth and the top items of the data, float and return stacks."""

    parts: tuple[tuple[str, int, Sequence[float]], ...]

    def __str__(self) -> str:
        return "  ".join(
            " ".join([f"{label}<{depth}>", *["..."] * (depth > len(top)), *map(_number, top)])
            for label, depth, top in self.parts
            if depth or not label
        )


def stacks(vm: Machine, return_floor: int | None = None) -> Stacks:
    floors = (STACK_FLOOR.height(vm), FLOAT_FLOOR.height(vm), return_floor)
    parts = []
    shown: tuple[Sequence[float], ...] = (vm.s, vm.f, vm.r)
    for label, stack, floor in zip(("", "F:", "R:"), shown, floors, strict=True):
        if floor is not None:
            items = stack[max(floor, len(stack) - _ITEMS) :]
            parts.append((label, max(len(stack) - floor, 0), items))
    return Stacks(tuple(parts))


class _Step(NamedTuple):
    """An instruction at an address, or else a name that the text interpreter has read."""

    address: int
    op: Op = PYTHON
    operand: Any = None
    place: str = ""
    name: str = ""


class Line(NamedTuple):
    names: "_Names"
    step: _Step
    depth: int
    opens: bool
    stacks: Stacks

    def __str__(self) -> str:
        place, name = self.names.of(self.step)
        word = "  " * min(self.depth, _DEEPEST_INDENT) + ": " * self.opens + name
        return f"{place:<9} {word:<15} {self.stacks}"


class _Call(NamedTuple):
    opening: Line
    returns: int
    frames: int
    """With `returns`, how high the machine's frames and return stack are while it runs."""


class Tracer:
    """A word that runs other words has a line `: name` before theirs, and its own after them."""

    def __init__(self, vm: Machine) -> None:
        self._names = _Names(vm)
        self.calls: list[_Call] = []
        self._announced = 0
        """How many of the calls have had their opening line."""
        self._return_floor = len(vm.r)

    def step(self, vm: Machine, ip: int) -> int:
        _, operand, following, op = vm.dictionary.code[ip]
        if op is EXECUTE and vm.s and (word := vm.dictionary.known(vm.s[-1])):
            return self._run(vm, _Step(ip, op, operand, name=f"execute {title(word)}"), following)
        return self._run(vm, _Step(ip, op, operand), following)

    def execute(self, vm: Machine, word: Word, name: bytes, following: int) -> int:
        """Run a word that is not compiled anywhere."""
        if name in _COMMENTS:
            return word.op.run(vm, vm.s, word.operand, following)
        source = vm.source.in_file()
        place = f"{source.name}:{source.line}" if source.name else ""
        step = _Step(0, word.op, word.operand, place, title(word._replace(name=name)))
        return self._run(vm, step, following)

    def show(self, vm: Machine, line: Line) -> None:
        vm.log(line)

    def _run(self, vm: Machine, step: _Step, following: int) -> int:
        self._close(vm, returned=False)
        returns, frames, op = len(vm.r), len(vm.frames), step.op
        try:
            address = op.run(vm, vm.s, step.operand, following)
        except Exception:
            self._announce(vm)
            raise
        deeper = len(vm.r) > returns or len(vm.frames) > frames
        if deeper and address != following and not op.is_template and op.name not in _UNSEEN:
            opening = self._line(vm, step, len(vm.r), opens=True)
            self.calls.append(_Call(opening, len(vm.r), len(vm.frames)))
        elif op is EXIT or op.name in _UNSEEN:
            self._close(vm, returned=op is EXIT)
        elif op is not BRANCH and (step.address or not vm.compiling):
            self._report(vm, step)
        return address

    def _close(self, vm: Machine, returned: bool) -> None:
        """End the calls that have returned. Of those that a throw left, the outermost shows."""
        calls, ended = self.calls, None
        while calls and (
            calls[-1].frames > len(vm.frames) or (returned and calls[-1].returns > len(vm.r))
        ):
            ended = calls.pop()
        if ended:
            self._announced = min(self._announced, len(calls))
            if ended.opening.step.address or not vm.compiling:
                self._report(vm, ended.opening.step)

    def _report(self, vm: Machine, step: _Step) -> None:
        self._announce(vm)
        floor = self.calls[-1].returns if self.calls else self._return_floor
        floor += vm.r[floor : floor + 1] == [RESUME]
        self.show(vm, self._line(vm, step, floor, opens=False))

    def _announce(self, vm: Machine) -> None:
        while self._announced < len(self.calls):
            self._announced += 1
            self.show(vm, self.calls[self._announced - 1].opening)

    def _line(self, vm: Machine, step: _Step, return_floor: int, opens: bool) -> Line:
        return Line(self._names, step, len(self.calls), opens, stacks(vm, return_floor))


class _Names:
    """What the source called each instruction, as far as the dictionary can tell."""

    def __init__(self, vm: Machine) -> None:
        self._vm = vm
        self._known: object = None
        self._built_in: dict[object, Word] = {}

    def of(self, step: _Step) -> tuple[str, str]:
        """Its place and its name."""
        if not step.address:
            return step.place, step.name
        dictionary = self._vm.dictionary
        state = (dictionary.epoch, len(dictionary.words), len(dictionary.lines))
        if self._known != state:
            self._known, self._atlas = state, Atlas(dictionary)
            self._words = _by_instruction(dictionary.words)
        call = self._atlas.call_at(step.address)
        return f"{call.file}:{call.line}" if call else "", step.name or self._name(step)

    def _name(self, step: _Step) -> str:
        address, op, operand, _, _ = step
        if isinstance(operand, bytes):
            local = operand.decode(errors="replace")
            return {"@": local, "!": f"to {local}"}.get(op.name[0], f"{{ {local} }}")
        if op is BRANCH_IF_ZERO:
            return "if" if operand > address else "until"
        ticked = self._vm.dictionary.known(operand) if op is LITERAL else None
        if ticked and ticked.op is not LITERAL:
            return f"['] {title(ticked)}"
        if op is FLOAT_LITERAL or (op is LITERAL and operand < DATA_BASE):
            return _number(operand)
        if op is TWO_LITERALS and operand[0] == address + op.size:
            start = operand[0] - DATA_BASE
            text = self._vm.data[start : start + min(operand[1], _LONGEST_STRING)]
            return f's" {repr(text.decode(errors="replace"))[1:-1]}"'
        if op.is_template and not op.operands:
            return op.name[1:-1] if op.name[0] + op.name[-1] == "()" else op.name
        if not self._built_in:
            self._built_in = _by_instruction(self._vm.dictionary.builtins.by_token)
        if word := self._built_in.get(key := _key(op, operand)) or self._words.get(key):
            return title(word)
        if op is LITERAL or op is TWO_LITERALS:
            return " ".join(map(str, operand if op is TWO_LITERALS else [operand]))
        return operand[0].__name__.strip("_").replace("_", "-") if op is APPLY else op.name


def _by_instruction(words: dict[int, Word]) -> dict[object, Word]:
    """Of several names for one word, the first counts."""
    return {_key(word.op, word.operand): word for word in reversed(words.values())}


def _key(op: Op, operand: Any) -> object:
    return op, operand if isinstance(operand, int) else id(operand)


def _number(value: float) -> str:
    text = repr(value)
    if isinstance(value, int) or text[-1] in "fn":
        return text
    return text.replace("e+", "e") if "e" in text else text.removesuffix(".0") + "e"
