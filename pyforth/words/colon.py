"""Colon definitions, quotations, closures and `does>`."""

from collections.abc import Callable

from pyforth.outer.registry import WordSet, nameless
from pyforth.vm import errors, warnings
from pyforth.vm.compiler import (
    COLON,
    Compiler,
    abort_with,
    check_item,
    compile_exit,
    drop_locals,
    patch,
    pop_item,
    push_item,
)
from pyforth.vm.dictionary import Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, BRANCH, CALL, DOES, EXIT, LITERAL, Routine, native
from pyforth.vm.machine import Machine
from pyforth.vm.op import Op
from pyforth.vm.system import STATE
from pyforth.words.defining import deferred_cell

words = WordSet("defining")


def _start(vm: Machine, word: Word) -> None:
    outer, vm.compiler = vm.compiler.outer, Compiler()
    vm.compiler.colon, vm.compiler.outer = word, outer
    source = vm.source.in_file()
    vm.dictionary.mark_line(source.name, source.line)
    if vm.dialect.colon_extra_cell:
        vm.push(0)
    push_item(vm, word.nt, COLON)
    STATE.set(vm.data, -1)


def _define(vm: Machine, name: bytes | None = None) -> Word:
    if name is not None:
        vm.notes["nextname"] = name
    return vm.define(CALL, ":")


def _check_structure(vm: Machine) -> None:
    pop_item(vm, COLON)
    if vm.dialect.colon_extra_cell:
        vm.pop()
    if vm.dialect.counts_control_items and vm.compiler.open_items:
        raise Throw(errors.UNSTRUCTURED)


@words.word(":", '( "name" -- )')
def colon(vm: Machine) -> None:
    """Define a new word, Forth's function, from the code up to the semicolon."""
    _start(vm, _define(vm))


@words.word(":noname", "( -- xt )")
def colon_noname(vm: Machine) -> None:
    """Start an anonymous definition, which leaves its execution token."""
    word = _define(vm, b"")
    vm.push(word.xt)
    _start(vm, word)


@words.immediate(";", "( -- )")
def semicolon(vm: Machine) -> None:
    """End a colon definition, and make its name visible."""
    _check_structure(vm)
    warnings.outside_definition(vm)
    compile_exit(vm)
    if vm.dialect.checks_leaves and vm.compiler.leaves:
        for address, _ in vm.compiler.leaves:
            patch(vm, address)
        vm.emit(APPLY, (abort_with, b"LEAVE unresolved (used outside DO..LOOP ?)"))
    vm.dictionary.fence()
    word, outer = vm.compiler.colon, vm.compiler.outer
    vm.compiler = Compiler()
    vm.compiler.outer = outer
    STATE.set(vm.data, 0)
    if word and (word := vm.dictionary.words.get(word.nt)):
        earlier = "forwards" in vm.notes and vm.dictionary.find_in(word.wordlist, word.name)
        if earlier and earlier.kind == "forward":
            vm.memory.store(earlier.operand, word.xt)
        vm.reveal(word)
        if vm.notes and (sequel := vm.notes.pop(("sequel", word.nt), None)):
            sequel(vm, word)


def start_nameless(vm: Machine, sequel: Callable[[Machine, Word], None]) -> None:
    """Start a definition without a name, which goes to `sequel` when it ends."""
    word = _define(vm, b"")
    vm.notes["sequel", word.nt] = sequel
    _start(vm, word)


def _start_action(vm: Machine, cell: int) -> None:
    start_nameless(vm, lambda vm, word: vm.memory.store(cell, word.xt))


@words.word(":is", '( "name" -- )')
def colon_is(vm: Machine) -> None:
    """Start an anonymous definition that becomes the action of a deferred word."""
    _start_action(vm, deferred_cell(vm, vm.parse_word()))


@words.word(":method", '( addr "name" -- )')
def colon_method(vm: Machine) -> None:
    """Start an anonymous definition that becomes the action of a defer: field of this structure."""
    field = vm.parse_word()
    if field.kind != "defer:":
        raise Throw(vm.dialect.not_assignable)
    _start_action(vm, vm.pop() + field.operand[0])


@words.word("in-colon-def?", "( -- flag )")
def in_definition(vm: Machine) -> None:
    """True while a colon definition is open, even between [ and ]."""
    vm.push(-(vm.compiler.colon is not None))


@words.immediate("recursive", "( -- )")
def recursive(vm: Machine) -> None:
    """Make the word being defined visible at once, so that it can call itself by name."""
    if vm.dictionary.latest:
        vm.reveal(vm.dictionary.latest)


@words.word("reveal", "( -- )")
def reveal(vm: Machine) -> None:
    """Make the latest word visible. Unlike recursive, this is not immediate."""
    recursive(vm)


@words.word("inline:", '( "name" -- )')
def inline(vm: Machine) -> None:
    """Start a macro: the code up to ;inline compiles what name does."""
    vm.notes["inline"] = vm.next_name()
    colon_noname(vm)


@words.immediate(";inline", "( -- )")
def end_inline(vm: Machine) -> Routine:
    """End a definition that inline: began."""
    semicolon(vm)
    macro = vm.dictionary.word_at(vm.pop())
    _start(vm, _define(vm, vm.notes.pop("inline", b"")))
    yield from call(vm, macro.xt)
    semicolon(vm)
    vm.amend_latest(compilation=macro)


# Quotations and closures


@words.immediate("[:", "( -- )")
def open_quotation(vm: Machine) -> None:
    """Start a quotation: an anonymous definition, or lambda, inside another. It ends at ;]."""
    if len(vm.frames) + vm.compiler.nesting() > 64:
        raise Throw(errors.RETURN_OVERFLOW)
    jump = vm.dictionary.here if vm.compiling else 0
    if jump:
        vm.emit(BRANCH, 0)
    outer, vm.compiler = (vm.compiler, vm.dictionary.latest), Compiler()
    vm.compiler.outer = outer
    vm.push(jump)
    _start(vm, _define(vm, b""))


@words.immediate(";]", "( -- xt )")
def close_quotation(vm: Machine) -> None:
    """End a quotation, which gives its execution token. It cannot see the outer word's locals."""
    word, outer, captured = vm.compiler.colon, vm.compiler.outer, vm.compiler.captured
    if word is None or outer is None:
        raise Throw(errors.UNSTRUCTURED)
    semicolon(vm)
    vm.compiler, vm.dictionary.latest = outer
    op, operand = (APPLY, (_close_over, (word, *captured))) if captured else (LITERAL, word.xt)
    if jump := vm.pop():
        patch(vm, jump)
        vm.emit(op, operand)
        STATE.set(vm.data, -1)
    else:
        op.run(vm, vm.s, operand, 0)


_CAPTURED_BYTES = 40
"""What the host keeps for a cell in a closure."""
Captured = tuple[tuple[int, ...], tuple[float, ...], Word]


@native("closure", "cells floats word")
def CLOSURE(vm: Machine, s: list[int], operand: Captured, following: int) -> int:
    cells, floats, word = operand
    vm.charge(1 + (len(cells) + len(floats) >> 3))
    vm.push(*cells)
    for value in floats:
        vm.push_float(value)
    return CALL.run(vm, s, word.operand, following)


def _capture(vm: Machine, word: Word, cells: int, floats: int) -> Captured:
    vm.charge(16 + cells + max(floats, 0))
    vm.dictionary.weigh()
    vm.memory.hold(
        _CAPTURED_BYTES * (1 + min(max(cells, 0) + max(floats, 0), len(vm.s) + len(vm.f)))
    )
    return tuple(vm.pop_many(cells)), tuple([vm.pop_float() for _ in range(floats)][::-1]), word


def _close_over(vm: Machine, recipe: tuple[Word, int, int]) -> None:
    vm.push(vm.define_on_heap(CLOSURE, _capture(vm, *recipe), "closure").xt)


@words.word("free-closure", "( xt -- )")
def free_closure(vm: Machine) -> None:
    """Give back the memory of a closure on the heap."""
    word = vm.dictionary.word_at(vm.pop())
    if word.kind != "closure" or word.name:
        raise Throw(errors.INVALID_ADDRESS)
    vm.allocator.free(word.xt)
    vm.code_changed()
    del vm.dictionary.words[word.xt]


def _open_closure(vm: Machine, captured: tuple[int, int]) -> None:
    open_quotation(vm)
    vm.compiler.captured = captured


for _letter, _what, _captured in (
    ("n", "cell", (1, 0)),
    ("d", "double", (2, 0)),
    ("f", "float", (0, 1)),
):
    words.declare(
        " ".join(f"[{_letter}:{place}" for place in ("h", "d", "l", "h1")),
        "( x -- xt )",
        f"Start a closure, up to ;], that takes a {_what} now and pushes it whenever it runs.",
        nameless(APPLY, (_open_closure, _captured), f"[{_letter}:h", immediate=True),
    )


# does>


def _set_does(vm: Machine, address: int) -> None:
    latest = vm.dictionary.latest
    body = latest.xt + vm.dialect.body_offset if latest else 0
    vm.amend_latest(op=DOES, operand=(body, address), kind="does", inline=None)


def _continue_with(vm: Machine, action: Op, operand: tuple[object, ...]) -> None:
    """End the defining part with this instruction. The code that follows it starts afresh."""
    vm.emit(action, operand)
    vm.emit(EXIT)
    vm.compiler.see(())
    vm.compiler.dead = False


def _second_part(vm: Machine) -> int:
    """Check the defining part and drop its locals. Gives where the second part will start."""
    check_item(vm, COLON)
    drop_locals(vm, vm.compiler.scope, ())
    return vm.dictionary.here + APPLY.size + EXIT.size


def _compile_does(vm: Machine) -> None:
    _continue_with(vm, APPLY, (_set_does, _second_part(vm)))


@words.word("does>", "( -- addr )", compiling=_compile_does)
def does(vm: Machine) -> None:
    """In a defining word, after create: the rest is what the new word does, given its address."""
    vm.align()
    _set_does(vm, vm.dictionary.here)
    _start(vm, Word(b"", 0, 0, CALL, vm.dictionary.here))


@words.word("set-does>", "( xt -- )")
def set_does(vm: Machine) -> None:
    """Make the latest created word push its address and then execute xt."""
    word = vm.dictionary.word_at(vm.pop())
    _set_does(vm, as_code(vm, word))


def as_code(vm: Machine, word: Word) -> int:
    """An address to call, to execute this word. It takes no data space."""
    if word.op is CALL:
        return int(word.operand)
    vm.charge(16)
    vm.dictionary.weigh()
    address, code = vm.allocator.allocate(16), vm.dictionary.code
    code[address] = (word.op.run, word.operand, address + 8, word.op)
    code[address + 8] = (EXIT.run, None, 0, EXIT)
    return address


@words.word("set-optimizer", "( xt -- )")
def set_optimizer(vm: Machine) -> None:
    """Make xt compile the latest word. It is given that word's execution token."""
    optimize_latest(vm, vm.dictionary.word_at(vm.pop()))


def optimize_latest(vm: Machine, optimizer: Word) -> None:
    address, latest = as_code(vm, optimizer), vm.dictionary.latest
    token = latest.xt if latest else 0
    vm.amend_latest(compilation=Word(b"", token, token, DOES, (token, address)))


def _define_constants(vm: Machine, address: int) -> None:
    floats, cells = vm.pop(), vm.pop()
    vm.define(
        CLOSURE, "closure", _capture(vm, Word(b"", 0, 0, CALL, address), cells, min(floats, 4096))
    )


@words.immediate("const-does>", '( cells floats n-cells n-floats "name" -- )')
def const_does(vm: Machine) -> None:
    """Define name to push these cells and floats, and then run the rest of the definition."""
    _continue_with(vm, APPLY, (_define_constants, _second_part(vm)))
