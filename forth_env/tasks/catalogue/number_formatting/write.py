"""Number formatting: pictured output, other notations, and exact layout."""

import calendar
import re
import string
from decimal import ROUND_HALF_EVEN, Context
from fractions import Fraction
from itertools import groupby

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, Prints, unsigned
from forth_env.tasks.bans import (
    DIVISION,
    FLOATS,
    LOCALS,
    MEMORY,
    MEMORY_BUT_PICTURES,
    MULTIPLICATION,
    NUMBER_OUTPUT,
    NUMBER_PARSING,
)
from forth_env.tasks.draw import Draw

task = Category("number-formatting")

_DIGITS = string.digits + string.ascii_lowercase
_SMALL = [
    *["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"],
    *["twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"],
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def _sized(r: Draw, digits: int) -> int:
    """A number of up to this many digits, short ones as likely as long ones."""
    return r.between(0, 10 ** r.between(1, digits) - 1)


def _in_base(n: int, base: int) -> str:
    return (_in_base(n // base, base) if n >= base else "") + _DIGITS[n % base]


@task(
    ".signed",
    tier=0,
    description="""( n -- ) Print n in decimal with `+` before it if it is positive and `-` if it is
        negative; 0 has no sign. Print no space.""",
    reference=": .signed ( n -- ) dup 0> if '+' emit then 0 .r ;",
    examples=[5, -12],
    edges=[0, 1, -1, MIN_INT],
    inputs=lambda r: r.cell(),
)
def print_signed(n: int) -> Prints:
    return Prints(f"{n:+}" if n else "0")


@task(
    ".point",
    tier=0,
    description="( x y -- ) Print two numbers in decimal as `(x, y)`, with nothing after it.",
    reference=""": .point ( x y -- ) '(' emit swap 0 .r ." , " 0 .r ')' emit ;""",
    examples=[(3, 4), (-10, 0)],
    inputs=lambda r: (r.between(-999, 999), r.between(-999, 999)),
)
def print_point(x: int, y: int) -> Prints:
    return Prints(f"({x}, {y})")


@task(
    ".clock",
    tier=1,
    description="""( seconds -- ) Print a time of 0 to 999999 seconds as `H:MM:SS`, with no space
        after it. Minutes and seconds have two digits, and hours as many as they need, at least
        one.""",
    reference="""
        : sixtieths ( u -- u2 ) 60 /mod swap 0 # # 2drop ':' hold ;
        : .clock ( seconds -- ) <# sixtieths sixtieths 0 #s #> type ;""",
    examples=[3725, 59],
    edges=[0, 60, 3599, 3600, 86400, 999999],
    inputs=lambda r: r.between(0, 10 ** r.between(4, 6) - 1),
)
def print_clock(seconds: int) -> Prints:
    return Prints(f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}")


@task(
    ".colour",
    tier=1,
    description="""( red green blue -- ) Print three numbers from 0 to 255 as `#RRGGBB`, each as two
        upper-case hex digits, with no space after it.""",
    reference="""
        : .colour ( red green blue -- )
          base @ >r hex <# 3 0 do 0 # # 2drop loop '#' hold 0 0 #> type r> base ! ;""",
    examples=[(255, 128, 0), (1, 2, 171)],
    edges=[(0, 0, 0), (255, 255, 255), (15, 16, 10)],
    inputs=lambda r: tuple(r.cells(3, 3, 0, 255)),
)
def print_colour(red: int, green: int, blue: int) -> Prints:
    return Prints(f"#{red:02X}{green:02X}{blue:02X}")


@task(
    ".zero-padded",
    tier=1,
    description="""( u width -- ) Print a non-negative number in decimal, with leading zeros to make
        it at least width digits long, and no space after it. It always has at least one digit, and
        is never cut. 0 <= width <= 12.""",
    reference="""
        : .zero-padded ( u width -- ) >r 0 <# r> 1 max 1 ?do # loop #s #> type ;""",
    examples=[(42, 5), (1234, 2)],
    edges=[(0, 0), (0, 3), (999, 3), (1000, 3), (7, 1)],
    inputs=lambda r: (_sized(r, 8), r.between(0, 12)),
)
def print_zero_padded(u: int, width: int) -> Prints:
    return Prints(str(u).zfill(width))


@task(
    ".cents",
    tier=1,
    description="""( cents -- ) Print an amount as `$`, the whole dollars, a point and two digits,
        with `-` before the `$` if it is negative and no space after it. It has at most 12
        digits.""",
    reference="""
        : .cents ( cents -- ) dup abs 0 <# # # '.' hold #s '$' hold rot sign #> type ;""",
    examples=[1234, -5],
    edges=[0, 99, 100, -100, -1],
    inputs=lambda r: _sized(r, 12) * r.choice([1, -1]),
)
def print_cents(cents: int) -> Prints:
    return Prints(f"{'-' * (cents < 0)}${abs(cents) // 100}.{abs(cents) % 100:02}")


@task(
    ".dotted-quad",
    tier=1,
    description="""( u -- ) Print the four bytes of a number below 2^32 in decimal, most significant
        first, joined by points, with no space after them.""",
    reference="""
        : .dotted-quad ( u -- ) 3 0 do 256 /mod loop 0 .r 3 0 do '.' emit 0 .r loop ;""",
    examples=[3232235777, 258],
    edges=[0, 2**32 - 1, 2**24],
    inputs=lambda r: r.between(0, 2**32 - 1),
)
def print_dotted_quad(u: int) -> Prints:
    return Prints(".".join(map(str, u.to_bytes(4))))


@task(
    ".bit-groups",
    tier=2,
    description="""( x bits -- ) Print the low bits of any cell x in binary, highest first, with
        leading zeros and no space after. Put `_` between groups of four digits, counted from the
        right. 1 <= bits <= 64.""",
    reference="""
        : .bit-groups ( x bits -- )
          1- 0 swap do
            dup i rshift 1 and 0 .r  i 0> i 4 mod 0= and if '_' emit then
          -1 +loop drop ;""",
    examples=[(165, 8), (-3, 6)],
    edges=[(0, 1), (5, 4), (5, 5), (MIN_INT, 64)],
    inputs=lambda r: (r.cell(), r.between(1, 40)),
)
def print_bit_groups(x: int, bits: int) -> Prints:
    return Prints(f"{x % 2**bits:0{bits + (bits - 1) // 4}_b}")


@task(
    ".ordinal",
    tier=2,
    description="""( n -- ) Print a non-negative number with its English ordinal suffix and no
        space: `th` if it ends in 11, 12 or 13, and otherwise `st`, `nd` or `rd` for a last digit of
        1, 2 or 3, and `th` for the rest.""",
    reference="""
        : .ordinal ( n -- )
          dup 0 .r 100 mod 10 /mod 1 <> and
          case 1 of ." st" endof 2 of ." nd" endof 3 of ." rd" endof ." th" endcase ;""",
    examples=[1, 22, 113],
    edges=[0, 2, 3, 4, 11, 12, 13, 101, 1011],
    inputs=lambda r: 100 * r.between(0, 99) + 10 * r.choice([0, 1, 1, 2, 9]) + r.between(0, 5),
)
def print_ordinal(n: int) -> Prints:
    suffixes = {} if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return Prints(f"{n}{suffixes.get(n % 10, 'th')}")


@task(
    ".thousands",
    tier=2,
    description="""( n -- ) Print any signed cell in decimal with commas between groups of three
        digits, counted from the right, and no space after it.""",
    reference="""
        : .thousands ( n -- )
          dup abs 0 <# begin 2dup 1000. d< 0= while # # # ',' hold repeat #s rot sign #> type ;""",
    examples=[1234567, -999],
    edges=[0, 1000, -1000, 100000, 1000001, MIN_INT, MAX_INT],
    inputs=lambda r: r.cell(),
)
def print_thousands(n: int) -> Prints:
    return Prints(f"{n:,}")


@task(
    ".in-radix",
    tier=2,
    description="""( n radix -- ) Print radix in decimal, `#`, and then the magnitude of n in that
        radix with lower-case letters, all after a `-` if n is negative. Print no space.
        2 <= radix <= 36, and n is any signed cell.""",
    reference="""
        : numeral ( n -- char ) dup 9 > if 10 - 'a' else '0' then + ;
        : .in-radix { n radix -- }
          <# n abs begin 0 radix um/mod swap numeral hold dup 0= until drop
          '#' hold radix 0 #s n sign #> type ;""",
    examples=[(255, 16), (-5, 2)],
    edges=[(0, 7), (35, 36), (36, 36), (MIN_INT, 2), (MIN_INT, 10)],
    inputs=lambda r: (r.cell(), r.between(2, 36)),
)
def print_in_radix(n: int, radix: int) -> Prints:
    return Prints(f"{'-' * (n < 0)}{radix}#{_in_base(abs(n), radix)}")


@task(
    ".duration",
    tier=2,
    description="""( seconds -- ) Print a non-negative time in days, hours, minutes and seconds, as
        in `2d 3h 4m 5s`. Leave out every part that is 0, and put single spaces between the others
        and none at the end. No time at all is `0s`.""",
    reference="""
        : .part { seconds size letter -- rest }
          seconds size /mod ?dup if 0 .r letter emit dup if space then then ;
        : .duration ( seconds -- )
          dup 0= if ." 0s" then
          86400 'd' .part 3600 'h' .part 60 'm' .part 1 's' .part drop ;""",
    examples=[183845, 3605],
    edges=[0, 1, 60, 3600, 86400, 86399],
    inputs=lambda r: sum(r.choice([0, r.between(1, 23)]) * size for size in (1, 120, 3600, 86400)),
)
def print_duration(seconds: int) -> Prints:
    parts = [seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60]
    return Prints(
        " ".join(f"{n}{unit}" for n, unit in zip(parts, "dhms", strict=True) if n) or "0s"
    )


@task(
    ".column-name",
    tier=2,
    description="""( n -- ) Print the name of spreadsheet column n, with no space after it. From 1
        the names run A, B, ..., Z, AA, AB, ..., ZZ, AAA and so on. 1 <= n <= 10^9.""",
    reference="""
        : .column-name ( n -- ) 1- 26 /mod ?dup if recurse then 'A' + emit ;""",
    examples=[3, 28, 703],
    edges=[1, 26, 27, 52, 676, 702, 18278],
    inputs=lambda r: _sized(r, 9) + 1,
)
def print_column_name(n: int) -> Prints:
    index, length = n - 1, 1
    while index >= 26**length:
        index, length = index - 26**length, length + 1
    return Prints("".join(chr(65 + index // 26**i % 26) for i in reversed(range(length))))


@task(
    ".roman",
    tier=2,
    description="""( n -- ) Print 1 to 3999 in upper-case Roman numerals, using IV, IX, XL, XC, CD
        and CM, with no space after it.""",
    reference="""
        : .numerals { n worth addr u -- rest } n worth /mod 0 ?do addr u type loop ;
        : .roman ( n -- )
          1000 s" M" .numerals 900 s" CM" .numerals 500 s" D" .numerals 400 s" CD" .numerals
          100 s" C" .numerals 90 s" XC" .numerals 50 s" L" .numerals 40 s" XL" .numerals
          10 s" X" .numerals 9 s" IX" .numerals 5 s" V" .numerals 4 s" IV" .numerals
          1 s" I" .numerals drop ;""",
    examples=[14, 1987],
    edges=[1, 444, 555, 999, 1000, 3888, 3999, 399, 499, 899],
    inputs=lambda r: r.between(1, 3999),
)
def print_roman(n: int) -> Prints:
    shapes = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"]
    places = zip(f"{n:04}", ["M", "CDM", "XLC", "IVX"], strict=True)
    return Prints("".join(letters[int(i)] for d, letters in places for i in shapes[int(d)]))


@task(
    ".mixed-fraction",
    tier=3,
    description="""( p q -- ) Print p/q as a mixed number: `-` if it is negative, then the whole
        part, a space, and the rest as `a/b` in lowest terms. Leave out the space and either part if
        that part is 0; zero itself is `0`. Both are from -9999 to 9999, and q is not 0.""",
    reference="""
        : divisor ( a b -- g ) begin ?dup while tuck mod repeat ;
        : .fraction ( a b -- ) 2dup divisor rot over / 0 .r '/' emit / 0 .r ;
        : .mixed-fraction { p q -- }
          p q * 0< if '-' emit then
          p abs q abs /mod { rest whole }
          rest 0= if whole 0 .r exit then
          whole if whole . then rest q abs .fraction ;""",
    examples=[(14, 4), (2, -6), (-9, -3)],
    edges=[(0, 5), (0, -5), (-7, 2), (5, -5), (1, 9999), (-1, 1)],
    inputs=lambda r: (r.between(-99, 99), r.between(-30, 30) or 1),
)
def print_mixed_fraction(p: int, q: int) -> Prints:
    parts = [str(part) for part in divmod(abs(Fraction(p, q)), 1) if part]
    return Prints("-" * (p * q < 0) + (" ".join(parts) or "0"))


@task(
    ".balanced-ternary",
    tier=3,
    description="""( n -- ) Print any signed cell in base 3 with the digits `-`, `0` and `+`, worth
        -1, 0 and 1, most significant first. Print no leading zeros and no space; zero is `0`.""",
    reference="""
        : .balanced-ternary ( n -- )
          3 /mod over 2 = - ?dup if recurse then s" 0+-" drop + c@ emit ;""",
    examples=[5, -6, 13],
    edges=[0, 1, -1, 2, -2, MAX_INT, MIN_INT],
    inputs=lambda r: r.cell(),
)
def print_balanced_ternary(n: int) -> Prints:
    digits = _in_base(n + 3**42 // 2, 3).zfill(42)
    return Prints(digits.translate(str.maketrans("012", "-0+")).lstrip("0") or "0")


@task(
    ".ranges",
    tier=3,
    description="""( addr n -- ) Print n strictly rising cells joined by commas, with no spaces.
        Write each longest run of three or more consecutive integers as `first..last`. Numbers may
        be negative, and n may be 0.""",
    reference="""
        : run-length { addr n -- length }
          n 1 ?do addr i cells + @ addr @ i + <> if i unloop exit then loop n ;
        : .ranges { addr n -- }
          n 0 ?do
            i if ',' emit then
            addr i cells + dup @ dup 0 .r swap n i - run-length
            dup 3 < if 2drop 1 else ." .." tuck + 1- 0 .r then
          +loop ;""",
    examples=[[1, 2, 3, 5, 7, 8], [-3, -2, -1, 0, 4]],
    edges=[[], [5], [1, 2], [1, 2, 3], [1, 3, 4, 5]],
    inputs=lambda r: sorted(set(r.cells(3, 16, -6, 11))),
)
def print_ranges(cells: list[int]) -> Prints:
    runs = [[str(x) for _, x in run] for _, run in groupby(enumerate(cells), lambda p: p[1] - p[0])]
    return Prints(",".join(f"{run[0]}..{run[-1]}" if run[2:] else ",".join(run) for run in runs))


@task(
    ".byte-size",
    tier=3,
    description="""( n -- ) Print a size from 0 to 2^63-1 bytes. Below 1024, print the number, a
        space and `B`. Otherwise print it with one decimal, halves rounded up, then a space and the
        first of `KiB`, `MiB`, `GiB`, `TiB`, `PiB`, `EiB` in which that rounded figure is below
        1024.0. Each unit is 1024 of the one before.""",
    reference="""
        : tenths ( n power -- t ) 10 * 1 swap lshift 20 swap */ 1+ 2/ ;
        : .byte-size { n -- }
          n 1024 < if n . 'B' emit exit then
          1 begin n over tenths 10240 >= while 1+ repeat
          n over tenths 0 <# # '.' hold #s #> type space
          1- s" KMGTPE" drop + c@ emit ." iB" ;""",
    examples=[512, 1536, 5000000],
    edges=[0, 1023, 1024, 1280, 1048524, 1048525, 2**50 - 1, 2**50, 2**60 - 1, MAX_INT],
    inputs=lambda r: r.between(0, 2 ** r.between(9, 63) - 1),
)
def print_byte_size(n: int) -> Prints:
    if n < 1024:
        return Prints(f"{n} B")
    figures = (((10 * n + 1024**k // 2) >> 10 * k, unit) for k, unit in enumerate("KMGTPE", 1))
    tenths, unit = next(figure for figure in figures if figure[0] < 10240)
    return Prints(f"{tenths // 10}.{tenths % 10} {unit}iB")


@task(
    ".polynomial",
    tier=3,
    description="""( addr n -- ) Print the polynomial whose n coefficients, 0 to 12 of them, are
        given highest power first. Leave out terms that are 0. A term is the coefficient's magnitude
        and then `x^k`, just `x` for power 1, or nothing for power 0; a magnitude of 1 is left out
        before an `x`. Join terms with ` + ` or ` - `. A negative first term starts with `-` and no
        space. If no term remains, print `0`.""",
    reference="""
        : .sign ( n later? -- ) if 0< if ."  - " else ."  + " then else 0< if '-' emit then then ;
        : .term { size power -- }
          size 1 > power 0= or if size 0 .r then
          power if 'x' emit then
          power 1 > if '^' emit power 0 .r then ;
        : .polynomial { addr n -- }
          false n 0 ?do
            addr i cells + @ ?dup if tuck swap .sign abs n i - 1- .term true then
          loop 0= if '0' emit then ;""",
    examples=[[3, 0, -1, 5], [-1, 2, 0]],
    edges=[[], [0, 0], [1], [-1], [0, -1, 1], [1, *[0] * 11]],
    inputs=lambda r: [r.choice([0, 1, -1, r.between(-30, 30)]) for _ in range(r.between(2, 7))],
)
def print_polynomial(coefficients: list[int]) -> Prints:
    terms = [f"{c:+}x^{k}" for k, c in enumerate(reversed(coefficients)) if c]
    text = re.sub(r"x\^0|\^1\b", "", "".join(reversed(terms)))
    text = re.sub(r"\b1x", "x", text).removeprefix("+")
    return Prints(re.sub("(?<=.)([+-])", r" \1 ", text) or "0")


@task(
    ".percent",
    tier=3,
    description="""( part whole places -- ) Print 100*part/whole with exactly this many decimals, 0
        to 4, and then `%`. Round to the nearest, and a half to the even last digit. Print at least
        one digit before the point, no point if places is 0, and `-` only if the rounded figure is
        below zero. part is from -10^9 to 10^9, and whole from 1 to 10^9.""",
    reference="""
        : rounded { a b -- n } a b /mod tuck 1 and swap 2* + b > - ;
        : .percent { part whole places -- }
          part 100 * places 0 ?do 10 * loop whole rounded
          dup abs 0 <# '%' hold places 0 ?do # loop
          places if '.' hold then #s rot sign #> type ;""",
    examples=[(1, 3, 2), (1, 8, 0), (-3, 2000, 1)],
    edges=[(0, 7, 3), (-1, 1000, 0), (-1, 200, 0), (3, 8, 0), (99999, 100000, 2), (10**9, 1, 4)],
    inputs=lambda r: (
        r.between(-500, 900),
        r.choice([16, 32, 80, 400, r.between(1, 9999)]),
        r.between(0, 4),
    ),
)
def print_percent(part: int, whole: int, places: int) -> Prints:
    figure = round(Fraction(part * 10 ** (places + 2), whole))
    units, decimals = divmod(abs(figure), 10**places)
    return Prints(f"{'-' * (figure < 0)}{units}" + f".{decimals:0{places}}" * (places > 0) + "%")


@task(
    ".english",
    tier=3,
    description="""( n -- ) Print n in lower-case English words, separated by single spaces, with
        none at the end. Use `minus`, `hundred`, `thousand`, `million` and `billion` (10^9), a
        hyphen as in `forty-two`, and no `and` or commas. Groups of three digits that are 0 are left
        out, and 0 itself is `zero`. The magnitude is below 10^12.""",
    reference="""
        : .nth ( index addr u -- ) rot 0 ?do bl scan 1 /string loop 2dup bl scan nip - type ;
        : .unit ( n -- ) s" zero one two three four five six seven eight nine ten eleven" .nth ;
        : .teen ( n -- ) 13 - s" thir four fif six seven eigh nine" .nth ." teen" ;
        : .tens ( n -- ) 2 - s" twen thir for fif six seven eigh nine" .nth ." ty" ;
        : .small ( n -- )
          dup 12 < if .unit exit then
          dup 12 = if drop ." twelve" exit then
          dup 20 < if .teen exit then
          10 /mod .tens ?dup if '-' emit .unit then ;
        : scale { n -- size addr u }
          n 1000 < if 100 s" hundred" exit then
          n 1000000 < if 1000 s" thousand" exit then
          n 1000000000 < if 1000000 s" million" else 1000000000 s" billion" then ;
        : .english ( n -- )
          dup 0< if ." minus " negate then
          dup 100 < if .small exit then
          dup scale 2>r /mod recurse space 2r> type ?dup if space recurse then ;""",
    examples=[342, -1000015],
    edges=[0, 100, 1000, 10**6, 10**9, 10**12 - 1, 10011012013, 14016017018, 19020090080, -1],
    inputs=lambda r: int(r.text(1, 12, "000" + string.digits)) * r.choice([1, 1, -1]),
)
def print_english(n: int) -> Prints:
    words = ["minus"] * (n < 0)
    for power, scale in [(9, "billion"), (6, "million"), (3, "thousand"), (0, "")]:
        hundreds, rest = divmod(abs(n) // 10**power % 1000, 100)
        words += [_SMALL[hundreds], "hundred"] * (hundreds > 0)
        words.append(_SMALL[rest] if rest < 20 else f"{_TENS[rest // 10 - 2]}-{_SMALL[rest % 10]}")
        words += [scale] * (hundreds + rest > 0)
    return Prints(" ".join(word.rstrip("-") for word in words if word) or "zero")


@task(
    ".seven-segment",
    tier=3,
    description="""( n -- ) Print a non-negative number as on a seven-segment display, in three
        lines that each end in a newline. Each digit is 3 characters wide, with no gap between
        digits and with trailing spaces kept. The three rows of an 8 are ` _ `, `|_|` and `|_|`, and
        an unlit segment is a space. 1 is on the right, 6 has its top bar, 9 its bottom bar, and 7
        has three segments.""",
    reference="""
        : glyphs ( row -- addr )
          case
            0 of s"  _     _  _     _  _  _  _  _ " endof
            1 of s" | |  | _| _||_||_ |_   ||_||_|" endof
            s" |_|  ||_  _|  | _||_|  ||_| _|" rot
          endcase drop ;
        : .row { n row -- }
          n 10 /mod ?dup if row recurse then 3 * row glyphs + 3 type ;
        : .seven-segment ( n -- ) 3 0 do dup i .row cr loop drop ;""",
    examples=[2024, 179],
    edges=[0, 1, 1234567890],
    inputs=lambda r: _sized(r, 8),
)
def print_seven_segment(n: int) -> Prints:
    lit = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
    rows = [
        "".join(" |_"[(s in lit[int(d)]) * (1 + (s in "adg"))] for d in str(n) for s in segments)
        for segments in (" a ", "fgb", "edc")
    ]
    return Prints("\n".join(rows) + "\n")


@task(
    ".repeating",
    tier=4,
    description="""( p q -- ) Print p/q exactly in decimal: `-` if it is negative, the whole part,
        and, unless it is whole, a point and the decimals. If they never end, put the repeating
        block in parentheses, starting it as early and making it as short as possible.
        -9999 <= p <= 9999 and 1 <= q <= 200.""",
    reference="""
        : divisor ( a b -- g ) begin ?dup while tuck mod repeat ;
        : .decimal ( rest q -- rest2 q ) swap 10 * over /mod 0 .r swap ;
        : cyclic? ( rest q -- flag ) tuck divisor / 10 divisor 1 = ;
        : .repeating ( p q -- )
          over 0< if '-' emit then
          swap abs over /mod 0 .r swap
          over if '.' emit then
          begin 2dup cyclic? 0= while .decimal repeat
          over if '(' emit over >r begin .decimal over r@ = until r> drop ')' emit then
          2drop ;""",
    examples=[(1, 6), (-22, 7), (5, 4)],
    edges=[(0, 3), (6, 3), (-1, 2), (1, 3), (3, 6), (1, 193), (1, 192), (10, 12), (1, 99)],
    inputs=lambda r: (r.between(-999, 999), r.between(1, 20) * r.choice([1, 2, 3, 5, 8, 10])),
    banned=LOCALS + MEMORY_BUT_PICTURES,
)
def print_repeating(p: int, q: int) -> Prints:
    whole, rest = divmod(abs(p), q)
    seen: dict[int, int] = {}
    digits = ""
    while rest and rest not in seen:
        seen[rest] = len(digits)
        digits, rest = digits + str(rest * 10 // q), rest * 10 % q
    if rest:
        digits = f"{digits[: seen[rest]]}({digits[seen[rest] :]})"
    return Prints(f"{'-' * (p < 0)}{whole}.{digits}".rstrip("."))


@task(
    ".engineering",
    tier=4,
    description="""( n figures -- ) Round any non-zero signed cell to this many significant figures,
        1 to 6, a half going to the even last digit. Print it as a mantissa, `e`, and an exponent
        that is a multiple of 3, chosen so that the rounded mantissa's magnitude is at least 1 and
        below 1000. The mantissa shows exactly that many digits, trailing zeros included, except
        that more zeros are added if its whole part needs them. It has a point only if digits
        follow, and `-` if it is negative.""",
    reference="""
        : ten-to ( n -- power ) 1 swap 0 ?do 10 * loop ;
        : length ( u -- digits ) 0 <# #s #> nip ;
        : rounded { u unit -- n } u 0 unit um/mod tuck 1 and swap 2* + unit > - ;
        : significant { u figures -- digits exponent }
          u length figures - dup 0> if u swap ten-to rounded else negate ten-to u * then
          dup length figures > if 10 / u length else u length 1- then ;
        : .engineering { n figures -- }
          n abs figures significant { digits exponent }
          figures exponent 3 mod - 1- { places }
          digits places negate 0 max ten-to * 0
          <# places 0> if places 0 do # loop '.' hold then #s n sign #> type
          'e' emit exponent 3 / 3 * 0 .r ;""",
    examples=[(12345, 3), (-470000, 1), (7, 3)],
    edges=[(1, 1), (999, 2), (999500, 3), (2500, 1), (35, 1), (95, 1), (MIN_INT, 6), (MAX_INT, 1)],
    inputs=lambda r: (
        r.choice([r.cell() or 1, int("9" + r.text(0, 5, "9954")), 5 * r.between(-999, -1)]),
        r.between(1, 6),
    ),
)
def print_engineering(n: int, figures: int) -> Prints:
    rounded = Context(prec=figures, rounding=ROUND_HALF_EVEN).create_decimal(n)
    exponent, extra = divmod(rounded.adjusted(), 3)
    return Prints(f"{rounded.scaleb(-3 * exponent):.{max(figures - extra - 1, 0)}f}e{3 * exponent}")


def _ipv6(r: Draw) -> tuple[int, int]:
    groups = [r.choice([0, r.between(0, 16 ** r.between(1, 4) - 1)]) for _ in range(8)]
    address = sum(group << 16 * i for i, group in enumerate(groups))
    return divmod(address, 2**64)


@task(
    ".ipv6",
    tier=4,
    description="""( high low -- ) Print a 128-bit address, given as two cells, as eight 16-bit
        groups, most significant first, in lower-case hex without leading zeros and joined by `:`.
        Replace the longest run of two or more zero groups, with the colons next to it, by `::`; the
        leftmost run wins a tie. Print no space.""",
    reference="""
        create groups 8 cells allot
        : group ( index -- addr ) cells groups + ;
        : unpack { x first -- } 4 0 do x 48 i 16 * - rshift $FFFF and first i + group ! loop ;
        : zeros { start -- n } 0 8 start do i group @ if leave then 1+ loop ;
        : longest ( -- start n ) 0 0 8 0 do i zeros over > if 2drop i i zeros then loop ;
        : .hex ( n -- ) 16 /mod ?dup if recurse then s" 0123456789abcdef" drop + c@ emit ;
        : .groups { end start -- } end start ?do i start > if ':' emit then i group @ .hex loop ;
        : .ipv6 ( high low -- )
          4 unpack 0 unpack longest { start n }
          n 2 < if 8 0 .groups else start 0 .groups ." ::" 8 start n + .groups then ;""",
    examples=[(0x20010DB800000000, 0x1), (0x0001000000020003, 0x0004000500060ABC)],
    edges=[(0, 0), (0, 1), (1 << 48, 0), (-1, -1), (1 << 48 | 1, 0x10001), (1, 1)],
    inputs=_ipv6,
)
def print_ipv6(high: int, low: int) -> Prints:
    address = unsigned(high) << 64 | unsigned(low)
    text = ":".join(f"{address >> shift & 0xFFFF:x}" for shift in range(112, -1, -16))
    runs = list(re.finditer(r"(^|:)0(:0)+(:|$)", text))
    if run := max(runs, key=lambda found: found[0].count("0"), default=None):
        text = f"{text[: run.start()]}::{text[run.end() :]}"
    return Prints(text)


@task(
    ".month",
    tier=4,
    description="""( year month -- ) Print a month of the Gregorian calendar, for years 1600 to 2400
        and months 1 to 12. The first line is `Mo Tu We Th Fr Sa Su`. Each week follows on its own
        line, with every day right-aligned in 2 characters under its weekday and one space between
        columns. Every line ends in a newline and has no trailing spaces. 1 January 2001 was a
        Monday. Leap years are the multiples of 4, except multiples of 100 that are not multiples of
        400.""",
    reference="""
        : first-day ( year month -- day )
          3 - 12 /mod rot + { month year }
          year 365 * year 4 / + year 100 / - year 400 / + month 153 * 2 + 5 / + ;
        : .month { year month -- }
          year month first-day year month 1+ first-day over - { start days }
          start 2 + 7 mod { offset }
          ." Mo Tu We Th Fr Sa Su" cr offset 3 * spaces
          days 1+ 1 do i 2 .r i offset + 7 mod 0= i days = or if cr else space then loop ;""",
    examples=[(2001, 1), (2024, 2)],
    edges=[(1600, 1), (1900, 2), (2000, 2), (2021, 2), (2100, 3), (2400, 12), (2023, 10)],
    inputs=lambda r: (r.between(1600, 2400), r.between(1, 12)),
)
def print_month(year: int, month: int) -> Prints:
    weeks = calendar.Calendar().monthdayscalendar(year, month)
    lines = [" ".join(f"{day or '':>2}" for day in week).rstrip() for week in weeks]
    return Prints("\n".join(["Mo Tu We Th Fr Sa Su", *lines, ""]))


def _literal(r: Draw) -> str:
    prefix, base = r.choice([("", 10), ("", 10), ("0x", 16), ("0b", 2), ("0o", 8)])
    digits = _in_base(r.choice([_sized(r, 5), 2**63 + r.between(-2, 1), abs(r.cell())]), base)
    cut = r.between(0, len(digits))
    digits = digits[:cut] + r.choice(["", "", "", "_", "_", "__", "8", "g"]) + digits[cut:]
    return r.choice(["", "", "-", "+"]) + prefix + r.choice([digits, digits.upper()])


@task(
    "read-literal",
    tier=4,
    description="""( addr u -- n true | false ) Read a whole ASCII string as an integer: an optional
        `+` or `-`, an optional lower-case prefix `0x`, `0o` or `0b` for base 16, 8 or 2 instead of
        10, and one or more digits of that base in either case. Leading zeros are allowed, and so is
        a single `_` between two digits. Leave the value and -1, or only 0 if the string has any
        other form or the value does not fit in a signed cell.""",
    reference="""
        : take? { addr u prefix n -- addr2 u2 flag }
          addr u addr u n min prefix n compare 0= dup >r n and /string r> ;
        : read-sign ( addr u -- addr2 u2 minus? )
          s" -" take? dup 0= if drop s" +" take? drop false then ;
        : read-radix ( addr u -- addr2 u2 radix )
          s" 0x" take? if 16 exit then
          s" 0o" take? if 8 exit then
          s" 0b" take? if 2 else 10 then ;
        : worth ( char -- n )
          dup '0' - 10 u< if '0' - exit then
          32 or 'a' - dup 6 u< if 10 + else drop 16 then ;
        : read-literal ( addr u -- n true | false )
          read-sign { minus? } read-radix { radix }
          1 63 lshift 1- minus? - 0 false { most n after-digit? }
          bounds ?do
            i c@ '_' = after-digit? and if false else
              n radix um* i c@ worth m+ over to n
              swap most u> or i c@ worth radix >= or if false unloop exit then
              true
            then to after-digit?
          loop
          after-digit? if n minus? if negate then true else false then ;""",
    examples=["-1_000", "0xFf", "0b12"],
    edges=[
        *["", "-", "0x", "0", "007", "_1", "1_", "0x_1", "0X1", "+-1", "1 ", "0o8", "1:", "0x@"],
        *[str(MAX_INT), str(MAX_INT + 1), str(MIN_INT), str(MIN_INT - 1), str(2**64), str(2**128)],
        "-0x183f39e24416bf",
    ],
    inputs=_literal,
    banned=NUMBER_PARSING,
)
def read_literal(text: str) -> tuple[int, ...]:
    for prefix, base in [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)]:
        digit = f"(?i:[{_DIGITS[:base]}])"
        if found := re.fullmatch(f"([+-]?){prefix}({digit}(_?{digit})*)", text):
            n = int(found[1] + found[2], base)
            return (n, True) if MIN_INT <= n <= MAX_INT else (False,)
    return (False,)


@task(
    ".bare-decimal",
    tier=4,
    description="""( n -- ) Print any signed cell in decimal, with `-` if it is negative, no leading
        zeros and no space after it.""",
    reference="""
        : times-ten ( u -- u2 ) 2* dup 2* 2* + ;
        : .digit ( u power -- rest )
          '0' >r begin 2dup u< 0= while tuck - swap r> 1+ >r repeat drop r> emit ;
        : .from ( u power -- rest )
          2dup times-ten u< 0= if tuck times-ten recurse swap then .digit ;
        : .bare-decimal ( n -- ) dup 0< if '-' emit negate then 1 .from drop ;""",
    examples=[305, -42],
    edges=[0, 9, 10, -1, 10**18, 10**18 - 1, MAX_INT, MIN_INT],
    inputs=lambda r: r.cell(),
    banned=NUMBER_OUTPUT + DIVISION + MULTIPLICATION + LOCALS + MEMORY + FLOATS,
)
def print_bare_decimal(n: int) -> Prints:
    return Prints(str(n))


def _format_call(r: Draw) -> tuple[object, ...]:
    n, text = r.between(1, 3), ""
    for _ in range(n):
        width, precision = r.choice(["", "3", "6", "11"]), r.choice(["", "", ".0", ".2", ".5"])
        text += r.choice(["", "", "a", "%%", "="]) + f"%{r.text(0, 2, '-+0')}{width}{precision}"
        text += r.choice("dddxb") + r.text(0, 1, "|")
    return (*(r.choice([0, r.between(-999, 999), r.between(-20, 20)]) for _ in range(n)), n, text)


@task(
    ".printf",
    tier=5,
    description="""( x1 ... xn n addr u -- ) Print a format that holds exactly n conversions, which
        take x1 to xn in order; each x is any signed cell. `%%` prints `%`, and other text prints as
        it is. A conversion is `%`, any of the flags `-`, `+` and `0` in any order and perhaps
        repeated, an optional width, an optional `.` with a precision, and `d`, `x` or `b` for base
        10, 16 (lower case) or 2. In every base the magnitude is printed after a sign: `-` if x is
        negative, or else `+` if that flag is given. The precision is the least number of digits,
        reached with leading zeros; it defaults to 1, and with precision 0 the number 0 has no
        digits. The result is then padded to width: with spaces on the right for `-`; otherwise with
        zeros after the sign for `0` if no precision is given; otherwise with spaces on the left.
        Width and precision are at most 20.""",
    reference="""
        2variable rest
        : next-char ( -- char ) rest 2@ over c@ -rot 1 /string rest 2! ;
        : take? ( char -- flag ) rest 2@ drop c@ = dup if next-char drop then ;
        : read-number ( -- n ) 0. rest 2@ >number rest 2! drop ;
        : read-flags ( -- left? plus? zeros? )
          false false false { left? plus? zeros? }
          begin
            '-' take? dup left? or to left?
            '+' take? dup plus? or to plus? or
            '0' take? dup zeros? or to zeros? or
          0= until left? plus? zeros? ;
        : read-radix ( -- radix )
          next-char dup 'd' = if drop 10 else 'x' = if 16 else 2 then then ;
        : digits { u radix -- addr n }
          <# u begin dup while
            0 radix um/mod swap s" 0123456789abcdef" drop + c@ hold
          repeat 0 #> ;
        : .conversion { x -- }
          read-flags read-number { left? plus? zeros? width }
          '.' take? if false to zeros? read-number else 1 then
          x abs read-radix digits { least addr n }
          x 0< plus? or negate { signs }
          zeros? left? 0= and if width signs - least max to least then
          width signs - least n max - { padding }
          left? 0= if padding spaces then
          signs if x 0< if '-' else '+' then emit then
          least n max n ?do '0' emit loop addr n type
          left? if padding spaces then ;
        : .printf ( x1 ... xn n addr u -- )
          rest 2! begin rest 2@ nip while
            next-char dup '%' <> if emit else
              '%' take? if emit else drop 1- dup >r roll .conversion r> then
            then
          repeat drop ;""",
    examples=[(42, -255, 2, "[%5d|%-+6x]"), (-7, 5, 2, "%04d%% %6.4b")],
    edges=[
        (0, ""),
        (0, "100%%d"),
        (0, 0, 2, "%.0d|%+3.0x|"),
        (MIN_INT, MAX_INT, 2, "%d %x"),
        (5, 5, 5, 3, "%0-4d|%+04d|%08.3d"),
        (0, 1, "%0d"),
    ],
    inputs=_format_call,
)
def printf(*stack: object) -> Prints:
    values = (x for x in stack if isinstance(x, int))

    def convert(found: re.Match[str]) -> str:
        if found[0] == "%%":
            return "%"
        x, flags, width, precision = next(values), found[1], int(found[2] or 0), found[3]
        sign = "-" if x < 0 else "+" * ("+" in flags)
        text = sign + format(abs(x), found[4]).lstrip("0").zfill(int(precision or 1))
        if "-" in flags:
            return text.ljust(width)
        return text.zfill(width) if "0" in flags and precision is None else text.rjust(width)

    return Prints(re.sub(r"%%|%([-+0]*)(\d*)(?:\.(\d+))?([dxb])", convert, str(stack[-1])))


@task(
    ".long-division",
    tier=5,
    description="""( a b -- ) Print the long division of a by b, where 1 <= b <= a <= 10^9. Every
        line ends in a newline and has no trailing spaces. The second line is b, `)` and a, and
        above it the quotient ends in the same column as a. Bring down the digits of a from the
        left; each non-zero digit of the quotient is a step. A step's lines all end in the column of
        the digit just brought down: the number being divided, which is the remainder so far
        followed by the digits brought down since (this line is left out in the first step); the
        multiple of b taken from it; and as many `-` as the number being divided has digits. The
        last line is the final remainder, even if 0, ending in the last column of a. Numbers have no
        leading zeros.""",
    reference="""
        create dividend 10 allot
        : length ( n -- digits ) 0 <# #s #> nip ;
        : .rule { n column -- } column n - spaces n 0 do '-' emit loop cr ;
        : .step { part b column later? -- }
          later? if part column .r cr then
          part part b mod - column .r cr
          part length column .rule ;
        : .long-division { a b -- }
          a 0 <# #s #> dividend swap move
          b length 1+ a length false { margin n later? }
          a b / margin n + .r cr
          b 0 .r ')' emit a 0 .r cr
          0 n 0 do
            10 * dividend i + c@ '0' - +
            dup b >= if dup b margin i + 1+ later? .step true to later? b mod then
          loop margin n + .r cr ;""",
    examples=[(1234, 7), (10250, 25)],
    edges=[(1, 1), (100, 1), (10, 9), (1000, 999), (10**9, 10**9), (7007, 7), (1203, 12)],
    inputs=lambda r: (
        (b := _sized(r, 3) + 1) * int("1" + r.text(0, 4, "001379")) + _sized(r, 2),
        b,
    ),
)
def print_long_division(a: int, b: int) -> Prints:
    header, quotient = f"{b}){a}", str(a // b)
    steps: list[str] = []
    rest = a
    for place, digit in reversed(list(enumerate(map(int, reversed(quotient))))):
        if digit:
            part = str(rest // 10**place)
            lines = [part, str(digit * b), "-" * len(part)]
            steps += [line.rjust(len(header) - place) for line in lines]
            rest -= digit * b * 10**place
    lines = [quotient.rjust(len(header)), header, *steps[1:], str(rest).rjust(len(header))]
    return Prints("\n".join(lines) + "\n")


def _picture(r: Draw) -> tuple[int, str]:
    whole = r.choice("Z*$") * r.between(0, 6) + "9" * r.between(0, 2) or "9"
    commas = whole[:-3] + "," + whole[-3:] if whole[:-3] and r.chance(0.7) else whole
    mask = commas + r.choice(["", ".9", ".99"]) + r.choice(["", "-", "CR"])
    return _sized(r, len(whole) + 1) * r.choice([1, -1]), mask


@task(
    ".picture",
    tier=5,
    description="""( n addr u -- ) Print n, of at most 12 digits, through a mask, as exactly u
        characters. The mask is a run of one of `Z`, `*` or `$`, then a run of `9` (one of these
        runs may be empty), with perhaps commas between these positions; then optionally `.` and
        more `9`s; then optionally `-` or `CR`. The digits of the magnitude of n fill the `Z`, `*`,
        `$` and `9` positions from the right, with leading zeros, ignoring the point. Each digit
        position and comma is suppressed until the first non-zero digit, `9` position or point: it
        prints as `*` if the mask starts with `*`, and otherwise as a space. If the mask starts with
        `$`, the last suppressed character prints as `$` instead. Other commas and the point print
        as they are. `-` and `CR` print as they are if n is negative, and otherwise as spaces. If
        the digits do not fit, or a `$` mask has nothing suppressed, print u `#` characters
        instead.""",
    reference="""
        create line 24 allot
        : slot? ( char -- flag ) s" Z*$9" rot scan nip 0> ;
        : sign? ( char -- flag ) s" -CR" rot scan nip 0> ;
        : fill-in { n mask u -- excess }
          n abs 0 u 1- do
            mask i + c@
            dup slot? if drop 10 /mod swap '0' + else dup sign? n 0>= and if drop bl then then
            line i + c!
          -1 +loop ;
        : suppressed { mask u -- count }
          u 0 do
            line i + c@ dup '0' = swap ',' = or mask i + c@ '9' <> and 0= if i unloop exit then
          loop u ;
        : .picture { n mask u -- }
          n mask u fill-in mask u suppressed mask c@ '$' = { excess hidden dollar? }
          excess 0> dollar? hidden 0= and or if line u '#' fill else
            line hidden mask c@ '*' = if '*' else bl then fill
            dollar? if '$' line hidden + 1- c! then
          then line u type ;""",
    examples=[(-123456, "$$,$$9.99CR"), (42, "**,**9-"), (1000, "ZZ9")],
    edges=[
        (0, "ZZZ"),
        (0, "$$$"),
        (0, "***CR"),
        (5, "ZZ.99"),
        (-5, "$.99-"),
        (123, "$$$"),
        (123, "$,$$$"),
        (7, "9,999"),
        (7, "Z,999"),
        (1002, "Z,ZZZ"),
        (-(10**12) + 1, "ZZZ,ZZZ,ZZZ,ZZ9CR"),
    ],
    inputs=_picture,
)
def print_picture(n: int, mask: str) -> Prints:
    slots = len(re.findall("[Z*$9]", mask))
    digits = iter(str(abs(n)).zfill(slots))
    text = re.sub("[Z*$9]", lambda _: next(digits), mask)
    if n >= 0:
        text = re.sub("[-CR]", " ", text)
    hidden = min(len(text) - len(text.lstrip("0,")), len(mask.partition("9")[0]))
    if abs(n) >= 10**slots or (mask[0] == "$" and not hidden):
        return Prints("#" * len(mask))
    shown = "$" * (mask[0] == "$") + text[hidden:]
    return Prints(shown.rjust(len(mask), "*" if mask[0] == "*" else " "))
