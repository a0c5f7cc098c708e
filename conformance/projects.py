"""Loading each file of someone else's project on gforth and on pyforth, to compare what it prints.

gforth runs in bubblewrap: it has no network, and can write only to a copy of the project.
"""

import itertools
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.systems import Command

SUFFIXES = (".fs", ".fth", ".4th", ".fr", ".f", ".forth", ".frt")
PYFORTH = (sys.executable, "-c", "import pyforth.cli as c; raise SystemExit(c.main())")
_GFORTH_SECONDS = 5
_SYSTEM_FOLDERS = ("/usr", "/bin", "/lib", "/lib64")


@dataclass(frozen=True)
class Run:
    """A file that gforth loads without an error, printing the same text each time."""

    file: Path
    printed: bool
    difference: str
    """Empty if pyforth agrees."""


def sources(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    files = sorted(path.relative_to(folder) for path in found if path.is_file())
    if not files:
        raise ValueError(f"{folder} holds no Forth files ({', '.join(SUFFIXES)})")
    return files


class _Copy:
    """A copy of a project, which is made again after a run has changed it."""

    def __init__(self, original: Path, place: Path) -> None:
        self._original, self.path = original, place
        self._pristine: object = None

    def _state(self) -> object:
        return {(path, path.lstat().st_mtime_ns) for path in self.path.rglob("*")}

    def load(self, forth: Command, start: Path, file: Path) -> tuple[str, str, str]:
        """The output, why the run failed if it did, and standard error."""
        if self._pristine is None or self._state() != self._pristine:
            shutil.rmtree(self.path, ignore_errors=True)
            ignored = shutil.ignore_patterns(".git")
            shutil.copytree(self._original, self.path, symlinks=True, ignore=ignored)
            self._pristine = self._state()
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
            name = str(file.relative_to(start))
            output, failure = forth.load(self.path / start, name, stderr=errors.fileno())
            errors.seek(0)
            return output, failure, errors.read(1 << 20)


def _confined(gforth: Command, scratch: Path) -> tuple[str, ...]:
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None:
        raise ValueError("other people's programs run only in bubblewrap; install it")
    visible = (*_SYSTEM_FOLDERS, str(Path(gforth.argv[0]).resolve().parents[1]))
    mounts = itertools.chain.from_iterable(("--ro-bind-try", path, path) for path in visible)
    return (
        *(bubblewrap, "--unshare-all", "--die-with-parent", "--new-session", *mounts),
        *("--dev", "/dev", "--tmpfs", "/tmp", "--bind", str(scratch), str(scratch), *gforth.argv),
    )


def compare(
    gforth: Command, folder: Path, files: Sequence[Path], before: str = "", seconds: float = 60
) -> Iterator[Run]:
    """Each file is loaded from its own folder or, if gforth fails there, from the project's."""
    job = (*(("-e", before) if before else ()), "{}", "-e", "bye")
    ours = Command((*PYFORTH, "--dialect", gforth.gforth_dialect(), *job), seconds)
    with tempfile.TemporaryDirectory() as scratch:
        copy = _Copy(folder, Path(scratch, "project"))
        theirs = Command((*_confined(gforth, copy.path), *job), _GFORTH_SECONDS)
        for file in files:
            if not (folder / file).is_file() or ".." in file.parts or file.is_absolute():
                raise ValueError(f"{folder} holds no file {file}; give its path inside the folder")
            for start in dict.fromkeys([file.parent, Path()]):
                expected, failure, _ = copy.load(theirs, start, file)
                if not failure:
                    if copy.load(theirs, start, file)[:2] == (expected, ""):
                        difference = _difference(expected, *copy.load(ours, start, file))
                        yield Run(file, bool(expected.strip()), difference)
                    break


def _difference(expected: str, output: str, failure: str, errors: str) -> str:
    if failure:
        lines = [line for line in errors.splitlines() if "warning:" not in line]
        marked = next((i for i, line in enumerate(lines) if ">>>" in line), None)
        return failure if marked is None else " | ".join(lines[max(marked - 1, 0) : marked + 1])
    pairs = itertools.zip_longest(expected.split("\n"), output.split("\n"))
    for number, (wanted, got) in enumerate(pairs, start=1):
        if wanted != got:
            return f"line {number}: gforth {wanted!r:.200}, pyforth {got!r:.200}"
    return ""
