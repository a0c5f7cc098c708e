"""The env: it keeps an environment warm, and gives each rollout its tools, whatever the harness."""

import asyncio
import contextlib
import copy
import dataclasses
import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

import verifiers.v1 as vf
from pydantic import model_validator

from forth_env.adapters.verifiers.harness import ForthHarness
from forth_env.adapters.verifiers.internals import harness_class, run_shielded, runtime_is_local
from forth_env.adapters.verifiers.task import ForthTask, Trace, grader_faults, put_away
from forth_env.adapters.verifiers.taskset import ForthTasksetConfig
from forth_env.episode import Environment
from forth_env.episode.settings import MAX_TURNS
from forth_env.grading import image

if TYPE_CHECKING:
    from forth_env.adapters.verifiers.mcp_server import ToolServer

_LOCAL_ENGINES = ("docker", "podman")


class ForthEnvConfig(vf.SingleAgentEnvConfig):
    taskset: ForthTasksetConfig = ForthTasksetConfig()
    """Which tasks, how they are posed, and how they are graded."""
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig(), max_turns=MAX_TURNS)
    """The model's seat. Its harness is forth-env's own, or `bash` in workspace mode. A harness
    that runs the model's commands gets the docker runtime unless you choose another."""

    @model_validator(mode="before")
    @classmethod
    def _seat_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("agent", {}), dict):
            return data
        taskset = dict(data.get("taskset") or {})
        in_workspace = taskset.get("mode") == "workspace"
        agent = dict(data.get("agent", {}))
        harness = agent.get("harness") or {}
        if isinstance(harness, dict):
            harness = agent["harness"] = {"id": "bash" if in_workspace else "forth-env"} | harness
        runtime, harness_id = agent.get("runtime", {}), dict(harness)["id"]
        if isinstance(runtime, dict) and isinstance(harness_id, str):
            isolated = harness_class(harness_id).EXECUTES_CODE
            agent["runtime"] = {"type": "docker" if isolated else "subprocess"} | runtime
            if in_workspace and agent["runtime"]["type"] in _LOCAL_ENGINES:
                dialect = taskset.get("dialect", ForthTasksetConfig.model_fields["dialect"].default)
                agent["runtime"].setdefault("image", image.tag(dialect))
        return data | {"agent": agent}


class ForthEnv(vf.SingleAgentEnv, vf.Env[ForthEnvConfig]):
    def __init__(self, config: ForthEnvConfig) -> None:
        super().__init__(config)
        self._settings = config.taskset
        self._resources = contextlib.AsyncExitStack()
        self._environment: Environment | None = None
        self._mcp: ToolServer | None = None
        self._harness = vf.load_harness(config.agent_harnesses()["agent"])
        self._require_fit()

    async def start(self) -> None:
        # Shielded, so that a grader which is starting when Ctrl-C comes is still closed.
        async with grader_faults():
            await run_shielded(asyncio.to_thread(self._warm_up))
        if self._harness.SUPPORTS_MCP and self._settings.mode != "single-turn":
            from forth_env.adapters.verifiers.mcp_server import ToolServer

            self._mcp = ToolServer(self._harness.config.id)
            local = runtime_is_local(self.config.agent.runtime)
            await self._resources.enter_async_context(self._mcp.serving(local))
        self._resources.enter_context(_light_collections())

    async def stop(self) -> None:
        self._environment = self._mcp = None
        await self._resources.aclose()

    async def run(self, task: vf.Task[Any, Any, Any], agents: vf.Agents) -> None:
        task = copy.copy(task)
        ours = cast(ForthTask, task)
        ours.lent = self._environment
        agent = agents.agent
        if max_turns := ours.row.max_turns or self._settings.max_turns:
            agent.limits = dataclasses.replace(agent.limits, max_turns=max_turns)
        attempts: list[Trace] = []
        route = self._mcp.route(lambda: attempts[-1]) if self._mcp else None
        try:
            with route or contextlib.nullcontext({}) as servers:
                await agent.run(task, tools=servers, on_trace=attempts.append)
        finally:
            for trace in attempts:
                put_away(trace)

    def _warm_up(self) -> None:
        """Load whatever a first rollout would stall the loop for, and fail now if it is broken."""
        environment = self._environment = Environment(**self._settings.keywords())
        self._resources.push_async_callback(asyncio.to_thread, environment.close)
        environment.start()
        runtime, dialect = self.config.agent.runtime, self._settings.dialect
        if runtime.type in _LOCAL_ENGINES and getattr(runtime, "image", "") == image.tag(dialect):
            image.build_if_missing(runtime.type, dialect)

    def _require_fit(self) -> None:
        """Refuse a harness with which the model could never answer."""
        harness, mode = self._harness, self._settings.mode
        name = harness.config.id
        if mode == "workspace" and not harness.EXECUTES_CODE:
            raise ValueError(
                f"harness {name!r} cannot edit files, which workspace mode needs; "
                "use a coding agent, such as --env.agent.harness.id bash"
            )
        ours = isinstance(harness, ForthHarness)
        if mode in ("tools", "repl") and not (ours or harness.SUPPORTS_MCP):
            raise ValueError(
                f"harness {name!r} has no MCP, so it cannot reach the Forth tools; "
                "use --env.taskset.mode workspace, or another harness"
            )
        disabled = harness.config.disabled_tools or []
        if (ours and disabled) or any(tool.endswith("submit_code") for tool in disabled):
            raise ValueError(
                "disabled_tools would leave the prompt asking for tools that are gone; use "
                "--env.taskset.hide-lookup-doc, --env.taskset.mode or a row's hide_tools"
            )


@contextlib.contextmanager
def _light_collections() -> Iterator[None]:
    """Collect garbage seldom, and pass over what is loaded: one scan of that stalls the loop."""
    young, *older = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(young and max(young, 10_000), *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)
        gc.unfreeze()
