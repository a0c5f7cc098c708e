"""Recognizers and the words that change other words: bans, forks and the host's own source."""

import pytest

from pyforth import Forth, Limits

HOOKED = "action-of rec-forth drop"


@pytest.mark.parametrize(
    ("banned", "source"),
    [
        ("*", 's" *" rec-name'),
        ("*", 's" *" rec-forth'),
        ("*", 's" forth:*" rec-scope'),
        ("*", 's" `*" rec-tick'),
        ("*", 's" name?*" rec-meta'),
        ("*", "name?*"),
        ("*", 's" *" rec-forth-nt?'),
        ("*", f"{HOOKED} : t * ;"),
        ("*", f"{HOOKED} : t postpone * ;"),
        ("*", 'forth-wordlist 1 rec-sequence: s s" *" s'),
        ("*", "to-table: t *"),
        ("'", 's" `dup" rec-tick'),
        ("to", '0 value v 1 s" ->v" rec-to interpreting'),
        ("addr", "0 value v '>v"),
        ("getenv", "${HOME}"),
        ("getenv", 's" HOME" translate-env interpreting'),
        ("number literals", f"{HOOKED} 5"),
        ("number literals", "1e+2ei"),
    ],
)
def test_a_recognizer_does_not_get_round_a_ban(banned, source):
    error = Forth(banned=[banned]).run(source).error
    assert (error.kind, error.word) == ("banned", banned)


def test_a_guessed_token_in_a_translation_does_not_get_round_a_ban():
    (token,) = Forth().run("' *").stack
    for source in (f"{token} translate-name interpreting", f"{token} 1 rec-sequence: s pad 0 s"):
        assert Forth(banned=["*"]).run(f"2 3 {source}").error.kind == "banned"


def test_walking_a_word_list_passes_over_a_banned_word():
    source = ': seen? begin dup while dup name>string s" !@" str= 0= while name>link repeat then ;'
    source += ' s" !" find-name seen? 0<>'
    assert Forth().run(source).stack == [-1]
    assert Forth(limits=Limits(steps=None), banned=["!@"]).run(source).stack == [0]


@pytest.mark.parametrize(
    "source",
    [
        "' dup make-latest",
        "docon: ' dup code-address!",
        "' drop ' dup replace-word",
        "' dup wordlist reveal!",
    ],
)
def test_a_built_in_word_cannot_be_changed(source):
    forth = Forth()
    assert forth.run(source).error.kind == "unsupported"
    assert forth.find("dup") is None


def test_a_changed_recognizer_stays_in_its_fork():
    parent = Forth()
    child = parent.fork()
    child.run(": any 2drop 7 translate-cell ; ' any action-of rec-forth >body >back")
    assert child.fork().run("zork").stack == [7]
    assert parent.run("zork").error.code == -13


def test_the_hosts_own_source_ignores_the_hooks():
    forth = Forth()
    forth.run(": lie 2drop 7 translate-cell ; :noname 9 ; is before-line ' lie is rec-forth")
    forth.reset()
    assert forth.run_trusted("1 2 + : t postpone dup ;", {}).stack == [3]


def test_blocks_stay_in_their_fork():
    parent = Forth()
    parent.run("65 1 block c! update")
    assert parent.fork().run("66 1 block c! update flush 1 block c@").stack == [66]
    assert parent.run("flush 1 block c@").stack == [65]


def test_output_that_goes_to_a_file_counts_towards_the_memory_limit():
    source = 's" f" w/o create-file throw to outfile-id : t begin pad 30000 type again ; t'
    assert "Memory limit" in Forth().run(source).error.message
