"""The job that the driver reads, and the packets that it writes. Both are little-endian cells."""

import functools
import re
import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from importlib import resources
from itertools import accumulate
from typing import NamedTuple

from forth_env.grading.forbidden import FORBIDDEN_WORDS
from forth_env.grading.probe import CELL, Probe, encode
from forth_env.tasks.bans import NUMBER_LITERALS

_COMMENT = re.compile(rb"(?m)(^|\s)\\ .*$|^\\$|\s\( [^)]*\)")

_PREFIXES = {
    "to": ("->", "rec-to"),
    "+to": ("+>", "rec-to"),
    "is": ("=>", "rec-to"),
    "action-of": ("@>", "rec-to"),
    "addr": ("'>", "rec-to"),
    "getenv": ("${", "rec-env"),
    's"': ('"', "rec-string"),
    "'": ("`", "rec-tick"),
    ">body": ("<", "rec-body"),
}
"""For a word, the prefix that does its work in 0.7.9, and the recognizer behind that."""

_BUCKETS = 256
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
        """Raises `struct.error` unless the field is one cell."""
        number: int = struct.unpack("<q", self.fields[index] or b"")[0]
        return number


def write_job(
    built_ins: frozenset[str],
    code: bytes,
    words: Sequence[str],
    refused: tuple[str, ...],
    room: int,
    probes: Sequence[Probe],
    rewind: bool = False,
) -> bytes:
    """Without probes, the job loads the code and reports what that left.

    `built_ins` are the gforth's words, and `room` is the bytes of dictionary that the code gets.
    With `rewind`, the dictionary is put back between probes, in place of loading the code again.
    """
    has_recognizers = "rec-name" in built_ins or "rec-nt" in built_ins
    return b"".join(
        [
            _driver(has_recognizers, any(probe.snippet is not None for probe in probes)),
            _bans(refused),
            _cells(len(words)),
            *(_counted(encode(word)) for word in words),
            _counted(code),
            _cells(rewind, room, len(probes)),
            *map(_probe, probes),
        ]
    )


@functools.cache
def _driver(has_recognizers: bool, has_snippets: bool) -> bytes:
    """It is compiled for every submission, so it has no comments and no part that is not needed."""
    snippets = "snippets" if has_snippets else "no_snippets"
    lookup = "recognizers" if has_recognizers else "search_order"
    folder = resources.files(__package__) / "driver"
    parts = ("job", "bans", snippets, "vetting", lookup, "cases")
    return _COMMENT.sub(b"", b"".join((folder / f"{part}.fs").read_bytes() for part in parts))


@functools.lru_cache(maxsize=128)
def _bans(refused: tuple[str, ...]) -> bytes:
    """A hash table of the refused names, the index of the first that no task allows, the refused
    prefixes, and the ban on literals."""
    indexes = {encode(word).lower(): index for index, word in enumerate(refused)}
    prefixes = []
    for word, (prefix, recognizer) in _PREFIXES.items():
        if (index := indexes.get(word.encode())) is not None:
            indexes.setdefault(recognizer.encode(), index)
            prefixes.append(_cells(index) + _counted(prefix.encode()))
    literals = next((i for i, word in enumerate(refused) if word.startswith(NUMBER_LITERALS)), -1)
    numerals = refused[literals].partition(" except ")[2] if literals >= 0 else ""
    buckets = [bytearray() for _ in range(_BUCKETS)]
    for name, index in indexes.items():
        buckets[(7 * len(name) + (name[0] | 0x20)) % _BUCKETS] += _cells(index, 0) + _counted(name)
    return b"".join(
        [
            _counted(_cells(*accumulate(map(len, buckets), initial=0))),
            _counted(b"".join(buckets)),
            _cells(max(len(refused) - len(FORBIDDEN_WORDS), 0)),
            _counted(_cells(len(prefixes)) + b"".join(prefixes)),
            _cells(literals),
            _counted(b" %s " % encode(numerals)),
        ]
    )


def _probe(probe: Probe) -> bytes:
    stack = [0] * (2 * len(probe.cells))
    stack[::2] = probe.cells
    for position in probe.addresses:
        stack[2 * position + 1] = -1
    peeks = [x for at, width, n in probe.peeks for x in (at, width, -1 if n is None else n)]
    parts = (
        probe.arena,
        _cells(*stack),
        struct.pack(f"<{len(probe.floats)}d", *probe.floats),
        _cells(*peeks),
        b"" if probe.snippet is None else encode(probe.snippet) + b"\n",
    )
    return _cells(probe.guard_cells, probe.guard_floats) + b"".join(map(_counted, parts))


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
