"""The adaptive stream beside a fixed difficulty, for a simulated learner whose skill grows.

`python -m benchmarks.curriculum [FILE.svg]` prints the table of docs/curriculum.md, and draws its
figure. The learner writes no code: its results are drawn at random, and told to the stream.
"""

import itertools
import math
import random
import sys
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from forth_env import Environment
from forth_env.tasks import Draft, Draw, generator
from forth_env.tasks.generators import origin
from forth_env.tasks.loading import select

GROUPS = 1536


class Learner(NamedTuple):
    """Its log-odds of passing are `slope * (skill - level)`, plus the task's own ease."""

    slope: float = 1.0
    spread: float = 1.0
    """The standard deviation of a task's ease."""
    rollouts: int = 8
    batch: int = 32
    """Groups that are drawn before any of their results comes back."""


def _draft(r: Draw, difficulty: int, word: str) -> Draft:
    term = r.between(1, 10**9)
    return Draft(
        description=f"( n -- m ) Add {term}.",
        reference=f": {word} {term} + ;",
        oracle=lambda n: n + term,
        inputs=lambda r: r.between(0, 999),
    )


_SKILLS = {"slow": (1, 7), "steady": (2, 12), "quick": (4, 18)}
"""For each generator, the learner's skill at the start and at the end."""
slow, steady, quick = (generator(name, category="made-up", word="add")(_draft) for name in _SKILLS)


def mixed_groups(learner: Learner, seed: int = 0, **settings: Any) -> list[bool]:
    """For each group in turn, whether some of its rollouts passed and some failed."""
    env = Environment(task_modules="benchmarks.curriculum", generators=list(_SKILLS), **settings)
    stream, luck = iter(select(env.settings, env.shelf)), random.Random(seed)
    mixed: list[bool] = []
    while len(mixed) < GROUPS:
        for task in list(itertools.islice(stream, learner.batch)):
            name, level = origin(task.id) or ("", 0)
            first, last = _SKILLS[name]
            skill = first + (last - first) * len(mixed) / GROUPS
            odds = learner.slope * (skill - level) + luck.gauss(0, learner.spread)
            results = [luck.random() < 1 / (1 + math.exp(-odds)) for _ in range(learner.rollouts)]
            mixed.append(len(set(results)) == 2)
            for passed in results if env.shelf.skills else ():
                env.shelf.skills.record(task.id, passed)  # type: ignore[union-attr]
    return mixed


def _figure(curves: dict[str, list[bool]]) -> str:
    def x(group: float) -> str:
        return f"{50 + 460 * group / GROUPS:.0f}"

    def y(share: float) -> str:
        return f"{240 - 200 * share:.0f}"

    def text(across: str, down: str, words: object, more: str = "") -> str:
        return f'<text x="{across}" y="{down}" dy="4" {more}>{words}</text>'

    window, middle = 128, 'text-anchor="middle"'
    parts = ['<rect width="690" height="290" fill="#fff"/>']
    parts.append(text("50", "16", "Groups in which some rollouts pass and some fail"))
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M50 {y(share)}H510" stroke="#d9dee5"/>')
        parts.append(text("44", y(share), f"{share:.0%}", 'text-anchor="end"'))
    parts += [text(x(group), "254", group, middle) for group in range(0, GROUPS + 1, 256)]
    parts.append(text("280", "274", "groups so far, as the learner's skill grows", middle))
    for (name, mixed), colour in zip(
        curves.items(), ("#1d5fa8", "#a35a00", "#5a6572"), strict=True
    ):
        shares = {
            at + window / 2: fmean(mixed[at : at + window]) for at in range(0, GROUPS, window)
        }
        line = " ".join(f"{x(at)},{y(share)}" for at, share in shares.items())
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        label = f"{name}: {fmean(mixed):.0%} overall"
        parts.append(text("516", y(fmean(mixed[-window:])), label, f'fill="{colour}"'))
    opening = 'xmlns="http://www.w3.org/2000/svg" width="690" height="290" font-size="13"'
    return "\n".join([f'<svg {opening} font-family="sans-serif">', *parts, "</svg>\n"])


def main() -> None:
    learners = {
        "As above": Learner(),
        "Batches of 128 groups": Learner(batch=128),
        "Batches of 256 groups": Learner(batch=256),
        "Groups of 4": Learner(rollouts=4),
        "Levels twice as far apart": Learner(slope=2),
        "Tasks of a level twice as unlike": Learner(spread=2),
    }
    print("| Learner | Adaptive | Difficulty 3 | Difficulty 6 |\n|---|---|---|---|")
    for name, learner in learners.items():
        curves = {"adaptive": mixed_groups(learner, adaptive=True)}
        curves |= {f"difficulty {n}": mixed_groups(learner, difficulty=n) for n in (3, 6)}
        print(f"| {name} |", *(f"{fmean(mixed):.0%} |" for mixed in curves.values()), flush=True)
        if learner == Learner() and len(sys.argv) > 1:
            Path(sys.argv[1]).write_text(_figure(curves), "utf-8")


if __name__ == "__main__":
    main()
