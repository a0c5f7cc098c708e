"""The classification of built-in words, checked by running them.

By default pyforth runs the plain words, which no ban on an ability covers. `ABILITY_TRIALS=all`
runs every word that is not internal, and those that pyforth lacks on the gforth on PATH.
"""

import os

import pytest

from forth_env.grading import Grader, GradingConfig
from forth_env.grading.pyforth import Pyforth
from forth_env.tasks.bans import abilities_of
from forth_env.tasks.bans.abilities import classes, open_words
from pyforth import DIALECTS, Forth
from pyforth.glossary import entries, gforth_names
from tests.docker_engine import gforth_dialect
from tests.tasks.ability_trials import TASK, abilities_seen

EVERYTHING = os.environ.get("ABILITY_TRIALS") == "all"
UNTRIED = {
    *("ms", "ns", "key", "key?", "ekey", "xkey", "accept", "expect", "edit-line"),
    *(
        "(try)",
        "branch",
        "?branch",
        "?dup-?branch",
        "?dup-0=-?branch",
        "lp!",
        "lp+",
        "lp+!",
        "lp+n",
    ),
}
"""These wait, or take a raw address that sends gforth astray in every trial."""

TOLERATED = {
    ("hex", "variables"): "it keeps one bit, which only a word for numbers can read",
    ("case", "counted-loops indefinite-loops"): "the loop needs an `until` or `next-case` too",
    ("d-", "comparison"): "reading the borrow is how one compares by arithmetic",
    ("dnegate", "logic"): "the high cell is -1 - x, which is arithmetic",
    ("?dnegate", "logic"): "as `dnegate`",
}


def unexplained(words, engine):
    return [
        (word, seen)
        for word in sorted(words - UNTRIED)
        for seen in abilities_seen(word, engine)
        if set(seen.split()).isdisjoint(abilities_of(word)) and (word, seen) not in TOLERATED
    ]


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        ("addition", "+ cell+ bounds +field f+"),
        ("multiplication", "* cells um* */ f*"),
        ("division", "mod um/mod #"),
        ("shifts", "lshift 2/"),
        ("logic", "xor invert"),
        ("comparison", "< max 0= d> f<"),
        ("shuffling", "swap nip"),
        ("deep-stack", "pick roll"),
        ("return-stack", ">r r@"),
        ("floats", "s>f f>d"),
        ("memory", "! c@ move fill"),
        ("copying", "cmove place insert"),
        ("variables", "value allot , set-precision"),
        ("buffers", 'pad s" variable'),
        ("locals", "{"),
        ("branching", "if of ?exit"),
        ("counted-loops", "do for +loop"),
        ("indefinite-loops", "begin until again"),
        ("recursion", "recurse"),
        ("number-output", ". d.r f."),
        ("number-parsing", ">number evaluate >float"),
    ],
)
def test_the_trials_find_known_abilities(ability, words):
    seen = {word: " ".join(abilities_seen(word, Pyforth(TASK))).split() for word in words.split()}
    assert [word for word, abilities in seen.items() if ability not in abilities] == []


def test_no_word_does_more_than_its_class_says():
    table = classes()
    words = gforth_names() - table["internals"].words if EVERYTHING else table["plain"].words
    assert unexplained(words, Pyforth(TASK)) == []


def test_nor_does_a_word_that_only_gforth_can_run(local_gforth):
    dialect = gforth_dialect()
    words = gforth_names(dialect) - classes()["internals"].words
    words -= {entry.name for entry in entries(dialect)}
    words = words if EVERYTHING else words & classes()["plain"].words
    config = GradingConfig(grader="gforth", dialect=dialect, sandbox={"command_timeout": 1})
    with Grader(config) as grader:
        assert abilities_seen("*", grader.gforth(TASK)) == {"multiplication"}
        assert unexplained(words, grader.gforth(TASK)) == []


@pytest.mark.parametrize("dialect", DIALECTS)
def test_no_word_left_to_a_task_that_works_in_place_gives_the_stacks_addresses(dialect):
    (address,) = Forth(dialect).run("sp@ cell -").stack

    def opens_the_stacks(word):
        forth = Forth(dialect)
        forth.run(f": try-it 0 0 0 0 {{ a }} {word} ; try-it")
        try:
            forth.fetch(address, 1)
        except ValueError:
            return False
        return True

    assert opens_the_stacks("sp@")
    words = open_words(["variables"]) & {entry.name for entry in entries(dialect)}
    assert sorted(filter(opens_the_stacks, words)) == []
