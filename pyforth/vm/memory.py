"""The address space.

    BUILT_IN        the built-in words, where a fetch gives zero
    HEAP_BASE ...   `allocate`d blocks
    DATA_BASE ...   the system's variables, then the dictionary
    n << 32 ...     windows: the stacks, input buffers, and locals that have an address

Every part is a bytearray that grows when it is first touched, so a machine is cheap to make and
to copy. Nothing else has an address, and small numbers never are one.

Headers and code are fenced off. A store there would wreck gforth, so here it ends the run.
"""

import struct

from pyforth.vm.cells import CELL
from pyforth.vm.errors import INVALID_ADDRESS, Halt, Overrun, Throw
from pyforth.vm.limits import MAX_SOURCE

FIRST_TOKEN = 0x0100_0000
BUILT_IN = range(FIRST_TOKEN - 2**8, FIRST_TOKEN + 2**18)
"""Around the tokens of the built-in words. Programs peek into any word, to tell their own apart."""
HEAP_BASE = 0x0400_0000
DATA_BASE = 0x2000_0000
DATA_SIZE = 8 * 2**20
HEAP_SIZE = DATA_BASE - HEAP_BASE

STACK_WINDOW, RETURN_WINDOW, FLOAT_WINDOW, LOCALS_WINDOW, INPUT_WINDOW = range(0x7F00, 0x7F05)
CELL_LOCALS_WINDOW, FLOAT_LOCALS_WINDOW = 0x7EFE, 0x7EFF
STACK_WINDOWS = (STACK_WINDOW, RETURN_WINDOW, FLOAT_WINDOW, CELL_LOCALS_WINDOW, FLOAT_LOCALS_WINDOW)
STACK_SPAN = 2**16
"""A stack grows down from this offset in its window."""

NEAR_FENCE, FENCED = 1, 2
"""Marks for a byte of data space. A cell stored at a byte that is near would reach a fenced one."""

FILLER = (0x7F7E_7E7E_7E78).to_bytes(CELL, "little")
"""What a cell of code reads as. In gforth most are addresses, so a loop that reads past its array
finds large numbers there, not zeros."""
_NEAR_HEAP = 2**20
"""An access this close to the blocks is taken for an overrun, not for a wild address. gforth has
memory there, so what becomes of the program is luck."""
_HEAP_SLACK = 4096
"""A fetch this far past the last block finds zeros, as it mostly does in gforth."""
_GROWTH = 512
_OPEN, _NEAR, _FENCED = bytes([0]), bytes([NEAR_FENCE]), bytes([FENCED])


class Memory:
    __slots__ = (
        "_borrowed",
        "_fresh",
        "data",
        "elsewhere",
        "fences",
        "heap",
        "limit",
        "stacks",
        "windows",
    )

    def __init__(self, data: bytearray, limit: int | None, fences: bytearray | None = None) -> None:
        self.data = data
        self.fences = bytearray(len(data)) if fences is None else fences
        """A mark for each byte of `data`."""
        self._borrowed = fences is not None
        """Forks use the same `fences`, so it must be copied before it is changed."""
        self._fresh = _OPEN
        """The mark for data space that has not been touched yet."""
        self.heap = bytearray()
        self.windows: dict[int, bytearray] = {}
        self.stacks: dict[int, list[int] | list[float]] = {}
        """The stacks whose address the program has asked for, by window."""
        self.limit = limit
        self.elsewhere = 0
        """Bytes of all else that a program makes the host keep, such as files and code."""

    def copy(self, limit: int | None) -> "Memory":
        self._borrowed = True
        twin = Memory(self.data[:], limit, self.fences)
        twin.heap = self.heap[:]
        twin.windows = {number: buffer[:] for number, buffer in self.windows.items()}
        twin.elsewhere, twin._fresh = self.elsewhere, self._fresh
        return twin

    def require(self, size: int) -> None:
        """Stop the run unless `size` more bytes are within the limit."""
        used = len(self.data) + len(self.heap) + self.elsewhere
        if self.limit is not None and used + size > self.limit:
            raise Halt("limit", f"Memory limit of {self.limit} bytes exceeded")

    def hold(self, size: int) -> None:
        """Count this many more bytes towards the limit, or fewer if it is negative."""
        if size > 0:
            self.require(size)
        self.elsewhere += size

    def fence(self, start: int, end: int) -> None:
        """Forbid stores between these addresses, which are at least a cell apart."""
        start, end = start - DATA_BASE, end - DATA_BASE
        if end > len(self.data):
            self._grow_data(end)
        fences = self._own_fences() if self._borrowed else self.fences
        fences[start:end] = _FENCED * (end - start)
        self.data[start:end] = (FILLER * ((end - start) // CELL + 1))[: end - start]
        if start >= CELL and fences[start - 1] != FENCED:
            near = slice(start - CELL + 1, start)
            fences[near] = fences[near].replace(_OPEN, _NEAR)

    def lock(self, address: int, locked: bool) -> None:
        """Forbid or allow stores into a variable of the system, and keep what it holds."""
        start = address - DATA_BASE
        marks = _FENCED * CELL if locked else _OPEN + _NEAR * (CELL - 1)
        self._own_fences()[start : start + CELL] = marks

    def seal(self) -> None:
        """Forbid stores into data space and into the input buffers."""
        self.fences, self._borrowed = bytearray(_FENCED) * len(self.data), False
        self._fresh = _FENCED

    def unfence(self, start: int, end: int) -> None:
        start, end = start - DATA_BASE, min(end - DATA_BASE, len(self.data))
        if self.fences.find(FENCED, start, end) >= 0:
            fences = self._own_fences()
            fences[start:end] = bytes(end - start)
            near = slice(max(start - CELL + 1, 0), start)
            fences[near] = fences[near].replace(_NEAR, _OPEN)

    def _own_fences(self) -> bytearray:
        if self._borrowed:
            self.fences, self._borrowed = self.fences[:], False
        return self.fences

    def locate(self, address: int, size: int) -> tuple[bytearray, int]:
        """The buffer that holds these bytes, and their offset. It may be a copy, so only read."""
        if address >= DATA_BASE:
            offset = address - DATA_BASE
            if offset + size <= len(self.data):
                return self.data, offset
            if offset + size <= DATA_SIZE:
                self._grow_data(offset + size)
                return self.data, offset
            return self._locate_window(address >> 32, address & 0xFFFF_FFFF, size)
        offset = address - HEAP_BASE
        if 0 <= offset <= len(self.heap) - size:
            return self.heap, offset
        if self.heap and 0 <= offset <= len(self.heap) + _HEAP_SLACK - size:
            return self.heap[offset:].ljust(size, b"\0"), 0
        raise self._outside_heap(address, size, "fetch")

    def locate_target(self, address: int, size: int) -> tuple[bytearray, int]:
        """`locate`, for a store."""
        if address < DATA_BASE and not 0 <= address - HEAP_BASE <= len(self.heap) - size:
            raise self._outside_heap(address, size, "store")
        return self.locate(address, size)

    def _outside_heap(self, address: int, size: int, access: str) -> Overrun | Throw:
        end = HEAP_BASE + len(self.heap)
        if self.heap and HEAP_BASE - _NEAR_HEAP < address < end + _NEAR_HEAP - size:
            return Overrun(address, size, max(address, end), access)
        return Throw(INVALID_ADDRESS)

    def read(self, address: int, size: int) -> bytes:
        """`size` is unsigned here and below. Zero bytes may lie at any address."""
        if not size:
            return b""
        buffer, offset = self.locate(address, size)
        return bytes(buffer[offset : offset + size])

    def readable(self, address: int, size: int) -> int:
        """How many of these bytes lie before the first that has no address."""
        if 0 <= (offset := address - HEAP_BASE) < len(self.heap):
            return min(size, len(self.heap) - offset)
        try:
            if size:
                self.locate(address, size)
        except Throw:
            buffer, offset = self.locate(address, 1)
            return len(buffer) - offset
        return size

    def write(self, address: int, content: bytes) -> None:
        if not content:
            return
        buffer, offset = self.locate_target(address, len(content))
        end = offset + len(content)
        if buffer is self.data and (hit := self.fences.find(FENCED, offset, end)) >= 0:
            raise Overrun(address, len(content), DATA_BASE + hit)
        if self._fresh is _FENCED and address >> 32 >= INPUT_WINDOW:
            raise Overrun(address, len(content), address)
        buffer[offset:end] = content
        if address >> 32 in self.stacks:
            self._write_stack(address, len(content), buffer)

    def fetch(self, address: int) -> int:
        return int.from_bytes(self.read(address, CELL), "little", signed=True)

    def store(self, address: int, cell: int) -> None:
        self.write(address, cell.to_bytes(CELL, "little", signed=True))

    def window(self, number: int, size: int) -> bytearray:
        """A window's buffer, at least `size` bytes long."""
        buffer = self.windows.get(number)
        if buffer is None:
            buffer = self.windows[number] = bytearray()
        if size > len(buffer):
            self.elsewhere += self._grow(buffer, size + 64)
        return buffer

    def _grow_data(self, size: int) -> None:
        more = self._grow(self.data, min(size + _GROWTH, DATA_SIZE))
        self._own_fences().extend(self._fresh * more)

    def _grow(self, buffer: bytearray, size: int) -> int:
        more = size - len(buffer)
        self.require(more)
        buffer += bytes(more)
        return more

    def _locate_window(self, number: int, offset: int, size: int) -> tuple[bytearray, int]:
        if number in self.windows and offset + size <= MAX_SOURCE:
            return self.window(number, offset + size), offset
        if number in self.stacks and offset + size <= STACK_SPAN:
            stack = self.stacks[number]
            cells = [stack[i] if i < len(stack) else 0 for i in _stack_indexes(offset, size)]
            return bytearray(struct.pack(_layout(number, len(cells)), *cells)), offset % CELL
        raise Throw(INVALID_ADDRESS)

    def _write_stack(self, address: int, size: int, image: bytearray) -> None:
        stack = self.stacks[address >> 32]
        indexes = _stack_indexes(address & 0xFFFF_FFFF, size)
        cells = struct.unpack(_layout(address >> 32, len(indexes)), image)
        for index, cell in zip(indexes, cells, strict=True):
            if index < len(stack):
                stack[index] = cell


def _stack_indexes(offset: int, size: int) -> range:
    """Where the cells that hold these bytes are in a stack's list, lowest address first."""
    return range((STACK_SPAN - 1 - offset) // CELL, (STACK_SPAN - offset - size) // CELL - 1, -1)


def _layout(window: int, cells: int) -> str:
    return f"<{cells}{'d' if window in (FLOAT_WINDOW, FLOAT_LOCALS_WINDOW) else 'q'}"
