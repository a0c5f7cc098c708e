"""The environment for TRL's `GRPOTrainer`, whose `train_dataset` is `env.dataset()`.

In a single turn, give the trainer `reward_funcs=reward_function(env)`. With tools, give it
`environment_factory=environment_factory(env)`. Neither imports TRL.
"""

import inspect
import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from forth_env.episode import Environment, Episode, EpisodeError, tools
from forth_env.episode.episode import text_of
from forth_env.episode.prompts import Message

__all__ = ["environment_factory", "reward_function"]

_TYPES = {"string": str, "boolean": bool, "array": list}
_TASKS_LOOKED_AT = 200


def reward_function(env: Environment) -> Callable[..., list[float]]:
    """Scores each completion as a whole reply. A grader fault stops the training."""
    if env.settings.mode != "single-turn":
        raise ValueError(
            f"in mode {env.settings.mode!r} the prompts ask for tool calls; make the Environment "
            'with mode="single-turn", or use environment_factory'
        )
    return _Reward(env)


class _Reward:
    def __init__(self, env: Environment) -> None:
        self.__name__ = "passed"
        self._env = env

    def __call__(
        self,
        prompts: object,
        completions: Sequence[str | Sequence[Message]],
        task_id: Sequence[str] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        **_: object,
    ) -> list[float]:
        if task_id is None:
            raise ValueError("the dataset has no task_id column; train on `env.dataset()`")
        replies = [each if isinstance(each, str) else text_of(each[-1]) for each in completions]
        with ThreadPoolExecutor(self._env.settings.sandbox.pool_size) as threads:
            results = list(threads.map(self._env.score, task_id, replies))
        if log_metric:
            for name, value in (item for result in results for item in result.metrics.items()):
                log_metric(f"forth/{name}", value)
        return [result.reward for result in results]


class _Rollout:
    """TRL reuses one of these for many episodes, and offers its other public methods as tools."""

    _env: Environment
    _episode: Episode | None = None

    def reset(self, task_id: str, **_: object) -> None:
        self._episode = self._env.episode(task_id)
        if self._episode.record.answer != "submit_code":
            raise ValueError(f"task {task_id!r} hides submit_code, so it needs reward_function")

    def get_reward(self) -> float:
        return (self._running.result or self._running.finish()).reward

    @property
    def _running(self) -> Episode:
        if self._episode is None:
            raise EpisodeError("there is no episode yet; call `reset(task_id=...)` first")
        return self._episode


def environment_factory(env: Environment) -> Callable[[], Any]:
    """TRL offers every task the same tools, so `edit_word` is among them only if all have it."""
    if env.settings.mode not in ("tools", "repl"):
        raise ValueError(f"mode {env.settings.mode!r} has no submit_code; use reward_function")
    editable = all(task.editable for task in itertools.islice(env.tasks(), _TASKS_LOOKED_AT))
    typical = next(env.tasks()).model_copy(
        update={"editable": editable, "show_tools": None, "hide_tools": []}
    )
    methods = {
        name: _method(tools.declaration(tool)["function"])
        for name, tool in tools.offered(typical, env.settings).items()
    }
    return type("Forth", (_Rollout,), {"_env": env, **methods})


def _method(tool: dict[str, Any]) -> Callable[..., str]:
    """The tool as a method, whose signature and docstring TRL turns back into a declaration."""
    fields, required = tool["parameters"]["properties"], tool["parameters"]["required"]

    def method(self: _Rollout, /, *values: object, **named: object) -> str:
        return self._running.call(tool["name"], dict(zip(fields, values, strict=False)) | named)

    kind, needed = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.empty
    parameters = [
        inspect.Parameter(name, kind, default=needed if name in ("self", *required) else None)
        for name in ("self", *fields)
    ]
    described = [f"    {name}: {field['description']}" for name, field in fields.items()]
    method.__name__ = tool["name"]
    method.__doc__ = "\n".join([tool["description"], "", "Args:", *described])
    method.__annotations__ = {name: _TYPES[field["type"]] for name, field in fields.items()}
    method.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            each.replace(annotation=method.__annotations__.get(each.name, needed))
            for each in parameters
        ]
    )
    return method
