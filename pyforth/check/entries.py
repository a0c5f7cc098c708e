"""What a name means to the check. For a built-in word that is read from its declaration."""

import enum
import functools
import itertools
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from pyforth.check.effects import (
    JUMPS,
    NONZERO,
    STOPS,
    UNKNOWN,
    Effect,
    Outcome,
    Passed,
    Value,
    Values,
    number,
    plain,
    pushing,
    stopping,
    top,
    truth,
)
from pyforth.image import builtins
from pyforth.outer.registry import DECLARATIONS, Declaration
from pyforth.vm.instructions import PYTHON
from pyforth.vm.template import kind_of


class Trait(enum.Flag):
    """What a word does besides moving items. A definition has the traits of all that it calls."""

    NONE = 0
    PARSES = enum.auto()
    REFILLS = enum.auto()
    COMPILES = enum.auto()
    REORDERS = enum.auto()
    """It changes the search order, or where definitions go."""
    AMENDS = enum.auto()
    """It changes what the latest definition does."""
    DOUBLES = enum.auto()
    FLOATS = enum.auto()
    DIGS = enum.auto()
    """It may reach down the stack as far as a count says."""
    MEASURES = enum.auto()
    """It looks at how deep a stack is."""


class Entry(NamedTuple):
    effect: Effect
    traits: Trait = Trait.NONE
    builtin: str = ""
    """The first name under which it is declared."""
    immediate: bool = False
    parses: "tuple[Entry | None, ...] | None" = ()
    """For each name that it reads, what it defines that name as, if it does. None if unknown."""
    assignment: Effect = UNKNOWN
    """The effect of `to` on it."""
    postpones: "tuple[Entry, ...] | None" = None
    """The words that it compiles, if that is all that it does."""


OPAQUE = Entry(UNKNOWN, Trait.PARSES | Trait.COMPILES, immediate=True, parses=None)
"""A name that could mean anything."""
CELL = Entry(plain(0, 1), assignment=plain(1))
PAIR = Entry(plain(0, 2), Trait.DOUBLES, assignment=plain(2))
FLOAT = Entry(plain(gives_floats=1), Trait.FLOATS, assignment=plain(takes_floats=1))
ADDRESS = Entry(pushing(NONZERO))
FIELD = Entry(plain(1, 1))
DEFERRED = Entry(UNKNOWN, assignment=plain(1))


def _each(*groups: tuple[str, object]) -> dict:  # type: ignore[type-arg]
    return {name: meaning for names, meaning in groups for name in names.split()}


# A declaration gives the effect of a defining word, but not of the words that it defines.
_CHILDREN: dict[str, Entry] = _each(
    ("create variable 2variable fvariable zvariable buffer:", ADDRESS),
    ("constant value begin-structure", CELL),
    ("2constant 2value end-struct", PAIR),
    ("fconstant fvalue", FLOAT),
    ("+field field: cfield: wfield: lfield: 2field: ffield: sffield: field", FIELD),
    ("defer forward", DEFERRED),
    ("vocabulary cs-vocabulary marker", Entry(plain(), Trait.REORDERS)),
)
_TRAITS: dict[str, Trait] = _each(
    ("refill", Trait.REFILLS | Trait.PARSES),
    (">in source", Trait.PARSES),
    (", 2, state evaluate", Trait.COMPILES),
    ("does> set-does> set-optimizer set-execute set-to set-compsem opt: comp:", Trait.AMENDS),
    ("immediate", Trait.AMENDS),
    ("pick roll", Trait.DIGS),
    ("depth fdepth sp@ fp@", Trait.MEASURES),
    ("forth root only also previous definitions set-order >order set-current", Trait.REORDERS),
)
_ARITHMETIC: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "1+": lambda n: n + 1,
    "1-": lambda n: n - 1,
    "negate": operator.neg,
    "invert": operator.invert,
    "2*": lambda n: n * 2,
    "2/": lambda n: n >> 1,
    "abs": abs,
    "min": min,
    "max": max,
    "and": operator.and_,
    "or": operator.or_,
    "0<": lambda n: -(n < 0),
    "0>": lambda n: -(n > 0),
    "0<=": lambda n: -(n <= 0),
    "0>=": lambda n: -(n >= 0),
    "<": lambda a, b: -(a < b),
    ">": lambda a, b: -(a > b),
    "<=": lambda a, b: -(a <= b),
    ">=": lambda a, b: -(a >= b),
    "=": lambda a, b: -(a == b),
    "<>": lambda a, b: -(a != b),
}
_SECTION = re.compile(r"\( (?:([RFL]): )?(.*?) ?-- ?(.*?) ?\)(?: |$)")
_UNCOUNTED = re.compile(r"\.\.\.|\b(item|translation|token|L:)(?!\w)")
_TRUTHS = {"true": -1, "false": 0}


def _items(side: str) -> list[str]:
    """A name for each cell."""
    names = re.sub(r'"[^"]*"', "", side).split()
    return [name for name in names for _ in range(1 + (kind_of(name) in ("d", "ud")))]


def _result(name: str, inputs: list[str]) -> "Value | Passed":
    if name in inputs:
        return Passed(inputs.index(name))
    return number(int(name)) if name.lstrip("-").isdecimal() else _TRUTHS.get(name)


def _declared(declaration: Declaration) -> Effect:
    text, op = declaration.effect, declaration.word.op
    # Any other word can call back into Forth, which its declaration leaves out.
    is_whole = op.is_template or op is PYTHON or declaration.word.immediate
    if _UNCOUNTED.search(text) or not (is_whole or declaration.word.compilation):
        return UNKNOWN
    sides = {stack: (before, after) for stack, before, after in _SECTION.findall(text)}
    data, floats, returns = (sides.get(stack, ("", "")) for stack in ("", "F", "R"))
    takes, takes_returns = _items(data[0]), _items(returns[0])
    only_moves = op.is_template and not op.code
    passed = takes + takes_returns if only_moves else []
    return Effect(
        tuple(
            Outcome(
                len(takes),
                tuple(_result(name, passed) for name in _items(gives)),
                len(floats[0].split()),
                len(gives_floats.split()),
                len(takes_returns),
                tuple(_result(name, passed) for name in _items(returns[1])),
            )
            for gives, gives_floats in itertools.product(data[1].split("|"), floats[1].split("|"))
        )
    )


def _calculated(
    function: Callable[..., int], takes: int, stack: Values, _: Values
) -> Effect | None:
    inputs = top(stack, takes)
    known = all(type(each) is int for each in inputs)
    return pushing(number(function(*inputs)), takes=takes) if known else None


def _tested(wanted: bool, stack: Values, _: Values) -> Effect | None:
    found = truth(*top(stack, 1))
    return None if found is None else pushing(-(found == wanted), takes=1)


def _indexed(moves: bool, stack: Values, _: Values) -> Effect | None:
    (n,) = top(stack, 1)
    if type(n) is not int or n < 0:
        return None
    return Effect((Outcome(n + 2, tuple(map(Passed, [*range(moves, n + 1), 0]))),))


def _float_picked(stack: Values, _: Values) -> Effect | None:
    (n,) = top(stack, 1)
    return plain(1, 0, n + 1, n + 2) if type(n) is int and n >= 0 else None


def _executed(catches: bool, stack: Values, _: Values) -> Effect | None:
    (called,) = top(stack, 1)
    if not isinstance(called, Effect) or called.outcomes is None:
        return None
    if any(Passed in map(type, each.gives) or each.takes_returns for each in called.outcomes):
        return None
    code = (0,) * catches
    returned = [o._replace(takes=o.takes + 1, gives=o.gives + code) for o in called.outcomes]
    return Effect((*returned, *[Outcome(1, (NONZERO,))] * catches))


def _copying(zero: Values, stack: Values, _: Values) -> Effect | None:
    (value,) = top(stack, 1)
    if value is None:
        return None
    return pushing(*((value, value) if truth(value) else zero), takes=1)


def _forking(*zero: Value) -> Effect:
    outcomes = (Outcome(1, zero), Outcome(1, (NONZERO, NONZERO)))
    return Effect(outcomes, functools.partial(_copying, zero))


TESTED_DUP = _forking(0, 0)
"""`dup` just before a test, which tells something of the item that stays."""

# The words whose effect depends on a value, or that never return.
_BY_VALUE: dict[str, Effect] = {
    "?dup": _forking(0),
    "exception": pushing(NONZERO, takes=2),
    "pick": plain(1, 1)._replace(refine=functools.partial(_indexed, False)),
    "roll": Effect(None, functools.partial(_indexed, True)),
    "fpick": plain(1, 0, 0, 1)._replace(refine=_float_picked),
    "execute": Effect(None, functools.partial(_executed, False)),
    "catch": Effect(None, functools.partial(_executed, True)),
    "0=": plain(1, 1)._replace(refine=functools.partial(_tested, False)),
    "0<>": plain(1, 1)._replace(refine=functools.partial(_tested, True)),
    **_each(
        ('throw fast-throw abort"', stopping(plain(1), [True])),
        ("abort bye (bye) quit !!fixme!!", STOPS),
        ("sp! fp! perform : :noname end-structure", UNKNOWN),
        ("rp! rp@ n>r nr>", JUMPS),
    ),
}


def _entry(declaration: Declaration) -> Entry:
    name, text, word = declaration.names[0], declaration.effect, declaration.word
    effect = _BY_VALUE.get(name) or _declared(declaration)
    if name in _ARITHMETIC and effect.outcomes:
        refine = functools.partial(_calculated, _ARITHMETIC[name], effect.outcomes[0].takes)
        effect = effect._replace(refine=refine)
    traits = _TRAITS.get(name, Trait.NONE)
    parses: tuple[Entry | None, ...] | None = None if traits & Trait.PARSES else ()
    if parsed := re.findall(r'"([^"]*)"', text):
        traits |= Trait.PARSES
        child = _CHILDREN.get(name, None if declaration.wordset in _READERS else OPAQUE)
        parses = (child,) if parsed == ["name"] else None
    if declaration.wordset == "compiling" and (name[-1] == "," or name[0] == "]"):
        traits |= Trait.COMPILES
    if declaration.wordset == "double" or re.search(r" u?d\d? ", text):
        traits |= Trait.DOUBLES
    if "F:" in text:
        traits |= Trait.FLOATS
    immediate = word.immediate or word.compilation is not None
    assignment = plain(1) if word.kind in ("value", "defer") else UNKNOWN
    return Entry(effect, traits, name, immediate, parses, assignment)


_READERS = ("parsing", "compiling", "tools", "facility")
"""The word sets whose words read a name without defining it."""


@functools.cache
def _declarations() -> dict[str, Declaration]:
    builtins("0.7.9")
    return {name: declaration for declaration in DECLARATIONS for name in declaration.names}


@functools.cache
def declared(name: str) -> Entry:
    """A word of pyforth's, whatever the dialect."""
    return _entry(_declarations()[name])


def builtin(name: str, dialect: str) -> Entry | None:
    word = builtins(dialect).find(name.encode(errors="replace"))
    if word is None:
        return None
    return OPAQUE if word.kind == "unsupported" else declared(name)
