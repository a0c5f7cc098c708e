"""Chat data for supervised training, from passing rollouts or from the tasks' own programs."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from forth_env.episode import Environment
from forth_env.episode.prompts import Message, fenced
from forth_env.grading import Pyforth
from forth_env.grading.par import par
from forth_env.report.rollout import Rollout
from forth_env.report.run import read_conversations
from forth_env.report.wire import StoredMessage
from forth_env.tasks.naming import as_posed

Chat = dict[str, Any]
"""One line of the data: `task_id`, and `messages` and `tools` in OpenAI's form."""


def from_rollouts(rollouts: Iterable[Rollout]) -> Iterator[Chat]:
    for rollout, said in read_conversations(rollouts):
        messages = [_in_openai_form(message) for message in said.last_branch()]
        if not any(message["role"] == "assistant" for message in messages):
            raise ValueError(f"{rollout.file}, line {rollout.line}: the trace has no messages")
        tools = [{"type": "function", "function": tool.model_dump()} for tool in said.tools or ()]
        yield {"task_id": rollout.task.id, "messages": messages, "tools": tools}


def from_reference(env: Environment, task_id: str) -> Chat | None:
    """An episode that hands in the task's program at once. None if it has none that passes.

    The episode is played, so its prompt and its tool's reply are those that a model will meet.
    """
    row, settings = as_posed(env.row(task_id)), env.settings
    if not (code := row.reference_solution):
        return None
    if settings.objective != "correct":
        code = par(Pyforth(row, settings.dialect, None, settings.limits), settings.objective).code
    episode = env.episode(task_id)
    if episode.record.answer == "reply":
        episode.step(fenced(code))
    else:
        arguments = json.dumps({"code": code.strip()}, ensure_ascii=False)
        # Mistral's templates accept only an id of nine letters and digits.
        episode.step({"content": "", "tool_calls": [_call("call00001", "submit_code", arguments)]})
        if not episode.done:
            episode.step(f"I have submitted `{row.word_to_call}`.")
    if not episode.finish().passed:
        return None
    return {"task_id": task_id, "messages": episode.messages, "tools": episode.tools}


def parse_arguments(chat: Chat) -> None:
    """Turn each call's arguments from JSON text into an object. Malformed ones stay as text."""
    for call in (call for message in chat["messages"] for call in message.get("tool_calls", ())):
        try:
            parsed = json.loads(call["function"]["arguments"])
        except (ValueError, RecursionError):
            continue
        if isinstance(parsed, dict):
            call["function"]["arguments"] = parsed


def _in_openai_form(stored: StoredMessage) -> Message:
    # Many chat templates fail on content that is null or in parts.
    message: Message = {"role": stored.role, "content": stored.text}
    if stored.reasoning_content:
        message["reasoning_content"] = stored.reasoning_content
    if stored.tool_calls:
        message["tool_calls"] = [_call(c.id, c.name, c.arguments) for c in stored.tool_calls]
    if stored.role == "tool":
        message["tool_call_id"] = stored.tool_call_id
    return message


def _call(call_id: str, name: str, arguments: str) -> dict[str, Any]:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
