"""What a name that is in no word list can be: a number, or one of the literals of gforth 0.7.9.

Each is recognized as a passing word, which the text interpreter then treats like any other.
"""

from functools import partial
from typing import Any

from pyforth.outer.registry import builtin
from pyforth.outer.strings import compile_string, parse_escaped_lines
from pyforth.outer.variables import access
from pyforth.vm import errors, literals, warnings
from pyforth.vm.cells import wrap
from pyforth.vm.dictionary import NUMBER_LITERALS, Word
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import (
    APPLY,
    DELEGATE,
    FLOAT_LITERAL,
    LITERAL,
    RESUME,
    TWO_LITERALS,
    Routine,
)
from pyforth.vm.machine import Machine, allowed, standing_in_for
from pyforth.vm.op import Op
from pyforth.vm.system import DPL, POINT_MAKES_DOUBLE, POSTPONING, STATE

ARROWS = {b"->": "to", b"+>": "+to", b"=>": "is", b"@>": "action-of", b"'>": "addr"}
COMPLEX_LITERAL = Op("zlit", "( F: -- x y )", operands="x y")


def recognize(vm: Machine, name: bytes) -> Word:
    vm.charge(4 + len(name))
    word = integer(vm, name) or real(vm, name)
    if word is None and vm.dialect.recognizers:
        word = _extended(vm, name)
    if word is None:
        raise Throw(errors.UNDEFINED_WORD)
    return word


def translate(vm: Machine, name: bytes, action: str, recognizer: str = "rec-forth") -> Routine:
    """Have a recognizer, which the program may have changed, look at a name. Then act on it."""
    address = vm.source.address + vm.source.token[0] - vm.source.start
    vm.push(address, len(name))
    for step in (recognizer, "?rec-found", action):
        yield from perform(vm, builtin(step))


def perform(vm: Machine, word: Word) -> Routine:
    """Execute a word that the system has chosen, and that a ban on its name does not cover."""
    if (address := word.op.run(vm, vm.s, word.operand, RESUME)) != RESUME:
        yield address


def passing(op: Op, operand: Any, **fields: Any) -> Word:
    return Word(b"", 0, 0, op, operand, **fields)


def _number(vm: Machine, name: bytes, op: Op, operand: Any) -> Word:
    ban = vm.dictionary.banned.get(NUMBER_LITERALS)
    if ban and not vm.source.trusted and name not in ban.name.split():
        allowed(ban)
    return Word(b"", 0, 0, op, operand)


def integer(vm: Machine, name: bytes) -> Word | None:
    if (number := literals.integer(name, vm.base, vm.dialect)) is None:
        return None
    value, places = number
    DPL.set(vm.data, places)
    if places < 0:
        return _number(vm, name, LITERAL, wrap(value))
    if not POINT_MAKES_DOUBLE.get(vm.data) and not literals.has_prefix(name):
        return None
    warnings.double_literal(vm, name)
    return _number(vm, name, TWO_LITERALS, (wrap(value), wrap(value >> 64)))


def real(vm: Machine, name: bytes) -> Word | None:
    value = literals.float_literal(name, vm.dialect)
    # 0.7.9 takes floats only in decimal, and 0.7.3 cannot postpone them.
    if vm.base != 10 if vm.dialect.floats_need_decimal else STATE.get(vm.data) == POSTPONING:
        return None
    return None if value is None else _number(vm, name, FLOAT_LITERAL, value)


def complex_number(vm: Machine, name: bytes) -> Word | None:
    """`1e+2ei`."""
    if name[-1:] != b"i" or vm.base != 10:
        return None
    parts = tuple(literals.float_literal(part, vm.dialect) for part in name[:-1].split(b"+", 1))
    if len(parts) != 2 or None in parts:
        return None
    return _number(vm, name, COMPLEX_LITERAL, parts)


def _extended(vm: Machine, name: bytes) -> Word | None:
    if name[:1] == b'"':
        standing_in_for(vm, b's"')
        vm.parse_to(vm.source.token[0] + 1)
        return string(parse_escaped_lines(vm))
    if name[:2] in ARROWS and name[2:]:
        how = ARROWS[name[:2]]
        standing_in_for(vm, how.encode())
        return passing(DELEGATE, partial(access, name=name[2:], how=how), immediate=True)
    for recognizer in (tick, body, scoped, complex_number, _variable, _chosen):
        if word := recognizer(vm, name):
            return word
    return None


def string(text: bytes) -> Word:
    return passing(APPLY, (Machine.push_string, text), inline=_compile_string)


def _compile_string(vm: Machine, word: Word) -> None:
    compile_string(vm, word.operand[1])


def tick(vm: Machine, name: bytes) -> Word | None:
    """An execution token after one backquote, and a name token after two."""
    if name[:1] == b"`" and (word := find(vm, name.removeprefix(b"`").removeprefix(b"`"))):
        standing_in_for(vm, b"'")
        vm.dictionary.expose(word)
        return passing(LITERAL, word.nt if name[:2] == b"``" else word.xt)
    return None


def body(vm: Machine, name: bytes) -> Word | None:
    """`<word>`, or `<word+offset>`."""
    if name[:1] != b"<" or name[-1:] != b">":
        return None
    word, offset = find(vm, name[1:-1]), 0
    if word is None:
        first, _, rest = name[1:-1].rpartition(b"+")
        if (number := integer(vm, rest)) and number.op is LITERAL:
            word, offset = find(vm, first), number.operand
    if word is None:
        return None
    standing_in_for(vm, b">body")
    return passing(LITERAL, wrap(word.xt + vm.dialect.body_offset + offset))


def find(vm: Machine, name: bytes) -> Word | None:
    word = vm.lookup(name)
    return allowed(word) if word else scoped(vm, name)


def scoped(vm: Machine, name: bytes) -> Word | None:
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


def _variable(vm: Machine, name: bytes) -> Word | None:
    """`${NAME}`."""
    return environment_variable(vm, name[2:-1]) if name[:2] + name[-1:] == b"${}" else None


def environment_variable(vm: Machine, name: bytes) -> Word:
    standing_in_for(vm, b"getenv")
    return passing(APPLY, (_get_variable, name))


def _get_variable(vm: Machine, name: bytes) -> None:
    vm.push_string(name)
    builtin("getenv").operand(vm)


def _chosen(vm: Machine, name: bytes) -> Word | None:
    """`float?1.` is for `rec-float` alone."""
    first, mark, _ = name.partition(b"?")
    if not mark or vm.lookup(b"rec-" + first) is None:
        return None
    standing_in_for(vm, b"rec-meta")
    action = "compiling" if vm.compiling else "interpreting"
    routine = partial(translate, name=name, action=action, recognizer="rec-meta")
    return passing(DELEGATE, routine, immediate=True)
