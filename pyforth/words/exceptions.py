"""Throwing and catching."""

from pyforth.outer.registry import WordSet, nameless
from pyforth.outer.strings import compile_string
from pyforth.vm import errors, warnings
from pyforth.vm.compiler import abort_with, branch_forward
from pyforth.vm.engine import call
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import APPLY, FAIL, PYTHON, Routine, native
from pyforth.vm.machine import Machine
from pyforth.vm.op import Op
from pyforth.vm.processor import Try
from pyforth.vm.system import Variable
from pyforth.words.control import else_, if_, then

words = WordSet("exception")


@words.word("catch catch-nobt", "( xt -- 0 | n )")
def catch(vm: Machine) -> Routine:
    """Execute xt and handle its errors: give 0, or the code thrown, at the old stack depth."""
    xt = vm.pop()
    saved = vm.depths()
    try:
        yield from call(vm, xt)
    except Throw as throw:
        vm.restore(saved)
        vm.push(throw.code)
    else:
        vm.push(0)


words.primitive(
    "throw",
    "( n -- )",
    "if n: throw(n)",
    "Raise an exception with code n, for the nearest catch. Zero does nothing.",
)
words.primitive("fast-throw", "( n -- )", "throw(n)", "Like throw, for a code that is not zero.")
words.primitive(
    "!!fixme!!",
    "( -- )",
    f"throw({errors.UNFINISHED_CODE})",
    "Mark code that is still to be written: it throws.",
)
words.constant(
    "broken-pipe-error", "( -- n )", -2049, "The throw code for a write to a closed pipe."
)
words.primitive("abort", "( -- )", "throw(-1)", "Stop with an error: throw -1.")
words.primitive("nothrow", "( -- )", "", "Say that a caught exception will not be thrown again.")


def _abort_with_string(vm: Machine) -> None:
    abort_with(vm, vm.pop_string())


@words.immediate('abort"', '( flag "text" -- )')
def abort_quote(vm: Machine) -> None:
    """If the flag is not zero, throw -2 with the text up to the quote as the error message."""
    if_(vm)
    compile_string(vm, vm.parse(ord('"')))
    vm.emit(FAIL, _abort_with_string)
    then(vm)


def _warn_with_string(vm: Machine) -> None:
    warnings.doubt(vm, vm.pop_string()[:1000].decode(errors="replace"))


@words.immediate('warning"', '( flag "text" -- )')
def warning_quote(vm: Machine) -> None:
    """If the flag is not zero, give the text up to the quote as a warning."""
    if_(vm)
    compile_string(vm, vm.parse(ord('"')))
    vm.emit(PYTHON, _warn_with_string)
    then(vm)


@words.word("exception", "( addr u -- n )")
def exception(vm: Machine) -> None:
    """A new throw code, whose error message is this string."""
    code = vm.notes.get("next exception", vm.dialect.first_exception)
    vm.charge(8)
    vm.notes["exception", code] = vm.pop_string()
    vm.notes["next exception"] = code - 1
    vm.push(code)


@words.word("exceptions", "( xt n1 -- n2 )")
def exceptions(vm: Machine) -> Routine:
    """n1 new throw codes, from n2 downwards. xt ( i -- addr u ) gives the message of n2-i."""
    xt, count = vm.pop_many(2)
    first = vm.notes.get("next exception", vm.dialect.first_exception)
    for index in range(count):
        vm.push(index)
        yield from call(vm, xt)
        exception(vm)
        vm.pop()
    vm.push(first)


@words.word("strerror", "( n -- addr u )")
def describe_error(vm: Machine) -> None:
    """The message for an error number of the operating system."""
    number = vm.pop()
    known = errors.MESSAGES.get(errors.END_OF_INPUT - number) if number > 0 else None
    vm.push_string((known or f"Unknown error {number}").encode())


@words.word("bye", "( -- )")
def bye(vm: Machine) -> None:
    """Leave Forth."""
    raise Halt("bye")


@words.word("(bye)", "( n -- )")
def bye_with_status(vm: Machine) -> None:
    """Leave Forth with an exit status."""
    vm.notes["status"] = vm.pop() & 0xFF
    raise Halt("bye")


@words.word("quit", "( -- )")
def quit_(vm: Machine) -> None:
    """Abandon the program, and go back to the prompt."""
    vm.print(b"\n")
    raise Halt("quit")


@native("(try)", "handler")
def _TRY(vm: Machine, s: list[int], handler: int, following: int) -> int:
    vm.open_frame(Try(handler, vm.depths()))
    return following


@native("(endtry)")
def _END_TRY(vm: Machine, s: list[int], _: None, following: int) -> int:
    if not isinstance(vm.frames[-1], Try):
        raise Throw(errors.INVALID_ADDRESS)
    vm.frames.pop()
    return following


@words.immediate("try", "( -- )")
def try_(vm: Machine) -> None:
    """Start code whose exceptions are handled in line: try ... iferror ... then ... endtry."""
    branch_forward(vm, _TRY)


@words.immediate("iferror", "( -- n )")
def iferror(vm: Machine) -> None:
    """Start the handler of a try, up to then. It gets the throw code, and is itself guarded."""
    else_(vm)


@words.immediate("restore", "( -- n )")
def restore(vm: Machine) -> None:
    """Start clean-up code that runs whether or not the try threw. A throw pushes its code."""
    then(vm)


@words.immediate("endtry", "( -- )")
def endtry(vm: Machine) -> None:
    """End the code that try guards."""
    vm.emit(_END_TRY)


@words.immediate("endtry-iferror", "( -- n )")
def endtry_iferror(vm: Machine) -> None:
    """End the code that try guards, and start its handler, up to then."""
    endtry(vm)
    else_(vm)
    endtry(vm)


_ASSERT_LEVEL = words.variable("assert-level", Variable(1), "Higher assertions are not compiled.")
_CHECK = Op("(assert)", "( flag -- )", when="flag")


def _open_assertion(vm: Machine, level: int) -> None:
    if level > _ASSERT_LEVEL.get(vm.data):
        vm.parse(ord(")"))


for _level, _names in enumerate(("assert0(", "assert( assert1(", "assert2(", "assert3(")):
    _doc = f"Start an assertion of level {_level}: the code up to ) must leave a true flag."
    _word = nameless(APPLY, (_open_assertion, _level), _names.split()[0], immediate=True)
    words.declare(_names, "( -- )", _doc, _word)


def _fail_assertion(vm: Machine, place: bytes) -> None:
    vm.print(place + b": failed assertion")
    abort_with(vm, b"assertion failed")


@words.immediate(")", "( flag -- )")
def close_assertion(vm: Machine) -> None:
    """End an assertion."""
    branch_forward(vm, _CHECK)
    vm.emit(APPLY, (_fail_assertion, vm.source.place(vm.dialect).encode(errors="replace")))
    then(vm)
