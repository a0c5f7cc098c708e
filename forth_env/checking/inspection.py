"""The checks that only read a task."""

import math
from collections.abc import Iterator

from forth_env.checking.finding import Finding
from forth_env.tasks.authoring import HIDDEN_TESTS
from forth_env.tasks.bans import idle_bans, is_gforth_word, with_aliases
from forth_env.tasks.families import FAMILIES
from forth_env.tasks.generators import origin
from forth_env.tasks.row import Case, TaskRow

_QUESTION = {"inputs", "float_inputs", "snippet"}


def inspect(task: TaskRow, has_oracle: bool) -> Iterator[Finding]:
    """House rules, such as the number of examples, bind only tasks that are written in Python."""
    yield from _bans(task)
    yield from _tests(task)
    if FAMILIES[task.family].has_starter and not task.starter_code:
        yield Finding(f"a task of the {task.family} family needs starter_code")
    if task.reference_solution is None:
        yield Finding("has no reference_solution, so its tests were not tried", is_fault=False)
    if not has_oracle:
        return
    if not 2 <= len(task.examples) <= 3 and not origin(task.id):
        yield Finding(f"has {len(task.examples)} examples; give 2 or 3")
    for word in filter(is_gforth_word, (task.word_to_call, *task.other_words)):
        yield Finding(f"`{word}` is a gforth word; choose another name")


def _bans(task: TaskRow) -> Iterator[Finding]:
    banned = [word.lower() for word in task.banned_words]
    aliases = [alias for alias in with_aliases(banned) if alias not in banned]
    # `i` is `r@`, but it can stand in only for a program that can also say `>r`.
    if "r@" in banned and ">r" not in banned and "i" not in banned:
        aliases.append("i")
    if aliases:
        yield Finding(f"banned_words leaves aliases open; add {' '.join(aliases)}")
    yield from map(Finding, idle_bans(task))


def _tests(task: TaskRow) -> Iterator[Finding]:
    answers: dict[str, str] = {}
    for case in (*task.test_cases, *task.examples):
        if answers.setdefault(_question(case), _answer(case)) != _answer(case):
            yield Finding(f"two cases expect different results of {_question(case)}")
        if case.expected_output and not all(map(math.isfinite, case.float_inputs)):
            yield Finding(f"the gforths print infinity and NaN differently: {_question(case)}")
    hidden = {_question(case): _answer(case) for case in task.test_cases}
    shown = {_question(case): _answer(case) for case in task.examples}
    unseen = {answer for question, answer in hidden.items() if question not in shown}
    takes_input = any(case.inputs or case.float_inputs or case.snippet for case in task.test_cases)
    if len(set(hidden.values())) == 1:
        # A word without inputs has one right answer, and no test can do better.
        yield Finding("a constant passes: every hidden test expects the same", takes_input)
    elif not unseen:
        yield Finding("a table of the examples passes: every hidden test is an example")
    elif len(unseen) == 1 and unseen <= set(shown.values()):
        yield Finding("a table of the examples passes, with one of their answers as its default")
    if takes_input and len(hidden) < HIDDEN_TESTS:
        yield Finding(
            f"has {len(hidden)} different hidden tests; give {HIDDEN_TESTS} if there are that many",
            is_fault=False,
        )


def _question(case: Case) -> str:
    return case.model_dump_json(include=_QUESTION, exclude_defaults=True)


def _answer(case: Case) -> str:
    return case.model_dump_json(exclude=_QUESTION)
