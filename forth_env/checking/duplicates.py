"""Find tasks that are one problem twice.

Two tasks with the same bans are duplicates if their descriptions match, if their references
differ only in names and layout, or if each one's reference passes the other's tests.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from forth_env.checking.finding import Finding
from forth_env.checking.trials import first_failure, with_step_limit
from forth_env.grading import Pyforth
from forth_env.grading.engine import MAX_RUNAWAYS
from forth_env.tasks.bans import refused_words
from forth_env.tasks.row import Case, TaskRow
from forth_env.tasks.syntax import outline

_NEIGHBOURS = 100
"""How many similar tasks one is run against, so that a large file does not take quadratic time."""


def by_text(
    tasks: Sequence[TaskRow], with_oracle: Collection[str]
) -> Iterator[tuple[str, Finding]]:
    first: dict[Hashable, str] = {}
    for task in tasks:
        own_name = rf"(?<![\w-]){re.escape(task.word_to_call)}(?![\w-])"
        marks: list[tuple[str, Hashable, bool]] = [
            ("description", tuple(re.sub(own_name, "", task.description).lower().split()), True)
        ]
        if code := task.reference_solution:
            marks.append(("reference", outline(code), True))
            # Variants and generated tasks are alike on purpose.
            if task.variant_of is None:
                marks.append(
                    ("reference, but for constants,", outline(code, False), task.id in with_oracle)
                )
        owners = [
            (first.setdefault((what, mark, _setting(task)), task.id), what, is_fault)
            for what, mark, is_fault in marks
        ]
        for owner, what, is_fault in owners:
            if owner != task.id:
                yield task.id, Finding(f"has the same {what} as {owner}", is_fault)
                break


def _setting(task: TaskRow) -> Hashable:
    starter = task.starter_code and outline(task.starter_code)
    return task.family, starter, frozenset(word.lower() for word in refused_words(task))


def rivals(tasks: Sequence[TaskRow]) -> dict[str, dict[str, list[Case]]]:
    """For each task, two tests of later tasks that take and leave the same kinds of value."""
    groups: dict[Hashable, list[TaskRow]] = defaultdict(list)
    for task in tasks:
        case = task.test_cases[-1]
        if task.reference_solution and task.variant_of is None and case.snippet is None:
            kinds = (tuple(map(type, values)) for values in (case.inputs, case.expected_stack))
            floats = len(case.float_inputs), len(case.expected_floats)
            groups[(*kinds, floats, bool(case.expected_output), _setting(task))].append(task)
    return {
        task.id: {t.id: t.test_cases[-2:] for t in group[i:][:_NEIGHBOURS]}
        for group in groups.values()
        for i, task in enumerate(group, 1)
    }


def suspects(task: TaskRow, tests: Mapping[str, list[Case]], dialect: str, steps: int) -> list[str]:
    """The rivals whose two tests this task's reference passes."""
    hasty = with_step_limit(task, 3 * steps + 1_000)
    forth, words, found = Pyforth(hasty, dialect), list(tests), []
    # Loading costs more than a test, but a check gives up after a few runaways.
    for start in range(0, len(words), MAX_RUNAWAYS):
        batch = words[start : start + MAX_RUNAWAYS]
        results = forth.check(task.reference_solution or "", [tests[w][-1] for w in batch])
        found += [word for word, result in zip(batch, results, strict=True) if result.passed]
    return [word for word in found if _passes(hasty, tests[word], dialect)]


def interchangeable(one: TaskRow, other: TaskRow, dialect: str) -> bool:
    return _passes(one, other.test_cases, dialect) and _passes(other, one.test_cases, dialect)


def _passes(task: TaskRow, cases: Sequence[Case], dialect: str) -> bool:
    results = Pyforth(task, dialect).check(task.reference_solution or "", cases, True)
    return first_failure(results) is None
