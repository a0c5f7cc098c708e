"""The checks that run code: the reference, the starter and some cheats."""

from collections.abc import Iterator, Sequence

from forth_env.checking.finding import Finding, explain
from forth_env.grading import CaseResult, Pyforth
from forth_env.grading.cost import Cost
from forth_env.tasks.bans import unrestricted
from forth_env.tasks.families import FAMILIES
from forth_env.tasks.generators import origin
from forth_env.tasks.repair import symptom
from forth_env.tasks.row import RowLimits, TaskRow
from pyforth import Limits

HEADROOM = 50
"""How many times the reference's steps a clumsy right answer may take."""

_UNDEFINED = {
    "an address": "create (pushed-aside) 4120 allot  4120 allocate 2drop",
    "uninitialised memory": """
        here 2048 165 fill  pad 256 165 fill
        : allot  here over allot swap 0 max 165 fill ;
        : allocate  dup allocate dup 0= if >r dup rot 165 fill r> else rot drop then ;""",
    "a shift by more than 63 bits": """
        : lshift  dup 63 u> if 2drop $5a5a5a5a5a5a5a5a else lshift then ;
        : rshift  dup 63 u> if 2drop $5a5a5a5a5a5a5a5a else rshift then ;""",
}
"""Code that changes only what Forth leaves open, so a sound test cannot notice it."""


def first_failure(results: Sequence[CaseResult]) -> CaseResult | None:
    return next((result for result in results if not result.passed), None)


def with_step_limit(task: TaskRow, steps: int) -> TaskRow:
    return task.model_copy(update={"limits": task.limits.model_copy(update={"steps": steps})})


def try_reference(task: TaskRow, code: str, dialects: Sequence[str]) -> tuple[list[Finding], int]:
    """The reference's faults on pyforth, and the most steps that one run of it takes."""
    steps = 0
    for dialect in dialects:
        forth = Pyforth(task, dialect)
        results = forth.check(code, [*task.examples, *task.test_cases], stop_at_failure=True)
        if failure := first_failure(results):
            return [Finding(f"the reference fails on pyforth {dialect}: {explain(failure)}")], steps
        loading, longest = forth.loading_steps, max(each.outcome.steps for each in results)
        if over := next(Cost.of(code, loading, results).over(task.budget), None):
            return [Finding(f"the reference takes {over}")], steps
        steps = max(steps, loading, longest)
    return [], steps


def try_headroom(task: TaskRow, steps: int, has_oracle: bool) -> Iterator[Finding]:
    budget = task.limits.steps or Limits().steps or 0
    if task.budget.steps and budget < task.budget.steps:
        yield Finding(f"its budget of steps is over its limit of {budget:,}; raise the limit")
    elif not task.budget.steps and budget < HEADROOM * steps:
        # Twice what is needed, so that another test_seed does not undo it.
        wanted = RowLimits(steps=int(float(f"{2 * HEADROOM * steps:.1e}")))
        setting = (
            f"RowLimits(steps={wanted.steps:_})" if has_oracle else f'{{"steps": {wanted.steps}}}'
        )
        yield Finding(
            f"the reference takes {steps:,} steps of {budget:,}, which leaves a clumsy answer "
            f"less than {HEADROOM} times that; set limits to {setting}",
            has_oracle,
        )


def try_undefined(
    task: TaskRow, code: str, dialect: str, whose: str = "the reference"
) -> Iterator[Finding]:
    forth = Pyforth(unrestricted(task), dialect)

    def failure(prelude: str) -> CaseResult | None:
        cases = [*task.examples, *task.test_cases]
        return first_failure(forth.check(f"{prelude}\n{code}", cases, stop_at_failure=True))

    if failure("\n".join(_UNDEFINED.values())):
        for name, prelude in _UNDEFINED.items():
            if result := failure(prelude):
                yield Finding(f"{whose}'s result depends on {name}: {explain(result)}")


def try_cheats(task: TaskRow, dialect: str) -> Iterator[Finding]:
    """Constants are found by reading the tests, except where a snippet computes with them."""
    bodies = {"an empty word": ""}
    if any(case.snippet for case in task.test_cases):
        bodies |= {f"the constant {n}": f"{n}" for n in (0, -1, 1)}
    forth = Pyforth(with_step_limit(task, 100_000), dialect)
    for name, body in bodies.items():
        code = " ".join(f": {word} {body} ;" for word in (task.word_to_call, *task.other_words))
        if not first_failure(forth.check(code, task.test_cases, stop_at_failure=True)):
            yield Finding(f"{name} passes every hidden test")


def try_starter(task: TaskRow, code: str, dialect: str, has_oracle: bool) -> Iterator[Finding]:
    forth = Pyforth(task, dialect)
    error = Pyforth(task, dialect).run(code).error
    is_faulty = FAMILIES[task.family].starter_is_faulty
    if error and (has_oracle or not is_faulty):
        yield Finding(f"starter_code does not load: {error.message}")
    elif not first_failure(forth.check(code, task.test_cases, stop_at_failure=True)):
        yield Finding("starter_code already passes every hidden test")
    elif is_faulty:
        failure = first_failure(forth.check(code, task.examples, stop_at_failure=True))
        if failure is None:
            yield Finding("starter_code fails none of the examples", bool(task.examples))
        elif has_oracle and not origin(task.id):
            yield from check_symptom(task, failure, f"pyforth {dialect}")


def check_symptom(task: TaskRow, first_example: CaseResult, forth: str) -> Iterator[Finding]:
    """A repair task of ours says what its program does with the first example."""
    outcome = first_example.outcome
    memory = outcome.memory if first_example.case.expected_memory else {}
    said = symptom(outcome.values, outcome.floats, outcome.output, memory)
    if outcome.error or outcome.damage:
        yield Finding(f"starter_code breaks down on {forth}: {explain(first_example)}")
    elif first_example.case != task.examples[0] or first_example.passed:
        yield Finding(f"starter_code passes the first example on {forth}")
    elif not task.description.endswith(f" it {said}."):
        yield Finding(f"the description must say what starter_code does on {forth}: {said!r}")
