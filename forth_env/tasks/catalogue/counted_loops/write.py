"""Counted loops: ranges, strides, nested loops, grids and tables."""

import math
from itertools import combinations, groupby, pairwise, zip_longest

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Address, Category, Prints
from forth_env.tasks.bans import LOCALS, MEMORY
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("counted-loops")


def _dotted(numbers: list[int] | range) -> Prints:
    return Prints("".join(f"{n} " for n in numbers))


def _lines(rows: list[str]) -> Prints:
    return Prints("".join(f"{row}\n" for row in rows))


def _matrix(r: Draw, largest: int, low: int, high: int) -> tuple[Address, int, int]:
    rows, columns = r.between(1, largest), r.between(1, largest)
    return Address(r.cells(rows * columns, rows * columns, low, high)), rows, columns


@task(
    "star-row",
    tier=0,
    description="( n -- ) Print n asterisks and nothing else, for 0 <= n <= 80.",
    reference=": star-row ( n -- ) 0 ?do '*' emit loop ;",
    examples=[3, 7],
    edges=[0, 1, 80],
    inputs=lambda r: r.between(0, 80),
)
def star_row(n: int) -> Prints:
    return Prints("*" * n)


@task(
    "count-up",
    tier=0,
    description="( n -- ) Print the numbers 1 to n, each followed by one space. 1 <= n <= 60.",
    reference=": count-up ( n -- ) 1+ 1 do i . loop ;",
    examples=[3, 5],
    edges=[1, 60],
    inputs=lambda r: r.between(1, 60),
)
def count_up(n: int) -> Prints:
    return _dotted(range(1, n + 1))


@task(
    "falling-factorial",
    tier=1,
    description="""( n k -- p ) The product of the k factors n, n-1, ..., n-k+1, which is 1 when k
        is 0. -30 <= n <= 30 and 0 <= k <= 10.""",
    reference=": falling-factorial ( n k -- p ) 1 swap 0 ?do over i - * loop nip ;",
    examples=[(5, 2), (10, 3)],
    edges=[(0, 0), (7, 0), (3, 4), (3, 3), (-30, 10)],
    inputs=lambda r: (r.between(-30, 30), r.between(0, 10)),
)
def falling_factorial(n: int, k: int) -> int:
    return math.prod(range(n - k + 1, n + 1))


@task(
    "count-down-by",
    tier=1,
    description="""( n step -- ) Print n, n-step, n-2*step and so on for as long as the number is
        not negative, each followed by one space. 0 <= n <= 100 and 1 <= step <= 30.""",
    reference="""
        : count-down-by ( n step -- )
          2dup / 1+ 0 do 2dup i * - . loop 2drop ;""",
    examples=[(10, 3), (8, 4)],
    edges=[(0, 1), (0, 9), (5, 5), (4, 5), (6, 1)],
    inputs=lambda r: (r.between(0, 100), r.between(1, 30)),
)
def count_down_by(n: int, step: int) -> Prints:
    return _dotted(range(n, -1, -step))


@task(
    "alternating-cubes",
    tier=1,
    description="""( n -- sum ) The sum 1 - 8 + 27 - 64 + ... of the first n cubes, with even cubes
        subtracted. 0 <= n <= 200; the empty sum is 0.""",
    reference="""
        : alternating-cubes ( n -- sum )
          0 swap 1+ 1 ?do i i * i * i 1 and if + else - then loop ;""",
    examples=[3, 4],
    edges=[0, 1, 2, 200],
    inputs=lambda r: r.between(0, 200),
)
def alternating_cubes(n: int) -> int:
    return sum(i**3 if i % 2 else -(i**3) for i in range(1, n + 1))


@task(
    "checkerboard",
    tier=1,
    description="""( rows columns -- ) Print a checkerboard of `#` and `.` with `#` at the top left
        and a newline after every row. 0 <= rows <= 8 and 1 <= columns <= 10.""",
    reference="""
        : checkerboard ( rows columns -- )
          swap 0 ?do
            dup 0 do i j + 1 and if '.' else '#' then emit loop cr
          loop drop ;""",
    examples=[(2, 3), (3, 4)],
    edges=[(0, 3), (1, 1), (4, 1)],
    inputs=lambda r: (r.between(1, 8), r.between(1, 10)),
)
def checkerboard(rows: int, columns: int) -> Prints:
    return _lines([("#." * 9)[row % 2 :][:columns] for row in range(rows)])


@task(
    "sum-multiples-either",
    tier=1,
    description="""( n a b -- sum ) The sum of the positive numbers below n that are a multiple of a
        or of b, each counted once. 1 <= n <= 200, and a and b are from 1 to 20.""",
    reference="""
        : sum-multiples-either { n a b -- sum }
          0 n 1 ?do i a mod 0= i b mod 0= or if i + then loop ;""",
    examples=[(10, 3, 5), (13, 4, 6)],
    edges=[(1, 1, 1), (2, 1, 7), (30, 5, 5), (15, 3, 5)],
    inputs=lambda r: (r.between(1, 200), r.between(1, 20), r.between(1, 20)),
)
def sum_multiples_either(n: int, a: int, b: int) -> int:
    return sum({*range(a, n, a), *range(b, n, b)})


@task(
    "fizzbuzz-range",
    tier=2,
    description="""( low high -- ) For each number from low to high inclusive print `FizzBuzz` if 15
        divides it, else `Fizz` if 3 does, else `Buzz` if 5 does, else the number. Put a comma
        between items, with no spaces and no final comma. Print nothing if low > high. Both are from
        -50 to 120.""",
    reference="""
        : .item ( n -- )
          dup 3 mod 0= dup if ." Fizz" then
          over 5 mod 0= dup if ." Buzz" then
          or if drop else 0 .r then ;
        : fizzbuzz-range { low high -- }
          high 1+ low max low ?do i low > if ',' emit then i .item loop ;""",
    examples=[(1, 5), (13, 16)],
    edges=[(0, 0), (7, 7), (5, 4), (9, -3), (-16, 2)],
    inputs=lambda r: (low := r.between(-45, 100), low + r.between(-2, 20)),
)
def fizzbuzz_range(low: int, high: int) -> Prints:
    numbers = range(low, high + 1)
    return Prints(
        ",".join("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or str(n) for n in numbers)
    )


@task(
    "slope-at",
    tier=2,
    description="""( addr n x -- slope ) The n cells are the coefficients of a polynomial, constant
        term first. Leave the value of its derivative at x. 0 <= n <= 8, and nothing overflows. With
        fewer than two coefficients the slope is 0.""",
    reference="""
        : slope-at { addr n x -- slope }
          0 n 1 max 1 ?do x * n i - dup cells addr + @ * + loop ;""",
    examples=[([5, 3, 2], 10), ([0, 0, 0, 1], -2)],
    edges=[([], 3), ([7], 3), ([4, 9, 6], 0)],
    inputs=lambda r: (r.cells(2, 8), r.between(-9, 9)),
)
def slope_at(coefficients: list[int], x: int) -> int:
    return sum(k * c * x ** (k - 1) for k, c in enumerate(coefficients) if k)


@task(
    "floyd-triangle",
    tier=2,
    description="""( first rows -- ) Print consecutive numbers, starting with first, in rows of 1,
        2, 3, ... numbers. One space separates the numbers of a row, and a newline directly follows
        its last. -20 <= first <= 99 and 0 <= rows <= 8.""",
    reference="""
        : floyd-triangle ( first rows -- )
          0 ?do
            i 0 ?do dup . 1+ loop
            dup 0 .r 1+ cr
          loop drop ;""",
    examples=[(1, 3), (9, 2)],
    edges=[(5, 0), (0, 1), (-3, 4)],
    inputs=lambda r: (r.between(-20, 99), r.between(1, 8)),
)
def floyd_triangle(first: int, rows: int) -> Prints:
    starts = [first + k * (k + 1) // 2 for k in range(rows + 1)]
    return _lines([" ".join(map(str, range(a, b))) for a, b in pairwise(starts)])


@task(
    "count-inversions",
    tier=2,
    description="""( addr n -- count ) Count the pairs of positions i < j in an array of n cells for
        which cell i is strictly greater than cell j. 0 <= n <= 12.""",
    reference="""
        : count-inversions { addr n -- count }
          0 n 0 ?do
            i 0 ?do addr i cells + @ addr j cells + @ > - loop
          loop ;""",
    examples=[[3, 1, 2], [4, 4, 1, 9]],
    edges=[[], [5], [2, 2, 2], [MAX_INT, MIN_INT]],
    inputs=lambda r: r.cells(2, 12, -9, 9),
)
def count_inversions(cells: list[int]) -> int:
    return sum(a > b for a, b in combinations(cells, 2))


@task(
    "longest-plateau",
    tier=2,
    description="""( addr n -- start length ) Find the longest run of equal neighbours in an array
        of n cells, 1 <= n <= 20. Leave its 0-based start and its length; the earliest wins a
        tie.""",
    reference="""
        : longest-plateau { addr n -- start length }
          0 0 1 { current start length }
          n 1 ?do
            addr i 1- cells + 2@ <> if i to current then
            i current - length = if current to start length 1+ to length then
          loop start length ;""",
    examples=[[1, 2, 2, 2, 3], [7, 7, 4, 4]],
    edges=[[5], [1, 2, 3], [0, 0, 0], [1, 2, 2]],
    inputs=lambda r: r.cells(2, 20, -1, 1),
)
def longest_plateau(cells: list[int]) -> tuple[int, int]:
    runs = [len(list(run)) for _, run in groupby(cells)]
    return sum(runs[: runs.index(max(runs))]), max(runs)


@task(
    "max-subarray",
    tier=2,
    description="""( addr n -- sum ) The largest sum of a non-empty run of adjacent cells. The array
        has 1 to 14 cells, each from -99 to 99, and all of them may be negative.""",
    reference="""
        : max-subarray ( addr n -- sum )
          over @ 0 2swap cells bounds do
            0 max i @ + tuck max swap
          1 cells +loop drop ;""",
    examples=[[2, -5, 3, 4, -1], [4, -1, 2]],
    edges=[[-7], [-9, -2, -5], [0], [-1, -99], [5, 5, 5]],
    inputs=lambda r: r.cells(1, 14, -99, r.choice([-1, 50, 99, 99])),
)
def max_subarray(cells: list[int]) -> int:
    return max(sum(cells[i:j]) for i, j in combinations(range(len(cells) + 1), 2))


@task(
    "lattice-points",
    tier=2,
    description="""( low high -- count ) Count the points (x, y) with integer coordinates of any
        sign for which low <= x*x + y*y <= high. 0 <= low <= high <= 100.""",
    reference="""
        : lattice-points { low high -- count }
          0 11 -10 do
            11 -10 do i i * j j * + low high 1+ within - loop
          loop ;""",
    examples=[(0, 1), (4, 5)],
    edges=[(0, 0), (3, 3), (25, 25), (0, 100), (100, 100)],
    inputs=lambda r: (low := r.between(0, 70), r.between(low, 100)),
)
def lattice_points(low: int, high: int) -> int:
    squares = [x * x for x in range(-10, 11)]
    return sum(low <= a + b <= high for a in squares for b in squares)


@task(
    "times-table",
    tier=3,
    description="""( rows columns -- ) Print the products r*c for r from 1 to rows and c from 1 to
        columns, with a newline after each row. Both sizes are from 1 to 12. Each column is
        right-aligned and exactly as wide as its own widest number, and one space separates
        columns.""",
    reference="""
        : width ( n -- digits ) 0 <# #s #> nip ;
        : times-table { rows columns -- }
          rows 1+ 1 do
            columns 1+ 1 do i 1 > if space then i j * i rows * width .r loop cr
          loop ;""",
    examples=[(2, 3), (4, 3)],
    edges=[(1, 1), (1, 12), (12, 1), (10, 10), (9, 11)],
    inputs=lambda r: (r.between(1, 12), r.between(1, 12)),
)
def times_table(rows: int, columns: int) -> Prints:
    widths = {c: len(str(rows * c)) for c in range(1, columns + 1)}
    return _lines(
        [" ".join(str(r * c).rjust(w) for c, w in widths.items()) for r in range(1, rows + 1)]
    )


@task(
    "pascal-row",
    tier=3,
    description="""( n -- c0 c1 ... cn ) Leave the n+1 numbers of row n of Pascal's triangle; row 0
        is a single 1. 0 <= n <= 66, so every number of the row fits in a signed cell.""",
    reference="""
        : pascal-row { n -- c0 ... cn }
          1 n 0 ?do dup n i - i 1+ */ loop ;""",
    examples=[2, 5],
    edges=[0, 1, 62, 63, 66],
    inputs=lambda r: r.between(0, 66),
)
def pascal_row(n: int) -> tuple[int, ...]:
    return tuple(math.comb(n, k) for k in range(n + 1))


@task(
    "hollow-diamond",
    tier=3,
    description="""( radius thickness -- ) Print 2*radius+1 lines, each ending in a newline. The
        position x columns and y lines from the centre holds `*` if
        radius-thickness < |x|+|y| <= radius, and a space otherwise. The middle line starts with
        `*`, and no line has trailing spaces. 0 <= radius <= 8 and 1 <= thickness <= 5.""",
    reference="""
        : hollow-diamond { radius thickness -- }
          radius 1+ radius negate do
            radius i abs - 1+ radius negate do
              radius i abs - j abs - 0 thickness within if '*' else bl then emit
            loop cr
          loop ;""",
    examples=[(2, 1), (3, 2)],
    edges=[(0, 1), (1, 1), (2, 5), (8, 1)],
    inputs=lambda r: (r.between(0, 8), r.between(1, 5)),
)
def hollow_diamond(radius: int, thickness: int) -> Prints:
    span = [abs(x) for x in range(-radius, radius + 1)]
    rows = ["".join(" *"[radius - thickness < x + y <= radius] for x in span) for y in span]
    return _lines([row.rstrip() for row in rows])


@task(
    "column-chart",
    tier=3,
    description="""( addr n -- ) Draw the n cells as upright bars of `#`, one character wide and
        side by side, padded with spaces. Print one line for each level from the tallest bar's down
        to 1, each with a newline and no trailing spaces. There are 0 to 10 bars of height 0 to 7;
        if none is above 0, print nothing.""",
    reference="""
        : tallest ( addr n -- height ) 0 -rot cells bounds ?do i @ max 1 cells +loop ;
        : .level { addr n level -- }
          0 n 0 do addr i cells + @ level < if 1+ else spaces '#' emit 0 then loop drop cr ;
        : column-chart ( addr n -- )
          2dup tallest dup 0 ?do dup 2over rot i - .level loop drop 2drop ;""",
    examples=[[1, 3, 2], [2, 0, 1, 0]],
    edges=[[], [0, 0], [1], [0, 0, 4]],
    inputs=lambda r: r.cells(1, 10, 0, 7),
)
def column_chart(heights: list[int]) -> Prints:
    levels = range(max(heights, default=0), 0, -1)
    return _lines(["".join(" #"[h >= level] for h in heights).rstrip() for level in levels])


@task(
    "trapped-water",
    tier=3,
    description="""( addr n -- units ) The cells are the heights, 0 to 20, of n adjacent walls of
        width 1. After rain, how many unit squares of water stand on top of them? Water runs off
        both ends. 0 <= n <= 14.""",
    reference="""
        : highest ( addr n -- height ) 0 -rot cells bounds ?do i @ max 1 cells +loop ;
        : trapped-water { addr n -- units }
          0 n 0 ?do
            addr i 1+ highest  addr i cells + n i - highest  min
            addr i cells + @ - +
          loop ;""",
    examples=[[3, 0, 2, 0, 4], [1, 5, 2, 3]],
    edges=[[], [4], [1, 2, 3], [5, 0, 5], [0, 0, 0], [0, 3, 0]],
    inputs=lambda r: r.cells(3, 14, 0, 20),
)
def trapped_water(walls: list[int]) -> int:
    return sum(min(max(walls[: i + 1]), max(walls[i:])) - h for i, h in enumerate(walls))


@task(
    "josephus",
    tier=3,
    description="""( n k m -- person ) People numbered 1 to n stand in a circle. Counting starts
        with person 1 as "one"; whoever is counted k leaves, and counting starts again with the next
        person still there. Who is the m-th to leave? 1 <= m <= n <= 30 and 1 <= k <= 12.""",
    reference="""
        : josephus { n k m -- person }
          -1 n 1+ n m - 1+ do k + i mod loop 1+ ;""",
    examples=[(7, 3, 1), (7, 3, 3), (7, 3, 7)],
    edges=[(1, 1, 1), (1, 9, 1), (5, 1, 5), (4, 12, 1), (30, 2, 30)],
    inputs=lambda r: (n := r.between(2, 30), r.between(1, 12), r.between(1, n)),
)
def josephus(n: int, k: int, m: int) -> int:
    circle, at, gone = list(range(1, n + 1)), 0, []
    while circle:
        at = (at + k - 1) % len(circle)
        gone.append(circle.pop(at))
    return gone[m - 1]


@task(
    "coin-ways",
    tier=3,
    description="""( addr n amount -- ways ) In how many ways can amount, 0 to 100, be paid with any
        number of coins of the n different values in the array? Order does not matter, and 0 can be
        paid in one way. There are 0 to 6 values, each from 1 to 25, in any order. The ways can be
        too many to count one by one.""",
    reference="""
        create table 101 cells allot
        : ways ( amount -- addr ) cells table + ;
        : allow { coin amount -- }
          amount 1+ coin max coin ?do i coin - ways @ i ways +! loop ;
        : coin-ways { addr n amount -- ways }
          table 101 cells erase 1 0 ways !
          n 0 ?do addr i cells + @ amount allow loop
          amount ways @ ;""",
    examples=[([1, 2, 5], 5), ([4, 6], 12)],
    edges=[([], 0), ([], 3), ([7], 0), ([7], 7), ([9, 25], 4), ([1, 2, 3, 4, 5, 6], 100)],
    inputs=lambda r: (r.shuffled([*range(1, 12), 20, 25])[: r.between(1, 6)], r.between(1, 100)),
)
def coin_ways(coins: list[int], amount: int) -> int:
    ways = [1] + [0] * amount
    for coin in coins:
        for total in range(coin, amount + 1):
            ways[total] += ways[total - coin]
    return ways[amount]


@task(
    "saddle-points",
    tier=3,
    description="""( addr rows columns -- count ) A matrix of cells is stored row by row, and both
        sizes are from 1 to 5. Count the positions whose value is a smallest of its row and a
        largest of its column. Ties count.""",
    reference="""
        : saddle? { addr rows columns row column -- flag }
          row columns * cells addr + { line }
          line column cells + @ { x }
          true columns 0 do line i cells + @ x >= and loop
          rows 0 do i columns * column + cells addr + @ x <= and loop ;
        : saddle-points { addr rows columns -- count }
          0 rows 0 do columns 0 do addr rows columns j i saddle? - loop loop ;""",
    examples=[(Address([3, 4, 1, 2]), 2, 2), (Address([5, 5, 7, 1, 2, 9]), 2, 3)],
    edges=[(Address([8]), 1, 1), (Address([2] * 6), 3, 2), (Address([1, 0, 0, 1]), 2, 2)],
    inputs=lambda r: _matrix(r, 5, -1, r.between(0, 1)),
)
def saddle_points(cells: list[int], rows: int, columns: int) -> int:
    lows = [min(cells[row * columns :][:columns]) for row in range(rows)]
    highs = [max(cells[column::columns]) for column in range(columns)]
    return sum(low == high for low in lows for high in highs)


@task(
    "longest-rising",
    tier=4,
    description="""( addr n -- length count ) Consider the ways to choose cells of the array so that
        their values, in array order, strictly rise. Leave the greatest possible length, and how
        many different sets of positions reach it. 1 <= n <= 14.""",
    reference="""
        create endings 28 cells allot
        : ending ( index -- addr ) 2* cells endings + ;
        : merge { length count length2 count2 -- length3 count3 }
          length length2 max
          length length2 >= count and  length2 length >= count2 and + ;
        : longest-rising { addr n -- length count }
          0 0 n 0 do
            0 1 i 0 ?do
              addr i cells + @ addr j cells + @ < if i ending 2@ merge then
            loop
            swap 1+ swap 2dup i ending 2! merge
          loop ;""",
    examples=[[1, 3, 5, 4, 7], [2, 2, 2]],
    edges=[[4], [5, 4, 3, 2], list(range(14)), [2, 1, 4, 3, 6, 5, 8, 7]],
    inputs=lambda r: r.cells(2, 14, -6, 9),
)
def longest_rising(cells: list[int]) -> tuple[int, int]:
    chains, length = dict.fromkeys(range(len(cells)), 1), 1
    while longer := {
        j: count
        for j in chains
        if (count := sum(c for i, c in chains.items() if i < j and cells[i] < cells[j]))
    }:
        chains, length = longer, length + 1
    return length, sum(chains.values())


@task(
    "spiral-grid",
    tier=4,
    description="""( rows columns -- ) Fill a grid with 1, 2, 3, ... in a clockwise inward spiral
        that starts at the top left and first runs right. Print it row by row, each number
        right-aligned in 3 characters, with a newline after each row. Both sizes are from 1 to
        7.""",
    reference="""
        : spiral-at { row column rows columns -- n }
          row 0= if column 1+ exit then
          columns column - 1- row 1- columns rows 1- recurse columns + ;
        : spiral-grid { rows columns -- }
          rows 0 do columns 0 do j i rows columns spiral-at 3 .r loop cr loop ;""",
    examples=[(3, 3), (2, 4)],
    edges=[(1, 1), (1, 5), (5, 1), (7, 7), (5, 3), (3, 6)],
    inputs=lambda r: (r.between(1, 7), r.between(1, 7)),
)
def spiral_grid(rows: int, columns: int) -> Prints:
    grid: dict[tuple[int, int], int] = {}
    y, x, dy, dx = 0, 0, 0, 1
    for n in range(1, rows * columns + 1):
        grid[y, x] = n
        if (y + dy, x + dx) in grid or not (0 <= y + dy < rows and 0 <= x + dx < columns):
            dy, dx = dx, -dy
        y, x = y + dy, x + dx
    return _lines(["".join(f"{grid[y, x]:3}" for x in range(columns)) for y in range(rows)])


def _stride(r: Draw) -> tuple[int, int, int]:
    first, last = (r.choice([r.cell(), MIN_INT + r.between(0, 9), MAX_INT]) for _ in range(2))
    step = (last - first) // r.between(1, 9) + r.between(-1, 1)
    step = max(MIN_INT, min(step, MAX_INT)) or 1
    return (first, last, step) if r.chance(0.85) else (last, first, step)


@task(
    "stepped-range",
    tier=4,
    description="""( first last step -- x1 ... xn n ) Leave first, first+step, first+2*step, ... for
        as long as the exact value, without wrap-around, has not passed last: is not above it for a
        positive step, or not below it for a negative one. Then leave the count, which may be 0 and
        is at most 30. The inputs are any signed cells, except that step is not 0.""",
    reference="""
        : terms { first last step -- n }
          step 0< if first last else last first then
          2dup < if 2drop 0 else - 0 step abs um/mod nip 1+ then ;
        : stepped-range { first last step -- x1 ... xn n }
          first last step terms { n }
          n 0 ?do first i step * + loop n ;""",
    examples=[(1, 10, 3), (5, 0, -2), (3, 1, 1)],
    edges=[
        (4, 4, 1),
        (4, 4, -1),
        (1, 3, -1),
        (MAX_INT - 2, MAX_INT, 1),
        (MIN_INT + 2, MIN_INT, -1),
        (MIN_INT, MAX_INT, MAX_INT),
        (MAX_INT, MIN_INT, MIN_INT),
        (0, MIN_INT, MIN_INT),
    ],
    inputs=_stride,
)
def stepped_range(first: int, last: int, step: int) -> tuple[int, ...]:
    terms = range(first, last + (1 if step > 0 else -1), step)
    return (*terms, len(terms))


@task(
    "zigzag-scan",
    tier=3,
    description="""( addr rows columns -- ) Print a matrix of cells, stored row by row, along its
        anti-diagonals, each number followed by one space. Diagonal d holds the cells with row +
        column = d, counting from 0. Go through d = 0, 1, 2, ..., walking odd diagonals downwards
        and even ones upwards. Both sizes are from 1 to 5.""",
    reference="""
        : zigzag-scan { addr rows columns -- }
          rows columns + 1- 0 do
            rows 0 do
              j 1 and if i else rows i - 1- then  j over -
              dup 0 columns within if swap columns * + cells addr + @ . else 2drop then
            loop
          loop ;""",
    examples=[(Address([1, 2, 3, 4, 5, 6, 7, 8, 9]), 3, 3), (Address([1, 2, 3, 4, 5, 6]), 2, 3)],
    edges=[(Address([7]), 1, 1), (Address([1, 2, 3]), 3, 1), (Address([1, 2, 3]), 1, 3)],
    inputs=lambda r: _matrix(r, 5, -99, 99),
)
def zigzag_scan(cells: list[int], rows: int, columns: int) -> Prints:
    places = [(y, x) for y in range(rows) for x in range(columns)]
    places.sort(key=lambda p: (sum(p), p[0] if sum(p) % 2 else p[1]))
    return _dotted([cells[y * columns + x] for y, x in places])


@task(
    "life-step",
    tier=4,
    description="""( addr rows columns -- ) Advance Conway's Life by one generation, in place. The
        grid is stored row by row, one cell each, 1 for alive and 0 for dead. A position is alive
        afterwards if 3 of its 8 neighbours were, or if it was alive and 2 were. The edges wrap
        round, and each of the 8 directions counts even when several reach the same position or the
        position itself. Both sizes are from 1 to 5.""",
    reference="""
        : block-sum { addr rows columns row column -- n }
          0 row 2 + row 1- do
            column 2 + column 1- do
              j rows mod columns * i columns mod + cells addr + @ 1 and +
            loop
          loop ;
        : life-step { addr rows columns -- }
          rows columns * 0 do
            addr i cells + { spot }
            addr rows columns i columns /mod swap block-sum
            spot @ - spot @ or 3 = 2 and spot +!
          loop
          rows columns * 0 do addr i cells + dup @ 2/ swap ! loop ;""",
    examples=[(Address([0, 0, 0, 0, 1, 1, 1, 0, *[0] * 8]), 4, 4), (Address([1, 0, 0]), 1, 3)],
    edges=[(Address([1]), 1, 1), (Address([1, 0, 0, 0]), 2, 2), (Address([1, 0, 1, 0]), 4, 1)],
    inputs=lambda r: _matrix(r, 5, 0, 1),
    writes=[0],
)
def life_step(grid: list[int], rows: int, columns: int) -> None:
    around = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
    counts = [
        sum(grid[(y + dy) % rows * columns + (x + dx) % columns] for dy, dx in around)
        for y in range(rows)
        for x in range(columns)
    ]
    grid[:] = [int(n == 3 or (n == 2 and alive)) for n, alive in zip(counts, grid, strict=True)]


@task(
    "knapsack",
    tier=4,
    description="""( weights values n capacity -- value weight ) Two arrays of n cells give the
        weight (1 to 20) and value (0 to 30) of n items, 0 <= n <= 14. Choose items, each at most
        once, with a total weight of at most capacity (0 to 40). Leave the greatest total value, and
        the least total weight with which that value can be had.""",
    reference="""
        create table 41 cells allot
        : best ( capacity -- addr ) cells table + ;
        : offer { weight worth capacity -- }
          weight capacity > if exit then
          weight capacity do i weight - best @ worth + i best @ max i best ! -1 +loop ;
        : knapsack { weights values n capacity -- value weight }
          table 41 cells erase
          n 0 ?do weights i cells + @ values i cells + @ capacity offer loop
          capacity best @ 0 begin 2dup best @ > while 1+ repeat ;""",
    examples=[
        (Address([3, 4, 5]), Address([4, 5, 7]), 3, 8),
        (Address([6, 2]), Address([9, 9]), 2, 7),
    ],
    edges=[
        (Address([]), Address([]), 0, 5),
        (Address([1]), Address([3]), 1, 0),
        (Address([4]), Address([0]), 1, 9),
        (Address([5]), Address([3]), 1, 5),
        (Address([20, 20]), Address([1, 2]), 2, 40),
    ],
    inputs=lambda r: (
        Address(r.cells(n := r.between(2, 14), n, 1, 20)),
        Address(r.cells(n, n, 0, 30)),
        n,
        r.between(5, 40),
    ),
)
def knapsack(weights: list[int], values: list[int], n: int, capacity: int) -> tuple[int, int]:
    best = {0: 0}
    for i in range(n):
        for weight, value in list(best.items()):
            if (total := weight + weights[i]) <= capacity:
                best[total] = max(best.get(total, 0), value + values[i])
    lightest = min(best, key=lambda weight: (-best[weight], weight))
    return best[lightest], lightest


@task(
    "automaton-rows",
    tier=4,
    description="""( state width rule n -- ) Print n generations of an elementary cellular
        automaton, starting with state itself, one a line, each with a newline. The low width bits
        of state are a ring, printed highest bit first with `#` for 1 and `.` for 0; its other bits
        are 0. A position's next value is bit number 4*left + 2*self + right of rule, with left and
        right as printed and the ends joined. 1 <= width <= 64, 0 <= rule <= 255, 0 <= n <= 4.""",
    reference="""
        : bit ( x index -- 0|1 ) rshift 1 and ;
        : .ring ( state width -- )
          1- 0 swap do dup i bit if '#' else '.' then emit -1 +loop drop cr ;
        : evolve { state width rule -- state2 }
          0 width 0 do
            rule state i 1+ width mod bit 2* state i bit + 2* state i 1- width mod bit +
            bit i lshift or
          loop ;
        : automaton-rows ( state width rule n -- ) { width rule n }
          n 0 ?do dup width .ring width rule evolve loop drop ;""",
    examples=[(8, 7, 90, 3), (1, 5, 30, 3)],
    edges=[(1, 1, 127, 3), (2, 2, 110, 4), (5, 3, 30, 0), (MIN_INT + 1, 64, 30, 3)],
    inputs=lambda r: (
        r.between(0, 2 ** (width := r.between(3, 24)) - 1),
        width,
        r.between(0, 255),
        r.between(2, 4),
    ),
)
def automaton_rows(state: int, width: int, rule: int, n: int) -> Prints:
    row, rows = f"{state % 2**width:0{width}b}", []
    for _ in range(n):
        rows.append(row.replace("0", ".").replace("1", "#"))
        ring = row[-1] + row + row[0]
        row = "".join(str(rule >> int(ring[i : i + 3], 2) & 1) for i in range(width))
    return _lines(rows)


@task(
    "list-in-columns",
    tier=4,
    description="""( addr n limit -- ) Print n cells, 1 <= n <= 14, as `ls` lays out names. With r
        rows, the first r numbers run down the first column, the next r down the second, and so on.
        Each column is right-aligned and as wide as its widest number, minus sign included, and two
        spaces separate columns. Use the fewest rows for which the first line is at most limit
        characters long. Each line ends in a newline directly after its last number. The numbers are
        from -9999 to 9999, and 5 <= limit <= 40.""",
    reference="""
        : width ( n -- chars ) dup abs 0 <# #s rot sign #> nip ;
        : column-width { addr n rows index -- chars }
          index rows / rows * { top }
          0 top rows + n min top do addr i cells + @ width max loop ;
        : line-width { addr n rows -- chars }
          -2 n 0 do addr n rows i column-width + 2 + rows +loop ;
        : list-in-columns { addr n limit -- }
          1 begin addr n 2 pick line-width limit > while 1+ repeat { rows }
          rows 0 do
            n i do
              i j > if 2 spaces then addr i cells + @ addr n rows i column-width .r
            rows +loop cr
          loop ;""",
    examples=[([1, 200, 3, 4, -50], 12), ([10, 20, 30], 10)],
    edges=[([-9999], 5), ([10, 20, 30], 9), ([0, -9999, 7], 5), ([1] * 14, 40)],
    inputs=lambda r: (
        [r.between(-9999, 9999) // 10 ** r.between(0, 3) for _ in range(r.between(2, 14))],
        r.between(8, 40),
    ),
)
def list_in_columns(cells: list[int], limit: int) -> Prints:
    for rows in range(1, len(cells) + 1):
        columns = [[str(n) for n in cells[i : i + rows]] for i in range(0, len(cells), rows)]
        padded = [[text.rjust(max(map(len, column))) for text in column] for column in columns]
        lines = ["  ".join(row).rstrip() for row in zip_longest(*padded, fillvalue="")]
        if len(lines[0]) <= limit:
            break
    return _lines(lines)


def _sparse_square(r: Draw) -> tuple[Address, int]:
    n = r.between(2, 9)
    return Address([x if abs(x) <= 20 else 0 for x in r.cells(n * n, n * n, -27, 27)]), n


@task(
    "determinant",
    tier=5,
    description="""( addr n -- d ) The exact determinant of an n by n matrix of cells, stored row by
        row, which you may overwrite. 1 <= n <= 10, so expanding by minors is too slow. Entries are
        from -20 to 20, and zeros are common. The determinant of the matrix and of every square
        submatrix fits in a signed cell; a product of two of them may not.""",
    reference="""
        0 value matrix
        0 value size
        : entry ( row column -- addr ) swap size * + cells matrix + ;
        : pivot-row { k -- row|-1 }
          size k do i k entry @ if i unloop exit then loop -1 ;
        : exchange { a b -- }
          size 0 do a i entry @ b i entry @ negate a i entry ! b i entry ! loop ;
        : eliminate { k divisor -- }
          size k 1+ ?do
            size k 1+ do
              j i entry @ k k entry @ m* j k entry @ k i entry @ m* d-
              divisor sm/rem nip j i entry !
            loop
          loop ;
        : determinant ( addr n -- d )
          to size to matrix
          1 size 0 do
            i pivot-row dup 0< if 2drop 0 leave then
            dup i = if drop else i exchange then
            i swap eliminate i i entry @
          loop ;""",
    examples=[(Address([1, 2, 3, 4]), 2), (Address([0, 2, 1, 3, 0, 0, 1, 1, 4]), 3)],
    edges=[
        (Address([-7]), 1),
        (Address([0]), 1),
        (Address([0, 1, 1, 0]), 2),
        (Address([1, 2, 3, 2, 4, 6, 3, 6, 1]), 3),
        (Address([1, 2, 3, 2, 4, 5, 3, 7, 1]), 3),
        (Address([i**3 % 101 % 41 - 20 for i in range(100)]), 10),
    ],
    inputs=_sparse_square,
)
def determinant(cells: list[int], n: int) -> int:
    rows = [cells[i * n :][:n] for i in range(n)]
    top = bottom = 1
    while rows:
        index = next((i for i, row in enumerate(rows) if row[0]), None)
        if index is None:
            return 0
        pivot, *rest = rows.pop(index)
        top *= -pivot if index % 2 else pivot
        bottom *= pivot ** len(rows)
        rows = [
            [pivot * x - lead * y for x, y in zip(row, rest, strict=True)] for lead, *row in rows
        ]
    return top // bottom


@task(
    "bare-matrix*",
    tier=5,
    description="""( a11 ... ann b11 ... bnn n -- c11 ... cnn ) Multiply two n by n matrices that
        lie on the stack, each row by row, and leave the product A times B in the same form.
        1 <= n <= 4, and the entries are from -9 to 9.""",
    reference="""
        : product-entry ( a.. b.. c.. n index -- a.. b.. c.. n x )
          0 2 pick 0 do
            2 pick dup * 2* 2 pick + 2 +  2 pick 4 pick / 4 pick * - i - pick
            3 pick dup * 3 pick + 3 +  3 pick 5 pick mod - i 5 pick * - pick
            * +
          loop nip ;
        : bare-matrix* ( a.. b.. n -- c.. )
          dup dup * 0 do i product-entry swap loop
          dup * dup 2* 0 do dup 1+ roll drop loop drop ;""",
    examples=[(1, 2, 3, 4, 5, 6, 7, 8, 2), (3, -4, 1)],
    edges=[(0, 1, 0, 0, 0, 0, 1, 0, 2)],
    inputs=lambda r: (*r.cells(2 * (n := r.between(1, 4)) ** 2, 2 * n * n, -9, 9), n),
    banned=LOCALS + MEMORY,
)
def bare_matrix_product(*stack: int) -> tuple[int, ...]:
    n = stack[-1]
    a, b, span = stack[: n * n], stack[n * n : -1], range(n)
    return tuple(sum(a[y * n + k] * b[k * n + x] for k in span) for y in span for x in span)


@task(
    "e-digits",
    tier=5,
    description="""( q places -- ) Print e to the power 1/q, where e = 2.71828..., in decimal with
        exactly this many digits after the point, cut off rather than rounded. Print nothing after
        the last digit. 1 <= q <= 9 and 1 <= places <= 40.""",
    reference="""
        38 constant terms
        create digits terms 1+ cells allot
        : place ( k -- addr ) cells digits + ;
        : carry-out { q factor -- n }
          0 1 terms do i place @ factor * + i q * /mod swap i place ! -1 +loop ;
        : e-digits { q places -- }
          terms 1+ 1 do 1 i place ! loop
          q 1 carry-out 1+ 0 .r '.' emit
          places 0 do q 10 carry-out 0 .r loop ;""",
    examples=[(1, 5), (2, 20)],
    edges=[(1, 1), (1, 40), (9, 40), (2, 40)],
    inputs=lambda r: (r.between(1, 9), r.between(1, 40)),
    limits=RowLimits(steps=4_000_000),
)
def e_digits(q: int, places: int) -> Prints:
    term, total = 10**60, 0
    for k in range(1, 60):
        term, total = term // (k * q), total + term
    digits = str(total)
    return Prints(f"{digits[0]}.{digits[1 : places + 1]}")
