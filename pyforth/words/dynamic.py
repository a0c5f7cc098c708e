"""Strings, arrays of strings and stacks that grow. Each is a variable that points to a heap block,
which starts with the length of its content."""

import struct

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import CELL
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.machine import Machine
from pyforth.words.defining import variable as define_variable
from pyforth.words.memory import NO_MEMORY, new_block
from pyforth.words.output import captured

words = WordSet("dynamic strings")


def span(vm: Machine, variable: int) -> tuple[int, int]:
    block = vm.memory.fetch(variable)
    return (block + CELL, vm.memory.fetch(block)) if block else (0, 0)


def string_in(vm: Machine, variable: int) -> bytes:
    return vm.read(*span(vm, variable))


def _resize(vm: Machine, variable: int, size: int) -> int:
    """Gives the address of the content."""
    block = new_block(vm, CELL + size, vm.memory.fetch(variable)) if size >= 0 else 0
    if not block:
        raise Throw(NO_MEMORY)
    vm.memory.store(variable, block)
    vm.memory.store(block, size)
    return block + CELL


def assign(vm: Machine, variable: int, content: bytes) -> None:
    vm.write(_resize(vm, variable, len(content)), content)


def extend(vm: Machine, variable: int, content: bytes) -> None:
    size = max(span(vm, variable)[1], 0)
    vm.write(_resize(vm, variable, size + len(content)) + size, content)


@words.word("$!", "( addr u $addr -- )")
def store(vm: Machine) -> None:
    """Store a copy of a string in a string variable, which grows as needed."""
    assign(vm, vm.pop(), vm.pop_string())


@words.word("$@", "( $addr -- addr u )")
def fetch(vm: Machine) -> None:
    """The string in a string variable."""
    vm.push(*span(vm, vm.pop()))


@words.word("$@len", "( $addr -- u )")
def length(vm: Machine) -> None:
    """The length of a string variable."""
    vm.push(span(vm, vm.pop())[1])


@words.word("$!len", "( u $addr -- )")
def set_length(vm: Machine) -> None:
    """Set the length of a string variable."""
    _resize(vm, vm.pop(), vm.pop())


@words.word("$+!len", "( u $addr -- addr )")
def lengthen(vm: Machine) -> None:
    """Make a string variable u characters longer, and give the address of the new part."""
    more, variable = vm.pop_many(2)
    size = max(span(vm, variable)[1], 0)
    vm.push(_resize(vm, variable, size + more) + size)


@words.word("$+!", "( addr u $addr -- )")
def append(vm: Machine) -> None:
    """Append a string to a string variable."""
    extend(vm, vm.pop(), vm.pop_string())


@words.word("c$+!", "( char $addr -- )")
def append_char(vm: Machine) -> None:
    """Append a character to a string variable."""
    extend(vm, vm.pop(), bytes([vm.pop() & 0xFF]))


@words.word("$.", "( $addr -- )")
def print_(vm: Machine) -> None:
    """Print a string variable."""
    vm.print(string_in(vm, vm.pop()))


@words.word("$del", "( $addr offset u -- )")
def delete(vm: Machine) -> None:
    """Delete u characters from a string variable."""
    variable, offset, size = vm.pop_many(3)
    text = string_in(vm, variable)
    assign(vm, variable, text[:offset] + text[offset + size :])


@words.word("$ins", "( addr u $addr offset -- )")
def insert(vm: Machine) -> None:
    """Insert a string into a string variable."""
    variable, offset = vm.pop_many(2)
    text = string_in(vm, variable)
    assign(vm, variable, text[:offset] + vm.pop_string() + text[offset:])


@words.word("$over", "( addr u $addr offset -- )")
def overwrite(vm: Machine) -> None:
    """Overwrite a part of a string variable, which grows with blanks if it is too short."""
    variable, offset = vm.pop_many(2)
    text, size = vm.pop_string(), span(vm, variable)[1]
    address = _resize(vm, variable, max(size, offset + len(text)))
    vm.write(address + size, b" " * (offset - size))
    vm.write(address + offset, text)


words.primitive(
    "$padding",
    "( u1 -- u2 )",
    "u2 = u1 + 48 & -32",
    "The room that gforth allocates for a string variable of this length.",
)


@words.word("$free $off", "( $addr -- )")
def free(vm: Machine) -> None:
    """Empty a string variable, and free its memory."""
    variable = vm.pop()
    vm.allocator.free(vm.memory.fetch(variable))
    vm.memory.store(variable, 0)


@words.word("$init", "( $addr -- )")
def initialise(vm: Machine) -> None:
    """Make a cell an empty string variable, whatever it holds."""
    variable = vm.pop()
    vm.memory.store(variable, 0)
    _resize(vm, variable, 0)


@words.word("$exec", "( xt $addr -- )")
def execute_into(vm: Machine) -> Routine:
    """Execute xt, and append what it prints to a string variable."""
    xt, variable = vm.pop_many(2)
    text = bytearray()
    yield from captured(vm, xt, text)
    extend(vm, variable, bytes(text))


@words.word("$iter", "( $addr char xt -- )")
def iterate(vm: Machine) -> Routine:
    """Split a string variable at a character, and execute xt on each part."""
    variable, char, xt = vm.pop_many(3)
    address, text = span(vm, variable)[0], string_in(vm, variable)
    offset = 0
    while offset < len(text):
        stop = text.find(char & 0xFF, offset) % (len(text) + 1)
        vm.charge(4)
        vm.push(address + offset, stop - offset)
        yield from call(vm, xt)
        offset = stop + 1


def _count(vm: Machine, variable: int) -> int:
    return span(vm, variable)[1] // CELL


def element_of(vm: Machine, array: int, index: int) -> int:
    """The string variable at this index. The array grows to hold it."""
    if not 0 <= index < 2**20:
        raise Throw(errors.INVALID_ADDRESS)
    if (missing := index + 1 - max(_count(vm, array), 0)) > 0:
        extend(vm, array, bytes(CELL * missing))
    return span(vm, array)[0] + CELL * index


@words.word("$[]", "( n $addr -- $addr2 )")
def element(vm: Machine) -> None:
    """Element n of a string array, which is a string variable. The array grows to hold it."""
    vm.push(element_of(vm, vm.pop(), vm.pop()))


@words.word("$[]!", "( addr u n $addr -- )")
def store_element(vm: Machine) -> None:
    """Store a string in element n of a string array."""
    element(vm)
    store(vm)


@words.word("$[]+!", "( addr u n $addr -- )")
def append_to_element(vm: Machine) -> None:
    """Append a string to element n of a string array."""
    element(vm)
    append(vm)


@words.word("$[]@", "( n $addr -- addr u )")
def fetch_element(vm: Machine) -> None:
    """The string in element n of a string array, or an empty one."""
    index, array = vm.pop_many(2)
    vm.push(*(span(vm, element_of(vm, array, index)) if 0 <= index < _count(vm, array) else (0, 0)))


@words.word("$+[]!", "( addr u $addr -- )")
def add_element(vm: Machine) -> None:
    """Add a string to the end of a string array."""
    array = vm.pop()
    assign(vm, element_of(vm, array, _count(vm, array)), vm.pop_string())


@words.word("$[]# stack#", "( $addr -- n )")
def count(vm: Machine) -> None:
    """The number of elements in a string array or a user stack."""
    vm.push(_count(vm, vm.pop()))


@words.word("$[]free", "( $addr -- )")
def free_elements(vm: Machine) -> None:
    """Empty a string array, and free its strings."""
    array = vm.pop()
    for index in range(_count(vm, array)):
        vm.charge(4)
        vm.push(element_of(vm, array, index))
        free(vm)
    vm.push(array)
    free(vm)


@words.word("$[].", "( $addr -- )")
def print_elements(vm: Machine) -> None:
    """Print each element of a string array on a line."""
    array = vm.pop()
    for index in range(_count(vm, array)):
        vm.charge(4)
        vm.print(string_in(vm, element_of(vm, array, index)) + b"\n")


@words.word("$[]map", "( $addr xt -- )")
def map_elements(vm: Machine) -> Routine:
    """Execute xt on each string of a string array."""
    array, xt = vm.pop_many(2)
    for index in range(_count(vm, array)):
        vm.charge(8)
        vm.push(*span(vm, element_of(vm, array, index)))
        yield from call(vm, xt)


def packed(cells: list[int]) -> bytes:
    return struct.pack(f"<{len(cells)}q", *cells)


@words.word("stack:", '( n "name" -- )')
def define_stack(vm: Machine) -> None:
    """Define an empty user stack. It grows as needed, so n is ignored."""
    vm.pop()
    define_variable(vm)


@words.word("stack", "( n -- stack )")
def new_stack(vm: Machine) -> None:
    """Make an empty user stack without a name. It grows as needed, so n is ignored."""
    vm.pop()
    vm.align()
    vm.push(vm.append(bytes(CELL)))


@words.word(">stack", "( x stack -- )")
def push(vm: Machine) -> None:
    """Push x on a user stack, which is a variable."""
    extend(vm, vm.pop(), packed([vm.pop()]))


@words.word(">back", "( x stack -- )")
def push_bottom(vm: Machine) -> None:
    """Put x at the bottom of a user stack."""
    stack = vm.pop()
    assign(vm, stack, packed([vm.pop()]) + string_in(vm, stack))


@words.word("stack>", "( stack -- x )")
def pop(vm: Machine) -> None:
    """Pop from a user stack. An empty one gives 0."""
    stack = vm.pop()
    address, size = span(vm, stack)
    vm.push(vm.memory.fetch(address + size - CELL) if size >= CELL else 0)
    _resize(vm, stack, max(size - CELL, 0))


@words.word("back>", "( stack -- x )")
def pop_bottom(vm: Machine) -> None:
    """Take the bottom item of a user stack. An empty one gives 0."""
    stack = vm.pop()
    content = string_in(vm, stack)
    vm.push(int.from_bytes(content[:CELL], "little", signed=True))
    assign(vm, stack, content[CELL:])


def items_of(vm: Machine, stack: int) -> tuple[int, ...]:
    content = string_in(vm, stack)
    cells = len(content) // CELL
    vm.charge(cells >> 1)
    return struct.unpack_from(f"<{cells}q", content)


@words.word("get-stack", "( stack -- x1 ... xn n )")
def get_stack(vm: Machine) -> None:
    """All the items of a user stack, and their count."""
    items = items_of(vm, vm.pop())
    vm.push(*items, len(items))


@words.word("set-stack", "( x1 ... xn n stack -- )")
def set_stack(vm: Machine) -> None:
    """Replace the items of a user stack."""
    assign(vm, vm.pop(), packed(vm.pop_many(vm.pop())))


@words.word("-stack", "( x stack -- )")
def remove_item(vm: Machine) -> None:
    """Remove each x from a user stack."""
    unwanted, stack = vm.pop_many(2)
    assign(vm, stack, packed([item for item in items_of(vm, stack) if item != unwanted]))


@words.word("+after", "( x1 x2 stack -- )")
def insert_item(vm: Machine) -> None:
    """Put x1 under each x2 in a user stack."""
    new, old, stack = vm.pop_many(3)
    pairs = ((new, item) if item == old else (item,) for item in items_of(vm, stack))
    assign(vm, stack, packed([item for pair in pairs for item in pair]))
