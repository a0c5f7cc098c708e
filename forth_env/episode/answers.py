"""Find the program in a reply, as models write one.

Markdown wants each fence on a line of its own, and models do not keep to that, so the fences are
found here and not by a Markdown parser.
"""

import re
import textwrap
from collections.abc import Collection, Iterator
from typing import NamedTuple

from forth_env.tasks.syntax import tokens

_TAG = r"(?:seed:)?(?:think|thinking|thought|reasoning)"
_BEGINS = rf"(?:<{_TAG}>|\[THINK]|◁think▷|<\|channel\|>analysis)"
_ENDS = rf"(?:</{_TAG}>|\[/THINK]|◁/think▷|<\|channel\|>final<\|message\|>)"
# In quotes, a tag is being talked about or is a Forth string.
_REASONING_TAG = re.compile(rf"""(?<!" )(?:(?<!`)({_BEGINS})|{_ENDS})(?!"|`(?!``))""", re.I)
_ANSWER = re.compile(r"<answer>((?:(?!<answer>).)*?)(?:</answer>|\Z)", re.S | re.I)

_OPENS = re.compile(
    r"""(?mx)
      ^(?P<quote>[ \t>]*) (?P<own>`{3,}+|~{3,}+) [ \t]* (?P<label>[\w+#-]*)
        (?: [ \t]*+ (?:\{[^\n]*\} | \w+=[^\n]* | :?[\w/-]*\.\w+)? [ \t]*+\n
          | (?<=`) | (?<=forth)[ \t] )
    | (?<!`) (?P<shared>`{3,}+) (?P<late_label>[\w+#-]*) (?: [ \t]*+\n | [ \t]*+(?=[:\\]\s) )
    """
)
_FORTH_LABELS = {"", "forth", "gforth", "fs", "fth", "4th", "frt", "f"}


class _Fenced(NamedTuple):
    label: str
    code: str


def program_in(reply: str, words: Collection[str]) -> str | None:
    """The code that a reply hands in for the word that has these names, or None.

    That is its last block of Forth that defines the word. A reply may go on to show the word in
    use, or what it prints. Reasoning does not count, since the model did not offer it.
    """
    text = _without_reasoning(reply.replace("\r\n", "\n"))
    tagged = _ANSWER.findall(text)[-1:]
    blocks = [*_blocks("".join(tagged))] or [*_blocks(text)]
    if not blocks:
        return next((code for code in tagged if _defines(code, words)), None)
    return max(
        reversed(blocks), key=lambda each: (_defines(each.code, words), each.label in _FORTH_LABELS)
    ).code


def _without_reasoning(reply: str) -> str:
    said: list[str] = []
    start: int | None = 0
    for tag in _REASONING_TAG.finditer(reply):
        if tag[1] and start is not None:
            said.append(reply[start : tag.start()])
            start = None
        elif not tag[1]:
            # A chat template may open the reasoning, so that the reply only closes it.
            said = said if start is None else []
            start = tag.end()
    return "\n".join(said if start is None else [*said, reply[start:]])


def _blocks(text: str) -> Iterator[_Fenced]:
    position = 0
    while opening := _OPENS.search(text, position):
        fence = opening["own"] or opening["shared"]
        run = rf"{fence}{fence[0]}*+"
        closes = rf"(?m)^[ \t>]*+{run}|(?<=;)[ \t]*+{run}|(?<!{fence[0]}){run}(?=[ \t]*+(?:$|</))"
        closing = re.compile(closes).search(text, opening.end())
        end, position = closing.span() if closing else (len(text), len(text))
        # A fence with a label opens the next block, even though this one was never closed.
        if text.startswith("forth", position):
            position = end
        code = text[opening.end() : end]
        if ">" in (opening["quote"] or ""):
            code = re.sub(r"(?m)^[ \t]*>( |$)", "", code)
        if code.strip():
            label = opening["label"] or opening["late_label"] or ""
            yield _Fenced(label.lower(), textwrap.dedent(code))


def _defines(code: str, words: Collection[str]) -> bool:
    defined = {token.text.lower() for token in tokens(code) if token.kind == "name"}
    return any(word.lower() in defined for word in words)
