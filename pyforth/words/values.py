"""More words that `to` assigns: fields that give their content, and kinds of the program's own."""

from pyforth.outer.registry import WordSet, builtin, nameless
from pyforth.outer.variables import ASSIGNMENTS, access_word, compile_builtins
from pyforth.vm import errors
from pyforth.vm.cells import CELL, wrap
from pyforth.vm.dictionary import Word
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, LITERAL, OFFSET, Routine, native
from pyforth.vm.machine import Machine
from pyforth.vm.op import Op
from pyforth.vm.system import STATE
from pyforth.words.compiling import execution_token, pop_word
from pyforth.words.dynamic import span, store
from pyforth.words.structures import rounded

words = WordSet("structures")

_CELL_FIELD = Op("lit+@", "( addr -- x )", "x = load_q(addr + n)", operands="n")


@native("field", "offset names")
def _FIELD(vm: Machine, s: list[int], operand: tuple[int, str], following: int) -> int:
    """Add the offset and run these built-ins, of which only the last may call a word."""
    OFFSET.run(vm, s, operand[0], following)
    for word in map(builtin, operand[1].split()):
        following = word.op.run(vm, s, word.operand, following)
    return following


def _inline_field(vm: Machine, word: Word) -> None:
    vm.emit(OFFSET, word.operand[0])
    compile_builtins(vm, word.operand[1])


@words.word("value:", '( offset1 "name" -- offset2 )')
def value_field(vm: Machine) -> None:
    """Define a field that gives its content, and that `to` assigns."""
    offset = rounded(vm.pop(), CELL)
    vm.define(_CELL_FIELD, "value:", offset)
    vm.push(wrap(offset + CELL))


def _define_field(vm: Machine, recipe: tuple[str, int, str]) -> None:
    kind, size, fetch = recipe
    offset = rounded(vm.pop(), min(size, CELL))
    vm.define(_FIELD, kind, (offset, fetch), inline=_inline_field)
    vm.push(wrap(offset + size))


for _name, _size, _fetch, _what in (
    ("cvalue:", 1, "c@", "holds a byte"),
    ("wvalue:", 2, "w@", "holds 16 bits"),
    ("lvalue:", 4, "l@", "holds 32 bits"),
    ("scvalue:", 1, "sc@", "holds a signed byte"),
    ("swvalue:", 2, "sw@", "holds 16 bits with a sign"),
    ("slvalue:", 4, "sl@", "holds 32 bits with a sign"),
    ("2value:", 16, "2@", "holds a double"),
    ("fvalue:", 8, "f@", "holds a float"),
    ("sfvalue:", 4, "sf@", "holds a 32-bit float"),
    ("dfvalue:", 8, "df@", "holds a 64-bit float"),
    ("zvalue:", 16, "z@", "holds a complex number"),
    ("$value:", 8, "$@", "holds a string, which +to appends to"),
    ("value[]:", 8, "$[] @", "holds an array that grows. An index goes under the address"),
    ("$value[]:", 8, "$[]@", "holds an array of strings. An index goes under the address"),
    ("defer:", 8, "perform", "executes its content, which is sets"),
):
    _doc = f"Like value:, for a field that {_what}."
    words.op(
        _name, '( offset1 "name" -- offset2 )', _doc, APPLY, (_define_field, (_name, _size, _fetch))
    )


@native("$value", "address")
def _STRING(vm: Machine, s: list[int], address: int, following: int) -> int:
    vm.push(*span(vm, address))
    return following


@words.word("$value", '( addr u "name" -- )')
def string_value(vm: Machine) -> None:
    """Define name to push a copy of a string, until `to name` changes it. +to appends."""
    word = vm.define(_STRING, "$value")
    vm.comma(0)
    vm.push(word.operand)
    store(vm)


words.primitive(
    "addressable:", "( -- )", "", "Say that addr will be used on the value that is defined next."
)


@words.word(">addr >uvalue", "( xt -- addr )")
def to_address(vm: Machine) -> Routine:
    """The address where a value keeps its content."""
    state = STATE.get(vm.data)
    STATE.set(vm.data, 0)
    try:
        yield from access_word(vm, pop_word(vm), "addr") or ()
    finally:
        STATE.set(vm.data, state)


def _refuse(vm: Machine, _: object) -> None:
    raise Throw(errors.UNSUPPORTED_OPERATION)


words.declare(
    "n/a",
    "( -- )",
    "Throw -21, even while compiling. It marks what a to-table: does not support.",
    nameless(APPLY, (_refuse, None), "n/a", inline=_refuse),
)


@words.word("to-table:", '( "name" "words" -- )')
def to_table(vm: Machine) -> None:
    """Define a table of the words on the rest of the line, which do to, +to, action-of, is and
    addr, given an address. Those that are left out are n/a, but addr does nothing."""
    vm.define(LITERAL, "create")
    for how in ASSIGNMENTS:
        name = vm.parse_name()
        default = builtin("[noop]" if how == "addr" else "n/a").xt
        vm.comma(execution_token(vm, vm.require_word(name)) if name else default)


@words.word("to-class:", '( xt table "name" -- )')
def to_class(vm: Machine) -> None:
    """Define a way to assign, for set-to. xt ( xt2 -- addr ) finds the address for the table."""
    parts = vm.pop_many(2)
    vm.define(LITERAL, "create")
    vm.comma(*parts)


@words.word("set-to", "( xt -- )")
def set_to(vm: Machine) -> None:
    """Make `to` and its like treat the latest word as the to-class: with this token says."""
    if vm.dictionary.latest is None:
        raise Throw(errors.INVALID_ADDRESS)
    vm.notes["to", vm.dictionary.latest.xt] = vm.pop() + vm.dialect.body_offset
