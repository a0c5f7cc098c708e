"""Turn a selection into task rows.

Filters look only at a task's labels, so a row's tests are drawn only if the row is kept.
"""

import functools
import itertools
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping

from forth_env.tasks import catalogue, generators, measuring, suites
from forth_env.tasks.adaptive import AdaptiveStream
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import Generator
from forth_env.tasks.listing import Listing
from forth_env.tasks.row import Brief, TaskRow
from forth_env.tasks.selection import Selection, in_split, require_known
from forth_env.tasks.shelf import Shelf, shelf_of, without_collection

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 2_000
"""Generated tasks in a row that the filters may reject before the selection counts as empty."""
_FAMILY_SAMPLES = 100


@without_collection()
def load_tasks(selection: Selection | None = None) -> Iterable[TaskRow]:
    """The selected tasks: a list, or an iterator if `selection.endless`.

    A bad or empty selection raises ValueError at once.
    """
    selection = selection or Selection()
    rows = (listing.row(selection.test_seed) for listing in select(selection))
    return rows if selection.endless else list(rows)


def load_briefs(selection: Selection) -> Iterable[Brief]:
    """As `load_tasks`, but only what the model may see. No hidden test is drawn."""
    briefs = (listing.brief() for listing in select(selection))
    return briefs if selection.endless else list(briefs)


def find_task(selection: Selection, word_to_call: str) -> TaskRow:
    """The task with this id or word, with its hidden tests. Filters do not apply."""
    return shelf_of(selection).row(word_to_call)


def select(selection: Selection, shelf: Shelf | None = None) -> Iterable[Listing]:
    """What `load_tasks` gives, before any tests are drawn."""
    _require_consistent(selection)
    shelf = shelf or Shelf(selection)
    if selection.endless:
        return _stream(selection, shelf)
    if selection.suite is not None:
        listings = {name: shelf.find(name) for name in suites.task_ids(selection.suite)}
    else:
        listings = dict(shelf.listed) if selection.generators is None else {}
        asked = filter(None, map(shelf.generated, selection.word_to_call or ()))
        listings |= {each.id: each for each in asked}
    _require_categories(selection, {each.category for each in listings.values()})
    kept = list(listings.values())
    applied: list[str] = []
    for name, keeps in _filters(selection, shelf, shelf.listed):
        before, kept = kept, list(filter(keeps, kept))
        if not kept:
            raise ValueError(_why_empty(selection, name, applied, before))
        applied.append(name)
    measuring.say_what_is_unmeasured(
        selection, "tasks", [e.measured for e in listings.values()], [e.measured for e in kept]
    )
    return kept


def keeper(selection: Selection, shelf: Shelf) -> Callable[[str], bool]:
    """Whether the task with an id passes the filters. With no filter, no task is looked up."""
    _require_consistent(selection)
    variants = shelf.listed if selection.split else {}
    filters = [keeps for _, keeps in _filters(selection, shelf, variants)]
    return functools.cache(lambda task_id: all(keeps(shelf.find(task_id)) for keeps in filters))


def _require_consistent(selection: Selection) -> None:
    if selection.split in ("eval", "val", "test") and selection.holdout_fraction == 0:
        raise ValueError(
            f"split {selection.split!r} is empty, since holdout_fraction is 0; try 0.2"
        )
    rivals = ("generators", "dataset_repo", "suite")
    if len(given := [name for name in rivals if getattr(selection, name) is not None]) > 1:
        raise ValueError(f"{given[0]} and {given[1]} are two sources of tasks; give only one")
    if selection.generators is None and selection.difficulty is not None:
        raise ValueError("difficulty applies to generators; set them too, or filter with tiers")
    for name in ("columns", "dataset_split", "dataset_config", "dataset_revision"):
        if getattr(selection, name) and not selection.dataset_repo:
            raise ValueError(f"{name} applies to dataset_repo, which is not set")
    measuring.require_consistent(selection)
    if selection.suite is not None:
        require_known("suite", [selection.suite], suites.NAMES)
    if selection.holdout_fraction and selection.split is None:
        log.warning(
            "holdout_fraction is set and split is not, so both the training and the held-out tasks "
            'are used; set split to "train" or "eval"'
        )


def _require_categories(selection: Selection, known: set[str]) -> None:
    folded = set(map(str.casefold, known))
    asked = selection.categories or ()
    require_known("category", (name for name in asked if name.casefold() not in folded), known)


def _filters(
    selection: Selection, shelf: Shelf, variants: Mapping[str, Listing]
) -> Iterator[tuple[str, Callable[[Listing], bool]]]:
    def ids(field: str) -> set[str]:
        return {each.id for name in getattr(selection, field) for each in shelf.named(name, field)}

    if selection.word_to_call is not None:
        wanted = ids("word_to_call")
        yield "word_to_call", lambda listing: listing.id in wanted
    if names := selection.exclude_word_to_call:
        excluded = set(names) if selection.endless else ids("exclude_word_to_call")
        yield "exclude_word_to_call", lambda listing: listing.id not in excluded
    if selection.categories is not None:
        categories = set(map(str.casefold, selection.categories))
        yield "categories", lambda listing: listing.category.casefold() in categories
    if (families := selection.families) is not None:
        yield "families", lambda listing: listing.family in families
    if (tiers := selection.tiers) is not None:
        yield "tiers", lambda listing: listing.tier in tiers
    for name, holds in measuring.filters(selection):
        yield name, functools.partial(_measured, holds)
    if selection.split is not None:
        yield "split", lambda listing: in_split(selection, _root(listing, variants))


def _measured(holds: measuring.Criterion, listing: Listing) -> bool:
    return holds(listing.measured)


def _root(listing: Listing, listings: Mapping[str, Listing]) -> str:
    """The problem that a task varies, through any chain of variants."""
    chain = [listing.word]
    while listing.variant_of is not None:
        if listing.variant_of in chain:
            return min(chain[chain.index(listing.variant_of) :])
        chain.append(listing.variant_of)
        if listing.variant_of not in listings:
            break
        listing = listings[listing.variant_of]
    return chain[-1]


def _why_empty(selection: Selection, name: str, applied: list[str], left: list[Listing]) -> str:
    message = f"no task is selected: {name}={getattr(selection, name)!r} keeps none of the"
    message += f" {len(left)} tasks" + (f" left by {' and '.join(applied)}" if applied else "")
    label = {"categories": "category", "families": "family", "tiers": "tier"}.get(name)
    if label:
        return f"{message}, whose {name} are {sorted({getattr(e, label) for e in left})}"
    if name == "split":
        return f"{message}; change holdout_fraction ({selection.holdout_fraction}) or holdout_seed"
    if name.endswith("_pass_rate"):
        return f"{message}, {measuring.span([each.measured for each in left])}"
    return f"{message}; widen or remove that filter"


def chosen_generators(selection: Selection, shelf: Shelf) -> list[Generator]:
    names = selection.generators or []
    if not names:
        raise ValueError('generators is empty; name some, or use "all"')
    require_known("generator", names, ("all", *shelf.generators))
    if "all" not in names:
        return [shelf.generators[name] for name in sorted(set(names))]
    every = [shelf.generators[name] for name in sorted(shelf.generators)]
    if selection.adaptive:
        return every
    if reaching := [each for each in every if each.reaches(selection.difficulty or 1)]:
        return reaching
    highest = max(each.limit or 0 for each in every)
    raise ValueError(
        f"no generator reaches difficulty {selection.difficulty}; the most is {highest}"
    )


def _has_family(selection: Selection, maker: Generator, samples: int) -> bool:
    """Only a task tells its family, and rejecting a generator's tasks one by one is slow."""
    levels = [n for n in (selection.difficulty,) if n and maker.reaches(n)]
    levels = levels or [n for n in generators.MIXED_LEVELS if maker.reaches(n)]
    serials = Draw("family")
    return any(
        maker.build(level, maker.task_id(level, serials)).family in (selection.families or ())
        for level in itertools.islice(itertools.cycle(levels), samples)
    )


def _stream(selection: Selection, shelf: Shelf) -> Iterator[Listing]:
    makers = chosen_generators(selection, shelf)
    _require_categories(selection, {*catalogue.CATEGORIES, *(each.category for each in makers)})
    filters = dict(_filters(selection, shelf, {}))
    if selection.families is not None:
        samples = max(2, _FAMILY_SAMPLES // len(makers))
        if not (makers := [each for each in makers if _has_family(selection, each, samples)]):
            raise ValueError(
                f"no task is selected: these generators make none of families={selection.families}"
            )

    def kept(listing: Listing) -> bool:
        return all(keeps(listing) for keeps in filters.values())

    if shelf.skills:
        if "categories" in filters:
            wanted = set(map(str.casefold, selection.categories or ()))
            makers = [each for each in makers if each.category.casefold() in wanted]
        stream = AdaptiveStream(selection, shelf, shelf.skills, makers, kept)
        if (first := next(stream, None)) is None:
            raise ValueError(
                f"no task is selected: no generated task passes {' and '.join(filters)}; widen "
                "the filters or use other generators"
            )
        return itertools.chain([first], stream)
    levels = measuring.chosen_levels(selection, shelf.measured, makers)
    # Building tasks only to reject them is slow, but a stream of labels must keep its order.
    if measuring.filters(selection):
        problems = generators.stream_at(levels, selection.generator_seed)
    else:
        problems = generators.stream_of(makers, selection.difficulty, selection.generator_seed)

    def following() -> Listing | None:
        for rejected, problem in enumerate(problems, 1):
            if kept(listing := Listing.of(problem, shelf.measured)):
                return listing
            if rejected == GIVE_UP_AFTER:
                raise ValueError(
                    f"no task is selected: none of {GIVE_UP_AFTER} generated tasks passes "
                    f"{' and '.join(filters)}; widen the filters or use other generators"
                )
        return None

    if (first := following()) is None:
        raise ValueError(f"no task is selected: no generated task passes {' and '.join(filters)}")
    return itertools.chain([first], iter(following, None))
