"""Find the wrong words in a program whose only specification is a log of its right answers.

The log can be peeled: in some order of the faults, each has entries that reach no later one, and no
other change of one word explains those entries. Difficulty adds handlers and faults, and lengthens
the entries, so that more lies between a fault and its symptom.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines
from forth_env.tasks.row import Budget

CATEGORY = "variables-and-memory"
WORD = "replay"
LIMIT = 20

_MODULUS = 97
_REGISTERS = ("ra", "rb", "rc", "rd")
_SOURCES = (*_REGISTERS, "n")
_DIGITS = tuple("23456789")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "xor": operator.xor,
}
_KINDS = (_SOURCES, _DIGITS, tuple(_OPERATORS))
_ENTRIES_A_FAULT = 6
_LEAST_SYMPTOMS = 3

_Event = tuple[int, int]


class _Handler(NamedTuple):
    """Formulas in postfix: two to compare, two for the true branch and two for the false one."""

    formulas: tuple[tuple[str, ...], ...]
    targets: tuple[str, ...]
    """The registers that the last four formulas are stored in."""


class _Entry(NamedTuple):
    start: tuple[int, ...]
    events: tuple[_Event, ...]


class _Slip(NamedTuple):
    handler: int
    formula: int
    position: int
    word: str


_Program = Sequence[_Handler]


def _handler(r: Draw) -> _Handler:
    def update(target: str) -> tuple[str, ...]:
        a, b, *_ = r.shuffled([source for source in _SOURCES if source != target])
        first, second = r.choice("+-*"), r.choice(("+", "-", "xor"))
        # The old value always counts, so that a wrong one is never overwritten unseen.
        return (a, r.choice(_DIGITS), first, b, second, target, r.choice("+-"))

    a, b, *_ = r.shuffled(_SOURCES)
    targets = (*r.shuffled(_REGISTERS)[:2], *r.shuffled(_REGISTERS)[:2])
    return _Handler(((a,), (b,), *map(update, targets)), targets)


def _value(formula: Sequence[str], known: dict[str, int]) -> int:
    stack: list[int] = []
    for word in formula:
        if word in known:
            stack.append(known[word])
        else:
            right = stack.pop()
            stack[-1] = _OPERATORS[word](stack[-1], right)
    return stack[0]


_NUMBERS = {digit: int(digit) for digit in _DIGITS}


def _run(
    program: _Program, entry: _Entry, reached: set[tuple[int, int]] | None = None
) -> tuple[int, ...]:
    known = _NUMBERS | dict(zip(_REGISTERS, entry.start, strict=True))
    for kind, known["n"] in entry.events:
        formulas, targets = program[kind]
        branch = (2, 3) if known[formulas[0][0]] < known[formulas[1][0]] else (4, 5)
        for k in branch:
            known[targets[k - 2]] = _value(formulas[k], known) % _MODULUS
        if reached is not None:
            reached.update((kind, k) for k in (0, 1, *branch))
    return tuple(known[register] for register in _REGISTERS)


def _slips(program: _Program, handler: int, formula: int) -> Iterator[_Slip]:
    for position, word in enumerate(program[handler].formulas[formula]):
        kind = next(kind for kind in _KINDS if word in kind)
        yield from (_Slip(handler, formula, position, other) for other in kind if other != word)


def _blends_in(program: _Program, slip: _Slip) -> bool:
    """Whether `_handler` could have drawn the result, so that its looks do not give it away."""
    formulas, _ = _with(program, slip)[slip.handler]
    if slip.formula < 2:
        return formulas[0] != formulas[1]
    a, _, first, b, second, old, last = formulas[slip.formula]
    is_usual = first != "xor" and second != "*" and last in ("+", "-")
    return is_usual and slip.position != 5 and len({a, b, old}) == 3


def _with(program: _Program, slip: _Slip) -> _Program:
    formulas, targets = program[slip.handler]
    changed = [list(formula) for formula in formulas]
    changed[slip.formula][slip.position] = slip.word
    handler = _Handler(tuple(map(tuple, changed)), targets)
    return [*program[: slip.handler], handler, *program[slip.handler + 1 :]]


def _is_pinned(right: _Program, slip: _Slip, entries: Sequence[_Entry]) -> bool:
    """Whether the entries show the slip, and no change of one word but its repair mends them."""
    wrong = _with(right, slip)
    answers = {entry: _run(right, entry) for entry in entries}
    symptoms, paths = [], []
    for entry in entries:
        path: set[tuple[int, int]] = set()
        if _run(wrong, entry, path) != answers[entry]:
            symptoms.append(entry)
            paths.append(path)
    if len(symptoms) < _LEAST_SYMPTOMS:
        return False
    rivals = (
        _with(wrong, change)
        for place in set.intersection(*paths)
        for change in _slips(wrong, *place)
    )
    return not any(
        all(_run(rival, entry) == answers[entry] for entry in (*symptoms, *entries))
        for rival in rivals
        if rival != right
    )


def _entry(r: Draw, kinds: Sequence[int]) -> _Entry:
    start = r.cells(len(_REGISTERS), len(_REGISTERS), 0, _MODULUS - 1)
    return _Entry(tuple(start), tuple((kind, r.between(0, _MODULUS - 1)) for kind in kinds))


def _fault(
    r: Draw, program: _Program, handler: int, trusted: Sequence[int], length: int
) -> tuple[_Slip, list[_Entry]]:
    """A slip in this handler, and entries that pin it down if the trusted handlers are right."""
    slips = [s for k in range(6) for s in _slips(program, handler, k) if _blends_in(program, s)]
    # Long entries also run the fault before this one, so that few can be explained out of turn.
    always = [handler, trusted[-1]] if length > 3 else [handler]
    while True:
        entries = [
            _entry(
                r, r.shuffled([*always, *(r.choice(trusted) for _ in range(len(always), length))])
            )
            for _ in range(_ENTRIES_A_FAULT)
        ]
        if _is_pinned(program, slip := r.choice(slips), entries):
            return slip, entries


def _source(program: _Program, word: str) -> str:
    def define(number: int, handler: _Handler) -> str:
        a, b, *updates = map(" ".join, handler.formulas)
        stores = [f"{x} wrap to {y}" for x, y in zip(updates, handler.targets, strict=True)]
        return lines(
            f": on{number} {{ n }} {a} {b} <",
            f"  if   {stores[0]}  {stores[1]}",
            f"  else {stores[2]}  {stores[3]} then ;",
        )

    return lines(
        " ".join(f"0 value {register}" for register in _REGISTERS),
        f": wrap {_MODULUS} mod ;",
        *(define(number, handler) for number, handler in enumerate(program)),
        "create handlers " + " ".join(f"' on{number} ," for number in range(len(program))),
        definition(
            word,
            "( a b c d addr u -- a' b' c' d' )",
            "2>r " + " ".join(f"to {register}" for register in reversed(_REGISTERS)),
            "2r> cells bounds ?do i 2@ cells handlers + @ execute 2 cells +loop",
            " ".join(_REGISTERS),
        ),
    )


def _arguments(entry: _Entry) -> tuple[object, ...]:
    return *entry.start, [cell for event in entry.events for cell in event]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    faults = min(difficulty, 5 + difficulty // 2)
    length = (difficulty + 1) // 2
    right: _Program = [_handler(r) for _ in range(2 + faults + faults // 3)]
    order = r.shuffled(range(len(right)))
    wrong, log = right, []
    for k in range(len(right) - faults, len(right)):
        slip, entries = _fault(r, right, order[k], order[:k], length)
        wrong = _with(wrong, slip)
        log += entries
    log = r.shuffled(log)

    def oracle(a: int, b: int, c: int, d: int, cells: list[int]) -> tuple[int, ...]:
        return _run(right, _Entry((a, b, c, d), tuple(zip(cells[::2], cells[1::2], strict=True))))

    def inputs(r: Draw) -> tuple[object, ...]:
        return _arguments(_entry(r, r.cells(1, 3 * len(right), 0, len(right) - 1)))

    def show(entry: _Entry) -> str:
        events = " ".join(f"{kind} {n}" for kind, n in entry.events)
        before, after = (" ".join(map(str, cells)) for cells in (entry.start, _run(right, entry)))
        return f"{before} | {events} | {after}"

    symptoms = [entry for entry in log if _run(wrong, entry) != _run(right, entry)]
    return Draft(
        description=lines(
            "( a b c d addr u -- a' b' c' d' ) The program sets four registers, runs a list of"
            " events on them, and leaves them. The u cells at addr are u/2 events, each the number"
            f" of a handler and then its argument n. Registers and arguments are from 0 to"
            f" {_MODULUS - 1}. The program was right until "
            + (
                "one word in one of its handlers (on0, on1, ...) was replaced"
                if faults == 1
                else f"{faults} of its handlers (on0, on1, ...) each had one word replaced"
            )
            + " by another of the same kind. The kinds are:",
            bullets([" ".join(kind) for kind in _KINDS]),
            "No name after `to` or between braces was replaced. Restore what the program did. This"
            " log of the right program is all that is known of it. Each line is"
            " a b c d | the cells at addr | a' b' c' d'.",
            *map(show, log),
        ),
        reference=_source(right, word),
        starter=_source(wrong, word),
        family="repair",
        editable=True,
        # Ten times the reference. Without it, a program could search for its faults as it loads.
        budget=Budget(steps=100_000),
        oracle=oracle,
        inputs=inputs,
        draws=48,
        examples=[_arguments(entry) for entry in symptoms[:2]],
        edges=[_arguments(entry) for entry in (_entry(r, []), *symptoms[2:6])],
    )
