"""Comments with a counted run of items, such as `( x1 ... xn n -- x )`.

Such a word has no one effect, but it has one for each count. So it is followed for a few small
counts, into the words that it calls, and is at fault if no path comes out right for any of them.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyforth.check.comments import Claim, is_one_cell
from pyforth.check.effects import Effect, Outcome, Passed, Value, Values, truth, without
from pyforth.check.faults import Fault, count
from pyforth.check.flow import Budget, Kind, Step

_SAMPLES = ((2,), (3, 2), (3,), (4,))
"""Values for the counts. They differ, since the word may want an even count or two equal ones."""
_MOST_STEPS = 3_000
_LONGEST_STACK = 100
_INDEX = r"(\d|[a-z](?:[-+]\d)?)"
# Runs of d, r, s and their like need not be runs of cells.
_RUN = re.compile(rf"(?<!\S)([abcnuvwxy]){_INDEX} ?\.{{2,3}} ?\1{_INDEX}(?!\S)")
_INTERLEAVED = re.compile(r"(?<!\S)([a-z])1 ([a-z])1 \.{2,3} \1([a-z]) \2\3(?!\S)")


class _Side(NamedTuple):
    items: list[str | tuple[str, str]]
    """A name, or the first and last index of a run."""

    @classmethod
    def read(cls, text: str) -> "_Side | None":
        text = _INTERLEAVED.sub(r"\g<1>1 ... \1\3 \g<2>1 ... \2\3", text)
        pieces, items = _RUN.split(text), list[str | tuple[str, str]]()
        for at in range(0, len(pieces), 4):
            if not all(map(is_one_cell, pieces[at].split())):
                return None
            items += pieces[at].split()
            items += [(pieces[at + 2], pieces[at + 3])] if at + 1 < len(pieces) else []
        return cls(items)

    @property
    def counts(self) -> set[str]:
        runs = (item for item in self.items if isinstance(item, tuple))
        return {index[0] for run in runs for index in run if index[0].isalpha()}

    def stack(self, counts: Mapping[str, int]) -> Values:
        values: list[Value] = []
        for item in self.items:
            if isinstance(item, str):
                values.append(counts.get(item))
            else:
                values += [None] * _length(item, counts)
        return tuple(values)

    def surplus(self, stack: Values, given: Mapping[str, int]) -> int:
        """How many more items there are than it says. A count may be one of the results."""
        counts, left = dict(given), len(stack)
        for item in reversed(self.items):
            if isinstance(item, str):
                left -= 1
                if left >= 0 and type(value := stack[left]) is int and value > 0:
                    counts.setdefault(item, value)
            elif all(index[0] in counts or index.isdigit() for index in item):
                left -= _length(item, counts)
            else:
                return 0
        return left


def _length(run: tuple[str, str], counts: Mapping[str, int]) -> int:
    first, last = (int(i) if i.isdigit() else counts[i[0]] + int(i[1:] or 0) for i in run)
    return abs(last - first) + 1


class _Frame(NamedTuple):
    steps: Sequence[Step]
    at: int
    locals: Mapping[str, Value]
    caller: "_Frame | None"


class _Path(NamedTuple):
    frame: _Frame
    stack: Values
    returns: Values


class _Unknown(Exception):
    pass


def judge_runs(steps: Sequence[Step], claim: Claim, budget: Budget) -> Fault | None:
    match = re.fullmatch(r"\( ([^()]*) -- ([^()]*)\)", claim.text.lower())
    before, after = map(_Side.read, match.groups()) if match else (None, None)
    if not before or not before.counts:
        return None
    if any(before.items.count(name) != 1 for name in before.counts):
        return None
    faults = []
    names = sorted(before.counts)
    for sample in dict.fromkeys(tuple(zip(names, itertools.cycle(each))) for each in _SAMPLES):
        counts = dict(sample)
        given = ", ".join(f"{name} = {value}" for name, value in counts.items())
        text = None
        try:
            for left in _results(steps, before.stack(counts), budget):
                surplus = None if left is None else after.surplus(left, counts) if after else 0
                if surplus == 0:
                    return None
                text = text or _explain(surplus, claim)
        except _Unknown:
            continue
        faults += [Fault("comment", claim.line, f"with {given} it {text}")] if text else []
    return faults[0] if len(faults) > 1 else None


def _explain(surplus: int | None, claim: Claim) -> str:
    if surplus is None:
        return f"needs more from the caller than {claim.text} takes"
    way = "more" if surplus > 0 else "fewer"
    return f"leaves {count(abs(surplus), 'cell')} {way} than {claim.text} says"


def _results(steps: Sequence[Step], stack: Values, budget: Budget) -> Iterator["Values | None"]:
    """The stack that each path leaves, or None for one that runs out of items."""
    pending = [_Path(_Frame(steps, 0, {}, None), stack, ())]
    for _ in range(_MOST_STEPS):
        if not pending:
            return
        budget.spend()
        frame, stack, returns = pending.pop()
        step, following = frame.steps[frame.at], frame._replace(at=frame.at + 1)
        if step.kind is Kind.EXIT and frame.caller is None:
            yield stack
        elif step.kind is Kind.EXIT and frame.caller:
            pending.append(_Path(frame.caller, stack, returns))
        elif step.kind is Kind.JUMP:
            pending.append(_Path(frame._replace(at=step.target), stack, returns))
        elif step.kind is Kind.BRANCH and not stack:
            yield None
        elif step.kind is Kind.BRANCH:
            flag = truth(stack[-1])
            ways = [frame.at + 1] * (flag is not False) + [step.target] * (flag is not True)
            # The later way is tried first, since that is the one that leaves a loop.
            pending += [_Path(frame._replace(at=at), stack[:-1], returns) for at in sorted(ways)]
        elif step.kind is Kind.RECURSE or step.effect.code:
            called = step.effect.code.steps if step.effect.code else frame.steps
            pending.append(_Path(_Frame(called, 0, {}, following), stack, returns))
        else:
            effect = step.effect.refine and step.effect.refine(stack, returns)
            effect = effect or step.effect
            if not effect.outcomes or len(stack) + len(returns) > _LONGEST_STACK:
                raise _Unknown
            for outcome in effect.outcomes:
                if outcome.takes > len(stack):
                    yield None
                else:
                    pending.append(_after(effect, outcome, _Path(following, stack, returns)))
    raise _Unknown


def _after(effect: Effect, outcome: Outcome, path: _Path) -> _Path:
    frame, stack, returns = path
    if outcome.takes_returns > len(returns):
        raise _Unknown
    kept, kept_returns = without(stack, outcome.takes), without(returns, outcome.takes_returns)
    inputs = stack[len(kept) :] + returns[len(kept_returns) :]
    gives, gives_returns = (
        tuple(inputs[each.position] if isinstance(each, Passed) else each for each in results)
        for results in (outcome.gives, outcome.gives_returns)
    )
    if effect.fetches:
        gives = (frame.locals.get(effect.fetches),)
    if effect.stores:
        stored = dict(zip(effect.stores, inputs + (None,) * len(effect.stores), strict=False))
        frame = frame._replace(locals={**frame.locals, **stored})
    return _Path(frame, kept + gives, kept_returns + gives_returns)
