"""Holding the paths of a definition against a rule.

Not every path can run: two `if`s may test the same thing, and one loop may take what another has
left. But every piece of code is there to be run. So a definition is at fault only if it has an
instruction or a jump from which no path at all comes out right.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from pyforth.check.flow import (
    ENTRY,
    LOST,
    Budget,
    Flow,
    Kind,
    Move,
    Place,
    Step,
)


class Trial:
    """The paths of a flow, sorted by a rule for its moves and one for its ends."""

    def __init__(
        self,
        flow: Flow,
        allows: Callable[[Move], bool],
        accepts: Callable[[Place], bool],
        budget: Budget,
    ) -> None:
        self.refused = [move for move in flow.moves if not allows(move)]
        self.wrong = [end for end in flow.ends if not accepts(end)]
        self.right: set[Place] = set()
        """The places on a path that comes out right."""
        self.fails = False
        budget.spend(len(flow.moves) // 16)
        if not self.refused and not self.wrong:
            return
        budget.spend(len(flow.moves) // 2)
        allowed = [move for move in flow.moves if allows(move)]
        reached = _closure([ENTRY], ((move.source, move.target) for move in allowed))
        backwards = [(move.target, move.source) for move in allowed if move.source in reached]
        self.right = _closure([LOST, *filter(accepts, flow.ends)], backwards) & reached
        self.refused = [move for move in self.refused if move.source in reached]
        self.wrong = [end for end in self.wrong if end in reached]
        astray = _closure([*self.wrong, *(move.source for move in self.refused)], backwards)
        excused, accused = set(), {(move.source.at, move.target.at) for move in self.refused}
        for source, target, *_ in allowed:
            if source in reached and target in self.right:
                excused.add((source.at, target.at))
            elif source in reached and target in astray:
                accused.add((source.at, target.at))
        self.fails = any(_is_sure(flow.steps[a], a, b) for a, b in accused - excused)
        self.fails |= ENTRY in self.wrong


def _is_sure(step: Step, at: int, target: int) -> bool:
    return not step.unsure or (step.kind is Kind.BRANCH and target < max(step.target, at + 1))


def _closure(starts: Iterable[Place], links: Iterable[tuple[Place, Place]]) -> set[Place]:
    following = defaultdict(list)
    for source, target in links:
        following[source].append(target)
    found = set(starts)
    pending = list(found)
    while pending:
        for place in following[pending.pop()]:
            if place not in found:
                found.add(place)
                pending.append(place)
    return found
