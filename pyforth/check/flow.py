"""Following every path through a definition, with depths in place of stacks.

Paths that reach an instruction with the same depths become one place, which keeps only the values
that they agree on. Paths with other depths stay apart, so the flag on top of `x true | false`
still steers each of them the right way.
"""

import enum
import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pyforth.check.effects import (
    UNKNOWN,
    Effect,
    Outcome,
    Passed,
    Values,
    either,
    top,
    truth,
    without,
)

_KNOWN_ITEMS = 8
_FURTHEST = 20
"""A loop is followed until it has drifted by this many items."""
_BETWEEN_PAUSES = 300
_MOST_VISITS = 20_000


class Kind(enum.Enum):
    CALL = enum.auto()
    RECURSE = enum.auto()
    JUMP = enum.auto()
    BRANCH = enum.auto()
    """Takes a flag, and jumps if it is zero."""
    EXIT = enum.auto()


class Step(NamedTuple):
    """One instruction of a definition."""

    kind: Kind
    line: int
    name: str
    effect: Effect = UNKNOWN
    target: int = -1
    unsure: bool = False
    """The author may know that it is never reached or, of a branch, never takes the later way."""
    tests: bool = False
    """It depends on whether the top item is zero."""


class Place(NamedTuple):
    at: int
    cells: int | None
    """The depth of the data stack, from 0 on entry. None once it is unknown."""
    floats: int
    returns: int
    flag: bool | None = None


class Known(NamedTuple):
    stack: Values = ()
    returns: Values = ()
    takes: int = 0
    """How many of the caller's cells every path to here has used."""
    takes_floats: int = 0


class Move(NamedTuple):
    source: Place
    target: Place
    takes: int
    """How many of the caller's cells it reaches."""
    takes_floats: int
    takes_returns: int


class Meeting(NamedTuple):
    """Two paths that come to one instruction with different depths."""

    first: Move
    second: Move

    @property
    def is_loop(self) -> bool:
        return self.second.target.at <= self.second.source.at


class Exhausted(Exception):
    """The check has done as much work as it may."""


class Budget:
    def __init__(self, steps: int, pause: Callable[[], object] | None = None) -> None:
        self._left, self._pause = steps, pause
        self._next_pause = steps - _BETWEEN_PAUSES

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise Exhausted
        if self._pause and self._left < self._next_pause:
            self._next_pause = self._left - _BETWEEN_PAUSES
            self._pause()


ENTRY = Place(0, 0, 0, 0)
LOST = Place(-1, None, 0, 0)
"""Where a path goes when nothing more can be said of it."""
STOPPED = Place(-2, None, 0, 0)
"""Where a path goes that throws."""
_TAKES_FLAG = Outcome(1)
_NOTHING = Outcome()


class Flow:
    """`itself` is the effect of `recurse`. Unless `exact`, a loop that drifts loses the depth."""

    def __init__(
        self, steps: Sequence[Step], itself: Effect, exact: bool, budget: Budget, given: Values = ()
    ) -> None:
        self.steps = steps
        self.known = {ENTRY: Known(given)}
        self.moves: dict[Move, None] = {}
        self.meetings: list[Meeting] = []
        self.is_complete = True
        """False if there were too many paths to follow."""
        self.is_cut = False
        """Whether a loop could have drifted further than it was followed."""
        self._itself, self._exact = itself, exact
        self._first = {0: Move(ENTRY, ENTRY, 0, 0, 0)}
        self._met: set[tuple[int, int]] = set()
        self._queue = [(0, 0, ENTRY)]
        self._count = 0
        while self._queue:
            if self._count > _MOST_VISITS + len(steps):
                self.is_complete = False
                break
            place = heapq.heappop(self._queue)[2]
            for target, outcome in self._ways(place):
                budget.spend(1 + (outcome.takes + len(outcome.gives)) // 16 if outcome else 1)
                self._go(place, target, outcome)
        self.ends = [place for place in self.known if steps[place.at].kind is Kind.EXIT]

    def _ways(self, place: Place) -> Iterator[tuple[int, Outcome | None]]:
        step, known, following = self.steps[place.at], self.known[place], place.at + 1
        if step.kind is Kind.JUMP:
            yield step.target, _NOTHING
        elif step.kind is Kind.BRANCH:
            flag = truth(*top(known.stack, 1))
            ways = [following] * (flag is not False) + [step.target] * (flag is not True)
            # A loop's drift is then met before the differences that it causes further on.
            yield from ((way, _TAKES_FLAG) for way in sorted(ways))
        elif step.kind is not Kind.EXIT:
            effect = self._itself if step.kind is Kind.RECURSE else step.effect
            if effect.refine:
                effect = effect.refine(known.stack, known.returns) or effect
            if effect.jumps or effect.outcomes == ():
                self.moves[Move(place, LOST if effect.jumps else STOPPED, 0, 0, 0)] = None
            elif effect.outcomes is None:
                yield following, None
            else:
                yield from ((following, outcome) for outcome in effect.outcomes)

    def _go(self, place: Place, at: int, outcome: Outcome | None) -> None:
        known = self.known[place]
        _, cells, floats, returns, _ = place
        if outcome is None:
            move = Move(place, Place(at, None, 0, returns), 0, 0, 0)
            return self._arrive(move, Known((), known.returns))
        takes, gives, takes_floats, gives_floats, takes_returns, gives_returns = outcome
        inputs = top(known.stack, takes) + top(known.returns, takes_returns)
        stack, kept = (
            without(values, count)
            + tuple(inputs[each.position] if isinstance(each, Passed) else each for each in results)
            for values, count, results in (
                (known.stack, takes, gives),
                (known.returns, takes_returns, gives_returns),
            )
        )
        reach = reach_floats = 0
        if cells is not None:
            reach, reach_floats = max(takes - cells, 0), max(takes_floats - floats, 0)
            cells, floats = cells - takes + len(gives), floats - takes_floats + gives_floats
        flag = truth(stack[-1]) if stack and self.steps[at].tests else None
        target = Place(at, cells, floats, returns - takes_returns + len(gives_returns), flag)
        self._arrive(
            Move(place, target, reach, reach_floats, max(takes_returns - returns, 0)),
            Known(
                stack[-_KNOWN_ITEMS:],
                kept[-_KNOWN_ITEMS:],
                max(known.takes, reach),
                max(known.takes_floats, reach_floats),
            ),
        )

    def _arrive(self, move: Move, known: Known) -> None:
        place = move.target
        first = self._first.setdefault(place.at, move)
        if first is not move and any(apart := gap(first.target, place)):
            meeting, edge = Meeting(first, move), (move.source.at, place.at)
            if (first.source.at != move.source.at or meeting.is_loop) and edge not in self._met:
                self._met.add(edge)
                self.meetings.append(meeting)
            if meeting.is_loop and not self._exact and any(apart[:2]):
                place, known = Place(place.at, None, 0, place.returns), Known()
                move = move._replace(target=place)
            elif meeting.is_loop and max(map(abs, apart)) > _FURTHEST:
                self.is_cut = True
                return
        self.moves[move] = None
        if (before := self.known.get(place)) is not None:
            known = Known(
                _common(before.stack, known.stack),
                _common(before.returns, known.returns),
                min(before.takes, known.takes),
                min(before.takes_floats, known.takes_floats),
            )
            if known == before:
                return
        self.known[place] = known
        self._count += 1
        heapq.heappush(self._queue, (place.at, self._count, place))


def gap(a: Place, b: Place) -> tuple[int, int, int]:
    """How much deeper each stack is at `b`, as far as that is known."""
    if a.cells is None or b.cells is None:
        return 0, 0, b.returns - a.returns
    return b.cells - a.cells, b.floats - a.floats, b.returns - a.returns


def _common(old: Values, new: Values) -> Values:
    return tuple(map(either, old, top(new, len(old))))
