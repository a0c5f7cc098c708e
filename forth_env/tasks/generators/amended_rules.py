"""Apply a rulebook as a long series of amendments leaves it, within a byte budget.

Most amendments pick their rules by what the rules then say, so each depends on those before it. The
budget has room for the final rules alone, and at high levels only if they are packed as data.
Difficulty adds rules, amendments and kinds of amendment.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple

from forth_env.tasks.authoring import Address
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import byte_budget
from forth_env.tasks.generators._draft import Draft, lines

CATEGORY = "conditionals"
WORD = "enact"
LIMIT = 20

_PERCENTS = (400, 350, 300, 260, 220, 180, 150, 128, 112, 102)
_NAMES = "ABCDEFGH"
_MODULUS = 101
_BONUSES = 30
_SIGNS = "+-*"
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class _Rule(NamedTuple):
    low: str
    high: str
    target: str
    sign: str
    source: str
    bonus: int

    def __str__(self) -> str:
        low, high, target, sign, source, bonus = self
        return f"if {low} < {high} then {target} := {target} {sign} {source} + {bonus}"

    def packed(self) -> str:
        def pair(first: str, second: str) -> int:
            return 48 + (8 * _NAMES.index(first) + _NAMES.index(second) - 48) % 64

        last = 36 + 3 * self.bonus + _SIGNS.index(self.sign)
        return "".join(map(chr, (pair(self.low, self.high), pair(self.source, self.target), last)))


_Book = list[_Rule]
_Amendment = tuple[str, _Book]
"""What an amendment says, and the book that it leaves."""


def _rule(r: Draw) -> _Rule:
    low, high, *_ = r.shuffled(_NAMES)
    target, source, *_ = r.shuffled(_NAMES)
    return _Rule(low, high, target, r.choice(_SIGNS), source, r.between(0, _BONUSES - 1))


def _selection(r: Draw, book: _Book, is_relative: bool) -> tuple[str, list[int]]:
    """A phrase that follows "every rule", and the places of the rules that it describes."""
    name, sign, bound = r.choice(_NAMES), r.choice(_SIGNS), r.between(5, 12)
    other = r.between(0, len(book) - 1)
    tests: list[tuple[str, Callable[[int, _Rule], bool]]] = [
        (f"whose target is {name}", lambda _, x: x.target == name),
        (f"whose source is {name}", lambda _, x: x.source == name),
        (f"whose test mentions {name}", lambda _, x: name in (x.low, x.high)),
        (f"whose bonus is under {bound}", lambda _, x: x.bonus < bound),
        (f"with sign {sign} and an odd bonus", lambda _, x: x.sign == sign and x.bonus % 2 == 1),
    ]
    if is_relative:
        tests += [
            (
                f"that directly follows one with target {name}",
                lambda k, _: k > 0 and book[k - 1].target == name,
            ),
            (
                f"whose source is the target of rule {other + 1}",
                lambda _, x: x.source == book[other].target,
            ),
            ("whose test mentions its own target", lambda _, x: x.target in (x.low, x.high)),
        ]
    text, test = r.choice(tests)
    return text, [k for k, rule in enumerate(book) if test(k, rule)]


def _rewording(r: Draw, book: _Book, is_relative: bool) -> _Amendment:
    which, places = _selection(r, book, is_relative)
    a, b, *_ = r.shuffled(_NAMES)
    amount, exchange = r.between(1, _BONUSES - 1), {a: b, b: a}
    cycle = dict(zip(_SIGNS, _SIGNS[1:] + _SIGNS[0], strict=True))

    def renamed(x: _Rule) -> _Rule:
        low, high, target, source = (exchange.get(n, n) for n in (*x[:3], x.source))
        return _Rule(low, high, target, x.sign, source, x.bonus)

    changes: list[tuple[str, Callable[[_Rule], _Rule]]] = [
        ("exchange the sides of the test", lambda x: x._replace(low=x.high, high=x.low)),
        ("exchange target and source", lambda x: x._replace(target=x.source, source=x.target)),
        (f"add {amount} to the bonus", lambda x: x._replace(bonus=(x.bonus + amount) % _BONUSES)),
        ("advance the sign", lambda x: x._replace(sign=cycle[x.sign])),
        (f"write {a} for {b} and {b} for {a}", renamed),
        (
            "exchange the test's left side with the target, and its right side with the source",
            lambda x: _Rule(x.target, x.source, x.low, x.sign, x.high, x.bonus),
        ),
    ]
    text, change = r.choice(changes)
    amended = [change(rule) if k in places else rule for k, rule in enumerate(book)]
    return f"In every rule {which}, {text}.", amended


def _rearrangement(r: Draw, book: _Book, is_relative: bool) -> _Amendment:
    which, places = _selection(r, book, is_relative)
    j, k, *_ = r.shuffled(range(len(book)))
    chosen = [book[place] for place in places]
    rest = [rule for place, rule in enumerate(book) if place not in places]
    passed = {
        place: book[place]._replace(bonus=book[places[n - 1]].bonus)
        for n, place in enumerate(places)
    }
    without, added = book[:j] + book[j + 1 :], _rule(r)
    copied = book[j]._replace(low=book[k].low, high=book[k].high)
    return r.choice(
        [
            (f"Move every rule {which} to the end, keeping their order.", rest + chosen),
            (
                f"Every rule {which} passes its bonus to the next such rule, and the last to"
                " the first.",
                [passed.get(place, rule) for place, rule in enumerate(book)],
            ),
            (
                f"Strike out rule {j + 1}; then insert, so that it is rule {k + 1}: {added}",
                [*without[:k], added, *without[k:]],
            ),
            (
                f"Rule {j + 1} gets a copy of the test of rule {k + 1}.",
                [*book[:j], copied, *book[j + 1 :]],
            ),
        ]
    )


def _reference(book: _Book, word: str) -> str:
    """Three characters a rule: two of them hold two names each, and the last the rest."""
    return (
        ": f 56 and pad @ + ; : g c@ dup f @ swap 8 * f ; "
        f': {word} pad ! s" {"".join(rule.packed() for rule in book)}" bounds do'
        ' i g @ < if i 1+ g tuck @ swap s" +-*" drop i 2 + c@ 3 /mod >r + 1 evaluate'
        f" r> + 12 - {_MODULUS} mod swap ! then 3 +loop ;"
    )


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    first = book = [_rule(r) for _ in range(2 + min(4 * difficulty, 20 + 2 * difficulty))]
    amendments: list[str] = []
    while len(amendments) < min(difficulty * (difficulty + 3) * 2 // 3, 26 + 6 * difficulty):
        amend = _rearrangement if difficulty > 2 and r.chance(0.3) else _rewording
        text, amended = amend(r, book, difficulty > 3)
        if amended != book:
            book = amended
            amendments.append(text)

    def oracle(cells: list[int]) -> None:
        held = dict(zip(_NAMES, cells, strict=True))
        for low, high, target, sign, source, bonus in book:
            if held[low] < held[high]:
                held[target] = (_OPERATORS[sign](held[target], held[source]) + bonus) % _MODULUS
        cells[:] = held.values()

    reference = _reference(book, word)
    return Draft(
        description=lines(
            f"( addr -- ) The {len(_NAMES)} cells at addr are {', '.join(_NAMES)}, each from 0 to"
            f" {_MODULUS - 1}. Update them by carrying out each rule of the amended book once, in"
            " order. A rule reads `if left < right then target := target sign source + bonus`,"
            f" where `left < right` is its test. The result is stored modulo {_MODULUS}, so it is"
            " never negative. The book before any amendment:",
            *(f"{number}. {rule}" for number, rule in enumerate(first, 1)),
            "The amendments are made in order. Each picks all its rules from the book as it stands"
            " just before that amendment, with the rules numbered from 1 in their order then. A"
            f" bonus is kept modulo {_BONUSES}. To advance a sign is to turn + into -, - into *"
            " and * into +.",
            *(f"- {text}" for text in amendments),
        ),
        reference=reference,
        oracle=oracle,
        inputs=lambda r: Address(r.cells(len(_NAMES), len(_NAMES), 0, _MODULUS - 1)),
        draws=48,
        edges=[Address([7] * len(_NAMES))],
        writes=[0],
        budget=byte_budget(reference, _PERCENTS, difficulty),
    )
