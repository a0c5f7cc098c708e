"""The generators that go on past level 5."""

import itertools

import pytest

from forth_env.grading import Session
from forth_env.grading.cost import Cost
from forth_env.tasks import bans, generators

OPEN = [name for name in generators.NAMES if generators.named(name).word]
BUDGETED = ["factoring", "gates", "infer-word", "permutation", "schedule", "xor-network"]


def build(name, level, serial=0):
    return generators.regenerate(f"{name}-{level}-{serial:010x}")


def objections(task, code):
    """Why pyforth would give the code no reward."""
    session = Session(task, "0.7.3")
    results = session.check(code, [*task.examples, *task.test_cases[:40]], stop_at_failure=True)
    cost = Cost.of(code, session.run(code).steps, results)
    return [result.problem for result in results if not result.passed] + [*cost.over(task.budget)]


@pytest.mark.parametrize("level", [1, 10])
@pytest.mark.parametrize("name", OPEN)
def test_the_reference_earns_the_reward(name, level):
    task = build(name, level).row()
    assert objections(task, task.reference_solution) == []


@pytest.mark.parametrize("name", OPEN)
def test_the_id_alone_rebuilds_a_task(name):
    problem = next(generators.stream([name], 6, seed=1))
    assert generators.regenerate(problem.id).row() == problem.row()
    assert not bans.is_gforth_word(problem.word)


@pytest.mark.parametrize("name", [name for name in OPEN if generators.named(name).limit])
def test_the_limit_builds_and_the_next_level_is_refused(name):
    limit = generators.named(name).limit
    assert build(name, limit).reference
    with pytest.raises(ValueError, match=f"goes up to difficulty {limit}, not {limit + 1}"):
        build(name, limit + 1)
    assert name in generators.reaching(limit)
    assert name not in generators.reaching(limit + 1)


@pytest.mark.parametrize("name", BUDGETED)
def test_the_shortest_known_answer_grows_with_the_level(name):
    budgets = [build(name, level).budget.words for level in (1, 5, 10, 15)]
    assert budgets == sorted(set(budgets))


@pytest.mark.parametrize("name", BUDGETED)
def test_a_longer_answer_or_one_with_a_helper_is_over_budget(name):
    task = build(name, 6).row()
    padded = task.reference_solution + " ( two )"
    assert [text.split()[1] for text in objections(task, padded)] == ["words,"]
    assert "2 definitions" in objections(task, f": idle ; {task.reference_solution}")[-1]


def test_a_roll_that_is_not_given_is_refused():
    task = build("permutation", 6).row()
    assert "10" in task.allowed_words
    [objection] = objections(task, ": arrange 1 roll ;")
    assert "banned" in objection


def fitting_machines(examples, size, moves, labels):
    """All machines that fit, up to the names of their states, found without the generator."""
    labels = dict(labels)
    missing = None
    for text, label in examples:
        state = 0
        for letter in text:
            if (state, letter) not in moves:
                missing = missing or (state, letter)
                break
            state = moves[state, letter]
        else:
            if labels.setdefault(state, label) != label:
                return
    if not missing:
        yield moves, labels
        return
    for target in range(min(size, max(moves.values(), default=0) + 2)):
        yield from fitting_machines(examples, size, moves | {missing: target}, labels)


@pytest.mark.parametrize(("level", "serial"), list(itertools.product([1, 2, 3, 4], range(5))))
def test_one_machine_fits_the_examples(level, serial):
    problem = build("infer-machine", level, serial)
    size = int(problem.description.split("A machine has ")[1].split()[0])
    lists = [line.split()[2:] for line in problem.description.splitlines()[-3:]]
    examples = [(text.strip('"'), label) for label, texts in enumerate(lists) for text in texts]
    examples.sort(key=lambda example: len(example[0]))
    [(moves, labels)] = fitting_machines(examples, size, {}, {})
    assert (len(moves), len(labels)) == (2 * size, size)
    for (text,) in problem.hidden_arguments(seed=0):
        *_, state = itertools.accumulate(text, lambda *move: moves[move], initial=0)
        assert labels[state] == problem.oracle(text)
