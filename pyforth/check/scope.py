"""The names that a program has defined so far, and its numbers."""

from pyforth.check import entries
from pyforth.check.effects import NONZERO, number, pushing
from pyforth.check.entries import FLOAT, OPAQUE, PAIR, Entry
from pyforth.vm import literals
from pyforth.vm.dialect import dialect_named

_LONGEST_NUMBER = 200


class Scope:
    def __init__(self, dialect: str) -> None:
        self.dialect = dialect_named(dialect)
        self.base: int | None = 10
        self.is_reordered = False
        """Word lists are not followed, so from now on a name with two meanings may have either."""
        self.doubts = 0
        """How many `[if]`s are open whose condition is unknown."""
        self._words: dict[str, Entry] = {}
        self._hidden: dict[str, list[Entry]] = {}
        self.recent: dict[str, Entry | None] = {}
        """What the names that the latest source defined meant before it."""
        self._latest: tuple[str, Entry | None] = ("", None)

    def find(self, name: str) -> Entry | None:
        entry = self._words.get(name)
        if entry is None:
            return entries.builtin(name, self.dialect.name)
        if self.is_reordered and not all(_alike(entry, e) for e in self._hidden.get(name, ())):
            return OPAQUE
        return entry

    def define(self, name: str, entry: Entry) -> None:
        older = self.find(name)
        self._latest = (name, older)
        self.recent.setdefault(name, older)
        if older is not None:
            self._hidden[name] = [*self._hidden.get(name, ())[-1:], older]
        self.amend(entry)

    def amend(self, entry: Entry) -> None:
        """Change the latest definition."""
        name, older = self._latest
        if self.doubts and older is not None and not _alike(entry, older):
            entry = OPAQUE
        self._words[name] = entry

    def doubt_recent(self) -> None:
        for name, older in self.recent.items():
            if older is not None and not _alike(older, self._words[name]):
                self._words[name] = OPAQUE

    @property
    def latest(self) -> Entry:
        return self._words.get(self._latest[0], OPAQUE)

    def literal(self, word: str) -> Entry | None:
        if len(word) > _LONGEST_NUMBER:
            return None
        text = word.encode(errors="replace")
        if self.base is not None:
            return self._number(text, self.base)
        decimal, hexadecimal = self._number(text, 10), self._number(text, 16)
        if decimal == hexadecimal:
            return decimal
        return entries.CELL if decimal and not decimal.traits else None

    def _number(self, text: bytes, base: int) -> Entry | None:
        if found := literals.integer(text, base, self.dialect):
            return PAIR if found[1] >= 0 else Entry(pushing(number(found[0])))
        if base == 10 and literals.float_literal(text, self.dialect) is not None:
            return FLOAT
        if self.dialect.recognizers and text[:1] == b"`" and text[1:]:
            return Entry(pushing(NONZERO))
        return None


def _alike(a: Entry, b: Entry) -> bool:
    return (a.effect.outcomes, a.immediate, a.parses) == (b.effect.outcomes, b.immediate, b.parses)
