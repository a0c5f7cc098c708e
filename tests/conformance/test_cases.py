"""pyforth against what the two gforths did."""

import pytest

from conformance import casefile, compare
from conformance.coverage import uncovered
from conformance.outcome import DIALECTS
from conformance.systems import Pyforth
from pyforth import Forth

CASES = casefile.load()
WORDSETS = [path.stem for path in casefile.paths()]


@pytest.mark.parametrize("wordset", WORDSETS)
@pytest.mark.parametrize("jit", [True, False], ids=["both-tiers", "first-tier"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_pyforth_does_what_gforth_did(dialect, jit, wordset):
    cases = [case for case in CASES if case.wordset == wordset]
    trials = compare.compare(
        Pyforth(dialect, jit), cases, dialect, compare.known_differences(dialect)
    )
    assert [str(trial) for trial in trials if trial.failed] == []


def test_each_known_difference_is_a_case_that_differs():
    listed = [(d, source) for d in DIALECTS for source in compare.known_differences(d)]
    expected = {case.source: case.expected for case in CASES}
    assert listed
    for dialect, source in listed:
        assert Pyforth(dialect).run(source) != expected[source][dialect], source


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_word_has_a_case(dialect):
    assert uncovered(CASES, dialect) == {}


def test_coverage_notices_a_word_without_a_case():
    others = [case for case in CASES if "tuck" not in case.source.lower().split()]
    assert "tuck" in uncovered(others, "0.7.9")["stack"]


def test_the_recorded_results_are_those_of_live_gforth(gforth):
    dialect = gforth.gforth_dialect()
    trials = compare.compare(gforth, CASES[::11], dialect)
    assert [str(trial) for trial in trials if trial.failed] == []


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("require tasker.fs", "tasker.fs"),
        ("stdin to infile-id", "infile-id"),
        ("' drop is emit", "emit"),
        ("' noop is .debugline", ".debugline"),
    ],
)
@pytest.mark.parametrize("dialect", DIALECTS)
def test_what_works_only_in_gforth_is_not_called_a_mistake(dialect, source, word):
    error = Forth(dialect).run(source).error
    assert (error.kind, error.word) == ("unsupported", word)
