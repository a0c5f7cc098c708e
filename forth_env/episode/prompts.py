"""What the model is told.

The system prompt holds only the role and the dialect. Everything that a rollout depends on, such
as how to answer, is in the task's own prompt, so that overriding the system prompt breaks nothing.
"""

import re
from typing import Any

from forth_env.episode import notation
from forth_env.episode.settings import SOLUTION_FILE, SPECIFICATION_FILE, Answer, Settings
from forth_env.tasks import Brief, bans
from forth_env.tasks.families import FAMILIES
from forth_env.tasks.naming import as_posed
from forth_env.tasks.row import Budget

Message = dict[str, Any]
"""A message in OpenAI's chat form."""

_TUTOR = """\
You are an expert Forth programmer and a patient tutor. You write short, idiomatic definitions, \
and you work out the stack effect of every phrase before you rely on it.

The system is gforth {dialect}. Cells have 64 bits, division is floored, true is -1, names ignore \
letter case, and floats have a stack of their own. `1.5` is a double-cell integer; the float is \
`1.5e`. {syntax} {reach}"""

_NO_HOST = "Files, the shell and the keyboard are not available."
_NO_HOST_IN_FORTH = (
    "You have a shell, but your program may not use files, the shell or the keyboard."
)

_SYNTAX = {
    "0.7.9": "Locals are written `{: a b :}` or `{ a b }`.",
    "0.7.3": 'Locals are written `{ a b }`; this version has no `{: :}`, `[: ;]` or "string".',
}

_ANSWERS = {
    "submit_code": "Hand in the whole program with `submit_code`. You may submit again; the latest "
    "submission counts. When you are done, reply without calling a tool.",
    "reply": "End your reply with the whole program in a fenced code block. The last block counts.",
    "file": f"Write the whole program in `{SOLUTION_FILE}`, in your working directory. That file "
    f"is what counts. This specification is also in `{SPECIFICATION_FILE}`. Where gforth is "
    f"installed, `gforth {SOLUTION_FILE} -e '... bye'` tries it.",
}

_BOUNDS = {
    "bytes": "has at most {} bytes",
    "words": "has at most {} words (all that white space separates counts: `:`, names, `;` and "
    "comments too)",
    "definitions": "has at most {} `:` in all",
    "steps": "takes at most {} steps to load and to run any one test",
}

_OBJECTIVES = {
    "size": "A right program earns more the shorter it is, counted in bytes, with its comments and "
    "inner white space. A wrong one earns nothing, and many random inputs are tried.",
    "speed": "A right program earns more the fewer steps it takes, to load once and then to run "
    "every hidden test. A wrong one earns nothing, and many random inputs "
    "are tried.",
}

_STEPS = (
    "A step is one executed instruction of threaded code: a literal, a local, a branch or a "
    "primitive such as `dup`, `@` or `loop`. A call and its return take one each. Words on bytes, "
    "such as `move` and `compare`, take about one more for each 32. Words on arrays of floats, "
    "such as `faxpy`, take 4 for each element. Loading takes 4 to 12 for each word of source and "
    "20 for each definition."
)

_TIPS = """\
Tips:
- Factor the work into small words, and note the stack after each phrase.
- Mind the edges: zero, negative numbers, empty strings and arrays, and the largest cells.
- `do` runs its body even when the limits are equal; `?do` does not.
- Take back what you put on the return stack, and `unloop` before you `exit` from a loop.
- A word is not visible in its own definition; use `recurse`."""


def opening(row: Brief, settings: Settings, answer: Answer) -> list[Message]:
    system, task = system_prompt(settings), task_prompt(row, settings, answer)
    messages = [{"role": "system", "content": system}, {"role": "user", "content": task}]
    return [message for message in messages if message["content"]]


def system_prompt(settings: Settings) -> str:
    if (own := settings.system_prompt) is not None:
        return own if isinstance(own, str) else own.read_text("utf-8-sig")
    reach = _NO_HOST_IN_FORTH if settings.mode == "workspace" else _NO_HOST
    return _TUTOR.format(dialect=settings.dialect, syntax=_SYNTAX[settings.dialect], reach=reach)


def task_prompt(row: Brief, settings: Settings, answer: Answer | None = None) -> str:
    """The specification, and how to answer."""
    row, answer = as_posed(row), answer or settings.answer(row)
    family = FAMILIES[row.family if row.starter_code else "write"]
    sections = [family.opening.format(word=row.word_to_call), row.description.strip()]
    if row.other_words:
        sections.append(f"Tests also use these words of yours: {_names(row.other_words)}.")
    if row.starter_code:
        sections.append(fenced(row.starter_code))
    if row.examples:
        sections.append(_examples(row))
    if bans.is_restricted(row):
        sections.append(bans.describe_restrictions(row))
    if row.allowed_words is not None and answer != "reply" and "run_code" in settings.tools(row):
        sections[-1] += " `run_code` knows only those words too."
    if row.budget != Budget():
        sections.append(_budget(row.budget))
    if settings.objective != "correct":
        sections.append(_OBJECTIVES[settings.objective])
    if row.budget.steps or settings.objective == "speed":
        sections.append(_STEPS)
    sections.append(f"Hidden tests check {family.checks}. {_ANSWERS[answer]}")
    if settings.tips:
        sections.append(_TIPS)
    return "\n\n".join(sections)


def starter_file(row: Brief) -> str:
    """What the solution file holds before the agent starts."""
    row = as_posed(row)
    return (row.starter_code or f"\\ Define {row.word_to_call} here.").rstrip() + "\n"


def _budget(budget: Budget) -> str:
    bounds = [
        bound.format(f"{most:,}") for unit, most in budget if most and (bound := _BOUNDS[unit])
    ]
    return f"A program earns nothing unless it {' and '.join(bounds)}."


def _examples(row: Brief) -> str:
    lines = [
        f"- {notation.show_call(case)} -> {notation.show_expected(case)}" for case in row.examples
    ]
    heading = "Examples, with the top of each stack last:"
    return "\n".join([heading, *lines, notation.legend(row.examples)]).rstrip()


def _names(words: list[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def fenced(code: str) -> str:
    fence = max(["``", *re.findall("`+", code)], key=len) + "`"
    return f"{fence}forth\n{code.strip()}\n{fence}"
