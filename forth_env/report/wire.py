"""The parts of a line of verifiers' `traces.jsonl` that a report reads.

verifiers has its own classes for these, but takes seconds to import.
"""

from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from forth_env.episode.record import Record
from forth_env.tasks.generators import origin


class StoredError(BaseModel):
    type: str
    message: str


class StoredReward(BaseModel):
    score: float
    weight: float = 1.0


class Labels(BaseModel):
    id: str = Field(validation_alias=AliasChoices("name", "word_to_call"))
    """Several tasks may share a word. A trace that has no name is from when none did."""
    word_to_call: str
    category: str
    tier: int
    family: str

    @property
    def generator(self) -> str | None:
        return found[0] if (found := origin(self.id)) else None

    @property
    def level(self) -> int | None:
        return found[1] if (found := origin(self.id)) else None


class ModelCall(BaseModel):
    node: int | None = None
    """The reply's place in the transcript. None if the call failed."""
    finish_reason: str | None = None


class StoredTrace(BaseModel):
    id: str
    model: str | None = Field(default=None, validation_alias=AliasPath("agent", "config", "model"))
    record: Record | None = Field(default=None, validation_alias=AliasPath("info", "forth"))
    calls: list[ModelCall] = []
    rewards: dict[str, StoredReward | None] = {}
    ok: bool
    is_timeout: bool = False
    stop_condition: str | None = None
    errors: list[StoredError] = []


class TraceLine(BaseModel):
    """One rollout. It has no trace if it failed before the model was seated."""

    traces: list[StoredTrace]
    id: str
    task_type: str = Field(validation_alias=AliasPath("task", "type"))
    task_data: dict[str, Any] = Field(validation_alias=AliasPath("task", "data"))
    ok: bool
    errors: list[StoredError] = []


class ToolCall(BaseModel):
    id: str = ""
    name: str
    arguments: str


class ContentPart(BaseModel):
    text: str = "[an image]"


class StoredMessage(BaseModel):
    role: str
    name: str | None = None
    content: str | list[ContentPart] | None = None
    reasoning_content: str | None = None
    tool_calls: list[ToolCall] | None = None
    tool_call_id: str | None = None

    @property
    def text(self) -> str:
        content = self.content or ""
        return content if isinstance(content, str) else "\n".join(part.text for part in content)


class MessageNode(BaseModel):
    message: StoredMessage
    parent: int | None = None
    """The message before it. A harness that starts afresh or delegates makes branches."""


class OfferedTool(BaseModel):
    name: str
    description: str = ""
    parameters: dict[str, Any] = {}


class Conversation(BaseModel):
    """The messages of an episode, oldest first. The figures have no need of them."""

    nodes: list[MessageNode] = Field(default=[], validation_alias=AliasPath("traces", -1, "nodes"))
    tools: list[OfferedTool] | None = Field(
        default=None, validation_alias=AliasPath("traces", -1, "tools")
    )

    def last_branch(self) -> list[StoredMessage]:
        """The last message, and before it those that the model had in its context."""
        branch = []
        at = len(self.nodes) - 1
        while at >= 0:
            branch.append(self.nodes[at].message)
            parent = self.nodes[at].parent
            at = -1 if parent is None else min(parent, at - 1)
        return branch[::-1]
