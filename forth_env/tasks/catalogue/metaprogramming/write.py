"""Defining words: from one `create does>` to classes and cells that recompute themselves."""

from collections.abc import Iterable

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, Prints
from forth_env.tasks.draw import Draw

task = Category("metaprogramming")


def spaced(items: Iterable[object]) -> str:
    """The items as Forth source."""
    return " ".join(map(str, items))


def dotted(numbers: Iterable[int]) -> str:
    """What `.` prints for each number."""
    return "".join(f"{n} " for n in numbers)


def evaluated(code: str) -> str:
    """Code whose names a solution may give meanings of its own.

    In a snippet itself, a name can only be the task's, the snippet's or a built-in.
    """
    return "\n".join(f's" {line}" evaluate' for line in code.splitlines())


@task(
    "pair-constant",
    tier=1,
    description="""( a b "name" -- ) Define name ( -- b a ), which pushes the two cells in the
    opposite order.""",
    reference=""": pair-constant ( a b "name" -- ) create , , does> dup @ swap cell+ @ ;""",
    examples=[(1, 2, 3, 4), (7, 0, -5, 9)],
    edges=[(MIN_INT, MAX_INT, 0, -1)],
    inputs=lambda r: tuple(r.cells(4, 4)),
    snippet=lambda a, b, c, d: f"{a} {b} pair-constant p1 {c} {d} pair-constant p2 p1 p2 p1",
)
def pair_constant(a: int, b: int, c: int, d: int) -> tuple[int, ...]:
    return b, a, d, c, b, a


@task(
    "carousel:",
    tier=2,
    description="""( x1 ... xn n "name" -- ) Define name ( -- x ), which gives x1 on its first call,
    x2 on its second, and so on, starting again after xn. 1 <= n <= 6. Each word so defined keeps
    its own place.""",
    reference="""
    : carousel: ( x1 ... xn n "name" -- )
      create dup , 0 , 0 do , loop
      does> { body } body cell+ @ 1- body @ mod  dup body cell+ !  2 + cells body + @ ;
    """,
    examples=[([1, 2, 3], [9], "aaaab"), ([4, 5], [6, 7], "abbab")],
    edges=[([1, 2, 3, 4, 5, 6], [0], "a" * 13)],
    inputs=lambda r: (r.cells(1, 6), r.cells(1, 3), r.text(4, 10, "ab")),
    snippet=lambda a, b, calls: (
        f"{spaced(a)} {len(a)} carousel: ra {spaced(b)} {len(b)} carousel: rb "
        + spaced(f"r{c}" for c in calls)
    ),
)
def carousel(a: list[int], b: list[int], calls: str) -> tuple[int, ...]:
    rings = {"a": a, "b": b}
    return tuple(rings[c][calls[:i].count(c) % len(rings[c])] for i, c in enumerate(calls))


_COLOURS = ["ruby", "jade", "amber", "teal", "ochre", "plum", "slate"]


def _numbered(r: Draw) -> tuple[int, int, list[str]]:
    return r.between(-9, 20), r.between(-3, 9), r.shuffled(_COLOURS)[: r.between(0, 6)]


@task(
    "numbered:",
    tier=3,
    description="""( first step "names" -- ) Define every name on the rest of the line as a word
    that pushes a number: first for the first name, and step more for each one after it. The line
    may hold no names, and may end in spaces.""",
    reference="""
    : name-ahead? ( -- flag ) >in @ parse-name nip swap >in ! ;
    : numbered: ( first step "names" -- )
      begin name-ahead? while over constant tuck + swap repeat 2drop ;
    """,
    examples=[(0, 1, ["ruby", "jade", "teal"]), (10, -3, ["plum", "amber"])],
    edges=[(4, 4, []), (4, 0, _COLOURS)],
    inputs=_numbered,
    snippet=lambda first, step, names: (
        f"{first} {step} numbered: {spaced(names)}{' ' * (first % 3)}\n{spaced(sorted(names))}"
    ),
)
def numbered(first: int, step: int, names: list[str]) -> tuple[int, ...]:
    return tuple(first + step * names.index(name) for name in sorted(names))


@task(
    "lazy:",
    tier=2,
    description="""( xt "name" -- ) Define name ( -- x ). Its first call executes xt ( -- x ) and
    remembers the result, which may be any cell. Later calls give that result without executing xt.
    Defining name does not execute xt.""",
    reference="""
    : lazy: ( xt "name" -- )
      create , 0 ,
      does> dup @ if dup >r @ execute r@ cell+ ! 0 r@ ! r> then cell+ @ ;
    """,
    examples=[(5, 2, "aab"), (0, 3, "bab")],
    edges=[(0, 0, "abab"), (-1, 1, "bbaa"), (4, 4, "")],
    inputs=lambda r: (r.between(-3, 9), r.between(-3, 9), r.text(1, 5, "ab")),
    snippet=lambda x, y, calls: (
        f':noname ." A" {x} ; lazy: la :noname ." B" la {y} + ; lazy: lb '
        + spaced(f"l{c}" for c in calls)
    ),
)
def lazy(x: int, y: int, calls: str) -> Prints:
    runs = dict.fromkeys(calls.upper().replace("B", "BA"))
    return Prints("".join(runs), *(x if c == "a" else x + y for c in calls))


def _property_steps(r: Draw) -> list[tuple[int, int | None]]:
    return [(r.between(0, 1), r.choice([None, r.between(-20, 20)])) for _ in range(r.between(2, 6))]


def _property_script(names: list[str], x: int, steps: list[tuple[int, int | None]]) -> str:
    uses = (f"get-{names[i]}" if n is None else f"{n} set-{names[i]}" for i, n in steps)
    return (
        f"{x} property: {names[0]} {x + 1} property: {names[1]}\n"
        f': try-it s" {spaced(uses)} get-{names[0]} get-{names[1]}" evaluate ; try-it'
    )


@task(
    "property:",
    tier=3,
    description="""( x "name" -- ) Reserve a cell that holds x, and define two words whose names are
    made from name, which has at most 20 characters. For the name `size` they are get-size ( -- x )
    and set-size ( x -- ), which read and write that cell.""",
    reference="""
    create line 80 allot  variable used
    : add ( addr u -- ) tuck line used @ + swap move used +! ;
    : named ( name u prefix u -- ) 0 used ! add add line used @ nextname ;
    : getter ( addr -- ) create , does> @ @ ;
    : setter ( addr -- ) create , does> @ ! ;
    : property: ( x "name" -- )
      align here swap , parse-name { field name u }
      name u s" get-" named field getter  name u s" set-" named field setter ;
    """,
    examples=[(["size", "age"], 5, [(0, None), (0, 9)]), (["w", "h"], 0, [(1, 4)])],
    edges=[(["a" * 20, "a" * 19], 3, [(0, 1), (1, 2)])],
    inputs=lambda r: (r.shuffled(_COLOURS)[:2], r.between(-9, 9), _property_steps(r)),
    snippet=_property_script,
)
def define_property(_: list[str], x: int, steps: list[tuple[int, int | None]]) -> tuple[int, ...]:
    held, seen = [x, x + 1], []
    for i, n in steps:
        if n is None:
            seen.append(held[i])
        else:
            held[i] = n
    return *seen, *held


@task(
    "definer:",
    tier=3,
    description="""( n xt "kind" -- ) Define a defining word. kind ( x1 ... xn "name" -- ) takes n
    cells, 0 <= n <= 4, and defines name, which pushes x1 ... xn and then executes xt.""",
    reference="""
    : instance ( x1 ... xn n xt "name" -- )
      create , dup , 0 ?do , loop
      does> { body } body cell+ @ 0 ?do body body cell+ @ i - 1+ cells + @ loop body @ execute ;
    : definer: ( n xt "kind" -- ) create , , does> 2@ instance ;
    """,
    examples=[([7, 2], [1, 5], 3), ([], [], 4)],
    edges=[([1, 2, 3, 4], [5, 6, 7, 8], 0)],
    inputs=lambda r: (xs := r.cells(0, 4), r.cells(len(xs), len(xs)), r.between(1, 9)),
    snippet=lambda xs, ys, k: (
        f"{len(xs)} :noname {k} + ; definer: kind1 1 ' - definer: kind2\n"
        f"{spaced(xs)} kind1 w1 {k} kind2 w2 {spaced(ys)} kind1 w3 10 w1 20 w2 30 w3"
    ),
)
def definer(xs: list[int], ys: list[int], k: int) -> tuple[int, ...]:
    first, last = [10, *xs], [30, *ys]
    return *first[:-1], first[-1] + k, 20 - k, *last[:-1], last[-1] + k


def _memo_script(back: int, base: int, calls: list[int]) -> str:
    return (
        f"memo: f1 dup . dup 2 < if {base} * exit then dup 1- f1 swap {back} - f1 + ;\n"
        f"memo: f2 f1 negate ;\n{spaced(f'{n} f{i % 2 + 1}' for i, n in enumerate(calls))}"
    )


@task(
    "memo:",
    tier=4,
    description="""( "name" -- ) Start a definition as `:` does; the ordinary `;` ends it. The body
    has the effect ( n -- x ), where -8 <= n < 40 and x is any cell. name runs the body only the
    first time that it gets each n, and later gives the remembered x. Inside the body, name already
    means the new word, with its memory. Each word so defined has a memory of its own.""",
    reference="""
    48 2* cells constant table-size
    : entry ( n body -- addr ) swap 8 + 2* cells + cell+ ;
    : remembering ( "name" -- body )
      create here 0 , here table-size dup allot erase
      does> { n body } n body entry @ 0= if n body @ execute true n body entry 2! then
        n body entry cell+ @ ;
    : start-body ( addr -- colon-sys ) >r depth >r :noname depth r> - 1- roll r> ! ;
    : memo: ( "name" -- ) remembering start-body ;
    """,
    examples=[(2, 1, [4, 5]), (3, 0, [3, 3, 2])],
    edges=[(2, 1, [39, 39, 39]), (2, 5, [-8, -8, -8, 39, -8]), (4, 0, [9, 9, 9, 9])],
    inputs=lambda r: (r.between(1, 5), r.between(-2, 4), r.cells(2, 5, -3, 12)),
    snippet=_memo_script,
)
def memo(back: int, base: int, calls: list[int]) -> Prints:
    known: dict[int, int] = {}
    runs = []

    def f(n: int) -> int:
        if n not in known:
            runs.append(n)
            known[n] = n * base if n < 2 else f(n - 1) + f(n - back)
        return known[n]

    results = [f(n) * (-1) ** i for i, n in enumerate(calls)]
    return Prints(dotted(runs), *results)


Clause = tuple[int, int, int]
"""Which generic word, the divisor that it tests for, and what it adds."""


def _generic_script(clauses: list[Clause], xs: list[int]) -> str:
    lines = ["generic: g0 generic: g1 : both dup g0 swap g1 ;"]
    for which, divisor, add in clauses:
        lines.append(f":noname {divisor} mod 0= ; :noname {add} + ; clause-of g{which}")
    return "\n".join([*lines, spaced(f"{x} both" for x in xs)])


@task(
    "generic:",
    tier=3,
    description="""( "name" -- ) Define name ( x -- y ), a word that can be extended. Also define
    clause-of ( test action "name" -- ), which adds a clause of two execution tokens to such a word.
    name tries its clauses from the newest to the oldest. For the first whose test ( x -- flag )
    accepts x, it executes action ( x -- y ). If none does, y is x. Code that was compiled before a
    clause was added sees that clause too.""",
    reference="""
    : generic: ( "name" -- )
      create 0 ,
      does> begin @ dup while
        2dup cell+ @ execute if 2 cells + @ execute exit then
      repeat drop ;
    : clause-of ( test action "name" -- ) ' >body align here over @ , swap ! swap , , ;
    """,
    examples=[([(0, 2, 100), (0, 3, 200)], [4, 6, 7]), ([(1, 5, 1)], [10])],
    edges=[([], [3])],
    inputs=lambda r: (
        [(r.between(0, 1), r.between(1, 5), 100 * i) for i in range(1, r.between(2, 6))],
        r.cells(2, 4, 0, 30),
    ),
    snippet=_generic_script,
    other_words=["clause-of"],
)
def generic(clauses: list[Clause], xs: list[int]) -> tuple[int, ...]:
    return tuple(
        x + next((add for g, d, add in reversed(clauses) if g == which and x % d == 0), 0)
        for x in xs
        for which in (0, 1)
    )


Method = tuple[int, int, str]
"""The class, the selector, and what the method calls: "", "inherited" or "m0"."""


def _hierarchy(r: Draw) -> tuple[list[int], list[Method]]:
    parents = [r.between(max(0, i - 1), i) for i in range(r.between(1, 3))]
    spots = [(c, m) for c in range(1, len(parents) + 1) for m in (0, 1) if r.chance(0.7)]
    calls = (["", "inherited", "inherited"], ["inherited", "inherited", "m0"])
    methods = [(0, 0, ""), (0, 1, r.choice(["", "m0"]))]
    return parents, r.shuffled(methods + [(c, m, r.choice(calls[m])) for c, m in spots])


def _hierarchy_script(parents: list[int], methods: list[Method]) -> str:
    classes = spaced(f"k{parent} kind: k{i}" for i, parent in enumerate(parents, 1))
    lines = [f"message: m0 message: m1 0 kind: k0 {classes}"]
    lines += [f"k{c} answer: m{m} {call or 'drop'} {c}{m} . ;" for c, m, call in methods]
    return "\n".join([*lines, spaced(f"k{c} m0 k{c} m1" for c in range(len(parents) + 1))])


@task(
    "answer:",
    tier=5,
    description="""( kind "message" -- ) Build a small object system of four words.
    kind: ( parent "name" -- ) defines name ( -- kind ). parent is an earlier kind, or 0 for none.
    message: ( "name" -- ) defines name ( kind -- ), which runs that kind's answer to the message
    or, if it has none, that of its nearest ancestor that has one. There always is one. The answer
    gets the original kind on the stack.
    answer: starts the definition of a kind's answer to a message; the ordinary `;` ends it.
    inherited ( kind -- ) is used inside an answer. It runs the answer to the same message that the
    parent of the kind for which this answer was written would run, passing on the kind it got.
    Answers may be defined in any order, a child's before its parent's.""",
    reference="""
    \\ A kind is its parent and a list of answers: link, message, xt.
    : kind: ( parent "name" -- ) create , 0 , ;
    : own-answer ( kind message -- xt | 0 )
      swap cell+ begin @ dup while
        2dup cell+ @ = if nip 2 cells + @ exit then
      repeat nip ;
    : dispatch ( receiver kind message -- )
      begin 2dup own-answer ?dup 0= while swap @ swap repeat nip nip execute ;
    : message: ( "name" -- ) create does> over swap dispatch ;
    : start-body ( addr -- colon-sys ) >r depth >r :noname depth r> - 1- roll r> ! ;
    2variable writing
    : answer: ( kind "message" -- )
      ' >body 2dup writing 2!
      swap cell+ align here over @ , swap ! , here 0 , start-body ;
    : inherited ( -- ) writing 2@ swap @ swap postpone 2literal postpone dispatch ; immediate
    """,
    examples=[
        ([0], [(0, 0, ""), (0, 1, "m0"), (1, 0, "inherited")]),
        ([0, 1], [(2, 1, "inherited"), (0, 0, ""), (0, 1, "")]),
    ],
    inputs=_hierarchy,
    snippet=_hierarchy_script,
    other_words=["kind:", "message:", "inherited"],
)
def answer(parents: list[int], methods: list[Method]) -> Prints:
    table = {(c, m): call for c, m, call in methods}

    def send(receiver: int, c: int, m: int) -> list[int]:
        if (c, m) not in table:
            return send(receiver, parents[c - 1], m)
        if table[c, m] == "inherited":
            return [*send(receiver, parents[c - 1], m), 10 * c + m]
        return [*(send(receiver, receiver, 0) if table[c, m] else []), 10 * c + m]

    kinds = range(len(parents) + 1)
    return Prints(dotted(n for c in kinds for m in (0, 1) for n in send(c, c, m)))


Formula = tuple[int, int, int]
"""The cells, by number, of `condition if chosen else other then`."""
Access = tuple[int, int | None]


def _sheet(r: Draw) -> tuple[list[Formula], list[Access]]:
    formulas = [(r.between(0, n), r.between(0, n), r.between(0, n)) for n in (2, 3, 4)]
    steps: list[Access] = []
    for _ in range(r.between(3, 5)):
        steps += [(r.between(0, 2), r.between(0, 2)), (r.between(3, 5), None)]
    return formulas, [(5, None), *steps]


def _sheet_script(formulas: list[Formula], steps: list[Access]) -> str:
    lines = ["0 given: c0 1 given: c1 2 given: c2"]
    for i, (a, b, c) in enumerate(formulas, 3):
        lines.append(f":noname {i} . c{a} if c{b} 1+ else c{c} then ; derived: c{i}")
    return "\n".join(
        [*lines, spaced(f"c{i}" if x is None else f"{x} put-in c{i}" for i, x in steps)]
    )


@task(
    "derived:",
    tier=5,
    description="""( xt "name" -- ) Build cells that recompute only when they must.
    given: ( x "name" -- ) defines name ( -- x ), and put-in ( x "name" -- ), which is only
    interpreted, gives such an input a new value.
    derived: defines name ( -- x ), whose value xt ( -- x ) computes by calling inputs and earlier
    derived words. A call of name executes xt only if it never has, or if name is stale; otherwise
    it gives the last result. name goes stale when put-in changes an input that the latest run of xt
    called, and when a derived word that this run called goes stale. A put-in of the value that the
    input already has changes nothing. There are at most 20 cells.""",
    reference="""
    \\ Each input has a bit. A derived cell holds its value, the inputs under it (0 when stale),
    \\ its xt and a link. Bit 0 belongs to no input, and marks a cell as fresh.
    variable last-bit  1 last-bit !
    variable touched  0 touched !
    variable deriveds  0 deriveds !
    : use-cell ( body -- x ) dup cell+ @ touched @ or touched ! @ ;
    : given: ( x "name" -- ) create , last-bit @ 2* dup last-bit ! , does> use-cell ;
    : recompute { body -- }
      touched @ 1 touched !
      body 2 cells + @ execute body !  touched @ body cell+ !  touched ! ;
    : derived: ( xt "name" -- )
      create here 0 , 0 , swap , deriveds @ , deriveds !
      does> dup cell+ @ 0= if dup recompute then use-cell ;
    : invalidate { bit -- }
      deriveds @ begin ?dup while
        dup cell+ @ bit and if 0 over cell+ ! then 3 cells + @
      repeat ;
    : put-in ( x "name" -- ) ' >body 2dup @ <> if dup cell+ @ invalidate then ! ;
    """,
    examples=[
        ([(0, 1, 2)], [(3, None), (1, 7), (3, None), (0, 1), (3, None)]),
        ([(1, 2, 0), (3, 3, 0)], [(4, None), (2, 2), (4, None), (2, 5), (4, None)]),
    ],
    edges=[([(1, 2, 0)], [(3, None), (2, 5), (2, 2), (3, None), (1, 0), (3, None), (3, None)])],
    inputs=_sheet,
    snippet=_sheet_script,
    other_words=["given:", "put-in"],
)
def derived(formulas: list[Formula], steps: list[Access]) -> Prints:
    values = {0: 0, 1: 1, 2: 2}
    called: dict[int, tuple[int, int]] = {}
    runs, results = [], []

    def read(i: int) -> int:
        if i not in values:
            runs.append(i)
            a, b, c = formulas[i - 3]
            values[i], called[i] = (read(b) + 1, (a, b)) if read(a) else (read(c), (a, c))
        return values[i]

    def spoil(changed: int) -> None:
        for i, sources in called.items():
            if changed in sources and i in values:
                del values[i]
                spoil(i)

    for i, x in steps:
        if x is None:
            results.append(read(i))
        elif x != values[i]:
            values[i] = x
            spoil(i)
    return Prints(dotted(runs), *results)
