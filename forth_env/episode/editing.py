"""Replace one definition of a program, for `edit_word`."""

from collections.abc import Iterator

from forth_env.tasks.selection import nearest
from forth_env.tasks.syntax import Token, tokens

_MARKS = ("immediate", "compile-only", "restrict")
_FILLS = (",", "c,", "2,", "f,", "allot")


def replaced(program: str, name: str, expect: str, code: str) -> str:
    """Raises ValueError, with a message for the model, unless one definition matches."""
    found = list(_definitions(program))
    named = [span for defined, span in found if defined.lower() == name.strip().lower()]
    if not named:
        raise ValueError(f"the program does not define {name!r}{nearest(name, dict(found))}")
    holding = [span for span in named if _plain(expect) in _plain(program[span])]
    if not holding:
        raise ValueError(f"`{name}` does not hold the expected text. It is:\n{program[named[-1]]}")
    if len(holding) > 1:
        raise ValueError(f"{len(holding)} definitions of `{name}` hold that text; expect more")
    return program[: holding[0].start] + code.strip() + program[holding[0].stop :]


def _plain(text: str) -> str:
    return " ".join(text.split())


def _definitions(program: str) -> Iterator[tuple[str, slice]]:
    parts = list(tokens(program))
    words = [part.text.lower() if part.kind == "word" else "" for part in parts]
    for at, part in enumerate(parts):
        if part.kind != "name":
            continue
        first, last = at - 1, at
        if words[first] == ":":
            last = words.index(";", at) if ";" in words[at:] else len(parts) - 1
            while words[last + 1 : last + 2] and words[last + 1] in _MARKS:
                last += 1
        else:
            # `3 cells constant size` starts with its value, and `create table 1 , 2 ,` goes on.
            takes_value = not words[first].endswith(("variable", "create", "defer"))
            while takes_value and first and _continues(program, parts[first - 1], parts[first]):
                first -= 1
            for after in range(at + 1, len(parts) if words[at - 1] == "create" else 0):
                if parts[after].kind == "name":
                    break
                last = after if words[after] in _FILLS else last
        yield part.text, slice(parts[first].start, parts[last].end)


def _continues(program: str, before: Token, token: Token) -> bool:
    """Whether two tokens are of one phrase."""
    ends = before.kind == "name" or before.text.lower() in (";", *_MARKS, *_FILLS)
    return not ends and "\n" not in program[before.end : token.start]
