"""The environment as an Inspect task: `inspect eval forth_env/forth -T mode=single-turn`."""

from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo

from forth_env.episode import Environment, Episode
from forth_env.episode.prompts import Message
from forth_env.episode.record import Record

RECORD = "forth"
"""The key of the episode's record in a sample's store."""

_ROLES: dict[str, Any] = {"system": ChatMessageSystem, "user": ChatMessageUser}


@task
def forth(limit: int | None = None, **settings: Any) -> Task:
    """Write a Forth word. Takes the settings of `Environment`; generated tasks need a `limit`."""
    env = Environment(**settings)
    if env.settings.mode == "workspace":
        raise ValueError(
            'mode "workspace" needs a coding agent; use verifiers, or export to Harbor'
        )
    samples = [
        Sample(
            [_ROLES[message["role"]](content=message["content"]) for message in row.pop("prompt")],
            id=row.pop("task_id"),
            metadata=row,
        )
        for row in env.prompts(limit)
    ]
    env.start()

    @solver
    def play() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            episode = await env.aepisode(str(state.sample_id))
            try:
                await _converse(episode, state)
            finally:
                # One of Inspect's own limits ends the solver, and the sample is still scored.
                state.store.set(RECORD, episode.record.model_dump(mode="json"))
            return state

        return solve

    @scorer(metrics=[mean(), stderr()])
    def passed() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            result = await env.agrade(Record.model_validate(state.store.get(RECORD)))
            return Score(
                value=result.reward,
                answer="".join(result.record.submissions[-1:]),
                explanation=result.reason,
                metadata=result.metrics,
            )

        return score

    return Task(samples, solver=play(), scorer=passed())


async def _converse(episode: Episode, state: TaskState) -> None:
    tools = [ToolInfo.model_validate(tool["function"]) for tool in episode.tools]
    while not episode.done:
        output = await get_model().generate(state.messages, tools=tools)
        if output.stop_reason == "model_length":
            if not episode.turns:
                raise ValueError("the prompt does not fit in the model's context")
            break
        state.output = output
        state.messages.append(output.message)
        replies = await episode.astep(_in_openai_form(output.message))
        state.messages += [
            ChatMessageTool(content=reply["content"], tool_call_id=call.id, function=call.function)
            for call, reply in zip(output.message.tool_calls or (), replies, strict=False)
        ]
    await episode.ahand_in()


def _in_openai_form(message: ChatMessageAssistant) -> Message:
    # Inspect drops arguments that are not JSON. No text at all is not JSON either.
    calls = [
        {
            "id": call.id,
            "name": call.function,
            "arguments": "" if call.parse_error else call.arguments,
        }
        for call in message.tool_calls or ()
    ]
    return {"content": message.text, "tool_calls": calls}
