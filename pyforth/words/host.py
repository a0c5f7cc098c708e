"""What a program can ask of its surroundings. In a sandbox the keyboard is silent, and the clock
and the random numbers are the same in every run."""

import time

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import MASK, wrap
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import TWO_LITERALS
from pyforth.vm.machine import Machine
from pyforth.vm.source import File
from pyforth.vm.system import Variable

words = WordSet("facility")

_KEYBOARD = -1
_QUIT = -56
_EPOCH = 1_767_225_600 * 10**6
"""The sandbox's clock starts with the year 2026, in microseconds."""


def read_keyboard_line(vm: Machine) -> File:
    """The keyboard's current line, or the next one if that has been read to its end."""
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
    if not file.content:
        raise Throw(_QUIT) if vm.dialect.end_of_input_throws else Halt("bye")
    line = bytes(file.content[file.position :]).rstrip(b"\r\n")[: max(room, 0)]
    file.position = len(file.content)
    vm.write(address, line)
    vm.push(len(line))


@words.word("key xkey ekey", "( -- char )")
def key(vm: Machine) -> None:
    """Read a character from the keyboard. In the sandbox the input has ended."""
    file = read_keyboard_line(vm)
    if not file.content and vm.dialect.end_of_input_throws:
        raise Throw(errors.END_OF_INPUT)
    vm.push(file.content[file.position] if file.content else 4)
    file.position += 1


@words.word("key? xkey? ekey?", "( -- flag )")
def key_waiting(vm: Machine) -> None:
    """True if a character is waiting at the keyboard."""
    file = vm.files.get(_KEYBOARD)
    vm.push(-bool(file and file.position < len(file.content)))


words.primitive("ekey>char", "( x -- x flag )", "flag = 0 <= x < 256", "Is this key a character?")
words.primitive("ekey>xchar", "( x -- x flag )", "flag = 0 <= x < 1114112", "Is this key an xchar?")
words.primitive("ekey>fkey", "( x -- x flag )", "flag = x >= 2147483648", "Is this a special key?")
words.constant("emit?", "( -- flag )", -1, "True if output will not wait, which it never does.")
words.op("form", "( -- rows columns )", "The size of the terminal.", TWO_LITERALS, (24, 80))
words.constant("rows", "( -- n )", 24, "The height of the terminal.")
words.constant("cols", "( -- n )", 80, "The width of the terminal.")

_KEYS = ["left", "right", "up", "down", "home", "end", "prior", "next", "insert", "delete"]
for _code, _key in enumerate([*_KEYS, *(f"f{n}" for n in range(1, 13))], 0x8000_0000):
    words.constant(f"k-{_key}", "( -- x )", _code, f"What ekey gives for the {_key} key.")
for _key, _bit in (("shift", 28), ("alt", 29), ("ctrl", 30)):
    words.constant(f"k-{_key}-mask", "( -- x )", 1 << _bit, f"The bit for {_key} in a special key.")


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
    milliseconds = max(vm.pop(), 0)
    vm.notes["clock"] = vm.notes.get("clock", _EPOCH) + 1000 * milliseconds
    vm.host.wait(milliseconds)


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
