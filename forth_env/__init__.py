"""A verifiers environment in which a model writes one Forth word.

verifiers finds the three classes below through `__all__`. They are imported on first use, because
verifiers takes seconds to load and most of this package has no need of it.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forth_env.adapters.verifiers.env import ForthEnv
    from forth_env.adapters.verifiers.harness import ForthHarness
    from forth_env.adapters.verifiers.taskset import ForthTaskset

__all__ = ["ForthEnv", "ForthHarness", "ForthTaskset"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(
        f"{__name__}.adapters.verifiers.{name.removeprefix('Forth').lower()}"
    )
    return getattr(module, name)
