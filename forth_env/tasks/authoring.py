"""Write a task in one place, and derive its row.

    @task(
        "gcd",
        tier=1,
        description="( a b -- g ) The greatest common divisor of two non-negative numbers.",
        reference=": gcd begin ?dup while tuck mod repeat ;",
        examples=[(12, 18), (7, 5)],
        edges=[(0, 0), (0, 9), (9, 0)],
        inputs=lambda r: (r.between(0, 999), r.between(0, 999)),
    )
    def gcd(a: int, b: int) -> int:
        return math.gcd(a, b)

The decorated function is the oracle. Its arguments and results are Python values:

    int, bool        a cell, wrapped to 64 bits; True is -1
    float            an item of the float stack
    str              addr u, of its UTF-8 bytes
    bytearray        addr u
    list[int]        addr n, of cells
    Floats([...])    addr n, of floats
    Address(array)   the address alone, of any of those three (inputs only)

A tuple is several values, bottom first, and `Prints` adds output to a result.
"""

import copy
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from forth_env.tasks.bans import row_fields
from forth_env.tasks.draw import Draw
from forth_env.tasks.families import FAMILIES, FamilyName
from forth_env.tasks.row import Block, Brief, Budget, Case, RowLimits, TaskRow, Value

MIN_INT = -(2**63)
MAX_INT = 2**63 - 1
HIDDEN_TESTS = 32

Arguments = tuple[Any, ...]
Oracle = Callable[..., object]


def signed(n: int) -> int:
    """n wrapped to a signed cell."""
    return (n - MIN_INT) % 2**64 + MIN_INT


def unsigned(n: int) -> int:
    """n wrapped to an unsigned cell."""
    return n % 2**64


class Floats(list[float]):
    """An array of floats."""

    def __repr__(self) -> str:
        return f"Floats({list(self)})"


@dataclass(frozen=True)
class Address:
    """An array that the word gets without its length. The oracle gets the bare array."""

    array: list[int] | Floats | bytearray

    def __repr__(self) -> str:
        return f"Address({self.array!r})"


class Prints:
    """A result that prints `output` and leaves `values`."""

    def __init__(self, output: str, *values: object) -> None:
        self.output = output
        self.values = values


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A task as its author writes it. Fields without a sentence are those of `TaskRow`."""

    word: str
    task_id: str | None = None
    """The task's `id`, where that is not its word."""
    category: str
    tier: int
    description: str
    reference: str
    """An idiomatic solution in the Forth that both dialects share."""
    oracle: Oracle
    examples: Sequence[object]
    """Arguments of the two or three visible examples. A lone argument needs no tuple."""
    inputs: Callable[[Draw], object]
    """Draws the arguments of one hidden test."""
    edges: Sequence[object] = ()
    """Arguments that are always among the hidden tests. Those that take work to build may be given
    as a function of nothing."""
    draws: int = HIDDEN_TESTS
    """Hidden tests to draw besides the edges, so that a new edge displaces no test."""
    banned: Sequence[str] = ()
    """Names, or groups from `bans`. Their aliases are banned with them."""
    allowed: Sequence[str] | None = None
    """The only built-in words that a solution may use."""
    budget: Budget = field(default_factory=Budget)
    writes: Sequence[int] = ()
    """Positions of the array arguments whose final content is tested. The oracle updates them."""
    snippet: str | Callable[..., str] | None = None
    """Text to interpret after the arguments are pushed, or a function that builds the text from
    the arguments, which are then not pushed."""
    other_words: Sequence[str] = ()
    float_tolerance: float = 1e-9
    family: FamilyName = "write"
    starter: str | None = None
    variant_of: str | None = None
    limits: RowLimits = field(default_factory=RowLimits)
    editable: bool = False
    shortest: str | None = None
    """The shortest right program that is known."""
    fastest: str | None = None

    @property
    def id(self) -> str:
        return self.task_id or self.word

    def case(self, arguments: object) -> Case:
        """Ask the oracle what the word must do with these arguments."""
        given = _as_tuple(arguments)
        working = [_copy(a.array if isinstance(a, Address) else a) for a in given]
        result = self.oracle(*working)
        values = result.values if isinstance(result, Prints) else _as_tuple(result)
        results = [_portable(value) for value in values]
        pushed = () if callable(self.snippet) else given
        on_stack = [i for i, a in enumerate(pushed) if not isinstance(a, float)]
        return Case(
            inputs=[_value(pushed[i]) for i in on_stack],
            float_inputs=[a for a in pushed if isinstance(a, float)],
            snippet=self.snippet(*given) if callable(self.snippet) else self.snippet,
            expected_stack=[_value(r) for r in results if not isinstance(r, float)],
            expected_floats=[r for r in results if isinstance(r, float)],
            expected_output=result.output if isinstance(result, Prints) else None,
            expected_memory={on_stack.index(i): _block(_portable(working[i])) for i in self.writes},
        )

    def hidden_arguments(self, seed: int, draws: int | None = None) -> Iterator[Arguments]:
        """The edges, then different draws until there are enough or the inputs have run out."""
        count = len(self.edges) + (self.draws if draws is None else draws)
        shown = [_as_tuple(example) for example in self.examples]
        seen = {repr(arguments) for arguments in shown}
        draw = Draw(self.variant_of if FAMILIES[self.family].shares_tests else self.id, seed)
        edges = [edge() if callable(edge) else edge for edge in reversed(self.edges)]
        found = repeats = 0
        while edges or (found < count and repeats < 20 * count):
            is_edge = bool(edges)
            arguments = _as_tuple(edges.pop() if is_edge else self.inputs(draw))
            if (key := repr(arguments)) in seen:
                repeats += 1
                continue
            seen.add(key)
            found += 1
            yield arguments
        if found < HIDDEN_TESTS:
            yield from shown

    def row(self, seed: int = 0) -> TaskRow:
        """The task with the hidden tests that this seed draws."""
        return TaskRow(
            **vars(self.brief()),
            test_cases=[self.case(arguments) for arguments in self.hidden_arguments(seed)],
            reference_solution=inspect.cleandoc(self.reference),
            shortest_solution=self.shortest,
            fastest_solution=self.fastest,
        )

    def brief(self) -> Brief:
        return Brief(
            id=self.id,
            word_to_call=self.word,
            category=self.category,
            tier=self.tier,
            description=inspect.cleandoc(self.description),
            examples=[self.case(arguments) for arguments in self.examples],
            **row_fields(self.banned, self.allowed),
            budget=self.budget,
            editable=self.editable,
            other_words=list(self.other_words),
            family=self.family,
            starter_code=self.starter and inspect.cleandoc(self.starter),
            variant_of=self.variant_of,
            float_tolerance=self.float_tolerance,
            limits=self.limits,
        )


class Category:
    """The tasks of one catalogue module, which starts with `task = Category("strings")`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.problems: list[Problem] = []

    def __call__(self, word: str, **fields: Any) -> Callable[[Oracle], Oracle]:
        """Add a task whose oracle is the decorated function. The fields are `Problem`'s."""

        def add(oracle: Oracle) -> Oracle:
            self.problems.append(Problem(word=word, category=self.name, oracle=oracle, **fields))
            return oracle

        return add


def _as_tuple(values: object) -> Arguments:
    if values is None:
        return ()
    return values if isinstance(values, tuple) else (values,)


def _copy(value: Any) -> Any:
    """A deep copy. The common kinds skip `deepcopy`, which would double the time to load."""
    if isinstance(value, (int, float, str)):
        return value
    if isinstance(value, list) and {int, float}.issuperset(map(type, value)):
        return type(value)(value)
    return copy.deepcopy(value)


def _portable(result: Any) -> Any:
    # Maths libraries differ in the last bits, and tests must be the same everywhere.
    if isinstance(result, Floats):
        return Floats(float(f"{x:.13g}") for x in result)
    return float(f"{result:.13g}") if isinstance(result, float) else result


def _block(array: Iterable[Any], count: bool = True) -> Block:
    match array:
        case Floats():
            return Block(floats=list(array), count=count)
        case bytearray():
            return Block(bytes=list(array), count=count)
        case list():
            return Block(cells=[_cell(n) for n in array], count=count)
    raise TypeError(f"{array!r} is not a Forth value")


def _cell(n: int) -> int:
    return -1 if n is True else int(n) if n.bit_length() < 64 else signed(n)


def _value(value: Any) -> Value:
    match value:
        case int():
            return _cell(value)
        case str():
            return value
        case Address(array):
            return _block(array, count=False)
    return _block(value)
