"""Naming the place and the cause of a failed trial."""

from typing import NamedTuple

from pyforth.check.comments import Claim, Reading
from pyforth.check.flow import (
    Flow,
    Meeting,
    gap,
)
from pyforth.check.trial import Trial


class Fault(NamedTuple):
    kind: str
    line: int
    text: str
    excuses: frozenset[tuple[str, int]] = frozenset()
    """Each name in the comment, with a number of cells, that would make the comment right."""


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _amount(cells: int, floats: int) -> str:
    parts = [count(cells, "cell")] * bool(cells or not floats)
    return " and ".join(parts + [count(floats, "float")] * bool(floats))


def _differ(meeting: Meeting, stacks: tuple[int, ...]) -> bool:
    apart = gap(meeting.first.target, meeting.second.target)
    return any(apart[stack] for stack in stacks)


def _telling(flow: Flow, trial: Trial, stacks: tuple[int, ...]) -> Meeting | None:
    """The first meeting of paths after which one of them cannot come out right."""
    for meeting in flow.meetings:
        first, second = meeting.first.target, meeting.second.target
        if _differ(meeting, stacks) and not {first, second} <= trial.right:
            return meeting
    loops = (m for m in flow.meetings if m.is_loop)
    return next((m for m in loops if _differ(m, stacks)), None)


def return_fault(flow: Flow, trial: Trial) -> Fault:
    meeting = _telling(flow, trial, (2,))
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
        text = f"`{step.name}` is reached with {count(end.returns, 'cell')} on the return stack"
        if step.name != ";" and end.returns > 1 and any(s.name[-2:] == "do" for s in flow.steps):
            text += "; inside a counted loop it needs `unloop`"
    return Fault("return-stack", step.line, text)


def _difference(meeting: Meeting) -> tuple[str, int]:
    cells, floats, _ = gap(meeting.first.target, meeting.second.target)
    return ("stack", cells) if cells else ("float stack", floats)


def loop_fault(flow: Flow, meeting: Meeting) -> Fault:
    stack, drift = _difference(meeting)
    text = f"each pass of the loop changes the depth of the {stack} by {drift:+}"
    return Fault("loop", flow.steps[meeting.second.source.at].line, text)


def depth_fault(flow: Flow, trial: Trial, reading: Reading, claim: Claim | None) -> Fault:
    meeting = _telling(flow, trial, (0, 1))
    refused = min(trial.refused, key=lambda move: move.source.at, default=None)
    if meeting and not (refused and refused.source.at < meeting.first.target.at):
        if meeting.is_loop:
            return loop_fault(flow, meeting)
        stack, apart = _difference(meeting)
        step = flow.steps[meeting.first.source.at]
        text = f"the branches at `{step.name}` leave the {stack} at depths {abs(apart)} apart"
        return Fault("branches", step.line, text)
    if claim is None:
        one, other = trial.wrong[0], next(end for end in flow.ends if end not in trial.wrong)
        one, other = sorted((one, other), key=lambda end: end.at)
        step, later = flow.steps[one.at], flow.steps[other.at]
        amount = _amount(*map(abs, gap(one, other)[:2]))
        text = f"`{step.name}` and the `{later.name}` on line {later.line} differ by {amount}"
        return Fault("branches", step.line, text)
    if refused and not trial.wrong:
        step = flow.steps[refused.source.at]
        needs = _amount(refused.takes, refused.takes_floats)
        text = f"`{step.name}` needs {needs} from the caller, more than {claim.text} takes"
        return Fault("comment", step.line, text)
    return _mismatch(flow, trial, reading, claim)


def _mismatch(flow: Flow, trial: Trial, reading: Reading, claim: Claim) -> Fault:
    end = min(trial.wrong, key=lambda end: end.at)
    step = flow.steps[end.at]
    cells, floats = end.cells or 0, end.floats
    near = min(reading.changes, key=lambda d: (abs(d[0] - cells) + abs(d[1] - floats), d))
    differences = [
        f"{count(abs(extra), noun)} {'more' if extra > 0 else 'fewer'}"
        for extra, noun in ((cells - near[0], "cell"), (floats - near[1], "float"))
        if extra
    ]
    text = f"leaves {' and '.join(differences)} than {claim.text} says"
    if step.name in (";", ";]", "does>"):
        return Fault("comment", claim.line, f"it {text}")
    return Fault("comment", step.line, f"`{step.name}` {text}")
