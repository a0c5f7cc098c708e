"""The data stack, the return stack, and their addresses."""

from typing import Any

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import CELL
from pyforth.vm.errors import Throw
from pyforth.vm.floors import FLOAT_FLOOR, STACK_FLOOR, bottom
from pyforth.vm.instructions import APPLY, DUP_NONZERO, PICK, ROLL
from pyforth.vm.machine import Machine
from pyforth.vm.memory import CELL_LOCALS_WINDOW, FLOAT_WINDOW, RETURN_WINDOW, STACK_WINDOW
from pyforth.vm.system import Variable

words = WordSet("stack")


def _shuffle(names: str, effect: str, doc: str) -> None:
    words.primitive(names, effect, "", doc)


_shuffle("dup", "( x -- x x )", "Duplicate the top item of the stack.")
_shuffle("drop", "( x -- )", "Discard the top item of the stack.")
_shuffle("swap", "( x1 x2 -- x2 x1 )", "Exchange the top two items.")
_shuffle("over", "( x1 x2 -- x1 x2 x1 )", "Copy the second item to the top.")
_shuffle("rot", "( x1 x2 x3 -- x2 x3 x1 )", "Rotate the third item to the top.")
_shuffle("-rot", "( x1 x2 x3 -- x3 x1 x2 )", "Rotate the top item down to third place.")
_shuffle("nip", "( x1 x2 -- x2 )", "Discard the second item.")
_shuffle("tuck", "( x1 x2 -- x2 x1 x2 )", "Copy the top item under the second.")
_shuffle("third", "( x1 x2 x3 -- x1 x2 x3 x1 )", "Copy the third item to the top.")
_shuffle("fourth", "( x1 x2 x3 x4 -- x1 x2 x3 x4 x1 )", "Copy the fourth item to the top.")
_shuffle("2dup", "( x1 x2 -- x1 x2 x1 x2 )", "Duplicate the top pair.")
_shuffle("2drop", "( x1 x2 -- )", "Discard the top pair.")
_shuffle("2swap", "( x1 x2 x3 x4 -- x3 x4 x1 x2 )", "Exchange the top two pairs.")
_shuffle("2over", "( x1 x2 x3 x4 -- x1 x2 x3 x4 x1 x2 )", "Copy the second pair to the top.")
_shuffle("2rot", "( x1 x2 x3 x4 x5 x6 -- x3 x4 x5 x6 x1 x2 )", "Rotate the third pair to the top.")
_shuffle("2nip", "( x1 x2 x3 x4 -- x3 x4 )", "Discard the second pair.")
_shuffle("2tuck", "( x1 x2 x3 x4 -- x3 x4 x1 x2 x3 x4 )", "Copy the top pair under the second.")
_shuffle("noop", "( -- )", "Do nothing.")

words.op("?dup", "( x -- 0 | x x )", "Duplicate the top item unless it is zero.", DUP_NONZERO)
words.op("pick", "( xu ... x0 u -- xu ... x0 xu )", "Copy item u to the top: 0 pick is dup.", PICK)
words.op("roll", "( xu ... x0 u -- ... x0 xu )", "Move item u to the top: 2 roll is rot.", ROLL)


@words.word("stick", "( xu ... x0 x u -- x ... x0 )")
def stick(vm: Machine) -> None:
    """Replace item u of the stack with x: the reverse of pick."""
    x, index = vm.pop_many(2)
    if not 0 <= index < len(vm.s):
        raise Throw(errors.STACK_UNDERFLOW)
    vm.s[-1 - index] = x


@words.word("depth", "( -- n )")
def depth(vm: Machine) -> None:
    """Count the items on the data stack."""
    vm.push(len(vm.s) - STACK_FLOOR.height(vm))


_shuffle(
    "?stack", "( -- )", "Throw if a stack has underflowed. Here the word at fault throws first."
)


@words.word("clearstack", "( ... -- )")
def clearstack(vm: Machine) -> None:
    """Empty the data stack."""
    del vm.s[STACK_FLOOR.height(vm) :]


@words.word("clearstacks", "( ... -- ) ( F: ... -- )")
def clearstacks(vm: Machine) -> None:
    """Empty the data stack and the float stack."""
    del vm.s[STACK_FLOOR.height(vm) :]
    del vm.f[FLOAT_FLOOR.height(vm) :]


_shuffle(">r", "( x -- ) ( R: -- x )", "Move the top item to the return stack.")
_shuffle("r>", "( -- x ) ( R: x -- )", "Move the top of the return stack to the data stack.")
_shuffle("r@", "( -- x ) ( R: x -- x )", "Copy the top of the return stack.")
_shuffle("r'@", "( -- x1 ) ( R: x1 x2 -- x1 x2 )", "Copy the second item of the return stack.")
_shuffle("rdrop", "( R: x -- )", "Discard the top of the return stack.")
_shuffle("2>r", "( x1 x2 -- ) ( R: -- x1 x2 )", "Move a pair to the return stack.")
_shuffle("2r>", "( -- x1 x2 ) ( R: x1 x2 -- )", "Move a pair back from the return stack.")
_shuffle("2r@", "( -- x1 x2 ) ( R: x1 x2 -- x1 x2 )", "Copy a pair from the return stack.")
_shuffle("2rdrop", "( R: x1 x2 -- )", "Discard a pair from the return stack.")


@words.word("rpick", "( u -- x )")
def rpick(vm: Machine) -> None:
    """Copy item u of the return stack: 0 rpick is r@."""
    index = vm.pop()
    if not 0 <= index < len(vm.r):
        raise Throw(errors.RETURN_UNDERFLOW)
    vm.push(vm.r[-1 - index])


@words.word("n>r", "( x1 ... xn n -- ) ( R: -- ... n )")
def n_to_r(vm: Machine) -> None:
    """Move n items and their count to the return stack."""
    items = vm.pop_many(vm.pop())
    if len(vm.r) + len(items) >= vm.return_room:
        raise Throw(errors.RETURN_OVERFLOW)
    vm.r += [*reversed(items), len(items)]


@words.word("nr>", "( -- x1 ... xn n ) ( R: ... n -- )")
def n_r_from(vm: Machine) -> None:
    """Bring back the items that n>r saved, and their count."""
    r = vm.r
    if not r or not 0 <= r[-1] < len(r):
        raise Throw(errors.RETURN_UNDERFLOW)
    count = r.pop()
    vm.charge(count >> 3)
    vm.push(*[r.pop() for _ in range(count)], count)


def _exposed(vm: Machine, window: int) -> list[Any]:
    vm.expose_stacks()
    return vm.memory.stacks[window]


def _get_pointer(vm: Machine, window: int) -> None:
    vm.push(bottom(window) - CELL * len(_exposed(vm, window)))


def _set_pointer(vm: Machine, window: int) -> None:
    stack, cells = _exposed(vm, window), (bottom(window) - vm.pop()) // CELL
    if not 0 <= cells <= vm.stack_room:
        raise Throw(errors.INVALID_ADDRESS)
    vm.charge(abs(cells - len(stack)) >> 3)
    stack += [0.0 if window == FLOAT_WINDOW else 0] * (cells - len(stack))
    del stack[cells:]


def _bottom_variable(vm: Machine, variable: Variable) -> None:
    _exposed(vm, STACK_WINDOW)
    vm.push(variable.address)


for _name, _which, _window, _floor in (
    ("sp", "data", STACK_WINDOW, STACK_FLOOR),
    ("rp", "return", RETURN_WINDOW, Variable(bottom(RETURN_WINDOW))),
    ("fp", "float", FLOAT_WINDOW, FLOAT_FLOOR),
    ("lp", "locals", CELL_LOCALS_WINDOW, Variable(bottom(CELL_LOCALS_WINDOW))),
):
    _doc = f"The address of the top of the {_which} stack, which grows downwards."
    words.op(f"{_name}@", "( -- addr )", _doc, APPLY, (_get_pointer, _window))
    _doc = f"Set the {_which} stack pointer, to an address that {_name}@ gave."
    words.op(f"{_name}!", "( addr -- )", _doc, APPLY, (_set_pointer, _window))
    _doc = f"A variable that holds what {_name}@ gives when the {_which} stack is empty."
    _operand = (_bottom_variable, _floor)
    words.op(f"{_name}0 {_name[0]}0", "( -- addr )", _doc, APPLY, _operand)

_SAVED_POINTER = words.variable("csp", Variable(), "A variable with the stack pointer at !csp.")


@words.word("!csp", "( -- )")
def save_pointer(vm: Machine) -> None:
    """Remember the depth of the data stack, for ?csp."""
    _SAVED_POINTER.set(vm.data, bottom(STACK_WINDOW) - CELL * len(_exposed(vm, STACK_WINDOW)))


@words.word("?csp", "( -- )")
def check_pointer(vm: Machine) -> None:
    """Throw unless the data stack is as deep as at !csp."""
    if _SAVED_POINTER.get(vm.data) != bottom(STACK_WINDOW) - CELL * len(vm.s):
        raise Throw(errors.UNSTRUCTURED)
