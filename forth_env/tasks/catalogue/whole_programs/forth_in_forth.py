"""A threaded Forth whose memory and compiled code are open to the programs that it runs."""

import re
from ctypes import c_int16
from dataclasses import dataclass

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram

task = WholeProgram(__file__)

_PRIMITIVES = """
    exit lit branch 0branch , (does) dup drop swap over >r r> + - * and < 0= @ ! . here execute
    ' create immed : ] [ ; literal postpone recurse does> if else then begin until
"""


def _program(r: Draw, *extra: str) -> str:
    def fill(slot: re.Match[str]) -> str:
        options = {
            "N": ["0", "1", "2", "-3", "7", "300", "32767"],
            "S": [
                *("N +", "N -", "dup *", "N and", "N <", "0=", "dup .", "N over - swap drop"),
                *("N >r 1 + r> +", "dup if S else S then", "[ N N + ] literal +", *extra),
            ],
            "D": [
                ": g f S ;",
                ": g 2 begin swap f swap 1 - dup 0= until drop ;",
                ": k create , does> @ + S ; N k g",
                ": m postpone dup postpone if ; immed : g m f then ;",
                ": g dup 3 and if 1 - recurse S then ;",
                ": f f S ; : g [ ' f ] literal execute ;",
            ],
            "L": ["here .", "' g @ . ' g 2 + @ .", "N g g .", "drop", "N ' f 2 + ! N f ."],
        }
        return re.sub("[A-Z]", fill, r.choice(options[slot[0]]))

    return re.sub("[A-Z]", fill, ": f S S ;\nD\nN g .\nL")


@task(
    "run-forth",
    tier=5,
    description="""
        ( addr u -- ) Run a program in a small guest Forth, line by line. After each line print `ok`
        and a newline. An error prints instead `?`, its name and a newline; it abandons the line,
        empties both stacks and stops compiling. All else that was done stays, and carries over.

        The guest's values are signed 16-bit, and wrap. Its memory is 1000 cells, at addresses 0 to
        999, all 0 at first; using another is the error `address`. `here` starts at 100. To lay a
        value is to store it at `here` and then add 1 to `here`. The data and return stacks hold 12
        each: the errors are `full` and `empty`. A word takes its data operands before all else.

        Words of 1 to 8 characters are parted by spaces. Each is looked up, newest first, with case
        mattering. If found, its token is laid when compiling, unless it is immediate; otherwise it
        is run. If not found, it must be decimal digits, perhaps after `-`, or else is the error
        `unknown`. A number is pushed, or when compiling, 2 and the number are laid.

        To run a token: set ip to 0 and perform it; then while ip is not 0, fetch the cell at ip,
        add 1 to ip, and perform that. To call a is to push ip on the return stack and set ip to a.
        Performing a 201st token in one line is the error `limit`. The tokens from 1 up are the
        primitives below. For a token t from 100 up, fetch c from t. If c is 0, call t+1. Otherwise
        push t+1, and unless c is -1, call c. Any other token is the error `address`.

        1 `exit` pops ip from the return stack. 2 `lit` pushes the cell at ip and steps over it.
        3 `branch` sets ip to the cell at ip. 4 `0branch` pops a value, fetches the cell at ip, and
        goes there if the value is 0, or else steps over it. 5 `,` lays a value. 6 `(does)` stores
        ip at the address that is the newest word's token, and then does `exit`.
        7 to 22, as in Forth: `dup drop swap over >r r> + - * and < 0= @ ! . here`. True is -1, and
        `.` prints signed decimal and a space. 23 `execute` pops a token and performs it, which
        counts as one more.
        Some of the rest read the line's next word; with none left that is the error `name`, and
        looking it up in vain is `unknown`. 24 `'` pushes that word's token. 25 `create` reads a
        name, lays -1, and adds a word whose token is the address of that cell. 26 `immed` makes the
        newest word immediate (tests use it only after defining one). 27 `:` is like `create` but
        lays 0, starts compiling, and hides the word, which still counts as the newest. It stays
        hidden for good if an error or another `:` comes before `;`. 28 `]` starts compiling.
        These are immediate, and work whether compiling or not: 29 `[` stops compiling. 30 `;` lays
        1, reveals the word of the last `:` and stops compiling. 31 `literal` lays 2 and a popped
        value. 32 `postpone` reads a word and lays its token if it is immediate, or else 2, its
        token and 5. 33 `recurse` lays the newest word's token. 34 `does>` lays 6. 35 `if` lays 4,
        pushes `here` and lays 0. 36 `else` pops a, lays 3, pushes `here`, lays 0 and stores `here`
        at a. 37 `then` pops a and stores `here` at a. 38 `begin` pushes `here`. 39 `until` pops a,
        and lays 4 and a. A test defines at most 100 words.
    """,
    examples=[
        ": sq dup * ;\n200 sq . here .\n1 + .",
        ": con create , does> @ ;\n7 con k k .\n' k . ' k @ .",
    ],
    edges=[
        "-32768 . 32767 -2 - .",
        "",
        "\n1 2\n- . 65537 . -32769 . -0 . 007 . -32768 1 - . 1 1 < . -1 0 < . 12 10 and .\n\n",
        "1 DUP\n.\n1x\n--1\n'\n' zz\n:\ncreate\nhere . : 5 6 ; 5 . : a postpone",
        "1 2 3 4 5 6 7 8 9 10 11 12 .\n12 13\n: r dup . 1 + recurse ; 1 r\nr>\n5 >r\nr> .",
        "9 999 ! 999 @ . 0 @ .\n1000 @\n1 -1 !\n0 execute\n42 execute\n99 execute\n1000 execute",
        ": l begin 1 - dup 0= until ; 33 l .\n32 l 1 dup dup dup dup dup dup . .\n32 l . here .",
        ": a 1 ; : a a 2 zz ;\na . ; a . here .\n: b [ : c 3 ; c . b",
        ": c dup if 1 else 2 then begin until ; 103 @ . 106 @ . 107 @ . 111 @ . here .\n0 c .",
        ": e postpone then postpone + ; immed : u if 1 e ; 101 @ . 103 @ . 104 @ . 4 1 u .",
        ": s r> dup 1 + >r @ ; : t s [ 42 , ] . ; t\n: v r> drop ; : w 1 . v 2 . ; w 3 .",
        ": d does> @ . does> drop 0 . ; create x 5 , d x x\n' until . ' ' . 8 7 execute . .",
        "7 0 ! lit .\n] 5 [ here . 100 @ . 101 @ .\nexit\nrecurse 102 @ .\n: y\n4 ;\ny .",
        ": l begin 1 - dup 0= until ;\n39 l dup . .\n39 l dup dup . .\n99 l\n1 .",
        "create v 7 , v . v @ . ' v @ . 1 2 over . . .\n: h if [ here 1 - @ . . ] ;",
    ],
    inputs=_program,
    limits=RowLimits(steps=6_000_000),
    faults=Faults(
        {
            "false to is-compiling 0 to unfinished ;": "false to is-compiling ;",
            "negative if negate then wrapped": "wrapped negative if negate then",
            "pop2 - result": "pop2 - push",
            "0 data-stack ! 0 return-stack !": "0 data-stack !",
            "swap 1+ push dup -1 = if drop": "swap 1+ push  dup 0< ip 0= or if drop",
        },
        "32767 -1 - .",
        'prints "32768 ok\\n"',
    ),
    change=Change(
        "exceptions",
        5,
        """
        Add the primitives 40 `catch` and 41 `throw`. `catch` pops a token, notes ip and the depths
        of both stacks, and runs the token as the outer interpreter would, from an ip of 0. If that
        ends well, it restores ip and pushes 0. `throw` pops n, and does nothing if n is 0.
        Otherwise the innermost running `catch` restores ip and both depths, and pushes n. A stack
        that grows back shows what those places last held, so `drop` leaves its value there. With no
        `catch` running it is the error `throw`. `catch` also catches every error but `limit`, with
        n = -1, and then nothing is printed or emptied and compiling does not stop.
        Words that rearrange the stack take all their operands and push their results.
        """,
        {
            "entries-end to primitives-end": """
                0 value thrown
                : guarded ( -- )
                  pop ip data-stack @ return-stack @ { token old-ip data-depth return-depth }
                  token ['] run-token catch { problem }
                  old-ip to ip
                  problem 0= if 0 push exit then
                  drop  problem tok limit = if problem throw then
                  data-depth data-stack !  return-depth return-stack !
                  problem tok throw = if thrown else -1 then push ;
                ' guarded primitive catch
                :noname  pop ?dup if to thrown tok throw throw then ; primitive throw
                entries-end to primitives-end""",
        },
        [
            ": t 5 throw ;\n1 ' t catch . .",
            "0 throw 1 .\n2 throw\n: t drop drop 9 3 throw ; 1 2 ' t catch . . .\n' drop catch .",
            ": a 1 throw ; : b 103 104 drop drop 100 catch 1 + throw ; ' b catch . 1 ' dup catch .",
            ": l begin 0 until ; ' l catch\n: r recurse ; ' r catch . 0 catch . ' ' catch zz .",
            (
                ": f 1 over - swap drop 2 >r 1 + r> + ;\n: k create , does> @ + dup * ; 2 k g\n"
                "1 g .\n' g @ . ' g 2 + @ ."
            ),
        ],
        inputs=lambda r: _program(
            r, "dup 1 and throw", "dup @ +", "[ ' dup ] literal catch + +"
        ).replace(" g .", " ' g catch . ."),
    ),
)
def run_forth(change: str, text: str) -> Prints:
    guest = _Guest(_PRIMITIVES.split() + ["catch", "throw"] * bool(change))
    for line in text.splitlines():
        guest.unread, guest.steps = line.split(), 0
        try:
            while guest.unread:
                guest.interpret(guest.unread.pop(0))
            guest.output += "ok\n"
        except _GuestError as error:
            guest.output += f"?{error.args[0]}\n"
            guest.data.depth = guest.returns.depth = 0
            guest.compiling, guest.unfinished = False, None
    return Prints(guest.output)


class _GuestError(Exception):
    pass


@dataclass
class _Word:
    name: str
    token: int
    immediate: bool = False
    hidden: bool = False


class _Stack:
    def __init__(self) -> None:
        self.places, self.depth = [0] * 12, 0

    def push(self, *values: int) -> None:
        for value in values:
            if self.depth == 12:
                raise _GuestError("full")
            self.places[self.depth] = c_int16(value).value
            self.depth += 1

    def pop(self) -> int:
        if self.depth == 0:
            raise _GuestError("empty")
        self.depth -= 1
        return self.places[self.depth]


def _checked(address: int) -> int:
    if not 0 <= address < 1000:
        raise _GuestError("address")
    return address


class _Guest:
    def __init__(self, primitives: list[str]) -> None:
        self.primitives = dict(enumerate(primitives, 1))
        self.words = [_Word(name, i, 29 <= i <= 39) for i, name in self.primitives.items()]
        self.memory, self.here, self.ip, self.steps = [0] * 1000, 100, 0, 0
        self.data, self.returns, self.compiling, self.output = _Stack(), _Stack(), False, ""
        self.unread: list[str] = []
        self.unfinished: _Word | None = None

    def lay(self, *values: int) -> None:
        for value in values:
            self.memory[_checked(self.here)] = c_int16(value).value
            self.here += 1

    def inline(self) -> int:
        self.ip += 1
        return self.memory[_checked(self.ip - 1)]

    def name(self) -> str:
        if not self.unread:
            raise _GuestError("name")
        return self.unread.pop(0)

    def find(self, name: str) -> _Word:
        for word in reversed(self.words):
            if word.name == name and not word.hidden:
                return word
        raise _GuestError("unknown")

    def interpret(self, name: str) -> None:
        if re.fullmatch(r"-?\d+", name) and all(w.name != name or w.hidden for w in self.words):
            if self.compiling:
                self.lay(2, int(name))
            else:
                self.data.push(int(name))
        else:
            word = self.find(name)
            (self.lay if self.compiling and not word.immediate else self.run)(word.token)

    def run(self, token: int) -> None:
        self.ip = 0
        self.perform(token)
        while self.ip:
            self.perform(self.inline())

    def perform(self, token: int) -> None:
        self.steps += 1
        if self.steps > 200:
            raise _GuestError("limit")
        if token in self.primitives:
            (self.compile if 24 <= token <= 39 else self.compute)(self.primitives[token])
            return
        code = self.memory[_checked(token if token >= 100 else -1)]
        if code:
            self.data.push(token + 1)
        if code != -1:
            self.returns.push(self.ip)
            self.ip = code or token + 1

    def compute(self, name: str) -> None:
        push, pop = self.data.push, self.data.pop
        match name:
            case "exit" | "(does)":
                if name == "(does)":
                    self.memory[self.words[-1].token] = self.ip
                self.ip = self.returns.pop()
            case "lit":
                push(self.inline())
            case "branch" | "0branch":
                stays, target = name == "0branch" and pop(), self.inline()
                self.ip = self.ip if stays else target
            case ",":
                self.lay(pop())
            case "dup" | "drop" | "0=":
                a = pop()
                push(*{"dup": [a, a], "drop": [], "0=": [-(a == 0)]}[name])
            case "swap" | "over" | "+" | "-" | "*" | "and" | "<":
                b, a = pop(), pop()
                sums = {"+": [a + b], "-": [a - b], "*": [a * b], "and": [a & b], "<": [-(a < b)]}
                push(*(sums | {"swap": [b, a], "over": [a, b, a]})[name])
            case ">r":
                self.returns.push(pop())
            case "r>":
                push(self.returns.pop())
            case "@":
                push(self.memory[_checked(pop())])
            case "!":
                b, a = pop(), pop()
                self.memory[_checked(b)] = a
            case ".":
                self.output += f"{pop()} "
            case "here":
                push(self.here)
            case "execute":
                self.perform(pop())
            case "throw" if n := pop():
                raise _GuestError("throw", n)
            case "catch":
                token, ip, depths, n = pop(), self.ip, (self.data.depth, self.returns.depth), 0
                try:
                    self.run(token)
                except _GuestError as error:
                    if error.args == ("limit",):
                        raise
                    (self.data.depth, self.returns.depth), n = depths, (*error.args, -1)[1]
                self.ip = ip
                push(n)

    def compile(self, name: str) -> None:
        push, pop = self.data.push, self.data.pop
        match name:
            case "'":
                push(self.find(self.name()).token)
            case "create" | ":":
                word = _Word(self.name(), self.here, hidden=name == ":")
                self.lay(0 if word.hidden else -1)
                self.words.append(word)
                if word.hidden:
                    self.compiling, self.unfinished = True, word
            case "immed":
                self.words[-1].immediate = True
            case "[" | "]":
                self.compiling = name == "]"
            case ";":
                self.lay(1)
                if self.unfinished:
                    self.unfinished.hidden = False
                self.compiling = False
            case "literal" | "until":
                self.lay(2 if name == "literal" else 4, pop())
            case "postpone":
                word = self.find(self.name())
                self.lay(*([word.token] if word.immediate else [2, word.token, 5]))
            case "recurse" | "does>":
                self.lay(6 if name == "does>" else self.words[-1].token)
            case "begin":
                push(self.here)
            case _:
                origin = None if name == "if" else pop()
                if name != "then":
                    self.lay(4 if name == "if" else 3)
                    push(self.here)
                    self.lay(0)
                if origin is not None:
                    self.memory[_checked(origin)] = self.here
