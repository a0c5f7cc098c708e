"""Tasks and generators in a user's own Python file or module."""

import functools
import hashlib
import importlib
import importlib.util
import sys
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType

from forth_env.tasks.authoring import Category, Problem
from forth_env.tasks.generators import NAMES, Generator


class TaskModule:
    def __init__(self, name: str) -> None:
        """`name` is the path of a `.py` file, or what `import` would take."""
        found = {id(value): value for value in vars(_imported(name)).values()}.values()
        self._problems = [p for each in found if isinstance(each, Category) for p in each.problems]
        self._generators = {each.name: each for each in found if isinstance(each, Generator)}
        if taken := sorted(self._generators.keys() & {"all", *NAMES}):
            raise ValueError(f"{name}: a built-in generator is named {taken[0]!r}; rename yours")
        if not self._problems and not self._generators:
            raise ValueError(
                f'{name} holds no tasks; write `task = Category("name")` and use `@task(...)`, '
                "or use `@generator(...)`"
            )

    def tasks(self) -> Iterable[Problem]:
        return self._problems

    def generators(self) -> Mapping[str, Generator]:
        return self._generators


def is_path(name: str) -> bool:
    return name.lower().endswith(".py") or Path(name).name != name


def _imported(name: str) -> ModuleType:
    path = Path(name).expanduser().resolve() if is_path(name) else None
    if path and not path.is_file():
        raise ValueError(f"task_modules: no such file: {name}")
    try:
        return _from_file(path) if path else importlib.import_module(name)
    except Exception as error:  # The user's code can raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        place = name + "".join(lines[-1:])
        raise ValueError(f"task_modules: {place}: {type(error).__name__}: {error}") from error


@functools.cache
def _from_file(path: Path) -> ModuleType:
    name = f"forth_env_tasks_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("the name must end in .py")
    # Dataclasses look their module up by its name.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
