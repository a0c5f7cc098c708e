"""Our own documentation: pyforth's glossary, joined with the text files beside this one.

In those files, a line that starts with `0.7.3: ` or `0.7.9: ` is for that dialect alone.
"""

import collections
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from forth_env.docs.entry import Document, Entry
from forth_env.grading.forbidden import FORBIDDEN_WORDS
from pyforth import DIALECTS, glossary

_FOLDER = Path(__file__).parent
_NAMES = [glossary.gforth_names(dialect) for dialect in DIALECTS]
_SPECIAL_WORDSETS = {"double", "dynamic strings", "facility", "file", "floating", "xchar"}
"""A query that does not say "float" or "file" more likely means the plain word."""
_PARTS = {"{": "} -- w: w^ f: f^ d: d^ c: c^", "{:": ":} |", "[{:": ":}h :}d :}l", "]]": "[["}
"""Syntax that looks like a word, by the word that reads it."""


class _Block(NamedTuple):
    """A line of names, with search terms after two spaces, and the indented lines under it."""

    terms: str
    body: str
    first: str


class Corpus:
    def __init__(self, dialect: str) -> None:
        self._dialect = dialect
        self._gforth = glossary.gforth_names(dialect)
        self._advice = dict(self._blocks("absent.txt"))
        self.words: dict[str, Entry] = {}
        """By name, each word that pyforth has."""
        self.guides: dict[str, Entry] = {}
        """By title, in lower case."""
        self.documents = list(self._guides())
        self.documents += self._words()
        self.documents += self._advised()
        for name, parts in _PARTS.items():
            if name in self.words:
                self.words = dict.fromkeys(parts.split(), self.words[name]) | self.words

    def is_name(self, name: str) -> bool:
        """Whether this is a word of gforth's, or one that people expect of it."""
        return name in self._advice or any(name in names for names in _NAMES)

    def missing(self, name: str) -> Entry:
        """Why a name cannot be used, and what to write in its place."""
        if name in self._gforth:
            text = f"gforth has `{name}`, but this sandbox does not support it."
        else:
            text = f"gforth {self._dialect} has no word `{name}`."
            for other, names in zip(DIALECTS, _NAMES, strict=True):
                text += f" It is in gforth {other}." if name in names else ""
        advice = self._advice.get(name)
        return Entry(name, f"{text} {advice.body.strip()}" if advice else text)

    def _guides(self) -> Iterator[Document]:
        for path in sorted(_FOLDER.glob("guides/*.md")):
            heading, terms, text = self._read(path).split("\n", 2)
            guide = Entry(heading.removeprefix("# "), text.strip("\n"))
            self.guides[guide.title.lower()] = guide
            phrases = terms.removeprefix("Search terms: ").split(", ")
            prose = re.sub(r"(?m)^    .*", "", text)
            yield Document(guide, "\n".join([guide.title, *phrases]), prose, 1.15)

    def _words(self) -> Iterator[Document]:
        blocks = dict(self._blocks("words/*.txt"))
        texts = [
            *(guide.text for guide in self.guides.values()),
            *{b.body for b in blocks.values()},
        ]
        uses = collections.Counter(name for text in texts for name in _code(text))
        seen = set()
        for word in glossary.entries(self._dialect):
            block = blocks.get(word.name, _Block("", "", word.name))
            example = _example(block, word.name)
            text = f"{word.effect} {word.doc}{_caution(word.name, example)}\n{example}".rstrip()
            entry = self.words[word.name] = Entry(word.name, text)
            # A second name of a word is found by that name alone.
            if (meaning := (word.effect, word.doc)) not in seen:
                seen.add(meaning)
                weight = _weight(word, uses[word.name])
                phrases = [word.name, word.doc, *block.terms.split(", ")]
                if word.wordset == "stack":
                    phrases.append(word.effect)
                yield Document(entry, "\n".join(phrases), word.wordset, weight)

    def _advised(self) -> Iterator[Document]:
        for name, block in self._advice.items():
            if block.terms and name == block.first and name not in self.words:
                yield Document(self.missing(name), block.terms.replace(", ", "\n"), weight=0.7)

    def _blocks(self, pattern: str) -> Iterator[tuple[str, _Block]]:
        for path in sorted(_FOLDER.glob(pattern)):
            for heading, body in re.findall(r"(?m)^(\S.*)\n((?: .*\n)*)", self._read(path)):
                names, _, terms = heading.partition("  ")
                for name in names.split():
                    yield name, _Block(terms, body, names.split()[0])

    def _read(self, path: Path) -> str:
        def keep(line: re.Match[str]) -> str:
            return line[1] + line[3] if line[2] == self._dialect else ""

        return re.sub(r"(?m)^( *)(0\.7\.\d): (.*\n)", keep, path.read_text(encoding="utf-8"))


def _code(text: str) -> set[str]:
    """The names that the examples in a text use."""
    return {
        name for code in re.findall(r"(?m)^    (.*?)(?:  \\ |$)", text) for name in code.split()
    }


def _weight(word: glossary.Gloss, uses: int) -> float:
    """A word that our own examples often need is one that a learner is likely to be after."""
    portable = all(word.name in names for names in _NAMES)
    general = word.wordset not in _SPECIAL_WORDSETS
    return 0.7 + 0.08 * portable + 0.12 * general + 0.06 * math.log(min(1 + uses, 30))


def _caution(name: str, example: str) -> str:
    """pyforth has file words, but a model that followed their examples would lose its reward."""
    used = {name} if name in FORBIDDEN_WORDS else _code(example).intersection(FORBIDDEN_WORDS)
    names = " or ".join(f"`{each}`" for each in sorted(used))
    return f" Code that uses {names} fails every task." if used else ""


def _example(block: _Block, name: str) -> str:
    """A name that the example does not use takes the place of the block's first name."""
    if name in block.body.split():
        return block.body
    return re.sub(rf"(?<!\S){re.escape(block.first)}(?!\S)", lambda _: name, block.body)
