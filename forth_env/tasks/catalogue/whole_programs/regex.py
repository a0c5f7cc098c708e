"""A backtracking regular-expression engine, against Python's `re`."""

import re

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_SINGLES = r"""
    a a a b b c . \d \w \s \W \D \S \n \. - [ab] [^a] [a-c] [^\sb] [\d_-] []a] [^]b] [-b] [\]\\c]
    [*-a] [a^] [\n-\.] [\W1]
""".split()  # noqa: SIM905
_COUNTS = {"*": 0, "+": 1, "?": 0, "{2}": 2, "{1,2}": 1, "{2,}": 2, "{,2}": 0, "{0,3}": 0}


class _Patterns:
    """Draws a pattern in parts, each with whether it always consumes a character."""

    def __init__(self, r: Draw, behind: bool) -> None:
        self.r = r
        self.behind = behind
        self.opened = 0
        self.closed: list[int] = []

    def choices(self, depth: int, capturing: bool = True) -> tuple[str, bool]:
        options = [self.pieces(depth, capturing) for _ in range(self.r.choice([1, 1, 2]))]
        return "|".join(text for text, _ in options), all(solid for _, solid in options)

    def pieces(self, depth: int, capturing: bool) -> tuple[str, bool]:
        r, text, consumes = self.r, "", False
        for _ in range(r.choice([0, 1, 1, 1, 2, 2, 2, 2, 3])):
            atom, solid = self.atom(depth, capturing)
            if solid and r.chance(0.5):
                count = r.choice(list(_COUNTS))
                atom, solid = atom + count + "?" * r.chance(0.3), _COUNTS[count] > 0
            text, consumes = text + atom, consumes or solid
        return text, consumes

    def atom(self, depth: int, capturing: bool) -> tuple[str, bool]:
        r = self.r
        if self.behind and r.chance(0.25):
            inner = r.choice(["{}", "{}{}", "{}|{}", r"\b{}", "{}{{2}}"])
            return f"(?<{r.choice('=!')}{inner.format(*r.shuffled(_SINGLES))})", False
        if depth and r.chance(0.2 * depth):
            kind = r.choice(["", "", "", "", "?:", "?=", "?!"])
            if kind or not capturing or self.opened == 9:
                text, solid = self.choices(depth - 1, capturing and kind == "?:")
                return f"({kind or '?:'}{text})", solid and kind in ("", "?:")
            group = self.opened = self.opened + 1
            text, solid = self.choices(depth - 1)
            self.closed.append(group)
            return f"({text})", solid
        if self.closed and r.chance(0.2):
            return f"\\{r.choice(self.closed)}", False
        if r.chance(0.1):
            return r.choice(["^", "$", r"\b", r"\B"]), False
        return r.choice(_SINGLES), True


def _search(r: Draw, behind: bool = False) -> tuple[str, str]:
    while len(pattern := _Patterns(r, behind).choices(2)[0]) not in range(8, 50):
        pass
    return pattern, r.text(6, 14, "aaaabbbc1_ \n.-]Z")


_EVERY_EDGE = "/09:@AZ[^_`az{ \t\r\n\x08\x0e!~"


@task(
    "find-matches",
    tier=5,
    description=r"""
        ( pattern u1 text u2 -- ) Print a line for each match of a regular expression in the text.
        The line has `start:end` (offsets from 0, the end excluded) for the whole match and then for
        each capturing group in order of its `(`, parted by spaces; a group that captured nothing is
        `-`. The pattern is valid, has at most 80 characters and 9 groups; the text has 1 to 40.
        Both are ASCII.

        Matching backtracks: the first way that succeeds wins, trying alternatives from the left.
        A search tries each start from the left, up to and including the end of the text. The first
        begins at 0, and each next where the last match ended, with no group captured. After an
        empty match, another empty match at that place counts as a failure and is backtracked from.

        `x|y` binds loosest, and either side may be empty. `(x)` captures and `(?:x)` does not. A
        group keeps its last capture on the way that succeeded, even one from an earlier round of a
        repeat. `(?=x)` and `(?!x)` consume nothing and need x to match here, or not to; they hold
        no capturing groups. `\1` to `\9` match the text that this group (which closes earlier in
        the pattern) last captured, and fail if it has captured nothing.
        `*`, `+`, `?`, `{m}`, `{m,}`, `{,n}` and `{m,n}` (counts up to 12) repeat the item before
        them, trying more rounds first, or fewer first if a `?` follows. A repeated item never
        matches the empty string.
        `.` is any character but a line feed. `^` matches at the start and after each line feed, and
        `$` at the end and before each. `\d` is a digit, `\w` an ASCII letter, digit or `_`, and
        `\s` a space or a code from 9 to 13; `\D`, `\W` and `\S` are their opposites. `\b` matches
        where exactly one of the two neighbours is a `\w` character, and `\B` elsewhere. `\n` is a
        line feed, and a backslash before punctuation is that character. Others match themselves.
        `[...]` is one of its members and `[^...]` any other character, line feed included. A member
        is a character, a range `a-z` of characters, or one of the six backslash sets; characters
        may be escaped as above. A `]` is an ordinary member if first, and so is a `-` if first or
        last.
    """,
    examples=[(r"(\w+)@(\d{2,})?", "me@12 you@3"), ("a*?|b", "ab"), (r"(?:(a)|b)+\1", "abba")],
    edges=[
        *((pattern, _EVERY_EDGE) for pattern in (r"\w", r"\d|(\s)", r"\b", r"[\S][^\D]|.$")),
        ("", "ab"),
        ("|a", "aa"),
        ("x*", "axxb"),
        ("a??|b{1,2}?", "abb"),
        ("^.*$", "a\n\nbc\n"),
        (r"(a)?(b)?\2\1", "abbabb"),
        (r"(a*)b\1", "aaabab"),
        ("(?:(a)x|ab)+", "axab"),
        ("(a|ab)+c", "aabac abc"),
        ("(a+?)(a{1,3}?)(a{,2})b", "aaaaaab"),
        ("a{10,12}|b{0}c", "a" * 23 + "bc"),
        (r"(a)(b)(c)(d)(e)(f)(g)(h)(i)\9", "abcdefghii"),
        (r"[]-a]+|[+-]|[\n]", "]^a-+,\nn"),
        (r"\(\*\\\B", "(*\\ (*\\a"),
        (r"(?!ab)\w(?=b|$)", "abb ca"),
        (r"(ab?)*?b$", "aabab"),
        *pinned(_search, 3, 4, 12, 57, 138),
    ],
    inputs=_search,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "at next act swap slot ! ;": "at next act nip ;",
            "dup 9 13 add-range": "dup 9 10 add-range",
            "from 0< if -1 exit then": "from 0< if at next act exit then",
            "dup at = if at too-short ! then": "dup too-short !",
            "followed lazy ['] link-maybe": "followed false ['] link-maybe",
        },
        ("x*", "axb"),
        'prints "0:0\\n1:2\\n3:3\\n"',
    ),
    change=Change(
        "behind",
        5,
        """
        `(?<=x)` and `(?<!x)` consume nothing, and need x to match some text that ends here, or
        none. That text may begin before the search did, and x sees the whole text round it. Such
        an x holds no capturing groups, and all its matches have one length.
        """,
        {
            "':' taken? if take-inner exit then": """
                ':' taken? if take-inner exit then
                  '<' taken? if take-char '=' = take-inner swap ['] link-back branch-node exit then
            """
        },
        [
            ("(?<!a)b|(?<=b)a", "babab"),
            (r"(?<=^a(?=b))b|(?<!\w{2})$", "ab\nab\nc"),
            ("(?<=a(?<!ba)c).", "bacxacy"),
        ],
        inputs=lambda r: _search(r, behind=True),
        adds=r"""
            \ The last state of a look-behind holds the place where it has to end.
            : do-arrive { at goal y z -- end } at goal = if at else -1 then ;

            : reaches? { at inner last -- flag }
              at last cell+ !
              0 at do i inner act matched? if true unloop exit then -1 +loop false ;

            : do-back { at ends wanted next -- end }
              at next at ends 2@ reaches? wanted = go-on-if ;

            : link-back { next inner wanted z -- state }
              2 cells claim  ['] do-arrive 0 0 0 record { ends last }
              last inner act last ends 2!
              ['] do-back ends wanted next record ;
        """,
    ),
)
def find_matches(change: str, pattern: str, text: str) -> Prints:
    lines = [
        " ".join("-" if start < 0 else f"{start}:{end}" for start, end in match.regs) + "\n"
        for match in re.finditer(pattern, text, re.ASCII | re.MULTILINE)
    ]
    return Prints("".join(lines))
