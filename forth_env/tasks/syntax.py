"""Split Forth source into the tokens that are code, leaving out comments and strings."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_TOKEN = re.compile(
    r"""(?ix)
      (?P<comment> \\(?!\S).* | \((?!\S)[^)]*\)? )
    | (?P<text> (?:[sc.]|abort)"\s[^"\n]*"? | [s.]\\"\s(?:\\.|[^"\n])*"? | \.\(\s[^)]*\)?
              | (?:\[char]|char)\s+\S+ )
    | (?P<locals> \{:?\s[^}]*\} | locals\|\s[^|]*\| )
    | (?P<word> \S+ )
    """
)
_DEFINERS = """
    : variable 2variable fvariable constant 2constant fconstant value 2value fvalue defer
    field: cfield: ffield: +field begin-structure
""".split()  # noqa: SIM905
_NUMBER = re.compile(r"[#%]?-?\d+\.?|\$-?[0-9a-f]+\.?|'.'|-?\d+(\.\d*)?e[-+]?\d*", re.IGNORECASE)


class Token(NamedTuple):
    kind: Literal["word", "number", "text", "name", "local", "declaration"]
    """A name is being defined; a local is the use of one, and a declaration all of `{ a b }`."""
    text: str
    start: int
    locals: tuple[str, ...]
    """The locals declared so far in this definition."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens(source: str, declarations: bool = False) -> Iterator[Token]:
    """A close reading for ordinary programs; only running a program tells how it parses."""
    names: tuple[str, ...] = ()
    previous = ""
    compiling = False
    for match in _TOKEN.finditer(source):
        text, word = match[0], match[0].lower()
        if match.lastgroup == "comment":
            continue
        if match.lastgroup == "locals":
            declared = word.split(" -- ")[0].split()[1:]
            names += tuple(n for n in declared if n[-1] not in ":^}|" and n != "--")
            if declarations:
                yield Token("declaration", text, match.start(), names)
        elif match.lastgroup == "text":
            yield Token("text", text, match.start(), names)
        elif previous == ":" or (not compiling and previous in (*_DEFINERS, "create")):
            yield Token("name", text, match.start(), names)
            word = ""
        elif word in names:
            yield Token("local", text, match.start(), names)
        else:
            yield Token("number" if _NUMBER.fullmatch(text) else "word", text, match.start(), names)
            if word in (":", ":noname", ";"):
                compiling, names = word != ";", ()
        previous = word


def outline(source: str, constants: bool = True) -> tuple[str, ...]:
    """The program without its layout, comments and own names, and optionally its constants."""
    defined: dict[str, str] = {}
    parts = []
    for token in tokens(source):
        word = token.text.lower()
        if token.kind == "name":
            defined[word] = f"name {len(defined)}"
        if token.kind == "local":
            parts.append(f"local {token.locals.index(word)}")
        elif token.kind in ("number", "text"):
            parts.append(token.text if constants else "a constant")
        else:
            parts.append(defined.get(word, word))
    return tuple(parts)
