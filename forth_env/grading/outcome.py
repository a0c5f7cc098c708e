"""What running code showed, in the same terms whichever Forth ran it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from forth_env.grading.kinds import KINDS, Kind
from forth_env.tasks.row import Block, Case, Value

FailureKind = Literal[
    "throw", "limit", "unsupported", "banned", "forbidden", "incomplete", "overrun"
]


@dataclass(frozen=True)
class Failure:
    """Why code did not run to its end."""

    kind: FailureKind
    """`banned` is the task's own list and `forbidden` is shell, file and foreign-code words.
    `incomplete` is code that left through `bye` or `quit`, or did not define the word."""
    message: str
    code: int | None = None
    """The throw code."""
    word: str | None = None
    loading: bool = False
    """It happened while the code was loaded, before any call."""


@dataclass(frozen=True)
class Outcome:
    """What one run left behind."""

    stack: list[int] = field(default_factory=list)
    """The whole stack, bottom first."""
    floats: list[float] = field(default_factory=list)
    output: str = ""
    error: Failure | None = None
    values: list[Value] = field(default_factory=list)
    """The stack again, with the strings and arrays that the task returns read from memory."""
    memory: dict[int, str | Block] = field(default_factory=dict)
    """What each string or array input holds afterwards, by its position in the inputs."""
    damage: str | None = None
    """What the code changed that was not its own: cells under the inputs, or memory beside them."""
    steps: int = 0
    """Of the call, or of loading if nothing was called. Only pyforth counts them."""
    warnings: Sequence[str] = ()
    """What gforth warns of, from loading and from the call. Only pyforth reports them."""
    trace: Sequence[str] = ()
    """The lines of `Pyforth.trace`, `~~` and `dbg`."""


@dataclass(frozen=True)
class CaseResult:
    case: Case
    outcome: Outcome
    problem: str | None
    """What is wrong, such as "wrong stack". It holds no value of the case."""

    @property
    def passed(self) -> bool:
        return self.problem is None

    @property
    def kind(self) -> Kind:
        return KINDS[self.problem] if self.problem else "passed"
