"""What a program can ask of its surroundings. In a sandbox the keyboard is silent, and the clock
and the random numbers are the same in every run."""

import time

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import MASK, MAX_INT, wrap
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.machine import Machine
from pyforth.vm.source import LINE, File
from pyforth.vm.system import Variable

words = WordSet("facility")

_KEYBOARD = -1
_QUIT = -56
_EPOCH = 1_767_225_600 * 10**6
"""The sandbox's clock starts with the year 2026, in microseconds."""


def read_keyboard_line(vm: Machine) -> File:
    """The keyboard's current line, or the next one if that has been read to its end."""
    if redirected := vm.files.get(vm.notes.get("infile") or 0):
        return redirected
    file = vm.files.get(_KEYBOARD)
    if file is None or file.position >= len(file.content):
        file = vm.files[_KEYBOARD] = File(bytearray(vm.host.read_line()))
    return file


@words.word("accept", "( addr n1 -- n2 )")
def accept(vm: Machine) -> None:
    """Read a line of up to n1 characters from the keyboard. At the end of the input, as always
    in the sandbox, the program ends."""
    address, room = vm.pop_many(2)
    file = read_keyboard_line(vm)
    if file.position >= len(file.content):
        raise Throw(_QUIT) if vm.dialect.end_of_input_throws else Halt("bye")
    match = LINE.match(file.content, file.position)
    assert match
    line, file.position = match[1][: max(room, 0)], match.end()
    vm.write(address, line)
    vm.push(len(line))


@words.word("key xkey ekey", "( -- char )")
def key(vm: Machine) -> None:
    """Read a character from the keyboard. In the sandbox the input has ended."""
    file = read_keyboard_line(vm)
    typed = file.content[file.position : file.position + 1]
    if not typed and vm.dialect.end_of_input_throws:
        raise Throw(errors.END_OF_INPUT)
    vm.push(typed[0] if typed else 4)
    file.position += len(typed)


@words.word("key-ior", "( -- char | ior )")
def key_or_error(vm: Machine) -> None:
    """Like key, but give the negative throw code in place of throwing it."""
    try:
        key(vm)
    except Throw as throw:
        vm.push(throw.code)


_SPAN = words.variable("span", Variable(), "A variable with how many characters expect received.")


@words.word("expect", "( addr n -- )")
def expect(vm: Machine) -> None:
    """An old form of accept, which leaves the count in span."""
    try:
        accept(vm)
    except Throw as throw:
        raise Throw(errors.END_OF_INPUT if throw.code == _QUIT else throw.code) from None
    _SPAN.set(vm.data, vm.pop())


@words.word("key? xkey? ekey?", "( -- flag )")
def key_waiting(vm: Machine) -> None:
    """True if a character is waiting at the keyboard."""
    file = vm.files.get(vm.notes.get("infile") or _KEYBOARD)
    vm.push(-bool(file and file.position < len(file.content)))


def _now(vm: Machine) -> int:
    now = vm.host.microseconds()
    if now is None:
        now = vm.notes["clock"] = vm.notes.get("clock", _EPOCH) + 1
    return now


@words.word("utime", "( -- d )")
def utime(vm: Machine) -> None:
    """The time in microseconds since 1970."""
    vm.push_double(_now(vm))


@words.word("ntime", "( -- d )")
def ntime(vm: Machine) -> None:
    """The time in nanoseconds since 1970."""
    vm.push_double(_now(vm) * 1000)


@words.word("cputime", "( -- d1 d2 )")
def cputime(vm: Machine) -> None:
    """The user and system time used, in microseconds."""
    now = _now(vm)
    vm.push_double(now - vm.notes.setdefault("started", now))
    vm.push_double(0)


@words.word("time&date", "( -- second minute hour day month year )")
def time_and_date(vm: Machine) -> None:
    """The current time and date, in UTC."""
    vm.push(*reversed(time.gmtime(min(_now(vm) // 10**6, 2**37))[:6]))


@words.word("ms", "( u -- )")
def wait(vm: Machine) -> None:
    """Wait u milliseconds. In the sandbox only its clock moves."""
    _wait(vm, 1000 * vm.pop())


@words.word("ns", "( ud -- )")
def wait_nanoseconds(vm: Machine) -> None:
    """Wait ud nanoseconds. In the sandbox only its clock moves."""
    _wait(vm, min(vm.pop_double() // 1000, MAX_INT))


def _wait(vm: Machine, microseconds: int) -> None:
    vm.notes["clock"] = vm.notes.get("clock", _EPOCH) + max(microseconds, 0)
    vm.host.wait(max(microseconds, 0) // 1000)


_SEED = words.variable("seed", Variable(1), "A variable with the state of the random numbers.")


def _next_random(vm: Machine) -> int:
    state = _SEED.get(vm.data) * 6364136223846793005 + 1442695040888963407 & MASK
    _SEED.set(vm.data, wrap(state))
    return state ^ state >> 32


@words.word("seed!", "( x -- )")
def set_seed(vm: Machine) -> None:
    """Start the random numbers afresh from x."""
    _SEED.set(vm.data, vm.pop())


@words.word("rnd", "( -- x )")
def rnd(vm: Machine) -> None:
    """A random cell. The sequence is the same in every run, and is not gforth's."""
    vm.push(wrap(_next_random(vm)))


@words.word("random", "( n -- u )")
def random(vm: Machine) -> None:
    """A random number from 0 to n-1. The sequence is the same in every run, and is not gforth's."""
    vm.push(wrap((vm.pop() & MASK) * _next_random(vm) >> 64))
