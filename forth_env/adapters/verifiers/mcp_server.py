"""The tools over MCP, for verifiers' stock harnesses.

One server runs in the worker's own event loop. Each rollout gets a URL with a secret of its own,
which leads to the same `Episode` that the in-process harness would call. So there is no second
copy of the tools, and no state to keep in step with another process.
"""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import uvicorn
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.transport_security import TransportSecuritySettings

from forth_env.adapters.verifiers.internals import PrimeTunnel, SharedToolServer
from forth_env.adapters.verifiers.task import Trace, episode_of, offer_tools

Context = ServerRequestContext[Any, Any]

SERVER_NAME = "forth"
_TAKE_NO_NAME = ("null", "bash", "browser_use", "browser-use")
"""Harnesses put a server's name before its tools' names. These accept an empty one, and so show
the tools under the names that the prompt uses."""


class _Uvicorn(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Ctrl-C belongs to verifiers, which cleans up after its rollouts.
        yield


class ToolServer:
    def __init__(self, harness: str) -> None:
        self._name = "" if harness in _TAKE_NO_NAME else SERVER_NAME
        self._rollouts: dict[str, Callable[[], Trace]] = {}
        self._url = ""

    @contextlib.asynccontextmanager
    async def serving(self, local: bool) -> AsyncIterator[None]:
        """Listen on loopback. Harnesses that are not local come through verifiers' tunnel."""
        mcp = Server("forth-env", on_list_tools=self._list, on_call_tool=self._call)
        app = mcp.streamable_http_app(
            json_response=True,
            stateless_http=True,
            # Containers and tunnels use host names of their own; the secret guards the tools.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        server = _Uvicorn(
            uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=2)
        )
        with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
            port = listener.getsockname()[1]
            running = asyncio.create_task(server.serve([listener]))
            loopback = contextlib.nullcontext(f"http://127.0.0.1:{port}")
            try:
                async with loopback if local else PrimeTunnel().expose(port) as self._url:
                    yield
            finally:
                server.should_exit = True
                await running

    @contextlib.contextmanager
    def route(self, trace: Callable[[], Trace]) -> Iterator[dict[str, SharedToolServer]]:
        """Serve one rollout's tools."""
        secret = secrets.token_urlsafe(16)
        self._rollouts[secret] = trace
        try:
            url = f"{self._url.rstrip('/')}/mcp?rollout={secret}"
            yield {self._name: SharedToolServer(url=url, local=True, external=True)}
        finally:
            del self._rollouts[secret]

    def _trace(self, context: Context) -> Trace:
        secret = context.request.query_params.get("rollout") if context.request else None
        if secret not in self._rollouts:
            raise ValueError("this URL belongs to no running rollout")
        return self._rollouts[secret]()

    async def _list(self, context: Context, _: object) -> types.ListToolsResult:
        tools = [
            types.Tool(name=t["name"], description=t["description"], input_schema=t["parameters"])
            for t in (tool["function"] for tool in offer_tools(self._trace(context)))
        ]
        return types.ListToolsResult(tools=tools)

    async def _call(
        self, context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        trace = self._trace(context)
        reply = await episode_of(trace).acall(call.name, call.arguments or {}, turn=trace.num_turns)
        return types.CallToolResult(content=[types.TextContent(text=reply)])
