"""The machine behind the command: out of the sandbox, with no limits unless asked."""

import os
import posixpath
from collections.abc import Iterator

from pyforth.forth import Forth, Result
from pyforth.help import add_help
from pyforth.outer.interpreter import read_source
from pyforth.terminal import Terminal, read
from pyforth.vm.instructions import Routine
from pyforth.vm.limits import Limits
from pyforth.vm.source import KEYBOARD_ID, File, Source

_QUIT = -56


class Console(Forth):
    """Shows output, warnings and errors as they come. `arguments` are the program's to take."""

    __slots__ = ("_saved", "_tracing", "terminal")

    def __init__(
        self, dialect: str, steps: int | None, jit: bool, trace: bool, arguments: list[bytes]
    ) -> None:
        super().__init__(dialect, Limits(steps=steps, memory=None, output=None), jit)
        vm = self._vm
        vm.host = self.terminal = Terminal(arguments, vm.take_output)
        vm.pause = self.terminal.flush
        add_help(vm)
        self._tracing = trace
        self._saved: dict[bytes, bytes | None] = {}

    def evaluate(self, code: bytes) -> Result:
        return self._shown(self._script(code, "*OS command line*"))

    def require(self, path: bytes) -> Result:
        """Interpret a file, unless that has been done. Raises OSError if it cannot be read."""
        notes, place = self._vm.notes, posixpath.normpath(path)
        done = notes.get("included", frozenset())
        content = b"" if place in done else bytes(self._vm.contents.get(place) or read(path))
        notes["included"] = done | {place}
        return self._shown(self._script(content, os.fsdecode(path)))

    def enter(self, line: bytes) -> Result:
        """Interpret a line that was typed at the prompt."""
        source = Source("*the terminal*", KEYBOARD_ID, File(bytearray(line + b"\n")))
        return self._shown(read_source(self._vm, source))

    def listen(self) -> Result:
        """Interpret standard input as it is needed, so that `accept` and `key` can share it."""
        source = Source("*standard input*", KEYBOARD_ID, File(bytearray()))
        source.waits = True
        return self._shown(read_source(self._vm, source))

    def interrupted(self) -> None:
        self._vm.reset()
        self.terminal.mid_line = True
        self.terminal.report("User interrupt")

    @property
    def status(self) -> int:
        """What the program has asked to exit with."""
        return int(self._vm.notes.get("status", 0))

    def names(self, prefix: str) -> list[str]:
        """The words in the search order that start so, and that pyforth can run."""
        dictionary, folded = self._vm.dictionary, os.fsencode(prefix).lower()
        keys = {key for names, _ in dictionary.search for key in names if key.startswith(folded)}
        words = filter(None, map(dictionary.find, keys))
        return sorted(os.fsdecode(word.name) for word in words if word.kind != "unsupported")

    def save_files(self) -> bool:
        """Make the real files what the program believes them to be. Gives whether all are."""
        saved = True
        for path, content in self._changes():
            # If a renamed file could not be written, it must stay under its old name.
            if content is None and not saved:
                break
            self._saved[path] = content
            try:
                if content is not None:
                    with open(path, "wb") as file:
                        file.write(content)
                elif os.path.lexists(path):
                    os.remove(path)
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                self.terminal.report(f"pyforth: cannot write {os.fsdecode(path)}: {cause}")
                saved = False
        return saved

    def _changes(self) -> Iterator[tuple[bytes, bytes | None]]:
        """The files to write, and then with None those to remove."""
        vm = self._vm
        for path, content in vm.contents.items():
            if self._saved.get(path) != bytes(content):
                yield path, bytes(content)
        deleted = [key[1] for key in vm.notes if isinstance(key, tuple) and key[0] == "deleted"]
        for path in dict.fromkeys([*deleted, *self._saved]):
            if path not in vm.contents and self._saved.get(path, b"") is not None:
                yield path, None

    def _shown(self, routine: Routine) -> Result:
        result = self._start(routine, trace=self._tracing)
        self.terminal.show(result.output_bytes)
        if result.error:
            self.terminal.report(result.error.message)
            if result.error.code == _QUIT and self._vm.dialect.survives_thrown_quit:
                return result._replace(error=None, ended="quit")
        return result
