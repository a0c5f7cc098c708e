"""The share of a task's tests that can be passed without solving it."""

from collections import Counter
from collections.abc import Iterator

from forth_env.grading.pyforth import Pyforth
from forth_env.tasks.row import Case, TaskRow


def baseline(forth: Pyforth) -> float:
    """The pass rate of the best of the starter, the empty word and any constant."""
    task = forth.task
    passes = [
        sum(result.passed for result in forth.check(code, task.test_cases))
        for code in _idle_programs(task)
    ]
    alike = Counter(key for case in task.test_cases for key in set(_constants(case, task)))
    return max([*passes, *alike.values()]) / len(task.test_cases)


def _idle_programs(task: TaskRow) -> Iterator[str]:
    if task.starter_code:
        yield task.starter_code
    # A snippet may compute with the word's result, so there constants have to be run.
    has_snippets = any(case.snippet for case in task.test_cases)
    numbers = ("0", "-1", "1") if has_snippets else ()
    constants = (f"{drops}{n}" for n in numbers for drops in ("", "drop ", "2drop "))
    for body in ("", *constants):
        yield " ".join(f": {word} {body} ;" for word in (task.word_to_call, *task.other_words))


def _constants(case: Case, task: TaskRow) -> Iterator[str]:
    """Each word that passes this case by keeping some of its inputs and adding fixed results."""
    floats = [0.0 if abs(x) <= task.float_tolerance else x for x in case.expected_floats]
    stored = {at: held for at, held in case.expected_memory.items() if held != case.inputs[at]}
    for kept in range(len(case.inputs) + 1):
        if case.expected_stack[:kept] == case.inputs[:kept]:
            yield repr((kept, case.expected_stack[kept:], floats, case.expected_output, stored))
