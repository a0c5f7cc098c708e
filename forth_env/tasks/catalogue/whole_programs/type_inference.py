"""Hindley-Milner type inference. The oracle substitutes, where the reference keeps levels."""

import itertools
import re
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)


def _program(r: Draw, *extra: str) -> str:
    def expression(depth: int, names: list[str]) -> str:
        if depth == 0:
            return r.choice([*names, *names, *names, r.choice(["1", "true", "nil", "fst", "tl"])])
        new = r.choice("fguv")
        shape = r.choice(
            [
                *("E E", "E E", "E, E", "E, E", "E : nil", "E : E", "E = E", "E + 2", "hd E"),
                *("\\N. B", "\\N. B", "let N = E in B", "let N w = (w, E) in (N 1, B)"),
                *("let rec N w = B in N", "if E then E else E", "snd E", *extra),
            ]
        )

        def fill(slot: re.Match[str]) -> str:
            inner = r.between(depth // 2, depth - 1) if depth > 1 else 0
            return expression(inner, names + [new] * 2 * (slot[0] == "B"))

        return f"({re.sub('[EB]', fill, shape).replace('N', new)})"

    return "\n".join(f"\\x y z. {expression(r.between(1, 3), list('xyz'))};" for _ in range(3))


@task(
    "infer-types",
    tier=5,
    description=r"""
        ( addr u -- ) The text is a series of expressions of a small ML, each followed by `;`. For
        each, on its own, print a line with its most general Hindley-Milner type. If any part uses a
        name that is not in scope there, print `unbound`; otherwise, if it has no type (a type
        cannot contain itself), print `mismatch`.

        The syntax is always right. Spaces and newlines part tokens. A NUMBER is 1 to 8 digits. A
        NAME is a lower-case letter and up to 7 more letters and digits, other than `let rec in if
        then else`. Here { } means any number of times and [ ] means optional:

            expr = "\" NAME {NAME} "." expr
                 | "let" ["rec"] NAME {NAME} "=" expr "in" expr
                 | "if" expr "then" expr "else" expr
                 | cons ["=" cons]
            cons = sum [":" cons]
            sum  = app {"+" app}
            app  = atom {atom}
            atom = NUMBER | NAME | "(" expr ")" | "(" expr "," expr ")"

        `\x y. e` is the function `\x. \y. e`, `f x y` is `(f x) y`, and `let f x = e` is
        `let f = \x. e`. Inner names hide outer ones. A function's parameter has one type in all its
        uses. A name bound by `let` is polymorphic after `in`, in every type variable that does not
        occur in the type of an enclosing parameter or of a `let rec` name that is still being
        defined. Only with `rec` is the name in scope in its own definition, where it has one type.

        A NUMBER is an int, and `+` takes and gives ints. `=` takes two of one type and gives a
        bool. `x : y` puts an `a` before an `a list`, and gives an `a list`. `if` takes a bool and
        two branches of one type, which it gives. `(x, y)` is a pair, `a * b`. These polymorphic
        names are in scope at first: `true : bool`, `false : bool`, `nil : a list`,
        `hd : a list -> a`, `tl : a list -> a list`, `fst : a * b -> a` and `snd : a * b -> b`.

        Print types spaced as above. Name the variables by first appearance in the line: `a` to `z`,
        then `a1` to `z1`, and so on. Use parentheses only round a function that is left of `->`,
        and round a function or pair that is part of a pair or the element of a list.
        A test has at most 300 tokens, and no type has more than 100 parts.
    """,
    examples=[
        "\\f g x. f (g x);\nlet id x = x in (id 1, id true : nil);",
        "\\x. x x;\n1 + y;",
    ],
    edges=[
        "",
        "let rec map f l = if l = nil then nil else f (hd l) : map f (tl l) in map;",
        "\\f. (f 1, f true); \\x. let y = x in (y 1, y true); \\x. let f y = x y in (f 1, f);",
        "let rec f x = (f 1, f true) in f; let f x = f x in f; let rec f x = f in 1;",
        "let rec f x = x in (f 1, f false); let rec x = 1 : x in x; let rec f x = f x in f;",
        "(1 + true, zz); (\\x. x, x); (let y = 1 in y, y); let hd = 09 in hd; hd; \\x x. x;",
        "((1, 2), (fst, nil : nil)); (1, true) : nil; snd : nil; \\p. fst p + 1 : snd p = nil;",
        "if 1 then 2 else 3; if true then 1 else nil; true + 1; 1 : 2; 1 + 2 + 3 : 4 : nil;",
        "\\a b c d e f g h i j k l m n o p q r s t u v w x y z inner iffy1234. (inner, a);",
        "\\x. let f = let g y = (x, y) in g in (f 1, f true); \\x. x = (1, x); \\x. x = (x, 1);",
        "let f x = let g = x in g in (f 1, f nil); \\x. let y = x in let z = y in z;",
        *pinned(_program, 152),
    ],
    inputs=_program,
    limits=RowLimits(steps=4_000_000),
    faults=Faults(
        {
            "t rank @ unknown rank @ min t rank !": "t rank @ unknown rank @ min unknown rank !",
            "true t parts ?do unknown i @ recurse and": "true t parts ?do drop unknown i @ recurse",
            "parameters unify undeclare": "parameters 2drop undeclare",
            '."  * " t right @ a-list': '."  * " t right @ a-pair',
            "int unify application int unify int": "application int unify",
        },
        "(1, (2, 3));",
        'prints "int * int * int\\n"',
    ),
    change=Change(
        "references",
        5,
        r"""
        Add the type `a ref`, which prints like a list's, and the names `ref` (a -> a ref), `get`
        (a ref -> a) and `set` (a ref -> a -> a). To keep that sound, a `let` makes its name
        polymorphic only if what it binds is a value: a NUMBER, a NAME, a function (`\`, or a `let`
        with parameters), a pair of values, `x : y` of values, or a value in parentheses. Any other
        form, even a whole `let ... in ...`, is not. The name then has one type in all its uses, and
        counts as an enclosing parameter for each `let` in its scope.
        """,
        {
            "3 constant a-list": "3 constant a-ref\n4 constant a-list",
            "4 constant a-pair": "5 constant a-pair",
            "5 constant a-function": "6 constant a-function",
            "0 value unbound": "0 value unbound\n0 value computes   \\ what was read is no value",
            ": applied ( function argument -- result ) fresh": """
                : computing ( -- )  true to computes ;
                : applied ( function argument -- result )  computing fresh""",
            "bool tok true declare": """
                a 0 a-ref node { box }
                a box arrow tok ref declare
                box a arrow tok get declare
                box a a arrow arrow tok set declare
                bool tok true declare""",
            "application int unify int": "application int unify  int computing",
            "construction unify bool": "construction unify bool computing",
            "swap recurse arrow undeclare": (
                "computes >r  swap recurse arrow undeclare  r> to computes"
            ),
            "dup expression unify ;": "dup expression unify computing ;",
            "let-level 1+ to let-level": "let-level 1+ to let-level  false to computes",
            "dup generic relevel": "dup computes if let-level else generic then relevel",
            "advance expression undeclare": "advance expression  undeclare computing",
            "a-list of t left @": """
                a-ref of t left @ a-list recurse ."  ref" endof
                  a-list of t left @""",
        },
        [
            "let r = ref nil in (set r (1 : nil), r);",
            "let r = ref nil in let s = r in (1 : get s, true : get s); (ref fst, ref nil : nil);",
            "let p = (nil, \\x. hd x) in (p, p); let p = (hd nil, \\x. x) in (p, p);",
            "let p = (nil, 1 + 1) in (p, p); let p = (nil, 1 = 1) in (p, p); ref (ref (1, 2));",
            "let p = let q = nil in q in (p, p); let p = if true then nil else nil in (p, p);",
            "(hd nil, let p = (nil) : nil in (p, p)); let f x = ref x in (f 1, f true);",
        ],
        inputs=lambda r: _program(
            r, "ref E", "get E", "set E E", *["let N = E in (N, (N, B))"] * 4
        ),
    ),
)
def infer_types(change: str, text: str) -> Prints:
    lines = []
    for source in text.split(";")[:-1]:
        tree = _expression([";", *reversed(re.findall(r"\w+|\S", source))])
        lines.append(_Inference(references=bool(change)).verdict(tree))
    return Prints("".join(f"{line}\n" for line in lines))


# A type is a variable's number, or a tuple of a name and parts.
_Type = Any
_Scope = dict[str, tuple[set[int], _Type]]
_INT, _BOOL, _LIST, _REF = ("int",), ("bool",), ("list", 0), ("ref", 0)
_BUILT_IN = {
    "true": _BOOL,
    "false": _BOOL,
    "nil": _LIST,
    "hd": ("->", _LIST, 0),
    "tl": ("->", _LIST, _LIST),
    "fst": ("->", ("*", 0, 1), 0),
    "snd": ("->", ("*", 0, 1), 1),
    "+": ("->", _INT, ("->", _INT, _INT)),
    "=": ("->", 0, ("->", 0, _BOOL)),
    ":": ("->", 0, ("->", _LIST, _LIST)),
    ",": ("->", 0, ("->", 1, ("*", 0, 1))),
    "if": ("->", _BOOL, ("->", 0, ("->", 0, 0))),
}
_REFERENCES = {"ref": ("->", 0, _REF), "get": ("->", _REF, 0), "set": ("->", _REF, ("->", 0, 0))}


def _call(function: Any, *arguments: Any) -> Any:
    return _call(("call", function, arguments[0]), *arguments[1:]) if arguments else function


def _function(tokens: list[str]) -> Any:
    name = tokens.pop()
    return _expression(tokens) if name in ".=" else ("function", name, _function(tokens))


def _expression(tokens: list[str], operators: str = "=:+") -> Any:
    token = tokens.pop()
    if token == "\\":
        return _function(tokens)
    if token == "let":
        kind = tokens.pop() if tokens[-1] == "rec" else "let"
        name, value, _ = tokens.pop(), _function(tokens), tokens.pop()
        return kind, name, value, _expression(tokens)
    if token == "if":
        test, _, yes, _ = _expression(tokens), tokens.pop(), _expression(tokens), tokens.pop()
        return _call("if", test, yes, _expression(tokens))
    tree = _atom(token, tokens)
    while tokens[-1] not in ("in", "then", "else", *"=:+,);"):
        tree = _call(tree, _atom(tokens.pop(), tokens))
    while tokens[-1] in operators:
        operator = tokens.pop()
        tree = _call(operator, tree, _expression(tokens, "" if operator == "+" else ":+"))
    return tree


def _atom(token: str, tokens: list[str]) -> Any:
    if token != "(":
        return token
    tree = _expression(tokens)
    return _call(",", tree, _atom("(", tokens)) if tokens.pop() == "," else tree


def _is_value(tree: Any) -> bool:
    match tree:
        case "call", ("call", "," | ":", first), second:
            return _is_value(first) and _is_value(second)
    return isinstance(tree, str) or tree[0] == "function"


def _variables(t: _Type) -> set[int]:
    return {t} if isinstance(t, int) else {v for part in t[1:] for v in _variables(part)}


def _substituted(t: _Type, types: dict[int, _Type]) -> _Type:
    if isinstance(t, int):
        return _substituted(types[t], types) if t in types else t
    return t[0], *(_substituted(part, types) for part in t[1:])


def _shown(t: _Type, names: dict[int, int], enclosed: tuple[str, ...] = ()) -> str:
    if isinstance(t, int):
        lap, letter = divmod(names.setdefault(t, len(names)), 26)
        return f"{chr(97 + letter)}{lap or ''}"
    if t[0] == "->":
        text = f"{_shown(t[1], names, ('->',))} -> {_shown(t[2], names)}"
    else:
        parts = [_shown(part, names, ("->", "*")) for part in t[1:]]
        text = " ".join([*parts[:1], t[0], *parts[1:]])
    return f"({text})" if t[0] in enclosed else text


class _Inference:
    def __init__(self, references: bool) -> None:
        self.references, self.mismatched = references, False
        self.solved: dict[int, _Type] = {}
        self.numbers = itertools.count(2)

    def verdict(self, tree: Any) -> str:
        known = _BUILT_IN | _REFERENCES if self.references else _BUILT_IN
        try:
            t = self.infer(tree, {name: ({0, 1}, t) for name, t in known.items()})
        except KeyError:
            return "unbound"
        return "mismatch" if self.mismatched else _shown(_substituted(t, self.solved), {})

    def unify(self, a: _Type, b: _Type) -> None:
        a, b = _substituted(a, self.solved), _substituted(b, self.solved)
        a, b = (b, a) if isinstance(b, int) else (a, b)
        if isinstance(a, int) and a not in _variables(b):
            self.solved[a] = b
        elif isinstance(a, tuple) and a[0] == b[0]:
            for parts in zip(a[1:], b[1:], strict=True):
                self.unify(*parts)
        elif a != b:
            self.mismatched = True

    def infer(self, tree: Any, scope: _Scope) -> _Type:
        new = next(self.numbers)
        match tree:
            case str() if tree.isdigit():
                return _INT
            case str():
                generic, t = scope[tree]
                return _substituted(t, {v: next(self.numbers) for v in generic})
            case "function", name, body:
                return "->", new, self.infer(body, scope | {name: (set(), new)})
            case "call", function, argument:
                self.unify(self.infer(function, scope), ("->", self.infer(argument, scope), new))
                return new
        kind, name, value, body = tree
        self.unify(new, self.infer(value, scope | {name: (set(), new)} if kind == "rec" else scope))
        t = _substituted(new, self.solved)
        generic = _variables(t) if _is_value(value) or not self.references else set()
        for own, other in scope.values():
            generic -= _variables(_substituted(other, self.solved)) - own
        return self.infer(body, scope | {name: (generic, t)})
