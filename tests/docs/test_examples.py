"""What the documentation says is true."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import forth_env.docs
from forth_env.docs.corpus import Corpus
from pyforth import DIALECTS, glossary
from tests.docker_engine import gforth_dialect
from tests.docs.examples import CLAIM, examples, on_gforth, on_pyforth

FOLDER = Path(forth_env.docs.__file__).parent
# These wait for a keyboard, take the command's arguments, go back to the prompt, or print
# addresses or long lists, so they are only compiled.
NO_RESULT = {"expect", "span", "next-arg", "shift-args", "vocs", ".included", "list", "scr"} | {
    "accept",
    "key",
    "xkey",
    "ekey",
    "key?",
    "xkey?",
    "ekey?",
    "quit",
    "dump",
}


def names_in(*files):
    headings = (re.findall(r"(?m)^\S.*", file.read_text(encoding="utf-8")) for file in files)
    return [name for each in headings for line in each for name in line.split("  ")[0].split()]


def all_examples(dialect):
    corpus = Corpus(dialect)
    advice = map(corpus.missing, names_in(FOLDER / "absent.txt"))
    entries = [*corpus.words.values(), *corpus.guides.values(), *advice]
    return sorted({example for entry in entries for example in examples(entry.text)})


def untrue(found, results):
    pairs = zip(found, results, strict=True)
    return {example: result for example, result in pairs if result != CLAIM.findall(example)}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_word_has_an_example_that_uses_it_and_states_a_result(dialect):
    words = Corpus(dialect).words
    shown = {w.name: "".join(examples(words[w.name].text)) for w in glossary.entries(dialect)}
    lacking = [name for name, example in shown.items() if name not in example.split()]
    assert not lacking, f"add an example to {FOLDER / 'words'}"
    assert {name for name, example in shown.items() if not CLAIM.search(example)} <= NO_RESULT


def test_examples_belong_to_words_that_exist_and_to_each_once():
    names = names_in(*FOLDER.glob("words/*.txt"))
    assert len(names) == len(set(names))
    assert set(names) <= {word.name for each in DIALECTS for word in glossary.entries(each)}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_examples_are_true_on_pyforth(dialect):
    found = all_examples(dialect)
    assert untrue(found, [on_pyforth(example, dialect) for example in found]) == {}


def test_examples_are_true_on_gforth(unavailable):
    if not shutil.which("gforth"):
        unavailable("gforth is not installed")
    found = all_examples(gforth_dialect())
    with ThreadPoolExecutor(2) as pool:
        assert untrue(found, list(pool.map(on_gforth, found))) == {}


@pytest.mark.parametrize(
    "example",
    [
        "    1 2  \\ stack: 2 1\n",
        "    1 2  \\ stack: 2\n",
        "    1 1e  \\ stack: 1\n",
        '    1 .  \\ output: "1"\n',
        "    1  \\ stack: 1\n    drop\n",
        "    1  \\ error: Stack underflow\n",
    ],
)
def test_a_false_example_is_caught(example):
    assert untrue([example], [on_pyforth(example, "0.7.9")])


@pytest.mark.parametrize("dialect", DIALECTS)
def test_guides_are_short_and_recommend_no_word_of_the_other_dialect(dialect):
    corpus = Corpus(dialect)
    foreign = {
        word.name for each in DIALECTS for word in glossary.entries(each)
    } - corpus.words.keys()
    for title, text in corpus.guides.values():
        assert len(text) <= 900, title
        advice = re.sub(r"(?m)^This (is )?gforth.*", "", text)
        quoted = {name for code in re.findall(r"`(.+?)`", advice) for name in code.split()}
        # These two are also how a guide writes a gap and an address.
        wrong = quoted & foreign - {"...", "addr"}
        assert not wrong, title
