"""The settings of grading."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from forth_env.grading.verdict import GraderName
from forth_env.tasks.row import RowLimits

Dialect = Literal["0.7.9", "0.7.3"]


def _label(label: str) -> str:
    name = label.partition("=")[0]
    if name.split() != [name]:
        raise ValueError(f"a label is `name` or `name=value`, with no space in the name: {label!r}")
    return label


class SandboxConfig(BaseModel):
    """Where gforth runs. All but `image`, `engine` and `cpu_cores` also apply to bubblewrap."""

    model_config = ConfigDict(extra="forbid")

    image: str = Field(default="forthy42/gforth", pattern=r"^\w\S*$")
    """An image with gforth and busybox. It is pulled if it is missing."""
    engine: str | None = None
    """The container command. None tries `docker`, then `podman`."""
    runtime: dict[str, Any] | None = None
    """For the `remote` grader: one of verifiers' runtime configs, such as `{type = "prime"}`."""
    cpu_cores: float = Field(default=1, gt=0)
    """CPU cores of one container."""
    memory_gb: float = Field(default=1, ge=0.25)
    """Memory of one sandbox."""
    disk_size_gb: float = Field(default=2, ge=0.05)
    """Scratch space of one sandbox. It is held in memory, and only what is used counts."""
    timeout_minutes: float = Field(default=30, gt=0)
    """A sandbox is replaced at this age, between two submissions."""
    command_timeout: int = Field(default=15, gt=0)
    """Seconds that a submission may compute or sleep. Waiting for a busy CPU does not count."""
    pool_size: int = Field(default=4, gt=0)
    """The most sandboxes that one process keeps. They are started as they are needed."""


class GradingConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    grader: Literal["auto"] | GraderName = "auto"
    """Who has the last word. `auto` takes the first of container, gforth and pyforth that works."""
    dialect: Dialect = "0.7.9"
    """The gforth version that pyforth imitates and that the grading gforth must be."""
    confirm: Literal["all", "passes"] = "all"
    """What gforth runs: every submission, or only those that pyforth passes or cannot decide."""
    gforth: str = "gforth"
    """The binary of the `gforth` grader, as a path or a name on PATH."""
    sandbox: SandboxConfig = SandboxConfig()
    """The container, or bubblewrap, that gforth runs in."""
    sandbox_labels: list[Annotated[str, AfterValidator(_label)]] = []
    """Labels added to the containers, each `name` or `name=value`."""
    limits: RowLimits = RowLimits()
    """Limits on one pyforth run, where the task sets none."""
    disagreements_dir: Path | None = Path("~/.cache/forth-env/disagreements")
    """Where a conformance case is saved when gforth overrules pyforth. It holds a hidden test."""
