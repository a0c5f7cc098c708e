"""What the model is told.

The system prompt holds only the role and the dialect. Everything that a rollout depends on, such
as how to answer, is in the task's own prompt, so that overriding the system prompt breaks nothing.
"""

import re

from forth_env.episode import notation
from forth_env.episode.settings import SOLUTION_FILE, SPECIFICATION_FILE, Settings
from forth_env.tasks import Brief, bans
from forth_env.tasks.row import Budget

_TUTOR = """\
You are an expert Forth programmer and a patient tutor. You write short, idiomatic definitions, \
and you work out the stack effect of every phrase before you rely on it.

The system is gforth {dialect}. Cells have 64 bits, division is floored, true is -1, names ignore \
letter case, and floats have a stack of their own. `1.5` is a double-cell integer; the float is \
`1.5e`. {syntax} Files, the shell and the keyboard are not available."""

_SYNTAX = {
    "0.7.9": "Locals are written `{: a b :}` or `{ a b }`.",
    "0.7.3": 'Locals are written `{ a b }`; this version has no `{: :}`, `[: ;]` or "string".',
}

_OPENINGS = {
    "write": "Define the Forth word `{word}`.",
    "repair": "The Forth program below should define `{word}`, but it has a fault. Repair it.",
    "edit": "The Forth program below works. Change it as described, so that it defines `{word}`.",
}

_ANSWERS = {
    "submit_code": "Hand in the whole program with `submit_code`. You may submit again; the latest "
    "submission counts. When you are done, reply without calling a tool.",
    "reply": "End your reply with the whole program in a fenced code block. The last block counts.",
    "file": f"Write the whole program in `{SOLUTION_FILE}`, in your working directory. That file "
    f"is what counts. This specification is also in `{SPECIFICATION_FILE}`.",
}

_BOUNDS = {
    "bytes": "has at most {} bytes",
    "words": "has at most {} words (all that white space separates counts: `:`, names, `;` and "
    "comments too)",
    "definitions": "has at most {} `:` in all",
    "steps": "takes at most {} steps to load and to run any one test",
}

_STEPS = (
    "A step is one executed instruction of threaded code: a literal, a local, a branch or a "
    "primitive such as `dup`, `@` or `loop`. A call and its return take one each. Bulk words such "
    "as `move` take about one more for each 32 bytes, and loading takes about 4 for each word of "
    "source and 20 for each definition."
)

_TIPS = """\
Tips:
- Factor the work into small words, and note the stack after each phrase.
- Mind the edges: zero, negative numbers, empty strings and arrays, and the largest cells.
- `do` runs its body even when the limits are equal; `?do` does not.
- Take back what you put on the return stack, and `unloop` before you `exit` from a loop.
- A word is not visible in its own definition; use `recurse`."""


def system_prompt(settings: Settings) -> str:
    return _TUTOR.format(dialect=settings.dialect, syntax=_SYNTAX[settings.dialect])


def task_prompt(row: Brief, settings: Settings) -> str:
    """The specification, and how to answer."""
    family = row.family if row.starter_code else "write"
    sections = [_OPENINGS[family].format(word=row.word_to_call), row.description.strip()]
    if row.other_words:
        sections.append(f"Tests also use these words of yours: {_names(row.other_words)}.")
    if row.starter_code:
        sections.append(_fenced(row.starter_code))
    if row.examples:
        sections.append(_examples(row))
    if bans.is_restricted(row):
        sections.append(bans.describe_restrictions(row))
    if row.budget != Budget():
        sections.append(_budget(row.budget))
    checked = "the whole stack, so leave nothing extra"
    if family == "edit":
        checked += ", and that the old behaviour still holds"
    sections.append(f"Hidden tests check {checked}. {_ANSWERS[settings.answer(row)]}")
    if settings.tips:
        sections.append(_TIPS)
    return "\n\n".join(sections)


def starter_file(row: Brief) -> str:
    """What the solution file holds before the agent starts."""
    return (row.starter_code or f"\\ Define {row.word_to_call} here.").rstrip() + "\n"


def _budget(budget: Budget) -> str:
    bounds = [
        bound.format(f"{most:,}") for unit, most in budget if most and (bound := _BOUNDS[unit])
    ]
    text = f"A program earns nothing unless it {' and '.join(bounds)}."
    return f"{text} {_STEPS}" if budget.steps else text


def _examples(row: Brief) -> str:
    lines = [
        f"- {notation.show_call(case)} -> {notation.show_expected(case)}" for case in row.examples
    ]
    heading = "Examples, with the top of each stack last:"
    return "\n".join([heading, *lines, notation.legend(row.examples)]).rstrip()


def _names(words: list[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _fenced(code: str) -> str:
    fence = max(["``", *re.findall("`+", code)], key=len) + "`"
    return f"{fence}forth\n{code.strip()}\n{fence}"
