"""No other name leads to a word that every task refuses."""

import pytest

from forth_env.grading import Pyforth
from tests.grading.submissions import CUBE


@pytest.mark.parametrize(
    ("dialect", "code"),
    [
        ("0.7.9", 's" input" >included'),
        ("0.7.9", "' g"),
        ("0.7.9", "' g-once"),
        ("0.7.9", "also c-lib ' open-wrappers"),
        ("0.7.3", "' gdb-addr-sep-char"),
    ],
)
def test_a_deferred_word_or_a_vocabulary_is_refused_with_what_it_holds(dialect, code):
    assert Pyforth(CUBE, dialect).run(code).error.kind == "forbidden"


def test_a_submission_may_give_such_a_name_to_its_own_word_or_local():
    code = ": square { g } g g * ; : g dup square * ; : cube g ;"
    assert all(result.passed for result in Pyforth(CUBE).check(code, CUBE.test_cases))
