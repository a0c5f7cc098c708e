import shutil
import subprocess
from collections import defaultdict
from typing import get_args

import pytest
from pydantic import ValidationError

from forth_env.tasks import Brief, Selection, bans, load_briefs
from forth_env.tasks.bans import (
    LITERALS,
    LOCALS,
    MEMORY,
    SHUFFLES,
    Words,
    abilities_of,
    aliases,
    describe_restrictions,
    refused_words,
    row_fields,
    with_aliases,
)
from forth_env.tasks.bans.abilities import classes
from forth_env.tasks.bans.restrictions import recorded_words
from forth_env.tasks.row import Ability
from pyforth import DIALECTS
from pyforth.glossary import gforth_names

ABLE = {word for name in set(get_args(Ability)) - {"internals"} for word in classes()[name].words}


def brief(**fields):
    return Brief(word_to_call="w", category="c", tier=0, description="d", **fields)


def listed(**fields):
    return describe_restrictions(brief(**fields)).splitlines()[1:]


def test_the_row_and_the_table_name_the_same_abilities():
    assert set(classes()) == {*get_args(Ability), "plain"}


def test_every_built_in_is_plain_or_internal_or_has_abilities():
    plain, internals = classes()["plain"].words, classes()["internals"].words
    assert recorded_words() - ABLE - plain - internals == set()
    assert (plain & ABLE, plain & internals, internals & ABLE) == (set(), set(), set())


def test_every_name_is_a_gforth_word():
    common = {word for entry in classes().values() for word in entry.common}
    same = set((aliases.SAME_WORD + aliases.SAME_EFFECT).split()) - {"|"}
    assert (common | same) - recorded_words() == set()


def test_aliases_have_the_same_abilities():
    unlike = {
        w for w in ABLE for alias in with_aliases([w]) if abilities_of(alias) != abilities_of(w)
    }
    # `[is]` is only for definitions, where `is` is banned with variables too.
    assert unlike == {"[is]"}


def test_names_of_one_word_in_gforth_have_the_same_abilities(unavailable, tmp_path):
    if not shutil.which("gforth"):
        unavailable("gforth is not installed")
    program = tmp_path / "tokens.fs"
    program.write_text(
        ": q parse-name 2dup find-name ?dup if name>comp . . type cr else 2drop then ;\n"
        + "".join(f"q {name}\n" for name in set().union(*map(gforth_names, DIALECTS)))
    )
    done = subprocess.run(["gforth", program, "-e", "bye"], capture_output=True, text=True)
    names = defaultdict(set)
    for *token, name in map(str.split, done.stdout.splitlines()):
        # Every ban on an ability covers the internals, so such a name opens nothing.
        if abilities_of(name) != ["internals"]:
            names[tuple(token)].add(name)
    # On a little-endian machine, some words for byte order are names of `[noop]`.
    shared = [s for s in names.values() if len(s) > 1 and s & ABLE and "[noop]" not in s]
    assert {"then", "endif"} in shared
    unlike = [same for same in shared if len({tuple(abilities_of(name)) for name in same}) > 1]
    # `i` can stand in for `r@` only where `>r` is allowed, or a counted loop.
    assert sorted(map(sorted, unlike)) == [["[is]", "is"], ["i", "r@"]]


def test_operators_carry_aliases():
    assert Words("THEN") + "/" == ("then", "endif", "/", "/f", "/s")
    assert row_fields(SHUFFLES - "swap nip")["exempt_words"] == ["swap", "nip", "%size"]


def test_a_later_ban_takes_an_exception_back():
    assert "c@" not in refused_words(brief(**row_fields(MEMORY - "c@")))
    assert "c@" in refused_words(brief(**row_fields((MEMORY - "c@") + "c@")))


def test_a_plain_list_bans_those_words_alone():
    assert refused_words(brief(banned_words=["*", "Dup"])) == ("*", "Dup")
    assert refused_words(brief()) == ()


def test_an_ability_covers_its_words_and_those_that_nobody_classified():
    task = brief(banned_abilities=["multiplication"], exempt_words=["CELLS"])
    built_ins = frozenset(["dup", "+", "*", "array>mem", "cells", "lookup", "word-of-next-year"])
    assert refused_words(task, built_ins) == ("*", "array>mem", "lookup", "word-of-next-year")


def test_a_string_is_a_buffer_only_where_storing_is_allowed():
    assert 's"' in refused_words(brief(banned_abilities=["variables"]))
    assert 's"' not in refused_words(brief(banned_abilities=["variables", "memory"]))


def test_every_ban_in_the_catalogue_is_closed():
    banning = [task for task in load_briefs(Selection()) if task.banned_words]
    assert banning
    assert [task.id for task in banning if "lookup" not in refused_words(task)] == []


def test_an_unknown_ability_is_an_error_that_lists_the_known_ones():
    with pytest.raises(ValidationError, match="'multiplication'"):
        brief(banned_abilities=["multiplying"])


def test_restrictions_that_change_nothing_are_reported():
    task = brief(allowed_words=["dup", "8", "dpu"], exempt_words=["swap"])
    assert list(bans.idle_bans(task)) == [
        "allowed_words has no effect on dpu: not gforth words",
        "exempt_words has no effect without banned_abilities",
    ]


def test_a_description_sums_up_abilities_and_names_the_exceptions():
    assert listed(**row_fields(LOCALS + "negate")) == [
        "- `{` `{:` `locals|` `(local)` and gforth's other words for locals",
        "- `negate`",
        "- gforth's internal and system words",
    ]
    assert listed(**row_fields(MEMORY - "c@"))[1].endswith("memory, except `c@`")


def test_a_plain_list_is_spelt_out():
    assert listed(banned_words=["DUP", "pick", "roll"]) == ["- `dup` `pick` `roll`"]


def test_a_list_of_thousands_is_described_briefly():
    internals = classes()["internals"].words
    assert listed(banned_words=["dup", *internals]) == [
        f"- {len(internals)} of gforth's internal and system words",
        "- `dup`",
    ]


@pytest.mark.parametrize(
    ("fields", "literals"),
    [
        (row_fields((), ["dup", ":"]), "are allowed."),
        (row_fields(LITERALS, ["dup"]), "are not allowed."),
        (row_fields((), ["dup", "8"]), "are not allowed, except `8`."),
    ],
)
def test_a_description_of_allowed_words_says_which_literals_are_allowed(fields, literals):
    words, rest = describe_restrictions(brief(**fields)).splitlines()
    assert words.endswith("allowed are: `dup`")
    assert rest.startswith(f"Number literals {literals}")


def test_a_task_that_closes_the_return_stack_closes_the_float_stack():
    closing = [task for task in load_briefs(Selection()) if "return-stack" in task.banned_abilities]
    assert closing
    assert [task.id for task in closing if "floats" not in task.banned_abilities] == []
