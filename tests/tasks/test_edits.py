"""The programs of the edit family. `forth-env tasks check` tries their changes."""

import importlib
import pkgutil

import pytest

from forth_env.grading import Session
from forth_env.tasks import catalogue
from forth_env.tasks.edits import Change, Programs

MODULES = [
    importlib.import_module(module.name).task
    for module in pkgutil.walk_packages(catalogue.__path__, f"{catalogue.__name__}.")
    if module.name.rpartition(".")[2].startswith("edit") and "whole_programs" not in module.name
]
ORIGINALS = [problem for module in MODULES for problem in module.originals]
CHANGES = [problem for module in MODULES for problem in module.problems]


@pytest.mark.parametrize("problem", ORIGINALS, ids=lambda problem: problem.word)
def test_a_program_does_what_it_is_said_to_do_today(problem):
    row = problem.row()
    cases = [*row.examples, *row.test_cases]
    results = Session(row, "0.7.9").check(row.reference_solution, cases)
    assert [result.case for result in results if not result.passed] == []


@pytest.mark.parametrize("problem", CHANGES, ids=lambda problem: problem.word)
def test_the_last_example_shows_the_change(problem):
    row = problem.row()
    (result,) = Session(row, "0.7.9").check(row.starter_code, row.examples[-1:])
    assert not result.passed


def test_every_category_has_edits():
    assert {problem.category for problem in CHANGES} == set(catalogue.CATEGORIES) - {
        "whole-programs"
    }


def fare(patch, adds=""):
    task = Programs()
    task(
        "fare",
        category="arithmetic",
        today="( km -- cents ) `fare` is the price of a ride.",
        source=": metered 120 * ;\n: fare metered\n  250 + ;",
        cases=[3],
        inputs=lambda r: r.between(0, 99),
        changes=[Change("capped", 1, "Cap it.", patch, [60], adds=adds)],
    )(lambda change, km: 0)
    return task.problems[0]


def test_a_patch_ignores_spacing_and_new_words_come_before_their_use():
    problem = fare({"metered 250 +": "metered 250 + cap"}, adds=": cap 5000 min ;")
    assert problem.starter == ": metered 120 * ;\n: fare-capped metered\n  250 + ;"
    assert problem.reference.splitlines() == [
        ": metered 120 * ;",
        ": cap 5000 min ;",
        ": fare-capped metered 250 + cap ;",
    ]
    assert "`fare-capped` is the price" in problem.description


@pytest.mark.parametrize(("old", "times"), [("25", 0), ("metered", 2)])
def test_a_patch_must_match_whole_words_once(old, times):
    with pytest.raises(ValueError, match=f"fare-capped: .* not {times} times"):
        fare({old: ""})
