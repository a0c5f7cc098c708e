"""Reading colon definitions, as the compiler would."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from pyforth.check import comments
from pyforth.check.body import Body, Unreadable
from pyforth.check.effects import JUMPS, NONZERO, UNKNOWN, Code, Effect, plain, pushing
from pyforth.check.entries import (
    ADDRESS,
    CELL,
    DEFERRED,
    FLOAT,
    OPAQUE,
    PAIR,
    Entry,
    Trait,
)
from pyforth.check.faults import Fault
from pyforth.check.flow import Budget, Kind
from pyforth.check.runs import judge_runs
from pyforth.check.scope import Scope
from pyforth.check.text import Text
from pyforth.check.verdict import judge

_DEEPEST = 64
_MOST_EXCUSES = 4
_JUMPING = re.compile("call|enter|exec|goto|invoke|jump|resume")
"""The names that people give to `>r ;`."""
_FLAVOURS = {
    "w:": (CELL, CELL),
    "c:": (CELL, CELL),
    "d:": (PAIR, PAIR),
    "f:": (FLOAT, FLOAT),
    "xt:": (CELL, DEFERRED),
    "w^": (CELL, ADDRESS),
    "c^": (CELL, ADDRESS),
    "d^": (PAIR, ADDRESS),
    "f^": (FLOAT, ADDRESS),
}
"""What a local takes from the stack, and what its name then is."""
_LITERALS = {"literal": CELL, "2literal": PAIR, "sliteral": Entry(plain(0, 2)), "fliteral": FLOAT}
_WITHOUT_EFFECT = ("scope", "endscope", "assume-live", "~~")
_MACRO = Entry(UNKNOWN, Trait.COMPILES)


class Compiled(NamedTuple):
    entry: Entry
    faults: list[Fault]


def skip_string(name: str, text: Text) -> bool:
    """Pass the text of a built-in word such as `s"`. False if this is no such word."""
    if name[-1:] != '"':
        return False
    text.skip_escaped() if "\\" in name else text.until('"')
    return True


def skip_comment(name: str, text: Text) -> str | None:
    """Pass the text of a built-in word such as `(`, and give it. None if this is no such word."""
    if name in ("(", ".("):
        return text.until(")", over_lines=name == "(")
    return text.rest_of_line() if name in ("\\", "\\g", "#!") else None


class Definition:
    """One definition, with its quotations and the code after `does>`.

    `interpret` is given each word that acts at once. It says whether the code is still as it looks.
    """

    def __init__(
        self,
        name: str,
        text: Text,
        scope: Scope,
        budget: Budget,
        interpret: Callable[[str], bool],
    ) -> None:
        self._text, self._scope, self._budget, self._interpret = text, scope, budget, interpret
        self._body = Body(name, text.line)
        self._outer: list[Body] = []
        self._parts: list[Body] = []
        self._faults: list[Fault] = []
        self._is_open = True

    def read(self) -> Compiled:
        while self._is_open and (word := self._text.word()):
            self._body.line, self._body.word = self._text.line, word.lower()
            try:
                self._compile(word)
            except Unreadable:
                for body in (*self._outer, self._body):
                    body.is_readable = False
        if self._is_open or self._outer:
            return Compiled(OPAQUE, [])
        first, *later = self._parts
        entry = self._finish(first)
        for index, part in enumerate(later):
            action = self._finish(part, is_action=True)
            if index == 0 and entry.parses == (ADDRESS,) and len(later) == 1:
                entry = entry._replace(parses=(_given_address(action),))
            elif entry.parses:
                entry = entry._replace(parses=(OPAQUE,) * len(entry.parses))
            else:
                entry = entry._replace(traits=entry.traits | Trait.AMENDS)
        return Compiled(entry, self._faults)

    def _finish(self, body: Body, is_action: bool = False) -> Entry:
        if not body.is_readable:
            return Entry(
                JUMPS, body.traits | Trait.COMPILES, parses=() if body.parses == [] else None
            )
        names = {step.name for step in body.steps}
        if any(step.kind is Kind.RECURSE for step in body.steps) and ">r" in names:
            body.traits |= Trait.DIGS
        claimed = functools.partial(_claim, body, is_action, self._budget)
        claim = claimed({})
        effect, fault = judge(body.steps, claim, self._budget)
        if claim and not claim.readings:
            body.traits |= Trait.DIGS
            if not (fault or effect.jumps) and (
                fault := judge_runs(body.steps, claim, self._budget)
            ):
                effect = UNKNOWN
        if not (fault or effect.jumps):
            effect = effect._replace(code=Code(body.steps))
        if claim and claim.has_doubles:
            body.traits |= Trait.DOUBLES
        if fault and claim and fault.kind == "comment":
            excuses = (
                (name, cells)
                for name in claim.vague_names[:_MOST_EXCUSES]
                for cells in (2, 3, 4)
                if not judge(body.steps, claimed({name: cells}), self._budget).fault
            )
            fault = fault._replace(excuses=frozenset(excuses))
        if fault and not (names == {">r", ";"} and _JUMPING.search(body.name)):
            self._faults.append(fault)
        parses = None if body.parses is None else tuple(body.parses)
        if parses and body.traits & Trait.AMENDS:
            parses = (OPAQUE,) * len(parses)
        postpones = None if body.postpones is None else tuple(body.postpones)
        return Entry(effect, body.traits, parses=parses, postpones=postpones)

    def _compile(self, word: str) -> None:
        self._budget.spend()
        body, name = self._body, word.lower()
        if body.is_recursive and name == body.name and name not in body.locals:
            body.control("recurse")
        elif entry := body.locals.get(name) or self._scope.find(name) or self._recognize(word):
            self._lay(entry)
        else:
            raise Unreadable

    def _recognize(self, word: str) -> Entry | None:
        if self._scope.dialect.recognizers and word[0] == '"':
            self._text.skip_escaped(from_name=True)
            return Entry(plain(0, 2))
        if self._scope.dialect.recognizers and word[:2] in ("->", "+>") and word[2:]:
            return self._assignment(word[2:].lower(), adds=word[0] == "+")
        return self._scope.literal(word)

    def _lay(self, entry: Entry) -> None:
        body, name = self._body, entry.builtin
        if name and body.control(name):
            pass
        elif not entry.immediate:
            body.call(entry)
        elif name:
            self._syntax(entry)
        elif entry.postpones is not None:
            self._expand(entry.postpones)
        else:
            body.traits |= entry.traits & Trait.REFILLS
            for _ in entry.parses or ():
                self._text.argument()
            if entry.traits & (Trait.COMPILES | Trait.PARSES) or entry.effect.outcomes is None:
                raise Unreadable

    def _expand(self, postponed: tuple[Entry, ...]) -> None:
        self._budget.spend(len(postponed))
        for entry in postponed:
            self._lay(entry)

    def _syntax(self, entry: Entry) -> None:
        body, text, name = self._body, self._text, entry.builtin
        if (comment := skip_comment(name, text)) is not None:
            self._note(name, comment)
        elif skip_string(name, text):
            body.call(Entry(entry.effect))
        elif name in (";", "does>"):
            body.close()
            self._parts.append(body)
            self._body, self._is_open = Body(body.name, text.line), name != ";"
        elif name == "[:":
            if len(self._outer) >= _DEEPEST:
                raise Unreadable
            self._outer.append(body)
            self._body = Body("", text.line)
        elif name == ";]" and self._outer:
            body.close()
            self._body = self._outer.pop()
            quoted = self._finish(body)
            self._body.call(Entry(pushing(quoted.effect), quoted.traits))
        elif name in ("{", "{:", "locals|"):
            self._locals(name)
        elif name in ("to", "+to", "is"):
            body.call(self._assignment(text.argument(), adds=name == "+to"))
        elif name == "[']":
            ticked = self._scope.find(text.argument()) or OPAQUE
            body.call(Entry(pushing(NONZERO if ticked.immediate else ticked.effect), ticked.traits))
        elif name in ("[char]", "action-of", "addr", "ctrl"):
            text.argument()
            body.call(CELL)
        elif name in _LITERALS:
            body.call(_LITERALS[name])
        elif name in ("postpone", "]]"):
            self._postpone(name)
        elif name == "recursive":
            body.is_recursive = True
        elif name == "[":
            self._bracket()
        elif name not in _WITHOUT_EFFECT and not (name[0] == "[" and self._interpret(name)):
            if name[0] != "[" or name in ("[compile]", "[comp']"):
                for _ in entry.parses or ():
                    text.argument()
            raise Unreadable

    def _note(self, opener: str, comment: str) -> None:
        body = self._body
        if opener == ".(" or not comments.is_stack_comment(comment):
            return
        if body.steps:
            if opener == "(" and len(body.steps) == 1 and body.locals:
                self._note_after_locals(comment)
            return
        if opener == "(" and (body.comments or body.line <= body.comment_line + 1):
            body.comments.append(comment)
        elif not body.comments:
            # Dashes anywhere else may be prose, but they warn that the author has a plan.
            inner = comment.strip()
            is_plain = inner[:2] == "( " and inner.find(")") == len(inner) - 1
            body.comments.append(
                inner[1:-1] if is_plain and body.line == body.comment_line else "..."
            )

    def _note_after_locals(self, comment: str) -> None:
        body = self._body
        if body.comments and comment.lstrip()[:2].lower() in ("f:", "r:"):
            # Float locals are inputs, whether or not this names them again.
            given = body.comments[0].count(comments.FLOAT_ITEM)
            body.shown += f" ( {comment.strip()} )" * bool(body.shown)
            if given and comment.split()[1:2] != ["--"]:
                body.comments[0] = body.comments[0].replace(comments.FLOAT_ITEM, "")
            body.comments.append(comment)
        elif body.shown or not body.comments:
            # It may count the items that the locals have taken, or not.
            body.comments.append("...")

    def _assignment(self, name: str, adds: bool) -> Entry:
        target = self._body.locals.get(name) or self._scope.find(name) or OPAQUE
        effect = target.assignment
        if target.effect.fetches:
            effect = effect._replace(stores=("", name) if adds else (name,))
        return Entry(effect, target.traits & (Trait.FLOATS | Trait.DOUBLES))

    def _locals(self, opener: str) -> None:
        body, text = self._body, self._text
        ends = ("|",) if opener == "locals|" else ("}", ":}")
        is_first, flavour, takes = not body.steps and not body.comments, "w:", True
        taken: list[Entry] = []
        written: list[str] = []
        stores: list[str] = []
        results: list[str] | None = None
        while (name := text.word().lower()) not in ends:
            self._budget.spend()
            written.append(name)
            if not name or name[:2] == ":}" or (name[-1] == "[" and results is None):
                raise Unreadable
            if results is not None:
                results.append(name)
            elif skip_comment(name, text) is not None:
                pass
            elif name == "--":
                results = []
            elif name in _FLAVOURS:
                flavour = name
            elif name == "|":
                takes = False
            elif name[-1] in ":^" and len(name) <= 3:
                raise Unreadable
            else:
                source, local = _FLAVOURS[flavour]
                if local is CELL:
                    local = CELL._replace(effect=CELL.effect._replace(fetches=name))
                stores += [name] + [""] * (source is PAIR) if source is not FLOAT else []
                body.declare(name, local, self._scope.find(name))
                taken += [source] * takes
                flavour = "w:"
        if is_first and results is not None:
            # The names of locals say nothing of their size, but their flavours do.
            kinds = {CELL: "n", PAIR: "n n", FLOAT: comments.FLOAT_ITEM}
            before = [kinds[each] for each in taken]
            body.comments.append(" ".join([*before, "--", *results]))
            body.shown = " ".join([opener, *written, name])
        cells = taken.count(CELL) + 2 * taken.count(PAIR)
        traits = Trait.NONE
        for each in taken:
            traits |= each.traits
        order = tuple(reversed(stores) if opener == "locals|" else stores)
        body.call(Entry(plain(cells, 0, taken.count(FLOAT))._replace(stores=order), traits))

    def _postpone(self, opener: str) -> None:
        body = self._body
        postponed = body.postpones
        while (word := self._text.word()) and word != "[[":
            self._budget.spend()
            name = word.lower()
            entry = self._scope.find(name) or self._scope.literal(word) or OPAQUE
            if opener == "]]" and skip_comment(name, self._text) is not None:
                continue
            if (opener == "]]" and skip_string(name, self._text)) or name in body.locals:
                entry = OPAQUE
            if postponed is not None and len(postponed) < _DEEPEST:
                is_macro = entry.immediate and entry.postpones is not None
                postponed += (entry.postpones or ()) if is_macro else [entry]
            else:
                postponed = None
            if entry.immediate and (entry.parses is None or entry.parses):
                body.traits |= Trait.PARSES
                body.parses = None
            if opener == "postpone":
                break
        body.call(_MACRO)
        # Its comment may well describe the code that it compiles.
        body.comments = ["..."]
        body.postpones = postponed

    def _bracket(self) -> None:
        is_harmless = True
        while (word := self._text.word()) and word.lower() not in ("]", "]l"):
            if word.lower() in (":", ":noname", ";"):
                self._is_open = False
                self._outer.append(self._body)
                return
            is_harmless &= self._interpret(word)
        if word.lower() == "]l":
            self._body.call(CELL)
        if not is_harmless:
            raise Unreadable


def _claim(
    body: Body, is_action: bool, budget: Budget, sizes: dict[str, int]
) -> comments.Claim | None:
    """The comment after `does>` may leave out the address. An empty defining part has none."""
    if not body.comments or (len(body.steps) == 1 and body.word == "does>"):
        return None
    traits = body.traits
    if any(step.name in ("2@", "2!") for step in body.steps):
        traits |= Trait.DOUBLES
    claim = comments.claim(body.comments, traits, budget, int(is_action), sizes)
    claim = claim._replace(line=body.comment_line)
    if not body.shown:
        return claim
    text, omits_floats = body.shown[: comments.LONGEST], len(body.comments) == 1
    return claim._replace(text=text, omits_floats=omits_floats, omits_deeper=True)


def _given_address(action: Entry) -> Entry:
    """A word that pushes its address and then does this."""
    if action.effect.outcomes is None:
        return action._replace(effect=action.effect._replace(code=None), postpones=None)
    outcomes = tuple(
        each._replace(takes=each.takes - 1)
        if each.takes
        else each._replace(gives=(NONZERO, *each.gives))
        for each in action.effect.outcomes
    )
    return action._replace(effect=Effect(outcomes), postpones=None)
