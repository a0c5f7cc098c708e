"""A JSON formatter, against Python's `json`."""

import json
import re
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_PIECES = r"""
    a b Z ~ / é € 😀 ﬁ \" \\ \/ \b \f \n \r \t \u0061 \u0000 \u001F \u007f \u00E9 \uffff \ud83d
    \uDE00 \ud83d\ude00 \udbff\udfff
""".split()  # noqa: SIM905
_ATOMS = "true false null null 0 -0 19 -7.50 1e9 0.0E-01 2e+3".split()  # noqa: SIM905
_INVALID = r"""
    01 - 1. .5 +1 1e 1e+-2 -a NaN tru nulll True [1,] [,] [1 [1} {"a":1,} {"a"1} {a:1} {1:2} {"a":1]
    {"a":} "a "\x" "\u12" "\u12g4" "\U0041" "\u00:0" 'a' [1:2]
""".split()  # noqa: SIM905
_NUMBER = "\ue123"
"""Marks a string that stands for a number, which `json` would otherwise rewrite."""


def _string(r: Draw) -> str:
    return '"' + "".join(r.choice(_PIECES) for _ in range(r.between(0, 3))) + '"'


def _value(r: Draw, depth: int, objects: float = 0.55) -> str:
    def spaced(text: str) -> str:
        return r.text(0, 1, "  \t\n\r") + text + r.text(0, 1, " \n")

    if not r.chance(depth / 3):
        return spaced(_string(r) if r.chance(0.5) else r.choice(_ATOMS))
    items = [_value(r, depth - 1, objects) for _ in range(r.choice([0, 1, 2, 3, 4]))]
    if not r.chance(objects):
        return spaced(f"[{','.join(items) or spaced('')}]")
    keys = [f'"{r.text(1, 1, "abc")}"' if r.chance(objects) else _string(r) for _ in items]
    members = [f"{spaced(key)}:{item}" for key, item in zip(keys, items, strict=True)]
    return spaced("{" + (",".join(members) or spaced("")) + "}")


def _text(r: Draw) -> tuple[str, int]:
    text = _value(r, 3)
    if r.chance(0.15):
        at = r.between(0, len(text) - 1)
        text = text[:at] + r.text(0, 1, ',:"]}0') + text[at + 1 :]
    return text, r.choice([-1, 0, 1, 2, 4])


def _merged(target: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value)
    return result


def _parsed(text: str) -> Any:
    # `int` refuses NaN and Infinity, which are not JSON.
    marked = _NUMBER.__add__
    return json.loads(text, parse_int=marked, parse_float=marked, parse_constant=int)


@task(
    "format-json",
    tier=5,
    description=r"""
        ( addr u indent -- ) Print a JSON text in a standard form, or only `invalid` if it is not
        JSON. The text is valid UTF-8, of at most 2,000 bytes and 20 levels.

        A text is one value. Spaces, tabs, line feeds and carriage returns may stand round any value
        or key, and inside empty brackets. A value is `true`, `false`, `null`, a number, a string,
        `[` values parted by commas `]`, or `{` members parted by commas `}`, where a member is a
        string (its key), `:` and a value. A number is an optional `-`; `0` or digits that do not
        start with 0; optionally `.` and digits; optionally `e` or `E`, an optional sign and digits.
        A string stands in double quotes. In it, codes below 32 must be escaped, and the only
        escapes are `\"`, `\\`, `\/`, `\b` (8), `\f` (12), `\n` (10), `\r` (13), `\t` (9) and `\u`
        with four hexadecimal digits of either case. A string is a list of code points. An escape
        from D800 to DBFF directly followed by one from DC00 to DFFF is the single code point
        $10000 + (first - $D800) * 1024 + (second - $DC00); any other such half stands for itself.

        Print numbers and literals as they were written. In strings, print `"`, `\` and the codes 8,
        9, 10, 12 and 13 as their short escapes, other codes from 32 to 126 as they are, and all the
        rest as `\u` and four lower-case digits, or as two such halves if above $FFFF. Of members
        with equal keys only the last counts. Print members in order of their keys, compared code
        point by code point, a prefix first.
        With an indent of -1 print no white space outside strings. With 0 or more, each element,
        each member and each closing bracket starts a line, after `indent` spaces for each bracket
        round it, and a space follows a member's `:`. But `[]` and `{}` are always printed like
        that. No line feed ends the output.
    """,
    examples=[('{"b": [1.0, {}], "a": "é\\n"}', 2), ('[ -0 , "\\u0041\\/" ]', -1), ("[1,]", 0)],
    edges=[
        *((text, -1) for text in (*_INVALID, "", " ", "1 2", '"\t"', '"\x1f"', "\f1")),
        ('{"😀":1,"ﬁ":2,"\\ud83d":3,"\\ud83d\\ude00":4,"":5,"ab":6,"a":7,"\\u0061":8}', -1),
        ('"\x7f \x80\u07ff\u0800\uffff\U00010000\U0010ffff\\u2028\\u010a\\u00Af"', 0),
        ('{"\\ude00\\ude00":0,"\\ud800\\udc00":1,"\\uffff":2,"\\udbff\\ue000":3}', 1),
        ('{"a\\u0000":[[],[[ ]],{"x":{}}],"a":\t9\r}', 3),
        ('"\\u0008\\u0009\\u000a\\u000b\\u000c\\u000d\\u000e\\u0007\\u0022\\u005c"', -1),
        ('{"ab":1,"aa":2,"\\n":3,"\\u000a":4,"abd":5,"abc":6,"\\udc00\\udc00":7}', -1),
        ('"\U00050000\U000f0000"', -1),
        ("[" * 20 + "-0.09E+09" + "]" * 20, 1),
        *pinned(_text, 2, 5, 35, 129, 215),
    ],
    inputs=_text,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "loop na nb - ;": "loop 0 ;",
            "code bl 127 within": "code bl 128 within",
            "'+' taken? 0= if '-' taken? drop then": "'+' taken? drop '-' taken? drop",
            "dup 6 u< demand": "dup 6 u<= demand",
            "dup $e0 < if 31 and": "dup $e0 <= if 31 and",
        },
        ('{"ab":1,"a":2}', -1),
        'prints "{\\"ab\\":2}"',
    ),
    change_seeds=[3, 127],
    change=Change(
        "merge",
        5,
        """
        The text may be several values with `<` between them. Each after the first is a patch, to be
        applied in turn to the result so far, and only the final result is printed. A patch that is
        no object replaces its target. An object first replaces a target that is missing or no
        object by `{}`. Then each of its members that counts removes its key from the target if the
        value is `null`, and is otherwise applied as a patch to the target's value for that key.
        """,
        {
            ": take-text ( -- value ) take-value skip-blanks": """
                : take-text ( -- value )
                take-value begin '<' punctuation? while take-value merged repeat
            """
        },
        [
            ('{"a":1,"b":{"c":2}} < {"a":null,"b":{"d":3}}', -1),
            ('[1]<{"a":{"b":null},"c":[null,{"d":null}],"e":"null"}<{"f":null,"f":1234}', -1),
            ('{"a":null}<{"b":null}', -1),
            ("{}<null", 0),
            ("1<", 0),
        ],
        inputs=lambda r: ("<".join(_value(r, 3, 0.9) for _ in range(r.between(2, 3))), -1),
        adds=r"""
            : null? ( value -- flag )
              dup kind@ is-atom = if content drop c@ 'n' = else drop false then ;

            : object? ( value|0 -- flag ) dup if kind@ is-object = then ;

            : member-value { key object -- value|0 }
              key object place-of key over has-key? if @ entry-value @ else drop 0 then ;

            : remove-member { key object -- }
              key object place-of key over has-key? if dup @ @ swap ! else drop then ;

            : merged { target patch -- value }
              patch object? 0= if patch exit then
              target object? 0= if is-object new-container to target then
              patch first-link begin @ ?dup while
                dup entry-key over entry-value @ { key item }
                item null? if
                  key target remove-member
                else
                  key dup target member-value item recurse target put-member
                then
              repeat target ;
        """,
    ),
)
def format_json(change: str, text: str, indent: int) -> Prints:
    try:
        value, *patches = map(_parsed, text.split("<") if change else [text])
    except ValueError:
        return Prints("invalid")
    for patch in patches:
        value = _merged(value, patch)
    if indent < 0:
        printed = json.dumps(value, sort_keys=True, separators=(",", ":"))
    else:
        printed = json.dumps(value, sort_keys=True, indent=indent)
    return Prints(re.sub(r'"\\ue123([^"]+)"', r"\1", printed))
