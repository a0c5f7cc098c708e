"""Decisions: rules with many cases, and choosing when the words for choosing are banned."""

import calendar
import math
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, Prints
from forth_env.tasks.bans import BRANCHES, LOOPS, RECURSION
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("conditionals")

_NO_CONTROL_FLOW = BRANCHES + LOOPS
_LEAP_YEARS = "A leap year is divisible by 4, but not by 100 unless also by 400."


def _year(r: Draw) -> int:
    return r.between(16, 24) * 100 + r.choice([0, 4 * r.between(1, 24), r.between(1, 99)])


@task(
    "safe-quotient",
    tier=0,
    description="( a b -- q ) a divided by b, rounded down, or 0 if b is 0. Neither is negative.",
    reference=": safe-quotient ( a b -- q ) dup if / else nip then ;",
    examples=[(17, 5), (9, 0)],
    edges=[(0, 0), (0, 3), (8, 1)],
    inputs=lambda r: (r.between(0, 999), r.between(0, 6)),
)
def safe_quotient(a: int, b: int) -> int:
    return a // b if b else 0


@task(
    "ticket-price",
    tier=0,
    description="( age -- price ) A ticket costs 5 under the age of 18, 7 from 65 on, else 12.",
    reference="""
    : ticket-price ( age -- price ) dup 18 < if drop 5 else 65 < if 12 else 7 then then ;
    """,
    examples=[10, 30, 70],
    edges=[0, 17, 18, 64, 65],
    inputs=lambda r: r.between(0, 99),
)
def ticket_price(age: int) -> int:
    return 5 if age < 18 else 7 if age >= 65 else 12


@task(
    "letter-grade",
    tier=1,
    description="""( score -- char ) The ASCII code of the grade for a score from 0 to 100: A from
    90, B from 80, C from 70, D from 60, and F below that.""",
    reference="""
    : letter-grade ( score -- char ) dup 60 < if drop [char] F else 99 min 10 / 74 swap - then ;
    """,
    examples=[85, 42],
    edges=[0, 59, 60, 69, 70, 79, 80, 89, 90, 99, 100],
    inputs=lambda r: r.between(45, 100),
)
def letter_grade(score: int) -> int:
    return b"FDCBA"[sum(score >= least for least in (60, 70, 80, 90))]


@task(
    "quadrant",
    tier=1,
    description="""( x y -- n ) The quadrant of a point: 1 if both are positive, 2 if only y is, 3
    if both are negative, 4 if only x is positive. A point on either axis gives 0 instead.""",
    reference="""
    : quadrant { x y -- n }
      x 0= y 0= or if 0 exit then
      y 0> if x 0> if 1 else 2 then else x 0> if 4 else 3 then then ;
    """,
    examples=[(-3, 4), (0, 5), (2, -2)],
    edges=[(0, 0), (5, 0), (-5, 0), (0, -5), (1, 1), (-1, -1)],
    inputs=lambda r: tuple(r.cells(2, 2)),
)
def quadrant(x: int, y: int) -> int:
    return int(math.atan2(y, x) % math.tau // (math.pi / 2)) + 1 if x and y else 0


@task(
    "duel-winner",
    tier=1,
    description="""( a b -- winner ) Two players each play a card from 1 to 13. The higher card
    wins, except that a 1 beats an 11, 12 or 13. Give 1 if a wins, 2 if b wins, and 0 for equal
    cards.""",
    reference="""
    : duel-winner { a b -- winner }
      a b = if 0 exit then
      a b >  a b min 1 = a b max 10 > and xor if 1 else 2 then ;
    """,
    examples=[(9, 4), (13, 1), (6, 6)],
    edges=[(1, 1), (1, 10), (1, 11), (10, 1), (11, 1), (1, 13), (2, 13), (12, 2)],
    inputs=lambda r: tuple(r.cells(2, 2, 1, 13)),
)
def duel_winner(a: int, b: int) -> int:
    if a == b:
        return 0
    return 1 if (a == 1 and b > 10) or (a > b and not (b == 1 and a > 10)) else 2


@task(
    "days-in-month",
    tier=1,
    description=f"""( year month -- days ) The length of a month, from 1 to 12, in a positive year
    of the Gregorian calendar. {_LEAP_YEARS}""",
    reference="""
    : leap? ( year -- flag ) dup 100 mod if 4 else 400 then mod 0= ;
    : days-in-month ( year month -- days )
      dup 2 = if drop leap? 28 swap - else nip dup 8 / + 1 and 30 + then ;
    """,
    examples=[(2024, 2), (2023, 9)],
    edges=[(1900, 2), (2000, 2), *((2022, month) for month in range(1, 13))],
    inputs=lambda r: (_year(r), r.choice([2, r.between(1, 12)])),
)
def days_in_month(year: int, month: int) -> int:
    return calendar.monthrange(year, month)[1]


@task(
    "deadband",
    tier=1,
    description="""( n width -- n' ) Move n toward zero by the width, which is not negative, but not
    past zero. Both are within -999..999.""",
    reference=": deadband ( n width -- n' ) over abs swap - 0 max swap 0< if negate then ;",
    examples=[(10, 3), (-10, 3), (2, 3)],
    edges=[(0, 0), (3, 3), (-3, 3), (-4, 3), (7, 0), (-1, 0)],
    inputs=lambda r: (r.between(-99, 99), r.between(0, 50)),
)
def deadband(n: int, width: int) -> int:
    return n - max(-width, min(width, n))


@task(
    "income-tax",
    tier=2,
    description="""( income -- tax ) The first 10000 of a non-negative income is free of tax. The
    part from there to 40000 is taxed at 15%, the part from there to 100000 at 28%, and the rest at
    45%. Add the parts exactly, then round the total down.""",
    reference="""
    : above ( income threshold -- part ) - 0 max ;
    : income-tax { income -- tax }
      income 10000 above 15 *  income 40000 above 13 * +  income 100000 above 17 * +  100 / ;
    """,
    examples=[20000, 50001],
    edges=[0, 10000, 10006, 10007, 40000, 40004, 100000, 100003],
    inputs=lambda r: r.between(0, 200000),
)
def income_tax(income: int) -> int:
    bands = (10000, 40000, 15), (40000, 100000, 28), (100000, MAX_INT, 45)
    return sum((min(income, top) - low) * rate for low, top, rate in bands if income > low) // 100


@task(
    "triangle-kind",
    tier=2,
    description="""( a b c -- kind ) Classify three side lengths, from 0 to 999 and in any order: 0
    if they make no triangle of positive area, 1 for an acute triangle, 2 for a right one, and 3 for
    an obtuse one.""",
    reference="""
    : triangle-kind { a b c -- kind }
      a b max c max { longest }
      a b + c + longest 2* <= if 0 exit then
      a a * b b * + c c * +  longest dup * 2*  2dup = if 2drop 2 else > if 1 else 3 then then ;
    """,
    examples=[(5, 3, 4), (2, 2, 3), (1, 2, 3)],
    edges=[
        (0, 0, 0),
        (0, 4, 4),
        (1, 1, 1),
        (5, 13, 12),
        (8, 15, 17),
        (9, 4, 5),
        (4, 8, 9),
        (5, 7, 5),
    ],
    inputs=lambda r: tuple(r.cells(3, 3, 2, 14)),
)
def triangle_kind(*sides: int) -> int:
    a, b, c = sorted(sides)
    if a + b <= c:
        return 0
    return 1 if a * a + b * b > c * c else 2 if a * a + b * b == c * c else 3


@task(
    "military-time",
    tier=2,
    description="""( hour minute pm? -- hhmm ) Convert a 12-hour time to hour * 100 + minute on the
    24-hour clock. Any pm? but zero means the afternoon; 12 am is midnight and 12 pm is noon. Give
    -1 if the hour is not from 1 to 12 or the minute not from 0 to 59.""",
    reference="""
    : military-time { hour minute pm? -- hhmm }
      hour 1 13 within minute 0 60 within and 0= if -1 exit then
      hour 12 mod pm? if 12 + then 100 * minute + ;
    """,
    examples=[(7, 5, -1), (12, 30, 0), (13, 0, 0)],
    edges=[(12, 0, 1), (12, 0, 0), (0, 5, 0), (1, 60, 0), (1, -1, 2), (11, 59, 2), (13, 1, 1)],
    inputs=lambda r: (r.between(-1, 13), r.between(-2, 62), r.choice([0, 0, -1, 4])),
)
def military_time(hour: int, minute: int, pm: int) -> int:
    if not (1 <= hour <= 12 and 0 <= minute <= 59):
        return -1
    return 100 * ((0 if hour == 12 else hour) + (12 if pm else 0)) + minute


@task(
    "apply-operator",
    tier=2,
    description="""( a b char -- n -1 | 0 ) Apply the operator with this ASCII code to a and b, both
    within -99..99: + - * / or % (the last two are floored division and its remainder). Give the
    result and -1, or 0 alone for any other character or a division by zero.""",
    reference="""
    : apply-operator { a b operator -- n -1 | 0 }
      operator case
        [char] + of a b + true endof
        [char] - of a b - true endof
        [char] * of a b * true endof
        [char] / of b if a b / true else false then endof
        [char] % of b if a b mod true else false then endof
        false swap
      endcase ;
    """,
    examples=[(7, 2, ord("-")), (7, 0, ord("/")), (7, 2, ord("^"))],
    edges=[(-7, b, operator) for b in (0, 2) for operator in b"+-*/%,"],
    inputs=lambda r: (r.between(-99, 99), r.between(-9, 9), r.choice(b"+-*/%x.")),
)
def apply_operator(a: int, b: int, operator: int) -> bool | tuple[int, bool]:
    results = {"+": a + b, "-": a - b, "*": a * b} | ({"/": a // b, "%": a % b} if b else {})
    return chr(operator) in results and (results[chr(operator)], True)


@task(
    "next-date",
    tier=2,
    description=f"""( year month day -- year' month' day' ) The day after a valid Gregorian date in
    a positive year. {_LEAP_YEARS}""",
    reference="""
    : leap? ( year -- flag ) dup 100 mod if 4 else 400 then mod 0= ;
    : month-length ( year month -- days )
      dup 2 = if drop leap? 28 swap - else nip dup 8 / + 1 and 30 + then ;
    : next-date { year month day -- year' month' day' }
      day year month month-length < if year month day 1+ exit then
      month 12 < if year month 1+ 1 else year 1+ 1 1 then ;
    """,
    examples=[(2023, 4, 30), (2024, 2, 28), (1999, 12, 31)],
    edges=[(1900, 2, 28), (2000, 2, 28), (2000, 2, 29), (2022, 2, 28), (2022, 1, 31)]
    + [(2021, month, 30) for month in range(3, 13)],
    inputs=lambda r: (_year(r), r.choice([2, r.between(1, 12)]), r.choice([28, r.between(1, 28)])),
)
def next_date(year: int, month: int, day: int) -> tuple[int, int, int]:
    following = date(year, month, day) + timedelta(1)
    return following.year, following.month, following.day


@task(
    "tennis-state",
    tier=2,
    description="""( a b -- state ) The state of a tennis game in which the players have won a and b
    points, from 0 to 20. A player with at least 4 points and a lead of at least 2 has won: 3.
    Otherwise, if both have at least 3 points, it is deuce when they are level (1), or else the
    leader has the advantage (2). Anything else is 0. Negate a 2 or 3 that belongs to b.""",
    reference="""
    : tennis-state { a b -- state }
      a b max 3 > a b - abs 1 > and if 3 else a b min 3 < if 0 else a b = if 1 else 2 then then then
      a b < if negate then ;
    """,
    examples=[(4, 1), (5, 6), (3, 2)],
    edges=[(0, 0), (2, 2), (3, 3), (3, 0), (4, 2), (4, 3), (3, 4), (2, 4), (2, 3), (20, 20)],
    inputs=lambda r: (a := r.between(0, 12), max(0, a + r.between(-3, 3))),
)
def tennis_state(a: int, b: int) -> int:
    if a >= 4 and a - b >= 2:
        return 3
    if b >= 4 and b - a >= 2:
        return -3
    return {0: 1, 1: 2, -1: -2}[a - b] if a >= 3 and b >= 3 else 0


@task(
    "thermostat",
    tier=2,
    description="""( mode temperature target -- mode' ) The mode is 0 (idle), 1 (heating) or -1
    (cooling). When idle, start heating at 2 or more degrees below the target, and cooling at 3 or
    more above it. Heating goes idle once the temperature is above the target, and cooling once it
    is at or below the target. Otherwise the mode stays. Make at most one change.""",
    reference="""
    : thermostat ( mode temperature target -- mode' )
      - { mode excess }
      mode 0> if excess 0> if 0 else 1 then exit then
      mode 0< if excess 0> exit then
      excess -1 < if 1 else excess 2 > then ;
    """,
    examples=[(0, 18, 20), (1, 25, 20), (-1, 21, 20)],
    edges=[(mode, 10 + excess, 10) for mode in (-1, 0, 1) for excess in range(-2, 4)],
    inputs=lambda r: (r.between(-1, 1), t := r.between(-5, 30), t + r.between(-6, 6)),
)
def thermostat(mode: int, temperature: int, target: int) -> int:
    if mode == 0:
        return 1 if temperature <= target - 2 else -1 if temperature >= target + 3 else 0
    return 0 if (temperature > target if mode == 1 else temperature <= target) else mode


@task(
    "blackjack-move",
    tier=3,
    description="""( addr n dealer -- move ) The array holds a hand of 2 to 6 cards, from 1 (ace) to
    13. Cards above 10 count 10. One ace counts 11 if that keeps the total at most 21, and the hand
    is then soft; other aces count 1. The dealer's card is given the same way. The first rule that
    fits decides. Over 21: 0. Exactly two cards, both aces or both 8s: 4. Exactly two cards with a
    total of 10 or 11, against a dealer's 2 to 9: 3. A soft total of 19 or more, any other total of
    17 or more, or a total from 13 to 16 that is not soft against a dealer's 2 to 6: 2. Else 1.""",
    reference="""
    : hand-total { addr n -- total soft? }
      0 false n 0 do addr i cells + @ tuck 1 = or -rot 10 min + swap loop
      over 12 < and  tuck 10 and + swap ;
    : blackjack-move { addr n dealer -- move }
      addr n hand-total { total soft? }
      total 21 > if 0 exit then
      n 2 = if
        addr 2@ = addr @ 1 = addr @ 8 = or and if 4 exit then
        total 10 12 within dealer 2 10 within and if 3 exit then
      then
      total soft? if 19 else dealer 2 7 within if 13 else 17 then then < if 1 else 2 then ;
    """,
    examples=[([1, 7], 5), ([8, 8], 12), ([13, 2, 1], 4)],
    edges=[
        *[([1, 1], 3), ([8, 8, 1], 9), ([5, 5], 9), ([5, 6], 10), ([4, 7], 2), ([4, 7], 1)],
        *[([4, 5], 5), ([2, 3, 5], 5), ([1, 8], 7), ([1, 13], 1), ([10, 2], 4), ([11, 3], 6)],
        *[([11, 6], 7), ([11, 6], 1), ([11, 6], 2), ([12, 7], 13), ([10, 10, 1], 8), ([9, 9], 3)],
        *[([10, 10, 2], 8), ([1, 5, 6], 3), ([8, 1], 5), ([1, 1, 7], 9)],
        ([4, 3, 1], 10),
    ],
    inputs=lambda r: (r.cells(2, 4, 1, r.choice([6, 13])), r.between(1, 13)),
)
def blackjack_move(hand: list[int], dealer: int) -> int:
    total = sum(min(card, 10) for card in hand)
    soft = 1 in hand and total <= 11
    total += 10 * soft
    if total > 21:
        return 0
    if hand in ([1, 1], [8, 8]):
        return 4
    if len(hand) == 2 and total in (10, 11) and 2 <= dealer <= 9:
        return 3
    stands = total >= 19 if soft else total >= 17 or (total >= 13 and 2 <= dealer <= 6)
    return 2 if stands else 1


@task(
    "fetch-or-default",
    tier=3,
    description="""( addr n index default -- x ) The cell at that index of an array of n cells, or
    the default if the index is not from 0 to n - 1. The index may be any cell, and reading far
    outside the array crashes. Do it without branches or loops.""",
    reference="""
    variable fallback
    : choose ( flag a b -- a|b ) tuck xor rot and xor ;
    : fetch-or-default { addr n index default -- x }
      default fallback !  index n u<  addr index cells +  fallback choose @ ;
    """,
    examples=[([5, 6, 7], 1, -1), ([5, 6, 7], 10**12, 42)],
    edges=[([], 0, 9), ([4], 0, 9), ([4], 1, 9), ([4], -1, 9), ([4], MIN_INT, 9), ([4], 2**61, 9)],
    inputs=lambda r: (r.cells(2, 6), r.choice([r.between(0, 3), r.cell()]), r.between(-99, 99)),
    banned=_NO_CONTROL_FLOW,
)
def fetch_or_default(cells: list[int], index: int, default: int) -> int:
    return cells[index] if 0 <= index < len(cells) else default


@task(
    "turnstile-step",
    tier=3,
    description="""( credit alarm? event -- credit' alarm?' passed? ) A turnstile holds a credit
    from 0 to 99 and an alarm flag. Flags are -1 or 0. A positive event is a coin of that value: it
    is added, unless the alarm is on or the credit would pass 99, when nothing changes. Event 0 is a
    push: with the alarm off and a credit of at least 25, take 25 and let the person pass; otherwise
    the alarm is on afterwards. Event -1 turns the alarm off, or if it was already off, clears the
    credit. Other events change nothing.""",
    reference="""
    : insert-coin { credit alarm? coin -- credit' alarm? }
      credit  alarm? 0= credit coin + 100 < and if coin + then  alarm? ;
    : push-bar { credit alarm? -- credit' alarm?' passed? }
      alarm? credit 25 < or if credit true false else credit 25 - false true then ;
    : turnstile-step { credit alarm? event -- credit' alarm?' passed? }
      event 0= if credit alarm? push-bar exit then
      event 0> if credit alarm? event insert-coin false exit then
      event -1 = if credit alarm? and false else credit alarm? then false ;
    """,
    examples=[(30, 0, 0), (10, 0, 20), (10, -1, -1)],
    edges=[(25, 0, 0), (24, 0, 0), (50, -1, 0), (98, 0, 1), (99, 0, 1), (7, 0, -1), (7, -1, -2)],
    inputs=lambda r: (r.between(0, 99), r.choice([0, 0, -1]), r.choice([0, 0, -1, -2, 1, 20, 50])),
)
def turnstile_step(credit: int, alarm: int, event: int) -> tuple[int, int, bool]:
    if event > 0 and not alarm and credit + event <= 99:
        return credit + event, alarm, False
    if event == 0:
        return (credit - 25, False, True) if not alarm and credit >= 25 else (credit, True, False)
    if event == -1:
        return credit if alarm else 0, False, False
    return credit, alarm, False


@task(
    "parking-fee",
    tier=3,
    description="""( arrive leave -- fee ) Both are minutes after the same midnight, with
    0 <= arrive <= leave <= 10000. A stay of at most 15 minutes is free. Otherwise cut the stay into
    hours, counted from the arrival; a last part of an hour counts as a whole one. An hour that
    starts from 08:00 up to but not including 18:00 costs 3, any other 1. The hours that start on
    one calendar day cost at most 25 together.""",
    reference="""
    : rate ( minute -- fee ) 1440 mod 480 1080 within if 3 else 1 then ;
    : settle ( total today -- total' ) 25 min + ;
    : parking-fee { arrive depart -- fee }
      depart arrive - 16 < if 0 exit then
      0 0 depart arrive do
        i 1440 mod 60 < if settle 0 then  i rate +
      60 +loop settle ;
    """,
    examples=[(450, 571), (600, 615), (0, 1500)],
    edges=[
        *[(0, 0), (600, 616), (479, 539), (480, 540), (480, 541), (1079, 1100), (1080, 1100)],
        *[(59, 3000), (60, 3000), (0, 10000)],
        (1859, 1948),
        (1621, 5084),
        (2228, 2243),
    ],
    inputs=lambda r: (a := r.between(0, 3000), a + r.between(0, r.choice([300, 4000]))),
)
def parking_fee(arrive: int, leave: int) -> int:
    days: Counter[int] = Counter()
    for start in range(arrive, leave, 60):
        days[start // 1440] += 3 if 8 <= start // 60 % 24 < 18 else 1
    return sum(min(fee, 25) for fee in days.values()) if leave - arrive > 15 else 0


@task(
    "dice-score",
    tier=3,
    description="""( d1 d2 d3 d4 d5 -- score ) The best score that five dice, from 1 to 6, can
    claim. Five alike: 50. Five consecutive values: 40. Four consecutive values among the dice: 30.
    Three of one value and two of another: 25. At least three alike: the sum of all five dice. Any
    value: the sum of the dice that show it.""",
    reference="""
    create tallies 7 cells allot
    : tally ( face -- addr ) cells tallies + ;
    : run? ( faces length -- flag ) 1 ?do dup 2/ and loop 0<> ;
    : dice-score ( d1 d2 d3 d4 d5 -- score )
      tallies 7 cells erase  0 0 0 { sum faces counts }
      5 0 do dup sum + to sum  1 over lshift faces or to faces  1 swap tally +! loop
      0 7 1 do i tally @ i * max  1 i tally @ lshift counts or to counts loop
      counts 8 >= if sum max then  counts 12 and 12 = if 25 max then
      faces 4 run? if 30 max then  faces 5 run? if 40 max then  counts 32 and if 50 max then ;
    """,
    examples=[(2, 3, 2, 3, 3), (1, 3, 4, 2, 3), (6, 1, 2, 2, 4)],
    edges=[
        *[(1, 1, 1, 1, 1), (6, 6, 6, 5, 5), (5, 4, 3, 2, 1), (2, 6, 3, 5, 4), (1, 3, 4, 5, 6)],
        *[(1, 2, 3, 5, 6), (4, 4, 4, 4, 1), (1, 1, 1, 2, 6), (5, 5, 6, 6, 1), (6, 6, 6, 6, 6)],
    ],
    inputs=lambda r: tuple(r.cells(5, 5, r.choice([1, 1, 3]), 6)),
)
def dice_score(*dice: int) -> int:
    counts = sorted(Counter(dice).values())
    faces = "".join("x" if face in dice else " " for face in range(1, 7))
    return max(
        50 * (counts == [5]),
        40 * ("xxxxx" in faces),
        30 * ("xxxx" in faces),
        25 * (counts == [2, 3]),
        sum(dice) * (counts[-1] >= 3),
        *(face * dice.count(face) for face in dice),
    )


@task(
    "access-allowed?",
    tier=3,
    description="""( mode owner group uid gid wanted -- flag ) A file's 9-bit mode has three bits
    for its owner (the highest), three for its group and three for others; in each, 4 is read, 2
    write and 1 execute. Only the owner's bits apply if uid is the owner; else only the group's if
    gid is the group; else the others'. But uid 0 may always read and write, and may execute if any
    of the three execute bits is set. -1 if all the wanted rights (0 to 7) are granted, otherwise
    0.""",
    reference="""
    : granted { mode owner group uid gid -- rights }
      uid 0= if mode %001001001 and if 7 else 6 then exit then
      mode uid owner = if 6 else gid group = if 3 else 0 then then rshift ;
    : access-allowed? ( mode owner group uid gid wanted -- flag ) >r granted r@ and r> = ;
    """,
    examples=[(0o640, 5, 9, 6, 9, 4), (0o077, 5, 9, 5, 9, 4), (0o600, 5, 9, 0, 0, 7)],
    edges=[(mode, 0, 1, 0, 2, 7) for mode in (0, 1, 0o10, 0o100, 0o666)]
    + [(0, 1, 1, 0, 1, 6), (0, 1, 1, 2, 2, 0), (0o770, 1, 1, 2, 0, 4), (0o007, 1, 1, 2, 2, 7)],
    inputs=lambda r: (r.between(0, 511), *r.cells(4, 4, 1, 2), r.choice([1, 2, 4, 3, 6])),
)
def access_allowed(mode: int, owner: int, group: int, uid: int, gid: int, wanted: int) -> bool:
    digits = [int(digit) for digit in f"{mode:03o}"]
    if uid == 0:
        return wanted % 2 == 0 or any(digit % 2 for digit in digits)
    return not wanted & ~digits[0 if uid == owner else 1 if gid == group else 2]


def _tictactoe_board(r: Draw) -> str:
    moves = r.between(5, 9)
    marks = ("XO" * 5)[r.chance(0.15) :][:moves]
    return "".join(r.shuffled(marks.ljust(9, ".")))


@task(
    "tictactoe-status",
    tier=3,
    description="""( addr u -- status ) The string is a noughts-and-crosses board: nine characters,
    row by row, each X, O or a full stop. X moves first, the players alternate, and play stops at
    the first three in a line. Give -1 if no game can reach this board; otherwise 1 if X has won, 2
    if O has won, 3 for a draw on a full board, and 0 if play goes on.""",
    reference="""
    create lines 7 , 56 , 448 , 73 , 146 , 292 , 273 , 84 ,
    : won? { squares -- flag } 0 8 0 do lines i cells + @ dup squares and = or loop ;
    : survey { board mark -- count won? }
      0 0 9 0 do 2* board i + c@ mark = if 1+ swap 1+ swap then loop won? ;
    : tictactoe-status ( addr u -- status )
      drop dup [char] X survey rot [char] O survey { xs x-won? os o-won? }
      xs os - { lead }
      lead 0 2 within 0=  x-won? lead 0= and or  o-won? lead 1 = and or if -1 exit then
      x-won? if 1 else o-won? if 2 else xs 5 = 3 and then then ;
    """,
    examples=["XXXOO....", "XOXXOOOXX", "OO.X....."],
    edges=[
        *[
            ".........",
            "XX.......",
            "XXXOOO...",
            "XXXOOOX..",
            "XXXOO.O..",
            "OOOXX.X..",
            "XXXXOOXOO",
        ],
        *[
            "OO.XXX...",
            "OO....XXX",
            "XO.XO.X..",
            "OX.OX..X.",
            "O.XO.X..X",
            "XO.OX...X",
            "X.OXO.O.X",
        ],
        "XOXOOXXXO",
    ],
    inputs=_tictactoe_board,
)
def tictactoe_status(board: str) -> int:
    rows = [board[i : i + 3] for i in (0, 3, 6)]
    lines = [*rows, board[::3], board[1::3], board[2::3], board[::4], board[2:7:2]]
    x_won, o_won = "XXX" in lines, "OOO" in lines
    lead = board.count("X") - board.count("O")
    if (lead, x_won) != (0, False) and (lead, o_won) != (1, False):
        return -1
    return 1 if x_won else 2 if o_won else 0 if "." in board else 3


@task(
    "total-divmod",
    tier=3,
    description="""( a b -- r q ) Floored division of any signed cells that never fails. Dividing by
    zero gives the remainder a and the quotient -1. The most negative cell divided by -1 gives the
    remainder 0 and itself as the quotient. Do it without branches, loops or exceptions.""",
    reference="""
    : choose ( flag a b -- a|b ) tuck xor rot and xor ;
    : total-divmod { a b -- r q }
      a  b 0= b -1 = a 1 63 lshift = and or 1 b choose  /mod
      b 0= or  swap b 0= a and or swap ;
    """,
    examples=[(-7, 2), (5, 0)],
    edges=[
        (0, 0),
        (MIN_INT, -1),
        (MIN_INT, 0),
        (MAX_INT, -1),
        (MIN_INT, 2),
        (MIN_INT, -2),
        (1, -1),
    ],
    inputs=lambda r: (r.cell(), r.between(-4, 4)),
    banned=_NO_CONTROL_FLOW,
)
def total_divmod(a: int, b: int) -> tuple[int, int]:
    return (a % b, a // b) if b else (a, -1)


def _poker_hand(r: Draw) -> tuple[int, ...]:
    low = r.between(2, 10)
    kind = r.between(0, 3)
    if kind < 2:
        ranks = range(low, low + 5) if kind else r.shuffled(range(2, 15))[:5]
        suits = r.cells(5, 5, 0, 3) if r.chance(0.6) else [r.between(0, 3)] * 5
        return tuple(r.shuffled([4 * rank + suit for rank, suit in zip(ranks, suits, strict=True)]))
    return tuple(r.shuffled(range(4 * low, 4 * (low + r.between(2, 5))))[:5])


@task(
    "poker-rank",
    tier=4,
    description="""( c1 c2 c3 c4 c5 -- kind high ) Rank five different cards, each 4 * rank + suit,
    with ranks from 2 to 14 (the ace) and suits from 0 to 3. The kind is 8 for a straight flush, 7
    four of a kind, 6 a full house, 5 a flush, 4 a straight, 3 three of a kind, 2 two pairs, 1 a
    pair, else 0. high is the rank that occurs most often, the highest if several do. An ace may
    also be low in the straight A 2 3 4 5, and high is then 5; straights do not wrap round.""",
    reference="""
    create tallies 15 cells allot
    : tally ( rank -- addr ) cells tallies + ;
    : single? ( set -- flag ) dup 1- and 0= ;
    : commonest ( -- rank ) 2 15 2 do i tally @ over tally @ >= if drop i then loop ;
    : pairings ( -- n ) 0 15 2 do i tally @ dup 1- * 2/ + loop ;
    : poker-rank ( c1 c2 c3 c4 c5 -- kind high )
      tallies 15 cells erase  0 0 { ranks suits }
      5 0 do
        4 /mod  1 over tally +!  1 swap lshift ranks or to ranks  1 swap lshift suits or to suits
      loop
      pairings ?dup if dup 4 = if 2 + else dup 6 = - then commonest exit then
      ranks $403C = { wheel? }
      ranks dup negate and 31 * ranks = wheel? or
      if suits single? if 8 else 4 then else suits single? 5 and then
      wheel? if 5 else commonest then ;
    """,
    examples=[(8, 9, 20, 21, 56), (57, 8, 12, 16, 20), (12, 13, 14, 40, 41)],
    edges=[
        *[(56, 8, 12, 16, 20), (40, 44, 48, 52, 56), (53, 56, 8, 12, 16), (8, 9, 10, 11, 56)],
        *[(56, 57, 58, 59, 8), (8, 9, 10, 52, 56), (8, 9, 12, 16, 20), (56, 8, 12, 16, 24)],
    ],
    inputs=_poker_hand,
)
def poker_rank(*cards: int) -> tuple[int, int]:
    ranks = sorted(card // 4 for card in cards)
    shape = tuple(sorted(Counter(ranks).values()))
    if len(shape) < 5:
        kinds = {(1, 4): 7, (2, 3): 6, (1, 1, 3): 3, (1, 2, 2): 2, (1, 1, 1, 2): 1}
        return kinds[shape], max(reversed(ranks), key=ranks.count)
    if ranks == [2, 3, 4, 5, 14]:
        ranks = [1, 2, 3, 4, 5]
    flush = len({card % 4 for card in cards}) == 1
    return (4 + 4 * flush if ranks[4] - ranks[0] == 4 else 5 * flush), ranks[4]


def _bowling_game(r: Draw) -> list[int]:
    def frame() -> list[int]:
        first = r.choice([10, r.between(0, 9), r.between(0, 9)])
        return [10] if first == 10 else [first, r.choice([10 - first, r.between(0, 9 - first)])]

    frames = [frame() for _ in range(10)]
    bonus = (frame() + frame())[: 3 - len(frames[-1])] if sum(frames[-1]) == 10 else []
    rolls = [roll for pins in frames for roll in pins] + bonus
    if r.chance(0.2):
        rolls[r.between(0, len(rolls) - 1)] = r.between(-1, 11)
    return r.choice([rolls[:-1], [*rolls, 0]]) if r.chance(0.15) else rolls


@task(
    "bowling-score",
    tier=4,
    description="""( addr n -- score ) Score a game of ten-pin bowling from an array of the pins
    that each roll knocked down. Each of ten frames is a strike (10 with one roll; it scores 10 plus
    the next two rolls) or two rolls (if they make 10, a spare, add the next roll). A strike in the
    tenth frame earns two more rolls and a spare one, which count only as its bonus; the pins are
    set up afresh whenever all ten are down. Give -1 if a roll is negative or knocks down more pins
    than are standing, or if the array is not exactly one whole game.""",
    reference="""
    0 value rolls  0 value #rolls  variable invalid
    : roll@ ( index -- pins )
      dup #rolls < if cells rolls + @ else drop -1 then  dup 11 u< 0= if invalid on then ;
    : two-rolls ( index -- pins )
      dup roll@ swap 1+ roll@ over +  swap 10 < over 10 > and if invalid on then ;
    : frame { at -- score length bonus-rolls }
      at roll@ 10 = if at 1+ two-rolls 10 + 1 2 exit then
      at two-rolls dup 10 = if at 2 + roll@ + 2 1 else 2 0 then ;
    : bowling-score ( addr n -- score )
      to #rolls to rolls  invalid off  0 0 { at extra }
      0 10 0 do at frame to extra at + to at + loop
      at extra + #rolls <> or invalid @ or ;
    """,
    examples=[[10] * 12, [5, 5, 3, 4] + [0] * 16, [1] * 19],
    edges=[
        *[[], [0] * 20, [0] * 21, [5] * 21, [5] * 20, [10] * 11, [10] * 13, [6, 5] + [0] * 18],
        *[
            [0] * 18 + end
            for end in ([10, 5, 6], [10, 10, 6], [10, 0, 10], [0, 10, 10], [10, 9, 2])
        ],
        *[[0] * 18 + end for end in ([10, 10, 11], [5, 5, 11], [-1, 5], [5, 5, -1])],
    ],
    inputs=_bowling_game,
)
def bowling_score(rolls: list[int]) -> int:
    standing, fresh, starts = 10, True, []
    for i, pins in enumerate(rolls):
        if not 0 <= pins <= standing:
            return -1
        starts += [i] * fresh
        fresh = not fresh or pins == 10
        standing = 10 if fresh else 10 - pins
    counted = [3 if 10 in (rolls[i], sum(rolls[i : i + 2])) else 2 for i in starts[:10]]
    if len(starts) < 10 or starts[9] + counted[9] != len(rolls):
        return -1
    return sum(sum(rolls[i : i + n]) for i, n in zip(starts, counted, strict=False))


@task(
    "factor-by-execute",
    tier=4,
    description="""( n -- p ) The least prime factor of n, which is from 2 to 50000. Do it without
    branches, loops or the words for recursion.""",
    reference="""
    : either ( flag xt-true xt-false -- ) tuck xor rot and xor execute ;
    defer search-on
    : try-next ( n d -- p ) 1+ search-on ;
    : test ( n d -- p ) 2dup mod 0= ['] nip ['] try-next either ;
    :noname ( n d -- p ) 2dup dup * < ['] drop ['] test either ; is search-on
    : factor-by-execute ( n -- p ) 2 search-on ;
    """,
    examples=[91, 97],
    edges=[2, 3, 4, 9, 25, 49729, 49999, 50000, 47053],
    inputs=lambda r: 6 * r.between(1, 8000) + r.choice([-1, 1, 1, 3]),
    banned=_NO_CONTROL_FLOW + RECURSION,
)
def factor_by_execute(n: int) -> int:
    return next((d for d in range(2, math.isqrt(n) + 1) if n % d == 0), n)


@task(
    "iso-week",
    tier=4,
    description=f"""( year month day -- week-year week weekday ) The ISO 8601 week date of a valid
    Gregorian date in the years 1600 to 2500. Weeks run from Monday (1) to Sunday (7). A week
    belongs to the year in which its Thursday falls, and each year's weeks count from 1. 1 January
    2001 was a Monday. {_LEAP_YEARS}""",
    reference="""
    : days-before ( year -- n ) dup 365 * over 4 / + over 100 / - swap 400 / + ;
    : serial { year month day -- n } \\ a multiple of 7 on Mondays
      year 12 * month + 3 - 12 /mod days-before  swap 153 * 2 + 5 / +  day + 1+ ;
    : iso-week { year month day -- week-year week weekday }
      year month day serial dup 7 mod { today weekday }  today weekday - 3 + { thursday }
      year  thursday year 1 1 serial < +  thursday year 12 31 serial > -
      thursday over 1 1 serial - 7 / 1+  weekday 1+ ;
    """,
    examples=[(2001, 1, 1), (2021, 1, 3), (2024, 12, 30)],
    edges=[
        (2020, 12, 31),
        (2015, 1, 1),
        (2016, 1, 1),
        (2014, 12, 31),
        (2000, 2, 29),
        (1900, 3, 1),
        (2404, 1, 1),
    ],
    inputs=lambda r: (
        _year(r),
        *r.choice([(1, r.between(1, 4)), (12, r.between(28, 31)), tuple(r.cells(2, 2, 1, 12))]),
    ),
)
def iso_week(year: int, month: int, day: int) -> tuple[int, ...]:
    return tuple(date(year, month, day).isocalendar())


@task(
    "bridge-score",
    tier=4,
    description="""( level strain factor vulnerable? tricks -- score ) Score a bridge contract. The
    level is 1 to 7, and needs level + 6 of the 0 to 13 tricks taken. The factor is 1, 2 (doubled)
    or 4 (redoubled). Where two figures stand as x/y, y applies if vulnerable? is -1, x if it is 0.
    A trick is worth 20 in strains 0 and 1, and 30 in strains 2 to 4.

    Made: the contract points are level tricks' worth, plus 10 in strain 4, all times the factor.
    Add 300/500 if they reach 100, otherwise 50. Add 500/750 at level 6, or 1000/1500 at level 7.
    At factor 1, add a trick's worth for each extra trick; otherwise add 25 times the factor, and
    50/100 times the factor for each extra trick.

    Failed: the score is negative. At factor 1, each missing trick costs 50/100. At factor 2 the
    first costs 100/200, the second and third 200/300 each, and the rest 300 each. Factor 4 costs
    twice as much as factor 2.""",
    reference="""
    0 value vulnerable?
    : either ( x y -- x|y ) vulnerable? if nip else drop then ;
    : penalty { down factor -- points }
      factor 1 = if 50 100 either down * exit then
      100 200 either  down 1- 2 min 200 300 either * +  down 3 - 0 max 300 * +  factor 2/ * ;
    : slam ( level -- points )
      case 6 of 500 750 either endof 7 of 1000 1500 either endof 0 swap endcase ;
    : bridge-score ( level strain factor vulnerable? tricks -- score )
      swap to vulnerable? { level strain factor tricks }
      tricks level - 6 -  strain 2 < if 20 else 30 then { extra worth }
      extra 0< if extra negate factor penalty negate exit then
      level worth * strain 4 = 10 and + factor *
      dup 100 < if 50 else 300 500 either then +  level slam +
      factor 1 = if extra worth * else 50 100 either extra * 25 + factor * then + ;
    """,
    examples=[(3, 4, 1, 0, 10), (4, 3, 2, -1, 7), (1, 0, 4, 0, 8)],
    edges=[
        *[(level, 2, 1, flag, 13) for level in (6, 7) for flag in (0, -1)],
        *[(5, 1, 1, 0, 11), (3, 2, 1, -1, 9), (2, 0, 2, -1, 9), (7, 4, 4, -1, 0), (2, 3, 2, 0, 8)],
        *[(4, 0, 2, 0, tricks) for tricks in (5, 7, 9)],
    ],
    inputs=lambda r: (
        level := r.between(1, 7),
        r.between(0, 4),
        r.choice([1, 1, 2, 4]),
        r.between(-1, 0),
        min(13, level + r.between(2, 9)),
    ),
)
def bridge_score(level: int, strain: int, factor: int, vulnerable: int, tricks: int) -> int:
    extra = tricks - level - 6
    if extra < 0:
        if factor == 1:
            return extra * (100 if vulnerable else 50)
        costs = ([200] if vulnerable else [100, 200, 200]) + [300] * 12
        return -sum(costs[:-extra]) * factor // 2
    worth = 20 if strain < 2 else 30
    points = (level * worth + 10 * (strain == 4)) * factor
    game, small, grand, over = (500, 750, 1500, 100) if vulnerable else (300, 500, 1000, 50)
    bonus = (game if points >= 100 else 50) + {6: small, 7: grand}.get(level, 0)
    return points + bonus + (extra * worth if factor == 1 else factor * (25 + extra * over))


_GUARDS: dict[str, Callable[[int], int]] = {
    "0<": lambda n: n < 0,
    "1 and": lambda n: n % 2,
    "3 mod": lambda n: n % 3,
    "5 >": lambda n: n > 5,
    "drop 0": lambda n: 0,
}


@task(
    "first-guard",
    tier=4,
    description="""( x test1 action1 ... testn actionn n -- ... ) There are 0 to 6 pairs of
    execution tokens. Run the tests ( x -- flag ) on x in order, from test1, until one gives
    anything but zero; run no later test. Then run only its action, with x on top of the stack and
    the tokens and n gone; the action may leave any number of results. If no test passes, leave x.
    Do it without branches or loops.""",
    reference="""
    : either ( flag xt-true xt-false -- ) rot 0<> >r tuck xor r> and xor execute ;
    : same ( -- ) ;
    defer choose-action  ( pairs x n -- x action )
    \\ The earlier pairs lie deeper, so they are asked first; 0 means that none of them passed.
    : ask ( x 0 test action -- x action|0 ) >r nip over swap execute 0<> r> and ;
    : ask-last ( pairs x n -- x action|0 )
      2swap 2>r 1- choose-action  2r> 2 pick ['] 2drop ['] ask either ;
    :noname dup ['] ask-last ['] same either ; is choose-action
    : first-guard ( x pairs n -- ... )
      dup 2* 1+ roll swap choose-action  dup ['] execute ['] drop either ;
    """,
    examples=[(7, ["0<", "1 and", "5 >"]), (4, ["0<"])],
    edges=[(3, []), (0, ["drop 0"] * 6), (8, ["drop 0"] * 5 + ["3 mod"])],
    inputs=lambda r: (r.between(-4, 12), r.shuffled(list(_GUARDS))[: r.between(1, 4)]),
    snippet=lambda x, tests: " ".join(
        [
            str(x),
            *(f":noname {k} . {test} ; :noname {k} over + ;" for k, test in enumerate(tests, 1)),
            f"{len(tests)} first-guard",
        ]
    ),
    banned=_NO_CONTROL_FLOW,
)
def first_guard(x: int, tests: list[str]) -> Prints:
    output = ""
    for k, test in enumerate(tests, 1):
        output += f"{k} "
        if _GUARDS[test](x):
            return Prints(output, x, x + k)
    return Prints(output, x)


@task(
    "unique-by-execute",
    tier=5,
    description="""( addr n -- m ) Sort an array of 0 to 12 signed cells and drop repeated values,
    so that its first m cells are the different values in ascending order. Set the other cells to
    zero. Do it without branches, loops or the words for recursion.""",
    reference="""
    : either ( flag xt-true xt-false -- ) tuck xor rot and xor execute ;
    defer each-cell  ( addr n xt -- ) \\ xt is ( addr -- ), and may use the stack below
    : each-step { addr n xt -- } addr xt execute  addr cell+ n 1- xt each-cell ;
    : 3drop ( a b c -- ) 2drop drop ;
    :noname over 0> ['] each-step ['] 3drop either ; is each-cell
    : order-pair { addr -- } addr 2@ 2dup max -rot min addr 2! ;
    : bubble ( addr n cell -- addr n ) drop 2dup 1- ['] order-pair each-cell ;
    : keep-new { last addr -- last' } \\ last is the latest cell kept
      addr @  addr off  last over last @ <> cells -  tuck ! ;
    : squeeze { addr n -- m } addr addr cell+ n 1- ['] keep-new each-cell addr - cell / 1+ n min ;
    : unique-by-execute ( addr n -- m ) 2dup ['] bubble each-cell squeeze ;
    """,
    examples=[[3, 1, 3, 2], [5, -5]],
    edges=[[], [7], [0, 0], [4, 4, 4], [MAX_INT, MIN_INT, 0], list(range(12, 0, -1))],
    inputs=lambda r: r.cells(2, 10, -5, 5),
    writes=[0],
    banned=_NO_CONTROL_FLOW + RECURSION,
)
def unique_by_execute(cells: list[int]) -> int:
    values = sorted(set(cells))
    cells[:] = values + [0] * (len(cells) - len(values))
    return len(values)


def _chess_board(r: Draw) -> str:
    board = ["."] * 64
    squares = r.shuffled(range(64))
    pieces = "K" + r.text(2, 7, "qqrrbbnpp") + r.text(0, 4, "PNR")
    for square, piece in zip(squares, pieces, strict=False):
        board[square] = piece
    return "".join(board)


def _ranks(*ranks: str) -> str:
    return "".join(rank.ljust(8, ".") for rank in ranks).ljust(64, ".")


@task(
    "king-options",
    tier=5,
    description="""( addr u -- check? moves ) The string is a chessboard of 64 characters, row by
    row from the top. A full stop is an empty square; K is the one white king; other capitals are
    white pieces; k q r b n p are black's king, queens, rooks, bishops, knights and pawns. Black
    pawns attack the two squares diagonally below them. Give -1 if black attacks the white king,
    else 0, and the number of its legal moves: steps to a neighbouring square with no white piece,
    capturing any black one there, after which black does not attack it. There is no castling.""",
    reference="""
    create board 64 allot
    : square { row column -- char } \\ 0 beyond the edge
      row column or 8 u< if row 8 * column + board + c@ else 0 then ;
    : direction ( 0..8 -- dr dc ) 3 /mod 1- swap 1- ;
    : first-piece { row column dr dc -- char }
      begin row dr + to row  column dc + to column  row column square dup [char] . = while drop
      repeat ;
    : line-attack? { row column dr dc -- flag }
      row column dr dc first-piece  dup [char] q =  swap dr dc * if [char] b else [char] r then = or
      row dr + column dc + square  dup [char] k =  swap [char] p = dr 0< and dc 0<> and or or ;
    : knight-attack? { row column dr dc -- flag } \\ each direction, bent, is one knight's move
      dr dc * if dr dc + if dr dc 2* else dr 2* dc then else dr 2* dc - dc 2* dr + then
      column + swap row + swap square [char] n = ;
    : attacked? { row column -- flag }
      0 9 0 do i 4 <> if
        row column i direction 2over 2over line-attack? >r knight-attack? r> or or
      then loop ;
    : enterable? ( char -- flag ) dup [char] . = swap [char] a >= or ;
    : king-options ( addr u -- check? moves )
      board swap move  board 64 [char] K scan drop  [char] . over c!  board - 8 /mod { column row }
      row column attacked?
      0 9 0 do i 4 <> if
        i direction column + swap row + swap
        2dup square enterable? if attacked? 0= - else 2drop then
      then loop ;
    """,
    examples=[_ranks("K", "", "", "r"), _ranks("", "..p", "...K", "...P", "", "...q")],
    edges=[
        _ranks("K"),
        _ranks("Kq", "..b"),
        _ranks(".Kq"),
        _ranks("", "...K...r"),
        _ranks("", "...K", "", "...k"),
        _ranks("", "...K", "..ppp"),
        _ranks(".......K", "n", "p"),
        *(
            "".join({27: "K", knight: "n"}.get(square, ".") for square in range(64))
            for knight in (10, 12, 17, 21, 33, 37, 42, 44)
        ),
        ".b.b...........K.............rq.................q...............",
        "..................R................N......pN......K.p...........",
        "P......q..............p...Pp.K...............p.P...........p..P.",
    ],
    inputs=_chess_board,
    limits=RowLimits(steps=2_000_000),
)
def king_options(text: str) -> tuple[bool, int]:
    king = complex(*divmod(text.index("K"), 8))
    pieces = {complex(*divmod(i, 8)): piece for i, piece in enumerate(text) if piece not in ".K"}
    straight, diagonal = [1, -1, 1j, -1j], [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]
    around = straight + diagonal
    jumps = [turn * jump for turn in straight for jump in (2 + 1j, 2 - 1j)]
    steps = {"k": around, "q": around, "r": straight, "b": diagonal, "n": jumps, "p": diagonal[:2]}
    attacked = set()
    for square, piece in pieces.items():
        for step in steps.get(piece, []):
            for distance in range(1, 8 if piece in "qrb" else 2):
                attacked.add(square + distance * step)
                if square + distance * step in pieces:
                    break
    free = {king + step for step in around if not pieces.get(king + step, "").isupper()} - attacked
    return king in attacked, sum(0 <= to.real < 8 and 0 <= to.imag < 8 for to in free)


Branching = int | tuple[int, "Branching", "Branching | None"]


def _branching(r: Draw, depth: int = 3) -> Branching:
    if depth == 0 or (depth < 3 and r.chance(0.3)):
        return r.between(1, 9)
    otherwise = _branching(r, depth - 1) if r.chance(0.7) else None
    return r.choice([1, 2, 4, 8]), _branching(r, depth - 1), otherwise


def _branching_source(tree: Branching) -> str:
    if isinstance(tree, int):
        return f"{tree} swap"
    mask, passed, failed = tree
    otherwise = "" if failed is None else f" otherwise {_branching_source(failed)}"
    return f"dup {mask} and when {_branching_source(passed)}{otherwise} end-when 1+"


def _outcome(x: int, tree: Branching) -> tuple[int, ...]:
    if isinstance(tree, int):
        return tree, x
    mask, passed, failed = tree
    chosen = passed if x & mask else failed
    *left, top = (x,) if chosen is None else _outcome(x, chosen)
    return *left, top + 1


@task(
    "when",
    tier=5,
    description="""( flag -- ) Define `when`, `otherwise` and `end-when`, which work inside a colon
    definition as `if`, `else` and `then` do: any flag but zero is true, `otherwise` is optional,
    and they nest. All of it stands on one line. The code between them uses only numbers,
    arithmetic, the data stack and these three words, and must not run unless it is chosen. Build
    them without the built-in branches, loops and quotations.""",
    reference="""
    \\ when takes over compiling until its end-when. Each token in between is compiled with a guard,
    \\ which consults a stack of bits: one for each open level, set while that level is skipped.
    variable skipping  variable nesting
    : either ( flag xt-true xt-false -- ) rot 0<> >r tuck xor r> and xor execute ;
    : guard-word ( xt -- ) skipping @ ['] drop ['] execute either ;
    : guard-number ( n -- n | ) skipping @ ['] drop ['] noop either ;
    : enter ( flag | -- ) skipping @ ['] true ['] 0= either 1 and  skipping @ 2* or skipping ! ;
    : flip ( -- ) skipping @ 1 xor skipping ! ;
    : depart ( -- ) skipping @ 2/ skipping ! ;
    : compile-number ( c-addr 0 -- ) drop count evaluate postpone guard-number ;
    : compile-word ( xt -- ) postpone literal postpone guard-word ;
    : compile-found ( xt 1|-1 -- ) 0> ['] execute ['] compile-word either ;
    : compile-token ( -- ) bl word find dup ['] compile-found ['] compile-number either ;
    defer compile-arms
    :noname ( -- ) compile-token nesting @ ['] compile-arms ['] noop either ; is compile-arms
    : when ( -- )
      postpone enter  nesting @ 1 nesting +! ['] noop ['] compile-arms either ; immediate
    : otherwise ( -- ) postpone flip ; immediate
    : end-when ( -- ) postpone depart  -1 nesting +! ; immediate
    """,
    examples=[(5, (1, 7, 8)), (2, (2, (1, 3, None), 4))],
    edges=[(0, (1, 7, None)), (8, (8, 7, None))],
    inputs=lambda r: (r.between(0, 15), _branching(r)),
    snippet=lambda x, tree: f": try-it {_branching_source(tree)} ; {x} try-it",
    other_words=["otherwise", "end-when"],
    banned=_NO_CONTROL_FLOW + "[: ;]" - ">in",
)
def when(x: int, tree: Branching) -> tuple[int, ...]:
    return _outcome(x, tree)
