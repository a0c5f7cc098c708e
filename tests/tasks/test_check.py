"""Each fault that `tasks check` promises to find, planted in a task that is otherwise sound."""

import dataclasses
import json
import re
import shutil

import pytest

from forth_env.checking.mutants import mutants
from forth_env.cli import main
from forth_env.tasks import catalogue, shelf
from forth_env.tasks.authoring import Problem
from forth_env.tasks.repair import Fault, repair_problem
from forth_env.tasks.row import RowLimits
from forth_env.tasks.syntax import outline

CAP = Problem(
    word="cap",
    category="conditionals",
    tier=1,
    description="( n -- m ) n if it is below 100, else 0.",
    reference=": cap dup 100 < and ;",
    oracle=lambda n: n if n < 100 else 0,
    examples=[5, 150],
    edges=[99, 100],
    inputs=lambda r: r.between(0, 400),
)


def cap(**changes):
    return dataclasses.replace(CAP, **changes)


@pytest.fixture
def check(monkeypatch, capsys, tmp_path):
    """Check problems as if they were the catalogue, or rows as a user's file."""

    def run(*tasks, options=()):
        if isinstance(tasks[0], Problem):
            monkeypatch.setattr(catalogue, "problems", lambda: tasks)
        else:
            (tmp_path / "mine.json").write_text(json.dumps(tasks))
            options = [str(tmp_path / "mine.json"), *options]
        if "--gforth" not in options:
            monkeypatch.setenv("PATH", str(tmp_path))
        shelf._shared_shelf.cache_clear()
        status = main(["tasks", "check", *options])
        shelf._shared_shelf.cache_clear()
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return run


def test_a_sound_task_passes_and_the_report_says_what_was_not_run(check):
    status, report = check(CAP)
    assert status == 0
    assert "gforth 0.7.9: NOT RUN" in report and "gforth 0.7.3: NOT RUN" in report
    assert re.search(r"mutants: (\d+) killed of \1 .*\(100.0%\)", report)


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (cap(reference=": cap dup 99 < and ;"), 'fails on pyforth 0.7.9: wrong stack, got {"stack'),
        (cap(reference=": cap {: n :} n n 100 < and ;"), "fails on pyforth 0.7.3"),
        (cap(banned=["and"]), "`and` is banned"),
        (cap(banned=["dupe"]), "no effect on dupe"),
        (cap(edges=[], reference=": cap dup 99 < and ;"), "fails on further inputs"),
        (cap(edges=[], inputs=lambda r: r.between(0, 99)), "an empty word passes"),
        (cap(edges=[], inputs=lambda r: r.between(100, 400)), "a constant passes"),
        (cap(edges=[], inputs=lambda r: r.choice([5, 150])), "a table of the examples passes"),
        (cap(examples=[5]), "has 1 examples"),
        (cap(word="max", reference=": max dup 100 < and ;"), "`max` is a gforth word"),
        (cap(oracle=lambda n: 1 // (n - 99)), "cannot be drawn: ZeroDivisionError"),
        (cap(reference=": cap 64 lshift dup 100 < and ;"), "depends on a shift by more than 63"),
        (
            cap(reference="create x 8 allot : cap x @ + dup 100 < and ;"),
            "depends on uninitialised memory",
        ),
        (cap(limits=RowLimits(steps=200)), "set limits to RowLimits(steps="),
        (cap(family="edit", starter=CAP.reference), "starter_code already passes"),
        (cap(family="edit"), "needs starter_code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults(check, problem, message):
    status, report = check(problem)
    assert (status, message in report) == (1, True), report


def test_the_edges_that_it_prints_close_the_gaps(check):
    status, report = check(cap(edges=[]))
    edges = [int(n) for n in re.findall(r"add to edges: (\d+)", report)]
    assert status == 1 and "line 1, column 15: `<` to `<=`" in report
    assert check(cap(edges=edges))[0] == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"description": CAP.description}, "has the same description as cap"),
        ({"reference": ": lid ( n -- m )\n DUP 100 < AND ;"}, "has the same reference as cap"),
        (
            {"reference": ": lid dup 90 < and ;", "oracle": lambda n: n * (n < 90)},
            "but for constants",
        ),
        ({}, "and cap pass each other's tests"),
    ],
)
def test_duplicates(check, changes, message):
    fields = {"description": "Other words.", "reference": ": lid dup 99 > if drop 0 then ;"}
    assert message in check(CAP, cap(word="lid", **fields | changes))[1]


def test_a_repair_task_must_tell_the_truth_about_its_program(check):
    def repair(*fault):
        return check(repair_problem(CAP, Fault("cap", *fault)))

    assert repair("<", ">", 7, "leaves 0")[0] == 0
    assert "must say what starter_code does on pyforth" in repair("<", ">", 7, "leaves 1")[1]
    assert "already passes" in repair("no such text", ">", 7, "leaves 0")[1]
    assert "fails none of the examples" in repair("<", "<=", 7, "leaves 7")[1]


def own_row(**changes):
    cases = [{"inputs": [n], "expected_stack": [n * (n < 100)]} for n in (1, 95, 105)]
    row = {"word_to_call": "cap", "category": "mine", "tier": 0, "description": "Cap it."}
    return row | {"test_cases": cases, "reference_solution": CAP.reference} | changes


def test_a_users_thin_tests_get_advice(check):
    status, report = check(own_row())
    assert status == 0
    assert "has 3 different hidden tests" in report
    assert 'add the test: {"inputs":[100],"expected_stack":[0]}' in report


def test_a_users_open_alias_is_a_fault(check):
    status, report = check(own_row(banned_words=["THEN", "r@"], reference_solution=None))
    assert status == 1
    assert "aliases open; add endif i" in report and "no reference_solution" in report


def test_a_test_of_an_address_is_a_fault(check):
    from pyforth import Forth

    (address,) = Forth().run("variable v v").stack
    cases = [{"inputs": [n], "expected_stack": [address + n]} for n in (0, 8)]
    row = own_row(reference_solution="variable v : cap v + ;", test_cases=cases)
    assert "depends on an address" in check(row, options=["--dialect", "0.7.9"])[1]


def test_real_gforth_has_its_say(check, unavailable):
    if not (shutil.which("gforth") and shutil.which("bwrap")):
        unavailable("gforth or bubblewrap is not installed")
    status, report = check(CAP, options=["--gforth", "gforth"])
    assert status == 0 and re.search(r"gforth 0\.7\.\d: ran", report)
    status, report = check(cap(reference=": cap 1+ ;"), options=["--gforth", "gforth"])
    assert status == 1 and "the reference fails on gforth" in report


def test_a_gforth_that_was_asked_for_must_work(check):
    status, report = check(CAP, options=["--gforth", "no-such-gforth"])
    assert status == 2 and "no-such-gforth" in report


def test_mutants_leave_comments_strings_and_names_alone():
    source = ': + { a b -- 1 } ( 1 + ) ." 1 +" s\\" \\" +" a xor ; \\ 1 +'
    assert [(m.token.text, m.replacement) for m in mutants(source)] == [("a", "b"), ("xor", "or")]
    assert [m.replacement for m in mutants(source, banned={"or"})] == ["b"]


def test_outlines_ignore_names_but_not_structure():
    assert outline(": f { a b } a b - ; : g f ;") == outline(": x { p q } p q - ;\n: y x ;")
    assert outline(": f { a b } a b - ;") != outline(": f { a b } b a - ;")
