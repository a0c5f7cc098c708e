"""Mutants of a program: copies with one slip of the kind that people and models make."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from forth_env.tasks.syntax import Token, tokens

_SLIPS = r"""
    + -  |  - +  |  * +  |  / mod  |  mod /  |  1+ 1-  |  1- 1+  |  2* 2/  |  2/ 2*  |  m* um*
    um* m*  |  d+ d-  |  d- d+  |  fm/mod sm/rem  |  sm/rem fm/mod  |  min max  |  max min
    < <= >  |  > >= <  |  <= <  |  >= >  |  u< <  |  u> >  |  u<= u<  |  u>= u>  |  = <>  |  <> =
    0< 0<=  |  0> 0>=  |  0<= 0<  |  0>= 0>  |  d< d<=  |  du< d<  |  true false  |  false true
    and or  |  or and  |  xor or  |  lshift rshift  |  rshift lshift  |  invert negate
    negate invert  |  dup over  |  over dup  |  rot -rot  |  -rot rot  |  nip drop  |  drop nip
    tuck over  |  ?do do  |  i j  |  j i  |  +! !  |  ! +!  |  c@ @  |  c! !  |  cell+ char+
    move cmove cmove>  |  cmove> cmove  |  cmove cmove>  |  . u.  |  u. .  |  #s #  |  # #s
    f+ f-  |  f- f+  |  f* f/  |  f/ f*  |  f< f<= f>  |  f> f>= f<  |  f<= f<  |  f>= f>
    f0< f0<=  |  f0> f0>=  |  fmin fmax  |  fmax fmin  |  fsin fcos  |  fcos fsin
    floor fround ftrunc  |  fround floor  |  ftrunc floor  |  fdup fover  |  fover fdup
"""
"""A word, then what it is mistaken for."""
_MISTAKEN_FOR = {
    word: others for word, *others in map(str.split, re.split(r"\||\n", _SLIPS.strip()))
}
_FORGOTTEN = """
    swap 2swap fswap abs dabs fabs negate dnegate fnegate invert 1+ 1- 2* 2/ 0= 0<> cells cell+
    floats aligned align exit leave cr space immediate decimal fsqrt toupper -trailing
""".split()  # noqa: SIM905


class Mutant(NamedTuple):
    source: str
    token: Token
    replacement: str

    @property
    def change(self) -> str:
        """The slip and its place, as "line 2, column 9: `+` to `-`"."""
        lines = self.source[: self.token.start].split("\n")
        slip = f"to `{self.replacement}`" if self.replacement else "left out"
        return f"line {len(lines)}, column {len(lines[-1]) + 1}: `{self.token.text}` {slip}"


def mutants(source: str, banned: Collection[str] = ()) -> list[Mutant]:
    """Every mutant that brings in no banned word, in source order."""
    return [
        Mutant(source[: token.start] + replacement + source[token.end :], token, replacement)
        for token in tokens(source)
        for replacement in _replacements(token)
        if replacement not in banned
    ]


def _replacements(token: Token) -> Iterator[str]:
    word = token.text.lower()
    if token.kind == "word":
        yield from _MISTAKEN_FOR.get(word, ())
        if word in _FORGOTTEN:
            yield ""
    elif token.kind == "local" and len(token.locals) > 1:
        yield token.locals[token.locals.index(word) - 1]
    elif re.fullmatch(r"-?\d+", word):
        yield from (str(int(word) + 1), str(int(word) - 1))
    elif re.fullmatch(r"\$[0-9a-f]+", word):
        yield f"${int(word[1:], 16) ^ 1:x}"
    elif token.kind == "number" and re.fullmatch(r"[-\d.]+e[-+\d]*", word):
        yield "1e" if float(word.partition("e")[0]) == 0 else "0e"
    elif character := re.fullmatch(r"(?i)('|\[char]\s+)([!-}])('?)", token.text):
        yield character[1] + chr(ord(character[2]) + 1) + character[3]
