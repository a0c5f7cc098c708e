"""Turn a selection into task rows.

Filters look only at a task's labels, so a row's tests are drawn only if the row is kept.
"""

import contextlib
import functools
import gc
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from forth_env.tasks import catalogue
from forth_env.tasks.authoring import Problem
from forth_env.tasks.row import Brief, TaskRow
from forth_env.tasks.selection import Selection, in_split, nearest, require_known
from forth_env.tasks.tiers import read_tiers

GIVE_UP_AFTER = 2_000
"""Generated tasks in a row that the filters may reject before the selection counts as empty."""


class Entry(NamedTuple):
    """A task's labels, and where its row comes from."""

    id: str
    word: str
    category: str
    tier: int
    family: str
    variant_of: str | None
    source: Problem | TaskRow

    def row(self, test_seed: int) -> TaskRow:
        row = self.source.row(test_seed) if isinstance(self.source, Problem) else self.source
        return row if row.tier == self.tier else row.model_copy(update={"tier": self.tier})

    def brief(self) -> Brief:
        task = self.source.brief() if isinstance(self.source, Problem) else self.source
        fields = {name: getattr(task, name) for name in Brief.model_fields}
        return Brief.model_validate(fields | {"tier": self.tier})


@contextlib.contextmanager
def _without_collection() -> Iterator[None]:
    """Rows hold no cycles, and the collector's passes over them take more than linear time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def load_tasks(selection: Selection | None = None) -> Iterable[TaskRow]:
    """The selected tasks: a list, or an iterator if `selection.endless`.

    A bad or empty selection raises ValueError at once.
    """
    selection = selection or Selection()
    rows = (entry.row(selection.test_seed) for entry in select(selection))
    return rows if selection.endless else list(rows)


def load_briefs(selection: Selection) -> Iterable[Brief]:
    """As `load_tasks`, but only what the model may see. No hidden test is drawn."""
    briefs = (entry.brief() for entry in select(selection))
    return briefs if selection.endless else list(briefs)


def find_task(selection: Selection, word_to_call: str) -> TaskRow:
    """One task of the selection's source, with its hidden tests. Filters do not apply."""
    return _cached_row(_as_key(selection), word_to_call)


def find_entry(selection: Selection, word: str) -> Entry:
    """What `find_task` gives, before any tests are drawn."""
    entries = _cached_entries(_as_key(selection))
    entry = entries.get(word)
    if entry is None and selection.dataset_repo is None:
        entry = _regenerated(word, _measured_tiers(selection))
    if entry is None:
        raise ValueError(f"unknown word_to_call {word!r}{nearest(word, entries)}")
    return entry


def _as_key(selection: Selection) -> str:
    # The selection may be a taskset's whole configuration.
    return selection.model_dump_json(include=set(Selection.model_fields))


@functools.lru_cache(maxsize=2048)
def _cached_row(key: str, word: str) -> TaskRow:
    selection = Selection.model_validate_json(key)
    return find_entry(selection, word).row(selection.test_seed)


@functools.lru_cache(maxsize=8)
def _cached_entries(key: str) -> Mapping[str, Entry]:
    return _entries(Selection.model_validate_json(key))


def select(selection: Selection) -> Iterable[Entry]:
    """What `load_tasks` gives, before any tests are drawn."""
    if selection.split in ("eval", "val", "test") and selection.holdout_fraction == 0:
        raise ValueError(
            f"split {selection.split!r} is empty, since holdout_fraction is 0; try 0.2"
        )
    if selection.generators is not None and selection.dataset_repo is not None:
        raise ValueError("generators and dataset_repo are two sources of tasks; give only one")
    if selection.generators is None and selection.difficulty is not None:
        raise ValueError("difficulty applies to generators; set them too, or filter with tiers")
    if selection.dataset_repo is None and (selection.columns or selection.dataset_split):
        name = "columns" if selection.columns else "dataset_split"
        raise ValueError(f"{name} applies to dataset_repo, which is not set")
    if selection.endless:
        return _stream(selection)
    entries = _entries(selection)
    require_known("word_to_call", selection.word_to_call, entries)
    require_known("exclude_word_to_call", selection.exclude_word_to_call, entries)
    _require_categories(selection, {entry.category for entry in entries.values()})
    kept = list(entries.values())
    applied: list[str] = []
    for name, keeps in _filters(selection, entries):
        before, kept = kept, [entry for entry in kept if keeps(entry)]
        if not kept:
            raise ValueError(_why_empty(selection, name, applied, before))
        applied.append(name)
    return kept


def _require_categories(selection: Selection, known: set[str]) -> None:
    folded = set(map(str.casefold, known))
    asked = selection.categories or ()
    require_known("category", (name for name in asked if name.casefold() not in folded), known)


@_without_collection()
def _entries(selection: Selection) -> dict[str, Entry]:
    tiers = _measured_tiers(selection)
    sources: Iterable[Problem | TaskRow]
    if selection.dataset_repo is not None:
        from forth_env.tasks.reading import read_tasks

        sources = read_tasks(selection.dataset_repo, selection.columns, selection.dataset_split)
    else:
        sources = catalogue.problems() if selection.generators is None else ()
    entries = {entry.id: entry for entry in (_entry(source, tiers) for source in sources)}
    if selection.dataset_repo is None:
        for word in selection.word_to_call or ():
            if word not in entries and (generated := _regenerated(word, tiers)):
                entries[word] = generated
    return entries


def _measured_tiers(selection: Selection) -> dict[str, int]:
    if selection.tiers_file is None:
        return {}
    return {word: task.tier for word, task in read_tiers(selection.tiers_file).tasks.items()}


def _entry(task: Problem | TaskRow, tiers: Mapping[str, int]) -> Entry:
    word = task.word if isinstance(task, Problem) else task.word_to_call
    tier = tiers.get(
        task.id, tiers.get(word, task.tier) if isinstance(task, TaskRow) else task.tier
    )
    return Entry(task.id, word, task.category, tier, task.family, task.variant_of, task)


def _regenerated(word: str, tiers: Mapping[str, int]) -> Entry | None:
    from forth_env.tasks import generators

    problem = generators.regenerate(word)
    return _entry(problem, tiers) if problem else None


def _filters(
    selection: Selection, entries: Mapping[str, Entry]
) -> Iterator[tuple[str, Callable[[Entry], bool]]]:
    if selection.word_to_call is not None:
        words = set(selection.word_to_call)
        yield "word_to_call", lambda entry: entry.id in words
    if excluded := set(selection.exclude_word_to_call or ()):
        yield "exclude_word_to_call", lambda entry: entry.id not in excluded
    if selection.categories is not None:
        categories = set(map(str.casefold, selection.categories))
        yield "categories", lambda entry: entry.category.casefold() in categories
    if (families := selection.families) is not None:
        yield "families", lambda entry: entry.family in families
    if (tiers := selection.tiers) is not None:
        yield "tiers", lambda entry: entry.tier in tiers
    if selection.split is not None:
        yield "split", lambda entry: in_split(selection, _root(entry, entries))


def _root(entry: Entry, entries: Mapping[str, Entry]) -> str:
    """The problem that a task varies, through any chain of variants."""
    chain = [entry.word]
    while entry.variant_of is not None:
        if entry.variant_of in chain:
            return min(chain[chain.index(entry.variant_of) :])
        chain.append(entry.variant_of)
        if entry.variant_of not in entries:
            break
        entry = entries[entry.variant_of]
    return chain[-1]


def _why_empty(selection: Selection, name: str, applied: list[str], left: list[Entry]) -> str:
    message = f"no task is selected: {name}={getattr(selection, name)!r} keeps none of the"
    message += f" {len(left)} tasks" + (f" left by {' and '.join(applied)}" if applied else "")
    label = {"categories": "category", "families": "family", "tiers": "tier"}.get(name)
    if label:
        return f"{message}, whose {name} are {sorted({getattr(e, label) for e in left})}"
    if name == "split":
        return f"{message}; change holdout_fraction ({selection.holdout_fraction}) or holdout_seed"
    return f"{message}; widen or remove that filter"


def _stream(selection: Selection) -> Iterator[Entry]:
    from forth_env.tasks import generators

    names = selection.generators or []
    if not names:
        raise ValueError('generators is empty; name some, or use "all"')
    require_known("generator", names, ("all", *generators.NAMES))
    _require_categories(selection, set(catalogue.CATEGORIES))
    levels = range(1, 6) if selection.difficulty is None else [min(selection.difficulty, 5)]
    if selection.tiers is not None and not set(levels).intersection(selection.tiers):
        raise ValueError(f"no task is selected: these generated tasks have tiers {list(levels)}")
    names = generators.reaching(selection.difficulty) if "all" in names else names
    problems = generators.stream(names, selection.difficulty, selection.generator_seed)
    tiers = _measured_tiers(selection)
    filters = dict(_filters(selection, {}))

    def following() -> Entry:
        for _ in range(GIVE_UP_AFTER):
            entry = _entry(next(problems), tiers)
            if all(keeps(entry) for keeps in filters.values()):
                return entry
        raise ValueError(
            f"no task is selected: none of {GIVE_UP_AFTER} generated tasks passes "
            f"{' and '.join(filters)}; widen the filters or use other generators"
        )

    return itertools.chain([following()], iter(following, None))
