"""Unpack a binary record. Difficulty adds fields, signs, byte orders and optional fields."""

from typing import NamedTuple

from forth_env.tasks.authoring import Address
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines

CATEGORY = "variables-and-memory"
LIMIT = 40


class _Field(NamedTuple):
    gap: int
    width: int
    big: bool
    is_signed: bool
    flag: int | None
    """The bit of the first field that says whether this one is present."""

    def __str__(self) -> str:
        kind = f"{'a signed' if self.is_signed else 'an unsigned'} {self.width}-byte number"
        order = f", {'big' if self.big else 'little'}-endian" * (self.width > 1)
        optional = f"; present only if bit {self.flag} of v1 is set" * (self.flag is not None)
        return f"{f'skip {self.gap} bytes, then ' * (self.gap > 0)}{kind}{order}{optional}"

    def forth(self) -> str:
        read = f"{self.width} {'big' if self.big else 'little'}-end"
        if self.is_signed:
            sign = f"${1 << 8 * self.width - 1:x}"
            read += f" {sign} xor {sign} -"
        if self.flag is not None:
            read = f"v1 {1 << self.flag} and if {read} else 0 then"
        return f"{self.gap} cursor +! " * (self.gap > 0) + read


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    usual = r.chance(0.5)
    count = max(3 + difficulty // 2, difficulty)
    optional = range(1, difficulty - 2)
    fields = [
        _Field(
            gap=r.choice((0, 2, 3, 4, 5, 6)),
            width=r.between(1, min(3 + difficulty, 7)),
            big=r.chance(0.5) if difficulty >= 2 else usual,
            is_signed=difficulty >= 3 and r.chance(0.6),
            flag=r.between(0, 7) if i in optional else None,
        )
        for i in range(count)
    ]
    size = sum(field.gap + field.width for field in fields)

    def oracle(data: bytearray) -> tuple[int, ...]:
        values: list[int] = []
        for field in fields:
            width = field.width if field.flag is None or values[0] >> field.flag & 1 else 0
            raw, data = data[field.gap : field.gap + width], data[field.gap + width :]
            values.append(
                int.from_bytes(raw, "big" if field.big else "little", signed=field.is_signed)
            )
        return tuple(values)

    effect = f"( addr -- {' '.join(f'v{i + 1}' for i in range(len(fields)))} )"
    return Draft(
        description=lines(
            f"{effect} Read these fields one after another from the bytes at addr:",
            bullets([f"v{i}: {field}" for i, field in enumerate(fields, 1)]),
            "Signed numbers are in two's complement." * (difficulty >= 3),
            "An absent number takes up no bytes and gives 0, but the skip before it still applies."
            " Bit 0 is the least significant." * (difficulty >= 4),
        ),
        reference=lines(
            "variable cursor",
            ": next-byte ( -- byte ) cursor @ c@ 1 cursor +! ;",
            ": big-end ( width -- u ) 0 swap 0 do 8 lshift next-byte or loop ;"
            * any(field.big for field in fields),
            ": little-end ( width -- u ) 0 swap 0 do next-byte i 8 * lshift or loop ;"
            * any(not field.big for field in fields),
            definition(
                word,
                effect,
                "cursor !",
                fields[0].forth() + " dup { v1 }" * (difficulty >= 4),
                *(field.forth() for field in fields[1:]),
            ),
        ),
        oracle=oracle,
        inputs=lambda r: Address(bytearray(r.cells(size, size, 0, 255))),
        edges=[Address(bytearray([byte] * size)) for byte in (0, 127, 128, 255)],
    )
