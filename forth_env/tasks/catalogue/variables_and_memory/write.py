"""Cells, bytes and bits in memory, state kept between calls, and allocators."""

import itertools
from collections.abc import Sequence

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Address, Category, Prints, unsigned
from forth_env.tasks.bans import COPYING, LOCALS, VARIABLES
from forth_env.tasks.draw import Draw

task = Category("variables-and-memory")

Cells = tuple[int, ...]
Arguments = tuple[object, ...]


def _cell(r: Draw) -> Address:
    return Address([r.between(-999, 999)])


def _bytes(r: Draw, shortest: int, longest: int) -> bytearray:
    return bytearray(r.cells(shortest, longest, 0, 255))


def _calls(word: str, values: Sequence[int]) -> str:
    return " ".join(f"{x} {word}" for x in values)


@task(
    "bump-cell",
    tier=0,
    description="( addr -- ) Add 1 to the cell at addr.",
    reference=": bump-cell ( addr -- ) 1 swap +! ;",
    examples=[Address([41]), Address([-1])],
    edges=[Address([255])],
    inputs=_cell,
    writes=[0],
)
def bump_cell(cell: list[int]) -> None:
    cell[0] += 1


@task(
    "take-cell",
    tier=0,
    description="( addr -- x ) Return the cell at addr, and store 0 in its place.",
    reference=": take-cell ( addr -- x ) dup @ 0 rot ! ;",
    examples=[Address([7]), Address([-300])],
    inputs=_cell,
    writes=[0],
)
def take_cell(cell: list[int]) -> int:
    taken, cell[0] = cell[0], 0
    return taken


@task(
    "cell-exchange",
    tier=1,
    description="( addr1 addr2 -- ) Exchange the contents of two cells.",
    reference=": cell-exchange ( addr1 addr2 -- ) over @ over @ swap rot ! swap ! ;",
    examples=[(Address([1]), Address([2])), (Address([-5]), Address([700]))],
    inputs=lambda r: (_cell(r), _cell(r)),
    writes=[0, 1],
)
def cell_exchange(first: list[int], second: list[int]) -> None:
    first[0], second[0] = second[0], first[0]


@task(
    "tally+",
    tier=1,
    description="""
        ( n -- total ) Add n to a total that is kept between calls, and return the new total. It
        is 0 when the program has just been loaded.
    """,
    reference="""
        variable total  0 total !
        : tally+ ( n -- total ) total +! total @ ;
    """,
    examples=[[5, 10, -3], [7]],
    inputs=lambda r: r.cells(2, 6),
    snippet=lambda values: _calls("tally+", values),
)
def tally(values: list[int]) -> Cells:
    return tuple(itertools.accumulate(values))


@task(
    "previous-input",
    tier=1,
    description="( x -- y ) Return the x of the previous call. The first call returns -1.",
    reference="""
        -1 value remembered
        : previous-input ( x -- y ) remembered swap to remembered ;
    """,
    examples=[[4, 9, 2], [8]],
    edges=[[0, 0, 5]],
    inputs=lambda r: r.cells(2, 6),
    snippet=lambda values: _calls("previous-input", values),
)
def previous_input(values: list[int]) -> Cells:
    return -1, *values[:-1]


@task(
    "lower-to",
    tier=1,
    description="""
        ( n addr -- flag ) If n is less than the signed cell at addr, store n there and return -1.
        Otherwise leave the cell alone and return 0.
    """,
    reference=": lower-to ( n addr -- flag ) 2dup @ < dup >r if ! else 2drop then r> ;",
    examples=[(3, Address([10])), (12, Address([10]))],
    edges=[(5, Address([5])), (MIN_INT, Address([MAX_INT])), (0, Address([-1]))],
    inputs=lambda r: (r.between(-999, 999), _cell(r)),
    writes=[1],
)
def lower_to(n: int, cell: list[int]) -> bool:
    lower = n < cell[0]
    cell[0] = min(n, cell[0])
    return lower


@task(
    "cycle-cells",
    tier=1,
    description="""
        ( addr -- ) The three cells at addr hold a b c. Change them to hold b c a.
    """,
    reference="""
        : cycle-cells ( addr -- )
          dup @ swap dup cell+ over 2 cells move 2 cells + ! ;
    """,
    examples=[Address([1, 2, 3]), Address([0, -7, 50])],
    edges=[Address([1, 2, 3, 4])],
    inputs=lambda r: Address(r.cells(3, 4)),
    writes=[0],
)
def cycle_cells(cells: list[int]) -> None:
    cells[:3] = cells[1], cells[2], cells[0]


@task(
    "store-be32",
    tier=2,
    description="""
        ( x addr -- ) Store the low 32 bits of x in the four bytes at addr, most significant byte
        first. No other byte changes.
    """,
    reference="""
        : store-be32 ( x addr -- )
          4 0 do 2dup 3 + i - c! swap 8 rshift swap loop 2drop ;
    """,
    examples=[(0x01020304, Address(bytearray(4))), (-2, Address(bytearray([9] * 5)))],
    inputs=lambda r: (r.cell(), Address(_bytes(r, 5, 8))),
    writes=[1],
)
def store_be32(x: int, buffer: bytearray) -> None:
    buffer[:4] = (x % 2**32).to_bytes(4, "big")


@task(
    "fetch-le-signed",
    tier=2,
    description="""
        ( addr u -- n ) Read the u bytes at addr, 1 <= u <= 8, as a two's complement number whose
        least significant byte comes first.
    """,
    reference="""
        : fetch-le-signed ( addr u -- n )
          2dup + 1- c@ 127 > -rot
          begin dup while 1- 2dup + c@ >r rot 8 lshift r> or -rot repeat 2drop ;
    """,
    examples=[bytearray([1, 2]), bytearray([254, 255, 255])],
    edges=[bytearray([127]), bytearray([128]), bytearray([0] * 7 + [128]), bytearray([255, 0])],
    inputs=lambda r: _bytes(r, 1, 8),
)
def fetch_le_signed(data: bytearray) -> int:
    return int.from_bytes(data, "little", signed=True)


@task(
    "fill-pattern",
    tier=2,
    description="""
        ( addr1 u1 addr2 u2 -- ) Fill the u1 bytes at addr1 with copies of the u2 bytes at addr2,
        cutting the last copy short if need be. u1 >= 0, u2 >= 1, and the two do not overlap.
    """,
    reference="""
        : fill-pattern ( addr1 u1 addr2 u2 -- )
          rot 0 ?do 2dup i swap mod + c@ 3 pick i + c! loop 2drop drop ;
    """,
    examples=[(bytearray(7), bytearray([1, 2, 3])), (bytearray(1), bytearray([8, 9]))],
    edges=[(bytearray(), bytearray([5]))],
    inputs=lambda r: (_bytes(r, 1, 12), _bytes(r, 1, 5)),
    writes=[0, 1],
)
def fill_pattern(buffer: bytearray, pattern: bytearray) -> None:
    buffer[:] = (pattern * len(buffer))[: len(buffer)]


@task(
    "window-sum",
    tier=2,
    description="""
        ( n -- sum ) Return the sum of n and the n's of the three calls before this one, or of all
        earlier calls while there have been fewer than three.
    """,
    reference="""
        create window 4 cells allot  window 4 cells erase
        : window-sum ( n -- sum )
          window dup cell+ 3 cells move window !
          0 4 0 do window i cells + @ + loop ;
    """,
    examples=[[1, 2, 3, 4, 5, 6], [10, -10]],
    inputs=lambda r: r.cells(3, 11),
    snippet=lambda values: _calls("window-sum", values),
)
def window_sum(values: list[int]) -> Cells:
    return tuple(sum(values[max(0, i - 3) : i + 1]) for i in range(len(values)))


@task(
    "nibble-store",
    tier=2,
    description="""
        ( x i addr -- ) The bytes at addr hold two 4-bit fields each: field 0 is the high half of
        the first byte, field 1 its low half, field 2 the high half of the next, and so on. Store
        the low four bits of x in field i, and change nothing else.
    """,
    reference="""
        : nibble-store ( x i addr -- )
          over 2/ + >r 1 and if 15 and $F0 else 4 lshift $0F then
          r@ c@ and or r> c! ;
    """,
    examples=[(10, 0, Address(bytearray([0x12, 0x34]))), (31, 3, Address(bytearray([0, 0x50])))],
    inputs=lambda r: (r.between(-40, 300), r.between(0, 7), Address(_bytes(r, 4, 4))),
    writes=[2],
)
def nibble_store(x: int, index: int, data: bytearray) -> None:
    digits = list(data.hex())
    digits[index] = f"{x % 16:x}"
    data[:] = bytes.fromhex("".join(digits))


@task(
    "scatter-add",
    tier=2,
    description="""
        ( pairs n table size -- ) The n cells at pairs are index, amount, index, amount, ..., so n
        is even. Add each amount to the cell of the table with that index, counting from 0. Skip
        a pair whose index is negative or not less than size. Both arrays may be empty.
    """,
    reference="""
        : scatter-add ( pairs n table size -- )
          2swap cells bounds ?do
            i @ over u< if over i @ cells + i cell+ @ swap +! then
          2 cells +loop 2drop ;
    """,
    examples=[([0, 5, 2, 7, 0, 1], [10, 20, 30]), ([-1, 4, 2, 9], [1, 1])],
    edges=[([], [3]), ([0, 1], [])],
    inputs=lambda r: (r.cells(n := 2 * r.between(1, 6), n, -2, 6), r.cells(2, 6)),
    writes=[1],
)
def scatter_add(pairs: list[int], table: list[int]) -> None:
    for index, amount in zip(pairs[::2], pairs[1::2], strict=True):
        if 0 <= index < len(table):
            table[index] += amount


@task(
    "pack-counted",
    tier=2,
    description="""
        ( addr1 u addr2 size -- ) Write the string addr1 u into the field of size bytes at addr2,
        1 <= size <= 20: a length byte, as many of the characters as fit, then zero bytes to the
        end of the field. The length byte counts the characters written.
    """,
    reference="""
        : pack-counted ( addr1 u addr2 size -- )
          2dup erase 1- rot min swap 2dup c! 1+ swap move ;
    """,
    examples=[("hi", bytearray([9] * 5)), ("forth", bytearray([9] * 4))],
    edges=[("", bytearray([7, 7])), ("abc", bytearray([7])), ("abc", bytearray([7] * 4))],
    inputs=lambda r: (r.text(0, 9), _bytes(r, 1, 12)),
    writes=[1],
)
def pack_counted(text: str, field: bytearray) -> None:
    kept = text.encode()[: len(field) - 1]
    field[:] = (bytes([len(kept)]) + kept).ljust(len(field), b"\0")


def _overlap(r: Draw) -> Arguments:
    data = _bytes(r, 6, 10)
    count = r.between(2, len(data) - 1)
    return Address(data), *r.cells(2, 2, 0, len(data) - count), count


@task(
    "overlap-copy",
    tier=3,
    description="""
        ( addr source target u -- ) Within the buffer at addr, copy u bytes, u >= 0, from the
        source offset to the target offset. The ranges may overlap either way: the target ends up
        holding what the source held before the call.
    """,
    reference="""
        : copy-byte ( source target i -- source target ) >r over r@ + c@ over r> + c! ;
        : overlap-copy ( addr from to u -- )
          >r >r over + swap r> + r> ( source target u )
          >r 2dup u< if r> begin dup while 1- dup >r copy-byte r> repeat drop
          else r> 0 ?do i copy-byte loop then 2drop ;
    """,
    examples=[
        (Address(bytearray([1, 2, 3, 4, 5])), 0, 1, 3),
        (Address(bytearray([1, 2, 3, 4, 5])), 2, 0, 3),
    ],
    edges=[(Address(bytearray([1, 2])), 0, 1, 0), (Address(bytearray([1, 2])), 1, 0, 0)],
    inputs=_overlap,
    writes=[0],
    banned=VARIABLES + COPYING,
)
def overlap_copy(data: bytearray, source: int, target: int, count: int) -> None:
    data[target : target + count] = data[source : source + count]


@task(
    "widen-in-place",
    tier=3,
    description="""
        ( addr u -- ) A buffer of u bytes, with u even and perhaps 0, has u/2 signed 8-bit numbers
        in its first half. Turn it into u/2 signed 16-bit numbers with the same values, low byte
        first, that fill the whole buffer.
    """,
    reference="""
        : store16 ( byte addr -- ) 2dup c! swap 127 > swap 1+ c! ;
        : widen-in-place ( addr u -- )
          2/ begin dup while 1- 2dup + c@ >r 2dup 2* + r> swap store16 repeat 2drop ;
    """,
    examples=[bytearray([1, 254, 3, 0, 0, 0]), bytearray([200, 9])],
    edges=[bytearray(), bytearray([127, 128, 1, 1])],
    inputs=lambda r: _bytes(r, n := 2 * r.between(1, 7), n),
    writes=[0],
    banned=VARIABLES,
)
def widen_in_place(data: bytearray) -> None:
    data[:] = [b for low in data[: len(data) // 2] for b in (low, 255 if low >= 128 else 0)]


@task(
    "roll-bytes",
    tier=3,
    description="""
        ( addr u k -- ) Move the first k of the u bytes at addr to the end, in place, so that the
        rest come first. Both parts keep their order. 0 <= k <= u <= 16.
    """,
    reference="""
        : exchange ( addr1 addr2 -- ) over c@ over c@ swap rot c! swap c! ;
        : reverse ( addr u -- )
          over + 1- begin 2dup u< while 2dup exchange 1- swap 1+ swap repeat 2drop ;
        : roll-bytes ( addr u k -- ) >r over r@ reverse 2dup r> /string reverse reverse ;
    """,
    examples=[(bytearray([1, 2, 3, 4, 5]), 2), (bytearray([7, 8]), 2)],
    edges=[(bytearray(), 0), (bytearray([1, 2, 3]), 0)],
    inputs=lambda r: (data := _bytes(r, 2, 16), r.between(1, len(data))),
    writes=[0],
    banned=VARIABLES + LOCALS,
)
def roll_bytes(data: bytearray, k: int) -> None:
    data[:] = data[k:] + data[:k]


def _record(r: Draw) -> Arguments:
    layout = r.text(1, 5, "bBhHx")
    size = sum(2 if letter in "hH" else 1 for letter in layout)
    return Address(_bytes(r, size, size)), layout


@task(
    "unpack-record",
    tier=3,
    description="""
        ( addr layout u -- x1 ... xn ) Read the packed record at addr, one field for each letter
        of the layout string, and push the fields in order. B is an unsigned byte, b a signed
        byte, H an unsigned and h a signed 16-bit number with the high byte first, and x is one
        byte to skip, which pushes nothing. The layout may be empty.
    """,
    reference="""
        : extend ( u sign-bit -- n ) tuck xor swap - ;
        : count16 ( addr -- addr' u ) count 8 lshift swap count rot or ;
        : next-field ( addr letter -- [x] addr' )
          case
            [char] B of count swap endof
            [char] b of count $80 extend swap endof
            [char] H of count16 swap endof
            [char] h of count16 $8000 extend swap endof
            swap 1+ swap
          endcase ;
        : unpack-record ( addr layout u -- x1 ... xn ) bounds ?do i c@ next-field loop drop ;
    """,
    examples=[
        (Address(bytearray([255, 255, 1, 2])), "bBH"),
        (Address(bytearray([9, 255, 254])), "xh"),
    ],
    edges=[(Address(bytearray([1])), ""), (Address(bytearray([128, 128, 0, 127])), "bhb")],
    inputs=_record,
)
def unpack_record(data: bytearray, layout: str) -> Cells:
    fields = []
    for letter in layout:
        size = 2 if letter in "hH" else 1
        if letter != "x":
            fields.append(int.from_bytes(data[:size], "big", signed=letter.islower()))
        del data[:size]
    return tuple(fields)


def _binding(old: int, new: int, added: int, code: int) -> str:
    return (
        f"variable v {old} v ! : body v @ . {added} v +! v @ . {code} throw ;"
        f" : t {new} v ['] body with-cell ; ' t catch v @"
    )


@task(
    "with-cell",
    tier=3,
    description="""
        ( x addr xt -- ) Store x in the cell at addr, execute xt, whose effect is ( -- ), and then
        put back what the cell held at first, whatever xt stored there. If xt throws, put it back
        too, and pass the throw on.
    """,
    reference="""
        : with-cell ( x addr xt -- )
          over dup @ 2>r >r ! r> catch 2r> swap ! throw ;
    """,
    examples=[(1, 20, 3, 0), (5, 6, 1, 99)],
    inputs=lambda r: (*r.cells(3, 3), r.choice([0, r.between(1, 99)])),
    snippet=_binding,
)
def with_cell(old: int, new: int, added: int, code: int) -> Prints:
    return Prints(f"{new} {new + added} ", code, old)


Step = tuple[str, int, int]
"""A word, and the value and the variable number that it takes if it is a store."""


def _store_script(steps: list[Step]) -> str:
    lines = [f"{x} {'abc'[v]} {word}" if word.endswith("!") else word for word, x, v in steps]
    start = "create a 1 , create b 2 , create c 3 , : show a ? b ? c ? ;"
    return " ".join([start, *lines, "show"])


def _store_steps(r: Draw, words: Sequence[str], longest: int) -> list[Step]:
    count = r.between(longest // 2, longest)
    return [(r.choice(words), r.between(4, 99), r.between(0, 2)) for _ in range(count)]


def _shown(values: Sequence[int]) -> str:
    return "".join(f"{x} " for x in values)


@task(
    "undoable!",
    tier=3,
    description="""
        ( x addr -- ) Store x at addr, and remember how to take that back. Also define
        undo-store ( -- flag ), which takes back the latest store that has not been taken back
        yet and returns -1, or returns 0 if there is none. At most 20 stores are made.
    """,
    reference="""
        create journal 40 cells allot
        variable entries  0 entries !
        : entry ( -- addr ) journal entries @ 2* cells + ;
        : undoable! ( x addr -- ) dup @ over entry 2! 1 entries +! ! ;
        : undo-store ( -- flag )
          entries @ 0<> dup if -1 entries +! entry 2@ ! then ;
    """,
    other_words=["undo-store"],
    examples=[
        [("undoable!", 10, 0), ("undoable!", 20, 0), ("undo-store", 0, 0)],
        [("undo-store", 0, 0), ("undoable!", 7, 2)],
    ],
    edges=[[("undoable!", 9 + i, i % 3) for i in range(20)] + [("undo-store", 0, 0)] * 21],
    inputs=lambda r: _store_steps(r, ["undoable!", "undoable!", "undo-store", "undo-store"], 10),
    snippet=_store_script,
)
def undoable_store(steps: list[Step]) -> Prints:
    states = [[1, 2, 3]]
    flags = []
    for word, x, variable in steps:
        if word == "undoable!":
            states.append(states[-1].copy())
            states[-1][variable] = x
        else:
            flags.append(len(states) > 1)
            states = states[:-1] or states
    return Prints(_shown(states[-1]), *flags)


def _arena_script(requests: list[tuple[int, int]]) -> str:
    return " ".join(f"{size} {alignment} arena-take" for size, alignment in requests)


@task(
    "arena-take",
    tier=3,
    description="""
        ( size alignment -- offset ) Hand out space from an arena of 100 bytes, whose free part
        starts at offset 0 when the program has just been loaded. The block starts at the lowest
        multiple of alignment (a power of two) that is in or at the end of the free part, and the
        free part then starts right after the block. If the block would end past offset 100,
        return -1 and change nothing. size is any non-negative signed cell, and may be 0.
    """,
    reference="""
        variable free-start  0 free-start !
        : round-up ( n alignment -- n' ) tuck 1- + swap negate and ;
        : arena-take ( size alignment -- offset )
          free-start @ swap round-up
          2dup 100 swap - > if 2drop -1 else tuck + free-start ! then ;
    """,
    examples=[[(3, 1), (8, 8), (1, 4)], [(90, 1), (8, 8), (10, 2)]],
    edges=[[(100, 1), (0, 4), (0, 8), (1, 1)], [(1, 1), (MAX_INT, 1), (1, 1)], [(101, 1), (0, 1)]],
    inputs=lambda r: [(size, 2 ** r.between(0, 4)) for size in r.cells(3, 7, 0, 40)],
    snippet=_arena_script,
)
def arena_take(requests: list[tuple[int, int]]) -> Cells:
    free = 0
    offsets = []
    for size, alignment in requests:
        start = free + -free % alignment
        fits = start + size <= 100
        offsets.append(start if fits else -1)
        free = start + size if fits else free
    return tuple(offsets)


def _names_script(names: list[str]) -> str:
    lines = [f's" {name}" text intern-name wipe' for name in names]
    start = "create buf 8 allot : text tuck buf swap move buf swap ; : wipe buf 8 erase ;"
    return " ".join([start, *lines])


@task(
    "intern-name",
    tier=3,
    description="""
        ( addr u -- id ) Number strings in the order in which they are first seen, from 0, and
        return the same number whenever an equal string comes again. Letter case matters. There
        are at most 10 different strings of 0 to 8 characters, and the caller reuses its buffer
        after each call.
    """,
    reference="""
        create names 10 9 * allot
        0 value known
        : name-at ( id -- c-addr ) 9 * names + ;
        : intern-name ( addr u -- id )
          known 0 ?do 2dup i name-at count compare 0= if 2drop i unloop exit then loop
          known name-at place known dup 1+ to known ;
    """,
    examples=[["ab", "cd", "ab"], ["x", "X", "xy", "X"]],
    edges=[["", "a", ""], [letter * 8 for letter in "abcdefghijjia"]],
    inputs=lambda r: [r.text(1, 2, "abA") for _ in range(r.between(3, 8))],
    snippet=_names_script,
)
def intern_name(names: list[str]) -> Cells:
    numbers: dict[str, int] = {}
    return tuple(numbers.setdefault(name, len(numbers)) for name in names)


@task(
    "apply-permutation",
    tier=4,
    description="""
        ( items n targets -- ) targets holds each of 0 to n-1 once, in n cells, 0 <= n <= 10.
        Rearrange the n cells at items so that the one that was at index i ends up at index
        targets[i]. The targets array must hold its original contents afterwards.
    """,
    reference="""
        : place-from ( items n targets i -- items )
          dup 3 pick = if 2drop drop exit then
          3 pick over cells + @ >r 2dup cells + @ >r
          1+ recurse dup r> cells + r> swap ! ;
        : apply-permutation ( items n targets -- ) 0 place-from drop ;
    """,
    examples=[([10, 20, 30], Address([1, 2, 0])), ([5, 6, 7, 8], Address([0, 3, 2, 1]))],
    edges=[([], Address([])), ([MIN_INT], Address([0]))],
    inputs=lambda r: (items := r.cells(2, 10), Address(r.shuffled(range(len(items))))),
    writes=[0, 1],
    banned=VARIABLES + LOCALS,
)
def apply_permutation(items: list[int], targets: list[int]) -> None:
    items[:] = [item for _, item in sorted(zip(targets, items, strict=True))]


def _field(r: Draw) -> Arguments:
    width = r.between(1, 64)
    return r.cell(), Address(_bytes(r, 12, 12)), r.between(0, 96 - width), width


@task(
    "packed-field!",
    tier=4,
    description="""
        ( x addr offset width -- old ) The bytes at addr are a string of bits, in which bit 0 is
        the most significant bit of the first byte. The field of width bits, 0 <= width <= 64,
        that starts at bit offset holds a number with its most significant bit first. Store the
        low width bits of x in it, and return what it held before, zero-extended. No other bit
        changes.
    """,
    reference="""
        : locate-bit ( addr n -- c-addr mask ) 8 /mod rot + $80 rot rshift ;
        : swap-bit { bit addr mask -- old }
          addr c@ dup mask invert and bit if mask or then addr c!
          mask and 0<> 1 and ;
        : packed-field! { x addr offset width -- old }
          0 width 0 ?do
            2* x width i - 1- rshift 1 and addr offset i + locate-bit swap-bit or
          loop ;
    """,
    examples=[
        (5, Address(bytearray([0, 0])), 6, 3),
        (0, Address(bytearray([255, 171, 255])), 4, 12),
    ],
    edges=[
        (-1, Address(bytearray([85])), 3, 0),
        (MIN_INT + 1, Address(bytearray(range(200, 209))), 7, 64),
        (0, Address(bytearray([255] * 8)), 0, 64),
    ],
    inputs=_field,
    writes=[1],
)
def packed_field_store(x: int, data: bytearray, offset: int, width: int) -> int:
    shift = 8 * len(data) - offset - width
    bits = int.from_bytes(data, "big")
    old = (bits >> shift) % (1 << width)
    data[:] = (bits + ((unsigned(x) % (1 << width) - old) << shift)).to_bytes(len(data), "big")
    return old


def _blit(r: Draw) -> Arguments:
    width, height, w, h = r.between(2, 5), r.between(2, 4), r.between(1, 3), r.between(1, 3)
    sprite = bytearray(r.cells(w * h, w * h, 0, 4))
    screen = bytearray(r.cells(width * height, width * height, 5, 9))
    x, y = r.between(-2, width - 1), r.between(-2, height - 1)
    return Address(sprite), w, h, Address(screen), width, height, x, y


@task(
    "blit-sprite",
    tier=4,
    description="""
        ( sprite w h screen width height x y -- n ) Both images hold one byte a pixel, row after
        row, and their sizes are from 0 to 5. Draw the sprite with its top left pixel at column x
        and row y of the screen; either may be negative. Sprite pixels that are 0 or that fall
        off any edge of the screen are not drawn. Return how many screen bytes changed value.
    """,
    reference="""
        : plot ( pixel addr -- changed ) over 0= if drop exit then 2dup c@ <> negate -rot c! ;
        : blit-sprite { sprite w h screen width height x y -- n }
          0 h 0 ?do w 0 ?do
            i x + width u< j y + height u< and if
              sprite j w * + i + c@ screen j y + width * + i + x + plot +
            then
          loop loop ;
    """,
    examples=[
        (Address(bytearray([1, 0, 3, 4])), 2, 2, Address(bytearray([9] * 6)), 3, 2, 1, 0),
        (Address(bytearray([1, 2, 3, 4])), 2, 2, Address(bytearray([4, 9, 9, 9])), 2, 2, -1, -1),
    ],
    edges=[
        (Address(bytearray()), 0, 2, Address(bytearray([9])), 1, 1, 0, 0),
        (Address(bytearray()), 2, 0, Address(bytearray([9])), 1, 1, 0, 0),
        (Address(bytearray([1])), 1, 1, Address(bytearray()), 0, 3, 0, 0),
        (Address(bytearray([1, 2, 3])), 3, 1, Address(bytearray([1, 5, 3])), 3, 1, 0, 0),
    ],
    inputs=_blit,
    writes=[3],
)
def blit_sprite(sprite: bytearray, w: int, _: int, screen: bytearray, *frame: int) -> int:
    width, height, x, y = frame
    before = screen.copy()
    for index, pixel in enumerate(sprite):
        row, column = y + index // w, x + index % w
        if pixel and 0 <= row < height and 0 <= column < width:
            screen[row * width + column] = pixel
    return sum(old != new for old, new in zip(before, screen, strict=True))


@task(
    "tx!",
    tier=4,
    description="""
        ( x addr -- ) Store x at addr at once, as part of the innermost open transaction, if there
        is one. Also define three words with the effect ( -- ). tx-begin opens a transaction, and
        they nest. tx-abort closes the innermost and takes back all of its stores. tx-commit
        closes the innermost and keeps its stores, which then belong to the transaction around
        it, if any. With no transaction open, tx-abort and tx-commit do nothing. A test makes at
        most 20 calls in all.
    """,
    reference="""
        create journal 40 cells allot  \\ old value and address; address 0 opens a transaction
        0 value entries
        : entry ( i -- addr ) 2* cells journal + ;
        : record ( x addr -- ) entries entry 2! entries 1+ to entries ;
        : innermost ( -- i | -1 ) -1 entries 0 ?do i entry @ 0= if drop i then loop ;
        : tx! ( x addr -- ) dup @ over record ! ;
        : tx-begin ( -- ) 0 0 record ;
        : tx-abort ( -- )
          innermost 0< if exit then
          begin entries 1- to entries entries entry 2@ dup while ! repeat 2drop ;
        : tx-commit ( -- )
          innermost dup 0< if drop exit then
          entries 1- to entries
          entries swap ?do i 1+ entry 2@ i entry 2! loop ;
    """,
    other_words=["tx-begin", "tx-commit", "tx-abort"],
    examples=[
        [("tx!", 10, 0), ("tx-begin", 0, 0), ("tx!", 20, 1), ("show", 0, 0), ("tx-abort", 0, 0)],
        [(word, 7, 2) for word in ("tx-begin", "tx-begin", "tx!", "tx-commit", "tx-abort")],
    ],
    edges=[
        [(word, 9 + i, 0) for i, word in enumerate(words.split())]
        for words in (
            "tx! tx-abort tx-commit",
            "tx-begin tx! tx! tx-abort",
            "tx-begin tx! tx-commit tx-abort",
            "tx-begin tx! tx-begin tx! tx-abort show tx-abort",
            "tx-begin tx! tx-begin tx! tx-commit show tx! tx-abort",
            "tx-begin" + " tx!" * 18 + " tx-abort",
        )
    ]
    + [
        [
            ("tx!", 69, 2),
            ("tx-abort", 94, 0),
            ("tx!", 52, 1),
            ("tx-abort", 49, 1),
            ("tx!", 20, 2),
            ("tx-begin", 15, 2),
            ("tx-commit", 14, 0),
            ("tx-begin", 11, 1),
            ("tx-begin", 18, 2),
            ("tx!", 94, 2),
            ("show", 47, 2),
            ("tx-commit", 84, 0),
            ("tx!", 77, 2),
            ("tx-abort", 60, 1),
            ("tx!", 82, 1),
            ("tx!", 34, 0),
            ("tx-begin", 59, 2),
            ("tx-commit", 68, 0),
        ]
    ],
    inputs=lambda r: _store_steps(
        r, ["tx!"] * 4 + ["tx-begin"] * 3 + ["tx-abort"] * 2 + ["tx-commit", "show"], 20
    ),
    snippet=_store_script,
)
def tx_store(steps: list[Step]) -> Prints:
    values = [1, 2, 3]
    saved = []
    shown = []
    for word, x, variable in steps:
        if word == "tx!":
            values[variable] = x
        elif word == "tx-begin":
            saved.append(values.copy())
        elif word == "show":
            shown += values
        elif saved:
            before = saved.pop()
            values = before if word == "tx-abort" else values
    return Prints(_shown(shown + values))


def _sparse_script(steps: list[tuple[int | None, int]]) -> str:
    return " ".join(f"{at} far@" if x is None else f"{x} {at} far!" for x, at in steps)


def _sparse_steps(r: Draw) -> list[tuple[int | None, int]]:
    spots = [r.cell() // 2, r.between(0, 9)]
    stores = [(r.cell(), r.choice(spots) + r.between(0, 6)) for _ in range(r.between(2, 4))]
    return [*stores, *((None, at + r.between(-5, 5)) for _, at in stores)]


@task(
    "far!",
    tier=4,
    description="""
        ( x u -- ) Simulate a memory of 2^64 bytes, all 0 at first: store x in the 8 bytes that
        start at address u, low byte first. Also define far@ ( u -- x ), which reads 8 bytes the
        same way. Addresses need not be aligned, so accesses may overlap in part, and they wrap
        from 2^64 - 1 to 0. A test makes at most 6 stores.
    """,
    reference="""
        create stores 12 cells allot
        0 value #stores
        : far! ( x u -- ) #stores 2* cells stores + 2! #stores 1+ to #stores ;
        : far-byte { u -- byte }
          0 stores #stores 2* cells bounds ?do
            u i @ - dup 8 u< if nip 8 * i cell+ @ swap rshift 255 and else drop then
          2 cells +loop ;
        : far@ { u -- x } 0 8 0 do u i + far-byte i 8 * lshift or loop ;
    """,
    other_words=["far@"],
    examples=[[(258, 1000), (None, 1000), (None, 1001)], [(-1, 0), (0, 2), (None, 0), (None, 99)]],
    edges=[
        [(None, 0)],
        [(-2, -3), (None, 0), (None, -4)],
        [(-2, MAX_INT), (None, MIN_INT)],
        [*((-i, 9 * i) for i in range(1, 7)), (None, 10), (None, 50)],
    ],
    inputs=_sparse_steps,
    snippet=_sparse_script,
)
def far_store(steps: list[tuple[int | None, int]]) -> Cells:
    memory: dict[int, int] = {}
    fetched = []
    for x, at in steps:
        places = [unsigned(at + i) for i in range(8)]
        if x is None:
            fetched.append(int.from_bytes([memory.get(place, 0) for place in places], "little"))
        else:
            memory.update(zip(places, unsigned(x).to_bytes(8, "little"), strict=True))
    return tuple(fetched)


def _allocator_script(take: str, give: str, requests: list[int]) -> str:
    """A positive request is a size to take, and -k gives back what the kth take returned."""
    lines = ["create got 20 cells allot : keep cells got + over . ! ; : kept cells got + @ ;"]
    taken = itertools.count(1)
    for request in requests:
        lines.append(
            f"{request} {take} {next(taken)} keep" if request > 0 else f"{-request} kept {give}"
        )
    return " ".join(lines)


def _requests(r: Draw, largest: int) -> list[int]:
    requests: list[int] = []
    live: list[int] = []
    for number in range(1, r.between(5, 9)):
        requests.append(r.between(1, r.choice([largest // 3, largest])))
        live = r.shuffled([*live, number])
        while live and r.chance(0.35):
            requests.append(-live.pop())
    return requests


@task(
    "fit-take",
    tier=4,
    description="""
        ( size -- offset ) Manage 32 units, numbered from 0 and all free at first. Reserve size
        units, 1 <= size <= 40, at the start of the shortest gap that is long enough (the lowest
        one on a tie), and return their offset, or -1 if no gap is. A gap is a whole run of
        neighbouring free units. Also define fit-give ( offset -- ), which frees the block that
        was reserved at that offset, and does nothing when given -1.
    """,
    reference="""
        create sizes 32 allot  sizes 32 erase  \\ the size of the block that starts at each unit
        : size-at ( offset -- size ) sizes + c@ ;
        : gap ( offset -- length )
          32 over ?do i size-at if i swap - unloop exit then loop 32 swap - ;
        : fit-take { size -- offset }
          -1 33 0 { best shortest unit }
          begin unit 32 < while
            unit size-at ?dup 0= if
              unit gap dup size shortest within if dup to shortest unit to best then
            then unit + to unit
          repeat
          best 0< size shortest > or if -1 else size best sizes + c! best then ;
        : fit-give ( offset -- ) dup 0< if drop else 0 swap sizes + c! then ;
    """,
    other_words=["fit-give"],
    examples=[[10, 5, 4, 9, -1, 3, 11], [30, 3, -1, 32]],
    edges=[[33, -1, 40, 32, 1], [4, 1, 4, 23, -3, -1, 4, 4], [8, 8, 8, 8, -1, -3, -2, 24]],
    inputs=lambda r: _requests(r, 15),
    snippet=lambda requests: _allocator_script("fit-take", "fit-give", requests),
)
def fit_take(requests: list[int]) -> Prints:
    blocks: dict[int, int] = {}
    offsets: list[int] = []
    for size in requests:
        if size < 0:
            blocks.pop(offsets[-size - 1], None)
            continue
        starts = sorted(blocks)
        ends = [0, *(start + blocks[start] for start in starts)]
        gaps = [(high - low, low) for low, high in zip(ends, [*starts, 32], strict=True)]
        _, offset = min((gap for gap in gaps if gap[0] >= size), default=(0, -1))
        offsets.append(offset)
        if offset >= 0:
            blocks[offset] = size
    return Prints(_shown(offsets))


@task(
    "buddy-take",
    tier=5,
    description="""
        ( size -- offset ) A buddy allocator of 32 units, which at first are one free block at
        offset 0. Round size, 1 <= size <= 40, up to a power of two. Choose the smallest free
        block that is big enough (the lowest one on a tie), and halve it until it has that size,
        each time keeping the lower half and leaving the upper half as a free block. Return its
        offset, or -1 if no free block is big enough. Also define buddy-give ( offset -- ), which
        does nothing when given -1, and otherwise frees the block there. Whenever both halves of a
        split are whole free blocks, they join again.
    """,
    reference="""
        create blocks 32 cells allot  \\ at a block's offset: its size, negated while it is taken
        : block-at ( offset -- addr ) cells blocks + ;
        32 0 block-at !
        : smallest { size -- offset | -1 }
          -1 64 32 0 do ( best its-size )
            i block-at @ size >= over i block-at @ > and if 2drop i dup block-at @ then
          i block-at @ abs +loop drop ;
        : buddy-take { size -- offset }
          size smallest { at } at 0< if -1 exit then
          at block-at @ begin dup 2/ size >= while 2/ dup dup at + block-at ! repeat
          negate at block-at ! at ;
        : joins? ( offset size -- flag ) dup 32 < if tuck xor block-at @ = else 2drop false then ;
        : buddy-give ( offset -- )
          dup 0< if drop exit then
          dup block-at @ negate
          begin 2dup joins? while tuck invert and swap 2* repeat
          swap block-at ! ;
    """,
    other_words=["buddy-give"],
    examples=[[3, 8, 4, 9, 1], [16, 2, -1, 5, -2, -3, 32]],
    edges=[
        [33, -1, 17, 1, -2, 32],
        [8, 8, 8, 8, -2, -3, 16, -1, 16],
        [16, 4, 4, -1, -2, 3, 1, 8],
        [1, 1, 1, -1, -3, -2, 32],
    ],
    inputs=lambda r: _requests(r, 12),
    snippet=lambda requests: _allocator_script("buddy-take", "buddy-give", requests),
)
def buddy_take(requests: list[int]) -> Prints:
    free = {(32, 0)}
    given: list[tuple[int, int]] = []
    for request in requests:
        if request > 0:
            size, offset = min((block for block in free if block[0] >= request), default=(0, -1))
            free.discard((size, offset))
            while size // 2 >= request:
                size //= 2
                free.add((size, offset + size))
            given.append((size, offset))
            continue
        size, offset = given[-request - 1]
        while (size, offset ^ size) in free:
            free.remove((size, offset ^ size))
            size, offset = 2 * size, min(offset, offset ^ size)
        if size:
            free.add((size, offset))
    return Prints(_shown([offset for _, offset in given]))


def _object_heap(r: Draw) -> Arguments:
    sizes = r.cells(2, 7, 0, 3)
    starts = list(itertools.accumulate((size + 2 for size in sizes), initial=0))[:-1]
    heap = []
    for size in sizes:
        heap += [size, r.between(0, 20), *(r.choice([-1, *starts]) for _ in range(size))]
    return heap, r.choice(starts)


@task(
    "compact-heap",
    tier=5,
    description="""
        ( heap n root -- used root' ) The n cells at heap, n <= 40, are objects laid end to end.
        An object is a count k >= 0, a payload, and k references. A reference, like root, is the
        cell index at which an object starts, or -1 for none; there may be cycles. Keep the objects
        that can be reached from root: slide them to the front in their original order, update
        every reference in them, and set all the remaining cells to 0. Return the number of cells
        in use and the updated root.
    """,
    reference="""
        create moved 40 cells allot  \\ by old index: -1 unreached, later the new index
        0 value heap
        : at ( index -- addr ) cells heap + ;
        : moved-to ( index -- addr ) cells moved + ;
        : size ( index -- cells ) at @ 2 + ;
        : references ( index -- end start ) dup 2 + at swap at @ cells bounds ;
        : mark ( index | -1 -- )
          dup 0< if drop exit then
          dup moved-to @ 0= if drop exit then
          0 over moved-to ! references ?do i @ recurse cell +loop ;
        : live? ( index -- flag ) moved-to @ 0>= ;
        : plan ( n -- used )
          0 swap 0 ?do i live? if dup i moved-to ! i size + then i size +loop ;
        : updated ( index | -1 -- index' | -1 ) dup 0>= if moved-to @ then ;
        : slide ( index -- )
          dup references ?do i @ updated i ! cell +loop
          dup at over updated at rot size cells move ;
        : compact-heap { cells-at n root -- used root' }
          cells-at to heap  moved 40 cells 255 fill
          root mark n plan
          n 0 ?do i size i live? if i slide then +loop
          dup at n 2 pick - cells erase root updated ;
    """,
    examples=[([0, 7, 1, 8, 5, 1, 9, 2], 5), ([1, 4, 3, 0, 6], 3)],
    edges=[([], -1), ([0, 5], -1), ([1, 0, 0], 0), ([0, 1] * 20, 38), ([0, 9, 1, 2, 2], 2)],
    inputs=_object_heap,
    writes=[0],
)
def compact_heap(heap: list[int], root: int) -> Cells:
    def references(start: int) -> list[int]:
        return heap[start + 2 : start + 2 + heap[start]]

    live: set[int] = set()
    reached = {root} - {-1}
    while reached:
        live |= reached
        reached = {target for start in reached for target in references(start)} - live - {-1}
    moved, used = {-1: -1}, 0
    for start in sorted(live):
        moved[start] = used
        used += heap[start] + 2
    kept = []
    for start in sorted(live):
        kept += heap[start : start + 2] + [moved[target] for target in references(start)]
    heap[:] = kept + [0] * (len(heap) - used)
    return used, moved[root]


Edit = tuple[str, int, int, int]


def _snapshot_script(steps: list[Edit]) -> str:
    texts = {
        "cow!": "{2} {1} {0} cow!",
        "cow@": "{1} {0} cow@",
        "cow-copy": "{0} {1} cow-copy",
    }
    return " ".join(texts[word].format(*rest) + " cow-pages ." for word, *rest in steps)


def _snapshot_steps(r: Draw) -> list[Edit]:
    spots = r.cells(3, 3, 0, 15)
    steps = []
    for _ in range(r.between(6, 12)):
        word = r.choice(["cow!", "cow!", "cow-copy", "cow@"])
        second = r.between(0, 2) if word == "cow-copy" else r.choice(spots)
        steps.append((word, r.between(0, 2), second, r.between(1, 99)))
    return steps


@task(
    "cow!",
    tier=5,
    description="""
        ( x i space -- ) Simulate copy-on-write memory. There are spaces 0 to 2, of 16 cells each.
        Cell i of a space lies in its slot i/4, which is either empty, as all are at first, or
        maps a page of 4 cells. cow! stores x in cell i: an empty slot first gets a new page of
        zeros, and a slot whose page another space also maps first gets its own copy, whatever x
        is. Also define:
        cow@ ( i space -- x ) reads a cell, giving 0 for an empty slot, and maps nothing.
        cow-copy ( source target -- ) makes each slot of the target space map the same page as
        that slot of the source space, or be empty if that is. The two may be the same space.
        cow-pages ( -- n ) counts the different pages that are mapped at the moment.
        A test makes at most 20 stores.
    """,
    reference="""
        create slots 12 cells allot  slots 12 cells erase
        create pool 80 cells allot  pool 80 cells erase
        pool value unused-page
        : row ( space -- addr ) 4 * cells slots + ;
        : slot ( i space -- addr ) row swap 4 / cells + ;
        : users ( page limit -- n ) 0 swap slots ?do over i @ = - cell +loop nip ;
        : private? ( page -- flag ) dup 3 row users 1 = and ;
        : copy-of ( page | 0 -- page' )
          ?dup if unused-page 4 cells move then
          unused-page dup 4 cells + to unused-page ;
        : cow! ( x i space -- )
          over >r slot dup @ private? 0= if dup @ copy-of over ! then
          @ r> 4 mod cells + ! ;
        : cow@ ( i space -- x ) over swap slot @ dup if swap 4 mod cells + @ else nip then ;
        : cow-copy ( from to -- ) swap row swap row 4 cells move ;
        : cow-pages ( -- n ) 0 3 row slots do i @ if i @ i users 0= - then cell +loop ;
    """,
    other_words=["cow@", "cow-copy", "cow-pages"],
    examples=[
        [("cow!", 0, 5, 7), ("cow-copy", 0, 1, 0), ("cow!", 1, 6, 8), ("cow@", 1, 5, 0)],
        [("cow!", 2, 0, 9), ("cow-copy", 1, 2, 0), ("cow@", 2, 0, 0)],
    ],
    edges=[
        [("cow!", i // 4, 4 * (i % 4) + 3, i + 1) for i in range(12)] + [("cow@", 2, 15, 0)],
        [("cow!", 0, 3, 7), ("cow-copy", 0, 2, 0), ("cow!", 2, 0, 0), ("cow@", 2, 3, 0)],
        [("cow!", 0, 15, 7), ("cow-copy", 0, 0, 0), ("cow!", 0, 14, 1), ("cow@", 0, 15, 0)],
        [("cow!", 0, 1, 7), ("cow-copy", 0, 1, 0)] * 20 + [("cow@", 1, 1, 0)],
    ],
    inputs=_snapshot_steps,
    snippet=_snapshot_script,
)
def cow_store(steps: list[Edit]) -> Prints:
    spaces: list[dict[int, list[int]]] = [{}, {}, {}]
    fetched, counts = [], []
    for word, space, i, x in steps:
        if word == "cow-copy":
            spaces[i] = spaces[space].copy()
        else:
            page = spaces[space].get(i // 4, [0] * 4).copy()
            if word == "cow@":
                fetched.append(page[i % 4])
            else:
                page[i % 4] = x
                spaces[space][i // 4] = page
        counts.append(len({id(page) for slots in spaces for page in slots.values()}))
    return Prints(_shown(counts), *fetched)
