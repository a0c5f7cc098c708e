"""The task row: the stored form of a task, whoever wrote it."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from forth_env.tasks.families import FamilyName

ToolName = Literal["run_code", "submit_code", "lookup_doc", "edit_word"]
Ability = Literal[
    "locals", "variables", "buffers", "memory", "copying",
    "return-stack", "deep-stack", "shuffling",
    "branching", "counted-loops", "indefinite-loops", "recursion", "exceptions",
    "addition", "multiplication", "division", "shifts", "logic", "comparison", "byte-order",
    "floats", "single-floats", "complex", "number-output", "number-parsing", "literals",
    "internals",
]  # fmt: skip
"""What a built-in word can do. `bans/abilities.toml` says which words can."""


def _cell(n: object) -> int:
    if type(n) is int and n.bit_length() < 64:
        return n
    if isinstance(n, bool):
        raise ValueError("must be an integer; Forth's flags are -1 and 0")
    if isinstance(n, float) and n.is_integer():
        # Spreadsheets and data frames turn integers into floats, which is safe only up to here.
        if abs(n) >= 2**53:
            raise ValueError(f"is the float {n!r}, which may have lost bits; store an integer")
        n = int(n)
    if isinstance(n, float):
        raise ValueError(
            f"must be an integer, not {n!r}; floats go in float_inputs and expected_floats"
        )
    if not isinstance(n, int):
        raise ValueError(f"must be an integer, not {n!r}")
    if not -(2**63) <= n < 2**64:
        raise ValueError("must fit in a 64-bit cell")
    return n - 2**64 if n >= 2**63 else n


def _name(text: str) -> str:
    if len(text.split()) != 1:
        raise ValueError(f"must be one Forth word, not {text!r}")
    return text.strip()


Cell = Annotated[int, BeforeValidator(_cell)]
"""A 64-bit cell. It may be written signed or unsigned, and is kept signed."""
Name = Annotated[str, AfterValidator(_name)]


class _Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_inf_nan="strings")


class Block(_Frozen):
    """An array in memory. On the stack it is `addr n`, where n counts elements."""

    cells: list[Cell] | None = None
    floats: list[float] | None = None
    bytes: list[Annotated[int, Field(ge=0, le=255)]] | None = None
    count: bool = True
    """False passes the address alone."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.cells, self.floats, self.bytes].count(None) != 2:
            raise ValueError("needs exactly one of cells, floats and bytes")
        return self


def _value(value: object) -> "int | str | Block":
    # Choosing the kind here gives one error for a bad value, where a union gives one a kind.
    if isinstance(value, (str, Block)):
        return value
    if isinstance(value, dict):
        return Block.model_validate(value)
    if isinstance(value, list):
        raise ValueError('is a list; write an array as {"cells": [1, 2, 3]}')
    return _cell(value)


Value = Annotated[int | str | Block, BeforeValidator(_value)]
"""A cell, a string as `addr u` of its UTF-8 bytes, or an array."""


class Case(_Frozen):
    """One call of the word, and what it must leave."""

    inputs: list[Value] = Field(default_factory=list)
    """Pushed in order, so the last is on top."""
    float_inputs: list[float] = Field(default_factory=list)
    """Pushed on the float stack."""
    snippet: str | None = None
    """Forth that uses the word. It is interpreted, after the inputs, in place of the call."""
    expected_stack: list[Value] = Field(default_factory=list)
    """The whole stack, bottom first. A string or array matches by content, at any address."""
    expected_floats: list[float] = Field(default_factory=list)
    """The whole float stack, within the row's `float_tolerance`."""
    expected_output: str | None = None
    """Exactly what is printed. None leaves output unchecked."""
    expected_memory: dict[int, Annotated[str | Block, BeforeValidator(_value)]] = Field(
        default_factory=dict
    )
    """What a string or array input holds afterwards, by its position in `inputs`."""

    @model_validator(mode="after")
    def _memory_is_an_input(self) -> Self:
        for position in self.expected_memory:
            if not 0 <= position < len(self.inputs) or isinstance(self.inputs[position], int):
                raise ValueError(
                    f"has expected_memory for position {position}, where inputs (counted from 0) "
                    "has no string or array"
                )
        return self


class RowLimits(_Frozen):
    """Limits on one run of a task's code. None keeps the environment's own."""

    steps: int | None = Field(default=None, gt=0)
    memory: int | None = Field(default=None, gt=0)
    output: int | None = Field(default=None, gt=0)


class Budget(_Frozen):
    """The most that a right answer may cost. None sets no bound."""

    bytes: int | None = Field(default=None, gt=0)
    """The size of the program in UTF-8, without the white space round it."""
    words: int | None = Field(default=None, gt=0)
    """The pieces that white space parts the program into, those of comments included."""
    definitions: int | None = Field(default=None, gt=0)
    """How many of those pieces are `:`. It binds only if `allowed_words` has no other definer."""
    steps: int | None = Field(default=None, gt=0)
    """pyforth's steps for loading the program and running any one test."""


class Brief(_Frozen):
    """All of a task that the model may see."""

    id: Name = ""
    """What names the task, uniquely. It defaults to `word_to_call`."""
    word_to_call: Name
    """The word to define."""
    category: str
    tier: int = Field(ge=0, le=5)
    description: str
    """The specification, with the stack effect."""
    examples: list[Case] = []
    """The cases that the model sees."""
    banned_words: list[Name] = []
    """Built-in words that a solution may not use."""
    banned_abilities: list[Ability] = []
    """What a solution may not do, with whichever built-in word."""
    exempt_words: list[Name] = []
    """Built-in words that `banned_abilities` does not cover in this task."""
    allowed_words: list[Name] | None = None
    """The only built-in words that a solution may use, besides `:`, `;` and comments. None allows
    all that are not banned."""
    budget: Budget = Budget()
    other_words: list[Name] = []
    """Further words that the solution must define, for snippets to use."""
    family: FamilyName = "write"
    starter_code: str | None = None
    """The program to repair or edit."""
    variant_of: str | None = None
    """The problem that this task varies. Variants fall on the same side of a split."""
    float_tolerance: float = Field(default=1e-9, ge=0, allow_inf_nan=False)
    """Allowed error: relative, or absolute for values below 1."""
    max_turns: int | None = Field(default=None, gt=0)
    limits: RowLimits = RowLimits()
    command_timeout: int | None = Field(default=None, gt=0)
    """Seconds that a submission may take on gforth. None keeps the environment's own."""
    editable: bool = False
    """Also offer `edit_word`, for programs too long to send again in every turn."""
    show_tools: list[ToolName] | None = None
    """Offer only these tools."""
    hide_tools: list[ToolName] = []

    @model_validator(mode="before")
    @classmethod
    def _id_defaults_to_the_word(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.get("id"):
            word = data.get("word_to_call")
            # A bad word is reported once, under its own name.
            is_name = isinstance(word, str) and len(word.split()) == 1
            return {**data, "id": word if is_name else "-"}
        return data


class TaskRow(Brief):
    """One task: a word to define, its specification, and the tests that grade it."""

    test_cases: list[Case] = Field(min_length=1)
    """The hidden tests."""
    reference_solution: str | None = None
    shortest_solution: str | None = None
    """The program that sets par for the objective `size`, where it beats the reference."""
    fastest_solution: str | None = None
    """The same for `speed`."""
