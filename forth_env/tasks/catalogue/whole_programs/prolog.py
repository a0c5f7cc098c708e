"""A Prolog with the occurs check, cut and negation."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_MEMBER = "m(X,[X|_]).\nm(X,[_|T]) :- m(X,T).\n"
_APPEND = "app([],L,L).\napp([H|T],L,[H|R]) :- app(T,L,R).\n"


def _program(r: Draw, finds_all: bool = False) -> str:
    def term() -> str:
        shape = r.choice(["V", "V", "V", "V", "a", "b", "f(V)", "g(V,a)", "[V|V]", "[b,V]"])
        return re.sub("V", lambda _: r.choice("XXYYZ_"), shape)

    def goal(calls: list[str]) -> str:
        call = re.sub("T", lambda _: r.choice(["X", "Y", term()]), r.choice(calls))
        if finds_all and r.chance(0.4):
            return f"findall({term()},{call},{r.choice(['Z', 'L', '[Y|L]'])})"
        return r.choice([call, call, call, call, "!", f"{term()} = {term()}", f"\\+ {call}"])

    def body(calls: list[str]) -> str:
        return ", ".join(goal(calls) for _ in range(r.between(1, 3)))

    lines = [f"p({r.choice(['a', 'b', term()])})." for _ in range(r.between(2, 3))]
    lines += [f"q(X,{term()}) :- {body(['p(T)'])}." for _ in range(2)]
    lines += [f"?- {goal(['q(T,T)'])}.", f"?- {body(['p(T)', 'q(T,T)'])}."]
    return "\n".join(lines)


@task(
    "run-prolog",
    tier=5,
    description=r"""
        ( addr u -- ) Run a Prolog program: a series of facts `HEAD.`, rules `HEAD :- GOALS.` and
        queries `?- GOALS.` A query sees the clauses (facts and rules) before it. Spaces and
        newlines may stand between any tokens. The text is always well formed.

        A term is an atom (1 to 8 lower-case letters and digits), a structure `atom(T1,...,Tn)`, a
        variable (one capital letter, local to its clause or query, or `_`, which is a different
        variable each time), or a list: `[]`, `[T1,...,Tn]` or `[T1,...,Tn|Rest]`. Lists are chains
        of two-argument cells as usual, so `[a,b]` is `[a|[b|[]]]`. A HEAD is an atom or structure.
        Unification has the occurs check: a variable never unifies with a larger term that holds it.

        GOALS are parted by commas, and proved left to right, depth first, with backtracking:
        - An atom or structure is a call. It tries in order each clause whose head unifies with it,
          with fresh variables. With no such clause it just fails.
        - `T1 = T2` unifies the terms.
        - `!` succeeds, and drops the remaining choices of the goals before it in its body or query,
          and the remaining clauses of the call that chose this body.
        - `\+ G`, where G is one goal of any of these kinds, succeeds if G has no solution. It stops
          at G's first, and binds nothing. If G is `!`, that cuts nothing outside.

        For each solution of a query print a line: for each of its lettered variables, in
        alphabetical order, `X=term` and a space; then `yes`. Terms have no spaces. A list is shown
        with `|` only where its last rest is not `[]`. Unbound variables are shown as `_1`, `_2`,
        ... by first appearance in that line. If there is no solution, print the line `no`.

        A query may start 30 calls, counting those within `\+`; trying a further clause is not a new
        call. When it is about to start one more, it prints the line `limit` and ends, without `no`.
        A program has at most 50 clauses, and a query builds at most 5000 terms.
    """,
    examples=[
        f"{_APPEND}?- app(X,Y,[a,b]).",
        "p(a). p(b).\n?- p(X), !, Y = f(X,_,Z).\n?- \\+ p(b).",
    ],
    edges=[
        "?- Y = f(X), \\+ X = g(Y).",
        "?- nothing. nothing. ?- nothing, ! .",
        "n(z). n(s(X)) :- n(X). loop :- loop. ?- loop. ?- n(s(z)).",
        "c(a). c(X) :- c(X). ?- c(b). ?- c(_).",
        f"{_MEMBER}?- m(X,[a,b]), m(Y,[1,2]), !. ?- m(X,[a,b]), \\+ X = a, \\+ \\+ Y = c.",
        f"{_MEMBER}f(X) :- m(X,[1,2]), !. f(3). g(X) :- f(X). g(4). ?- m(Y,[a,b]), g(X).",
        f"{_MEMBER}t :- !. ?- m(X,[a,b]), t, !, t. ?- m(X,[a,b]), \\+ \\+ !.",
        "?- X = f(X). ?- f(X,Y) = f(Y,g(a,X)). ?- X = X. ?- f(a) = f(a,b). ?- f(_,_) = f(a,b).",
        "?- Z = [A,B|C], C = [B|x], Y = [[],[[]]|[]]. ?- [ a | T ] = [ H , abcdefgh , 09 ] .",
        "p(X,f(X)). p(a). p. ?- p(Y,Y). ?- p(A). ?- p. ?- t(a,b,c) = t(Z,Y,A).",
        "p(a) :- !, q. p(b). ?- p(X). ?- p(b). l :- \\+ l. ?- l.",
        f"{_MEMBER}?- \\+ \\+ m(a,L), L = b. ?- \\+ f(X,a) = f(b,b).",
        *pinned(_program, 136, 244),
    ],
    inputs=_program,
    limits=RowLimits(steps=10_000_000),
    faults=Faults(
        {
            "later prove ?dup 0= if owner then": "later prove drop owner",
            "term resolved to term term variable? if term unknown =": (
                "term variable? if term resolved unknown ="
            ),
            "calls max-calls = if": "calls 1+ max-calls = if",
            "2@ rot 2@ d=": "functor swap functor =",
            "dup owner <> and unloop exit": "drop 0 unloop exit",
        },
        "?- f(a,b) = f(a).",
        'prints "yes\\n"',
    ),
    change=Change(
        "findall",
        5,
        """
        Add the goal `findall(T,G,L)`, which is not itself a call. When it is reached, G is an atom
        or structure, or a variable bound to one, and is proved as a goal: a call, or another
        `findall`. For each solution, in order, take a copy of T as it then stands, in which unbound
        variables are replaced by fresh ones (the same for the same, within one copy). Then undo the
        bindings that G made, and unify L with the list of copies. G's calls count towards the 30.
        `findall` with another number of arguments is an ordinary call.
        """,
        {
            ": barrier-number": """
                -2 constant gather   \\ a frame: the goal of a findall has succeeded
                create store  20000 cells allot   \\ for copies, which outlive backtracking
                0 value store-top
                0 value pattern
                0 value last-rest   \\ where the next copy joins the list
                s" findall" packed constant findall-name
                : swap-heaps ( -- )  heap-top store-top to heap-top to store-top ;
                : copied { term start -- term' }
                  term resolved to term
                  term start heap-top within if term exit then
                  term variable? if fresh-variable dup term bind exit then
                  term functor term arity structure  dup arguments
                  term argument-range ?do i @ start recurse over ! cell+ cell +loop drop ;
                : gather-copy ( -- )
                  trail-top swap-heaps
                  pattern heap-top copied empty-list list-cell
                  dup last-rest !  arguments cell+ to last-rest
                  swap-heaps undo ;
                : barrier-number""",
            ": prove-goal { goal owner later -- cut }": """
                : find-all { goal -- flag }
                  pattern last-rest trail-top
                  empty-list 0 unary arguments { copies }
                  goal 0 argument to pattern  copies to last-rest
                  goal 1 argument resolved empty-list list-cell
                  barrier-number gather frame prove drop
                  undo to last-rest to pattern
                  copies @ goal 2 argument unify ;
                : prove-goal { goal owner later -- cut }
                  goal functor findall-name = goal arity 3 = and if
                    goal find-all if later prove else 0 then exit
                  then""",
            "dup proved = if exit then": """
                dup proved = if exit then
                  dup gather = if drop gather-copy 0 exit then""",
            "0 to calls": "0 to calls  store to store-top",
        },
        [
            "p(a). p(b).\n?- findall(f(X),p(X),L).",
            f"{_MEMBER}?- findall(f(X,Y,Y),m(X,[a,Y]),L), L = [f(_,b,_)|_]. ?- findall(a,z,L).",
            f"{_MEMBER}r(L) :- m(X,[a,b]), findall([X|Y],m(Y,[1,2]),L). ?- findall(L,r(L),A).",
            "findall(a,b). p(1). ?- findall(X,Y). ?- G = findall(X,p(X),L), findall(L,G,M).",
            "l :- l. ?- findall(a,l,L). t. ?- findall(a,t,[]). ?- findall(X,t,X).",
        ],
        inputs=lambda r: _program(r, finds_all=True),
    ),
)
def run_prolog(change: str, text: str) -> Prints:
    tokens = re.findall(r":-|\?-|\\\+|\w+|\S", text)[::-1]
    clauses: list[_Term] = []
    lines = []
    while tokens:
        if _skipped(tokens, "?-"):
            lines += _Query(clauses, finds_all=bool(change)).answers(_goals(tokens))
        else:
            clauses.append((":-", _term(tokens), _goals(tokens) if tokens.pop() == ":-" else ("",)))
    return Prints("".join(f"{line}\n" for line in lines))


# A term is a tuple of a name and arguments, a variable's letter, or a renamed variable's number.
_Term = Any
_Bindings = dict[int, _Term]


class _LimitError(Exception):
    pass


def _skipped(tokens: list[str], token: str) -> bool:
    return tokens[-1] == token and bool(tokens.pop())


def _terms(tokens: list[str], read: Callable[[list[str]], _Term]) -> list[_Term]:
    terms = [read(tokens)]
    while _skipped(tokens, ","):
        terms.append(read(tokens))
    return terms


def _list(items: list[_Term], rest: _Term = ("[]",)) -> _Term:
    return (".", items[0], _list(items[1:], rest)) if items else rest


def _term(tokens: list[str]) -> _Term:
    token = tokens.pop()
    if token == "[":
        items = [] if tokens[-1] == "]" else _terms(tokens, _term)
        term = _list(items, _term(tokens)) if _skipped(tokens, "|") else _list(items)
    elif _skipped(tokens, "("):
        term = (token, *_terms(tokens, _term))
    else:
        return token if token.isupper() or token == "_" else (token,)
    tokens.pop()
    return term


def _goal(tokens: list[str]) -> _Term:
    if _skipped(tokens, "\\+"):
        return "\\+", _goal(tokens)
    term = _term(tokens)
    return ("=", term, _term(tokens)) if _skipped(tokens, "=") else term


def _goals(tokens: list[str]) -> _Term:
    goals = ("", *_terms(tokens, _goal))
    tokens.pop()
    return goals


def _filled(term: _Term, bindings: _Bindings) -> _Term:
    if isinstance(term, tuple):
        return term[0], *(_filled(each, bindings) for each in term[1:])
    return _filled(bindings[term], bindings) if term in bindings else term


def _holds(term: _Term, variable: int) -> bool:
    return any(_holds(t, variable) for t in term) if isinstance(term, tuple) else term == variable


def _unified(a: _Term, b: _Term, bindings: _Bindings) -> Iterator[_Bindings]:
    equations = [(a, b)]
    while equations:
        a, b = (_filled(side, bindings) for side in equations.pop())
        a, b = (b, a) if isinstance(b, int) else (a, b)
        if isinstance(a, tuple) and (a[0], len(a)) == (b[0], len(b)):
            equations += zip(a[1:], b[1:], strict=True)
        elif isinstance(a, int) and not _holds(b, a):
            bindings = bindings | {a: b}
        elif a != b:
            return
    yield bindings


def _shown(term: _Term, numbers: dict[int, int]) -> str:
    if isinstance(term, int):
        return f"_{numbers.setdefault(term, len(numbers) + 1)}"
    name, parts = term[0], [_shown(each, numbers) for each in term[1:]]
    if name != ".":
        return f"{name}({','.join(parts)})" if parts else str(name)
    first, rest = parts
    return f"[{first}" + (
        "]" if rest == "[]" else f",{rest[1:]}" if rest[0] == "[" else f"|{rest}]"
    )


class _Query:
    def __init__(self, clauses: list[_Term], finds_all: bool) -> None:
        self.clauses, self.finds_all = clauses, finds_all
        self.calls, self.numbers = itertools.count(1), itertools.count()

    def fresh(self, term: _Term, names: dict[_Term, int]) -> _Term:
        if isinstance(term, tuple):
            return term[0], *(self.fresh(each, names) for each in term[1:])
        return next(self.numbers) if term == "_" else names.setdefault(term, next(self.numbers))

    def answers(self, goals: _Term) -> list[str]:
        names: dict[_Term, int] = {}
        lines = []
        try:
            for bindings in self.all_of(self.fresh(goals, names)[1:], {}, []):
                seen: dict[int, int] = {}
                shown = (f"{n}={_shown(_filled(names[n], bindings), seen)} " for n in sorted(names))
                lines.append("".join(shown) + "yes")
        except _LimitError:
            lines.append("limit")
        return lines or ["no"]

    def all_of(self, goals: _Term, bindings: _Bindings, cuts: list[_Term]) -> Iterator[_Bindings]:
        if not goals:
            yield bindings
        elif goals[0] == ("!",):
            yield from self.all_of(goals[1:], bindings, cuts)
            cuts.append(goals)
        else:
            for further in self.solutions(goals[0], bindings):
                yield from self.all_of(goals[1:], further, cuts)
                if cuts:
                    return

    def solutions(self, goal: _Term, bindings: _Bindings) -> Iterator[_Bindings]:
        match goal:
            case "=", a, b:
                yield from _unified(a, b, bindings)
            case "\\+", inner:
                if next(self.all_of([inner], bindings, []), None) is None:
                    yield bindings
            case "findall", pattern, inner, result if self.finds_all:
                found = self.solutions(_filled(inner, bindings), bindings)
                copies = [self.fresh(_filled(pattern, each), {}) for each in found]
                yield from _unified(_list(copies), result, bindings)
            case _:
                if next(self.calls) > 30:
                    raise _LimitError
                cuts: list[_Term] = []
                for clause in self.clauses:
                    if clause[1][0] == goal[0] and not cuts:
                        _, head, body = self.fresh(clause, {})
                        for further in _unified(head, goal, bindings):
                            yield from self.all_of(body[1:], further, cuts)
