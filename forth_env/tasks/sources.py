"""Where tasks come from: the catalogue, the generators, a dataset, and users' own modules."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from forth_env.tasks import catalogue, generators
from forth_env.tasks.generators import Generator
from forth_env.tasks.listing import Task
from forth_env.tasks.modules import TaskModule
from forth_env.tasks.selection import Selection


class TaskSource(Protocol):
    def tasks(self) -> Iterable[Task]:
        """The tasks that can be listed."""

    def generators(self) -> Mapping[str, Generator]:
        """What makes the tasks that cannot, by name."""


class Catalogue:
    def tasks(self) -> Iterable[Task]:
        return catalogue.problems()

    def generators(self) -> Mapping[str, Generator]:
        return generators.BUILT_IN


class Dataset(NamedTuple):
    selection: Selection
    location: str

    def tasks(self) -> Iterable[Task]:
        from forth_env.tasks.reading import read_tasks

        chosen = self.selection
        parts = (chosen.dataset_split, chosen.dataset_config, chosen.dataset_revision)
        return read_tasks(self.location, chosen.columns, *parts)

    def generators(self) -> Mapping[str, Generator]:
        return {}


def sources_of(selection: Selection) -> list[TaskSource]:
    location = selection.dataset_repo
    first: TaskSource = Catalogue() if location is None else Dataset(selection, location)
    return [first, *map(TaskModule, selection.task_modules)]
