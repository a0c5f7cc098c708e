"""A cursor over Forth source."""

import re

_NAME = re.compile(r"[^\x00- ]+")
_ESCAPED = re.compile(r'(?:[^"\\\n]|\\.)*+"?')


class Text:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.line = 1
        """The line of the latest name."""
        self._source = source
        self._at = self._counted = self._start = 0
        self._end = -1

    def word(self) -> str:
        """The next name as it is written, on whichever line. It is empty at the end."""
        match = _NAME.search(self._source, self._at)
        if match is None:
            self.finish()
            return ""
        self._start, self._at = match.span()
        self.line += self._source.count("\n", self._counted, self._start)
        self._counted = self._start
        return match[0]

    def peek(self) -> str:
        """The next name on this line, in lower case."""
        match = _NAME.search(self._source, self._at, self._line_end())
        return match[0].lower() if match else ""

    def peeks_last(self) -> bool:
        """Whether the next name is the last on this line."""
        match = _NAME.search(self._source, self._at, self._line_end())
        return not match or not _NAME.search(self._source, match.end(), self._line_end())

    def argument(self) -> str:
        """Take the next name on this line, in lower case."""
        return self.word().lower() if self.peek() else ""

    def until(self, delimiter: str, over_lines: bool = False) -> str:
        end = len(self._source) if over_lines else self._line_end()
        found = self._source.find(delimiter, self._at, end)
        text = self._source[self._at : end if found < 0 else found]
        self._at = end if found < 0 else found + 1
        return text

    def rest_of_line(self) -> str:
        return self.until("\n")

    def skip_escaped(self, from_name: bool = False) -> None:
        """Pass a string with backslash escapes. It may begin with the latest name's quote."""
        match = _ESCAPED.match(self._source, self._start + 1 if from_name else self._at)
        self._at = match.end() if match else self._at

    def finish(self) -> None:
        self._at = len(self._source)

    def _line_end(self) -> int:
        if self._end < self._at:
            found = self._source.find("\n", self._at)
            self._end = len(self._source) if found < 0 else found
        return self._end
