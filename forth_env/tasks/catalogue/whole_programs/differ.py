"""A unified diff with marks inside lines, against the matcher of Python's `difflib`."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)


def _line(r: Draw) -> str:
    return r.choice(["", "", "a", "b", "end", r.text(4, 11, "abcd  "), r.text(4, 11, "abcd  ")])


def _texts(r: Draw) -> tuple[str, str, int]:
    old = [_line(r) for _ in range(r.between(3, 14))]
    new = list(old)
    for _ in range(r.between(1, 5)):
        at = r.between(0, len(new))
        if at < len(new) and (len(new[at]) > 3 or r.chance(0.2)):
            cut = r.between(0, len(new[at]))
            new[at] = new[at][:cut] + r.text(0, 2, "abx ") + new[at][cut + r.between(0, 2) :]
        else:
            new[at : at + r.between(0, 2)] = r.choice([[], [_line(r)], old[r.between(0, 9) :][:2]])
    return "\n".join([*old, ""]), "\n".join(new), r.between(0, 3)


def _marks(old: str, new: str) -> list[list[str]]:
    matcher = SequenceMatcher(" ".__eq__, old, new, autojunk=False)
    if 10 * sum(size for _, _, size in matcher.get_matching_blocks()) < 3 * len(old + new):
        return [[], []]
    signs = {"equal": " ", "replace": "^", "delete": "-", "insert": "+"}
    steps = matcher.get_opcodes()
    rows = (
        "".join(signs[tag] * (end - start) for tag, start, end, _, _ in steps),
        "".join(signs[tag] * (end - start) for tag, _, _, start, end in steps),
    )
    return [[f"?{row.rstrip()}"] if row.strip() else [] for row in rows]


def _range(start: int, end: int) -> str:
    return f"{end}" if end - start == 1 else f"{start + (end > start)},{end - start}"


def _diff(old: list[str], new: list[str], context: int, loose: bool) -> Iterator[str]:
    a, b = ([" ".join(line.split()) if loose else line for line in side] for side in (old, new))
    for hunk in SequenceMatcher("".__eq__, a, b, autojunk=False).get_grouped_opcodes(context):
        yield f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@"
        for tag, a0, a1, b0, b1 in hunk:
            if tag == "equal":
                yield from (f" {line}" for line in old[a0:a1])
                continue
            under = _marks(old[a0], new[b0]) if a1 - a0 == b1 - b0 == 1 else [[], []]
            yield from [f"-{line}" for line in old[a0:a1]] + under[0]
            yield from [f"+{line}" for line in new[b0:b1]] + under[1]


def _respaced(r: Draw) -> tuple[str, str, int]:
    old, new, context = _texts(r)
    return old, "".join(c + " " * (c in " \na" and r.chance(0.25)) for c in new), context


@task(
    "print-diff",
    tier=5,
    description="""
        ( old u1 new u2 context -- ) Print the differences between two texts. Each has up to 100
        lines of up to 100 printable ASCII characters. A line feed ends a line, and is optional
        after a last line that is not empty. Every line printed ends with a line feed.

        Two sequences are compared as follows, given one item that is junk. Find the longest run of
        items, none of them junk, that occurs in both; of several, take the one that starts earliest
        in the old sequence, and then earliest in the new. If there is none, take the empty run at
        the start of both. Extend the run backwards and forwards for as long as both sequences have
        junk there. If it is still empty, the two sequences together are one change (unless both are
        empty). Otherwise the run is matched, and the two parts before it are compared in the same
        way as sequences of their own, as are the two parts after it.

        Compare the texts' lines, with the empty line as junk. Changes with at most 2 * context
        matched lines between them share a hunk, which also has up to `context` matched lines before
        its first change and after its last. A hunk starts with `@@ -R +R @@`, giving its range in
        the old and the new text. R is `first,count`, with lines counted from 1, but just `first`
        for one line, and for no lines the number of lines before it and `,0`. Then come its lines
        in order: matched ones after a space, and for each change the old lines after `-` and then
        the new ones after `+`.

        Where a change is one line for one line, compare their characters, with the space as junk.
        If the matched characters of both lines are at least 3/5 of all their characters, follow
        each of the two lines by `?` and a mark for each of its characters: a space if matched, `^`
        in a change that has characters on both sides, and otherwise `-` in the old line and `+` in
        the new. Drop trailing spaces from the marks, and leave out a `?` line that then has none.
    """,
    examples=[
        ("one\ntwo words\nthree\n", "one\ntoo word\nthree\nfour", 1),
        ("a\nb\nc\nd", "b\nc\nx\nd", 0),
    ],
    edges=[
        ("", "", 3),
        ("a\n", "a", 0),
        ("", "a\n\n", 2),
        ("\n", "", 1),
        ("\na", "\nb", 0),
        ("x\n\n\na", "y\n\n\na", 0),
        ("a\n\n", "b\n\n", 0),
        ("x\n\n\na\n\ny", "z\n\na\n\n\nw", 0),
        ("\n\n\na", "a\n\n\n\n", 1),
        ("a\nb\na\nb", "b\na\nb\na", 0),
        ("x\na\nb\ny\nc\nd\ne\nz", "a\nb\nc\nd\ne", 1),
        ("abcde", "abcxy", 0),
        ("abcdefg", "abcdxyz", 0),
        ("  a b  c", "  a  b c ", 0),
        ("abc", "abcdefg", 0),
        ("x" + "abcdefghijklmnopqrstuvw", "abcdefghijklmnopqrstuvw!", 9),
        *pinned(_texts, 1, 8, 79),
    ],
    inputs=_texts,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "run-length dup n > if": "run-length dup n >= over and if",
            "margin @ 2* <= then": "margin @ 2* < then",
            "u1 u2 + 2* <= ;": "u1 u2 + 2* < ;",
            "a b true run-before { more }": "a b true run-before 1 min { more }",
            "n if from 1+ else from then": "n from 0= or if from 1+ else from then",
        },
        ("", "a", 0),
        'prints "@@ -1,0 +1 @@\\n+a\\n"',
    ),
    change=Change(
        "spacing",
        5,
        """
        When lines are compared, ignore spaces at their ends, and take each other run of spaces as
        one space; so a line of only spaces is junk. Lines are still printed as they were given,
        matched ones from the old text, and marks still come from the lines as they were given.
        """,
        {
            "i line-text addr u compare 0= if": "i line-text addr u same-words? if",
            "first-line line-number 3 pick cells array + !": """
                first-line 2dup 6 pick array text-slot 2!
                  line-number 3 pick cells array + !
            """,
            "old-lines most-items cells": "old-lines most-items 3 * cells",
            "new-lines most-items cells": "new-lines most-items 3 * cells",
            "cells old-lines + @ line-text ;": "old-lines text-slot 2@ ;",
            "cells new-lines + @ line-text ;": "new-lines text-slot 2@ ;",
        },
        [
            ("a  b\nc\n", " a b \nd\n", 1),
            ("a b\na  b\n \nx\nab", "a   b\na b\n\n  \na b", 2),
            ("p  q\nz\n p q", "z\np q ", 1),
        ],
        inputs=_respaced,
        adds=r"""
            \ After the numbers, an array of lines holds each one's own text.
            : text-slot ( i array -- addr ) swap 2* most-items + cells + ;

            : first-word ( addr u -- rest u1 word u2 ) bl skip 2dup bl scan 2swap 2 pick - ;

            : same-words? { a ua b ub -- flag }
              a ua first-word b ub first-word { a1 ua1 x ux b1 ub1 y uy }
              x ux y uy compare if false exit then
              ux if a1 ua1 b1 ub1 recurse else true then ;
        """,
    ),
)
def print_diff(change: str, old: str, new: str, context: int) -> Prints:
    lines = _diff(old.splitlines(), new.splitlines(), context, loose=bool(change))
    return Prints("".join(f"{line}\n" for line in lines))
