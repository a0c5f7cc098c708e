"""What the tools say. Trainers learn from these too, so they are short and repeatable."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from forth_env.episode import notation
from forth_env.grading import CaseResult, Failure, Outcome
from forth_env.grading.cost import Cost
from forth_env.tasks import Budget

_CUT = " [...] "
_MOST_WARNINGS = 5
_MOST_FINDINGS = 3


def ran(outcome: Outcome) -> Iterator[str]:
    """The lines of a reply to `run_code`."""
    yield from _warnings([outcome])
    yield from _facts(outcome)


def _facts(outcome: Outcome) -> Iterator[str]:
    if outcome.trace:
        # As one item, a trace loses its middle before anything else is cut.
        yield "\n  ".join(["trace:", *outcome.trace])
    if not outcome.error:
        yield f"stack: {notation.show(outcome.stack)}"
        if outcome.values != outcome.stack:
            yield f"stack, read from memory: {notation.show(outcome.values)}"
    if outcome.floats:
        yield f"float stack: {notation.show(outcome.floats)}"
    if outcome.output:
        yield f"output: {notation.show(outcome.output)}"
    for position, held in outcome.memory.items():
        yield f"input {position + 1} now holds: {notation.show(notation.contents(held))}"
    if outcome.damage:
        yield f"warning: the word {outcome.damage}"
    if outcome.error:
        yield _error(outcome.error)


def checked(results: Sequence[CaseResult]) -> list[str]:
    """The lines of a reply to `submit_code`, from the visible examples."""
    failed = [(number, each) for number, each in enumerate(results, 1) if not each.passed]
    if failed and (error := failed[0][1].outcome.error) and error.loading:
        return loaded(failed[0][1].outcome)
    lines = [f"Submitted. Examples passed: {len(results) - len(failed)} of {len(results)}."]
    lines += _warnings(result.outcome for result in results)
    for number, result in failed:
        lines.append(f"Example {number}, {notation.show_call(result.case)}: {result.problem}")
        if not result.outcome.error:
            lines.append(f"  expected {notation.show_expected(result.case)}")
        lines += [f"  {fact}" for fact in _facts(result.outcome)]
    return lines


def loaded(outcome: Outcome) -> list[str]:
    """The lines of a reply to `submit_code` that speaks of loading alone."""
    if outcome.error is None:
        return ["Submitted. The code loads.", *_warnings([outcome])]
    return ["Submitted, but it will fail as it is.", *_warnings([outcome]), _error(outcome.error)]


def findings(texts: Sequence[str]) -> list[str]:
    more = len(texts) - _MOST_FINDINGS
    return [*texts] if more <= 1 else [*texts[:_MOST_FINDINGS], f"({more} more findings)"]


def run_cost(cost: Cost, units: Collection[str], called: bool) -> list[str]:
    steps = f"{cost.steps} steps {'in the call' if called else 'to load'}" if cost.steps else None
    return _cost(cost, units, steps)


def submission_cost(cost: Cost, units: Collection[str], budget: Budget) -> list[str]:
    if cost.steps is None:
        steps = None
    elif budget.steps:
        steps = f"{cost.most_steps} steps to load and run the longest example"
    else:
        steps = f"{cost.steps} steps to load and run all the examples"
    over = [f"Over budget, so it will fail as it is: {excess}" for excess in cost.over(budget)]
    return [*_cost(cost, units, steps), *over]


def _cost(cost: Cost, units: Collection[str], steps: str | None) -> list[str]:
    spent = {"bytes": f"{cost.bytes} bytes", "words": f"{cost.words} words", "steps": steps}
    shown = [text for unit, text in spent.items() if text and unit in units]
    return [f"cost: {', '.join(shown)}"] if shown else []


def fit(lines: Sequence[str], limit: int) -> str:
    """Join lines into at most `limit` characters. Only the longest lose their middles."""
    room = limit - len(lines) + 1
    width = room
    for taken, length in enumerate(sorted(map(len, lines))):
        width = room // (len(lines) - taken)
        if length > width:
            break
        room -= length
    return _shorten("\n".join(_shorten(line, max(width, 60)) for line in lines), limit)


def _shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    kept = limit - len(_CUT)
    return text[: kept - kept // 2] + _CUT + text[-(kept // 2) :]


def _warnings(outcomes: Iterable[Outcome]) -> list[str]:
    texts = list(dict.fromkeys(text for outcome in outcomes for text in outcome.warnings))
    more = len(texts) - _MOST_WARNINGS
    return texts if more <= 1 else [*texts[:_MOST_WARNINGS], f"({more} more warnings)"]


def _error(error: Failure) -> str:
    # gforth 0.7.9 says "error:" itself.
    message = error.message.strip()
    return message if "error: " in message.partition("\n")[0] else f"error: {message}"
