"""The operations that the compiler lays down and that have no name in Forth."""

import functools
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

from pyforth.vm import errors
from pyforth.vm.cells import CELL, MASK
from pyforth.vm.errors import Throw
from pyforth.vm.op import WRAPS, Handler, Op, helper

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

Routine = Generator[int, None, None]
"""Python that calls Forth: it yields the address to run, and resumes when that code returns."""

RESUME = 0x1000
"""The return address that leads back into the innermost routine."""
START = RESUME + CELL
"""The same, for a routine that has not begun."""


def native(name: str, operands: str = "") -> Callable[[Handler], Op]:
    """An operation whose effect on the stacks or on control no template can state."""
    return lambda handler: Op(name, operands=operands, handler=handler)


@native("call", "address")
def CALL(vm: "Machine", s: list[int], address: int, following: int) -> int:
    r = vm.r
    if len(r) >= vm.return_room:
        raise Throw(errors.RETURN_OVERFLOW)
    r.append(following)
    return address


@native(";s")
def EXIT(vm: "Machine", s: list[int], _: None, following: int) -> int:
    try:
        return vm.r.pop()
    except IndexError:
        raise Throw(errors.RETURN_UNDERFLOW) from None


@native("does", "body address")
def DOES(vm: "Machine", s: list[int], operand: tuple[int, int], following: int) -> int:
    if len(vm.r) >= vm.return_room:
        raise Throw(errors.RETURN_OVERFLOW)
    vm.push(operand[0])
    vm.r.append(following)
    return operand[1]


@native("execute")
def EXECUTE(vm: "Machine", s: list[int], _: None, following: int) -> int:
    return enter(vm, vm.pop(), following)


@native("defer", "address")
def DEFER(vm: "Machine", s: list[int], address: int, following: int) -> int:
    return enter(vm, vm.memory.fetch(address), following)


def enter(vm: "Machine", xt: int, following: int) -> int:
    """Start the word with this execution token. Gives the address to go on from."""
    word = vm.dictionary.word_at(xt)
    # Chains of these can be as long as a program likes, so Python must not recurse.
    while word.op is EXECUTE or word.op is DEFER:
        vm.charge(2)
        word = vm.dictionary.word_at(
            vm.pop() if word.op is EXECUTE else vm.memory.fetch(word.operand)
        )
    return word.op.run(vm, vm.s, word.operand, following)


@native("python")
def PYTHON(
    vm: "Machine", s: list[int], function: Callable[["Machine"], None], following: int
) -> int:
    function(vm)
    return following


FAIL = Op("python", handler=PYTHON.run)
"""The same, for a function that always raises."""


@native("python", "argument")
def APPLY(
    vm: "Machine", s: list[int], operand: tuple[Callable[..., None], Any], following: int
) -> int:
    operand[0](vm, operand[1])
    return following


@native("routine")
def ROUTINE(
    vm: "Machine", s: list[int], function: Callable[["Machine"], Routine], following: int
) -> int:
    vm.open_frame((function(vm), following))
    return START


@native("python")
def DELEGATE(
    vm: "Machine", s: list[int], function: Callable[["Machine"], Routine | None], following: int
) -> int:
    """For a word that seldom calls Forth: it pays for a routine only if it hands one back."""
    routine = function(vm)
    if routine is None:
        return following
    vm.open_frame((routine, following))
    return START


@native("?dup")
def DUP_NONZERO(vm: "Machine", s: list[int], _: None, following: int) -> int:
    if not s:
        raise Throw(errors.STACK_UNDERFLOW)
    if s[-1]:
        vm.push(s[-1])
    return following


@native("pick")
def PICK(vm: "Machine", s: list[int], _: None, following: int) -> int:
    s[-1] = s[-2 - _reach(s)]
    return following


@native("roll")
def ROLL(vm: "Machine", s: list[int], _: None, following: int) -> int:
    reach = _reach(s)
    s.pop()
    s.append(s.pop(-1 - reach))
    return following


def _reach(s: list[int]) -> int:
    if not s or not 0 <= s[-1] < len(s) - 1:
        raise Throw(errors.STACK_UNDERFLOW)
    return s[-1]


@helper
def goes_on(index: int, stepped: int, limit: int, step: int) -> bool:
    """Whether a `+loop` step stays clear of the boundary between limit-1 and limit."""
    return 0 <= ((index - limit) & MASK) + step <= MASK


LITERAL = Op("lit", "( -- x )", operands="x")
TWO_LITERALS = Op("2lit", "( -- x1 x2 )", operands="x1 x2")
FLOAT_LITERAL = Op("flit", "( F: -- r )", operands="r")
VALUE = Op("lit@", "( -- x )", "x = load_q(addr)", operands="addr")
TWO_VALUE = Op("lit2@", "( -- x1 x2 )", "x2 = load_q(addr); x1 = load_q(addr + 8)", operands="addr")
FLOAT_VALUE = Op("litf@", "( F: -- r )", "r = load_d(addr)", operands="addr")
OFFSET = Op("lit+", "( addr1 -- addr2 )", "addr2 = addr1 + n", operands="n", ring=WRAPS)

BRANCH = Op("branch", when="1")
BRANCH_IF_ZERO = Op("?branch", "( x -- )", when="not x")


def loop_entry(name: str, skips: str, a: str = "n") -> Op:
    return Op(name, f"( {a}1 {a}2 -- ) ( R: -- {a}1 {a}2 )", when=skips)


DO = loop_entry("(do)", "")
QUESTION_DO = loop_entry("(?do)", "n2 == n1")
PLUS_DO = loop_entry("(+do)", "n2 >= n1")
MINUS_DO = loop_entry("(-do)", "n2 <= n1")
U_PLUS_DO = loop_entry("(u+do)", "u2 >= u1", "u")
U_MINUS_DO = loop_entry("(u-do)", "u2 <= u1", "u")
FOR = Op("(for)", "( n -- ) ( R: -- limit n )", "limit = 0")

_STEP = "( R: limit i1 -- limit i2 )"
# The first comparisons settle all but the last turn of an ordinary loop.
LOOP = Op("(loop)", _STEP, "i2 = i1 + 1", when="i2 < limit or (i2 := wrap(i2)) != limit")
PLUS_LOOP = Op(
    "(+loop)",
    f"( n -- ) {_STEP}",
    "i2 = i1 + n",
    when="i1 <= i2 < limit or limit <= i2 <= i1 or goes_on(i1, i2 := wrap(i2), limit, n)",
)
MINUS_LOOP = Op("(-loop)", f"( u -- ) {_STEP}", "i2 = wrap(i1 - u)", when="i1 - limit & MASK > u")
NEXT = Op("(next)", _STEP, "i2 = wrap(i1 - 1)", when="i1")


def _items(count: int) -> list[str]:
    return [f"x{i}" for i in range(count)]


@functools.cache
def local_fetch(stack: str, depth: int) -> Op:
    """Copy a local from `depth` below the top of the "L" or "G" stack."""
    items = " ".join(_items(depth + 1))
    result = "( -- x0 )" if stack == "L" else "( F: -- x0 )"
    return Op(f"@local{depth}", f"( {stack}: {items} -- {items} ) {result}")


@functools.cache
def local_store(stack: str, depth: int) -> Op:
    items = _items(depth + 1)
    source = "( x -- )" if stack == "L" else "( F: x -- )"
    after = " ".join(["x", *items[1:]])
    return Op(f"!local{depth}", f"{source} ( {stack}: {' '.join(items)} -- {after} )")


@functools.cache
def locals_drop(stack: str, count: int) -> Op:
    return Op("lp+", f"( {stack}: {' '.join(_items(count))} -- )")


TO_LOCALS = Op(">l", "( x -- ) ( L: -- x )")
TO_FLOAT_LOCALS = Op("f>l", "( F: r -- ) ( G: -- r )")
