"""Compare what a Forth observed with what a case expects. Every grader shares this one judge."""

import math
from collections.abc import Sequence

from forth_env.grading.kinds import PHRASES
from forth_env.grading.outcome import CaseResult, Outcome
from forth_env.grading.probe import (
    Observation,
    Probe,
    cell_count,
    decode,
    encode,
    from_bytes,
    to_bytes,
)
from forth_env.tasks.row import Block, Case, Value

_ERRORS = {
    "throw": PHRASES["forth-error"],
    "overrun": PHRASES["overrun"],
    "limit": PHRASES["limit"],
    "unsupported": PHRASES["unsupported-word"],
    "banned": PHRASES["banned-word"],
    "forbidden": PHRASES["forbidden-word"],
    "incomplete": PHRASES["did-not-return"],
}
_BARE = Outcome()


def judge(
    case: Case, probe: Probe, seen: Observation, tolerance: float, described: bool = True
) -> CaseResult:
    if described:
        outcome = describe(case, probe, seen)
    else:
        outcome = Outcome(error=seen.error, steps=seen.steps) if seen.error or seen.steps else _BARE
    return CaseResult(case, outcome, _problem(case, probe, seen, tolerance))


def describe(case: Case, probe: Probe, seen: Observation) -> Outcome:
    """The observation without its guards, and with memory read as the case's types."""
    if seen.error:
        return Outcome(
            output=decode(seen.output),
            error=seen.error,
            steps=seen.steps,
            warnings=seen.warnings,
            trace=seen.trace,
        )
    stack = list(seen.stack[probe.guard_cells :])
    return Outcome(
        stack=stack,
        floats=list(seen.floats[probe.guard_floats :]),
        output=decode(seen.output),
        values=_values(case.expected_stack, stack, seen.peeked),
        memory={
            index: from_bytes(seen.arena[probe.spans[index]], value)
            for index, value in enumerate(case.inputs)
            if not isinstance(value, int)
        },
        damage=_damage(probe, seen),
        steps=seen.steps,
        warnings=seen.warnings,
        trace=seen.trace,
    )


def _values(shape: list[Value], stack: list[int], peeked: Sequence[bytes | None]) -> list[Value]:
    if len(stack) != sum(map(cell_count, shape)):
        return list(stack)
    values: list[Value] = []
    contents = iter(peeked)
    position = 0
    for like in shape:
        if isinstance(like, int) or (content := next(contents)) is None:
            values += stack[position : position + cell_count(like)]
        else:
            values.append(from_bytes(content, like))
        position += cell_count(like)
    return values


def _damage(probe: Probe, seen: Observation) -> str | None:
    if list(seen.stack[: probe.guard_cells]) != probe.cells[: probe.guard_cells]:
        return PHRASES["damaged-stack"]
    if list(seen.floats[: probe.guard_floats]) != probe.floats[: probe.guard_floats]:
        return PHRASES["damaged-float-stack"]
    if probe.arena == seen.arena:
        return None
    allowed = bytearray(probe.arena)
    for span in probe.spans.values():
        allowed[span] = seen.arena[span]
    return None if allowed == seen.arena else PHRASES["damaged-memory"]


def _problem(case: Case, probe: Probe, seen: Observation, tolerance: float) -> str | None:
    if seen.error:
        return _ERRORS[seen.error.kind]
    if damage := _damage(probe, seen):
        return damage
    stack, floats = list(seen.stack[probe.guard_cells :]), seen.floats[probe.guard_floats :]
    if not _stack_matches(case.expected_stack, stack, seen.peeked, tolerance):
        return PHRASES["wrong-stack"]
    if (floats or case.expected_floats) and not _close(case.expected_floats, floats, tolerance):
        return PHRASES["wrong-float-stack"]
    if case.expected_output is not None and encode(case.expected_output) != seen.output:
        return PHRASES["wrong-output"]
    for index, content in case.expected_memory.items():
        if not _holds(content, seen.arena[probe.spans[index]], tolerance):
            return PHRASES["wrong-memory"]
    return None


def _stack_matches(
    expected: list[Value], stack: list[int], peeked: Sequence[bytes | None], tolerance: float
) -> bool:
    if not peeked:
        return stack == expected
    if len(stack) != sum(map(cell_count, expected)):
        return False
    contents = iter(peeked)
    position = 0
    for value in expected:
        if isinstance(value, int):
            if stack[position] != value:
                return False
        elif not _holds(value, next(contents), tolerance):
            return False
        position += cell_count(value)
    return True


def _holds(expected: str | Block, content: bytes | None, tolerance: float) -> bool:
    wanted = to_bytes(expected)
    if content is None or len(content) != len(wanted):
        return False
    if isinstance(expected, Block) and expected.floats is not None:
        return _close(expected.floats, memoryview(content).cast("d"), tolerance)
    return content == wanted


def _close(expected: Sequence[float], actual: Sequence[float], tolerance: float) -> bool:
    return len(expected) == len(actual) and all(
        math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance)
        or (math.isnan(x) and math.isnan(y))
        for x, y in zip(expected, actual, strict=True)
    )
