"""The real world as a machine's host: the keyboard, standard error, the clock and files."""

import os
import sys
import time
from collections.abc import Callable

from pyforth.vm.host import Host, Move
from pyforth.vm.limits import MAX_SOURCE

_MOVES: dict[bytes, Move] = {b"": "step", b"n": "over", b"u": "out", b"c": "run", b"q": "stop"}
_CHOICES = b"(Enter: step, n: next word at this level, u: up to the caller, c: continue, q: quit)\n"


def read(path: bytes) -> bytes:
    with open(path, "rb") as file:
        return file.read(16 * MAX_SOURCE)


class Terminal(Host):
    """`printed` gives what the machine has printed since it was last called."""

    attended = True

    def __init__(self, arguments: list[bytes], printed: Callable[[], bytes]) -> None:
        self.arguments = [b"pyforth", *arguments]
        self._printed = printed
        self._explained = False
        self.mid_line = False
        """The output does not end with a line end."""

    def show(self, text: bytes) -> None:
        if text:
            sys.stdout.buffer.write(text)
            self.mid_line = not text.endswith(b"\n")
        sys.stdout.buffer.flush()

    def flush(self) -> None:
        self.show(self._printed())

    def warn(self, text: bytes) -> None:
        self.flush()
        sys.stderr.buffer.write(text)
        sys.stderr.buffer.flush()

    def report(self, line: str) -> None:
        self.flush()
        self.warn(b"\n" * self.mid_line + line.encode(errors="replace") + b"\n")
        self.mid_line = False

    def next_move(self) -> Move:
        if not sys.stdin.isatty():
            return "step"
        while True:
            if not self._explained:
                self.warn(_CHOICES)
            answer = self.read_line()
            move = _MOVES.get(answer.strip().lower()) if answer else "run"
            self._explained = move is not None
            if move:
                return move

    def is_terminal(self) -> bool:
        return sys.stdout.isatty()

    def environment(self, name: bytes) -> bytes | None:
        return os.environb.get(name)

    def read_file(self, path: bytes) -> bytes | None:
        try:
            return read(path)
        except (OSError, ValueError):
            return None

    def read_line(self) -> bytes:
        self.flush()
        return sys.stdin.buffer.readline()

    def microseconds(self) -> int:
        return time.time_ns() // 1000

    def wait(self, milliseconds: int) -> None:
        self.flush()
        time.sleep(min(milliseconds, 2**40) / 1000)
