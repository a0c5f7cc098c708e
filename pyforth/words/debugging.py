"""Watching a program run. What these words show goes to standard error, or to a run's trace."""

from pyforth.outer.registry import WordSet
from pyforth.outer.tracing import Line, Tracer, stacks
from pyforth.vm.engine import start_tracing
from pyforth.vm.errors import ABORT, Throw
from pyforth.vm.instructions import RESUME, Routine, native
from pyforth.vm.machine import Machine

words = WordSet("tools")

_LINE_STEPS = 64
"""Showing a line takes about as long as this many steps."""
_SETUP_STEPS = 8000


@native("~~", "place")
def _SHOW_PLACE(vm: Machine, s: list[int], place: str, following: int) -> int:
    vm.charge(_LINE_STEPS)
    vm.log(f"{place}:{stacks(vm)}")
    return following


def _place(vm: Machine) -> str:
    return vm.source.in_file().place(vm.dialect)


@words.word("~~", "( -- )", compiling=lambda vm: vm.emit(_SHOW_PLACE, _place(vm)))
def show_place(vm: Machine) -> None:
    """Trace: show the file, the line and the stacks whenever this place is reached, to debug."""
    _SHOW_PLACE.run(vm, vm.s, _place(vm), 0)


class _Stepper(Tracer):
    """Asks after each line how to go on. With nobody to ask, it shows every line."""

    deepest: int | None = None
    """Lines from further inside than this are passed over."""

    def show(self, vm: Machine, line: Line) -> None:
        vm.charge(_LINE_STEPS)
        if self.deepest is not None and line.depth > self.deepest:
            return
        vm.log(line)
        answer = vm.host.next_move()
        if answer == "stop":
            raise Throw(ABORT)
        self.deepest = {"over": line.depth, "out": line.depth - 1, "run": -1}.get(answer)


@words.word("dbg", '( ... "name" -- ... )')
def debug(vm: Machine) -> Routine:
    """Debug a word: run it step by step, and show the stacks after each word inside it."""
    word = vm.parse_word()
    vm.charge(4 * (len(vm.dictionary.words) + len(vm.dictionary.lines)) + _SETUP_STEPS)
    outer, stepper = vm.tracer, _Stepper(vm)
    vm.tracer = stepper
    try:
        yield from start_tracing(vm)
        if (address := stepper.execute(vm, word, word.name, RESUME)) != RESUME:
            yield address
    finally:
        vm.tracer = outer
