"""Deciding whether a definition is at fault, and what effect its callers may count on."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pyforth.check.comments import Claim, Reading
from pyforth.check.effects import (
    JUMPS,
    NONZERO,
    STOPS,
    UNKNOWN,
    Effect,
    Outcome,
    either,
    stopping,
    top,
    truth,
)
from pyforth.check.faults import Fault, depth_fault, loop_fault, return_fault
from pyforth.check.flow import (
    LOST,
    STOPPED,
    Budget,
    Flow,
    Kind,
    Meeting,
    Place,
    Step,
    gap,
)
from pyforth.check.trial import Trial

_ANY = 1 << 30
_MOST_ROUNDS = 4
_MOST_OUTCOMES = 6
_MOST_ITEMS = 64
_CODE_ADDRESS = re.compile(r"(?i)(add?r|xt|ip|ret|return|cont|continuation|code)\d* -- ")
_FETCHES = ("@", "2@", ">body", "cell+", "+")


class Verdict(NamedTuple):
    effect: Effect
    fault: Fault | None = None


def judge(steps: Sequence[Step], claim: Claim | None, budget: Budget) -> Verdict:
    """A recursive word is first taken never to return, and then to do what has been found."""
    recurses = any(step.kind is Kind.RECURSE for step in steps)
    itself, exact = STOPS, bool(claim and claim.readings)
    for _ in range(_MOST_ROUNDS):
        verdict = _judge(Flow(steps, itself, exact, budget), claim, budget)
        if not recurses:
            return verdict._replace(effect=_with_stops(verdict.effect, steps, budget))
        if verdict.effect == itself:
            return verdict
        if verdict.fault:
            if exact:
                return verdict
            break
        itself = verdict.effect
    verdict = _judge(Flow(steps, UNKNOWN, exact, budget), claim, budget)
    return verdict if verdict.effect.jumps else verdict._replace(effect=UNKNOWN)


def _with_stops(effect: Effect, steps: Sequence[Step], budget: Budget) -> Effect:
    """Find out whether a word such as `: demand 0= abort" no" ;` throws on a known argument."""
    if not effect.outcomes or not any(s.effect.throws or s.effect.outcomes == () for s in steps):
        return effect
    if len(steps) > _MOST_ITEMS or not effect.outcomes[0].takes:
        return effect
    flows = {bool(value): Flow(steps, UNKNOWN, False, budget, (value,)) for value in (0, NONZERO)}
    return stopping(effect, [flag for flag, flow in flows.items() if not flow.ends])


def _judge(flow: Flow, claim: Claim | None, budget: Budget) -> Verdict:
    if not flow.is_complete:
        return Verdict(JUMPS)
    returns = Trial(flow, lambda move: not move.takes_returns, lambda end: not end.returns, budget)
    if returns.fails:
        if (claim and claim.uses_returns) or _plays_with_returns(flow, returns, claim):
            return Verdict(JUMPS)
        return Verdict(JUMPS, return_fault(flow, returns))
    if any(move.target is LOST for move in flow.moves):
        ends: list[Place] | None = None
    else:
        ends = [end for end in flow.ends if not end.returns]
    if claim and not claim.readings:
        return Verdict(_summary(flow, ends))
    drifts = {_sign(meeting) for meeting in flow.meetings if _drifts(meeting)}
    if len(drifts) > 1 or (claim and flow.is_cut and _approaches(flow, claim, sum(drifts))):
        # It may come out right after more passes than have been followed.
        return Verdict(promised(claim) if claim and ends else UNKNOWN)
    if drifts and not flow.ends and all(move.target.at >= 0 for move in flow.moves):
        # Nothing leads out of this loop, so it can only wreck the stack.
        return Verdict(UNKNOWN, loop_fault(flow, next(m for m in flow.meetings if _drifts(m))))
    readings = claim.readings if claim else _possible_readings(flow)
    changes = {(end.cells, end.floats) for end in flow.ends}
    is_lost = ends is None or (None, 0) in changes
    if claim and claim.omits_floats:
        readings = _with_any_floats(readings, flow)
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
    if trial.refused and readings[0] not in fitting:
        # A far-fetched reading would explain it badly.
        reading, trial = readings[0], _try(flow, readings[0], budget)
    return Verdict(UNKNOWN, depth_fault(flow, trial, reading, claim))


def _with_any_floats(readings: Sequence[Reading], flow: Flow) -> list[Reading]:
    found = sorted({end.floats for end in flow.ends} | {0}, key=abs)[:_MOST_OUTCOMES]
    choices = [found] if _is_flagged(flow) else [[floats] for floats in found]
    widened = (
        Reading(takes, _ANY, frozenset((cells, f) for cells, _ in changes for f in floats))
        for takes, _, changes in readings
        for floats in choices
    )
    return list(dict.fromkeys([*readings, *widened]))


def _approaches(flow: Flow, claim: Claim, direction: int) -> bool:
    """Whether every path that was followed stops short of a depth that the comment allows."""
    depths = [direction * (end.cells + end.floats) for end in flow.ends if end.cells is not None]
    allowed = (direction * sum(change) for each in claim.readings for change in each.changes)
    return bool(depths) and max(allowed) > max(depths)


def _drifts(meeting: Meeting) -> bool:
    return meeting.is_loop and _sign(meeting) != 0


def _sign(meeting: Meeting) -> int:
    cells, floats, _ = gap(meeting.first.target, meeting.second.target)
    return ((cells or floats) > 0) - ((cells or floats) < 0)


def _try(flow: Flow, reading: Reading, budget: Budget) -> Trial:
    takes, takes_floats, changes = reading
    return Trial(
        flow,
        lambda move: move.takes <= takes and move.takes_floats <= takes_floats,
        lambda end: end.cells is None or (end.cells, end.floats) in changes,
        budget,
    )


def _is_flagged(flow: Flow) -> bool:
    """Whether a zero on top marks one of the depths that it leaves, as in `x true | false`."""
    flags = defaultdict(set)
    for end in flow.ends:
        flags[end.cells, end.floats].add(truth(*top(flow.known[end].stack, 1)))
    return {False} in flags.values() and sum(False in each for each in flags.values()) == 1


def _possible_readings(flow: Flow) -> Sequence[Reading]:
    """Without a comment any one depth will do, or several if a flag tells them apart."""
    changes = dict.fromkeys((end.cells, end.floats) for end in flow.ends if end.cells is not None)
    if _is_flagged(flow) or any(end.cells is None for end in flow.ends):
        return ()
    return [Reading(_ANY, _ANY, frozenset([change])) for change in changes]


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


def _plays_with_returns(flow: Flow, trial: Trial, claim: Claim | None) -> bool:
    """Whether it handles return addresses on purpose."""
    names = [step.name for step in flow.steps]
    saves = [index for index, name in enumerate(names) if name in (">r", "2>r")]
    if not trial.refused:
        # `>r ;` jumps to an address.
        is_open = not (claim and claim.readings) and "r>" not in names
        if is_open and len(saves) == 1 and names[saves[0] - 1] in (">body", "cell+"):
            return True
        if not all(names[end.at - 1] == ">r" and end.returns == 1 for end in trial.wrong):
            return False
        if claim and claim.readings and not _CODE_ADDRESS.search(claim.text):
            return False
        return all(end.at == 1 or names[end.at - 2] in _FETCHES for end in trial.wrong)
    at = min(move.source.at for move in trial.refused)
    drops = names[at] in ("rdrop", "2rdrop") or names[at + 1] in ("drop", "2drop")
    if saves:
        puts_back = saves[-1] > at and all(end.returns >= 0 for end in flow.ends)
        if saves[0] > at and (names[-2] == ">r" or any(step.effect.jumps for step in flow.steps)):
            return True
        return puts_back or (drops and saves[0] > at)
    if drops:
        return True
    if claim and claim.readings and all(end.cells is not None for end in flow.ends):
        changes = {(end.cells, end.floats) for end in flow.ends}
        if changes and not any(reading.changes & changes for reading in claim.readings):
            return False
    return names[at] in ("r>", "r@") and any(
        name[-1] in "!,@" or name == "count" or step.effect.outcomes is None
        for name, step in zip(names[at + 1 : -1], flow.steps[at + 1 : -1], strict=True)
    )
