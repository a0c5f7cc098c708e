"""Control structures that Forth lacks, built from immediate words."""

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, Prints
from forth_env.tasks.catalogue.metaprogramming.write import dotted, evaluated, spaced
from forth_env.tasks.draw import Draw

task = Category("metaprogramming")


@task(
    "unless",
    tier=1,
    description="""( flag -- ) A word for use inside a colon definition. It works as `if` does, with
    the ordinary `else` and `then`, but takes the first branch when the flag is zero.""",
    reference=": unless ( compiling: -- orig ) postpone 0= postpone if ; immediate",
    examples=[(0, 1), (5, 0)],
    edges=[(0, 0), (MIN_INT, -1)],
    inputs=lambda r: (r.choice([0, r.cell()]), r.choice([0, r.between(-9, 9)])),
    snippet=": try-it unless unless 1 else 2 then else unless 3 then 4 then ; try-it",
)
def unless(a: int, b: int) -> tuple[int, ...]:
    if b == 0:
        return (2 if a else 1,)
    return (4,) if a else (3, 4)


@task(
    "each-cell",
    tier=2,
    description="""( addr n -- ) Define `each-cell` and `end-each`, a loop for use inside a colon
    definition. The code between them runs once for each of the n >= 0 cells at addr, in order, with
    that cell's content pushed. The loop keeps nothing else on the data stack, and loops nest.""",
    reference="""
    : each-cell ( compiling: -- do-sys )
      postpone cells postpone bounds postpone ?do postpone i postpone @ ; immediate
    : end-each ( compiling: do-sys -- ) postpone cell postpone +loop ; immediate
    """,
    examples=[([1, 2, 3], [10]), ([5], [])],
    edges=[([], []), ([], [1, 2])],
    inputs=lambda r: (r.cells(0, 3), r.cells(0, 4)),
    snippet=(
        ": try-it 2swap each-cell . 2dup 0 -rot each-cell + end-each . end-each 2drop ; try-it"
    ),
    other_words=["end-each"],
)
def each_cell(outer: list[int], inner: list[int]) -> Prints:
    return Prints(dotted(n for x in outer for n in (x, sum(inner))))


Span = tuple[int, int]


def _spans(r: Draw) -> tuple[list[Span], int]:
    spans = [(low, low + r.between(-1, 6)) for low in r.cells(1, 3, -9, 9)]
    return spans, r.choice(r.choice(spans)) + r.between(-1, 1)


@task(
    "span-of",
    tier=3,
    description="""( x low high -- | x ) A clause of the ordinary `case`, closed by `endof`. It
    works as `of` does, but matches when low <= x <= high, as signed numbers. All three may be any
    cell, and nothing matches if low > high.""",
    reference="""
    : match-span ( x low high -- x x | x ~x )
      { x low high } x x low x <= x high <= and 0= xor ;
    : span-of ( compiling: -- of-sys ) postpone match-span postpone of ; immediate
    """,
    examples=[([(1, 5), (6, 9)], 6), ([(-3, 3)], 4)],
    edges=[([(MIN_INT, MAX_INT)], 0), ([(5, 1)], 7), ([(0, MAX_INT)], MAX_INT), ([(1, 5)], 20)],
    inputs=_spans,
    snippet=lambda spans, x: (
        ": try-it case 20 of 0 endof "
        + spaced(f"{low} {high} span-of {i} endof" for i, (low, high) in enumerate(spans, 1))
        + f" dup 100 + swap endcase ; {x} try-it"
    ),
)
def span_of(spans: list[Span], x: int) -> int:
    matches = (i for i, (low, high) in enumerate([(20, 20), *spans]) if low <= x <= high)
    return next(matches, x + 100)


Condition = int | tuple["Condition", ...]


def _condition(r: Draw, depth: int = 2) -> tuple[Condition, ...]:
    return tuple(
        _condition(r, depth - 1) if depth and r.chance(0.3) else r.choice([0, *r.cells(3, 3, 1, 9)])
        for _ in range(r.between(1, 3))
    )


def _condition_source(tree: Condition) -> str:
    if isinstance(tree, int):
        return f"{tree} dup ."
    return f"all[ {' && '.join(map(_condition_source, tree))} ]all 0= 1 and"


@task(
    "all[",
    tier=4,
    description="""( -- ) Define `all[`, `&&` and `]all` for use inside a colon definition, as in
    `all[ A && B && C ]all`. There are one or more parts, each of which leaves one cell. They run
    from left to right until one leaves zero, and the parts after that one do not run. The whole
    leaves only the cell of the last part that ran. A part may contain another `all[ ... ]all`.""",
    reference="""
    : all[ ( compiling: -- 0 ) 0 ; immediate
    : && ( compiling: n -- orig n+1 ) >r postpone dup postpone if postpone drop r> 1+ ; immediate
    : ]all ( compiling: orig1 ... orign n -- ) 0 ?do postpone then loop ; immediate
    """,
    examples=[[3, 0, 5], [1, (0, 2), 7]],
    edges=[[4], [0], [1, 2, 3, 4, 5, 6, 7, 8, 9], [((0, 1), 0, 2), 3]],
    inputs=lambda r: list(_condition(r)),
    snippet=lambda parts: (
        f": try-it all[ {' && '.join(map(_condition_source, parts))} ]all ; try-it"
    ),
    other_words=["&&", "]all"],
)
def all_of(parts: list[Condition]) -> Prints:
    shown = []

    def run(parts: tuple[Condition, ...]) -> int:
        for part in parts:
            if isinstance(part, int):
                shown.append(part)
            x = part if isinstance(part, int) else int(not run(part))
            if not x:
                break
        return x

    result = run(tuple(parts))
    return Prints(dotted(shown), result)


Arm = tuple[int, bool]
"""The key of an arm, and whether it ends by leaving the switch."""


def _switch_source(arms: list[Arm], base: int = 0) -> str:
    parts = (
        f"arm {key} {base + i} .{' done-switch' * stops}" for i, (key, stops) in enumerate(arms)
    )
    return f"switch[ {spaced(parts)}"


def _switch_script(outer: list[Arm], inner: list[Arm], x: int, y: int) -> str:
    return (
        f": try-it {x} {_switch_source(outer)} arm 0 {y} {_switch_source(inner, 10)} ]switch"
        " 50 . arm 9 60 . ]switch 70 . ; try-it"
    )


def _arms(r: Draw) -> list[Arm]:
    return [(r.between(1, 3), r.chance(0.3)) for _ in range(r.between(0, 3))]


@task(
    "switch[",
    tier=5,
    description="""( x -- ) Define a switch that falls through, for use inside a colon definition:
    `switch[ arm 1 A arm 2 B done-switch arm 3 C ]switch`. `switch[` consumes x. There are zero or
    more arms. Each is `arm`, then its key, a number, then code. Control goes to the code of the
    first arm whose key equals x, or past `]switch` if there is none. From the end of one arm's code
    it runs on into that of the next, whatever its key. No key is left on the stack.
    `done-switch`, which stands only at the end of an arm's code, goes past `]switch` instead. An
    arm's code uses only the data stack, and may contain another switch.""",
    reference="""
    \\ The control-flow stack holds the n jumps to the end and, on top, that of the failed test.
    : switch[ ( compiling: -- orig 0 ) postpone ahead 0 ; immediate
    : arm ( compiling: orig n "key" -- orig' n )
      >r postpone ahead 1 cs-roll postpone then
      parse-name evaluate postpone over postpone = postpone if postpone drop
      1 cs-roll postpone then r> ; immediate
    : done-switch ( compiling: orig n -- orig' orig n+1 )
      >r postpone ahead 1 cs-roll r> 1+ ; immediate
    : ]switch ( compiling: orig1 ... orign orig n -- )
      >r postpone else postpone drop r> 1+ 0 do postpone then loop ; immediate
    """,
    examples=[([(1, False), (2, True)], [], 1, 0), ([], [(1, False), (3, False)], 0, 3)],
    edges=[([], [], 9, 0), ([], [], 5, 0), ([(1, True)] * 3, [(2, True)] * 3, 0, 2)],
    inputs=lambda r: (_arms(r), _arms(r), r.between(0, 3), r.between(1, 3)),
    snippet=_switch_script,
    other_words=["arm", "done-switch", "]switch"],
)
def switch(outer: list[Arm], inner: list[Arm], x: int, y: int) -> Prints:
    def run(arms: list[tuple[int, bool, list[int]]], x: int) -> list[int]:
        shown, matched = [], False
        for key, stops, numbers in arms:
            if matched := matched or key == x:
                shown += numbers
                if stops:
                    break
        return shown

    nested = run([(*arm, [i]) for i, arm in enumerate(inner, 10)], y)
    arms = [(*arm, [i]) for i, arm in enumerate(outer)]
    return Prints(dotted([*run([*arms, (0, False, [*nested, 50]), (9, False, [60])], x), 70]))


Escape = tuple[int, bool]
"""A divisor of the counter, and whether it breaks or continues."""


def _escapes_source(escapes: list[Escape]) -> str:
    return spaced(
        f"dup {divisor} mod 0= if {'break-out' if breaks else 'go-round'} then"
        for divisor, breaks in escapes
    )


def _escapes(r: Draw) -> list[Escape]:
    return [(r.between(2, 7), r.chance(0.4)) for _ in range(r.between(0, 2))]


@task(
    "forever[",
    tier=5,
    description="""( -- ) Define an endless loop, `forever[ ... ]forever`, for use inside a colon
    definition, and two words for use inside it. `break-out` goes on after the innermost such loop,
    and `go-round` goes back to its start. Each may occur up to 4 times in a loop, also inside any
    depth of `if ... else ... then`. Loops nest up to 4 deep. The code in a loop uses only the data
    stack, on which the four words leave nothing at run time.""",
    reference="""
    \\ Both words jump backwards, so the control-flow stack only has to be read: BREAK-OUT goes
    \\ to a jump past the end, which stands in front of the loop.
    create levels 5 cells allot  variable level  0 level !
    variable item-size
    : mark ( -- addr ) levels level @ cells + ;
    : open-items ( -- n ) depth mark @ - item-size @ / ;
    : forever[ ( compiling: -- dest orig dest )
      postpone ahead postpone begin postpone ahead  2 cs-roll postpone then
      depth >r postpone begin depth r> - item-size !
      1 level +! depth mark ! ; immediate
    : go-round ( -- ) open-items cs-pick postpone again ; immediate
    : break-out ( -- ) open-items 2 + cs-pick postpone again ; immediate
    : ]forever ( compiling: dest orig dest -- )
      postpone again postpone then
      postpone true postpone until  -1 level +! ; immediate
    """,
    examples=[(3, [], [(2, False)]), (4, [(3, True)], [])],
    edges=[(0, [], []), (6, [(2, False), (3, False), (5, False), (7, False)], [(4, True)] * 3)],
    inputs=lambda r: (r.between(2, 7), _escapes(r), _escapes(r)),
    snippet=lambda n, outer, inner: (
        f": try-it 0 forever[ 1+ dup {n} > if break-out then\n"
        "dup forever[ 1- dup 0> if dup 1 = if dup . go-round then else break-out then\n"
        f"{_escapes_source(inner)} dup . ]forever drop\n"
        f"{_escapes_source(outer)} dup negate . ]forever ; try-it"
    ),
    other_words=["]forever", "break-out", "go-round"],
)
def forever(n: int, outer: list[Escape], inner: list[Escape]) -> Prints:
    def breaks(escapes: list[Escape], x: int) -> bool | None:
        return next((breaks for divisor, breaks in escapes if x % divisor == 0), None)

    shown = []
    for i in range(1, n + 1):
        for j in range(i - 1, 0, -1):
            if j == 1 or breaks(inner, j) is None:
                shown.append(j)
            elif breaks(inner, j):
                break
        if breaks(outer, i):
            return Prints(dotted(shown), i)
        if breaks(outer, i) is None:
            shown.append(-i)
    return Prints(dotted(shown), n + 1)


Line = tuple[int, int, int]
"""A label, then the divisor that the counter needs for a jump, and the label to jump to."""


def _jumps(r: Draw) -> list[Line]:
    labels = r.shuffled(range(10))[: r.between(1, 5)]
    return [(label, r.between(1, 3), r.choice(labels)) for label in labels]


def _jumps_script(lines: list[Line]) -> str:
    body = (
        f"spot {label} {label} . 1+ dup {divisor} mod 0= over 9 < and ?goto {target}"
        for label, divisor, target in lines
    )
    first = "flow: other spot 1 ?goto 2 spot 2 ;flow"
    return "\n".join([first, "flow: try-it 0", *body, ";flow 1 other try-it"])


@task(
    "?goto",
    tier=5,
    description="""( flag "digit" -- ) Define two words for use inside a colon definition, each
    followed by one digit, 0 to 9. `spot 3` marks a place. `?goto 3` takes a flag at run time and,
    unless it is zero, goes on at that place, which may come earlier or later in the definition.
    Digits are local to a definition, and each is marked at most once. There are at most 10 jumps,
    and several may share a target. Such a definition has no other control structures and no locals.
    It starts with `flow:` in place of `:`, and ends with `;flow`; define those too.""",
    reference="""
    \\ The control-flow stack holds a dest for each spot and an orig for each jump that waits.
    \\ TAGS says which is which, bottom first: the digit, with 10 added for an orig.
    create tags 20 allot  variable items
    : tag ( n -- ) tags items @ + c!  1 items +! ;
    : find-tag ( n -- position | -1 )
      items @ 0 ?do dup tags i + c@ = if drop i unloop exit then loop drop -1 ;
    : from-top ( position -- u ) items @ swap - 1- ;
    : untag ( position -- ) tags over + dup 1+ swap rot from-top move  -1 items +! ;
    : parse-digit ( "digit" -- n ) char [char] 0 - ;
    : flow: ( "name" -- ) 0 items ! : ;
    : spot ( "digit" -- )
      parse-digit { n }
      begin n 10 + find-tag dup 0>= while dup from-top swap untag cs-roll postpone then repeat
      drop postpone begin n tag ; immediate
    : ?goto ( "digit" -- )
      parse-digit { n } postpone 0=
      n find-tag dup 0< if drop postpone if n 10 + tag
      else from-top cs-pick postpone until then ; immediate
    : ;flow ( -- ) items @ 0 ?do postpone true postpone until loop postpone ; ; immediate
    """,
    examples=[[(1, 1, 3), (2, 1, 1), (3, 2, 2)], [(0, 1, 0)]],
    edges=[[(n, 2, 9) for n in range(10)], [(n, 3, 0) for n in range(10)]],
    inputs=_jumps,
    snippet=_jumps_script,
    other_words=["spot", "flow:", ";flow"],
)
def goto(lines: list[Line]) -> Prints:
    labels = [label for label, _, _ in lines]
    visited: list[int] = []
    at = 0
    while at < len(lines):
        label, divisor, target = lines[at]
        visited.append(label)
        jumps = len(visited) % divisor == 0 and len(visited) < 9
        at = labels.index(target) if jumps else at + 1
    return Prints(dotted(visited), len(visited))


@task(
    "unroll[",
    tier=4,
    description="""( n "code" -- ) Inside a colon definition, `[ 3 ] unroll[ code ]unroll` compiles
    the code 3 times over, as if it had been written out so. n, from 0 to 6, is taken at compile
    time. Also define `round#`, which within the code compiles the number of the copy, from 0, as a
    literal. The code stands on one line, has no comments or strings, and may hold immediate words,
    including further unrolls; `round#` belongs to the innermost. `]unroll` need not be a word.""",
    reference="""
    variable round
    : round# ( -- ) round @ postpone literal ; immediate
    : parse-code ( "code" -- addr u )
      source drop >in @ + 1 begin
        parse-name 2dup s" unroll[" str= >r over swap s" ]unroll" str= rot + r> - ?dup
      while nip repeat over - ;
    : unroll[ ( n "code" -- )
      parse-code round @ { n text u outer }
      n 0 ?do i round ! text u evaluate loop outer round ! ; immediate
    """,
    examples=[(3, 1, 0), (2, 2, 10)],
    edges=[(0, 0, 0), (0, 3, 1), (6, 0, 1), (1, 6, 2)],
    inputs=lambda r: (r.between(0, 4), r.between(0, 3), r.between(-9, 9)),
    snippet=lambda outer, inner, x: evaluated(
        "variable copies 0 copies ! : noted 1 copies +! ; immediate\n"
        f": try-it [ {outer} ] unroll[ noted [ {inner} ] unroll[ round# {x} + . noted ]unroll"
        " round# ]unroll 99 ; copies @ try-it"
    ),
    other_words=["round#"],
)
def unroll(outer: int, inner: int, x: int) -> Prints:
    return Prints(dotted(range(x, x + inner)) * outer, outer * (inner + 1), *range(outer), 99)


@task(
    "loop-else",
    tier=4,
    description="""( -- ) Define a search loop for use inside a colon definition:
    `limit start seek[ test found? A loop-else B ]seek`. It runs test ( -- flag ) for each index
    from start up to limit - 1, start <= limit, and `i` gives that index in test. At the first flag
    that is not zero the loop stops, the index is pushed, and A runs. If there is none, B runs
    instead. Either way control goes on after `]seek`. A and B are outside the loop: in them, `i` is
    that of any enclosing loop, and `exit` needs no `unloop` for this one. These loops nest.""",
    reference="""
    : seek[ ( compiling: -- do-sys ) postpone ?do ; immediate
    : found? ( compiling: do-sys -- orig1 )
      postpone if postpone i postpone unloop postpone ahead
      1 cs-roll postpone then  1 cs-roll postpone loop
      postpone ahead 1 cs-roll postpone then ; immediate
    : loop-else ( compiling: orig1 -- orig2 ) postpone else ; immediate
    : ]seek ( compiling: orig2 -- ) postpone then ; immediate
    """,
    examples=[(2, 9, 5, 1), (1, 3, 7, 1)],
    edges=[(4, 4, 2, 1), (0, 1, 3, 3), (-3, 0, 4, 2)],
    inputs=lambda r: (a := r.between(-5, 9), a + r.between(0, 6), r.between(2, 9), r.between(0, 4)),
    snippet=lambda start, limit, divisor, tries: (
        f": try-it {tries} 0 seek[\n"
        f"{limit} {start} seek[ i j + {divisor} mod 0= found? . i . 5 loop-else i . 0 ]seek\n"
        "found? 100 + exit loop-else -1 ]seek 7 ; try-it"
    ),
    other_words=["seek[", "found?", "]seek"],
)
def loop_else(start: int, limit: int, divisor: int, tries: int) -> Prints:
    for j in range(tries):
        for i in range(start, limit):
            if (i + j) % divisor == 0:
                return Prints(dotted([*range(j), i, j]), 100 + j)
    return Prints(dotted(range(tries)), -1, 7)
