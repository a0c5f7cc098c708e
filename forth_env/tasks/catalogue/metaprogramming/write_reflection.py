"""Programs that look at, change or reinterpret other programs."""

from forth_env.tasks.authoring import Category, Prints
from forth_env.tasks.catalogue.metaprogramming.write import dotted, evaluated, spaced
from forth_env.tasks.draw import Draw

task = Category("metaprogramming")


@task(
    "word-kind",
    tier=1,
    description="""( addr u -- n ) Look the name up in the dictionary. Leave 0 if there is no such
    word, 1 for an ordinary word and 2 for an immediate one.""",
    reference="""
    : word-kind ( addr u -- n )
      forth-wordlist search-wordlist dup if nip 0> 1 swap - then ;
    """,
    examples=[("zq", "zq", 1), ("zq", "zx", 0)],
    edges=[("zq", "ZQ", 0), ("zq", "dup", 1)],
    inputs=lambda r: (
        name := "zq" + r.text(1, 3),
        r.choice([name, name, name + "x"]),
        r.between(0, 1),
    ),
    snippet=lambda name, asked, immediate: (
        f': {name} ;{" immediate" * immediate} : try-it s" {asked}" word-kind ; try-it'
    ),
)
def word_kind(name: str, asked: str, immediate: int) -> int:
    return 1 + immediate if asked.lower() == name else int(asked == "dup")


@task(
    "chain-xts",
    tier=2,
    description="""( xt1 ... xtn n -- xt ) Make a new execution token that executes the n given
    ones, 0 <= n <= 6, starting with xt1. Every token so made stays valid. The word is never called
    while a definition is being compiled.""",
    reference="""
    : chain-xts ( xt1 ... xtn n -- xt )
      align here { n tokens } n 0 ?do , loop
      :noname n 0 ?do tokens n i - 1- cells + @ compile, loop postpone ; ;
    """,
    examples=[(["1+", "2*"], 5), (["negate"], 3)],
    edges=[([], 4), (["1+", "2*", "negate", "1+", "2*", "2*"], 1)],
    inputs=lambda r: (
        [r.choice(["1+", "2*", "negate"]) for _ in range(r.between(1, 5))],
        r.between(-9, 9),
    ),
    snippet=lambda words, x: (
        spaced(f"' {word}" for word in words)
        + f" {len(words)} chain-xts constant t1 t1 ' dup t1 3 chain-xts {x} swap execute"
    ),
)
def chain_xts(words: list[str], x: int) -> tuple[int, int]:
    def run(x: int) -> int:
        for word in words:
            x = {"1+": x + 1, "2*": 2 * x, "negate": -x}[word]
        return x

    return run(x), run(run(x))


_SHUFFLES = {
    "dup": (1, [0, 0]),
    "drop": (1, []),
    "swap": (2, [1, 0]),
    "over": (2, [0, 1, 0]),
    "nip": (2, [1]),
    "tuck": (2, [1, 0, 1]),
    "rot": (3, [1, 2, 0]),
    "2dup": (2, [0, 1, 0, 1]),
    "2drop": (2, []),
}
"""How many cells a word takes, and which of them it leaves."""


@task(
    "arity",
    tier=4,
    description="""( xt -- in out ) Find the shortest stack effect of a word by trying it. The word
    only shuffles, copies and drops cells, always in the same way, among the top 8, and makes the
    stack at most 8 deeper. in is the least number of top cells such that all the cells below them
    are the same, in the same places, afterwards; out is how many cells then lie above those. So
    `swap` gives 2 2, `swap swap` 0 0, `dup` 0 1 and `nip` 2 1.""",
    reference="""
    : arity ( xt -- in out )
      depth 1- { xt under } 8 0 do i loop xt execute
      depth under - { left }
      0 begin dup left 8 min < while left over - pick over = while 1+ repeat then
      { kept } left 0 ?do drop loop  8 kept - left kept - ;
    """,
    examples=[["rot"], ["over", "nip"]],
    edges=[[], ["2drop"] * 4, ["2dup"] * 4, ["2drop", "2drop", "2drop", "swap"], ["dup", "drop"]],
    inputs=lambda r: [r.choice(list(_SHUFFLES)) for _ in range(r.between(1, 3))],
    snippet=lambda words: f":noname {spaced(words)} ; arity",
)
def arity(words: list[str]) -> tuple[int, int]:
    stack = list(range(8))
    for word in words:
        taken, left = _SHUFFLES[word]
        stack[-taken:] = [stack[i - taken] for i in left]
    kept = max(n for n in range(9) if stack[:n] == list(range(n)))
    return 8 - kept, len(stack) - kept


Advice = tuple[int, int]
"""Which deferred word, and what the advice adds; 0 takes the latest advice off."""


def _advice_script(steps: list[Advice]) -> str:
    lines = ["defer d0 defer d1 ' 1+ is d0 ' negate is d1 : both 1 d0 . 1 d1 . ;"]
    for which, k in steps:
        change = f":noname >r {k} + r> execute 2* ; advise" if k else "unadvise"
        lines.append(f"{change} d{which} both")
    return "\n".join(lines)


@task(
    "advise",
    tier=4,
    description="""( xt "name" -- ) Wrap a deferred word. From now on, name pushes an execution
    token for what it did until now, and executes xt. Also define unadvise ( "name" -- ), which
    takes off the latest advice that is still on that word, and does nothing if there is none. A
    word may be advised many times over. Both words are only interpreted.""",
    reference="""
    \\ A record is a link, the deferred word (0 once taken off) and its earlier action.
    variable records  0 records !
    : wrapper { advice old -- xt } :noname old postpone literal advice compile, postpone ; ;
    : advise ( xt "name" -- )
      ' { advice word } align here records @ , records ! word , word defer@ ,
      advice word defer@ wrapper word defer! ;
    : unadvise ( "name" -- )
      ' { word } records @ begin ?dup while
        dup cell+ @ word = if 0 over cell+ ! 2 cells + @ word defer! exit then @
      repeat ;
    """,
    examples=[[(0, 5), (0, 0)], [(1, 1), (1, 3), (0, 0)]],
    edges=[[(0, 1), (1, 2), (0, 3), (1, 0), (0, 0), (0, 0), (0, 0), (0, 4)]],
    inputs=lambda r: [(r.between(0, 1), max(0, r.between(-4, 7))) for _ in range(r.between(2, 6))],
    snippet=_advice_script,
    other_words=["unadvise"],
)
def advise(steps: list[Advice]) -> Prints:
    layers: list[list[int]] = [[], []]
    shown = []
    for which, k in steps:
        layers[which] = [*layers[which], k] if k else layers[which][:-1]
        first, second = layers
        shown += [(2 + sum(first)) << len(first), -(1 + sum(second)) << len(second)]
    return Prints(dotted(shown))


@task(
    "traced:",
    tier=4,
    description="""( "name" -- ) Start a definition as `:` does; the ordinary `;` ends it. Each call
    of the new word first prints its name and `(`, and prints `)` when it returns, also through
    `exit` or an error that is thrown, which then goes on its way. A call through `recurse` is a
    call like any other.""",
    reference="""
    \\ The rest of the definition is run as a subroutine, by way of its return address.
    : run-rest ( addr -- ) >r ;
    : trace ( addr u -- ) type ." (" r> ['] run-rest catch ." )" throw ;
    : traced: ( "name" -- )
      >in @ parse-name 2>r >in ! : 2r> postpone sliteral postpone trace ;
    """,
    examples=[("leaf", 1, 0), ("f", 2, 1)],
    edges=[("a-rather-long-name-for-a-word", 0, 0), ("g", 0, 1), ("g", 5, 0)],
    inputs=lambda r: ("w" + r.text(2, 4, "jqxz"), r.between(0, 4), r.between(0, 1)),
    snippet=lambda name, n, fails: (
        f"traced: {name} dup . {fails} throw 10 + ; "
        f"traced: down dup 0= if {name} exit then 1- recurse 1+ ;\n"
        f": try-it {n} down . ; ' try-it catch"
    ),
)
def traced(name: str, n: int, fails: int) -> Prints:
    calls = "down(" * (n + 1) + f"{name}(0 )" + ")" * (n + 1)
    return Prints(calls + ("" if fails else f"{10 + n} "), fails)


Definition = tuple[bool, int, int]
"""Whether it is exported, the number of its name, and that of the word that it calls."""


def _module(r: Draw) -> list[Definition]:
    return [(r.chance(0.4), r.between(0, 2), r.between(0, 2)) for _ in range(r.between(1, 4))]


def _modules_script(modules: list[list[Definition]]) -> str:
    lines = [": w0 0 ; : w1 1 ; : w2 2 ;"]
    for module in modules:
        lines.append("module[")
        for i, (exported, name, callee) in enumerate(module, 3):
            lines.append(f"{'export ' * exported}: w{name} w{callee} 10 * {i} + ;")
        lines.append("]module w0 w1 w2")
    return evaluated("\n".join(lines))


@task(
    "module[",
    tier=4,
    description="""( -- ) Define `module[` and `]module`, which enclose colon definitions. Inside,
    names are found as usual: the latest definition wins. After `]module` those definitions can no
    longer be found, and the names mean what they did before, except that a definition with `export`
    in front, as in `export : f ... ;`, stays. Define `export` too. Modules do not nest, and each
    definition stands on one line, with no `;` but its last.""",
    reference="""
    \\ Every word goes into the module's own wordlist, and a twin of each export into the outer one.
    variable outer
    : module[ ( -- ) get-current outer !  wordlist dup >order set-current ;
    : publish ( nt -- ) dup name>string nextname name>int create , does> @ execute ;
    : export ( "definition" -- )
      source drop >in @ + [char] ; parse nip 1+ evaluate
      latest get-current swap outer @ set-current publish set-current ;
    : ]module ( -- ) previous outer @ set-current ;
    """,
    examples=[
        [[(False, 0, 1), (True, 1, 0)]],
        [[(True, 2, 2)], [(False, 1, 2), (True, 0, 1)]],
    ],
    edges=[[[]], [[(False, 0, 0), (True, 0, 0), (True, 1, 0), (False, 1, 1)], [(True, 2, 1)]]],
    inputs=lambda r: [_module(r) for _ in range(r.between(1, 2))],
    snippet=_modules_script,
    other_words=["]module", "export"],
)
def module(modules: list[list[Definition]]) -> tuple[int, ...]:
    outside, seen = [0, 1, 2], []
    for definitions in modules:
        inside = outside.copy()
        for i, (exported, name, callee) in enumerate(definitions, 3):
            inside[name] = 10 * inside[callee] + i
            if exported:
                outside[name] = inside[name]
        seen += outside
    return tuple(seen)


def _program(r: Draw, words: list[str], longest: int) -> list[str]:
    """Straight code of effect ( x -- y ), from numbers and the given words."""
    effects = {"dup": (1, 1), "over": (2, 1), "swap": (2, 0), "negate": (1, 0), "f": (1, 0)}
    code, depth = [], 1
    for _ in range(r.between(2, longest)):
        word = r.choice([*words, "dup", str(r.between(-5, 9))])
        needs, change = effects.get(word, (2, -1) if word in words else (0, 1))
        if depth >= needs:
            code.append(word)
            depth += change
    return code + [r.choice("+-*") for _ in range(depth - 1)]


_CALCULUS = ["over", "swap", "drop", "negate", "+", "-", "*"]


@task(
    "smooth:",
    tier=5,
    description="""( "name" "code" -- ) `smooth: name code ;` defines name ( x -- y slope ), where y
    is what the code, ( x -- y ), computes from the integer x, and slope is the exact derivative of
    that polynomial at x. The code stands on one line with its `;`. It consists of decimal numbers,
    `dup drop swap over + - * negate`, and earlier words made by `smooth:`, which there mean just
    their own code. Arithmetic wraps. Outside such a definition all words keep their meaning.""",
    reference="""
    \\ The code is compiled for pairs of a value and its slope, with the words of this list.
    wordlist constant duals
    : pair+ { a a' b b' -- c c' } a b + a' b' + ;
    : pair* { a a' b b' -- c c' } a b * a b' * a' b * + ;
    : pair-negate ( a a' -- b b' ) negate swap negate swap ;
    get-current duals set-current
    : dup 2dup ;  : drop 2drop ;  : swap 2swap ;  : over 2over ;
    : + pair+ ;  : * pair* ;  : negate pair-negate ;  : - pair-negate pair+ ;
    set-current
    : compile-token ( addr u -- )
      2dup duals search-wordlist if nip nip compile, else evaluate 0 postpone literal then ;
    : compile-code ( "code" -- )
      begin parse-name 2dup s" ;" compare while compile-token repeat 2drop postpone ; ;
    : smooth: ( "name" "code" -- )
      parse-name { name u } :noname compile-code { xt }
      get-current duals set-current name u nextname xt alias set-current
      name u nextname : 1 postpone literal xt compile, postpone ; ;
    """,
    examples=[(["dup", "*"], ["f", "3", "*"], 5), (["2", "swap", "-"], ["dup", "f", "*"], 7)],
    edges=[([], ["f"], 4), (["drop", "6"], ["f", "f"], 2), (["dup", "*"], ["f"] * 4, 1000)],
    inputs=lambda r: (
        _program(r, _CALCULUS, 7),
        [*_program(r, [*_CALCULUS, "f"], 5), "f"],
        r.between(-6, 6),
    ),
    snippet=lambda f, g, x: evaluated(
        f"smooth: f {spaced(f)} ;\nsmooth: g {spaced(g)} ;\n{x} dup f rot g"
    ),
)
def smooth(f: list[str], g: list[str], x: int) -> tuple[int, ...]:
    def run(code: list[str], x: int) -> int:
        stack = [x]
        for word in code:
            if word in _SHUFFLES:
                taken, left = _SHUFFLES[word]
                stack[-taken:] = [stack[i - taken] for i in left]
            elif word in ("+", "-", "*"):
                a, b = stack[-2:]
                stack[-2:] = [a + b if word == "+" else a - b if word == "-" else a * b]
            elif word in ("negate", "f"):
                stack[-1] = run(f, stack[-1]) if word == "f" else -stack[-1]
            else:
                stack.append(int(word))
        return stack[0]

    # With h = 2^64, (p(x + h) - p(x)) / h is the derivative plus a multiple of h.
    def slope(code: list[str]) -> int:
        return (run(code, x + 2**64) - run(code, x)) >> 64

    return run(f, x), slope(f), run(g, x), slope(g)


_REVERSIBLE = ["swap", "rot", "negate", "over+", "3 +", "-8 +", "5 xor", "12 xor"]


def _reversible(r: Draw, words: list[str], depth: int = 2) -> list[str]:
    code = []
    for _ in range(r.between(1, 3)):
        if depth and r.chance(0.3):
            code += [f"{r.between(0, 3)} times[", *_reversible(r, words, depth - 1), "]times"]
        else:
            code.append(r.choice(words))
    return code


@task(
    "reversible:",
    tier=5,
    description="""( "name" "code" -- ) `reversible: name code ;` defines
    name ( a b c -- a' b' c' ).
    Also define backwards ( a' b' c' "name" -- a b c ), which is only interpreted, and undoes what
    such a word does. The code stands on one line with its `;`, and has at most 80 tokens. It is a
    sequence of these: `swap`, `rot`, `negate`; `over+`, which means `over +`; `n +` and `n xor`
    for a decimal number n; an earlier word made by `reversible:`; and `n times[ code ]times`, which
    runs the code n >= 0 times and may nest. The tokens need not be words outside the code.""",
    reference="""
    \\ Every piece of code becomes a node: an operand, and a token for each direction.
    : node ( x forth back -- node ) align here >r , , , r> ;
    : run ( node -- ) dup 2 cells + @ swap cell+ @ execute ;
    : unrun ( node -- ) dup 2 cells + @ swap @ execute ;
    : pair ( x y -- addr ) align here >r 2, r> ;
    : run-both ( pair -- ) 2@ >r run r> run ;
    : unrun-both ( pair -- ) 2@ swap >r unrun r> unrun ;
    : run-times ( pair -- ) 2@ { n body } n 0 ?do body run loop ;
    : unrun-times ( pair -- ) 2@ { n body } n 0 ?do body unrun loop ;
    : run-plain ( pair -- ) 2@ drop execute ;
    : unrun-plain ( pair -- ) 2@ nip execute ;
    : plain ( forth back -- node ) pair ['] run-plain ['] unrun-plain node ;
    : over+ ( a b -- a a+b ) over + ;
    : over- ( a b -- a b-a ) over - ;
    defer sequence ( "code" -- node )
    : piece { token u -- node }
      token u s" swap" str= if ['] swap dup plain exit then
      token u s" rot" str= if ['] rot ['] -rot plain exit then
      token u s" negate" str= if ['] negate dup plain exit then
      token u s" over+" str= if ['] over+ ['] over- plain exit then
      token u find-name ?dup if name>int >body @ exit then
      token u evaluate char case
        [char] + of ['] + ['] - endof
        [char] x of ['] xor dup endof
        >r sequence pair ['] run-times ['] unrun-times r>
      endcase node ;
    :noname ( "code" -- node )
      ['] noop dup plain begin
        parse-name 2dup s" ;" str= >r 2dup s" ]times" str= r> or 0=
      while piece pair ['] run-both ['] unrun-both node repeat 2drop ; is sequence
    : reversible: ( "name" "code" -- ) create here 0 , sequence swap ! does> @ run ;
    : backwards ( a' b' c' "name" -- a b c ) ' >body @ unrun ;
    """,
    examples=[
        (["3 +", "swap"], ["r1", "over+"], [1, 2, 3]),
        (["rot"], ["2 times[", "r1", "]times"], [4, 5, 6]),
    ],
    edges=[([], ["0 times[", "rot", "]times"], [1, 2, 3])],
    inputs=lambda r: (
        _reversible(r, _REVERSIBLE),
        [*_reversible(r, [*_REVERSIBLE, "r1"]), "r1", r.choice(_REVERSIBLE)],
        r.cells(3, 3),
    ),
    snippet=lambda first, second, xs: evaluated(
        f"reversible: r1 {spaced(first)} ;\nreversible: r2 {spaced(second)} ;\n"
        f"{spaced(xs)} r2 {spaced(_run_reversible(first, second, xs[::-1]))} backwards r2"
    ),
    other_words=["backwards"],
)
def reversible(first: list[str], second: list[str], xs: list[int]) -> tuple[int, ...]:
    return *_run_reversible(first, second, xs), *xs[::-1]


def _run_reversible(first: list[str], code: list[str], xs: list[int]) -> list[int]:
    blocks: list[tuple[int, list[str]]] = [(1, [])]
    for word in code:
        if word.endswith("times["):
            blocks.append((int(word.split()[0]), []))
        elif word == "]times":
            count, body = blocks.pop()
            blocks[-1][1].extend(body * count)
        else:
            blocks[-1][1].append(word)
    a, b, c = xs
    for word in blocks[0][1]:
        if word == "r1":
            a, b, c = _run_reversible([], first, [a, b, c])
        elif " " in word:
            n, operator = word.split()
            c = c + int(n) if operator == "+" else c ^ int(n)
        else:
            moves = {"swap": (a, c, b), "rot": (b, c, a), "negate": (a, b, -c)}
            a, b, c = moves.get(word, (a, b, b + c))
    return [a, b, c]


@task(
    "once[",
    tier=3,
    description="""( -- ) Define `once[` and `]once` for use inside a colon definition. The code
    between them runs only the first time that control reaches it, and is skipped ever after. Each
    place where they are written remembers for itself, and they nest. Also define rearm ( -- ),
    after which every such place runs once more. There are at most 10 places.""",
    reference="""
    variable spent  0 spent !
    variable places  0 places !
    : first? ( bit -- flag ) spent @ 2dup or spent ! and 0= ;
    : once[ ( compiling: -- orig )
      1 places @ lshift postpone literal  1 places +!  postpone first? postpone if ; immediate
    : ]once ( compiling: orig -- ) postpone then ; immediate
    : rearm ( -- ) 0 spent ! ;
    """,
    examples=["aab", "bra"],
    edges=["", "rr", "abrbarab"],
    inputs=lambda r: r.text(2, 8, "aabbr"),
    snippet=lambda calls: (
        ": wa once[ 1 . ]once 2 . ; : wb 2 0 do once[ 3 . wa once[ 4 . ]once ]once 5 . loop ;\n"
        + spaced("rearm" if c == "r" else f"w{c}" for c in calls)
    ),
    other_words=["]once", "rearm"],
)
def once(calls: str) -> Prints:
    shown = []
    for run in calls.split("r"):
        for i, c in enumerate(run):
            a = [2] if i else [1, 2]
            shown += a if c == "a" else [5, 5] if "b" in run[:i] else [3, *a, 4, 5, 5]
    return Prints(dotted(shown))
