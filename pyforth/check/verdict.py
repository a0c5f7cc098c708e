"""Deciding whether a definition is at fault, and what effect its callers may count on.

Not every path can run: two `if`s may test the same thing, and one loop may take what another has
left. But every piece of code is there to be run. So a definition is at fault only if it has an
instruction or a jump from which no path at all comes out right.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pyforth.check.comments import Claim, Reading
from pyforth.check.effects import JUMPS, STOPS, UNKNOWN, Effect, Outcome, either, top, truth
from pyforth.check.flow import (
    ENTRY,
    LOST,
    STOPPED,
    Budget,
    Flow,
    Kind,
    Meeting,
    Move,
    Place,
    Step,
    gap,
)

_ANY = 1 << 30
_MOST_ROUNDS = 4
_MOST_OUTCOMES = 6
_MOST_ITEMS = 64
_CODE_ADDRESS = re.compile(r"(?i)(add?r|xt|ip|ret|return|cont|continuation|code)\d* -- ")
_FETCHES = ("@", "2@", ">body", "cell+", "+")


class Fault(NamedTuple):
    kind: str
    line: int
    text: str


class Verdict(NamedTuple):
    effect: Effect
    fault: Fault | None = None


class _Trial:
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


def judge(steps: Sequence[Step], claim: Claim | None, budget: Budget) -> Verdict:
    """A recursive word is first taken never to return, and then to do what has been found."""
    recurses = any(step.kind is Kind.RECURSE for step in steps)
    itself, exact = STOPS, bool(claim and claim.readings)
    for _ in range(_MOST_ROUNDS):
        verdict = _judge(Flow(steps, itself, exact, budget), claim, budget)
        if not recurses or verdict.effect == itself:
            return verdict
        if verdict.fault:
            if exact:
                return verdict
            break
        itself = verdict.effect
    verdict = _judge(Flow(steps, UNKNOWN, exact, budget), claim, budget)
    return verdict if verdict.effect.jumps else verdict._replace(effect=UNKNOWN)


def _judge(flow: Flow, claim: Claim | None, budget: Budget) -> Verdict:
    if not flow.is_complete:
        return Verdict(JUMPS)
    returns = _Trial(flow, lambda move: not move.takes_returns, lambda end: not end.returns, budget)
    if returns.fails:
        if (claim and claim.uses_returns) or _plays_with_returns(flow, returns, claim):
            return Verdict(JUMPS)
        return Verdict(JUMPS, _return_fault(flow, returns))
    if any(move.target is LOST for move in flow.moves):
        ends: list[Place] | None = None
    else:
        ends = [end for end in flow.ends if not end.returns]
    if claim and not claim.readings:
        return Verdict(_summary(flow, ends))
    drifts = {_sign(meeting) for meeting in flow.meetings if meeting.is_loop} - {0}
    if len(drifts) > 1:
        # One loop may undo another after more passes than have been followed.
        return Verdict(promised(claim) if claim and ends else UNKNOWN)
    readings = claim.readings if claim else _possible_readings(flow)
    changes = {(end.cells, end.floats) for end in flow.ends}
    is_lost = ends is None or (None, 0) in changes
    if claim and claim.omits_floats:
        readings = _with_any_floats(readings, {floats for _, floats in changes})
    if claim and claim.omits_deeper and is_lost:
        readings = [reading._replace(takes=_ANY, takes_floats=_ANY) for reading in readings]
    fitting = [reading for reading in readings if is_lost or reading.changes & changes]
    failed = []
    for reading in fitting or readings[:1]:
        trial = _try(flow, reading, budget)
        if not trial.fails:
            if claim and ends:
                ends = [end for end in ends if end not in trial.wrong]
            return Verdict(_summary(flow, ends) if claim or not drifts else UNKNOWN)
        failed.append((reading, trial))
    if not failed:
        return Verdict(_summary(flow, ends))
    reading, trial = min(failed, key=lambda each: bool(each[1].refused))
    return Verdict(UNKNOWN, _depth_fault(flow, trial, reading, claim))


def _with_any_floats(readings: Sequence[Reading], found: set[int]) -> list[Reading]:
    widened = (
        Reading(takes, _ANY, frozenset((cells, floats) for cells, _ in changes))
        for takes, _, changes in readings
        for floats in sorted(found, key=abs)[:_MOST_OUTCOMES] or [0]
    )
    return list(dict.fromkeys([*readings, *widened]))


def _sign(meeting: Meeting) -> int:
    cells, floats, _ = gap(meeting.first.target, meeting.second.target)
    return ((cells or floats) > 0) - ((cells or floats) < 0)


def _try(flow: Flow, reading: Reading, budget: Budget) -> _Trial:
    takes, takes_floats, changes = reading
    return _Trial(
        flow,
        lambda move: move.takes <= takes and move.takes_floats <= takes_floats,
        lambda end: end.cells is None or (end.cells, end.floats) in changes,
        budget,
    )


def _possible_readings(flow: Flow) -> Sequence[Reading]:
    """Without a comment any one depth will do, or several if a flag on top tells them apart."""
    flags = defaultdict(set)
    for end in flow.ends:
        if end.cells is None:
            return ()
        flags[end.cells, end.floats].add(truth(*top(flow.known[end].stack, 1)))
    if {False} in flags.values() and sum(False in each for each in flags.values()) == 1:
        return ()
    return [Reading(_ANY, _ANY, frozenset([change])) for change in flags]


def _promised(reading: Reading) -> Effect:
    takes, floats, changes = reading
    return Effect(
        tuple(Outcome(takes, (None,) * (takes + d), floats, floats + f) for d, f in sorted(changes))
    )


def promised(claim: Claim) -> Effect:
    """The effect of a word that has a comment but no code."""
    is_clear = len(claim.readings) == 1 and len(claim.readings[0].changes) == 1
    if not is_clear or "xt" in claim.text.lower():
        return UNKNOWN
    return _promised(claim.readings[0])


def _summary(flow: Flow, ends: list[Place] | None) -> Effect:
    if ends is None:
        return UNKNOWN
    outcomes: dict[tuple[int, int], Outcome] = {}
    for end in ends:
        stack, _, takes, floats = flow.known[end]
        if end.cells is None or max(takes, takes + end.cells) > _MOST_ITEMS:
            return UNKNOWN
        if other := outcomes.get((end.cells, end.floats)):
            takes, floats = min(takes, other.takes), min(floats, other.takes_floats)
        gives = top(stack, takes + end.cells)
        if other:
            gives = tuple(map(either, gives, top(other.gives, len(gives))))  # type: ignore[arg-type]
        outcomes[end.cells, end.floats] = Outcome(takes, gives, floats, floats + end.floats)
    if len(outcomes) > _MOST_OUTCOMES:
        return UNKNOWN
    if not outcomes and not any(move.target is STOPPED for move in flow.moves):
        return UNKNOWN
    return Effect(tuple(outcome for _, outcome in sorted(outcomes.items())))


def _plays_with_returns(flow: Flow, trial: _Trial, claim: Claim | None) -> bool:
    """Whether it handles return addresses on purpose."""
    names = [step.name for step in flow.steps]
    saves = [index for index, name in enumerate(names) if name in (">r", "2>r")]
    if not trial.refused:
        # `>r ;` jumps to an address.
        if not all(names[end.at - 1] == ">r" and end.returns == 1 for end in trial.wrong):
            return False
        if claim and claim.readings and not _CODE_ADDRESS.search(claim.text):
            return False
        return all(end.at == 1 or names[end.at - 2] in _FETCHES for end in trial.wrong)
    at = min(move.source.at for move in trial.refused)
    if saves:
        return saves[-1] > at and (saves[0] > at or all(end.returns >= 0 for end in flow.ends))
    if claim and claim.readings and all(end.cells is not None for end in flow.ends):
        changes = {(end.cells, end.floats) for end in flow.ends}
        if changes and not any(reading.changes & changes for reading in claim.readings):
            return False
    if names[at] in ("rdrop", "2rdrop") or names[at + 1] in ("drop", "2drop"):
        return True
    return names[at] in ("r>", "r@") and any(
        name[-1] in "!,@" or name == "count" or step.effect.outcomes is None
        for name, step in zip(names[at + 1 : -1], flow.steps[at + 1 : -1], strict=True)
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _amount(cells: int, floats: int) -> str:
    parts = [_count(cells, "cell")] * bool(cells or not floats)
    return " and ".join(parts + [_count(floats, "float")] * bool(floats))


def _telling(flow: Flow, trial: _Trial, stacks: slice) -> Meeting | None:
    """The first meeting of paths after which one of them cannot come out right."""
    for meeting in flow.meetings:
        first, second = meeting.first.target, meeting.second.target
        if any(gap(first, second)[stacks]) and not {first, second} <= trial.right:
            return meeting
    loops = (m for m in flow.meetings if m.is_loop)
    return next((m for m in loops if any(gap(m.first.target, m.second.target)[stacks])), None)


def _return_fault(flow: Flow, trial: _Trial) -> Fault:
    meeting = _telling(flow, trial, slice(2, 3))
    if meeting and meeting.is_loop:
        step = flow.steps[meeting.second.source.at]
        drift = gap(meeting.first.target, meeting.second.target)[2]
        text = f"each pass of the loop changes the depth of the return stack by {drift:+}"
    elif trial.refused:
        step = flow.steps[min(move.source.at for move in trial.refused)]
        text = f"`{step.name}` needs more on the return stack than this word has put there"
    else:
        end = min(trial.wrong, key=lambda end: end.at)
        step = flow.steps[end.at]
        text = f"`{step.name}` is reached with {_count(end.returns, 'cell')} on the return stack"
        if step.name != ";" and end.returns > 1 and any(s.name[-2:] == "do" for s in flow.steps):
            text += "; inside a counted loop it needs `unloop`"
    return Fault("return-stack", step.line, text)


def _depth_fault(flow: Flow, trial: _Trial, reading: Reading, claim: Claim | None) -> Fault:
    meeting = _telling(flow, trial, slice(0, 2))
    refused = min(trial.refused, key=lambda move: move.source.at, default=None)
    if meeting and not (refused and refused.source.at < meeting.first.target.at):
        first, second = meeting.first, meeting.second
        cells, floats, _ = gap(first.target, second.target)
        stack, apart = ("stack", cells) if cells else ("float stack", floats)
        if meeting.is_loop:
            text = f"each pass of the loop changes the depth of the {stack} by {apart:+}"
            return Fault("loop", flow.steps[second.source.at].line, text)
        step = flow.steps[first.source.at]
        text = f"the branches at `{step.name}` leave the {stack} at depths {abs(apart)} apart"
        return Fault("branches", step.line, text)
    if claim is None:
        one, other = trial.wrong[0], next(end for end in flow.ends if end not in trial.wrong)
        one, other = sorted((one, other), key=lambda end: end.at)
        step, later = flow.steps[one.at], flow.steps[other.at]
        apart = _amount(*map(abs, gap(one, other)[:2]))
        text = f"`{step.name}` and the `{later.name}` on line {later.line} differ by {apart}"
        return Fault("branches", step.line, text)
    if refused and not trial.wrong:
        step = flow.steps[refused.source.at]
        needs = _amount(refused.takes, refused.takes_floats)
        text = f"`{step.name}` needs {needs} from the caller, more than {claim.text} takes"
        return Fault("comment", step.line, text)
    return _mismatch(flow, trial, reading, claim)


def _mismatch(flow: Flow, trial: _Trial, reading: Reading, claim: Claim) -> Fault:
    end = min(trial.wrong, key=lambda end: end.at)
    step = flow.steps[end.at]
    cells, floats = end.cells or 0, end.floats
    near = min(reading.changes, key=lambda d: (abs(d[0] - cells) + abs(d[1] - floats), d))
    differences = [
        f"{_count(abs(extra), noun)} {'more' if extra > 0 else 'fewer'}"
        for extra, noun in ((cells - near[0], "cell"), (floats - near[1], "float"))
        if extra
    ]
    text = f"leaves {' and '.join(differences)} than {claim.text} says"
    if step.name in (";", ";]", "does>"):
        return Fault("comment", claim.line, f"it {text}")
    return Fault("comment", step.line, f"`{step.name}` {text}")
