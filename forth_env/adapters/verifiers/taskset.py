"""The taskset, and the life of one task: set up, collect the answer, grade it.

A task's data is written to traces and sent to workers, so it holds the prompt and the word's name
and no more. Whoever runs the task looks the hidden tests up again, by that name.
"""

import asyncio
import atexit
import contextlib
import copy
import logging
import threading
from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

import verifiers.v1 as vf
from pydantic import Field, PrivateAttr, field_validator, model_validator

from forth_env.episode import answers, prompts
from forth_env.episode.record import Record
from forth_env.episode.referee import Referee
from forth_env.episode.settings import SOLUTION_FILE, SPECIFICATION_FILE, Settings
from forth_env.episode.tools import Toolbox
from forth_env.grading import GraderError
from forth_env.tasks import Brief, TaskRow, find_task, load_briefs

Trace = vf.Trace[Any, Any, Any]

# verifiers' dashboards drop records that have no handler, such as that rewards are unconfirmed.
logging.getLogger("forth_env").addHandler(logging.StreamHandler())


class ForthData(vf.TaskData):
    word_to_call: str
    category: str
    tier: int
    family: str


class ForthState(vf.State):
    _toolbox: Toolbox | None = PrivateAttr(None)


class ForthTaskConfig(vf.TaskConfig):
    _settings: Settings = PrivateAttr(default_factory=Settings)


class ForthTasksetConfig(Settings, vf.TasksetConfig):
    id: vf.ID = "forth-env"
    task: ForthTaskConfig = Field(default=ForthTaskConfig(), validate_default=True)
    """verifiers' own hooks: extra stops, metrics, rewards and judges."""

    @field_validator("task")
    @classmethod
    def _own_copy(cls, task: ForthTaskConfig) -> ForthTaskConfig:
        return copy.copy(task)

    @model_validator(mode="after")
    def _hand_down(self) -> Self:
        # Workers and vf-replay build a task from the `task` block alone.
        fields = {name: getattr(self, name) for name in Settings.model_fields}
        self.task._settings = Settings.model_construct(**fields)
        return self


class ForthTask(vf.Task[ForthData, ForthState, ForthTaskConfig]):
    referee: Referee | None = None
    """Lent by the env. vf-validate and vf-replay have no env, and share one of their own."""

    @property
    def key(self) -> str:
        return self.data.word_to_call

    @property
    def settings(self) -> Settings:
        config: ForthTaskConfig = self.config
        return config._settings

    @property
    def row(self) -> TaskRow:
        return find_task(self.settings, self.data.word_to_call)

    async def setup(self, trace: Trace, runtime: vf.Runtime) -> None:
        row = self.row
        toolbox = trace.state._toolbox = Toolbox(row, self.settings, await self._referee())
        _save(toolbox.record, trace)
        if self.settings.mode == "workspace":
            await runtime.write(SPECIFICATION_FILE, f"{self.data.prompt_text}\n".encode())
            await runtime.write(SOLUTION_FILE, prompts.starter_file(row).encode())

    async def finalize(self, trace: Trace, runtime: vf.Runtime) -> None:
        toolbox = toolbox_of(trace)
        try:
            async with grader_faults(trace.agent.config.timeout.finalize):
                _require_fair(toolbox, trace)
                if (code := await self._written_answer(toolbox, trace, runtime)) is not None:
                    toolbox.record.submissions.append(code)
                    await toolbox.check_submission()
        finally:
            put_away(trace)

    @vf.metric
    async def grade(self, trace: Trace) -> dict[str, float]:
        """Grade the latest submission. Metrics run before rewards, which read the verdict."""
        record = _record(trace)
        if record.submissions:
            async with grader_faults(trace.agent.config.timeout.scoring):
                referee = await self._referee()
                record.verdict = await referee.grade(self.row, record.submissions[-1])
            _save(record, trace)
        return record.metrics()

    @vf.reward
    async def passed(self, trace: Trace) -> float:
        return _record(trace).reward(self.settings.partial_credit)

    async def validate(self, runtime: vf.Runtime) -> bool | None:
        row = self.row
        if row.reference_solution is None:
            return None
        async with grader_faults():
            referee = await self._referee()
            everything = row.model_copy(update={"test_cases": [*row.examples, *row.test_cases]})
            return (await referee.grade(everything, row.reference_solution)).passed

    async def _written_answer(
        self, toolbox: Toolbox, trace: Trace, runtime: vf.Runtime
    ) -> str | None:
        match toolbox.record.answer:
            case "reply":
                return answers.last_code_block(trace.last_reply)
            case "file":
                code = await answers.read_solution(runtime)
                return None if code == prompts.starter_file(toolbox.row) else code
        return None

    async def _referee(self) -> Referee:
        if self.referee is None:
            async with grader_faults():
                loop = asyncio.get_running_loop()
                return await asyncio.to_thread(_shared_referee, self.settings, loop)
        return self.referee


class ForthTaskset(vf.Taskset[ForthTask, ForthTasksetConfig]):  # type: ignore[type-var]
    def __init__(self, config: ForthTasksetConfig) -> None:
        # `model_copy` and assignment skip validation, which hands the settings down to the tasks.
        super().__init__(ForthTasksetConfig(**dict(config)))
        self.INFINITE = config.endless

    def load(self) -> Iterator[ForthTask]:
        return map(self._task, load_briefs(self.config))

    def _task(self, row: Brief) -> ForthTask:
        data = ForthData(  # type: ignore[call-arg]
            id=row.word_to_call,
            name=row.word_to_call,
            system_prompt=prompts.system_prompt(self.config),
            prompt=prompts.task_prompt(row, self.config),
            word_to_call=row.word_to_call,
            category=row.category,
            tier=row.tier,
            family=row.family,
        )
        return ForthTask(data, self.config.task)


def toolbox_of(trace: Trace) -> Toolbox:
    if not isinstance(trace.state, ForthState) or trace.state._toolbox is None:
        raise vf.HarnessError("the forth-env tools serve only a running task of forth-env")
    return trace.state._toolbox


def put_away(trace: Trace) -> None:
    """Save the record, and let go of the tools: a run keeps its traces until it ends."""
    if (toolbox := trace.state._toolbox) is not None:
        _save(toolbox.record, trace)
        trace.state._toolbox = None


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


def _require_fair(toolbox: Toolbox, trace: Trace) -> None:
    """Raise if the model never had working tools, since a reward of 0 would blame the model."""
    if toolbox.fault:
        raise toolbox.fault
    if toolbox.record.answer == "submit_code" and trace.num_turns and not toolbox.declared:
        raise vf.ToolsetError(
            "the harness never asked for the Forth tools, so the model could not submit; use "
            "the forth-env harness, or --env.taskset.mode single-turn or workspace"
        )


def _record(trace: Trace) -> Record:
    return Record.model_validate(trace.info["forth"])


def _save(record: Record, trace: Trace) -> None:
    trace.info["forth"] = record.model_dump(mode="json")


_referees: dict[tuple[str, asyncio.AbstractEventLoop], Referee] = {}
_starting = threading.Lock()


def _shared_referee(settings: Settings, loop: asyncio.AbstractEventLoop) -> Referee:
    key = settings.model_dump_json(), loop
    with _starting:
        if key not in _referees:
            _referees[key] = Referee(settings)
            atexit.register(_referees[key].close)
        return _referees[key]
