"""What a program did, in the terms that every Forth can be asked about."""

import json
from dataclasses import dataclass, fields
from typing import Self

DIALECTS = ("0.7.3", "0.7.9")
RECORDED_FROM = ("0.7.3", "0.7.9_20260819")
"""The versions of gforth whose results the cases hold."""


@dataclass(frozen=True)
class Outcome:
    output: str = ""
    stack: tuple[int, ...] = ()
    """Bottom first. Empty after a throw, because what a throw leaves there is undefined."""
    floats: tuple[str, ...] = ()
    """Bottom first, each as its `repr`, so that NaN equals NaN and -0.0 differs from 0.0."""
    throw: int = 0
    ended: bool = False
    """The program left the system with `bye` or `quit`."""
    failure: str = ""
    """Why there is no result: a crash, a timeout, a limit, an unsupported word."""

    def __str__(self) -> str:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        shown = {name: value for name, value in parts.items() if value} or {"stack": []}
        return json.dumps(shown, ensure_ascii=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The inverse of `str`."""
        parts = json.loads(text)
        return cls(**parts | {name: tuple(parts.get(name, ())) for name in ("stack", "floats")})
