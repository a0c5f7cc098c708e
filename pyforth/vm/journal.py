"""What a run tells the programmer beside its output: warnings, and the lines of a trace."""

from collections import deque

MOST_WARNINGS = 100
TRACE_LINES = 200


class Journal:
    """Of a long trace it keeps the start and the end, where an error would be."""

    __slots__ = ("_count", "_end", "_room", "_start", "warnings")

    def __init__(self, room: int = TRACE_LINES) -> None:
        self.warnings: list[str] = []
        self._room, self._count = room, 0
        self._start: list[object] = []
        self._end: deque[object] = deque(maxlen=room - room // 2)

    def warn(self, text: str) -> None:
        if len(self.warnings) < MOST_WARNINGS and text not in self.warnings:
            self.warnings.append(text)

    def log(self, line: object) -> None:
        """Most lines are dropped, so `str` is called only on those that are left at the end."""
        self._count += 1
        (self._start if self._count <= self._room // 2 else self._end).append(line)

    def trace(self) -> list[str]:
        start, end = [*map(str, self._start)], [*map(str, self._end)]
        if self._count > self._room:
            end[0] = f"[{self._count - self._room + 1} lines left out]"
        return start + end
