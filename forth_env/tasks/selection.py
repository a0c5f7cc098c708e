"""Which tasks to use: the source, the filters and the split."""

import difflib
import hashlib
import os
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from forth_env.tasks.families import FamilyName


def _listed(value: Any) -> Any:
    # On a command line or in TOML, people write one value without brackets.
    return [value] if isinstance(value, str | int) else value


_OneOrMore = BeforeValidator(_listed)


class Selection(BaseModel):
    """A set of tasks. Every filter that is given must hold."""

    model_config = ConfigDict(extra="forbid")

    dataset_repo: str | None = None
    """A hub id, or a local file or folder of task rows. None is the catalogue in the package. Left
    out, it is taken from the environment variable FORTH_LANG_TASKS_REPO."""
    dataset_config: str | None = None
    """Read this config of `dataset_repo`, where it has several."""
    dataset_revision: str | None = None
    """The commit, tag or branch of a hub dataset. Give a commit, and all workers read the same."""
    dataset_split: str | None = None
    """Read only this split of `dataset_repo`. None reads them all."""
    columns: dict[str, str] = {}
    """Where `dataset_repo` names its columns otherwise: our field, then its column."""
    task_modules: Annotated[list[str], _OneOrMore] = []
    """Python files or modules with tasks and generators of your own, which join the others."""
    suite: str | None = None
    """Keep a frozen, named list of tasks: core-1 or frontier-1."""
    generators: Annotated[list[str] | None, _OneOrMore] = None
    """Use an endless stream of tasks from these generators, or from "all"."""
    difficulty: int | None = Field(default=None, ge=1)
    """The level of generated tasks. Their tier is that level, or 5. None mixes levels 1 to 5."""
    adaptive: bool = False
    """Keep each generator near the level where the model passes half. It starts where `tiers_file`
    puts that, or else at `difficulty`, or else at 1."""
    adaptive_state: str | None = None
    """A file in which the adaptive stream keeps its results, to resume or to share them."""
    generator_seed: int = 0
    """Another seed gives another stream of generated tasks."""
    test_seed: int = 0
    """Another seed draws other hidden tests for catalogue and generated tasks."""
    tiers_file: str | None = None
    """Measured tiers from `forth-env retier`, which replace those of the tasks it names."""
    min_pass_rate: float | None = Field(default=None, ge=0, le=1)
    """Keep tasks whose pass rate in `tiers_file` is at least this, from 0 to 1."""
    max_pass_rate: float | None = Field(default=None, ge=0, le=1)
    """Keep tasks whose pass rate in `tiers_file` is at most this."""
    unmeasured: Literal["keep", "drop"] | None = None
    """What to do with tasks that `tiers_file` lacks. None drops them if a pass rate is given."""
    tiers: Annotated[list[Annotated[int, Field(ge=0, le=5)]] | None, _OneOrMore] = None
    """Keep these tiers, from 0 (easiest) to 5."""
    categories: Annotated[list[str] | None, _OneOrMore] = None
    """Keep these categories."""
    families: Annotated[list[FamilyName] | None, _OneOrMore] = None
    """Keep these families: write, repair or edit."""
    word_to_call: Annotated[list[str] | None, _OneOrMore] = None
    """Keep these tasks, each named by its id or its word."""
    exclude_word_to_call: Annotated[list[str] | None, _OneOrMore] = None
    """Leave out these tasks."""
    holdout_fraction: float = Field(default=0.0, ge=0, le=1)
    """The share of problems that are held out for eval, by a stable hash of their names."""
    holdout_seed: int = 0
    """Another seed holds out other problems."""
    split: Literal["train", "eval", "val", "test"] | None = None
    """train is what eval leaves; val and test are the halves of eval. None keeps both sides."""

    @model_validator(mode="before")
    @classmethod
    def _repo_from_the_environment(cls, fields: Any) -> Any:
        repo = os.environ.get("FORTH_LANG_TASKS_REPO")
        if not repo or not isinstance(fields, dict) or "dataset_repo" in fields:
            return fields
        has_source = fields.get("generators") or fields.get("suite")
        return fields if has_source else {**fields, "dataset_repo": repo}

    @property
    def by_pass_rate(self) -> bool:
        return self.min_pass_rate is not None or self.max_pass_rate is not None

    @property
    def endless(self) -> bool:
        """Whether the tasks are a generated stream that never ends."""
        return self.generators is not None and self.word_to_call is None


def in_split(selection: Selection, problem: str) -> bool:
    """Whether the problem of this name is in the selection's split."""
    if selection.split is None:
        return True
    digest = hashlib.sha256(f"{selection.holdout_seed}:{problem}".encode()).digest()
    held_out = int.from_bytes(digest[:8]) < selection.holdout_fraction * 2**64
    if selection.split == "train":
        return not held_out
    # A separate bit picks the half, so that val and test only grow with the fraction.
    return held_out and selection.split in ("eval", ("val", "test")[digest[8] & 1])


def require_known(field: str, names: Iterable[str] | None, known: Collection[str]) -> None:
    """Raise ValueError, with the nearest known name, if one of these names is not known."""
    for name in names or ():
        if name not in known:
            raise ValueError(f"unknown {field} {name!r}{nearest(name, known)}")


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing if no name is known."""
    folded = {other.casefold(): other for other in sorted(known)}
    name = name.casefold()
    close = difflib.get_close_matches(name, folded, n=10, cutoff=0.5)
    # difflib rates a slip such as "gdc" no better than names with other letters.
    close.sort(key=lambda other: sorted(other) != sorted(name))
    close = close or difflib.get_close_matches(name, folded, n=1, cutoff=0)
    return f" (did you mean {folded[close[0]]!r}?)" if close else ""
