"""Find a task by its name among the sources of a selection."""

import collections
import contextlib
import functools
import gc
from collections.abc import Iterator, Mapping

from forth_env.tasks import catalogue, generators
from forth_env.tasks.generators import Generator
from forth_env.tasks.listing import Listing
from forth_env.tasks.row import TaskRow
from forth_env.tasks.selection import Selection, nearest
from forth_env.tasks.skill import Skills
from forth_env.tasks.sources import sources_of
from forth_env.tasks.tiers import Measurements

_LISTED_ROWS_KEPT = 1024
_GENERATED_KEPT = 256
"""A generated task is needed for one group of rollouts, and then never again."""


@contextlib.contextmanager
def without_collection() -> Iterator[None]:
    """Rows hold no cycles, and the collector's passes over them take more than linear time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Shelf:
    """Every task of a selection's sources, to be found by name. Filters do not apply."""

    def __init__(self, selection: Selection) -> None:
        self._sources = sources_of(selection)
        self._only_catalogue = selection.dataset_repo is None and not selection.task_modules
        self._first: Listing | None = None
        self._test_seed = selection.test_seed
        self.measured = Measurements(selection.tiers_file)
        self.skills: Skills | None = None
        """What the adaptive stream has learned, if there is one."""
        if selection.adaptive:
            self.skills = Skills(self.measured, selection.adaptive_state)
        self.generators: Mapping[str, Generator] = collections.ChainMap(
            *(source.generators() for source in self._sources)  # type: ignore[arg-type]
        )
        self._listed_row = functools.lru_cache(_LISTED_ROWS_KEPT)(self._row)
        self._generated_row = functools.lru_cache(_GENERATED_KEPT)(self._row)
        self.generated = functools.lru_cache(_GENERATED_KEPT)(self._generated)

    @functools.cached_property
    def listed(self) -> dict[str, Listing]:
        listed: dict[str, Listing] = {}
        with without_collection():
            for task in (task for source in self._sources for task in source.tasks()):
                if task.id in listed:
                    raise ValueError(
                        f"two tasks have the id {task.id!r}; rename yours, or give it a task_id"
                    )
                listed[task.id] = Listing.of(task, self.measured)
        return listed

    def named(self, name: str, field: str = "word_to_call") -> list[Listing]:
        """The task with this id, or else those with this word."""
        if found := self.generated(name) or self._first_asked(name) or self.listed.get(name):
            return [found]
        if by_word := [each for each in self.listed.values() if each.word == name]:
            return by_word
        raise ValueError(f"unknown {field} {name!r}{nearest(name, self.listed)}")

    def _first_asked(self, name: str) -> Listing | None:
        """One episode need not wait for the whole catalogue to load."""
        if self._first is None and self._only_catalogue and "listed" not in vars(self):
            problem = catalogue.quickly_found(name)
            self._first = Listing.of(problem, self.measured) if problem else None
        return self._first if self._first and self._first.id == name else None

    def find(self, name: str) -> Listing:
        first, *others = self.named(name)
        if others:
            raise ValueError(
                f"{len(others) + 1} tasks define {name!r}; name one by its id, such as {first.id!r}"
            )
        return first

    def row(self, name: str) -> TaskRow:
        return (self._generated_row if generators.origin(name) else self._listed_row)(name)

    def _row(self, name: str) -> TaskRow:
        return self.find(name).row(self._test_seed)

    def _generated(self, task_id: str) -> Listing | None:
        name, level = generators.origin(task_id) or ("", 0)
        maker = self.generators.get(name)
        return Listing.of(maker.build(level, task_id), self.measured) if maker else None


def shelf_of(selection: Selection) -> Shelf:
    """A shelf that is shared, so that its sources are read once."""
    # The selection may be a taskset's whole configuration.
    return _shared_shelf(selection.model_dump_json(include=set(Selection.model_fields)))


@functools.lru_cache(maxsize=8)
def _shared_shelf(key: str) -> Shelf:
    return Shelf(Selection.model_validate_json(key))
