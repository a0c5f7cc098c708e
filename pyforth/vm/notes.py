"""State that one word set keeps, which counts towards the memory limit like all else."""

from typing import Any

from pyforth.vm.memory import Memory

_NOTE_BYTES, _ITEM_BYTES = 200, 64


class Notes(dict[object, Any]):
    """The values are immutable, since forks share them."""

    __slots__ = ("memory",)
    memory: Memory

    def __setitem__(self, key: object, value: Any) -> None:
        if key in self:
            self.memory.hold(_weight(value) - _weight(self[key]))
        else:
            self.memory.hold(_NOTE_BYTES + _weight(key) + _weight(value))
        super().__setitem__(key, value)

    def __delitem__(self, key: object) -> None:
        self.memory.hold(-_NOTE_BYTES - _weight(key) - _weight(super().pop(key)))

    def pop(self, key: object, default: Any = None) -> Any:
        if key not in self:
            return default
        value = self[key]
        del self[key]
        return value


def _weight(value: object) -> int:
    """Texts count in full, and collections by their items and the texts directly in them."""
    if isinstance(value, bytes):
        return len(value)
    if isinstance(value, tuple | frozenset):
        return sum(_ITEM_BYTES + (len(item) if isinstance(item, bytes) else 0) for item in value)
    return 0
