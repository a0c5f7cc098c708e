"""Integer arithmetic, from formulas through rounding and overflow to numbers of many cells."""

import math
from datetime import date, timedelta
from fractions import Fraction

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, signed, unsigned
from forth_env.tasks.bans import DIVISION, FLOATS, MULTIPLICATION
from forth_env.tasks.draw import Draw

task = Category("arithmetic")

_EPOCH = date(1970, 1, 1)


def _double(n: int) -> tuple[int, int]:
    return n, n >> 64


def _joined(*limbs: int) -> int:
    return sum(unsigned(limb) << 64 * i for i, limb in enumerate(limbs))


def _split(n: int, count: int) -> list[int]:
    return [signed(n >> 64 * i) for i in range(count)]


def _wide(r: Draw) -> int:
    return r.between(MIN_INT, MAX_INT)


def _limbs(r: Draw, shortest: int, longest: int) -> list[int]:
    count = r.between(shortest, longest)
    return [r.choice([_wide(r), _wide(r), r.cell(), -1, 0]) for _ in range(count)]


def _divisor(r: Draw, largest: int) -> int:
    return r.between(1, largest) * r.choice([-1, 1])


@task(
    "add-squares",
    tier=0,
    description="( a b -- n ) The square of a plus the square of b. Both are within -999..999.",
    reference=": add-squares ( a b -- n ) dup * swap dup * + ;",
    examples=[(3, 4), (-2, 7)],
    edges=[(0, 0)],
    inputs=lambda r: (r.between(-999, 999), r.between(-999, 999)),
)
def add_squares(a: int, b: int) -> int:
    return a * a + b * b


@task(
    "to-seconds",
    tier=0,
    description="( hours minutes seconds -- total ) The length of a duration in seconds.",
    reference=": to-seconds ( hours minutes seconds -- total ) rot 60 * rot + 60 * + ;",
    examples=[(1, 2, 3), (0, 10, 0)],
    edges=[(0, 0, 0)],
    inputs=lambda r: (r.between(0, 99), r.between(0, 59), r.between(0, 59)),
)
def to_seconds(hours: int, minutes: int, seconds: int) -> int:
    return 3600 * hours + 60 * minutes + seconds


@task(
    "fahrenheit",
    tier=1,
    description="""( celsius -- f ) Convert a temperature from -273 to 999 degrees: nine fifths of
    it, plus 32, rounded toward negative infinity.""",
    reference=": fahrenheit ( celsius -- f ) 9 5 */ 32 + ;",
    examples=[100, 37, -1],
    edges=[0, -40, -18, -273],
    inputs=lambda r: r.between(-273, 999),
)
def fahrenheit(celsius: int) -> int:
    return (9 * celsius + 160) // 5


@task(
    "split-seconds",
    tier=1,
    description="""( total -- days hours minutes seconds ) Split a non-negative number of seconds so
    that hours is below 24, and minutes and seconds are below 60.""",
    reference="""
    : split-seconds ( total -- days hours minutes seconds )
      86400 /mod swap 3600 /mod swap 60 /mod swap ;
    """,
    examples=[93784, 59],
    edges=[0, 60, 3600, 86399, 86400],
    inputs=lambda r: r.between(0, 10**7),
)
def split_seconds(total: int) -> tuple[int, ...]:
    return total // 86400, total // 3600 % 24, total // 60 % 60, total % 60


@task(
    "ceiling-divide",
    tier=1,
    description="""( a b -- q ) a divided by b, rounded toward positive infinity. Both are within
    -999..999, and b is not zero.""",
    reference=": ceiling-divide ( a b -- q ) swap negate swap / negate ;",
    examples=[(7, 2), (-7, 2), (6, -3)],
    edges=[(0, 5), (1, 999), (-1, -999), (8, 4), (7, -2)],
    inputs=lambda r: (r.between(-999, 999), _divisor(r, 12)),
)
def ceiling_divide(a: int, b: int) -> int:
    return math.ceil(a / b)


@task(
    "clock-add",
    tier=1,
    description="""( hour n -- hour' ) The hour that a clock face shows n hours later. Hours run
    from 1 to 12, and n is within -999..999.""",
    reference=": clock-add ( hour n -- hour' ) + 1- 12 mod 1+ ;",
    examples=[(10, 5), (3, -3)],
    edges=[(12, 0), (12, 1), (11, 1), (1, -25)],
    inputs=lambda r: (r.between(1, 12), r.between(-999, 999)),
)
def clock_add(hour: int, n: int) -> int:
    return (hour + n) % 12 or 12


@task(
    "gaussian-multiply",
    tier=1,
    description="""( a b c d -- re im ) The product of the complex numbers a + bi and c + di. All
    four are within -99..99.""",
    reference=": gaussian-multiply { a b c d -- re im } a c * b d * -  a d * b c * + ;",
    examples=[(1, 2, 3, 4), (0, 1, 0, 1)],
    edges=[(0, 0, 5, 6)],
    inputs=lambda r: tuple(r.cells(4, 4)),
)
def gaussian_multiply(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    product = complex(a, b) * complex(c, d)
    return int(product.real), int(product.imag)


@task(
    "truncating-divmod",
    tier=2,
    description="""( a b -- r q ) Divide as C does: q is rounded toward zero, and a = q*b + r.
    a is any cell; b is neither 0 nor -1.""",
    reference=": truncating-divmod ( a b -- r q ) >r s>d r> sm/rem ;",
    examples=[(7, 2), (-7, 2), (7, -2)],
    edges=[(0, -3), (-6, 3), (-7, -2), (MIN_INT, 7), (MAX_INT, MIN_INT), (MIN_INT, 1)],
    inputs=lambda r: (r.cell(), r.between(2, 99) * r.choice([-1, 1])),
)
def truncating_divmod(a: int, b: int) -> tuple[int, int]:
    q = math.trunc(Fraction(a, b))
    return a - q * b, q


@task(
    "euclidean-divmod",
    tier=2,
    description="""( a b -- r q ) Divide so that a = q*b + r and 0 <= r < |b|, whatever the signs.
    Both are within -9999..9999, and b is not zero.""",
    reference="""
    : euclidean-divmod ( a b -- r q ) tuck abs /mod rot 0< if negate then ;
    """,
    examples=[(7, -2), (-7, 2), (-7, -2)],
    edges=[(0, -3), (6, -3), (-6, -3), (5, 1), (5, -1), (-1, 9999)],
    inputs=lambda r: (r.between(-9999, 9999), _divisor(r, 30)),
)
def euclidean_divmod(a: int, b: int) -> tuple[int, int]:
    r = a % abs(b)
    return r, (a - r) // b


@task(
    "scale-ppm",
    tier=2,
    description="""( amount ppm -- part ) That many millionths of the amount, exactly, rounded
    toward negative infinity. The amount is any cell, and ppm is from 0 to 1000000.""",
    reference=": scale-ppm ( amount ppm -- part ) m* 1000000 fm/mod nip ;",
    examples=[(5000, 250000), (-1, 1), (4 * 10**18, 500000)],
    edges=[(MAX_INT, 10**6), (MIN_INT, 10**6), (MIN_INT, 999999), (MAX_INT, 0)],
    inputs=lambda r: (r.choice([r.cell(), _wide(r)]), r.between(0, 10**6)),
)
def scale_ppm(amount: int, ppm: int) -> int:
    return amount * ppm // 10**6


@task(
    "sum-range",
    tier=2,
    description="""( low high -- sum ) The sum of all integers from low to high, both included, or 0
    if low is greater than high. Both are within -4e9..4e9, too far apart to count through.""",
    reference="""
    : sum-range ( low high -- sum ) 2dup + -rot swap - 1+ 0 max 2 */ ;
    """,
    examples=[(1, 100), (5, 2), (-3, 10**9)],
    edges=[(7, 7), (8, 7), (9, 7), (0, 4 * 10**9), (-4 * 10**9, 5), (-4 * 10**9, 4 * 10**9)],
    inputs=lambda r: (r.between(-4 * 10**9, 10**9), r.between(-(10**9), 4 * 10**9)),
)
def sum_range(low: int, high: int) -> int:
    return (high * (high + 1) - low * (low - 1)) // 2 if low <= high else 0


@task(
    "double-dot",
    tier=2,
    description="""( a b c d -- dsum ) a*b - c*d as a signed double-cell number, high cell on top.
    The four inputs are any signed cells.""",
    reference=": double-dot ( a b c d -- dsum ) m* 2swap m* 2swap d- ;",
    examples=[(2, 3, 4, 5), (2**40, 2**40, 1, 1)],
    edges=[(MIN_INT, MIN_INT, MIN_INT, MAX_INT), (0, 0, 0, 0)],
    inputs=lambda r: tuple(r.cell() for _ in range(4)),
)
def double_dot(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    return _double(a * b - c * d)


@task(
    "multiples-between",
    tier=2,
    description="""( low high k -- n ) How many multiples of k lie from low to high, both included.
    k is positive, and low <= high. Both ends are within -1e15..1e15, too far apart to count.""",
    reference=": multiples-between { low high k -- n } high k /  low 1- k / - ;",
    examples=[(1, 10, 3), (-6, 6, 3), (5, 10**12, 10)],
    edges=[(0, 0, 7), (1, 6, 7), (-7, -7, 7), (-6, -1, 7), (7, 14, 7), (8, 13, 7), (-3, 3, 1)],
    inputs=lambda r: (*sorted(r.cell() >> 14 for _ in range(2)), r.between(1, 12)),
)
def multiples_between(low: int, high: int, k: int) -> int:
    return len(range(low + -low % k, high + 1, k))


@task(
    "add-fractions",
    tier=2,
    description="""( a b c d -- top bottom ) a/b + c/d in lowest terms, with a positive bottom; zero
    is 0 1. All inputs are within -99..99, and b and d are not zero.""",
    reference="""
    : gcd ( a b -- g ) begin ?dup while tuck mod repeat ;
    \\ Floored remainders give the divisor the sign of the bottom.
    : reduce ( top bottom -- top' bottom' ) 2dup gcd tuck / >r / r> ;
    : add-fractions { a b c d -- top bottom } a d * c b * +  b d * reduce ;
    """,
    examples=[(1, 6, 1, 3), (1, -2, 1, 5)],
    edges=[(1, 2, -1, 2), (0, -3, 0, 4), (3, -1, 4, -1), (1, 2, 1, -2)],
    inputs=lambda r: (r.between(-99, 99), _divisor(r, 24), r.between(-99, 99), _divisor(r, 24)),
)
def add_fractions(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    return (Fraction(a, b) + Fraction(c, d)).as_integer_ratio()


@task(
    "divide-half-even",
    tier=3,
    description="""( a b -- q ) a divided by b, rounded to the nearest integer; an exact half goes
    to the even neighbour. a is any cell, and b is any positive cell.""",
    reference="""
    : divide-half-even { a b -- q }
      a b /mod { r q }  r b r - = if q 1 and else r b r - > negate then q + ;
    """,
    examples=[(5, 2), (7, 2), (-8, 3)],
    edges=[
        *[(-5, 2), (-7, 2), (1, 2), (-1, 2), (0, 1), (MAX_INT, 2), (MIN_INT, 1), (MAX_INT, 1)],
        *[(MAX_INT - 1, MAX_INT), (MIN_INT, MAX_INT), (2**62, MAX_INT), (2**62 - 1, MAX_INT)],
    ],
    inputs=lambda r: (r.cell(), r.choice([2, 4, 6, r.between(1, 20)])),
)
def divide_half_even(a: int, b: int) -> int:
    return round(Fraction(a, b))


@task(
    "floor-average",
    tier=3,
    description="""( addr n -- mean ) The exact mean of an array of 1 to 12 signed cells, rounded
    toward negative infinity. The cells have any value, so their sum may not fit in a cell.""",
    reference="""
    : floor-average { addr n -- mean } 0. n 0 do addr i cells + @ m+ loop n fm/mod nip ;
    """,
    examples=[[1, 2, 4], [-1, 0], [MAX_INT, MAX_INT - 2]],
    edges=[[MIN_INT], [MIN_INT] * 3, [MAX_INT] * 12, [MIN_INT, MAX_INT]],
    inputs=lambda r: _limbs(r, 2, 7),
)
def floor_average(cells: list[int]) -> int:
    return sum(cells) // len(cells)


@task(
    "power-mod",
    tier=3,
    description="""( base exponent m -- u ) base to the power of exponent, modulo m. All three are
    unsigned and may use all 64 bits; m is not zero. Anything to the power 0 is 1, before it is
    reduced.""",
    reference="""
    : times-mod ( a b m -- u ) >r um* r> um/mod drop ;
    : power-mod { b e m -- u }
      1 1 m times-mod  b 1 m times-mod to b
      begin e while
        e 1 and if b m times-mod then  b b m times-mod to b  e 1 rshift to e
      repeat ;
    """,
    examples=[(2, 10, 1000), (3, 10**18, 10**18 + 9)],
    edges=[(0, 0, 7), (5, 0, 1), (0, 5, 7), (-1, -1, -2), (-1, 1, 10), (-1, 2, 3)],
    inputs=lambda r: (r.cell(), r.cell(), r.cell() or 1),
)
def power_mod(base: int, exponent: int, m: int) -> int:
    return pow(unsigned(base), unsigned(exponent), unsigned(m))


@task(
    "saturating-subtract",
    tier=3,
    description="""( a b -- n ) a - b for any signed cells. A difference that does not fit in a cell
    gives the largest or the most negative cell, whichever is nearer.""",
    reference="""
    -1 1 rshift constant largest
    : saturating-subtract ( a b -- n )
      >r s>d r> s>d d-  over 0< over = if drop else nip largest xor then ;
    """,
    examples=[(5, 8), (MAX_INT, -1)],
    edges=[(0, MIN_INT), (-1, MIN_INT), (MIN_INT, 1), (MIN_INT, MIN_INT), (-2, MAX_INT), (4, 4)],
    inputs=lambda r: (_wide(r), _wide(r)),
)
def saturating_subtract(a: int, b: int) -> int:
    return max(MIN_INT, min(MAX_INT, a - b))


@task(
    "day-number",
    tier=3,
    description="""( year month day -- n ) Days from 1 January 1970 to a valid Gregorian date in the
    years 1 to 9999, negative for earlier dates. A leap year is divisible by 4, but not by 100
    unless also by 400; that rule holds for all these years.""",
    reference="""
    : days-before ( year -- n ) dup 365 * over 4 / + over 100 / - swap 400 / + ;
    \\ Years that start in March end with their leap day.
    : day-number { year month day -- n }
      year 12 * month + 3 - 12 /mod days-before  swap 153 * 2 + 5 / +  day + 719469 - ;
    """,
    examples=[(1970, 1, 1), (2000, 3, 1), (1969, 12, 25)],
    edges=[(1, 1, 1), (9999, 12, 31), (1900, 3, 1), (2000, 2, 29), (2100, 2, 28), (5606, 2, 1)]
    + [(2023, month, 28) for month in range(1, 13)],
    inputs=lambda r: (r.between(1, 9999), r.between(1, 12), r.between(1, 28)),
)
def day_number(year: int, month: int, day: int) -> int:
    return (date(year, month, day) - _EPOCH).days


@task(
    "modular-inverse",
    tier=3,
    description="""( a m -- x ) The x from 1 to m - 1 for which a*x leaves the remainder 1 when
    divided by m, or 0 if there is none. a is any signed cell, and m is from 2 to 2^62.""",
    reference="""
    : modular-inverse { a m -- x }
      0 1 { x next-x }  m a m mod
      begin ?dup while tuck /mod next-x * x swap -  next-x to x  to next-x repeat
      1 = if x m mod else 0 then ;
    """,
    examples=[(3, 7), (4, 6), (-2, 10**12 + 1)],
    edges=[(0, 5), (1, 2), (5, 5), (-1, 2**62), (MIN_INT, 3), (MAX_INT, 2**62)],
    inputs=lambda r: (r.cell(), 2 + abs(r.cell() >> 2)),
)
def modular_inverse(a: int, m: int) -> int:
    return pow(a, -1, m) if math.gcd(a, m) == 1 else 0


@task(
    "q32-multiply",
    tier=3,
    description="""( a b -- c ) Multiply two signed fixed-point numbers with 32 fraction bits, so
    that the cell n stands for n / 2^32. Round to the nearest such number, a half toward positive
    infinity. The result always fits.""",
    reference="""
    : q32-multiply ( a b -- c ) m* $80000000 m+  32 lshift swap 32 rshift or ;
    """,
    examples=[(3 << 31, 2 << 32), (-(1 << 32), 12345), (3, 1 << 31)],
    edges=[(-3, 1 << 31), (1, 2**31 - 1), (-1, 2**31 + 1), (MIN_INT, 1 << 32), (MAX_INT, 1 << 32)],
    inputs=lambda r: (r.between(-(2**47), 2**47), r.between(-(2**46), 2**46)),
)
def q32_multiply(a: int, b: int) -> int:
    return (a * b + 2**31) // 2**32


@task(
    "root-floor",
    tier=3,
    description="""( ud -- u ) The square root, rounded down, of an unsigned double-cell number
    (high cell on top) that may use all 128 bits. The result is unsigned.""",
    reference="""
    : root-floor { low high -- u }
      0 64 0 do
        dup 1 63 i - lshift or  low high 2 pick dup um* du< if drop else nip then
      loop ;
    """,
    examples=[(99, 0), (0, 1)],
    edges=[(0, 0), (1, 0), (3, 0), (4, 0), (-1, 0), (-1, -1), (1, -2), (0, -2)],
    inputs=lambda r: tuple(_split(unsigned(r.cell()) ** 2 + r.between(-1, 1), 2)),
)
def root_floor(low: int, high: int) -> int:
    return math.isqrt(_joined(low, high))


@task(
    "saturating-power",
    tier=4,
    description="""( base exponent -- n ) base to the power of exponent, or, if that does not fit in
    a signed cell, the largest or the most negative cell according to its true sign. The base is any
    signed cell, the exponent any non-negative one, and 0 to the power 0 is 1.""",
    reference="""
    -1 1 rshift constant largest
    : saturating* ( a b -- n ) m* over 0< over = if drop else nip 0< largest xor then ;
    : saturating-power { b e -- n }
      1  e 64 > if e 1 and 64 + else e then 0 ?do b saturating* loop ;
    """,
    examples=[(3, 4), (10, 19), (-2, 63)],
    edges=[
        *[(0, 0), (0, MAX_INT), (1, MAX_INT), (-1, MAX_INT), (-1, 10**18), (2, 62), (2, 63)],
        *[(-2, 64), (-2, 65), (-2, 10**18), (2, 100), (MIN_INT, 1), (MIN_INT, 2), (-3, 39)],
        *[(3037000499, 2), (3037000500, 2), (2**32, 2), (-(2**21), 3), (MAX_INT, 0)],
    ],
    inputs=lambda r: (r.between(-40, 40), r.between(1, 30)),
)
def saturating_power(base: int, exponent: int) -> int:
    power: int = base ** min(exponent, 100 + exponent % 2)
    return max(MIN_INT, min(MAX_INT, power))


@task(
    "wide-by-halves",
    tier=4,
    description="""( a b -- d ) The full product of two signed cells as a signed double-cell number,
    high cell on top. The only multiplication on offer is the single-cell `*`.""",
    reference="""
    : halves ( u -- low high ) dup $FFFFFFFF and swap 32 rshift ;
    : unsigned-high ( u1 u2 -- high )
      halves rot halves { a0 a1 b0 b1 }
      a0 b0 * 32 rshift a1 b0 * + halves  swap a0 b1 * + 32 rshift +  a1 b1 * + ;
    : wide-by-halves { a b -- d } a b *  a b unsigned-high  a 0< b and -  b 0< a and - ;
    """,
    examples=[(-3, 5), (2**40, 2**40 + 1)],
    edges=[(0, -1), (-1, -1), (MIN_INT, MIN_INT), (MIN_INT, MAX_INT), (MAX_INT, MAX_INT), (1, -1)],
    inputs=lambda r: (_wide(r), r.choice([_wide(r), r.cell()])),
    banned=(MULTIPLICATION - "* cells th")
    + FLOATS
    + "d+ d- m+ 2+! +to dnegate ?dnegate dabs d2* dlshift drshift darshift drol dror",
)
def wide_by_halves(a: int, b: int) -> tuple[int, int]:
    return _double(a * b)


@task(
    "civil-date",
    tier=4,
    description="""( n -- year month day ) The Gregorian date n days after 1 January 1970. n is
    within -1e12..1e12, too far to count through. A leap year is divisible by 4, but not by 100
    unless also by 400. The rule holds for all years, and year 1 comes after years 0, -1 and so
    on.""",
    reference="""
    : take-periods ( days length most -- days' n ) >r 2dup / r> min dup >r * - r> ;
    \\ Years that start in March end with their leap day.
    : march-year ( n -- day year )
      719468 + 146097 /mod 400 * >r  36524 3 take-periods 100 * >r
      1461 /mod 4 * >r  365 3 take-periods  r> + r> + r> + ;
    : civil-date ( n -- year month day )
      march-year 12 * swap 5 * 2 + 153 /mod swap 5 / 1+ >r  + 2 + 12 /mod swap 1+ r> ;
    """,
    examples=[0, 11016, -719529],
    edges=[-1, 58, 59, 789, 790, 11015, 11017, -25509, -25508, 47540, 47541, 10**12, -(10**12)],
    inputs=lambda r: r.cell() >> 24,
)
def civil_date(n: int) -> tuple[int, int, int]:
    cycles, days = divmod(n, 146097)
    day = _EPOCH + timedelta(days)
    return day.year + 400 * cycles, day.month, day.day


def _congruences(r: Draw) -> tuple[int, ...]:
    shared, x = r.between(1, 12), r.between(0, 2**62)
    m, n = (shared * r.between(1, r.choice([20, 10**8])) for _ in range(2))
    return x % m, m, (x + r.chance(0.3)) % n, n


@task(
    "combine-congruences",
    tier=4,
    description="""( a m b n -- x ) The least non-negative x that leaves the remainder a when
    divided by m and b when divided by n, or -1 if there is none. m and n are from 1 to 2e9 and may
    have common factors; 0 <= a < m and 0 <= b < n.""",
    reference="""
    : bezout ( m n -- g x ) \\ m*x = g, modulo n
      1 0 { x next-x }
      begin ?dup while tuck /mod next-x * x swap -  next-x to x  to next-x repeat x ;
    : combine-congruences { a m b n -- x }
      m n bezout { g x }  b a - g /mod swap if drop -1 exit then
      x * n g / mod m * a + ;
    """,
    examples=[(2, 3, 3, 5), (1, 4, 2, 6), (3, 4, 5, 6)],
    edges=[(0, 1, 0, 1), (4, 7, 4, 7), (4, 7, 5, 7), (0, 1, 8, 9), (1, 2 * 10**9, 0, 1999999999)],
    inputs=_congruences,
)
def combine_congruences(a: int, m: int, b: int, n: int) -> int:
    g = math.gcd(m, n)
    if a % g != b % g:
        return -1
    return (b + n * pow(n // g, -1, m // g) * ((a - b) // g)) % math.lcm(m, n)


def _factors(r: Draw) -> tuple[list[int], ...]:
    a, b = _limbs(r, 1, 4), _limbs(r, 1, 4)
    return a, b, r.cells(len(a) + len(b), len(a) + len(b))


@task(
    "limbs-multiply",
    tier=4,
    description="""( a na b nb product np -- ) Multiply two unsigned big numbers. Each is an array
    of 1 to 4 cells in base 2^64, least significant first. Fill all np = na + nb cells of the third
    array, which holds junk at first, with the product in the same form.""",
    reference="""
    : add-row { a n factor row -- }
      0 n 0 do
        0 a i cells + @ factor um* d+  row i cells + @ 0 d+  swap row i cells + !
      loop row n cells + ! ;
    : limbs-multiply { a na b nb product np -- }
      product np cells erase
      nb 0 do a na b i cells + @ product i cells + add-row loop ;
    """,
    examples=[([6], [7], [9, 9]), ([-1, 1], [2], [5, 5, 5])],
    edges=[([-1] * 4, [-1] * 4, [1] * 8), ([0], [0, 0], [3, 2, 1])],
    inputs=_factors,
    writes=[2],
)
def limbs_multiply(a: list[int], b: list[int], product: list[int]) -> None:
    product[:] = _split(_joined(*a) * _joined(*b), len(product))


@task(
    "apportion",
    tier=4,
    description="""( addr n total -- ) Share out total (0 to 1e18) in proportion to an array of 1 to
    8 weights (0 to 1e18, not all zero), replacing each weight by its share. Each first gets
    total * weight / sum of weights, rounded down. What is left goes, one unit each, to those with
    the largest remainders in that division, and among equal remainders to the earlier ones.""",
    reference="""
    create remainders 8 cells allot
    : remainder ( index -- addr ) cells remainders + ;
    : neediest ( n -- index ) 0 swap 0 do i remainder @ over remainder @ > if drop i then loop ;
    : apportion { addr n total -- }
      0 n 0 do addr i cells + @ + loop { sum }
      total n 0 do
        addr i cells + @ total um* sum um/mod  swap i remainder !  dup addr i cells + !  -
      loop
      0 ?do n neediest  dup remainder on  cells addr + 1 swap +! loop ;
    """,
    examples=[([1, 1, 1], 100), ([5, 3, 2], 7)],
    edges=[
        ([4], 9),
        ([3, 0, 3], 0),
        ([0, 1, 1], 1),
        ([10**18] * 8, 10**18 - 1),
        ([1] * 8, 7),
        ([3, 3], 475550404630768953),
    ],
    inputs=lambda r: (
        r.cells(2, 8, 1, r.choice([3, 50, 10**18])),
        r.between(1, r.choice([99, 10**18])),
    ),
    writes=[0],
)
def apportion(weights: list[int], total: int) -> None:
    parts = [divmod(total * weight, sum(weights)) for weight in weights]
    left = total - sum(share for share, _ in parts)
    lucky = sorted(range(len(parts)), key=lambda i: -parts[i][1])[:left]
    weights[:] = [share + (i in lucky) for i, (share, _) in enumerate(parts)]


@task(
    "double-divmod",
    tier=5,
    description="""( d1 d2 -- drem dquot ) Floored division of one signed double-cell number by
    another: the remainder is zero or has the sign of d2. Each double has its high cell on top and
    may use all 128 bits. d2 is not zero, and the quotient always fits.""",
    reference="""
    \\ The quotient's bits enter the dividend from the right as its own bits leave on the left.
    : shift-in ( rem quot -- rem' quot' ) dup >r d2* 2swap d2* r> 0< negate m+ 2swap ;
    : unsigned-divmod { nl nh dl dh -- udrem udquot }
      0. nl nh 128 0 do
        shift-in  2over dl dh du< 0= if 1 m+ 2swap dl dh d- 2swap then
      loop ;
    : double-divmod { nl nh dl dh -- drem dquot }
      nl nh dabs dl dh dabs unsigned-divmod
      nh dh xor 0< if
        dnegate  2over or if -1 m+ 2swap dnegate dl dh dabs d+ 2swap then
      then
      dh 0< if 2swap dnegate 2swap then ;
    """,
    examples=[(7, 0, -2, -1), (5, 3, 0, 1)],
    edges=[
        *[(0, 0, -5, -1), (-6, -1, 3, 0), (0, MIN_INT, 1, 0), (0, MIN_INT, 0, MIN_INT)],
        *[(-1, MAX_INT, 0, MIN_INT), (0, MIN_INT, -1, MAX_INT), (-1, -1, 0, 1), (0, -3, 0, 2)],
        *[(-1, MAX_INT, -1, -1), (0, 6, 0, -2), (1, -3, 0, 1), (1, 1, -2, -1), (-1, -2, 0, 2)],
    ],
    inputs=lambda r: (_wide(r), r.cell(), r.cell() or 1, r.choice([0, -1, r.cell() >> 30])),
    banned=DIVISION,
)
def double_divmod(low1: int, high1: int, low2: int, high2: int) -> tuple[int, ...]:
    q, r = divmod((high1 << 64) + unsigned(low1), (high2 << 64) + unsigned(low2))
    return *_double(r), *_double(q)


@task(
    "floor-sum",
    tier=5,
    description="""( n m a b -- d ) The sum, for i from 0 to n - 1, of (a*i + b) / m rounded toward
    negative infinity, as a signed double-cell number with the high cell on top. n is from 0 to 1e9,
    too many to count through; m is from 1 to 1e9; a and b are within -1e9..1e9.""",
    reference="""
    \\ Take out the whole parts, then count the remaining lattice points with the axes exchanged.
    : floor-sum { n m a b -- d }
      0. begin
        a m /mod swap to a  n n 1- * 2/ m* d+
        b m /mod swap to b  n m* d+
        a n * b + m /mod to n to b  a m to a to m
      n 0= until ;
    """,
    examples=[(4, 10, 6, 3), (3, 2, -1, 0), (10**9, 7, 10**9, 5)],
    edges=[(0, 5, 3, 9), (1, 5, 3, -9), (10**9, 1, -(10**9), -(10**9)), (10**9, 7, 0, 20)],
    inputs=lambda r: (
        r.between(1, r.choice([50, 10**9, 10**9])),
        r.between(1, r.choice([50, 10**9])),
        *r.cells(2, 2, -(10**9), 10**9),
    ),
)
def floor_sum(n: int, m: int, a: int, b: int) -> tuple[int, int]:
    def total(n: int, m: int, a: int, b: int) -> int:
        whole = a // m * n * (n - 1) // 2 + b // m * n
        a, b = a % m, b % m
        top = (a * (n - 1) + b) // m
        return whole + (top * (n - 1) - total(top, a, m, m - b - 1) if top > 0 else 0)

    return _double(total(n, m, a, b))


def _long_division(r: Draw) -> tuple[list[int], list[int]]:
    divisor = _limbs(r, 1, 3)
    return _limbs(r, len(divisor), 3), divisor if any(divisor) else [3]


@task(
    "limbs-remainder",
    tier=5,
    description="""( a na b nb -- ) Replace the big number a by its remainder when divided by b.
    Each is unsigned, an array of 1 to 3 cells in base 2^64, least significant first, and may have
    leading zero cells. b is not zero, and nb <= na. All na cells of a hold the result.""",
    reference="""
    \\ A quad is two doubles, the less significant one first.
    : limb { addr n index -- u } index n < if addr index cells + @ else 0 then ;
    : quad@ { addr n -- quad } 4 0 do addr n i limb loop ;
    : shift-in ( quad bit -- quad' ) >r d2* 2 pick 0< negate m+  2swap d2* r> m+ 2swap ;
    : quad- ( quad1 quad2 -- quad3 )
      { b0 b1 b2 b3 }  b2 b3 d-  2over b0 b1 du< m+  2swap b0 b1 d- 2swap ;
    : limbs-remainder { a na b nb -- }
      b nb quad@ { b0 b1 b2 b3 }
      0. 0. 0 na 64 * 1- do
        a i 6 rshift cells + @ i 63 and rshift 1 and shift-in
        2over 2over b0 b1 b2 b3 quad-  dup 0< if 2drop 2drop else 2rot 2drop 2rot 2drop then
      -1 +loop
      0 3 do i na < if a i cells + ! else drop then -1 +loop ;
    """,
    examples=[([100], [7]), ([5, 3], [0, 1]), ([0, 0, 1], [10])],
    edges=[
        *[([0], [5]), ([-1, -1, -1], [-1, -1, -1]), ([-2, -1, -1], [-1, -1, -1])],
        *[([-1, -1, -1], [1, 0, 0]), ([0, 0, MIN_INT], [1, MIN_INT]), ([-1, -1, -1], [-1, 0, 1])],
        *[([0, 0, 7], [1, 0, 3]), ([3, 0, MIN_INT], [-1, -1]), ([4, 9], [5, 9])],
    ],
    inputs=_long_division,
    writes=[0],
)
def limbs_remainder(a: list[int], b: list[int]) -> None:
    a[:] = _split(_joined(*a) % _joined(*b), len(a))
