"""Programs to edit: bit manipulation."""

import math

from forth_env.tasks.authoring import MAX_INT, MIN_INT, unsigned
from forth_env.tasks.edits import Change, Programs

task = Programs()


@task(
    "serial-frames",
    category="bit-manipulation",
    today="""
        ( addr u -- bits count ) Send 0 to 4 bytes down a serial line. Each byte goes as a frame: a
        start bit of 0, its eight data bits from the lowest to the highest, and a stop bit of 1.
        Leave all the bits sent, with the first in bit 0 of the cell and unused bits clear, and
        how many there are.
    """,
    source="""
        variable wire  variable sent
        : send ( bit -- ) sent @ lshift wire @ or wire ! 1 sent +! ;
        : send-data ( byte -- ) 8 0 do dup i rshift 1 and send loop drop ;
        : send-frame ( byte -- ) 0 send send-data 1 send ;
        : serial-frames ( addr u -- bits count )
          0 wire ! 0 sent !
          bounds ?do i c@ send-frame loop
          wire @ sent @ ;
    """,
    cases=[bytearray([3]), bytearray(), bytearray(4), bytearray([255] * 4), bytearray([128, 1])],
    inputs=lambda r: bytearray(r.cells(1, 4, 0, 255)),
    changes=[
        Change(
            "high-first",
            1,
            "Send each byte's data bits from the highest to the lowest.",
            {"dup i rshift": "dup 7 i - rshift"},
            [bytearray([1, 240])],
        ),
        Change(
            "parity",
            2,
            """
            Send a parity bit between the data bits and the stop bit of each frame. It makes the
            number of ones among the data bits and itself odd.
            """,
            {"send-data 1 send": "dup send-data odd-parity send 1 send"},
            [bytearray([7, 5])],
            adds=": odd-parity ( byte -- bit ) 1 8 0 do over i rshift xor loop nip 1 and ;",
        ),
        Change(
            "stuffed",
            3,
            """
            Whenever four equal bits in a row have gone down the line, at once send an extra bit of
            the other value, even at the very end. All bits count towards such a run: start, data,
            stop and extra bits, and a run may cross from one frame into the next.
            """,
            {
                ": send ( bit -- ) sent @ lshift wire @ or wire ! 1 sent +!": """
                    : send ( bit -- ) dup send-raw four-alike? if 1 xor send-raw else drop then
                """
            },
            [bytearray([15]), bytearray([120, 60]), bytearray([224]), bytearray([8, 0])],
            adds="""
                : send-raw ( bit -- ) sent @ lshift wire @ or wire ! 1 sent +! ;
                : four-alike? ( -- flag )
                  sent @ 4 < if false exit then
                  wire @ sent @ 4 - rshift dup 0= swap 15 = or ;
            """,
        ),
        Change(
            "balanced",
            4,
            """
            Send a marker bit between the start bit and the data bits of each frame. If it is 1, the
            eight data bits are sent inverted. For each frame in turn, choose the marker that leaves
            the numbers of ones and zeros on the line closest to each other when that frame's stop
            bit has gone, counting every bit sent so far. On a tie, choose 0.
            """,
            {"0 send send-data": "dup invert? 0 send dup 1 and send xor send-data"},
            [bytearray([255, 254]), bytearray([15, 15]), bytearray([31, 31, 7]), bytearray([0, 1])],
            adds="""
                : ones ( x -- n ) 0 swap begin ?dup while dup 1- and swap 1+ swap repeat ;
                : invert? ( byte -- flag )
                  ones 2* 9 - wire @ ones 2* sent @ - { frame line }
                  line frame - abs line frame + abs < ;
            """,
        ),
    ],
)
def serial_frames(change: str, data: bytearray) -> tuple[int, int]:
    line = ""
    for byte in data:
        bits = f"{byte:08b}"[:: 1 if change == "high-first" else -1]
        if change == "parity":
            bits += str(1 - bits.count("1") % 2)
        if change == "balanced":
            options = [f"{line}00{bits}1", f"{line}01" + f"{255 - byte:08b}"[::-1] + "1"]
            line = min(options, key=lambda sent: abs(sent.count("1") - sent.count("0")))
            continue
        for bit in f"0{bits}1":
            line += bit
            if change == "stuffed" and line.endswith(bit * 4):
                line += "10"[int(bit)]
    return int("0" + line[::-1], 2), len(line)


@task(
    "pack-numbers",
    category="bit-manipulation",
    today="""
        ( addr n -- addr' u ) Encode 0 to 6 cells, one after another, as a string of bytes. A cell
        is read as unsigned and cut into as few groups of 7 bits as hold it, at least one. The
        groups go out lowest first, a byte each, with bit 7 set in every byte but that cell's last.
    """,
    source="""
        create packed 80 allot  variable used
        : put ( byte -- ) packed used @ + c! 1 used +! ;
        : put-number ( u -- )
          begin dup 127 u> while dup 127 and 128 or put 7 rshift repeat put ;
        : pack-numbers ( addr n -- addr' u )
          0 used ! cells bounds ?do i @ put-number cell +loop packed used @ ;
    """,
    cases=[[5, 300], [], [0], [127, 128], [16383, 16384], [MIN_INT, MAX_INT], [-1] * 6],
    inputs=lambda r: [r.cell() >> r.choice([0, 0, 20]) for _ in range(r.between(1, 3))],
    changes=[
        Change(
            "zigzag",
            2,
            """
            Read each cell as signed, and map it to an unsigned number before encoding it: 0, -1, 1,
            -2, 2 and so on become 0, 1, 2, 3, 4 and so on, over the whole range of a cell.
            """,
            {"i @ put-number": "i @ zigzag put-number"},
            [[-1, 64], [-64, 63, -65], [-134222537, 75669409443581, -1]],
            adds=": zigzag ( n -- u ) dup 2* swap 0< xor ;",
        ),
        Change(
            "high-first",
            3,
            """
            Send each cell's groups highest first. Bit 7 is still set in every byte but that cell's
            last.
            """,
            {
                "begin dup 127 u> while dup 127 and 128 or put 7 rshift repeat put": """
                    dup 7 rshift put-leading 127 and put
                """
            },
            [[128, 1]],
            adds=": put-leading ( u -- ) ?dup if dup 7 rshift recurse 127 and 128 or put then ;",
        ),
        Change(
            "signed",
            3,
            """
            Read each cell as a signed two's complement number whose sign extends without end. Use
            the fewest groups that hold it with its sign, so that bit 6 of its last byte is the sign
            bit: one byte holds -64 to 63, two hold -8192 to 8191.
            """,
            {"dup 127 u>": "dup -64 64 within 0=", "7 rshift repeat": "128 / repeat 127 and"},
            [[-2, 64], [-64, 63, -65], [8191, 8192, -8192, -8193]],
        ),
        Change(
            "prefixed",
            5,
            """
            Put the length first, in place of the marks in bit 7. A cell that needs k groups, for k
            from 1 to 8, takes k bytes. Read as one number with the highest byte first, they hold
            k-1 ones, a zero, and then the cell's low 7k bits. A cell that needs 9 or 10 groups
            takes the byte 255 and then its 8 bytes, highest first.
            """,
            {
                "begin dup 127 u> while dup 127 and 128 or put 7 rshift repeat put": """
                    dup groups { k }
                    k 8 > if 255 put 8 else -2 k 7 * lshift or k then put-bytes
                """
            },
            [[128, 70000], [2**56 - 1, 2**56], [2**49 - 1, 2**49]],
            adds="""
                : groups ( u -- k ) 0 begin 1+ swap 7 rshift tuck 0= until nip ;
                : put-bytes ( u k -- ) begin ?dup while 1- 2dup 8 * rshift put repeat drop ;
            """,
        ),
    ],
)
def pack_numbers(change: str, cells: list[int]) -> bytearray:
    packed = bytearray()
    for n in cells:
        u = (2 * n if n >= 0 else -2 * n - 1) if change == "zigzag" else unsigned(n)
        size = max(1, math.ceil(u.bit_length() / 7))
        if change == "signed":
            u, size = n, max(n, ~n).bit_length() // 7 + 1
        groups = [u // 128**i % 128 for i in range(size)][:: -1 if change == "high-first" else 1]
        if change != "prefixed":
            packed.extend([128 + group for group in groups[:-1]] + groups[-1:])
        elif size > 8:
            packed += b"\xff" + u.to_bytes(8)
        else:
            packed += int("1" * (size - 1) + f"0{u:0{7 * size}b}", 2).to_bytes(size)
    return packed
