"""Warnings come where gforth 0.7.9 gives them, and never in the output."""

import pytest

from pyforth import Forth


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (": t 1.5 ;", ["1:5: warning: '1.5' is a double-cell integer"]),
        ("1 .\n-1. 2.5", ["2:1: warning: '-1.' is a double", "2:5: warning: '2.5' is a double"]),
        ('s" 1.5" evaluate', ["1:9: warning: '1.5' is a double"]),
        (": t ; : t ;", ["1:11: warning: redefined t"]),
        (": t ; : T recursive ;", ["redefined t with T"]),
        ("variable i", ["1:10: warning: redefined i"]),
        ("synonym dup drop", ["redefined dup"]),
        ("forward f : f ; : f ;", ["1:21: warning: redefined f"]),
        (": t { a } { a } ;", ["redefined a"]),
        (": t { a a } ;", ["redefined a"]),
        ("1 constant 5", ["defined literal 5 as word"]),
        ("hex : add ;", ["defined literal add as word"]),
        ("1 if", ["if is compile-only", "Compiling outside a definition"]),
        ("[char] a", ["[char] is compile-only"]),
        (": t ['] if ;", ["if is compile-only"]),
        (": a ; compile-only a", ["a is compile-only"]),
        ("1 2 { a b }", ["Compiling outside a definition"]),
        (": t ( a -- b ;", ["')' missing", "EOF reached while compiling"]),
        ("0 [if] 1", ["unfinished [IF] at end of file"]),
        ("defer d : t 9 0 do d loop ; t", ["deferred word is uninitialized"]),
        ("defer d ' dup to d", ["obsolescent access method: use is"]),
        (": t { x } 1 is x ;", ["obsolescent access method: use to"]),
    ],
)
def test_a_mistake_that_gforth_warns_of(program, expected):
    result = Forth().run(program)
    assert result.ok and "warning" not in result.output
    assert len(result.warnings) == len(expected)
    assert all(part in text for part, text in zip(expected, result.warnings, strict=True))


@pytest.mark.parametrize(
    "program",
    [
        "#1. $1. 1.5e 15",
        ": t { i n count } ; variable x : u { x } ;",
        "wordlist set-current : dup ;",
        ":noname ; :noname ;",
        "warnings off : dup ; 1.5",
        "1 >r r>",
        ": 2x ; : 1+2 ; : -x ;",
        's" 1.5" s>number?',
    ],
)
def test_code_that_gforth_takes_in_silence(program):
    result = Forth().run(program)
    assert result.ok and result.warnings == []


def test_the_older_gforth_warns_only_of_redefinitions():
    assert Forth("0.7.3").run("1.5 : dup ;").warnings == ["input:1: warning: redefined dup"]


def test_warnings_belong_to_one_run_outlive_an_error_and_are_capped():
    forth = Forth()
    result = forth.run("1.5 2.5 f+")
    assert (result.error.code, len(result.warnings)) == (-45, 2)
    assert forth.run("1").warnings == []
    assert len(forth.run("1. 2drop " * 500).warnings) == 100


def test_an_editor_command_is_taken_for_a_missing_local():
    result = Forth().run(": t n 1+ ; 1 t")
    for text in (*result.warnings, result.error.message):
        assert "editor command" in text and "missing local" in text and "support" not in text
    assert len(result.warnings) == 1
