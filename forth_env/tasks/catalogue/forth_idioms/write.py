"""Everyday Forth turns of phrase, and combinators that take execution tokens."""

from collections.abc import Callable

from forth_env.tasks import bans
from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, Prints
from forth_env.tasks.catalogue.metaprogramming.write import dotted, spaced
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("forth-idioms")

_STACKS_ONLY = bans.LOCALS + bans.MEMORY


@task(
    "beneath",
    tier=0,
    description="""( i*x y xt -- j*x y ) Execute xt ( i*x -- j*x ) with y out of its way, then put y
    back on top.""",
    reference=": beneath ( i*x y xt -- j*x y ) swap >r execute r> ;",
    examples=[(7, 2, 9, "-"), (1, 2, 3, "dup")],
    inputs=lambda r: (*r.cells(3, 3), r.choice(["-", "dup", "2drop", "swap"])),
    snippet=lambda a, b, y, word: f"{a} {b} {y} ' {word} beneath",
)
def beneath(a: int, b: int, y: int, word: str) -> tuple[int, ...]:
    return *{"-": [a - b], "dup": [a, b, b], "2drop": [], "swap": [b, a]}[word], y


@task(
    "count-results",
    tier=1,
    description="""( xt -- x1 ... xn n ) Execute xt, which takes nothing and leaves any number of
    cells, and push how many it left. There may be other cells under xt, and xt may itself use
    count-results.""",
    reference=": count-results ( xt -- x1 ... xn n ) depth 1- >r execute depth r> - ;",
    examples=[([4, 5], [6]), ([], [])],
    inputs=lambda r: (r.cells(0, 3), r.cells(0, 4)),
    snippet=lambda a, b: (
        f": inner {spaced(b)} ; : outer {spaced(a)} ['] inner count-results ; ' outer count-results"
    ),
)
def count_results(a: list[int], b: list[int]) -> tuple[int, ...]:
    return *a, *b, len(b), len(a) + len(b) + 1


@task(
    "flag-pick",
    tier=1,
    description="""( a b flag -- a | b ) Leave a if flag is anything but zero, and otherwise b. Do
    it without branches or loops.""",
    reference=": flag-pick ( a b flag -- a | b ) 0<> >r tuck xor r> and xor ;",
    examples=[(3, 4, -1), (3, 4, 0), (8, 9, 2)],
    edges=[(MIN_INT, MAX_INT, MIN_INT), (MIN_INT, MAX_INT, 0)],
    inputs=lambda r: (r.cell(), r.cell(), r.choice([0, r.cell()])),
    banned=bans.BRANCHES + bans.LOOPS,
)
def flag_pick(a: int, b: int, flag: int) -> int:
    return a if flag else b


@task(
    "cut-at",
    tier=2,
    description="""( addr u char -- after u1 before u2 ) Split a string at the first occurrence of
    char, which belongs to neither part. The part before it ends up on top. If char does not occur,
    that part is the whole string, and the part after is empty.""",
    reference="""
    : cut-at ( addr u char -- after u1 before u2 )
      >r 2dup r> scan 2swap 2 pick - 2swap dup if 1 /string then 2swap ;
    """,
    examples=[("key=a=b", 61), ("plain", 44)],
    edges=[("", 44), (",", 44), ("ab,", 44), (",ab", 44), (" a b", 32)],
    inputs=lambda r: (r.text(1, 9, "abc,="), ord(r.choice(",="))),
    banned=bans.Words("$split $iter"),
)
def cut_at(text: str, char: int) -> tuple[str, str]:
    before, _, after = text.partition(chr(char))
    return after, before


_FOLDS: dict[str, Callable[[int, int, int], int]] = {
    "-": lambda k, x, total: x - total,
    "10 * +": lambda k, x, total: x + 10 * total,
    "2 pick * +": lambda k, x, total: x + k * total,
    "drop": lambda k, x, total: x,
}


@task(
    "fold-back",
    tier=2,
    description="""( total addr n xt -- total' ) Fold an array of n >= 0 cells from its last cell to
    its first with xt ( x total -- total' ). When xt runs, nothing of yours may lie on the data
    stack, so that it can reach what the caller left under total.""",
    reference="""
    : fold-back { addr n xt -- } n 0 ?do addr n i - 1- cells + @ swap xt execute loop ;
    """,
    examples=[([1, 2, 3], 0, 5, "10 * +"), ([4, 5], 1, 2, "2 pick * +")],
    edges=[([], 7, 1, "-")],
    inputs=lambda r: (r.cells(1, 5), r.between(-9, 9), r.between(2, 9), r.choice(list(_FOLDS))),
    snippet=lambda xs, total, k, code: (
        f"create xs {spaced(f'{x} ,' for x in xs)} {k} {total} xs {len(xs)} :noname {code} ;"
        " fold-back"
    ),
)
def fold_back(xs: list[int], total: int, k: int, code: str) -> tuple[int, int]:
    for x in reversed(xs):
        total = _FOLDS[code](k, x, total)
    return k, total


@task(
    "trampoline",
    tier=1,
    description="""( i*x xt | 0 -- j*x ) Execute xt, which leaves on top the token to execute next,
    and go on so until that is 0. Given 0, execute nothing. There may be 3,000 steps.""",
    reference=": trampoline ( i*x xt | 0 -- j*x ) begin ?dup while execute repeat ;",
    examples=[(3, 10), (0, 5)],
    edges=[(1500, 1)],
    inputs=lambda r: (r.between(1, 30), r.between(-9, 9)),
    snippet=lambda n, k: (
        f"variable next-step : add swap {k} + swap next-step @ ; : down 1- dup 0> ['] add and ;\n"
        f"' down next-step ! 0 {n} dup 0> ' add and trampoline"
    ),
    limits=RowLimits(steps=3_200_000),
)
def trampoline(n: int, k: int) -> tuple[int, int]:
    return n * k, 0


@task(
    "retry",
    tier=3,
    description="""( x xt n -- y tries ) Execute xt ( x -- y ) up to n times, n >= 1, until it ends
    without throwing, and leave its result and how many tries that took. Every try gets the original
    x, though a failed one may have overwritten it. If all n fail, throw the code of the first.""",
    reference="""
    : retry { x xt n -- y tries }
      0 n 0 do
        x xt catch ?dup 0= if nip i 1+ unloop exit then
        nip over if drop else nip then
      loop throw ;
    """,
    examples=[(5, 2, 3), (5, 2, 2)],
    edges=[(0, 0, 1), (0, 1, 1), (4, 0, 5)],
    inputs=lambda r: (r.between(-9, 9), r.between(0, 4), r.between(1, 5)),
    snippet=lambda x, failures, n: (
        f"variable calls 0 calls ! : flaky dup . 3 * 1 calls +! calls @ {failures} <= if"
        f" calls @ {x + 50} + throw then ;\n: try-it {x} ['] flaky {n} retry ; ' try-it catch"
    ),
)
def retry(x: int, failures: int, n: int) -> Prints:
    if failures >= n:
        return Prints(dotted([x] * n), x + 51)
    return Prints(dotted([x] * (failures + 1)), 3 * x, failures + 1, 0)


@task(
    "line-times",
    tier=3,
    description="""( n "code" -- ) Interpret the rest of the line n times, n >= 0, and then go on
    with the next line. The code has the whole data stack to itself, and may contain line-times
    again, which then repeats what follows it on each of those passes.""",
    reference="""
    : line-times ( n "code" -- ) 0 parse { n text u } n 0 ?do text u evaluate loop ;
    """,
    examples=[(3, 1, 0), (2, 2, 10)],
    edges=[(0, 3, 1), (3, 0, 1)],
    inputs=lambda r: (r.between(0, 4), r.between(0, 4), r.between(-9, 9)),
    snippet=lambda a, b, x: f"{x} {a} line-times dup {b} line-times 1+ dup .\nnegate",
)
def line_times(a: int, b: int, x: int) -> Prints:
    *copies, top = (x + b * i for i in range(a + 1))
    return Prints(dotted(range(x + 1, top + 1)), *copies, -top)


_ACTIONS: dict[str, Callable[[int], list[int]]] = {
    "1+": lambda x: [x + 1],
    "negate": lambda x: [-x],
    "dup": lambda x: [x, x],
    "drop": lambda x: [],
    ".": lambda x: [],
    "s>d": lambda x: [x, -(x < 0)],
}


def _ticked(words: list[str]) -> str:
    return spaced([*(f"' {word}" for word in words), len(words)])


def _actions(r: Draw) -> list[str]:
    return [r.choice(list(_ACTIONS)) for _ in range(r.between(1, 6))]


@task(
    "cleave",
    tier=3,
    description="""( x xt1 ... xtn n -- i*y ) Execute each of n tokens, 0 <= n <= 6, on its own copy
    of x, starting with xt1. Each takes that one cell and leaves any number of results, which pile
    up in order. Do it on the stacks alone.""",
    reference="""
    : cleave ( x xt1 ... xtn n -- i*y )
      dup 0= if 2drop exit then
      swap >r dup pick >r 1- recurse r> r> execute ;
    """,
    examples=[(5, ["1+", "dup", "negate"]), (3, [".", "1+"])],
    edges=[(4, [])],
    inputs=lambda r: (r.between(-99, 99), _actions(r)),
    snippet=lambda x, words: f"{x} {_ticked(words)} cleave",
    banned=_STACKS_ONLY,
)
def cleave(x: int, words: list[str]) -> Prints:
    return Prints(f"{x} " * words.count("."), *(y for word in words for y in _ACTIONS[word](x)))


@task(
    "stack-flat-map",
    tier=4,
    description="""( x1 ... xn n xt -- y1 ... ym m ) Execute xt on each of n items, 0 <= n <= 8,
    starting with x1. It takes that one cell and leaves 0 to 3 results. Leave all the results in
    order, and their number. xt may itself use stack-flat-map. Do it on the stacks alone.""",
    reference="""
    : map-items ( x1 ... xn n xt -- y1 ... ym )
      over 0= if 2drop exit then
      rot >r dup >r swap 1- swap recurse r> r> swap execute ;
    : stack-flat-map ( x1 ... xn n xt -- y1 ... ym m )
      over depth swap - 3 - >r map-items depth r> - ;
    """,
    examples=[([1, 2, 3], "dup"), ([4, 5, 6], "dup 1 and if drop then")],
    edges=[([], "dup"), ([1] * 8, "dup 2 ['] negate stack-flat-map")],
    inputs=lambda r: (r.cells(1, 8), r.choice(list(_MAPS))),
    snippet=lambda xs, code: f"{spaced(xs)} {len(xs)} :noname dup . {code} ; stack-flat-map",
    banned=_STACKS_ONLY,
)
def stack_flat_map(xs: list[int], code: str) -> Prints:
    results = [y for x in xs for y in _MAPS[code](x)]
    return Prints(dotted(xs), *results, len(results))


_MAPS: dict[str, Callable[[int], list[int]]] = {
    **{word: _ACTIONS[word] for word in ("1+", "dup", "drop")},
    "dup 1 and if drop then": lambda x: [] if x % 2 else [x],
    "dup 2 ['] negate stack-flat-map": lambda x: [-x, -x, 2],
}


@task(
    "divide-and-join",
    tier=4,
    description="""( x small? solve split join -- y ) The four are execution tokens. If
    small? ( x -- flag ) accepts x, y is what solve ( x -- y ) gives. Otherwise split ( x -- a b )
    makes two problems, which are solved in the same way, a first, and join ( ya yb -- y ) combines
    their results. Call each token only as this says. Do it without locals, memory, or words that
    reach deep into the stack.""",
    reference="""
    : 4dup ( a b c d -- a b c d a b c d ) 2over 2over ;
    : divide-and-join ( x small? solve split join -- y )
      2>r 2>r dup 2r@ drop execute if 2r> nip 2rdrop execute exit then
      2r> rot 2r@ drop execute ( small? solve a b ) 2swap rot 2r> rot >r ( a tokens )
      4dup 2>r 2>r recurse 2r> 2r> r> ( ya tokens b )
      over >r -rot 2>r -rot 2r> recurse r> execute ;
    """,
    examples=[(5, 2, 2), (1, 3, 1)],
    inputs=lambda r: (r.between(0, 14), r.between(2, 4), r.between(1, 3)),
    snippet=lambda x, small, k: (
        f"{x} :noname dup . {small} < ; :noname {k} + ; :noname dup 2/ tuck - ;"
        ' :noname ." j" 2* - ; divide-and-join'
    ),
    banned=_STACKS_ONLY + bans.DEEP_STACK,
)
def divide_and_join(x: int, small: int, k: int) -> Prints:
    def solve(x: int) -> tuple[str, int]:
        if x < small:
            return f"{x} ", x + k
        (left, a), (right, b) = solve(x // 2), solve(x - x // 2)
        return f"{x} {left}{right}j", a - 2 * b

    return Prints(*solve(x))
