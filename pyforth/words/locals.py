"""Declaring locals. pyforth/outer/variables.py compiles their use."""

import itertools
from collections.abc import Iterator

from pyforth.outer.interpreter import read_source, string_source
from pyforth.outer.registry import WordSet, builtin
from pyforth.outer.variables import LOCAL_STORES, compile_local, declare_buffer, declare_local
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL, aligned, wrap
from pyforth.vm.compiler import DEAD_ORIG, LIVE_ORIG, SCOPE, drop_locals, pop_item, push_item
from pyforth.vm.dictionary import LOCAL_BUFFERS
from pyforth.vm.errors import Throw
from pyforth.vm.floors import bottom
from pyforth.vm.instructions import APPLY, FLOAT_LITERAL, LITERAL, TO_LOCALS, Routine, local_fetch
from pyforth.vm.machine import Machine, standing_in_for
from pyforth.vm.memory import CELL_LOCALS_WINDOW
from pyforth.vm.system import STATE
from pyforth.words.colon import open_quotation

words = WordSet("locals")

_FLAVOURS = {b"w:", b"f:", b"d:", b"c:", b"w^", b"f^", b"d^", b"c^"}
_CLOSURE_ENDS = {b":}l", b":}d", b":}h", b":}h1"}
_HOME = b" home"
"""A local that no name in the source can reach."""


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
            if name.endswith(b"^"):
                # Several of these lie side by side, which makes a buffer.
                standing_in_for(vm, LOCAL_BUFFERS)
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


# Home locations


def _make_home(vm: Machine, flavours: tuple[bytes, ...]) -> None:
    """Move a value for each local to a new block. Push its address, and then each local's."""
    sizes = [2 * CELL if flavour == b"d^" else CELL for flavour in flavours]
    vm.charge(8 + 4 * len(sizes))
    home = vm.allocator.allocate(sum(sizes))
    addresses = [*itertools.accumulate(sizes[:-1], initial=home)][: len(sizes)]
    for flavour, address in reversed([*zip(flavours, addresses, strict=True)]):
        store = builtin(LOCAL_STORES[flavour])
        vm.push(address)
        store.op.run(vm, vm.s, store.operand, 0)
    vm.push(home, *addresses)


@words.immediate("<{:", '( x1 ... xn "names :}h" -- )')
def open_home(vm: Machine) -> None:
    """Declare w^ locals, up to ;>, whose cells lie on the heap, so that closures can share them."""
    scope(vm)
    declared, flavour = [], b"w^"
    for name in itertools.takewhile(lambda name: name not in _CLOSURE_ENDS, _names(vm)):
        if name in LOCAL_STORES:
            flavour = name
        else:
            declared.append((name, flavour))
            flavour = b"w^"
    vm.emit(APPLY, (_make_home, tuple(flavour for _, flavour in declared)))
    for name in [*reversed([name for name, _ in declared]), _HOME]:
        declare_local(vm, name, b"w:")


@words.immediate(";>", "( -- addr )")
def close_home(vm: Machine) -> None:
    """End the locals of <{:, and give the address of their block, for free."""
    if _HOME not in vm.compiler.visible:
        raise Throw(errors.UNSTRUCTURED)
    compile_local(vm, vm.compiler.visible[_HOME])
    endscope(vm)


# The locals stack itself. A float that these words put there takes a cell like any other.

words.op(">l", "( x -- ) ( L: -- x )", "Push a cell on the locals stack.", TO_LOCALS)
words.primitive(
    "f>l", "( F: r -- ) ( L: -- x )", "x = float_bits(r)", "Push a float on the locals stack."
)
words.primitive("lp+", "( L: x -- )", "", "Drop a cell from the locals stack.")
words.primitive("lp+2", "( L: x1 x2 -- )", "", "Drop two cells from the locals stack.")
words.primitive("lp-", "( L: -- x )", "x = 0", "Reserve a cell on the locals stack.")
for _depth in range(4):
    _op = local_fetch("L", _depth)
    words.op(f"@local{_depth}", "( -- x )", f"Copy cell {_depth} of the locals stack.", _op)


def _at_offset(vm: Machine, operand: tuple[int | None, str]) -> None:
    offset, action = operand
    vm.expose_stacks()
    top = bottom(CELL_LOCALS_WINDOW) - CELL * len(vm.l)
    vm.push(wrap(top + (vm.pop() if offset is None else offset)))
    word = builtin(action)
    word.op.run(vm, vm.s, word.operand, 0)


for _name, _effect, _operand, _doc in (
    ("lp+n", "( offset -- addr )", (None, "noop"), "The address so many bytes into"),
    ("@localn", "( offset -- x )", (None, "@"), "Fetch the cell so many bytes into"),
    ("!localn", "( x offset -- )", (None, "!"), "Store a cell so many bytes into"),
    ("f@localn", "( offset -- ) ( F: -- r )", (None, "f@"), "Fetch the float so many bytes into"),
    ("f@local0", "( F: -- r )", (0, "f@"), "Copy the top float of"),
    ("f@local1", "( F: -- r )", (CELL, "f@"), "Copy the second float of"),
    ("lp+!", "( n -- )", (None, "lp!"), "Drop n bytes, or reserve -n, on"),
):
    words.op(_name, _effect, f"{_doc} the locals stack.", APPLY, (_at_offset, _operand))
