"""The `pyforth` command: files and `-e` as in gforth, then a prompt."""

import os
import sys
import time

from pyforth.forth import Forth, Result
from pyforth.outer.interpreter import read_source
from pyforth.vm.dialect import DIALECTS
from pyforth.vm.host import Host
from pyforth.vm.limits import MAX_SOURCE, Limits
from pyforth.vm.source import KEYBOARD_ID, File, Source

USAGE = """usage: pyforth [--dialect D] [--max-steps N] [FILE | -e CODE]...

Interprets the files and the code in order, then standard input, unless `bye` has run.

  -e, --evaluate CODE  interpret CODE
  --dialect D          behave like gforth 0.7.9 (the default) or 0.7.3
  --max-steps N        stop a file, a CODE or a line of input after N steps
  --no-jit             do not compile hot code to Python
"""
_INTERRUPTED = 130


class UsageError(Exception):
    pass


class _Terminal(Host):
    """The real keyboard, clock and standard error, and real files to read."""

    def __init__(self, dialect: str, steps: int | None, jit: bool) -> None:
        super().__init__()
        limits = Limits(steps=steps, memory=None, output=None)
        self.forth = Forth(dialect, limits, jit, pause=self.flush)
        self.forth._vm.host = self
        self.mid_line = False

    def show(self, text: bytes) -> None:
        if text:
            sys.stdout.buffer.write(text)
            self.mid_line = not text.endswith(b"\n")
        sys.stdout.buffer.flush()

    def flush(self) -> None:
        self.show(self.forth._vm.take_output())

    def run(self, source: bytes | None, name: str) -> Result:
        """Interpret this source, or else the keyboard's input to its end."""
        forth = self.forth
        if source is None:
            keyboard = read_source(forth._vm, Source(name, KEYBOARD_ID, File(bytearray())))
            result = forth._start(keyboard, (), ())
        else:
            result = forth.run(source, name=name)
        self.show(result.output_bytes)
        if result.error:
            self.warn(b"\n" * self.mid_line + result.error.message.encode() + b"\n")
        return result

    def is_terminal(self) -> bool:
        return sys.stdout.isatty()

    def environment(self, name: bytes) -> bytes | None:
        return os.environb.get(name)

    def read_file(self, path: bytes) -> bytes | None:
        try:
            return _read(path)
        except (OSError, ValueError):
            return None

    def read_line(self) -> bytes:
        self.flush()
        return sys.stdin.buffer.readline()

    def warn(self, text: bytes) -> None:
        self.flush()
        sys.stderr.buffer.write(text)
        sys.stderr.buffer.flush()

    def microseconds(self) -> int:
        return time.time_ns() // 1000

    def wait(self, milliseconds: int) -> None:
        self.flush()
        time.sleep(min(milliseconds, 2**40) / 1000)

    def status(self) -> int:
        return int(self.forth._vm.notes.get("status", 0))


def _read(path: bytes) -> bytes:
    with open(path, "rb") as file:
        return file.read(16 * MAX_SOURCE)


def _parse(arguments: list[str]) -> tuple[_Terminal, list[tuple[bool, str]]]:
    """The machine, and the jobs in order: each says whether it is code or a file's name.

    argparse would lose that order, and takes code such as `-1 .` for an option.
    """
    options = {"--dialect": "0.7.9", "--max-steps": ""}
    jit, jobs, rest = True, [], iter(arguments)
    for argument in rest:
        name, equals, attached = (
            argument.partition("=") if argument[:2] == "--" else (argument, "", "")
        )
        if name in ("-e", "--evaluate", *options):
            value = attached if equals else next(rest, None)
            if value is None:
                raise UsageError(f"{name} needs a value")
            if name in options:
                options[name] = value
            else:
                jobs.append((True, value))
        elif name == "--no-jit":
            jit = False
        elif name.startswith("-"):
            raise UsageError(f"unknown option {name}")
        else:
            jobs.append((False, argument))
    dialect, steps = options.values()
    if dialect not in DIALECTS:
        raise UsageError(f"unknown dialect {dialect!r}; choose {' or '.join(DIALECTS)}")
    try:
        return _Terminal(dialect, int(steps) if steps else None, jit), jobs
    except ValueError:
        raise UsageError(f"--max-steps needs a whole number, not {steps!r}") from None


def _prompt(terminal: _Terminal) -> int:
    import readline  # noqa: F401  Importing it gives input() editing and history.

    print("pyforth. Type `bye` to leave.")
    while True:
        try:
            result = terminal.run(os.fsencode(input()), "*the terminal*")
        except EOFError:
            return 0
        except KeyboardInterrupt:
            terminal.forth._vm.reset()
            terminal.warn(b"\nUser interrupt\n")
            continue
        if result.ended == "bye":
            return terminal.status()
        if result.ok:
            terminal.show(b" compiled\n" if terminal.forth.compiling else b" ok\n")
        terminal.mid_line = False


def _work(terminal: _Terminal, jobs: list[tuple[bool, str]]) -> int:
    for is_code, job in jobs:
        try:
            source = os.fsencode(job) if is_code else _read(os.fsencode(job))
        except OSError as error:
            print(f"pyforth: cannot read {job}: {error.strerror}", file=sys.stderr)
            return 1
        result = terminal.run(source, "*OS command line*" if is_code else job)
        if not result.ok or result.ended == "bye":
            return terminal.status() if result.ok else 1
        if result.ended == "quit":
            break
    if sys.stdin.isatty():
        return _prompt(terminal)
    # Piped input is read as the program asks for it, so `accept` and `key` can share it.
    while (result := terminal.run(None, "*standard input*")).ended == "quit":
        pass
    return terminal.status() if result.ok else 1


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE, end="")
        return 0
    try:
        return _work(*_parse(arguments))
    except UsageError as error:
        print(f"{USAGE.splitlines()[0]}\npyforth: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except MemoryError:
        print("pyforth: out of memory", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
