"""Programs to edit: counted loops."""

import itertools
import math

from forth_env.tasks.authoring import Prints
from forth_env.tasks.edits import Change, Programs

task = Programs()


@task(
    "bar-rows",
    category="counted-loops",
    today="""
        ( addr n -- ) Print a bar chart of 0 to 8 numbers from 0 to 12. Each has a row: `|`, a bar
        of that many `#`, and a newline.
    """,
    source="""
        : repeated ( n char -- ) swap 0 ?do dup emit loop drop ;
        : bar ( n -- ) [char] # repeated ;
        : row ( n -- ) ." |" bar cr ;
        : bar-rows ( addr n -- ) cells bounds ?do i @ row cell +loop ;
    """,
    cases=[[3, 0, 1], [], [0], [12, 12], [1, 2, 3, 4, 5, 6, 7, 8]],
    inputs=lambda r: r.cells(1, 6, 0, 12),
    changes=[
        Change(
            "ticks",
            1,
            "Draw the 5th and the 10th character of a bar as `+`.",
            {"[char] # repeated": "0 ?do i 5 mod 4 = if [char] + else [char] # then emit loop"},
            [[11, 4, 5]],
        ),
        Change(
            "scaled",
            2,
            """
            A number may now be up to 1000000. If the greatest is over 12, scale all the bars so
            that its bar has 12 characters. Round each length down, but give a number that is not 0
            at least one character.
            """,
            {
                "cells bounds ?do i @ row": """
                    2dup greatest { top } cells bounds ?do i @ 12 top */ i @ 1 min max row
                """
            },
            [[100, 50, 1, 0], [13, 12], [1000000, 999999, 83333, 166667]],
            lambda r: r.cells(2, 6, 0, r.choice([20, 500])),
            adds=": greatest ( addr n -- top ) 12 -rot cells bounds ?do i @ max cell +loop ;",
        ),
        Change(
            "negative",
            3,
            """
            A number may now be as low as -12. The bar of a negative number lies to the left of the
            `|` and touches it. Start each row with spaces so that every `|` is in one column, as
            far to the left as it can be.
            """,
            {
                ': row ( n -- ) ." |" bar': """
                    : row { n room -- }
                    room n 0 min + spaces n negate 0 max bar ." |" n 0 max bar
                """,
                "cells bounds ?do i @ row": "2dup margin { room } cells bounds ?do i @ room row",
            },
            [[2, -3, 0, -1], [-12], [-1, 1]],
            lambda r: r.cells(2, 6, -9, 9),
            adds=": margin ( addr n -- room ) 0 -rot cells bounds ?do i @ negate max cell +loop ;",
        ),
        Change(
            "folded",
            4,
            """
            Fold repeats. At each position, from the left, look for a block of 1, 2 or 3 numbers
            that comes two or more times in a row. Take the block whose repeats cover most numbers,
            and the shortest if several do. Print its rows once, then a line of `x` and the number
            of times, and go on after the repeats. With no such block, print one row as usual.
            """,
            {
                "cells bounds ?do i @ row cell +loop": """
                    begin dup while
                      2dup best-block { size times }
                      over size cells bounds do i @ row cell +loop
                      times 1 > if ." x" times 0 .r cr then
                      size times * tuck - >r cells + r>
                    repeat 2drop
                """
            },
            [[1, 2, 1, 2, 3, 3], [2] * 8, [1, 1, 2, 1, 1, 2, 1], [1, 2, 3, 4] * 2],
            lambda r: (r.cells(0, 2, 0, 2) + r.cells(1, 3, 0, 2) * r.between(2, 3) + [1])[:8],
            adds="""
                : copies { addr n size -- times }
                  n size / dup 1 +do
                    addr size cells 2dup i * + size cells compare if drop i leave then
                  loop ;
                : best-block { addr n -- size times }
                  1 1 4 1 do
                    2dup * addr n i copies { covered times }
                    times 1 > times i * covered > and if 2drop i times then
                  loop ;
            """,
        ),
    ],
)
def bar_rows(change: str, numbers: list[int]) -> Prints:
    if change == "scaled":
        numbers = [n and max(1, n * 12 // max(12, *numbers)) for n in numbers]
    pattern = "####+####+##" if change == "ticks" else "#" * 12
    room = -min([0, *numbers])
    rows = [f"{'#' * -n:>{room}}|{pattern[: max(0, n)]}\n" for n in numbers]
    text = ""
    while rows:
        repeats = [
            (size, times)
            for size in (1, 2, 3)
            for times in range(2, 9)
            if change == "folded" and size * times <= len(rows)
            if rows[: size * times] == rows[:size] * times
        ]
        size, times = max(repeats, key=math.prod, default=(1, 1))
        text += "".join(rows[:size]) + (f"x{times}\n" if times > 1 else "")
        rows = rows[size * times :]
    return Prints(text)


@task(
    "best-trade",
    category="counted-loops",
    today="""
        ( addr n -- profit ) The cells are a share's prices, from 1 to 99, on 0 to 12 days in order.
        A trade buys one share on one day and sells it on a later day. Leave the greatest profit
        that one trade can make, or 0 if none makes any.
    """,
    source="""
        0 value prices  0 value days
        : price ( day -- n ) cells prices + @ ;
        : gain ( buy sell -- n ) price swap price - ;
        : best-sale { buy -- n } 0 days buy 1+ +do buy i gain max loop ;
        : best-between ( -- n ) 0 days 0 ?do i best-sale max loop ;
        : best-trade ( addr n -- profit ) to days to prices best-between ;
    """,
    cases=[[7, 2, 5, 9, 1], [], [5], [9, 6, 6, 1], [1, 99], [3, 4], list(range(10, 22))],
    inputs=lambda r: r.cells(3, 10, 1, r.choice([9, 40, 99])),
    changes=[
        Change(
            "held",
            1,
            "A share must now be sold 2, 3 or 4 days after the day on which it was bought.",
            {"days buy 1+": "days buy 5 + min buy 2 +"},
            [[1, 9, 4, 3], [1, 2, 2, 2, 5, 9]],
        ),
        Change(
            "days",
            2,
            """
            Leave the days of the best trade too, counted from 0: ( addr n -- buy sell profit ). Of
            equally good trades take the shortest, and of those the earliest. With no profit to be
            made, leave -1 -1 0.
            """,
            {
                ": best-between ( -- n ) 0 days 0 ?do i best-sale max loop": """
                    : best-between ( -- buy sell n )
                    -1 -1 0 days 1 +do days i do
                      dup i j - i gain < if drop 2drop i j - i 2dup gain then
                    loop loop
                """,
                "-- profit": "-- buy sell profit",
            },
            [[2, 2, 6, 6, 2, 6], [1, 3, 5, 1, 5], [4, 4]],
            lambda r: r.cells(4, 12, 1, 4),
        ),
        Change(
            "twice",
            3,
            """
            Allow up to two trades, and leave the greatest total profit. The second must buy at
            least two days after the first has sold.
            """,
            {"buy i gain": "buy i gain i 2 + best-from +"},
            [[1, 5, 3, 2, 8], [1, 5, 2, 8], [1, 9, 9, 1, 9, 9, 1, 9]],
            adds="""
                : best-from ( day -- n ) 0 days rot +do days i +do j i gain max loop loop ;
            """,
        ),
        Change(
            "compound",
            4,
            """
            Start with 100 in cash, and make any number of trades, one at a time. A trade now buys
            as many whole shares as the cash allows, and sells them all on a later day. Each sale
            costs a fee of 5, paid from the cash after it. The next trade may buy on that same day.
            Leave the most by which the cash can have grown at the end.
            """,
            {
                ": best-between ( -- n ) 0 days 0 ?do i best-sale max loop": """
                    create purses 12 cells allot
                    : purse ( day -- addr ) cells purses + ;
                    : traded { buy sell -- cash }
                      buy purse @ dup buy price / buy sell gain * + 5 - ;
                    : best-between ( -- n )
                      100 days 0 ?do i 0 ?do i j traded max loop dup i purse ! loop 100 -
                """
            },
            [[30, 40, 20, 50], [50, 52], [50, 53], [51, 75, 99], [1, 99] * 6],
        ),
    ],
)
def best_trade(change: str, prices: list[int]) -> int | tuple[int, int, int]:
    pairs = itertools.combinations(range(len(prices)), 2)
    trades = [(a, b, prices[b] - prices[a]) for a, b in pairs if prices[b] > prices[a]]
    if change == "held":
        trades = [(a, b, gain) for a, b, gain in trades if 2 <= b - a <= 4]
    if change == "days":
        return min(trades, key=lambda t: (-t[2], t[1] - t[0], t[0]), default=(-1, -1, 0))
    if change == "compound":
        cash = [100] * (len(prices) + 1)
        for buy, sell, gain in trades:
            after = cash[buy] + cash[buy] // prices[buy] * gain - 5
            cash[sell:] = [max(after, held) for held in cash[sell:]]
        return cash[-1] - 100
    gains = [gain for _, _, gain in trades]
    if change == "twice":
        gains += [x[2] + y[2] for x, y in itertools.combinations(trades, 2) if y[0] >= x[1] + 2]
    return max(gains, default=0)
