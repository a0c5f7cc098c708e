"""Input sources: the text that the interpreter is reading, and how far it has come."""

import re
from typing import TYPE_CHECKING

from pyforth.vm.dialect import Dialect

if TYPE_CHECKING:
    from pyforth.outer.trust import Trust

TOKEN = re.compile(rb"\s*(\S*)")
"""Only what C calls white space parts names. Other control characters belong to them."""
LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")

KEYBOARD_ID = 0


class File:
    """An open file, which lives in memory."""

    __slots__ = ("content", "ended", "mode", "position")

    def __init__(self, content: bytearray, mode: int = 0, position: int = 0) -> None:
        self.content = content
        self.mode = mode
        self.position = position
        self.ended = False
        """A read has met the end."""


class Source:
    """The current line is `buffer[start:end]`. Its parse position is in `>in`."""

    __slots__ = (
        "address",
        "buffer",
        "depth",
        "end",
        "file",
        "identity",
        "line",
        "line_position",
        "name",
        "outer",
        "outer_in",
        "start",
        "token",
        "trusted",
        "waits",
    )

    def __init__(self, name: str, identity: int, file: File | None = None) -> None:
        self.name = name
        self.identity = identity
        """What `source-id` gives."""
        self.file = file
        """Where further lines come from. A string has none."""
        self.address = self.start = self.end = 0
        self.buffer = bytearray()
        self.line = -1 if file is None else 0
        self.line_position = 0
        self.token = (0, 0)
        """Where in the buffer the name parsed last is, for error messages."""
        self.outer: Source | None = None
        self.outer_in = 0
        self.depth = 0
        """How many files are being read, this one included."""
        self.waits = False
        """At its end, the host is asked for another line."""
        self.trusted: Trust | None = None
        """If set, its names mean what the host says, whatever the program has done."""

    def place(self, dialect: Dialect) -> str:
        """Where the name parsed last is."""
        if not self.name:
            return "*host*"
        column = f":{max(self.token[0] - self.start, 0) + 1}" if dialect.error_columns else ""
        return f"{self.name}:{self.line}{column}"

    def in_file(self) -> "Source":
        """This source, or if it is an evaluated string, the file that was being read."""
        source = self
        while source.file is None and source.outer and source.outer.name:
            source = source.outer
        return source
