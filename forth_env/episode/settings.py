"""Every setting of the environment: which tasks, how they are posed, and how they are graded."""

from typing import Literal, Self

from pydantic import Field, model_validator

from forth_env.grading import GradingConfig
from forth_env.tasks import Brief, Selection
from forth_env.tasks.row import ToolName

Mode = Literal["tools", "single-turn", "repl", "workspace"]
Answer = Literal["submit_code", "reply", "file"]
"""Where the code that is graded comes from."""

SOLUTION_FILE = "solution.fs"
SPECIFICATION_FILE = "TASK.md"

_TOOLS: dict[Mode, tuple[ToolName, ...]] = {
    "tools": ("run_code", "submit_code", "lookup_doc"),
    "repl": ("run_code", "submit_code", "lookup_doc"),
    "workspace": ("run_code", "lookup_doc"),
    "single-turn": (),
}


class Settings(Selection, GradingConfig):
    """The fields under `--env.taskset`."""

    mode: Mode = "tools"
    """How a task is posed: with tools, in a single turn, at a lasting REPL, or as files."""
    tips: bool = False
    """Add strategy tips to the prompt."""
    partial_credit: bool = False
    """Reward the share of hidden tests passed. A banned word still earns 0."""
    max_tool_output: int = Field(default=2000, ge=200)
    """The longest tool reply, in characters."""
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
        return self

    def tools(self, row: Brief) -> list[ToolName]:
        """The tools that this task offers."""
        hidden = {*row.hide_tools, *(["lookup_doc"] if self.hide_lookup_doc else [])}
        shown = _TOOLS[self.mode] if row.show_tools is None else row.show_tools
        return [name for name in _TOOLS[self.mode] if name in shown and name not in hidden]

    def answer(self, row: Brief) -> Answer:
        if self.mode == "workspace":
            return "file"
        return "submit_code" if "submit_code" in self.tools(row) else "reply"
