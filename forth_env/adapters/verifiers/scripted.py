"""A stand-in model on loopback, for tests and benchmarks.

It speaks the chat completions API, and answers each request with the next turn of a script.
"""

import contextlib
import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import verifiers.v1 as vf
from aiohttp import web
from anyio.from_thread import start_blocking_portal

from forth_env.adapters.verifiers.internals import ChatDialect


class Call(NamedTuple):
    """A tool call. The arguments are text, so that a script can get them wrong."""

    name: str
    arguments: str


def call(name: str, **arguments: object) -> Call:
    return Call(name, json.dumps(arguments))


Request = dict[str, Any]
Turn = str | Call | list[Call] | web.Response
"""A reply in words, tool calls, or a failure of the provider."""
Policy = Callable[[Request], Sequence[Turn]]
"""Gives the whole script of the conversation that a request belongs to."""


def context(url: str, model: str = "scripted") -> vf.ModelContext:
    """How to reach a scripted model. The client names no real key, so none is sent."""
    client = vf.EvalClientConfig(base_url=url, api_key_var="SCRIPTED_MODEL_KEY")
    return vf.ModelContext(client=client, model=model, sampling=vf.SamplingConfig(max_tokens=None))


def application(policy: Policy) -> web.Application:
    async def complete(http: web.Request) -> web.Response:
        request = await http.json()
        taken = sum(message["role"] == "assistant" for message in request["messages"])
        script = policy(request)
        turn = script[taken] if taken < len(script) else "Done."
        if isinstance(turn, web.Response):
            return turn
        completion = _completion(turn, taken, request["model"])
        if request.get("stream"):
            events = b"".join(ChatDialect().stream_events(completion))
            return web.Response(body=events, content_type="text/event-stream")
        return web.json_response(completion)

    app = web.Application(client_max_size=2**26)
    app.router.add_post("/v1/chat/completions", complete)
    return app


@contextlib.contextmanager
def serve(app: web.Application) -> Iterator[str]:
    """Serve from a thread of its own, and give the base URL."""
    runner = web.AppRunner(app, access_log=None)

    async def start() -> None:
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()

    with start_blocking_portal() as portal:
        portal.call(start)
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        finally:
            portal.call(runner.cleanup)


def _completion(turn: str | Call | list[Call], taken: int, model: str) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": turn}
    if not isinstance(turn, str):
        calls = [turn] if isinstance(turn, Call) else turn
        message["content"] = None
        message["tool_calls"] = [
            {"id": f"call-{taken}-{i}", "type": "function", "function": each._asdict()}
            for i, each in enumerate(calls)
        ]
    reason = "stop" if isinstance(turn, str) else "tool_calls"
    return {
        "id": f"scripted-{taken}",
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
    }
