"""Programs to edit: recursion."""

import functools
import itertools
import operator

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs
from forth_env.tasks.row import RowLimits

task = Programs()


def _formula(r: Draw, depth: int, signs: str, leaves: str = "0123456789") -> str:
    if not depth or r.chance(0.15):
        return r.choice(leaves)
    sign = r.choice(signs)
    operands = [_formula(r, depth - 1, signs, leaves) for _ in range({"~": 1, "?": 3}.get(sign, 2))]
    return sign + "".join(operands)


def _bound(r: Draw, depth: int, names: str = "") -> str:
    if not depth:
        return r.choice(names * 4 + "ab1237")
    if r.chance(0.5):
        return r.choice("+-*") + _bound(r, depth - 1, names) + _bound(r, depth - 1, names)
    name = r.choice("abz")
    return f"={name}{_bound(r, depth - 1, names)}{_bound(r, depth - 1, names + name)}"


@task(
    "polish-value",
    category="recursion",
    today="""
        ( addr u -- n ) Evaluate a well-formed prefix formula of up to 60 characters, with no
        spaces. A formula is one decimal digit, or `+`, `-` or `*` and then two formulas. `-`
        takes the second from the first. No value overflows a cell.
    """,
    source="""
        variable cursor
        : take ( -- char ) cursor @ c@ 1 cursor +! ;
        : numeral? ( char -- flag ) [char] 0 - 10 u< ;
        : apply ( a b char -- n )
          case [char] + of + endof [char] - of - endof [char] * of * endof endcase ;
        : formula ( -- n )
          take dup numeral? if [char] 0 - exit then
          >r recurse recurse r> apply ;
        : polish-value ( addr u -- n ) drop cursor ! formula ;
    """,
    cases=["*+123", "0", "9", "-1-2-34", "--123"],
    inputs=lambda r: r.choice("+-*") + _formula(r, 2, "+-*") + _formula(r, 1, "+-*"),
    changes=[
        Change(
            "choice",
            2,
            """
            Add two kinds of formula. `~` and one formula is its negation. `?` and three formulas
            has the value of the second if the first is above 0, and of the third if not.
            """,
            {
                ">r recurse": """
                    dup [char] ~ = if drop recurse negate exit then
                    dup [char] ? = if drop recurse recurse recurse rot 0> 0= if swap then drop
                    exit then >r recurse
                """
            },
            ["+?~1234", "?078", "?178", "~~5"],
            lambda r: _formula(r, 3, "+-*~~??"),
        ),
        Change(
            "lists",
            3,
            """
            Add a kind of formula: `(`, an operator, one or more formulas, and `)`. It combines them
            from the left, so `(-921)` is 6. With one formula it has that one's value, except that
            `-` negates it.
            """,
            {
                ">r recurse": """
                    dup [char] ( = if
                      drop take { op } recurse closed? if op [char] - = if negate then exit then
                      begin recurse op apply closed? until exit
                    then >r recurse
                """
            },
            ["+(*234)(-5)", "(+7)", "(*(-(-3)))", "(-9(-21)+11)"],
            lambda r: "({}{})".format(
                r.choice("+-*"),
                "".join(
                    r.choice([_formula(r, 1, "+-*"), f"({r.choice('+-*')}{r.text(1, 3, '2379')})"])
                    for _ in range(r.between(1, 4))
                ),
            ),
            adds=": closed? ( -- flag ) cursor @ c@ [char] ) = dup if take drop then ;",
        ),
        Change(
            "let",
            4,
            """
            Add names. A lower-case letter is a formula. So is `=`, a letter and two formulas: it
            has the value of the second, within which the letter stands for the value of the first.
            An inner `=` hides an outer one of the same letter, only within its own second formula.
            A letter that no `=` gives a value stands for 0.
            """,
            {
                ">r recurse": """
                    dup [char] a >= if binding @ exit then
                    dup [char] = = if
                      drop take binding { name } recurse name @ >r name ! recurse r> name ! exit
                    then >r recurse
                """,
                "drop cursor !": "bindings 26 cells erase drop cursor !",
            },
            ["=a3+=a*aaaa", "z", "+=z5zz", "=a+a1a", "=a2=b3-ab"],
            lambda r: _bound(r, 3),
            adds="""
                create bindings 26 cells allot
                : binding ( char -- addr ) [char] a - cells bindings + ;
            """,
        ),
        Change(
            "unknown",
            5,
            """
            A formula may now be `_`, which stands for a digit, or `#` and two formulas, which
            stands for any one of `+`, `-` and `*`. Each `_` and `#` is chosen on its own. Leave the
            greatest value that the whole can have.
            """,
            {
                ": formula ( -- n ) take dup numeral? if [char] 0 - exit then": """
                    : formula ( -- low high )
                    take dup numeral? if [char] 0 - dup exit then
                    dup [char] _ = if drop 0 9 exit then
                """,
                "r> apply": "r> extremes",
                "cursor ! formula": "cursor ! formula nip",
            },
            ["*-2_-1_", "_", "#11", "-0#23", "#-05-05", "-1#__", "#71"],
            lambda r: (
                r.choice("#-*") + _formula(r, 2, "#--*+", "__0127") + _formula(r, 1, "#-", "_135")
            ),
            adds="""
                : widen ( low high n -- low' high' ) tuck max >r min r> ;
                : corners { a b c d op -- low high }
                  a c op apply dup a d op apply widen b c op apply widen b d op apply widen ;
                : extremes { a b c d op -- low high }
                  op [char] # <> if a b c d op corners exit then
                  a c + dup s" +-*" bounds do a b c d i c@ corners >r widen r> widen loop ;
            """,
        ),
    ],
)
def polish_value(change: str, text: str) -> int:
    rest = list(reversed(text))
    operators = {"+": operator.add, "-": operator.sub, "*": operator.mul}

    def values(names: dict[str, set[int]]) -> set[int]:
        match sign := rest.pop():
            case "~":
                return {-n for n in values(names)}
            case "?":
                test, yes, no = values(names), values(names), values(names)
                return yes if max(test) > 0 else no
            case "=":
                name = rest.pop()
                return values(names | {name: values(names)})
            case "(":
                sign = rest.pop()
                items: list[int] = []
                while rest[-1] != ")":
                    items += values(names)
                rest.pop()
                start = [0] if sign == "-" and len(items) == 1 else []
                return {functools.reduce(operators[sign], start + items)}
            case "+" | "-" | "*" | "#":
                pairs = itertools.product(values(names), values(names))
                return {operators[s](a, b) for a, b in pairs for s in "+-*" if sign in (s, "#")}
            case "_":
                # A formula is linear in each blank, so only the ends can be best.
                return {0, 9}
        return {int(sign)} if sign.isdigit() else names.get(sign, {0})

    return max(values({}))


def _maze(r: Draw, squares: str = "......#") -> tuple[str, int]:
    width, height = r.between(2, 4), r.between(2, 4)
    return "." + r.text(width * height - 2, width * height - 2, squares) + ".", width


@task(
    "maze-routes",
    category="recursion",
    today="""
        ( addr u width -- n ) The string is a grid, row after row, with 1 to 4 rows and 1 to 4
        columns. `#` is a wall and `.` is floor. Count the routes from the top left square to the
        bottom right one that step only right or down and touch no wall.
    """,
    source="""
        0 value grid  0 value columns  0 value #rows
        : square ( x y -- addr ) columns * + grid + ;
        : inside? ( x y -- flag ) #rows u< swap columns u< and ;
        : open? ( x y -- flag ) 2dup inside? if square c@ [char] # <> else 2drop false then ;
        : goal? ( x y -- flag ) 1+ #rows = swap 1+ columns = and ;
        : routes { x y -- n }
          x y open? 0= if 0 exit then
          x y goal? if 1 exit then
          x 1+ y recurse x y 1+ recurse + ;
        : maze-routes ( addr u width -- n ) dup to columns / to #rows to grid 0 0 routes ;
    """,
    cases=[("......#..", 3), (".", 1), ("#", 1), ("...#", 2), ("#...", 2), ("....", 4), ("...", 1)],
    inputs=_maze,
    changes=[
        Change(
            "diagonal",
            2,
            """
            A route may also step diagonally, down and to the right, unless both of the squares that
            it would squeeze between are walls.
            """,
            {
                "recurse + ;": """
                    recurse +
                    x 1+ y open? x y 1+ open? or if x 1+ y 1+ recurse + then ;
                """,
            },
            [(".#..", 2), (".##.", 2), ("..#.", 2)],
        ),
        Change(
            "keys",
            3,
            """
            A square may now be `k`, a key, or `D`, a door. A route picks up each key that it steps
            on. Stepping on a door uses up a key, and cannot be done without one. Count only the
            routes that end with no key left over. The first and last squares are never `k` or `D`.
            """,
            {
                "{ x y -- n }": "{ held x y -- n }",
                "x y goal? if 1": """
                    held x y square c@ dup [char] D = swap [char] k = - + to held
                    held 0< if 0 exit then x y goal? if held 0= 1 and
                """,
                "x 1+ y recurse": "held x 1+ y recurse held",
                "0 0 routes": "0 0 0 routes",
            },
            [(".k.DD.", 3), (".Dk.", 4), (".kkDD.", 3), (".k.", 3)],
            lambda r: _maze(r, "......kkDD#"),
        ),
        Change(
            "turns",
            3,
            "Of the routes that there are, count only those that make the fewest turns.",
            {
                "0 0 routes": """
                    0 6 0 do drop 0 0 1 i turning 0 0 goal? 0= if 0 0 0 i turning + then
                    dup if leave then loop
                """
            },
            [("......", 3), ("..###..###..###.", 4), (".#.....##...", 4)],
            lambda r: ("." + r.text(14, 14, ".....#") + ".", 4),
            adds="""
                : turning { x y dx spare -- n }
                  x y open? 0= spare 0< or if 0 exit then
                  x y goal? if 1 exit then
                  x dx + y 1 dx - + { x' y' }
                  x' y' dx spare recurse
                  x' y' goal? 0= if x' y' 1 dx - spare 1- recurse + then ;
            """,
        ),
        Change(
            "wandering",
            4,
            """
            A route may now step left and up too, but never onto a square that it has been on, nor
            onto one that shares a side with such a square, other than the one it is leaving. The
            grid may have up to 5 rows and 5 columns.
            """,
            {
                ": routes { x y -- n } x y open? 0= if 0 exit then": """
                    : routes { x y trail -- n }
                    x y open? 0= if 0 exit then
                    x y bit trail and x y trail touching 1 > or if 0 exit then
                """,
                "x 1+ y recurse x y 1+ recurse +": """
                    trail x y bit or to trail
                    x 1+ y trail recurse x y 1+ trail recurse +
                    x 1- y trail recurse + x y 1- trail recurse +
                """,
                "0 0 routes": "0 0 0 routes",
            },
            [("...##.....##...", 3), (".#....#.#....#.", 5), ("." * 10, 5)],
            lambda r: ("." + r.text(13, 13, "....#") + ".", r.choice([3, 5])),
            limits=RowLimits(steps=8_000_000),
            adds="""
                : bit ( x y -- mask ) 2dup inside? if columns * + 1 swap lshift else 2drop 0 then ;
                : touching { x y trail -- n }
                  x 1+ y bit x 1- y bit or x y 1+ bit or x y 1- bit or trail and
                  0 swap begin ?dup while dup 1- and swap 1+ swap repeat ;
            """,
        ),
    ],
)
def maze_routes(change: str, grid: str, width: int) -> int:
    floor = {complex(*divmod(at, width)): c for at, c in enumerate(grid) if c != "#"}
    goal = complex(*divmod(len(grid) - 1, width))
    steps = {"diagonal": [1, 1j, 1 + 1j], "wandering": [1, 1j, -1, -1j]}.get(change, [1, 1j])
    routes, growing = [], [[0j]] if 0 in floor else []
    while growing:
        *before, at = route = growing.pop()
        if at == goal:
            routes.append(route)
            continue
        for step in steps:
            squeezed = step == 1 + 1j and at + 1 not in floor and at + 1j not in floor
            if at + step not in floor or squeezed:
                continue
            if change != "wandering" or all(abs(at + step - old) > 1 for old in before):
                growing.append([*route, at + step])
    if change == "keys":
        held = [list(itertools.accumulate("D.k".index(floor[at]) - 1 for at in r)) for r in routes]
        return sum(min(counts) == counts[-1] == 0 for counts in held)
    if change == "turns" and routes:
        turns = [sum(r[i] + r[i + 2] != 2 * r[i + 1] for i in range(len(r) - 2)) for r in routes]
        return turns.count(min(turns))
    return len(routes)
