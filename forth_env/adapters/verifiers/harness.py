"""The tool loop, run inside the worker.

verifiers' stock harnesses start a process for each rollout and reach tools over MCP. This one is a
coroutine: it posts to the rollout's interception server, which records the trace and enforces the
limits, and it calls the tools directly.
"""

import functools
from typing import Any

import aiohttp
import tenacity
import verifiers.v1 as vf
from pydantic_core import from_json, to_json

from forth_env.adapters.verifiers.internals import (
    CONTEXT_OVERFLOW_MARKERS,
    RETRY_COUNT_HEADER,
    message_to_wire,
)
from forth_env.adapters.verifiers.task import Trace, episode_of, grader_faults, offer_tools

Message = dict[str, Any]

ATTEMPTS = 6
_OVERFLOWS = (
    *CONTEXT_OVERFLOW_MARKERS,
    # verifiers does not know how llama.cpp, SGLang, Together and TGI say it.
    "exceeds the available context size",
    "longer than the model's context length",
    "exceeds the model's maximum context length",
    "exceeds the maximum allowed length",
    "`inputs` tokens + `max_new_tokens` must be",
)


class ForthHarnessConfig(vf.HarnessConfig):
    id: vf.ID = "forth-env"


class ForthHarness(vf.Harness[ForthHarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    SUPPORTS_RESUME = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        episode = episode_of(trace)
        messages = self._opening(data)
        request: dict[str, Any] = {"model": ctx.model, "messages": messages}
        if tools := offer_tools(trace):
            request["tools"] = tools
        async with aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {secret}", "Content-Type": "application/json"},
            # A completion may take any time; the rollout's own timeout bounds it.
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as http:
            while reply := await _complete(http, f"{endpoint}/chat/completions", request, trace):
                messages.append(reply)
                if not tools or not reply.get("tool_calls"):
                    break
                for call in trace.assistant_messages[-1].tool_calls or ():
                    async with grader_faults():
                        content = await episode.acall(
                            call.name, call.arguments, turn=trace.num_turns
                        )
                    result = vf.ToolMessage(tool_call_id=call.id, name=call.name, content=content)
                    messages.append(message_to_wire(result))
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    def _opening(self, data: vf.TaskData) -> list[Message]:
        system, prompt = self.resolve_prompt(data)
        messages: vf.Messages = [vf.SystemMessage(content=system)] if system else []
        messages += [vf.UserMessage(content=prompt)] if isinstance(prompt, str) else prompt or []
        return [message_to_wire(message) for message in messages]


async def _complete(
    http: aiohttp.ClientSession, url: str, request: Message, trace: Trace
) -> Message | None:
    """The model's next message, or None if the rollout has run out of turns or context."""
    post = functools.partial(_post, http, url, to_json(request))
    try:
        async for attempt in tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(_is_transient),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=tenacity.wait_random_exponential(multiplier=1, max=30),
            reraise=True,
        ):
            with attempt:
                reply = await post(attempt.retry_state.attempt_number - 1)
    except vf.ProviderError as error:
        # The message has been through JSON and `repr`, which escape its apostrophes.
        said = str(error).lower().replace("\\", "").replace("u0027", "'")
        full = error.status_code in (400, 413, 422) and any(each in said for each in _OVERFLOWS)
        # A prompt that does not fit is no failure of the model's, so it stays an error.
        if full and trace.num_turns:
            trace.stop("context_length")
        if trace.stop_condition is None:
            raise
        return None
    return reply


async def _post(http: aiohttp.ClientSession, url: str, body: bytes, retries: int) -> Message:
    # With this header the server replays a turn that it has already recorded.
    headers = {RETRY_COUNT_HEADER: str(retries)} if retries else None
    async with http.post(url, data=body, headers=headers) as response:
        if not response.ok:
            raise vf.ProviderError(await response.text(), status_code=response.status)
        message: Message = from_json(await response.read())["choices"][0]["message"]
    # The message goes back whole, since providers keep signed reasoning in fields of their own.
    return {"role": "assistant"} | {k: v for k, v in message.items() if v not in (None, [])}


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, vf.ProviderError):
        return error.status_code in (408, 429) or error.status_code >= 500
    return isinstance(error, aiohttp.ClientError)
