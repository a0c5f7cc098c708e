"""A stream of generated tasks that follows the model, by keeping to where it passes half."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import MIXED_LEVELS, Generator
from forth_env.tasks.listing import Listing
from forth_env.tasks.selection import Selection
from forth_env.tasks.shelf import Shelf
from forth_env.tasks.skill import Skills, chance

_LEAST_SHARE = 0.05
"""Of a full share, for a generator that is out of range, so that a change is still noticed."""
_REPEATS_WHEN_USED_UP = 10
_REJECTS_WHEN_CLOSED = 1000
_LEVELS_AROUND = 2


def nearest_level(selection: Selection, maker: Generator, skill: float | None) -> int:
    level = (selection.difficulty or 1) if skill is None else max(1, round(skill))
    return min(level, maker.limit or level)


class AdaptiveStream(Iterator[Listing]):
    """Each task is chosen when it is asked for. It ends only if the filters reject every task."""

    def __init__(
        self,
        selection: Selection,
        shelf: Shelf,
        skills: Skills,
        makers: Sequence[Generator],
        keeps: Callable[[Listing], bool],
    ) -> None:
        self._selection, self._shelf, self._skills, self._keeps = selection, shelf, skills, keeps
        self._makers = {maker.name: maker for maker in makers}
        # A stream that is opened later begins with other generators.
        self._order = Draw("adaptive", selection.generator_seed, skills.results)
        self._sources: dict[tuple[str, int], Iterator[Listing]] = {}
        self._closed: set[tuple[str, int]] = set()
        self._seen: set[str | None] = set()

    def __next__(self) -> Listing:
        while self._makers:
            name = self._order.choice(list(self._makers))
            maker, skill = self._makers[name], self._skills.of(name)
            if (level := self._level(maker, skill)) is None:
                del self._makers[name]
                continue
            # The variance of a rollout's result is what a group learns from.
            expected = 0.5 if skill is None else chance(skill, level)
            if not self._order.chance(max(_LEAST_SHARE, 4 * expected * (1 - expected))):
                continue
            source = self._sources.setdefault((name, level), self._tasks(maker, level))
            if listing := next(source, None):
                return listing
            self._closed.add((name, level))
        raise StopIteration

    def _level(self, maker: Generator, skill: float | None) -> int | None:
        """The nearest level that the filters leave."""
        best, tiers = nearest_level(self._selection, maker, skill), self._selection.tiers
        around = range(max(1, best - _LEVELS_AROUND), best + _LEVELS_AROUND + 1)
        levels = [
            level
            for level in sorted({*MIXED_LEVELS, *around})
            if maker.reaches(level)
            and (maker.name, level) not in self._closed
            and (tiers is None or self._shelf.measured.tier_at(maker.name, level) in tiers)
        ]
        return min(levels, key=lambda level: abs(level - best), default=None)

    def _tasks(self, maker: Generator, level: int) -> Iterator[Listing]:
        """A level with few problems repeats them, since it is still the right level."""
        serials = Draw("adaptive", maker.name, level, self._selection.generator_seed)
        ids = (maker.task_id(level, serials) for _ in itertools.count())
        rejects = repeats = 0
        for task_id in itertools.filterfalse(self._skills.attempted, ids):
            listing = Listing.of(maker.build(level, task_id), self._shelf.measured)
            if not self._keeps(listing):
                if (rejects := rejects + 1) == _REJECTS_WHEN_CLOSED:
                    return
                continue
            rejects = 0
            if listing.variant_of in self._seen and repeats < _REPEATS_WHEN_USED_UP:
                repeats += 1
                continue
            repeats = 0
            self._seen.add(listing.variant_of)
            yield listing
