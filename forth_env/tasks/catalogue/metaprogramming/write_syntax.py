"""Words that take over the parsing: new literals, macros and compilers of small languages."""

import itertools
from collections.abc import Callable

from forth_env.tasks import bans
from forth_env.tasks.authoring import Category, Prints, signed
from forth_env.tasks.catalogue.metaprogramming.write import evaluated, spaced
from forth_env.tasks.draw import Draw

task = Category("metaprogramming")


@task(
    "[length]",
    tier=1,
    description="""( "token" -- ) Inside a colon definition, parse the next space-delimited token
    and compile its length as a literal.""",
    reference=""": [length] ( "token" -- ) parse-name nip postpone literal ; immediate""",
    examples=[("abc", "x"), ("dup", "hello")],
    edges=[(";", "q" * 40)],
    inputs=lambda r: (r.text(1, 12), r.text(1, 9, "abc123+-")),
    snippet=lambda a, b: f": try-it [length] {a} [length] {b} ; 0 try-it try-it",
)
def length(a: str, b: str) -> tuple[int, ...]:
    return 0, len(a), len(b), len(a), len(b)


@task(
    "radix#",
    tier=2,
    description="""( "base" "digits" -- n ) Parse a base, 2 to 36, written in decimal, and then an
    unsigned number in that base, with upper-case letters for digits above 9. When interpreting,
    push the number; when compiling, compile it as a literal. Leave `base` as it was.""",
    reference="""
    : parse-unsigned ( "digits" -- u ) 0. parse-name >number 2drop drop ;
    : radix# ( "base" "digits" -- n | )
      base @ parse-unsigned base ! parse-unsigned swap base !
      state @ if postpone literal then ; immediate
    """,
    examples=[(2, "101", "11"), (36, "Z", "10")],
    edges=[(36, "DUP", "I"), (16, "FFFFFFFFFFFF", "0"), (16, "1E", "ADD")],
    inputs=lambda r: (
        base := r.between(2, 36),
        r.text(1, 5, (digits := "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:base])),
        r.text(1, 5, digits),
    ),
    snippet=lambda base, a, b: f": try-it radix# {base} {a} 10 ; radix# {base} {b} try-it",
)
def radix(base: int, a: str, b: str) -> tuple[int, ...]:
    return int(b, base), int(a, base), 10


def _remark(r: Draw, depth: int = 2) -> str:
    plain = ["5", "dup", ";", "x:)", "(:y", "(", "\\", ":"]
    parts = (
        _remark(r, depth - 1) if depth and r.chance(0.25) else r.choice(plain)
        for _ in range(r.between(0, 4))
    )
    return spaced(["(:", *parts, ":)"])


@task(
    "(:",
    tier=2,
    description="""( "text" -- ) A comment that nests, for use both inside and outside definitions.
    It skips up to its matching `:)`, which is on the same line. `(:` and `:)` count only as whole
    space-delimited tokens, and no other token means anything in the comment.""",
    reference="""
    : (: ( "text" -- )
      1 begin parse-name 2dup s" (:" str= >r s" :)" str= + r> - ?dup 0= until ; immediate
    """,
    examples=[(1, "(: a (: b :) c :)", "(: :)"), (2, "(: x:) :)", "(: ; :)")],
    edges=[(0, "(: (: (: :) :) (: :) :)", "(: ( :)")],
    inputs=lambda r: (r.between(0, 99), _remark(r), _remark(r)),
    snippet=lambda n, a, b: f": try-it {n} {a} 1+ ; 3 {b} try-it",
)
def nested_comment(n: int, _a: str, _b: str) -> tuple[int, int]:
    return 3, n + 1


_HOLES: dict[str, Callable[[int, int], int]] = {
    "{k}": lambda k, i: k,
    "{k 1+}": lambda k, i: k + 1,
    "{i}": lambda k, i: i,
    "{dup}": lambda k, i: 40,
    "{1}": lambda k, i: 1,
    "{ w i - }": lambda k, i: 7 - i,
    "{i if k else 0 then}": lambda k, i: k * i,
}


@task(
    'say"',
    tier=4,
    description="""( "text<quote>" -- ) Inside a colon definition, compile code that prints the text
    up to the next double quote, as `."` does. A part in braces, such as `{2 cells}`, is Forth that
    leaves a number, which is printed there in decimal with no space after it. That code is compiled
    into the definition, so it sees the stack, loop indexes and locals, and the words as they are
    defined at that point. Braces do not nest, and always come in pairs.""",
    reference="""
    : split ( addr u char -- after u1 before u2 )
      >r 2dup r> scan 2swap 2 pick - 2swap dup if 1 /string then 2swap ;
    : .bare ( n -- ) 0 .r ;
    : say" ( "text<quote>" -- )
      [char] " parse begin
        [char] { split postpone sliteral postpone type
      dup while
        [char] } split 2swap 2>r evaluate postpone .bare 2r>
      repeat 2drop ; immediate
    """,
    examples=[(5, ["a=", "{k}", ", next ", "{k 1+}"]), (2, ["{i}", ":", "{dup}", " "])],
    edges=[(1, []), (-4, ["{k}", "{k}"]), (0, ["  x  "]), (3, ["{1}", "y"])],
    inputs=lambda r: (
        r.between(-20, 20),
        [r.choice([r.text(1, 4, "ab =,"), r.choice(list(_HOLES))]) for _ in range(r.between(1, 5))],
    ),
    snippet=lambda k, parts: (
        f': w 7 ; : try-it {{ k }} 2 0 do say" {"".join(parts)}" loop ; : w 8 ; 40 {k} try-it'
    ),
)
def say(k: int, parts: list[str]) -> Prints:
    shown = (_HOLES[part](k, i) if part in _HOLES else part for i in (0, 1) for part in parts)
    return Prints("".join(map(str, shown)), 40)


@task(
    "template:",
    tier=4,
    description="""( "name" "text" -- ) Define name as a macro whose text is the rest of the line.
    When name is met, interpreting or compiling, it parses two tokens, and then acts as if its text
    stood there, with each token `%1` replaced by the first and each `%2` by the second. The text
    may use other macros, 3 deep at most, and words that are defined later than the macro. An
    expansion has at most 200 characters, and nothing in it parses beyond its end.""",
    reference="""
    \\ Each expansion has a buffer of its own, since it may be read while another is made.
    : append { addr u out used -- out used' }
      addr out used + u move  bl out used + u + c!  out used u + 1+ ;
    : first-token ( addr u -- rest u1 token u2 ) bl skip 2dup bl scan 2swap 2 pick - ;
    : expand { text u a1 u1 a2 u2 -- out used }
      256 allocate throw 0 text u begin first-token dup while
        2dup s" %1" str= if 2drop a1 u1 else 2dup s" %2" str= if 2drop a2 u2 then then
        2swap 2>r 2swap append 2r>
      repeat 2drop 2drop ;
    : template: ( "name" "text" -- )
      create immediate 0 parse dup , here swap dup allot move align
      does> dup cell+ swap @ parse-name parse-name expand over >r evaluate r> free throw ;
    """,
    examples=[(["%1", "%2", "%1"], 3, 4), (["%2", "%1x", "5"], 10, -2)],
    edges=[([], 1, 2), (["%2"] * 9, 1, 123456789)],
    inputs=lambda r: (
        [r.choice(["%1", "%2", "%1", "%2", "%1x", "5"]) for _ in range(r.between(1, 4))],
        r.between(-99, 99),
        r.between(-99, 99),
    ),
    snippet=lambda text, a, b: (
        f"template: inner {spaced(text)}\ntemplate: outer inner %2 %1 %1\n"
        "template: pick-one if %1 else %2 then\n"
        f": %1x 77 ; : try-it outer {a} {b} pick-one 8 9 ; inner {a} {b} try-it"
    ),
)
def macro(text: list[str], a: int, b: int) -> tuple[int, ...]:
    def inner(first: int, second: int) -> list[int]:
        return [{"%1": first, "%2": second, "%1x": 77, "5": 5}[token] for token in text]

    return *inner(a, b), *inner(b, a), 8 if a else 9


_PHRASES: dict[str, Callable[[int], int]] = {
    "1+": lambda x: x + 1,
    "-7 +": lambda x: x - 7,
    "dup 0< if negate then": abs,
    "3 0 do i + loop": lambda x: x + 3,
    "dup 1 and if 3 * else 2/ then": lambda x: 3 * x if x % 2 else x // 2,
    "step": lambda x: x + 100,
}


@task(
    "<later",
    tier=4,
    description="""( "code" -- ) Inside a colon definition, `<later a b c later>` stands for
    `postpone a postpone b postpone c`, except that a token that is no word is a decimal cell,
    perhaps negative, and stands for `n postpone literal`. The code is on one line, may be empty,
    and holds no parsing words. `later>` need not be a word.""",
    reference="""
    : compile-number ( n -- ) postpone literal ;
    : postpone-token ( "token" -- )
      >in @ parse-name 2dup find-name if 2drop >in ! postpone postpone
      else rot drop evaluate postpone compile-number then ;
    : ends? ( "later>" | -- flag ) >in @ parse-name s" later>" str= tuck if drop else >in ! then ;
    : <later ( "code" -- ) begin ends? 0= while postpone-token repeat ; immediate
    """,
    examples=[(["1+", "-7 +"], 10), (["dup 0< if negate then"], -4)],
    edges=[([], 3), (list(_PHRASES), 5)],
    inputs=lambda r: ([r.choice(list(_PHRASES)) for _ in range(r.between(1, 3))], r.between(-9, 9)),
    snippet=lambda phrases, x: evaluated(
        f": step 100 + ; : m <later {spaced(phrases)} later> ; immediate\n"
        f": step 0 ; : try-it m dup m ; {x} try-it"
    ),
    # To store -2 in `state` is what `]]` does.
    banned=["]]", "state"],
)
def later(phrases: list[str], x: int) -> tuple[int, ...]:
    results = []
    for _ in range(2):
        for phrase in phrases:
            x = _PHRASES[phrase](x)
        results.append(x)
    return tuple(results)


def _infix(r: Draw, depth: int = 2) -> str:
    def operand() -> str:
        if depth and r.chance(0.25):
            return f"( {_infix(r, depth - 1)} )"
        return r.choice(["a", "b", "i", str(r.between(0, 9))])

    text = operand()
    for _ in range(r.between(0, 1 + depth)):
        text += f" {r.choice(['+', '-', '*', '-', '<'])} {operand()}"
    return text


def _infix_value(tokens: list[str], names: dict[str, int]) -> int:
    """Split at the last of the loosest operators that stand outside all brackets."""
    depth, outside = 0, []
    for i, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if depth == 0 and token in "<+-*":
            outside.append(({"<": 2, "*": 0}.get(token, 1), i))
    if not outside:
        if tokens[0] == "(":
            return _infix_value(tokens[1:-1], names)
        return names[tokens[0]] if tokens[0] in names else int(tokens[0])
    _, i = max(outside)
    a, b = _infix_value(tokens[:i], names), _infix_value(tokens[i + 1 :], names)
    return signed({"<": -(a < b), "+": a + b, "-": a - b, "*": a * b}[tokens[i]])


@task(
    "infix[",
    tier=5,
    description="""( "expression" -- ) Inside a colon definition, `infix[ a + 2 * ( b - 1 ) ]`
    compiles code that pushes the value of an infix expression. Its tokens stand on one line, with
    spaces between them. The operators are `*`, then `+` and `-`, then `<`, from tightest to
    loosest; all group from the left and mean what they do in Forth. An operand is an expression in
    round brackets, or any other token, which is compiled as usual and pushes one cell: a number, a
    word, a local or `i`.""",
    reference="""
    : next? ( addr u -- flag ) \\ takes the next token only if it is this one
      >in @ >r parse-name str= dup if rdrop else r> >in ! then ;
    defer comparison
    : operand ( -- ) s" (" next? if comparison parse-name 2drop else parse-name evaluate then ;
    : product ( -- ) operand begin s" *" next? while operand postpone * repeat ;
    : sum ( -- )
      product begin
        s" +" next? if product postpone + false else
        s" -" next? if product postpone - false else true then then
      until ;
    :noname ( -- ) sum begin s" <" next? while sum postpone < repeat ; is comparison
    : infix[ ( "expression" -- ) comparison parse-name 2drop ; immediate
    """,
    examples=[("a + 2 * ( b - 1 )", 5, 4), ("a - b - i", 9, 2)],
    edges=[("1 < 2 < 0", 0, 0), ("( ( ( a ) ) )", 3, 0), ("a < b + 1 * i", 2, 2), ("-3 * b", 1, 2)],
    inputs=lambda r: (_infix(r), r.between(-9, 9), r.between(-9, 9)),
    snippet=lambda text, a, b: evaluated(
        f"0 value b : try-it {{ a }} 3 1 do infix[ {text} ] loop ; {b} to b {a} try-it"
    ),
)
def infix(text: str, a: int, b: int) -> tuple[int, ...]:
    return tuple(_infix_value(text.split(), {"a": a, "b": b, "i": i}) for i in (1, 2))


def _pattern(r: Draw, depth: int = 2) -> str:
    def piece() -> str:
        atom = f"({_pattern(r, depth - 1)})" if depth and r.chance(0.3) else r.choice("abc")
        return atom + "?" * r.chance(0.25)

    branches = ("".join(piece() for _ in range(r.between(1, 2))) for _ in range(r.between(1, 2)))
    return "|".join(branches)


@task(
    "phrases:",
    tier=5,
    description="""( "name" "pattern" -- ) Define name ( -- ), which prints every string that the
    pattern describes, each followed by one space. The pattern is one token of at most 100
    characters. It is one or more branches with `|` between them. A branch is one or more pieces; a
    piece is a lower-case letter or a pattern in round brackets, and may be followed by one `?`,
    which makes it optional. Print in the order of a search that backtracks to the latest choice,
    tries branches from the left, and tries an optional piece first without it. A string that is
    found twice is printed twice.""",
    reference="""
    create made 100 allot
    : closer ( addr -- addr' ) \\ the ) that ends the group that addr is in
      0 swap begin dup c@ [char] ) <> 2 pick or while
        dup c@ dup [char] ( = swap [char] ) = - rot swap - swap 1+
      repeat nip ;
    : past-atom ( addr -- addr' ) dup c@ [char] ( = if 1+ closer then 1+ ;
    : branch-end ( addr -- addr' )
      begin dup c@ dup [char] | <> swap [char] ) <> and while past-atom repeat ;
    : walk { at used -- }
      at c@ case
        0 of made used type space endof
        [char] | of at closer used recurse endof
        [char] ) of at 1+ used recurse endof
        [char] ? of at 1+ used recurse endof
        at past-atom c@ [char] ? = if at past-atom used recurse then
        dup [char] ( = if
          at begin 1+ dup used recurse branch-end dup c@ [char] ) = until drop
        else dup made used + c! at 1+ used 1+ recurse then
      endcase ;
    : phrases: ( "name" "pattern" -- )
      create [char] ( c, parse-name bounds do i c@ c, loop [char] ) c, 0 c, align
      does> 0 walk ;
    """,
    examples=[("colou?r", "(a|b)(c|d)"), ("a(b|cd?)?", "x|x")],
    edges=[("a?", "((a))"), ("(a?|b)?c", "z" * 100), ("((a|b)c|d)e|f", "a?a?")],
    inputs=lambda r: (_pattern(r, 1), r.choice([_pattern(r, 0), f"(a({_pattern(r, 0)})|b)?c"])),
    snippet=lambda a, b: f"phrases: p1 {a} phrases: p2 {b}\np2 p1",
)
def phrases(a: str, b: str) -> Prints:
    def expand(text: str) -> list[str]:
        groups: list[list[list[list[str]]]] = [[[]]]
        for c in f"({text})":
            if c == "(":
                groups.append([[]])
            elif c == "|":
                groups[-1].append([])
            elif c == "?":
                groups[-1][-1][-1].insert(0, "")
            elif c == ")":
                made = ["".join(p) for pieces in groups.pop() for p in itertools.product(*pieces)]
                groups[-1][-1].append(made)
            else:
                groups[-1][-1].append([c])
        return groups[0][0][0]

    return Prints("".join(f"{phrase} " for phrase in expand(b) + expand(a)))


@task(
    "[scale]",
    tier=3,
    description="""( n -- ) Inside a colon definition, `[ n ] [scale]` compiles code ( x -- x*n ),
    which wraps as `*` does. n is any signed cell, and is taken at compile time. Do it without the
    words for multiplying.""",
    reference="""
    : [scale] ( n -- )
      0 postpone literal postpone swap
      begin ?dup while
        dup 1 and if postpone tuck postpone + postpone swap then postpone 2* 1 rshift
      repeat postpone drop ; immediate
    """,
    examples=[(10, 7), (-3, 5)],
    edges=[(0, 9), (1, 9), (-(2**63), 3), (2**63 - 1, -1)],
    inputs=lambda r: (r.cell(), r.cell()),
    snippet=lambda n, x: f": try-it [ {n} ] [scale] ; : other [ 3 ] [scale] ; {x} try-it 2 other",
    banned=bans.MULTIPLICATION + bans.FLOATS + bans.NUMBER_PARSING + "base base-execute",
)
def scale(n: int, x: int) -> tuple[int, int]:
    return n * x, 6
