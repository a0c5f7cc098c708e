"""The job that driver.fs reads, and the packets that it writes. Both are little-endian cells."""

import re
import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from importlib import resources
from typing import NamedTuple

from forth_env.grading.probe import CELL, Probe, encode
from forth_env.tasks.bans import NUMBER_LITERALS

# Comments are a third of the driver, and it is compiled for every submission.
_DRIVER = re.sub(
    rb"(?m)(^|\s)\\ .*$|^\\$|\s\( [^)]*\)",
    b"",
    resources.files(__package__).joinpath("driver.fs").read_bytes(),
)

_RECOGNIZERS = {
    "to": ("->", "rec-to"),
    "+to": ("+>", "rec-to"),
    "is": ("=>", "rec-to"),
    "action-of": ("@>", "rec-to"),
    "getenv": ("${", "rec-env"),
    's"': ('"', "rec-string"),
    "'": ("`", "rec-tick"),
}
"""For a word, the prefix that does its work in 0.7.9, and the recognizer behind that."""

_END, _ABSENT = -1, -2


class Tag(IntEnum):
    READY = 1
    LOADED = 2
    RETURNED = 3
    THREW = 4
    REFUSED = 5
    UNFINISHED = 6
    UNDEFINED = 7
    RETIRED = 8


class Packet(NamedTuple):
    tag: int
    printed: int
    """Bytes of output so far."""
    fields: list[bytes | None]

    def number(self, index: int) -> int:
        return int.from_bytes(self.fields[index] or b"", "little", signed=True)


def write_job(
    code: bytes, words: Sequence[str], refused: Sequence[str], probes: Sequence[Probe]
) -> bytes:
    """Without probes, the job loads the code and reports what that left."""
    names = [(index, word.lower()) for index, word in enumerate(refused)]
    stand_ins = [(index, *_RECOGNIZERS[name]) for index, name in names if name in _RECOGNIZERS]
    return b"".join(
        [
            _DRIVER,
            _indexed(names + [(index, recognizer) for index, _, recognizer in stand_ins]),
            _indexed([(index, prefix) for index, prefix, _ in stand_ins]),
            _cells(refused.index(NUMBER_LITERALS) if NUMBER_LITERALS in refused else -1),
            _cells(len(words)),
            *(_counted(encode(word)) for word in words),
            _counted(code),
            _cells(len(probes)),
            *map(_probe, probes),
        ]
    )


def _probe(probe: Probe) -> bytes:
    stack = [x for i, cell in enumerate(probe.cells) for x in (cell, -(i in probe.addresses))]
    peeks = [x for at, width, n in probe.peeks for x in (at, width, -1 if n is None else n)]
    parts = (
        probe.arena,
        _cells(*stack),
        struct.pack(f"<{len(probe.floats)}d", *probe.floats),
        _cells(*peeks),
        b"" if probe.snippet is None else encode(probe.snippet) + b"\n",
    )
    return b"".join(map(_counted, parts))


def _indexed(names: list[tuple[int, str]]) -> bytes:
    return _cells(len(names)) + b"".join(_cells(i) + _counted(encode(name)) for i, name in names)


def _cells(*cells: int) -> bytes:
    return struct.pack(f"<{len(cells)}q", *cells)


def _counted(data: bytes) -> bytes:
    return len(data).to_bytes(CELL, "little") + data + bytes(-len(data) % CELL)


def read_packets(data: bytes) -> Iterator[Packet]:
    """The whole packets at the start of `data`. gforth may have died in the middle of one."""
    at = 0
    try:
        while True:
            tag, printed, size = struct.unpack_from("<3q", data, at)
            at += 3 * CELL
            fields: list[bytes | None] = []
            while size != _END:
                fields.append(None if size == _ABSENT else data[at : at + size])
                at += max(size, 0) + CELL
                (size,) = struct.unpack_from("<q", data, at - CELL)
            yield Packet(tag, printed, fields)
    except (struct.error, OverflowError):
        return


def has_begun(packets: bytes) -> bool:
    """Whether the driver got as far as the submission."""
    first = next(read_packets(packets), None)
    return first is not None and first.tag == Tag.READY


EMPTY_JOB = write_job(b"", [], [], [])
"""A job that any working sandbox passes."""
