import shutil
import subprocess
from collections import defaultdict

from forth_env.tasks import bans
from forth_env.tasks.bans import LOCALS, MEMORY, SHUFFLES, Words, describe, groups, with_aliases
from pyforth import DIALECTS
from pyforth.glossary import gforth_names

GROUPED = {name for group in vars(bans).values() if isinstance(group, Words) for name in group}


def test_every_name_is_a_gforth_word():
    named = GROUPED - {*bans.LITERALS} | set((groups.SAME_WORD + groups.SAME_EFFECT).split()) - {
        "|",
        *bans.LITERALS,
    }
    assert named - {name for dialect in DIALECTS for name in gforth_names(dialect)} == set()


def test_the_table_holds_every_alias_that_gforth_has_for_a_grouped_word(unavailable, tmp_path):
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
        names[tuple(token)].add(name)
    shared = [same for same in names.values() if len(same) > 1 and same & GROUPED]
    assert {"then", "endif"} in shared
    assert [same for same in shared if not same <= set(with_aliases([min(same)]))] == [{"i", "r@"}]


def test_operators_carry_aliases():
    assert Words("THEN") + "/" == ("then", "endif", "/", "/f", "/s")
    assert set(SHUFFLES) - set(SHUFFLES - "swap nip") == {"swap", "nip", "%size"}


def test_a_description_sums_up_groups_and_names_the_exceptions():
    assert describe(LOCALS + "negate").splitlines() == [
        "- `{` `{:` `locals|` `(local)` and gforth's other words for locals",
        "- `negate`",
    ]
    assert describe(MEMORY - "c@").endswith("memory, except `c@`")


def test_a_short_list_is_spelt_out():
    assert describe(["DUP", "pick", "roll"]) == "- `dup` `pick` `roll`"
