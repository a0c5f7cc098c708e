"""A TOML reader, against Python's `tomllib`.

Tests keep clear of what TOML 1.1 adds, so that they do not depend on the version of Python.
"""

import datetime
import tomllib

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_ATOMS = (
    *("0", "-0", "+7", "-1_000", "0xdead_BEEF", "0o017", "0b1_01", "true", "false", '""', "''"),
    *(r'"\b\t\n\f\r\"\\"', r"'\n%#'", r'"\u00e9\U0001F600"', "'''\n'a''\\\n'''''"),
    *('"""\n\na\\  \n\n  b""""', '"""""\\t"""', "'\"\t'"),
)
_INVALID_VALUES = r"""
    01 0_1 1__0 1_ _1 +0x1 0x 0X1 0x_1 0o8 0b2 +-1 -+1 1a 1.5 True truex "a 'a "\q" "\u12" "\ud800"
    "\udfff" "\U00110000" "\u004g" [,] [1,,2] [1 {a=1 {a=1,a=2} {a={},a.b=1} {a.b=1,a=2} {,}
    '''a'''''' '''a
""".split()  # noqa: SIM905
_TABLES = """
    [a];[a]  [a.b];[a];[a]  [a.b];[a];b=1  [a.b];[a];b.c=1  [a.b.c];[a];b.d=1  a.b=1;[a]
    [a.b.c];[a];b.d=1;[a.b]  a.b.c=1;[a.b.d]  a={};[a.b]  a={b={}};a.b.c=1  a=[];[[a]]
    a=[{}];[a.b]  [[a]];[a]  [a];[[a]]  [a.b];[[a]]  [[a.b]];[a];b.c=1  a=1;a.b=2  a=1;[a.b]
    [[a]];[a.b];[[a]];[a.b];[[a.c]];x=1  [a];[[a.b]];[c];[[a.b]]  a=1;'a'=2  [a  [[a]  [a]b=1  []
    a.=1  =1  a=;1  a  [[a.b]];[a];c=1
""".split()  # noqa: SIM905


def _key(r: Draw, names: str) -> str:
    parts = [r.choice(["{}", "{}", "{}", '"{}"', "'{}'"]).format(c) for c in r.text(1, 2, names)]
    return r.choice([".", ".", " . "]).join(parts)


def _moment(r: Draw) -> str:
    day = f"{r.choice([1900, 2000, 2023, 2024])}-{r.between(1, 12):02}-{r.between(1, 29):02}"
    time = f"{r.between(0, 23):02}:{r.between(0, 59):02}:{r.between(0, 59):02}"
    time += r.choice(["", "", ".5", ".0000009", ".1234567"])
    zone = r.choice(["", "Z", "z", "+05:30", "-00:00", "-23:59"])
    return r.choice([day, time, day + r.choice("Tt ") + time + zone])


def _value(r: Draw, depth: int, dates: bool) -> str:
    if not depth or r.chance(0.65):
        return _moment(r) if dates and r.chance(0.6) else r.choice(_ATOMS)
    items = [_value(r, depth - 1, dates) for _ in range(r.between(0, 3))]
    if r.chance(0.5):
        return "{ " + ", ".join(f"{_key(r, 'pqrstuv')} = {item}" for item in items) + "}"
    comma = r.choice([",", " , ", ", # ]\n\t", "\n,"])
    return "[" + comma.join(items) + (comma if items and r.chance(0.3) else "") + "]"


def _document(r: Draw, dates: bool = False) -> str:
    """Valid, but that now and then the last statement breaks a rule."""
    text = ""
    for left in reversed(range(r.between(4, 9))):
        header = r.choice(["[{}]", "[ {} ]", "[[{}]]"]).format(_key(r, "ab"))
        line = header if r.chance(0.4) else f"{_key(r, 'abcd')} = {_value(r, 2, dates)}"
        longer = text + r.text(0, 1, " \t\n") + line + r.choice(["\n", "\n", " # c\n"])
        if _printed(longer, dates) != "invalid" or (not left and r.chance(0.3)):
            text = longer
    return text


def _shown(value: object, dates: bool) -> str:
    match value:
        case dict():
            members = (f"{_shown(k, dates)}:{_shown(v, dates)}" for k, v in value.items())
            return "{" + ",".join(members) + "}"
        case list():
            return "[" + ",".join(_shown(item, dates) for item in value) + "]"
        case str():
            safe = (
                chr(c) if 32 <= c < 127 and c not in b'"%' else f"%{c:02X}" for c in value.encode()
            )
            return '"' + "".join(safe) + '"'
        case int():
            return str(value).lower()
        case datetime.date() | datetime.time() if dates:
            return value.isoformat()
    raise ValueError


def _printed(text: str, dates: bool) -> str:
    try:
        return _shown(tomllib.loads(text), dates)
    except ValueError:
        return "invalid"


@task(
    "read-toml",
    tier=5,
    description=r"""
        ( addr u -- ) Read a document in TOML without floats and dates, and print its tree, or only
        `invalid` if it breaks a rule. It is at most 2,000 ASCII characters, none a carriage return.

        Blanks are spaces and tabs. A line is empty, `key = value`, `[key]` or `[[key]]`, and may
        end with a comment from `#`. Blanks may stand round all of these parts, but not within `[[`
        or `]]`. A key is names parted by `.`, with optional blanks round each. A name is letters,
        digits, `_` and `-`, at least one, or a one-line string; only its characters matter. Strings
        and comments may hold no raw code 127 or below 32, except tabs, and line feeds in long
        strings.

        A value is one of these:
        - `true` or `false`.
        - An integer, which always fits in a signed cell: an optional sign and decimal digits with
        no leading zero, or `0x`, `0o` or `0b` and digits (either case) in base 16, 8 or 2, with no
        sign. One `_` may stand between two digits.
        - A one-line string: between `'`, as it is; or between `"`, with the escapes `\b` (8), `\t`,
          `\n`, `\f` (12), `\r` (13), `\"`, `\\`, and `\u` with 4 or `\U` with 8 hexadecimal digits
          for a code point, stored as UTF-8, which is at most 10FFFF and not from D800 to DFFF.
        - A long string: the same between three `'` or three `"`. A line feed directly after the
        opening is dropped. It ends at the first three unescaped quotes in a row, but if one or two
        more follow, that many are part of the string. Between `"`, a backslash with only blanks
        after it on its line is dropped, with all the blanks and line feeds that follow.
        - An array: `[`, values parted by commas, perhaps a comma after the last, `]`. Blanks, line
        feeds and comments may stand between these.
        - An inline table: `{`, `key = value` pairs parted by commas, `}`, with only blanks between.

        A pair adds a value to the current table (at first the root; in an inline table, that
        table). Its last name must be new. Each earlier name leads to a table, which is made if
        missing and must otherwise be *implied* or *dotted*; either way it is dotted from then on.
        A header starts from the root. Each name but the last leads to a table that is no inline
        table, or to the last table of a *sequence*; a missing one is made as implied. For `[key]`
        the last name must be missing or implied, and becomes a table that is neither implied nor
        dotted. For `[[key]]` it must be missing or a sequence, and such a table is appended to that
        sequence. This table becomes current. An array that was written as a value is no sequence.

        Print a table as `{name:value,...}` in the order in which its names were made, an array or a
        sequence as `[value,...]`, integers in decimal, and `true` and `false`. Print names and
        strings between `"`, with `"`, `%` and each byte outside 32 to 126 as `%` and two capital
        hexadecimal digits. Print nothing else.
    """,
    examples=[
        "n = 0x1_F # hex\n[a.b]\ns = \"\\u00e9\"\n[[c]]\nd.e = [true, {f = '\\'},]\n[[c]]",
        "[a]\nb.c = 1\n[a.b]",
    ],
    edges=[
        "",
        *(f"a = {value}" for value in _INVALID_VALUES),
        *(lines.replace(";", "\n") for lines in _TABLES),
        *(
            "a{=1",
            "a:=1",
            "a=1:",
            "#\x7f",
            "a='\x1f'",
            "a='\n'",
            'a="""\\ x"""',
            "a=[1 2]",
            "a=1 b=2",
            "[[a] ]",
        ),
        *('a="\\\n"', "'''a'''=1", "a=[#\x01\n]"),
        'Az-_09 . "" = -9223372036854775808\n"a.b" = 0x7fffffffffffffff\n1.2=3',
        r'a = "\u007f\u0080\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff\u0000~ "',
        'a = ["""a\\\n \t\n #b\\""""", """""", \'\'\'\n\n\'\'\', """a"""""]',
        *pinned(_document, 0, 3, 13, 87, 214),
    ],
    inputs=_document,
    draws=24,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "within demand is-dotted over node-kind ! ;": "within demand ;",
            "dup kind@ is-implied >= demand": "dup kind@ is-inline >= demand",
            "quotes-ahead 5 min 3": "quotes-ahead 4 min 3",
            "code $800 < if": "code $800 <= if",
            "'-' taken? dup 0= if '+' taken? drop then": "'-' taken? '+' taken? drop",
        },
        "a = {}\n[a.b]",
        'prints "{\\"a\\":{\\"b\\":{}}}"',
    ),
    change_seeds=[1, 37, 126, 129],
    change=Change(
        "dates",
        5,
        """
        A value may also be a date `YYYY-MM-DD` that exists in the Gregorian calendar, from the year
        1; a time `HH:MM:SS` up to 23:59:59, perhaps with `.` and one or more digits; or a date,
        then `T`, `t` or one space, a time, and perhaps a zone: `Z`, `z`, or a sign and `HH:MM` up
        to 23:59. Print them without quotes and as written, except: `T` parts date and time; the
        fraction is cut or padded to six digits, and left out with its point if these are all 0; and
        `Z`, `z` and `-00:00` are `+00:00`.
        """,
        {
            "'{' taken? if take-inline exit then": """
                '{' taken? if take-inline exit then
                date-ahead? 0 time-at? or if take-moment exit then
            """,
        },
        [
            "a = 2024-02-29 07:30:00.25Z\nb = [23:59:59, 1999-12-31 ]",
            *(
                f"a={moment}"
                for moment in """
                    1900-02-29 2000-02-29 2023-02-29 2023-04-31 2023-08-31 0000-01-01 2023-13-01
                    2023-00-01 2023-01-00 24:00:00 00:60:00 00:00:60 00:00:00. 00:00:00Z 2023-01-01T
                    2023-01-01t00:00:00+24:00 2023-01-01T00:00:00-00:01 [1,23,4-5] 2023-1-01
                """.split()  # noqa: SIM905
            ),
        ],
        inputs=lambda r: _document(r, dates=True),
        adds=r"""
            : numeral-at? ( n -- flag ) char-at '0' - 10 u< ;
            : pair-at? ( n -- flag ) dup numeral-at? swap 1+ numeral-at? and ;
            : date-ahead? ( -- flag ) 0 pair-at? 2 pair-at? and 4 char-at '-' = and ;
            : time-at? ( n -- flag ) dup pair-at? swap 2 + char-at ':' = and ;
            : copy-mark ( c -- ) dup taken? demand pool-c, ;
            : copy-digits ( n -- u ) 0 swap 0 do 10 * ahead-char pool-c, 10 take-digit + loop ;
            : copy-between { low high -- n } 2 copy-digits dup low high 1+ within demand ;
            : text, ( addr u -- ) bounds do i c@ pool-c, loop ;

            : month-size { year month -- n }
              month 2 <> if month month 8 / + 1 and 30 + exit then
              28 year 4 mod 0= year 100 mod 0<> year 400 mod 0= or and - ;

            : copy-date ( -- )
              4 copy-digits dup demand  '-' copy-mark 1 12 copy-between month-size
              '-' copy-mark 1 swap copy-between drop ;

            : copy-minutes ( -- ) ':' copy-mark 0 59 copy-between drop ;
            : copy-hours ( -- ) 0 23 copy-between drop copy-minutes ;

            : copy-fraction ( -- )
              pool-top @  '.' copy-mark  0 numeral-at? demand
              0 6 0 do 0 numeral-at? if 1 copy-digits + else '0' pool-c, then loop
              if drop else pool-top ! then
              begin 0 numeral-at? while 1 advance repeat ;

            : copy-time ( -- ) copy-hours copy-minutes ahead-char '.' = if copy-fraction then ;

            : copy-zone ( -- )
              ahead-char 32 or 'z' = if 1 advance s" +00:00" text, exit then
              s" -00:00" text-taken? if s" +00:00" text, exit then
              ahead-char '+' = ahead-char '-' = or if take-plain copy-hours then ;

            : take-moment ( -- node )
              pool-top @ date-ahead? if
                copy-date
                ahead-char 32 or 't' = ahead-char bl = or 1 time-at? and if
                  1 advance 'T' pool-c, copy-time copy-zone
                then
              else
                copy-time
              then built is-verbatim leaf ;
        """,
    ),
)
def read_toml(change: str, text: str) -> Prints:
    return Prints(_printed(text, dates=bool(change)))
