"""The `pyforth` command: files and `-e` as in gforth, then a prompt."""

import os
import sys
from typing import NamedTuple

from pyforth.console import Console
from pyforth.forth import Result
from pyforth.vm.dialect import DIALECTS

USAGE = """usage: pyforth [OPTION]... [FILE | -e CODE | ARGUMENT]...

Interprets the files and the code in order, then standard input, unless `bye` has run.
As in gforth, a program takes the arguments that follow it with `next-arg`.

  -e, --evaluate CODE  interpret CODE
  --check              run nothing, but report the stack mistakes in each FILE and CODE
  --dialect D          behave like gforth 0.7.9 (the default) or 0.7.3
  --max-steps N        stop a file, a CODE or a line of input after N steps
  --no-jit             do not compile hot code to Python
  --trace              show each word with the stacks after it, on standard error
  --write              let the program write, rename and delete real files
  --version            print the version
  --                   leave all that follows to the program, even if it looks like an option
"""
_EVALUATE = (b"-e", b"--evaluate")
_SWITCHES = ("--check", "--no-jit", "--trace", "--write", "--version")
_INTERRUPTED = 130


class UsageError(Exception):
    pass


class _Options(NamedTuple):
    dialect: str
    steps: int | None
    switches: set[str]
    arguments: list[bytes]
    """The files, the code and the program's own arguments, which only running can tell apart."""


def _parse(arguments: list[str]) -> _Options:
    """argparse would lose the order of files and code, and takes `-1 .` for an option."""
    values = {"--dialect": "0.7.9", "--max-steps": ""}
    left: list[str] = []
    switches, rest = set(), iter(arguments)
    for argument in rest:
        name, equals, attached = (
            argument.partition("=") if argument[:2] == "--" else (argument, "", "")
        )
        if argument == "--":
            left += rest
        elif argument in _SWITCHES:
            switches.add(argument)
        elif name in values:
            if (value := attached if equals else next(rest, None)) is None:
                raise UsageError(f"{name} needs a value")
            values[name] = value
        else:
            left.append(argument)
            if os.fsencode(argument) in _EVALUATE and (code := next(rest, None)) is not None:
                left.append(code)
    dialect, steps = values.values()
    if dialect not in DIALECTS:
        raise UsageError(f"unknown dialect {dialect!r}; choose {' or '.join(DIALECTS)}")
    if steps and not steps.replace("_", "").isdecimal():
        raise UsageError(f"--max-steps needs a whole number, not {steps!r}")
    limit = int(steps.replace("_", "")) if steps else None
    return _Options(dialect, limit, switches, [*map(os.fsencode, left)])


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("forth-env")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _perform(console: Console, argument: bytes) -> Result:
    if argument.startswith(b"--evaluate="):
        return console.evaluate(argument.partition(b"=")[2])
    if argument in _EVALUATE:
        if (code := console.terminal.take_argument()) is None:
            raise UsageError(f"{argument.decode()} needs a value")
        return console.evaluate(code)
    if argument.startswith(b"-"):
        raise UsageError(f"unknown option {os.fsdecode(argument)}")
    return console.require(argument)


def _complete_names(console: Console) -> None:
    import readline

    matches: list[str] = []

    def complete(prefix: str, index: int) -> str | None:
        if index == 0:
            matches[:] = console.names(prefix)
        return matches[index] + " " if index < len(matches) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" \t\n")
    # Some Pythons are built with libedit, which has a syntax of its own.
    libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")


def _prompt(console: Console, writes: bool) -> int:
    _complete_names(console)
    print("pyforth. Type `help` for help, and `bye` to leave.")
    while True:
        try:
            if writes:
                console.save_files()
            result = console.enter(os.fsencode(input()))
        except EOFError:
            return 0
        except KeyboardInterrupt:
            console.interrupted()
            continue
        if result.ended == "bye":
            return console.status
        if result.ok:
            console.terminal.show(b" compiled\n" if console.compiling else b" ok\n")
        console.terminal.mid_line = False


def _work(console: Console, writes: bool) -> int:
    while (argument := console.terminal.take_argument()) is not None:
        try:
            result = _perform(console, argument)
        except BrokenPipeError:
            raise
        except OSError as error:
            console.terminal.report(
                f"pyforth: cannot read {os.fsdecode(argument)}: {error.strerror}"
            )
            return 1
        if not result.ok or result.ended == "bye":
            return console.status if result.ok else 1
        if result.ended == "quit":
            break
    if sys.stdin.isatty():
        return _prompt(console, writes)
    while (result := console.listen()).ended == "quit":
        pass
    return console.status if result.ok else 1


def _sources(arguments: list[bytes]) -> list[tuple[str, bytes | None]]:
    """Each file's name, or a name with its code."""
    sources: list[tuple[str, bytes | None]] = []
    for argument in (rest := iter(arguments)):
        if argument.startswith(b"--evaluate="):
            sources.append(("-e", argument.partition(b"=")[2]))
        elif argument in _EVALUATE:
            if (code := next(rest, None)) is None:
                raise UsageError(f"{argument.decode()} needs a value")
            sources.append(("-e", code))
        elif argument.startswith(b"-"):
            raise UsageError(f"unknown option {os.fsdecode(argument)}")
        else:
            sources.append((os.fsdecode(argument), None))
    if not sources:
        raise UsageError("--check needs a file")
    return sources


def _run(options: _Options) -> int:
    dialect, steps, switches, arguments = options
    if "--version" in switches:
        print(f"pyforth {_version()}, like gforth {dialect}")
        return 0
    if "--check" in switches:
        from pyforth.check.command import check

        return check(_sources(arguments), dialect)
    console = Console(dialect, steps, "--no-jit" not in switches, "--trace" in switches, arguments)
    writes = "--write" in switches
    try:
        status = _work(console, writes)
    finally:
        saved = not writes or console.save_files()
    return status or int(not saved)


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE, end="")
        return 0
    try:
        return _run(_parse(arguments))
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
