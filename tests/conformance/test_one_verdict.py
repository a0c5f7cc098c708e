"""`python -m conformance.verdicts`, and the wrong programs that it compares the graders on."""

import json

from conformance.slips import wrong_programs
from conformance.verdicts import compare, main
from forth_env.grading import Grader, GradingConfig
from tests.docker_engine import gforth_dialect
from tests.grading.submissions import CUBE, call, task

SUM = task(
    "sum-to",
    *(call([n], [n * (n - 1) // 2]) for n in (0, 3, 8)),
    reference_solution="""create b 8 cells allot
    : sum-to dup 0 ?do i b i cells + ! loop 0 swap 0 ?do b i cells + @ + loop ;""",
)


def graders():
    settings = {"dialect": gforth_dialect(), "disagreements_dir": None}
    return [Grader(GradingConfig(grader=name, **settings)) for name in ("gforth", "pyforth")]


def test_wrong_sizes_and_bounds_get_one_verdict(gforth):
    programs = [
        m for _, m in wrong_programs([SUM], seed=0) if m.token.text in ("allot", "?do", "!")
    ]
    real, alone = graders()
    with real, alone:
        found = [compare(SUM, mutant.source, real, alone) for mutant in programs]
    assert [difference for _, difference in found if difference] == []
    assert sum(not passed for passed, _ in found) > 12


def test_a_difference_is_found_in_either_direction(gforth):
    real, alone = graders()
    with real, alone:
        for flip, on_pyforth in (("0<>", False), ("0=", True)):
            code = f": cube dup dup * * here 40 rshift {flip} and ;"
            passed, difference = compare(CUBE, code, real, alone)
            assert (passed, bool(difference)) == (on_pyforth, True)


def test_a_known_program_with_the_wrong_verdict_is_named(tmp_path, capsys):
    case = {"task": CUBE.model_dump(), "code": ": cube ;", "should_pass": True}
    (tmp_path / "mine.jsonl").write_text(json.dumps(case))
    assert main([str(tmp_path / "mine.jsonl")]) == 1
    assert "mine.jsonl:1 (cube): failed 3 of 3" in capsys.readouterr().out
