"""Objectives, budgets and partial credit."""

import itertools
import re

import pytest

from forth_env import Environment
from forth_env.grading.minify import minified
from forth_env.tasks import Selection, load_tasks
from tests.episode.support import episode_of, fenced, right, row, wrong

SHORTEST = ": triple 3 * ;"


def finish(code, task=None, **settings):
    episode = episode_of(task or row(), **settings)
    reply = episode.call("submit_code", {"code": code})
    return episode.finish(), reply


@pytest.mark.parametrize(
    ("code", "reward"),
    [(SHORTEST, 1), (f"\n {SHORTEST}\n", 1), (": triple ( é ) 3 * ;", 14 / 21), (wrong(), 0)],
)
def test_size_earns_par_over_bytes(code, reward):
    result, reply = finish(code, row(shortest_solution=SHORTEST), objective="size")
    assert (result.reward, result.passed, result.record.par) == (reward, reward > 0, 14)
    assert f"cost: {len(code.strip().encode())} bytes" in reply


def test_run_code_shows_the_cost_too():
    call = {"code": right(), "inputs": [2]}
    assert episode_of(row(), objective="size").call("run_code", call).endswith("cost: 14 bytes")
    reply = episode_of(row(budget={"words": 9}), objective="speed").call("run_code", call)
    assert re.search(r"cost: 5 words, \d+ steps in the call$", reply)


def test_without_a_stored_par_the_reference_is_minified():
    result, _ = finish(right(), objective="size")
    assert result.record.par == len(": triple dup dup + + ;")
    assert result.metrics["beat_par"] == 1


def test_a_reward_is_at_most_two():
    slow = row(reference_solution=": triple 1000 0 do loop 3 * ;")
    assert finish(right(), slow, objective="speed")[0].reward == 2


def test_speed_counts_the_work_of_loading():
    plain, reply = finish(right(), objective="speed")
    prepared, _ = finish(f": warm 500 0 do loop ; warm {right()}", objective="speed")
    assert prepared.record.cost > plain.record.cost + 500
    assert "steps to load and run all the examples" in reply


def test_an_objective_needs_a_right_program_and_no_partial_credit():
    with pytest.raises(ValueError, match="give it a reference_solution"):
        episode_of(row(reference_solution=None), objective="size")
    with pytest.raises(ValueError, match="partial_credit"):
        Environment(objective="size", partial_credit=True)


def test_a_table_of_the_hidden_tests_fails_the_further_draws():
    with Environment(grader="pyforth") as binary:
        tests = binary.row("gcd").test_cases
        rows = [
            f"2dup {case.inputs[0]} {case.inputs[1]} d= if 2drop {case.expected_stack[0]} exit then"
            for case in tests
        ]
        table = fenced(f": gcd {' '.join(rows)} drop ;")
        assert binary.score("gcd", table).reward == 1
    with Environment(grader="pyforth", objective="size") as env:
        result = env.score("gcd", table)
        assert (result.reward, result.passed) == (0, False)
        assert "further draws" in result.reason and "of 200 tests" in result.reason
        assert env.grade(result.record).record.further_seed == result.record.further_seed > 0


def test_minifying_keeps_strings_and_the_names_that_tests_use():
    code = ': helper {: first -- n :} ." a  ( b" first ; \\ why\n: main ( n -- ) helper ;'
    assert next(minified(code, {"main"})) == ': h { g } ." a  ( b" g ; : main h ;'


@pytest.mark.parametrize("budget", [{"bytes": 14}, {"words": 5}, {"steps": 45}])
def test_a_budget_is_binary_and_is_told(budget):
    task = row(budget=budget)
    assert f"at most {next(iter(budget.values()))} " in episode_of(task).messages[1]["content"]
    assert finish(right(), task)[0].reward == 1
    result, reply = finish(": triple dup dup + + 0 + ;", task, partial_credit=True)
    assert (result.reward, result.record.verdict.kind) == (0, "over-budget")
    assert "Over budget" in reply


def test_gain_pays_nothing_for_a_starter_or_a_constant():
    with Environment(grader="pyforth", partial_credit="gain") as env:
        for task in itertools.islice(load_tasks(Selection(families="repair")), 0, None, 8):
            assert env.score(task.id, fenced(task.starter_code)).reward == 0
        for body in ("", "2drop -1", "2drop 0"):
            assert env.score("palindrome?", fenced(f": palindrome? {body} ;")).reward == 0
    with Environment(grader="pyforth", partial_credit=True) as env:
        assert env.score("palindrome?", fenced(": palindrome? 2drop -1 ;")).reward > 0


def test_gain_pays_for_what_is_passed_beyond_them():
    three_of_four = ": triple abs 3 * ;"
    assert finish(three_of_four, partial_credit="gain")[0].reward == (3 - 1) / (4 - 1)
    assert finish(three_of_four, partial_credit=True)[0].reward == 3 / 4
    assert finish(right(), partial_credit="gain")[0].reward == 1
