"""Shrink a program without changing what it does, for tasks that have no better par."""

import itertools
import string
from collections import Counter
from collections.abc import Collection, Iterator

from forth_env.tasks.syntax import Token, tokens

# No digit in any base that programs use, and no word of either gforth.
_LETTERS = "ghmoquvwxyz"


def minified(code: str, keep: Collection[str]) -> Iterator[str]:
    """Shorter forms of the code, the shortest first. The words in `keep` keep their names.

    Only running a program tells how it parses, so each must be tested before it is trusted.
    """
    parts = list(tokens(code, declarations=True))
    used = Counter(word for part in parts for word in part.text.lower().split())
    own = {part.text.lower() for part in parts if part.kind == "name"}
    own |= {name for part in parts for name in part.locals}
    own -= {word.lower() for word in keep}
    fresh = (name for name in _short_names() if name not in used and name not in keep)
    longest_first = sorted((w for w in own if len(w) > 1), key=lambda w: (-used[w], w))
    renamed = {
        old: new for old, new in zip(longest_first, fresh, strict=False) if len(new) < len(old)
    }
    for names in (renamed, {}):
        yield " ".join(_written(part, names) for part in parts)
    yield code.strip()


def _short_names() -> Iterator[str]:
    yield from _LETTERS
    yield from map("".join, itertools.product(_LETTERS, string.digits + _LETTERS))


def _written(token: Token, names: dict[str, str]) -> str:
    if token.kind == "text":
        return token.text
    words = token.text.split()
    if token.kind == "declaration" and "--" in words:
        words = [*words[: words.index("--")], words[-1]]
    if token.kind == "declaration" and words[0] == "{:":
        words = ["{", *words[1:-1], "}"]
    return " ".join(names.get(word.lower(), word) for word in words)
