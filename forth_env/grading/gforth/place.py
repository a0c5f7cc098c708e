"""All that the grader asks of a place that runs gforth: start a command, and carry its bytes.

Time limits, retries, the self-test and the choice of whom to blame are the same for every place,
and lie above this.
"""

import shlex
from collections.abc import Sequence
from typing import Protocol

NOBODY = 65534
"""The user and group that gforth should run as."""
SCRATCH = "/scratch"
"""The folder to work in, if the place has it. Otherwise a temporary one is made and removed."""


class Channel(Protocol):
    """The standard input and output of one process. One thread uses it at a time.

    Any `OSError` from it is a fault of the grader, and the job is tried again in another.
    """

    def send(self, data: bytes) -> None:
        """Queue bytes for the process, without waiting for it to take them."""

    def receive(self, seconds: float) -> bytes:
        """What the process has written, as soon as there is any; empty after `seconds` without.

        Once the process has ended this raises `GraderError`, with what it said on stderr.
        """

    def close(self) -> None:
        """End the process, and remove all that was made for it. This does not raise."""


class Place(Protocol):
    """Somewhere to run gforth. It has a POSIX shell, basic tools such as busybox's, and /proc."""

    @property
    def gforth(self) -> str:
        """The command that starts gforth there."""

    @property
    def image_digest(self) -> str | None: ...

    def open(self, command: Sequence[str]) -> Channel:
        """Start the command in a new sandbox, from any thread or forked child.

        The place gives the isolation: no network, none of the host's files, a user other than
        root, and the labels and sizes of its config. The command need not be the sandbox's first
        process. It ends when its input does, and the sandbox must not outlast it.
        """

    def adapt(self, problem: str) -> bool:
        """Start sandboxes in another way, if one avoids this problem, and say whether it did."""

    def advice(self, problem: str) -> str:
        """The likely cause and the way out, when a sandbox fails to start with these words."""


def without_root(command: Sequence[str]) -> list[str]:
    """The command, for a place that may start it as root, which no limit on processes binds."""
    script = """
    [ "$(id -u)" = 0 ] || exec /bin/sh -c "$0"
    id -u gforth >/dev/null 2>&1 && user=gforth || user=nobody
    exec su -s /bin/sh -c "$0" "$user"
    """
    return ["/bin/sh", "-c", script, f"exec {shlex.join(command)}"]
