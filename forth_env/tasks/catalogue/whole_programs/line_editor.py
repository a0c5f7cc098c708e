"""A line editor in the manner of ed. The oracle matches with Python's `re`."""

import re

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FIVE = "one\ntwo\nthree\nfour\nfive\n"


def _session(r: Draw, *extra: str) -> tuple[str, str]:
    def fill(slot: re.Match[str]) -> str:
        options = {
            "A": ["1", "2", "3", "$", ".", "-", "$-2", "0", "/P/", "?P?", "'q", "/P/+"],
            "R": ["", "A", "%", "1,A", "2,3", "A,$", "A;+"],
            "P": ["a", "b", "ab*", "^a", "b$", "a.", "c*", "a.*b", ""],
            "C": ["Rd", "RmA", "RtA", "Rj", "Rs/P/<&>/", "Rs/P/-/g", "Aa ab", "Ai b", "Rc ca"],
            "D": ["C", "C", "C", "C", "u", "Akq", "Rp", "A=", *extra],
        }
        return re.sub("[A-Z]", fill, r.choice(options[slot[0]]))

    text = "".join(f"{r.text(0, 4, 'abc')}\n" for _ in range(r.between(3, 6)))
    return text, re.sub("[A-Z]", fill, "2kq\nD\nD\nD\nD\n.=\n'q=\n%n\n")


def _with_global(r: Draw) -> object:
    return _session(r, "g/P/C", "Rv/P/C", "g/P/n", "g/P/d", "g/P/m0")


@task(
    "run-editor",
    tier=5,
    description="""
        ( text u1 script u2 -- ) Run a line editor's script on a text. In both, every line ends in a
        newline. The text's lines are numbered from 1, and the current line, dot, starts as the last
        (0 if there is none). There are never more than 100 lines of 60 characters, or 50 commands.

        Each line of the script is a well-formed command: an optional range, a letter, and its
        operands. A command that fails prints `?` and a newline, and leaves the lines, dot and what
        `u` would do as they were.

        An address is a number, `.` (dot), `$` (the last line's number), `'x` (the line with mark x,
        a to z), `/P/` (the next line after dot in which pattern P matches) or `?P?` (likewise
        backwards). Searches wrap round and try dot last. Any number of offsets `+n` or `-n` may
        follow; n is 1 if left out, and an address that starts with an offset counts from dot. It
        fails if no line is found, or if its final value is not from 0 to `$`.
        A range is `A` (meaning `A,A`), `A,B`, `A;B` (which sets dot to A before B is read) or `%`
        (`1,$`, but not itself failing). With none it is dot. Commands marked * fail unless
        1 <= A <= B; the others use only B.
        - `p`* prints the lines, and `n`* prints each after its number and `:`. Dot becomes B.
        - `=` prints B, or with no range `$`, and a newline. `kx` puts mark x on line B (0 fails).
        - `a TEXT` adds a line after B, and `i TEXT` before B (at the top if B is 0). `c TEXT`*
          replaces the lines with a new one. TEXT is all after one space. Dot is the new line.
        - `d`* deletes the lines. Dot is the line that followed them, or else the last (or 0).
        - `j`* joins the lines into line A, which becomes dot. With no range it is `.,+1j`.
        - `tC`* copies, and `mC`* moves, the lines to after address C. `m` fails if A <= C < B. Dot
          is the last line copied or moved, in its new place.
        - `s/P/R/`* replaces the leftmost match in each line with R, where `&` is the matched text.
          With `g` after it, the search goes on after each match, but an empty match just where the
          last one ended is passed over. It fails if nothing matches. Dot is the last line with one.
        - `u`, which has no range, restores the lines and dot to what they were before the last
          successful command of `a i c d j t m s u`. It fails if there is none.

        A mark stays with its line when that is moved, substituted in or is line A of a join. It is
        not copied, and finds nothing while its line is gone; `u` may bring the line back.

        A pattern has letters and `.` (any character), each perhaps followed by `*` (as many as
        possible, the leftmost `*` first). It may start with `^` (the start of the line) and end in
        `$` (its end). An empty pattern means the last one read, and fails if there is none. A
        command is read from left to right until an address fails, and each pattern read is
        remembered even if the command fails. The test for * comes after all the reading.
    """,
    examples=[(_FIVE, "2,3m$\n%s/o/<&>/\n%n\n"), ("a\nb\n", "1d\n5p\nu\n.=\n?a?,$p\n")],
    edges=[
        ("aab\n", "s/a/-/g\np\n"),
        ("", "p\n=\n%=\nu\n/a/=\nkz\ni x\n0a \n0i  y\n%n\n%d\n.=\n"),
        ("baac\n\nabc\n", "%s/a*/-/g\n%p\nu\n%s/$/&!&/g\n%s/^./x/g\n%s/^/>/g\n%p\n"),
        ("abab\naab\n", "//p\n1s/a.*b/<&>/\n2s/a*ab$//\n%p\n9s/z//\n//=\n0s/b//\n//=\n"),
        (_FIVE, "2;+2p\n2,+p\n1;9p\n.=\n3;.=\n.=\n$+4-6=\n--=\n0;/o/=\n0;?o?=\n10=\n"),
        (_FIVE, "2,4m3\n2,4m2\n2,4m4\n.=\n2,4m1\n.=\n4,5m0\n.=\n1,2m3\n%n\n3,2p\n3,2=\n"),
        (_FIVE, "2ka\n3kz\n2,3j\n'a=\n'z=\nu\n'z=\nu\n'z=\n'as/t/T/\n'am$\n'at0\n'an\nj\n"),
        (_FIVE, "2,4t3\n.=\n%n\n1j\nj\np\n2,3d\np\n$d\np\n1ka\n1c new\n'a=\n%n\n"),
        (_FIVE, "1d\n3p\n%s/q/r/\nu\n.=\nu\n.=\n2;3d\nu\n.=\n2p\n/two/=\n?two?=\n"),
        ("bbcc\nc\n\nabbb\n\n", "2kq\n1a ab\n'q=\n2,3d\n1,'qc ca\n.=\n'q=\n%n\n"),
        ("bc\naba\nbbc\ncbcb\n\n", "2kq\n3s/a./-/g\n1,'qc ca\n.=\n%d\n.=\n'q=\n%n\n"),
        *pinned(_session, 108, 220, 253),
        (_FIVE * 3, "12n\n-11n\n+10n\n$=\n$kz\n'z,$n\n"),
    ],
    inputs=_session,
    limits=RowLimits(steps=3_000_000),
    faults=Faults(
        {
            "after low high within 0= insist": "after low high 1+ within 0= insist",
            "dup last-end <> and ?dup if": "s last-end <> and ?dup if",
            "i @ text-of new-line dot insert-line": "i @ dot insert-line",
            "high 1- 0 max insert-line": "high 1- 1 max total min insert-line",
            "[char] u of undo true": "[char] u of undo false",
        },
        ("a\nb\n", "1i top\n%p\n"),
        'prints "a\\ntop\\nb\\n"',
    ),
    change=Change(
        "global",
        5,
        """
        Add `g/P/COMMAND`* and `v/P/COMMAND`*, whose range is `%` if none is given. They first pick
        the lines of the range in which P matches (for `v`, does not). Then for each picked line, in
        the order picked, unless it is gone, they make it dot and run COMMAND, which is any but `u`,
        `g` and `v`. A pick stays with its line as a mark does. In COMMAND, an `s` that matches
        nothing just does nothing. Any other failure ends the whole command as one failure, though
        what it printed stays printed and marks stay set. Otherwise, even with no line picked, the
        whole is one successful command for `u`.
        """,
        {
            ": obey ( -- changed ) read-range take case": """
                create picks  max-lines cells allot
                0 value in-global
                defer obey-again
                : pick-lines { wanted -- limit start }
                  picks range do
                    i line@ matches? wanted = if i line@ identity over ! cell+ then
                  loop picks ;
                : global ( wanted -- )
                  addressed 0= if 1 to low  total to high then
                  take drop  [char] / read-pattern  need-lines
                  true to in-global  unread 2@ { script u }
                  pick-lines ?do
                    i @ number-of ?dup if dot!  script u unread 2!  obey-again drop then
                  cell +loop ;
                : obey ( -- changed )
                  read-range take case
                  [char] g of true global true endof
                  [char] v of false global true endof""",
            "substitution insist": "substitution in-global or insist",
            ": command ( addr u -- )": """
                ' obey is obey-again
                : command ( addr u -- )
                  false to in-global""",
        },
        [
            (_FIVE, "g/o/m0\n%p\n"),
            (_FIVE, "g/t/+d\n%n\ng/f/+d\n%n\nu\n%n\ng/q/d\nu\n%n\n"),
            (_FIVE, "v/o/s/h/H/\n.=\n%s/q//\ng/e/s//E/g\n2,4g/./.,+s/$/!/\n%p\ng/./+p\n"),
            ("", "g/a/p\nu\n"),
            ("\ncb\nc\na\nbbcc\nb\n", "2kq\ng/a/0i b\ng/c*/d\ng/b$/d\n-kq\n.=\n'q=\n%n\n"),
            *pinned(_with_global, 120, 158, 164, 249),
        ],
        inputs=_with_global,
    ),
)
def run_editor(change: str, text: str, script: str) -> Prints:
    editor = _Editor(text)
    for command in script.splitlines():
        before = list(editor.lines), editor.dot
        try:
            if editor.run(command) not in "pn=k":
                editor.undone = before
        except _RefusedError:
            editor.output += "?\n"
            editor.lines, editor.dot = before
    return Prints(editor.output)


class _RefusedError(Exception):
    pass


def _insist(condition: object) -> None:
    if not condition:
        raise _RefusedError


_ADDRESS = r"(?:\d+|[.$]|'.|/[^/]*/|\?[^?]*\?)?(?:[-+]\d*)*"
_Line = tuple[object, str]


class _Editor:
    def __init__(self, text: str) -> None:
        self.lines: list[_Line] = [(object(), line) for line in text.splitlines()]
        self.dot, self.output, self.pattern = len(self.lines), "", ""
        self.marks: dict[str, object] = {}
        self.undone: tuple[list[_Line], int] | None = None

    def regex(self, pattern: str) -> re.Pattern[str]:
        self.pattern = pattern or self.pattern
        _insist(self.pattern)
        return re.compile(self.pattern)

    def number(self, identity: object) -> int:
        return next((n for n, line in enumerate(self.lines, 1) if line[0] is identity), 0)

    def address(self, text: str) -> int:
        base, *offsets = re.split("(?=[-+])", text)
        if base.startswith(("/", "?")):
            regex, last = self.regex(base[1:-1]), len(self.lines)
            order = [*range(self.dot + 1, last + 1), *range(1, self.dot + 1)]
            if base[0] == "?":
                order.sort(key=lambda n: (n >= self.dot, -n))
            _insist(n := next((n for n in order if regex.search(self.lines[n - 1][1])), 0))
        elif base.startswith("'"):
            _insist(n := self.number(self.marks.get(base[1])))
        else:
            n = int(base) if base.isdigit() else len(self.lines) if base == "$" else self.dot
        n += sum(int(offset.ljust(2, "1")) for offset in offsets)
        _insist(0 <= n <= len(self.lines))
        return n

    def run(self, command: str, in_global: bool = False) -> str:
        syntax = f"(%|{_ADDRESS})(?:([,;])({_ADDRESS}))?(.)(.*)"
        first, separator, second, letter, rest = re.findall(syntax, command)[0]
        if not first and letter == "j":
            first, second = ".", "+"
        if first == "%" or (not first and letter in "=gv"):
            a, b = 1, len(self.lines)
        else:
            a = self.address(first)
            self.dot = a if separator == ";" else self.dot
            b = self.address(second) if second else a
        target = self.address(rest) if letter in "tm" else b
        if letter in "sgv":
            _, pattern, rest = rest.split("/", 2)
            regex = self.regex(pattern)
        _insist(1 <= a <= b or letter in "=kaiu")
        lines, chosen = self.lines, self.lines[a - 1 : b]
        match letter:
            case "p" | "n":
                for n, (_, line) in enumerate(chosen, a):
                    self.output += f"{n}:" * (letter == "n") + f"{line}\n"
                self.dot = b
            case "=":
                self.output += f"{b}\n"
            case "k":
                _insist(b)
                self.marks[rest] = lines[b - 1][0]
            case "a" | "i" | "c":
                start = {"a": b, "i": max(b - 1, 0), "c": a - 1}[letter]
                lines[start : b if letter == "c" else start] = [(object(), rest[1:])]
                self.dot = start + 1
            case "d" | "j":
                joined = chosen[0][0], "".join(line for _, line in chosen)
                lines[a - 1 : b] = [joined] * (letter == "j")
                self.dot = min(a, len(lines))
            case "t":
                lines[target:target] = [(object(), line) for _, line in chosen]
                self.dot = target + len(chosen)
            case "m":
                _insist(not a <= target < b)
                above = [line for line in lines[:target] if line not in chosen] + chosen
                self.lines, self.dot = above + [x for x in lines if x not in above], len(above)
            case "s":
                hits = [n for n in range(a, b + 1) if regex.search(lines[n - 1][1])]
                _insist(hits or in_global)
                for n in hits:
                    lines[n - 1] = lines[n - 1][0], _substituted(regex, rest, lines[n - 1][1])
                    self.dot = n
            case "u":
                if self.undone is None:
                    raise _RefusedError
                self.lines, self.dot = self.undone
            case _:
                for identity, line in chosen:
                    if bool(regex.search(line)) == (letter == "g") and (n := self.number(identity)):
                        self.dot = n
                        self.run(rest, in_global=True)
        return str(letter)


def _substituted(regex: re.Pattern[str], operands: str, line: str) -> str:
    replacement, flag = operands.split("/")
    ends = {match.end() for match in regex.finditer(line) if match[0]}

    def replaced(match: re.Match[str]) -> str:
        return replacement.replace("&", match[0]) if match[0] or match.end() not in ends else ""

    return regex.sub(replaced, line, count=0 if flag else 1)
