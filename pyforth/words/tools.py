"""Looking at the stack and at memory, and conditionals and loops for the text interpreter."""

from pyforth.outer.registry import WordSet
from pyforth.outer.strings import compile_string
from pyforth.outer.variables import compile_builtins
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL, MASK, wrap
from pyforth.vm.errors import Throw
from pyforth.vm.floors import STACK_FLOOR
from pyforth.vm.instructions import LITERAL, TWO_LITERALS, goes_on
from pyforth.vm.machine import Machine
from pyforth.vm.system import TO_IN, Variable
from pyforth.words.control import if_
from pyforth.words.output import digits
from pyforth.words.parsing import return_to

words = WordSet("tools")

_SHOWN = words.variable("maxdepth-.s", Variable(9), "A variable: how many items .s prints.")


def _show(vm: Machine, form: bytes, base: int) -> None:
    floor = STACK_FLOOR.height(vm)
    shown = vm.s[max(len(vm.s) - max(_SHOWN.get(vm.data), 0), floor) :]
    vm.charge(4 + 4 * len(shown))
    vm.print(b"<%s> " % digits(len(vm.s) - floor, base))
    vm.print(b"".join(form % digits(cell, base) for cell in shown))


@words.word(".s", "( -- )")
def show_stack(vm: Machine) -> None:
    """Print the depth and the top nine items of the stack without changing it, for debugging."""
    _show(vm, b"%s ", vm.base)


@words.word("...", "( -- )")
def show_stack_in_decimal(vm: Machine) -> None:
    """Print the stack with each number marked as decimal."""
    _show(vm, b"#%s ", 10)


@words.immediate("once", "( -- )")
def once(vm: Machine) -> None:
    """Run the code up to then only the first time that it is reached."""
    flag = vm.dictionary.here + TWO_LITERALS.size
    compile_string(vm, bytes(CELL))
    compile_builtins(vm, "2drop true")
    vm.emit(LITERAL, flag)
    compile_builtins(vm, "!@ 0=")
    if_(vm)


@words.word("dump", "( addr u -- )")
def dump(vm: Machine) -> None:
    """Print memory in hexadecimal and as text."""
    address, size = vm.pop_many(2)
    content = vm.read(address, size)
    vm.print(b"\n")
    for start in range(0, len(content), 16):
        vm.charge(32)
        row = content[start : start + 16]
        groups = [row[i : i + 4].hex(" ").upper().ljust(11).encode() for i in range(0, 16, 4)]
        text = bytes(byte if 32 <= byte < 127 else 46 for byte in row)
        vm.print(b"%X: " % (address + start) + b"%s  %s - %s  %s  %s\n" % (*groups, text))


_OPENERS = (b"[if]", b"[ifdef]", b"[ifundef]")
_CLOSERS = (b"[then]", b"[endif]")


def _skip(
    vm: Machine, openers: tuple[bytes, ...], closers: tuple[bytes, ...], middle: bytes = b""
) -> None:
    depth = _skip_here(vm, 1, openers, closers, middle)
    inner = source = vm.source
    if depth and middle and source.file:
        warnings.doubt(vm, "unfinished [IF] at end of file")
    if not depth or vm.dialect.skipping_ends_with_source:
        return
    # 0.7.3 stays in a mode that skips, and so goes on in the source that called this one.
    try:
        while depth and source.outer and source.outer.name:
            vm.leave_source(source)
            depth = _skip_here(vm, depth, openers, closers, middle)
            source.outer_in, source = TO_IN.get(vm.data), source.outer
    finally:
        vm.source = inner
        TO_IN.set(vm.data, inner.end - inner.start)


def _skip_here(
    vm: Machine, depth: int, openers: tuple[bytes, ...], closers: tuple[bytes, ...], middle: bytes
) -> int:
    """Gives how many levels are still open."""
    while depth:
        name = vm.parse_name().lower()
        if name in openers:
            depth += 1
        elif name in closers or (name and name == middle and depth == 1):
            depth -= 1
        elif not name and not vm.refill():
            break
    return depth


@words.immediate("[if]", "( flag -- )")
def bracket_if(vm: Machine) -> None:
    """Conditional compilation: if the flag is zero, skip the input up to [else] or [then]."""
    if not vm.pop():
        _skip(vm, _OPENERS, _CLOSERS, b"[else]")


@words.immediate("[else]", "( -- )")
def bracket_else(vm: Machine) -> None:
    """Skip the input up to [then]."""
    _skip(vm, _OPENERS, _CLOSERS, b"[else]")


@words.immediate("[then] [endif]", "( -- )")
def bracket_then(vm: Machine) -> None:
    """End an [if]."""


@words.immediate("[defined] defined", '( "name" -- flag )')
def is_defined(vm: Machine) -> None:
    """True if a word of this name exists."""
    vm.push(-(vm.lookup(vm.parse_name()) is not None))


@words.immediate("[undefined]", '( "name" -- flag )')
def is_undefined(vm: Machine) -> None:
    """True if no word of this name exists."""
    vm.push(-(vm.lookup(vm.parse_name()) is None))


@words.immediate("[ifdef]", '( "name" -- )')
def if_defined(vm: Machine) -> None:
    """The same as [defined] name [if]."""
    is_defined(vm)
    bracket_if(vm)


@words.immediate("[ifundef]", '( "name" -- )')
def if_undefined(vm: Machine) -> None:
    """The same as [undefined] name [if]."""
    is_undefined(vm)
    bracket_if(vm)


# An interpreted loop is a link in a chain: its place in the input, limit, index and outer loop.

_Loop = tuple[tuple[int, int, int], int, int, int, object]
_DEEPEST = 64


def _open(vm: Machine, limit: int = 0, index: int = 0) -> None:
    outer: _Loop | None = vm.notes.get("loop")
    depth = outer[3] + 1 if outer else 0
    place = (TO_IN.get(vm.data), vm.source.line_position, vm.source.line)
    vm.notes["loop"] = (place, limit, index, *((depth, outer) if depth < _DEEPEST else (0, None)))


def _innermost(vm: Machine) -> _Loop:
    loop: _Loop | None = vm.notes.get("loop")
    if loop is None:
        raise Throw(errors.UNSTRUCTURED)
    return loop


def _close(vm: Machine, again: bool, index: int = 0) -> None:
    place, limit, _, depth, outer = _innermost(vm)
    vm.notes["loop"] = (place, limit, index, depth, outer) if again else outer
    if again:
        return_to(vm, *place)


@words.immediate("[do]", "( limit start -- )")
def bracket_do(vm: Machine) -> None:
    """A counted loop outside a definition: interpret the text up to [loop] again and again."""
    _open(vm, *vm.pop_many(2))


@words.immediate("[?do]", "( limit start -- )")
def bracket_question_do(vm: Machine) -> None:
    """Like [do], but skip the text if start equals limit."""
    limit, start = vm.pop_many(2)
    if limit == start:
        _skip(vm, (b"[do]", b"[?do]"), (b"[loop]", b"[+loop]"))
    else:
        _open(vm, limit, start)


@words.immediate("[+loop]", "( n -- )")
def bracket_plus_loop(vm: Machine) -> None:
    """End a [do] loop, stepping by n."""
    step, (_, limit, index, _, _) = vm.pop(), _innermost(vm)
    _close(vm, goes_on(index, 0, limit, step), wrap(index + step))


@words.immediate("[loop]", "( -- )")
def bracket_loop(vm: Machine) -> None:
    """End a [do] loop."""
    vm.push(1)
    bracket_plus_loop(vm)


@words.immediate("[for]", "( n -- )")
def bracket_for(vm: Machine) -> None:
    """Interpret the text up to [next] with [i] from n down to 0."""
    _open(vm, 0, vm.pop())


@words.immediate("[next]", "( -- )")
def bracket_next(vm: Machine) -> None:
    """End a [for] loop."""
    index = _innermost(vm)[2]
    _close(vm, bool(index & MASK), wrap(index - 1))


@words.word("[i]", "( -- n )", compiling=lambda vm: vm.emit(LITERAL, _innermost(vm)[2]))
def bracket_index(vm: Machine) -> None:
    """The index of the innermost [do] or [for] loop."""
    vm.push(_innermost(vm)[2])


@words.word("int-[i]", "( -- n )")
def bracket_index_now(vm: Machine) -> None:
    """Like [i], but inside a definition it gives the index at the time when that runs."""
    bracket_index(vm)


@words.immediate("[noop] nocov[ ]nocov", "( -- )")
def do_nothing(vm: Machine) -> None:
    """Do nothing and compile nothing. nocov[ and ]nocov mark code for gforth's coverage tool."""


@words.immediate("[begin]", "( -- )")
def bracket_begin(vm: Machine) -> None:
    """Start an indefinite loop outside a definition."""
    _open(vm)


@words.immediate("[until]", "( flag -- )")
def bracket_until(vm: Machine) -> None:
    """Go back to [begin] if the flag is zero."""
    _close(vm, not vm.pop())


@words.immediate("[again] [repeat]", "( -- )")
def bracket_again(vm: Machine) -> None:
    """Go back to [begin]."""
    _close(vm, True)


@words.immediate("[while]", "( flag -- )")
def bracket_while(vm: Machine) -> None:
    """Skip past [repeat] if the flag is zero."""
    if not vm.pop():
        _close(vm, False)
        _skip(vm, (b"[while]",), (b"[repeat]",))
