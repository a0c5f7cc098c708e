"""A macro processor in the manner of m4."""

import re
from collections import defaultdict

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_BUILT_IN = (
    "define pushdef popdef undefine defn ifdef ifelse shift len add index substr translit dnl"
)


def _source(r: Draw, *extra: str) -> str:
    def fill(slot: re.Match[str]) -> str:
        options = {
            "N": ["0", "1", "2", "-1", "12", "", "x"],
            "W": ["ab", "b", "banana", "[f]", "g", " a ", "[a,b]", "(a,b)", "[[g]]", ""],
            "B": ["$1", "$2$1", "<$*>", "$#", "g($@)", "[$0]", "$", "a,b", "shift($@)", "W"],
            "X": ["W", "W", "f(W,W)", "g(W)", "len(W)", "add(N,N)"],
            "T": [
                *("f", "f(X,X)", "g(X,W,W)", "ifelse(X,W,W,W)", "ifelse(N,N,W,N,N,W,W)", "W"),
                *("substr(W,N)", "substr(X,N,N)", "index(X,W)", "translit(W,an,N)", "defn([f])"),
                *("pushdef([f],[B])f(W)", "popdef([f])", "undefine([g])", "ifdef([g],W,W)"),
                *("dnl f\n", "# f\n", *extra),
            ],
        }
        return re.sub("[A-Z]", fill, r.choice(options[slot[0]]))

    return re.sub("[A-Z]", fill, "define([f],[B.B])define([g],[$2:N$1])T T;T T")


def _with_diversions(r: Draw) -> object:
    return _source(r, *["divert(N)W", "divert(N)divnum", "undivert(N,N)"] * 6)


@task(
    "expand-macros",
    tier=5,
    description="""
        ( addr u -- ) Print a text with its macros expanded, in the manner of m4. The input is read
        as tokens:
        - From `[` to its matching `]` is a quotation. It yields its inside, as it stands.
        - From `#` to the next newline, inclusive, or to the end, is a comment. It yields itself.
        - A name is a letter or `_` and all the letters, digits and `_` after it. It yields itself
          unless it is a macro.
        - Any other character yields itself.

        A macro is called, with the definition that it had when its name was read. If `(` comes
        directly next, arguments follow: at least one, though perhaps empty. For each, spaces and
        newlines are skipped, and then it is what the tokens yield, with macros called as usual, up
        to a `,` or `)` token that is not within `(` and `)` tokens of its own. What a call gives
        is put back at the front of the input, as plain characters, and read again. So it may join
        with what follows, or end an argument. The skipping is over once anything else is read.

        A defined macro gives its body with `$0` replaced by its name, `$1` to `$9` (one digit) by
        the arguments, `$#` by their number, `$*` by all of them with commas between, and `$@`
        likewise but each within `[` `]`. That happens inside quotations and comments too. Any
        other `$` stays. For every macro a missing argument is empty, and spare ones are ignored.
        Each name has a stack of definitions, of which the top one counts. These start with one:
        - `pushdef(n,body)` pushes one, `popdef(n)` drops the top one if any, `define(n,body)` does
          popdef and then pushdef, and `undefine(n)` drops them all. They give nothing.
        - `defn(n)` gives n's body within `[` `]` (a built-in's is empty), or nothing if n has none.
        - `ifdef(n,a,b)` gives a if n is a macro, or else b.
        - `ifelse(a,b,c,...)` gives nothing with fewer than three arguments, and c if a and b are
          the same text. Otherwise it drops those three: if three or more remain it starts again,
          and if not it gives the first that remains, if any.
        - `shift(...)` gives its arguments but the first, as `$@` would.
        - `len(s)` gives the length of s, and `add(i,j)` the sum, in decimal. A number is digits,
          perhaps after `-`, and fits in 32 bits. Any other text counts as 0.
        - `index(s,t)` gives where t first occurs in s, from 0, or -1. An empty t occurs at 0.
        - `substr(s,i,n)` gives s without its first i characters, cut to at most n if there is a
          third argument. A negative i or n counts as 0.
        - `translit(s,from,to)` gives s with each character that is in `from` replaced by the one at
          the place of its first occurrence in `to`, or dropped if `to` is too short.
        - `dnl` gives nothing, and discards the input through the next newline, or to the end.

        If the input ends within a quotation or arguments, print `<end>` and stop. If a call has its
        arguments and 40 calls have been carried out, print `<limit>` and stop. Either way what was
        yielded outside any arguments is printed first, but nothing of an unfinished quotation.
        The pending input, and the output with the pending arguments, each stay under 2000 bytes.
    """,
    examples=[
        "define([hi],[Hello, $1!])hi(you) [hi] hi",
        "define([n],3)ifelse(n,3,[add(n,1)],no) # n",
    ],
    edges=[
        "",
        "define([r],[ifelse($#,1,[[$1]],[r(shift($@)),[$1]])])r(a,[b,c],d)",
        "define([x],[.x])x",
        "a len(b,[c) d",
        "a [b[c] d",
        "a len(b",
        "define([a],[b])define([b_1Z],ok)a()_1Z a[]_1Z 1a 9b_1Z ]@`{ a#a",
        "define([f],[<$#:[$0]|$1|$9$10|$$1|$x$>$])f f() f (a) f( \n a ,(b, c),3,4,5,6,7,8,9)",
        "define([c],[ x,y])define([f],[$#<$1>])f(c) f([] a) f(#,)\n) f(a,define([f],no))f",
        "pushdef([a],1)pushdef([a],2)define([a],3)a popdef([a])a popdef([a])a popdef([a])a",
        "pushdef([len],1)len popdef([len])len(ab) pushdef([len],2)undefine([len])len(ab)",
        "ifelse(a)ifelse(a,a)|ifelse(a,b,c)|ifelse(a,b,c,d,e)|ifelse(a,b,c,d,e,f)|ifelse(,,y)",
        "index(abab,b) index(ab,) index(,) index(a,ab) substr(abc,1,) substr(abc,9) add(-,1x)",
        "translit(hello,lel,12) translit(abc,cab,x) add(-12,007) shift shift(a)shift(a,,[len])",
        "define([a],[len($1)])defn([a]) defn([b])defn([len]).dnl(x) y\nz dnl",
        *pinned(_source, 101, 104, 135, 175, 202),
    ],
    inputs=_source,
    limits=RowLimits(steps=4_000_000),
    faults=Faults(
        {
            ": m-define ( -- ) m-popdef m-pushdef ;": ": m-define ( -- )  m-pushdef ;",
            "argument-count 2 > if 3": "3 argument nip if 3",
            ">number nip nip if drop 0 then": ">number 2drop drop",
            "dup 1 > if argument put-text": "dup argument-count = if argument put-text",
            "peek bl = peek 10 = or while": "peek bl = while",
        },
        "add(12x,1)",
        'prints "13"',
    ),
    change=Change(
        "diversions",
        5,
        """
        Add diversions: buffers 1 to 9 that hold output back. What is yielded outside any arguments
        goes to the current diversion, at first 0, which is printed. Any number outside 0 to 9
        discards it. There are three more built-in macros:
        - `divert(i)` makes the number i the current diversion and gives nothing. `divnum` gives i.
        - `undivert(i,...)` gives nothing. At once, even within arguments, it empties each buffer
          named, in turn, into the current diversion, without reading the text again. It passes over
          the current one and numbers outside 1 to 9. With no `(`, it takes 1 to 9 in order.
        At the end of the input, print what buffers 1 to 9 hold, in order; but after `<end>` or
        `<limit>`, which are printed whatever the diversion, print nothing more.
        """,
        {
            ": built-in ( xt addr u -- )": """
                create diversions  9 buffer-size cell+ * allot   \\ each a length and text
                0 value diverted
                : held? ( n -- flag )  1 10 within ;
                : diversion ( n -- addr )  1- buffer-size cell+ * diversions + ;
                : deliver ( addr u -- )
                  diverted 0= if type exit then
                  diverted held? 0= if 2drop exit then
                  tuck diverted diversion dup @ + cell+ swap move  diverted diversion +! ;
                : release { n -- }
                  n held? n diverted <> and if
                    n diversion cell+ n diversion @ deliver  0 n diversion !
                  then ;
                : release-all ( -- )  10 1 do i release loop ;
                : m-divert ( -- )  1 number-argument to diverted ;
                : m-divnum ( -- )  diverted put-number ;
                : m-undivert ( -- )
                  argument-count 0= if release-all then
                  argument-count 0 ?do i 1+ number-argument release loop ;
                : built-in ( xt addr u -- )""",
            ": define-built-ins ( -- )": """
                : define-built-ins ( -- )
                ['] m-divert s" divert" built-in       ['] m-divnum s" divnum" built-in
                ['] m-undivert s" undivert" built-in""",
            "0 value shown \\ the output up to here is final": "",
            "begin peek while scan-token output-end to shown repeat ;": """
                begin peek while
                  scan-token  output-buffer put-since deliver  output-buffer to output-end
                repeat  0 to diverted release-all ;""",
            "output-buffer dup to output-end to shown": """
                output-buffer to output-end  0 to diverted
                10 1 do 0 i diversion ! loop""",
            "catch output-buffer shown over - type": "catch",
        },
        [
            "divert(2)two divert(1)one divert(0)zero ",
            "divert(9)[len]divert(1)a undivert(1,9)divnum divert(-1)b divnum divert()len(undivert)",
            "divert(3)a divert(10)b undivert(3)divert(1)c divert[]undivert()d",
            "divert(9)a divert(8)b undivert(0)divert(0)c ",
            "divert(1)a divert(0)b divert(2)c [",
            (
                "define([f],[$.<$*>])define([g],[$2:12$1])undefine([g]) "
                "undivert(,1);ifdef([g],[a,b],b) divert(x) a "
            ),
            *pinned(_with_diversions, 129),
        ],
        inputs=_with_diversions,
    ),
)
def expand_macros(change: str, text: str) -> Prints:
    names = _BUILT_IN + " divert divnum undivert" * bool(change)
    return Prints(_Processor(text, names.split()).output())


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"-?\d+", text) else 0


def _quoted(texts: list[str]) -> str:
    return ",".join(f"[{text}]" for text in texts)


class _StopError(Exception):
    pass


class _Processor:
    def __init__(self, text: str, built_in: list[str]) -> None:
        self.text, self.calls, self.diversion = text, 0, 0
        self.stacks: dict[str, list[str | None]] = defaultdict(list, {n: [None] for n in built_in})
        self.buffers: dict[int, str] = defaultdict(str)

    def output(self) -> str:
        try:
            while self.text:
                yielded = self.token()
                self.buffers[self.diversion] += yielded
        except _StopError as stop:
            return f"{self.buffers[0]}<{stop}>"
        return "".join(self.buffers[i] for i in range(10))

    def read(self, pattern: str) -> str:
        if not (match := re.match(pattern, self.text)):
            raise _StopError("end")
        self.text = self.text[match.end() :]
        return match[0]

    def token(self) -> str:
        token = self.read(r"#.*\n?|[A-Za-z_]\w*|.|\n")
        if token == "[":
            while token.count("[") > token.count("]"):
                token += self.read(r"[^]]*]")
            return token[1:-1]
        if not (token.isidentifier() and self.stacks[token]):
            return token
        body, arguments = self.stacks[token][-1], []
        separator = self.read(r"\(?")
        while separator in ("(", ","):
            self.read("[ \n]*")
            argument, depth = "", 0
            while depth or not self.text.startswith((",", ")")):
                depth += self.text.startswith("(") - self.text.startswith(")")
                argument += self.token()
            arguments.append(argument)
            separator = self.read(".")
        self.calls += 1
        if self.calls > 40:
            raise _StopError("limit")
        given = self.built_in(token, arguments) if body is None else _filled(body, token, arguments)
        self.text = given + self.text
        return ""

    def built_in(self, name: str, arguments: list[str]) -> str:
        a, b, c, *_ = *arguments, "", "", ""
        stack = self.stacks[a]
        match name:
            case "pushdef":
                stack.append(b)
            case "popdef" | "define":
                stack[-1:] = [b] * (name == "define")
            case "undefine":
                stack.clear()
            case "defn":
                return _quoted([body or "" for body in stack[-1:]])
            case "ifdef":
                return b if stack else c
            case "ifelse" if len(arguments) > 2:
                rest = arguments[3:]
                return c if a == b else self.built_in(name, rest) if rest[2:] else "".join(rest[:1])
            case "shift":
                return _quoted(arguments[1:])
            case "len" | "add" | "index" | "divnum":
                numbers = {"len": len(a), "add": _number(a) + _number(b), "index": a.find(b)}
                return str(numbers.get(name, self.diversion))
            case "substr":
                return a[max(_number(b), 0) :][: max(_number(c), 0) if arguments[2:] else None]
            case "translit":
                return a.translate({ord(old): c[b.find(old) :][:1] for old in b})
            case "dnl":
                self.read(".*\n?")
            case "divert":
                self.diversion = _number(a)
            case "undivert":
                for i in map(_number, arguments) if arguments else range(10):
                    if 1 <= i <= 9 and i != self.diversion:
                        self.buffers[self.diversion] += self.buffers.pop(i, "")
        return ""


def _filled(body: str, name: str, arguments: list[str]) -> str:
    values = {str(i): text for i, text in enumerate([name, *arguments])}
    values |= {"#": str(len(arguments)), "*": ",".join(arguments), "@": _quoted(arguments)}
    return re.sub(r"\$([\d#*@])", lambda match: values.get(match[1], ""), body)
