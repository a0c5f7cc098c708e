"""Reading stack comments as people write them.

A comment seldom has one meaning: `d` is a double or a fourth number, `r` a float or a remainder.
So it has several readings, and a definition is right if it agrees with any one of them.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyforth.check.entries import Trait
from pyforth.check.flow import Budget

LONGEST = 300
"""More characters than this are prose."""
FLOAT_ITEM = "f:local"
"""An item that can only be a float."""
_QUOTED_ITEM = "\0"
"""Stands for `"name"`, which is read from the source or, to some authors, a string."""
_MOST_READINGS = 400

Width = tuple[int, int]
"""The cells and the floats that an item stands for."""
_NOTHING, _CELL, _PAIR, _FLOAT, _COMPLEX = (0, 0), (1, 0), (2, 0), (0, 1), (0, 2)

_DASHES = re.compile(r"(?:^|\s)-{2,3}>?(?=\s|$)")
_QUOTED = re.compile(r'(?<!\S)"[^"]*"+(?!\S)')
_PROSE = re.compile(r"\s(?:[=;,\\]|//)(?:\s|$)|;\s")
_LABEL = re.compile(r"(?<!\S)(f|fp|fs|r|s|d|ds):(?:\s|$)")
_STACKS = {"f": "f", "fp": "f", "fs": "f", "r": "r"}
_VARYING = re.compile(
    r"\.\.|…|^\*|\*$|^\?+$|^[-+*/=<>&^%.#~]+$|[][{}(,;\"]|:$|^(the|of|is|if|and|with|etc|mod|xor)$"
    r"|(^|[-/])(sys|orig)\d*'?$|^(compilation|run-?time|interpretation|translation|never)$"
    r"|^([a-z]*args|params|results|items|values|xs|x[in]|any|varies)$"
)
_REPEATED = re.compile(r"([a-z]\w*|\d+)'?\*([a-z]+)[\d']*")
_INDEXED = re.compile(r"(?<=\w)\[[^][\s]*\]|(?<=\w)\([^()\s]*\)")
_SINGLE = re.compile(
    r"[-+#]?(n|u|c|char|flag|true|false|xt|nt|wid|ior|len|([acf]-?)?add?r|i|j)?[\d']*|.*\?"
)
_DOUBLE = re.compile(r"[-+]?(u?d|xd|dbl|double)[\d']*|u?d[-_.:].*|.*[-_.]u?d[\d']*")
_MAYBE_PAIR = re.compile(
    r"u?d[a-z]{1,5}[\d']*|(s|str|string|text|.*name|path|pair|range|xy)[\d']*|\$.*|.*\$[\d']*"
    r"|.*[-_](str|string)[\d']*|(s|str)[-_:].*|.*(len|addr?)[-/+_&].*|.*[-/+_&](len|u)[\d']*|'.*'"
)
_PLURAL = re.compile(r"[a-z]{2,}[^s]s[\d']*")
_SEVERAL = re.compile(r"(group|list|run|seq|sequence|set|stack|tuple)[\d']*")
_SIZED = {"triple": 3, "quad": 4, "q": 4}
_REAL = re.compile(r"(r|float)[\d']*|[rf][-_:].*")
_PARSED = re.compile(r"\w+:.+|<.*>.*|'.*'|`.*|ccc.*|_.*_|/.*/|[-_]")


class Reading(NamedTuple):
    takes: int
    takes_floats: int
    changes: frozenset[tuple[int, int]]
    """Each change in the depths of the data and float stacks that it allows."""


class Claim(NamedTuple):
    text: str
    readings: tuple[Reading, ...] = ()
    """The likeliest is first. There are none if the depth varies, or the comment is unclear."""
    uses_returns: bool = False
    line: int = 0
    omits_floats: bool = False
    """It does not say how many floats there are."""
    omits_deeper: bool = False
    """It may leave out items that lie beneath, for code that the word is given to run."""
    has_doubles: bool = False
    vague_names: tuple[str, ...] = ()
    """The names that follow no convention."""


class _Unclear(Exception):
    """The comment does not say how many items there are."""


def is_stack_comment(text: str) -> bool:
    return "--" in text or " - " in f" {text} " or "->" in text


def claim(
    comments: Sequence[str],
    traits: Trait,
    budget: Budget,
    optional: int = 0,
    sizes: Mapping[str, int] = {},
) -> Claim:
    """What these comments say of a word.

    It may take `optional` cells that they leave out. `sizes` fixes how many cells some names are.
    """
    shown = " ".join(f"( {' '.join(comment.split())} )" for comment in comments)
    lowered = shown.lower()
    uses_returns = re.search(r"\br:(?!\s*--\s*\))", lowered) is not None
    try:
        if len(shown) > LONGEST or traits & Trait.MEASURES or "i*x" in lowered:
            raise _Unclear
        sections = _sections(comments)
        readings = _readings(sections, traits, sizes, budget)
    except _Unclear:
        return Claim(shown, (), uses_returns)
    if optional:
        readings += [
            Reading(takes + optional, floats, frozenset((d - optional, f) for d, f in changes))
            for takes, floats, changes in readings
        ]
    names = [name for side in sections.get("", ()) for name in side]
    vague = tuple(dict.fromkeys(_stem(name) for name in names if _is_vague(name)))
    return Claim(
        shown,
        tuple(readings),
        uses_returns,
        omits_floats="f" not in sections and bool(vague),
        omits_deeper="xt" in lowered,
        has_doubles=any(_stem(name) == "ud" for name in names),
        vague_names=vague,
    )


def _stem(name: str) -> str:
    return name.rstrip("0123456789'")


def is_one_cell(name: str) -> bool:
    """Whether nothing in this name suggests another size."""
    doubtful = (_DOUBLE, _MAYBE_PAIR, _REAL, _PLURAL, _SEVERAL, _VARYING)
    is_word = re.fullmatch(r"[a-y0-9][a-z0-9']*|-1", name) is not None
    return is_word and name != "or" and not any(each.fullmatch(name) for each in doubtful)


def _is_vague(name: str) -> bool:
    return len(_stem(name)) > 1 and not (
        _SINGLE.fullmatch(name) or _REAL.fullmatch(name) or _DOUBLE.fullmatch(name)
    )


def _sections(comments: Sequence[str]) -> dict[str, list[list[str]]]:
    """For the data stack and the float stack, the items before and after."""
    sections: dict[str, list[list[str]]] = {}
    for comment in comments:
        text = _INDEXED.sub("", _QUOTED.sub(_quoted, comment.lower()))
        first, *rest = _PROSE.split(text)
        further = [part for part in rest if "--" in part]
        for part in (first, *further):
            for stack, sides in _labelled(part).items():
                if sections.setdefault(stack, sides) is not sides:
                    raise _Unclear
    sections.pop("r", None)
    if not sections:
        raise _Unclear
    return sections


def _quoted(match: re.Match[str]) -> str:
    return f"{_QUOTED_ITEM}{match.start()}"


def _labelled(text: str) -> dict[str, list[list[str]]]:
    halves = _DASHES.split(text)
    if len(halves) != 2:
        raise _Unclear
    found: dict[str, list[list[str]]] = {}
    opening = _LABEL.match(text.lstrip())
    relabelled = _LABEL.search(halves[1]) or len(_LABEL.findall(halves[0])) > 1
    if opening and relabelled:
        raise _Unclear
    for side, half in enumerate(halves):
        unlabelled, *pieces = _LABEL.split(half)
        if pieces and not opening:
            # In `n F: r1 r2 x`, nothing tells where the floats end.
            if any(len(items.split()) > 1 or label == "r" for label, items in _pairs(pieces)):
                raise _Unclear
            unlabelled += "".join(f" {label}:{items}" for label, items in _pairs(pieces))
            pieces = []
        stack = _STACKS.get(opening[1], "") if opening else ""
        items = pieces[1] if pieces else unlabelled
        found.setdefault(stack, [[], []])[side] = items.split()
    return found


def _pairs(pieces: list[str]) -> list[tuple[str, str]]:
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def _widths(name: str, stack: str, traits: Trait, floats_apart: bool) -> list[Width]:
    if name[0] == _QUOTED_ITEM:
        return [_NOTHING, _PAIR]
    if stack == "f" and (name in ("flag", "f") or name[-1] == "?"):
        return [_CELL, _FLOAT]
    if stack == "f" or name == FLOAT_ITEM:
        return [_FLOAT, _COMPLEX] if "z" in name else [_FLOAT]
    if _SINGLE.fullmatch(name):
        is_numeral = traits & Trait.FLOATS and not floats_apart and name[0] in "-0123456789ncij"
        return [_CELL, _FLOAT] if is_numeral else [_CELL]
    if "|" in name:
        each = (_widths(part, stack, traits, floats_apart) for part in name.split("|") if part)
        return list(dict.fromkeys(width for widths in each for width in widths)) or [_CELL]
    widths = [_PAIR, _CELL] if _DOUBLE.fullmatch(name) else [_CELL]
    if traits & Trait.DOUBLES or _MAYBE_PAIR.fullmatch(name):
        widths.append(_PAIR)
    if traits & Trait.PARSES or _PARSED.fullmatch(name):
        widths += [_NOTHING, _PAIR]
    if _REAL.fullmatch(name) and not floats_apart:
        widths.insert(0 if traits & Trait.FLOATS else 1, _FLOAT)
    if traits & Trait.FLOATS and not floats_apart:
        widths += [_FLOAT, _COMPLEX] if "z" in name else [_FLOAT]
    if size := _SIZED.get(_stem(name)):
        widths.append((size, 0))
    return list(dict.fromkeys(widths))


def _fewest(items: list[str]) -> int:
    """How many items the shortest alternative may lack, beside the longest that can be meant."""
    text = " ".join("|" if item in ("/", "or", "||") else item for item in items)
    if "|" not in text and not re.search(r"\w/(0|false)\b|\b(0|true)/\w", text):
        return 0
    alternatives = [len(part.split()) for part in re.split(r"[|/]", text)]
    return sum(item not in ("|", "/", "or", "||") for item in items) - min(alternatives)


def _readings(
    sections: dict[str, list[list[str]]], traits: Trait, sizes: Mapping[str, int], budget: Budget
) -> list[Reading]:
    counts: dict[tuple[str, str], list[int]] = {}
    slack = {"": [0, 0], "f": [0, 0]}
    for stack, sides in sections.items():
        if "|" in sides[0]:
            raise _Unclear
        for side, items in enumerate(sides):
            slack[stack][side] = _fewest(items)
            for item in items:
                if item in ("|", "/", "or", "||") and len(items) > 1:
                    continue
                repeated = _REPEATED.fullmatch(item)
                if _VARYING.search(item) or (
                    repeated and (not side or repeated[2] not in sides[0])
                ):
                    raise _Unclear
                is_plural = _PLURAL.fullmatch(item) and item != items[-1]
                if traits & Trait.DIGS and (is_plural or _SEVERAL.fullmatch(item)):
                    raise _Unclear
                counts.setdefault((stack, item), [0, 0])[side] += 1
    # Cells taken, cells given, floats taken, floats given.
    totals = [(0, 0, 0, 0)]
    varies = any(map(any, slack.values()))
    for (stack, name), (before, after) in counts.items():
        size = sizes.get(_stem(name))
        widths = [(size, 0)] if size else _widths(name, stack, traits, "f" in sections)
        if varies and len(widths) > 1 and stack == "":
            slack[""] = [
                lack and lack + count
                for lack, count in zip(slack[""], (before, after), strict=True)
            ]
            if traits & Trait.FLOATS:
                raise _Unclear
        budget.spend(1 + len(totals) * len(widths) // 16)
        totals = list(
            dict.fromkeys(
                (a + before * cells, b + after * cells, c + before * floats, d + after * floats)
                for cells, floats in widths
                for a, b, c, d in totals
            )
        )
        if len(totals) > _MOST_READINGS:
            raise _Unclear
    cells, floats = (range(-slack[stack][1], slack[stack][0] + 1) for stack in ("", "f"))
    if len(totals) * len(cells) * len(floats) > 4 * _MOST_READINGS:
        raise _Unclear
    budget.spend(len(totals) * len(cells) * len(floats) // 4)
    return [
        Reading(a, c, frozenset((b - a + i, d - c + j) for i in cells for j in floats))
        for a, b, c, d in totals
    ]
