"""The life of one task in verifiers: begin an episode, hand in its answer, grade it.

A task's data is written to traces and sent to workers, so it holds the prompt and the task's names
and no more. Whoever runs the task looks the hidden tests up again, by its id.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import verifiers.v1 as vf
from pydantic import Field, PrivateAttr

from forth_env.episode import Environment, Episode, prompts
from forth_env.episode.bench import MAX_CODE
from forth_env.episode.record import Record
from forth_env.episode.settings import SOLUTION_FILE, SPECIFICATION_FILE, Settings
from forth_env.grading import GraderError
from forth_env.tasks import TaskRow

Trace = vf.Trace[Any, Any, Any]

_IS_READABLE = 'if [ -f "$1" ] && [ -r "$1" ] && [ "$(wc -c < "$1")" -le "$2" ]; then echo yes; fi'


class ForthData(vf.TaskData):
    word_to_call: str
    category: str
    tier: int
    family: str


class ForthState(vf.State):
    episode: Any = Field(default=None, exclude=True)
    """The `Episode`, while the rollout runs."""
    tools_offered: bool = Field(default=False, exclude=True)
    """Whether the harness has asked for the tools."""


class ForthTaskConfig(vf.TaskConfig):
    """Workers and vf-replay build a task from this block alone, so it leads to the environment."""

    _settings: dict[str, Any] = PrivateAttr(default_factory=dict)
    _environment: Environment | None = PrivateAttr(None)

    def bind(self, settings: Settings) -> None:
        self._settings, self._environment = settings.keywords(), None

    @property
    def environment(self) -> Environment:
        if self._environment is None:
            self._environment = Environment(**self._settings)
        return self._environment


class ForthTask(vf.Task[ForthData, ForthState, ForthTaskConfig]):
    lent: Environment | None = None
    """The env's environment, which is warm. vf-validate and vf-replay have no env."""

    @property
    def key(self) -> str:
        return str(self.data.name or self.data.word_to_call)

    @property
    def environment(self) -> Environment:
        config: ForthTaskConfig = self.config
        return self.lent or config.environment

    @property
    def settings(self) -> Settings:
        return self.environment.settings

    @property
    def row(self) -> TaskRow:
        return self.environment.row(self.key)

    async def setup(self, trace: Trace, runtime: vf.Runtime) -> None:
        episode = trace.state.episode = await self.environment.aepisode(self.key)
        _save(episode.record, trace)
        if episode.record.answer == "file":
            await runtime.write(SPECIFICATION_FILE, f"{self.data.prompt_text}\n".encode())
            await runtime.write(SOLUTION_FILE, prompts.starter_file(self.row).encode())

    async def finalize(self, trace: Trace, runtime: vf.Runtime) -> None:
        try:
            _require_a_chance(trace)
            episode = episode_of(trace)
            async with grader_faults(trace.agent.config.timeout.finalize):
                is_file = episode.record.answer == "file"
                await episode.ahand_in(await _solution(runtime) if is_file else trace.last_reply)
        finally:
            put_away(trace)

    @vf.metric
    async def grade(self, trace: Trace) -> dict[str, float]:
        """Grade the latest submission. Metrics run before rewards, which read the record."""
        async with grader_faults(trace.agent.config.timeout.scoring):
            result = await self.environment.agrade(Record.model_validate(trace.info["forth"]))
        _save(result.record, trace)
        return result.metrics

    @vf.reward
    async def passed(self, trace: Trace) -> float:
        reward: float | None = trace.info["forth"].get("reward")
        if reward is None:
            raise vf.SandboxError("the submission was not graded")
        return reward

    async def validate(self, runtime: vf.Runtime) -> bool | None:
        async with grader_faults():
            return await self.environment.avalidate(self.key)


def episode_of(trace: Trace) -> Episode:
    if not isinstance(episode := getattr(trace.state, "episode", None), Episode):
        raise vf.HarnessError("the forth-env tools serve only a running task of forth-env")
    return episode


def offer_tools(trace: Trace) -> list[dict[str, Any]]:
    tools = episode_of(trace).tools
    trace.state.tools_offered = True
    return tools


def put_away(trace: Trace) -> None:
    """Save the record, and let go of the episode: a run keeps its traces until it ends."""
    if (episode := trace.state.episode) is not None:
        _save(episode.record, trace)
        trace.state.episode = None


@contextlib.asynccontextmanager
async def grader_faults(stage_timeout: float | None = None) -> AsyncIterator[None]:
    """Make a broken or late grader an error of the rollout.

    When one of its own stage timeouts expires, verifiers keeps the rollout with a reward of 0.
    So this deadline expires first.
    """
    try:
        async with asyncio.timeout(stage_timeout and 0.9 * stage_timeout):
            yield
    except GraderError as error:
        raise vf.SandboxError(str(error)) from error
    except TimeoutError:
        raise vf.SandboxError(
            f"grading did not finish within the {stage_timeout} s that --env.agent.timeout allows"
        ) from None


def _require_a_chance(trace: Trace) -> None:
    """Raise if the model never had a turn or its tools, since a reward of 0 would blame it."""
    if trace.is_timeout and not trace.num_turns:
        raise vf.ProviderError(
            "the rollout timed out before the model's first reply; check the server, or raise "
            "--env.agent.timeout.rollout"
        )
    submits = episode_of(trace).record.answer == "submit_code"
    if submits and trace.num_turns and not trace.state.tools_offered:
        raise vf.ToolsetError(
            "the harness never asked for the Forth tools, so the model could not submit; use "
            "the forth-env harness, or --env.taskset.mode single-turn or workspace"
        )


async def _solution(runtime: vf.Runtime) -> str:
    """The solution file, or nothing if the agent removed it or made it too large."""
    # `read` fails alike for a missing file, which earns 0, and a dead runtime, which is an error.
    probe = await runtime.run(["sh", "-c", _IS_READABLE, "sh", SOLUTION_FILE, str(MAX_CODE)], {})
    if probe.exit_code != 0:
        raise vf.SandboxError(f"cannot look for {SOLUTION_FILE}: {probe.stderr.strip()}")
    if probe.stdout.strip() != "yes":
        return ""
    return (await runtime.read(SOLUTION_FILE, MAX_CODE)).decode("utf-8-sig", errors="replace")


def _save(record: Record, trace: Trace) -> None:
    trace.info["forth"] = record.model_dump(mode="json")
