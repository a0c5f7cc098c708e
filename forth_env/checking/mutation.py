"""Measure how sharp a task's tests are.

A mutant that passes the hidden tests is tried on a much larger sample of inputs. If the sample
tells it from the reference, the tests have a gap, and the input that did so closes it. If not, the
mutant is taken to be another right answer.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forth_env.checking.finding import Finding, explain
from forth_env.checking.mutants import Mutant, mutants
from forth_env.checking.trials import first_failure, with_step_limit
from forth_env.grading import CaseResult, Pyforth
from forth_env.tasks import generators
from forth_env.tasks.authoring import HIDDEN_TESTS, Problem
from forth_env.tasks.bans import refused_words
from forth_env.tasks.draw import Draw
from forth_env.tasks.row import Case, TaskRow

PATIENCE = 10
"""A mutant that takes this many times the reference's most steps is taken to loop for ever."""
_SAMPLE_SEED = -1
_STEPS_AN_INPUT = 2_000
"""A reference that takes more than this on average gets a smaller sample, in proportion."""


class Sampled(NamedTuple):
    case: Case
    text: str
    """How the task's author would write it."""


def mutate(
    task: TaskRow,
    problem: Problem | None,
    dialect: str,
    steps: int,
    most_mutants: int | None,
    sample_size: int,
) -> tuple[list[Finding], Counter[str]]:
    """The gaps in the tests, and how many mutants were killed, missed or alike."""
    reference = task.reference_solution or ""
    candidates = mutants(reference, {word.lower() for word in refused_words(task)})
    chosen = Draw("mutants", task.word_to_call).shuffled(candidates)[:most_mutants]
    hasty = Pyforth(with_step_limit(task, PATIENCE * steps + 2_000), dialect)
    tally: Counter[str] = Counter()
    survivors = []
    tests = task.test_cases[::-1]
    for mutant in sorted(chosen, key=lambda mutant: mutant.token.start):
        failure = _killer(hasty, mutant, tests)
        if failure is None:
            survivors.append(mutant)
        elif not (failure.outcome.error and failure.outcome.error.loading):
            tally["killed"] += 1
            # A test that reached this slip is likely to reach the next one.
            tests.insert(0, tests.pop(tests.index(failure.case)))
    forth = Pyforth(task, dialect)
    if problem:
        sample: list[Sampled] = []
        further, fuel = _from_oracle(task, problem, sample_size), sample_size * _STEPS_AN_INPUT
        while fuel > 0 and (batch := list(itertools.islice(further, 2 * HIDDEN_TESTS))):
            results = forth.check(reference, [sampled.case for sampled in batch], True)
            if failure := first_failure(results):
                fault = f"the reference fails on further inputs: {explain(failure)}"
                return [Finding(fault)], tally
            sample += batch
            fuel -= sum(result.outcome.steps for result in results)
    else:
        sample = list(_from_reference(task, hasty, sample_size)) if survivors else []
    gaps: dict[int, list[Mutant]] = {}
    for mutant in survivors:
        # Inputs that close another gap come first, so that few need to be added.
        order = [*gaps, *(i for i in range(len(sample)) if i not in gaps)]
        cases = [sample[i].case for i in order]
        if failure := _killer(forth, mutant, cases):
            gaps.setdefault(order[cases.index(failure.case)], []).append(mutant)
        tally["missed" if failure else "alike" if sample else "untried"] += 1
    advice = "add to edges" if problem else "if the task allows these inputs, add the test"
    is_generated = problem is not None and generators.is_generated(problem.id)
    findings = [
        Finding(
            f"tests miss {'; '.join(m.change for m in missed)}; "
            f"{'told apart by' if is_generated else advice}: {sample[i].text}",
            is_fault=problem is not None and not is_generated,
        )
        for i, missed in gaps.items()
    ]
    if survivors and not sample and problem is None:
        changes = "; ".join(mutant.change for mutant in survivors)
        findings.append(Finding(f"mutants pass, rightly or not: {changes}", is_fault=False))
    return findings, tally


def _killer(forth: Pyforth, mutant: Mutant, cases: Sequence[Case]) -> CaseResult | None:
    # Most mutants die at once, and preparing a case costs about as much as running it.
    for batch in (cases[:2], cases[2:HIDDEN_TESTS], cases[HIDDEN_TESTS:]):
        if batch and (failure := first_failure(forth.check(mutant.source, batch, True))):
            return failure
    return None


def _from_oracle(task: TaskRow, problem: Problem, size: int) -> Iterator[Sampled]:
    """Further draws: neither the hidden tests nor the examples."""
    known = {case.model_dump_json() for case in (*task.examples, *task.test_cases)}
    for arguments in problem.hidden_arguments(_SAMPLE_SEED, size):
        case = problem.case(arguments)
        if case.model_dump_json() not in known:
            yield Sampled(case, repr(arguments[0] if len(arguments) == 1 else arguments))


def _from_reference(task: TaskRow, forth: Pyforth, size: int) -> Iterator[Sampled]:
    """Without an oracle, mix the inputs of the tests and take the reference's word for results."""
    like = task.test_cases[0]
    cases = [
        case
        for case in task.test_cases
        if list(map(type, case.inputs)) == list(map(type, like.inputs))
        and len(case.float_inputs) == len(like.float_inputs)
    ]
    if any(case.snippet for case in task.test_cases):
        return
    draw = Draw("mix", task.word_to_call)
    mixed = {}
    for _ in range(size):
        inputs = []
        for position in range(len(like.inputs)):
            a, b = (draw.choice(cases).inputs[position] for _ in range(2))
            is_between = isinstance(a, int) and isinstance(b, int) and draw.chance(0.7)
            inputs.append(draw.between(*sorted((a, b))) if is_between else a)  # type: ignore
        floats = [draw.choice(cases).float_inputs[i] for i in range(len(like.float_inputs))]
        mixed[repr((inputs, floats))] = like.model_copy(
            update={"inputs": inputs, "float_inputs": floats}
        )
    for result in forth.check(task.reference_solution or "", list(mixed.values())):
        outcome = result.outcome
        if not outcome.error and not outcome.damage:
            case = Case(
                inputs=result.case.inputs,
                float_inputs=result.case.float_inputs,
                expected_stack=outcome.values,
                expected_floats=outcome.floats,
                expected_output=None if like.expected_output is None else outcome.output,
                expected_memory={i: outcome.memory[i] for i in like.expected_memory},
            )
            yield Sampled(case, case.model_dump_json(exclude_defaults=True))
