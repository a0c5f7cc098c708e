"""Words that define data words, and that assign to them."""

import struct

from pyforth.outer.registry import HOOKS, WordSet, from_function
from pyforth.outer.variables import access, compile_builtins
from pyforth.vm import warnings
from pyforth.vm.cells import CELL, wrap
from pyforth.vm.dictionary import FORTH, Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import (
    APPLY,
    DEFER,
    FLOAT_LITERAL,
    FLOAT_VALUE,
    LITERAL,
    TWO_LITERALS,
    TWO_VALUE,
    VALUE,
    Routine,
)
from pyforth.vm.machine import Machine

words = WordSet("defining")


@words.word("create", '( "name" -- )')
def create(vm: Machine) -> None:
    """Define name to push the address of the data space that follows, as for an array or table."""
    vm.define(LITERAL, "create")


@words.word("variable avariable user auser $variable $[]variable", '( "name" -- )')
def variable(vm: Machine) -> None:
    """Define name to push the address of a new cell. Read it with @ and write it with !."""
    vm.define(LITERAL, "variable")
    vm.comma(0)


@words.word("2variable", '( "name" -- )')
def two_variable(vm: Machine) -> None:
    """Define name to push the address of two new cells, for 2@ and 2!."""
    vm.define(LITERAL, "2variable")
    vm.comma(0, 0)


@words.word("fvariable", '( "name" -- )')
def float_variable(vm: Machine) -> None:
    """Define name to push the address of a new float, for f@ and f!."""
    vm.define(LITERAL, "fvariable")
    vm.comma(0)


@words.word("buffer:", '( u "name" -- )')
def buffer(vm: Machine) -> None:
    """Define name to push the address of u new bytes."""
    size = vm.pop()
    create(vm)
    vm.dictionary.advance(size)
    if size > 0:
        vm.write(vm.dictionary.here - size, bytes(size))


# A constant reads its body when it is executed, and is a literal when it is compiled.


def _inline_cell(vm: Machine, word: Word) -> None:
    vm.dictionary.emit(LITERAL, vm.memory.fetch(word.operand))


def _inline_pair(vm: Machine, word: Word) -> None:
    fetch = vm.memory.fetch
    vm.dictionary.emit(TWO_LITERALS, (fetch(word.operand + CELL), fetch(word.operand)))


def _inline_float(vm: Machine, word: Word) -> None:
    vm.dictionary.emit(FLOAT_LITERAL, struct.unpack("<d", vm.memory.read(word.operand, CELL))[0])


@words.word("constant aconstant", '( x "name" -- )')
def constant(vm: Machine) -> None:
    """Define name to push x."""
    vm.define(VALUE, "constant", inline=_inline_cell)
    vm.comma(vm.pop())


@words.word("2constant", '( x1 x2 "name" -- )')
def two_constant(vm: Machine) -> None:
    """Define name to push a pair or a double."""
    vm.define(TWO_VALUE, "2constant", inline=_inline_pair)
    vm.comma(*reversed(vm.pop_many(2)))


@words.word("fconstant", '( "name" -- ) ( F: r -- )')
def float_constant(vm: Machine) -> None:
    """Define name to push a float."""
    vm.define(FLOAT_VALUE, "fconstant", inline=_inline_float)
    vm.append(struct.pack("<d", vm.pop_float()))


@words.word("value avalue varue", '( x "name" -- )')
def value(vm: Machine) -> None:
    """Define name to push x, until `to name` changes it."""
    vm.define(VALUE, "value")
    vm.comma(vm.pop())


@words.word("uvalue", '( "name" -- )')
def user_value(vm: Machine) -> None:
    """Define a value that starts as 0."""
    vm.push(0)
    value(vm)


@words.word("2value 2varue", '( x1 x2 "name" -- )')
def two_value(vm: Machine) -> None:
    """Define name to push a pair, until `to name` changes it."""
    vm.define(TWO_VALUE, "2value")
    vm.comma(*reversed(vm.pop_many(2)))


@words.word("fvalue fvarue", '( "name" -- ) ( F: r -- )')
def float_value(vm: Machine) -> None:
    """Define name to push a float, until `to name` changes it."""
    vm.define(FLOAT_VALUE, "fvalue")
    vm.append(struct.pack("<d", vm.pop_float()))


@words.word("to", '( x "name" -- )', immediate=True, delegates=True)
def to(vm: Machine) -> Routine | None:
    """Assign x to a value or a local."""
    return access(vm, vm.require_name(), "to")


@words.word("+to", '( n "name" -- )', immediate=True, delegates=True)
def plus_to(vm: Machine) -> Routine | None:
    """Add n to a value or a local."""
    return access(vm, vm.require_name(), "+to")


@words.word("addr", '( "name" -- addr )', immediate=True, delegates=True)
def addr(vm: Machine) -> Routine | None:
    """The address where a value or a local keeps its content."""
    return access(vm, vm.require_name(), "addr")


def _unset(vm: Machine) -> None:
    warnings.warn(vm, "deferred word is uninitialized")


_UNSET = from_function(_unset)


@words.word("defer udefer", '( "name" -- )')
def defer(vm: Machine) -> None:
    """Define a word whose action is set later with is, as for mutual recursion or a hook."""
    vm.define(DEFER, "defer")
    vm.comma(_UNSET.xt)


@words.word("forward", '( "name" -- )')
def forward(vm: Machine) -> None:
    """Declare a colon definition that comes later, so that it can be called already."""
    vm.define(DEFER, "forward")
    vm.notes["forwards"] = True
    vm.comma(0)


@words.word("is <is> [is]", '( xt "name" -- )', immediate=True, delegates=True)
def is_(vm: Machine) -> Routine | None:
    """Make a deferred word execute xt."""
    return access(vm, vm.require_name(), "is")


@words.word("action-of what's", '( "name" -- xt )', immediate=True, delegates=True)
def action_of(vm: Machine) -> Routine | None:
    """The execution token that a deferred word executes."""
    return access(vm, vm.require_name(), "action-of")


def deferred_cell(vm: Machine, word: Word) -> int:
    if word.kind != "defer" and (vm.dialect.checks_deferred or word.nt not in vm.dictionary.words):
        raise Throw(vm.dialect.not_assignable)
    if word.kind == "defer" and word.operand in HOOKS:
        HOOKS[word.operand](vm)
        return int(word.operand)
    return word.xt + vm.dialect.body_offset


@words.word("defer@", "( xt1 -- xt2 )")
def defer_fetch(vm: Machine) -> None:
    """The action of the deferred word xt1."""
    vm.push(vm.memory.fetch(deferred_cell(vm, vm.dictionary.word_at(vm.pop()))))


@words.word("defer!", "( xt2 xt1 -- )")
def defer_store(vm: Machine) -> None:
    """Make xt2 the action of the deferred word xt1."""
    vm.memory.store(deferred_cell(vm, vm.dictionary.word_at(vm.pop())), vm.pop())


@words.immediate("defers", '( "name" -- )')
def defers(vm: Machine) -> None:
    """Compile the action that a deferred word has now, so that a new action can extend it."""
    vm.compile_word(vm.dictionary.word_at(vm.memory.fetch(deferred_cell(vm, vm.parse_word()))))


@words.immediate("preserve", '( "name" -- )')
def preserve(vm: Machine) -> None:
    """Compile code that gives a deferred word the action that it has now."""
    cell = deferred_cell(vm, vm.parse_word())
    vm.emit(TWO_LITERALS, (vm.memory.fetch(cell), cell))
    compile_builtins(vm, "!")


@words.word("wrap-xt", "( xt1 xt2 xt3 -- )")
def wrap_xt(vm: Machine) -> Routine:
    """Execute xt3 while the deferred word xt2 has the action xt1."""
    action, deferred, xt = vm.pop_many(3)
    cell = deferred_cell(vm, vm.dictionary.word_at(deferred))
    before = vm.memory.fetch(cell)
    vm.memory.store(cell, action)
    try:
        yield from call(vm, xt)
    finally:
        vm.memory.store(cell, before)


@words.word(".unresolved", "( -- )")
def print_unresolved(vm: Machine) -> None:
    """Warn of each word that forward declared, and that has not been defined since."""
    vm.charge(len(vm.dictionary.words))
    for word in vm.dictionary.words.values():
        if word.kind == "forward" and not vm.memory.fetch(word.operand):
            warnings.doubt(vm, f"{word.name.decode(errors='replace')} is unresolved")


@words.word("alias", '( xt "name" -- )')
def alias(vm: Machine) -> None:
    """Define name to execute xt."""
    old = vm.dictionary.word_at(vm.pop())
    vm.rename(old._replace(immediate=False, compile_only=False, compilation=None), vm.next_name())


@words.word("synonym", '( "new" "old" -- )')
def synonym(vm: Machine) -> None:
    """Define another name for a word, which behaves like it in every way."""
    name = vm.next_name()
    vm.rename(vm.dictionary.expose(vm.parse_word()), name)


@words.word("interpret/compile:", '( xt1 xt2 "name" -- )')
def interpret_compile(vm: Machine) -> None:
    """Define name to execute xt1 when it is interpreted, and xt2 when it is compiled."""
    interpreted, compiled = map(vm.dictionary.word_at, vm.pop_many(2))
    vm.rename(interpreted._replace(immediate=False, compilation=compiled), vm.next_name())


@words.word("nextname", "( addr u -- )")
def nextname(vm: Machine) -> None:
    """Give the next defining word this string as its name, in place of parsing one."""
    vm.notes["nextname"] = vm.pop_string()


@words.word("noname", "( -- )")
def noname(vm: Machine) -> None:
    """Make the next defining word define a word without a name. latestxt gives its token."""
    vm.notes["nextname"] = b""


@words.word("immediate", "( -- )")
def immediate(vm: Machine) -> None:
    """Make the latest word run at compile time when it appears in a definition, as a macro."""
    vm.amend_latest(immediate=True)


@words.word("compile-only restrict", "( -- )")
def compile_only(vm: Machine) -> None:
    """Mark the latest word as meant for use inside definitions alone."""
    vm.amend_latest(compile_only=True)


@words.word(">body", "( xt -- addr )")
def to_body(vm: Machine) -> None:
    """The data address of a word made by create."""
    vm.push(wrap(vm.pop() + vm.dialect.body_offset))


@words.word("body>", "( addr -- xt )")
def from_body(vm: Machine) -> None:
    """The execution token of the word with this data address."""
    vm.push(wrap(vm.pop() - vm.dialect.body_offset))


_ABOUT_WORDS = ("to", "method", "sequel")
"""The notes whose key goes on with a word's token."""


def _forget(vm: Machine, saved: tuple[int, frozenset[bytes]]) -> None:
    here, vm.notes["included"] = saved
    dictionary = vm.dictionary
    vm.charge(len(dictionary.words) + (len(dictionary.code) >> 2))
    vm.code_changed()
    # gforth does not restore the search order; it only drops the lists that are gone.
    dictionary.forget(here)
    for key in [key for key in vm.notes if isinstance(key, tuple) and key[0] in _ABOUT_WORDS]:
        if key[1] >= here:
            del vm.notes[key]
    if dictionary.current >= here:
        dictionary.current = FORTH


@words.word("marker", '( "name" -- )')
def marker(vm: Machine) -> None:
    """Define a word that forgets itself and everything defined after it."""
    saved = (vm.dictionary.here, vm.notes.get("included", frozenset()))
    vm.define(APPLY, "marker", (_forget, saved))
    vm.comma(0)
