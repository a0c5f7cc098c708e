"""Programs to edit: indefinite loops."""

import re

from forth_env.tasks.authoring import signed
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _board(r: Draw, far: int = 0) -> tuple[list[int], list[int]]:
    size = r.between(5, 12)
    jumps = [r.between(1, size - 1) if r.chance(0.3 + far / 10) else 0 for _ in range(size - 2)]
    return [0, *jumps, 0], r.cells(2, 10, 1, r.choice([3, 6]))


@task(
    "race-home",
    category="indefinite-loops",
    today="""
        ( board n rolls m -- square used ) A board has 2 to 16 squares, a cell each. A cell that is
        not 0 is a jump, and holds a square's number; the first and last cells are 0. A counter
        starts on square 0. A turn takes the next of 0 to 12 rolls, each from 1 to 6, and moves the
        counter on by that much, but no further than the last square. If it lands on a jump, it goes
        to the square named there and stays. Play until the counter is on the last square or the
        rolls run out. Leave its square and how many rolls were used.
    """,
    source="""
        0 value board  0 value goal  0 value rolls  0 value #rolls  variable used
        : jump@ ( square -- target|0 ) cells board + @ ;
        : next-roll ( -- n ) rolls used @ cells + @ 1 used +! ;
        : advance ( square n -- square' ) + goal min ;
        : land ( square -- square' ) dup jump@ ?dup if nip then ;
        : turn ( square -- square' ) next-roll advance land ;
        : over? ( square -- flag ) goal = used @ #rolls = or ;
        : race-home ( board n rolls m -- square used )
          to #rolls to rolls 1- to goal to board 0 used !
          0 begin dup over? 0= while turn repeat used @ ;
    """,
    cases=[
        ([0, 0, 4, 0, 0, 0, 0], [2, 1, 1, 5]),
        ([0, 0], []),
        ([0, 0], [6, 1]),
        ([0, 3, 0, 0], [1, 1]),
        ([0, 0, 1, 0, 0], [2, 1]),
    ],
    inputs=_board,
    writes=[0],
    changes=[
        Change(
            "bounce",
            2,
            """
            A counter that reaches the last square with some of its roll left walks back for the
            rest, and turns again at either end as often as it must. Only the square where the roll
            runs out counts, for a jump or for the end of play.
            """,
            {"+ goal min": "+ goal 2* mod goal - abs goal swap -"},
            [([0, 0, 0, 0, 0], [6]), ([0, 0, 0], [5, 4, 3]), ([0, 0, 3, 0], [4, 1])],
        ),
        Change(
            "once",
            2,
            """
            Each jump now works only the first time that the counter lands on it. After that it is
            a plain square. The board in memory must not change.
            """,
            {
                "variable used": "variable used  variable spent",
                "dup jump@ ?dup if nip then": """
                    1 over lshift dup spent @ and if drop exit then spent @ or spent !
                    dup jump@ ?dup if nip then
                """,
                "0 used !": "0 used ! 0 spent !",
            },
            [([0, 0, 1, 0, 0], [2, 1, 1]), ([0, 0, 1, 2, 0], [3, 1])],
            lambda r: (
                [0, *(r.between(0, at) for at in range(r.between(4, 9))), 0],
                r.cells(6, 12, 1, 2),
            ),
        ),
        Change(
            "chained",
            3,
            """
            Jumps now chain: the counter goes on jumping until it is on a plain square. If it would
            jump for ever, play ends at once, and the square to leave is the lowest one in the loop
            that it is caught in.
            """,
            {
                "dup jump@ ?dup if nip then": "goal 0 do dup jump@ ?dup if nip then loop lowest",
                "goal = used": "dup jump@ 0<> swap goal = or used",
            },
            [
                ([0, 2, 4, 0, 0, 0], [1]),
                ([0, 4, 0, 4, 3, 0], [1, 1]),
                ([0, 1, 0], [1, 1]),
                ([0, 2, 3, 4, 5, 6, 0], [1, 1]),
                ([0, 2, 3, 1, 0], [1, 1, 3, 1]),
            ],
            lambda r: _board(r, 3),
            adds="""
                : lowest { start -- square }
                  start start jump@ 0= if exit then
                  start begin jump@ tuck min swap dup start = until drop ;
            """,
        ),
        Change(
            "rivals",
            4,
            """
            Two counters now start on square 0 and take turns, drawing on the one list of rolls. A
            counter that rolls a 6 takes the next turn too. One that ends a turn, after any jump, on
            the other's square sends the other back to square 0. Play ends when either is on the
            last square or the rolls run out. Leave ( first second used ), where first is the square
            of the counter that moved first.
            """,
            {
                "0 begin dup over? 0= while turn repeat": """
                    true 0 0 begin 2dup max over? 0= while
                      six? >r turn 2dup = if nip 0 swap then
                      r> 0= if swap rot 0= -rot then
                    repeat rot if swap then
                """,
                "-- square used": "-- first second used",
                ": over?": ": six? ( -- flag ) rolls used @ cells + @ 6 = ;\n: over?",
            },
            [
                ([0] * 12, [2, 6, 1, 5]),
                ([0, 3, 0, 0, 0], [3, 1, 2]),
                ([0] * 16, [6, 6, 1, 6, 6, 1]),
            ],
            lambda r: (_board(r)[0] + [0] * 4, [r.choice([1, 1, 2, 3, 6]) for _ in range(9)]),
        ),
    ],
)
def race_home(change: str, board: list[int], rolls: list[int]) -> tuple[int, ...]:
    goal, jumps = len(board) - 1, {at: to for at, to in enumerate(board) if to}
    squares, mover, used = [0, 0] if change == "rivals" else [0], 0, 0
    while used < len(rolls) and goal not in squares:
        roll, used = rolls[used], used + 1
        at = squares[mover] + roll
        while change == "bounce" and at > goal:
            at = abs(2 * goal - at)
        at = min(at, goal)
        path = [at]
        at = jumps.pop(at, at) if change == "once" else jumps.get(at, at)
        while change == "chained" and at in jumps:
            if at in path:
                return min(path[path.index(at) :]), used
            path.append(at)
            at = jumps[at]
        squares = [0 if square == at else square for square in squares]
        squares[mover] = at
        mover = mover if roll == 6 else (mover + 1) % len(squares)
    return *squares, used


def _program(r: Draw, pieces: tuple[str, ...] = ()) -> tuple[int, str]:
    return r.between(-5, 9), "".join(
        r.choice(["+", "-", "d", "h", "n", *pieces]) for _ in range(r.between(2, 9))
    )


def _nested(r: Draw, depth: int = 2) -> str:
    parts = [
        f"({_nested(r, depth - 1)})" if depth and r.chance(0.4) else r.text(1, 2, "--+hhdn")
        for _ in range(r.between(1, 3))
    ]
    return "".join(parts)


@task(
    "run-keys",
    category="indefinite-loops",
    today="""
        ( x addr u -- x' ) Run a string of up to 100 keys on a number x from -99 to 99. `+` adds 1,
        `-` takes away 1, `d` doubles, `h` halves and rounds down, and `n` negates. `q` ends the
        run. Any other key does nothing. Arithmetic wraps at 64 bits.
    """,
    source="""
        2variable keys  variable at
        : more? ( -- flag ) at @ keys 2@ nip < ;
        : next-key ( -- char ) keys 2@ drop at @ + c@ 1 at +! ;
        : stop ( -- ) keys 2@ nip at ! ;
        : press ( x char -- x' )
          case
            [char] + of 1+ endof  [char] - of 1- endof
            [char] d of 2* endof  [char] h of 2/ endof
            [char] n of negate endof  [char] q of stop endof
          endcase ;
        : run-keys ( x addr u -- x' )
          keys 2! 0 at ! begin more? while next-key press repeat ;
    """,
    cases=[(3, "+dn"), (7, ""), (-3, "h"), (1, "dqd"), (5, "z +D"), (1, "d" * 63)],
    inputs=lambda r: _program(r, ("+", "d", "z", "d", "q")),
    changes=[
        Change(
            "skip",
            1,
            """
            Add the key `?`. If the number is 0 or less, the key after it, if there is one, is
            skipped.
            """,
            {"endcase": "[char] ? of dup 0<= if 1 at +! then endof endcase"},
            [(1, "?-?-+"), (0, "?"), (0, "??+"), (-1, "?q+")],
            lambda r: _program(r, ("?+", "?-", "n?d", "?")),
        ),
        Change(
            "counts",
            2,
            """
            One or two decimal digits in a row now form a count, from 0 to 99: the key after them
            is pressed that many times. Three digits never come in a row. A count at the very end
            does nothing.
            """,
            {"while next-key press repeat": "while step repeat"},
            [(1, "12+2d"), (4, "0q0d+"), (2, "+7"), (0, "90+3z-"), (1, "2q+"), (1, "/+:+")],
            lambda r: _program(r, ("3+", "10-", "0n", "2d", "19+", "3n", "2h")),
            adds="""
                : digit@ ( -- n flag ) keys 2@ drop at @ + c@ [char] 0 - dup 10 u< ;
                : read-count ( -- n )
                  digit@ nip 0= if 1 exit then
                  0 begin more? while digit@ while swap 10 * + 1 at +! repeat drop then ;
                : step ( x -- x' )
                  read-count { times } more? if next-key { c } times 0 ?do c press loop then ;
            """,
        ),
        Change(
            "undo",
            3,
            """
            Add the keys `u` and `r`. `u` undoes the latest press of `+`, `-`, `d`, `h` or `n` that
            is not yet undone, and so brings back the number from before it. `r` redoes the press
            that was undone last and is not yet redone. Each does nothing if there is no such press.
            A new press of one of those five keys forgets all that could be redone.
            """,
            {
                "begin more? while next-key press": """
                    0 to newest 0 to now keep begin more? while next-key track
                """,
            },
            [
                (5, "h+uur"),
                (3, "ur+r"),
                (1, "++uudr"),
                (0, "+du"),
                (0, "+duzr"),
                (1, "+" * 99 + "u"),
            ],
            lambda r: _program(r, ("+u", "du", "uu", "hur", "uur", "r", "z")),
            adds="""
                create states 101 cells allot  0 value now  0 value newest
                : keep ( x -- x ) dup states now cells + ! ;
                : go ( x step -- x' ) nip now + 0 max newest min dup to now cells states + @ ;
                : track { x c -- x' }
                  c [char] u = if x -1 go exit then
                  c [char] r = if x 1 go exit then
                  x c press s" +-dhn" c scan nip if now 1+ dup to now to newest keep then ;
            """,
        ),
        Change(
            "loops",
            4,
            """
            Add loops, in parentheses that are balanced and may nest. At `(`, if the number is 0 or
            less, go on after its partner. At `)`, if the number is above 0, go on after its
            partner. The run also ends once 60 keys have been pressed. Every key that is reached
            counts, a parenthesis or an idle key too, but not the partner or the keys that a jump
            passes.
            """,
            {
                "endcase": """
                    [char] ( of dup 0<= if 1 partner then endof
                      [char] ) of dup 0> if -1 partner then endof
                    endcase
                """,
                "begin more? while next-key press repeat": """
                    60 0 do more? if next-key press then loop
                """,
            },
            [(9, "(--)d"), (1, "(+)"), (0, "((+)+)-"), (3, "((h)+z)d"), (5, "(+q)n")],
            lambda r: (r.between(-1, 30), f"({_nested(r, 1)}){_nested(r, 1)}"),
            adds="""
                : slope ( i -- n ) keys 2@ drop + c@ dup [char] ) = swap [char] ( = - ;
                : partner { step -- }
                  at @ 1- 0 begin over slope + dup while swap step + swap repeat drop 1+ at ! ;
            """,
        ),
    ],
)
def run_keys(change: str, x: int, keys: str) -> int:
    if change == "counts":
        keys = re.sub(r"(\d+)(\D?)", lambda m: m[2] * int(m[1]), keys)
    partners, opened = {}, []
    for at, key in enumerate(keys):
        if key == "(":
            opened.append(at)
        if key == ")":
            partners[at] = opened.pop()
            partners[partners[at]] = at
    past: list[int] = []
    future: list[int] = []
    at = pressed = 0
    while at < len(keys) and keys[at] != "q" and (change != "loops" or pressed < 60):
        key = keys[at]
        if key in "+-dhn":
            past, future = [*past, x], []
            x = signed((x + 1, x - 1, 2 * x, x // 2, -x)["+-dhn".index(key)])
        if change == "undo" and key in "ur":
            source, target = (past, future) if key == "u" else (future, past)
            if source:
                target.append(x)
                x = source.pop()
        if change == "skip" and key == "?" and x <= 0:
            at += 1
        if change == "loops" and key == "()"[x > 0]:
            at = partners[at]
        at, pressed = at + 1, pressed + 1
    return x
