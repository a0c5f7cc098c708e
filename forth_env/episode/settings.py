"""Every setting of the environment: which tasks, how they are posed, and how they are graded."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from forth_env.grading import GradingConfig
from forth_env.tasks import Brief, Selection
from forth_env.tasks.row import ToolName

Mode = Literal["tools", "single-turn", "repl", "workspace"]
Answer = Literal["submit_code", "reply", "file"]
"""Where the code that is graded comes from."""

Objective = Literal["correct", "size", "speed"]

MAX_TURNS = 30
SOLUTION_FILE = "solution.fs"
SPECIFICATION_FILE = "TASK.md"

_TOOLS: dict[Mode, tuple[ToolName, ...]] = {
    "tools": ("run_code", "submit_code", "edit_word", "lookup_doc"),
    "repl": ("run_code", "submit_code", "edit_word", "lookup_doc"),
    "workspace": ("run_code", "lookup_doc"),
    "single-turn": (),
}


def _file_or_text(value: Any) -> Any:
    if not isinstance(value, str | Path):
        return value
    path = Path(os.path.expanduser(value))
    if os.path.isfile(path):
        return path
    if isinstance(value, Path) or re.fullmatch(r"\S*(/\S*|\.\w+)", value):
        raise ValueError(f"there is no file {value}; give the prompt's text, or a file with it")
    return value


class Settings(Selection, GradingConfig):
    """The keywords of `Environment`, and the fields under verifiers' `--env.taskset`."""

    mode: Mode = "tools"
    """How a task is posed: with tools, in a single turn, at a lasting REPL, or as files."""
    tips: bool = False
    """Add strategy tips to the prompt."""
    system_prompt: Annotated[Path | str | None, BeforeValidator(_file_or_text)] = None
    """A system prompt in place of ours: its text, or a file that holds it."""
    objective: Objective = "correct"
    """What a right answer is scored on. Under size and speed it earns par over its cost."""
    partial_credit: Literal["gain"] | bool = False
    """Reward a wrong answer too: with "gain", for the hidden tests that it passes beyond what the
    starter or a constant does; with true, for all that it passes. A banned word still earns 0."""
    max_turns: int | None = Field(default=None, gt=0)
    """The model's turns, where the task sets none. None is 30, or verifiers' `agent.max_turns`."""
    max_calls_per_turn: int = Field(default=10, gt=0)
    """Tool calls that one message may make. Further ones are answered with an error."""
    max_tool_output: int = Field(default=2000, ge=200)
    """The longest tool reply, in characters."""
    diagnostics: bool = False
    """Offer `run_code(trace=true)`, and add the findings of `pyforth --check` to replies."""
    hide_lookup_doc: bool = False
    """Do not offer `lookup_doc`."""
    manual: str | None = None
    """A copy of the gforth manual, for `lookup_doc` to search as well."""
    run_code_on: Literal["pyforth", "gforth"] = "pyforth"
    """What answers `run_code` and `submit_code`. gforth is the one that confirms rewards."""

    @model_validator(mode="after")
    def _gforth_can_answer(self) -> Self:
        if self.run_code_on == "gforth" and self.mode == "repl":
            raise ValueError(
                'mode "repl" keeps a pyforth machine between calls, so it cannot be used with '
                'run_code_on "gforth"; change one of the two'
            )
        if self.run_code_on == "gforth" and self.diagnostics:
            raise ValueError(
                'only pyforth can trace, so diagnostics cannot be used with run_code_on "gforth"; '
                "change one of the two"
            )
        return self

    @model_validator(mode="after")
    def _one_reward(self) -> Self:
        if self.objective != "correct" and self.partial_credit:
            raise ValueError(
                f"under objective {self.objective!r} a wrong answer earns 0, so it cannot be used "
                "with partial_credit; change one of the two"
            )
        return self

    def keywords(self) -> dict[str, Any]:
        """These settings for `Environment`, without what a trainer's config adds to them."""
        return {name: getattr(self, name) for name in Settings.model_fields}

    def turn_limit(self, row: Brief) -> int:
        return row.max_turns or self.max_turns or MAX_TURNS

    def tools(self, row: Brief) -> list[ToolName]:
        """The tools that this task offers."""
        hidden = {*row.hide_tools, *(["lookup_doc"] if self.hide_lookup_doc else [])}
        shown = _TOOLS[self.mode] if row.show_tools is None else row.show_tools
        # An edit is a submission.
        if not row.editable or "submit_code" in hidden or "submit_code" not in shown:
            hidden.add("edit_word")
        return [name for name in _TOOLS[self.mode] if name in shown and name not in hidden]

    def answer(self, row: Brief) -> Answer:
        if self.mode == "workspace":
            return "file"
        return "submit_code" if "submit_code" in self.tools(row) else "reply"
