"""Flags and orderings: exact predicates, comparisons without comparing, and Boolean reasoning."""

import itertools
import re
from fractions import Fraction

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, signed, unsigned
from forth_env.tasks.bans import (
    ARITHMETIC,
    BRANCHES,
    COMPARISONS,
    DEEP_STACK,
    FLOATS,
    LOCALS,
    LOOPS,
    MEMORY,
    RETURN_STACK,
)
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("comparison-and-logic")

_LITERALS = """A literal is a variable's number v, which holds if the variable is true, or -v, which
    holds if it is false."""


def _order(a: Fraction | int, b: Fraction | int) -> int:
    return (a > b) - (a < b)


def _small(r: Draw, count: int, size: int = 3) -> tuple[int, ...]:
    return tuple(r.cells(count, count, -size, size))


def _wide(r: Draw) -> int:
    return r.between(MIN_INT, MAX_INT)


def _truthy(r: Draw) -> int:
    return r.choice([0, 0, -1, r.cell(), 1 << r.between(0, 62)])


def _interval(r: Draw) -> tuple[int, int]:
    start = r.between(-3, 3)
    return start, start + r.between(1, 5)


def _literal(r: Draw, variables: int) -> int:
    return r.between(1, variables) * r.choice([-1, 1])


def _column(variable: int, variables: int) -> int:
    """One bit for each assignment, set where this variable (from 0) is true."""
    return ((1 << (1 << variables)) - 1) // ((1 << (1 << variable)) + 1) << (1 << variable)


@task(
    "same-parity?",
    tier=0,
    description="( a b -- flag ) -1 if the numbers are both even or both odd, otherwise 0.",
    reference=": same-parity? ( a b -- flag ) xor 1 and 0= ;",
    examples=[(3, 7), (2, -5)],
    edges=[(0, 0), (-1, 1)],
    inputs=lambda r: _small(r, 2, 99),
)
def same_parity(a: int, b: int) -> bool:
    return a % 2 == b % 2


@task(
    "rising?",
    tier=0,
    description="( a b c -- flag ) -1 if a < b and b < c, as signed numbers, otherwise 0.",
    reference=": rising? ( a b c -- flag ) over > -rot < and ;",
    examples=[(1, 2, 3), (1, 3, 3)],
    edges=[(2, 2, 3), (3, 2, 1), (-1, 0, 1), (-3, -1, -1)],
    inputs=lambda r: (r.between(-9, 2), r.between(-4, 4), r.between(-2, 9)),
)
def rising(a: int, b: int, c: int) -> bool:
    return a < b < c


@task(
    "exactly-one?",
    tier=1,
    description="( a b c -- flag ) -1 if exactly one of three cells is not zero, otherwise 0.",
    reference=": exactly-one? ( a b c -- flag ) 0<> swap 0<> + swap 0<> + -1 = ;",
    examples=[(0, 5, 0), (1, 2, 0)],
    edges=[(0, 0, 0), (-1, -1, -1), (4, 0, 0), (0, 0, -9), (1, 0, -1)],
    inputs=lambda r: tuple(r.shuffled([r.cell(), _truthy(r), r.choice([0, 0, 0, 2])])),
)
def exactly_one(*cells: int) -> bool:
    return cells.count(0) == 2


@task(
    "implies?",
    tier=1,
    description="""( p q -- flag ) Logical implication, where any cell but zero counts as true: 0 if
    p is true and q is false, otherwise -1.""",
    reference=": implies? ( p q -- flag ) 0<> swap 0= or ;",
    examples=[(1, 0), (1, 2), (0, 0)],
    edges=[(0, 7), (-1, -1), (-1, 0)],
    inputs=lambda r: (r.cell(), r.choice([0, 0, _truthy(r), r.cell()])),
)
def implies(p: int, q: int) -> bool:
    return not p or bool(q)


@task(
    "hex-digit?",
    tier=1,
    description="""( char -- flag ) -1 if the code, from 0 to 255, is that of an ASCII hexadecimal
    digit (0-9, A-F or a-f), otherwise 0.""",
    reference="""
    : hex-digit? ( char -- flag ) dup 48 58 within  swap 32 or 97 103 within or ;
    """,
    examples=[ord("7"), ord("c"), ord("x")],
    edges=[*b"/09:@AFG`afg", 0, 16, 25, 193, 255],
    inputs=lambda r: r.between(40, 110),
)
def hex_digit(code: int) -> bool:
    return code in b"0123456789abcdefABCDEF"


@task(
    "opposite-signs?",
    tier=1,
    description="""( a b -- flag ) -1 if one of two cells is positive and the other negative,
    otherwise 0. Zero is neither. The cells may be of any size.""",
    reference=": opposite-signs? ( a b -- flag ) 2dup min 0< -rot max 0> and ;",
    examples=[(3, -4), (0, -4)],
    edges=[(0, 0), (-1, 0), (0, 1), (1, -1), (MIN_INT, 2), (MAX_INT, 2), (2**32, -(2**32))],
    inputs=lambda r: (r.cell(), r.cell()),
)
def opposite_signs(a: int, b: int) -> bool:
    return a * b < 0


@task(
    "all-different?",
    tier=1,
    description="( a b c d -- flag ) -1 if no two of the four cells are equal, otherwise 0.",
    reference="""
    : all-different? { a b c d -- flag } a b = a c = or a d = or b c = or b d = or c d = or 0= ;
    """,
    examples=[(1, 2, 3, 4), (1, 2, 3, 1)],
    edges=[(5, 5, 1, 2), (5, 1, 5, 2), (1, 5, 5, 2), (1, 5, 2, 5), (1, 2, 5, 5), (0, 0, 0, 0)],
    inputs=lambda r: _small(r, 4, 5),
)
def all_different(*cells: int) -> bool:
    return len(set(cells)) == 4


@task(
    "median-of-3",
    tier=2,
    description="""( a b c -- m ) The middle one of three signed cells in sorted order. Do it
    without branches or loops.""",
    reference=": median-of-3 ( a b c -- m ) >r 2dup min -rot max r> min max ;",
    examples=[(9, 1, 5), (2, 2, -7)],
    edges=[(4, 4, 4), (MAX_INT, MIN_INT, 0), (MAX_INT, MAX_INT, 1)],
    inputs=lambda r: (r.cell(), r.cell(), r.cell()),
    banned=BRANCHES + LOOPS,
)
def median_of_3(*cells: int) -> int:
    return sorted(cells)[1]


@task(
    "intervals-overlap?",
    tier=2,
    description="""( start1 end1 start2 end2 -- flag ) -1 if some integer lies in both intervals,
    otherwise 0. An interval includes its start but not its end, and is empty if its end is not
    greater than its start. All four are signed.""",
    reference=": intervals-overlap? ( start1 end1 start2 end2 -- flag ) rot min -rot max > ;",
    examples=[(1, 5, 4, 9), (1, 5, 5, 9)],
    edges=[(0, 9, 4, 4), (6, 3, 0, 9), (5, 9, 1, 5), (2, 3, 2, 3), (-9, 9, 0, 1)],
    inputs=lambda r: (r.between(-6, 2), r.between(-1, 6), r.between(-6, 2), r.between(-1, 6)),
)
def intervals_overlap(start1: int, end1: int, start2: int, end2: int) -> bool:
    return any(start2 <= n < end2 for n in range(start1, end1))


@task(
    "date-before?",
    tier=2,
    description="""( day1 month1 year1 day2 month2 year2 -- flag ) -1 if the first date is earlier
    than the second, otherwise 0. Both are valid dates.""",
    reference="""
    : date-key ( day month year -- n ) 12 * + 31 * + ;
    : date-before? ( day1 month1 year1 day2 month2 year2 -- flag ) date-key >r date-key r> < ;
    """,
    examples=[(31, 12, 1999, 1, 1, 2000), (2, 5, 2020, 9, 4, 2020)],
    edges=[
        (4, 4, 2004, 4, 4, 2004),
        (31, 1, 7, 1, 2, 7),
        (1, 2, 7, 31, 1, 7),
        (1, 1, 8, 31, 12, 7),
    ],
    inputs=lambda r: tuple(
        n for _ in range(2) for n in (r.between(1, 30), r.between(5, 7), r.between(2020, 2021))
    ),
)
def date_before(*fields: int) -> bool:
    return fields[:3][::-1] < fields[3:][::-1]


@task(
    "gate-output",
    tier=2,
    description="""( a b c table -- flag ) Look up a three-input gate. Any input but zero counts as
    1, and a, b and c are the binary digits of a row number, a the most significant. Give -1 if that
    bit of the 8-bit table is set (row 0 is the lowest bit), otherwise 0.""",
    reference="""
    : gate-output { a b c table -- flag }
      table  a 0<> 4 and b 0<> 2 and or c 0<> 1 and or  rshift 1 and 0<> ;
    """,
    examples=[(1, 0, 0, 16), (0, 0, 9, 253)],
    edges=[(0, 0, 0, 1), (0, 0, 0, 254), (2, 4, 8, 128), (2, 4, 8, 127)],
    inputs=lambda r: (_truthy(r), _truthy(r), _truthy(r), r.between(0, 255)),
)
def gate_output(a: int, b: int, c: int, table: int) -> bool:
    return bool(table & 1 << 4 * bool(a) + 2 * bool(b) + bool(c))


@task(
    "queens-attack?",
    tier=2,
    description="""( square1 square2 -- flag ) Squares of a chessboard are numbered
    8 * row + column, from 0 to 63. -1 if the two are different and share a row, a column or a
    diagonal, else 0.""",
    reference="""
    : gaps ( square1 square2 -- rows columns ) 8 /mod rot 8 /mod rot - abs -rot - abs ;
    : queens-attack? ( square1 square2 -- flag ) 2dup <> -rot gaps 2dup = -rot * 0= or and ;
    """,
    examples=[(0, 63), (7, 8), (10, 50)],
    edges=[(5, 5), (7, 56), (7, 16), (8, 15), (0, 7), (14, 0), (33, 40), (41, 40)],
    inputs=lambda r: (r.between(0, 63), r.between(0, 63)),
)
def queens_attack(a: int, b: int) -> bool:
    rows, columns = a // 8 - b // 8, a % 8 - b % 8
    return a != b and 0 in (rows, columns, rows + columns, rows - columns)


@task(
    "on-arc?",
    tier=2,
    description="""( angle start end -- flag ) -1 if the angle lies on the arc that runs from start
    in the direction of growing angles until it first reaches end, both ends included; otherwise 0.
    All are whole degrees within -999..999, and angles 360 apart are the same direction.""",
    reference="""
    : on-arc? { angle start end -- flag } angle start - 360 mod  end start - 360 mod <= ;
    """,
    examples=[(5, 350, 20), (180, 350, 20)],
    edges=[(10, 10, 10), (11, 10, 370), (20, 0, -340), (21, 0, 20), (-1, 0, 358), (360, 0, 5)],
    inputs=lambda r: _small(r, 3, 999),
)
def on_arc(angle: int, start: int, end: int) -> bool:
    angle, start, end = angle % 360, start % 360, end % 360
    return start <= angle <= end if start <= end else not end < angle < start


@task(
    "kleene-majority",
    tier=2,
    description="""( addr n -- result ) An array of up to 9 votes holds -1 for yes, 0 for no and 1
    for undecided. A motion passes if more than half of all n votes are yes. Give -1 if it passes
    however the undecided vote, 0 if it fails however they vote, and otherwise 1.""",
    reference="""
    : tally { addr n vote -- count } 0 n 0 ?do addr i cells + @ vote = - loop ;
    : kleene-majority { addr n -- result }
      addr n -1 tally 2* n > if -1 else addr n 0 tally 2* n < 1 and then ;
    """,
    examples=[[-1, 1, -1], [-1, 1, 0], [0, 1]],
    edges=[[], [-1], [0], [1], [-1, 0], [-1, 1]],
    inputs=lambda r: [r.choice([-1, -1, 0, 1]) for _ in range(r.between(2, 9))],
)
def kleene_majority(votes: list[int]) -> int:
    surely = votes.count(-1) > len(votes) / 2
    possibly = votes.count(-1) + votes.count(1) > len(votes) / 2
    return -1 if surely else int(possibly)


@task(
    "adder-flags",
    tier=3,
    description="""( a b carry -- unsigned? signed? ) Add two cells and a carry of 0 or 1. The first
    flag is -1 if the true sum, with a and b read as unsigned, does not fit in an unsigned cell. The
    second is -1 if, with a and b read as signed, it does not fit in a signed cell. Otherwise they
    are 0.""",
    reference="""
    : adder-flags { a b carry -- unsigned? signed? }
      a 0 b 0 d+ carry m+ 0<>  swap dup a xor swap b xor and 0< ;
    """,
    examples=[(-1, 1, 0), (MAX_INT, 0, 1), (3, 4, 1)],
    edges=[
        *[(-1, 0, 1), (-1, 0, 0), (-1, -1, 1), (MIN_INT, -1, 1), (MIN_INT, -1, 0), (5, -1, 1)],
        *[(MIN_INT, MIN_INT, 0), (MAX_INT, MIN_INT, 1), (0, MAX_INT, 1), (0, 0, 0)],
    ],
    inputs=lambda r: (_wide(r), _wide(r), r.between(0, 1)),
)
def adder_flags(a: int, b: int, carry: int) -> tuple[bool, bool]:
    return unsigned(a) + unsigned(b) + carry >= 2**64, not MIN_INT <= a + b + carry <= MAX_INT


def _close_fractions(r: Draw) -> tuple[int, ...]:
    top, bottom = r.between(-(2**31), 2**31), r.between(1, 2**31)
    j, k = (r.between(1, 2**30) * r.choice([-1, 1]) for _ in range(2))
    return top * j, bottom * j, top * k + r.between(-1, 1), bottom * k


@task(
    "fraction-order",
    tier=3,
    description="""( a b c d -- n ) Compare a/b with c/d exactly: -1 if it is less, 0 if equal, 1 if
    greater. All four are any signed cells, but b and d are not zero.""",
    reference="""
    : double-order ( d1 d2 -- n ) 2over 2over d< >r d> negate r> + ;
    : fraction-order { a b c d -- n } a d m* c b m* double-order  b d xor 0< if negate then ;
    """,
    examples=[(1, 3, 1, 2), (2, -4, -1, 2), (1, 2, 1, -3)],
    edges=[
        (0, -1, 0, 1),
        (MIN_INT, -1, MAX_INT, 1),
        (1, MIN_INT, -1, MAX_INT),
        (2**32, 1, 0, 2**32),
    ],
    inputs=_close_fractions,
)
def fraction_order(a: int, b: int, c: int, d: int) -> int:
    return _order(Fraction(a, b), Fraction(c, d))


@task(
    "near-enough?",
    tier=3,
    description="""( a b tolerance -- flag ) -1 if the true distance between the signed cells a and
    b is at most the tolerance, otherwise 0. The tolerance is unsigned, and all three may use all 64
    bits.""",
    reference=": near-enough? ( a b tolerance -- flag ) -rot 2dup max -rot min - u>= ;",
    examples=[(10, 13, 3), (MAX_INT, MIN_INT, 5)],
    edges=[(4, 4, 0), (MIN_INT, MAX_INT, -1), (MIN_INT, MAX_INT, -2), (0, 1, -1), (0, MIN_INT, 9)],
    inputs=lambda r: (a := _wide(r), b := _wide(r), signed(abs(a - b) - r.between(0, 1))),
)
def near_enough(a: int, b: int, tolerance: int) -> bool:
    return abs(a - b) <= unsigned(tolerance)


def _point_and_triangle(r: Draw) -> tuple[int, ...]:
    corners = [(-4, r.between(-4, 0)), (r.between(1, 4), -4), (r.between(0, 4), r.between(2, 4))]
    return *_small(r, 2), *itertools.chain(*r.shuffled(corners))


@task(
    "in-triangle",
    tier=3,
    description="""( px py ax ay bx by cx cy -- n ) Where the point P lies: 1 if strictly inside the
    triangle ABC, 0 if on an edge or corner, -1 if outside. The corners come in either direction and
    are not on one line. Coordinates are within -99..99.""",
    reference="""
    : side { px py ax ay bx by -- n } bx ax - py ay - *  by ay - px ax - * - ;
    : in-triangle { px py ax ay bx by cx cy -- n }
      px py ax ay bx by side  px py bx by cx cy side  px py cx cy ax ay side { u v w }
      u v min w min 0<  u v max w max 0> and if -1 else u v * w * 0<> 1 and then ;
    """,
    examples=[(1, 1, 0, 0, 4, 0, 0, 4), (2, 2, 0, 0, 0, 4, 4, 0), (5, 0, 0, 0, 4, 0, 0, 4)],
    edges=[(x, y, 1, 1, 5, 1, 1, 5) for x, y in [(1, 1), (3, 1), (1, 3), (3, 3), (1, 6), (6, 0)]]
    + [(0, 2, -4, 0, 3, -4, 4, 2)],
    inputs=_point_and_triangle,
)
def in_triangle(px: int, py: int, ax: int, ay: int, bx: int, by: int, cx: int, cy: int) -> int:
    area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    s = Fraction((px - ax) * (cy - ay) - (py - ay) * (cx - ax), area)
    t = Fraction((bx - ax) * (py - ay) - (by - ay) * (px - ax), area)
    return _order(min(s, t, 1 - s - t), 0)


@task(
    "array-order",
    tier=3,
    description="""( addr1 n1 addr2 n2 -- n ) Compare two arrays of signed cells as a dictionary
    would: the first difference decides, and an array comes before any longer one that starts with
    it. Give -1 if the first comes first, 0 if they are equal, else 1. Cells may be of any size.""",
    reference="""
    : order-of ( a b -- n ) 2dup < -rot > - ;
    : array-order { a na b nb -- n }
      na nb min 0 ?do a i cells + @ b i cells + @ order-of ?dup if unloop exit then loop
      na nb order-of ;
    """,
    examples=[([1, 2, 9], [1, 3]), ([4, 5], [4]), ([7], [7])],
    edges=[([], []), ([], [-1]), ([0], []), ([MIN_INT], [1]), ([256], [1]), ([1, 2], [1, 2])],
    inputs=lambda r: ((same := r.cells(0, 3)) + r.cells(0, 2), same + r.cells(0, 2)),
)
def array_order(a: list[int], b: list[int]) -> int:
    return (a > b) - (a < b)


@task(
    "cnf-holds?",
    tier=3,
    description=f"""( addr n assignment -- flag ) Variable v, from 1 to 64, is true if bit v - 1 of
    the assignment is set. {_LITERALS} The array holds clauses, each some literals and then a 0.
    Give -1 if every clause has a literal that holds, otherwise 0. So an empty clause fails, and an
    empty array holds.""",
    reference="""
    : holds? ( literal assignment -- flag ) over abs 1- rshift 1 and 0= swap 0< = ;
    : cnf-holds? { addr n assignment -- flag }
      true false addr n cells bounds ?do
        i @ if i @ assignment holds? or else and false then
      cell +loop drop ;
    """,
    examples=[([1, -2, 0, 3, 0], 0b100), ([1, 2, 0, -1, 0], 0b001)],
    edges=[([], 0), ([0], -1), ([64, 0], MIN_INT), ([-64, 0], -1), ([1, 0, 0], 1), ([1, 0], 1)],
    inputs=lambda r: (
        [
            literal
            for _ in range(r.between(1, 4))
            for literal in [*(_literal(r, 64) for _ in range(r.between(1, 3))), 0]
        ],
        _wide(r),
    ),
)
def cnf_holds(literals: list[int], assignment: int) -> bool:
    true = {v if assignment >> v - 1 & 1 else -v for v in range(1, 65)}
    ends = [i for i, literal in enumerate(literals) if literal == 0]
    return all(true.intersection(literals[a + 1 : b]) for a, b in itertools.pairwise([-1, *ends]))


@task(
    "max-without-comparing",
    tier=3,
    description="""( a b -- n ) The greater of any two signed cells, found without comparisons,
    branches or loops.""",
    reference="""
    : less-mask { a b -- mask } a b - { gap }  gap a xor a b xor and gap xor 63 rshift negate ;
    : max-without-comparing ( a b -- n ) 2dup less-mask >r over xor r> and xor ;
    """,
    examples=[(3, 8), (-2, -9), (MAX_INT, -5)],
    edges=[(0, 0), (MIN_INT, MAX_INT), (MAX_INT, MIN_INT), (0, MIN_INT), (MIN_INT, 1), (6, 7)],
    inputs=lambda r: (_wide(r), _wide(r)),
    banned=COMPARISONS + BRANCHES + LOOPS + FLOATS + "abs dabs s>d",
)
def max_without_comparing(a: int, b: int) -> int:
    return max(a, b)


@task(
    "allen-relation",
    tier=3,
    description="""( a b c d -- n ) How the interval from a to b relates to that from c to d, where
    a < b and c < d. 1: it ends before the other starts. 2: it ends just where the other starts.
    3: it starts first and ends strictly inside the other. 4: they start together and it ends first.
    5: it lies strictly inside. 6: they end together and it starts later. 0: they are equal. If
    instead the second has relation k to the first, give -k.""",
    reference="""
    : forward-relation { a b c d -- n }
      b c < if 1 exit then  b c = if 2 exit then
      b d < if a c < if 3 else a c = if 4 else 5 then then exit then
      b d = a c > and 6 and ;
    : allen-relation { a b c d -- n }
      b d > if c d a b forward-relation negate exit then
      a b c d forward-relation  b d = a c < and if 6 - then ;
    """,
    examples=[(1, 3, 2, 5), (4, 6, 1, 4), (0, 9, 2, 3)],
    edges=[(a, b, 2, 6) for a, b in itertools.combinations([0, 1, 2, 3, 4, 6, 7, 8], 2)],
    inputs=lambda r: (*_interval(r), *_interval(r)),
)
def allen_relation(a: int, b: int, c: int, d: int) -> int:
    def relation(a: int, b: int, c: int, d: int) -> int:
        tests = b < c, b == c, a < c < b < d, a == c < b < d, c < a < b < d, c < a < b == d
        return sum(k for k, holds in enumerate(tests, 1) if holds)

    return relation(a, b, c, d) - relation(c, d, a, b)


@task(
    "order-by-bits",
    tier=4,
    description="""( a b -- n ) Compare any two signed cells: -1 if a is less, 0 if they are equal,
    1 if a is greater. Do it without comparisons, arithmetic, branches or loops.""",
    reference="""
    : fold ( x n -- x' ) over swap rshift or ;
    : smear ( x -- x' ) 1 fold 2 fold 4 fold 8 fold 16 fold 32 fold ;
    : bit>flag ( bit -- flag ) 63 lshift smear ;
    : order-by-bits { a b -- n }
      a b xor smear { differing }  differing differing 1 rshift xor { highest }
      1 63 lshift b xor highest and smear 1 and bit>flag  differing 1 and or ;
    """,
    examples=[(3, 8), (5, 5), (1, -1)],
    edges=[(0, 0), (MIN_INT, MAX_INT), (MAX_INT, MIN_INT), (0, MIN_INT), (-2, -1), (7, 6)],
    inputs=lambda r: (a := r.cell(), a ^ r.choice([r.cell(), 1 << r.between(0, 62)])),
    banned=COMPARISONS + ARITHMETIC + BRANCHES + LOOPS + FLOATS + MEMORY,
)
def order_by_bits(a: int, b: int) -> int:
    return _order(a, b)


def _segments(r: Draw) -> tuple[int, ...]:
    if r.chance(0.4):
        dx, dy = _small(r, 2, 2)
        return tuple(n for t in _small(r, 4, 4) for n in (1 + t * dx, t * dy - 2))
    scale = r.choice([1, 10**17])
    return tuple(scale * n for n in _small(r, 8))


@task(
    "segments-meet?",
    tier=4,
    description="""( ax ay bx by cx cy dx dy -- flag ) -1 if the line segments AB and CD have a
    point in common, their ends included; otherwise 0. They may lie on one line, and either may be a
    single point. Coordinates are within -1e18..1e18, and the answer must be exact.""",
    reference="""
    : turn { ax ay bx by px py -- sign }
      bx ax - py ay - m*  by ay - px ax - m* d-  2dup d0< -rot d0> - ;
    : spans-meet? { a b c d -- flag } a b min c d min max  a b max c d max min <= ;
    : segments-meet? { ax ay bx by cx cy dx dy -- flag }
      ax ay bx by cx cy turn  ax ay bx by dx dy turn * 0<=
      cx cy dx dy ax ay turn  cx cy dx dy bx by turn * 0<= and
      ax bx cx dx spans-meet? and  ay by cy dy spans-meet? and ;
    """,
    examples=[(0, 0, 4, 4, 0, 4, 4, 0), (0, 0, 1, 1, 2, 2, 3, 3), (0, 0, 4, 0, 2, 0, 2, 5)],
    edges=[
        *[(1, 1, 1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 2, 1, 2), (0, 0, 4, 4, 1, 2, 1, 2)],
        *[(2, 1, 2, 1, 0, 0, 4, 4), (0, 0, 2, 0, 2, 0, 5, 0), (0, 0, 2, 0, 3, 0, 5, 0)],
        (0, 0, 10**18, 10**18 - 1, 10**18 - 1, 10**18 - 2, 10**18, 0),
        (-1, 2, 2, 0, 2, 2, 3, 2),
        (
            0,
            100000000000000000,
            100000000000000000,
            200000000000000000,
            0,
            300000000000000000,
            -100000000000000000,
            -200000000000000000,
        ),
        (2, 1, 2, -3, 2, 2, -3, -3),
        (1, 6, 1, 2, 1, 2, 1, -2),
        (
            0,
            -300000000000000000,
            -200000000000000000,
            -100000000000000000,
            100000000000000000,
            0,
            -100000000000000000,
            -300000000000000000,
        ),
        (
            0,
            100000000000000000,
            -300000000000000000,
            300000000000000000,
            300000000000000000,
            300000000000000000,
            -300000000000000000,
            -100000000000000000,
        ),
        (-3, 2, 3, 2, -2, -1, -2, 3),
        (
            -200000000000000000,
            300000000000000000,
            -200000000000000000,
            -300000000000000000,
            -200000000000000000,
            0,
            300000000000000000,
            100000000000000000,
        ),
    ],
    inputs=_segments,
)
def segments_meet(*coordinates: int) -> bool:
    a, b, c, d = zip(coordinates[::2], coordinates[1::2], strict=True)

    def side(p: tuple[int, int], q: tuple[int, int], x: tuple[int, int]) -> int:
        return (q[0] - p[0]) * (x[1] - p[1]) - (q[1] - p[1]) * (x[0] - p[0])

    ends = (a, b, c), (a, b, d), (c, d, a), (c, d, b)
    if any(side(p, q, x) == 0 and min(p, q) <= x <= max(p, q) for p, q, x in ends):
        return True
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


@task(
    "median-of-5",
    tier=4,
    description="""( a b c d e -- m ) The middle one of five signed cells in sorted order. Do it on
    the data stack alone, without branches or loops.""",
    reference="""
    : sort2 ( a b -- low high ) 2dup max -rot min swap ;
    : middle-two ( a b c d -- x y ) sort2 2swap sort2 rot min -rot max ;
    : median-of-5 ( a b c d e -- m ) middle-two sort2 rot min max ;
    """,
    examples=[(5, 1, 4, 2, 3), (7, 7, -1, 7, 0)],
    edges=[(1, 1, 1, 1, 1), (1, 2, 3, 4, 5), (5, 4, 3, 2, 1), (0, MIN_INT, MAX_INT, 1, -1)],
    inputs=lambda r: _small(r, 5, 50),
    banned=BRANCHES + LOOPS + MEMORY + LOCALS + RETURN_STACK + DEEP_STACK + FLOATS,
)
def median_of_5(*cells: int) -> int:
    return sorted(cells)[2]


def _gate_table(r: Draw, n: int) -> int:
    table = 0
    flips = r.between(0, 2**n - 1)
    for _ in range(r.between(1, 3)):
        needed, values = r.between(1, 2**n - 1), flips if r.chance(0.7) else ~flips
        table |= sum(1 << row for row in range(2**n) if (row ^ values) & needed == 0)
    return signed(table)


@task(
    "input-trends",
    tier=4,
    description="""( table n -- t0 ... tn-1 ) A gate has n inputs, from 1 to 6. Its output is bit r
    of the table, where bit i of r is input i; the table has no bits beyond those 2^n. For each
    input, from 0 up, say what changing it alone from 0 to 1 can do, over all values of the others:
    0 if it never changes the output, 1 if it can only raise it, 2 if it can only lower it, and 3 if
    it can do both.""",
    reference="""
    : output ( table row -- bit ) rshift 1 and ;
    : change ( before after -- trend ) 2dup < 1 and -rot > 2 and or ;
    : trend { table rows input -- t }
      0 rows 0 do table i output  table i input or output change or loop ;
    : input-trends { table n -- t0 ... tn-1 } n 0 do table 1 n lshift 1 i lshift trend loop ;
    """,
    examples=[(0b1000, 2), (0b0110, 2), (0b00001111, 3)],
    edges=[(0, 1), (1, 1), (2, 1), (3, 1), (-1, 6), (MIN_INT, 6), (MAX_INT, 6), (1, 6)],
    inputs=lambda r: (_gate_table(r, n := r.between(2, 6)), n),
)
def input_trends(table: int, n: int) -> tuple[int, ...]:
    def trend(i: int) -> int:
        high = _column(i, n)
        after, before = table & high, table << (1 << i) & high
        return bool(after & ~before) + 2 * bool(before & ~after)

    return tuple(trend(i) for i in range(n))


def _horn_rules(r: Draw) -> tuple[list[int], int]:
    known = [r.between(0, 63) for _ in range(2)]
    facts = signed(sum({1 << fact for fact in known}))
    rules = []
    for _ in range(r.between(2, 6)):
        needed = {known[-1], r.choice(known) if r.chance(0.85) else r.between(0, 63)}
        known.append(r.between(0, 63))
        rules.append((signed(sum(1 << fact for fact in needed)), known[-1]))
    if r.chance(0.3):
        rules.append((signed(1 << r.choice(known)), -1))
    return list(itertools.chain(*r.shuffled(rules))), facts


@task(
    "horn-closure",
    tier=4,
    description="""( addr n facts -- facts' -1 | 0 ) A cell is a set of facts, with fact k in bit k.
    The array of n cells holds up to 8 rules in no particular order, two cells each: a set of
    premises, and a conclusion. Once all its premises are known, the conclusion is known too; it is
    a fact from 0 to 63, or -1 for a contradiction. Give 0 alone if a contradiction follows from
    the given facts, and otherwise all the facts that are then known, and -1.""",
    reference="""
    : fires? ( facts rule -- flag ) @ tuck and = ;
    : sweep ( facts addr n -- facts' consistent? )
      cells bounds ?do
        dup i fires? if i cell+ @ dup 0< if drop false unloop exit then 1 swap lshift or then
      2 cells +loop true ;
    : horn-closure { addr n facts -- facts' -1 | 0 }
      facts begin
        dup addr n sweep 0= if 2drop false exit then  tuck =
      until true ;
    """,
    examples=[([6, 3, 1, 1], 5), ([2, -1, 1, 1], 1)],
    edges=[([], 0), ([], 9), ([0, 63], 0), ([0, -1], 0), ([2, 0, 1, 1], 4), ([0, 0], 0)],
    inputs=_horn_rules,
)
def horn_closure(cells: list[int], facts: int) -> bool | tuple[int, bool]:
    rules = list(zip(cells[::2], cells[1::2], strict=True))
    for premises, conclusion in rules * len(rules):
        if not premises & ~facts:
            if conclusion < 0:
                return False
            facts |= signed(1 << conclusion)
    return facts, True


@task(
    "relations-consistent?",
    tier=4,
    description="""( addr u -- flag ) The string is up to 10 claims of three characters each, with
    nothing between them: a variable from a to f, a relation, and a variable. The relations are <
    (less), > (greater), = (equal), [ (at most), ] (at least) and # (not equal). Give -1 if the
    variables can be given real values that make all claims true, otherwise 0.""",
    reference="""
    create above 6 cells allot  \\ for each variable, the set of those known to be at least as big
    : uppers ( v -- addr ) cells above + ;
    : at-most? ( x y -- flag ) swap uppers @ swap rshift 1 and 0<> ;
    : at-most { x y -- } 6 0 do i x at-most? if y uppers @ i uppers @ or i uppers ! then loop ;
    : claim { addr -- x y relation } addr c@ [char] a -  addr 2 + c@ [char] a -  addr 1+ c@ ;
    : among? ( char addr u -- flag ) rot scan nip 0<> ;
    : learn { x y relation -- }
      relation s" <[=" among? if x y at-most then  relation s" >]=" among? if y x at-most then ;
    : broken? { x y relation -- flag } relation s" <>#" among? x y at-most? and y x at-most? and ;
    : relations-consistent? ( addr u -- flag )
      6 0 do 1 i lshift i uppers ! loop
      bounds 2dup ?do i claim learn 3 +loop
      true -rot ?do i claim broken? 0= and 3 +loop ;
    """,
    examples=["a<bb<c", "a<bb[cc=a", "a[bb[aa#b"],
    edges=[
        *["", "a<a", "a=a", "f#f", "a]a", "a#bb#cc#a", "a[bb[cc[a", "a#dc[da[bd[ab[c", "f>ee>f"],
        *["a=bb=a", "a=bb>a", "a=ba>b", "e<fc[da[bd[eb[cf[a", "a]bb]ca<c"],
    ],
    inputs=lambda r: "".join(
        x + r.choice("<>==[[]]#") + y
        for x, y, *_ in (r.shuffled("abcdef") for _ in range(r.between(4, 9)))
    ),
)
def relations_consistent(text: str) -> bool:
    claims = re.findall("(.)(.)(.)", text)
    at_most = {v: {v} for v in "abcdef"}
    for x, relation, y in claims:
        at_most[x] |= {y} if relation in "<[=" else set()
        at_most[y] |= {x} if relation in ">]=" else set()
    for middle, v in itertools.product(at_most, repeat=2):
        if middle in at_most[v]:
            at_most[v] |= at_most[middle]
    return not any(relation in "<>#" and at_most[x] == at_most[y] for x, relation, y in claims)


def _formula(r: Draw, depth: int = 2) -> str:
    def operand() -> str:
        nested = depth and r.chance(0.25)
        atom = f"({_formula(r, depth - 1)})" if nested else r.choice("abcdefabcdef01")
        return r.choice(["", "", "", "~"]) + atom

    return operand() + "".join(
        r.choice("&|>>=") + operand() for _ in range(r.between(1, depth + 1))
    )


@task(
    "count-models",
    tier=5,
    description="""( addr u -- n ) How many of the 64 assignments to the six variables a to f make a
    formula true. It is well formed, has no spaces, and is made of those variables, the constants 0
    and 1, parentheses and operators. From the tightest binding to the loosest these are: prefix ~
    (not), & (and), | (or), > (implies, which groups to the right) and = (equivalent).""",
    reference="""
    \\ A value is a truth table: one bit for each of the 64 assignments.
    2variable unread
    : take ( -- char ) unread 2@ over c@ -rot 1 /string unread 2! ;
    : took? ( char -- flag ) unread 2@ if c@ = else 2drop false then  dup if take drop then ;
    create columns
      $AAAAAAAAAAAAAAAA , $CCCCCCCCCCCCCCCC , $F0F0F0F0F0F0F0F0 ,
      $FF00FF00FF00FF00 , $FFFF0000FFFF0000 , $FFFFFFFF00000000 ,
    defer formula
    : operand ( -- table )
      take case
        [char] ~ of recurse invert endof
        [char] ( of formula take drop endof
        [char] 0 of 0 endof
        [char] 1 of -1 endof
        dup [char] a - cells columns + @ swap
      endcase ;
    : conjunction ( -- table ) operand begin [char] & took? while operand and repeat ;
    : disjunction ( -- table ) conjunction begin [char] | took? while conjunction or repeat ;
    : implication ( -- table ) disjunction [char] > took? if invert recurse or then ;
    :noname ( -- table ) implication [char] = took? if formula xor invert then ; is formula
    : count-models ( addr u -- n )
      unread 2!  0 formula begin ?dup while dup 1- and swap 1+ swap repeat ;
    """,
    examples=["a&~b", "a|b&c", "a>b>c"],
    edges=["0", "1", "f", "~~a", "(a>b)>c", "a=b=c", "a>b=~b>~a", "~(a&b&c&d&e&f)", "((a))|~a"],
    inputs=_formula,
)
def count_models(formula: str) -> int:
    def table(text: str) -> int:
        depths = list(itertools.accumulate((c == "(") - (c == ")") for c in text))
        outer = "".join(" " if depth else c for c, depth in zip(text, depths, strict=True))
        for operator in "=>|&":
            if (at := outer.find(operator)) >= 0:
                p, q = table(text[:at]), table(text[at + 1 :])
                return {"=": ~p ^ q, ">": ~p | q, "|": p | q, "&": p & q}[operator]
        if text[0] in "~(":
            return ~table(text[1:]) if text[0] == "~" else table(text[1:-1])
        return -int(text) if text in "01" else _column("abcdef".index(text), 6)

    return unsigned(table(formula)).bit_count()


def _two_cnf(r: Draw) -> list[int]:
    names = r.shuffled(range(1, 31))[: r.between(3, 6)]
    return [r.choice(names) * r.choice([-1, 1]) for _ in range(2 * r.between(6, 14))]


@task(
    "two-sat?",
    tier=5,
    description=f"""( addr n -- flag ) The array of n cells holds up to 32 clauses of two literals
    each. {_LITERALS} Variables are numbered from 1 to 30, too many to try every assignment. Give -1
    if some assignment makes at least one literal of every clause hold, otherwise 0.""",
    reference="""
    : bit ( literal -- set ) 30 + 1 swap lshift ;
    : force { set p q -- set' } set p negate bit and if set q bit or else set then ;
    : sweep ( set addr n -- set' )
      cells bounds ?do i 2@ force  i 2@ swap force 2 cells +loop ;
    \\ An assumption that does not refute itself satisfies every clause it touches, so it can stay.
    : assume { set p addr n -- set' ok? }
      set p bit or begin dup addr n sweep tuck = until  dup p negate bit and 0= ;
    : decided? ( set p -- flag ) dup bit swap negate bit or and 0<> ;
    : two-sat? { addr n -- flag }
      0 addr n cells bounds ?do
        dup i @ decided? 0= if
          dup i @ addr n assume if nip else
            drop i @ negate addr n assume 0= if drop false unloop exit then
          then
        then
      cell +loop drop true ;
    """,
    examples=[[1, 2, -1, 2, -2, 3], [1, 2, -1, 2, 1, -2, -1, -2]],
    edges=[
        *[[], [30, 30], [30, 30, -30, -30], [4, -4], [-1, -1, 1, 2]],
        [*(x for v in range(1, 30) for x in (-v, v + 1)), 1, 1, -30, -30],
        [*(x for v in range(1, 30) for x in (-v, v + 1)), 1, 1, -30, 7],
        [*range(1, 29), 29, 30, -29, 30, 29, -30, -29, -30],
    ],
    inputs=_two_cnf,
    limits=RowLimits(steps=12_000_000),
)
def two_sat(literals: list[int]) -> bool:
    clauses = {frozenset(pair) for pair in zip(literals[::2], literals[1::2], strict=True)}
    for v in {abs(literal) for literal in literals}:
        with_v = [c - {v} for c in clauses if v in c and -v not in c]
        with_not = [c - {-v} for c in clauses if -v in c and v not in c]
        clauses = {c for c in clauses if v not in c and -v not in c}
        clauses |= {p | q for p in with_v for q in with_not}
    return not clauses


def _gate_set(r: Draw) -> list[int]:
    families = [
        [0x00, 0xFF, 0x96, 0x69, 0x66, 0x99, 0x55, 0x3C, 0xC3],
        [0x00, 0xFF, 0x80, 0xFE, 0xE8, 0x88, 0xEA, 0xA8],
        [0xE8, 0x17, 0x55, 0x96, 0xD4, 0x2B, 0x4D, 0x71],
        range(0, 256, 2),
        range(128, 256),
    ]
    family = r.choice(families)
    gates = [r.choice(family) for _ in range(r.between(2, 4))]
    return r.shuffled(gates + r.cells(0, 1, 0, 255))


@task(
    "complete-gates?",
    tier=5,
    description="""( addr n -- flag ) The array holds up to 6 kinds of three-input gate, each as a
    truth table from 0 to 255: the output for the inputs a, b and c is bit 4a + 2b + c. Give -1 if
    every Boolean function can be built from such gates, otherwise 0. A circuit may use any number
    of each kind, and feed a signal to any number of inputs, but has no feedback, and no constant
    signals unless it builds them.""",
    reference="""
    \\ Post's criterion: for each of five classes, some gate must lie outside it.
    : output ( gate row -- bit ) rshift 1 and ;
    : not-monotone? { gate -- flag }
      0 8 0 do 8 0 do gate j output gate i j or output > or loop loop ;
    : not-self-dual? { gate -- flag } 0 4 0 do gate i output gate 7 i - output = or loop ;
    : not-affine? { gate -- flag }
      0 8 0 do 8 0 do
        gate i output gate j output xor gate i j xor output xor gate 0 output <> or
      loop loop ;
    : escapes { gate -- classes }
      gate 1 and  gate 128 < 2 and or
      gate not-monotone? 4 and or  gate not-self-dual? 8 and or  gate not-affine? 16 and or ;
    : complete-gates? ( addr n -- flag ) 0 -rot cells bounds ?do i @ escapes or cell +loop 31 = ;
    """,
    examples=[[0x7F], [0x80, 0xFE], [0x88, 0x55]],
    edges=[
        *[[], [0x01], [0x17], [0x17, 0], [0xE8, 0, 0xFF], [0x96, 0x55, 0], [0xCA], [0xCA, 0, 0xFF]],
        *[[0x66, 0x88], [0x66, 0x88, 0xFF], [0xDD], [0xDD, 0], [0x80, 0x55], [0xFE, 0x0F]],
        *[[table, 0, 0xFF] for table in (0x02, 0x04, 0x10, 0x08, 0x20, 0x40, 0xFD, 0xEF, 0xBF)],
        [150, 232, 158, 85],
        [77, 143, 150],
        [128, 128, 136, 189],
    ],
    inputs=_gate_set,
)
def complete_gates(gates: list[int]) -> bool:
    affine = {
        a ^ b ^ c ^ d for a in (0, 0xF0) for b in (0, 0xCC) for c in (0, 0xAA) for d in (0, 255)
    }
    raises = (1, 0xAA), (2, 0xCC), (4, 0xF0)
    return not (
        all(gate % 2 == 0 for gate in gates)
        or all(gate >= 128 for gate in gates)
        or all(gate in affine for gate in gates)
        or all(f"{gate:08b}"[::-1] == f"{gate ^ 255:08b}" for gate in gates)
        or not any(gate << shift & rows & ~gate for gate in gates for shift, rows in raises)
    )
