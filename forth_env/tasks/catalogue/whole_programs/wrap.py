"""Paragraph filling, against Python's `textwrap`."""

import re
import textwrap

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_WORDS = """
    a I of the Wrap x1 _b end. Dr. A. so!" why?' 42 it's well-known e-mail a-b-c-d 12-34 --flag
    re-x9 (no) extraordinarily ---- on- ab,
""".split()  # noqa: SIM905
_GAPS = (*" " * 9, "  ", "\n", "\t", "-", "--", "---", " -- ", "")


class _Wrapper(textwrap.TextWrapper):
    def _handle_long_word(
        self, reversed_chunks: list[str], cur_line: list[str], cur_len: int, width: int
    ) -> None:
        # Some versions of Python add an empty piece to a full line, and others do not.
        if cur_len < width:
            super()._handle_long_word(reversed_chunks, cur_line, cur_len, width)


def _paragraph(r: Draw, more: int = 0) -> tuple[str, int, int, int, int, int]:
    words = [r.choice(_WORDS) + r.choice(_GAPS) for _ in range(r.between(4, 14))]
    first, later = r.choice([0, 0, 3]), r.choice([0, 0, 2])
    width = max(first, later) + r.between(5, 20 + more)
    options = r.choice([0, 1, 2, 3, 3, 4, 6, 7]) + more
    return r.text(0, 1, " a") + "".join(words), width, first, later, r.choice([0, 0, 2, 4]), options


def _justified(line: str, width: int, from_left: bool) -> str:
    parts = re.split(r"(?<=\S)( +)(?=\S)", line)
    gaps = range(1, len(parts), 2)[:: 1 if from_left else -1]
    for n in range(width - len(line) if gaps else 0):
        parts[gaps[n % len(gaps)]] += " "
    return "".join(parts)


@task(
    "wrap-text",
    tier=5,
    description="""
        ( addr u width first later lines options -- ) Print a text as lines of at most `width` (up
        to 100) characters, each ended by a line feed. The first line printed starts with `first`
        spaces and the others with `later`; the width less that is the line's capacity, at least 5.
        The text is up to 400 printable ASCII characters, tabs and line feeds. Options are a sum of
        1, 2 and 4.

        A tab becomes 1 to 8 spaces, up to a multiple of 8 columns from the last line feed or the
        start. Then each line feed becomes a space. Cut the text into chunks: runs of spaces (blank
        chunks) and runs of other characters. Here `_` counts as a letter. With option 2, also cut:
        - after a hyphen that follows two letters, or letter-hyphen-letter, and that is followed by
          two letters, or letter-hyphen-letter;
        - before and after a whole run of two or more hyphens that follows a letter, a digit or one
          of `!"'&.,?` and is followed by a letter or a digit.
        With option 4, a blank chunk of one space becomes two if the chunk before it ends with a
        letter from a to z, one of `.!?`, and perhaps one `"` or `'`.

        While chunks remain, build a line:
        1. If a line has been printed and the next chunk is blank, discard it.
        2. Take chunks while they fit in the capacity.
        3. If the next chunk, blank or not, is longer than the whole capacity: without option 1,
        take it if the line has no chunks. With option 1, if there is room left, take as a chunk as
        much of it as fits, the rest remaining as the next chunk; but with option 2, if that much
        has a hyphen somewhere after a character that is none, take only up to and including the
        last hyphen.
        4. If the line's last chunk is blank, discard that one chunk.
        5. If the line has no chunks, it is not printed or counted.

        If `lines` is not 0, the line of that number is the last. It is printed as it is if it fits
        in the capacity and nothing remains but at most one blank chunk. Otherwise remove chunks
        from its end until the last is not blank and ` [...]` fits after it, and add that. If no
        chunk is left, add ` [...]` to the previous line, less its trailing spaces, if there is one
        and the result fits in the width; failing that, the last line is its indent and `[...]`.
    """,
    examples=[
        ("A well-known fact. Lines\tend--always.", 12, 2, 0, 0, 6),
        ("An extraordinarily long text goes here", 10, 0, 1, 3, 1),
    ],
    edges=[
        ("", 5, 0, 0, 1, 7),
        ("  \n\t", 5, 0, 0, 0, 1),
        ("   abcd e", 6, 1, 0, 0, 0),
        ("a\tb\nabcdefgh\tc\n\td", 40, 0, 0, 0, 0),
        ("aaa bb-c-d e-f-gg-h _a-b_ 9a-bc zZ-Az a-b-cc-d9", 5, 0, 0, 0, 2),
        ('abc&--d abc)--d abc9---0 abcd--( abc"--z abc?--_ abc-- d', 5, 0, 0, 0, 2),
        ("---abcdef a--1234567 -1-23456 12345-6", 5, 0, 0, 0, 3),
        ("12-345678 abcd 123456789", 5, 0, 0, 0, 1),
        ("a. B. z!' c?\" d.'' e.  f . g.\nh `. {. i", 60, 0, 0, 0, 4),
        ("a b 1234567", 8, 0, 2, 0, 1),
        ("a 1234567", 8, 2, 0, 0, 1),
        ("one two three ", 7, 0, 0, 2, 0),
        ("one extraordinary", 9, 0, 0, 2, 0),
        ("one extraordinary", 8, 0, 2, 2, 0),
        ("extraordinary", 8, 3, 0, 1, 0),
        ("a b cde fgh", 9, 0, 0, 1, 0),
        ("ab             cd efghijklm n", 8, 0, 0, 2, 1),
        *pinned(_paragraph, 42, 48, 56, 69, 77, 123, 201),
    ],
    inputs=_paragraph,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "10 of bl add-char 0 text-column ! endof": "10 of 0 text-column ! bl add-char endof",
            "at 2 + dup hyphen-at? - letter-at? and ;": "at 2 + letter-at? and ;",
            "n begin dup leading > while": "n begin dup 1 > while",
            "nothing-follows? room 0>= and 0= and ;": "nothing-follows? 0= and ;",
            "coming-size capacity > if": "coming-size line-width @ > if",
        },
        ("a\n\tb", 20, 0, 0, 0, 0),
        'prints "a        b\\n"',
    ),
    change_seeds=[45, 65],
    change=Change(
        "justified",
        5,
        """
        Option 8 pads each line but the last one printed to the full width. A gap is a run of spaces
        with other characters on both sides. Add one space at a time to each gap in turn, going
        round again as often as needed: from the left on the first, third, ... line, and from the
        right on the others. A line with no gap, or that is too long, stays as it is.
        """,
        {
            ".held held-line indentation blank": """
                8 option? #lines @ 0> and if .justified else .held then
                held-line indentation blank
            """
        },
        [
            ("a b c d e f g h i j k lmnopq", 10, 0, 0, 0, 8),
            ("  a b  c extraordinarily d e f ghijklm", 12, 1, 2, 0, 8),
            ("a b c d extraordinarily", 14, 0, 0, 2, 8),
        ],
        inputs=lambda r: _paragraph(r, 8),
        adds=r"""
            \ Whether this is the first character after a gap.
            : gap-ends? { at -- flag }
              held-line at + c@ bl <>  held-line at -trailing nip 1 at within and ;

            : #gaps ( -- n ) 0 #held @ 1 ?do i gap-ends? - loop ;

            : .justified ( -- )
              #gaps line-width @ #held @ - 0 max 0 { gaps spare gap }
              held-line c@ emit
              #held @ 1 ?do
                i gap-ends? if
                  spare gaps /mod swap
                  #lines @ 1 and if gap else gaps 1- gap - then > - spaces
                  gap 1+ to gap
                then
                held-line i + c@ emit
              loop cr ;
        """,
    ),
)
def wrap_text(
    change: str, text: str, width: int, first: int, later: int, most: int, options: int
) -> Prints:
    lines = _Wrapper(
        width,
        initial_indent=" " * first,
        subsequent_indent=" " * later,
        max_lines=most or None,
        break_long_words=bool(options & 1),
        break_on_hyphens=bool(options & 2),
        fix_sentence_endings=bool(options & 4),
    ).wrap(text)
    if change and options & 8:
        lines[:-1] = [_justified(line, width, n % 2 == 0) for n, line in enumerate(lines[:-1])]
    return Prints("".join(f"{line}\n" for line in lines))
