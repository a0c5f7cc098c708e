"""The command's arguments and its environment. A sandbox is a gforth that was given neither."""

from pyforth.outer.registry import WordSet
from pyforth.vm.errors import INVALID_ADDRESS, Throw
from pyforth.vm.machine import Machine
from pyforth.vm.system import register
from pyforth.words.dynamic import packed

words = WordSet("facility")


def _keep_only(vm: Machine, count: int) -> None:
    del vm.host.arguments[max(count, 1) :]


def _lasting(vm: Machine, text: bytes) -> int:
    """The address of a copy that ends with a zero byte, and is the same each time."""
    if ("argument", text) not in vm.notes:
        vm.notes["argument", text] = vm.allocator.keep(text + b"\0")
    return int(vm.notes["argument", text])


def _vector(vm: Machine) -> int:
    return _lasting(vm, packed([_lasting(vm, text) for text in vm.host.arguments] + [0]))


def _fixed(vm: Machine, cell: int) -> None:
    raise Throw(INVALID_ADDRESS)


def _push(vm: Machine, text: bytes | None) -> None:
    vm.push(*((0, 0) if text is None else (_lasting(vm, text), len(text))))


words.constant(
    "argc",
    "( -- addr )",
    register(lambda vm: len(vm.host.arguments), _keep_only),
    "A variable: how many command-line arguments are left, counting the command's name.",
)
words.constant(
    "argv",
    "( -- addr )",
    register(_vector, _fixed),
    "A variable with the address of an array of the arguments, each ending with a zero byte.",
)


@words.word("arg", "( u -- addr u2 )")
def argument(vm: Machine) -> None:
    """Command-line argument u, or 0 0. Argument 0 is the command's name."""
    index, arguments = vm.pop(), vm.host.arguments
    _push(vm, arguments[index] if 0 <= index < len(arguments) else None)


@words.word("next-arg", "( -- addr u )")
def next_argument(vm: Machine) -> None:
    """Take the next command-line argument, so that it is not loaded as a file. 0 0 if none."""
    _push(vm, vm.host.take_argument())


@words.word("shift-args", "( -- )")
def shift_arguments(vm: Machine) -> None:
    """Drop the next command-line argument."""
    vm.host.take_argument()


@words.word("getenv", "( addr1 u1 -- addr2 u2 )")
def getenv(vm: Machine) -> None:
    """The value of an environment variable, or 0 0. A sandbox has none."""
    _push(vm, vm.host.environment(vm.pop_string()))
