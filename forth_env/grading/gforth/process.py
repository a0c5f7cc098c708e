"""A `Channel` to a child process, such as `bwrap` or `docker run`."""

import contextlib
import os
import selectors
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence

from forth_env.grading.forks import watch_forks
from forth_env.grading.verdict import GraderError

# A fork in the middle of a start would inherit pipes that nobody knows to close, and the sandbox
# would never see its input end.
_starting = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_starting.acquire,
        after_in_parent=_starting.release,
        after_in_child=_starting.release,
    )


class ProcessChannel:
    """`remove` clears up after a process that did not end by itself."""

    def __init__(self, command: Sequence[str], remove: Callable[[], None] | None = None) -> None:
        self._remove = remove
        self._unsent = memoryview(b"")
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        with _starting:
            # In a session of its own it gets no Ctrl-C, and ends cleanly when its input does.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                bufsize=0,
                start_new_session=True,
            )
            assert self._process.stdin and self._process.stdout
            self._input, self._output = self._process.stdin, self._process.stdout
            watch_forks(self)
        os.set_blocking(self._input.fileno(), False)

    def send(self, data: bytes) -> None:
        self._unsent = memoryview(bytes(self._unsent) + data)
        self._write()

    def receive(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while True:
            with selectors.PollSelector() as selector:
                selector.register(self._output, selectors.EVENT_READ)
                if self._unsent:
                    selector.register(self._input, selectors.EVENT_WRITE)
                ready = [key.fileobj for key, _ in selector.select(deadline - time.monotonic())]
            if self._input in ready:
                self._write()
            if self._output in ready:
                if data := self._output.read(1 << 16):
                    return data
                raise self._ended()
            if not ready:
                return b""

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[self._input.write(self._unsent) or 0 :]
        except BrokenPipeError:
            raise self._ended() from None

    def _ended(self) -> GraderError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._log.seek(0)
        said = " ".join(self._log.read(2000).decode(errors="replace").split())
        return GraderError(f"the sandbox ended with status {self._process.returncode}: {said}")

    def close(self) -> None:
        self._close_files()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        if self._process.returncode != 0:
            self._process.kill()
            self._process.wait()
            if self._remove:
                self._remove()

    def after_fork(self) -> None:
        # Only the child's copies close. The process is the parent's to wait for.
        self._close_files()
        self._process.returncode = 0

    def _close_files(self) -> None:
        for file in (self._input, self._output, self._log):
            file.close()
