"""The three tools, written once for the in-process harness, for MCP and for `forth-env play`.

A tool is a class: its docstring and fields are what the model is shown, and `reply` is what it
does. A `Toolbox` is one rollout's tools and their state. Whatever the model gets wrong comes back
as a message; only a fault of ours or of the grader is raised.
"""

import asyncio
import functools
from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from forth_env.docs import lookup
from forth_env.episode import notation, replies, timeshare
from forth_env.episode.record import Record
from forth_env.episode.referee import Referee
from forth_env.episode.settings import Settings
from forth_env.grading import Session
from forth_env.grading.engine import Engine
from forth_env.tasks import Case, TaskRow
from forth_env.tasks.row import ToolName

T = TypeVar("T")

MAX_CODE = 65_536
MAX_ARGUMENTS = 4 * MAX_CODE


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    name: ClassVar[ToolName]

    async def reply(self, box: "Toolbox") -> Iterable[str]:
        raise NotImplementedError


class RunCode(Tool):
    """Load Forth code in a fresh machine, and show the stack, the float stack, the output and any
    error. With `inputs`, then push them and call the task's word."""

    name = "run_code"
    code: str = Field(max_length=MAX_CODE, description="Forth source.")
    inputs: Annotated[list[Any], AfterValidator(notation.read_inputs)] | None = Field(
        None,
        description="Arguments of the task's word, the top of the stack last. An integer is a "
        "cell, a float goes on the float stack, a string is `addr u`, and a list of integers is "
        "`addr n`. Leave this out to only load the code.",
    )

    async def reply(self, box: "Toolbox") -> Iterable[str]:
        outcome = await box.on_forth(lambda forth: forth.run(self.code, self.inputs))
        box.record.note(outcome.error, self.code)
        return replies.ran(outcome)


class RunCodeAtPrompt(RunCode):
    """Run Forth code in a machine that keeps its words and stacks between calls, and show the
    stack, the float stack, the output and any error. With `inputs`, then call the task's word on
    them alone. A submission is loaded in a fresh machine, so it must hold every word it needs."""

    reset: bool = Field(False, description="Start again from a fresh machine first.")

    async def reply(self, box: "Toolbox") -> Iterable[str]:
        if self.reset:
            box.reset()
        return await super().reply(box)


class SubmitCode(Tool):
    """Hand in the whole program. The reply says whether it loads, uses a banned word and passes the
    examples. You may submit again; the latest submission counts."""

    name = "submit_code"
    code: str = Field(max_length=MAX_CODE, description="Forth source that defines the task's word.")

    async def reply(self, box: "Toolbox") -> Iterable[str]:
        box.record.submissions.append(self.code)
        return await box.check_submission()


class LookupDoc(Tool):
    """Search the Forth documentation."""

    name = "lookup_doc"
    query: str = Field(max_length=1000, description="A word such as `*/mod`, or a question.")

    async def reply(self, box: "Toolbox") -> Iterable[str]:
        entries = lookup(self.query, box.settings.dialect, manual=box.settings.manual)
        return [f"## {entry.title}\n{entry.text}" for entry in entries] or ["Nothing was found."]


class Toolbox:
    def __init__(self, row: TaskRow, settings: Settings, referee: Referee) -> None:
        self.row = row
        self.settings = settings
        self.record = Record.begin(row, settings)
        self.declared = False
        """Whether a harness has asked for the tools."""
        self.fault: Exception | None = None
        """What a call raised. Over MCP it would otherwise pass for one more reply."""
        self._referee = referee
        tools = (RunCodeAtPrompt if settings.mode == "repl" else RunCode, SubmitCode, LookupDoc)
        offered = settings.tools(row)
        self.tools: dict[str, type[Tool]] = {t.name: t for t in tools if t.name in offered}
        self._lasting: Session | None = None
        self._one_at_a_time = asyncio.Lock()

    def declare(self) -> list[dict[str, Any]]:
        """The name, description and parameters of each tool on offer."""
        self.declared = True
        return [_declaration(tool) for tool in self.tools.values()]

    async def call(self, name: str, arguments: str) -> str:
        """The reply to a call as the model made it, with its arguments as JSON text."""
        try:
            tool = self._parse(name, arguments)
        except ValueError as error:
            self.record.malformed_calls += 1
            return replies.fit([f"error: {error}"], self.settings.max_tool_output)
        self.record.calls[tool.name] += 1
        try:
            async with self._one_at_a_time:
                return replies.fit(list(await tool.reply(self)), self.settings.max_tool_output)
        except Exception as error:
            self.fault = error
            raise

    def reset(self) -> None:
        self._lasting = None

    async def on_forth(self, work: Callable[[Engine], T]) -> T:
        """Do something on the Forth that answers `run_code`."""
        if self.settings.run_code_on == "gforth":
            return await self._referee.ask(lambda grader, _: work(grader.gforth(self.row)))
        session = self._lasting or Session(
            self.row, self.settings.dialect, timeshare.pause, self.settings.limits
        )
        if self.settings.mode == "repl":
            self._lasting = session
        return await timeshare.run(lambda: work(session))

    async def check_submission(self) -> list[str]:
        """Try the latest submission on the visible examples."""
        code = self.record.submissions[-1]
        # An empty snippet calls nothing, so it shows whether the code loads.
        cases = self.row.examples or [Case(snippet="")]
        results = await self.on_forth(lambda forth: forth.check(code, cases))
        for error in filter(None, (result.outcome.error for result in results)):
            self.record.note(error, code)
            self.record.failed_submissions.add(len(self.record.submissions) - 1)
        return replies.checked(results) if self.row.examples else replies.loaded(results[0].outcome)

    def _parse(self, name: str, arguments: str) -> Tool:
        if name not in self.tools:
            raise ValueError(f"unknown tool {name!r}; the tools are {', '.join(self.tools)}")
        if len(arguments) > MAX_ARGUMENTS:
            raise ValueError(f"the arguments are longer than {MAX_ARGUMENTS} characters")
        tool = self.tools[name]
        try:
            return tool.model_validate_json(arguments)
        except ValidationError as error:
            problems = "; ".join(
                ": ".join([*map(str, each["loc"]), each["msg"].removeprefix("Value error, ")])
                for each in error.errors()
            )
            fields = ", ".join(tool.model_fields)
            raise ValueError(f"{problems}. {name} takes a JSON object with: {fields}") from None


@functools.cache
def _declaration(tool: type[Tool]) -> dict[str, Any]:
    schema = tool.model_json_schema()
    properties = {}
    for name, field in schema["properties"].items():
        # Some providers and chat templates read only a plain `type`, so null is left unsaid.
        plain = field.get("anyOf", [field])[0]
        properties[name] = {key: plain[key] for key in ("type", "items") if key in plain}
        properties[name]["description"] = field["description"]
    return {
        "name": tool.name,
        "description": " ".join(schema["description"].split()),
        "parameters": {"type": "object", "properties": properties, "required": schema["required"]},
    }
