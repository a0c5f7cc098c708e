"""A DEFLATE decoder that refuses what zlib refuses."""

import zlib

from forth_env.tasks.catalogue.whole_programs.prefix_codes import canonical, random_lengths
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FLAWS = "type check far length distance wide wider gap crowd header overrun cut".split()  # noqa: SIM905
_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
_Item = tuple[int, str, int | None, str]
"""A symbol and its extra bits, then those of its distance."""


def _bits(value: int, width: int) -> str:
    return f"{value:0{width}b}"[::-1] if width else ""


def _items(r: Draw, size: int, flaw: str, long: bool) -> tuple[list[_Item], int]:
    """A block's content, and the size of the output after it."""
    items: list[_Item] = []
    for _ in range(200 if long else r.between(0, 16)):
        if not size or r.chance(0.1 if long else 0.55):
            items.append((r.choice([r.between(0, 255), 97, 143, 144, 255]), "", None, ""))
            size += 1
            continue
        length = r.choice([285, 285, 284] if long else [r.between(0, 28) + 257, 257, 264, 265])
        more = max(0, (length - 261) // 4) % 6
        back = r.choice([r.between(0, size - 1), r.between(0, size - 1) // 8, size - 1]) % 32768
        extra = max(0, back.bit_length() - 2)
        rest = _bits(back % 2**extra, extra)
        added = r.between(0, 2**more - 1)
        items.append((length, _bits(added, more), 2 * extra + (back >> extra), rest))
        base = length - 257 if length < 265 else (4 + (length - 257) % 4) << more
        size += 258 if length == 285 else 3 + base + added
        if size > 36000:
            break
    if flaw == "far":
        extra = max(0, size.bit_length() - 2)
        items.append((257, "", 2 * extra + (size >> extra), _bits(size % 2**extra, extra)))
    elif flaw in ("length", "distance"):
        items.append((286, "000000", 0, "") if flaw == "length" else (257, "", 30, "0" * 14))
    return [*items, (256, "", None, "")], size


def _header(r: Draw, literals: dict[int, int], distances: dict[int, int], flaw: str) -> str:
    first = 287 if flaw == "wide" else r.choice([max(literals) + 1, 286])
    second = 31 if flaw == "wider" else r.choice([max(distances, default=0) + 1, 30])
    sizes = [literals.get(n, 0) for n in range(first)]
    sizes += [distances.get(n, 0) for n in range(second)]
    if flaw == "overrun":
        sizes += [0] * 3
    runs, at = [], 0
    while at < len(sizes):
        same = 1
        while same < 138 and at + same < len(sizes) and sizes[at + same] == sizes[at]:
            same += 1
        if same >= 3 and at and sizes[at - 1] == sizes[at] and (sizes[at] or r.chance(0.5)):
            same = min(same, 6)
            runs.append((16, _bits(same - 3, 2)))
        elif same >= 3 and not sizes[at]:
            same = r.choice([same, same, r.between(3, same)])
            runs.append((18, _bits(same - 11, 7)) if same > 10 else (17, _bits(same - 3, 3)))
        else:
            same = 1
            runs.append((sizes[at], ""))
        at += same
    lengths = random_lengths(r, [0, *(symbol for symbol, _ in runs)], 7)
    if flaw == "header":
        lengths[min(lengths, key=lengths.__getitem__)] += 1
    count = max(4, *(_ORDER.index(symbol) + 1 for symbol in lengths))
    codes = canonical(lengths)
    bits = _bits(first - 257, 5) + _bits(second - 1, 5) + _bits(count - 4, 4)
    bits += "".join(_bits(lengths.get(symbol, 0), 3) for symbol in _ORDER[:count])
    return bits + "".join(codes[symbol] + extra for symbol, extra in runs)


def _compressed(r: Draw, items: list[_Item], fixed: bool, flaw: str) -> str:
    if fixed:
        literals = dict(enumerate([8] * 144 + [9] * 112 + [7] * 24 + [8] * 8))
        distances, bits = dict.fromkeys(range(32), 5), "10"
    else:
        spare = range(97, 97 + r.choice([0, 9, 20]))
        literals = random_lengths(r, [*spare, *(item[0] for item in items)], 15)
        distances = random_lengths(r, [item[2] for item in items if item[2] is not None], 15)
        spoilt = r.choice([literals, distances or literals])
        if flaw == "gap":
            spoilt[min(spoilt, key=spoilt.__getitem__)] += 1
        elif flaw == "crowd":
            spoilt[max(set(range(30)) - set(spoilt))] = 15
        bits = "01" + _header(r, literals, distances, flaw)
    first, second = canonical(literals), canonical(distances)
    for symbol, extra, distance, rest in items:
        bits += first[symbol] + extra + ("" if distance is None else second[distance] + rest)
    return bits


def _stream(r: Draw, flaw: str | None = None, long: bool = False) -> bytearray:
    if flaw is None:
        flaw = r.choice(_FLAWS) if r.chance(0.1) else ""
    bits, size = "", 0
    for left in reversed(range(1 if long else r.between(1, 3))):
        here = "" if left else flaw
        bits += "0" if left else "1"
        if here == "type":
            bits += "11"
        elif here == "check" or (not here and not long and r.chance(0.3)):
            data = r.cells(0, 9, 0, 255)
            skipped = -(len(bits) + 2) % 8
            bits += "00" + r.text(skipped, skipped, "01") + _bits(len(data), 16)
            bits += _bits(len(data) ^ (0x7FFF if here else 0xFFFF), 16)
            bits += "".join(_bits(byte, 8) for byte in data)
            size += len(data)
        else:
            items, size = _items(r, size, here, long)
            fixed = here in ("length", "distance") or (not here and r.chance(0.25))
            bits += _compressed(r, items, fixed, here)
    stream = bytearray(int(bits[at : at + 8][::-1], 2) for at in range(0, len(bits), 8))
    return stream[:-1] if flaw == "cut" else stream + bytearray(r.cells(0, 2, 0, 255))


def _unpacked(stream: bytearray, window: int = -15) -> tuple[bytes, int] | None:
    decoder = zlib.decompressobj(window)
    try:
        data = decoder.decompress(stream)
    except zlib.error:
        return None
    return (data, len(stream) - len(decoder.unused_data)) if decoder.eof else None


def _member(r: Draw, flaw: str | None = None) -> bytearray:
    if flaw is None:
        flaw = r.choice(["method", "flags", "header", "crc", "size", "cut", *[""] * 18])
    flags = r.between(0, 31) | 2 * (flaw == "header") | (32 << r.between(0, 2)) * (flaw == "flags")
    member = bytearray([31, 139, 8 - (flaw == "method"), flags, *r.cells(6, 6, 0, 255)])
    if flags & 4:
        extra = r.cells(0, 4, 0, 2)
        member += bytes([len(extra), 0, *extra])
    for bit in (8, 16):
        member += bytes([*r.cells(0, 5, 1, 255), 0]) if flags & bit else b""
    if flags & 2:
        member += ((zlib.crc32(member) & 0xFFFF) ^ 256 * (flaw == "header")).to_bytes(2, "little")
    stream = _stream(r, "")
    data, used = _unpacked(stream) or (b"", 0)
    member += stream[:used] + (zlib.crc32(data) ^ 2**31 * (flaw == "crc")).to_bytes(4, "little")
    member += (len(data) + 2**24 * (flaw == "size")).to_bytes(4, "little")
    return member[:-1] if flaw == "cut" else member + bytes(r.cells(0, 2, 0, 255))


_hex = bytearray.fromhex


@task(
    "inflate",
    tier=5,
    description="""
        ( addr u -- addr2 u2 n | -1 ) Decode the raw DEFLATE stream that starts at addr. Leave the
        data (at most 40,000 bytes) and n, the number of input bytes of which at least one bit was
        read; more bytes may follow the stream. If the stream is invalid, leave only -1.

        Bits come from each byte lowest first. A number of k bits comes lowest bit first, but a
        Huffman code highest bit first. Codes are canonical: given each symbol's code length (0 for
        unused), shorter codes come first, those of one length go in order of symbol, the first is
        all zeros, and each next is the last plus 1, with zeros appended to reach its length.

        The stream is blocks. Each starts with 1 bit, set on the last block, and a 2-bit type.
        Type 0: skip to a byte boundary; 16 bits LEN; 16 bits of its complement; LEN bytes of data.
        Type 1: symbols, with code lengths 8 for 0-143, 9 for 144-255, 7 for 256-279 and 8 for
        280-287, and 5 for each of the distance symbols 0-31.
        Type 2: L-257 (5 bits), D-1 (5 bits), C-4 (4 bits); C lengths of 3 bits, for the symbols
        16 17 18 0 8 7 9 6 10 5 11 4 12 3 13 2 14 1 15 of a header code in that order, the rest
        being 0; in that code, one list of L+D lengths, for the L symbols and then the D distance
        symbols; then symbols. In the list, 0-15 is a length, 16 repeats the previous length 3 +
        (2 bits) times, 17 is 3 + (3 bits) zeros, and 18 is 11 + (7 bits) zeros.

        Symbols: 0-255 is a byte, 256 ends the block, and 257-285 copies earlier output, perhaps of
        an earlier block or of this very copy. It is followed by its extra bits, a distance symbol
        and that one's extra bits. Extra bits are a number to add to the symbol's base. 257-264 are
        the lengths 3-10; from 265 (base 11) to 284, four symbols each have 1, 2, 3, 4 and 5 extra
        bits, each base following on from the range before; 285 is 258. Distance symbols 0-3 are
        1-4; from 4 (base 5) to 29, two each have 1, 2, ... 13 extra bits, likewise.

        Invalid are: input that ends early; type 3; a wrong complement; L over 286 or D over 30; a
        16 with no previous length; a run past L+D; no code for 256; reading symbol 286 or 287,
        distance symbol 30 or 31, or bits that are no code; a distance beyond the start of the
        output; and a type 2 block with a code that is not complete (the sum of 2^-length must be
        exactly 1). But its symbol or distance code may be a single code of length 1, and its
        distance code may have no codes at all.
    """,
    examples=[_hex("4b4c4a4e042300"), _hex("010200fdff686921"), _hex("07")],
    edges=[
        bytearray(),
        _hex("0300"),
        _hex("010100ffff41"),
        _hex("9a306102200100feff41"),
        _hex("05008004"),
        *pinned(_stream, 0, flaw="", long=True),
        *pinned(_stream, *range(5), flaw=""),
        *(edge for flaw in _FLAWS for edge in pinned(_stream, flaw, flaw=flaw)),
        *pinned(_stream, 1, 8, 30, 47),
    ],
    inputs=_stream,
    draws=12,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "distance #unpacked @ <= demand": "distance #unpacked @ < demand",
            "bit# @ 7 + -8 and": "bit# @ 8 + -8 and",
            "distances 30 <= and": "distances 32 <= and",
            "dup complete? over lone? or": "dup coverage 32768 <= over lone? or",
            "9 112 add-sizes 7 24 add-sizes 8 8": "9 112 add-sizes  7 23 add-sizes  8 9",
        },
        _hex("4b040200"),
        "leaves -1",
    ),
    change_seeds=[1, 18, 82],
    change=Change(
        "gzip",
        5,
        """
        An input that starts with the bytes 31 139 is a gzip member, and n covers all of it. It goes
        on with the byte 8; a byte of flags, whose top three bits are clear; 6 bytes to ignore; with
        flag 4, a 2-byte count and that many bytes; with flag 8, bytes up to and including a 0; with
        flag 16, the same again; with flag 2, the low 2 bytes of the CRC of all bytes before them; a
        DEFLATE stream; and from the next byte boundary the data's CRC and its length, in 4 bytes
        each. Numbers come low byte first. Anything else is invalid. A CRC starts as $FFFFFFFF; each
        byte is xored into it, and then 8 times it is shifted right and, if a 1 fell out, xored with
        $EDB88320; at the end it is xored with $FFFFFFFF.
        """,
        {"['] get-stream catch": "gzip? if ['] get-member else ['] get-stream then catch"},
        [
            _hex("1f8b0800000000000003cbc80400ac2a93d802000000"),
            _hex("1f8b"),
            *pinned(_member, 1, 2, 3, flaw=""),
            *(
                edge
                for flaw in ("method", "flags", "header", "crc", "size", "cut")
                for edge in pinned(_member, flaw, flaw=flaw)
            ),
        ],
        inputs=_member,
        adds=r"""
            : crc-entry ( c -- u ) 8 0 do dup 1 and negate $edb88320 and swap 2/ xor loop ;
            : crc-entries, ( -- ) 256 0 do i crc-entry , loop ;
            create crc-entries crc-entries,

            : checksum ( addr u -- crc )
              $ffffffff -rot bounds ?do
                dup i c@ xor 255 and cells crc-entries + @ swap 8 rshift xor
              loop $ffffffff xor ;

            : gzip? ( -- flag ) #stream @ 16 >= dup if drop 16 get-bits $8b1f = 0 bit# ! then ;
            : skip-bytes ( n -- ) 8 * bit# +! ;
            : skip-text ( -- ) begin 8 get-bits 0= until ;

            : get-member ( -- )
              2 skip-bytes  8 get-bits 8 = demand
              8 get-bits { flags }
              flags 32 < demand  6 skip-bytes
              flags 4 and if 16 get-bits skip-bytes then
              flags 8 and if skip-text then
              flags 16 and if skip-text then
              flags 2 and if 16 get-bits stream @ bytes-read 2 - checksum $ffff and = demand then
              get-stream to-byte
              32 get-bits unpacked #unpacked @ checksum = demand
              32 get-bits #unpacked @ = demand ;
        """,
    ),
)
def inflate(change: str, stream: bytearray) -> tuple[bytearray, int] | int:
    result = _unpacked(stream, 31 if change and stream[:2] == b"\x1f\x8b" else -15)
    return (bytearray(result[0]), result[1]) if result else -1
