"""The second tier must change nothing but the time taken."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyforth import Forth, Limits, jit
from pyforth.jit import phrases, source
from pyforth.vm import engine
from pyforth.vm.dictionary import Dictionary
from tests.pyforth.hot_programs import NUMBERS, PRELUDE, PROGRAMS

BENCHMARKS = (Path(__file__).parents[2] / "benchmarks" / "programs.fs").read_text()
DEEP = ": u dup if 1- depth drop recurse else"
"""Fills the return stack in the first tier, since `depth` is never compiled."""
EXAMPLES = int(os.environ.get("PYFORTH_EXAMPLES", "150"))


@pytest.fixture
def eager(monkeypatch):
    """Compile after a few steps, so that small programs reach the second tier."""
    monkeypatch.setattr(engine, "_STRETCH", 20)
    monkeypatch.setattr(engine, "_FIRST_STRETCH", 20)
    monkeypatch.setattr(jit, "_SHARE", 1000)
    monkeypatch.setattr(jit, "_WATCHED", 60)
    monkeypatch.setattr(jit, "_HOT", 4)
    monkeypatch.setattr(phrases, "_PATIENCE", 0)


@pytest.fixture
def installed(monkeypatch):
    """Where code was compiled, even if it has been dropped since."""
    addresses, install = [], Dictionary.install
    monkeypatch.setattr(
        Dictionary,
        "install",
        lambda *arguments: addresses.append(arguments[1]) or install(*arguments),
    )
    return addresses


def outcomes(sources, compiles, **limits):
    forth = Forth(limits=Limits(**limits), jit=compiles)
    results = [repr(forth.run(text)) for text in sources]
    return results, forth._vm.data.rstrip(b"\0"), forth._vm.heap


def regions(forth):
    return len(forth._vm.dictionary.compiled)


@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(
    PROGRAMS,
    st.integers(2000, 60_000),
    st.sampled_from([40, 64_000]),
)
def test_both_tiers_agree_under_faults_limits_and_redefinition(eager, program, steps, output):
    sources = [PRELUDE, program, "' abs is d 1 2 3 4 5 1e 2e main", "1 2 1e main"]
    expected = outcomes(sources, False, steps=steps, output=output)
    assert "error=None" in expected[0][0]
    assert outcomes(sources, True, steps=steps, output=output) == expected


@pytest.mark.parametrize(
    "name", [word for word in BENCHMARKS.split() if word.startswith("b-") and word != "b-"]
)
def test_benchmarks_are_compiled_and_stop_at_the_same_step(name):
    results = []
    for compiles in (False, True):
        forth = Forth(limits=Limits(steps=120_007), jit=compiles)
        forth.run(BENCHMARKS)
        results.append(forth.run(name))
        assert bool(regions(forth)) == compiles
    assert results[0] == results[1]


@pytest.mark.parametrize(
    "program",
    [
        ": t dup 0> if 1- recurse 1+ then ; : u 0 20 0 do 3000 t + loop ; u 5000 t",
        ": t 0 -5000 5000 do 1000 i / + -1 +loop ; t",
        "defer o : e dup if 1- o else 0= then ; :noname dup if 1- e then ; is o"
        " : t 0 200 0 do i e + loop ; t",
        ': v s" abcd" ; : t 0 900 0 do v 98 scan nip + i v drop c! loop ; t',
        ': v s" abcd" ; : t 0 900 0 do v 98 scan nip + loop ; t 98 v drop c! t',
        ": t 9000 0 do i pad i cells + ! loop pad 8999 cells + @ ; t",
        ": m create 1 , ; m x : t 0 9000 0 do ['] x execute + loop ; t drop",
        ": t 0 9000 0 do over execute + loop nip ; create x 5 , ' x t drop"
        " create y 6 , ' y t drop does> @ ; ' y t",
        "marker m : t 0 9000 0 do i + loop ; t m : t 0 9000 0 do i - loop ; t",
        ": t 9223372036854775807 9223372036854770000 do i 1+ drop loop i ; t",
        ": t 0 -9223372036854775000 9223372036854770000 do 1+ loop ; t",
    ],
)
def test_edges(eager, installed, program):
    assert outcomes([program], True) == outcomes([program], False)
    assert installed


@pytest.mark.parametrize(
    ("program", "code"),
    [
        (f": t dup if 1- recurse 1+ then ; 60 t {DEEP} drop 200 t then ; 3900 u", -5),
        (f": t 1+ dup 1 and if 2* then 3 + 5 xor ; {DEEP} 9 0 do t loop then ; 9 u 3965 u", -5),
        (": t begin 1 again ; t", -3),
        (": t dup if dup 1- recurse + then ; : u 0 swap 0 do 0 loop 90 t ; 50 t drop 4050 u", -3),
        (": t 3000 0 do i loop begin + again ; t", -4),
    ],
)
def test_compiled_code_overflows_and_underflows_like_the_first_tier(eager, program, code):
    forth = Forth()
    result = forth.run(program)
    assert regions(forth) and result.error.code == code
    assert result == Forth(jit=False).run(program)


def test_forks_share_compiled_code_safely_between_threads(eager, installed):
    setup = f"{PRELUDE} : t 0 swap 0 do i 7 and fib + dup i arr +! i ['] risky catch + + loop ;"
    forth, plain = Forth(), Forth(jit=False)
    assert forth.run(setup).ok and plain.run(setup).ok
    programs = [f"{': own 3 ; ' * (n % 3 == 0)} {40 + n} t 30 down 3 arr @" for n in range(48)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(lambda text: forth.fork().run(text), programs))
    finally:
        sys.setswitchinterval(interval)
    assert installed and all(result.ok for result in results)
    assert results == [plain.fork().run(text) for text in programs]


def test_a_word_is_compiled_once_for_all_its_callers_and_a_short_recursion_is_unrolled():
    forth = Forth()
    callers = " ".join(f": c{n} 4 0 do i {n} + fib + loop ;" for n in range(3))
    assert forth.run(f"{BENCHMARKS} {callers} : t 0 900 0 do c0 c1 c2 loop ; t").stack == [19800]
    dictionary = forth._vm.dictionary
    functions = dictionary.kin().jit._explorer.functions
    fib, *others = (functions[dictionary.find(name).operand] for name in (b"fib", b"c0", b"c2"))
    assert fib.unrolled and fib.run
    assert all([callee.address for callee in f.graph.callees] == [fib.address] for f in others)


def test_a_tiny_job_compiles_nothing():
    forth = Forth()
    assert forth.run(": t 0 300 0 do i + loop ; t").stack == [44850]
    assert not regions(forth)


def test_a_fork_keeps_regions_and_loses_them_alone():
    forth = Forth()
    forth.run("marker m : t 0 30000 0 do i + loop ; t drop")
    twin = forth.fork()
    assert twin.run("t m").stack == [449985000]
    assert (regions(twin), regions(forth)) == (0, 1)


def test_short_cases_pay_for_compiling_together_and_a_fork_that_differs_keeps_its_own_code():
    forth = Forth()
    forth.run(": t 0 200 0 do over execute + loop nip ; create x 5 , : one 1 ;")
    for runs, compiled in ((5, False), (40, True)):
        for _ in range(runs):
            assert forth.fork().run("' one t").stack == [200]
        assert bool(regions(forth.fork())) == compiled
    assert not regions(forth)
    for n in range(30):
        assert forth.fork().run(f": k {n} ; : u 50 0 do ['] k t drop loop ; u ' k t").stack == [
            200 * n
        ]
    assert forth.fork().run("does> drop 2 ; ' one t").stack == [400]


@settings(max_examples=EXAMPLES // 3, suppress_health_check=list(HealthCheck))
@given(PROGRAMS, st.lists(st.tuples(NUMBERS, NUMBERS), min_size=3, max_size=3))
def test_forks_that_share_regions_agree_with_the_first_tier(eager, program, inputs):
    results = []
    for compiles in (False, True):
        forth = Forth(limits=Limits(steps=15_000), jit=compiles)
        forth.run(f"{PRELUDE} {program.removesuffix('main')}")
        results.append([repr(forth.fork().run(f"{a} {b} main")) for a, b in inputs])
    assert results[0] == results[1]


def test_generated_source_holds_no_user_text(monkeypatch):
    sources = []
    compiled = source._compiled
    monkeypatch.setattr(source, "_compiled", lambda text: sources.append(text) or compiled(text))
    program = ': SECRET { SECRET2 } s" SECRET3" nip SECRET2 + ; : t 0 20000 0 do SECRET loop ; t'
    assert Forth().run(program).stack == [140000]
    assert sources and "secret" not in "".join(sources).lower()


@pytest.mark.parametrize(
    "program", [": t begin again ; t", ": t dup if 1- dup recurse recurse else drop then ; 60 t"]
)
def test_compiled_code_pauses_and_passes_on_what_the_pause_raises(program):
    calls = []

    def pause():
        calls.append(1)
        if len(calls) == 12:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        Forth(pause=pause).run(program)
