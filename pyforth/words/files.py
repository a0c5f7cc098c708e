"""Files, which live in the machine's memory. Only a host can offer others, and only to be read."""

import re
from collections.abc import Callable

from pyforth.outer.interpreter import read_source
from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import MASK
from pyforth.vm.engine import call
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.limits import MAX_SOURCE
from pyforth.vm.machine import Machine
from pyforth.vm.source import LINE, File, Source
from pyforth.words.host import read_keyboard_line
from pyforth.words.output import captured

words = WordSet("file")

_READ, _BOTH, _WRITE = 0, 2, 4
_STDIN, _STDOUT, _STDERR, _FIRST_FILE = 0x3100, 0x3200, 0x3300, 0x3400
_NO_FILE, _BAD_FILE, _INVALID, _TOO_MANY = -514, -521, -534, -536
_MOST_FILES = 1000

_LIBRARY = {
    b"random.fs": b"""[undefined] random [if]  variable seed
: rnd ( -- x ) seed @ 272958469 * 1+ dup seed ! ;
: random ( n -- u ) rnd um* nip ;  [then]"""
}
"""What stands in for the files that come with gforth."""
_OTHER_LIBRARIES = re.compile(
    rb"(bits|complex|fsl-util|gray|mini-oof2?|objects|oof|regexp|string|tasker"
    rb"|(unix|compat|test)/.+)\.(fs|4th)"
)
_PRELOADED = {b"float.fs", b"search.fs", b"struct.fs"}
_PRELOADED_LATER = {b"string.fs", b"bits.fs"}

words.constant("r/o", "( -- mode )", _READ, "The access mode for reading a file.")
words.constant("r/w", "( -- mode )", _BOTH, "The access mode for reading and writing a file.")
words.constant("w/o", "( -- mode )", _WRITE, "The access mode for writing a file.")
words.primitive("bin", "( mode1 -- mode2 )", "mode2 = mode1 | 1", "Make an access mode binary.")
words.constant("stdin infile-id", "( -- file )", _STDIN, "Standard input.")
words.constant("stdout outfile-id", "( -- file )", _STDOUT, "Standard output.")
words.constant("stderr", "( -- file )", _STDERR, "Standard error, which a sandbox discards.")


def _claim(vm: Machine, size: int) -> None:
    vm.memory.require(size)
    vm.memory.elsewhere += size
    vm.charge(abs(size) >> 6)


def _content(vm: Machine, name: bytes) -> bytearray | None:
    if name in vm.contents:
        return vm.contents[name]
    offered = vm.host.read_file(name)
    offered = _LIBRARY.get(name) if offered is None else offered
    return None if offered is None else bytearray(offered)


def _open(vm: Machine, content: bytearray, mode: int) -> int:
    if len(vm.files) >= _MOST_FILES:
        raise Throw(_TOO_MANY)
    identity = max(vm.files, default=_FIRST_FILE) + 8
    vm.charge(8 + (len(vm.files) >> 3))
    vm.files[identity] = File(content, mode & ~1)
    return identity


def _file(vm: Machine, identity: int) -> File:
    if identity == vm.source.identity and vm.source.file:
        return vm.source.file
    if identity not in vm.files:
        raise Throw(errors.INVALID_ADDRESS)
    return vm.files[identity]


def _set_size(vm: Machine, content: bytearray, size: int) -> None:
    _claim(vm, max(size - len(content), 0))
    content[size:] = bytes(max(size - len(content), 0))


@words.word("create-file", "( addr u mode -- file ior )")
def create_file(vm: Machine) -> None:
    """Make an empty file with this name, and open it. Files exist only inside the sandbox."""
    mode, name = vm.pop(), vm.pop_string()
    if not name:
        vm.push(0, _NO_FILE)
        return
    if name not in vm.contents:
        _claim(vm, 256 + len(name))
    content = vm.contents.setdefault(name, bytearray())
    content.clear()
    vm.push(_open(vm, content, mode), 0)


@words.word("open-file", "( addr u mode -- file ior )")
def open_file(vm: Machine) -> None:
    """Open a file that exists."""
    mode, content = vm.pop(), _content(vm, vm.pop_string())
    vm.push(*((0, _NO_FILE) if content is None else (_open(vm, content, mode), 0)))


@words.word("close-file", "( file -- ior )")
def close_file(vm: Machine) -> None:
    """Close a file."""
    identity = vm.pop()
    if identity not in (_STDIN, _STDOUT, _STDERR) and vm.files.pop(identity, None) is None:
        raise Throw(errors.INVALID_ADDRESS)
    vm.push(0)


@words.word("delete-file", "( addr u -- ior )")
def delete_file(vm: Machine) -> None:
    """Delete a file."""
    vm.push(_NO_FILE if vm.contents.pop(vm.pop_string(), None) is None else 0)


@words.word("rename-file", "( addr1 u1 addr2 u2 -- ior )")
def rename_file(vm: Machine) -> None:
    """Give the file with the first name the second."""
    new, old = vm.pop_string(), vm.pop_string()
    found = old in vm.contents
    if found:
        _claim(vm, max(len(new) - len(old), 0))
        vm.contents[new] = vm.contents.pop(old)
    vm.push(0 if found else _NO_FILE)


@words.word("file-status", "( addr u -- mode ior )")
def file_status(vm: Machine) -> None:
    """ior is 0 if the file exists."""
    vm.push(*((0, _NO_FILE) if _content(vm, vm.pop_string()) is None else (_BOTH, 0)))


@words.word("file-size", "( file -- ud ior )")
def file_size(vm: Machine) -> None:
    """The size of a file in bytes."""
    vm.push(len(_file(vm, vm.pop()).content), 0, 0)


@words.word("file-position", "( file -- ud ior )")
def file_position(vm: Machine) -> None:
    """Where in a file the next read or write happens."""
    vm.push(_file(vm, vm.pop()).position, 0, 0)


def _with_offset(vm: Machine, action: Callable[[File, int], None]) -> None:
    file, offset = _file(vm, vm.pop()), vm.pop_double()
    if 0 <= offset < 2**40:
        action(file, offset)
    vm.push(0 if 0 <= offset < 2**40 else _INVALID)


def _seek(file: File, offset: int) -> None:
    file.position, file.ended = offset, False


@words.word("reposition-file", "( ud file -- ior )")
def reposition_file(vm: Machine) -> None:
    """Seek to a position in a file."""
    _with_offset(vm, _seek)


@words.word("resize-file", "( ud file -- ior )")
def resize_file(vm: Machine) -> None:
    """Truncate or extend a file."""
    _with_offset(vm, lambda file, size: _set_size(vm, file.content, size))


@words.word("flush-file", "( file -- ior )")
def flush_file(vm: Machine) -> None:
    """Write out what is buffered."""
    _write(vm, vm.pop(), b"")
    vm.push(0)


def _write(vm: Machine, identity: int, text: bytes) -> int:
    if identity == _STDOUT:
        vm.print(text)
    elif identity == _STDERR:
        vm.host.warn(text)
    elif identity == _STDIN or (file := _file(vm, identity)).mode == _READ:
        return _BAD_FILE
    elif text:
        end = file.position + len(text)
        _set_size(vm, file.content, max(end, len(file.content)))
        file.content[file.position : end] = text
        file.position = end
    return 0


@words.word("write-file", "( addr u file -- ior )")
def write_file(vm: Machine) -> None:
    """Write a string to a file."""
    vm.push(_write(vm, vm.pop(), vm.pop_string()))


@words.word("write-line", "( addr u file -- ior )")
def write_line(vm: Machine) -> None:
    """Write a string and a line end to a file."""
    vm.push(_write(vm, vm.pop(), vm.pop_string() + b"\n"))


@words.word("emit-file", "( char file -- ior )")
def emit_file(vm: Machine) -> None:
    """Write a character to a file."""
    vm.push(_write(vm, vm.pop(), bytes([vm.pop() & 0xFF])))


@words.word("outfile-execute", "( xt file -- )")
def outfile_execute(vm: Machine) -> Routine:
    """Execute xt with what it prints going to a file."""
    xt, identity = vm.pop_many(2)
    if identity == _STDOUT:
        yield from call(vm, xt)
        return
    text = bytearray()
    yield from captured(vm, xt, text)
    _write(vm, identity, bytes(text))


def _readable(vm: Machine, identity: int) -> File | None:
    if identity == _STDIN:
        return read_keyboard_line(vm)
    if identity in (_STDOUT, _STDERR):
        return None
    file = _file(vm, identity)
    return None if file.mode == _WRITE else file


def _take(vm: Machine, file: File, size: int) -> bytes:
    text = bytes(file.content[file.position : file.position + size])
    vm.charge(2 + (len(text) >> 5))
    file.position += len(text)
    file.ended |= len(text) < size
    return text


@words.word("read-file", "( addr u1 file -- u2 ior )")
def read_file(vm: Machine) -> None:
    """Read up to u1 bytes from a file. u2 is how many came."""
    address, room, identity = vm.pop_many(3)
    text = b""
    while (file := _readable(vm, identity)) and (
        more := _take(vm, file, (room & MASK) - len(text))
    ):
        text += more
    vm.write(address, text)
    vm.push(len(text), 0 if file else _BAD_FILE)


@words.word("read-line", "( addr u1 file -- u2 flag ior )")
def read_line(vm: Machine) -> None:
    """Read a line of up to u1 characters from a file. The flag is false at the end of the file."""
    address, room, identity = vm.pop_many(3)
    file = _readable(vm, identity)
    if file is None or file.position >= len(file.content):
        vm.push(0, 0, 0 if file else _BAD_FILE)
        if file:
            file.ended = True
        return
    room = min(room & MASK, len(file.content) + 1)
    match = LINE.match(file.content, file.position, file.position + room + 1)
    assert match
    line = match[1][:room]
    file.position = match.end() if len(line) < room else file.position + room
    vm.write(address, line)
    vm.push(len(line), -1, 0)


@words.word("key-file", "( file -- char )")
def key_file(vm: Machine) -> None:
    """Read a character from a file."""
    file = _readable(vm, vm.pop())
    vm.push((_take(vm, file, 1) or b"\4")[0] if file else 4)


@words.word("file-eof?", "( file -- flag )")
def at_end(vm: Machine) -> None:
    """True once a read has met the end of a file."""
    file = _readable(vm, vm.pop())
    vm.push(-bool(file and file.ended))


def _required(vm: Machine, name: bytes) -> bytearray:
    content = _content(vm, name)
    if content is None:
        raise Throw(_NO_FILE)
    return content


@words.word("slurp-file", "( addr1 u1 -- addr2 u2 )")
def slurp_file(vm: Machine) -> None:
    """The whole content of the file with this name."""
    vm.push_string(bytes(_required(vm, vm.pop_string())))


@words.word("slurp-fid", "( file -- addr u )")
def slurp_open_file(vm: Machine) -> None:
    """The rest of an open file."""
    identity, parts = vm.pop(), []
    while (file := _readable(vm, identity)) and (more := _take(vm, file, MAX_SOURCE)):
        parts.append(more)
    vm.push_string(b"".join(parts))


def _interpret_file(vm: Machine, identity: int, name: str) -> Routine:
    file = _file(vm, identity)
    if len(file.content) > MAX_SOURCE:
        raise Halt("limit", f"Source is longer than the limit of {MAX_SOURCE} bytes")
    try:
        yield from read_source(vm, Source(name, identity, file))
    finally:
        vm.files.pop(identity, None)


@words.word("include-file", "( file -- )")
def include_file(vm: Machine) -> Routine:
    """Interpret an open file, and close it."""
    yield from _interpret_file(vm, vm.pop(), "*a file*")


def include(vm: Machine, name: bytes, once: bool = False) -> Routine:
    path = name if name in vm.contents else vm.host.locate(name, vm.source.name)
    done = vm.notes.get("included", frozenset())
    if _content(vm, path) is None:
        if name in _PRELOADED or (vm.dialect.preloads_more and name in _PRELOADED_LATER):
            return
        if _OTHER_LIBRARIES.fullmatch(name):
            shown = name[:100].decode(errors="replace")
            raise Halt("unsupported", f"{shown} is a gforth library that this sandbox lacks", shown)
    if not once or path not in done:
        identity = _open(vm, _required(vm, path), _READ)
        vm.charge(len(done) >> 2)
        vm.notes["included"] = done | {path}
        yield from _interpret_file(vm, identity, path.decode(errors="surrogateescape"))


@words.word("included", "( addr u -- )")
def included(vm: Machine) -> Routine:
    """Interpret the file with this name."""
    yield from include(vm, vm.pop_string())


@words.word("include", '( "file" -- )')
def include_named(vm: Machine) -> Routine:
    """Load a source file."""
    yield from include(vm, vm.require_name())


@words.word("required", "( addr u -- )")
def required(vm: Machine) -> Routine:
    """Like included, unless the file has been loaded already."""
    yield from include(vm, vm.pop_string(), once=True)


@words.word("require needs", '( "file" -- )')
def require(vm: Machine) -> Routine:
    """Load a source file, unless it has been loaded already."""
    yield from include(vm, vm.require_name(), once=True)
