"""Print an instruction set's opcode map, in too few bytes to store it.

Bits of the opcode choose a format, and each format computes its fields from the opcode. Only the
map is shown. Difficulty adds opcodes and formats, and mixes more of the opcode into a field.
"""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._budgets import byte_budget
from forth_env.tasks.generators._draft import Draft, lines

CATEGORY = "strings"
WORD = "dis"
LIMIT = 40

_PERCENTS = (260, 220, 190, 165, 145, 130, 120, 112, 106, 102)
_BITS = (6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 9, 10)
_OPERATORS = {"+": operator.add, "-": operator.sub, "xor": operator.xor}
_ROW = 16


class _Field(NamedTuple):
    """The opcode divided by each divisor, joined by the operators, and then taken modulo 8."""

    divisors: Sequence[int]
    operators: Sequence[str]

    def place(self, opcode: int) -> int:
        value, *parts = (opcode // divisor for divisor in self.divisors)
        for name, part in zip(self.operators, parts, strict=True):
            value = _OPERATORS[name](value, part)
        return value % 8

    def forth(self) -> str:
        first, *parts = ({1: "o", 2: "o 2/"}.get(d, f"o {d} /") for d in self.divisors)
        return " ".join([first, *map(" ".join, zip(parts, self.operators, strict=True))])


class _Choice(NamedTuple):
    mask: int
    if_set: "_Decoder"
    if_clear: "_Decoder"


_Decoder = _Choice | list[_Field]


def _field(r: Draw, bits: int, difficulty: int) -> _Field:
    divisors = [2**k for k in range(bits - 2)] + [3, 5, 6, 7] * (difficulty > 5)
    count = r.between(1 + (difficulty > 6), min(3, 1 + difficulty // 4) + (difficulty > 14))
    names = list(_OPERATORS)
    return _Field(r.shuffled(divisors)[:count], [r.choice(names) for _ in range(count - 1)])


def _decoder(r: Draw, formats: int, masks: Sequence[int], bits: int, difficulty: int) -> _Decoder:
    if formats == 1:
        return [_field(r, bits, difficulty) for _ in range(3)]
    mask, *rest = r.shuffled(masks)
    halves = r.shuffled([formats // 2, formats - formats // 2])
    return _Choice(mask, *(_decoder(r, half, rest, bits, difficulty) for half in halves))


def _fields(decoder: _Decoder, opcode: int) -> list[_Field]:
    while isinstance(decoder, _Choice):
        decoder = decoder.if_set if opcode & decoder.mask else decoder.if_clear
    return decoder


def _forth(decoder: _Decoder) -> str:
    if isinstance(decoder, _Choice):
        mask, if_set, if_clear = decoder
        return f"o {mask} and if {_forth(if_set)} else {_forth(if_clear)} then"
    return " ".join(field.forth() for field in reversed(decoder))


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    bits = _BITS[min(difficulty, len(_BITS)) - 1]
    formats = 1 + min((difficulty + 1) // 2, 3 + difficulty // 4)
    masks = [2**k for k in range(bits - 3 if difficulty < 5 else 2, bits)]
    decoder = _decoder(r, formats, masks, bits, difficulty)
    # The first two columns name their values in an order that must be found too.
    columns = ["".join(r.shuffled(letters)[:8]) for letters in ("BCDJLMNPRSTX", "abcdefhlsxyz")]
    columns.append("01234567")
    names = [
        "".join(c[f.place(opcode)] for c, f in zip(columns, _fields(decoder, opcode), strict=True))
        for opcode in range(2**bits)
    ]
    reference = (
        ": e drop swap 7 and + 1 type ; "
        f': {word} {{ o }} {_forth(decoder)} s" {columns[0]}" e s" {columns[1]}" e 7 and 0 .r ;'
    )
    return Draft(
        description=lines(
            f"( opcode -- ) Print the three characters that name an opcode from 0 to"
            f" {len(names) - 1}, and nothing else. Each line of this map starts with the opcode of"
            " its first name.",
            *(f"{k}: {' '.join(names[k : k + _ROW])}" for k in range(0, len(names), _ROW)),
            "The map has a design: a few bits of the opcode choose among formats, and in a format"
            " each character is picked from a list of 8 by quotients of the opcode, alone or"
            " joined by +, - and xor.",
        ),
        reference=reference,
        oracle=lambda opcode: Prints(names[opcode]),
        inputs=lambda r: r.between(0, len(names) - 1),
        edges=range(len(names)),
        draws=0,
        budget=byte_budget(reference, _PERCENTS, difficulty),
    )
