"""The parts of a line of verifiers' `traces.jsonl` that a report reads.

verifiers has its own classes for these, but takes seconds to import.
"""

from typing import Any

from pydantic import AliasPath, BaseModel, Field

from forth_env.episode.record import Record


class Error(BaseModel):
    type: str
    message: str


class Reward(BaseModel):
    score: float
    weight: float = 1.0


class Labels(BaseModel):
    word_to_call: str
    category: str
    tier: int
    family: str


class ModelCall(BaseModel):
    node: int | None = None
    """The reply's place in the transcript. None if the call failed."""
    finish_reason: str | None = None


class Trace(BaseModel):
    id: str
    model: str | None = Field(default=None, validation_alias=AliasPath("agent", "config", "model"))
    record: Record | None = Field(default=None, validation_alias=AliasPath("info", "forth"))
    calls: list[ModelCall] = []
    rewards: dict[str, Reward | None] = {}
    ok: bool
    is_timeout: bool = False
    stop_condition: str | None = None
    errors: list[Error] = []


class Episode(BaseModel):
    """One rollout. It has no trace if it failed before the model was seated."""

    traces: list[Trace]
    id: str
    task_type: str = Field(validation_alias=AliasPath("task", "type"))
    task_data: dict[str, Any] = Field(validation_alias=AliasPath("task", "data"))
    ok: bool
    errors: list[Error] = []


class ToolCall(BaseModel):
    name: str
    arguments: str


class Part(BaseModel):
    text: str = "[an image]"


class Message(BaseModel):
    role: str
    name: str | None = None
    content: str | list[Part] | None = None
    reasoning_content: str | None = None
    tool_calls: list[ToolCall] | None = None


class Node(BaseModel):
    message: Message


class Conversation(BaseModel):
    """The messages of an episode, oldest first. They are read only for the page."""

    nodes: list[Node] = Field(default=[], validation_alias=AliasPath("traces", -1, "nodes"))
