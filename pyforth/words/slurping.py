"""Reading whole files: into string variables, as lines, and as comma-separated values."""

import re
from collections.abc import Callable, Iterator

from pyforth.outer.registry import WordSet
from pyforth.vm.engine import call
from pyforth.vm.instructions import APPLY, Routine
from pyforth.vm.machine import Machine
from pyforth.vm.system import Variable
from pyforth.words.dynamic import assign, element_of, extend, free_elements
from pyforth.words.files import pop_whole_file, rest_of

words = WordSet("file")


def _assign_lines(vm: Machine, array: int, text: bytes) -> None:
    vm.push(array)
    free_elements(vm)
    for index, line in enumerate(text.splitlines()):
        assign(vm, element_of(vm, array, index), line)


def _slurp(vm: Machine, recipe: tuple[Callable[[Machine, int, bytes], None], bool]) -> None:
    store, by_name = recipe
    store(vm, vm.pop(), pop_whole_file(vm) if by_name else rest_of(vm, vm.pop()))


for _name, _store, _doc in (
    ("$slurp", assign, "Store {} in a string variable."),
    ("$+slurp", extend, "Append {} to a string variable."),
    ("$[]slurp", _assign_lines, "Store the lines of {} in a string array."),
):
    _rest, _whole = _doc.format("the rest of an open file"), _doc.format("the file with this name")
    words.op(_name, "( file $addr -- )", _rest, APPLY, (_slurp, (_store, False)))
    words.op(f"{_name}-file", "( addr u $addr -- )", _whole, APPLY, (_slurp, (_store, True)))

_SEPARATOR = words.value("csv-separator", Variable(ord(",")), "The character between CSV fields.")
_QUOTE = words.value("csv-quote", Variable(ord('"')), "The character around a quoted CSV field.")


def _marks(vm: Machine) -> tuple[bytes, bytes]:
    return bytes([_SEPARATOR.get(vm.data) & 0xFF]), bytes([_QUOTE.get(vm.data) & 0xFF])


def fields(vm: Machine, text: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Each field, with its column from 0 and its row from 1. A last separator starts none."""
    separator, quote = _marks(vm)
    marks = {b"s": re.escape(separator), b"q": re.escape(quote)}
    vm.charge(500)
    pattern = re.compile(
        rb"(?:%(q)s((?:[^%(q)s]++|%(q)s%(q)s)*+)%(q)s?)?([^%(s)s\r\n]*)(%(s)s|\r\n?|\n|)" % marks
    )
    position, column, row = 0, 0, 1
    while position < len(text):
        match = pattern.match(text, position)
        assert match
        vm.charge(4 + (match.end() - position >> 4))
        if match[1] is not None or match[2] or match[3] == separator or not column:
            yield (match[1] or b"").replace(2 * quote, quote) + match[2], column, row
        position = match.end()
        column, row = (column + 1, row) if match[3] == separator else (0, row + 1)


def row_of(vm: Machine, texts: list[bytes]) -> bytes:
    separator, quote = _marks(vm)
    vm.charge(len(texts) + (sum(map(len, texts)) >> 5))
    return separator.join(quote + text.replace(quote, 2 * quote) + quote for text in texts)


@words.word("read-csv", "( addr u xt -- )")
def read_csv(vm: Machine) -> Routine:
    """Execute xt ( addr u column row -- ) on each field of a CSV file. Rows count from 1."""
    xt = vm.pop()
    for text, column, row in fields(vm, pop_whole_file(vm)):
        address = vm.allocator.keep(text)
        vm.push(address, len(text), column, row)
        yield from call(vm, xt)
        vm.allocator.free(address)


@words.word(".quoted-csv", "( addr u -- )")
def print_quoted(vm: Machine) -> None:
    """Print a string as a quoted CSV field."""
    vm.print(row_of(vm, [vm.pop_string()]))
