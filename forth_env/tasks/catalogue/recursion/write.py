"""Recursion: recurrences, enumeration, backtracking and recursive descent."""

import ast
import math
import re
from collections import deque
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import combinations, permutations, product

from forth_env.tasks.authoring import Category, Prints
from forth_env.tasks.bans import COPYING, LOCALS, LOOPS, MEMORY, MEMORY_BUT_READING
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import RowLimits

task = Category("recursion")


def _spaced(items: list[str]) -> Prints:
    return Prints("".join(f"{item} " for item in items))


@task(
    "there-and-back",
    tier=0,
    description="""( n -- ) Print the numbers from n down to 1 and then from 1 up to n, each
        followed by one space. 0 <= n <= 40; for 0 print nothing.""",
    reference=": there-and-back ( n -- ) ?dup if dup . dup 1- recurse . then ;",
    examples=[2, 3],
    edges=[0, 1],
    inputs=lambda r: r.between(0, 40),
    banned=LOOPS,
)
def there_and_back(n: int) -> Prints:
    rising = [str(i + 1) for i in range(n)]
    return _spaced(rising[::-1] + rising)


@task(
    "nest-parens",
    tier=0,
    description="( n -- ) Print `x` inside n pairs of parentheses, with no spaces. 0 <= n <= 40.",
    reference="""
        : nest-parens ( n -- ) ?dup if '(' emit 1- recurse ')' emit else 'x' emit then ;""",
    examples=[1, 3],
    edges=[0],
    inputs=lambda r: r.between(0, 40),
    banned=LOOPS + COPYING + "fill",
)
def nest_parens(n: int) -> Prints:
    return Prints("(" * n + "x" + ")" * n)


@task(
    "ackermann",
    tier=1,
    description="""( m n -- a ) Ackermann's function: A(0, n) = n+1, A(m, 0) = A(m-1, 1), and
        otherwise A(m, n) = A(m-1, A(m, n-1)). 0 <= m <= 3 and 0 <= n <= 12, with n <= 2 when m is
        3.""",
    reference="""
        : ackermann ( m n -- a )
          over 0= if nip 1+ exit then
          ?dup if over swap 1- recurse else 1 then
          swap 1- swap recurse ;""",
    examples=[(1, 2), (2, 3)],
    edges=[(0, 0), (3, 0), (3, 1), (3, 2)],
    inputs=lambda r: (r.between(0, 2), r.between(0, 12)),
)
def ackermann(m: int, n: int) -> int:
    return [n + 1, n + 2, 2 * n + 3, (8 << n) - 3][m]


@task(
    "hofstadter-g",
    tier=1,
    description="( n -- g ) G(0) = 0, and otherwise G(n) = n - G(G(n-1)). 0 <= n <= 36.",
    reference=": hofstadter-g ( n -- g ) dup if dup 1- recurse recurse - then ;",
    examples=[4, 10],
    edges=[0, 1],
    inputs=lambda r: r.between(0, 36),
    limits=RowLimits(steps=10_000_000),
)
def hofstadter_g(n: int) -> int:
    return (math.isqrt(5 * (n + 1) ** 2) - n - 1) // 2


@task(
    "ruler-marks",
    tier=1,
    description="""( low high -- ) Print a ruler: nothing if high < low, and otherwise the ruler for
        low and high-1, then high and one space, then that smaller ruler again. Both are from 0 to
        20, and high - low is at most 5.""",
    reference="""
        : ruler-marks ( low high -- )
          2dup > if 2drop exit then
          2dup 1- recurse dup . 1- recurse ;""",
    examples=[(1, 3), (7, 8)],
    edges=[(0, 0), (4, 3), (9, 0)],
    inputs=lambda r: (low := r.between(0, 15), low + r.between(0, 5)),
)
def ruler_marks(low: int, high: int) -> Prints:
    marks = range(1, 1 << max(high - low + 1, 0))
    return _spaced([str(low + (i & -i).bit_length() - 1) for i in marks])


@task(
    "fusc",
    tier=1,
    description="""( n -- f ) Stern's sequence: f(0) = 0, f(1) = 1, f(2k) = f(k), and
        f(2k+1) = f(k) + f(k+1). 0 <= n <= 2000.""",
    reference="""
        : fusc ( n -- f )
          dup 2 < if exit then
          2 /mod swap if dup recurse swap 1+ recurse + else recurse then ;""",
    examples=[5, 11],
    edges=[0, 1, 2, 1024],
    inputs=lambda r: r.between(0, 2000),
)
def fusc(n: int) -> int:
    a, b = 1, 0
    for bit in reversed(f"{n:b}"):
        a, b = (a, a + b) if bit == "1" else (a + b, b)
    return b


@task(
    "exchange-coin",
    tier=1,
    description="""( n -- best ) A coin of value n can be sold for n, or exchanged for three coins
        worth n/2, n/3 and n/4, each rounded down, to which the same applies. Leave the most that it
        can bring. 0 <= n <= 400.""",
    reference="""
        : exchange-coin { n -- best }
          n 0= if 0 exit then
          n 2/ recurse n 3 / recurse + n 4 / recurse + n max ;""",
    examples=[12, 7, 100],
    edges=[0, 1, 2, 11, 24],
    inputs=lambda r: r.between(0, 400),
)
def exchange_coin(n: int) -> int:
    best = [0]
    for coin in range(1, n + 1):
        best.append(max(coin, best[coin // 2] + best[coin // 3] + best[coin // 4]))
    return best[n]


@task(
    ".hanoi",
    tier=2,
    description="""( n from to -- ) Print the shortest way to move a tower of n discs, 0 to 6,
        between two different pegs out of 1, 2 and 3, one disc at a time and never a larger onto a
        smaller. Write each move as its source peg, `>`, its target peg and one space.""",
    reference="""
        : .hanoi { n source target -- }
          n 0= if exit then
          6 source - target - { spare }
          n 1- source spare recurse
          source 0 .r '>' emit target .
          n 1- spare target recurse ;""",
    examples=[(1, 1, 3), (2, 3, 2)],
    edges=[(0, 1, 2)],
    inputs=lambda r: (r.between(0, 6), *r.shuffled([1, 2, 3])[:2]),
)
def print_hanoi(n: int, source: int, target: int) -> Prints:
    spare = 6 - source - target
    pegs = [source, spare, target] if n % 2 else [source, target, spare]
    moves = range(1, 1 << n)
    return _spaced([f"{pegs[(m & m - 1) % 3]}>{pegs[((m | m - 1) + 1) % 3]}" for m in moves])


@task(
    "tak",
    tier=2,
    description="""( x y z -- t ) T(x, y, z) is z unless y < x, when it is T(T(x-1, y, z), T(y-1, z,
        x), T(z-1, x, y)). The inputs are from 0 to 6.""",
    reference="""
        : rotate-down ( x y z -- y z x x-1 y z ) 2 pick 1- 2 pick 2 pick 2>r >r rot r> 2r> ;
        : tak ( x y z -- t )
          2 pick 2 pick <= if nip nip exit then
          rotate-down recurse >r rotate-down recurse >r rotate-down recurse >r
          2drop drop r> r> r> swap rot recurse ;""",
    examples=[(1, 2, 3), (4, 2, 0), (6, 3, 1)],
    edges=[(3, 3, 5), (0, 0, 0)],
    inputs=lambda r: (x := r.between(1, 6), r.between(0, x), r.between(0, 6)),
    banned=LOCALS + MEMORY,
)
def tak(*inputs: int) -> int:
    def t(x: int, y: int, z: int) -> int:
        return t(t(x - 1, y, z), t(y - 1, z, x), t(z - 1, x, y)) if y < x else z

    return t(*inputs)


@task(
    "king-paths",
    tier=2,
    description="""( x y -- count ) Count the paths from (0, 0) to (x, y) whose steps add 1 to x, to
        y, or to both. There is one path to (0, 0). x and y are not negative, and x + y <= 8.""",
    reference="""
        : king-paths { x y -- count }
          x y * 0= if 1 exit then
          x 1- y recurse x y 1- recurse + x 1- y 1- recurse + ;""",
    examples=[(1, 1), (2, 3)],
    edges=[(0, 0), (4, 4)],
    inputs=lambda r: (x := r.between(0, 8), r.between(0, 8 - x)),
    banned=LOOPS,
)
def king_paths(x: int, y: int) -> int:
    return sum(math.comb(x, k) * math.comb(y, k) << k for k in range(x + 1))


@task(
    "partitions-into",
    tier=2,
    description="""( n k -- count ) In how many ways is n a sum of exactly k positive integers, if
        their order does not matter? 0 is the sum of no integers in one way. 0 <= n <= 20 and
        0 <= k <= 8.""",
    reference="""
        : partitions-into { n k -- count }
          n k = if 1 exit then
          n k < k 0= or if 0 exit then
          n 1- k 1- recurse n k - k recurse + ;""",
    examples=[(7, 3), (5, 2)],
    edges=[(0, 0), (0, 1), (3, 0), (4, 4), (3, 5), (20, 1)],
    inputs=lambda r: (r.between(5, 20), r.between(1, 8)),
)
def partitions_into(n: int, k: int) -> int:
    ways = [1] + [0] * n
    for part in range(1, k + 1):
        for total in range(part, n + 1):
            ways[total] += ways[total - part]
    return ways[n - k] if n >= k else 0


@task(
    "subset-sums",
    tier=2,
    description="""( addr n target -- count ) Count the sets of positions in an array of n cells
        whose values add up to target. The empty set counts, with sum 0. 0 <= n <= 7, and values may
        be negative or 0.""",
    reference="""
        : subset-sums { addr n target -- count }
          n 0= if target 0= negate exit then
          addr cell+ n 1- 2dup target recurse -rot target addr @ - recurse + ;""",
    examples=[([1, 2, 3], 3), ([2, -2], 0)],
    edges=[([], 0), ([], 1), ([0, 0, 0], 0), ([5], 5)],
    inputs=lambda r: (r.cells(3, 7, -3, 6), r.between(-1, 8)),
)
def subset_sums(cells: list[int], target: int) -> int:
    sums = [0]
    for x in cells:
        sums += [s + x for s in sums]
    return sums.count(target)


@task(
    ".cantor",
    tier=2,
    description="""( depth char -- ) Print a line of the Cantor set. At depth 0 it is char alone. A
        deeper one is the line of the depth before, as many `.` as that is long, and that line
        again. 0 <= depth <= 4, and char is printable ASCII. Print no newline.""",
    reference="""
        : .cantor { depth char -- }
          depth 0= if char emit exit then
          depth 1- char recurse depth 1- '.' recurse depth 1- char recurse ;""",
    examples=[(1, 35), (2, 42)],
    edges=[(0, 35), (4, 35)],
    inputs=lambda r: (r.between(0, 4), r.between(33, 126)),
    banned=LOOPS,
)
def print_cantor(depth: int, char: int) -> Prints:
    line = chr(char)
    for _ in range(depth):
        line += "." * len(line) + line
    return Prints(line)


@task(
    "minimax",
    tier=2,
    description="""( addr n -- score ) The n cells, where n is 1, 2, 4, 8 or 16, are the outcomes of
        a game. Two players take turns to keep the first or the second half of what is left, until
        one cell remains. The first player wants it high and the second low. Leave the result of
        best play.""",
    reference="""
        : play { addr n high? -- score }
          n 1 = if addr @ exit then
          addr n 2/ high? 0= recurse
          addr n 2/ cells + n 2/ high? 0= recurse
          high? if max else min then ;
        : minimax ( addr n -- score ) true play ;""",
    examples=[[3, 8], [3, 5, 2, 9]],
    edges=[[-4]],
    inputs=lambda r: r.cells(n := 2 ** r.between(1, 4), n),
)
def minimax(cells: list[int]) -> int:
    while len(cells) > 1:
        choose = min if len(cells).bit_length() % 2 else max
        cells = list(map(choose, cells[::2], cells[1::2]))
    return cells[0]


@task(
    ".sparse-bits",
    tier=3,
    description="""( n gap -- ) Print every string of n binary digits in which any two 1s have at
        least gap 0s between them, in rising order, each followed by one space. 1 <= n <= 7 and
        0 <= gap <= 5, with n <= 5 when gap is 0.""",
    reference="""
        create digits 8 allot
        : extend { at wait n gap -- }
          at n = if digits n type space exit then
          '0' digits at + c! at 1+ wait 1- n gap recurse
          wait 0> if exit then
          '1' digits at + c! at 1+ gap n gap recurse ;
        : .sparse-bits ( n gap -- ) 0 0 2swap extend ;""",
    examples=[(3, 1), (4, 2)],
    edges=[(1, 0), (2, 0), (3, 0), (5, 0)],
    inputs=lambda r: (r.between(1, 7), r.between(1, 5)),
)
def print_sparse_bits(n: int, gap: int) -> Prints:
    sparse = [x for x in range(1 << n) if not any(x & x >> k + 1 for k in range(gap))]
    return _spaced([f"{x:0{n}b}" for x in sparse])


@task(
    ".combinations",
    tier=3,
    description="""( addr u k -- ) Print every way to keep k of the u letters in their given order,
        each followed by one space, sorted by the positions kept as in a dictionary. The letters are
        all different. 0 <= u <= 6 and 0 <= k <= 7. For k = 0 that is a lone space, and for k > u
        nothing.""",
    reference="""
        create kept 8 allot
        : choose { addr u k at -- }
          at k = if kept k type space exit then
          u 0= if exit then
          addr c@ kept at + c!
          addr u 1 /string 2dup k at 1+ recurse k at recurse ;
        : .combinations ( addr u k -- ) 0 choose ;""",
    examples=[("abcd", 2), ("zyx", 2)],
    edges=[("", 0), ("", 1), ("ab", 0), ("ab", 3), ("abcdef", 6)],
    inputs=lambda r: ("".join(r.shuffled("abcdefgh")[: (n := r.between(2, 6))]), r.between(1, n)),
)
def print_combinations(letters: str, k: int) -> Prints:
    return _spaced(["".join(kept) for kept in combinations(letters, k)])


@task(
    ".balanced",
    tier=3,
    description="""( pairs deepest -- ) Print every balanced string with this many pairs of
        parentheses that nests no deeper than deepest, each followed by one space, in dictionary
        order with `(` before `)`. 1 <= pairs <= 5 and 0 <= deepest <= 7.""",
    reference="""
        create text 10 allot
        : extend { at unused open deepest -- }
          unused open or 0= if text at type space exit then
          unused 0> open deepest < and if
            '(' text at + c! at 1+ unused 1- open 1+ deepest recurse
          then
          open if ')' text at + c! at 1+ unused open 1- deepest recurse then ;
        : .balanced { pairs deepest -- } 0 pairs 0 deepest extend ;""",
    examples=[(2, 2), (3, 2)],
    edges=[(1, 0), (5, 1), (5, 3), (5, 5)],
    inputs=lambda r: (r.between(1, 5), r.between(0, 7)),
)
def print_balanced(pairs: int, deepest: int) -> Prints:
    @cache
    def strings(n: int, room: int) -> list[str]:
        splits = range(n if room else 0)
        found = [
            f"({a}){b}"
            for k in splits
            for a in strings(k, room - 1)
            for b in strings(n - 1 - k, room)
        ]
        return found if n else [""]

    return _spaced(sorted(strings(pairs, deepest)))


def _map(r: Draw) -> tuple[str, int, int]:
    width = r.between(2, 6)
    size = width * r.between(2, 6)
    return r.text(size, size, "...##"), width, r.between(0, size - 1)


@task(
    "region-size",
    tier=3,
    description="""( addr u width start -- count ) The string is a map of `.` and `#` in rows of
        width characters, with no separators, at most 6 by 6. Count the squares that can be reached
        from the one at index start, itself included, by steps up, down, left and right onto the
        same character. The edges do not wrap. You may overwrite the map.""",
    reference="""
        2variable map
        0 value width
        0 value colour
        : flood { x y -- count }
          y width * x + { index }
          x width u< index map 2@ nip u< and 0= if 0 exit then
          map 2@ drop index + dup c@ colour <> if drop 0 exit then
          0 swap c!
          x 1+ y recurse x 1- y recurse + x y 1+ recurse + x y 1- recurse + 1+ ;
        : region-size { addr u columns start -- count }
          addr u map 2! columns to width addr start + c@ to colour
          start width /mod flood ;""",
    examples=[("..#.#.#..", 3, 0), ("#.##", 2, 3)],
    edges=[(".", 1, 0), ("#..#", 2, 1), ("." * 36, 6, 35), ("..#.", 1, 1)],
    inputs=_map,
)
def region_size(grid: str, width: int, start: int) -> int:
    alike = {divmod(i, width) for i, c in enumerate(grid) if c == grid[start]}
    region = [divmod(start, width)]
    for y, x in region:
        region += ({(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)} & alike).difference(region)
    return len(region)


@task(
    "hilbert-point",
    tier=3,
    description="""( order index -- x y ) Leave point number index, from 0, of a Hilbert curve.
        Order 0 is the one point (0, 0). With s = 2^(order-1), any other order is four copies of the
        order before, in which a point (x, y) becomes in turn (y, x), (x, y+s), (x+s, y+s) and
        (2s-1-y, s-1-x). 0 <= order <= 20 and 0 <= index < 4^order.""",
    reference="""
        : hilbert-point { order index -- x y }
          order 0= if 0 0 exit then
          1 order 1- lshift { s }
          index s s * /mod order 1- rot recurse { x y }
          case
            0 of y x endof
            1 of x y s + endof
            2 of x s + y s + endof
            s 2* 1- y - s 1- x - rot
          endcase ;""",
    examples=[(1, 1), (2, 7), (2, 13)],
    edges=[(0, 0), (1, 3), (20, 4**20 - 1)],
    inputs=lambda r: (order := r.between(2, 20), r.between(0, 4**order - 1)),
)
def hilbert_point(order: int, index: int) -> tuple[int, int]:
    x = y = 0
    for level in range(order):
        s, quarter = 1 << level, index >> 2 * level & 3
        x, y = [(y, x), (x, y + s), (x + s, y + s), (2 * s - 1 - y, s - 1 - x)][quarter]
    return x, y


def _traversals(r: Draw) -> tuple[str, str]:
    def preorder(nodes: str) -> str:
        if not nodes:
            return ""
        left, root, right = nodes.partition(r.choice(nodes))
        return root + preorder(left) + preorder(right)

    inorder = "".join(r.shuffled("abcdefghij")[: r.between(2, 10)])
    return preorder(inorder), inorder


@task(
    ".postorder",
    tier=3,
    description="""( pre u in u -- ) The two strings list the nodes of one binary tree, 0 to 10
        different letters, in preorder (node, left, right) and in inorder (left, node, right). Print
        them in postorder (left, right, node), with no spaces.""",
    reference="""
        : walk { pre in u -- }
          u 0= if exit then
          in u pre c@ scan drop in - { left }
          pre 1+ in left recurse
          pre 1+ left + in u left 1+ /string recurse
          pre c@ emit ;
        : .postorder ( pre u in u -- ) rot drop walk ;""",
    examples=[("abc", "bac"), ("dbacfe", "abcdef")],
    edges=[("", ""), ("a", "a"), ("abcd", "abcd"), ("abcd", "dcba")],
    inputs=_traversals,
)
def print_postorder(preorder: str, inorder: str) -> Prints:
    def walk(nodes: str) -> str:
        if not nodes:
            return ""
        left, root, right = nodes.partition(min(nodes, key=preorder.index))
        return walk(left) + walk(right) + root

    return Prints(walk(inorder))


def _pattern_and_text(r: Draw) -> tuple[str, str]:
    pattern = r.text(1, 6, "aabbc**?")
    text = "".join({"*": r.text(0, 2, "abc"), "?": r.choice("abc")}.get(c, c) for c in pattern)
    cut = r.between(0, len(text))
    return pattern, text if r.chance(0.3) else text[:cut] + r.text(0, 1, "abc") + text[cut + 1 :]


@task(
    "glob-match?",
    tier=3,
    description="""( pattern u1 text u2 -- flag ) Leave -1 if the pattern matches the whole text, or
        else 0. `?` matches any one character, `*` any run of characters, even an empty one, and a
        letter itself. Either string may be empty. The text has up to 13 letters and the pattern up
        to 6 characters.""",
    reference="""
        : glob-match? { pattern n text u -- flag }
          n 0= if u 0= exit then
          pattern c@ '*' = if
            pattern n 1 /string text u recurse if true exit then
            u if pattern n text u 1 /string recurse else false then exit
          then
          u 0= if false exit then
          pattern c@ dup '?' = swap text c@ = or
          dup if drop pattern n 1 /string text u 1 /string recurse then ;""",
    examples=[("a*c", "abbc"), ("a?c", "ac"), ("*ab", "aab")],
    edges=[("", ""), ("", "a"), ("**", ""), ("?", ""), ("a*a", "a"), ("*ab*c", "aabac")],
    inputs=_pattern_and_text,
    banned=LOOPS + "filename-match",
)
def glob_matches(pattern: str, text: str) -> bool:
    return fnmatchcase(text, pattern)


def _repeats(r: Draw, depth: int = 2) -> str:
    return "".join(
        f"{r.choice([0, 1, 2, 2, 3, 3, 10 if depth == 1 else 2])}[{_repeats(r, depth - 1)}]"
        if depth and r.chance(0.6)
        else r.text(1, 2)
        for _ in range(r.between(1, depth + 1))
    )


@task(
    "expand-repeats",
    tier=3,
    description="""( addr u -- ) Print the string with its repeats expanded. It is a sequence of
        lower-case letters and of groups `N[...]`, where N is a decimal count from 0 to 12 and the
        brackets hold another such sequence, to be printed N times. A sequence may be empty, and
        groups nest up to 3 deep.""",
    reference="""
        : run { addr end loud? -- addr2 }
          addr begin dup end < while dup c@ ']' <> while
            dup c@ '9' > if
              count loud? if emit else drop then
            else
              0. rot end over - >number drop 1+ nip { times body }
              loud? if times 0 ?do body end true recurse drop loop then
              body end false recurse 1+
            then
          repeat then ;
        : expand-repeats ( addr u -- ) over + true run drop ;""",
    examples=["3[ab]c", "x2[y2[z]]"],
    edges=["", "4[]", "a0[b2[c]]d", "12[q]", "2[2[2[a]b]c]"],
    inputs=_repeats,
)
def expand_repeats(text: str) -> Prints:
    while "[" in text:
        text = re.sub(r"(\d+)\[([a-z]*)\]", lambda group: int(group[1]) * group[2], text)
    return Prints(text)


@task(
    ".arrangements",
    tier=4,
    description="""( addr u -- ) Print every different arrangement of the u lower-case letters once,
        in alphabetical order, each followed by one space. Letters may repeat and come in any order.
        1 <= u <= 5, and there are at most 30 arrangements.""",
    reference="""
        create unused 128 allot
        create text 8 allot
        : adjust ( letter n -- ) swap unused + tuck c@ + swap c! ;
        : least-above { addr u floor -- letter | 127 }
          127 addr u bounds do i c@ floor > if i c@ min then loop ;
        : extend { addr u at -- }
          at u = if text u type space exit then
          0 begin addr u rot least-above dup 127 < while
            dup unused + c@ if
              dup text at + c! dup -1 adjust addr u at 1+ recurse dup 1 adjust
            then
          repeat drop ;
        : .arrangements ( addr u -- )
          unused 128 erase 2dup bounds do i c@ 1 adjust loop 0 extend ;""",
    examples=["cab", "aba"],
    edges=["z", "aaaaa", "zaza", "babab", "dcba"],
    inputs=lambda r: r.choice([r.text(2, 4, "abcmxz"), r.text(5, 5, r.text(2, 2))]),
)
def print_arrangements(letters: str) -> Prints:
    return _spaced(sorted({"".join(order) for order in permutations(letters)}))


@task(
    "hanoi-distance",
    tier=4,
    description="""( addr u peg -- moves ) The string gives the peg, `A`, `B` or `C`, of each of u
        discs, largest disc first, 0 <= u <= 40. On each peg they are stacked in order of size.
        Leave the fewest moves that gather them all on peg, given as its character, moving one top
        disc at a time and never onto a smaller one.""",
    reference="""
        : hanoi-distance ( addr u peg -- moves )
          over 0= if 2drop drop 0 exit then
          >r over c@ -rot 1 /string rot
          dup r@ = if drop r> recurse exit then
          r> + 'B' 3 * swap - over >r recurse 1 r> lshift + ;""",
    examples=[("AAA", 67), ("CAB", 67), ("AB", 66)],
    edges=[("", 65), ("BBBB", 66), ("A" * 40, 66), ("ABBB", 67)],
    inputs=lambda r: (r.text(1, 40, "ABC"), r.between(65, 67)),
    banned=LOCALS + MEMORY_BUT_READING + LOOPS,
)
def hanoi_distance(discs: str, peg: int) -> int:
    goal, moves = chr(peg), 0
    for at in discs:
        moves = 2 * moves + (at != goal)
        if at != goal:
            (goal,) = set("ABC") - {at, goal}
    return moves


@cache
def _queen_placements(n: int) -> list[list[int]]:
    boards: list[list[int]] = [[]]
    for row in range(n):
        boards = [
            [*board, column]
            for board in boards
            for column in range(n)
            if all(abs(column - c) not in (0, row - r) for r, c in enumerate(board))
        ]
    return boards


def _holed_board(r: Draw) -> tuple[str, int]:
    n = r.choice([4, 5, 5, 5, 6])
    return r.text(n * n, n * n, "." * r.between(5, 14) + "#"), n


@task(
    "count-queens",
    tier=4,
    description="""( addr u n -- count ) The string is an n by n board, row by row with no
        separators, 1 <= n <= 6. Count the ways to put n queens on `.` squares so that no two share
        a row, a column or a diagonal. A `#` square cannot hold a queen, but does not block
        attacks.""",
    reference="""
        : place { row end n columns rising falling -- count }
          row end = if 1 exit then
          0 n 0 do
            1 i lshift { bit }
            columns rising or falling or bit and 0= row i + c@ '.' = and if
              row n + end n columns bit or rising bit or 2* falling bit or 2/ recurse +
            then
          loop ;
        : count-queens ( addr u n -- count ) >r over + r> 0 0 0 place ;""",
    examples=[("." * 16, 4), (".#" + "." * 14, 4)],
    edges=[(".", 1), ("#", 1), ("....", 2), ("." * 9, 3), ("." * 25, 5), ("." * 36, 6)],
    inputs=_holed_board,
    limits=RowLimits(steps=3_000_000),
)
def count_queens(board: str, n: int) -> int:
    return sum(
        all(board[row * n + column] == "." for row, column in enumerate(queens))
        for queens in _queen_placements(n)
    )


def _arithmetic(r: Draw, depth: int = 2) -> str:
    def operand() -> str:
        nested = depth and r.chance(0.3)
        core = f"({_arithmetic(r, depth - 1)})" if nested else str(r.between(0, 20))
        return r.choice(["", "", "", " ", "-", "-"]) + core + r.choice(["", "", " "])

    text = operand()
    for _ in range(r.between(1, depth + 1)):
        operator = r.choice("+--**/%")
        text += operator + (str(r.between(-7, 7) or 2) if operator in "/%" else operand())
    return text


@task(
    "eval-infix",
    tier=4,
    description="""( addr u -- n ) Evaluate a well-formed expression of decimal integers,
        parentheses and operators. Unary `-` binds tightest and may be repeated; then come `*`, `/`
        and `%`; then `+` and binary `-`. Binary operators group from the left. `/` rounds towards
        minus infinity, and `%` is the remainder that goes with it. Spaces may stand before or after
        any token. No divisor is 0 and nothing overflows.""",
    reference="""
        2variable rest
        : peek ( -- char ) rest 2@ bl skip 2dup rest 2! if c@ else drop 0 then ;
        : take? ( char -- flag ) peek = dup if rest 2@ 1 /string rest 2! then ;
        defer expression
        : factor ( -- n )
          '-' take? if recurse negate exit then
          '(' take? if expression ')' take? drop exit then
          0. rest 2@ >number rest 2! drop ;
        : products ( n -- n2 )
          '*' take? if factor * recurse exit then
          '/' take? if factor / recurse exit then
          '%' take? if factor mod recurse then ;
        : term ( -- n ) factor products ;
        : sums ( n -- n2 )
          '+' take? if term + recurse exit then
          '-' take? if term - recurse then ;
        :noname ( -- n ) term sums ; is expression
        : eval-infix ( addr u -- n ) rest 2! expression ;""",
    examples=["2+3*4", "(1 - 8) / 2", "10-4--3"],
    edges=["0", " 42 ", "--5", "- ( 2 )", "-7/2", "-7%3", "100/5/2", "9/(1+1)", "2*3%4", "((7))"],
    inputs=_arithmetic,
)
def eval_infix(text: str) -> int:
    def value(node: ast.expr) -> int:
        match node:
            case ast.UnaryOp(operand=operand):
                return -value(operand)
            case ast.BinOp(left, ast.Div() | ast.Mod() as operator, right):
                return divmod(value(left), value(right))[isinstance(operator, ast.Mod)]
            case ast.BinOp(left, operator, right):
                a, b = value(left), value(right)
                return {ast.Add: a + b, ast.Sub: a - b}.get(type(operator), a * b)
        return int(ast.literal_eval(node))

    return value(ast.parse(text.strip(), mode="eval").body)


def _image(r: Draw) -> tuple[str, int]:
    n = r.choice([2, 4, 4, 8, 8])
    pixels = [r.choice("01")] * (n * n)
    for _ in range(r.between(1, 4)):
        side, colour = min(r.choice([1, 2, 4]), n // 2), r.choice("01")
        corner = side * (n * r.between(0, n // side - 1) + r.between(0, n // side - 1))
        for y, x in product(range(side), repeat=2):
            pixels[corner + y * n + x] = colour
    return "".join(pixels), n


@task(
    ".quadtree",
    tier=4,
    description="""( addr u n -- ) The string is an n by n image of `0` and `1`, row by row, where n
        is 1, 2, 4 or 8. Print its code. The code of a square of one colour is that digit. The code
        of any other square is `(`, the codes of its quarters clockwise from the top left, and
        `)`.""",
    reference="""
        : plain? { addr side n -- flag }
          true side 0 do addr i n * + side addr c@ skip nip 0= and loop ;
        : .square { addr side n -- }
          addr side n plain? if addr c@ emit exit then
          side 2/ { half }
          '(' emit
          addr half n recurse
          addr half + half n recurse
          addr half n * + half + half n recurse
          addr half n * + half n recurse
          ')' emit ;
        : .quadtree ( addr u n -- ) nip dup .square ;""",
    examples=[("0010", 2), ("1100110000010000", 4)],
    edges=[("0", 1), ("1", 1), ("1" * 64, 8), ("0" * 63 + "1", 8), ("01" * 8, 4)],
    inputs=_image,
)
def print_quadtree(image: str, n: int) -> Prints:
    def code(y: int, x: int, side: int) -> str:
        if side == 1:
            return image[y * n + x]
        half = side // 2
        corners = [(0, 0), (0, half), (half, half), (half, 0)]
        inner = "".join(code(y + dy, x + dx, half) for dy, dx in corners)
        return inner[0] if inner in ("0000", "1111") else f"({inner})"

    return Prints(code(0, 0, n))


def _graph(r: Draw) -> tuple[list[int], int, int]:
    n = r.between(2, 5)
    ends = [v for _ in range(r.between(n - 1, n + 1)) for v in r.shuffled(range(n))[:2]]
    return ends, n, r.between(2, 3)


@task(
    "count-colourings",
    tier=4,
    description="""( addr u vertices colours -- count ) The u cells, taken in pairs, are the edges
        of a graph whose vertices are numbered from 0. Count the ways to give every vertex one of
        the colours so that no edge has the same colour at both ends. There are 0 to 5 vertices, 0
        to 3 colours and 0 to 6 edges. An edge may repeat, or join a vertex to itself. A graph with
        no vertices has one colouring.""",
    reference="""
        create shades 5 allot
        : shade ( vertex -- addr ) shades + ;
        : clash? { addr u newest -- flag }
          addr u cells bounds ?do
            i 2@ min newest = if i 2@ shade c@ swap shade c@ = if true unloop exit then then
          2 cells +loop false ;
        : count-colourings { addr u vertices colours -- count }
          vertices 0= if 1 exit then
          0 colours 0 ?do
            i vertices 1- shade c!
            addr u vertices 1- clash? 0= if addr u vertices 1- colours recurse + then
          loop ;""",
    examples=[([0, 1, 1, 2, 2, 0], 3, 3), ([0, 1], 3, 2)],
    edges=[([], 0, 0), ([], 2, 0), ([], 4, 3), ([1, 1], 2, 3), ([0, 1], 2, 1), ([], 3, 1)],
    inputs=_graph,
)
def count_colourings(ends: list[int], vertices: int, colours: int) -> int:
    colourings = list(product(range(colours), repeat=vertices))
    for a, b in zip(ends[::2], ends[1::2], strict=True):
        colourings = [shades for shades in colourings if shades[a] != shades[b]]
    return len(colourings)


def _regex(r: Draw, depth: int = 2) -> tuple[str, str]:
    """A pattern, and a text that it matches."""
    pattern = text = ""
    for _ in range(r.between(1, 2 + (depth == 2))):
        if depth and r.chance(0.2 * depth):
            options = [_regex(r, depth - 1) for _ in range(r.between(1, 2))]
            atom, sample = f"({'|'.join(p for p, _ in options)})", r.choice(options)[1]
        else:
            atom = r.choice("aabbc.")
            sample = atom.replace(".", "c")
        suffix, times = r.choice(
            [("", 1), ("", 1), ("*", 0), ("*", 2), ("+", 1), ("?", 0), ("?", 1)]
        )
        pattern, text = pattern + atom + suffix, text + sample * times
    return pattern, text


def _regex_and_text(r: Draw) -> tuple[str, str]:
    pattern, text = _regex(r)
    if r.chance(0.7):
        cut = r.between(0, len(text))
        text = text[:cut] + r.text(1, 1, "abc") + text[cut + r.between(0, 1) :]
    return pattern, text[:10]


@task(
    "regex-match?",
    tier=5,
    description="""( pattern u1 text u2 -- flag ) Leave -1 if the regular expression matches the
        whole text, or else 0. An atom is a lower-case letter, `.` for any character, or an
        expression in parentheses. It may be followed by one of `*` (any number of times), `+` (at
        least once) and `?` (at most once). An expression is one or more sequences of such items,
        separated by `|`. A sequence may be empty, and a repeated group may match the empty string.
        The pattern is well formed, and the text has 0 to 10 letters.""",
    reference=r"""
        \ A set holds, as bits, the positions in the text that a match can have reached.
        2variable text
        variable cursor
        variable end
        : peek ( -- char ) cursor @ end @ < if cursor @ c@ else ')' then ;
        : take? ( char -- flag ) peek = dup negate cursor +! ;
        : places { char -- set }
          0 text 2@ { addr u }
          u 0 ?do addr i + c@ char = char '.' = or 1 i lshift and or loop ;
        defer expression
        : atom ( set -- set2 )
          '(' take? if expression else peek places and 2* then 1 cursor +! ;
        : closure ( set start -- set2 ) { start }
          begin start cursor ! dup dup atom or tuck = until 1 cursor +! ;
        : item { set -- set2 }
          cursor @ { start } set atom
          '?' take? if set or exit then
          '+' take? if start closure exit then
          '*' take? if set or start closure then ;
        : sequence ( set -- set2 ) begin peek '|' <> peek ')' <> and while item repeat ;
        :noname { set -- set2 } 0 begin set sequence or '|' take? 0= until ; is expression
        : regex-match? ( pattern u1 text u2 -- flag ) { addr u }
          addr u text 2! over + end ! cursor !
          1 expression u rshift 0<> ;""",
    examples=[("a(b|cd)*e", "abcdbe"), ("a+b?", "abb"), (".*ab", "aab")],
    edges=[
        ("", ""),
        ("", "a"),
        ("a|", ""),
        ("()*", ""),
        ("(a*)*b", "aaa"),
        ("(a?)+", ""),
        ("ab|cd", "cd"),
        ("ab|cd", "abd"),
        ("(a|ab)(c|bcc)", "abcc"),
        ("(ab)+", "ababab"),
        ("a+", ""),
        (".", ""),
        ("(b?|c*)+", "a"),
    ],
    inputs=_regex_and_text,
)
def regex_matches(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, text) is not None


def _prefix(r: Draw, depth: int = 4) -> str:
    if depth == 0 or (depth < 4 and r.chance(0.35)):
        return r.choice("abcxyz")
    operator = r.choice("+-*/^~")
    return operator + _prefix(r, depth - 1) + ("" if operator == "~" else _prefix(r, depth - 1))


@task(
    "prefix>infix",
    tier=5,
    description="""( addr u -- ) Print a prefix expression in infix form, with no spaces. The input
        is a lower-case letter, `~` and one expression, or one of `+ - * / ^` and two expressions,
        with no spaces. `~` is printed as `-` before its operand. From loosest to tightest the
        levels are `+ -`, `* /`, `~`, `^`, and letters. Put an operand in parentheses exactly when
        its level is looser than its operator's, or is the same and it is the right operand of `-`
        or `/`, the left operand of `^`, or the operand of `~`.""",
    reference="""
        : level ( char -- n )
          dup '+' = over '-' = or if drop 1 exit then
          dup '*' = over '/' = or if drop 2 exit then
          dup '~' = if drop 3 exit then
          '^' = if 4 else 5 then ;
        : .operand ( addr least -- addr2 )
          over c@ level > dup >r if '(' emit then
          count dup level 5 = if emit else
            dup '~' = if drop '-' emit 4 recurse else
              >r r@ level r@ '^' = - recurse
              r@ emit
              r@ level r@ '-' = r> '/' = or - recurse
            then
          then
          r> if ')' emit then ;
        : prefix>infix ( addr u -- ) drop 0 .operand drop ;""",
    examples=["*+abc", "-a-b~c", "^^ab~c"],
    edges=[
        "a",
        "~~a",
        "~^ab",
        "^~ab",
        "^a^bc",
        "+a-bc",
        "*a/bc",
        "/a*bc",
        "--abc",
        "~*ab",
        "^^-a^cb-a*by*z^/yc~b",
    ],
    inputs=_prefix,
    banned=LOCALS + MEMORY_BUT_READING,
)
def prefix_to_infix(text: str) -> Prints:
    levels = {"+": 1, "-": 1, "*": 2, "/": 2, "~": 3, "^": 4}
    done: list[tuple[str, int]] = []

    def operand(level: int, strict: bool) -> str:
        infix, own = done.pop()
        return f"({infix})" if own < level or (own == level and strict) else infix

    for c in reversed(text):
        level = levels.get(c, 5)
        if c == "~":
            done.append(("-" + operand(level, True), level))
        elif c in levels:
            done.append((operand(level, c == "^") + c + operand(level, c in "-/"), level))
        else:
            done.append((c, level))
    return Prints(done[0][0])


def _terms(text: str) -> Iterator[str]:
    """The top-level terms of an application, each with its parentheses."""
    depth = start = 0
    for end, c in enumerate(text, 1):
        depth += (c == "(") - (c == ")")
        if depth == 0:
            yield text[start:end]
            start = end


def _normal_form(text: str, fuel: Iterator[int]) -> str:
    """Raises StopIteration when the reductions outlast the fuel."""
    spine = deque(_terms(text))
    while spine[0][0] == "(" or len(spine) > {"I": 1, "K": 2, "S": 3}.get(spine[0], len(spine)):
        head = spine.popleft()
        if head[0] == "(":
            spine.extendleft(reversed(list(_terms(head[1:-1]))))
            continue
        next(fuel)
        if head == "K":
            del spine[1]
        elif head == "S":
            spine[1], spine[2] = spine[2], f"({spine[1]}{spine[2]})"
    head = spine.popleft()
    arguments = [_normal_form(term, fuel) for term in spine]
    return head + "".join(a if len(a) == 1 else f"({a})" for a in arguments)


def _combinators(r: Draw) -> str:
    def term(depth: int) -> str:
        nested = depth and r.chance(0.35)
        if nested:
            return f"({''.join(term(depth - 1) for _ in range(r.between(2, 3)))})"
        return r.choice("SSKKIxyz")

    text = (
        r.choice("SSSKI") + "".join(term(2) for _ in range(r.between(2, 3))) + r.text(0, 2, "xyz")
    )
    try:
        _normal_form(text, iter(range(15)))
    except StopIteration:
        return _combinators(r)
    return text


@task(
    "ski-normalise",
    tier=5,
    description="""( addr u -- ) Print the normal form of a combinator term. A term is `S`, `K`,
        `I`, a lower-case variable, or a term in parentheses, and terms side by side are
        applications that group from the left. There are no spaces. The rules are Ix -> x, Kxy -> x
        and Sxyz -> xz(yz). Always apply the leftmost outermost rule, inside arguments too, until
        none applies; that takes at most 15 reductions. Print parentheses only round an argument
        that is itself an application.""",
    reference=r"""
        \ A term is a character, or the address of a function and its argument.
        create pool 2000 cells allot
        variable used
        : apply ( f x -- term ) pool used @ + dup >r 2! 2 cells used +! r> ;
        : leaf? ( term -- flag ) 128 u< ;
        : read ( addr end -- addr2 term )
          0 { end term }
          begin dup end < while dup c@ ')' <> while
            count dup '(' = if drop end recurse swap 1+ swap then
            term if term swap apply then to term
          repeat then term ;
        : unwind ( args.. n term -- args.. n2 head )
          begin dup leaf? 0= while 2@ -rot swap 1+ swap repeat ;
        : reduce ( term -- args.. n head )
          0 swap begin
            unwind { n head }
            head 'I' = n 0> and if n 1- swap else
            head 'K' = n 1 > and if nip n 2 - swap else
            head 'S' = n 2 > and if { z y x } n 3 - x z apply y z apply apply else
            n head exit then then then
          again ;
        : .term { term inner? -- }
          term reduce { n head }
          inner? n 0> and dup { wrap? } if '(' emit then
          head emit n 0 ?do true recurse loop
          wrap? if ')' emit then ;
        : ski-normalise ( addr u -- ) 0 used ! over + read nip false .term ;""",
    examples=["SKKx", "Sxy(Iz)", "K(Kx)"],
    edges=[
        "x",
        "I",
        "((x))",
        "(xy)z",
        "Kx(SII(SII))",
        "S(K(SI))Kxy",
        "x(Iy)(Kzx)",
        "SK(Ix)",
        "S(Sx(ySS))((SKy)(SxK))Ky",
    ],
    inputs=_combinators,
)
def ski_normalise(text: str) -> Prints:
    return Prints(_normal_form(text, iter(range(15))))
