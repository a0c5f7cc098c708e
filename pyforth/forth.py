"""The public face of a machine."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from pyforth.image import bans, builtins
from pyforth.outer import report
from pyforth.outer.interpreter import read_source
from pyforth.outer.tracing import Tracer
from pyforth.outer.trust import Trust
from pyforth.vm import engine, errors, system
from pyforth.vm.cells import MASK, MAX_INT, MIN_INT, wrap
from pyforth.vm.dialect import dialect_named
from pyforth.vm.dictionary import Dictionary, Word
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.floors import FLOAT_FLOOR, STACK_FLOOR
from pyforth.vm.instructions import RESUME, Routine, enter
from pyforth.vm.journal import TRACE_LINES, Journal
from pyforth.vm.limits import MAX_SOURCE, Limits
from pyforth.vm.lineage import SecondTier
from pyforth.vm.machine import Machine
from pyforth.vm.memory import Memory
from pyforth.vm.source import File, Source

SCRIPT_ID = 0x3000
"""The `source-id` of the text given to `run`."""
_MOST_FUSED = 8000
"""Instructions. To make phrases of more at once would hold up the host."""


class Error(NamedTuple):
    kind: Literal["throw", "limit", "unsupported", "banned", "overrun"]
    code: int | None
    """The throw code, if the kind is "throw"."""
    message: str
    word: str | None = None
    """The word that is undefined, unsupported or banned."""


class Result(NamedTuple):
    stack: list[int]
    """Signed cells, bottom first. After an error, the stack as it was then."""
    floats: list[float]
    output_bytes: bytes
    steps: int
    error: Error | None
    ended: Literal["bye", "quit"] | None = None
    """The word that cut the run short, if one did. That is no error."""
    warnings: list[str] = []  # noqa: RUF012
    """What gforth would have warned of, each with its place."""
    trace: list[str] = []  # noqa: RUF012
    """The lines from `trace=`, `~~` and `dbg`."""

    @property
    def ok(self) -> bool:
        return self.error is None

    @property
    def output(self) -> str:
        return self.output_bytes.decode(errors="replace")


class Forth:
    """A Forth machine. Definitions, memory and stacks last from one run to the next.

    `banned` names built-in words whose use ends the run. It may also hold "is in a definition",
    "local buffers", and "number literals" or, say, "number literals except 0 1". `pause` is called
    every few milliseconds of a long run, so that the host can do something else meanwhile.
    """

    __slots__ = ("_fused", "_vm")

    def __init__(
        self,
        dialect: str = "0.7.9",
        limits: Limits = Limits(),  # noqa: B008
        jit: bool = True,
        *,
        banned: Iterable[str] = (),
        pause: Callable[[], object] | None = None,
    ) -> None:
        chosen = dialect_named(dialect)
        if isinstance(banned, str):
            raise TypeError("banned must be a list of names, not one string")
        words, stand_ins = builtins(dialect), bans(dialect, tuple(banned))
        memory = Memory(system.IMAGE[:], _checked(limits).memory, system.FENCES)
        for name, variable in system.LOCKED_WHEN_BANNED.items():
            if name in stand_ins.by_name:
                memory.lock(variable.address, True)
        dictionary = Dictionary(words, stand_ins, memory, chosen.room)
        dictionary.code.update(engine.ENTRY_CODE)
        self._vm = Machine(chosen, limits, memory, dictionary, pause)
        self._vm.second_tier = _second_tier if jit else None
        self._fused = 0
        """How many instructions it had when phrases were last made of them all."""

    def fork(self, limits: Limits | None = None) -> "Forth":
        """A machine in the same state, which shares nothing mutable with this one."""
        vm = self._vm
        # A machine that is forked again is being tested, and its code will run many more times.
        lineage, size = vm.dictionary.lineage, len(vm.dictionary.code)
        busy = lineage.forked or lineage.jit
        if busy and vm.second_tier and size != self._fused and size <= _MOST_FUSED:
            self._fused = size
            _fuse(vm)
        twin = Forth.__new__(Forth)
        twin._fused = self._fused
        twin._vm = vm.fork(vm.limits if limits is None else _checked(limits))
        return twin

    def run(
        self,
        source: str | bytes,
        stack: Iterable[int] = (),
        floats: Iterable[float] = (),
        name: str = "input",
        *,
        trace: bool | int = False,
    ) -> Result:
        """Push `stack` and `floats`, then interpret `source` as a file called `name`.

        An error empties the stacks and ends compilation, as at gforth's prompt. With `trace`, the
        result has a line for each word that ran: at most 200, or as many as `trace` says.
        """
        return self._start(self._script(source, name), stack, floats, trace)

    def run_trusted(
        self,
        source: str | bytes,
        words: Mapping[str, int],
        stack: Iterable[int] = (),
        floats: Iterable[float] = (),
        name: str = "test",
    ) -> Result:
        """Run the host's own source, such as a test, on a machine that a program has changed.

        Its names mean its own definitions, then `words` (names and their execution tokens), then
        the built-in words, banned or not. What the program looks up meanwhile is unaffected.
        """
        vm = self._vm
        try:
            named = {n.encode().lower(): vm.dictionary.word_at(xt) for n, xt in words.items()}
        except Throw:
            raise ValueError("words holds a number that is no execution token") from None
        return self._start(self._script(source, name, named), stack, floats)

    def find(self, name: str) -> int | None:
        """The execution token of a word that the program has defined. None for a built-in."""
        dictionary = self._vm.dictionary
        word = dictionary.find(name.encode(errors="replace"))
        return word.nt if word and word.nt in dictionary.words else None

    def execute(
        self,
        xt: int,
        stack: Iterable[int] = (),
        floats: Iterable[float] = (),
        *,
        trace: bool | int = False,
    ) -> Result:
        """Push `stack` and `floats`, then execute a word, with no input for it to parse."""
        return self._start(self._call(xt), stack, floats, trace)

    def set_floors(self, cells: int, floats: int) -> None:
        """Hide so many items at the bottom of each stack from `depth`, `.s` and `clearstack`."""
        STACK_FLOOR.lay(self._vm, cells)
        FLOAT_FLOOR.lay(self._vm, floats)

    def seal_dictionary(self) -> None:
        """From here on, a store into the dictionary, after it or into the input is an overrun."""
        self._vm.memory.seal()

    def stop_growth(self) -> None:
        """From here on, to define, compile or allocate anything is a dictionary overflow."""
        self._vm.allocator.closed = True
        dictionary = self._vm.dictionary
        dictionary.top = dictionary.checkpoint = dictionary.here

    def store(self, content: bytes) -> int:
        """Copy bytes into a new, aligned heap block, and give its address."""
        try:
            return self._vm.allocator.keep(content)
        except (Halt, Throw):
            raise ValueError(f"{len(content)} bytes do not fit in the memory limit") from None

    def fetch(self, address: int, length: int) -> bytes:
        try:
            return self._vm.memory.read(address, length & MASK)
        except (Halt, Throw):
            raise ValueError(f"{length} bytes at address {address} cannot be read") from None

    def reset(self) -> None:
        """Empty the stacks, end compilation, and set `base` to ten."""
        self._vm.reset()
        system.BASE.set(self._vm.data, 10)

    @property
    def compiling(self) -> bool:
        return self._vm.compiling

    @property
    def has_heap(self) -> bool:
        """Whether anything has been allocated outside the dictionary."""
        return bool(self._vm.heap)

    def _script(
        self, text: str | bytes, name: str, named: dict[bytes, Word] | None = None
    ) -> Routine:
        vm = self._vm
        content = text.encode(errors="replace") if isinstance(text, str) else text
        if len(content) > MAX_SOURCE:
            raise Halt("limit", f"Source is longer than the limit of {MAX_SOURCE} bytes")
        source = Source(name, SCRIPT_ID, File(bytearray(content)))
        if named is not None:
            source.trusted = Trust(content, named, vm.dictionary)
            for word, variable in system.LOCKED_WHEN_BANNED.items():
                if word in vm.dictionary.banned and word in content.lower().split():
                    vm.memory.lock(variable.address, False)
        yield from read_source(vm, source)

    def _call(self, xt: int) -> Routine:
        vm = self._vm
        if vm.tracer is None:
            address = enter(vm, xt, RESUME)
        else:
            word = vm.dictionary.word_at(xt)
            address = vm.tracer.execute(vm, word, word.name, RESUME)
        if address != RESUME:
            yield address

    def _start(
        self,
        routine: Routine,
        stack: Iterable[int] = (),
        floats: Iterable[float] = (),
        trace: bool | int = False,
    ) -> Result:
        vm = self._vm
        cells = [x if type(x) is int and MIN_INT <= x <= MAX_INT else _cell(x) for x in stack]
        reals = [*map(float, floats)]
        if trace:
            if not isinstance(trace, int) or trace < 0:
                raise ValueError(f"trace must be True or a number of lines, not {trace!r}")
            vm.journal, vm.tracer = Journal(TRACE_LINES if trace is True else trace), Tracer(vm)
        vm.s += cells
        vm.f += reals
        vm.refill_limits()
        budget = vm.fuel
        stopped = None
        try:
            engine.run(vm, routine)
        except engine.Stopped as caught:
            stopped = caught.with_traceback(None)
        finally:
            journal, vm.journal, vm.tracer = vm.journal, None, None
        warnings, lines = (journal.warnings, journal.trace()) if journal else ([], [])
        steps = budget - vm.fuel
        result = Result(vm.s[:], vm.f[:], vm.take_output(), steps, None, None, warnings, lines)
        return result if stopped is None else self._ended_early(result, stopped)

    def _ended_early(self, result: Result, stopped: engine.Stopped) -> Result:
        vm, cause = self._vm, stopped.cause
        if isinstance(cause, Halt) and (cause.kind == "bye" or cause.kind == "quit"):
            vm.reset()
            vm.s += result.stack
            vm.f += result.floats
            return result._replace(ended=cause.kind)
        message = report.describe(vm, stopped)
        vm.reset()
        if isinstance(cause, Halt):
            assert cause.kind != "bye" and cause.kind != "quit"
            return result._replace(error=Error(cause.kind, None, message, cause.word))
        word = report.last_name(stopped.source) if cause.code == errors.UNDEFINED_WORD else None
        return result._replace(error=Error("throw", cause.code, message, word or None))


def _second_tier() -> SecondTier:
    # Most runs are too short to need it, and should not wait for its import.
    from pyforth.jit import Jit

    return Jit()


def _fuse(vm: Machine) -> None:
    from pyforth.jit.phrases import fuse

    fuse(vm, sorted(vm.dictionary.code))


def _cell(value: int) -> int:
    if not isinstance(value, int):
        raise TypeError(f"a stack holds integers, not {value!r}; pass floats as floats=")
    if not MIN_INT <= value <= MASK:
        raise ValueError(f"{value} does not fit in a 64-bit cell")
    return value if value <= MAX_INT else wrap(value)


def _checked(limits: Limits) -> Limits:
    for limit in limits:
        if limit is not None and (not isinstance(limit, int) or limit < 0):
            raise ValueError(f"each limit must be a whole number or None, not {limit!r}")
    return limits
