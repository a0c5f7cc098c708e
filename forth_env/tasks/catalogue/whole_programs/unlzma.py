"""An LZMA decoder, against Python's `lzma`."""

import lzma

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FLAWS = ("properties", "far", "early", "over", "cut")
_END = 2**32 - 1


class _Packer:
    """Codes random packets, so that streams hold kinds that a compressor seldom picks."""

    def __init__(self, r: Draw) -> None:
        self.r = r
        self.data = bytearray()
        self.low, self.range, self.size = 0, _END, 5
        self.choose_properties()

    def choose_properties(self) -> None:
        self.lc = self.r.between(0, 4)
        self.lp = self.r.between(0, 4 - self.lc)
        self.pb = self.r.choice([0, 0, 1, 2, 4])
        self.properties = (self.pb * 5 + self.lp) * 9 + self.lc
        self.reset()

    def reset(self) -> None:
        self.odds: dict[object, int] = {}
        self.state, self.recent = 0, [0] * 4

    def flush(self) -> bytes:
        packed = self.low.to_bytes(self.size)
        self.low, self.range, self.size = 0, _END, 5
        return packed

    def bit(self, bit: int, *context: object) -> None:
        """With no context, a direct bit."""
        if context:
            p = self.odds.get(context, 1024)
            bound = (self.range >> 11) * p
            self.odds[context] = p - (p >> 5) if bit else p + ((2048 - p) >> 5)
            self.range = self.range - bound if bit else bound
        else:
            self.range = bound = self.range >> 1
        self.low += bound * bit
        if self.range < 2**24:
            self.low, self.range, self.size = self.low << 8, self.range << 8, self.size + 1

    def tree(self, value: int, width: int, *context: object, reverse: bool = False) -> None:
        node = 1
        for place in range(width) if reverse else reversed(range(width)):
            self.bit(bit := value >> place & 1, *context, node)
            node = 2 * node + bit

    def phase(self) -> int:
        return len(self.data) % (1 << self.pb)

    def literal(self) -> None:
        guide = self.data[~self.recent[0]] if self.state >= 7 else None
        byte = self.r.choice([97, 97, 98, 200, (guide or 0) ^ self.r.choice([0, 1, 4, 64])])
        context = len(self.data) % 2**self.lp, (self.data or [0])[-1] >> (8 - self.lc)
        self.bit(0, "match", self.state, self.phase())
        node = 1
        for place in reversed(range(8)):
            guess = None if guide is None else guide >> place & 1
            self.bit(bit := byte >> place & 1, context, guess, node)
            node, guide = 2 * node + bit, guide if guess == bit else None
        self.data.append(byte)
        self.state = max(0, self.state - (3 if self.state < 10 else 6))

    def length(self, length: int, coder: str) -> None:
        self.bit(length >= 10, coder, 1)
        if length >= 10:
            self.bit(length >= 18, coder, 2)
        if length >= 18:
            self.tree(length - 18, 8, coder, "high")
        else:
            self.tree((length - 2) % 8, 3, coder, length >= 10, self.phase())

    def copy(self, length: int, early: int, late: int) -> None:
        self.state = early if self.state < 7 else late
        back = self.recent[0] + 1
        self.data += (self.data[-back:] * (length // back + 1))[:length].ljust(length)

    def match(self, length: int, back: int) -> None:
        self.bit(1, "match", self.state, self.phase())
        self.bit(0, "repeat", self.state)
        self.length(length, "new")
        n = max(0, back.bit_length() - 2)
        slot = 2 * n + (back >> n)
        self.tree(slot, 6, "slot", min(length, 5))
        if slot < 14:
            self.tree(back, n, "footer", slot, reverse=True)
        else:
            for place in reversed(range(4, n)):
                self.bit(back >> place & 1)
            self.tree(back, 4, "align", reverse=True)
        self.recent = [back, *self.recent[:3]]
        self.copy(0 if back == _END else length, 7, 10)

    def repeat(self, length: int, which: int) -> None:
        self.bit(1, "match", self.state, self.phase())
        self.bit(1, "repeat", self.state)
        for step in range(min(which + 1, 3)):
            self.bit(which > step, "which", step, self.state)
        if not which:
            self.bit(length > 1, "long", self.state, self.phase())
        if length > 1:
            self.length(length, "again")
        self.recent.insert(0, self.recent.pop(which))
        self.copy(length, 8 if length > 1 else 9, 11)

    def packets(self, count: int) -> None:
        r = self.r
        for _ in range(count):
            length = r.choice([2, 2, 3, 4, 5, 9, 10, 17, r.choice([6, 18, 18, 19, 40, 273])])
            if not self.data or r.chance(0.45):
                self.literal()
            elif r.chance(0.45):
                most = min(len(self.data), 4096) - 1
                self.match(length, r.choice([most, r.between(0, most), r.between(0, most) // 8]))
            else:
                self.repeat(*r.choice([(1, 0), *((length, which) for which in range(4))]))


def _stream(r: Draw, flaw: str | None = None, count: int = 0) -> bytearray:
    if flaw is None:
        flaw = r.choice(_FLAWS) if r.chance(0.1) else ""
    packer = _Packer(r)
    if flaw == "properties":
        packer.lc, packer.lp, packer.pb = r.choice([(3, 2, 0), (0, 0, 5)])
    packer.packets(count or r.between(3, 6 if flaw else 30))
    if flaw in ("far", "over"):
        packer.match(3, len(packer.data) if flaw == "far" else 0)
    size = len(packer.data) + {"early": 1, "over": -1}.get(flaw, 0)
    marked = flaw != "over" and r.chance(0.5)
    if marked or flaw == "early":
        packer.match(r.choice([2, 7]), _END)
    head = bytearray([(packer.pb * 5 + packer.lp) * 9 + packer.lc, 0, 0, 1, 0])
    head += (-1 if marked and flaw != "early" else size).to_bytes(8, "little", signed=True)
    return head + packer.flush()[: -5 if flaw == "cut" else None]


def _chunks(r: Draw, flaw: str | None = None) -> bytearray:
    if flaw is None:
        flaw = r.choice(["control", "stale", "open"]) if r.chance(0.1) else ""
    packer, stream = _Packer(r), bytearray([255])
    controls = [2, 0xC0] if flaw == "stale" else r.choice([[0xE0], [1, 0xC0], [1, 2, 0xC0]])
    for _ in range(r.between(1, 2)):
        controls += r.choice([[0x80], [2, 0x80], [0xA0], [0xC0], [0xE0], [1, 0xC0]])
    if flaw == "far":
        controls = [1, 0xE0]
    controls += [1, 0xA0] if flaw == "unset" else []
    for control in controls:
        if control in (1, 0xE0):
            packer.data.clear()
        if control < 0x80:
            data = r.text(1, 5).encode()
            packer.data += data
            stream += bytes([control, 0, len(data) - 1]) + data
            continue
        if control >= 0xC0:
            packer.choose_properties()
        elif control == 0xA0:
            packer.reset()
        before = len(packer.data)
        packer.packets(r.between(2, 9))
        if flaw == "far" and control == 0xE0:
            packer.match(2, len(packer.data))
        packed = packer.flush()
        stream += bytes([control]) + (len(packer.data) - before - 1).to_bytes(2)
        stream += (len(packed) - 1).to_bytes(2) + bytes([packer.properties] * (control >= 0xC0))
        stream += packed
    return stream + {"control": b"\3\0\0a\0", "open": b""}.get(flaw, b"\0")


_hex = bytearray.fromhex


@task(
    "unlzma",
    tier=5,
    description="""
        ( addr u -- addr2 u2 | -1 ) Decode an LZMA stream into at most 8,000 bytes, or leave only -1
        if it is invalid. It starts with the byte (pb * 5 + lp) * 9 + lc; 4 bytes to ignore; and the
        data's size in 8 bytes, low first, where all ones means unknown.

        The next 5 bytes, high first, are `code`, and `range` is $FFFFFFFF. To read a bit with a
        probability p: bound = (range >> 11) * p. If code < bound, the bit is 0, range = bound and
        p += (2048 - p) >> 5. Otherwise it is 1, bound is taken from both range and code, and
        p -= p >> 5. To read a direct bit, halve range, rounding down; the bit is 1 if code >=
        range, and range is then taken from code. After any bit, if range < 2^24, shift range and
        code left by 8 and add the next byte to code. Each name below, with each value of what is in
        its brackets, has probabilities of its own, which start at 1024. A tree reads a number
        highest bit first, with a probability for each string of bits read so far. A reversed tree
        is the same, but its first bit is the lowest.

        There is a state s and four distances r0 to r3, all 0 at first. `pos` counts the bytes put
        out, and `ph` is pos mod 2^pb. A copy appends, byte by byte, the byte r0 + 1 back. Packets
        follow until pos reaches a known size, or until the end marker. Read the bit A[s, ph].
        If 0, a literal: the 8-bit tree LIT[pos mod 2^lp, the top lc bits of the last byte or of 0].
        But if s >= 7, let g be the byte r0 + 1 back. As long as all bits read equal those of g, the
        next bit takes its probability from another such tree, LIT0 or LIT1 as g's next bit is 0 or
        1, with the same brackets and bits so far. Then s becomes 0 if below 4, s - 3 if below 10,
        and otherwise s - 6.
        If 1, read B[s]. If that is 0, a match: read a length with the coder M, then a distance d.
        If d is $FFFFFFFF it is the end marker. Otherwise r0, r1, r2, r3 become d, r0, r1, r2; copy
        that length; and s becomes 7 if below 7, else 10.
        If B is 1, read C[s]. If C is 0, read D[s, ph], and if that is 0 copy one byte, and s
        becomes 9 if below 7, else 11, which ends the packet. If C is 1, move one distance to the
        front, the others keeping their order: r1 if E[s] is 0, else r2 if F[s] is 0, else r3. Then
        read a length with the coder R, copy it, and s becomes 8 if below 7, else 11.

        A length with the coder X is 2 + the 3-bit tree LOW[X, ph] if the bit G[X] is 0; else 10 +
        the 3-bit tree MID[X, ph] if H[X] is 0; else 18 + the 8-bit tree HIGH[X]. For a distance,
        read t from the 6-bit tree SLOT[min(length, 5)]. Below 4, d is t. Otherwise let n = (t >> 1)
        - 1; d is (2 + t mod 2) << n, plus: if t < 14, the reversed n-bit tree FOOT[t]; otherwise 16
        times n - 4 direct bits, highest first, and then the reversed 4-bit tree ALIGN.

        Invalid are: pb over 4; lc + lp over 4; input that ends early; a copy from before the start;
        and, with a known size, a copy that passes it or an end marker before it.
    """,
    examples=[
        _hex("5d00000100ffffffffffffffff0031184a20b3e3e441df8bfffb914000"),
        _hex("5d0000010000000000000000000000000000"),
        _hex("5d00000100"),
    ],
    edges=[
        bytearray(),
        _hex("5d00000100ffffffffffffffff0083fffbffffc0000000"),
        _hex("5d00000100020000000000000000c000000000000000"),
        *pinned(_stream, 5),
        *pinned(_stream, 1, 2, flaw="", count=130),
        *pinned(_stream, 1, 2, 3, flaw="properties"),
        *(edge for flaw in _FLAWS for edge in pinned(_stream, flaw, flaw=flaw)),
        *pinned(_stream, 22, 44, 56, 122),
    ],
    inputs=_stream,
    draws=20,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "dup 10 < if 3": "dup 9 < if 3",
            "slot 4 - 32 * cells": "slot 4 - 2/ 32 * cells",
            "dup position < demand": "dup position <= demand",
            "dup cells recent + @ swap push-recent": "cells recent + @ 3 push-recent",
            "#unpacked @ size = demand": "size #unpacked !",
        },
        _hex("0300000100ffffffffffffffff0030f847d6a40fa443d40b73ffff78480000"),
        "leaves -1",
    ),
    change_seeds=[10, 13],
    change=Change(
        "chunked",
        5,
        """
        An input that starts with the byte 255 goes on with LZMA2 chunks. Each starts with a control
        byte c, and 0 ends the stream. Sizes are 2 bytes, high first, and stored less 1. If c is 1
        or 2, a size and that many bytes of data follow. If c is 128, 160, 192 or 224, there follow
        the size of the chunk's data; the size of its packed bytes (always right); from 192, a new
        byte for pb, lp and lc; and the packed bytes, which set code and range afresh and hold
        packets for that known size. From 160, s, the distances and the probabilities start afresh;
        otherwise they carry on. A c of 1 or 224 first resets the window: pos is 0 again, and
        earlier data, though still part of the result, counts as not being there.
        Also invalid are: a c from 3 to 127; a first chunk that does not reset the window; and a c
        of 128 or 160 with no pb, lp and lc given since the last reset. No other c occurs.
        """,
        {
            "['] get-stream catch": "chunked? if ['] get-chunks else ['] get-stream then catch",
        },
        [
            _hex("ff01000168690200002100"),
            _hex("ff00"),
            *pinned(_chunks, 1, 2, 3, flaw=""),
            *(
                edge
                for flaw in ("control", "stale", "unset", "open", "far")
                for edge in pinned(_chunks, flaw, flaw=flaw)
            ),
        ],
        inputs=_chunks,
        adds=r"""
            variable has-window
            variable has-properties

            : chunked? ( -- flag ) unread 2@ if c@ 255 = else drop false then ;
            : get-size ( -- n ) 2 get-big 1+ ;
            : reset-window ( -- ) #unpacked @ window-start !  has-window on  has-properties off ;

            : get-packed { control -- }
              get-size #unpacked @ +  get-size drop
              control 192 >= if get-byte set-properties has-properties on then
              has-properties @ demand
              control 160 >= if reset-model then
              start-range get-until-size ;

            : get-chunk { control -- }
              control 1 = control 224 = or if reset-window then
              has-window @ demand
              control 128 >= if control get-packed exit then
              control 3 < demand
              get-size 0 do get-byte put-byte loop ;

            : get-chunks ( -- )
              get-byte drop  has-window off
              begin get-byte ?dup while get-chunk repeat ;
        """,
    ),
)
def unlzma(change: str, stream: bytearray) -> bytearray | int:
    if change and stream[:1] == b"\xff":
        filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**16}]
        decoder, stream = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=filters), stream[1:]
    else:
        decoder = lzma.LZMADecompressor(lzma.FORMAT_ALONE)
    try:
        data = decoder.decompress(stream)
    except lzma.LZMAError:
        return -1
    return bytearray(data) if decoder.eof else -1
