"""SQL's SELECT with NULL, groups and aggregates. The oracle is SQLite."""

import contextlib
import re
import sqlite3

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_NULL = -99
_TABLE = [1, 5, _NULL, 2, -7, 0, 1, 5, 3, _NULL, 2, 2, _NULL, _NULL, 1]


def _query(r: Draw, *shapes: str) -> tuple[list[int], str]:
    def fill(slot: re.Match[str]) -> str:
        options = {
            "v": ["a", "b", "c", "a", "b", "c", "0", "1", "2", "NULL"],
            "e": ["v", "v", "v + v * v", "v - v - 1", "-v / v", "v % v", "COALESCE(v, v, 9)"],
            "p": [
                *("e = v", "v <> v", "v < v", "v <= v", "v > v", "v >= v", "v IS v", "e"),
                *("v IS NOT NULL", "v IN (v, v)", "v NOT IN (1, v)", "e BETWEEN v AND 2"),
            ],
            "q": ["p", "p", "NOT p", "p AND p", "p OR p", "p OR NOT p AND p"],
            "x": [
                "e",
                "q",
                "CASE WHEN p THEN v WHEN p THEN 7 END",
                "CASE WHEN p THEN 5 ELSE v END",
            ],
            "f": ["COUNT", "SUM", "MIN", "MAX"],
            "g": ["f(e)", "f(e)", "COUNT(*)", "f(DISTINCT v)", "f(v) - f(v)"],
            "k": ["a", "b", "c"],
            "w": ["", "", " WHERE q"],
            "o": ["", " ORDER BY 2", " ORDER BY 2 DESC, 1 DESC", " ORDER BY 1 DESC LIMIT 2"],
        }
        return re.sub("[d-z]", fill, r.choice(options[slot[0]])) if slot[0] != "t" else "t"

    shapes = shapes or (
        *("x, x FROM two", "DISTINCT q, k FROM two", "g, g FROM two", "a, g FROM tw GROUP BY ao"),
        *("g, c FROM tw GROUP BY b, c HAVING g > 0o", "k, x FROM tw LIMIT 3 OFFSET 1"),
    )
    table = [r.choice([_NULL, -3, 0, 1, 1, 2, 2, 7]) for _ in range(3 * r.between(3, 6))]
    return table, re.sub("[d-z]", fill, f"SELECT {r.choice(shapes)}")


def _with_windows(r: Draw) -> object:
    return _query(
        r,
        "k, f(e) OVER (PARTITION BY k), f(v) OVER (ORDER BY k DESC) FROM two",
        "f(e) OVER (PARTITION BY k, k ORDER BY k) - v, k FROM two",
    )


@task(
    "run-select",
    tier=5,
    description="""
        ( table n query u -- ) Print the result of an SQL query. The array is the table `t`, row by
        row: up to 30 rows of the columns `a`, `b` and `c`, where -99 stands for NULL. Print each
        result row as its values, in decimal or as `NULL`, with `|` between, and a newline.

            SELECT [DISTINCT] e, ... FROM t [WHERE e] [GROUP BY column, ... [HAVING e]]
            [ORDER BY number [DESC], ...] [LIMIT number [OFFSET number]]

        The query is valid, on one line, with keywords in capitals and at most 300 tokens. Spaces
        are needed only between words and numbers. It has 1 to 8 outputs, and values fit in 32 bits.

        An expression e has numbers, `NULL`, columns and parentheses. Operators, tightest first:
        1. Unary `-`. 2. `*`, `/` (towards zero) and `%` (its remainder); a divisor of 0 gives NULL.
        3. `+` and `-`. These group from the left, and give NULL if an operand is NULL.
        4. At most one test, giving 1 or 0: `=`, `<>`, `<`, `<=`, `>`, `>=`, which give NULL if a
           side is NULL; `x IS y` and `x IS NOT y`, for which NULL is a value like any other;
           `x BETWEEN y AND z`, which is `x >= y AND x <= z`; `x IN (e, ...)`, which is the OR of
           `x = e` for each; and `NOT BETWEEN` and `NOT IN`, which are the NOT of those.
        5. `NOT`. 6. `AND`. 7. `OR`. A value is true if it is neither 0 nor NULL. NOT keeps NULL,
           and otherwise gives 1 or 0. AND is 0 if a side is 0, else NULL if one is NULL, else 1. OR
           is 1 if a side is true, else NULL if one is NULL, else 0.
        `COALESCE(e, ...)` is the first that is not NULL, if any.
        `CASE WHEN e THEN e ... [ELSE e] END` is the THEN of the first true WHEN, or else the ELSE,
        or else NULL.

        The aggregates `COUNT(e)`, `SUM(e)`, `MIN(e)` and `MAX(e)` take e's values over a group's
        rows, without NULLs, and with `DISTINCT` before e, without repeats. With no values COUNT
        is 0 and the rest are NULL. `COUNT(*)` counts the rows. They stand only in outputs and
        HAVING, and do not nest.

        WHERE keeps the rows for which it is true. GROUP BY makes one group of the rows that agree
        in its columns (NULL agrees with NULL), and each group for which HAVING is true gives a
        result row. With an aggregate but no GROUP BY, all the kept rows are one group, even if
        there are none. In both cases a column outside an aggregate is one of GROUP BY's. Otherwise
        each kept row gives a result row. DISTINCT then drops repeated result rows.

        Result rows are sorted by the outputs that ORDER BY numbers from 1, and then always by all
        the outputs, left to right, rising. NULL is less than any number; DESC reverses the order.
        OFFSET skips so many rows, and LIMIT prints at most so many of the rest.
    """,
    examples=[
        ([1, 2, 3, 4, _NULL, 6], "SELECT a + b, c FROM t WHERE a < 5"),
        (_TABLE, "SELECT a, COUNT(*), SUM(c) FROM t GROUP BY a ORDER BY 3 DESC"),
    ],
    edges=[
        ([], "SELECT a FROM t"),
        ([], "SELECT COUNT(*), COUNT(a), SUM(a), MIN(1), 0-99 FROM t"),
        ([], "SELECT COUNT(*) FROM t GROUP BY a"),
        (_TABLE, "SELECT b/2,b%-2,b/c,b%c,- -b,1-2-3,2+3*4,100/10/5 FROM t"),
        (_TABLE, "SELECT b AND c, b OR c, NOT b, c OR NULL, c AND NULL, NOT NOT b FROM t"),
        (_TABLE, "SELECT a IN (1,c), a NOT IN (3,b), a NOT BETWEEN c AND 1 AND 1, a IS b FROM t"),
        (_TABLE, "SELECT DISTINCT a, a IS NOT 1 FROM t ORDER BY 1 DESC LIMIT 9 OFFSET 1"),
        (_TABLE, "SELECT COUNT(DISTINCT b), SUM(DISTINCT b), SUM(b), MAX(-a), MIN(c) FROM t"),
        (_TABLE, "SELECT SUM(c) + a, b FROM t GROUP BY b, a HAVING MIN(c) OR a"),
        (_TABLE, "SELECT 1 FROM t GROUP BY a HAVING COUNT(c) = 1 LIMIT 1"),
        (_TABLE, "SELECT a FROM t LIMIT 0"),
        (_TABLE, "SELECT c FROM t LIMIT 2 OFFSET 1"),
        (_TABLE, "SELECT COUNT(*) FROM t GROUP BY a, c"),
        ([1, 2, 3, 4, 2, 3], "SELECT COUNT(*) FROM t GROUP BY a, b"),
        ([*range(90)], "SELECT COUNT(*), MAX(c) FROM t WHERE a > 80"),
        (
            [-99, 1, -99, -99, 2, 2, -3, 1, -99, 2, 0, 1, 2, 7, 2, 1, 2, 7],
            "SELECT a, COUNT(*) FROM t GROUP BY a ORDER BY 2 DESC, 1 DESC",
        ),
        *pinned(_query, 127, 130, 145, 149, 188, 207),
        (_TABLE, "SELECT (a + 1) * (b - c), NOT (a = 1 OR b < 0), -(a) FROM t"),
        ([1, 2, 3, 4, 5, 6] * 3, "SELECT COUNT(DISTINCT a), SUM(DISTINCT c) FROM t"),
    ],
    inputs=_query,
    limits=RowLimits(steps=3_000_000),
    faults=Faults(
        {
            "if other i cell-at row i cell-at = and": "if drop other i cell-at row i cell-at =",
            "if 2drop 1 else min then": "if 2drop 1 else max then",
            "dup null <> and ;": "0> ;",
            "read-number else row-count 1+ then": "read-number else row-count then",
            "over rows-skipped - row-limit u<": "over rows-skipped row-limit within",
        },
        ([0, _NULL, 1], "SELECT a OR b FROM t"),
        'prints "0\\n"',
    ),
    change=Change(
        "windows",
        5,
        """
        In a query with no GROUP BY and no plain aggregate, an output may hold window functions: an
        aggregate without DISTINCT, then `OVER ([PARTITION BY column, ...] [ORDER BY column
        [DESC]])`. They make no groups, so each kept row still gives a result row. For that row, the
        aggregate covers the kept rows that agree with it in the PARTITION BY columns (NULL agrees
        with NULL); and with ORDER BY, only those of them that sort before it or tie with it.
        """,
        {
            ": aggregate ( combining-xt xt -- node )": """
                defer window-value
                : window ( aggregate -- node )
                  \\ The operands are the aggregate, a set of columns and a sort key.
                  advance 0 tok PARTITION skipped? if
                    advance begin read-column with-row [char] , skipped? 0= until
                  then
                  tok ORDER skipped? if
                    advance read-column 1+ tok DESC skipped? if negate then
                  else 0 then
                  ['] window-value node advance ;
                : aggregate ( combining-xt xt -- node )""",
            "node advance true to aggregated": """
                node advance
                tok OVER skipped? if window else true to aggregated then""",
            ": add-rows { set -- }": """
                : in-frame? { other sort-key -- flag }
                  sort-key 0= if true exit then
                  other sort-key abs 1- cell-at  row sort-key abs 1- cell-at
                  sort-key 0< if >= else <= then ;
                :noname { n -- x }
                  group dup n second fellows { partition }
                  0 row-count 0 do
                    i partition in-set? if i n extra in-frame? if i with-row then then
                  loop to group
                  n first value-of  swap to group ; is window-value
                : add-rows { set -- }
                  set to group""",
        },
        [
            (_TABLE, "SELECT a, c, SUM(c) OVER (ORDER BY a) FROM t"),
            (_TABLE, "SELECT COUNT(*) OVER () + b, MAX(c) OVER (PARTITION BY a, b) FROM t WHERE b"),
            *pinned(_with_windows, 132),
        ],
        inputs=_with_windows,
    ),
)
def run_select(change: str, table: list[int], query: str) -> Prints:
    cells = [None if cell == _NULL else cell for cell in table]
    select, order, limit = re.findall(r"(.*?)(?: ORDER BY (\d.*?))?( LIMIT.*)?$", query)[0]
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE t (a, b, c)")
        rows = [cells[i : i + 3] for i in range(0, len(cells), 3)]
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        outputs = range(1, len(database.execute(select).description) + 1)
        keys = ", ".join(filter(None, [order, *map(str, outputs)]))
        result = database.execute(f"{select} ORDER BY {keys}{limit}").fetchall()
    return Prints("".join("|".join(map(str, row)) + "\n" for row in result).replace("None", "NULL"))
