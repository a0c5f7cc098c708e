"""A Tiny BASIC. The oracle leaves the parsing of expressions to Python's `ast`."""

import ast
import functools
import math
import operator
import re
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)


def _program(r: Draw, *extra: str) -> str:
    def fill(slot: re.Match[str]) -> str:
        options = {
            "v": ["A", "B", "Z", "I", "@(I)", "@(19)"],
            "n": ["1", "2", "3", "-2", "7", "A", "B", "I", "Z"],
            "e": ["n", "n+n*n", "n-n-n", "(n+9)/2", "n%3", "v", "c", "n*900", "8/n"],
            "c": ["n<n", "n>n", "n=n", "n<>n", "n<=n OR n AND n", "n>=n"],
            "s": ["v = e", "v = e", "PRINT e;", 'PRINT "=",e', "PRINT e,", "READ v", *extra],
        }
        return re.sub("[vnecs]", fill, r.choice(options[slot[0]]))

    loop = r.choice(["1 TO 3", "n TO n", "3 TO 0 STEP -2", "0 TO 4 STEP 3"])
    lines = [
        f"10 {'TRAP 90' if extra else 's'}: A = n",
        f"20 FOR I = {loop}: s",
        f"30 IF c THEN s: {r.choice(['GOSUB 70', 'GOSUB 80', 'GOTO 50', 'NEXT', 'RESTORE'])}",
        f"40 s: {r.choice(['NEXT', 'NEXT I'])}",
        '50 PRINT A;" ";B,I;@(1): END',
        "60 DATA 4,-5,6: DATA 0",
        "70 FOR Z = 1 TO 2: s",
        "80 s: RETURN",
        *['90 PRINT "!";ERL;: RESUME'] * bool(extra),
    ]
    return re.sub("[vnecs]", fill, "\n".join(r.shuffled(lines)))


def _with_traps(r: Draw) -> object:
    return _program(r, "PRINT 9/(n-1)", "@(n*9) = n", "READ A,B,v")


@task(
    "run-basic",
    tier=5,
    description="""
        ( addr u -- ) Run a BASIC program. Each line of the text is a number (1 to 32767) and then
        statements parted by `:`. Lines run in order of number, however they come. A line replaces
        an earlier one of its number, and a number alone deletes it. The syntax is always right.
        Keywords and variables are capitals, and spaces are needed only between two letters.
        There are at most 1000 tokens.

        The variables `A` to `Z` and the elements `@(0)` to `@(19)` start at 0; another index is
        the error INDEX. An expression has those, numbers up to 32767 and parentheses. Operators,
        tightest first: unary `-`; `*` `/` `%`; `+` `-`; at most one of `=` `<>` `<` `>` `<=` `>=`,
        giving -1 or 0; `AND`; `OR`. The last two are bitwise. Operators of one level
        group from the left, and all operands are evaluated, left to right. `/` rounds towards
        zero, `%` is its remainder, and both give the error ZERO for a divisor of 0.
        A result outside -32768 to 32767 is OVERFLOW.

        Below, e is an expression, V a variable, and P a variable or element, whose index is
        evaluated and checked before its new value is found. Naming a missing line is the error
        LINE.
        - `P = e`. `GOTO e`. `END` stops, and so does running past the last line.
        - `PRINT` has expressions and "strings" (without newlines or quotes), with at least one `;`
          or `,` between each two, and perhaps some before or after. Numbers are printed without
          spaces. `;` prints nothing. `,` prints 1 to 8 spaces, to make the length of the output's
          line a multiple of 8. A newline follows unless the statement ends in `;` or `,`.
        - `IF e THEN` is followed by a statement. If e is 0, the whole rest of the line is skipped.
        - `GOSUB e` finds the line, pushes a frame and goes there. `RETURN` drops the frames down to
          and including the newest GOSUB's, and goes on after that statement; with none it is the
          error RETURN. GOSUBs and loops share a stack of 6 frames, and a seventh is STACK.
        - `FOR V = e TO e`, perhaps with `STEP e` (else 1), sets V, and only then evaluates the
          limit and step, once. Call a loop open if its frame is above every GOSUB's. If a loop on V
          is open, its frame and those above are dropped. Then it pushes a frame and goes on, so the
          body runs at least once.
        - `NEXT V` drops the frames above V's open loop, and `NEXT` takes the newest open loop; with
          no such loop it is the error NEXT. It adds the step to the variable (OVERFLOW leaves that
          unchanged). If that is then past the limit (below it for a negative step, otherwise
          above), the frame is dropped. If not, the run goes on after the FOR statement.
        - `DATA` lists numbers, each perhaps with `-`, parted by commas. Running it does nothing.
          `READ P, P, ...` gives each in turn the next item of all the DATA statements, wherever
          they stand, in order; with none left it is the error DATA. `RESTORE` goes back to the
          first item, and `RESTORE e` to the first in or after line e.

        Starting a statement when 100 have been started is the error BREAK. `IF e THEN` counts as
        one, and what follows it as another. An error stops the program: print a newline if the
        output's last line is not empty, then for instance `?ZERO IN 30`, with the statement's line,
        and a newline.
    """,
    examples=[
        '10 FOR I = 1 TO 3: PRINT I*I,: NEXT\n20 PRINT "done"',
        "20 PRINT A;: PRINT 1/B\n10 READ A, B\n30 DATA -7, 0",
    ],
    edges=[
        "1 FOR I=1 TO 1:FOR J=1 TO 5:NEXT I:NEXT",
        "",
        '9 PRINT 1\n5 PRINT "a: DATA 1";\n9 PRINT ,;2,,:PRINT\n7 END\n7\n8\n32767 READ A\n',
        "1 PRINT -7/2;-7%2;7%-2;--3;2+3*4;1 OR 2 AND 4;5 OR 3;6 AND 3;(1<2)+1;12345;1,2:PRINT 1%0",
        "1 A=-32767-1:PRINT A;A%-1;32766+1\n2 PRINT -A",
        "1 A=-32767-1:PRINT A/-1",
        "1 PRINT 1<1;1>1;1<=1;1>=1;1=1;1<>1;-32767-2",
        "1 FOR I=32766 TO 32767:PRINT I:NEXT",
        "1 A=A+1:IF A>46 THEN PRINT A;\n2 GOTO 1",
        "1 IF A<32 THEN A=A+1:GOTO 1\n2 PRINT 1\n3 PRINT 2\n4 PRINT 3\n5 PRINT 4",
        "1 PRINT 1;:FOR I=1 TO 2:GOSUB 1",
        "1 FOR I=1 TO 2:FOR J=1 TO 2:A=A+1:IF A<8 THEN GOTO 1\n2 NEXT I:PRINT I;J:NEXT J",
        "1 FOR I=1 TO 2:GOSUB 2\n2 NEXT I",
        "1 FOR I=1TO2:GOSUB 3:PRINT I:NEXT\n2 RETURN\n3 FOR I=I TO 9:FOR J=1 TO 2:RETURN",
        "1 I=9:FOR I=1 TO I+2 STEP I:PRINT I;:NEXT:FOR J=5 TO 1:PRINT J:NEXT:PRINT J",
        "1 FOR I=1 TO 2 STEP 0:PRINT I;:I=I+1:NEXT:FOR I=2 TO 1 STEP -1:PRINT I;:NEXT",
        "1 READ A,@(A):RESTORE 3:READ B:PRINT @(2);B:RESTORE 4\n2 DATA 2,-3:C=8\n3 C=1\n5 DATA 9",
        "1 IF 0 THEN DATA 5:PRINT 7\n2 READ A:PRINT A:READ B",
        "1 @(20)=1/0",
        "1 PRINT @(0);@(-1)",
        "1 GOSUB 1+2\n4 END",
        '1 PRINT "a"\n2 PRINT\n3 DATA 1,2:PRINT 3\n4 PRINT 4\n5 PRINT 5\n4\n6 PRINT 6',
        "1 FOR I=1 TO 2:FOR I=1 TO 1:NEXT:PRINT I:NEXT",
        "1 FOR I=1 TO 2:GOSUB 3\n2 END\n3 NEXT",
        "1 GOSUB 2\n2 A=A+1:PRINT A;:GOSUB 2",
    ],
    inputs=_program,
    limits=RowLimits(steps=9_000_000),
    faults=Faults(
        {
            "dup 1+ to frame-count frame { f }": "frame { f }",
            "[char] : of false to in-data endof": "[char] ; of false to in-data endof",
            "recurse negate in-range": "recurse negate",
            'begin s"  " print-text column 8 mod 0= until': (
                'begin column 8 mod while s"  " print-text repeat'
            ),
            "dup 0< if drop else to frame-count then": "dup 0< if drop else 1+ to frame-count then",
        },
        "10 PRINT ,1",
        'prints "1\\n"',
    ),
    change=Change(
        "traps",
        5,
        """
        Add error handlers. `TRAP e` makes line e the handler, and `TRAP 0` removes it. While there
        is one, an error other than BREAK prints nothing: it abandons its statement, keeping what
        that has done (a failed RETURN or NEXT drops no frame, except that NEXT's OVERFLOW comes
        after the dropping), and goes to the handler. From then until a `RESUME`, errors stop the
        program as usual. `RESUME` goes on after the statement that failed, or at the next line if
        that was an `IF e THEN`. With no error being handled it is the error RESUME, which can be
        trapped too. In expressions, `ERL` is the line of the last trapped error, at first 0.
        """,
        {
            "0 value column": """
                0 value column
                0 value trap-line
                0 value failed-line
                0 value failed-token   \\ the start of the statement, while its error is handled""",
            "location @ swap": """
                tok ERL of advance failed-line dup if number-of then endof
                  location @ swap""",
            ": statement ( -- ) token case": """
                : run-resume ( -- )
                  failed-token 0= if tok RESUME fault then
                  failed-line to line  failed-token to ip  0 to failed-token
                  token tok IF = if begin token while advance repeat else skip-statement then ;
                : statement ( -- )
                  token case
                  tok TRAP of advance expression dup if line-for then to trap-line endof
                  tok RESUME of run-resume endof""",
            ": run-statements ( -- )": """
                : guarded-statement ( -- )
                  ip ['] statement catch { start problem }
                  problem 0= if exit then
                  trap-line 0= failed-token or if problem fault then
                  line to failed-line  start to failed-token  trap-line enter-line ;
                : run-statements ( -- )""",
            "statement to-statement": "guarded-statement to-statement",
            "0 to statements-run": """
                0 to statements-run
                0 to trap-line  0 to failed-line  0 to failed-token""",
        },
        [
            '10 TRAP 30: PRINT 1/0: PRINT "on"\n20 END\n30 PRINT ERL: RESUME',
            "1 PRINT ERL:TRAP 3:IF 1/0 THEN PRINT 1:PRINT 2\n2 RESUME:TRAP 0\n3 PRINT ERL:RESUME",
            "1 TRAP 2:TRAP 5\n2 PRINT ERL;1/0",
            "1 TRAP 3:FOR I=1 TO 2:RETURN:IF I THEN GOTO 9:NEXT\n2 GOTO 2\n3 PRINT I:RESUME",
            *pinned(_with_traps, 243),
        ],
        inputs=_with_traps,
    ),
)
def run_basic(change: str, text: str) -> Prints:
    basic = _Basic(text)
    for count in range(101):
        if basic.at >= len(basic.code):
            break
        start, (line, statement) = basic.at, basic.code[basic.at]
        basic.at += 1
        try:
            if count == 100:
                raise _BasicError("BREAK")
            basic.run(line, statement)
        except _BasicError as error:
            if basic.handler is None or basic.resumption is not None or count == 100:
                return Prints(basic.output + "\n" * bool(basic.column()) + f"?{error} IN {line}\n")
            basic.resumption = basic.after(line) if statement.endswith("THEN") else start + 1
            basic.at, basic.memory["ERL"] = basic.handler, line
    return Prints(basic.output)


class _BasicError(Exception):
    pass


_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: int(a / b),
    ast.Mod: lambda a, b: int(math.fmod(a, b)),
    ast.And: operator.and_,
    ast.Or: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.GtE: operator.ge,
}
_IN_PYTHON = {"<>": "!=", "=": "==", "AND": " and ", "OR": " or ", "@": "element"}


def _parsed(text: str) -> ast.expr:
    python = re.sub("[<>=]+|AND|OR|@", lambda m: _IN_PYTHON.get(m[0], m[0]), text)
    return ast.parse(python.strip(), mode="eval").body


def _in_range(n: int) -> int:
    if not -32768 <= n <= 32767:
        raise _BasicError("OVERFLOW")
    return n


class _Basic:
    def __init__(self, text: str) -> None:
        lines = {int(number): rest for number, rest in re.findall(r"(?m)^(\d+)(.*)", text)}
        self.code = [
            (number, statement.strip())
            for number in sorted(lines)
            for statement in re.findall(r' *IF.*?THEN|(?:"[^"]*"|[^:])+', lines[number])
            if statement.strip()
        ]
        self.data = self.items(0)
        self.at, self.output = 0, ""
        self.memory: dict[object, int] = {}
        self.frames: list[tuple[object, int, int, int]] = []
        self.handler: int | None = None
        self.resumption: int | None = None

    def items(self, start: int) -> list[int]:
        statements = [s for _, s in self.code[start:] if s.startswith("DATA")]
        return [int(item) for s in statements for item in s[4:].replace(" ", "").split(",")]

    def column(self) -> int:
        return len(self.output.rpartition("\n")[2])

    def after(self, line: int) -> int:
        return sum(number <= line for number, _ in self.code)

    def start_of(self, text: str) -> int:
        line = self.value(text)
        if self.after(line) == self.after(line - 1):
            raise _BasicError("LINE")
        return self.after(line - 1)

    def place(self, node: Any) -> object:
        if isinstance(node, ast.Name):
            return node.id
        if (index := self.value(node.args[0])) not in range(20):
            raise _BasicError("INDEX")
        return index

    def value(self, node: str | ast.expr) -> int:
        match node:
            case str():
                return self.value(_parsed(node))
            case ast.Constant(int(n)):
                return n
            case ast.UnaryOp(_, operand):
                return _in_range(-self.value(operand))
            case ast.BoolOp(logic, operands):
                return functools.reduce(_OPERATORS[type(logic)], map(self.value, operands))
            case ast.Compare(left, [relation], [right]):
                return -int(_OPERATORS[type(relation)](self.value(left), self.value(right)))
            case ast.BinOp(left, sign, right):
                a, b = self.value(left), self.value(right)
                if b == 0 and isinstance(sign, (ast.Div, ast.Mod)):
                    raise _BasicError("ZERO")
                return _in_range(_OPERATORS[type(sign)](a, b))
        return self.memory.get(self.place(node), 0)

    def push(self, variable: object, limit: int = 0, step: int = 0) -> None:
        if len(self.frames) == 6:
            raise _BasicError("STACK")
        self.frames.append((variable, self.at, limit, step))

    def open_loops(self) -> dict[object, int]:
        loops: dict[object, int] = {}
        for i, (variable, *_) in enumerate(self.frames):
            loops = loops | {variable: i, "": i} if variable else {}
        return loops

    def run(self, line: int, statement: str) -> None:
        keyword = re.findall("^[A-Z]*", statement)[0]
        rest = statement.removeprefix(keyword).strip()
        match keyword:
            case "PRINT":
                for item in filter(str.strip, re.findall(r'"[^"]*"|[;,]|[^";,]+', rest)):
                    fixed = {'"': item[1:-1], ";": "", ",": " " * (8 - self.column() % 8)}
                    self.output += fixed[item[0]] if item[0] in fixed else str(self.value(item))
                self.output += "" if rest.endswith((";", ",")) else "\n"
            case "IF":
                self.at = self.at if self.value(rest.removesuffix("THEN")) else self.after(line)
            case "GOTO":
                self.at = self.start_of(rest)
            case "GOSUB":
                target = self.start_of(rest)
                self.push(None)
                self.at = target
            case "RETURN":
                calls = [i for i, frame in enumerate(self.frames) if frame[0] is None]
                if not calls:
                    raise _BasicError("RETURN")
                self.at, self.frames = self.frames[calls[-1]][1], self.frames[: calls[-1]]
            case "FOR":
                _, first, last, step, *_ = *re.split("^. *=|TO|STEP", rest), "1"
                self.memory[rest[0]] = self.value(first)
                limit, stride = self.value(last), self.value(step)
                self.frames = self.frames[: self.open_loops().get(rest[0])]
                self.push(rest[0], limit, stride)
            case "NEXT":
                if rest not in self.open_loops():
                    raise _BasicError("NEXT")
                del self.frames[self.open_loops()[rest] + 1 :]
                variable, body, limit, stride = self.frames[-1]
                n = self.memory[variable] = _in_range(self.memory[variable] + stride)
                if n < limit if stride < 0 else n > limit:
                    self.frames.pop()
                else:
                    self.at = body
            case "READ":
                for name in rest.split(","):
                    place = self.place(_parsed(name))
                    if not self.data:
                        raise _BasicError("DATA")
                    self.memory[place] = self.data.pop(0)
            case "RESTORE":
                self.data = self.items(self.start_of(rest) if rest else 0)
            case "END":
                self.at = len(self.code)
            case "TRAP":
                self.handler = self.start_of(rest) if self.value(rest) else None
            case "RESUME":
                if self.resumption is None:
                    raise _BasicError("RESUME")
                self.at, self.resumption = self.resumption, None
            case _ if keyword != "DATA":
                name, _, formula = statement.partition("=")
                place = self.place(_parsed(name))
                self.memory[place] = self.value(formula)
