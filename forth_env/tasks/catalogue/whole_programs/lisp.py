"""A Lisp with closures, tail calls and a collector whose work can be seen."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_DEEP = "(define f (lambda (n) (if (< n 1) 0 (+ 1 (f (- n 1))))))"


def _program(r: Draw, cons: str = "cons") -> str:
    def atom(names: str) -> str:
        return r.choice([*names, *names, str(r.between(-9, 20)), "()", "'k", "'(1 (m) 2)"])

    def form(depth: int, names: str) -> str:
        if depth == 0:
            return atom(names)
        shape = r.choice(
            [
                *("(CONS E E)", "(CONS E E)", "(list E E)", "(car N)", "(cdr N)", "(eq? N E)"),
                *("(if E E E)", "(if (pair? N) E)", "(or E E)", "(begin E E)", "(set! N E)"),
                *("(let ((a E) (b N)) E)", "((lambda (b) E E) E)", "(lambda () N)", "(N)"),
                *("(+ I (- I I))", "(< I I)", "(set-car! N (list I))", "(set-cdr! N I)"),
            ]
        )
        fill: dict[str, Callable[[], str]] = {
            "CONS": lambda: cons,
            "E": lambda: form(depth - 1, names),
            "N": lambda: r.choice(names),
            "I": lambda: str(r.between(-3, 3)),
        }
        return re.sub("CONS|[ENI]", lambda slot: fill[slot[0]](), shape)

    forms = [f"(define a (list {atom('t')} 2))", f"(define b {form(1, 'a')})"]
    for _ in range(r.between(2, 4)):
        value = form(2, "ab")
        forms.append(r.choice([value, f"(define {r.choice('ab')} {value})"]))
    return "\n".join([*forms, "(gc)", "(list a b)"])


def _with_weak(r: Draw) -> object:
    return _program(r, "wcons")


@task(
    "run-lisp",
    tier=5,
    description="""
        ( addr u -- ) Run a Lisp program. For each top-level form print its value, or its error, and
        a newline. An error abandons only that form, and what it had already changed stays changed.

        Spaces and newlines part the tokens, and so do parentheses. `'x` is short for `(quote x)`. A
        token of digits, with or without `-` before them, is an integer. Any other is a symbol: up
        to 8 lower-case letters, digits and `+-<?!`, not starting like an integer.

        Values are integers, symbols, the empty list `()`, which alone is false, pairs and
        functions. A function prints as `<fn>`. Pairs print as `(1 2 3)`, or as `(1 2 . 3)` where
        the last cdr is not `()`. Integers and `()` evaluate to themselves. A symbol gives its
        innermost lexical variable, or else its global one, or else `error: unbound`. The global `t`
        holds the symbol t. These special forms are always well formed, and their names are never
        variables. A BODY is one or more forms, evaluated in order; the last gives the value.
        - `(quote x)`: x as data, made of fresh pairs each time it is evaluated.
        - `(if c a b)`, `(if c a)`: a missing b is `()`. `(begin BODY)`.
        - `(or x ...)`: the first true value, evaluating no further, or else `()`.
        - `(lambda (name ...) BODY)`: a closure over the variables in scope. Names are distinct.
        - `(let ((name x) ...) BODY)`: evaluates each x in order, outside the new variables.
        - `(define name x)`: sets the global, wherever it stands, and gives the symbol name.
        - `(set! name x)`: evaluates x, then assigns it to the variable that name would give (if
          none, `error: unbound`), and gives that value.
        Any other list is a call: evaluate every item, left to right. Then it is `error: type` if
        the first is no function, or else `error: arity` for a wrong number of arguments. These
        globals start as functions, and give `error: type` for an argument of the wrong kind: `+`,
        `-` and `<` of two integers; `cons`; `car`; `cdr`; `set-car!` and `set-cdr!`, which take a
        pair and a value and give the value; `pair?`; `eq?`, true of equal integers or the very
        same object; `list`, of any number of arguments. Predicates give the symbol t or `()`.

        A top-level form has depth 1. These have the depth of the form that they finish: the branch
        of an `if`, the last item of an `or`, and the last form of a BODY (for a closure, that is
        the depth of the call). Every other part is one deeper than its form. Starting to evaluate
        anything, even an integer, at depth 17 gives `error: depth`.

        `(gc)` occurs only at the top level. It prints how many distinct pairs can be reached from
        the globals, through pairs and closures. A closure keeps all the lexical variables around
        it, even unused or shadowed ones. Its code counts for nothing.

        A test has at most 100 symbols, evaluates at most 1500 forms, keeps to 32-bit integers and
        never prints a cycle.
    """,
    examples=[
        "(define sq (lambda (x) (cons x x)))\n(sq '(a -1))\n(car 5)",
        "(define a (list 1 2 3))\n(set! a (cdr a))\n(gc)",
    ],
    edges=[
        "",
        f"{_DEEP} (f 13) (f 14) (f 1)",
        "(define f (lambda (n) (or (< n 1) (let ((m (- n 1))) (begin 0 (if t (f m)))))))(f 18)",
        "(define c (let ((n 0)) (lambda () (set! n (+ n 1))))) (c) (c) n (set! n (define z 4)) z",
        "(let ((x 1)) (let ((x 2) (y x)) (define x (list x y)) x)) x (let () 5) (or) (or () ())",
        "(define a (list 1 2)) (pair? (set-cdr! (cdr a) a)) (gc) (define a 0) (gc) (list 1 '(2))",
        "(define f (let ((x '(1 2))) (let ((x '(3))) (lambda () '(4 5))))) (gc) (eq? (f) (f)) (gc)",
        "(car) (cons 1 2 3) (5 (define q 1)) q ((lambda (x y) x) 1) (+ 'a 1) (< 1 ()) (cdr ())",
        "(5 zz) ((lambda () 1) 2) (set-car! 'a 1) (pair? car) (pair? ()) (list) ''a '- '-x1 '()",
        "(define old car) (define car cdr) (gc) (car '(1 2)) (old '(1 2)) (eq? old old) old",
        "((lambda (x y) (list (- x y) (< x y) (< x x) (eq? x -90))) -90 2000000000) (if () 1)",
    ],
    inputs=_program,
    limits=RowLimits(steps=8_000_000),
    faults=Faults(
        {
            "dup car swap cadr env eval bind": "dup car swap cadr 2 pick eval bind",
            "drop car copied false": "drop dup car copied dup rot head ! false",
            "exit then repeat car env true": "exit then\nrepeat car env eval false",
            "dup car recurse cdr": "dup tag @ a-closure = if car else dup car recurse cdr then",
            "integers < >truth": "integers u< >truth",
        },
        "(let ((x 1)) (let ((x 2) (y x)) y))",
        'prints "2\\n"',
    ),
    change=Change(
        "weak",
        5,
        """
        Add the global function `wcons`. It is like `cons`, but the pair is weak for life: `(gc)`
        does not follow its car. After counting, `(gc)` sets to `()` the car of each weak pair that
        it reached, if that car is a pair or a closure that it did not reach. Nothing else clears a
        car, and integers, symbols and built-in functions are never cleared.
        """,
        {
            ": marked ( node -- addr ) 3 cells + ;": """
                : marked ( node -- addr )  3 cells + ;
                : weak ( node -- addr )  4 cells + ;""",
            "4 cells constant node-size": "5 cells constant node-size",
            "false r@ marked !": "false r@ marked !  false r@ weak !",
            "dup car recurse cdr": """
                dup weak @ 0= over car kind a-primitive = or if dup car recurse then cdr""",
            ": collect ( -- n ) mark-globals sweep": """
                : dead? ( x -- flag )
                  dup kind a-pair a-primitive within if marked @ 0= else drop false then ;
                : clear-weak ( -- )
                  heap-end heap ?do
                    i marked @ i weak @ and if i car dead? if 0 i head ! then then
                  node-size +loop ;
                : weak-pair ( x y -- pair )  pair true over weak ! ;
                : collect ( -- n )  mark-globals clear-weak sweep""",
            "['] noop -1": "['] weak-pair 2 s\" wcons\" primitive\n['] noop -1",
        },
        [
            "(define w (wcons (list 1) 2))\nw\n(gc)\nw",
            "(define w (wcons car 1)) (define car 0) (gc) (list 1 2 3 4) ((lambda (x) x) w)",
            "(define f (lambda () 1)) (define w (wcons f (wcons (lambda () 2) ()))) (gc) w",
            "(define w (wcons 1 2)) (set-car! w '(1)) (gc) (define w 0)(gc) (define w '((1)))(gc)",
            *pinned(_with_weak, 100),
        ],
        inputs=_with_weak,
    ),
)
def run_lisp(change: str, text: str) -> Prints:
    lisp, lines = _Lisp(weak_pairs=bool(change)), []
    tokens = re.findall(r"[()']|[^\s()']+", text)[::-1]
    while tokens:
        form = _read(tokens)
        try:
            lines.append(_shown(lisp.live() if form == ("gc",) else lisp.value(form, (), 1)))
        except _LispError as error:
            lines.append(f"error: {error}")
    return Prints("".join(f"{line}\n" for line in lines))


class _LispError(Exception):
    pass


_Scopes = tuple[dict[str, Any], ...]


@dataclass(eq=False)
class _Pair:
    car: Any
    cdr: Any
    weak: bool = False


@dataclass(eq=False)
class _Closure:
    names: tuple[str, ...]
    body: list[Any]
    scopes: _Scopes


def _read(tokens: list[str]) -> Any:
    token = tokens.pop()
    if token == "'":
        return "quote", _read(tokens)
    if token != "(":
        return int(token) if re.fullmatch(r"-?\d+", token) else token
    items = []
    while tokens[-1] != ")":
        items.append(_read(tokens))
    tokens.pop()
    return tuple(items)


def _data(x: Any) -> Any:
    return _Pair(_data(x[0]), _data(x[1:])) if x and isinstance(x, tuple) else x


def _shown(x: Any) -> str:
    if not isinstance(x, _Pair):
        return str(x) if isinstance(x, (int, str, tuple)) else "<fn>"
    rest = _shown(x.cdr)
    ending = ")" if rest == "()" else f" {rest[1:]}" if rest[0] == "(" else f" . {rest})"
    return f"({_shown(x.car)}{ending}"


def _primitive(action: Callable[..., Any], *kinds: type) -> Callable[..., Any]:
    def checked(*values: Any) -> Any:
        if len(values) != len(kinds):
            raise _LispError("arity")
        if not all(map(isinstance, values, kinds)):
            raise _LispError("type")
        result = action(*values)
        return values[1] if result is None else result

    return checked


class _Lisp:
    def __init__(self, weak_pairs: bool) -> None:
        self.globals: dict[str, Any] = {
            "t": "t",
            "+": _primitive(lambda a, b: a + b, int, int),
            "-": _primitive(lambda a, b: a - b, int, int),
            "<": _primitive(lambda a, b: "t" if a < b else (), int, int),
            "eq?": _primitive(lambda a, b: "t" if a == b else (), object, object),
            "pair?": _primitive(lambda a: "t" if isinstance(a, _Pair) else (), object),
            "cons": _primitive(_Pair, object, object),
            "car": _primitive(lambda pair: pair.car, _Pair),
            "cdr": _primitive(lambda pair: pair.cdr, _Pair),
            "set-car!": _primitive(lambda pair, x: setattr(pair, "car", x), _Pair, object),
            "set-cdr!": _primitive(lambda pair, x: setattr(pair, "cdr", x), _Pair, object),
            "list": lambda *values: _data(values),
        }
        if weak_pairs:
            self.globals["wcons"] = _primitive(lambda a, b: _Pair(a, b, True), object, object)

    def scope(self, name: str, scopes: _Scopes) -> dict[str, Any]:
        for scope in (*scopes, self.globals):
            if name in scope:
                return scope
        raise _LispError("unbound")

    def body(self, forms: list[Any], scopes: _Scopes, depth: int) -> Any:
        for form in forms[:-1]:
            self.value(form, scopes, depth + 1)
        return self.value(forms[-1], scopes, depth)

    def value(self, form: Any, scopes: _Scopes, depth: int) -> Any:
        def part(x: Any) -> Any:
            return self.value(x, scopes, depth + 1)

        if depth > 16:
            raise _LispError("depth")
        match form:
            case int() | ():
                return form
            case str():
                return self.scope(form, scopes)[form]
            case "quote", x:
                return _data(x)
            case "if", test, *branches:
                return self.value([*branches, ()][part(test) == ()], scopes, depth)
            case "begin", *forms:
                return self.body(forms, scopes, depth)
            case "or", *forms:
                for x in forms[:-1]:
                    if (result := part(x)) != ():
                        return result
                return self.value([(), *forms][-1], scopes, depth)
            case "lambda", names, *forms:
                return _Closure(names, forms, scopes)
            case "let", bindings, *forms:
                return self.body(forms, ({n: part(x) for n, x in bindings}, *scopes), depth)
            case "define", name, x:
                self.globals[name] = part(x)
                return name
            case "set!", name, x:
                self.scope(name, scopes)[name] = result = part(x)
                return result
        function, *values = map(part, form)
        if callable(function):
            return function(*values)
        if not isinstance(function, _Closure):
            raise _LispError("type")
        if len(values) != len(function.names):
            raise _LispError("arity")
        frame = dict(zip(function.names, values, strict=True))
        return self.body(function.body, (frame, *function.scopes), depth)

    def live(self) -> int:
        reached: set[_Pair | _Closure] = set()
        waiting = list(self.globals.values())
        while waiting:
            x = waiting.pop()
            if isinstance(x, (_Pair, _Closure)) and x not in reached:
                reached.add(x)
                if isinstance(x, _Pair):
                    waiting += [x.cdr] if x.weak else [x.car, x.cdr]
                else:
                    waiting += [value for scope in x.scopes for value in scope.values()]
        pairs = [x for x in reached if isinstance(x, _Pair)]
        for pair in pairs:
            if isinstance(pair.car, (_Pair, _Closure)) and pair.car not in reached:
                pair.car = ()
        return len(pairs)
