"""Masks, shifts and fields, up to arithmetic and bitboards built from logic alone."""

import zlib

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Category, signed, unsigned
from forth_env.tasks.bans import (
    ARITHMETIC,
    BRANCHES,
    BYTE_ORDER,
    COUNTED_LOOPS,
    FLOATS,
    LOOPS,
    MEMORY,
    NUMBER_OUTPUT,
    RECURSION,
    Words,
)
from forth_env.tasks.draw import Draw

task = Category("bit-manipulation")

# Loop counters, the float stack and the dictionary pointer could all do the adding.
_LOGIC_ONLY = ARITHMETIC + COUNTED_LOOPS + FLOATS + (MEMORY - "to")
_STRAIGHT_LINE = BRANCHES + LOOPS + RECURSION


def _wide(r: Draw) -> int:
    return r.between(MIN_INT, MAX_INT)


def _sparse(r: Draw) -> int:
    return _wide(r) & _wide(r)


def _digits(x: int) -> str:
    return f"{unsigned(x):064b}"


def _ones(x: int) -> list[int]:
    return [i for i, digit in enumerate(reversed(_digits(x))) if digit == "1"]


@task(
    "low-nibble",
    tier=0,
    description="( x -- n ) The lowest four bits of any cell, as a number from 0 to 15.",
    reference=": low-nibble ( x -- n ) 15 and ;",
    examples=[171, -1],
    edges=[0, 16],
    inputs=Draw.cell,
)
def low_nibble(x: int) -> int:
    return x % 16


@task(
    "toggle-bit",
    tier=0,
    description="( x n -- x' ) Flip bit n of x. Bit 0 is the lowest, and n is from 0 to 63.",
    reference=": toggle-bit ( x n -- x' ) 1 swap lshift xor ;",
    examples=[(5, 1), (5, 2)],
    edges=[(0, 63), (-1, 0)],
    inputs=lambda r: (r.cell(), r.between(0, 63)),
)
def toggle_bit(x: int, n: int) -> int:
    return x ^ 1 << n


@task(
    "lowest-one",
    tier=1,
    description="( x -- x' ) Clear every set bit of a cell but the lowest. Zero stays zero.",
    reference=": lowest-one ( x -- x' ) dup negate and ;",
    examples=[12, -8],
    edges=[0, 1, -1, MIN_INT],
    inputs=lambda r: signed(_wide(r) << r.between(0, 60)),
)
def lowest_one(x: int) -> int:
    return 1 << _ones(x)[0] if x else 0


@task(
    "single-bit?",
    tier=1,
    description="( x -- flag ) -1 if exactly one of the 64 bits of x is set, otherwise 0.",
    reference=": single-bit? ( x -- flag ) dup dup 1- and 0= swap 0<> and ;",
    examples=[64, 12],
    edges=[0, 1, 2, 3, -1, MIN_INT, MIN_INT + 1],
    inputs=lambda r: 1 << r.between(0, 62) | r.chance(0.5) << r.between(0, 62),
    banned=["pow2?"],
)
def single_bit(x: int) -> bool:
    return len(_ones(x)) == 1


@task(
    "pack-rgb565",
    tier=1,
    description="""( red green blue -- pixel ) Pack three values from 0 to 255 into 16 bits: the top
    5 bits of red in bits 15-11, the top 6 of green in bits 10-5, and the top 5 of blue in 4-0.""",
    reference="""
    : pack-rgb565 ( red green blue -- pixel )
      3 rshift  swap 2 rshift 5 lshift or  swap 3 rshift 11 lshift or ;
    """,
    examples=[(255, 0, 0), (8, 4, 16)],
    edges=[(0, 0, 0), (255, 255, 255), (7, 3, 7)],
    inputs=lambda r: tuple(r.cells(3, 3, 0, 255)),
)
def pack_rgb565(red: int, green: int, blue: int) -> int:
    return red // 8 * 2048 + green // 4 * 32 + blue // 8


@task(
    "majority-bits",
    tier=1,
    description="( a b c -- x ) Each bit of x is set if at least two of a, b and c have it set.",
    reference=": majority-bits ( a b c -- x ) >r 2dup and -rot or r> and or ;",
    examples=[(12, 10, 6), (-1, 0, 5)],
    edges=[(0, 0, -1), (-1, -1, -1)],
    inputs=lambda r: (r.cell(), r.cell(), r.cell()),
)
def majority_bits(a: int, b: int, c: int) -> int:
    return (a + b + c - (a ^ b ^ c)) // 2


@task(
    "align-up",
    tier=1,
    description="""( n k -- n' ) Round n, from 0 to 2^60, up to a multiple of 2^k, where k is from 0
    to 40. A multiple stays as it is.""",
    reference=": align-up ( n k -- n' ) -1 swap lshift tuck invert + and ;",
    examples=[(13, 3), (32, 4)],
    edges=[(0, 5), (7, 0), (1, 40), (33, 5)],
    inputs=lambda r: (abs(r.cell() >> 3), r.between(0, 40)),
)
def align_up(n: int, k: int) -> int:
    return n + -n % (1 << k)


@task(
    "hamming-distance",
    tier=2,
    description="( a b -- n ) In how many of their 64 bits two cells differ.",
    reference="""
    : hamming-distance ( a b -- n ) xor 0 swap begin ?dup while dup 1- and swap 1+ swap repeat ;
    """,
    examples=[(9, 14), (0, -1)],
    edges=[(5, 5), (MIN_INT, 0), (MIN_INT, MAX_INT)],
    inputs=lambda r: (r.cell(), r.cell()),
)
def hamming_distance(a: int, b: int) -> int:
    return len(_ones(a ^ b))


@task(
    "rotate-within",
    tier=2,
    description="""( x n width -- x' ) Rotate x left by n places inside a register of 1 to 32 bits.
    x fits in the register. n is within -99..99, and a negative n rotates right.""",
    reference="""
    : rotate-within { x n width -- x' }
      x n width mod lshift  dup width rshift or  1 width lshift 1- and ;
    """,
    examples=[(9, 1, 4), (1, -1, 8)],
    edges=[(1, 5, 1), (77, 0, 8), (77, 8, 8), (2**32 - 2, 31, 32)],
    inputs=lambda r: (r.between(0, 2 ** (w := r.between(2, 32)) - 1), r.between(-99, 99), w),
)
def rotate_within(x: int, n: int, width: int) -> int:
    digits = _digits(x)[-width:]
    return int(digits[n % width :] + digits[: n % width], 2)


@task(
    "sign-extend",
    tier=2,
    description="""( x width -- n ) Read the lowest 1 to 64 bits of x as a two's-complement number.
    The bits above them are junk.""",
    reference="""
    : sign-extend ( x width -- n ) 1 swap 1- lshift { sign } sign 2* 1- and sign xor sign - ;
    """,
    examples=[(255, 8), (0x173, 8)],
    edges=[(1, 1), (2, 1), (MIN_INT, 64), (MAX_INT, 64), (MAX_INT, 63), (128, 8)],
    inputs=lambda r: (_wide(r), r.between(1, 64)),
)
def sign_extend(x: int, width: int) -> int:
    digits = _digits(x)[-width:]
    return int(digits.rjust(64, digits[0]), 2)


@task(
    "insert-field",
    tier=2,
    description="""( x value position width -- x' ) Replace the width bits of x from that position
    upward (0 is the lowest bit) by the lowest width bits of value. The position is from 0 to 63,
    the width from 0 to 64, and their sum at most 64.""",
    reference="""
    : ones ( width -- mask ) dup if -1 64 rot - rshift then ;
    : insert-field { x field position width -- x' }
      field position lshift x xor  width ones position lshift and  x xor ;
    """,
    examples=[(0xFFFF, 0x12, 4, 8), (0, -1, 2, 3)],
    edges=[(5, -9, 0, 64), (5, -1, 7, 0), (0, 1, 63, 1), (-1, 0, 1, 63)],
    inputs=lambda r: (_wide(r), r.cell(), at := r.between(0, 50), r.between(1, 64 - at)),
)
def insert_field(x: int, value: int, position: int, width: int) -> int:
    end = 64 - position
    return int(_digits(x)[: end - width] + _digits(value)[64 - width :] + _digits(x)[end:], 2)


@task(
    "swap-bytes",
    tier=2,
    description="( x -- x' ) Reverse the order of the eight bytes of a cell.",
    reference="""
    : swap-bytes ( x -- x' ) 0 8 0 do 8 lshift over 255 and or  swap 8 rshift swap loop nip ;
    """,
    examples=[0x0102030405060708, 255],
    edges=[0, -1, MIN_INT],
    inputs=_wide,
    banned=BYTE_ORDER,
)
def swap_bytes(x: int) -> int:
    return int.from_bytes(unsigned(x).to_bytes(8, "big"), "little")


@task(
    "gray-decode",
    tier=2,
    description="""( g -- u ) The Gray code of an unsigned cell u is u xor (u shifted right by one
    place, with a zero coming in). Given the code, which may use all 64 bits, find u.""",
    reference=": gray-decode ( g -- u ) 6 0 do dup 1 i lshift rshift xor loop ;",
    examples=[6, 8],
    edges=[0, 1, -1, MIN_INT],
    inputs=Draw.cell,
)
def gray_decode(code: int) -> int:
    return sum(((unsigned(code) >> i).bit_count() & 1) << i for i in range(64))


@task(
    "longest-ones",
    tier=2,
    description="( x -- n ) The length of the longest run of adjacent set bits among the 64 of x.",
    reference="""
    : longest-ones ( x -- n ) 0 swap begin ?dup while dup 2* and swap 1+ swap repeat ;
    """,
    examples=[0b1101110, -2],
    edges=[0, -1, MIN_INT, MIN_INT + 1, MAX_INT],
    inputs=lambda r: r.cell() | r.cell(),
)
def longest_ones(x: int) -> int:
    return max(map(len, _digits(x).split("0")))


@task(
    "leading-zeros",
    tier=3,
    description="""( x -- n ) How many of the 64 bits of x lie above its highest set bit; 64 for
    zero. Do it without branches or loops.""",
    reference="""
    : narrow { n x step -- n' x' } x 64 step - rshift 0= step and  n over +  x rot lshift ;
    : leading-zeros ( x -- n )
      0 swap 32 narrow 16 narrow 8 narrow 4 narrow 2 narrow 1 narrow  0= - ;
    """,
    examples=[1, 1000, -5],
    edges=[0, MAX_INT, MIN_INT, 2, 2**32, 2**32 - 1, 2**31, 2**48, 2**56, 2**60, 2**61],
    inputs=lambda r: abs(r.cell()),
    banned=_STRAIGHT_LINE + FLOATS + NUMBER_OUTPUT + "log2 >pow2 ctz",
)
def leading_zeros(x: int) -> int:
    return 64 - unsigned(x).bit_length()


@task(
    "reverse-bits",
    tier=3,
    description="""( x width -- x' ) Reverse the order of the lowest 1 to 64 bits of x, and clear
    the bits above them. Do it without branches or loops.""",
    reference="""
    : exchange { x mask n -- x' } x mask and n lshift  x n rshift mask and or ;
    : mirror ( x -- x' )
      $5555555555555555 1 exchange  $3333333333333333 2 exchange  $0F0F0F0F0F0F0F0F 4 exchange
      $00FF00FF00FF00FF 8 exchange  $0000FFFF0000FFFF 16 exchange  $FFFFFFFF 32 exchange ;
    : reverse-bits ( x width -- x' ) swap mirror 64 rot - rshift ;
    """,
    examples=[(0b1101, 4), (0x101, 8)],
    edges=[(1, 64), (-1, 64), (-1, 1), (0, 9)],
    inputs=lambda r: (_wide(r), r.between(1, 64)),
    banned=_STRAIGHT_LINE,
)
def reverse_bits(x: int, width: int) -> int:
    return int(_digits(x)[::-1][:width], 2)


@task(
    "interleave-bits",
    tier=3,
    description="""( x y -- d ) Interleave two cells into a double-cell number, high cell on top:
    bit i of x becomes bit 2i of the 128, and bit i of y becomes bit 2i + 1.""",
    reference="""
    : spread ( x -- x' ) 0 32 0 do over i rshift 1 and i 2* lshift or loop nip ;
    : weave ( x y -- z ) spread 2* swap spread or ;
    : interleave-bits { x y -- d } x y weave  x 32 rshift y 32 rshift weave ;
    """,
    examples=[(3, 4), (-1, 0)],
    edges=[(0, 0), (0, -1), (2**32, 2**31)],
    inputs=lambda r: (_wide(r), r.cell()),
)
def interleave_bits(x: int, y: int) -> tuple[int, int]:
    woven = int(_digits(x), 4) + 2 * int(_digits(y), 4)
    return woven, woven >> 64


@task(
    "next-same-ones",
    tier=3,
    description="""( u -- u' ) The least unsigned cell greater than u with the same number of set
    bits, or 0 if there is none. u may use all 64 bits.""",
    reference="""
    : next-same-ones { u -- u' }
      u u negate and { lowest }  u lowest + { carried }
      carried if carried u xor 2 rshift 0 lowest um/mod nip carried or else 0 then ;
    """,
    examples=[0b0110, 0b10111],
    edges=[0, 1, -1, -16, MIN_INT, MAX_INT, 2**62, 7 << 60, MIN_INT + 1],
    inputs=lambda r: signed(r.cell() << r.between(0, 9)),
)
def next_same_ones(u: int) -> int:
    head, found, tail = _digits(u).rpartition("01")
    return int(head + "10" + "".join(sorted(tail)), 2) if found else 0


@task(
    "decrement-by-bits",
    tier=3,
    description="""( x -- x' ) Subtract one from any cell, wrapping round at the most negative. Do
    it without arithmetic, branches or loops.""",
    reference="""
    : smear ( x n -- x' ) over swap lshift or ;
    : decrement-by-bits ( x -- x' )
      dup 1 smear 2 smear 4 smear 8 smear 16 smear 32 smear  2* invert xor ;
    """,
    examples=[8, 0],
    edges=[1, -1, MIN_INT, MAX_INT, 2**32],
    inputs=lambda r: signed(r.cell() << r.between(0, 40)),
    banned=_LOGIC_ONLY + _STRAIGHT_LINE,
)
def decrement_by_bits(x: int) -> int:
    return x - 1


@task(
    "shift-double",
    tier=3,
    description="""( d n -- d' ) Shift a 128-bit double-cell number, high cell on top, by n places,
    where n is within -200..200. A positive n shifts left, bringing in zeros; a negative n shifts
    right, bringing in copies of the sign bit.""",
    reference="""
    : up ( d -- d' ) 2* over 63 rshift or  swap 2* swap ;
    : down ( d -- d' ) swap 1 rshift over 63 lshift or  swap 2/ ;
    : shift-double ( d n -- d' ) dup 0< if negate 0 do down loop else 0 ?do up loop then ;
    """,
    examples=[(1, 0, 65), (0, -1, -4)],
    edges=[(-7, -9, n) for n in (0, 1, -1, 64, -64, 127, -127, 128, -128, 200, -200)],
    inputs=lambda r: (_wide(r), _wide(r), r.between(-130, 130)),
    banned=Words("d2* d2/ dlshift drshift darshift drol dror"),
)
def shift_double(low: int, high: int, n: int) -> tuple[int, int]:
    d = high << 64 | unsigned(low)
    d = d << n if n >= 0 else d >> -n
    return d, d >> 64


@task(
    "crc32-of",
    tier=3,
    description="""( addr u -- crc ) The CRC-32 of a string of up to 16 bytes, as used by zip: the
    reflected polynomial $EDB88320, each byte taken lowest bit first, a register that starts as
    $FFFFFFFF, and all 32 bits flipped at the end. The result is from 0 to 2^32 - 1.""",
    reference="""
    : crc-bit ( crc -- crc' ) dup 1 rshift swap 1 and if $EDB88320 xor then ;
    : crc32-of ( addr u -- crc )
      $FFFFFFFF -rot bounds ?do i c@ xor 8 0 do crc-bit loop loop $FFFFFFFF xor ;
    """,
    examples=["123456789", "a"],
    edges=["", "é", " "],
    inputs=lambda r: r.text(1, 12),
)
def crc32_of(text: str) -> int:
    return zlib.crc32(text.encode())


@task(
    "gather-bits",
    tier=3,
    description="""( x mask -- packed ) Take the bits of x at the places where the mask has a set
    bit, and pack them together at the low end of the result, keeping their order. The other bits
    of the result are zero. Both inputs may use all 64 bits.""",
    reference="""
    : gather-bits { x mask -- packed }
      0 0 63 do mask i rshift 1 and if 2* x i rshift 1 and or then -1 +loop ;
    """,
    examples=[(0xABCD, 0x0F0F), (0b1010, 0b1011)],
    edges=[(-1, 0), (-5, -1), (-1, MIN_INT), (MIN_INT, MIN_INT + 1)],
    inputs=lambda r: (_wide(r), r.choice([r.cell(), _sparse(r)])),
)
def gather_bits(x: int, mask: int) -> int:
    return sum((x >> place & 1) << i for i, place in enumerate(_ones(mask)))


@task(
    "multiply-by-bits",
    tier=4,
    description="""( a b -- product ) The product of any two signed cells, wrapped to 64 bits. Do it
    without arithmetic.""",
    reference="""
    : plus ( a b -- sum ) begin ?dup while 2dup and 2* >r xor r> repeat ;
    \\ Carries are saved up in a cell of their own, and only propagated at the end.
    : save-carries { a b c -- sum carries } a b xor c xor  a b and a b or c and or 2* ;
    : multiply-by-bits { a b -- product }
      0 0 begin b while
        b 1 and if a save-carries then  a 2* to a  b 1 rshift to b
      repeat plus ;
    """,
    examples=[(6, 7), (-3, 5)],
    edges=[(0, -1), (-1, 0), (-1, -1), (MIN_INT, -1), (1, MIN_INT), (MAX_INT, MAX_INT)],
    inputs=lambda r: (r.cell(), r.cell()),
    banned=_LOGIC_ONLY,
)
def multiply_by_bits(a: int, b: int) -> int:
    return a * b


@task(
    "saturate-bytes",
    tier=4,
    description="""( a b -- c ) Treat each cell as eight signed bytes, from -128 to 127, and add
    them byte by byte. A sum outside that range becomes -128 or 127, whichever is nearer, and never
    affects its neighbours. Do it without branches or loops.""",
    reference="""
    $7F7F7F7F7F7F7F7F constant low-bits
    : signs ( x -- x' ) low-bits invert and ;
    : saturate-bytes { a b -- c }
      a low-bits and b low-bits and +  a b xor signs xor { sum }
      a sum xor b sum xor and signs 7 rshift 255 * { overflowed }
      a signs 7 rshift low-bits +  sum xor overflowed and sum xor ;
    """,
    examples=[(0x0170, 0x0220), (0x80FF, 0xFF01)],
    edges=[(0, 0), (-1, -1), (MIN_INT, MIN_INT), (MAX_INT, MAX_INT), (-1, 1)],
    inputs=lambda r: (_wide(r), _wide(r)),
    banned=_STRAIGHT_LINE + "min max umin umax dmin dmax fmin fmax safe/string",
)
def saturate_bytes(a: int, b: int) -> int:
    lanes = (memoryview(unsigned(x).to_bytes(8)).cast("b") for x in (a, b))
    sums = (max(-128, min(127, x + y)) for x, y in zip(*lanes, strict=True))
    return int.from_bytes(bytes(n % 256 for n in sums))


@task(
    "turn-bitboard",
    tier=4,
    description="""( board -- board' ) A cell is an 8 by 8 board, with row r and column c (both 0 to
    7) in bit 8r + c. Give it a quarter turn: what was at row r, column c moves to row c, column
    7 - r. Do it without branches, loops or arithmetic.""",
    reference="""
    : exchange { x mask n -- x' } x n rshift x xor mask and  dup n lshift or x xor ;
    : transpose ( board -- board' )
      $00AA00AA00AA00AA 7 exchange  $0000CCCC0000CCCC 14 exchange  $F0F0F0F0 28 exchange ;
    : mirror ( board -- board' )
      $5555555555555555 1 exchange  $3333333333333333 2 exchange  $0F0F0F0F0F0F0F0F 4 exchange ;
    : turn-bitboard ( board -- board' ) transpose mirror ;
    """,
    examples=[1, 0x0306],
    edges=[0, -1, 255, MIN_INT],
    inputs=_wide,
    banned=_STRAIGHT_LINE + ARITHMETIC,
)
def turn_bitboard(board: int) -> int:
    return sum(1 << 8 * (i % 8) + 7 - i // 8 for i in _ones(board))


_DATA_PLACES = [place for place in range(32) if place.bit_count() > 1]


def _syndrome(word: int) -> int:
    total = 0
    for place in _ones(word):
        total ^= place
    return total


def _damaged_codeword(r: Draw) -> int:
    word = r.between(0, 2**32 - 1)
    word ^= 1 << _syndrome(word)
    word ^= word.bit_count() & 1
    for _ in range(r.choice([0, 1, 1, 2])):
        word ^= 1 << r.between(0, 31)
    return word


@task(
    "hamming-correct",
    tier=4,
    description="""( word -- data errors ) A 32-bit word is valid if it has an even number of set
    bits and the xor of their positions (0 to 31) is zero. Its data are the 26 bits at positions
    other than 0, 1, 2, 4, 8 and 16, packed in order from bit 0 up. For a valid word give its data
    and 0. If flipping one bit makes it valid, give the data of that valid word and 1. Otherwise
    give 0 and 2.""",
    reference="""
    \\ Bit 5 of the result is the parity, and the bits below it are the xor of the positions.
    : syndrome { word -- s } 0 32 0 do word i rshift 1 and if i 32 or xor then loop ;
    : payload { word -- data } 0 3 31 do i i 1- and if 2* word i rshift 1 and or then -1 +loop ;
    : hamming-correct { word -- data errors }
      word syndrome { s }
      s 0= if word payload 0 exit then
      s 32 and if 1 s 31 and lshift word xor payload 1 else 0 2 then ;
    """,
    examples=[0b1111, 0b0111, 0b1100],
    edges=[0, 1, 3, 2**31, 2**32 - 1, 2**32 - 2, 2**31 - 1],
    inputs=_damaged_codeword,
)
def hamming_correct(word: int) -> tuple[int, int]:
    errors, wrong = word.bit_count() % 2, _syndrome(word)
    if wrong and not errors:
        return 0, 2
    word ^= 1 << wrong
    return sum((word >> place & 1) << i for i, place in enumerate(_DATA_PLACES)), errors


def _golomb_stream(r: Draw) -> bytearray:
    codes = [f"{r.between(1, 2 ** r.between(1, 12)):b}" for _ in range(r.between(1, 6))]
    digits = "".join("0" * (len(code) - 1) + code for code in codes) + r.text(0, 4, "001")
    return bytearray(int(digits[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(digits), 8))


@task(
    "read-golomb",
    tier=4,
    description="""( addr u -- n1 ... nk k ) Decode a stream of up to 24 bytes, each read from its
    highest bit down. A code is z zero bits (0 to 40), a one bit, and z more bits; the one and the
    bits after it form a binary number v. An even v stands for v/2 and an odd v for -(v-1)/2. Give
    the values in order, then their count. Ignore an incomplete code at the end.""",
    reference="""
    : bit@ ( addr index -- bit ) 8 /mod rot + c@ swap lshift 7 rshift 1 and ;
    : next-one { addr start end -- index }
      end end start ?do addr i bit@ if drop i leave then loop ;
    : bits@ { addr start end -- v } 0 end start do 2* addr i bit@ or loop ;
    : unfold ( v -- n ) dup 2/ swap 1 and if negate then ;
    : read-golomb ( addr u -- n1 ... nk k )
      8 * 0 0 { addr size start found }
      begin addr start size next-one  dup 2* start - 1+  dup size <= while
        to start  addr swap start bits@ unfold  found 1+ to found
      repeat 2drop found ;
    """,
    examples=[bytearray([0b10100110]), bytearray([0b00001000, 0b10010100])],
    edges=[
        *[bytearray(data) for data in ([], [0], [255], [1], [0x10], [0x11], [0x08], [0x81])],
        bytearray([0, 0, 0, 0, 0, 0xC1, 2, 3, 4, 5, 0x80]),
    ],
    inputs=_golomb_stream,
)
def read_golomb(data: bytearray) -> tuple[int, ...]:
    digits = "".join(f"{byte:08b}" for byte in data)
    values = []
    while 0 < (length := 2 * digits.find("1") + 1) <= len(digits):
        half, odd = divmod(int(digits[:length], 2), 2)
        values.append(-half if odd else half)
        digits = digits[length:]
    return *values, len(values)


@task(
    "gf256-divide",
    tier=4,
    description="""( a b -- q ) Divide in the field of AES. A byte is a polynomial whose
    coefficients are its bits; polynomials add by xor, and multiply modulo x^8 + x^4 + x^3 + x + 1.
    Give the byte q for which q times b is a. b is not zero. Do it without arithmetic.""",
    reference="""
    : times-x ( a -- a' ) 2* dup 256 and if $11B xor then ;
    : gf* { a b -- c }
      0 begin b while b 1 and if a xor then  a times-x to a  b 2/ to b repeat ;
    \\ The inverse of b is b^254, the product of b^2, b^4, ..., b^128.
    : gf256-divide { a b -- q }
      a 127 begin ?dup while b b gf* to b  swap b gf* swap 2/ repeat ;
    """,
    examples=[(6, 2), (1, 0x53)],
    edges=[(0, 9), (200, 1), (255, 255), (1, 2)],
    inputs=lambda r: (r.between(0, 255), r.between(1, 255)),
    banned=_LOGIC_ONLY,
)
def gf256_divide(a: int, b: int) -> int:
    # 3 generates the field, so multiplying both by it often enough turns b into 1.
    while b != 1:
        a ^= a << 1 ^ (0x11B if a > 127 else 0)
        b ^= b << 1 ^ (0x11B if b > 127 else 0)
    return a


@task(
    "divide-by-bits",
    tier=5,
    description="""( a b -- r q ) Floored division of signed cells: a = q*b + r, where r is zero or
    has the sign of b. Both may be any cell, except that b is not zero and the quotient fits. Do it
    without arithmetic.""",
    reference="""
    : minus ( a b -- a-b ) begin ?dup while over invert over and 2* >r xor r> repeat ;
    : negated ( n -- -n ) 0 swap minus ;
    : magnitude ( n -- u ) dup 0< if negated then ;
    : unsigned-divide { a b -- r q }
      0 0 1 63 lshift { r q bit }
      begin bit while
        r 2* a bit and 0<> 1 and or to r
        r b u< 0= if r b minus to r  q bit or to q then  bit 1 rshift to bit
      repeat r q ;
    : divide-by-bits { a b -- r q }
      a magnitude b magnitude unsigned-divide
      a b xor 0< if over if invert b magnitude rot minus swap else negated then then
      b 0< if swap negated swap then ;
    """,
    examples=[(17, 5), (-17, 5), (17, -5)],
    edges=[
        *[(0, -3), (-6, 3), (6, -3), (-7, -2), (MIN_INT, 1), (MIN_INT, MIN_INT), (MAX_INT, -1)],
        *[(MAX_INT, MIN_INT), (MIN_INT, MAX_INT), (-1, MIN_INT), (MIN_INT, 3)],
    ],
    inputs=lambda r: (r.cell(), r.cell() >> 20 or 7),
    banned=_LOGIC_ONLY,
)
def divide_by_bits(a: int, b: int) -> tuple[int, int]:
    return a % b, a // b


@task(
    "queens-reach",
    tier=5,
    description="""( queens occupied -- attacked ) Each cell is an 8 by 8 board, with row r and
    column c in bit 8r + c. Give the squares that any queen attacks. A queen's attack runs along
    rows, columns and diagonals, up to the edge of the board or up to and including the first
    occupied square. Every queen stands on an occupied square, and does not attack that square
    itself. Do it without branches, loops or arithmetic.""",
    reference="""
    $FEFEFEFEFEFEFEFE constant not-first  $7F7F7F7F7F7F7F7F constant not-last
    : moved ( board left right -- board' ) >r lshift r> rshift ;
    : extend { sliders empty left right -- sliders' empty left right }
      sliders left right moved empty and sliders or  empty left right ;
    : ray { queens occupied left right mask -- attacked }
      queens occupied invert mask and left right  extend extend extend extend extend extend
      rot drop moved mask and ;
    : line { queens occupied n up-mask down-mask -- attacked }
      queens occupied n 0 up-mask ray  queens occupied 0 n down-mask ray or ;
    : queens-reach { queens occupied -- attacked }
      queens occupied 1 not-first not-last line  queens occupied 7 not-last not-first line or
      queens occupied 8 -1 -1 line or  queens occupied 9 not-first not-last line or ;
    """,
    examples=[(1, 0x0303), (1 << 27, 1 << 27 | 1 << 29 | 1 << 9)],
    edges=[(0, 0), (0, -1), (-1, -1)] + [(signed(1 << i),) * 2 for i in (0, 7, 56, 63)],
    inputs=lambda r: (
        queens := signed(1 << r.between(0, 63) | 1 << r.between(0, 63)),
        queens | _sparse(r) & _wide(r),
    ),
    banned=_STRAIGHT_LINE + _LOGIC_ONLY,
)
def queens_reach(queens: int, occupied: int) -> int:
    attacked = 0
    for square in _ones(queens):
        for dr, dc in (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1):
            row, column = divmod(square, 8)
            while 0 <= (row := row + dr) < 8 and 0 <= (column := column + dc) < 8:
                attacked |= 1 << 8 * row + column
                if occupied >> 8 * row + column & 1:
                    break
    return attacked


def _bcd(r: Draw) -> int:
    return signed(int(r.text(16, 16, r.choice(["0123456789", "09", "0019"])), 16))


@task(
    "bcd-subtract",
    tier=5,
    description="""( a b -- difference borrow ) Each input holds 16 decimal digits, one in every
    four bits, the least significant lowest. Give a - b modulo 10^16 in the same form, and -1 if a
    is less than b, otherwise 0. Do it without branches, loops or arithmetic.""",
    reference="""
    : widen { makes passes n -- makes' passes' }
      makes n lshift passes and makes or  passes n lshift passes and ;
    : borrows { a b -- x } \\ the bits that borrow from their neighbour in a binary a - b
      a invert b and  a b xor invert  1 widen 2 widen 4 widen 8 widen 16 widen 32 widen drop ;
    : minus ( a b -- a-b ) 2dup borrows 2* xor xor ;
    \\ A digit that borrowed got 16 where it should have got 10.
    : bcd-subtract { a b -- difference borrow }
      a b borrows $8888888888888888 and { borrowed }
      a b minus  borrowed 1 rshift borrowed 2 rshift or minus  borrowed 0< ;
    """,
    examples=[(0x100, 0x1), (0x25, 0x26)],
    edges=[(0, 0), (0, signed(0x9999999999999999)), (MIN_INT, 1), (1 << 60, 1), (0x77, 0x77)],
    inputs=lambda r: (_bcd(r), _bcd(r)),
    banned=_STRAIGHT_LINE + _LOGIC_ONLY,
)
def bcd_subtract(a: int, b: int) -> tuple[int, bool]:
    difference = int(f"{unsigned(a):x}") - int(f"{unsigned(b):x}")
    return int(str(difference % 10**16), 16), difference < 0
