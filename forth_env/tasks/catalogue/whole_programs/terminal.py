"""A video terminal with a scrolling region, tab stops and deferred wrapping."""

import re

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FULL = "abcdefghijklmnopqrst"


def _session(r: Draw, *extra: str) -> tuple[str, int, int]:
    height, width = r.between(2, 6), r.between(3, 10)

    def number() -> str:
        return r.choice(["", "0", "1", "2", "2", "3", "4", "5", "12"])

    def piece() -> str:
        return r.choice(
            [
                r.text(1, 8),
                r.text(1, 8),
                r.choice(["\b", "\t", "\n", "\r", "\a", "\x1b7", "\x1b8", "\x1bH", "\x1bM"]),
                f"\x1b[{number()}{r.choice('ABCDJKLM@PXSTgm')}",
                f"\x1b[{number()}{r.choice('ABLM@PX')}",
                f"\x1b[{number()};{number()}{r.choice('HHr')}",
                f"\x1b[{r.choice('47')}{r.choice('hl')}" if r.chance(0.4) else "\n",
                *extra,
            ]
        )

    text = r.text(height * width // 2, height * width)
    return text + "".join(piece() for _ in range(r.between(6, 20))), height, width


def _with_origin(r: Draw) -> object:
    return _session(r, r.choice(["\x1b[6h", "\x1b[2;4r\x1b[6h"]), "\x1b[6l\x1b8")


@task(
    "run-terminal",
    tier=5,
    description="""
        ( addr u height width -- row column ) Send the text to a video terminal of 2 to 24 rows and
        2 to 40 columns. Then print each row in full between two `|`, with a newline after it, and
        leave the cursor's place. Rows and columns count from 1.

        At the start the screen is blank, the cursor is at 1,1, the scrolling region is all the
        rows, wrapping is on, insert mode is off, and columns 1, 5, 9, ... have tab stops.
        The cursor never leaves the screen: a move stops at the edge.

        A character from 32 to 126 is written in four steps. If a wrap is pending, do CR and LF.
        In insert mode, shift the row right by one from the cursor on, losing its last character.
        Store the character at the cursor. Then move right; but in the last column stay, and if
        wrapping is on, a wrap is now pending. Everything marked * below cancels a pending wrap,
        even if the cursor stays where it is. Nothing else does.

        Control characters (others are ignored):
        - BS (8)*: left one. CR (13)*: to column 1.
        - HT (9)*: to the next tab stop to the right, or the last column if there is none.
        - LF (10)*: on the region's last row, scroll the region up one; elsewhere go down one.
        - ESC (27) and one more character (others are ignored): `7` saves the cursor's place;
          `8`* goes to the saved place (at first 1,1); `H` sets a tab stop at the cursor;
          `M`* on the region's first row scrolls the region down one, and elsewhere goes up one;
          `[` starts a sequence.

        A sequence has up to 8 decimal parameters parted by `;`, and then a final character. It is
        always complete. A missing parameter is 0, and spare ones are ignored. Call the first two
        p and q, and let n be p, or 1 if p is 0. By final character (others are ignored):
        - `A`*: up n, stopping at the region's first row unless the cursor began above that row.
        - `B`*: down n, stopping at the region's last row unless the cursor began below that row.
        - `C`*, `D`*: right n, left n. `H`*: to row n, column q (1 if q is 0).
        - `J`: blank the screen, in reading order, from the cursor to the end (p=0), from the start
          to the cursor (p=1), both with the cursor's own cell, or all (p=2). Other p do nothing.
          `K`: the same within the cursor's row.
        - `@`: insert n blanks at the cursor. `P`: delete n characters there, closing up. `X`: blank
          n characters from there. All three affect only the rest of the cursor's row.
        - `L`*: insert n blank rows at the cursor's row. `M`*: delete n rows there, closing up. Both
          affect only the rest of the region, and go to column 1. With the cursor outside the region
          they are ignored altogether.
        - `S`, `T`: scroll the region up n, down n, wherever the cursor is. Blank rows come in.
        - `g`: clear the tab stop at the cursor (p=0) or all of them (p=3).
        - `h` turns on, and `l` turns off, insert mode (p=4) or wrapping* (p=7).
        - `r`*: the region becomes rows n to q, and the cursor goes to 1,1. A q of 0 or past the
          screen means the last row. It is ignored altogether unless that gives two rows or more.
    """,
    examples=[("hello, world\r\nok", 3, 8), ("abcdefgh\x1b[1;2H\x1b[2P\x1b[B\tx", 2, 6)],
    edges=[
        ("", 2, 2),
        ("abcdefgh\x1b[Mx", 2, 4),
        ("\x1b[99;99Hxy\x1b[1;2;3;4;5;6;7;8Hz", 24, 40),
        (_FULL + "\x1b[2;4r\x1b[5;2H\x1b[9Ax\x1b[H\x1b[9By", 5, 4),
        (_FULL + "\x1b[2;3r\x1b[5;2H\n\n1\x1b[L\x1b[M2\x1b[1;2H\x1bM3\x1b[L\x1b[A4", 5, 4),
        (_FULL + "\x1b[2;4r\x1b[4;3H\x1b[Lx\x1b[2;2H\x1bMy\x1b[3;3H\x1b[Mz", 5, 4),
        (_FULL + "\x1b[3;3r1\x1b[2;9r2\x1b[2T\x1b[S", 5, 4),
        (_FULL + "\nx\x1b[2;3H\x1b[1J\x1b[3;2H\x1b[9X\x1b[4;2H\x1b[1K\x1b[3J", 5, 4),
        (_FULL + "\x1b[2;3H\x1b[J\x1b[A\x1b[2K", 4, 5),
        (_FULL + "\x1b[2Jx\x1b8y", 4, 5),
        ("abcd\x1b[Ke\x1b[7lfghij\x1b[7hk\x1b[7hl\x1b[4hm\rno\x1b[4lp", 3, 4),
        ("ab\x1bH\r\t1\t\x1b[g\r\n\t\t2\x1b[3g\r\t3\bx \x1bZ~", 3, 12),
        ("\n ab\x1b7\x1b[Hcdefgh\x1b8x\x1b[D\x1b[2D\x1b[2@y\x1b[2Cz", 3, 6),
        (
            "rziiafmpdnflorioyhcdb\x07\x1b[4h\x1b[12Arclizyfpdrt\x08\x1b[5Jgbqvt\r\x1b[2P\x1b[;H\x1b[0;4Htjeczsoszwccfnmwbzafz\x1b8nv",
            3,
            7,
        ),
        ("\x1b[12;23Hx\x1b[10Dy\x1b[11Az", 14, 30),
        ("\x1b[2;3r\x1b[2H\x1b[Ax\x1b[3H\x1b[By", 4, 4),
    ],
    inputs=_session,
    limits=RowLimits(steps=1_000_000),
    faults=Faults(
        {
            "1 of from cursor 1+ wipe": "1 of from cursor wipe",
            "row top >= if top max then": "in-region? if top max then",
            "top 1 pull-up settle": "top 1 pull-up",
            "2dup < if": "2dup <= if",
            "row top bottom 1+ within": "row top bottom within",
        },
        ("abcd\x1b[2D\x1b[1K", 2, 6),
        'prints "|  cd  |\\n|      |\\n" and leaves 1 3',
    ),
    change=Change(
        "origin",
        5,
        """
        `h` and `l` with p=6 turn origin mode on and off; it starts off. Either then acts as the
        sequence `ESC [ H`. In origin mode the cursor never leaves the scrolling region: any move
        stops at its edge, that of `ESC 8` too. The row of the sequence `H` then counts from the
        region's first row, `r` sends the cursor to column 1 of the new region's first row, and the
        row that the word leaves counts from there as well. The parameters of `r` and the saved
        place still count from the top of the screen. `ESC 7` also saves whether origin mode is
        on (at first, off), and `ESC 8` restores that before it moves.
        """,
        {
            "0 value inserting": "0 value inserting\n0 value confined\n0 value was-confined",
            "0 height 1- clamp to row settle ;": """
                confined if top bottom else 0 height 1- then clamp to row  settle ;
                : origin ( -- row )  confined top and ;""",
            "4 of flag to inserting endof": """
                4 of flag to inserting endof
                6 of flag to confined  0 0 go-to endof""",
            "amount 1- 1 parameter 1- go-to": "amount 1- origin + 1 parameter 1- go-to",
            "saved-cursor 2! endof": "saved-cursor 2!  confined to was-confined endof",
            "saved-cursor 2@ go-to": "was-confined to confined  saved-cursor 2@ go-to",
            "false to inserting": "false to inserting  false to confined  false to was-confined",
            ".screen row 1+": ".screen  row origin - 1+",
        },
        [
            ("\x1b[2;3r\x1b[6ha\x1b[9;3Hb", 4, 4),
            ("\x1b[6h\x1b[2;3r\x1b7\x1b[6l\x1b[4;5r\x1b8x", 5, 4),
            ("\x1b[3;4r\x1b[6hx\x1b8y", 5, 4),
            *pinned(_with_origin, 253),
        ],
        inputs=_with_origin,
    ),
)
def run_terminal(change: str, text: str, height: int, width: int) -> Prints:
    screen = [[" "] * width for _ in range(height)]
    y = x = top = 0
    bottom, stops, saved = height - 1, set(range(0, width, 4)), (0, 0, False)
    pending, modes = False, {4: False, 6: False, 7: True}

    def go(row: int, column: int) -> None:
        nonlocal y, x, pending
        low, high = (top, bottom) if modes[6] else (0, height - 1)
        y, x, pending = max(low, min(row, high)), max(0, min(column, width - 1)), False

    def shift(leaves: int, enters: int, times: int) -> None:
        for _ in range(min(times, height)):
            del screen[leaves]
            screen.insert(enters, [" "] * width)

    def feed(column: int) -> None:
        shift(top, bottom, y == bottom)
        go(y + (y != bottom), column)

    for digits, final, token in re.findall(r"(?s)\x1b\[([\d;]*)(.)|(\x1b?.)", text):
        p, q, *_ = (int(number or 0) for number in f"{digits};".split(";"))
        n, line = p or 1, screen[y]
        match f"[{final}" if final else token:
            case "\b" | "[D":
                go(y, x - n)
            case "\t":
                go(y, min((stop for stop in stops if stop > x), default=width))
            case "\n":
                feed(x)
            case "\r":
                go(y, 0)
            case "\x1b7":
                saved = y, x, modes[6]
            case "\x1b8":
                modes[6] = saved[2]
                go(*saved[:2])
            case "\x1bH":
                stops.add(x)
            case "\x1bM":
                shift(bottom, top, y == top)
                go(y - (y != top), x)
            case "[A":
                go(max(y - n, 0 if y < top else top), x)
            case "[B":
                go(min(y + n, height if y > bottom else bottom), x)
            case "[C":
                go(y, x + n)
            case "[H":
                go(n - 1 + top * modes[6], q - 1)
            case "[J" | "[K":
                for row in range(height) if final == "J" else [y]:
                    for column in range(width):
                        if {0: (row, column) >= (y, x), 1: (row, column) <= (y, x)}.get(p, p == 2):
                            screen[row][column] = " "
            case "[@" | "[P" | "[X":
                rest = [" "] * n * (final != "P") + line[x + n * (final != "@") :] + [" "] * n
                line[x:] = rest[: width - x]
            case "[L" | "[M" if top <= y <= bottom:
                shift(*((bottom, y) if final == "L" else (y, bottom)), n)
                go(y, 0)
            case "[S":
                shift(top, bottom, n)
            case "[T":
                shift(bottom, top, n)
            case "[g":
                stops -= {0: {x}, 3: stops}.get(p, set())
            case "[h" | "[l" if p in (4, 7) or (p == 6 and change):
                modes[p] = final == "h"
                if p != 4:
                    go(*((y, x) if p == 7 else (0, 0)))
            case "[r" if n < min(q or height, height):
                top, bottom = n - 1, min(q or height, height) - 1
                go(0, 0)
            case _ if token >= " ":
                if pending:
                    feed(0)
                screen[y][x:] = [token, *screen[y][x + (not modes[4]) :]][: width - x]
                pending, x = x == width - 1 and modes[7], min(x + 1, width - 1)
    picture = "".join(f"|{''.join(line)}|\n" for line in screen)
    return Prints(picture, y + 1 - top * modes[6], x + 1)
