"""Printing text and integers, and pictured numeric output."""

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import MASK
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.machine import Machine
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import helper
from pyforth.vm.system import BASE, Variable, reserve

words = WordSet("output")
primitive = words.primitive

_FORMATS = {10: b"%d", 16: b"%X", 8: b"%o"}
_LONGEST = 130
"""No double has more digits in any base, so a longer number is one in base 1."""


def _digit(value: int) -> int:
    return value + (48 if value < 10 else 55) & 0xFF


def digits(number: int, base: int) -> bytes:
    if base in _FORMATS:
        return _FORMATS[base] % number
    if not base:
        raise Throw(errors.DIVISION_BY_ZERO)
    rest, text = abs(number), bytearray()
    while rest or not text:
        rest, value = divmod(rest, base & MASK)
        text.append(_digit(value))
        if len(text) > _LONGEST:
            raise Throw(errors.HOLD_OVERFLOW)
    return (b"-" if number < 0 else b"") + text[::-1]


@helper
def print_byte(vm: Machine, byte: int) -> None:
    output = vm.output
    if len(output) < vm.output_room:
        output.append(byte & 0xFF)
    else:
        vm.print(b"?")


@helper
def print_repeated(vm: Machine, byte: int, count: int) -> None:
    vm.memory.require(min(count, vm.output_room + 1))
    vm.print(bytes([byte]) * min(count, vm.output_room + 1))


@helper
def print_string(vm: Machine, address: int, size: int) -> None:
    vm.print(vm.memory.read(address, size))


@helper
def print_number(vm: Machine, number: int, base: int) -> None:
    vm.print(digits(number, base or vm.base) + b" ")


@helper
def print_right(vm: Machine, number: int, width: int, base: int) -> None:
    text = digits(number, base or vm.base)
    print_repeated(vm, 32, max(width - len(text), 0))
    vm.print(text)


primitive("emit (emit)", "( char -- )", "print_byte(vm, char)", "Print one character.")
primitive("cr", "( -- )", "print_byte(vm, 10)", "Print a newline.")
primitive("space", "( -- )", "print_byte(vm, 32)", "Print a space.")
primitive("bell", "( -- )", "print_byte(vm, 7)", "Print the bell character.")
for _name, _byte in (("spaces", 32), ("zeros", 48), ("backspaces", 8)):
    primitive(
        _name,
        "( n -- )",
        f"if n > 0: print_repeated(vm, {_byte}, n)",
        f"Print n {_name}, or none if n is not positive.",
        cost="1 + (n >> 5 if 0 < n < 1048576 else 0)",
    )
primitive(
    "type (type)",
    "( addr u -- )",
    "print_string(vm, addr, u)",
    "Print a string, given its address and length.",
    cost="extent(vm, addr, u)",
)

for _name, _item, _what in (
    (".", "n", "a signed number"),
    ("u.", "u", "an unsigned number"),
    ("d.", "d", "a double"),
    ("ud.", "ud", "an unsigned double"),
):
    _doc = f"Print {_what} in the current base, and a space."
    primitive(_name, f"( {_item} -- )", f"print_number(vm, {_item}, 0)", _doc, cost="4")
    _doc = f"Print {_what} right-aligned in a field of this width, padded with spaces."
    _code = f"print_right(vm, {_item}, width, 0)"
    primitive(f"{_name}r", f"( {_item} width -- )", _code, _doc, cost="4")

primitive("dec.", "( n -- )", "print_number(vm, n, 10)", "Print in decimal, whatever the base.")
primitive("dec.r", "( n width -- )", "print_right(vm, n, width, 10)", "Like .r, but in decimal.")
primitive(
    "hex. h.",
    "( u -- )",
    "print_byte(vm, 36); print_number(vm, u, 16)",
    "Print in hexadecimal after a dollar sign, whatever the base.",
)
primitive(
    "?",
    "( addr -- )",
    "n = load_q(addr); print_number(vm, n, 0)",
    "Print the number in a variable.",
    cost="4",
)

words.variable("base", BASE, "A variable with the radix in which numbers are read and printed.")


@helper
def set_base(vm: Machine, base: int) -> None:
    """This works in a sealed dictionary too."""
    BASE.set(vm.data, base)


primitive("decimal", "( -- )", "set_base(vm, 10)", "Set the base to ten.")
primitive("hex", "( -- )", "set_base(vm, 16)", "Set the base to 16, hexadecimal.")


@words.word("base-execute", "( xt u -- )")
def base_execute(vm: Machine) -> Routine:
    """Execute xt in base u, then restore the base."""
    xt, base = vm.pop_many(2)
    before = vm.base
    BASE.set(vm.data, base)
    try:
        yield from call(vm, xt)
    finally:
        BASE.set(vm.data, before)


def captured(vm: Machine, xt: int, into: bytearray) -> Routine:
    """Execute a word with its output going to a buffer."""
    before = vm.output, vm.output_room
    vm.output, vm.output_room = into, max(vm.output_room, 2**20)
    vm.memory.elsewhere += 2**16
    try:
        vm.memory.require(0)
        yield from call(vm, xt)
    finally:
        vm.memory.elsewhere -= 2**16
        vm.output, vm.output_room = before


# The picture grows downwards in a buffer of its own.

_HOLD_SIZE = 170
_HOLD_START = reserve(_HOLD_SIZE)
_HOLD_END = _HOLD_START + _HOLD_SIZE
_POINTER, _END = Variable(_HOLD_END), Variable(_HOLD_END)


def hold(vm: Machine, text: bytes) -> None:
    data = vm.data
    pointer = _POINTER.get(data)
    if not _HOLD_START + len(text) <= pointer <= _HOLD_END:
        raise Throw(errors.HOLD_OVERFLOW)
    data[pointer - len(text) : pointer] = text
    _POINTER.set(data, pointer - len(text))


@helper
def hold_byte(vm: Machine, byte: int) -> None:
    hold(vm, bytes([byte & 0xFF]))


@helper
def hold_digit(vm: Machine, number: int) -> int:
    if not vm.base:
        raise Throw(errors.DIVISION_BY_ZERO)
    rest, value = divmod(number, vm.base & MASK)
    hold_byte(vm, _digit(value))
    return rest


@helper
def hold_digits(vm: Machine, number: int) -> None:
    hold(vm, digits(number, vm.base))


primitive(
    "<#",
    "( -- )",
    f"save_q({_POINTER.address}, {_HOLD_END}); save_q({_END.address}, {_HOLD_END})",
    "Start pictured numeric output, which converts a number to a string from right to left.",
)
primitive("#", "( ud1 -- ud2 )", "ud2 = hold_digit(vm, ud1)", "Convert one digit.", cost="3")
primitive(
    "#s",
    "( ud1 -- ud2 )",
    "hold_digits(vm, ud1); ud2 = 0",
    "Convert all the digits that are left, and at least one.",
    cost="4 + ((ud1).bit_length() >> 2)",
)
primitive("hold", "( char -- )", "hold_byte(vm, char)", "Put a character in the picture.", cost="2")
primitive("sign", "( n -- )", "if n < 0: hold_byte(vm, 45)", "Hold a minus if n < 0.", cost="2")
primitive(
    "#>",
    "( x1 x2 -- addr u )",
    f"start = load_q({_POINTER.address}); end = load_q({_END.address});"
    f"addr = wrap(start + {DATA_BASE}); u = end - start",
    "End pictured numeric output: drop the number, and give the string.",
)


@words.word("holds", "( addr u -- )")
def holds(vm: Machine) -> None:
    """Put a string in the picture."""
    hold(vm, vm.pop_string())


@words.word("<<#", "( -- )")
def open_picture(vm: Machine) -> None:
    """Start a picture that can nest inside another. Release it with #>>."""
    hold_byte(vm, _END.get(vm.data) - _POINTER.get(vm.data))
    _END.set(vm.data, _POINTER.get(vm.data))


@words.word("#>>", "( -- )")
def release_picture(vm: Machine) -> None:
    """Release the picture that <<# started."""
    end = _END.get(vm.data)
    if not _HOLD_START <= end < _HOLD_END:
        raise Throw(errors.OUT_OF_RANGE)
    _POINTER.set(vm.data, end + 1)
    _END.set(vm.data, end + 1 + vm.data[end])
