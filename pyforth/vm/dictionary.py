"""Words, word lists and compiled code.

Headers and code take up data space, so addresses look as they do in gforth, but their content is
held here. The built-in words are shared by all machines and never change.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from pyforth.vm.cells import CELL
from pyforth.vm.errors import DICTIONARY_OVERFLOW, INVALID_ADDRESS, Throw
from pyforth.vm.lineage import Lineage
from pyforth.vm.memory import DATA_BASE, Memory
from pyforth.vm.op import Handler, Instruction, Op

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

FORTH, ROOT, ENVIRONMENT, MACROS, LOCALES = range(0x2000, 0x20A0, 0x20)
"""The word lists that exist from the start."""

# Bans under these names, which no word can have, are on syntax.
NUMBER_LITERALS = b"number literals"
COMPILED_IS = b"is in a definition"
LOCAL_BUFFERS = b"local buffers"

_INSTRUCTION_BYTES, _WORD_BYTES, _LIST_BYTES, _LINE_BYTES = 240, 560, 320, 160
"""What the host keeps for each of these, rounded up."""
_UNWEIGHED = 1024
"""Data space that may be filled between two looks at the memory limit."""


class Word(NamedTuple):
    name: bytes
    nt: int
    """The name token: the key of this entry."""
    xt: int
    """The execution token. It is the name token, except in an alias."""
    op: Op
    operand: Any
    """Executing the word runs this instruction, and compiling it lays the instruction down."""
    kind: str = ""
    """What defined it, for `to` and `see`."""
    immediate: bool = False
    compile_only: bool = False
    inline: "Callable[[Machine, Word], None] | None" = None
    """Compiles the word, if its own instruction will not do."""
    compilation: "Word | None" = None
    """Executed in place of compiling the word, as for `s"`."""
    wordlist: int = 0
    caution: str = ""
    """What a warning says of the word, after its name, whenever a program uses it."""


class Builtins(NamedTuple):
    """The words that a machine starts with."""

    lists: dict[int, dict[bytes, Word]]
    by_token: dict[int, Word]

    def find(self, folded: bytes) -> Word | None:
        return self.lists[FORTH].get(folded)


class Bans(NamedTuple):
    """Stand-ins that hide built-in words."""

    by_name: dict[bytes, Word]
    by_token: dict[int, Word]
    """Tokens are easy to guess, so a guess must not get round a ban."""


class Dictionary:
    __slots__ = (
        "_fenced",
        "_searched",
        "_weight",
        "banned",
        "builtins",
        "checkpoint",
        "code",
        "compiled",
        "current",
        "epoch",
        "exact",
        "fused",
        "here",
        "hidden",
        "latest",
        "lineage",
        "lines",
        "lists",
        "memory",
        "order",
        "phrases",
        "search",
        "shown",
        "top",
        "words",
    )

    def __init__(self, builtins: Builtins, bans: Bans, memory: Memory, room: int) -> None:
        self.builtins = builtins
        self.banned, self.hidden = bans
        self.memory = memory
        self.here = here = DATA_BASE + len(memory.data)
        self.top = here + room
        self.checkpoint = here + _UNWEIGHED
        """When `here` reaches this address, it is time to `weigh`."""
        self._weight = 0
        self._fenced = here
        """From this address up to `here` lie headers and code that have no fence yet."""
        self.lines: dict[int, tuple[str, int]] = {}
        """The file and line of the code from each address on, lowest first."""
        self.code: dict[int, Instruction] = {}
        self.compiled: frozenset[int] = frozenset()
        """The addresses whose handler is a compiled region. Regions hold no state."""
        self.phrases: frozenset[int] = frozenset()
        """The addresses whose handler also runs the next few instructions."""
        self.fused = DATA_BASE
        """The phrases rest on the code under this address."""
        self.epoch = 0
        """Counts the changes to code, and to what tokens mean, other than additions."""
        self.lineage = Lineage(None)
        self.words: dict[int, Word] = {}
        """The program's words by name token, oldest first, whether or not they can be found."""
        self.shown: dict[int, None] = {}
        """The name tokens of those that have been revealed, in that order."""
        self.lists: dict[int, dict[bytes, Word]] = {wid: {} for wid in builtins.lists}
        self.exact: frozenset[int] = frozenset()
        """The lists in which letter case matters."""
        self.current = FORTH
        self.latest: Word | None = None
        self.set_order((FORTH, FORTH, ROOT))

    def copy(self, memory: Memory) -> "Dictionary":
        twin = Dictionary.__new__(Dictionary)
        twin.memory, twin._fenced, twin.lines = memory, self._fenced, self.lines.copy()
        twin.checkpoint, twin._weight = self.checkpoint, self._weight
        twin.builtins, twin.banned, twin.here = self.builtins, self.banned, self.here
        twin.hidden, twin.compiled, twin.top = self.hidden, self.compiled, self.top
        twin.exact, twin.current, twin.latest = self.exact, self.current, self.latest
        twin.code, twin.words, twin.shown = self.code.copy(), self.words.copy(), self.shown.copy()
        twin.phrases, twin.fused = self.phrases, self.fused
        twin.lists = {wid: names.copy() for wid, names in self.lists.items()}
        twin.order, twin._searched, twin.search = self.order, self._searched, self.search[:]
        for index, wid in self._searched:
            twin.search[index] = (twin.lists[wid], wid in self.exact)
        twin.epoch, twin.lineage = self.epoch, self.kin()
        twin.lineage.forked = True
        if regions := twin.lineage.regions:
            twin.code.update(regions)
            twin.compiled = twin.compiled.union(regions)
        return twin

    def kin(self) -> Lineage:
        """The lineage of the machines that have this code."""
        signature = (self.epoch, len(self.code), len(self.words))
        if self.lineage.signature != signature:
            self.lineage = Lineage(signature, None if self.lineage.forked else self.lineage.jit)
        return self.lineage

    def changed(self) -> None:
        self.epoch += 1
        if self.compiled:
            self.uninstall()

    def set_order(self, order: tuple[int, ...]) -> None:
        """`order` has the first list to be searched first."""
        search: list[tuple[dict[bytes, Word], bool]] = []
        searched = []
        for wid in dict.fromkeys(order):
            searched.append((len(search), wid))
            search += self.tables(wid)
        self.search, self.order = search, order
        self._searched = searched
        """Where in `search` the program's own part of each list is."""

    def tables(self, wid: int) -> list[tuple[dict[bytes, Word], bool]]:
        """Where a list's names are, newest first, each with whether letter case matters."""
        if wid not in self.lists:
            raise Throw(INVALID_ADDRESS)
        own = (self.lists[wid], wid in self.exact)
        if wid not in self.builtins.lists:
            return [own]
        base = (self.builtins.lists[wid], False)
        if not self.banned:
            return [own, base]
        if wid == FORTH:
            return [own, (self.banned, False), base]
        return [own, ({n: self.banned[n] for n in base[0] if n in self.banned}, False), base]

    def find(self, name: bytes) -> Word | None:
        folded = name.lower()
        for names, exact in self.search:
            word = names.get(name if exact else folded)
            if word is not None:
                return word
        return None

    def find_in(self, wid: int, name: bytes) -> Word | None:
        for names, exact in self.tables(wid):
            if word := names.get(name if exact else name.lower()):
                return word
        return None

    def known(self, token: int) -> Word | None:
        return self.words.get(token) or self.hidden.get(token) or self.builtins.by_token.get(token)

    def word_at(self, token: int) -> Word:
        word = self.words.get(token) or self.hidden.get(token) or self.builtins.by_token.get(token)
        if word is None:
            raise Throw(INVALID_ADDRESS)
        return word

    def expose(self, word: Word) -> Word:
        """Let the tokens of a word work, now that it has been reached by an allowed name."""
        if word.xt in self.hidden or word.nt in self.hidden:
            self.hidden = {t: ban for t, ban in self.hidden.items() if t not in (word.xt, word.nt)}
            self.epoch += 1
        return word

    def advance(self, size: int) -> None:
        """Add this many bytes of data, or give back data space."""
        here = self.here + size
        if not DATA_BASE <= here <= self.top:
            raise Throw(DICTIONARY_OVERFLOW)
        if size < 0:
            self._retreat(here)
            self.changed()
            return
        if self._fenced < self.here:
            self.fence()
        self.here = self._fenced = here

    def reserve(self, size: int) -> None:
        """Add this many bytes of header or code."""
        if self.here + size > self.top:
            raise Throw(DICTIONARY_OVERFLOW)
        if self.here >= self.checkpoint:
            self.weigh()
        self.here += size

    def fence(self) -> None:
        """Forbid stores into the headers and code that have been laid down."""
        if self._fenced < self.here:
            self.memory.fence(self._fenced, self.here)
            self._fenced = self.here

    def is_data(self, address: int) -> bool:
        """Whether this cell has been laid down as data."""
        fences, offset = self.memory.fences, address - DATA_BASE
        return address + CELL <= self._fenced and 0 <= offset < len(fences) and not fences[offset]

    def _retreat(self, here: int) -> None:
        self.unfuse(here)
        self.memory.unfence(here, self.here)
        self._fenced = min(self._fenced, here) if here < self.here else here
        self.here = self.checkpoint = here
        while self.lines and next(reversed(self.lines)) > here:
            self.lines.popitem()

    def mark_line(self, file: str, line: int) -> None:
        """Note where the code from here on comes from."""
        if self.here >= self.checkpoint:
            self.weigh()
        self.lines[self.here] = file, line

    def weigh(self) -> None:
        """Count definitions towards the memory limit. They take far more than their data space."""
        weight = (
            _INSTRUCTION_BYTES * len(self.code)
            + _WORD_BYTES * len(self.words)
            + _LIST_BYTES * len(self.lists)
            + _LINE_BYTES * len(self.lines)
        )
        self.memory.hold(weight - self._weight)
        self._weight, self.checkpoint = weight, min(self.here + _UNWEIGHED, self.top)

    def emit(self, op: Op, operand: Any = None) -> None:
        address = self.here
        if address >= self.checkpoint:
            if address >= self.top:
                raise Throw(DICTIONARY_OVERFLOW)
            self.weigh()
        self.here = following = address + op.size
        self.code[address] = (op.run, operand, following, op)

    def instruction_at(self, address: int) -> tuple[Op, Any, int]:
        """The operation that was compiled here, its operand, and the next address."""
        _, operand, following, op = self.code[address]
        return op, operand, following

    def install(self, address: int, region: Handler) -> None:
        self.code[address] = (region, *self.code[address][1:])
        self.compiled |= {address}

    def uninstall(self) -> None:
        """Take out all compiled regions."""
        self._make_plain(self.compiled)
        self.compiled = frozenset()

    def fuse(self, phrases: dict[int, Instruction]) -> None:
        # In this order, a fork that another thread makes meanwhile knows of every phrase it has.
        self.phrases, self.fused = self.phrases.union(phrases), self.here
        self.code.update(phrases)

    def unfuse(self, address: int) -> None:
        """Call before the code at this address is overwritten."""
        if address < self.fused:
            self._make_plain(self.phrases - self.compiled)
            self.phrases, self.fused = frozenset(), DATA_BASE

    def _make_plain(self, addresses: Iterable[int]) -> None:
        for address in addresses:
            op, operand, following = self.instruction_at(address)
            self.code[address] = (op.run, operand, following, op)

    def record(self, word: Word) -> None:
        """Add a word or change one, and make it the latest."""
        self.words[word.nt] = self.latest = word
        if word.nt in self.shown:
            self.reveal(word)

    def reveal(self, word: Word) -> None:
        if word.name and word.wordlist in self.lists:
            self.shown[word.nt] = None
            key = word.name if word.wordlist in self.exact else word.name.lower()
            self.lists[word.wordlist][key] = word

    def forget(self, here: int) -> None:
        """Remove all that was defined from this address on."""
        self._retreat(here)
        for address in [address for address in self.code if address >= here]:
            del self.code[address]
        self.words = {nt: word for nt, word in self.words.items() if nt < here}
        self.lists = {wid: {} for wid in self.lists if wid < here}
        shown, self.shown = self.shown, {}
        for nt in shown:
            if nt < here:
                self.reveal(self.words[nt])
        self.latest = next(reversed(self.words.values()), None)
        self.set_order(tuple(wid for wid in self.order if wid < here))
        self.weigh()
