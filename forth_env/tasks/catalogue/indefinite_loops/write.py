"""Indefinite loops: searches, sequences that run until they settle, and small machines."""

import math
from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from itertools import count, takewhile

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Address, Category, Prints, signed
from forth_env.tasks.bans import LOCALS, MEMORY
from forth_env.tasks.draw import Draw

task = Category("indefinite-loops")


def _dotted(numbers: list[int]) -> Prints:
    return Prints("".join(f"{n} " for n in numbers))


@task(
    "double-past",
    tier=0,
    description="""( n limit -- m ) Keep doubling n for as long as it is not above limit, and leave
        the result. 1 <= n <= 1000 and 0 <= limit <= 1000000.""",
    reference=": double-past ( n limit -- m ) swap begin 2dup >= while 2* repeat nip ;",
    examples=[(3, 20), (1, 100)],
    edges=[(5, 5), (5, 4), (5, 40), (1, 0)],
    inputs=lambda r: (r.between(1, 1000), r.between(0, 1_000_000)),
)
def double_past(n: int, limit: int) -> int:
    return n << (limit // n).bit_length()


@task(
    "length-to-zero",
    tier=0,
    description="( addr -- n ) Count the cells that come before the first zero cell at addr.",
    reference="""
        : length-to-zero ( addr -- n ) 0 begin 2dup cells + @ while 1+ repeat nip ;""",
    examples=[Address([4, 7, 0]), Address([1, 2, 3, 0, 5])],
    edges=[Address([0]), Address([0, 3, 0]), Address([256, -1, 0])],
    inputs=lambda r: Address([*r.cells(1, 15, -12, 12), 0]),
)
def length_to_zero(cells: list[int]) -> int:
    return cells.index(0)


@task(
    "collatz-steps",
    tier=1,
    description="""( n -- steps ) Halve n if it is even, or else replace it by 3n+1. How many such
        steps does it take to reach 1? 1 <= n <= 1000.""",
    reference="""
        : collatz-steps ( n -- steps )
          0 swap begin dup 1 > while dup 1 and if 3 * 1+ else 2/ then swap 1+ swap repeat drop ;""",
    examples=[6, 7],
    edges=[1, 2, 27],
    inputs=lambda r: r.between(1, 1000),
)
def collatz_steps(n: int) -> int:
    steps = 0
    while n != 1:
        n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
    return steps


@task(
    "gcd",
    tier=1,
    description="""( a b -- g ) The greatest common divisor of two numbers from 0 to 99999. If one
        of them is 0, it is the other.""",
    reference=": gcd ( a b -- g ) begin ?dup while tuck mod repeat ;",
    examples=[(12, 18), (7, 5)],
    edges=[(0, 0), (9, 0), (0, 9), (7, 7), (75025, 46368)],
    inputs=lambda r: ((k := r.between(1, 30)) * r.between(1, 3000), k * r.between(1, 3000)),
)
def gcd(a: int, b: int) -> int:
    return math.gcd(a, b)


@task(
    "strip-factor",
    tier=1,
    description="""( n p -- m k ) Divide n by p for as long as that leaves no remainder. Leave what
        remains of n, and the number of divisions. n is not 0 but may be negative; p >= 2.""",
    reference="""
        : strip-factor ( n p -- m k ) { p }
          0 begin over p mod 0= while 1+ swap p / swap repeat ;""",
    examples=[(40, 2), (-75, 5)],
    edges=[(1, 2), (7, 7), (7, 3), (MIN_INT, 2)],
    inputs=lambda r: ((p := r.between(2, 12)) ** r.between(0, 9) * (r.between(-99, 99) or 1), p),
)
def strip_factor(n: int, p: int) -> tuple[int, int]:
    k = next(k for k in count() if n % p ** (k + 1))
    return n // p**k, k


@task(
    "months-to-repay",
    tier=1,
    description="""( debt payment -- months ) Each month the debt first grows by a hundredth of
        itself, rounded down, and then payment is taken off. After how many months is it 0 or less?
        0 <= debt <= 10000 and 150 <= payment <= 900.""",
    reference="""
        : months-to-repay ( debt payment -- months ) { payment }
          0 swap begin dup 0> while dup 100 / + payment - swap 1+ swap repeat drop ;""",
    examples=[(1000, 500), (99, 150)],
    edges=[(0, 150), (1, 150), (200, 202), (200, 201), (10000, 150), (9900, 151)],
    inputs=lambda r: (r.between(0, 10000), r.between(150, 900)),
)
def months_to_repay(debt: int, payment: int) -> int:
    months = 0
    while debt > 0:
        debt, months = debt * 101 // 100 - payment, months + 1
    return months


@task(
    "sum-to-sentinel",
    tier=1,
    description="""( 0 x1 ... xn -- sum ) Add up the stack items down to and including the nearest
        0, and leave the sum in their place. n may be 0. Anything below that 0 stays.""",
    reference="""
        : sum-to-sentinel ( 0 x1 ... xn -- sum ) 0 begin swap ?dup while + repeat ;""",
    examples=[(0, 1, 2, 3), (9, 0, 5, -2)],
    edges=[0, (4, 0), (0, 7, 3, -3)],
    inputs=lambda r: (0, *r.cells(1, 9, -12, 12)),
)
def sum_to_sentinel(*stack: int) -> tuple[int, ...]:
    terms = list(takewhile(bool, reversed(stack)))
    return (*stack[: -len(terms) - 1], sum(terms))


@task(
    "persistence",
    tier=2,
    description="""( n -- digit steps ) Replace n by the product of its decimal digits until a
        single digit remains. Leave that digit and the number of replacements. n is not
        negative.""",
    reference="""
        : digit-product ( n -- p ) 1 swap begin 10 /mod -rot * swap ?dup 0= until ;
        : persistence ( n -- digit steps )
          0 begin over 9 > while swap digit-product swap 1+ repeat ;""",
    examples=[39, 7, 25],
    edges=[0, 9, 10, 277777788888899],
    inputs=lambda r: int(r.text(2, 6, "1123466778899")),
)
def persistence(n: int) -> tuple[int, int]:
    steps = 0
    while n > 9:
        n, steps = math.prod(map(int, str(n))), steps + 1
    return n, steps


@task(
    "happy?",
    tier=2,
    description="""( n -- flag ) Keep replacing n by the sum of the squares of its decimal digits.
        Leave -1 if that ever gives 1, and 0 if it goes round for ever without.
        1 <= n <= 100000.""",
    reference="""
        : square-digits ( n -- sum ) 0 swap begin 10 /mod -rot dup * + swap ?dup 0= until ;
        : happy? ( n -- flag ) begin dup 1 <> over 4 <> and while square-digits repeat 1 = ;""",
    examples=[19, 20],
    edges=[1, 2, 4, 7, 89, 100000],
    inputs=lambda r: r.choice(
        [r.between(1, 100000), int("".join(r.shuffled(r.choice(["1112", "2030", "97", "3790"]))))]
    ),
)
def is_happy(n: int) -> bool:
    seen = set()
    while n not in seen:
        seen.add(n)
        n = sum(int(digit) ** 2 for digit in str(n))
    return n == 1


@task(
    ".factors",
    tier=2,
    description="""( n -- ) Print the prime factors of n in rising order, with repeats, each
        followed by one space. For 1 print nothing. 1 <= n <= 200000, so trying every divisor up
        to n is too slow.""",
    reference="""
        : .factors ( n -- )
          2 begin 2dup dup * >= while
            2dup mod if 1+ else dup . tuck / swap then
          repeat drop
          dup 1 > if . else drop then ;""",
    examples=[12, 221],
    edges=[1, 2, 4, 49, 65536, 199999],
    inputs=lambda r: r.between(1, 400) * r.between(1, 500),
)
def print_factors(n: int) -> Prints:
    factors = []
    while n > 1:
        factors.append(next((p for p in range(2, math.isqrt(n) + 1) if n % p == 0), n))
        n //= factors[-1]
    return _dotted(factors)


def _continued_fraction(p: int, q: int) -> list[int]:
    return [p // q, *_continued_fraction(q, p % q)] if q else []


@task(
    ".continued-fraction",
    tier=2,
    description="""( p q -- ) Print the terms of the continued fraction of p/q, each followed by one
        space. A term is the floor of the number; if a fractional part remains, its reciprocal gives
        the further terms. -9999 <= p <= 9999 and 1 <= q <= 9999.""",
    reference="""
        : .continued-fraction ( p q -- ) begin tuck /mod . dup 0= until 2drop ;""",
    examples=[(415, 93), (-7, 3)],
    edges=[(0, 5), (6, 3), (1, 9), (-1, 2)],
    inputs=lambda r: (r.between(-9999, 9999), r.between(1, 9999)),
)
def print_continued_fraction(p: int, q: int) -> Prints:
    return _dotted(_continued_fraction(p, q))


@task(
    "insertion-point",
    tier=2,
    description="""( addr n x -- index ) The n cells are in non-decreasing order. Leave the index of
        the first that is at least x, or n if there is none. 0 <= n <= 20.""",
    reference="""
        : insertion-point { addr n x -- index }
          0 n begin 2dup < while
            2dup + 2/ dup cells addr + @ x < if 1+ rot drop swap else nip then
          repeat drop ;""",
    examples=[([1, 3, 3, 8], 3), ([1, 3, 3, 8], 9)],
    edges=[([], 4), ([5], 5), ([5], 6), ([MIN_INT, MAX_INT], 1)],
    inputs=lambda r: (sorted(r.cells(1, 20, -9, 9)), r.between(-10, 10)),
)
def insertion_point(cells: list[int], x: int) -> int:
    return bisect_left(cells, x)


@task(
    "multiplicative-order",
    tier=2,
    description="""( a m -- k ) The least k >= 1 for which a to the power k leaves remainder 1 when
        divided by m, or 0 if there is none. 0 <= a <= 999 and 2 <= m <= 200.""",
    reference="""
        : multiplicative-order { a m -- k }
          1 a m mod begin dup 1 <> while
            over m = if 2drop 0 exit then
            a * m mod swap 1+ swap
          repeat drop ;""",
    examples=[(2, 7), (6, 9), (10, 17)],
    edges=[(0, 2), (1, 2), (8, 7), (2, 197), (14, 7)],
    inputs=lambda r: (r.between(0, 999), r.between(2, 200)),
)
def multiplicative_order(a: int, m: int) -> int:
    return next(k for k in count(1) if pow(a, k, m) == 1) if math.gcd(a, m) == 1 else 0


@task(
    ".zeckendorf",
    tier=2,
    description="""( n -- ) Print n as a sum of Fibonacci numbers (1, 2, 3, 5, 8, ...), all
        different and no two consecutive, largest first, joined by `+` with no spaces.
        1 <= n <= 100000.""",
    reference="""
        : fibonacci-floor ( n -- f ) >r 1 2 begin dup r@ <= while tuck + repeat r> 2drop ;
        : .zeckendorf ( n -- ) begin dup fibonacci-floor dup 0 .r - ?dup while '+' emit repeat ;""",
    examples=[100, 13],
    edges=[1, 2, 4, 75024, 75025],
    inputs=lambda r: r.between(1, 10 ** r.between(2, 5)),
)
def print_zeckendorf(n: int) -> Prints:
    fibonacci, terms = [1, 2], []
    while fibonacci[-1] < n:
        fibonacci.append(sum(fibonacci[-2:]))
    for f in reversed(fibonacci):
        if f <= n:
            terms.append(str(f))
            n -= f
    return Prints("+".join(terms))


@task(
    "kaprekar-steps",
    tier=3,
    description="""( n -- steps ) Write n, 0 to 9999, with four digits, using leading zeros. One
        step replaces it by those digits in falling order minus those digits in rising order. Leave
        the number of steps until it is 6174, or -1 if it never is.""",
    reference="""
        : sort2 ( a b -- low high ) 2dup min -rot max ;
        : sort4 ( a b c d -- lowest low high highest )
          sort2 2swap sort2 rot sort2 >r >r sort2 r> sort2 r> ;
        : kaprekar ( n -- n2 )
          10 /mod 10 /mod 10 /mod sort4 { a b c d } d a - 999 * c b - 90 * + ;
        : kaprekar-steps ( n -- steps )
          0 begin over 6174 <> while
            over 0= if 2drop -1 exit then
            swap kaprekar swap 1+
          repeat nip ;""",
    examples=[3524, 2111, 5555],
    edges=[0, 1, 6174, 1467, 9999, 1000],
    inputs=lambda r: r.between(0, 9999),
)
def kaprekar_steps(n: int) -> int:
    for steps in range(8):
        if n == 6174:
            return steps
        rising = "".join(sorted(f"{n:04}"))
        n = int(rising[::-1]) - int(rising)
    return -1


@task(
    ".egyptian",
    tier=3,
    description="""( p q -- ) Print p/q as a greedy sum: first its whole part, unless that is 0, and
        then, while anything remains, the largest fraction `1/d` that does not exceed what remains.
        Join the terms with ` + `. 1 <= p <= 60 and 1 <= q <= 24. Every d fits in a cell.""",
    reference="""
        : reduce ( p q -- p2 q2 ) 2dup begin ?dup while tuck mod repeat tuck / -rot / swap ;
        : .unit { p q -- p2 q2 }
          q p + 1- p / { d } ." 1/" d 0 .r  p d * q - q d * reduce ;
        : .egyptian ( p q -- )
          2dup < if .unit else tuck /mod 0 .r swap then
          begin over while ."  + " .unit repeat 2drop ;""",
    examples=[(5, 6), (7, 3), (4, 13)],
    edges=[(1, 1), (6, 3), (2, 4), (1, 24), (8, 17), (22, 23)],
    inputs=lambda r: (r.between(1, r.choice([15, 60])), r.between(2, 24)),
)
def print_egyptian(p: int, q: int) -> Prints:
    terms, rest = [str(p // q)] * (p >= q), Fraction(p % q, q)
    while rest:
        d = math.ceil(1 / rest)
        terms.append(f"1/{d}")
        rest -= Fraction(1, d)
    return Prints(" + ".join(terms))


@task(
    ".farey",
    tier=3,
    description="""( n k -- ) Of all fractions in lowest terms from 0/1 to 1/1 whose denominator is
        at most n, print the k smallest in rising order, or all if there are fewer. Write each as
        `p/q` followed by one space. 1 <= n <= 12 and 0 <= k <= 30.""",
    reference="""
        : successor { a b c d n -- c d e f } n b + d / { k } c d k c * a - k d * b - ;
        : .farey { n k -- }
          0 1 1 n begin 2over <= k 0> and while
            2over swap 0 .r '/' emit .  n successor  k 1- to k
          repeat 2drop 2drop ;""",
    examples=[(3, 9), (5, 4)],
    edges=[(1, 0), (1, 1), (1, 5), (4, 6), (4, 7)],
    inputs=lambda r: (r.between(2, 12), r.between(1, 30)),
)
def print_farey(n: int, k: int) -> Prints:
    pairs = [(p, q) for q in range(1, n + 1) for p in range(q + 1) if math.gcd(p, q) == 1]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    return Prints("".join(f"{p}/{q} " for p, q in pairs[:k]))


@task(
    "reverse-and-add",
    tier=3,
    description="""( n -- palindrome steps ) Until n reads the same backwards in decimal, add to it
        the number with its digits reversed. Leave the palindrome and the number of additions. If a
        sum reaches 1000000000 first, palindrome or not, leave that sum and -1 instead.
        0 <= n <= 99999.""",
    reference="""
        : mirror ( n -- m ) 0 swap begin ?dup while 10 /mod -rot swap 10 * + swap repeat ;
        : reverse-and-add ( n -- palindrome steps )
          0 begin over dup mirror <> while
            swap dup mirror + dup 1000000000 >= if nip -1 exit then swap 1+
          repeat ;""",
    examples=[57, 121, 196],
    edges=[0, 10, 89, 99999, 167, 177, 739],
    inputs=lambda r: r.between(10, 10 ** r.between(3, 5) - 1),
)
def reverse_and_add(n: int) -> tuple[int, int]:
    steps = 0
    while str(n) != str(n)[::-1]:
        n, steps = n + int(str(n)[::-1]), steps + 1
        if n >= 10**9:
            return n, -1
    return n, steps


@task(
    ".mediant-path",
    tier=3,
    description="""( p q -- ) Search for p/q between the bounds 0/1 and 1/0. Take the mediant of the
        bounds, (a+c)/(b+d) for a/b and c/d, and stop if it equals p/q. If p/q is smaller, move `L`
        and make the mediant the upper bound; otherwise move `R` and make it the lower. Print each
        run of equal moves as its letter and its length, with no spaces. p and q are from 1 to 10^18
        and may share a factor, so a run can be far too long to walk.""",
    reference="""
        : .run ( a b letter -- a2 ) emit swap 1- swap /mod 0 .r 1+ ;
        : .mediant-path ( p q -- )
          begin 2dup <> while
            2dup > if tuck 'R' .run swap else over 'L' .run then
          repeat 2drop ;""",
    examples=[(3, 5), (7, 2), (2, 8)],
    edges=[(1, 1), (9, 9), (1, 10**18), (10**18, 1), (10**18, 10**18 - 1)],
    inputs=lambda r: (r.between(1, 10 ** r.between(1, 12)), r.between(1, 10 ** r.between(1, 12))),
)
def print_mediant_path(p: int, q: int) -> Prints:
    runs = _continued_fraction(p, q)
    runs[-1] -= 1
    return Prints("".join(f"{'RL'[i % 2]}{n}" for i, n in enumerate(runs) if n))


@task(
    "jump-escape",
    tier=3,
    description="""( addr n -- jumps ) Start at index 0 of an array of n cells, 0 <= n <= 10. A jump
        moves by the offset in the current cell, and then changes the cell just left: down by 1 if
        it was 3 or more, otherwise up by 1. Count the jumps until the index is outside the array,
        on either side, and leave the array as they changed it.""",
    reference="""
        : jump ( addr -- offset ) dup @ tuck 3 < if 1 else -1 then swap +! ;
        : jump-escape { addr n -- jumps }
          0 0 begin dup n u< while dup cells addr + jump + swap 1+ swap repeat drop ;""",
    examples=[[0, 3, 0, 1, -3], [1, -2]],
    edges=[[], [0], [-1], [3, 0, 0, -3], [2, 9, -2]],
    inputs=lambda r: [r.between(-i, 4) for i in range(r.between(2, 10))],
    writes=[0],
)
def jump_escape(offsets: list[int]) -> int:
    at = jumps = 0
    while 0 <= at < len(offsets):
        offset = offsets[at]
        offsets[at] += -1 if offset >= 3 else 1
        at, jumps = at + offset, jumps + 1
    return jumps


@task(
    "rho-shape",
    tier=3,
    description="""( x c m -- tail period ) The sequence that starts with x and goes on by
        x -> (x*x + c) mod m ends up in a cycle. Leave the number of terms before the first that is
        in the cycle, and the length of the cycle. 1 <= m <= 3000, and x and c are from 0 to m-1.
        Locals are allowed, but `to` is not.""",
    reference="""
        : advance { x c m -- x2 } x x * c + m mod ;
        : rho-shape { x c m -- tail period }
          x x begin c m advance c m advance swap c m advance swap 2dup = until
          drop x 0 >r
          begin 2dup <> while c m advance swap c m advance r> 1+ >r repeat
          0 >r begin c m advance r> 1+ >r 2dup = until
          2drop 2r> ;""",
    examples=[(3, 1, 10), (2, 0, 7)],
    edges=[(0, 0, 1), (1, 0, 9), (0, 1, 2), (2, 0, 256)],
    inputs=lambda r: (r.between(0, (m := r.between(2, 3000)) - 1), r.between(0, m - 1), m),
    banned=MEMORY,
)
def rho_shape(x: int, c: int, m: int) -> tuple[int, int]:
    seen: dict[int, int] = {}
    while x not in seen:
        seen[x] = len(seen)
        x = (x * x + c) % m
    return seen[x], len(seen) - seen[x]


@task(
    "nth-smooth",
    tier=3,
    description="""( p q n -- x ) List in rising order, without repeats, the numbers p^i * q^j for
        i, j >= 0. Leave the n-th; the first is 1. p and q are from 2 to 9 and may be equal or share
        a factor. 1 <= n <= 60, and x is below 2^59.""",
    reference="""
        create found 60 cells allot
        : pass { x addr factor -- addr2 } addr dup @ factor * x = if cell+ then ;
        : nth-smooth { p q n -- x }
          found found found { by-p by-q last }
          1 begin dup last ! n 1 > while
            drop by-p @ p * by-q @ q * min
            dup by-p p pass to by-p  dup by-q q pass to by-q
            last cell+ to last  n 1- to n
          repeat ;""",
    examples=[(2, 3, 7), (4, 6, 5)],
    edges=[(2, 2, 59), (2, 4, 30), (9, 3, 30), (7, 5, 1), (9, 8, 60), (4, 8, 40)],
    inputs=lambda r: (r.between(2, 9), r.choice([5, 6, 7]), r.between(2, 21)),
)
def nth_smooth(p: int, q: int, n: int) -> int:
    waiting = {1}
    for _ in range(n):
        x = min(waiting)
        waiting = waiting - {x} | {x * p, x * q}
    return x


def _fractran(r: Draw) -> tuple[list[int], int, int]:
    parts = [1, 2, 3, 4, 5, 6, 7, 9, 10, 15]
    program = [n for _ in range(r.between(1, 4)) for n in r.shuffled(parts)[:2]]
    return program, 2 ** r.between(0, 4) * 3 ** r.between(0, 3) * r.between(1, 7), r.between(1, 11)


@task(
    "run-fractran",
    tier=4,
    description="""( addr n x limit -- x2 steps ) The n cells, an even number, are positive
        fractions as numerator, denominator, not always in lowest terms. A step multiplies x by the
        first fraction that gives a whole number. Stop when none does or after limit steps, 0 to 12,
        and leave x and the steps made. Every x is positive and fits in a signed cell, but x times a
        numerator may not, even for a fraction that is passed over.""",
    reference="""
        : step { addr n x -- x2 | 0 }
          addr n cells bounds ?do
            x i @ um* i cell+ @ ud/mod drop swap 0= if unloop exit then drop
          2 cells +loop 0 ;
        : run-fractran { addr n x limit -- x2 steps }
          0 begin dup limit < while addr n x step ?dup while to x 1+ repeat then x swap ;""",
    examples=[([3, 2], 72, 10), ([5, 6, 2, 4], 24, 2)],
    edges=[
        ([], 5, 3),
        ([3, 2], 8, 0),
        ([6, 4], 2, 5),
        ([1000, 1024], 2**62, 3),
        ([1000, 7, 1, 2], 2**62, 4),
        ([15, 25], 5**27, 2),
    ],
    inputs=_fractran,
)
def run_fractran(program: list[int], x: int, limit: int) -> tuple[int, int]:
    fractions = list(zip(program[::2], program[1::2], strict=True))
    for steps in range(limit):
        whole = [x * p // q for p, q in fractions if x * p % q == 0]
        if not whole:
            return x, steps
        x = whole[0]
    return x, limit


def _subleq(r: Draw) -> tuple[list[int], int]:
    size = r.between(2, 5)
    data = range(3 * size, 3 * size + 3)
    memory = []
    for i in range(size):
        source = r.choice([*data, r.between(0, 3 * size)])
        target = r.choice([*data, *data, -1, -1, r.between(-2, 3 * size + 3)])
        memory += [source, target, r.choice([3 * i + 3, 3 * r.between(-1, size - 1), 0])]
    return memory + r.cells(3, 3, -4, 9), r.between(3, 25)


@task(
    "run-subleq",
    tier=4,
    description="""( addr n limit -- steps ) Run a one-instruction machine whose memory is the n
        cells, changing them in place. pc starts at 0. An instruction is the cells a, b, c at pc. If
        b is -1, print mem[a] and a space, and add 3 to pc. Otherwise subtract mem[a] from mem[b];
        then set pc to c, as read before the subtraction, if the result is 0 or less, or else add 3.
        Stop after limit instructions (0 to 25), or before one whose three cells are not all in
        memory, whose a is not in 0..n-1, or whose b is not in -1..n-1. Leave the number run.""",
    reference="""
        0 value memory
        0 value size
        : mem ( index -- addr ) cells memory + ;
        : runnable? { pc -- flag }
          pc 0< pc 3 + size > or if false exit then
          pc mem @ size u<  pc 1+ mem @ -1 size within and ;
        : step { pc -- pc2 }
          pc mem @ mem @  pc 1+ mem @  pc 2 + mem @ { x b c }
          b 0< if x . pc 3 + exit then
          x negate b mem +!  b mem @ 0> if pc 3 + else c then ;
        : run-subleq ( addr n limit -- steps ) { limit }
          to size to memory
          0 0 begin over limit < over runnable? and while step swap 1+ swap repeat drop ;""",
    examples=[([9, -1, 0, 10, 9, -1, 11, 11, 0, 3, 1, 0], 20), ([3, 3, 0, 7], 4)],
    edges=[
        ([], 5),
        ([0, 0], 5),
        ([0, 0, 0], 0),
        ([2, 2, 3, 0, -1, 0], 4),
        ([3, 0, 0], 5),
        ([0, 3, 0], 5),
        ([0, -2, 0], 5),
        ([-1, 0, 0], 5),
        ([9, 10, 3, 10, 10, 6, 10, 9, 0, 7, 1, 9], 11),
    ],
    inputs=_subleq,
    writes=[0],
)
def run_subleq(memory: list[int], limit: int) -> Prints:
    pc, steps, output = 0, 0, ""
    while steps < limit and 0 <= pc <= len(memory) - 3:
        a, b, c = memory[pc : pc + 3]
        if not (0 <= a < len(memory) and -1 <= b < len(memory)):
            break
        pc, steps = pc + 3, steps + 1
        if b == -1:
            output += f"{memory[a]} "
        else:
            memory[b] -= memory[a]
            pc = c if memory[b] <= 0 else pc
    return Prints(output, steps)


@task(
    "pell",
    tier=4,
    description="""( d -- x y ) The smallest positive x and y with x*x - d*y*y = 1, or 0 0 if there
        are none. 1 <= d <= 270. Both fit in a signed cell, but their squares may not, and y can be
        far too large to find by counting.""",
    reference="""
        : root ( n -- floor ) 0 begin 2dup 1+ dup * >= while 1+ repeat nip ;
        : extend ( older newer a -- newer newest ) over * rot + ;
        : pell { d -- x y }
          d root { r }
          r r * d = if 0 0 exit then
          0 1 r true { m q a odd }
          0 1 1 0 begin
            a extend 2swap a extend 2swap
            q a * m - to m  d m m * - q / to q  r m + q / to a
            odd 0= to odd
          odd q 1 = and until
          nip rot drop ;""",
    examples=[2, 7, 9],
    edges=[1, 3, 13, 61, 109, 181, 241, 256],
    inputs=lambda r: r.between(1, 270),
)
def pell(d: int) -> tuple[int, int]:
    root = math.isqrt(d)
    if root * root == d:
        return 0, 0
    x, y, k = 1, 0, 1
    while k != 1 or not y:
        m = next(m for m in range(root, root - abs(k), -1) if (x + y * m) % k == 0)
        x, y, k = (x * m + d * y) // abs(k), (x + y * m) // abs(k), (m * m - d) // k
    return x, y


@task(
    "run-tag-system",
    tier=4,
    description="""( rules u1 word u2 limit -- steps ) rules is three non-empty strings of up to 4
        letters, joined by `/`: the productions of `a`, `b` and `c`. A step looks at the first
        letter of the word, removes the first two letters, and appends that first letter's
        production. Stop when the word has fewer than two letters, starts with `h`, or after limit
        steps, 0 to 40. Print the final word and leave the steps made. The word starts with 0 to 8
        letters, and only a, b, c and h occur.""",
    reference="""
        create queue 200 allot
        : production ( rules u letter -- addr u2 )
          'a' ?do '/' scan 1 /string loop 2dup '/' scan nip - ;
        : append { addr u more n -- addr u2 } more addr u + n move addr u n + ;
        : live? ( addr u -- flag ) 1 > swap c@ 'h' <> and ;
        : run-tag-system { rules n word u limit -- steps }
          0 { steps } queue 0 word u append
          begin 2dup live? steps limit < and while
            over c@ >r 2 /string rules n r> production append
            steps 1+ to steps
          repeat type steps ;""",
    examples=[("bc/a/aaa", "aaa", 4), ("ccbh/cca/cc", "baa", 30)],
    edges=[
        ("a/b/c", "", 5),
        ("a/b/c", "a", 5),
        ("a/b/c", "hab", 5),
        ("a/b/c", "abc", 0),
        ("aaaa/b/c", "aaaaaaaa", 40),
    ],
    inputs=lambda r: (
        "/".join(r.text(1, 4, "aaabbbccch") for _ in range(3)),
        r.text(2, 8, "abc"),
        r.between(1, 40),
    ),
)
def run_tag_system(rules: str, word: str, limit: int) -> Prints:
    productions, steps = dict(zip("abc", rules.split("/"), strict=True)), 0
    while len(word) >= 2 and word[0] != "h" and steps < limit:
        word, steps = word[2:] + productions[word[0]], steps + 1
    return Prints(word, steps)


@task(
    "ant-escape",
    tier=4,
    description="""( board x y -- board2 steps ) Bit 8*y+x of board is a square of an 8 by 8 grid,
        with y growing downwards. An ant stands at (x, y), both 0 to 7, facing up. In one step it
        turns a quarter clockwise on a 0 or anticlockwise on a 1, flips that bit, and moves one
        square forward. Leave the board and the number of steps once it has left the grid.""",
    reference="""
        : inside? ( x y -- flag ) or 8 u< ;
        : spot ( x y -- mask ) 8 * + 1 swap lshift ;
        : turn ( dx dy flag -- dx2 dy2 ) if swap negate else negate swap then ;
        : ant-escape ( board x y -- board2 steps )
          0 >r 0 -1 2swap
          begin 2dup inside? while
            2dup 2>r spot 3 roll 2dup xor >r and turn r> -rot
            2dup r> + swap r> + swap r> 1+ >r
          repeat 2drop 2drop r> ;""",
    examples=[(0, 7, 3), (0, 0, 0), (6, 1, 0)],
    edges=[(0, 4, 4), (-1, 4, 4), (MIN_INT, 7, 7), (0, 0, 7)],
    inputs=lambda r: (r.between(MIN_INT, MAX_INT), r.between(1, 6), r.between(1, 6)),
    banned=LOCALS + MEMORY,
)
def ant_escape(board: int, x: int, y: int) -> tuple[int, int]:
    heading = steps = 0
    while 0 <= x < 8 and 0 <= y < 8:
        heading += -1 if board >> (8 * y + x) & 1 else 1
        board ^= 1 << (8 * y + x)
        dx, dy = [(0, -1), (1, 0), (0, 1), (-1, 0)][heading % 4]
        x, y, steps = x + dx, y + dy, steps + 1
    return board, steps


@task(
    "round-robin",
    tier=4,
    description="""( arrivals bursts n quantum -- ) Schedule n jobs, 1 <= n <= 6, on one processor.
        Two cell arrays give each job's arrival time (0 to 30, non-decreasing) and the time it needs
        (1 to 9). Jobs join a queue as they arrive, in index order. The job at the front runs for
        quantum (1 to 4) or until it is done. If it is not done it rejoins the queue, behind every
        job that has arrived by then, that instant included. With an empty queue the processor
        waits. As each job ends, print its 0-based index, `@`, the time and a space. bursts may be
        overwritten.""",
    reference="""
        create queue 64 allot
        variable front
        variable back
        : enqueue ( job -- ) queue back @ + c! 1 back +! ;
        : dequeue ( -- job ) queue front @ + c@ 1 front +! ;
        : waiting? ( -- flag ) front @ back @ < ;
        : admit { arrivals n job now -- job2 }
          job begin dup n < while dup cells arrivals + @ now <= while dup enqueue 1+ repeat then ;
        : round-robin { arrivals bursts n quantum -- }
          0 front ! 0 back ! 0 0 { coming now }
          begin waiting? coming n < or while
            waiting? 0= if
              arrivals coming cells + @ to now  arrivals n coming now admit to coming
            then
            dequeue dup cells bursts + { job left }
            left @ quantum min dup negate left +! now + to now
            arrivals n coming now admit to coming
            left @ if job enqueue else job 0 .r '@' emit now . then
          repeat ;""",
    examples=[(Address([0, 1]), Address([5, 2]), 2, 2), (Address([2, 9]), Address([3, 1]), 2, 4)],
    edges=[
        (Address([0]), Address([1]), 1, 1),
        (Address([0, 2]), Address([3, 1]), 2, 2),
        (Address([4] * 6), Address([9] * 6), 6, 1),
    ],
    inputs=lambda r: (
        Address(sorted(r.cells(n := r.between(2, 6), n, 0, r.choice([8, 30])))),
        Address(r.cells(n, n, 1, 9)),
        n,
        r.between(1, 4),
    ),
)
def round_robin(arrivals: list[int], bursts: list[int], n: int, quantum: int) -> Prints:
    queue = [(arrivals[job], False, job) for job in range(n)]
    now, output = 0, ""
    while queue:
        ready, _, job = min(queue)
        queue.remove(min(queue))
        now = max(now, ready) + min(quantum, bursts[job])
        bursts[job] -= quantum
        if bursts[job] > 0:
            queue.append((now, True, job))
        else:
            output += f"{job}@{now} "
    return Prints(output)


def _tape_program(r: Draw) -> tuple[str, str, int]:
    pieces = ["+", "++", "-", ">", "<", ".", ".", ",", "x", "[-]", "[->+<]", "[.-]", "[>]", "[,.]"]
    parts = [r.choice(pieces) for _ in range(r.between(2, 6))]
    cut = r.between(0, len(parts))
    body = "".join(parts[:cut])
    code = f"{r.text(0, 3, '++,-')}[{body}-]{''.join(parts[cut:])}."
    return code, r.text(0, 3), r.between(30, 90)


@task(
    "run-tape",
    tier=5,
    description="""( code u1 input u2 limit -- steps ) Run a program on a ring of 8 bytes, all 0 at
        first. `>` and `<` move the pointer round the ring; `+` and `-` change its byte modulo 256;
        `.` prints the byte in decimal and a space; `,` sets it to the next input character, or to 0
        if none is left. `[` goes on after its matching `]` if the byte is 0, and `]` goes on after
        its matching `[` if it is not. Brackets balance and nest. Each of these eight commands that
        is run is one step; other characters are skipped. Stop at the end of the code or after limit
        steps, 0 to 100, and leave the steps made.""",
    reference="""
        create tape 8 allot
        variable head
        2variable unread
        : byte ( -- addr ) head @ 7 and tape + ;
        : bump ( n -- ) byte c@ + byte c! ;
        : read ( -- char ) unread 2@ dup if over c@ -rot 1 /string unread 2! else nip then ;
        : nesting ( addr -- n ) c@ dup ']' = swap '[' = - ;
        : partner ( addr -- addr2 )
          dup nesting dup { direction }
          begin ?dup while swap direction + tuck nesting + repeat ;
        : obey ( addr -- addr2 )
          dup c@ case
            '>' of 1 head +! endof
            '<' of -1 head +! endof
            '+' of 1 bump endof
            '-' of -1 bump endof
            '.' of byte c@ . endof
            ',' of read byte c! endof
            '[' of byte c@ 0= if partner then endof
            ']' of byte c@ if partner then endof
          endcase ;
        : command? ( addr -- flag ) c@ s" <>+-.,[]" rot scan nip 0> ;
        : run-tape ( code u1 input u2 limit -- steps ) { limit }
          unread 2! tape 8 erase over + { end }
          0 swap begin over limit < over end < and while
            dup command? if obey swap 1+ swap then 1+
          repeat drop ;""",
    examples=[("++[.-]", "", 50), (",>,<. >-.", "A", 50), ("+[]", "", 9)],
    edges=[
        ("", "", 5),
        ("+.", "", 0),
        ("[[.]+.]-.", "", 20),
        ("+>>>>>>>>.<<<<.<<<<.", "", 40),
        ("++[>++[>+<-]<-]>>.", "", 100),
        ("-+.,.,.,.", "hi", 20),
        ("-[.x,-<-]<.", "kmo", 60),
        ("+[[->+<][->+<].-]x++[->+<].", "eqm", 88),
    ],
    inputs=_tape_program,
)
def run_tape(code: str, text: str, limit: int) -> Prints:
    commands = [c for c in code if c in "<>+-.,[]"]
    partner, opened = {}, []
    for i, c in enumerate(commands):
        if c == "[":
            opened.append(i)
        elif c == "]":
            partner[i] = opened.pop()
            partner[partner[i]] = i
    tape, unread, output = [0] * 8, iter(text.encode()), ""
    pc = head = steps = 0
    while pc < len(commands) and steps < limit:
        c = commands[pc]
        head = (head + (c == ">") - (c == "<")) % 8
        tape[head] = next(unread, 0) if c == "," else (tape[head] + (c == "+") - (c == "-")) % 256
        if c == ".":
            output += f"{tape[head]} "
        if c == ("]" if tape[head] else "["):
            pc = partner[pc]
        pc, steps = pc + 1, steps + 1
    return Prints(output, steps)


def _turing_machine(r: Draw) -> tuple[str, int]:
    states = "ABCD"[: r.between(2, 4)]
    rules = [
        r.choice("011") + r.choice("LR") + r.choice(states * 3 + "H")
        for _ in range(len(states) * 2)
    ]
    return " ".join(rules), r.between(5, 60)


@task(
    "run-turing",
    tier=5,
    description="""( table u limit -- steps ) Run a Turing machine on an endless tape of 0s,
        starting in state A. The table is three-character rules separated by single spaces, for
        state A reading 0, A reading 1, B reading 0, and so on up to at most D. A rule is the digit
        to write, `L` or `R` to move, and the next state. Stop in state `H` or after limit steps, 0
        to 60. Print the tape from the leftmost to the rightmost square that the head has been on,
        its last one included, with that last square's digit in square brackets. Leave the steps
        made.""",
    reference="""
        create tape 128 allot
        : rule ( table state digit -- addr ) '0' - swap 'A' - 2* + 4 * + ;
        : .tape { low high head -- }
          high 1+ low do i head = if '[' emit i c@ emit ']' emit else i c@ emit then loop ;
        : run-turing { table u limit -- steps }
          tape 128 '0' fill
          tape 64 + dup dup 'A' { low high head state }
          0 begin dup limit < state 'H' <> and while
            table state head c@ rule
            count head c!
            count 'L' = if -1 else 1 then head + to head
            c@ to state
            low head min to low  high head max to high  1+
          repeat low high head .tape ;""",
    examples=[("1RB 1LB 1LA 1RH", 20), ("1LA 0RH", 3)],
    edges=[("1RH 1RH", 0), ("0RH 1LA", 5), ("1RA 1RA", 60), ("1LA 1LA", 60)],
    inputs=_turing_machine,
)
def run_turing(table: str, limit: int) -> Prints:
    rules, tape = list(map(tuple, table.split())), defaultdict[int, int](int)
    state, head, steps = "A", 0, 0
    while state != "H" and steps < limit:
        digit, move, state = rules[2 * "ABCD".index(state) + tape[head]]
        tape[head] = int(digit)
        head, steps = head + (1 if move == "R" else -1), steps + 1
    squares = sorted({*tape, head})
    return Prints("".join(f"[{tape[i]}]" if i == head else str(tape[i]) for i in squares), steps)


def _grid_program(r: Draw) -> tuple[str, int, int]:
    width, height = r.between(4, 7), r.between(1, 4)
    size = width * height - 2
    grid = r.text(2, 2, "123456789") + r.text(size, size, "012579+-*::~$....<>^vv_|# @")
    return grid, width, r.between(15, 50)


@task(
    "run-grid",
    tier=5,
    description="""( grid u width limit -- ) Run a program laid out in rows of width characters,
        with no separators. The pointer starts at the top left heading right. A step obeys the
        character under it and then moves one place, wrapping round at every edge. The program has
        its own stack of wrapping cells, and popping it when empty gives 0. A digit pushes its
        value. `+` `-` `*` pop b, pop a and push a+b, a-b, a*b. `:` pops a value and pushes it
        twice, `~` pops b, pops a and pushes b then a, `$` pops, and `.` pops and prints in decimal
        with a space. `>` `<` `^` `v` set the heading. `_` pops, heading right on 0 and otherwise
        left; `|` pops, heading down on 0 and otherwise up. `#` moves one extra place, and a space
        does nothing. Stop at `@` or after limit steps, 0 to 50.""",
    reference="""
        create items 104 cells allot
        variable held
        2variable heading
        : push ( x -- ) items held @ cells + ! 1 held +! ;
        : pop ( -- x ) held @ if -1 held +! items held @ cells + @ else 0 then ;
        : obey ( char -- )
          dup '0' - 10 u< if '0' - push exit then
          case
            '+' of pop pop + push endof
            '-' of pop pop swap - push endof
            '*' of pop pop * push endof
            ':' of pop dup push push endof
            '~' of pop pop swap push push endof
            '$' of pop drop endof
            '.' of pop . endof
            '>' of 1 0 heading 2! endof
            '<' of -1 0 heading 2! endof
            '^' of 0 -1 heading 2! endof
            'v' of 0 1 heading 2! endof
            '_' of pop if -1 else 1 then 0 heading 2! endof
            '|' of 0 pop if -1 else 1 then heading 2! endof
          endcase ;
        : advance ( x y -- x2 y2 ) heading 2@ rot + -rot + swap ;
        : run-grid { grid u width limit -- }
          0 held ! 1 0 heading 2!
          0 0 begin
            2dup width * swap width mod + u mod grid + c@
            dup '@' <> limit 0> and
          while
            dup obey '#' = if advance then advance  limit 1- to limit
          repeat drop 2drop ;""",
    examples=[("92-:*.@", 7, 20), ("3>:.v@|:-<", 5, 12), ("12v.@.", 3, 9)],
    edges=[
        ("1.", 2, 0),
        (".", 1, 3),
        ("<@.3#", 5, 9),
        ("12~..5~..@", 10, 20),
        ("12$.34+.@", 9, 20),
        ("0|7. 5   .  ", 4, 9),
        ("1|7. .   5  ", 4, 9),
        ("50_.@", 5, 9),
        ("^ . 8 ", 2, 7),
        ("687:..7~.|", 5, 45),
        ("78<.*$:|77> ~+", 7, 30),
        ("14<v05-.|>^^7~1>.0", 6, 37),
        ("62-v|$~7.^ _.:9.", 4, 46),
    ],
    inputs=_grid_program,
)
def run_grid(grid: str, width: int, limit: int) -> Prints:
    headings = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}
    stack, output = [0] * (2 * limit + 2), ""
    x, y, dx, dy = 0, 0, 1, 0
    for _ in range(limit):
        c = grid[y * width + x]
        a, b = stack[-2:]
        if c == "@":
            break
        if c.isdigit():
            stack.append(int(c))
        elif c in "+-*:~":
            stack[-2:] = {"+": [a + b], "-": [a - b], "*": [a * b], ":": [a, b, b], "~": [b, a]}[c]
        elif c in "$._|":
            stack.pop()
            output += f"{signed(b)} " * (c == ".")
            c = {"_": "><", "|": "v^"}.get(c, "  ")[signed(b) != 0]
        dx, dy = headings.get(c, (dx, dy))
        stride = 2 if c == "#" else 1
        x, y = (x + stride * dx) % width, (y + stride * dy) % (len(grid) // width)
    return Prints(output)
