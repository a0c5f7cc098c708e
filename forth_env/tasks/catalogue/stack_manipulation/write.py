"""Fixed shuffles, then runs of items that live on the stack with no memory to help."""

import itertools
from collections.abc import Callable, Sequence

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category
from forth_env.tasks.bans import DEEP_STACK, FLOATS, LOCALS, MEMORY, RETURN_STACK, SHUFFLES
from forth_env.tasks.draw import Draw

task = Category("stack-manipulation")

Cells = tuple[int, ...]

STACK_ONLY = LOCALS + MEMORY
TOP_ONLY = STACK_ONLY + DEEP_STACK


def _any(count: int) -> Callable[[Draw], Cells]:
    return lambda r: tuple(r.between(-999, 999) for _ in range(count))


def _counted(items: Sequence[int]) -> Cells:
    return (*items, len(items))


def _pop_counted(stack: list[int]) -> list[int]:
    return [stack.pop() for _ in range(stack.pop())][::-1]


@task(
    "mirror3",
    tier=0,
    description="( a b c -- c b a ) Reverse the top three items.",
    reference=": mirror3 ( a b c -- c b a ) swap rot ;",
    examples=[(1, 2, 3), (7, -4, 0)],
    inputs=_any(3),
)
def mirror3(a: int, b: int, c: int) -> Cells:
    return c, b, a


@task(
    "stutter2",
    tier=0,
    description="( a b -- a a b b ) Repeat each of the top two items.",
    reference=": stutter2 ( a b -- a a b b ) over swap dup ;",
    examples=[(1, 2), (9, -3)],
    inputs=_any(2),
)
def stutter2(a: int, b: int) -> Cells:
    return a, a, b, b


@task(
    "copy-three",
    tier=1,
    description="( a b c -- a b c a b c ) Copy the top three items.",
    reference=": copy-three ( a b c -- a b c a b c ) dup 2over rot ;",
    examples=[(1, 2, 3), (5, 5, -8)],
    inputs=_any(3),
)
def copy_three(*items: int) -> Cells:
    return items * 2


@task(
    "swap-ends4",
    tier=1,
    description="( a b c d -- d b c a ) Exchange the outer two of four items.",
    reference=": swap-ends4 ( a b c d -- d b c a ) -rot 2swap swap 2swap rot ;",
    examples=[(1, 2, 3, 4), (0, -1, 8, 6)],
    inputs=_any(4),
    banned=LOCALS,
)
def swap_ends4(a: int, b: int, c: int, d: int) -> Cells:
    return d, b, c, a


@task(
    "pairs-unrot",
    tier=1,
    description="( a b c d e f -- e f a b c d ) Move the top pair under the other two pairs.",
    reference=": pairs-unrot ( a b c d e f -- e f a b c d ) 2rot 2rot ;",
    examples=[(1, 2, 3, 4, 5, 6), (9, 0, -2, 7, 7, 1)],
    inputs=_any(6),
    banned=LOCALS,
)
def pairs_unrot(*items: int) -> Cells:
    return items[4:] + items[:4]


@task(
    "discard-n",
    tier=1,
    description="""
        ( x1 ... xn n -- ) Drop n items, 0 <= n <= 10. Anything under them stays as it is.
    """,
    reference=": discard-n ( x1 ... xn n -- ) 0 ?do drop loop ;",
    examples=[(1, 2, 3, 2), (8, 0)],
    edges=[(0,), (5, 1)],
    inputs=lambda r: (*r.cells(1, 3), *_counted(r.cells(0, 10))),
)
def discard_n(*cells: int) -> Cells:
    return cells[: -1 - cells[-1]]


@task(
    "stack-range",
    tier=1,
    description="""
        ( low high -- low ... high n ) Push every integer from low to high in rising order, then
        how many there are. If high < low, push only the count 0. Both are from -50 to 50.
    """,
    reference="""
        : stack-range ( low high -- low ... high n )
          1+ over max 0 swap rot ?do i swap 1+ loop ;
    """,
    examples=[(2, 5), (3, 1)],
    edges=[(0, 0), (4, 3), (-50, -50), (-3, 3), (50, -50)],
    inputs=lambda r: (low := r.between(-40, 35), low + r.between(-4, 12)),
)
def stack_range(low: int, high: int) -> Cells:
    return _counted(range(low, high + 1))


@task(
    "zip3",
    tier=2,
    description="( a b c x y z -- a x b y c z ) Interleave two triples.",
    reference=": zip3 ( a b c x y z -- a x b y c z ) >r rot >r >r swap r> r> r> ;",
    examples=[(1, 2, 3, 10, 20, 30), (0, 5, -5, 4, 4, 9)],
    inputs=_any(6),
    banned=TOP_ONLY,
)
def zip3(a: int, b: int, c: int, x: int, y: int, z: int) -> Cells:
    return a, x, b, y, c, z


@task(
    "copy-top-n",
    tier=2,
    description="( x1 ... xn n -- x1 ... xn x1 ... xn ) Copy n items, 0 <= n <= 10.",
    reference="""
        : copy-top-n ( x1 ... xn n -- x1 ... xn x1 ... xn )
          dup 0 ?do dup pick swap loop drop ;
    """,
    examples=[(7, 8, 9, 3), (4, 1)],
    edges=[(0,)],
    inputs=lambda r: _counted(r.cells(1, 10)),
    banned=STACK_ONLY,
)
def copy_top_n(*cells: int) -> Cells:
    return cells[:-1] * 2


@task(
    "flip-top-n",
    tier=2,
    description="( x1 ... xn n -- xn ... x1 ) Reverse n items, 0 <= n <= 12.",
    reference=": flip-top-n ( x1 ... xn n -- xn ... x1 ) 0 ?do i roll loop ;",
    examples=[(1, 2, 3, 4, 4), (6, 1)],
    edges=[(0,)],
    inputs=lambda r: _counted(r.cells(1, 12)),
    banned=STACK_ONLY,
)
def flip_top_n(*cells: int) -> Cells:
    return cells[:-1][::-1]


@task(
    "bury-top",
    tier=2,
    description="( x1 ... xn y n -- y x1 ... xn ) Move y under n items, 0 <= n <= 10.",
    reference="""
        : bury-top ( x1 ... xn y n -- y x1 ... xn )
          dup 0 ?do dup 1+ roll swap loop drop ;
    """,
    examples=[(1, 2, 3, 99, 3), (5, 0)],
    edges=[(-7, 0), (1, 2, 1)],
    inputs=lambda r: (*(items := r.cells(1, 11)), len(items) - 1),
    banned=STACK_ONLY,
)
def bury_top(*cells: int) -> Cells:
    *items, y, _ = cells
    return y, *items


@task(
    "stack-poke",
    tier=2,
    description="""
        ( xk ... x1 x0 y k -- y ... x1 x0 ) Replace xk by y, 0 <= k <= 10. With k = 0 that is the
        item just under y. All other items, deeper ones too, stay as they are.
    """,
    reference="""
        : stack-poke ( xk ... x0 y k -- y ... x0 )
          dup 0= if drop nip exit then
          rot >r 1- recurse r> ;
    """,
    examples=[(10, 20, 30, 7, 2), (1, 2, 9, 0)],
    edges=[(4, 5, 0)],
    inputs=lambda r: (*(items := r.cells(2, 12)), r.between(0, len(items) - 2)),
    banned=STACK_ONLY + "stick",
)
def stack_poke(*cells: int) -> Cells:
    *items, y, k = cells
    items[-1 - k] = y
    return tuple(items)


@task(
    "rot-unshuffled",
    tier=2,
    description="( a b c -- b c a b ) Rearrange any three cells without the stack shuffling words.",
    reference="""
        : flip ( a b -- b a ) 2>r r> r> ;
        : rot-unshuffled ( a b c -- b c a b ) >r >r r@ flip r> r> flip >r flip r> ;
    """,
    examples=[(1, 2, 3), (40, -6, 0)],
    edges=[(MIN_INT, MAX_INT, -1)],
    inputs=lambda r: (r.cell(), r.cell(), r.cell()),
    banned=STACK_ONLY + SHUFFLES,
)
def rot_unshuffled(a: int, b: int, c: int) -> Cells:
    return b, c, a, b


@task(
    "stack-span",
    tier=2,
    description="""
        ( x1 ... xn n -- least greatest ) Replace n signed cells, 1 <= n <= 12, by the least and
        the greatest of them.
    """,
    reference="""
        : widen ( x least greatest -- least' greatest' ) rot tuck max >r min r> ;
        : stack-span ( x1 ... xn n -- least greatest ) over swap 1 ?do widen loop ;
    """,
    examples=[(4, -2, 9, 3, 4), (5, 1)],
    edges=[(MIN_INT, MAX_INT, 2), (MAX_INT, 1), (-3, -8, 2), (6, 6, 6, 3)],
    inputs=lambda r: _counted(r.cells(1, 12)),
    banned=STACK_ONLY,
)
def stack_span(*cells: int) -> Cells:
    return min(cells[:-1]), max(cells[:-1])


@task(
    "stack-rotate",
    tier=3,
    description="""
        ( x1 ... xn n k -- y1 ... yn n ) Rotate n items, 0 <= n <= 10, by k places. Each place of
        a positive k moves the deepest item to the top, and each place of a negative k moves the
        top item to the bottom. k is any cell.
    """,
    reference="""
        : stack-rotate ( x1 ... xn n k -- y1 ... yn n )
          over 0= if drop exit then
          over mod 0 ?do dup roll swap loop ;
    """,
    examples=[(1, 2, 3, 4, 4, 1), (1, 2, 3, 3, -4)],
    edges=[(0, 5), (0, 0), (7, 1, -3), (1, 2, 3, 3, MIN_INT), (1, 2, 3, 3, MAX_INT), (1, 2, 2, 0)],
    inputs=lambda r: (*_counted(r.cells(2, 10)), r.between(-25, 25)),
    banned=STACK_ONLY,
)
def stack_rotate(*cells: int) -> Cells:
    *items, n, k = cells
    return _counted([items[(i + k) % n] for i in range(n)])


@task(
    "stack-exchange",
    tier=3,
    description="""
        ( ... x1 x0 i j -- ... ) Exchange xi and xj, where x0 is the item just under i. Both
        depths are from 0 to 10, come in either order, and may be equal.
    """,
    reference="""
        : poke ( xk ... x0 y k -- y ... x0 )
          dup 0= if drop nip exit then
          rot >r 1- recurse r> ;
        : stack-exchange ( ... i j -- ... )
          >r dup >r pick 2r@ drop 1+ pick r> 1+ poke r> poke ;
    """,
    examples=[(10, 20, 30, 40, 0, 3), (10, 20, 30, 2, 1)],
    edges=[(5, 0, 0), (1, 2, 0, 1), (1, 2, 1, 0), (1, 2, 3, 2, 2)],
    inputs=lambda r: (*(xs := r.cells(3, 11)), *r.cells(2, 2, 0, len(xs) - 1)),
    banned=STACK_ONLY + "stick",
)
def stack_exchange(*cells: int) -> Cells:
    *items, i, j = cells
    items[~i], items[~j] = items[~j], items[~i]
    return tuple(items)


@task(
    "stack-positives",
    tier=3,
    description="""
        ( x1 ... xn n -- y1 ... ym m ) Of n items, 0 <= n <= 12, keep those above zero, in their
        order, and count them.
    """,
    reference="""
        : stack-positives ( x1 ... xn n -- y1 ... ym m )
          dup 0= if exit then
          swap >r 1- recurse
          r> dup 0> if swap 1+ else drop then ;
    """,
    examples=[(3, -1, 0, 8, 4), (-5, 1)],
    edges=[(0,), (1, 1), (0, 0, 2)],
    inputs=lambda r: _counted(r.cells(1, 12, -6, 9)),
    banned=STACK_ONLY,
)
def stack_positives(*cells: int) -> Cells:
    return _counted([x for x in cells[:-1] if x > 0])


@task(
    "stack-riffle",
    tier=3,
    description="""
        ( a1 ... an b1 ... bn n -- a1 b1 ... an bn ) Interleave two runs of n items each,
        0 <= n <= 8.
    """,
    reference="""
        : stack-riffle ( a1 ... an b1 ... bn n -- a1 b1 ... an bn )
          dup 0= if drop exit then
          swap >r dup roll >r 1- recurse r> r> ;
    """,
    examples=[(1, 2, 3, 4, 10, 20, 30, 40, 4), (5, 6, 1)],
    edges=[(0,)],
    inputs=lambda r: (*r.cells(2 * (n := r.between(1, 8)), 2 * n), n),
    banned=STACK_ONLY,
)
def stack_riffle(*cells: int) -> Cells:
    *items, n = cells
    return tuple(x for pair in zip(items[:n], items[n:], strict=True) for x in pair)


@task(
    "stack-squeeze",
    tier=3,
    description="""
        ( x1 ... xn n -- y1 ... ym m ) Among n items, 0 <= n <= 14, shrink every run of equal
        neighbours to one item, and count what is left.
    """,
    reference="""
        : stack-squeeze ( x1 ... xn n -- y1 ... ym m )
          dup 2 < if exit then
          swap >r 1- recurse
          over r@ = if rdrop else r> swap 1+ then ;
    """,
    examples=[(4, 4, 7, 7, 7, 4, 6), (9, 1)],
    edges=[(0,), (3, 3, 2), (1, 2, 2), (5, 5, 1)],
    inputs=lambda r: _counted(r.cells(2, 14, -1, 1)),
    banned=STACK_ONLY,
)
def stack_squeeze(*cells: int) -> Cells:
    stack = list(cells)
    kept = [x for x, _ in itertools.groupby(_pop_counted(stack))]
    return *stack, *_counted(kept)


def _repeats(r: Draw) -> Cells:
    items = r.cells(1, 6)
    return *(cell for x in items for cell in (x, r.between(0, 4))), len(items)


@task(
    "stack-expand",
    tier=3,
    description="""
        ( x1 c1 ... xn cn n -- y1 ... ym m ) Replace each of n pairs, 0 <= n <= 6, by ci copies of
        xi, 0 <= ci <= 4, keeping their order. m is the number of items that result.
    """,
    reference="""
        : stack-expand ( x1 c1 ... xn cn n -- y1 ... ym m )
          dup 0= if exit then
          -rot 2>r 1- recurse
          2r> 0 ?do swap 1+ over loop drop ;
    """,
    examples=[(7, 3, 8, 0, 9, 1, 3), (5, 2, 1)],
    edges=[(0,), (4, 0, 1)],
    inputs=_repeats,
    banned=STACK_ONLY,
)
def stack_expand(*cells: int) -> Cells:
    pairs = zip(cells[:-1:2], cells[1::2], strict=True)
    return _counted([x for x, copies in pairs for _ in range(copies)])


@task(
    "stack-totals",
    tier=3,
    description="""
        ( x1 ... xn n -- s1 ... sn n ) Replace n small numbers, 0 <= n <= 12, by their running
        totals: si = x1 + ... + xi.
    """,
    reference="""
        : stack-totals ( x1 ... xn n -- s1 ... sn n )
          dup 2 < if exit then
          swap >r 1- recurse over r> + swap 1+ ;
    """,
    examples=[(1, 2, 3, 4, 4), (5, -5, 2)],
    edges=[(0,), (8, 1)],
    inputs=lambda r: _counted(r.cells(1, 12)),
    banned=TOP_ONLY,
)
def stack_totals(*cells: int) -> Cells:
    return _counted(list(itertools.accumulate(cells[:-1])))


def _near_mirror(r: Draw) -> Cells:
    half = r.cells(1, 5, -9, 9)
    items = half + r.cells(0, 1) + half[::-1]
    if r.chance(0.5):
        items[r.between(0, len(items) - 1)] += 1
    return _counted(items)


@task(
    "stack-mirror?",
    tier=3,
    description="""
        ( x1 ... xn n -- flag ) Consume n items, 0 <= n <= 11. The flag is -1 if they read the
        same in both directions, as none or one do, and otherwise 0.
    """,
    reference="""
        : stack-mirror? ( x1 ... xn n -- flag )
          true swap
          begin dup 1 > while
            dup 1+ roll 3 roll = rot and swap 2 -
          repeat
          if nip then ;
    """,
    examples=[(1, 2, 1, 3), (1, 2, 3, 1, 4)],
    edges=[(0,), (6, 1), (0, 0, 2), (0, 1, 2)],
    inputs=_near_mirror,
    banned=STACK_ONLY,
)
def stack_mirror(*cells: int) -> bool:
    return cells[:-1] == cells[:-1][::-1]


def _diagram(r: Draw) -> tuple[int | str, ...]:
    before = "".join(r.shuffled("abcnxyz")[: r.between(1, 6)])
    return *r.cells(len(before), len(before) + 1), f"{before}--{r.text(0, 7, before)}"


@task(
    "stack-diagram",
    tier=3,
    description="""
        ( i*x addr u -- j*x ) Perform the shuffle that the string draws, such as "abc--bca" for
        rot. Before the "--" are 0 to 8 different letters from a to z, which name the top items,
        deepest first. After it are 0 to 8 of those letters, perhaps repeated: the items to leave
        in their place. The string has no spaces.
    """,
    reference="""
        create named 26 cells allot
        : slot ( c-addr -- a-addr ) c@ [char] a - cells named + ;
        : stack-diagram ( i*x addr u -- j*x )
          2dup [char] - scan 2dup 2>r nip -
          begin dup while 1- rot >r 2dup + slot r> swap ! repeat 2drop
          2r> 2 /string bounds ?do i slot @ loop ;
    """,
    examples=[(1, 2, 3, "abc--bca"), (5, 6, 7, "yx--xxy")],
    edges=[("--",), (4, "--"), (4, "q--"), (*range(8), "hgfedcba--abcdefgh")],
    inputs=_diagram,
)
def stack_diagram(*cells: int | str) -> tuple[int | str, ...]:
    *items, diagram = cells
    before, after = str(diagram).split("--")
    named = {letter: items.pop() for letter in reversed(before)}
    return *items, *(named[letter] for letter in after)


@task(
    "stack-permute",
    tier=4,
    description="""
        ( x1 ... xn p1 ... pn n -- y1 ... yn ) Each yi is the x whose number is pi, so pi = 1
        selects x1. 0 <= n <= 8 and 1 <= pi <= n; the same x may be selected more than once.
        Counted loops and their indices are allowed.
    """,
    reference="""
        : stack-permute ( x1 ... xn p1 ... pn n -- y1 ... yn )
          dup 0 ?do dup roll over 2* swap - pick swap loop
          dup 0 ?do dup 1+ roll drop loop drop ;
    """,
    examples=[(10, 20, 30, 3, 1, 2, 3), (7, 8, 2, 2, 2)],
    edges=[(0,), (9, 1, 1)],
    inputs=lambda r: (*r.cells(n := r.between(2, 8), n), *r.cells(n, n, 1, n), n),
    banned=STACK_ONLY + RETURN_STACK + FLOATS,
)
def stack_permute(*cells: int) -> Cells:
    *items, n = cells
    return tuple(items[p - 1] for p in items[n:])


def _matrix(r: Draw) -> Cells:
    rows, columns = r.between(1, 4), r.between(1, 5)
    return *r.cells(rows * columns, rows * columns), rows, columns


@task(
    "stack-transpose",
    tier=4,
    description="""
        ( x1 ... xk rows columns -- y1 ... yk columns rows ) The k = rows * columns items are a
        matrix, row after row, with x1 its top left corner. Leave its transpose in the same form.
        Both sizes are from 0 to 5.
    """,
    reference="""
        : stack-transpose ( x1 ... xk rows columns -- y1 ... yk columns rows )
          dup 0 ?do
            over 0 ?do 2dup * 1+ over j - 1- i * - roll -rot loop
          loop swap ;
    """,
    examples=[(1, 2, 3, 4, 5, 6, 2, 3), (7, 8, 2, 1)],
    edges=[(0, 0), (0, 3), (2, 0), (5, 1, 1)],
    inputs=_matrix,
    banned=STACK_ONLY,
)
def stack_transpose(*cells: int) -> Cells:
    *items, rows, columns = cells
    return *(x for column in range(columns) for x in items[column::columns]), columns, rows


@task(
    "stack-merge",
    tier=4,
    description="""
        ( a1 ... am m b1 ... bn n -- c1 ... ck k ) Two counted runs of 0 to 7 signed items are each
        in rising order, deepest first. Merge them into one such run, keeping duplicates, so that
        k = m + n.
    """,
    reference="""
        : insert ( x1 ... xn n y -- z0 ... zn n+1 )
          over 0= if swap 1+ exit then
          rot 2dup < if >r swap 1- swap recurse r> swap 1+ else swap rot 1+ then ;
        : stack-merge ( a1 ... am m b1 ... bn n -- c1 ... ck k )
          dup 0= if drop exit then
          swap >r 1- recurse r> insert ;
    """,
    examples=[(1, 5, 9, 3, 2, 5, 2), (0, 4, 1)],
    edges=[(0, 0), (3, 1, 0), (MAX_INT, 1, MIN_INT, 1)],
    inputs=lambda r: (*_counted(sorted(r.cells(0, 7, -9, 9))), *_counted(sorted(r.cells(0, 7)))),
    banned=TOP_ONLY,
)
def stack_merge(*cells: int) -> Cells:
    stack = list(cells)
    return _counted(sorted(_pop_counted(stack) + _pop_counted(stack)))


@task(
    "stack-distinct",
    tier=4,
    description="""
        ( x1 ... xn n -- y1 ... ym m ) Among n items, 0 <= n <= 12, keep only the deepest
        occurrence of each value, in their order, and count them.
    """,
    reference="""
        : member? ( x1 ... xn n y -- x1 ... xn n flag )
          over 0= if drop false exit then
          rot >r dup r@ = if drop true else swap 1- swap recurse swap 1+ swap then
          r> -rot ;
        : stack-distinct ( x1 ... xn n -- y1 ... ym m )
          dup 0= if exit then
          swap >r 1- recurse
          r@ member? if rdrop else r> swap 1+ then ;
    """,
    examples=[(3, 1, 3, 2, 1, 5), (4, 4, 2)],
    edges=[(0,), (0, 1), (MIN_INT, 0, MIN_INT, 64, 4)],
    inputs=lambda r: _counted(r.cells(2, 12, -3, 4)),
    banned=TOP_ONLY,
)
def stack_distinct(*cells: int) -> Cells:
    return _counted(list(dict.fromkeys(cells[:-1])))


@task(
    "stack-partition",
    tier=4,
    description="""
        ( x1 ... xn n pivot -- a1 ... aj j b1 ... bk k ) Split n signed items, 0 <= n <= 12, into
        two counted runs: the a's are those below the pivot, and the b's are the rest. Each run
        keeps the original order.
    """,
    reference="""
        : append-under ( j c1 ... cd y d -- y j+1 c1 ... cd )
          dup 0= if drop swap 1+ exit then
          rot >r 1- recurse r> ;
        : stack-partition ( x1 ... xn n pivot -- a1 ... aj j b1 ... bk k )
          over 0= if drop 0 exit then
          rot over 2>r swap 1- swap recurse
          2r> over > if over 1+ append-under else swap 1+ then ;
    """,
    examples=[(7, 1, 5, 9, 2, 5, 5), (3, 1, 0)],
    edges=[(0, 4), (4, 1, 4), (3, 1, 4), (MIN_INT, MAX_INT, 2, 1)],
    inputs=lambda r: (*_counted(r.cells(2, 12, -9, 9)), r.between(-6, 6)),
    banned=TOP_ONLY,
)
def stack_partition(*cells: int) -> Cells:
    *items, _, pivot = cells
    return *_counted([x for x in items if x < pivot]), *_counted([x for x in items if x >= pivot])


def _groups(r: Draw) -> Cells:
    count = r.between(1, 5)
    return *(cell for _ in range(count) for cell in _counted(r.cells(0, 4))), count


@task(
    "stack-longest",
    tier=4,
    description="""
        ( group1 ... groupk k -- group ) A group is 0 to 4 items with their count on top:
        x1 ... xn n. Of k groups, 1 <= k <= 5, leave only the longest, with its count. On a tie
        the deepest one wins.
    """,
    reference="""
        : peek ( xd ... x0 d -- xd ... x0 xd )
          dup 0= if drop dup exit then swap >r 1- recurse r> swap ;
        : pluck ( xd ... x0 d -- xd-1 ... x0 )
          dup 0= if 2drop exit then swap >r 1- recurse r> ;
        : keep-longer ( group1 group2 -- group )
          dup 1+ peek 2dup >
          if 1+ 0 do dup 1+ pluck loop else drop 0 ?do drop loop then ;
        : stack-longest ( group1 ... groupk k -- group ) 1 ?do keep-longer loop ;
    """,
    examples=[(5, 1, 6, 7, 2, 0, 8, 9, 2, 4), (0, 4, 1, 2)],
    edges=[(0, 1), (0, 0, 0, 3)],
    inputs=_groups,
    banned=TOP_ONLY,
)
def stack_longest(*cells: int) -> Cells:
    *stack, count = cells
    groups = [_pop_counted(stack) for _ in range(count)]
    return _counted(max(reversed(groups), key=len))


@task(
    "stack-convolve",
    tier=5,
    description="""
        ( a1 ... am b1 ... bn m n -- c1 ... ck ) The a's and the b's are the small coefficients of
        two polynomials, constant term deepest, with 1 <= m, n <= 5. Leave the k = m + n - 1
        coefficients of their product in the same order, zeros included, without a count.
    """,
    reference="""
        : peek ( xd ... x0 d -- xd ... x0 xd )
          dup 0= if drop dup exit then swap >r 1- recurse r> swap ;
        : pluck ( xd ... x0 d -- xd-1 ... x0 )
          dup 0= if 2drop exit then swap >r 1- recurse r> ;
        : stack-convolve ( a1 ... am b1 ... bn m n -- c1 ... ck )
          2dup + 1- 0 do
            over i 1+ min over negate i + 1+ 0 max 0 -rot do ( m n sum )
              2 peek 2 peek + j + 2 + i - peek
              2 peek i + 3 + peek * +
            loop -rot
          loop
          + dup 0 do dup pluck loop drop ;
    """,
    examples=[(1, 2, 3, 10, 1, 3, 2), (4, 5, 1, 1)],
    edges=[(0, 0, 3, 2, 1), (2, 1, -1, 3, 1, 3)],
    inputs=lambda r: (*(a := r.cells(1, 5, -9, 9)), *(b := r.cells(1, 5, -9, 9)), len(a), len(b)),
    banned=TOP_ONLY,
)
def stack_convolve(*cells: int) -> Cells:
    *items, m, n = cells
    product = [0] * (m + n - 1)
    for (i, a), (j, b) in itertools.product(enumerate(items[:m]), enumerate(items[m:])):
        product[i + j] += a * b
    return tuple(product)


def _postfix_tree(r: Draw, depth: int) -> Cells:
    if depth == 0 or (depth < 3 and r.chance(0.45)):
        return r.between(0, 20), 0
    count = r.between(1, 3)
    return *(cell for _ in range(count) for cell in _postfix_tree(r, depth - 1)), count


@task(
    "stack-mirror-tree",
    tier=5,
    description="""
        ( tree -- tree' ) A tree lies on the stack in postfix form. A leaf is two cells: any value,
        then 0. An inner node is its k subtrees, one after another, then k, with 1 <= k <= 3. Leave
        the mirror image, in which the subtrees of every inner node come in reverse order. The
        tree has at most 70 cells, and the items under it are not part of it.
    """,
    reference="""
        : past ( ... d -- ... d' ) \\ the depth just under the tree whose top is at depth d
          dup 1+ pick ?dup if swap 1+ swap 0 do recurse loop else 2 + then ;
        : lift ( ... d d' -- ... ) \\ move the cells from depth d to just above d' to the top
          tuck swap - 0 ?do dup roll swap loop drop ;
        : stack-mirror-tree ( tree -- tree' )
          dup 0= if exit then
          dup >r 0 swap 0 do
            dup >r past r> over >r swap lift recurse r>
          loop drop r> ;
    """,
    examples=[(7, 0, 8, 0, 2), (5, 0, 6, 0, 7, 0, 2, 8, 0, 1, 3)],
    edges=[(3, 0), (0, 0), (0, 0, 1, 1), (0, 0, 2, 0, 2)],
    inputs=lambda r: _postfix_tree(r, 3),
    banned=STACK_ONLY,
)
def stack_mirror_tree(*cells: int) -> Cells:
    stack = list(cells)

    def pop_mirrored() -> Cells:
        count = stack.pop()
        if count == 0:
            return stack.pop(), 0
        return *(cell for _ in range(count) for cell in pop_mirrored()), count

    return pop_mirrored()


@task(
    "stack-sort",
    tier=5,
    description="""
        ( x1 ... xn n -- y1 ... yn n ) Sort n signed cells of any size, 0 <= n <= 9, so that the
        least is deepest. The usual places to park an item are closed, but counted loops and
        their indices are allowed.
    """,
    reference="""
        \\ A loop that runs once keeps a cell in its index.
        : insert ( x1 ... xn n y -- z0 ... zn n+1 )
          over 0= if swap 1+ exit then
          rot 2dup < if
            dup 1+ swap do swap 1- swap recurse i swap 1+ loop
          else swap rot 1+ then ;
        : stack-sort ( x1 ... xn n -- y1 ... yn n )
          dup 0= if exit then
          1- swap dup 1+ swap do recurse i insert loop ;
    """,
    examples=[(3, 1, 2, 3), (5, -4, 5, 0, 9, -7, 6)],
    edges=[(0,), (4, 1), (MAX_INT, MIN_INT, 0, -1, MAX_INT, 5), (*range(9, 0, -1), 9)],
    inputs=lambda r: _counted([r.cell() for _ in range(r.between(2, 9))]),
    banned=TOP_ONLY + RETURN_STACK + FLOATS,
)
def stack_sort(*cells: int) -> Cells:
    return _counted(sorted(cells[:-1]))
