"""What a name that is in no word list can be: a number, or one of the literals of gforth 0.7.9.

Each is recognized as a passing word, which the text interpreter then treats like any other.
"""

from typing import Any

from pyforth.outer import literals
from pyforth.outer.strings import compile_string, parse_escaped_lines
from pyforth.outer.variables import access
from pyforth.vm import errors, warnings
from pyforth.vm.cells import wrap
from pyforth.vm.dictionary import NUMBER_LITERALS, Word
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, FLOAT_LITERAL, LITERAL, TWO_LITERALS
from pyforth.vm.machine import Machine, allowed, standing_in_for
from pyforth.vm.op import Op
from pyforth.vm.system import DPL, POSTPONING, STATE

_ARROWS = {b"->": "to", b"+>": "+to", b"=>": "is", b"@>": "action-of"}


def recognize(vm: Machine, name: bytes) -> Word:
    vm.charge(4 + len(name))
    if word := _number(vm, name):
        ban = vm.dictionary.banned.get(NUMBER_LITERALS)
        if ban and not vm.source.trusted and name not in ban.name.split():
            allowed(ban)
    elif vm.dialect.recognizers:
        word = _extended(vm, name)
    if word is None:
        raise Throw(errors.UNDEFINED_WORD)
    return word


def _passing(op: Op, operand: Any, **fields: Any) -> Word:
    return Word(b"", 0, 0, op, operand, **fields)


def _number(vm: Machine, name: bytes) -> Word | None:
    if number := literals.integer(name, vm.base, vm.dialect):
        value, places = number
        DPL.set(vm.data, places)
        if places < 0:
            return _passing(LITERAL, wrap(value))
        warnings.double_literal(vm, name)
        return _passing(TWO_LITERALS, (wrap(value), wrap(value >> 64)))
    real = literals.float_literal(name, vm.dialect)
    # 0.7.9 takes floats only in decimal, and 0.7.3 cannot postpone them.
    if vm.base != 10 if vm.dialect.floats_need_decimal else STATE.get(vm.data) == POSTPONING:
        return None
    return None if real is None else _passing(FLOAT_LITERAL, real)


def _extended(vm: Machine, name: bytes) -> Word | None:
    if name[:1] == b'"':
        standing_in_for(vm, b's"')
        vm.parse_to(vm.source.token[0] + 1)
        text = parse_escaped_lines(vm)
        return _passing(APPLY, (Machine.push_string, text), inline=_compile_string)
    if name[:2] in _ARROWS and name[2:]:
        how = _ARROWS[name[:2]]
        standing_in_for(vm, how.encode())
        operand = (_assign, (name[2:], how))
        return _passing(APPLY, operand, immediate=True)
    if name[:1] == b"`" and (word := _find(vm, name.removeprefix(b"`").removeprefix(b"`"))):
        standing_in_for(vm, b"'")
        vm.dictionary.expose(word)
        return _passing(LITERAL, word.nt if name[:2] == b"``" else word.xt)
    if name[:1] == b"<" and name[-1:] == b">" and (word := _find(vm, name[1:-1])):
        standing_in_for(vm, b">body")
        return _passing(LITERAL, word.xt + vm.dialect.body_offset)
    return _scoped(vm, name)


def _find(vm: Machine, name: bytes) -> Word | None:
    word = vm.lookup(name)
    return allowed(word) if word else _scoped(vm, name)


def _scoped(vm: Machine, name: bytes) -> Word | None:
    """`vocabulary:word`."""
    first, colon, rest = name.partition(b":")
    word = vm.lookup(first) if colon else None
    while word and word.kind == "vocabulary":
        wid = word.operand[1]
        if found := vm.dictionary.find_in(wid, rest):
            return allowed(found)
        vm.charge(len(rest) >> 4)
        first, colon, rest = rest.partition(b":")
        word = vm.dictionary.find_in(wid, first) if colon else None
    return None


def _compile_string(vm: Machine, word: Word) -> None:
    compile_string(vm, word.operand[1])


def _assign(vm: Machine, target: tuple[bytes, str]) -> None:
    access(vm, *target)
