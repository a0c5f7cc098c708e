"""Declaring locals. pyforth/outer/variables.py compiles their use."""

from collections.abc import Iterator

from pyforth.outer.interpreter import read_source, string_source
from pyforth.outer.registry import WordSet
from pyforth.outer.variables import declare_buffer, declare_local
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL, aligned
from pyforth.vm.compiler import DEAD_ORIG, LIVE_ORIG, SCOPE, drop_locals, pop_item, push_item
from pyforth.vm.dictionary import LOCAL_BUFFERS
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import FLOAT_LITERAL, LITERAL, Routine
from pyforth.vm.machine import Machine, standing_in_for
from pyforth.vm.system import STATE
from pyforth.words.colon import open_quotation

words = WordSet("locals")

_FLAVOURS = {b"w:", b"f:", b"d:", b"c:", b"w^", b"f^", b"d^", b"c^"}
_CLOSURE_ENDS = {b":}l", b":}d", b":}h", b":}h1"}


def _names(vm: Machine) -> Iterator[bytes]:
    """The names that follow, over lines, without comments."""
    while True:
        name = vm.parse_name()
        if name == b"(":
            vm.parse(ord(")"))
        elif name == b"\\":
            vm.parse_to(vm.source.end)
        elif name:
            yield name.lower()
        elif not vm.refill():
            raise Throw(errors.NO_NAME)


def _declarations(vm: Machine) -> Routine:
    rich = vm.dialect.rich_locals
    ends = {b"}", b":}", *_CLOSURE_ENDS} if rich else {b"}"}
    declared: list[tuple[bytes, bytes]] = []
    taken: list[bytes] = []
    flavour, initialised = b"w:", True
    names = _names(vm)
    for name in names:
        if name == b"--":
            while (name := vm.parse_name() or next(names)) not in ends:
                pass
        if name in ends:
            break
        if name in _FLAVOURS or (rich and name == b"xt:"):
            flavour = name
        elif rich and name == b"|":
            initialised = False
        elif rich and name.endswith(b"["):
            standing_in_for(vm, LOCAL_BUFFERS)
            yield from _buffer(vm, name)
        else:
            if initialised:
                taken.append(flavour[:1])
            else:
                _compile_zero(vm, flavour)
            declared.append((name, flavour))
            flavour = b"w:"
    if name in _CLOSURE_ENDS:
        floats = taken.count(b"f")
        vm.compiler.captured = (len(taken) - floats + taken.count(b"d"), floats)
    # The last name takes the top of the stack, but of two namesakes it is the one that is seen.
    seen: set[bytes] = set()
    for name, flavour in reversed(declared):
        if name in seen:
            warnings.defining(vm, name, name)
        declare_local(vm, b" " if name in seen else name, flavour)
        seen.add(name)


def _compile_zero(vm: Machine, flavour: bytes) -> None:
    if flavour[:1] == b"f":
        vm.emit(FLOAT_LITERAL, 0.0)
    else:
        for _ in range(2 if flavour[:1] == b"d" else 1):
            vm.emit(LITERAL, 0)


def _buffer(vm: Machine, name: bytes) -> Routine:
    source = vm.source
    address = source.address + vm.parse_position() - source.start
    size = string_source(vm, address, len(vm.parse(ord("]"))))
    size.trusted = source.trusted
    STATE.set(vm.data, 0)
    yield from read_source(vm, size)
    STATE.set(vm.data, -1)
    declare_buffer(vm, name, aligned(max(vm.pop(), 0)) // CELL)


@words.immediate("{", '( x1 ... xn "names }" -- )')
def brace(vm: Machine) -> Routine:
    """Declare local variables, which take their values from the stack: { a b -- comment }.
    A local's name pushes its value and `to` changes it. f: before a name makes a float local,
    d: a double, and w^ one that pushes its address."""
    yield from _declarations(vm)


@words.immediate("{:", '( x1 ... xn "names :}" -- )')
def brace_colon(vm: Machine) -> Routine:
    """Declare local variables in the standard's syntax: {: a b | temp -- comment :}.
    Those after | take nothing from the stack."""
    yield from _declarations(vm)


@words.immediate("[{:", '( x1 ... xn "names :}h" -- xt )')
def closure(vm: Machine) -> Routine:
    """Start a closure, up to ;], whose locals take their values now: [{: a b :}h a b + ;]."""
    open_quotation(vm)
    yield from _declarations(vm)


@words.immediate("locals|", '( xn ... x1 "names |" -- )')
def locals_bar(vm: Machine) -> None:
    """Declare locals up to |. The first name takes the top of the stack."""
    while (name := vm.require_name()) != b"|":
        declare_local(vm, name.lower(), b"w:")


@words.word("(local)", "( addr u -- )")
def paren_local(vm: Machine) -> None:
    """Declare one local with this name, for a locals syntax of your own. Length 0 ends them."""
    if name := vm.pop_string():
        declare_local(vm, name.lower(), b"w:")


@words.immediate("scope", "( -- )")
def scope(vm: Machine) -> None:
    """Start a stretch of code whose locals end at endscope."""
    push_item(vm, vm.dictionary.here, SCOPE)


@words.immediate("endscope", "( -- )")
def endscope(vm: Machine) -> None:
    """End the locals declared since scope."""
    compiler = vm.compiler
    kept = compiler.scope[: len(compiler.scopes.get(pop_item(vm, SCOPE), ()))]
    drop_locals(vm, compiler.scope, kept)
    compiler.see(kept)


@words.immediate("unreachable", "( -- )")
def unreachable(vm: Machine) -> None:
    """Tell the compiler that no path leads here, so that more locals stay visible."""
    vm.compiler.dead = True


@words.immediate("assume-live", "( -- )")
def assume_live(vm: Machine) -> None:
    """Tell the compiler that the next begin sees the locals of the innermost open branch."""
    item = pop_item(vm, LIVE_ORIG, DEAD_ORIG)
    vm.compiler.see(vm.compiler.scopes.get(item, ()))
    push_item(vm, *item)
