"""A template taken apart once, so that compiling an instruction only fills in blanks.

Each name in the template has a slot: first the inputs, then the operands, then its variables.
"""

import ast
import functools
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from pyforth.jit.spans import Estimate, estimator
from pyforth.vm.op import Op
from pyforth.vm.template import ACCESS, SHORTCUTS, STACKS, substitute, variables

_ASSIGNMENT = re.compile(r"(\w+) = (.*)")
_ASSIGNED = re.compile(r"(\w+) :?= ")
_GUARD = re.compile(r"if ([^:]*): .*")
_PURE = re.compile(r"(?:(?!\w\()[\w ()+*&|^~<>=!-]|\.\d)+")
_COMPARISON = re.compile(r"(\w+) ([<>]=?) (\w+)")
_SHORTCUT = re.compile(r"(\w+)\(vm, (\w+), (\w+)\)")
_IF_BYTE = re.compile(r"(.*) if 0 <= (\w+) < 256 else .*")
_NEVER = re.compile(r"if (?:\w+ == )?([\w +]+) < \1:")
_CHANGE = re.compile(r"\bsave_|\bvm\b(?!\.dialect\b)")
_VERBS = ("load_", "save_")
_TRUTH_TESTS = {"not x", "x", "flag", "flag = not n"}
_LOGIC = {"and": "({0} and {1})", "or": "({0} or {1})", "invert": "(not {0})"}


class Expression(NamedTuple):
    form: str
    """For `format`, with the text of each slot."""
    reads: tuple[int, ...]
    fold: Callable[..., Any] | None
    """Gives the value from those that it reads. Only an expression that cannot raise has it."""
    estimate: Estimate


class Let(NamedTuple):
    """The only assignment to a variable."""

    slot: int
    expression: Expression
    waits: bool
    """It can stay an expression until something needs it."""
    flag: bool
    comparison: tuple[int, str, int | None] | None
    """The slots on either side of `<` or its like. None on the right stands for 0."""
    view: int | None
    """The input that this is the unsigned reading of."""
    if_byte: "tuple[int, Let | None] | None"
    """A slot, and the simpler assignment if that is known to hold a byte. None copies the slot."""


class Access(NamedTuple):
    letter: str
    address: Expression
    target: int | None
    value: str | None
    settled: bool
    """The target is not assigned again."""


class Slice(NamedTuple):
    """A variable gets the bytes at an address."""

    slot: int
    address: int
    size: int


class Statement(NamedTuple):
    form: str
    guard: Expression | None
    """It does nothing unless this holds."""


class Charge(NamedTuple):
    steps: Expression


Line = Let | Access | Slice | Statement | Charge


class Plan:
    def __init__(self, op: Op) -> None:
        template = op.template
        inputs = [name for names in template.inputs.values() for name in names]
        self._slots = {name: slot for slot, name in enumerate([*inputs, *op.operands])}
        cost = _SHORTCUT.sub(_cheaper_cost, template.cost)
        body = _with_whole_slices(template.lines)
        texts = [*template.prelude, cost, *body, template.when]
        outputs = [name for names in template.outputs.values() for name in names]
        mentions = Counter(name for name in variables(" ".join(texts)) if name[:5] not in _VERBS)
        self._uses = mentions + Counter(outputs)
        self._assigned = Counter(_ASSIGNED.findall(" ".join(texts)))
        self._flags, self._computed = template.flags, set(outputs) - self._slots.keys()
        given = len(self._slots)
        for name in mentions:
            self._slots.setdefault(name, len(self._slots))

        self.operands = len(op.operands)
        self.lines = [
            *map(self._line, template.prelude),
            *([Charge(self._expression(cost))] if cost else []),
            *map(self._line, body),
        ]
        self.when = self._form(template.when)
        self.branches_if_zero = op.when == "not x"
        self.as_truth = (op.when or op.code) in _TRUTH_TESTS
        """A flag need not be made a number for it."""
        self.logic = _LOGIC.get(op.name)
        """Its form if all inputs are flags."""
        lets = {line.slot for line in self.lines if isinstance(line, Let)}
        self.variables = [slot not in lets for slot in range(given, len(self._slots))]
        """For each further slot, whether it needs a name from the start."""
        self.can_raise = not all(
            isinstance(line, Let) and line.expression.fold for line in self.lines
        )

        calls = _SHORTCUT.sub(lambda call: "" if call[1] in SHORTCUTS else "vm", " ".join(body))
        self.changes = len(_CHANGE.findall(calls))
        """How many of its calls may change memory or the machine."""

        looked_at = (m[6] or "" if (m := ACCESS.fullmatch(text)) else text for text in texts)
        exact = frozenset(() if op.ring else variables(" ".join(looked_at)))
        self.takes = [
            (STACKS.index(s), len(names)) for s, names in template.inputs.items() if names
        ]
        self.prepares = [
            (STACKS.index(stack), index - len(names), name in exact, self._uses[name] > 1)
            for stack, names in template.inputs.items()
            for index, name in enumerate(names)
            if mentions[name] or self._uses[name] > 1
        ]
        """The inputs that may have to be wrapped or named. A wild address only faults."""
        self.results = [
            (self._slots[name], name in template.unwrapped, name in template.flags, stack in "fg")
            for stack, names in template.outputs.items()
            for name in dict.fromkeys(names)
            if self._slots[name] >= given
        ]
        """Each computed output, and whether it may not fit a cell, is a flag, or is a float."""
        if op.ring:
            self.results = [(slot, not flag, flag, real) for slot, _, flag, real in self.results]
        self.gives = [
            (STACKS.index(stack), [self._slots[name] for name in names])
            for stack, names in template.outputs.items()
            if names
        ]

    def _form(self, code: str) -> str:
        return substitute(
            code.replace("{", "{{").replace("}", "}}"), lambda name: f"{{{self._slots[name]}}}"
        )

    def _expression(self, code: str) -> Expression:
        names = list(dict.fromkeys(variables(code)))
        fold = None
        if _PURE.fullmatch(code) and "vm" not in code:
            fold = eval(f"lambda {', '.join(names)}: {code}", {"__builtins__": {}})
        estimate = estimator(ast.parse(code, mode="eval").body, self._slots)
        return Expression(
            self._form(code), tuple(map(self._slots.__getitem__, names)), fold, estimate
        )

    def _line(self, line: str) -> Line:
        slots = self._slots
        if match := ACCESS.fullmatch(line):
            letter, address = match[2] or match[4], self._expression(match[3] or match[5])
            target, value = slots.get(match[1]), match[6] and self._form(match[6])
            return Access(letter, address, target, value, self._assigned[match[1]] == 1)
        if (match := _ASSIGNMENT.fullmatch(line)) and self._assigned[match[1]] == 1:
            return self._let(match[1], match[2])
        guard = _GUARD.fullmatch(line)
        return Statement(self._form(line), self._expression(guard[1]) if guard else None)

    def _let(self, name: str, code: str) -> Let | Slice:
        slots = self._slots
        if (call := _SHORTCUT.fullmatch(code)) and SHORTCUTS.get(call[1]) == "bytes":
            return Slice(slots[name], slots[call[2]], slots[call[3]])
        expression = self._expression(code)
        # An output may be wrapped in place later, and must not be read after that.
        steady = all(self._assigned[x] + (x in self._computed) <= 1 for x in variables(code))
        waits = bool(expression.fold) and steady and self._uses[name] <= 2
        comparison = None
        sides = _COMPARISON.fullmatch(code)
        if sides and sides[1] in slots and (sides[3] in slots or sides[3] == "0"):
            comparison = (slots[sides[1]], sides[2], slots.get(sides[3]))
        view = slots.get(name.removesuffix("_view")) if name.endswith("_view") else None
        if_byte = None
        if choice := _IF_BYTE.fullmatch(code):
            simpler = None if choice[1] == choice[2] else self._let(name, choice[1])
            if_byte = None if isinstance(simpler, Slice) else (slots[choice[2]], simpler)
        return Let(slots[name], expression, waits, name in self._flags, comparison, view, if_byte)


def _with_whole_slices(lines: list[str]) -> list[str]:
    """A slice that is cut short faults, so its length is known, and tests for that can go."""
    for line in lines[:]:
        match = _ASSIGNMENT.fullmatch(line)
        if match and (call := _SHORTCUT.fullmatch(match[2])) and SHORTCUTS.get(call[1]) == "bytes":
            lines = [each.replace(f"len({match[1]})", call[3]) for each in lines]
    return [line for line in lines if not _NEVER.match(line)]


def _cheaper_cost(call: re.Match[str]) -> str:
    form = SHORTCUTS.get(call[1])
    return f"({form.format(size=call[3])})" if form and form != "bytes" else call[0]


plan_of = functools.cache(Plan)
