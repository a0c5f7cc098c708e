"""What a word does to the stacks, and the little that the check knows about values."""

import enum
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from pyforth.check.flow import Step

LARGEST = 16
"""Of a larger number only its truth is kept, which bounds how far a counted loop is followed."""


class Vague(enum.Enum):
    NONZERO = enum.auto()


NONZERO = Vague.NONZERO


class Passed(NamedTuple):
    """A result that is one of the inputs, counted over the data stack and then the return stack."""

    position: int


Value: TypeAlias = "int | Vague | Effect | None"
"""A small number, any true value, the token of a word with that effect, or anything at all."""
Values: TypeAlias = "tuple[Value, ...]"


class Outcome(NamedTuple):
    """One way in which a word can return."""

    takes: int = 0
    gives: "tuple[Value | Passed, ...]" = ()
    takes_floats: int = 0
    gives_floats: int = 0
    takes_returns: int = 0
    gives_returns: "tuple[Value | Passed, ...]" = ()


class Code:
    """A definition's instructions. Not a tuple, so that comparing effects does not go into them."""

    def __init__(self, steps: "Sequence[Step]") -> None:
        self.steps = steps


class Effect(NamedTuple):
    outcomes: tuple[Outcome, ...] | None
    """None if they are unknown. There are none if the word never returns."""
    refine: "Callable[[Values, Values], Effect | None] | None" = None
    """Gives a more exact effect from what is known of the data stack and the return stack."""
    jumps: bool = False
    """It uses its caller's part of the return stack, so anything may run next."""
    throws: bool = False
    """Whether it returns may depend on the top item."""
    code: "Code | None" = None
    fetches: str = ""
    """The local whose value it gives."""
    stores: tuple[str, ...] = ()
    """The locals that take its inputs, deepest first. Any beyond the inputs become unknown."""


UNKNOWN = Effect(None)
JUMPS = Effect(None, jumps=True)
STOPS = Effect(())


def plain(takes: int = 0, gives: int = 0, takes_floats: int = 0, gives_floats: int = 0) -> Effect:
    return Effect((Outcome(takes, (None,) * gives, takes_floats, gives_floats),))


def pushing(*values: Value, takes: int = 0) -> Effect:
    return Effect((Outcome(takes, values),))


def stopping(effect: Effect, on: Collection[bool]) -> Effect:
    """The same effect, except that it never returns if the top item has one of these truths."""

    def refine(stack: Values, _: Values) -> Effect | None:
        return STOPS if truth(*top(stack, 1)) in on else None

    return effect._replace(refine=refine, throws=True) if on else effect


def number(n: int) -> Value:
    return n if abs(n) <= LARGEST else NONZERO


def truth(value: Value) -> bool | None:
    return None if value is None else value != 0


def either(a: Value, b: Value) -> Value:
    """What is known of a value that is one of these two."""
    if a is b or (type(a) is int and a == b):
        return a
    return NONZERO if truth(a) and truth(b) else None


def top(values: Values, count: int) -> Values:
    """The last `count` items of a stack of which only these are known."""
    missing = count - len(values)
    return (None,) * missing + values if missing > 0 else values[-missing:]


def without(values: Values, count: int) -> Values:
    return values[:-count] if count else values
