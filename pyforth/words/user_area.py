"""What gforth keeps for each task. There is one task here, whose user area is all of memory."""

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import wrap
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import LITERAL, VALUE
from pyforth.vm.machine import Machine
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import WRAPS
from pyforth.vm.system import Variable

words = WordSet("memory")

_ROOM = 4096
_OBJECT = Variable()

words.constant("up@", "( -- addr )", DATA_BASE, "The address of this task's user area.")
words.primitive(
    "'s",
    "( addr1 task -- addr2 )",
    f"addr2 = addr1 - {DATA_BASE} + task",
    "Where a task has the user variable that this one has at addr1.",
    ring=WRAPS,
)


@words.word("uallot", "( n -- offset )")
def user_allot(vm: Machine) -> None:
    """Reserve n bytes of the user area, and give their offset from up@."""
    size = vm.pop()
    start, used = vm.notes.get("user area") or (vm.allocator.keep(bytes(_ROOM)), 0)
    if not 0 <= used + size <= _ROOM:
        raise Throw(errors.DICTIONARY_OVERFLOW)
    vm.notes["user area"] = (start, used + size)
    vm.push(start + used - DATA_BASE)


def _parse_offset(vm: Machine) -> int:
    return wrap(vm.parse_word().xt + vm.dialect.body_offset - DATA_BASE)


@words.word(
    "user'", '( "name" -- offset )', compiling=lambda vm: vm.emit(LITERAL, _parse_offset(vm))
)
def user_tick(vm: Machine) -> None:
    """The offset of a user variable from up@."""
    vm.push(_parse_offset(vm))


words.primitive("pause", "( -- )", "", "Let the other tasks run, of which there are none.")
words.op("o", "( -- addr )", "The current object, which >o sets.", VALUE, _OBJECT.address)
words.primitive(
    ">o",
    "( addr -- ) ( R: -- old )",
    f"old = load_q({_OBJECT.address}); save_q({_OBJECT.address}, addr)",
    "Make an object the current one, and keep the one before on the return stack.",
)
words.primitive(
    "o>",
    "( R: old -- )",
    f"save_q({_OBJECT.address}, old)",
    "Go back to the object that was current before >o.",
)
