"""Blocks: a file seen as pieces of 1,024 bytes, which are read into buffers and can be loaded."""

from typing import NamedTuple

from pyforth.outer.interpreter import read_source
from pyforth.outer.registry import WordSet
from pyforth.vm.cells import wrap
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.machine import Machine
from pyforth.vm.source import Source
from pyforth.vm.system import TO_IN, Variable, register
from pyforth.words.files import (
    BOTH,
    NO_FILE,
    compact,
    content_of,
    file_of,
    open_content,
    own_content,
    write_to,
)
from pyforth.words.output import digits

words = WordSet("block")

_COLUMNS, _LINES, _SIZE = 64, 16, 1024
_BUFFERS = 32
_MOST_BLOCKS = 2**32
_INVALID_BLOCK = -35
_DEFAULT_FILE = b"blocks.fb"

words.constant("buffers", "( -- 32 )", _BUFFERS, "How many block buffers there are.")
words.constant("c/l", "( -- 64 )", _COLUMNS, "The characters in a line of a block.")
words.constant("l/s", "( -- 16 )", _LINES, "The lines in a block.")
words.constant("chars/block", "( -- 1024 )", _SIZE, "The characters in a block.")
_LISTED = words.variable("scr", Variable(), "A variable with the block that was listed last.")
_OFFSET = words.variable(
    "block-offset offset", Variable(), "A variable with the number of a file's first block."
)


class _Buffer(NamedTuple):
    """Block u can be in buffer u mod 32 alone. A buffer gets its memory when it is first used."""

    address: int = 0
    place: int | None = None
    """Where in the file, in blocks, its content belongs."""
    changed: bool = False


class Screen(Source):
    """A block that is being loaded. Its `line` is the block's number."""

    __slots__ = ()


def _buffer(vm: Machine, slot: int) -> _Buffer:
    buffer: _Buffer = vm.notes.get(("buffer", slot), _Buffer())
    return buffer


def _open(vm: Machine, name: bytes) -> None:
    if not name:
        raise Throw(NO_FILE)
    flush(vm)
    vm.files.pop(vm.notes.get("blocks", 0), None)
    name = compact(name)
    content = own_content(vm, name, content_of(vm, name) or bytearray())
    vm.notes["blocks"] = open_content(vm, content, BOTH)


def _block_file(vm: Machine) -> int:
    if not vm.notes.get("blocks"):
        _open(vm, _DEFAULT_FILE)
    return int(vm.notes["blocks"])


def _index(vm: Machine, number: int) -> int:
    index = number - _OFFSET.get(vm.data)
    if not 0 <= index < _MOST_BLOCKS:
        raise Throw(_INVALID_BLOCK)
    return index


def _save(vm: Machine, slot: int) -> None:
    buffer = _buffer(vm, slot)
    if buffer.changed and buffer.place is not None:
        identity = _block_file(vm)
        file_of(vm, identity).position = _SIZE * buffer.place
        write_to(vm, identity, vm.read(buffer.address, _SIZE))
        vm.notes["buffer", slot] = buffer._replace(changed=False)


def _is_being_loaded(vm: Machine, address: int) -> bool:
    source: Source | None = vm.source
    while source and source.address != address:
        vm.charge(1)
        source = source.outer
    return source is not None


def _fetch(vm: Machine, number: int) -> int:
    """The address of a block's buffer, which becomes the current one."""
    index, identity = _index(vm, number), _block_file(vm)
    slot = vm.notes["current buffer"] = index % _BUFFERS
    address, held, _ = _buffer(vm, slot)
    vm.charge(4)
    if held != index:
        _save(vm, slot)
        if not address or _is_being_loaded(vm, address):
            address = vm.allocator.allocate(_SIZE)
        stored = file_of(vm, identity).content[_SIZE * index : _SIZE * (index + 1)]
        vm.write(address, bytes(stored).ljust(_SIZE))
        vm.notes["buffer", slot] = _Buffer(address, index)
    return address


@words.word("open-blocks", "( addr u -- )")
def open_blocks(vm: Machine) -> None:
    """Keep the blocks in the file with this name, which is made if there is none."""
    _open(vm, vm.pop_string())


@words.word("use", '( "file" -- )')
def use(vm: Machine) -> None:
    """Keep the blocks in this file."""
    _open(vm, vm.parse_name())


@words.word("get-block-fid", "( -- file )")
def get_block_file(vm: Machine) -> None:
    """The open file that holds the blocks. It is blocks.fb, unless another has been named."""
    vm.push(_block_file(vm))


@words.word("block buffer", "( u -- addr )")
def block(vm: Machine) -> None:
    """The address of a buffer with the 1,024 bytes of block u. It lasts until the next use."""
    vm.push(_fetch(vm, vm.pop()))


@words.word("update", "( -- )")
def update(vm: Machine) -> None:
    """Mark the block that was used last as changed, so that it will be saved."""
    if (slot := vm.notes.get("current buffer")) is not None:
        buffer = _buffer(vm, slot)
        vm.notes["buffer", slot] = buffer._replace(changed=buffer.place is not None)


def _is_changed(vm: Machine, number: int) -> bool:
    index = number - _OFFSET.get(vm.data)
    buffer = _buffer(vm, index % _BUFFERS)
    return buffer.place == index and buffer.changed


@words.word("updated?", "( u -- flag )")
def is_updated(vm: Machine) -> None:
    """True if block u is marked as changed, and has not been saved since."""
    vm.push(-_is_changed(vm, vm.pop()))


@words.word("save-buffers", "( -- )")
def save_buffers(vm: Machine) -> None:
    """Write the changed blocks to their file."""
    vm.charge(_BUFFERS)
    for slot in range(_BUFFERS):
        _save(vm, slot)


@words.word("empty-buffers", "( -- )")
def empty_buffers(vm: Machine) -> None:
    """Forget which blocks the buffers hold, and so lose the changes that were not saved."""
    vm.charge(_BUFFERS)
    for slot in range(_BUFFERS):
        if address := _buffer(vm, slot).address:
            vm.notes["buffer", slot] = _Buffer(address)


@words.word("flush", "( -- )")
def flush(vm: Machine) -> None:
    """Save the changed blocks, and empty the buffers."""
    save_buffers(vm)
    empty_buffers(vm)


@words.word("list", "( u -- )")
def list_block(vm: Machine) -> None:
    """Print a block as 16 numbered lines."""
    number = vm.pop()
    _LISTED.set(vm.data, number)
    state = b"" if _is_changed(vm, number) else b"not "
    vm.print(b"Screen %s %smodified     \n" % (digits(number, vm.base), state))
    text = vm.read(_fetch(vm, number), _SIZE)
    for line in range(_LINES):
        vm.print(b"%2s %s\n" % (digits(line, vm.base), text[_COLUMNS * line :][:_COLUMNS]))


# Loading


def turn_to(vm: Machine, screen: Screen, number: int) -> None:
    """Go on reading from the start of another block."""
    _show(vm, screen, number)
    TO_IN.set(vm.data, 0)


def _show(vm: Machine, screen: Screen, number: int) -> None:
    screen.address, screen.line = _fetch(vm, number), number
    screen.buffer, screen.start = vm.memory.locate(screen.address, _SIZE)
    screen.end, screen.token = screen.start + _SIZE, (screen.start, screen.start)


def skip_line(vm: Machine, screen: Screen) -> None:
    """Skip the rest of the 64 characters in which the last name began."""
    line = max(screen.token[0] - screen.start, 0) // _COLUMNS
    vm.parse_to(screen.start + _COLUMNS * (line + 1))


def _loading(vm: Machine) -> int:
    return vm.source.line if isinstance(vm.source, Screen) else 0


def _set_loading(vm: Machine, number: int) -> None:
    if isinstance(vm.source, Screen):
        _show(vm, vm.source, number)
    elif number:
        raise Throw(_INVALID_BLOCK)


words.constant(
    "blk",
    "( -- addr )",
    register(_loading, _set_loading),
    "A variable with the number of the block that is being loaded, or 0.",
)


def _load(vm: Machine, first: int, last: int) -> Routine:
    for number in range(first, last + 1):
        if not number:
            raise Throw(_INVALID_BLOCK)
        screen = Screen("*a block*", 0)
        _show(vm, screen, wrap(number))
        yield from read_source(vm, screen)


@words.word("load", "( u -- )")
def load(vm: Machine) -> Routine:
    """Interpret block u, which cannot be 0."""
    number = vm.pop()
    yield from _load(vm, number, number)


@words.word("thru", "( u1 u2 -- )")
def thru(vm: Machine) -> Routine:
    """Load the blocks from u1 to u2."""
    yield from _load(vm, *vm.pop_many(2))


@words.word("+load", "( n -- )")
def load_relative(vm: Machine) -> Routine:
    """Load the block that lies n after the one being loaded."""
    number = vm.pop() + _loading(vm)
    yield from _load(vm, number, number)


@words.word("+thru", "( n1 n2 -- )")
def thru_relative(vm: Machine) -> Routine:
    """Load the blocks that lie from n1 to n2 after the one being loaded."""
    first, last = vm.pop_many(2)
    yield from _load(vm, first + _loading(vm), last + _loading(vm))


@words.word("block-included", "( addr u -- )")
def block_included(vm: Machine) -> Routine:
    """Load block 1 of the file with this name, then go back to the blocks in use before."""
    name = vm.pop_string()
    flush(vm)
    before = vm.notes.pop("blocks", 0)
    try:
        _open(vm, name)
        yield from _load(vm, 1, 1)
        flush(vm)
    finally:
        vm.files.pop(vm.notes.get("blocks", 0), None)
        vm.notes["blocks"] = before
