"""No program can raise out of `run`, beat a limit, reach the host or change another machine."""

import os
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyforth import DIALECTS, Forth, Limits, glossary
from pyforth.vm.limits import MAX_SOURCE

EXAMPLES = int(os.environ.get("PYFORTH_EXAMPLES", "300"))
LIMITS = Limits(steps=5000, memory=200_000, output=2000)
NAMES = sorted({entry.name for dialect in DIALECTS for entry in glossary.entries(dialect)})
ARGUMENTS = [
    *map(str, [0, 1, -1, 2, 3, 5, 37, 255, 10**6, 2**40, 2**63 - 1, -(2**63)]),
    *[
        "here",
        "pad",
        's" a b"',
        "' dup",
        "' w",
        "v",
        "w",
        "1e",
        "-1e308",
        "0e 0e f/",
        "base",
        ">in",
    ],
    *[": x", ";", "[", "]", "\n", "forth-wordlist", "f", "latest", "state"],
]
SOUP = st.lists(st.sampled_from(NAMES) | st.sampled_from(ARGUMENTS), max_size=25).map(" ".join)
SETUP = ': w 1 ; variable v s" f" r/w create-file drop value f 1 2 3 4 5 1e 2e 3e'
PROBE = 'w v @ here 255 . 1e f. s" f" slurp-file nip order .s'


def assert_contained(result):
    assert 0 <= result.steps <= LIMITS.steps
    assert len(result.output_bytes) <= LIMITS.output
    assert all(type(cell) is int and -(2**63) <= cell < 2**63 for cell in result.stack)
    assert all(type(real) is float for real in result.floats)


@settings(max_examples=3 * EXAMPLES)
@given(st.sampled_from(DIALECTS), st.lists(SOUP | st.binary(max_size=60), min_size=1, max_size=3))
def test_soup_and_raw_bytes_stay_inside_their_fork(dialect, sources):
    parent = Forth(dialect, LIMITS)
    parent.run(SETUP)
    before = parent.fork().run(PROBE)
    child = parent.fork()
    for text in sources:
        assert_contained(child.run(text))
    assert parent.run(PROBE) == before


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("argument", ["", "0", "-1", str(2**63 - 1), str(-(2**63)), "here", "f"])
def test_every_word_survives_wild_arguments(dialect, argument):
    parent = Forth(dialect, LIMITS)
    parent.run(f"{SETUP} clearstacks {f'{argument} ' * 6} {'1e308 ' * 3 * bool(argument)}")
    for name in NAMES:
        assert_contained(parent.fork().run(f"{name} w w"))
        assert_contained(parent.fork().run(f": t {name} w ; t w"))


def test_no_word_touches_the_host():
    events = []
    watching = True
    sys.addaudithook(lambda event, _: events.append(event) if watching else None)
    parent = Forth(limits=LIMITS)
    parent.run('s" /etc/passwd" s" /etc/passwd" 0')
    events.clear()
    for name in glossary.gforth_names():
        parent.fork().run(f"{name} /etc/passwd")
        parent.fork().run(f"drop {name}")
    watching = False
    assert not {
        e for e in events if e.startswith(("open", "os.", "socket", "subprocess", "ctypes"))
    }


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (": t begin again ; t", "Step limit"),
        (": t begin again ; ' t catch", "Step limit"),
        (": t try begin again restore endtry ; t", "Step limit"),
        ("0 >in !", "Step limit"),
        ("defer d ' d is d d", "Step limit"),
        (": t begin pad 100000 erase again ; t", "Step limit"),
        (": t begin postpone dup again ; t", "Memory limit"),
        (": t begin 42 emit again ; ' t catch", "Output limit"),
        ("-1 1 rshift spaces", "Output limit"),
        (": t begin 4000000 allocate 2drop again ; ' t catch", "Memory limit"),
        ('s" f" w/o create-file drop 99999999. rot resize-file', "Memory limit"),
        (" " * (MAX_SOURCE + 1), "Source is longer"),
    ],
    ids=lambda text: text[:40],
)
def test_limits_cannot_be_caught(program, cause):
    error = Forth().run(program).error
    assert error.kind == "limit" and cause in error.message


@pytest.mark.parametrize(
    "program",
    [
        ': t s" t" evaluate ; t',
        "defer d :noname ['] d catch throw ; is d d",
        ": t recurse ; t",
        ": t " + "[: " * 100,
    ],
)
def test_nesting_ends_in_a_forth_error(program):
    assert Forth().run(program).error.code == -5


def test_a_gforth_word_that_needs_the_host_is_unsupported_not_undefined():
    error = Forth().run('s" ls" system').error
    assert (error.kind, error.word) == ("unsupported", "system")
