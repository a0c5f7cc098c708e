"""Puzzles: the obvious words are banned, and something else in Forth has to do their work."""

import itertools
import math

from forth_env.tasks import bans
from forth_env.tasks.authoring import MAX_INT, MIN_INT, Address, Category, Prints, unsigned
from forth_env.tasks.catalogue.metaprogramming.write import spaced
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("forth-idioms")

_STRAIGHT = bans.BRANCHES + bans.LOOPS + bans.RECURSION
_STACKS_ONLY = bans.LOCALS + bans.MEMORY
_DATA_STACK_ONLY = _STACKS_ONLY + bans.RETURN_STACK + bans.COUNTED_LOOPS + bans.FLOATS
_EITHER = """
    : either ( flag xt-true xt-false -- xt ) rot 0<> 1 and roll nip ;"""


def _counted(items: list[int]) -> tuple[int, ...]:
    return *items, len(items)


@task(
    "decimal-width",
    tier=2,
    description="""( u -- n ) How many decimal digits any unsigned cell has; 0 has one. Do it
    without branches, loops, recursion, comparisons or division.""",
    reference=": decimal-width ( u -- n ) 0 <# #s #> nip ;",
    examples=[7, 12345],
    edges=[0, 9, 10, -1, 10**19, 10**19 - 1, 10**18 - 1, MAX_INT],
    inputs=lambda r: r.choice([abs(r.cell()), 10 ** r.between(1, 18) - r.between(0, 1)]),
    banned=_STRAIGHT + bans.COMPARISONS + (bans.DIVISION - "# #s"),
)
def decimal_width(u: int) -> int:
    return len(str(unsigned(u)))


@task(
    "seventh",
    tier=4,
    description="""( u -- q ) Divide any unsigned cell by 7, rounding down. Do it without division,
    number printing, floats, branches, loops or recursion.""",
    reference="""
    \\ Multiply by the 65-bit number 2^67 / 7, rounded up; its top bit is added separately.
    : seventh ( u -- q ) dup $2492492492492493 um* nip tuck - 1 rshift + 2 rshift ;
    """,
    examples=[20, 49],
    edges=[0, 6, 7, -1, -2, -3, -9, -10, MAX_INT, MAX_INT - 1, MIN_INT],
    inputs=lambda r: r.choice([r.cell(), 7 * r.between(1, 2**64 // 7) - r.between(0, 1)]),
    banned=_STRAIGHT + bans.DIVISION + bans.NUMBER_OUTPUT + bans.FLOATS,
)
def seventh(u: int) -> int:
    return unsigned(u) // 7


@task(
    "xor-by-sums",
    tier=3,
    description="""( a b -- c ) The bitwise exclusive or of any two cells. Do it without the words
    for bitwise logic, shifting or dividing.""",
    reference="""
    : xor-by-sums { a b -- c }
      0 64 0 do dup + a 0< b 0< <> -  a a + to a  b b + to b loop ;
    """,
    examples=[(12, 10), (-1, 5)],
    edges=[(0, 0), (MIN_INT, MIN_INT), (MIN_INT, MAX_INT), (-1, -1)],
    inputs=lambda r: (r.cell(), r.cell()),
    banned=bans.LOGIC + bans.SHIFTS + bans.DIVISION + bans.NUMBER_OUTPUT,
)
def xor_by_sums(a: int, b: int) -> int:
    return a ^ b


@task(
    "sum-unadded",
    tier=4,
    description="""( a b -- a+b ) Add two numbers, each from -10^15 to 10^15. Do it without the
    words for arithmetic, bitwise logic, shifting, floats or memory.""",
    reference="""
    \\ +LOOP adds its step to the index. The limit is too far away to be crossed.
    : sum-unadded ( a b -- a+b )
      swap false $4000000000000000 rot do if drop i unloop exit then true over +loop ;
    """,
    examples=[(2, 3), (-40, 15)],
    edges=[(0, 0), (5, 0), (0, -1), (-1, 1), (10**15, 10**15), (-(10**15), -(10**15))],
    inputs=lambda r: (r.cell() >> 14, r.cell() >> 14),
    banned=bans.ARITHMETIC + bans.LOGIC + bans.SHIFTS + bans.FLOATS + bans.MEMORY,
)
def sum_unadded(a: int, b: int) -> int:
    return a + b


@task(
    "peek-cell",
    tier=4,
    description="""( addr -- x ) Give the cell at addr, which is stored low byte first. Do it
    without the words that fetch, store, copy or fill memory. Words that only examine a string
    are allowed.""",
    reference="""
    : byte-at ( addr -- char ) 256 0 do dup 1 i scan nip if drop i unloop exit then loop ;
    : peek-cell ( addr -- x ) 0 8 0 do over i + byte-at i 8 * lshift or loop nip ;
    """,
    examples=[Address([5]), Address([-300])],
    edges=[Address([0]), Address([-1]), Address([MIN_INT]), Address([0x6141200A097F80FF])],
    inputs=lambda r: Address([r.cell()]),
    banned=bans.FETCH_AND_STORE - ">number s>number?",
    limits=RowLimits(steps=2_000_000),
)
def peek_cell(cells: list[int]) -> int:
    return cells[0]


@task(
    "repeat-by-execute",
    tier=4,
    description="""( i*x xt n -- j*x ) Execute xt n times, 0 <= n <= 5000. Nothing of yours may lie
    on the data stack while it runs, and it may itself use repeat-by-execute. The return stack has
    no room for 5000 nested calls. Do it without branches, loops or the words for recursion.""",
    reference=_EITHER
    + """
    defer repeated
    : odd-one ( xt n -- ) 1 and swap ['] noop either execute ;
    : halves ( xt n -- ) 2>r 2r@ 2/ repeated 2r@ 2/ repeated 2r> odd-one ;
    : repeat-by-execute ( i*x xt n -- j*x )
      dup 1 > ['] halves ['] odd-one either execute ;
    ' repeat-by-execute is repeated
    """,
    examples=[(1, 3, 1), (0, 2, 4)],
    edges=[(5, 0, 3), (5, 3, 0), (0, 5000, -1), (0, 1, 1)],
    inputs=lambda r: (r.between(-9, 9), r.between(1, 20), r.between(-1, 5)),
    snippet=lambda x, n, inner: (
        f"{x} ' 1+ {n} repeat-by-execute"
        if inner < 0
        else f"{x} :noname 3 * ['] 1+ {inner} repeat-by-execute ; {n} repeat-by-execute"
    ),
    banned=_STRAIGHT,
    limits=RowLimits(steps=30_000_000),
)
def repeat_by_execute(x: int, n: int, inner: int) -> int:
    for _ in range(n):
        x = x + 1 if inner < 0 else 3 * x + inner
    return x


@task(
    "balance-by-execute",
    tier=5,
    description="""( w1 ... wn n target -- ways ) Count the ways to put each of n weights,
    0 <= n <= 5, on the left pan, on the right pan or aside, so that left minus right is target.
    Weights are from 1 to 20, and equal ones count as different. Do it on the stacks alone, without
    branches, loops, the words for recursion or deferred words.""",
    reference=_EITHER
    + """
    \\ The word that recurs is handed its own token. Every level keeps the weights that it got.
    : none-left ( 0 target self -- 0 ways ) drop 0= negate ;
    : one-way ( weights n target self -- weights n ways ) dup execute ;
    : way ( weights n ways w target self side -- weights n ways' w target self )
      3 pick * 2 pick + over  2swap 2>r 2swap 2>r one-way  2r> -rot + swap 2r> ;
    : three-ways ( weights w n target self -- weights w n ways )
      2>r 1- swap 0 swap 2r> ( weights n ways w target self )
      -1 way  0 way  1 way  2drop -rot swap 1+ swap ;
    : weigh ( weights n target self -- weights n ways )
      2 pick ['] three-ways ['] none-left either execute ;
    : drop-one ( weights n ways self -- ways ) 2>r nip 1- 2r> dup execute ;
    : drop-none ( 0 ways self -- ways ) drop nip ;
    : drop-all ( weights n ways self -- ways ) 2 pick ['] drop-one ['] drop-none either execute ;
    : balance-by-execute ( w1 ... wn n target -- ways ) ['] weigh one-way ['] drop-all one-way ;
    """,
    examples=[(1, 3, 2, 2), (2, 2, 4, 3, 0)],
    edges=[(0, 0), (0, 1), (20, 1, -20), (1, 1, 1, 1, 1, 5, 0)],
    inputs=lambda r: (*_counted(r.cells(2, 5, 1, 6)), r.between(-7, 7)),
    banned=_STRAIGHT + _STACKS_ONLY + "defer is",
    limits=RowLimits(steps=2_000_000),
)
def balance_by_execute(*cells: int) -> int:
    *weights, _, target = cells
    return sum(sum(way) == target for way in itertools.product(*((w, 0, -w) for w in weights)))


@task(
    "bare-primes",
    tier=3,
    description="""( n -- p1 ... pk k ) Push the primes up to and including n, 0 <= n <= 100, in
    rising order, and their number. Do it on the data stack alone, without counted loops or
    division.""",
    reference="""
    : divides? ( m d -- flag ) swap begin dup 0> while over - repeat nip 0= ;
    : prime? ( m -- flag )
      2 begin 2dup dup * >= while 2dup divides? if 2drop false exit then 1+ repeat 2drop true ;
    : bare-primes ( n -- p1 ... pk k )
      0 swap 2 begin 2dup >= while ( primes k n m )
        dup prime? if rot 1+ rot 2 pick then 1+
      repeat 2drop ;
    """,
    examples=[10, 2],
    edges=[0, 1, 3, 4, 49, 97, 100],
    inputs=lambda r: r.between(0, 100),
    banned=_DATA_STACK_ONLY + bans.DIVISION,
    limits=RowLimits(steps=4_000_000),
)
def bare_primes(n: int) -> tuple[int, ...]:
    return _counted([p for p in range(2, n + 1) if all(p % d for d in range(2, p))])


@task(
    "bare-order",
    tier=4,
    description="""( p0 ... pn-1 n -- k ) The items are a permutation of 0 to n-1, 0 <= n <= 12,
    which sends i to pi. Give the least k >= 1 such that doing it k times sends every number to
    itself. Do it on the data stack alone, without counted loops.""",
    reference="""
    : gcd ( a b -- g ) begin ?dup while tuck mod repeat ;
    : cycle-length ( items n k i -- items n k i length )
      0 over begin ( items n k i length j )
        4 pick swap - 3 + pick swap 1+ swap  dup 3 pick =
      until drop ;
    : bare-order ( p0 ... pn-1 n -- k )
      1 0 begin dup 3 pick < while
        cycle-length rot 2dup gcd / * swap 1+
      repeat drop
      swap begin ?dup while rot drop 1- repeat ;
    """,
    examples=[(1, 0, 3, 4, 2, 5), (0, 1, 2)],
    edges=[0, (0, 1), (1, 2, 0, 4, 5, 6, 3, 8, 9, 10, 11, 7, 12), (1, 0, 3, 4, 5, 2, 6)],
    inputs=lambda r: _counted(r.shuffled(range(r.between(2, 12)))),
    banned=_DATA_STACK_ONLY,
)
def bare_order(*cells: int) -> int:
    items = power = list(cells[:-1])
    k = 1
    while power != sorted(items):
        power, k = [items[i] for i in power], k + 1
    return k


@task(
    "bare-next-order",
    tier=5,
    description="""( x1 ... xn n -- y1 ... yn n ) Rearrange n signed items, 0 <= n <= 7, which may
    repeat, into the next arrangement in dictionary order, where x1 is the most significant. After
    the last arrangement comes the first. Do it on the data stack alone, without counted loops.""",
    reference="""
    : tail-length ( items n -- items n k ) \\ of the longest end that never rises
      dup 1 min begin 2dup > while dup 2 + pick over 2 + pick >= while 1+ repeat then ;
    : turn-tail ( items n k -- items' n k )
      1 begin 2dup > while dup 3 + roll swap 2swap rot 1+ repeat drop ;
    : successor ( items n k -- items n k i ) \\ the first item of the tail that is above item k
      dup 1- begin dup 3 + pick 2 pick 4 + pick <= while 1- repeat ;
    : lift ( items n k i place -- items' n k i ) \\ places count from 0 at the top item
      3 + roll swap 2swap rot ;
    : lift-many ( items n k i count place -- items' n k i )
      begin over while dup 5 + roll 5 roll 5 roll 5 roll 5 roll 1- 5 roll repeat 2drop ;
    : exchange ( items n k i -- items' n k ) \\ lifts the last k + 1 items in their new order
      dup lift  2dup - 1- 2 pick 1- lift-many  over lift  dup 2 pick lift-many drop ;
    : bare-next-order ( x1 ... xn n -- y1 ... yn n )
      tail-length turn-tail 2dup > if successor exchange then drop ;
    """,
    examples=[(1, 2, 3, 3), (2, 3, 3, 1, 4), (3, 2, 1, 3)],
    edges=[0, (5, 1), (3, 2, 0, 3), (4, 4, 2), (MIN_INT, MAX_INT, 0, 3), (1, 7, 6, 5, 4, 3, 2, 7)],
    inputs=lambda r: _counted(_late_arrangement(r)),
    banned=_DATA_STACK_ONLY,
)
def bare_next_order(*cells: int) -> tuple[int, ...]:
    items = list(cells[:-1])
    for i in reversed(range(len(items))):
        rest = sorted(items[i:])
        if larger := [x for x in rest if x > items[i]]:
            rest.remove(larger[0])
            return _counted([*items[:i], larger[0], *rest])
    return _counted(sorted(items))


def _late_arrangement(r: Draw) -> list[int]:
    return r.cells(1, 3, -2, 3) + sorted(r.cells(1, 4, -2, 4), reverse=True)


@task(
    ".bare-factorial",
    tier=4,
    description="""( n -- ) Print n! in decimal, for 0 <= n <= 50, with no leading zeros and no
    space after it. 50! has 65 digits. Do it on the stacks alone.""",
    reference="""
    \\ The number lies on the stack as digits, the most significant on top, over a mark of -1.
    : scale ( -1 digits n -- -1 digits' n carry )
      over 0< if 0 exit then
      swap >r recurse over r> * + 10 /mod >r swap r> ;
    : spill ( digits n carry -- digits' ) nip begin ?dup while 10 /mod repeat ;
    : .bare-factorial ( n -- )
      >r -1 1 r> 0 ?do i 1+ scale spill loop
      begin dup 0>= while [char] 0 + emit repeat drop ;
    """,
    examples=[5, 22],
    edges=[0, 1, 21, 34, 35, 50],
    inputs=lambda r: r.between(0, 50),
    banned=bans.LOCALS + bans.MEMORY_BUT_PICTURES,
    limits=RowLimits(steps=4_000_000),
)
def bare_factorial(n: int) -> Prints:
    return Prints(str(math.factorial(n)))


@task(
    "bare-common",
    tier=5,
    description="""( a1 ... am m b1 ... bn n -- k ) The length of the longest sequence that can be
    got from both runs by leaving items out. Each run has 0 to 16 items, so trying every way takes
    too long. Do it on the stacks alone.""",
    reference="""
    \\ A row of the usual table lies on top of the b's. Each a in turn is rolled out from under
    \\ them, and the row is renewed by rolling its oldest cell out and pushing the new one.
    : renew ( bs row a n -- bs row' n )
      0 0 2 pick 0 ?do ( bs row a n diagonal left )
        2 pick 2* 3 + i - pick 4 pick = if drop 1+ else nip then
        over 2 + roll tuck max ( a n above new ) swap >r dup 2swap rot r> swap
      loop 2drop nip ;
    : bare-common ( a1 ... am m b1 ... bn n -- k )
      dup 1+ roll >r  dup 0 ?do 0 swap loop
      r> begin ?dup while >r dup 2* r@ + roll swap renew r> 1- repeat
      0 over 0 ?do rot max loop swap 0 ?do nip loop ;
    """,
    examples=[(1, 2, 3, 4, 4, 2, 4, 3, 3), (5, 1, 6, 7, 2)],
    edges=[
        (0, 0),
        (0, 3, 1),
        (3, 1, 0),
        (*_counted(list(range(16))), *_counted(list(range(15, -1, -1)))),
        _counted([0] * 16) * 2,
    ],
    inputs=lambda r: (*_counted(r.cells(1, 12, -1, 2)), *_counted(r.cells(1, 12, -1, 2))),
    banned=_STACKS_ONLY,
    limits=RowLimits(steps=2_000_000),
)
def bare_common(*cells: int) -> int:
    split = len(cells) - 1 - cells[-1]
    a, b = cells[: split - 1], cells[split:-1]
    best: dict[tuple[int, int], int] = {}
    for (i, x), (j, y) in itertools.product(enumerate(a), enumerate(b)):
        shorter = [(i - 1, j, 0), (i, j - 1, 0), (i - 1, j - 1, x == y)]
        best[i, j] = max(best.get((p, q), 0) + gain for p, q, gain in shorter)
    return max(best.values(), default=0)


@task(
    "numeral-less",
    tier=3,
    description="""( m n -- k ) A numeral is an execution token ( x f -- y ) that executes the token
    f ( x -- x' ) some number of times, here at most 20. Given two numerals, make the numeral for
    m's number less n's, or for 0 if that is negative. Every numeral so made stays valid. The word
    is never called while a definition is being compiled. Do it without branches, loops or the words
    for recursion.""",
    reference=_EITHER
    + """
    : number-of ( numeral -- n ) 0 ['] 1+ rot execute ;
    : once-more ( x f -- x' f ) dup >r execute r> ;
    : lengthen ( n -- n-1 ) dup 0> ['] once-more ['] noop either compile, 1- ;
    : numeral-less { m n -- k }
      :noname m number-of n number-of - ['] lengthen m execute drop postpone drop postpone ; ;
    """,
    examples=[(5, 2, 0), (1, 3, 0), (4, 1, 2)],
    edges=[(0, 0, 0), (20, 0, 1), (3, 3, 0)],
    inputs=lambda r: (r.between(2, 12), r.between(0, 5), r.between(0, 4)),
    snippet=lambda *numbers: (
        ": apply 0 ?do dup >r execute r> loop drop ; "
        + spaced(f":noname {n} apply ; constant n{i}" for i, n in enumerate(numbers))
        + "\nn0 n1 numeral-less dup n2 numeral-less 1 ' 2* rot execute 0 ' 1- 3 roll execute"
    ),
    banned=_STRAIGHT,
)
def numeral_less(a: int, b: int, c: int) -> tuple[int, int]:
    return 1 << max(0, a - b - c), min(0, b - a)
