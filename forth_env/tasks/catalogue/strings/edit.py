"""Programs to edit: strings."""

import re

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()

_QUOTED = "''&bx="


@task(
    "wrap-text",
    category="strings",
    today="""
        ( addr u width -- ) Print the words of a text of up to 80 ASCII characters in lines of at
        most width characters, for a width from 2 to 20. A word is a run of characters other than
        spaces. Each line takes as many words as fit, with one space between them, and ends in a
        newline. A word longer than the width has a line to itself. A text with no words prints
        nothing.
    """,
    source="""
        0 value width  variable column
        : next-word ( addr u -- rest u' word len )
          bl skip 2dup bl scan 2swap 2 pick - ;
        : end-line ( -- ) column @ if cr 0 column ! then ;
        : put ( addr u -- ) dup column +! type ;
        : fits? ( len -- flag ) column @ + width < ;
        : place ( word len -- )
          dup fits? 0= if end-line then column @ if s"  " put then put ;
        : wrap-text ( addr u width -- )
          to width 0 column !
          begin next-word dup while place repeat 2drop 2drop end-line ;
    """,
    cases=[("to be or not", 5), ("", 4), ("   ", 2), (" a  b c ", 3), ("a lengthy b", 4)],
    inputs=lambda r: (r.text(4, 30, "abcde  "), r.between(2, 10)),
    changes=[
        Change(
            "hanging",
            2,
            """
            Start every line but the first with two spaces, which count towards its width. A word
            that does not fit after them still has such a line to itself.
            """,
            {
                'dup fits? 0= if end-line then column @ if s"  " put then put': """
                    column @ if dup fits? if s"  " else end-line s"   " then put then put
                """
            },
            [("one two a b c", 7), ("lengthy words", 3)],
        ),
        Change(
            "chopped",
            3,
            """
            Break a word that is longer than the width. It starts on a fresh line. While more than
            width characters of it remain, print width-1 of them and a hyphen as a line. What is
            left starts the next line, where further words may join it.
            """,
            {"while place": "while chop place"},
            [("a wonderful day", 7), ("abcd", 4), ("abcde f", 4), ("abcde", 2)],
            lambda r: (r.text(6, 30, "abcdefg "), r.between(2, 6)),
            adds="""
                : chop ( word len -- rest len' )
                  begin dup width > while
                    end-line over width 1- type ." -" cr width 1- /string
                  repeat ;
            """,
        ),
        Change(
            "flush-right",
            3,
            """
            Put spaces before each line so that it is exactly width characters long. A line that is
            longer than the width gets none. The lines hold the same words as before.
            """,
            {
                "variable column": "variable column  create held 256 allot",
                "if cr": "if width column @ - spaces held column @ type cr",
                "dup column +! type": "held column @ + swap dup column +! move",
            },
            [("to be or not", 6)],
        ),
        Change(
            "even",
            5,
            """
            Choose the line breaks that make the lines most even. The cost of a line is the square
            of its unused width, or 0 for a word that is longer than the width. Make the total cost
            of all lines, the last one too, as low as it can be. Among equal layouts, take the one
            with most words on its first line, then on its second, and so on. A text has at most
            20 words.
            """,
            {
                "begin next-word dup while place repeat 2drop 2drop end-line": """
                    gather plan
                    0 begin dup #words @ < while
                      dup break @ tuck swap do i nth 2@ place loop end-line
                    repeat drop
                """
            },
            [("aaa bb cc ddddd", 6), ("a b c", 3), ("a " * 20, 12), ("a b c d", 5)],
            lambda r: (" ".join(r.text(1, 5) for _ in range(r.between(6, 11))), r.between(11, 20)),
            adds="""
                create spans 40 cells allot  variable #words
                create costs 21 cells allot  create breaks 20 cells allot
                : nth ( i -- addr ) 2* cells spans + ;
                : cost ( i -- addr ) cells costs + ;
                : break ( i -- addr ) cells breaks + ;
                : gather ( addr u -- )
                  0 #words ! begin next-word dup while #words @ nth 2! 1 #words +! repeat
                  2drop 2drop ;
                : choose { first -- }
                  -1 first cost !
                  -1 #words @ first do
                    i nth @ + 1+ dup width > i first > and if leave then
                    width over - 0 max dup * i 1+ cost @ +
                    dup first cost @ u> if drop else first cost ! i 1+ first break ! then
                  loop drop ;
                : plan ( -- ) #words @ 0 over cost ! begin ?dup while 1- dup choose repeat ;
            """,
        ),
    ],
)
def wrap_text(change: str, text: str, width: int) -> Prints:
    words = text.split()
    lines: list[str] = []
    for word in words:
        if lines and len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while change == "chopped" and len(word) > width:
            lines.append(word[: width - 1] + "-")
            word = word[width - 1 :]
        lines.append(f"  {word}" if lines and change == "hanging" else word)
    if change == "even":
        best: dict[int, tuple[int, list[str]]] = {len(words): (0, [])}
        for start in reversed(range(len(words))):
            options = [
                (max(0, width - len(line)) ** 2 + best[end][0], [line, *best[end][1]])
                for end in range(len(words), start, -1)
                if len(line := " ".join(words[start:end])) <= width or end == start + 1
            ]
            best[start] = min(options, key=lambda option: option[0])
        lines = best[0][1]
    return Prints("".join(f"{line:>{width if change == 'flush-right' else 1}}\n" for line in lines))


def _query(r: Draw, keys: str = "ab", values: str = "xyz=", ends: str = "&") -> tuple[str, str]:
    pairs = [
        r.text(1, 2, keys) + r.choice(["=", "=", "=", ""]) + r.text(0, 4, values) + r.choice(ends)
        for _ in range(r.between(2, 6))
    ]
    return "".join(pairs)[:-1], r.text(1, r.between(1, 2), keys)


def _escaped_query(r: Draw) -> tuple[str, str]:
    pieces = ["%41", "%7e", "%2B", "%26", "%25", "%", "%4", "+", "g", "1", "-", "%3f"]
    return "k=" + "".join(r.choice(pieces) for _ in range(r.between(1, 5))), "k"


def _linked_query(r: Draw) -> tuple[str, str]:
    pieces = ["$a", "$b", "$c", "$d", "x", "-", "1"]
    pairs = [f"{key}={r.choice(pieces)}{r.choice(['', *pieces])}" for key in r.shuffled("abc")]
    return "&".join(pairs), r.choice("abc")


@task(
    "query-value",
    category="strings",
    today="""
        ( query u key u2 -- value u3 flag ) A query is up to 60 ASCII characters: fields with `&`
        between them. A field's name is what comes before its first `=`, and its value is all that
        follows. A field with no `=` is a name with an empty value. Leave the value of the first
        field whose name is the key, and true, or else an empty string and false. The key is never
        empty.
    """,
    source="""
        : cut-at ( addr u char -- after u1 before u2 )
          >r 2dup r> scan dup >r dup if 1 /string then 2swap r> - ;
        : next-field ( addr u -- rest u1 value u2 name u3 ) [char] & cut-at [char] = cut-at ;
        : find-value ( query u key u2 -- value u3 flag )
          { key len }
          begin dup while
            next-field key len compare 0= if 2nip true exit then 2drop
          repeat false ;
        : query-value ( query u key u2 -- value u3 flag ) find-value ;
    """,
    cases=[("a=1&bc=23", "bc"), ("", "a"), ("ab=1&a", "a"), ("&&a=b=c&", "a"), ("A=1&b=a", "a")],
    inputs=_query,
    changes=[
        Change(
            "last",
            2,
            "When several fields have the key as their name, the last one counts.",
            {
                "begin dup while": "over 0 false { at size found } begin dup while",
                "2nip true exit then 2drop": "to size to at true to found else 2drop then",
                "repeat false": "repeat 2drop at size found",
            },
            [("a=1&b=2&a=3", "a"), ("a=1&a", "a")],
            lambda r: _query(r, "a"),
        ),
        Change(
            "quoted",
            3,
            """
            An `&` between single quotes no longer ends a field. Quotes pair up from the left, and
            one with no partner runs to the end of the query. If the value found has two or more
            characters and both starts and ends with a quote, leave it without those two. Other
            quotes stay, and `=` is treated as before.
            """,
            {
                "[char] & cut-at": "cut-field",
                "if 2nip true": "if 2nip unquote true",
            },
            [("a='x&b=1'&b='2'", "b"), ("a='", "a"), ("a=''", "a"), ("a='x&y", "a"), ("a=x'", "a")],
            lambda r: (f"a={r.text(1, 5, _QUOTED)}&b='{r.text(0, 4, _QUOTED)}'", r.choice("ab")),
            adds="""
                : quote? ( addr -- flag ) c@ 39 = ;
                : cut-field { addr u -- after u1 before u2 }
                  false u 0 ?do
                    addr i + quote? xor dup 0= addr i + c@ [char] & = and if
                      drop addr u i 1+ /string addr i unloop exit
                    then
                  loop drop addr 0 addr u ;
                : unquote ( addr u -- addr' u' )
                  dup 1 > if over quote? >r 2dup + 1- quote? r> and if 1 /string 1- then then ;
            """,
        ),
        Change(
            "decoded",
            3,
            """
            Decode the value that is found, in one pass from the left. A `+` becomes a space. A `%`
            with two hexadecimal digits after it, in either case, becomes the character with that
            code, which is from 16 to 127. Any other `%` stays. Names are not decoded.
            """,
            {"flag ) find-value": "flag ) find-value >r decode r>"},
            [("a=x+%41%2b%4", "a"), ("a=%2541", "a"), ("%61=1&a=%4g%-1", "a"), ("a=%4&1", "a")],
            _escaped_query,
            adds="""
                create plain 60 allot
                : nibble ( char -- n|-1 )
                  toupper >r s" 0123456789ABCDEF" r> scan nip dup if 16 swap - else 1- then ;
                : escape { addr u -- code|negative }
                  addr c@ [char] % = u 2 > and
                  if addr 1+ c@ nibble 4 lshift addr 2 + c@ nibble or else -1 then ;
                : next-char ( addr u -- addr' u' char )
                  2dup escape dup 0< 0= if >r 3 /string r> exit then drop
                  over c@ >r 1 /string r> dup [char] + = if drop bl then ;
                : decode ( addr u -- addr' u' )
                  0 { size }
                  begin dup while next-char plain size + c! size 1+ to size repeat
                  2drop plain size ;
            """,
        ),
        Change(
            "linked",
            5,
            """
            In a value, `$` is always followed by a lower-case letter. Replace the two with the
            value for that one-letter key, itself expanded in the same way, or with nothing if no
            field has that name. But leave the two as they are where that key is already being
            expanded, further out; the key that was asked for counts as such. The result has at
            most 200 characters.
            """,
            {
                "flag ) find-value": """
                    flag )
                    2over query 2! 0 size !
                    2dup 1 = if c@ mark else drop 0 then >r
                    find-value -rot r> expand result size @ rot
                """
            },
            [
                ("a=1$b$b&b=2$a$z", "a"),
                ("ab=$a&a=$a!", "ab"),
                ("a=$b$c&b=$c&c=z", "a"),
                ("A=$a&a=1", "A"),
            ],
            _linked_query,
            adds="""
                2variable query  create result 200 allot  variable size
                : put ( char -- ) result size @ + c! 1 size +! ;
                : mark ( char -- bit ) [char] a - dup 26 u< if 1 swap lshift else drop 0 then ;
                : expand { addr u open -- }
                  addr u bounds ?do
                    i c@ [char] $ = if i 1+ c@ mark open invert and else 0 then
                    ?dup if query 2@ i 1+ 1 find-value drop rot open or recurse 2
                    else i c@ put 1 then
                  +loop ;
            """,
        ),
    ],
)
def query_value(change: str, query: str, key: str) -> tuple[str, bool]:
    fields = re.findall("(?:[^&']|'[^']*'?)+" if change == "quoted" else "[^&]+", query)
    values = dict(field.partition("=")[::2] for field in fields[:: 1 if change == "last" else -1])

    def expanded(name: str, outer: set[str]) -> str:
        if name in outer:
            return f"${name}"
        return re.sub(r"\$(.)", lambda m: expanded(m[1], outer | {name}), values.get(name, ""))

    value = expanded(key, set()) if change == "linked" else values.get(key, "")
    if change == "quoted":
        value = re.sub("^'(.*)'$", r"\1", value)
    if change == "decoded":
        value = re.sub("%([0-9a-fA-F]{2})", lambda m: chr(int(m[1], 16)), value.replace("+", " "))
    return value, key in values
