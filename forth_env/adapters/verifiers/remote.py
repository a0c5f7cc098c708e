"""The `remote` grader's place: warm sandboxes in one of verifiers' runtimes, such as Prime's."""

import asyncio
import contextlib
import functools
import os
import queue
import secrets
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from pydantic import TypeAdapter, ValidationError

from forth_env.adapters.verifiers.internals import Runtime, RuntimeConfig, make_runtime
from forth_env.grading import GraderError, GradingConfig
from forth_env.grading.gforth.container import LABEL
from forth_env.grading.gforth.place import Channel, without_root

START_SECONDS = 1200
"""A provider may first turn the image into a machine, which takes about ten minutes."""
STOP_SECONDS = 60

_ISOLATED = ("prime", "modal", "e2b", "docker", "podman")


class RemoteSandboxes:
    gforth = "gforth"
    image_digest = None

    def __init__(self, config: GradingConfig, pull_seconds: float) -> None:
        sandbox = config.sandbox
        kind = (sandbox.runtime or {}).get("type")
        if kind not in _ISOLATED:
            raise GraderError(f"set `sandbox.runtime.type` to one of {', '.join(_ISOLATED)}")
        fields: dict[str, Any] = {"image": sandbox.image, "workdir": "/tmp", "allow": []}
        fields |= {"cpu": sandbox.cpu_cores, "memory": sandbox.memory_gb}
        fields["disk"] = sandbox.disk_size_gb
        if kind == "prime":
            # If this process is killed, nothing else would end a sandbox that is paid for.
            fields["idle_timeout"] = 60 * sandbox.timeout_minutes
            fields["labels"] = [LABEL, *config.sandbox_labels]
        try:
            self.runtime = TypeAdapter(RuntimeConfig).validate_python(
                fields | (sandbox.runtime or {})
            )
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(map(str, ["sandbox.runtime", *first["loc"][1:]]))
            raise GraderError(f"{name}: {first['msg']}") from None

    def open(self, command: Sequence[str]) -> Channel:
        runtime = make_runtime(self.runtime, f"{LABEL}-{secrets.token_hex(6)}")
        return _RuntimeChannel(runtime, without_root(command))

    def adapt(self, problem: str) -> bool:
        return False

    def advice(self, problem: str) -> str:
        return (
            "check the provider's key, and that it can pull `sandbox.image`, which must be built "
            "from forth-env's Dockerfile"
        )


class _RuntimeChannel:
    """One sandbox, from its start to its removal. It lives on the loop of `_loop`."""

    def __init__(self, runtime: Runtime, command: list[str]) -> None:
        self._runtime = runtime
        self._loop = _loop(os.getpid())
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()
        self._incoming: queue.SimpleQueue[bytes | GraderError] = queue.SimpleQueue()
        self._said = b""
        self._started: Future[None] = Future()
        self._gone = threading.Event()
        _clean_up_only_in_this_process(runtime)
        self._life = asyncio.run_coroutine_threadsafe(self._live(command), self._loop)
        try:
            self._started.result(START_SECONDS)
        except BaseException as error:
            self.close()
            if isinstance(error, TimeoutError):
                raise GraderError(f"the sandbox did not start in {START_SECONDS} s") from None
            raise

    def send(self, data: bytes) -> None:
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, data)

    def receive(self, seconds: float) -> bytes:
        try:
            data = self._incoming.get(timeout=seconds)
        except queue.Empty:
            return b""
        if isinstance(data, GraderError):
            self._incoming.put(data)
            raise data
        return data

    def close(self) -> None:
        self._life.cancel()
        self._gone.wait(STOP_SECONDS)

    async def _live(self, command: list[str]) -> None:
        try:
            await self._runtime.start()
            # This is what closes the sandbox's network.
            await self._runtime.prepare_execution([])
            process = await self._runtime.open_process(command, {})
            self._started.set_result(None)
            async with asyncio.TaskGroup() as pumps:
                pumps.create_task(self._write(process))
                listening = pumps.create_task(self._listen(process))
                async for data in process.stdout:
                    self._incoming.put(data)
                await asyncio.wait([listening], timeout=1)
                raise GraderError(" ".join(self._said.decode(errors="replace").split()))
        except Exception as error:  # Each provider's client has errors of its own.
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            if self._started.done():
                self._incoming.put(GraderError(f"the sandbox ended: {cause}"))
            else:
                self._started.set_exception(GraderError(f"the sandbox did not start: {cause}"))
        finally:
            try:
                with contextlib.suppress(Exception):
                    await self._runtime.stop()
            finally:
                self._gone.set()

    async def _write(self, process: Any) -> None:
        while True:
            await process.write(await self._outgoing.get())

    async def _listen(self, process: Any) -> None:
        async for data in process.stderr:
            self._said = (self._said + data)[:2000]


@functools.cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """The grader is synchronous and runtimes are not. A forked child gets a loop of its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="forth-remote", daemon=True).start()
    return loop


def _clean_up_only_in_this_process(runtime: Runtime) -> None:
    """verifiers removes every runtime at exit, so a forked child would remove its parent's."""
    owner, cleanup = os.getpid(), runtime.cleanup
    runtime.cleanup = lambda: cleanup() if os.getpid() == owner else None  # type: ignore[method-assign]
