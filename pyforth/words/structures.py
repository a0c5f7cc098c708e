"""Records with named fields: the standard's structures, and gforth's, which carry an alignment."""

from pyforth.outer.registry import WordSet
from pyforth.vm.cells import CELL, wrap
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, LITERAL, OFFSET, TWO_LITERALS
from pyforth.vm.machine import Machine
from pyforth.words.defining import constant, two_constant
from pyforth.words.memory import NO_MEMORY, allot, new_block

words = WordSet("structures")


def rounded(size: int, alignment: int) -> int:
    return wrap(size + alignment - 1 & -alignment)


def _define_field(vm: Machine, offset: int) -> None:
    vm.define(OFFSET, "field", offset)
    vm.comma(offset)


@words.word("begin-structure", '( "name" -- sys 0 )')
def begin_structure(vm: Machine) -> None:
    """Start a structure, or record. name gives its size once end-structure has run."""
    vm.push(0)
    constant(vm)
    vm.push(vm.dictionary.here - CELL, 0)


@words.word("extend-structure", '( size "name" -- sys size )')
def extend_structure(vm: Machine) -> None:
    """Start a structure whose first fields are those of another, given by its size."""
    size = vm.pop()
    begin_structure(vm)
    vm.s[-1] = size


@words.word("end-structure", "( sys size -- )")
def end_structure(vm: Machine) -> None:
    """End a structure."""
    vm.memory.store(*vm.pop_many(2))


@words.word("+field", '( offset1 size "name" -- offset2 )')
def plus_field(vm: Machine) -> None:
    """Define a field of this size, which adds its offset to a structure's address."""
    offset, size = vm.pop_many(2)
    _define_field(vm, offset)
    vm.push(wrap(offset + size))


def _sized_field(vm: Machine, size: int) -> None:
    vm.push(rounded(vm.pop(), min(size, CELL)), size)
    plus_field(vm)


for _names, _size, _what in (
    ("field: xfield:", 8, "a cell"),
    ("cfield:", 1, "a character"),
    ("wfield:", 2, "16 bits"),
    ("lfield:", 4, "32 bits"),
    ("2field:", 16, "two cells"),
    ("ffield: dffield:", 8, "a float"),
    ("sffield:", 4, "a 32-bit float"),
):
    _doc = f"Define an aligned field of a structure that holds {_what}."
    words.op(_names, '( offset1 "name" -- offset2 )', _doc, APPLY, (_sized_field, _size))


for _names, _layout, _doc in (
    ("struct", (1, 0), "Start a structure: struct cell% field x end-struct name%."),
    ("cell%", (8, 8), "The alignment and size of a cell."),
    ("char%", (1, 1), "The alignment and size of a character."),
    ("double%", (8, 16), "The alignment and size of a double."),
    ("float% dfloat%", (8, 8), "The alignment and size of a float."),
    ("sfloat%", (4, 4), "The alignment and size of a 32-bit float."),
):
    words.op(_names, "( -- align size )", _doc, TWO_LITERALS, _layout)

words.primitive("%size", "( align size -- size )", "", "The size of a struct.")
words.primitive("%alignment", "( align size -- align )", "", "The alignment of a struct.")


@words.word("field", '( align1 offset1 align size "name" -- align2 offset2 )')
def field(vm: Machine) -> None:
    """Define a field of a struct, given its type's alignment and size."""
    outer, offset, alignment, size = vm.pop_many(4)
    vm.push(rounded(outer, alignment), rounded(offset, alignment), size)
    plus_field(vm)


@words.word("end-struct", '( align size "name" -- )')
def end_struct(vm: Machine) -> None:
    """End a struct, and define name to give its alignment and size."""
    alignment, size = vm.pop_many(2)
    vm.push(alignment, rounded(size, alignment))
    two_constant(vm)


@words.word("%align", "( align size -- )")
def align_struct(vm: Machine) -> None:
    """Move here up to suit a struct."""
    alignment, _ = vm.pop_many(2)
    vm.dictionary.advance(rounded(vm.dictionary.here, alignment) - vm.dictionary.here)


@words.word("%allot", "( align size -- addr )")
def allot_struct(vm: Machine) -> None:
    """Reserve data space for a struct."""
    alignment, size = vm.pop_many(2)
    vm.push(alignment, size)
    align_struct(vm)
    vm.push(vm.dictionary.here, size)
    allot(vm)


@words.word("%allocate", "( align size -- addr ior )")
def allocate_struct(vm: Machine) -> None:
    """Allocate a struct on the heap."""
    address = new_block(vm, vm.pop_many(2)[1])
    vm.push(address, 0 if address else NO_MEMORY)


@words.word("%alloc", "( align size -- addr )")
def alloc_struct(vm: Machine) -> None:
    """Allocate a struct on the heap, or throw."""
    allocate_struct(vm)
    if code := vm.pop():
        raise Throw(code)


words.op("nil", "( -- 0 )", "The null address.", LITERAL, 0)
