"""The Forths under test. Each turns the text of a program into an `Outcome`."""

import os
import re
import shlex
import shutil
import struct
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

import pyforth
from conformance.outcome import DIALECTS, Outcome

_DRIVER = (Path(__file__).parent / "driver.fs").read_text(encoding="utf-8")
_RECORD = re.compile(r"(.*)<<end>>(-?\d+) ;([-\d\s]*);([,\d\s]*)<<done>>", re.DOTALL)
_FLOAT_FORMATS = {4: "f", 8: "d"}
_OUTPUT_LIMIT = 16 << 20


class System(Protocol):
    def run(self, source: str) -> Outcome:
        """Run one program, as a file, in a system that has run nothing else."""


@dataclass(frozen=True)
class Pyforth:
    dialect: str
    jit: bool = True

    def __str__(self) -> str:
        return f"pyforth {self.dialect}" + ("" if self.jit else " (first tier only)")

    def run(self, source: str) -> Outcome:
        try:
            limits = pyforth.Limits(output=_OUTPUT_LIMIT)
            forth = pyforth.Forth(dialect=self.dialect, limits=limits, jit=self.jit)
            # Some messages name the file, and `Command` calls its first program so.
            result = forth.run(source, name="0.fs")
        # A bug in pyforth is one more difference to report, and must not end the whole run.
        except Exception as error:
            return Outcome(failure=f"Python raised {error!r}")
        output = _text(result.output_bytes)
        if result.ended:
            return Outcome(output, ended=True)
        if result.error is None:
            return Outcome(output, tuple(result.stack), tuple(map(repr, result.floats)))
        if result.error.kind == "throw" and result.error.code:
            return Outcome(output, throw=result.error.code)
        return Outcome(output, failure=f"{result.error.kind}: {result.error.word or ''}")


@dataclass(frozen=True)
class Command:
    """A Forth that loads the file named in place of `{}`, or else after its last argument."""

    argv: tuple[str, ...]
    timeout: float = 10
    prelude: str = ""
    """Forth that runs before the first program."""

    @classmethod
    def parse(cls, command: str) -> Self:
        program, *arguments = shlex.split(command) or [""]
        found = shutil.which(program)
        if found is None:
            raise ValueError(f"cannot run {program!r}: install it, or give its full path")
        # Programs run in a scratch folder, where a relative path would mean something else.
        return cls((os.path.abspath(found), *arguments))

    def __str__(self) -> str:
        return shlex.join((Path(self.argv[0]).name, *self.argv[1:]))

    def gforth_version(self) -> str:
        said = subprocess.run(
            [self.argv[0], "--version"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=self.timeout,
            check=False,
        ).stdout
        for dialect in DIALECTS:
            if _text(said).startswith(f"gforth {dialect}"):
                return _text(said).split()[1]
        raise ValueError(f"{self.argv[0]} is not gforth {' or '.join(DIALECTS)}")

    def gforth_dialect(self) -> str:
        return next(filter(self.gforth_version().startswith, DIALECTS))

    def run(self, source: str) -> Outcome:
        return self.run_together([source])[0]

    def run_together(self, sources: Sequence[str]) -> list[Outcome]:
        """Run programs in one process. Each sees what the earlier ones defined."""
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for number, source in enumerate(sources):
                (folder / f"{number}.fs").write_text(source + "\n", encoding="utf-8")
            calls = "".join(f's" {number}.fs" driver-run\n' for number in range(len(sources)))
            driver = f"{_DRIVER}: driver-main\n{calls}bye ;\n{self.prelude}\ndriver-main\n"
            (folder / "driver.fs").write_text(driver, encoding="utf-8")
            output, failure = self.load(folder, "driver.fs")
        outcomes = [_outcome(text, failure) for text in output.split("<<begin>>")[1:]]
        unreached = Outcome(failure=failure or "the driver did not reach this program")
        return outcomes + [unreached] * (len(sources) - len(outcomes))

    def load(
        self, folder: Path, name: str, stdin: bytes = b"", stderr: int = subprocess.DEVNULL
    ) -> tuple[str, str]:
        """Load a file in its folder. Gives the output, and why the process failed if it did."""
        argv = [name if part == "{}" else part for part in self.argv]
        with subprocess.Popen(
            argv if "{}" in self.argv else [*argv, name],
            cwd=folder,
            env=os.environ | {"HOME": str(folder), "LC_ALL": "C.UTF-8", "GFORTH_ENV": "off"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            bufsize=0,
        ) as process:
            assert process.stdin and process.stdout
            watchdog = threading.Timer(self.timeout, process.kill)
            watchdog.start()
            try:
                if stdin:
                    process.stdin.write(stdin)
                process.stdin.close()
                output = bytearray()
                while len(output) < _OUTPUT_LIMIT and (chunk := process.stdout.read(1 << 16)):
                    output += chunk
                if len(output) >= _OUTPUT_LIMIT:
                    return _text(output[:1000]), "endless output"
                status = process.wait()
                if watchdog.finished.is_set():
                    return _text(output), f"no answer in {self.timeout:g} s"
                return _text(output), f"exit status {status}" if status else ""
            finally:
                watchdog.cancel()
                process.kill()


def _text(output: bytes | bytearray) -> str:
    return output.decode(errors="backslashreplace")


def _outcome(text: str, failure: str) -> Outcome:
    """Read what the driver printed for one program."""
    record = _RECORD.match(text)
    if record is None:
        return Outcome(text, ended=not failure, failure=failure)
    output, throw, cells, floats = record.groups()
    if int(throw):
        return Outcome(output, throw=int(throw))
    stack = tuple(map(int, reversed(cells.split())))
    return Outcome(output, stack, tuple(map(_float, reversed(floats.split(",")[1:]))))


def _float(numbers: str) -> str:
    raw = bytes(map(int, numbers.split()))
    if len(raw) not in _FLOAT_FORMATS:
        return raw.hex()
    return repr(struct.unpack(_FLOAT_FORMATS[len(raw)], raw)[0])
