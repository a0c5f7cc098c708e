"""Par: the lowest known cost of a right answer, with the program that reaches it."""

from collections.abc import Iterator

from forth_env.grading.cost import Cost
from forth_env.grading.minify import minified
from forth_env.grading.pyforth import Pyforth
from forth_env.tasks.pars import Measure, Par
from forth_env.tasks.row import TaskRow


def stored_solution(task: TaskRow, measure: Measure) -> str | None:
    return task.shortest_solution if measure == "size" else task.fastest_solution


def require_par(task: TaskRow, measure: Measure) -> None:
    if not (task.reference_solution or stored_solution(task, measure)):
        raise ValueError(
            f"objective {measure!r} scores an answer against a right program, and task "
            f"{task.id!r} has none; give it a reference_solution"
        )


def par(forth: Pyforth, measure: Measure) -> Par:
    """The better of the task's stored program and its minified reference.

    Steps depend on the hidden tests, so par is measured on them and not looked up.
    """
    require_par(forth.task, measure)
    if found := min(_contenders(forth, measure), default=None):
        return found
    raise ValueError(
        f"task {forth.task.id!r} has no par, since its reference_solution fails on pyforth; "
        "`forth-env tasks check` says why"
    )


def cost_of(forth: Pyforth, code: str, measure: Measure) -> int | None:
    """None if the code fails a hidden test or is over the task's budget."""
    results = forth.check(code, forth.task.test_cases, stop_at_failure=True)
    cost = Cost.of(code, forth.loading_steps, results)
    if cost.steps is None or any(cost.over(forth.task.budget)):
        return None
    return cost.bytes if measure == "size" else cost.steps


def _contenders(forth: Pyforth, measure: Measure) -> Iterator[Par]:
    task = forth.task
    # Snippets may name any of the program's words.
    keep = {task.word_to_call, *task.other_words}
    keep |= {word for case in task.test_cases for word in (case.snippet or "").split()}
    stored, reference = stored_solution(task, measure), task.reference_solution
    for forms in ([stored] if stored else [], minified(reference, keep) if reference else []):
        for code in forms:
            if (cost := cost_of(forth, code, measure)) is not None:
                yield Par(cost, code)
                break
