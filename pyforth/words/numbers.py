"""Reading integers from strings."""

from pyforth.outer.registry import WordSet
from pyforth.vm import literals
from pyforth.vm.cells import DOUBLE_MASK, MASK, wrap
from pyforth.vm.compiler import abort_with
from pyforth.vm.machine import Machine
from pyforth.vm.system import DPL

words = WordSet("parsing")

words.variable("dpl", DPL, "A variable: the digits after the point in the last number, or -1.")


def _accumulate(vm: Machine, address: int, size: int) -> int:
    """Add digits from memory to the double on the stack. Gives how many there were."""
    value, taken = vm.pop_double() & DOUBLE_MASK, 0
    while taken < size & MASK:
        vm.charge(2)
        value, count = literals.accumulate(value, vm.memory.read(address + taken, 1), vm.base)
        if not count:
            break
        taken += 1
    vm.push_double(value)
    return taken


@words.word(">number", "( ud1 addr1 u1 -- ud2 addr2 u2 )")
def to_number(vm: Machine) -> None:
    """Parse the leading digits of a string into an unsigned double, and give what is left."""
    address, size = vm.pop_many(2)
    taken = _accumulate(vm, address, size)
    vm.push(address + taken, wrap(size - taken))


@words.word("convert", "( ud1 addr1 -- ud2 addr2 )")
def convert(vm: Machine) -> None:
    """An old form of >number, which starts at addr1+1 and stops at the first non-digit."""
    address = wrap(vm.pop() + 1)
    vm.push(address + _accumulate(vm, address, MASK))


def _pop_number(vm: Machine) -> tuple[int, int, bool]:
    """The number, its digits after a point, and whether it is all of the string."""
    text = vm.pop_string()
    vm.charge(4 + len(text))
    number = literals.integer(text, vm.base, vm.dialect)
    value, places = number or (literals.leading_digits(text, vm.base, vm.dialect), -1)
    DPL.set(vm.data, places)
    return value, places, number is not None


@words.word("s>number? s>unumber?", "( addr u -- d flag )")
def string_to_number(vm: Machine) -> None:
    """Convert a string to an integer, as a double, with a flag that says whether it was one. If
    not, the double is what its first digits gave."""
    value, _, whole = _pop_number(vm)
    vm.push_double(value)
    vm.push(-whole)


@words.word("s>number", "( addr u -- d )")
def string_to_double(vm: Machine) -> None:
    """Convert a string to a double, without saying whether it was a number."""
    string_to_number(vm)
    vm.pop()


@words.word("snumber?", "( addr u -- 0 | n -1 | d n )")
def string_to_either(vm: Machine) -> None:
    """Convert a string as the interpreter does. n is -1 for a cell, and positive for a double."""
    value, places, whole = _pop_number(vm)
    if not whole:
        vm.push(0)
    elif places < 0:
        vm.push(wrap(value), -1)
    else:
        vm.push_double(value)
        vm.push(places + 1)


@words.word("digit?", "( char -- n true | false )")
def is_digit(vm: Machine) -> None:
    """The value of a character as a digit in the current base."""
    value = literals.digit(vm.pop())
    vm.push(*((0,) if value is None or value >= vm.base else (value, -1)))


@words.word("number?", "( c-addr -- c-addr 0 | n -1 | d n )")
def counted_to_either(vm: Machine) -> None:
    """Like snumber?, for a counted string, which stays if it is no number."""
    address = vm.pop()
    vm.push(address + 1, vm.read(address, 1)[0])
    string_to_either(vm)
    if not vm.s[-1]:
        vm.s[-1] = address
        vm.push(0)


@words.word("number", "( c-addr -- d )")
def counted_to_double(vm: Machine) -> None:
    """Convert a counted string to a double, or abort."""
    address = vm.pop()
    vm.push(address + 1, vm.read(address, 1)[0])
    string_to_number(vm)
    if not vm.pop():
        abort_with(vm, b"?")


words.primitive(
    "digit",
    "( n -- char )",
    "char = wrap(n + (55 if n > 9 else 48))",
    "The character for a digit.",
)


@words.word("sign?", "( addr1 u1 -- addr2 u2 flag )")
def take_sign(vm: Machine) -> None:
    """Take a minus off the front of a string. The flag says whether there was one."""
    address, size = vm.pop_many(2)
    negative = bool(size) and vm.read(address, 1) == b"-"
    vm.push(address + negative, wrap(size - negative), -negative)


@words.word("sfnumber", "( addr u -- flag ) ( F: -- r | )")
def string_to_float(vm: Machine) -> None:
    """Convert a string that the text interpreter would take for a float."""
    text = vm.pop_string()
    vm.charge(4 + len(text))
    value = literals.float_literal(text, vm.dialect)
    if value is not None:
        vm.push_float(value)
    vm.push(-(value is not None))
