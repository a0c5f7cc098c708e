"""Extended characters, in UTF-8."""

import unicodedata

from pyforth.outer.registry import WordSet
from pyforth.outer.strings import decode_xchar, encode_xchar
from pyforth.vm.cells import MASK, wrap
from pyforth.vm.errors import Throw
from pyforth.vm.machine import Machine
from pyforth.words.output import hold

words = WordSet("xchar")

_MALFORMED = -2050
_REPLACEMENT = 0xFFFD

words.constant("invalid-char", "( -- xchar )", _REPLACEMENT, "What malformed UTF-8 reads as.")


def _size(lead: int) -> int:
    """The bytes in a character that starts with this one."""
    return max(8 - (lead ^ 0xFF).bit_length(), 1)


def _fetch(vm: Machine, address: int) -> tuple[int, int]:
    decoded = decode_xchar(vm.read(address, _size(vm.read(address, 1)[0])))
    if decoded is None and not vm.dialect.replaces_malformed:
        raise Throw(_MALFORMED)
    return decoded or (_REPLACEMENT, 1)


def _previous(vm: Machine, address: int) -> int:
    address -= 1
    while vm.read(address, 1)[0] & 0xC0 == 0x80:
        address -= 1
    return address


def _width(code: int) -> int:
    if not 0 <= code <= 0x10FFFF:
        return -1
    char = chr(code)
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


@words.word("xemit u8emit", "( xchar -- )")
def xemit(vm: Machine) -> None:
    """Print a Unicode character."""
    vm.print(encode_xchar(vm.pop()))


@words.word("xhold", "( xchar -- )")
def xhold(vm: Machine) -> None:
    """Put a Unicode character in the pictured numeric output."""
    hold(vm, encode_xchar(vm.pop()))


@words.word("xc,", "( xchar -- )")
def xchar_comma(vm: Machine) -> None:
    """Append a Unicode character to data space."""
    vm.append(encode_xchar(vm.pop()))


@words.word("xc-size u8len", "( xchar -- u )")
def xchar_size(vm: Machine) -> None:
    """The bytes that a character takes in UTF-8."""
    vm.push(len(encode_xchar(vm.pop())))


@words.word("x-size u8addrlen", "( addr u1 -- u2 )")
def first_size(vm: Machine) -> None:
    """The bytes that the first character of a string takes."""
    address, size = vm.pop_many(2)
    vm.push(_size(vm.read(address, 1)[0]) if size or not vm.dialect.x_size_checks_length else 0)


@words.word("xc@+ u8@+", "( addr1 -- addr2 xchar )")
def fetch_next(vm: Machine) -> None:
    """Decode a UTF-8 character, and give the address after it."""
    address = vm.pop()
    code, size = _fetch(vm, address)
    vm.push(address + size, code)


@words.word("xc@ u8@", "( addr -- xchar )")
def fetch(vm: Machine) -> None:
    """Decode the UTF-8 character at an address."""
    vm.push(_fetch(vm, vm.pop())[0])


@words.word("xc@+? u8@+? x@+/string", "( addr1 u1 -- addr2 u2 xchar )")
def fetch_from_string(vm: Machine) -> None:
    """Take the first UTF-8 character off a string. If it is malformed, that is invalid-char."""
    address, size = vm.pop_many(2)
    lead = vm.read(address, 1)
    text = vm.read(address, min(_size(lead[0]), size & MASK)) or lead
    code, step = decode_xchar(text) or (_REPLACEMENT, 1)
    vm.push(address + step, wrap(size - step), code)


@words.word("xc!+ u8!+", "( xchar addr1 -- addr2 )")
def store_next(vm: Machine) -> None:
    """Encode a character at an address, and give the address after it."""
    code, address = vm.pop_many(2)
    text = encode_xchar(code)
    vm.write(address, text)
    vm.push(address + len(text))


@words.word("xc!+? u8!+?", "( xchar addr1 u1 -- addr2 u2 flag )")
def store_if_room(vm: Machine) -> None:
    """Encode a character in a buffer if it fits, and give the rest of the buffer."""
    code, address, room = vm.pop_many(3)
    text = encode_xchar(code)
    if len(text) > room & MASK:
        vm.push(address, room, 0)
    else:
        vm.write(address, text)
        vm.push(address + len(text), wrap(room - len(text)), -1)


@words.word("xchar+ u8>>", "( addr1 -- addr2 )")
def xchar_plus(vm: Machine) -> None:
    """Step over one UTF-8 character."""
    fetch_next(vm)
    vm.pop()


@words.word("xchar- u8<<", "( addr1 -- addr2 )")
def xchar_minus(vm: Machine) -> None:
    """Step back over one UTF-8 character."""
    vm.push(_previous(vm, vm.pop()))


@words.word("+x/string +u8/string", "( addr1 u1 -- addr2 u2 )")
def drop_first(vm: Machine) -> None:
    """Remove the first UTF-8 character of a string."""
    address, size = vm.pop_many(2)
    step = _fetch(vm, address)[1]
    vm.push(address + step, wrap(size - step))


@words.word("x\\string- u8\\string-", "( addr u1 -- addr u2 )")
def drop_last(vm: Machine) -> None:
    """Remove the last UTF-8 character of a string."""
    address, size = vm.pop_many(2)
    vm.push(address, wrap(_previous(vm, address + size) - address))


@words.word("-trailing-garbage -u8trailing-garbage", "( addr u1 -- addr u2 )")
def drop_partial(vm: Machine) -> None:
    """Remove an incomplete UTF-8 character from the end of a string."""
    address, size = vm.pop_many(2)
    if size:
        last = _previous(vm, address + size)
        if last + _size(vm.read(last, 1)[0]) != address + size:
            size = wrap(last - address)
    vm.push(address, size)


@words.word("xc-width", "( xchar -- n )")
def xchar_width(vm: Machine) -> None:
    """The columns that a character takes on a terminal."""
    vm.push(_width(vm.pop()))


@words.word("x-width", "( addr u -- n )")
def string_width(vm: Machine) -> None:
    """The columns that a string takes on a terminal."""
    text = vm.pop_string()
    vm.charge(len(text))
    vm.push(sum(_width(ord(char)) for char in text.decode(errors="replace")))
