"""A trace shows each word with the stacks after it, and changes nothing else."""

import pytest
from hypothesis import HealthCheck, given, settings

from pyforth import Forth, Limits
from tests.pyforth.hot_programs import PRELUDE, PROGRAMS


def squeezed(result):
    return [" ".join(line.split()) for line in result.trace]


def test_a_call_has_a_line_before_its_words_and_one_after():
    forth = Forth()
    forth.run(": sq\n  dup * ;", name="a.fs")
    assert forth.run("3 sq ( done ) 2e", trace=True).trace == [
        "input:1   3               <1> 3",
        "input:1   : sq            <1> 3",
        "a.fs:2      dup           <2> 3 3",
        "a.fs:2      *             <1> 9",
        "input:1   sq              <1> 9",
        "input:1   2e              <1> 9  F:<1> 2e",
    ]


def test_words_have_the_names_that_the_source_gave_them():
    forth = Forth()
    forth.run("variable v 5 value w defer d ' 1+ is d : bad 3 throw ;")
    body = """{ a } a 0 do w d v ! loop s" hi" type ['] bad catch if 2 to a then"""
    forth.run(f": t {body} ;")
    lines = forth.execute(forth.find("t"), [1], trace=True).trace
    names = " ".join(line[10:].partition("<")[0].strip() for line in lines)
    assert names == (
        """: t { a } a 0 do w d v ! loop unloop s" hi" type ['] bad : catch 3 catch if 2 to a t"""
    )


def test_a_long_trace_keeps_its_start_and_its_end():
    lines = squeezed(Forth().run(": t 50000 0 do loop 7 0 / ; t", trace=6))
    assert lines[:2] == ["input:1 : t <0>", "input:1 50000 <1> 50000"]
    assert lines[3:] == ["[50002 lines left out]", "input:1 7 <1> 7", "input:1 0 <2> 7 0"]


def test_compiled_code_is_traced_too():
    forth = Forth()
    forth.run(": t 0 swap 0 do i + loop ; 90000 t drop")
    assert sum(" + " in line for line in forth.run("3 t", trace=True).trace) == 3


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(PROGRAMS)
def test_tracing_changes_no_result(program):
    forth = Forth(limits=Limits(steps=4000))
    forth.run(PRELUDE)
    traced = forth.fork().run(program, trace=True)
    assert traced.trace and repr(traced._replace(trace=[])) == repr(forth.run(program))


def test_tildes_show_their_place_and_the_stacks():
    result = Forth().run(": t 1 2e\n ~~ ; t")
    assert (result.trace, result.output) == (["input:2:2:<1> 1  F:<1> 2e"], "")


def test_dbg_traces_one_word():
    result = Forth().run(": t 1+ ; 1 t dbg t t")
    assert squeezed(result) == ["input:1 : t <1> 2", "input:1 1+ <1> 3", "input:1 t <1> 3"]
    assert result.stack == [4]


def test_a_bad_cap_is_refused():
    with pytest.raises(ValueError, match="number of lines"):
        Forth().run("", trace=-1)
