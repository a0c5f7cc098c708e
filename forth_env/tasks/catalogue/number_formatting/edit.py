"""Programs to edit: number formatting."""

import itertools
import re

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _amount(r: Draw) -> int:
    return r.between(0, 10 ** r.between(1, 10)) * r.choice([1, 1, -1])


@task(
    ".money",
    category="number-formatting",
    today="""
        ( cents -- ) Print an amount of at most 15 digits: `-` if it is negative, `$`, the whole
        dollars with a comma between groups of three digits, `.`, and two digits of cents. No space
        follows.
    """,
    source="""
        : #cents ( ud -- ud' ) # # [char] . hold ;
        : more? ( ud -- ud flag ) 2dup or 0<> ;
        : #group ( ud n -- ud' ) 0 do # more? 0= if leave then loop ;
        : #dollars ( ud -- 0 0 ) 3 #group begin more? while [char] , hold 3 #group repeat ;
        : money$ ( cents -- addr u ) dup abs 0 <# #cents #dollars [char] $ hold rot sign #> ;
        : .money ( cents -- ) money$ type ;
    """,
    cases=[-123456, 0, 5, -99, 100, 99999, 100000, 10**15 - 1],
    inputs=_amount,
    changes=[
        Change(
            "lakhs",
            1,
            "Only the lowest group of the dollars has three digits. The groups above it have two.",
            {"hold 3 #group": "hold 2 #group"},
            [1234567800, 9999999, 10000000],
            lambda r: r.between(-(10**7), 10 ** r.between(7, 14)),
        ),
        Change(
            "ledger",
            2,
            """
            Print a negative amount in parentheses, in place of the `-`, and any other amount with
            one space after it. Then, if all that is shorter than 12 characters, put enough `*`
            straight after the `$` to make it 12.
            """,
            {
                "<# #cents #dollars [char] $ hold rot sign #>": """
                    <# 2 pick 0< if [char] ) else bl then hold #cents #dollars
                    2 pick 0< if 10 else 11 then pad-to [char] $ hold
                    rot 0< if [char] ( hold then #>
                """
            },
            [-4250, 9999999, 10000000, -999999, -1000000],
            adds="""
                : pad-to ( 0 0 width -- 0 0 ) >r 2dup #> nip r> swap +do [char] * hold loop ;
            """,
        ),
        Change(
            "brief",
            4,
            """
            Shorten an amount of $1,000.00 or more, of either sign. Round it to three significant
            digits, with halves going away from zero. Print the rounded amount in the greatest of
            the units `K` (a thousand dollars), `M` (a million), `B` (a billion) and `T` (a
            trillion) that it reaches, with all three digits and the letter: `$1.20K`, `-$45.0M`,
            `$999B`.
            """,
            {"-- ) money$": "-- ) dup abs 100000 < if money$ else brief$ then"},
            [-1234567, 99949999, 99950000, 100500, 100499, 999500, 123456789012],
            adds="""
                : significant ( u -- digits scale )
                  0 swap begin dup 9995 >= while 10 / swap 1+ swap repeat 5 + 10 / swap ;
                : brief$ { cents -- addr u }
                  cents abs significant
                  2 - 3 /mod { shift unit }
                  0 <# s" KMBT" drop unit + c@ hold
                  shift 2 < if 2 shift - #group [char] . hold then
                  #s [char] $ hold cents sign #> ;
            """,
        ),
        Change(
            "sterling",
            3,
            """
            The amount is now in old pence: 12 make a shilling, and 20 shillings a pound. After any
            `-`, print the parts that are not 0, with one space between them: `L` and the pounds,
            with commas as before; the shillings and `s`; the pence and `d`. Zero is `0d`. But an
            amount of whole guineas (21 shillings each), other than 0, is printed as their number,
            with commas, and `gn`.
            """,
            {
                "dup abs 0 <# #cents #dollars [char] $ hold rot sign #>": """
                    dup abs <# dup 252 mod 0= over 0<> and
                    if [char] n hold [char] g hold 252 / 0 #dollars 2drop else #lsd then
                    sign 0 0 #>
                """
            },
            [-240030, 252, -252000, 240, 12, 241, 13, 239],
            lambda r: r.between(-9, 30) * r.choice([1, 12, 240, 252, 12000]),
            adds="""
                : #part ( n char -- ) hold 0 #s 2drop ;
                : #lsd ( pence -- )
                  12 /mod 20 /mod { d s l }
                  d s l or 0= or if d [char] d #part then
                  s if d if bl hold then s [char] s #part then
                  l if d s or if bl hold then l 0 #dollars 2drop [char] L hold then ;
            """,
        ),
    ],
)
def money(change: str, cents: int) -> Prints:
    sign, size = "-" * (cents < 0), abs(cents)
    text = f"${size // 100:,}.{size % 100:02}"
    if change == "lakhs":
        text = "$" + re.sub(r"(?<=\d)(?=(\d\d)*\d{3}\.)", ",", text[1:].replace(",", ""))
    if change == "ledger":
        text = f"({text})" if sign else f"{text} "
        return Prints(text.replace("$", "$" + "*" * (12 - len(text))))
    if change == "brief" and size >= 100000:
        digits = str(size + 5 * 10 ** (len(str(size)) - 4))
        unit, point = divmod(len(digits) - 6, 3)
        text = f"${digits[: point + 1]}.{digits[point + 1 : 3]}".rstrip(".") + "KMBT"[unit]
    if change == "sterling":
        parts = {"L{:,}": size // 240, "{}s": size // 12 % 20, "{}d": size % 12}
        text = " ".join(form.format(n) for form, n in parts.items() if n) or "0d"
        text = f"{size // 252:,}gn" if size and size % 252 == 0 else text
    return Prints(sign + text)


def _dump(r: Draw) -> tuple[bytearray, int]:
    return bytearray(r.cells(1, 13, 0, r.choice([140, 255]))), r.between(0, 60000)


def _repetitive_dump(r: Draw) -> tuple[bytearray, int]:
    rows = r.cells(4, 4, 0, 255), [0] * 4
    data = [byte for _ in range(r.between(1, 3)) for byte in r.choice(rows) * r.between(1, 3)]
    return bytearray(data[: 32 - r.between(0, 2)]), r.between(0, 999)


@task(
    "hex-rows",
    category="number-formatting",
    today="""
        ( addr u origin -- ) Print 0 to 32 bytes in rows of four; the last row may be shorter. The
        first byte has the label origin, from 0 to 60000, and the labels count up. A row is its
        first byte's label as four hexadecimal digits, `:`, a space and two digits for each byte,
        and a newline. Digits are upper case. `base` is left as it was.
    """,
    source="""
        : .digits ( u n -- ) base @ >r hex 0 swap <# 0 ?do # loop #> type r> base ! ;
        : .bytes ( addr u -- ) bounds ?do space i c@ 2 .digits loop ;
        : .row ( addr u label -- ) 4 .digits ." :" .bytes cr ;
        : hex-rows { addr u origin -- }
          u 0 ?do addr i + u i - 4 min origin i + .row 4 +loop ;
    """,
    cases=[
        (bytearray(b"Forth\n"), 256),
        (bytearray(), 7),
        (bytearray([0, 15, 16, 255]), 0),
        (bytearray(range(100, 132)), 60000),
    ],
    inputs=_dump,
    snippet="hex-rows base @",
    changes=[
        Change(
            "text",
            2,
            """
            Before each newline, print a space and the row's bytes as text between two `|`. A byte
            outside 32 to 126 shows as `.`. In a short row, first print three spaces for each byte
            that is missing, so that the opening `|` lines up.
            """,
            {".bytes cr": "2dup .bytes .text cr"},
            [(bytearray(b"Hi\0 x"), 0), (bytearray([31, 32, 126, 127]), 16)],
            adds="""
                : .text ( addr u -- )
                  4 over - 3 * spaces ."  |"
                  bounds ?do i c@ dup bl 127 within 0= if drop [char] . then emit loop ." |" ;
            """,
        ),
        Change(
            "pairs",
            2,
            """
            Print the bytes of a row in pairs: a space and four digits for each, with the second
            byte's digits first. A last byte with no partner has `--` in place of the missing one.
            """,
            {
                "bounds ?do space i c@ 2 .digits loop": """
                    bounds 2dup ?do
                      space over i 1+ = if ." --" else i 1+ c@ 2 .digits then i c@ 2 .digits
                    2 +loop 2drop
                """
            },
            [(bytearray([1, 2, 171, 205, 239]), 32)],
        ),
        Change(
            "aligned",
            3,
            """
            Start every row at a label that is a multiple of 4, so that the first row may be short
            too. That row shows the multiple of 4 at or below origin, and has ` ..` for each place
            before the first byte. With no bytes, still print nothing.
            """,
            {
                "u 0 ?do addr i + u i - 4 min origin i + .row 4 +loop": """
                    u 0 ?do
                      addr i + u i - 4 origin i + 3 and - min tuck origin i + .row
                    +loop
                """,
                '4 .digits ." :"': 'dup -4 and 4 .digits ." :" 3 and 0 ?do ."  .." loop',
            },
            [(bytearray([1, 2, 3]), 18), (bytearray([9]), 1)],
        ),
        Change(
            "squeezed",
            4,
            """
            Leave out repeats. A row is a repeat if it has the same four bytes as the row before it
            and is not the last row. In place of two or more repeats in a row, print one line: `*`,
            the number of bytes left out, in decimal, and a newline. A lone repeat is printed as
            usual.
            """,
            {
                "addr i + u i - 4 min origin i + .row 4 +loop": """
                    i if addr i + u i - repeated else 0 then
                    dup 4 > if ." *" dup 0 .r cr
                    else drop addr i + u i - 4 min origin i + .row 4 then
                    +loop
                """
            },
            [
                (bytearray(20), 0),
                (bytearray(12), 0),
                (bytearray(13), 5),
                (bytearray([0] * 11 + [1] * 5), 0),
            ],
            _repetitive_dump,
            adds="""
                : repeated { addr u -- bytes }
                  0 begin dup 4 + u < while addr over + 4 addr 4 - 4 str= while 4 + repeat then ;
            """,
        ),
    ],
)
def hex_rows(change: str, data: bytearray, origin: int) -> Prints:
    gap = origin % 4 if change == "aligned" and data else 0
    shown = [".."] * gap + [f"{byte:02X}" for byte in data]
    rows = []
    for at in range(0, len(shown), 4):
        items = shown[at : at + 4]
        is_repeat = change == "squeezed" and shown[at - 4 : at] == items and at + 4 < len(shown)
        if change == "pairs":
            items = [b + a for a, b in zip(items[::2], [*items[1::2], "--"], strict=False)]
        row = f"{origin - gap + at:04X}: {' '.join(items)}"
        if change == "text":
            text = "".join(chr(b) if 32 <= b <= 126 else "." for b in data[at : at + 4])
            row = f"{row:17} |{text}|"
        rows.append((is_repeat, row))
    lines = []
    for is_repeat, group in itertools.groupby(rows, key=lambda row: row[0]):
        run = [row for _, row in group]
        lines += [f"*{4 * len(run)}"] if is_repeat and len(run) > 1 else run
    return Prints("".join(f"{line}\n" for line in lines), 10)
