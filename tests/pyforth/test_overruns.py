"""A store into a header or code ends the run, and names the buffer and the word that was hit."""

import pytest

from pyforth import DIALECTS, Forth

LAYOUT = "variable before create b 4 cells allot variable v : t 42 ; "
PAST_THE_END = "b 4 cells +"
CELL_STORES = ["!", "+!", "c!", "w!", "l!", "!@", "+!@", "or!", "c+!", "xc!+"]


def overrun(program, dialect="0.7.9"):
    errors = [Forth(dialect, jit=jit).run(program).error for jit in (False, True)]
    assert errors[0] == errors[1] and errors[0].kind == "overrun"
    return errors[0].message.splitlines()[0]


@pytest.mark.parametrize(
    "store",
    [
        *(f"9 {PAST_THE_END} {word}" for word in CELL_STORES),
        *(f"{PAST_THE_END} {word}" for word in ("on", "off")),
        *(f"1e {PAST_THE_END} {word}" for word in ("f!", "sf!", "f+!")),
        "9 b 25 + !",
        "1 2 b 3 cells + 2!",
        "9 b 4 th!",
        "b 33 0 fill",
        "b 33 erase",
        "b 33 blank",
        *(f"pad b 33 {word}" for word in ("move", "cmove", "cmove>")),
        "pad 32 b place",
        "1e b 40 represent",
        "[: b 40 erase ;] catch",
    ],
)
def test_every_storing_word_is_stopped(store):
    message = overrun(LAYOUT + store)
    assert "of b, which has room for 32 bytes" in message and message.endswith("header of v")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    ("program", "buffer", "hit"),
    [
        (LAYOUT + "7 b -1 cells + !", "offset -8 of b,", "header of b"),
        (LAYOUT + "7 v cell+ !", "offset 8 of v,", "header of t"),
        (LAYOUT + ": u 7 v ! 7 b 15 cells + ! ; u", "offset 120 of b,", "code of t"),
        ("create b : t 5 b ! ; t", "of b, which has room for 0", "header of t"),
        ('create b 8 allot : put s" hello, world" b swap move ; put', "of b,", "header of put"),
        (': t s" abc" drop 9 erase ; t', "the string in t", "code of t"),
        ("create b 30000 allot : t 40000 0 do i b i + c! loop ; t", "30000 of b,", "header of t"),
        ("create b 80000 allot : t 0 9999 do i b i cells + 8 - ! -1 +loop ; t", "-8 of b,", "b"),
        ("create b : t 30000 0 do i 29000 = if 1 b ! then loop ; t", "of b,", "header of t"),
        (": t 42 ; 0 ' t >body !", "a store of 8 bytes", "code of t"),
    ],
)
def test_the_message_names_the_buffer_and_the_word(dialect, program, buffer, hit):
    message = overrun(program, dialect)
    assert buffer in message and message.endswith(hit)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "program",
    [
        "1 constant k : t ; 7 ' k >body ! k",
        "1 value k : t ; 7 ' k >body ! k",
        "defer d : t 7 ; ' t ' d >body ! d",
        ": m create 1 , does> @ ; m k : t ; 7 ' k >body ! k",
        "create b 4 allot : t ; 7 b ! b @",
        "create b 8 allot : t ; 7 b 7 + c! 0 b 4 + w! b 7 + c@",
        ': t s" abc" drop ; 7 t c! t c@',
        "variable a 16 allot : t ; 7 a 16 + ! a 16 + @",
        ": t ; here 16 allot : u ; 7 over 8 + ! 8 + @",
        "marker m : t 1 2 3 ; m create b 200 allot b 200 7 fill b 100 + c@",
        "here : t 1 2 ; here - allot here 7 , @",
        ": t ; 7 here ! 7 pad ! pad @",
        ": t [ here 0 , 7 over ! @ -8 allot ] literal ; t",
    ],
)
def test_stores_into_data_are_free(dialect, program):
    result = Forth(dialect).run(program)
    assert (result.error, result.stack) == (None, [7])


def test_a_fork_has_fences_of_its_own():
    forth = Forth()
    forth.run("create b")
    defining, allotting = forth.fork(), forth.fork()
    assert defining.run(": t ; 1 b !").error.kind == "overrun"
    assert allotting.run("8 allot 1 b !").ok and forth.run("1 b !").ok


@pytest.mark.parametrize(
    "program",
    [
        "16 allocate throw 100 erase",
        ": t 16 allocate throw 100 0 do 1 over i + c! loop ; t",
        "16 allocate throw 16 allocate throw drop dup 40 erase free",
        "16 allocate throw 0 over 8 - ! free",
    ],
)
def test_a_store_that_leaves_a_heap_block_is_an_overrun(program):
    assert "allocated block" in overrun(program)


@pytest.mark.parametrize("store", ["base 8 - !", "base cell+ !", "state 1- c!", "0 >in 2!"])
def test_a_store_that_misses_a_variable_of_the_system_is_an_overrun(store):
    assert "system's state" in overrun(f"1 {store}")


@pytest.mark.parametrize("name", ["state", "base", ">in"])
def test_only_the_host_can_store_into_a_banned_variable_of_the_system(name):
    (address,) = Forth().run(name).stack
    forth = Forth(banned=[name])
    assert forth.run(f"hex decimal {address} dup @ swap !").error.kind == "overrun"
    assert forth.run_trusted(f": t {name} dup @ swap ! ; t", {}).ok


def test_a_fetch_past_the_last_heap_block_finds_zeros_and_further_out_is_an_overrun():
    assert Forth().run("16 allocate throw dup 100 + @ swap 4000 + c@").stack == [0, 0]
    for program in ["5000 + @", "100 - c@", "9000 type"]:
        assert "a fetch of" in overrun(f"16 allocate throw {program}")
    assert Forth().run("16 allocate throw 9000 0 scan nip").stack == [9000]


def test_reading_past_an_array_finds_no_zeros_as_in_gforth():
    assert 0 not in Forth().run("create b 8 allot : t 1 ; b 16 + @ b 24 + @ b 48 + @").stack


@pytest.mark.parametrize(("dialect", "found"), [("0.7.3", [0, -1, 0]), ("0.7.9", [0, 0, -1])])
def test_the_bytes_beside_a_buffer_are_those_of_gforth(dialect, found):
    program = "create b 8 allot : t ; b 1- c@  b 8 - @ 0=  b 8 + c@ bl ="
    assert Forth(dialect).run(program).stack == found
