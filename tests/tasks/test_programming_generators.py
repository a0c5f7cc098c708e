"""Generators of programming tasks. Each prompt is read back, and solved the plain way."""

import itertools
import re

import pytest

from forth_env.grading import Session
from forth_env.grading.cost import Cost
from forth_env.tasks import generators
from forth_env.tasks.authoring import unsigned
from forth_env.tasks.draw import Draw

EXTENDED = [
    name
    for name in generators.NAMES
    if not generators.named(name).word and generators.named(name).reaches(6)
]


def build(name, level, serial=0):
    return generators.regenerate(f"{name}-{level}-{serial:010x}")


def numbers(pattern, text):
    return [tuple(map(int, found)) for found in re.findall(pattern, text)]


def table(text):
    """What follows the number on each line of the form `16: ...`."""
    return re.findall(r"^\d+: (.*)$", text, re.MULTILINE)


@pytest.mark.parametrize("level", [1, 3, 5, 7])
def test_best_choice_agrees_with_a_search(level):
    problem = build("best-choice", level)
    rivals = numbers(r"(\d+) and (\d+)", problem.description)
    needs = numbers(r"Item (\d+) only together with (\d+)", problem.description)
    values = problem.examples[0]
    rules = [(a, b, True) for a, b in rivals] + [(a, b, False) for a, b in needs]
    best = {frozenset(): 0}
    for item, value in enumerate(values):
        due = [rule for rule in rules if max(rule[:2]) == item]
        still_matter = {x for rule in rules if max(rule[:2]) > item for x in rule[:2]}
        before, best = best, {}
        for old, total in before.items():
            for taken, gain in ((old, total), (old | {item}, total + value)):
                if not any(a in taken and (b in taken) == barred for a, b, barred in due):
                    key = taken & still_matter
                    best[key] = max(gain, best.get(key, gain))
    assert problem.oracle(values) == best[frozenset()]


@pytest.mark.parametrize("level", [1, 5, 10])
def test_string_count_agrees_with_counting_length_by_length(level):
    problem = build("string-count", level)
    opening, patterns, closing = problem.description.splitlines()
    letters = re.search(r"one of (.*), in which", opening)[1].split(", ")
    prime = int(re.search(r"modulo (\d+)", closing)[1])
    barred = re.compile("|".join(patterns.replace("?", ".").split()))
    memory = max(map(len, patterns.split())) - 1
    ways = {"": 1}
    for n in range(80):
        assert problem.oracle(n) == sum(ways.values()) % prime
        before, ways = ways, {}
        for tail, letter in itertools.product(before, letters):
            if not barred.search(text := tail + letter):
                ways[text[-memory:]] = ways.get(text[-memory:], 0) + before[tail]


@pytest.mark.parametrize("level", [1, 5, 10, 20])
def test_bit_rows_agrees_with_its_table(level):
    problem = build("bit-rows", level)
    digits = "".join(table(problem.description))
    width = len(digits).bit_length() - 1
    rows = problem.inputs(Draw(level))
    expected = list(map(unsigned, rows))
    for k, p in itertools.product(range(1, len(rows)), range(64)):
        expected[k] ^= int(digits[(expected[k - 1] << width - 1 >> p) % len(digits)]) << p
    problem.oracle(rows)
    assert list(map(unsigned, rows)) == expected


@pytest.mark.parametrize("level", [1, 10])
def test_every_opcode_is_tested_as_the_map_shows_it(level):
    task = build("opcode-map", level).row()
    names = " ".join(table(task.description)).split()
    cases = [*task.examples, *task.test_cases]
    assert {case.inputs[0]: case.expected_output for case in cases} == dict(enumerate(names))


@pytest.mark.parametrize("level", [1, 4, 10])
def test_the_hidden_tests_notice_each_fault_of_a_log_repair(level):
    task = build("log-repair", level).row()
    right, wrong = task.reference_solution.splitlines(), task.starter_code.splitlines()
    faults = [k for k, (a, b) in enumerate(zip(right, wrong, strict=True)) if a != b]
    assert len(faults) == level
    for k in faults:
        code = "\n".join([*right[:k], wrong[k], *right[k + 1 :]])
        results = Session(task, "0.7.3").check(code, task.test_cases, stop_at_failure=True)
        assert not results[-1].passed


PLAIN_TRANSFORM = """
    create matrix {cells}  create old {size} cells allot
    : dot {{ row }} 0 {size} 0 do row i cells + @ old i cells + @ * + loop ;
    : transform cells bounds ?do
        i old {size} cells move
        {size} 0 do matrix i {size} * cells + dot j i cells + ! loop
      {size} cells +loop ;
"""


@pytest.mark.parametrize("level", [1, 10])
def test_the_plain_transform_is_right_but_over_budget(level):
    task = build("fast-transform", level).row()
    rows = task.description.splitlines()[1:-1]
    cells = "\n".join(f"{x} ," for row in rows for x in row.split())
    code = PLAIN_TRANSFORM.format(cells=cells, size=len(rows))
    session = Session(task, "0.7.3")
    results = session.check(code, task.test_cases[:4])
    assert all(result.passed for result in results)
    [objection] = Cost.of(code, session.run(code).steps, results).over(task.budget)
    assert "steps" in objection


@pytest.mark.parametrize("name", EXTENDED)
def test_an_extended_generator_works_up_to_its_limit(name):
    lengths = []
    for level in (6, generators.named(name).limit):
        task = build(name, level).row()
        results = Session(task, "0.7.3").check(task.reference_solution, task.test_cases[:32])
        assert [result.problem for result in results if not result.passed] == []
        lengths.append(len(task.description))
    assert lengths[0] < lengths[1]
