"""A definition while it is being read: its instructions, open control structures and locals."""

import functools
from collections.abc import Callable

from pyforth.check.effects import STOPS, Effect, Outcome, Passed, Values, number, plain, top
from pyforth.check.entries import OPAQUE, TESTED_DUP, Entry, Trait, declared
from pyforth.check.flow import Kind, Step

_DEEPEST = 200


class Unreadable(Exception):
    """The definition holds something whose meaning only running it would tell."""


def _next_pass(_: Values, returns: Values) -> Effect | None:
    limit, index = top(returns, 2)
    if type(limit) is not int or type(index) is not int or index >= limit:
        return None
    return Effect((Outcome(0, (-(index + 1 == limit),), 0, 0, 2, (limit, number(index + 1))),))


def _next_stride(stack: Values, returns: Values) -> Effect | None:
    (stride,), (limit, index) = top(stack, 1), top(returns, 2)
    if type(stride) is not int or type(limit) is not int or type(index) is not int:
        return None
    crosses = (index < limit) != (index + stride < limit)
    return Effect((Outcome(1, (-crosses,), 0, 0, 2, (limit, number(index + stride))),))


# Each of these gives a flag that ends the loop.
_LOOP = Effect((Outcome(0, (None,), 0, 0, 2, (Passed(0), None)),), _next_pass)
_STRIDE = Effect((Outcome(1, (None,), 0, 0, 2, (None, None)),))
_NEXT = Effect((Outcome(0, (None,), 0, 0, 1, (None,)),))


class Body:
    def __init__(self, name: str, line: int) -> None:
        self.name, self.line = name, line
        self.word = name
        """The name that is being compiled."""
        self.steps: list[Step] = []
        self.comments: list[str] = []
        self.shown = ""
        """The declaration of locals that stands for a stack comment, if one does."""
        self.locals: dict[str, Entry] = {}
        self.traits = Trait.NONE
        self.is_readable = True
        self.parses: list[Entry | None] | None = []
        self.postpones: list[Entry] | None = []
        self.comment_line = line
        self.is_recursive = False
        """Whether its own name means itself."""
        self._open: list[tuple[str, int]] = []
        self._leaves: list[list[int]] = []
        self._landings: set[int] = set()
        self._pictures_a_cell = False
        self._latest_exit = self._search_end = -1
        self._scoped: list[tuple[int, str]] = []

    def call(self, entry: Entry) -> None:
        self._pictures_a_cell |= self.word in ("<#", "#", "#s") and [
            s.name for s in self.steps[-1:]
        ] == ["0"]
        # In `0 <# #s`, the double is the word's own making, and none of its inputs.
        if not (self._pictures_a_cell and entry.builtin in ("#", "#s")):
            self.traits |= entry.traits
        if entry.parses is None or (entry.parses and (self._open or self._landings)):
            self.parses = None
        elif self.parses is not None:
            self.parses = [*self.parses, *entry.parses] if len(self.parses) < 4 else None
        tests = entry.builtin in ("0=", "0<>")
        self._add(Kind.CALL, entry.effect, tests=tests)

    def declare(self, name: str, entry: Entry, hidden: Entry | None) -> None:
        self.locals[name] = entry
        if hidden and hidden.effect.outcomes != entry.effect.outcomes:
            self._scoped.append((len(self._open), name))

    def control(self, name: str) -> bool:
        """Compile a control word. False if this is none."""
        if name not in _CONTROL:
            return False
        depth = len(self._open)
        if depth > _DEEPEST:
            raise Unreadable
        _CONTROL[name](self)
        # Whether a local outlives its branch is left undecided, where the answer matters.
        while self._scoped and self._scoped[-1][0] > min(len(self._open), depth - (name == "else")):
            self.locals[self._scoped.pop()[1]] = OPAQUE
        return True

    def close(self) -> None:
        self.is_readable &= not self._open
        postpones = self.postpones
        if self._search_end == len(self.steps):
            # Nothing follows a loop that is left by `exit`, so it may always be left that way.
            self._doubt(-1)
            self._doubt(-2)
        self._add(Kind.EXIT)
        self.postpones = postpones

    def _add(
        self, kind: Kind, effect: Effect = STOPS, target: int = -1, tests: bool = False
    ) -> int:
        self.postpones = None
        tests |= kind is Kind.BRANCH
        if tests and self.steps and self.steps[-1].effect is declared("dup").effect:
            self.steps[-1] = self.steps[-1]._replace(effect=TESTED_DUP)
        self.steps.append(Step(kind, self.line, self.word, effect, target, tests=tests))
        return len(self.steps) - 1

    def _use(self, *names: str) -> None:
        for name in names:
            self.call(declared(name))

    def _take(self, kind: str) -> int:
        if not self._open or self._open[-1][0] != kind:
            raise Unreadable
        return self._open.pop()[1]

    def _land(self, origin: int) -> None:
        self.steps[origin] = self.steps[origin]._replace(target=len(self.steps))
        self._landings.add(len(self.steps))

    def _doubt(self, at: int) -> None:
        self.steps[at] = self.steps[at]._replace(unsure=True)

    def _end_branch(self) -> None:
        """A branch that ends by throwing a code that it has just fetched is meant not to return."""
        if len(self.steps) < 2 or len(self.steps) in self._landings:
            return
        before, last = self.steps[-2:]
        fetches = before.name in ("@", "exception", "+", "-", "negate") or (
            before.effect.outcomes and not before.effect.outcomes[0].takes
        )
        if last.name == "throw" and fetches:
            self.steps[-1] = last._replace(effect=STOPS)

    def _forward(self, kind: Kind, *first: str) -> None:
        self._use(*first)
        self._open.append(("orig", self._add(kind)))

    def _then(self) -> None:
        self._end_branch()
        origin = self._take("orig")
        if origin == len(self.steps) - 1:
            # The two ways through an empty `if` must stay apart.
            self._add(Kind.CALL, plain())
        self._land(origin)

    def _else(self) -> None:
        self._end_branch()
        origin = self._take("orig")
        self._forward(Kind.JUMP)
        self._land(origin)

    def _begin(self, kind: str = "dest") -> None:
        self._open.append((kind, len(self.steps)))
        self._landings.add(len(self.steps))

    def _back(self, kind: Kind) -> None:
        self._add(kind, target=self._take("dest"))

    def _while(self) -> None:
        start = self._take("dest")
        self._forward(Kind.BRANCH)
        self._open.append(("dest", start))

    def _repeat(self) -> None:
        self._back(Kind.JUMP)
        self._then()

    def _do(self, test: Entry | None = None, saves: str = "2>r") -> None:
        self._use(saves)
        self._leaves.append([])
        if test:
            self._use("2r@")
            self.call(test)
            self._leaves[-1].append(self._add(Kind.BRANCH))
            self._doubt(-1)
        self._begin("do" if saves == "2>r" else "for")

    def _loop(self, advance: Effect, kind: str = "do") -> None:
        start = self._take(kind)
        self._add(Kind.CALL, advance)
        self._add(Kind.BRANCH, target=start)
        leaves = self._leaves.pop()
        for origin in leaves:
            self._land(origin)
        self._use("unloop" if kind == "do" else "rdrop")
        if self._latest_exit >= start and all(origin < start for origin in leaves):
            self._search_end = len(self.steps)

    def _leave(self) -> None:
        if not self._leaves:
            raise Unreadable
        self._leaves[-1].append(self._add(Kind.JUMP))

    def _when(self, action: Callable[["Body"], object]) -> None:
        origin = self._add(Kind.BRANCH)
        action(self)
        self._land(origin)

    def _of(self) -> None:
        self._forward(Kind.BRANCH, "over", "=")
        self._use("drop")

    def _endof(self) -> None:
        self._else()
        self._open.append(("endof", self._take("orig")))

    def _contof(self) -> None:
        origin = self._take("orig")
        start = next((at for kind, at in reversed(self._open) if kind == "case"), None)
        if start is None:
            raise Unreadable
        self._add(Kind.JUMP, target=start)
        self._land(origin)

    def _endcase(self, repeats: bool = False) -> None:
        self._end_branch()
        origins = []
        while self._open and self._open[-1][0] == "endof":
            origins.append(self._take("endof"))
        start, here = self._take("case"), len(self.steps)
        self._add(Kind.JUMP, target=start) if repeats else self._use("drop")
        if not repeats and origins and origins[0] == here - 1:
            # Without a default, the cases may well be all that there are.
            self._doubt(here)
            self._doubt(next(at for at in range(here, -1, -1) if self.steps[at].target == here))
        for origin in origins:
            self._land(origin)

    def _exit(self) -> None:
        self._latest_exit = self._add(Kind.EXIT)

    def _recurse(self) -> None:
        self.parses = None if self.parses else self.parses
        self._add(Kind.RECURSE)


_COMPARISON = Entry(plain(2, 1))
_CONTROL: dict[str, Callable[[Body], object]] = {
    "if": lambda body: body._forward(Kind.BRANCH),
    "?dup-if": lambda body: body._forward(Kind.BRANCH, "?dup"),
    "?dup-0=-if": lambda body: body._forward(Kind.BRANCH, "?dup", "0="),
    "ahead": lambda body: body._forward(Kind.JUMP),
    "else": Body._else,
    "then": Body._then,
    "begin": Body._begin,
    "again": lambda body: body._back(Kind.JUMP),
    "until": lambda body: body._back(Kind.BRANCH),
    "while": Body._while,
    "repeat": Body._repeat,
    "do": Body._do,
    "?do": lambda body: body._do(declared("<>")),
    **dict.fromkeys(("+do", "u+do", "-do", "u-do"), functools.partial(Body._do, test=_COMPARISON)),
    "for": lambda body: body._do(saves=">r"),
    "loop": lambda body: body._loop(_LOOP),
    "+loop": lambda body: body._loop(_STRIDE._replace(refine=_next_stride)),
    "-loop": lambda body: body._loop(_STRIDE),
    "next": lambda body: body._loop(_NEXT, "for"),
    "leave": Body._leave,
    "?leave": lambda body: body._when(Body._leave),
    "case": lambda body: body._begin("case"),
    "of": Body._of,
    "?of": lambda body: body._forward(Kind.BRANCH),
    "endof": Body._endof,
    "contof": Body._contof,
    "endcase": Body._endcase,
    "next-case": lambda body: body._endcase(repeats=True),
    "exit": Body._exit,
    ";s": Body._exit,
    "?exit": lambda body: body._when(Body._exit),
    "recurse": Body._recurse,
}
