"""A bzip2 decoder, against Python's `bz2`."""

import bz2
import itertools
import zlib

from forth_env.tasks.catalogue.whole_programs.prefix_codes import canonical, random_lengths
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FLAWS = "magic level mark crc total row one seven selector few size cut".split()  # noqa: SIM905


def _crc(data: bytes) -> int:
    """zlib's CRC is this one in a mirror."""
    mirrored = bytes(int(f"{byte:08b}"[::-1], 2) for byte in data)
    return int(f"{zlib.crc32(mirrored):032b}"[::-1], 2)


def _without_runs(data: bytes) -> bytes:
    packed = b""
    for byte, run in itertools.groupby(data):
        left = len(list(run))
        while left >= 4:
            more = min(left - 4, 255)
            packed += bytes([byte] * 4 + [more])
            left -= 4 + more
        packed += bytes([byte] * left)
    return packed


def _symbols(column: list[int]) -> list[int]:
    front, symbols = sorted(set(column)), []
    for byte, run in itertools.groupby(column):
        zeros = len(list(run))
        if place := front.index(byte):
            symbols.append(place + 1)
            front.insert(0, front.pop(place))
            zeros -= 1
        while zeros:
            zeros, digit = divmod(zeros - 1, 2)
            symbols.append(digit)
    return [*symbols, len(front) + 1]


def _block(r: Draw, data: bytes, flaw: str) -> str:
    text = _without_runs(data)
    rows = sorted(range(len(text)), key=lambda at: text[at:] + text[:at])
    symbols = _symbols([text[at - 1] for at in rows])
    bits = f"{0x314159265359 ^ (flaw == 'mark'):048b}{_crc(data) ^ (flaw == 'crc'):032b}0"
    bits += f"{len(text) if flaw == 'row' else rows.index(0):024b}"
    used = set(text)
    masks = ["".join("01"[16 * row + n in used] for n in range(16)) for row in range(16)]
    bits += "".join("01"["1" in mask] for mask in masks) + "".join(m for m in masks if "1" in m)
    count = {"one": 1, "seven": 7}.get(flaw) or r.choice([2, 2, 3, 6 if len(used) < 9 else 2])
    chosen = [r.between(0, count - 1) for _ in range(0, len(symbols), 50)]
    listed = chosen[:-1] if flaw == "few" else chosen + r.cells(0, 1, 0, count - 1)
    bits += f"{count:03b}{len(listed) + (flaw == 'selector'):015b}"
    order = list(range(count))
    for selector in listed:
        bits += "1" * order.index(selector) + "0"
        order.insert(0, order.pop(order.index(selector)))
    bits += "1" * count + "0" if flaw == "selector" else ""
    tables = [random_lengths(r, range(symbols[-1] + 1), 20) for _ in range(count)]
    for lengths in tables:
        size = r.choice([0, 21]) if flaw == "size" else r.choice([1, 20, lengths[0], lengths[0]])
        bits += f"{size:05b}"
        for _, length in sorted(lengths.items()):
            bits += "10" * (length - size) + "11" * (size - length) + "0"
            size = length
    codes = [canonical(lengths) for lengths in tables]
    return bits + "".join(codes[chosen[at // 50]][symbol] for at, symbol in enumerate(symbols))


def _data(r: Draw) -> bytes:
    letters = r.choice([b"ab", b"abc ", b"\0\1\xff", bytes(r.cells(3, 8, 0, 255))])
    pieces = [
        bytes([r.choice(letters)]) * r.choice([1, 1, 1, 1, 2, 3, 4, 5])
        for _ in range(r.between(1, 8))
    ]
    return b"".join(pieces) * r.choice([1, 1, 3]) + bytes(r.cells(0, 1, 0, 2))


def _stream(r: Draw, flaw: str | None = None, blocks: list[bytes] | None = None) -> bytearray:
    if flaw is None:
        flaw = r.choice(_FLAWS) if r.chance(0.1) else ""
    blocks = blocks or [_data(r) for _ in range(1 if flaw else r.choice([1, 1, 2]))]
    head = b"BZ0" if flaw == "magic" else b"BZh"
    head += r.text(1, 1, "0:" if flaw == "level" else "1599").encode()
    total = int(flaw == "total") << 30
    for data in blocks:
        total = (total << 1 | total >> 31) % 2**32 ^ _crc(data) ^ (flaw == "crc")
    bits = "".join(_block(r, data, flaw) for data in blocks) + f"{0x177245385090:048b}{total:032b}"
    bits += "0" * (-len(bits) % 8)
    stream = bytearray(head + int(bits, 2).to_bytes(len(bits) // 8))
    return stream[:-1] if flaw == "cut" else stream


def _varied(r: Draw, flaw: str = "") -> bytearray:
    """Enough symbols for several selectors."""
    return _stream(r, flaw, [r.text(170, 190, "abcdef").encode()])


def _streams(r: Draw) -> bytearray:
    parts = [_stream(r, blocks=[_data(r)]) for _ in range(2)]
    return (
        parts[0] + r.choice([b"", b"", b"\0", b"BZ", b"xBB"]) + parts[1] + b"BZ"[: r.between(0, 2)]
    )


def _unpacked(stream: bytes | bytearray) -> tuple[bytes, bytes] | None:
    """The data, and what follows the stream."""
    decoder = bz2.BZ2Decompressor()
    try:
        data = decoder.decompress(stream)
    except OSError:
        return None
    return (data, decoder.unused_data) if decoder.eof else None


_EMPTY = bytearray(b"BZh9\x17\x72\x45\x38\x50\x90\0\0\0\0")
_hex = bytearray.fromhex


@task(
    "bunzip",
    tier=5,
    description="""
        ( addr u -- addr2 u2 | -1 ) Decode a bzip2 stream into at most 4,000 bytes, or leave only -1
        if it is invalid. Bits come from each byte highest first, and numbers highest bit first.

        The stream is the bytes `BZh`, a digit from `1` to `9`, any number of blocks, the 48 bits
        $177245385090, and a 32-bit total. What follows is ignored. The total starts as 0; for each
        block it is rotated left by one bit and then xored with the block's CRC. A block is:
        1. The 48 bits $314159265359; its CRC (32 bits); a bit that is always 0; a row R (24 bits).
        2. 16 bits, the first for the byte values 0-15 and so on; for each that is set, 16 bits that
        say which of these values are used. The N used values, ascending, start a list.
        3. The number of codes, 2 to 6 (3 bits); the number of selectors (15 bits, never over 200);
        the selectors. Each is k ones and a zero: it is the item at position k, from 0, of a list of
        the codes' numbers that starts in order, and that item moves to the list's front.
        4. Each code's lengths for the symbols 0 to N+1. 5 bits set a current length. Then for each
        symbol, `10` adds 1 to it, `11` takes 1 away, and `0` gives it to the symbol. It must always
        be 1 to 20. The codes are complete and canonical: shorter first, then by symbol; the first
        is all zeros, and each next is the last plus 1, with zeros appended to reach its length.
        5. Symbols up to an N+1, each 50 in the code of the next selector; spare selectors are fine.
        They give a column L of at most 5,000 bytes. A run of the symbols 0 and 1 gives copies of
        the list's front byte: its i-th symbol s, from i = 0, gives (s + 1) * 2^i. Another symbol s
        gives the byte at position s - 1 of the list, which moves to the front.

        Let T be L's positions, sorted stably by their bytes. Starting from p = R, as many times as
        L is long, set p to T[p] and take L[p]. In the bytes taken, four equal ones are followed by
        a count, 0 to 255, of further copies; it is no data, and the next four are counted afresh
        after it. That gives the block's data. Its CRC starts as $FFFFFFFF; each byte is xored into
        the top 8 of the 32 bits, and then 8 times it is shifted left and, if a 1 fell out, xored
        with $04C11DB7; at the end it is xored with $FFFFFFFF.

        Invalid are: input that ends early; a wrong fixed value, digit, CRC or total; a number of
        codes, a length or a selector's k out of range; too few selectors; and an R outside L.
    """,
    examples=[
        _hex("425a6839314159265359efb6ec0100000181003001200030cc0c7a885e2ee48a70a121df6dd802"),
        _EMPTY,
        _EMPTY[:-1],
    ],
    edges=[
        bytearray(),
        _EMPTY + b"BZ",
        _EMPTY[:4] + bytes(10),
        *pinned(_stream, 1, flaw="", blocks=[b"a" * 267 + b"\1" * 5 + b"\4" * 8, b"bbb", b"bbbc"]),
        *pinned(_stream, 2, flaw="", blocks=[b"ab" * 45, b"x", b"zzzz"]),
        *pinned(_stream, 3, 4, flaw="", blocks=[bytes(range(0, 256, 11))]),
        *pinned(_varied, 1, 2),
        *pinned(_varied, 3, flaw="few"),
        *(edge for flaw in _FLAWS for edge in pinned(_stream, flaw, flaw=flaw)),
        *pinned(_stream, 13, 72, 109, 125),
    ],
    inputs=_stream,
    draws=12,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "last-byte @ put-byte loop 0 streak !": "last-byte @ put-byte loop  1 streak !",
            "link-rows 0 streak !": "link-rows",
            "dup 2* swap 31 rshift or": "dup 2* swap 32 rshift or",
            "dup 2 most-codes 1+ within": "dup 1 most-codes 1+ within",
            "21 constant #sizes": "20 constant #sizes",
        },
        _hex(
            "425a68393141592653599a89b42200000001000060200048414fffffffff0ac5dc914e142426a26d0880"
        ),
        "leaves -1",
    ),
    change=Change(
        "salvage",
        5,
        """
        Salvage what can be had from several streams, with rubbish between them. The effect is now
        ( addr u -- addr2 u2 n ). Look for the bytes `BZh` from the start. If a valid stream begins
        there, append its data and look on from the byte after its last bit. If not, keep none of
        its data, add 1 to n, and look on from the byte after that `B`.
        """,
        {
            """: bunzip ( addr u -- addr2 u2 | -1 ) open-stream 0 #unpacked !
            ['] get-stream catch if -1 else unpacked #unpacked @ then ;""": """
                : bunzip ( addr u -- addr2 u2 n )
                0 #unpacked !  0 { failures }
                begin s" BZh" search while
                  salvaged? 0= if failures 1+ to failures then
                repeat 2drop
                unpacked #unpacked @ failures ;
            """
        },
        [
            bytearray(b"BZh")
            + _hex("425a68393141592653599a89b422000000010000602000210082b1772453850909a89b4220"),
            _EMPTY * 2,
        ],
        inputs=_streams,
        adds=r"""
            : salvaged? { addr u -- addr' u' flag }
              #unpacked @ { before }
              addr u open-stream
              ['] get-stream catch if
                before #unpacked !  addr u 1 /string false
              else
                unread 2@ true
              then ;
        """,
    ),
)
def bunzip(change: str, stream: bytearray) -> object:
    if not change:
        result = _unpacked(stream)
        return bytearray(result[0]) if result else -1
    data, failures, rest = bytearray(), 0, bytes(stream)
    while (at := rest.find(b"BZh")) >= 0:
        result = _unpacked(rest[at:])
        found, rest = result or (b"", rest[at + 1 :])
        data += found
        failures += result is None
    return data, failures
