"""An environment in which a model writes Forth: `Environment` for any trainer, and three classes
for verifiers, which finds them through `__all__`.

Each name is imported on first use, because verifiers takes seconds to load and most of this
package has no need of it.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forth_env.adapters.verifiers.env import ForthEnv
    from forth_env.adapters.verifiers.harness import ForthHarness
    from forth_env.adapters.verifiers.taskset import ForthTaskset
    from forth_env.episode import Environment, Episode, EpisodeError, Result
    from forth_env.grading import GraderError

__all__ = [
    "Environment",
    "Episode",
    "EpisodeError",
    "ForthEnv",
    "ForthHarness",
    "ForthTaskset",
    "GraderError",
    "Result",
]

_HOMES = {
    **dict.fromkeys(__all__, "episode"),
    "ForthEnv": "adapters.verifiers.env",
    "ForthHarness": "adapters.verifiers.harness",
    "ForthTaskset": "adapters.verifiers.taskset",
    "GraderError": "grading",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
