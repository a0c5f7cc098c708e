"""The tools over MCP, for verifiers' stock harnesses.

One server runs in the worker's own event loop. Each rollout gets a URL with a secret of its own,
which leads to the same `Toolbox` that the in-process harness would call. So there is no second
copy of the tools, and no state to keep in step with another process.
"""

import asyncio
import contextlib
import json
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import uvicorn
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.transport_security import TransportSecuritySettings
from verifiers.v1.interception.tunnel import PrimeTunnel
from verifiers.v1.mcp import SharedToolServer

from forth_env.episode.tools import Toolbox

Context = ServerRequestContext[Any, Any]


class _Uvicorn(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Ctrl-C belongs to verifiers, which cleans up after its rollouts.
        yield


class ToolServer:
    def __init__(self) -> None:
        self._rollouts: dict[str, Callable[[], Toolbox]] = {}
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
    def route(self, toolbox: Callable[[], Toolbox]) -> Iterator[dict[str, SharedToolServer]]:
        """Serve one rollout's tools. The empty server name leaves their names bare."""
        secret = secrets.token_urlsafe(16)
        self._rollouts[secret] = toolbox
        try:
            url = f"{self._url.rstrip('/')}/mcp?rollout={secret}"
            yield {"": SharedToolServer(url=url, local=True, external=True)}
        finally:
            del self._rollouts[secret]

    def _toolbox(self, context: Context) -> Toolbox:
        secret = context.request.query_params.get("rollout") if context.request else None
        if secret not in self._rollouts:
            raise ValueError("this URL belongs to no running rollout")
        return self._rollouts[secret]()

    async def _list(self, context: Context, _: object) -> types.ListToolsResult:
        tools = [
            types.Tool(name=t["name"], description=t["description"], input_schema=t["parameters"])
            for t in self._toolbox(context).declare()
        ]
        return types.ListToolsResult(tools=tools)

    async def _call(
        self, context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        reply = await self._toolbox(context).call(call.name, json.dumps(call.arguments or {}))
        return types.CallToolResult(content=[types.TextContent(text=reply)])
