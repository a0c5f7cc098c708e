"""How pyforth's findings and gforth's become one verdict."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from conformance import casefile
from forth_env.grading import Grader, GraderError, GradingConfig, Pyforth, Verdict
from forth_env.grading.gforth.pool import Pool
from forth_env.tasks.row import Block, Case
from tests.grading.submissions import CUBE, call, task

RIGHT = ": cube dup dup * * ;"
SLOW = ": cube 600000 0 do i drop loop dup dup * * ;"
# pyforth gives every machine the same addresses, all of them low.
ON_GFORTH = ": real? here 40 rshift 0<> ;"


@pytest.fixture
def jobs(monkeypatch):
    """Every job that is sent to gforth."""
    sent, run = [], Pool.run
    monkeypatch.setattr(
        Pool, "run", lambda pool, job, *rest: sent.append(job) or run(pool, job, *rest)
    )
    return sent


@pytest.mark.parametrize(
    ("code", "pass_rate", "has_error", "reason"),
    [
        (RIGHT, 1, False, "passed all 3 tests"),
        (": cube abs dup dup * * ;", 2 / 3, False, "failed 1 of 3 tests: wrong stack"),
        (": cube dup 0< throw dup dup * * ;", 2 / 3, True, "failed 1 of 3 tests: a Forth error"),
        (": cube dupe ;", 0, True, ">>>dupe<<<"),
        (": cube dup", 0, True, "is a `;` missing?"),
        (": cub ;", 0, True, "does not define `cube`"),
        (': cube s" true" system ;', 0, True, "`system` is not available"),
    ],
)
def test_metrics_and_reason(local, code, pass_rate, has_error, reason):
    verdict = local.grade(CUBE, code)
    assert (verdict.pass_rate, verdict.has_error) == (pass_rate, has_error)
    assert reason in verdict.reason
    assert (verdict.confirmed, verdict.disagreed, verdict.banned_violation) == (True, False, False)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (RIGHT, "passed"),
        (": cube dupe ;", "does-not-load"),
        (": cube rot ;", "banned-word"),
        (': cube s" true" system ;', "forbidden-word"),
        (": cube 0 / ;", "forth-error"),
        (": cube begin again ;", "limit"),
        (": cube bye ;", "did-not-return"),
        (": cube dup 0< throw ;", "wrong-stack"),
        (": cube dup dup * * 1e ;", "wrong-float-stack"),
    ],
)
def test_the_kind_is_given_and_can_be_derived_for_a_verdict_stored_without(code, kind):
    with Grader(GradingConfig(grader="pyforth")) as grader:
        verdict = grader.grade(CUBE.model_copy(update={"banned_words": ["rot"]}), code)
    assert verdict.kind == kind
    assert Verdict.model_validate_json(verdict.model_dump_json(exclude={"kind"})) == verdict


def test_a_ban_is_a_violation_and_no_disagreement(local):
    verdict = local.grade(CUBE.model_copy(update={"banned_words": ["dup"]}), RIGHT)
    assert (verdict.passed, verdict.banned_violation, verdict.disagreed) == (False, True, False)
    assert verdict.reason == "`dup` is banned in this task"


def test_a_hidden_input_cannot_be_thrown_into_the_reason(local):
    secret = task("f", call([7_654_321], [0]))
    assert "7654321" not in local.grade(secret, ": f throw ;").model_dump_json()


def test_no_expected_value_enters_gforth(local, jobs):
    case = call([1], [0x1122334455667788, "the answer"], expected_output="the output")
    local.grade(task("f", case), ": f ;")
    secrets = (b"the answer", b"the output", bytes.fromhex("8877665544332211"))
    assert jobs
    assert not any(secret in job for secret in secrets for job in jobs)


@pytest.mark.parametrize(("right_on", "passed"), [("real?", True), ("real? 0=", False)])
def test_gforth_decides_and_the_case_is_saved(configure, tmp_path, right_on, passed):
    code = f"{ON_GFORTH}\n\n: cube dup dup * * {right_on} and ;"
    with Grader(configure("gforth", disagreements_dir=tmp_path)) as grader:
        verdict = grader.grade(CUBE, code)
    assert (verdict.passed, verdict.disagreed) == (passed, True)
    (saved,) = casefile.load(tmp_path)
    assert saved.expected[grader.config.dialect].stack == ((8,) if passed else (0,))


def test_what_pyforth_cannot_decide_needs_gforth_and_no_bans(local):
    assert not Pyforth(CUBE).check(SLOW, CUBE.test_cases)[0].passed
    verdict = local.grade(CUBE, SLOW)
    assert (verdict.passed, verdict.disagreed) == (True, False)
    assert not local.grade(CUBE.model_copy(update={"banned_words": ["rot"]}), SLOW).passed


@pytest.mark.parametrize(
    ("code", "passed", "confirmed"),
    [(RIGHT, True, True), (SLOW, True, True), (": cube ;", False, False)],
)
def test_confirming_only_passes_and_undecided_runs(configure, code, passed, confirmed):
    with Grader(configure("gforth", confirm="passes")) as grader:
        verdict = grader.grade(CUBE, code)
    assert (verdict.passed, verdict.confirmed) == (passed, confirmed)


def test_an_identical_submission_is_graded_once(local, jobs):
    code = f"{RIGHT} \\ from eight rollouts"
    with ThreadPoolExecutor(8) as threads:
        assert all(v.passed for v in threads.map(lambda _: local.grade(CUBE, code), range(8)))
    assert len(jobs) == 1
    assert not local.grade(task("cube", call([2], [9])), code).passed


def test_nothing_is_graded_outside_start_and_close():
    with Grader(GradingConfig(grader="pyforth")) as grader:
        assert grader.grade(CUBE, RIGHT).passed
    with pytest.raises(GraderError, match="no real gforth"):
        grader.gforth(CUBE)
    with pytest.raises(GraderError, match="not running"):
        grader.grade(CUBE, RIGHT)


def test_a_definition_does_not_reach_the_next_submission(real):
    assert real.grade(CUBE, f": helper dup * ; {RIGHT}").passed
    assert not real.grade(CUBE, ": cube dup helper * ;").passed


def test_many_cases_with_big_inputs_and_much_output(real):
    cases = [
        Case(inputs=[Block(cells=[n] * 2000)], expected_stack=[n], expected_output=" " * 30000)
        for n in range(60)
    ]
    verdict = real.grade(task("first", *cases), ": first drop @ 30000 spaces ;")
    assert (verdict.passed, verdict.disagreed) == (True, False)


@pytest.mark.parametrize(
    ("code", "inputs"),
    [
        ('1 2 3e ." hello" cr', None),
        (RIGHT, [5]),
        (": cube 2dup type over c@ 1+ 2 pick c! 2e f* ;", ["abc", 1.5]),
        (': cube ." before" 0 / ;', [1]),
        (": cube drop drop drop ;", [1]),
        ("1 2 + . nonsense", None),
        (": cube", None),
        (": other ;", [1]),
    ],
)
def test_running_code_shows_the_same_on_both(local, code, inputs):
    def shown(engine):
        outcome = engine.run(code, inputs)
        error = outcome.error and (outcome.error.kind, outcome.error.code, outcome.error.loading)
        # The first input's address differs, and pyforth keeps the stack at an error.
        stack = not error and (outcome.stack[bool(outcome.memory) :], outcome.floats)
        return stack, outcome.memory, outcome.output, error

    assert shown(local.gforth(CUBE)) == shown(Pyforth(CUBE, local.config.dialect))
