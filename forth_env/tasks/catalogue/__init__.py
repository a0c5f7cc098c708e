"""The tasks that ship with the package, in a folder for each category.

A module of a folder has a `task` that collects its problems, or `FAULTS` that vary those of others.
"""

import functools
import importlib
import pkgutil
from pathlib import Path

from forth_env.tasks import suites
from forth_env.tasks.authoring import Problem
from forth_env.tasks.pars import with_pars
from forth_env.tasks.repair import repair_problem

CATEGORIES = (
    "arithmetic",
    "stack-manipulation",
    "comparison-and-logic",
    "conditionals",
    "counted-loops",
    "indefinite-loops",
    "recursion",
    "variables-and-memory",
    "strings",
    "data-structures",
    "bit-manipulation",
    "floating-point",
    "number-formatting",
    "metaprogramming",
    "forth-idioms",
    "whole-programs",
)


@functools.cache
def problems() -> tuple[Problem, ...]:
    """Every written task. Those of `core-1` come first, so that "the first 20" stay the same."""
    found = pkgutil.walk_packages(__path__, f"{__name__}.")
    modules = [importlib.import_module(module.name) for module in found]
    written = [each for m in modules if hasattr(m, "task") for each in m.task.problems]
    by_id = {problem.id: problem for problem in written}
    faults = [fault for module in modules for fault in getattr(module, "FAULTS", ())]
    repairs = [repair_problem(by_id[fault.word], fault) for fault in faults]
    place = {task_id: i for i, task_id in enumerate(suites.task_ids("core-1"))}
    every = map(with_pars, [*written, *repairs])
    return tuple(sorted(every, key=lambda each: place.get(each.id, len(place))))


def quickly_found(task_id: str) -> Problem | None:
    """A task whose id stands in the text of its module, which is then the only one imported."""
    root, heading = Path(__file__).parent, f'@task(\n    "{task_id}",'
    for path in root.glob("*/*.py"):
        if heading in path.read_text("utf-8"):
            module = importlib.import_module(f"{__name__}.{path.parent.name}.{path.stem}")
            return next((with_pars(p) for p in module.task.problems if p.id == task_id), None)
    return None
