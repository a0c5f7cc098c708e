"""The public face: `Forth`, `Result` and `Limits`."""

import pytest

from pyforth import Forth, Limits


def test_a_result_has_the_stacks_the_output_and_the_steps():
    result = Forth().run('+ ." é" f2*', stack=[2**64 - 1, 3], floats=[1.5])
    assert (result.ok, result.stack, result.floats, result.output) == (True, [2], [3.0], "é")
    assert result.steps > 0


def test_state_lasts_between_runs_and_an_error_empties_the_stacks():
    forth = Forth()
    forth.run("variable v 5 v ! 1 : sq")
    assert forth.compiling
    assert forth.run("dup * ; v @ sq").stack == [1, 25]
    assert forth.run("frob").stack == [1, 25]
    assert forth.run("v @").stack == [5]


@pytest.mark.parametrize(
    ("dialect", "heading"),
    [("0.7.9", "a.fs:2:7: error: Undefined word"), ("0.7.3", "a.fs:2: Undefined word")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_error_points_at_the_word_and_line(dialect, heading, line_end):
    error = Forth(dialect).run(f"1{line_end}: t 2 frob ;", name="a.fs").error
    assert (error.kind, error.code, error.word) == ("throw", -13, "frob")
    assert error.message.splitlines() == [heading, ": t 2 >>>frob<<< ;"]


def test_a_fault_names_the_file_line_and_word_of_every_frame():
    forth = Forth()
    forth.run(": inner\n  0 /\n;", name="a.fs")
    error = forth.run("\n: outer [: 1\n inner\n ;]\n execute\n ; outer", name="b.fs").error
    assert error.message.splitlines()[-4:] == [
        "Backtrace:",
        "  a.fs:2: in inner",
        "  b.fs:3: in :noname",
        "  b.fs:5: in outer",
    ]


def test_bye_ends_the_run_without_an_error():
    result = Forth().run("1 bye 2")
    assert (result.ok, result.ended, result.stack) == (True, "bye", [1])


def test_a_fork_can_have_other_limits():
    forth = Forth(limits=Limits(steps=100))
    forth.run(": t 0 1000 0 do 1+ loop ;")
    assert forth.fork(Limits(steps=None)).run("t").stack == [1000]
    assert forth.run("t").error.kind == "limit"


def test_the_host_can_store_find_execute_and_fetch():
    forth = Forth()
    forth.run(": shout bounds ?do i c@ toupper i c! loop ;")
    address = forth.store(b"abc")
    assert forth.execute(forth.find("SHOUT"), [address, 3]).ok
    assert (forth.fetch(address, 3), forth.find("dup")) == (b"ABC", None)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Forth("0.8"), "unknown dialect '0.8'"),
        (lambda: Forth(limits=Limits(steps=-1)), "whole number"),
        (lambda: Forth(banned="dup"), "list of names"),
        (lambda: Forth().run("", stack=[2**64]), "does not fit"),
        (lambda: Forth().run("", stack=[1.5]), "floats="),
        (lambda: Forth().fetch(0, 1), "cannot be read"),
    ],
)
def test_the_hosts_mistakes_name_their_cause(mistake, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()


@pytest.mark.parametrize(
    "program",
    [
        "1 2 SWAP",
        ': t s" swap" evaluate ; 1 2 \' t catch',
        "' swap",
        "`swap",
        "forth:swap",
        ": t postpone swap ;",
        's" swap" find-name',
        's" swap" forth-wordlist search-wordlist',
        "synonym s swap",
        f"1 2 {Forth().run(chr(39) + ' swap').stack[0]} execute",
    ],
)
def test_a_ban_holds_however_the_word_is_reached(program):
    error = Forth(banned=["Swap"]).run(program).error
    assert (error.kind, error.word) == ("banned", "swap")


@pytest.mark.parametrize(
    "program",
    ["( swap ) 1", 's" swap" 2drop 1', ": swap 1 ; swap", ": t { swap } swap ; 1 t"],
)
def test_a_ban_is_on_the_built_in_alone(program):
    assert Forth(banned=["swap"]).run(program).stack == [1]


def test_a_trusted_source_is_not_bent_by_the_program():
    forth = Forth(banned=["-"])
    forth.run(': + 0 ; : def parse-name nextname constant s" : * 0 ;" evaluate ;')
    words = {"def": forth.find("def")}
    assert forth.run_trusted("2 3 * def six six six + 2 * 1 -", words).stack == [23]


def test_compiling_costs_the_same_for_each_line_of_a_long_definition():
    steps = [Forth().run(": t\n" + "dup dup\n" * count + ";").steps for count in (1, 2, 1001)]
    assert steps[2] - steps[0] == 1000 * (steps[1] - steps[0])
