"""Loading source files, and the paths on which they are looked for.

A path is a string variable that holds folders, with a zero byte between them.
"""

import fnmatch
import posixpath
import re
from collections.abc import Iterator

from pyforth import library
from pyforth.outer.interpreter import read_source
from pyforth.outer.registry import WordSet, builtin
from pyforth.vm.engine import call
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.limits import MAX_SOURCE
from pyforth.vm.machine import Machine, allowed
from pyforth.vm.source import Source
from pyforth.vm.system import Variable
from pyforth.words.dynamic import assign, string_in
from pyforth.words.files import NO_FILE, READ, compact, content_of, file_of, open_content

words = WordSet("file")

_SOURCE_PATH = Variable()
"""It is 0 until the program asks for it, and stands for the default until then."""
_ABSOLUTE = re.compile(rb"[/~]|\./|.:", re.DOTALL)
_IN_LIBRARY = library.FOLDER + b"/"
_LONGEST_PATTERN = 4096


def _default_folders(vm: Machine) -> list[bytes]:
    named = vm.host.environment(b"GFORTHPATH") or b""
    return [b".", *filter(None, named.split(b":")), library.FOLDER]


def _folders(vm: Machine, path: int) -> list[bytes]:
    if path == _SOURCE_PATH.address and not _SOURCE_PATH.get(vm.data):
        return _default_folders(vm)
    text = string_in(vm, path)
    vm.charge(8 * text.count(0))
    return text.split(b"\0") if text else []


def _expanded(vm: Machine, name: bytes) -> bytes:
    """`./` is the folder of the file being read, `~+/` the working folder and `~/` the home."""
    first, _, rest = name.partition(b"/")
    if first == b".":
        folder = posixpath.dirname(vm.source.in_file().name.encode(errors="surrogateescape"))
        name = posixpath.join(folder, rest)
    elif first == b"~+":
        name = rest
    elif first == b"~":
        name = posixpath.join(vm.host.environment(b"HOME") or first, rest)
    return compact(name)


def _candidates(vm: Machine, name: bytes, path: int) -> Iterator[bytes]:
    if _ABSOLUTE.match(name):
        yield _expanded(vm, name)
    else:
        for folder in _folders(vm, path):
            yield _expanded(vm, posixpath.join(folder, name))
    if path == _SOURCE_PATH.address:
        yield compact(name)


def _find(vm: Machine, name: bytes, path: int) -> tuple[bytes, bytearray]:
    for place in _candidates(vm, name, path):
        if place.startswith(_IN_LIBRARY):
            text = library.read(place.removeprefix(_IN_LIBRARY), vm.dialect)
            content = None if text is None else bytearray(text)
        else:
            content = content_of(vm, place)
        if content is not None:
            return place, content
    if library.is_lacking(name):
        shown = name[:100].decode(errors="replace")
        raise Halt("unsupported", f"{shown} is a gforth library that this sandbox lacks", shown)
    raise Throw(NO_FILE)


def _file_source(vm: Machine, identity: int, name: str) -> Source:
    file = file_of(vm, identity)
    if len(file.content) > MAX_SOURCE:
        raise Halt("limit", f"Source is longer than the limit of {MAX_SOURCE} bytes")
    return Source(name, identity, file)


def _interpret_file(vm: Machine, identity: int, name: str) -> Routine:
    source = _file_source(vm, identity, name)
    try:
        yield from read_source(vm, source)
    finally:
        vm.files.pop(identity, None)


@words.word("include-file", "( file -- )")
def include_file(vm: Machine) -> Routine:
    """Interpret an open file, and close it."""
    yield from _interpret_file(vm, vm.pop(), "*a file*")


@words.word("execute-parsing-file", "( file xt -- )")
def execute_parsing_file(vm: Machine) -> Routine:
    """Execute xt with an open file as its input, which refill reads. Then close the file."""
    identity, xt = vm.pop_many(2)
    source = _file_source(vm, identity, "*a file*")
    vm.enter_source(source)
    try:
        yield from call(vm, xt)
    finally:
        vm.leave_source(source)
        vm.files.pop(identity, None)


def _borrow_words(vm: Machine, names: str) -> None:
    for name in names.split():
        if ban := vm.dictionary.banned.get(name.encode()):
            allowed(ban)
        if vm.dictionary.builtins.find(name.encode()) is None:
            vm.rename(builtin(name), name.encode())


def _is_included(vm: Machine, place: bytes) -> bool:
    """The file that the host began with is in no list, and counts while it is being read."""
    source = vm.source
    while source.outer and source.outer.name:
        source = source.outer
    first = compact(source.name.encode(errors="surrogateescape"))
    return place == first or place in vm.notes.get("included", ())


def include(vm: Machine, name: bytes, once: bool = False) -> Routine:
    place, content = _find(vm, name, _SOURCE_PATH.address)
    if once and _is_included(vm, place):
        return
    done = vm.notes.get("included", frozenset())
    vm.notes["included"] = done | {place}
    if place.startswith(_IN_LIBRARY) and not content:
        _borrow_words(vm, library.LENT_WORDS.get(place.removeprefix(_IN_LIBRARY), ""))
        return
    identity = open_content(vm, content, READ)
    vm.charge(len(done) >> 2)
    yield from _interpret_file(vm, identity, place.decode(errors="surrogateescape"))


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


@words.word("included?", "( addr u -- flag )")
def is_included(vm: Machine) -> None:
    """True if a file was loaded from exactly this place."""
    vm.push(-_is_included(vm, vm.pop_string()))


@words.word(".included", "( -- )")
def print_included(vm: Machine) -> None:
    """List the files that have been loaded."""
    for place in sorted(vm.notes.get("included", ())):
        vm.charge(4)
        vm.print(b"\n" + place)


# Paths


@words.word("fpath", "( -- path )")
def source_path(vm: Machine) -> None:
    """The path on which include and require look for a file."""
    if not _SOURCE_PATH.get(vm.data):
        assign(vm, _SOURCE_PATH.address, b"\0".join(_default_folders(vm)))
    vm.push(_SOURCE_PATH.address)


@words.word("clear-path", "( path -- )")
def clear_path(vm: Machine) -> None:
    """Empty a path. A variable can serve as one."""
    assign(vm, vm.pop(), b"")


def _add_folder(vm: Machine, path: int, folder: bytes) -> None:
    assign(vm, path, b"\0".join([*_folders(vm, path), folder]))


@words.word("also-path", "( addr u path -- )")
def also_path(vm: Machine) -> None:
    """Add a folder to the end of a path."""
    _add_folder(vm, vm.pop(), vm.pop_string())


@words.word("path+", '( path "folder" -- )')
def path_plus(vm: Machine) -> None:
    """Add the folder that follows to the end of a path."""
    _add_folder(vm, vm.pop(), vm.parse_name())


@words.word("path=", '( path "folders" -- )')
def set_path(vm: Machine) -> None:
    """Replace the folders of a path. They are written with | between them."""
    assign(vm, vm.pop(), vm.parse_name().replace(b"|", b"\0"))


@words.word(".path", "( path -- )")
def print_path(vm: Machine) -> None:
    """Print the folders of a path."""
    vm.print(b"".join(folder + b" " for folder in _folders(vm, vm.pop())))


def _on_source_path(name: str, effect: str, doc: str, other: str) -> None:
    def act(vm: Machine) -> None:
        source_path(vm)
        builtin(other).operand(vm)

    act.__doc__ = doc
    words.word(name, effect)(act)


@words.word("open-path-file", "( addr1 u1 path -- file addr2 u2 0 | ior )")
def open_path_file(vm: Machine) -> None:
    """Find a file on a path and open it for reading. The string is where it was found."""
    path, name = vm.pop(), vm.pop_string()
    try:
        place, content = _find(vm, name, path)
    except Throw as throw:
        vm.push(throw.code)
    else:
        vm.push(open_content(vm, content, READ))
        vm.push_string(place)
        vm.push(0)


@words.word("file>path", "( addr1 u1 path -- addr2 u2 )")
def file_on_path(vm: Machine) -> None:
    """Where on a path a file is. It throws if there is none."""
    path = vm.pop()
    vm.push_string(_find(vm, vm.pop_string(), path)[0])


for _declaration in (
    (".fpath", "( -- )", "Print the folders in which source files are looked for.", ".path"),
    ("fpath+", '( "folder" -- )', "Look for source files in this folder too.", "path+"),
    ("fpath=", '( "folders" -- )', "Look for source files in these folders alone.", "path="),
    ("file>fpath", "( addr1 u1 -- addr2 u2 )", "Where include would find a file.", "file>path"),
    (
        "open-fpath-file",
        "( addr1 u1 -- file addr2 u2 0 | ior )",
        "Open the file that include would find.",
        "open-path-file",
    ),
):
    _on_source_path(*_declaration)


# Names of files


@words.word("absolute-file? absolut-path?", "( addr u -- flag )")
def is_absolute(vm: Machine) -> None:
    """True if a file's name is not looked for on a path: it starts with /, ~, ./ or a drive."""
    vm.push(-bool(_ABSOLUTE.match(vm.pop_string())))


@words.word("compact-filename", "( addr u1 -- addr u2 )")
def compact_filename(vm: Machine) -> None:
    """Take the needless . and .. out of a file's name, in place."""
    address, size = vm.pop_many(2)
    name = compact(vm.read(address, size))
    vm.write(address, name)
    vm.push(address, len(name))


@words.word("extractpath", "( addr u1 -- addr u2 )")
def extract_path(vm: Machine) -> None:
    """The part of a file's name before its last slash."""
    address, size = vm.pop_many(2)
    vm.push(address, max(vm.read(address, size).rfind(b"/"), 0))


@words.word("filename-match", "( addr1 u1 addr2 u2 -- flag )")
def filename_match(vm: Machine) -> None:
    """True if the first string fits the second, a pattern with the wildcards *, ? and [...]."""
    pattern, name = vm.pop_string()[:_LONGEST_PATTERN], vm.pop_string()
    vm.charge(200 + 40 * len(pattern) + (len(pattern) * len(name) >> 4))
    regex = fnmatch.translate(pattern.decode("latin-1"))
    vm.push(-bool(re.match(regex, name.decode("latin-1"))))
