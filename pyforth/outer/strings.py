"""String literals: parsing their escapes, and compiling them."""

import re

from pyforth.vm import errors
from pyforth.vm.compiler import abort_with
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import TWO_LITERALS
from pyforth.vm.machine import Machine

_QUOTED = re.compile(rb'((?:[^"\\]++|\\.?)*+)("?)', re.DOTALL)
_ESCAPE = re.compile(rb"(?s)\\(x[0-9a-fA-F]{0,2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|.?)")
_LETTERS = {
    b"a": b"\a",
    b"b": b"\b",
    b"e": b"\x1b",
    b"f": b"\f",
    b"l": b"\n",
    b"m": b"\r\n",
    b"n": b"\n",
    b"q": b'"',
    b"r": b"\r",
    b"t": b"\t",
    b"v": b"\v",
    b"z": b"\0",
}


def encode_xchar(code: int) -> bytes:
    """UTF-8, as the original scheme had it: surrogates and large codes are encoded too."""
    code %= 2**64
    if code < 0x80:
        return bytes([code])
    tail = bytearray()
    room = 0x3F
    while code > room:
        tail.append(0x80 | code & 0x3F)
        code >>= 6
        room >>= 1
    return bytes([(~room << 1 | code) & 0xFF]) + tail[::-1]


def decode_xchar(text: bytes) -> tuple[int, int] | None:
    """The first character and its size, if it is well formed."""
    if text[0] < 0x80:
        return text[0], 1
    size = 8 - (text[0] ^ 0xFF).bit_length()
    if not 1 < size <= min(len(text), 6) or any(byte & 0xC0 != 0x80 for byte in text[1:size]):
        return None
    code = text[0] & 0x7F >> size
    for byte in text[1:size]:
        code = code << 6 | byte & 0x3F
    return code, size


def parse_escaped(vm: Machine) -> bytes:
    """The text up to an unescaped quote on this line, with its escapes replaced."""
    text, closed = _parse_line(vm)
    if not closed and vm.dialect.strings_must_close:
        raise Throw(errors.UNCLOSED_STRING)
    return text


def parse_escaped_lines(vm: Machine) -> bytes:
    """Like `parse_escaped`, but go on over line ends, skipping spaces up to the opening column."""
    source, lines = vm.source, []
    column = source.token[0] - source.start
    while True:
        text, closed = _parse_line(vm)
        lines.append(text)
        if closed:
            return b"\n".join(lines)
        if not vm.refill():
            raise Throw(errors.UNCLOSED_STRING)
        margin = source.buffer[source.start : min(source.start + column, source.end)]
        vm.parse_to(source.start + len(margin) - len(margin.lstrip(b" ")))


def _parse_line(vm: Machine) -> tuple[bytes, bool]:
    source = vm.source
    match = _QUOTED.match(source.buffer, vm.parse_position(), source.end)
    assert match
    vm.parse_to(match.end())
    return _unescape(vm, match)


def unescape_quoted(vm: Machine, text: bytes) -> tuple[bytes, bool]:
    """The text up to an unescaped quote, with its escapes replaced, and whether that came."""
    match = _QUOTED.match(text)
    assert match
    return _unescape(vm, match)


def _unescape(vm: Machine, match: re.Match[bytes]) -> tuple[bytes, bool]:
    vm.charge(match[1].count(b"\\"))

    def replace(escape: re.Match[bytes]) -> bytes:
        text = escape[1]
        if not text:
            if not vm.dialect.strings_must_close:
                abort_with(vm, errors.MESSAGES[errors.UNFINISHED_ESCAPE].encode())
            raise Throw(errors.UNFINISHED_ESCAPE)
        if text[:1] == b"x":
            return bytes([int(text[1:] or b"0", 16)])
        if text[:1] in b"uU" and len(text) > 1:
            return encode_xchar(int(text[1:], 16)) if vm.dialect.unicode_escapes else text
        if text[:1].isdigit() and text[:1] < b"8":
            return bytes([int(text, 8) & 0xFF])
        return _LETTERS.get(text, text)

    return _ESCAPE.sub(replace, match[1]), bool(match[2])


def compile_string(vm: Machine, text: bytes) -> None:
    """Compile code that pushes the text's address and length. The text lies after that code."""
    dictionary = vm.dictionary
    address = dictionary.here
    dictionary.reserve(TWO_LITERALS.size)
    operand = (vm.append(text), len(text))
    vm.align()
    dictionary.code[address] = (TWO_LITERALS.run, operand, dictionary.here, TWO_LITERALS)
