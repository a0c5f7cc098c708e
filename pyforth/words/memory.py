"""Fetching and storing, address arithmetic, data space and the heap."""

from pyforth.outer.registry import WordSet
from pyforth.vm.cells import CELL, MASK
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, TWO_LITERALS
from pyforth.vm.machine import Machine
from pyforth.vm.op import WRAPS, helper
from pyforth.vm.system import register

words = WordSet("memory")
primitive = words.primitive

NO_MEMORY = -524
PAD_OFFSET = 176

primitive(
    "@ x@ ux@ sx@ le-ux@",
    "( addr -- x )",
    "x = load_q(addr)",
    "Fetch: read the cell at an address.",
)
primitive("! x! le-x!", "( x addr -- )", "save_q(addr, x)", "Store: write a cell at an address.")
primitive("c@", "( addr -- char )", "char = load_B(addr)", "Fetch one byte or character.")
primitive("c!", "( char addr -- )", "save_B(addr, char & 255)", "Store one byte or character.")
primitive(
    "+!",
    "( n addr -- )",
    "x = load_q(addr); y = x + n; if y.bit_length() > 63: y = wrap(y); save_q(addr, y)",
    "Add n to the cell at an address, as to increment a variable.",
)
primitive(
    "c+!",
    "( n addr -- )",
    "x = load_B(addr); save_B(addr, x + n & 255)",
    "Add n to the byte at an address.",
)
primitive(
    "2@",
    "( addr -- x1 x2 )",
    "x2 = load_q(addr); x1 = load_q(addr + 8)",
    "Fetch a pair: x2 from the address, x1 from the next cell.",
)
primitive(
    "2!",
    "( x1 x2 addr -- )",
    "x = load_q(addr + 8); save_q(addr, x2); save_q(addr + 8, x1)",
    "Store a pair: x2 at the address, x1 in the next cell.",
)
primitive(
    "2+!",
    "( d addr -- )",
    "high = load_q(addr); low = load_q(addr + 8); x = (high << 64 | low & MASK) + d;"
    "save_q(addr, wrap(x >> 64)); save_q(addr + 8, wrap(x))",
    "Add to the double at an address.",
)
primitive("on", "( addr -- )", "save_q(addr, -1)", "Store true in a variable.")
primitive("off", "( addr -- )", "save_q(addr, 0)", "Store false in a variable.")
primitive(
    "@+",
    "( addr1 -- addr2 x )",
    "x = load_q(addr1); addr2 = addr1 + 8",
    "Fetch a cell, and give the address of the next.",
)
primitive(
    "!@ atomic!@",
    "( x1 addr -- x2 )",
    "x2 = load_q(addr); save_q(addr, x1)",
    "Store x1 in a cell, and give what it held.",
)
primitive(
    "+!@ atomic+!@",
    "( n addr -- x )",
    "x = load_q(addr); save_q(addr, wrap(x + n))",
    "Add n to a cell, and give what it held.",
)
for _name, _letter, _change, _doc in (
    ("or!", "q", "x | mask", "Set the mask's bits in a cell."),
    ("and!", "q", "x & mask", "Keep only the mask's bits in a cell."),
    ("xor!", "q", "x ^ mask", "Flip the mask's bits in a cell."),
    ("cset", "B", "(x | mask) & 255", "Set the mask's bits in a byte."),
    ("creset", "B", "x & ~mask", "Clear the mask's bits in a byte."),
    ("ctoggle", "B", "(x ^ mask) & 255", "Flip the mask's bits in a byte."),
):
    _code = f"x = load_{_letter}(addr); save_{_letter}(addr, {_change})"
    primitive(_name, "( mask addr -- )", _code, _doc)

for _name, _letter, _bits in (("w", "H", 16), ("l", "I", 32)):
    _doc = f"Fetch an unsigned {_bits}-bit number."
    primitive(
        f"u{_name}@ {_name}@ le-u{_name}@", "( addr -- n )", f"n = load_{_letter}(addr)", _doc
    )
    _doc = f"Fetch a signed {_bits}-bit number."
    primitive(f"s{_name}@", "( addr -- n )", f"n = load_{_letter.lower()}(addr)", _doc)
    _code = f"save_{_letter}(addr, n & {2**_bits - 1})"
    primitive(f"{_name}! le-{_name}!", "( n addr -- )", _code, f"Store the low {_bits} bits of n.")


def _offsetting(names: str, code: str, doc: str) -> None:
    primitive(names, "( addr1 -- addr2 )", f"addr2 = {code}", doc, ring=WRAPS)


words.constant("cell", "( -- 8 )", CELL, "The size of a cell in bytes.")
primitive("cells", "( n1 -- n2 )", "n2 = n1 * 8", "The size of n1 cells in bytes.", ring=WRAPS)
primitive("chars", "( n -- n )", "", "The size of n characters in bytes, which is n.")
primitive("cell/", "( n1 -- n2 )", "n2 = n1 >> 3", "How many whole cells fit in n1 bytes.")
primitive("char/", "( n -- n )", "", "How many characters fit in n bytes, which is n.")
for _name, _size in (("/w", 2), ("/l", 4), ("/x", 8)):
    words.constant(_name, f"( -- {_size} )", _size, f"The bytes in {8 * _size} bits.")
primitive(
    "th",
    "( addr1 n -- addr2 )",
    "addr2 = addr1 + n * 8",
    "The address of cell n of an array.",
    ring=WRAPS,
)
primitive(
    "th@", "( addr n -- x )", "a = wrap(addr + n * 8); x = load_q(a)", "Fetch cell n of an array."
)
primitive(
    "th!",
    "( x addr n -- )",
    "a = wrap(addr + n * 8); save_q(a, x)",
    "Store x in cell n of an array.",
)
_offsetting("cell+", "addr1 + 8", "The address of the next cell.")
_offsetting("cell-", "addr1 - 8", "The address of the cell before.")
_offsetting("char+", "addr1 + 1", "The address of the next character.")
_offsetting("char-", "addr1 - 1", "The address of the character before.")
_offsetting("aligned", "addr1 + 7 & -8", "Round an address up to a cell boundary.")
_offsetting("waligned", "addr1 + 1 & -2", "Round an address up to suit 16 bits.")
_offsetting("laligned", "addr1 + 3 & -4", "Round an address up to suit 32 bits.")
_offsetting(
    "maxaligned cfaligned xaligned", "addr1 + 7 & -8", "Round an address up to suit any type."
)
primitive(
    "naligned nalign *aligned",
    "( addr1 n -- addr2 )",
    "addr2 = addr1 + n - 1 & -n",
    "Round an address up to a multiple of n, a power of two.",
    ring=WRAPS,
)
primitive(
    "bounds",
    "( addr n -- end addr )",
    "end = addr + n",
    "Turn an address and a length into the limit and start of a ?do loop, as over a string.",
    ring=WRAPS,
)


@helper
def extent(vm: Machine, address: int, size: int) -> int:
    """The steps for touching these bytes. A wild length is a bad address, not a step limit."""
    if size:
        vm.memory.locate(address, size)
    return 2 + (size >> 5)


@helper
def target_extent(vm: Machine, address: int, size: int) -> int:
    """`extent`, for bytes that are written."""
    if size:
        vm.memory.locate_target(address, size)
    return 2 + (size >> 5)


@helper
def fill_bytes(vm: Machine, address: int, size: int, byte: int) -> None:
    vm.memory.write(address, bytes([byte & 0xFF]) * size)


@helper
def copy_bytes(vm: Machine, source: int, target: int, size: int, direction: int) -> None:
    """Copy as if byte by byte: upwards for direction 1, downwards for -1, safely for 0."""
    content = vm.memory.read(source, size)
    period = (target - source) * direction
    if 0 < period < size:
        repeats = size // period + 1
        if direction > 0:
            content = (content[:period] * repeats)[:size]
        else:
            content = (content[-period:] * repeats)[-size:]
    vm.memory.write(target, content)


SIZED = "target_extent(vm, addr, u)"
for _name, _effect, _byte, _doc in (
    ("fill", "( addr u char -- )", "char", "Store a character in each of u bytes."),
    ("erase", "( addr u -- )", "0", "Clear u bytes to zero."),
    ("blank", "( addr u -- )", "32", "Fill u bytes with spaces."),
):
    primitive(_name, _effect, f"fill_bytes(vm, addr, u, {_byte})", _doc, cost=SIZED)
for _name, _direction, _doc in (
    ("move", 0, "Copy u bytes from source to addr. The two may overlap."),
    ("cmove", 1, "Copy u bytes one by one, lowest first. An overlap can repeat a pattern."),
    ("cmove>", -1, "Copy u bytes one by one, highest first."),
):
    _code = f"copy_bytes(vm, source, addr, u, {_direction})"
    primitive(_name, "( source addr u -- )", _code, _doc, cost=SIZED)

primitive(
    "here", "( -- addr )", "addr = vm.dictionary.here", "The next free address of data space."
)
primitive(
    "pad",
    "( -- addr )",
    f"addr = vm.dictionary.here + {PAD_OFFSET + 7} & -8",
    "A scratch buffer for temporary strings. It moves when anything is defined or allotted.",
)
words.constant(
    "dp",
    "( -- addr )",
    register(lambda vm: vm.dictionary.here, lambda vm, x: _allot(vm, x - vm.dictionary.here)),
    "A variable that holds here.",
)


def _allot(vm: Machine, size: int) -> None:
    vm.dictionary.advance(size)
    if size < 0:
        vm.code_changed()
    else:
        vm.charge(extent(vm, vm.dictionary.here - size, size) >> 2)


@words.word("allot", "( n -- )")
def allot(vm: Machine) -> None:
    """Reserve n bytes of data space, as for an array after create. A negative n gives back."""
    _allot(vm, vm.pop())


@words.word("->here", "( addr -- )")
def set_here(vm: Machine) -> None:
    """Allot or give back data space, so that here is this address."""
    _allot(vm, vm.pop() - vm.dictionary.here)


@words.word("unused", "( -- u )")
def unused(vm: Machine) -> None:
    """The bytes of data space that are left."""
    vm.push(vm.dictionary.top - vm.dictionary.here)


@words.word("align maxalign cfalign xalign", "( -- )")
def align(vm: Machine) -> None:
    """Move here up to a cell boundary."""
    vm.align()


def _align_to(vm: Machine, size: int) -> None:
    vm.dictionary.advance(-vm.dictionary.here % size)


@words.word("*align", "( n -- )")
def align_to(vm: Machine) -> None:
    """Move here up to a multiple of n, a power of two."""
    vm.dictionary.advance(-vm.dictionary.here & vm.pop() - 1)


words.op("walign", "( -- )", "Move here up to suit 16 bits.", APPLY, (_align_to, 2))
words.op("lalign", "( -- )", "Move here up to suit 32 bits.", APPLY, (_align_to, 4))


@helper
def append_bytes(vm: Machine, cell: int, size: int) -> None:
    dictionary = vm.dictionary
    if dictionary.here + size <= dictionary.top:
        vm.memory.write(dictionary.here, (cell & MASK).to_bytes(CELL, "little")[:size])
    dictionary.advance(size)


for _name, _item, _size, _what in (
    (", a, x,", "x", CELL, "a cell"),
    ("c,", "char", 1, "a byte"),
    ("w,", "x", 2, "16 bits"),
    ("l,", "x", 4, "32 bits"),
):
    _code = f"append_bytes(vm, {_item}, {_size})"
    primitive(_name, f"( {_item} -- )", _code, f"Append {_what} to data space.", cost="1")


@words.word("2,", "( x1 x2 -- )")
def two_comma(vm: Machine) -> None:
    """Append a pair to data space, as 2! would store it."""
    vm.comma(*reversed(vm.pop_many(2)))


def new_block(vm: Machine, size: int, old: int = 0) -> int:
    """The address of a heap block that takes over from `old`, or 0."""
    vm.charge(4)
    address = vm.allocator.resize(old, size & MASK)
    if address and address != old:
        vm.charge(size >> 8)
    return address


primitive(
    "allocate",
    "( u -- addr ior )",
    f"addr = vm.allocator.allocate(u); ior = 0 if addr else {NO_MEMORY}",
    "Get u bytes of dynamic memory from the heap. ior is 0 on success, so follow it with throw.",
    cost=f"4 + (u >> 8 if u < {2**26} else 0)",
)
primitive(
    "free",
    "( addr -- ior )",
    "vm.allocator.free(addr); ior = 0",
    "Give an allocated block back to the heap.",
    cost="2",
)


@words.word("free-mem-var", "( addr -- )")
def free_variable(vm: Machine) -> None:
    """Free the block whose address and length a 2variable holds, and store 0 0 there."""
    variable = vm.pop()
    vm.allocator.free(vm.memory.fetch(variable + CELL))
    vm.write(variable, bytes(2 * CELL))


words.op(
    "buffer%",
    "( -- align size )",
    "A struct for a buffer that grows. 2@ gives the buffer.",
    TWO_LITERALS,
    (CELL, 3 * CELL),
)


@words.word("init-buffer", "( addr -- )")
def init_buffer(vm: Machine) -> None:
    """Make a buffer% empty."""
    vm.write(vm.pop(), bytes(3 * CELL))


@words.word("adjust-buffer", "( u addr -- )")
def adjust_buffer(vm: Machine) -> None:
    """Set the length of a buffer%. Its memory grows if need be, and never shrinks."""
    size, buffer = vm.pop_many(2)
    if size & MASK > vm.memory.fetch(buffer + 2 * CELL):
        block = new_block(vm, size, vm.memory.fetch(buffer + CELL))
        if not block:
            raise Throw(NO_MEMORY)
        vm.memory.store(buffer + CELL, block)
        vm.memory.store(buffer + 2 * CELL, size)
    vm.memory.store(buffer, size)


@words.word("resize", "( addr1 u -- addr2 ior )")
def resize(vm: Machine) -> None:
    """Change the size of an allocated block, which keeps its content and may move."""
    old, size = vm.pop_many(2)
    address = new_block(vm, size, old)
    vm.push(address or old, 0 if address else NO_MEMORY)


@words.word("linked", "( addr -- )")
def linked(vm: Machine) -> None:
    """Start a node at here, at the front of the linked list whose head is this variable."""
    head, node = vm.pop(), vm.dictionary.here
    vm.comma(vm.memory.fetch(head))
    vm.memory.store(head, node)
