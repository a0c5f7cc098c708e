"""The whole programs. `forth-env tasks check` tries their references."""

import dataclasses
import importlib
import pkgutil

import pytest

from forth_env.grading import Pyforth
from forth_env.tasks.catalogue import whole_programs
from forth_env.tasks.edits import patched

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(whole_programs.__path__, f"{whole_programs.__name__}.")
]
PROGRAMS = [module.task for module in MODULES if hasattr(module, "task")]
each_program = pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.problems[0].id)


def passes(problem, code, cases):
    results = Pyforth(problem.brief(), "0.7.9").check(code, cases, stop_at_failure=True)
    return all(result.passed for result in results)


@each_program
def test_a_program_makes_three_tasks_of_one_word(program):
    written, repair, edit = program.problems
    assert 150 <= len(written.reference.splitlines()) <= 600
    assert (written.family, repair.family, edit.family) == ("write", "repair", "edit")
    assert written.id == repair.variant_of == edit.variant_of == repair.word == edit.word
    assert written.editable and repair.editable and edit.editable


@each_program
def test_each_fault_alone_fails_an_edge(program):
    repair = program.problems[1]
    alone = dataclasses.replace(repair, examples=[])
    edges = [repair.case(arguments) for arguments in alone.hidden_arguments(0, draws=0)]
    unseen = [
        right
        for right, wrong in program.faults.items()
        if passes(repair, patched(repair.id, repair.reference, {right: wrong}), edges)
    ]
    assert unseen == []


@each_program
def test_the_last_example_shows_the_change(program):
    edit = program.problems[2]
    assert not passes(edit, edit.starter, [edit.case(edit.examples[-1])])
