"""Strings in memory: comparing, searching, slicing and building."""

from pyforth.outer.registry import WordSet
from pyforth.vm.cells import wrap
from pyforth.vm.errors import INVALID_ADDRESS, Overrun, Throw
from pyforth.vm.instructions import APPLY, TWO_LITERALS, Routine
from pyforth.vm.machine import Machine
from pyforth.vm.memory import DATA_BASE
from pyforth.vm.op import WRAPS, helper
from pyforth.vm.system import IMAGE, reserve
from pyforth.vm.template import SHORTCUTS
from pyforth.words.memory import NO_MEMORY, new_block
from pyforth.words.output import captured
from pyforth.words.parsing import counted

words = WordSet("string")
primitive = words.primitive

for _name, _code, _what in (
    ("bl", 32, "a space, or blank"),
    ("#bell", 7, "the bell"),
    ("#bs", 8, "backspace"),
    ("#tab", 9, "a tab"),
    ("#lf", 10, "a line feed"),
    ("#ff", 12, "a form feed"),
    ("#cr", 13, "a carriage return"),
    ("#esc", 27, "escape"),
    ("#del", 127, "delete"),
    ("#eof", 4, "the end of input"),
):
    words.constant(_name, f"( -- {_code} )", _code, f"The character code of {_what}.")

_NEWLINE = reserve(8)
IMAGE[_NEWLINE] = ord("\n")
words.op(
    "newline", "( -- addr u )", "A line end, as a string.", TWO_LITERALS, (DATA_BASE + _NEWLINE, 1)
)

primitive(
    "count c@+",
    "( addr1 -- addr2 n )",
    "n = load_B(addr1); addr2 = addr1 + 1",
    "Turn a counted string into an address and a length.",
)
primitive(
    "/string",
    "( addr1 n1 n -- addr2 n2 )",
    "addr2 = addr1 + n; n2 = n1 - n",
    "Remove n characters from the front of a string: a substring.",
    ring=WRAPS,
)
primitive(
    "+string",
    "( addr1 n1 -- addr2 n2 )",
    "addr2 = addr1 + 1; n2 = n1 - 1",
    "Remove the first character of a string.",
    ring=WRAPS,
)
primitive(
    "safe/string",
    "( addr1 u1 n -- addr2 u2 )",
    "step = 0 if n < 0 else n if n < u1 else u1; addr2 = wrap(addr1 + step); u2 = u1 - step",
    "Like /string, but never past either end.",
)
primitive(
    "toupper",
    "( char1 -- char2 )",
    "c = char1 if vm.dialect.toupper_takes_cell else char1 & 255;"
    " char2 = c - 32 if 97 <= c <= 122 else c",
    "Convert an ASCII letter to upper case.",
)


@helper
def text_at(vm: Machine, address: int, size: int) -> bytes:
    return vm.memory.read(address, size)


# A word that stops at a match or a difference never reads the rest, so a length may be too great.


@helper
def head_at(vm: Machine, address: int, size: int) -> bytes:
    try:
        return vm.memory.read(address, size)
    except (Throw, Overrun):
        return vm.memory.read(address, vm.memory.readable(address, size))


@helper
def head_extent(vm: Machine, address: int, size: int) -> int:
    return 2 + (vm.memory.readable(address, size) >> 5)


SHORTCUTS.update(text_at="bytes", head_at="bytes", head_extent="2 + ({size} >> 5)")


@helper
def ordering(first: bytes, second: bytes) -> int:
    return (first > second) - (first < second)


@helper
def require_difference(first: bytes, size1: int, second: bytes, size2: int) -> None:
    """Fault unless the heads of two strings settle their order."""
    shared = min(len(first), len(second))
    if shared < min(size1, size2) and first[:shared] == second[:shared]:
        raise Throw(INVALID_ADDRESS)


_FAULT = f"throw({INVALID_ADDRESS})"
_CUT = "len(a) + len(b) < u1 + u2"
_DIFFERENT = f"if {_CUT}: require_difference(a, u1, b, u2)"


def _pairwise(names: str, results: str, code: str, doc: str, check: str = _DIFFERENT) -> None:
    primitive(
        names,
        f"( addr1 u1 addr2 u2 -- {results} )",
        f"a = head_at(vm, addr1, u1); b = head_at(vm, addr2, u2); {code}; {check}",
        doc,
        cost="head_extent(vm, addr1, u1) + head_extent(vm, addr2, u2)",
    )


_pairwise("compare", "n", "n = ordering(a, b)", "Compare two strings: 0 if equal, else -1 or 1.")
_pairwise("capscompare", "n", "n = ordering(a.upper(), b.upper())", "Compare, ignoring case.")
_pairwise("str=", "flag", "flag = a == b", "True if two strings are equal.")
_pairwise("str<", "flag", "flag = a < b", "True if the first string sorts before the second.")
_pairwise("string-prefix?", "flag", "flag = a.startswith(b)", "Does string 1 start with string 2?")
_pairwise(
    "string-suffix?",
    "flag",
    "flag = a.endswith(b)",
    "Does string 1 end with string 2?",
    f"if {_CUT}: {_FAULT}",
)
_pairwise(
    "capsstring-prefix?",
    "flag",
    "flag = a.upper().startswith(b.upper())",
    "Like string-prefix?, ignoring case.",
)
_FOUND = "flag = at >= 0; addr3 = addr1 + at if at > 0 else addr1; u3 = u1 - at if at > 0 else u1"
_MATCHED = f"if len(b) < u2 or (at < 0 and len(a) < u1): {_FAULT}"
_pairwise(
    "search",
    "addr3 u3 flag",
    f"at = a.find(b); {_FOUND}",
    "Find a substring. Gives the rest of string 1 from the match and true, or all of it and false.",
    _MATCHED,
)
_pairwise(
    "capssearch",
    "addr3 u3 flag",
    f"at = a.upper().find(b.upper()); {_FOUND}",
    "Like search, ignoring case.",
    _MATCHED,
)


@helper
def as_byte(char: int) -> bytes:
    """The character as a string, which is empty if no byte equals it."""
    return bytes([char]) if 0 <= char < 256 else b""


def _slicing(names: str, effect: str, code: str, doc: str) -> None:
    primitive(names, effect, f"a = text_at(vm, addr, u); {code}", doc, cost="extent(vm, addr, u)")


def _seeking(names: str, code: str, doc: str) -> None:
    """The code sets `at` to the offset where the word stops for `c`, or to the length of `a`."""
    primitive(
        names,
        "( addr u char -- addr2 u2 )",
        "c = char if 0 <= char < 256 else char & vm.dialect.scan_mask;"
        f"a = head_at(vm, addr, u); {code}; if at == len(a) < u: {_FAULT};"
        "addr2 = addr + at; u2 = u - at",
        doc,
        cost="head_extent(vm, addr, u)",
    )


_slicing(
    "-trailing",
    "( addr u -- addr n )",
    "n = len(a.rstrip(as_byte(32)))",
    "Trim the spaces from the end of a string.",
)
_slicing("-zeros", "( addr u -- addr n )", "n = len(a.rstrip(as_byte(48)))", "Trim trailing zeros.")
_seeking(
    "skip",
    "at = len(a) - len(a.lstrip(as_byte(c)))",
    "Remove each leading occurrence of a character from a string.",
)
_seeking(
    "scan",
    "at = a.find(c) % (len(a) + 1) if 0 <= c < 256 else len(a)",
    "Find a character: the rest of the string from its first occurrence, or length 0.",
)
_slicing(
    "scan-back",
    "( addr u char -- addr n )",
    "n = a.rfind(char) + 1 if 0 <= char < 256 else 0",
    "Shorten a string to end with the last occurrence of a character.",
)
_slicing(
    "dirname",
    "( addr u -- addr n )",
    "n = a.rfind(47) + 1",
    "The part of a path up to and including its last slash.",
)
_slicing(
    "basename",
    "( addr u -- addr2 n )",
    "n = u - a.rfind(47) - 1; addr2 = addr + u - n",
    "The part of a path after its last slash.",
)
_slicing(
    "$split",
    "( addr u char -- addr n1 addr2 n2 )",
    "at = a.find(char & 255); n1 = u if at < 0 else at; n2 = 0 if at < 0 else u - at - 1;"
    "addr2 = addr + u - n2",
    "Split a string at the first occurrence of a character, into the parts before and after.",
)


primitive(
    "nosplit?",
    "( addr1 n1 addr2 n2 -- addr1 n1 addr2 n2 flag )",
    "flag = addr1 + n1 == addr2",
    "After $split: true if the character was not in the string.",
)
primitive(
    "capscomp",
    "( addr1 u addr2 -- n )",
    "n = ordering(text_at(vm, addr1, u).upper(), text_at(vm, addr2, u).upper())",
    "Compare two strings of the same length, ignoring case.",
    cost="2 * extent(vm, addr1, u)",
)


@words.word("place", "( addr u c-addr -- )")
def place(vm: Machine) -> None:
    """Store a string at c-addr as a counted string."""
    target = vm.pop()
    vm.write(target, counted(vm.pop_string()))


@words.word("+place", "( addr u c-addr -- )")
def plus_place(vm: Machine) -> None:
    """Append a string to the counted string at c-addr."""
    target = vm.pop()
    vm.write(target, counted(vm.read(target + 1, vm.read(target, 1)[0]) + vm.pop_string()))


@words.word("insert", "( addr1 u1 addr2 u2 -- )")
def insert(vm: Machine) -> None:
    """Insert the first string at the start of a buffer. What is pushed past its end is lost."""
    address, size = vm.pop_many(2)
    vm.write(address, (vm.pop_string() + vm.read(address, size))[:size])


@words.word("delete", "( addr u1 u2 -- )")
def delete(vm: Machine) -> None:
    """Delete u2 characters from the start of a buffer, and pad its end with spaces."""
    address, size, count = vm.pop_many(3)
    vm.write(address, vm.read(address, size)[max(count, 0) :].ljust(size))


@words.word("s+", "( addr1 u1 addr2 u2 -- addr3 u3 )")
def concatenate(vm: Machine) -> None:
    """Concatenate two strings into a newly allocated one."""
    second = vm.pop_string()
    vm.push_string(vm.pop_string() + second)


@words.word("save-mem", "( addr1 u -- addr2 u )")
def save_mem(vm: Machine) -> None:
    """Copy a string to a newly allocated block."""
    vm.push_string(vm.pop_string())


@words.word("save-mem-dict", "( addr1 u -- addr2 u )")
def save_in_dictionary(vm: Machine) -> None:
    """Copy a string to data space."""
    text = vm.pop_string()
    vm.push(vm.append(text), len(text))


@words.word("extend-mem", "( addr1 u1 u -- addr addr2 u2 )")
def extend_mem(vm: Machine) -> None:
    """Grow an allocated block by u bytes. Gives the new part's address, then the whole block."""
    old, size, more = vm.pop_many(3)
    address = new_block(vm, size + more, old)
    if not address:
        raise Throw(NO_MEMORY)
    vm.push(wrap(address + size), address, wrap(size + more))


@words.word("append", "( addr1 u1 addr2 u2 -- addr3 u3 )")
def append(vm: Machine) -> None:
    """Append the second string to the first, which must be allocated, and may move."""
    tail = vm.pop_string()
    vm.push(len(tail))
    extend_mem(vm)
    vm.write(vm.s.pop(-3), tail)


def _append_string(vm: Machine, form: str) -> None:
    text = vm.pop_string()
    vm.append(text if form == "bare" else counted(text))
    if form == "aligned":
        vm.align()


for _name, _form, _doc in (
    ("string,", "counted", "Append a string to data space, as a counted string."),
    ("s,", "aligned", "Append a counted string to data space, and align."),
    ("mem,", "bare", "Append the bytes of a string to data space."),
):
    words.op(_name, "( addr u -- )", _doc, APPLY, (_append_string, _form))


@words.word("cstring>sstring", "( addr -- addr u )")
def measure_c_string(vm: Machine) -> None:
    """The length of a string that ends with a zero byte."""
    address, size = vm.pop(), 0
    while vm.read(address + size, 1) != b"\0":
        size += 1
    vm.push(address, size)


@words.word(">string-execute $tmp", "( xt -- addr u )")
def to_string_execute(vm: Machine) -> Routine:
    """Execute xt, and capture what it prints as a string."""
    text = bytearray()
    yield from captured(vm, vm.pop(), text)
    vm.push_string(bytes(text))
