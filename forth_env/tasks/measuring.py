"""Select by what was measured, and say how much of a selection was not."""

import logging
from collections.abc import Callable, Sequence

from forth_env.tasks.generators import MIXED_LEVELS, Generator
from forth_env.tasks.selection import Selection
from forth_env.tasks.tiers import Measurement, Measurements

log = logging.getLogger(__name__)

Criterion = Callable[[Measurement | None], bool]

_SETTINGS = ("min_pass_rate", "max_pass_rate", "unmeasured")


def require_consistent(selection: Selection) -> None:
    for name in (name for name in _SETTINGS if getattr(selection, name) is not None):
        if not selection.tiers_file:
            raise ValueError(f"{name} needs tiers_file, which `forth-env retier RUN` writes")
        if selection.adaptive:
            raise ValueError(f"adaptive chooses levels itself; leave out {name} or adaptive")
    low, high = selection.min_pass_rate, selection.max_pass_rate
    if low is not None and high is not None and low > high:
        raise ValueError(f"min_pass_rate ({low}) is above max_pass_rate ({high})")
    if selection.adaptive and not selection.endless:
        raise ValueError("adaptive applies to a stream; set generators, and no word_to_call")
    if selection.adaptive_state and not selection.adaptive:
        raise ValueError("adaptive_state applies to adaptive, which is not set")


def filters(selection: Selection) -> list[tuple[str, Criterion]]:
    """Each setting that asks something of a measurement, with what it asks."""

    def rate_is(within: Callable[[float], bool]) -> Criterion:
        def holds(found: Measurement | None) -> bool:
            if found is None or found.pass_rate is None:
                return selection.unmeasured == "keep"
            return within(found.pass_rate)

        return holds

    chosen: list[tuple[str, Criterion]] = []
    if (low := selection.min_pass_rate) is not None:
        chosen.append(("min_pass_rate", rate_is(lambda rate: rate >= low)))
    if (high := selection.max_pass_rate) is not None:
        chosen.append(("max_pass_rate", rate_is(lambda rate: rate <= high)))
    if selection.unmeasured == "drop":
        chosen.append(("unmeasured", lambda found: found is not None))
    return chosen


def chosen_levels(
    selection: Selection, measured: Measurements, makers: Sequence[Generator]
) -> list[tuple[Generator, int]]:
    """The levels of each generator that a stream of this selection draws from."""
    criteria = filters(selection)
    if selection.difficulty is not None:
        for maker in makers:
            maker.require(selection.difficulty)
        offered = [(maker, selection.difficulty) for maker in makers]
    else:
        known = {(maker.name, level) for maker in makers for level in MIXED_LEVELS}
        known |= measured.by_level.keys() if criteria else set()
        offered = [
            (maker, level)
            for maker in makers
            for name, level in sorted(known)
            if name == maker.name and maker.reaches(level)
        ]
    found = {(maker, level): measured.at(maker.name, level) for maker, level in offered}
    levels = [each for each in offered if all(holds(found[each]) for _, holds in criteria)]
    if not levels:
        raise ValueError(
            f"no task is selected: {' and '.join(dict(criteria))} would keep none of the "
            f"{len(offered)} levels of these generators, {span([*found.values()])}"
        )
    tiers = {(maker, level): measured.tier_at(maker.name, level) for maker, level in levels}
    if selection.tiers is not None:
        levels = [each for each in levels if tiers[each] in selection.tiers]
    if not levels:
        raise ValueError(
            f"no task is selected: these generated tasks have tiers {sorted({*tiers.values()})}"
        )
    say_what_is_unmeasured(
        selection, "levels of generators", [*found.values()], [found[each] for each in levels]
    )
    return levels


def say_what_is_unmeasured(
    selection: Selection,
    what: str,
    offered: Sequence[Measurement | None],
    chosen: Sequence[Measurement | None],
) -> None:
    def lacking(measurements: Sequence[Measurement | None]) -> int:
        by_rate = selection.by_pass_rate
        return sum(each is None or (by_rate and each.pass_rate is None) for each in measurements)

    if not selection.tiers_file or not (selection.by_pass_rate or selection.tiers is not None):
        return
    if count := lacking(chosen):
        log.warning(
            f"{count} of the {len(chosen)} chosen {what} were never measured in "
            f'{selection.tiers_file}; set unmeasured to "drop" to leave them out'
        )
    elif selection.by_pass_rate and selection.unmeasured is None and (count := lacking(offered)):
        log.warning(
            f"chose {len(chosen)} {what}, all measured; {count} others were never measured in "
            f'{selection.tiers_file}, and are left out unless unmeasured is "keep"'
        )


def span(measurements: Sequence[Measurement | None]) -> str:
    """The end of a sentence that says what there was to choose from."""
    rates = [each.pass_rate for each in measurements if each and each.pass_rate is not None]
    if not rates:
        return "of which tiers_file has no pass rate"
    return f"of which {len(rates)} were measured, at {min(rates):.3g} to {max(rates):.3g}"
