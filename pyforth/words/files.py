"""Files, which live in the machine's memory. Only a host can offer others, and only to be read."""

import posixpath
from collections.abc import Callable
from typing import Any, Self, SupportsIndex

from pyforth.outer.registry import WordSet, nameless
from pyforth.vm import errors
from pyforth.vm.cells import MASK
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import Routine, native
from pyforth.vm.limits import MAX_SOURCE
from pyforth.vm.machine import Machine
from pyforth.vm.source import LINE, File
from pyforth.vm.system import register
from pyforth.words.host import key_waiting, read_keyboard_line
from pyforth.words.output import captured

words = WordSet("file")

READ, BOTH, _WRITE = 0, 2, 4
_ACCESS = 6
"""The bits of a mode that tell those three apart."""
_STDIN, _STDOUT, _STDERR, _FIRST_FILE = 0x3100, 0x3200, 0x3300, 0x3400
NO_FILE, _BAD_FILE, _INVALID, _TOO_MANY = -514, -521, -534, -536
_MOST_FILES = 1000

words.constant("r/o", "( -- mode )", READ, "The access mode for reading a file.")
words.constant("r/w", "( -- mode )", BOTH, "The access mode for reading and writing a file.")
words.constant("w/o", "( -- mode )", _WRITE, "The access mode for writing a file.")
words.primitive("bin", "( mode1 -- mode2 )", "mode2 = mode1 | 1", "Make an access mode binary.")
words.primitive(
    "+fmode",
    "( mode1 permissions -- mode2 )",
    "mode2 = mode1 | ((permissions ^ 438) & 511) << 4",
    "Add the nine permission bits for create-file to an access mode.",
)
words.constant("stdin infile-id", "( -- file )", _STDIN, "Standard input.")
words.constant("stdout", "( -- file )", _STDOUT, "Standard output.")
words.constant("stderr", "( -- file )", _STDERR, "Standard error, which a sandbox discards.")


def _claim(vm: Machine, size: int) -> None:
    vm.memory.require(size)
    vm.memory.elsewhere += size
    vm.charge(abs(size) >> 6)


def compact(name: bytes) -> bytes:
    """One spelling for all that name the same file."""
    return posixpath.normpath(name) if b"/" in name else name


def _pop_name(vm: Machine) -> bytes:
    return compact(vm.pop_string())


def content_of(vm: Machine, name: bytes) -> bytearray | None:
    if name in vm.contents:
        return vm.contents[name]
    offered = None if ("deleted", name) in vm.notes else vm.host.read_file(name)
    return None if offered is None else bytearray(offered)


def own_content(vm: Machine, name: bytes, start: bytearray) -> bytearray:
    """The machine's own file of this name, which has this content if there was none."""
    if name not in vm.contents:
        _claim(vm, 256 + len(name) + len(start))
        vm.notes.pop(("deleted", name), None)
    return vm.contents.setdefault(name, start)


def _remove(vm: Machine, name: bytes) -> bytearray | None:
    """A file of the host's stays there, and is hidden from now on."""
    content = content_of(vm, name)
    if content is not None:
        vm.contents.pop(name, None)
        if vm.host.read_file(name) is not None:
            vm.notes["deleted", name] = True
    return content


def open_content(vm: Machine, content: bytearray, mode: int) -> int:
    if len(vm.files) >= _MOST_FILES:
        raise Throw(_TOO_MANY)
    identity = max(vm.files, default=_FIRST_FILE) + 8
    vm.charge(8 + (len(vm.files) >> 3))
    vm.files[identity] = File(content, mode & _ACCESS)
    return identity


def file_of(vm: Machine, identity: int) -> File:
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
    mode, name = vm.pop(), _pop_name(vm)
    if not name:
        vm.push(0, NO_FILE)
        return
    content = own_content(vm, name, bytearray())
    content.clear()
    vm.push(open_content(vm, content, mode), 0)


@words.word("open-file", "( addr u mode -- file ior )")
def open_file(vm: Machine) -> None:
    """Open a file that exists."""
    mode, name = vm.pop(), _pop_name(vm)
    content = content_of(vm, name)
    if content is not None and mode & _ACCESS != READ:
        content = own_content(vm, name, content)
    vm.push(*((0, NO_FILE) if content is None else (open_content(vm, content, mode), 0)))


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
    vm.push(NO_FILE if _remove(vm, _pop_name(vm)) is None else 0)


@words.word("rename-file", "( addr1 u1 addr2 u2 -- ior )")
def rename_file(vm: Machine) -> None:
    """Give the file with the first name the second."""
    new, old = _pop_name(vm), _pop_name(vm)
    content = content_of(vm, old)
    if content is not None:
        _claim(vm, max(len(new) - len(old), 0))
        own_content(vm, old, content)
        _remove(vm, old)
        vm.notes.pop(("deleted", new), None)
        vm.contents[new] = content
    vm.push(NO_FILE if content is None else 0)


@words.word("file-status", "( addr u -- mode ior )")
def file_status(vm: Machine) -> None:
    """ior is 0 if the file exists."""
    vm.push(*((0, NO_FILE) if content_of(vm, _pop_name(vm)) is None else (BOTH, 0)))


@words.word("file-size", "( file -- ud ior )")
def file_size(vm: Machine) -> None:
    """The size of a file in bytes."""
    vm.push(len(file_of(vm, vm.pop()).content), 0, 0)


@words.word("file-position", "( file -- ud ior )")
def file_position(vm: Machine) -> None:
    """Where in a file the next read or write happens."""
    vm.push(file_of(vm, vm.pop()).position, 0, 0)


def _with_offset(vm: Machine, action: Callable[[File, int], None]) -> None:
    file, offset = file_of(vm, vm.pop()), vm.pop_double()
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
    write_to(vm, vm.pop(), b"")
    vm.push(0)


def write_to(vm: Machine, identity: int, text: bytes) -> int:
    if identity == _STDOUT:
        output = vm.output
        vm.output = output.plain if isinstance(output, _Diverted) else output
        try:
            vm.print(text)
        finally:
            vm.output = output
    elif identity == _STDERR:
        vm.host.warn(text)
    elif identity == _STDIN or (file := file_of(vm, identity)).mode == READ:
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
    vm.push(write_to(vm, vm.pop(), vm.pop_string()))


@words.word("write-line", "( addr u file -- ior )")
def write_line(vm: Machine) -> None:
    """Write a string and a line end to a file."""
    vm.push(write_to(vm, vm.pop(), vm.pop_string() + b"\n"))


@words.word("emit-file", "( char file -- ior )")
def emit_file(vm: Machine) -> None:
    """Write a character to a file."""
    vm.push(write_to(vm, vm.pop(), bytes([vm.pop() & 0xFF])))


class _Diverted(bytearray):
    """Stands in for the machine's output, and hands on what it gets.

    Compiled code prints too, so this charges no steps.
    """

    def __init__(self, vm: Machine, identity: int, plain: bytearray) -> None:
        self._vm, self.identity, self.plain = vm, identity, plain
        self._file = None if identity == _STDERR else file_of(vm, identity)

    def __iadd__(self, text: Any) -> Self:  # type: ignore[misc]
        if self._file is None:
            self._vm.host.warn(bytes(text))
        else:
            content, start = self._file.content, self._file.position
            self._vm.memory.hold(max(start + len(text) - len(content), 0))
            content += bytes(max(start - len(content), 0))
            content[start : start + len(text)] = text
            self._file.position += len(text)
        return self

    def append(self, byte: SupportsIndex) -> None:
        self.__iadd__(bytes([byte]))


def _output_file(vm: Machine) -> int:
    return vm.output.identity if isinstance(vm.output, _Diverted) else _STDOUT


def _divert(vm: Machine, identity: int) -> None:
    plain = vm.output.plain if isinstance(vm.output, _Diverted) else vm.output
    vm.output = plain if identity == _STDOUT else _Diverted(vm, identity, plain)


@native("outfile-id", "address")
def _OUTPUT_FILE(vm: Machine, s: list[int], address: int, following: int) -> int:
    vm.push(_output_file(vm))
    return following


words.declare(
    "outfile-id",
    "( -- file )",
    "A value with the file that printing goes to: standard output, until `to` changes it.",
    nameless(_OUTPUT_FILE, register(_output_file, _divert), "outfile-id", kind="value"),
)


@words.word("outfile-execute", "( xt file -- )")
def outfile_execute(vm: Machine) -> Routine:
    """Execute xt with what it prints going to a file."""
    xt, identity = vm.pop_many(2)
    if identity == _STDOUT:
        yield from call(vm, xt)
        return
    text = bytearray()
    yield from captured(vm, xt, text)
    write_to(vm, identity, bytes(text))


def _readable(vm: Machine, identity: int) -> File | None:
    if identity == _STDIN:
        return read_keyboard_line(vm)
    if identity in (_STDOUT, _STDERR):
        return None
    file = file_of(vm, identity)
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


def pop_whole_file(vm: Machine) -> bytes:
    content = content_of(vm, _pop_name(vm))
    if content is None:
        raise Throw(NO_FILE)
    return bytes(content)


@words.word("slurp-file", "( addr1 u1 -- addr2 u2 )")
def slurp_file(vm: Machine) -> None:
    """The whole content of the file with this name."""
    vm.push_string(pop_whole_file(vm))


def rest_of(vm: Machine, identity: int) -> bytes:
    parts = []
    while (file := _readable(vm, identity)) and (more := _take(vm, file, MAX_SOURCE)):
        parts.append(more)
    return b"".join(parts)


@words.word("slurp-fid", "( file -- addr u )")
def slurp_open_file(vm: Machine) -> None:
    """The rest of an open file."""
    vm.push_string(rest_of(vm, vm.pop()))


@words.word("key?-file", "( file -- flag )")
def can_read(vm: Machine) -> None:
    """True if a character can be read from a file without waiting."""
    identity = vm.pop()
    if identity == _STDIN:
        key_waiting(vm)
    else:
        file = _readable(vm, identity)
        vm.push(-bool(file and file.position < len(file.content)))


@words.word("infile-execute", "( xt file -- )")
def infile_execute(vm: Machine) -> Routine:
    """Execute xt with key and accept reading from a file."""
    xt, identity = vm.pop_many(2)
    before = vm.notes.get("infile")
    if identity != _STDIN:
        file_of(vm, identity)
        vm.notes["infile"] = identity
    try:
        yield from call(vm, xt)
    finally:
        vm.notes["infile"] = before
