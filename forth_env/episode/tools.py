"""The tools. Each is a class: its docstring and fields are what the model is shown, and `reply` is
what it does.
"""

import copy
import functools
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from forth_env.episode import editing, notation
from forth_env.episode.bench import MAX_CODE, Bench
from forth_env.episode.settings import Settings
from forth_env.tasks import Brief
from forth_env.tasks.row import ToolName

MAX_ARGUMENTS = 4 * MAX_CODE


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    name: ClassVar[ToolName]

    def reply(self, bench: Bench) -> Iterable[str]:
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

    def reply(self, bench: Bench) -> Iterable[str]:
        return bench.run(self.source(bench), self.inputs, self.traced())

    def source(self, bench: Bench) -> str:
        return self.code

    def traced(self) -> bool:
        return False


class RunCodeAtPrompt(RunCode):
    """Run Forth code in a machine that keeps its words and stacks between calls, and show the
    stack, the float stack, the output and any error. With `inputs`, then call the task's word on
    them alone. A submission is loaded in a fresh machine, so it must hold every word it needs."""

    reset: bool = Field(False, description="Start again from a fresh machine first.")

    def reply(self, bench: Bench) -> Iterable[str]:
        if self.reset:
            bench.reset()
        return super().reply(bench)


class _WithProgram(RunCode):
    """What `run_code` gains where `edit_word` is on offer."""

    with_program: bool = Field(False, description="Load the working program before the code.")

    def source(self, bench: Bench) -> str:
        return f"{bench.program}\n{self.code}" if self.with_program else self.code


class _Traced(RunCode):
    """What `run_code` gains under `diagnostics`."""

    trace: bool = Field(
        False,
        description="Also show each word that runs, with the stacks after it. With `inputs`, only "
        "the call is traced. A long trace loses its middle.",
    )

    def traced(self) -> bool:
        return self.trace


class SubmitCode(Tool):
    """Hand in the whole program. The reply says whether it loads, uses a banned word and passes the
    examples. You may submit again; the latest submission counts."""

    name = "submit_code"
    code: str = Field(max_length=MAX_CODE, description="Forth source that defines the task's word.")

    def reply(self, bench: Bench) -> Iterable[str]:
        return bench.submit(self.code)


class EditWord(Tool):
    """Replace one definition of the working program, and hand the result in. The working program
    is your latest submission, or else the one that the task gives. The reply is that of
    `submit_code`."""

    name = "edit_word"
    word: str = Field(alias="name", max_length=1000, description="The word to replace.")
    expect: str = Field(
        max_length=MAX_CODE,
        description="Text that its definition holds now, all of it or a part. If it does not, "
        "nothing is changed and the reply shows the definition.",
    )
    code: str = Field(
        max_length=MAX_CODE,
        description="What takes the place of the whole definition: the new one, after any new "
        "words that it needs. Leave it empty to remove the word.",
    )

    def reply(self, bench: Bench) -> Iterable[str]:
        try:
            program = editing.replaced(bench.program, self.word, self.expect, self.code)
        except ValueError as error:
            return [f"Nothing was changed: {error}"]
        if len(program) > MAX_CODE:
            return [f"Nothing was changed: a program has at most {MAX_CODE} characters"]
        return bench.submit(program)


class LookupDoc(Tool):
    """Search the Forth documentation."""

    name = "lookup_doc"
    query: str = Field(max_length=1000, description="A word such as `*/mod`, or a question.")

    def reply(self, bench: Bench) -> Iterable[str]:
        return _look_up(self.query, bench.settings) or ["Nothing was found."]


_loaded: set[tuple[str, str | None]] = set()


def _look_up(query: str, settings: Settings) -> list[str]:
    # The search libraries take longer to import than all the rest.
    from forth_env.docs import lookup

    entries = lookup(query, settings.dialect, manual=settings.manual)
    return [f"## {entry.title}\n{entry.text}" for entry in entries]


def load_documentation(settings: Settings) -> None:
    """Build the index, which would stall an event loop if the first question did it."""
    _look_up("swap two items", settings)
    _loaded.add((settings.dialect, settings.manual))


def documentation_is_loaded(settings: Settings) -> bool:
    return (settings.dialect, settings.manual) in _loaded


def offered(row: Brief, settings: Settings) -> dict[str, type[Tool]]:
    names = settings.tools(row)
    run_code = RunCodeAtPrompt if settings.mode == "repl" else RunCode
    extras = [_WithProgram] * ("edit_word" in names) + [_Traced] * settings.diagnostics
    every = (_extended(run_code, *extras), SubmitCode, EditWord, LookupDoc)
    return {tool.name: tool for tool in every if tool.name in names}


@functools.cache
def _extended(tool: type[Tool], *extras: type[Tool]) -> type[Tool]:
    return type(tool.__name__, (*extras, tool), {"__doc__": tool.__doc__}) if extras else tool


def parse(tools: Mapping[str, type[Tool]], name: str, arguments: str) -> Tool:
    """The call as the model made it. A ValueError tells the model what is wrong with it."""
    if name not in tools:
        known = f"the tools are {', '.join(tools)}" if tools else "this task offers no tools"
        raise ValueError(f"unknown tool {name!r}; {known}")
    if len(arguments) > MAX_ARGUMENTS:
        raise ValueError(f"the arguments are longer than {MAX_ARGUMENTS} characters")
    tool = tools[name]
    try:
        return tool.model_validate_json(arguments)
    except ValidationError as error:
        problems = "; ".join(
            ": ".join([*map(str, each["loc"]), each["msg"].removeprefix("Value error, ")])
            for each in error.errors()
        )
        fields = ", ".join(field.alias or name for name, field in tool.model_fields.items())
        raise ValueError(f"{problems}. {name} takes a JSON object with: {fields}") from None


def declaration(tool: type[Tool]) -> dict[str, Any]:
    return {"type": "function", "function": copy.deepcopy(_declaration(tool))}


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
