"""One Forth: a processor with its memory, input and dictionary, as words see it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL, MASK, aligned
from pyforth.vm.compiler import Compiler
from pyforth.vm.dialect import Dialect
from pyforth.vm.dictionary import Dictionary, Word
from pyforth.vm.errors import Throw
from pyforth.vm.heap import Heap
from pyforth.vm.host import Host
from pyforth.vm.instructions import Routine
from pyforth.vm.journal import Journal
from pyforth.vm.limits import Limits
from pyforth.vm.lineage import SecondTier
from pyforth.vm.memory import DATA_BASE, FILLER, INPUT_WINDOW, STACK_WINDOWS, Memory
from pyforth.vm.notes import Notes
from pyforth.vm.op import Op
from pyforth.vm.processor import Processor
from pyforth.vm.source import LINE, TOKEN, File, Source
from pyforth.vm.system import BASE, STATE, TO_IN, get_cell, put_cell

if TYPE_CHECKING:
    from pyforth.outer.tracing import Tracer

_IN = TO_IN.offset
EMIT_STEPS = 4
"""An instruction takes far more of the host's memory than of data space, so steps bound that."""
HEADER = 4 * CELL
"""Bytes in a header, besides the name."""
_SHORT_NAME = 64
"""A name up to this length is part of what any word weighs."""
_NO_SOURCE = Source("", 0)


class Machine(Processor):
    __slots__ = (
        "allocator",
        "compiler",
        "contents",
        "data",
        "dictionary",
        "files",
        "heap",
        "host",
        "interpreter",
        "journal",
        "memory",
        "notes",
        "second_tier",
        "source",
        "tracer",
    )

    def __init__(
        self,
        dialect: Dialect,
        limits: Limits,
        memory: Memory,
        dictionary: Dictionary,
        pause: Callable[[], object] | None,
    ) -> None:
        Processor.__init__(self, dialect, limits, pause)
        self.memory, self.data, self.heap = memory, memory.data, memory.heap
        self.allocator = Heap(memory)
        self.dictionary = dictionary
        self.compiler = Compiler()
        self.host = _SANDBOX
        self.journal: Journal | None = None
        """This run's, once there is something to put in it."""
        self.tracer: Tracer | None = None
        self.second_tier: Callable[[], SecondTier] | None = None
        """Makes the second tier, if the machine is to have one."""
        self.source = _NO_SOURCE
        self.interpreter: Callable[[Machine, bool, bool], Routine] | None = None
        """Takes over from the fast text interpreter, once the program can have changed a hook."""

        self.notes = Notes()
        self.notes.memory = memory
        self.contents: dict[bytes, bytearray] = {}
        """The files, by name."""
        self.files: dict[int, File] = {}

    def fork(self, limits: Limits) -> "Machine":
        memory = self.memory.copy(limits.memory)
        twin = Machine(self.dialect, limits, memory, self.dictionary.copy(memory), self.pause)
        if self.heap or self.allocator.closed:
            twin.allocator = self.allocator.copy(memory)
        self.compiler.copy_to(twin.compiler)
        twin.second_tier = self.second_tier
        twin.notes.update(self.notes)
        twin.interpreter = self.interpreter
        if self.s or self.r or self.f or self.l or self.g:
            twin.s, twin.r, twin.f = self.s[:], self.r[:], self.f[:]
            twin.l, twin.g = self.l[:], self.g[:]
        if self.memory.stacks:
            stacks = (twin.s, twin.r, twin.f, twin.l, twin.g)
            memory.stacks = dict(zip(self.memory.stacks, stacks, strict=True))
        if self.contents or self.files:
            originals = [*self.contents.values(), *(file.content for file in self.files.values())]
            copies = {id(content): content[:] for content in originals}
            twin.contents = {name: copies[id(content)] for name, content in self.contents.items()}
            twin.files = {
                fid: File(copies[id(file.content)], file.mode, file.position)
                for fid, file in self.files.items()
            }
        return twin

    def reset(self) -> None:
        """Be as after an error at the prompt: interpreting, with empty stacks."""
        for stack in (self.s, self.r, self.f, self.l, self.g):
            stack.clear()
        STATE.set(self.data, 0)
        self.compiler = Compiler()

    def warn(self, text: str) -> None:
        if self.host.attended:
            self.host.report(text)
        else:
            self.journal = self.journal or Journal()
            self.journal.warn(text)

    def log(self, line: object) -> None:
        """Add a line to the trace."""
        if self.host.attended:
            self.host.report(str(line))
        else:
            self.journal = self.journal or Journal()
            self.journal.log(line)

    # Memory

    def read(self, address: int, size: int) -> bytes:
        """Bytes from memory, charged by their number."""
        content = self.memory.read(address, size & MASK)
        self.charge(1 + (size >> 5))
        return content

    def write(self, address: int, content: bytes) -> None:
        self.charge(1 + (len(content) >> 5))
        self.memory.write(address, content)

    def pop_string(self) -> bytes:
        return self.read(*self.pop_many(2))

    def push_string(self, text: bytes) -> None:
        """Push a copy of `text` in a new heap block."""
        self.charge(2 + (len(text) >> 5))
        self.push(self.allocator.keep(text), len(text))

    def append(self, content: bytes) -> int:
        """Add bytes to the dictionary, and give their address."""
        address = self.dictionary.here
        self.dictionary.advance(len(content))
        self.write(address, content)
        return address

    def comma(self, *cells: int) -> None:
        self.append(b"".join([cell.to_bytes(CELL, "little", signed=True) for cell in cells]))

    def align(self, size: int = CELL) -> None:
        """Like gforth, fill the gap with blanks."""
        dictionary = self.dictionary
        if gap := -dictionary.here % size:
            self.memory.write(dictionary.here, b" " * gap)
            dictionary.advance(gap)

    @property
    def base(self) -> int:
        return get_cell(self.data, BASE.offset)[0]

    @property
    def compiling(self) -> bool:
        return get_cell(self.data, STATE.offset)[0] != 0

    # Input

    def enter_source(self, source: Source) -> None:
        source.outer, source.outer_in = self.source, TO_IN.get(self.data)
        source.depth = self.source.depth + (source.file is not None)
        self.source = source
        TO_IN.set(self.data, 0)

    def leave_source(self, source: Source) -> None:
        self.source = source.outer or _NO_SOURCE
        TO_IN.set(self.data, source.outer_in)

    def refill(self) -> bool:
        """Read the next line of the current source, if it has one."""
        source = self.source
        file = source.file
        if file is None:
            return False
        if file.position >= len(file.content):
            if not source.waits or not (typed := self.host.read_line()):
                return False
            file.content, file.position = bytearray(typed), 0
        match = LINE.match(file.content, file.position)
        assert match
        source.line_position, file.position = match.span()
        line = match[1]
        size = len(line)
        self.fuel -= 2 + (size >> 5)
        if self.fuel < self.alarm:
            self.ring()
        if size >= len(source.buffer):
            window = INPUT_WINDOW + source.depth
            source.buffer, source.address = self.memory.window(window, size + 1), window << 32
        source.end, source.token = size, (0, 0)
        source.line += 1
        source.buffer[:size] = line
        if self.compiler.colon:
            self.dictionary.mark_line(source.name, source.line)
        put_cell(self.data, _IN, 0)
        return True

    def parse_position(self) -> int:
        """Where in the source's buffer parsing goes on."""
        source = self.source
        return min(source.start + (get_cell(self.data, _IN)[0] & MASK), source.end)

    def parse_to(self, position: int) -> None:
        """Go on parsing from this place in the source's buffer."""
        source = self.source
        self.charge(1 + (max(position - self.parse_position(), 0) >> 5))
        put_cell(self.data, _IN, min(position, source.end) - source.start)

    def parse_name(self) -> bytes:
        """The next name on the line, or nothing."""
        source, data = self.source, self.data
        start, end = source.start, source.end
        position = start + get_cell(data, _IN)[0]
        if position > end or position < start:
            position = end
        match = TOKEN.match(source.buffer, position, end)
        assert match
        source.token = span = match.span(1)
        stop = span[1]
        put_cell(data, _IN, stop - start + 1 if stop < end else end - start)
        self.fuel -= 2 + (stop - position >> 4)
        if self.fuel < self.alarm:
            self.ring()
        return match[1]

    def parse(self, delimiter: int) -> bytes:
        """The text up to the delimiter or the end of the line."""
        source, position = self.source, self.parse_position()
        stop = source.buffer.find(delimiter, position, source.end)
        if stop < 0:
            stop = source.end
        self.charge(1 + (stop - position >> 5))
        put_cell(self.data, _IN, stop - source.start + (stop < source.end))
        return bytes(source.buffer[position:stop])

    def require_name(self) -> bytes:
        name = self.parse_name()
        if not name:
            raise Throw(errors.NO_NAME)
        return name

    # Words

    def lookup(self, name: bytes) -> Word | None:
        """The word that a name just parsed stands for, be it banned or not."""
        word, trust = self.dictionary.find(name), self.source.trusted
        return trust.vet(name.lower(), word, self.source) if trust else word

    def require_word(self, name: bytes) -> Word:
        word = self.lookup(name)
        if word is None:
            raise Throw(errors.UNDEFINED_WORD)
        return allowed(word)

    def parse_word(self) -> Word:
        return self.require_word(self.require_name())

    def header(self, name: bytes) -> int:
        """Reserve a new word's header. Gives its token; its body starts at `here`."""
        self.charge(8 + (len(self.dictionary.search) >> 2))
        dictionary = self.dictionary
        if dictionary.here % CELL:
            self.align()
        dictionary.reserve(aligned(len(name)) + HEADER)
        dictionary.fence()
        image = _header_image(name, self.dialect)
        end = dictionary.here - DATA_BASE
        self.data[end - len(image) : end] = image
        if len(name) > _SHORT_NAME:
            self.memory.hold(2 * len(name))
        return dictionary.here - self.dialect.body_offset

    def next_name(self) -> bytes:
        """The name for a new word: from `nextname` or `noname`, or else the input."""
        name: bytes | None = self.notes.pop("nextname", None) if self.notes else None
        return self.require_name() if name is None else name

    def define(self, op: Op, kind: str, operand: Any = None, **fields: Any) -> Word:
        """Define a word that runs `op` on `operand`, or else on the address of its body."""
        name = self.next_name()
        token = self.header(name)
        dictionary = self.dictionary
        operand = dictionary.here if operand is None else operand
        word = Word(
            name, token, token, op, operand, kind, False, False, None, None, dictionary.current
        )
        if fields:
            word = word._replace(**fields)
        dictionary.record(word)
        if kind != ":":
            self.reveal(word)
        return word

    def reveal(self, word: Word) -> None:
        """Let a new word be found."""
        warnings.revealing(self, word)
        self.dictionary.reveal(word)

    def define_on_heap(
        self, op: Op, operand: Any, kind: str, name: bytes = b"", wordlist: int = 0
    ) -> Word:
        """A word that takes no data space. Its body is two cells."""
        self.dictionary.weigh()
        self.memory.hold(2 * len(name))
        token = self.allocator.allocate(2 * CELL)
        word = Word(name, token, token, op, operand, kind, wordlist=wordlist)
        self.dictionary.words[token] = word
        self.dictionary.reveal(word)
        return word

    def expose_stacks(self) -> None:
        """From now on the stacks have addresses, so compiled code cannot keep them in variables."""
        if not self.memory.stacks:
            self.code_changed(0)
            stacks = (self.s, self.r, self.f, self.l, self.g)
            self.memory.stacks = dict(zip(STACK_WINDOWS, stacks, strict=True))

    def amend_latest(self, **fields: Any) -> None:
        latest = self.dictionary.latest
        if latest is None:
            raise Throw(errors.INVALID_ADDRESS)
        self.charge(4)
        word = latest._replace(**fields)
        self.dictionary.record(word)
        self.code_changed()

    def rename(self, word: Word, name: bytes) -> None:
        """Define another name for a word."""
        alias = word._replace(name=name, nt=self.header(name), wordlist=self.dictionary.current)
        self.dictionary.record(alias)
        self.reveal(alias)

    def emit(self, op: Op, operand: Any = None) -> None:
        self.charge(EMIT_STEPS)
        self.dictionary.emit(op, operand)

    def compile_word(self, word: Word) -> None:
        self.charge(EMIT_STEPS)
        if word.inline:
            word.inline(self, word)
        else:
            self.dictionary.emit(word.op, word.operand)

    def code_changed(self, start: int | None = None) -> None:
        """Call when a word changes meaning, and before code from `start` on is overwritten."""
        self.dictionary.changed()
        if start is not None:
            self.dictionary.unfuse(start)


def _header_image(name: bytes, dialect: Dialect) -> bytes:
    """What a program that reads just outside a buffer would find in gforth, addresses aside."""
    room, length = aligned(len(name)), len(name).to_bytes(CELL, "little")
    if dialect.body_offset:
        return FILLER + length[:-1] + b"\x80" + name.ljust(room) + FILLER + bytes(CELL)
    return name.rjust(room) + length + 3 * FILLER


def allowed(word: Word) -> Word:
    """Stop the run if a lookup has met a ban."""
    if word.kind == "banned":
        raise errors.banned(word.name)
    return word


def standing_in_for(vm: Machine, name: bytes) -> None:
    """Stop the run if a piece of syntax is banned, or the word whose job it does."""
    if not vm.source.trusted and (ban := vm.dictionary.banned.get(name)):
        allowed(ban)


_SANDBOX = Host()
