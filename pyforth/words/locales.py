"""Texts in several languages. Each has a number, its lsid, and a translation for each locale."""

from collections.abc import Iterator

from pyforth.outer.registry import LISTED, WordSet, nameless
from pyforth.vm import errors
from pyforth.vm.dictionary import LOCALES
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, LITERAL
from pyforth.vm.machine import Machine
from pyforth.words.files import BOTH, compact, open_content, own_content, pop_whole_file, write_to
from pyforth.words.slurping import fields, row_of

words = WordSet("string")

_PROGRAM, _DEFAULT = b"program", b"default"


def _choose(vm: Machine, locale: bytes) -> None:
    vm.notes["locale"] = locale


for _locale in (_DEFAULT, _PROGRAM):
    _word = nameless(APPLY, (_choose, _locale), _locale.decode(), wordlist=LOCALES)
    LISTED.append((_word, lambda dialect: True))


def _locales(vm: Machine) -> tuple[bytes, ...]:
    known: tuple[bytes, ...] = vm.notes.get("locales", (_PROGRAM, _DEFAULT))
    vm.charge(len(known))
    return known


def _add_locale(vm: Machine, name: bytes) -> None:
    if name not in _locales(vm):
        vm.charge(8)
        vm.notes["locales"] = (*_locales(vm), name)
        vm.define_on_heap(APPLY, (_choose, name), "locale", name, LOCALES)


def _store(vm: Machine, locale: bytes, lsid: int, text: bytes) -> None:
    vm.charge(8)
    vm.notes["text", locale, lsid] = (vm.allocator.keep(text), len(text))


def _identify(vm: Machine, text: bytes) -> int:
    if ("lsid", text) not in vm.notes:
        lsid = vm.notes["lsid", text] = vm.notes["lsids"] = vm.notes.get("lsids", 0) + 1
        _store(vm, _PROGRAM, lsid, text)
    return int(vm.notes["lsid", text])


def _parse_text(vm: Machine) -> int:
    return _identify(vm, vm.parse(ord('"')))


@words.word('l"', '( "text" -- lsid )', compiling=lambda vm: vm.emit(LITERAL, _parse_text(vm)))
def l_quote(vm: Machine) -> None:
    """The number of a text that can be translated. The same text has the same number."""
    vm.push(_parse_text(vm))


@words.word("locale:", '( "name" -- )')
def define_locale(vm: Machine) -> None:
    """Define a locale, which locales:name chooses. One called de_AT falls back on de."""
    _add_locale(vm, vm.require_name())


def _push_text(vm: Machine, *locales: bytes) -> None:
    lsid = vm.pop()
    texts = (vm.notes.get(("text", locale, lsid)) for locale in locales)
    if (text := next(filter(None, texts), None)) is None:
        raise Throw(errors.INVALID_ADDRESS)
    vm.push(*text)


@words.word("native@", "( lsid -- addr u )")
def native_text(vm: Machine) -> None:
    """A text as the program wrote it."""
    _push_text(vm, _PROGRAM)


@words.word("locale@", "( lsid -- addr u )")
def local_text(vm: Machine) -> None:
    """A text in the chosen locale, else in its language, else by default, else as written."""
    locale = vm.notes.get("locale", _DEFAULT)
    fallbacks = () if locale == _PROGRAM else (locale.partition(b"_")[0], _DEFAULT, _PROGRAM)
    _push_text(vm, locale, *fallbacks)


@words.word("locale!", "( addr u lsid -- )")
def store_text(vm: Machine) -> None:
    """Set a text's translation for the chosen locale."""
    _store(vm, vm.notes.get("locale", _DEFAULT), vm.pop(), vm.pop_string())


def _table(vm: Machine) -> Iterator[bytes]:
    locales = _locales(vm)
    yield row_of(vm, [*locales]) + b"\n"
    for lsid in range(1, vm.notes.get("lsids", 0) + 1):
        texts = [vm.read(*vm.notes.get(("text", locale, lsid), (0, 0))) for locale in locales]
        yield row_of(vm, texts) + b"\n"


@words.word(".locale-csv", "( -- )")
def print_table(vm: Machine) -> None:
    """Print all texts as CSV, with a column for each locale."""
    for row in _table(vm):
        vm.print(row)


@words.word("locale-csv-out", '( "file" -- )')
def write_table(vm: Machine) -> None:
    """Write what .locale-csv prints to a file."""
    content = own_content(vm, compact(vm.require_name()), bytearray())
    content.clear()
    identity = open_content(vm, content, BOTH)
    for row in _table(vm):
        write_to(vm, identity, row)
    del vm.files[identity]


@words.word("locale-csv", '( "file" -- )')
def read_table(vm: Machine) -> None:
    """Read translations from a CSV file whose first row names the locales, program first."""
    vm.push_string(vm.require_name())
    locales, lsid = list[bytes](), 0
    for text, column, row in fields(vm, pop_whole_file(vm)):
        if row == 1:
            locales.append(text)
            _add_locale(vm, text)
        elif column == 0:
            lsid = _identify(vm, text)
        elif text and column < len(locales):
            _store(vm, locales[column], lsid, text)
