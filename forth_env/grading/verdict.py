"""The two ways that grading ends: a verdict on the code, or an error of the grader."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, model_validator

from forth_env.grading.kinds import KINDS, PHRASES, Kind

GraderName = Literal["container", "gforth", "remote", "pyforth"]


class GraderError(OSError):
    """The grader cannot start or has broken down. It says nothing about the submission."""


class Verdict(BaseModel):
    """The grade of one submission. It holds nothing of the hidden tests but their number."""

    model_config = ConfigDict(frozen=True)

    passed: bool
    kind: Kind
    """Why it passed or failed. Where tests fail in several ways, this is the first."""
    reason: str
    pass_rate: float
    """The share of hidden tests passed."""
    has_error: bool
    """The code failed to load, or a test ended in an error."""
    banned_violation: bool
    confirmed: bool
    """Real gforth ran the submission."""
    disagreed: bool
    """pyforth reached a verdict, and gforth reached the other one."""
    grader: GraderName
    gforth_version: str | None = None
    image_digest: str | None = None
    size: int | None = None
    """Bytes of the code in UTF-8, without the white space round it."""
    steps: int | None = None
    """pyforth's steps for loading it once and running every test. None unless it passed them."""

    @model_validator(mode="before")
    @classmethod
    def _with_kind(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "kind" not in fields:
            return {**fields, "kind": _stored_kind(fields)}
        return fields


def _stored_kind(fields: dict[str, Any]) -> Kind:
    """The kind of a verdict that was stored without one, when only its reason told."""
    if fields.get("passed"):
        return "passed"
    if fields.get("banned_violation"):
        return "banned-word"
    start, _, problems = str(fields.get("reason")).partition(": ")
    if start == PHRASES["does-not-load"]:
        return "does-not-load"
    if start.endswith("is not available"):
        return "forbidden-word"
    return KINDS.get(problems.partition(", ")[0], "forth-error")
