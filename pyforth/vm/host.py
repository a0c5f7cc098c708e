"""The boundary of the sandbox."""

from typing import Literal

Move = Literal["step", "over", "out", "run", "stop"]


class Host:
    """All that a machine can learn of, or tell, the world outside. The sandbox's has nothing."""

    attended = False
    """Somebody reads standard error, so warnings and traces are reported at once."""

    def __init__(self) -> None:
        self.arguments = [b"gforth"]
        """The command's name, which stays, and those of its arguments that nothing has taken."""

    def take_argument(self) -> bytes | None:
        return self.arguments.pop(1) if len(self.arguments) > 1 else None

    def environment(self, name: bytes) -> bytes | None:
        """The value of an environment variable."""
        return None

    def read_file(self, path: bytes) -> bytes | None:
        return None

    def read_line(self) -> bytes:
        """The next line of keyboard input, with its line end. Empty at the end of input."""
        return b""

    def is_terminal(self) -> bool:
        """Whether the output goes to a terminal, which can show colours."""
        return False

    def warn(self, text: bytes) -> None:
        """Write to standard error."""

    def report(self, line: str) -> None:
        """Put a warning or a line of a trace on standard error."""

    def next_move(self) -> Move:
        """How the debugger is to go on."""
        return "step"

    def microseconds(self) -> int | None:
        """The time since 1970, or None to use the machine's own clock."""
        return None

    def wait(self, milliseconds: int) -> None:
        """Let time pass."""
