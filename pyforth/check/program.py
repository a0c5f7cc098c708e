"""Reading a program's files, as the text interpreter would, without running any of its words."""

import os
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pyforth import library
from pyforth.check import comments
from pyforth.check.definitions import Definition, skip_comment, skip_string
from pyforth.check.effects import Passed, Value, Values, pushing, top, truth, without
from pyforth.check.entries import DEFERRED, FIELD, OPAQUE, Entry, Trait
from pyforth.check.flow import Budget, Exhausted
from pyforth.check.scope import Scope
from pyforth.check.text import Text
from pyforth.check.verdict import promised

_DEEPEST_INCLUDE = 32
_OPENERS = ("[if]", "[ifdef]", "[ifundef]")
_CLOSERS = ("[then]", "[endif]")
_TEST_OPENERS = ("T{", "t{", "{")
_BASES = {"decimal": 10, "hex": 16}
_UNSETTLING = Trait.COMPILES | Trait.REORDERS | Trait.AMENDS


class Finding(NamedTuple):
    file: str
    line: int
    word: str
    kind: str
    """"comment", "branches", "loop" or "return-stack"."""
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: check: in {self.word}, {self.text}"


class _Suspicion(NamedTuple):
    finding: Finding
    excuses: frozenset[tuple[str, int]]


class Report(NamedTuple):
    findings: list[Finding]
    is_complete: bool
    """False if the limit on work left some of the source unread."""


class Checker:
    """Checks one source after another, and remembers their definitions.

    `read` gives the text of a file that the program includes, or None. Without it, `include` finds
    only pyforth's own libraries.
    """

    def __init__(self, dialect: str = "0.7.9", read: Callable[[str], str | None] | None = None):
        self._scope = Scope(dialect)
        self._read = read
        self._included: set[str] = set()
        self._texts: list[Text] = []
        self._findings: list[_Suspicion] = []
        self._latest: list[_Suspicion] = []
        """Those of the latest definition, which the words after it may yet withdraw."""
        self._conditions: list[bool] = []
        """For each open `[if]`, whether its condition is known."""
        self._stack: Values = ()
        self._budget = Budget(0)

    def check(
        self,
        source: str,
        name: str = "input",
        steps: int = 5_000_000,
        pause: Callable[[], object] | None = None,
    ) -> Report:
        """A step is a name read, or an instruction followed along one path. `pause` is called
        every few milliseconds."""
        self._scope.recent.clear()
        self._budget, self._findings, self._latest = Budget(steps, pause), [], []
        self._texts, self._conditions, self._scope.doubts = [], [], 0
        self._included.add(os.path.normpath(name))
        is_complete = True
        try:
            self._load(Text(name, source))
        except Exhausted:
            is_complete = False
        found = dict.fromkeys([*self._findings, *self._latest])
        # A name that needs the same size in two comments is the author's word for several cells.
        needed = Counter(excuse for each in found for excuse in each.excuses)
        findings = [
            finding
            for finding, excuses in found
            if all(needed[excuse] == 1 for excuse in excuses) and not _is_library(finding.file)
        ]
        return Report(findings, is_complete)

    def doubt_latest(self) -> None:
        """The latest source did not load to its end, so any of its definitions may be missing."""
        self._scope.doubt_recent()

    def _load(self, text: Text) -> None:
        self._texts.append(text)
        before = ""
        while word := text.word():
            self._interpret(word)
            if word == ":" and before in _TEST_OPENERS:
                # Tests define odd words on purpose, and say for themselves what they leave.
                self._latest = []
            before = word
        self._texts.pop()

    def _interpret(self, word: str) -> bool:
        """Follow a word outside a definition. False if it may have compiled something."""
        self._budget.spend()
        text, scope = self._texts[-1], self._scope
        entry = scope.find(word.lower()) or scope.literal(word)
        if entry is None and word[0] == '"' and scope.dialect.recognizers:
            text.skip_escaped(from_name=True)
            entry = Entry(pushing(None, None))
        entry = entry or OPAQUE
        name = entry.builtin
        if name and skip_comment(name, text) is not None:
            return True
        if name in _OPENERS or name in _CLOSERS or name == "[else]":
            return self._conditional(name)
        if name in ("[defined]", "[undefined]"):
            self._stack += (self._is_defined(name == "[defined]"),)
            return True
        if name in (":", ":noname"):
            self._colon(text.argument() if name == ":" else "")
        elif name in ("include", "require"):
            self._include(text.word() if text.peek() else "")
        elif name == 's"':
            string = text.until('"')[1:]
            if text.peek() in ("included", "required"):
                text.word()
                self._include(string)
            self._stack = ()
        elif name == "\\\\\\":
            text.finish()
        elif name == "immediate":
            scope.amend(scope.latest._replace(immediate=True))
            # The comment of such a word often tells what the code that it compiles will do.
            self._latest = [each for each in self._latest if each.finding.kind == "return-stack"]
        elif name in _BASES:
            scope.base = _BASES[name]
        elif name == "base" and text.peek() == "!":
            scope.base = None
        elif name in ("to", "+to", "is", "action-of"):
            text.argument()
            self._stack = ()
        elif not (name and skip_string(name, text)):
            self._run(entry)
            is_known = entry.effect.outcomes is not None and not entry.traits & _UNSETTLING
            return is_known and not (name and entry.immediate and name not in ("[char]", "[']"))
        return name == 's"'

    def _run(self, entry: Entry) -> None:
        text, scope = self._texts[-1], self._scope
        scope.is_reordered |= bool(entry.traits & Trait.REORDERS)
        if entry.traits & Trait.REFILLS:
            # It may take any number of the following lines for its data.
            text.finish()
        if entry.parses is None:
            self._distrust(text, is_sure=entry is not OPAQUE)
        elif entry.traits & Trait.AMENDS and not entry.parses:
            scope.amend(OPAQUE)
            self._latest = []
        for child in entry.parses or ():
            if (name := text.argument()) and child:
                self._define(name, self._child(entry, child))
                if scope.latest is OPAQUE:
                    entry = OPAQUE
        self._apply(entry)

    def _child(self, definer: Entry, child: Entry) -> Entry:
        text = self._texts[-1]
        outcomes = definer.effect.outcomes
        if child is FIELD and (not outcomes or len(self._stack) < outcomes[0].takes):
            # An unknown word began this structure, and a class may give fields another meaning.
            return OPAQUE
        if definer.builtin == "constant":
            return Entry(pushing(*top(self._stack, 1)))
        if child is DEFERRED and text.peek() == "(":
            text.word()
            said = [text.until(")", over_lines=True)]
            if text.peek() != "(":
                return child._replace(
                    effect=promised(comments.claim(said, Trait.NONE, self._budget))
                )
        return child

    def _distrust(self, text: Text, is_sure: bool) -> None:
        """The names that follow a word which parses in some unknown way may be new definitions."""
        while name := text.peek():
            self._budget.spend()
            found = self._scope.find(name)
            if found and found.builtin:
                # At the end of a line, a word such as `value` has no name to take: it is one.
                takes_name = found.parses != () and not text.peeks_last()
                if found.immediate or name[0] == ":" or (takes_name and not is_sure):
                    return
            if self._scope.literal(name):
                return
            self._define(text.argument(), OPAQUE)
            if not is_sure and found:
                return

    def _apply(self, entry: Entry) -> None:
        effect = entry.effect
        effect = (effect.refine and effect.refine(self._stack, ())) or effect
        if not effect.outcomes or len(effect.outcomes) > 1 or effect.outcomes[0].takes_returns:
            self._stack = ()
            return
        takes, gives, *_ = effect.outcomes[0]
        inputs = top(self._stack, takes)
        results = (inputs[each.position] if isinstance(each, Passed) else each for each in gives)
        self._stack = (*without(self._stack, takes), *results)[-8:]

    def _define(self, name: str, entry: Entry) -> None:
        self._findings += self._latest
        self._latest = []
        self._scope.define(name, entry)

    def _colon(self, name: str) -> None:
        text = self._texts[-1]
        entry, faults = Definition(name, text, self._scope, self._budget, self._interpret).read()
        self._define(name, entry)
        shown = (name or ":noname")[:80]
        self._latest = [
            _Suspicion(Finding(text.name, f.line, shown, f.kind, f.text), f.excuses) for f in faults
        ]
        self._stack = ()

    def _is_defined(self, wanted: bool) -> Value:
        """Only a name that is there is certain: one that is not may come from unread code."""
        found = self._scope.find(self._texts[-1].argument())
        is_certain = found is not None and found.builtin and not self._scope.is_reordered
        return -wanted if is_certain else None

    def _conditional(self, name: str) -> bool:
        if name in _OPENERS:
            if name == "[if]":
                (flag,), self._stack = top(self._stack, 1), without(self._stack, 1)
            else:
                flag = self._is_defined(name == "[ifdef]")
            is_known = flag is not None
            if truth(flag) is not False or self._skip(("[else]", *_CLOSERS)) == "[else]":
                self._conditions.append(is_known)
                self._scope.doubts += not is_known
            return is_known
        is_known = self._conditions[-1] if self._conditions else True
        if name == "[else]" and is_known:
            self._skip(_CLOSERS)
        if self._conditions and (name != "[else]" or is_known):
            self._scope.doubts -= not self._conditions.pop()
        if not is_known:
            self._stack = ()
        return is_known

    def _skip(self, ends: tuple[str, ...]) -> str:
        depth = 0
        while name := self._texts[-1].word().lower():
            self._budget.spend()
            if not depth and name in ends:
                break
            depth += (name in _OPENERS) - (name in _CLOSERS)
        return name

    def _include(self, name: str) -> None:
        self._stack = ()
        if len(self._texts) > _DEEPEST_INCLUDE:
            return
        beside = os.path.join(os.path.dirname(self._texts[-1].name), name)
        for path in map(os.path.normpath, (beside, name)):
            if path in self._included:
                return
            if self._read and (source := self._read(path)) is not None:
                break
        else:
            content = library.read(name.encode(errors="replace"), self._scope.dialect)
            path, source = f"{library.FOLDER.decode()}/{name}", (content or b"").decode()
        if path not in self._included:
            self._included.add(path)
            self._load(Text(path, source))


def _is_library(file: str) -> bool:
    return file.startswith(library.FOLDER.decode())
