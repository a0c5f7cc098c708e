"""Choose the rollouts that the page shows, and lay out their messages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from forth_env.report.rollout import Rollout
from forth_env.report.wire import StoredMessage


@dataclass(frozen=True)
class Passage:
    """One message, thought or tool call."""

    style: str
    heading: str
    parts: list[tuple[str, str]]
    """Texts, each with a label that may be empty."""


def choose(rollouts: Sequence[Rollout], limit: int) -> list[Rollout]:
    """Disagreements first, then each kind of outcome in turn, on as many tasks as possible."""
    ordered = sorted(rollouts, key=lambda each: (each.task.id, each.kind, each.id))
    repeats = _occurrences((each.task.id, each.kind) for each in ordered)
    spread = sorted(range(len(ordered)), key=repeats.__getitem__)
    turn = dict(zip(spread, _occurrences(ordered[i].kind for i in spread), strict=True))
    spread.sort(key=lambda i: (not ordered[i].disagreed, turn[i]))
    return [ordered[i] for i in sorted(spread[:limit])]


def _occurrences(keys: Iterable[object]) -> list[int]:
    """For each key, how often it has come before."""
    seen: Counter[object] = Counter()
    counts = []
    for key in keys:
        counts.append(seen[key])
        seen[key] += 1
    return counts


def passages(messages: Iterable[StoredMessage]) -> Iterator[Passage]:
    for message in messages:
        text = message.text
        if message.role == "assistant":
            if message.reasoning_content:
                yield Passage("aside", "model reasons", [("", message.reasoning_content)])
            if text or not message.tool_calls:
                yield Passage("model", "model", [("", text)])
            for call in message.tool_calls or ():
                yield Passage("model", f"model calls {call.name}", _arguments(call.arguments))
        elif message.role == "tool":
            yield Passage("tool", f"{message.name or 'tool'} replies", [("", text)])
        else:
            yield Passage(
                "aside" if message.role == "system" else "user", message.role, [("", text)]
            )


def _arguments(arguments: str) -> list[tuple[str, str]]:
    """Code with its line breaks, or the arguments as they came if they are malformed."""
    try:
        fields = from_json(arguments)
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        return [("", arguments)]
    return [(k, v if isinstance(v, str) else to_json(v).decode()) for k, v in fields.items()]
