"""The taskset: our settings as verifiers' config, and our tasks as its tasks."""

import copy
import logging
from collections.abc import Iterator
from typing import Self

import verifiers.v1 as vf
from pydantic import Field, field_validator, model_validator

from forth_env.adapters.verifiers.task import ForthData, ForthTask, ForthTaskConfig
from forth_env.episode import prompts
from forth_env.episode.settings import Settings
from forth_env.tasks import Brief

# verifiers' dashboards drop records that have no handler, such as that rewards are unconfirmed.
logging.getLogger("forth_env").addHandler(logging.StreamHandler())


class ForthTasksetConfig(Settings, vf.TasksetConfig):  # type: ignore[misc]
    id: vf.ID = "forth-env"
    task: ForthTaskConfig = Field(default=ForthTaskConfig(), validate_default=True)
    """verifiers' own hooks: extra stops, metrics, rewards and judges."""

    @field_validator("task")
    @classmethod
    def _own_copy(cls, task: ForthTaskConfig) -> ForthTaskConfig:
        return copy.copy(task)

    @model_validator(mode="after")
    def _hand_down(self) -> Self:
        self.task.bind(self)
        return self


class ForthTaskset(vf.Taskset[ForthTask, ForthTasksetConfig]):  # type: ignore[type-var]
    def __init__(self, config: ForthTasksetConfig) -> None:
        # verifiers would read the system prompt as a file, and ours may be the text itself.
        super().__init__(config.model_copy(update={"system_prompt": None}))
        # `model_copy` and assignment skip validation, which hands the settings down to the tasks.
        self.config = ForthTasksetConfig(**dict(config))
        self.INFINITE = config.endless

    def load(self) -> Iterator[ForthTask]:
        if self.config.adaptive and not (self.config.adaptive_state or self.config.tiers_file):
            raise ValueError(
                "verifiers grades apart from where it draws tasks, so adaptive alone would learn "
                "nothing; set adaptive_state to a file, or tiers_file to start from an earlier run"
            )
        return map(self._task, self.config.task.environment.tasks())

    def _task(self, row: Brief) -> ForthTask:
        data = ForthData(  # type: ignore[call-arg]
            id=row.id,
            name=row.id,
            system_prompt=prompts.system_prompt(self.config),
            prompt=prompts.task_prompt(row, self.config),
            word_to_call=row.word_to_call,
            category=row.category,
            tier=row.tier,
            family=row.family,
        )
        return ForthTask(data, self.config.task)
