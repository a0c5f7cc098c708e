"""`pyforth --check` on real code. benchmarks/check.py has the full form of the mutants' test."""

import itertools
from pathlib import Path

import pytest

from benchmarks.check import trials
from forth_env.tasks import generators
from forth_env.tasks.catalogue import problems
from pyforth.check import Checker

LIBRARIES = Path("/usr/share/gforth/0.7.3")


def faults(named_sources, dialect="0.7.9"):
    reports = [Checker(dialect).check(source, name) for name, source in named_sources]
    assert reports and all(report.is_complete for report in reports)
    return [str(finding) for report in reports for finding in report.findings]


def test_it_finds_nothing_in_the_references():
    generated = (itertools.islice(generators.stream([name], 2, 0), 1) for name in generators.NAMES)
    named = {each.reference: each.id for each in itertools.chain(problems(), *generated)}
    assert faults((name, source) for source, name in named.items()) == []


@pytest.mark.skipif(not LIBRARIES.is_dir(), reason="gforth 0.7.3's libraries are not installed")
def test_it_finds_nothing_in_libraries_of_gforth():
    names = "objects mini-oof string complex gray struct stuff search tt test/ttester"
    paths = [LIBRARIES / f"{name}.fs" for name in names.split()]
    assert faults(((str(path), path.read_text("latin-1")) for path in paths), "0.7.3") == []


def test_it_catches_most_mutants_that_change_an_effect():
    # Few mutants change an effect. These are the shortest references in the benchmark to have any.
    names = """ticket-price (: .colour bitset-members quadrant partitions-into .bit-groups .factors
        military-time persistence"""
    chosen = [each for each in problems() if each.id in names.split()]
    caught = [t.is_caught for each in chosen for t in trials(each.row()) if t.is_fixed]
    assert len(caught) >= 10 and sum(caught) >= 0.8 * len(caught)
