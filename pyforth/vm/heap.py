"""The allocator behind `allocate`, `free` and `resize`."""

from pyforth.vm.errors import DICTIONARY_OVERFLOW, INVALID_ADDRESS, Overrun, Throw
from pyforth.vm.memory import HEAP_BASE, HEAP_SIZE, Memory

_GAP = 16
"""Between blocks. Programs that overrun a block slightly get away with it in gforth too."""
_SEAL = b"\x71" * (_GAP // 2)
"""Stands before each block, where C's allocator keeps the size that `free` relies on."""
_RECORD_BYTES = 96
"""What the host keeps to know of a block."""
_HOPELESS = 2**40
"""No host would grant this much, so asking is the program's failure and not a limit."""


class Heap:
    """Blocks come in size classes, and a freed block waits for the next request of its class."""

    __slots__ = ("_free", "_memory", "_sizes", "closed")

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.closed = False
        self._sizes: dict[int, int] = {}
        self._free: dict[int, list[int]] = {}

    def copy(self, memory: Memory) -> "Heap":
        twin = Heap(memory)
        twin.closed = self.closed
        twin._sizes = self._sizes.copy()
        twin._free = {size: blocks[:] for size, blocks in self._free.items()}
        return twin

    def allocate(self, size: int) -> int:
        """The address of a new block, or 0 if there can be none so large."""
        if self.closed:
            raise Throw(DICTIONARY_OVERFLOW)
        if size >= _HOPELESS:
            return 0
        granule = max(16, 1 << size.bit_length() >> 4)
        size = max(granule, -(-size // granule) * granule)
        if waiting := self._free.get(size):
            address = waiting.pop()
        else:
            heap = self._memory.heap
            self._memory.require(size + _GAP + _RECORD_BYTES)
            if len(heap) + size + _GAP > HEAP_SIZE:
                return 0
            self._memory.elsewhere += _RECORD_BYTES
            address = HEAP_BASE + len(heap) + _GAP // 2
            heap += _SEAL + bytes(size + _GAP // 2)
        self._sizes[address] = size
        return address

    def keep(self, content: bytes) -> int:
        """The address of a new block that holds `content`."""
        address = self.allocate(len(content))
        self._memory.write(address, content)
        return address

    def size(self, address: int) -> int:
        if address not in self._sizes:
            raise Throw(INVALID_ADDRESS)
        return self._sizes[address]

    def free(self, address: int) -> None:
        if address:
            self._check_seals(address)
            self._free.setdefault(self.size(address), []).append(address)
            del self._sizes[address]

    def _check_seals(self, address: int) -> None:
        """Those before and after a block. gforth would abort here, or corrupt its heap."""
        for seal in (address - len(_SEAL), address + self.size(address) + _GAP // 2):
            found = self._memory.heap[seal - HEAP_BASE : seal - HEAP_BASE + len(_SEAL)]
            if found and found != _SEAL:
                raise Overrun(seal, 0, seal)

    def resize(self, address: int, size: int) -> int:
        """The block's new address, or 0 if it could not grow and is unchanged."""
        held = self.size(address) if address else 0
        if address and size <= held:
            return address
        moved = self.allocate(size)
        if moved:
            self._memory.write(moved, self._memory.read(address, held))
            self.free(address)
        return moved
