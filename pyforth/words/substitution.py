"""Replacing each %name% in a text. A name is a word of the macros' list that pushes a string."""

import re

from pyforth.outer.registry import WordSet
from pyforth.vm.dictionary import MACROS, Word
from pyforth.vm.engine import call
from pyforth.vm.instructions import APPLY, Routine
from pyforth.vm.machine import Machine
from pyforth.words.colon import colon

words = WordSet("string")

_NAME = re.compile(rb"%([^%]*)%")
_TOO_LONG = -78

words.constant("macros-wordlist", "( -- wid )", MACROS, "The list of the names for substitute.")


@words.word("replaces", "( addr1 u1 addr2 u2 -- )")
def replaces(vm: Machine) -> None:
    """Make substitute put the first string in place of the second between percent signs."""
    name, text = vm.pop_string(), vm.pop_string()
    vm.charge(8 + (len(name) + len(text) >> 4))
    old = vm.dictionary.find_in(MACROS, name)
    if old is None or old.kind != "replacement":
        old = vm.define_on_heap(APPLY, None, "replacement", name, MACROS)
    vm.memory.hold(len(text) - len(old.operand[1] if old.operand else b""))
    vm.code_changed()
    vm.dictionary.words[old.nt] = word = old._replace(operand=(Machine.push_string, text))
    vm.dictionary.reveal(word)


@words.word("replacer:", '( "name" -- )')
def replacer(vm: Machine) -> None:
    """Start a definition ( -- addr u ) that computes what substitute puts in place of %name%."""
    before, vm.dictionary.current = vm.dictionary.current, MACROS
    try:
        colon(vm)
    finally:
        vm.dictionary.current = before


def _macro(vm: Machine, name: bytes) -> Word | None:
    return vm.dictionary.find_in(MACROS, name) if name else None


def _expand(vm: Machine, text: bytes, result: bytearray, counted: list[bytes]) -> Routine:
    """Append the text to `result` with its names replaced, and those names to `counted`."""
    plain, *rest = _NAME.split(text)
    result += plain
    for name, plain in zip(rest[::2], rest[1::2], strict=True):
        word, new = _macro(vm, name), b""
        if word and word.kind == "replacement":
            new = word.operand[1]
        elif word:
            yield from call(vm, word.xt)
            new = vm.pop_string()
        vm.charge(2 + (len(new) >> 4))
        counted += [name] * bool(word)
        result += (new if word else b"%" + name + b"%" if name else b"%") + plain


def _substitute(vm: Machine, text: bytes, target: int, room: int, overlaps: bool) -> Routine:
    result, counted = bytearray(), list[bytes]()
    yield from _expand(vm, text, result, counted)
    if overlaps:
        vm.push(target, 0, _TOO_LONG)
    else:
        fitting = bytes(result[: max(room, 0)])
        vm.write(target, fitting)
        vm.push(target, len(fitting), len(counted) if fitting == result else _TOO_LONG)


@words.word("substitute", "( addr1 u1 addr2 u2 -- addr2 u3 n )", delegates=True)
def substitute(vm: Machine) -> Routine | None:
    """Copy a string to a buffer with each %name% replaced. n counts them; below 0 it failed."""
    address, size, target, room = vm.pop_many(4)
    text = vm.read(address, size)
    routine = _substitute(vm, text, target, room, address == target)
    macros = (_macro(vm, name) for name in _NAME.findall(text))
    if any(word and word.kind != "replacement" for word in macros):
        return routine
    next(routine, None)
    return None


@words.word("$substitute", "( addr1 u1 -- addr2 u2 n )")
def substitute_anew(vm: Machine) -> Routine:
    """Like substitute, into a new string."""
    result, counted = bytearray(), list[bytes]()
    yield from _expand(vm, vm.pop_string(), result, counted)
    vm.push_string(bytes(result))
    vm.push(len(counted))


@words.word(".substitute", "( addr u -- n )")
def print_substituted(vm: Machine) -> Routine:
    """Print a string with each %name% replaced. n counts them."""
    result, counted = bytearray(), list[bytes]()
    yield from _expand(vm, vm.pop_string(), result, counted)
    vm.print(bytes(result))
    vm.push(len(counted))


@words.word("unescape", "( addr1 u1 addr2 -- addr2 u2 )")
def unescape(vm: Machine) -> None:
    """Copy a string with each percent sign doubled, so that substitute gives it back."""
    target = vm.pop()
    text = vm.pop_string().replace(b"%", b"%%")
    vm.write(target, text)
    vm.push(target, len(text))


@words.word("$unescape", "( addr1 u1 -- addr2 u2 )")
def unescape_anew(vm: Machine) -> None:
    """Like unescape, into a new string."""
    vm.push_string(vm.pop_string().replace(b"%", b"%%"))
