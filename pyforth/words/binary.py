"""Fetching and storing numbers of a given width and byte order, as binary formats need."""

from pyforth.outer.registry import WordSet
from pyforth.vm.op import helper

words = WordSet("memory")
primitive = words.primitive


@helper
def reordered(cell: int, size: int) -> int:
    """The low bytes of a cell in the opposite order, as an unsigned number."""
    return int.from_bytes((cell & 256**size - 1).to_bytes(size, "little"), "big")


primitive("sc@", "( addr -- n )", "x = load_B(addr); n = (x ^ 128) - 128", "Fetch a signed byte.")
primitive(
    "c!+",
    "( char addr1 -- addr2 )",
    "save_B(addr1, char & 255); addr2 = addr1 + 1",
    "Store a byte, and give the address of the next.",
)
primitive(
    "atomic?!@",
    "( new old addr -- x )",
    "x = load_q(addr); y = new if x == old else x; save_q(addr, y)",
    "Compare and swap: store new in a cell if it holds old. Gives what it held.",
)
primitive("barrier", "( -- )", "", "Finish the memory accesses so far before any that follow.")

for _name, _letter, _size in (("w", "H", 2), ("l", "I", 4), ("x", "q", 8)):
    _bits = 8 * _size
    primitive(
        f"be-u{_name}@",
        "( addr -- u )",
        f"x = load_{_letter}(addr); u = reordered(x, {_size})",
        f"Fetch an unsigned big-endian number of {_bits} bits.",
    )
    primitive(
        f"be-{_name}!",
        "( x addr -- )",
        f"save_{_letter}(addr, wrap(reordered(x, {_size})))",
        f"Store the low {_bits} bits of x, big-endian.",
    )
    if _bits < 64:
        primitive(
            f"{_name}+!",
            "( n addr -- )",
            f"x = load_{_letter}(addr); save_{_letter}(addr, x + n & {2**_bits - 1})",
            f"Add n to the {_bits} bits at an address.",
        )

# On a Forth with narrower cells, 64 bits need a double.
primitive(
    "xd@ uxd@", "( addr -- ud )", "x = load_q(addr); ud = x & MASK", "Fetch 64 bits as a double."
)
primitive("xd!", "( x high addr -- )", "save_q(addr, x)", "Store the low 64 bits of a double.")
primitive("x>s", "( x -- x )", "", "Extend the sign of 64 bits to a cell, which changes nothing.")
primitive(
    "xdle", "( x1 x2 -- x1 x2 )", "", "A double's 64 bits to or from little-endian: no change."
)
primitive(
    "xdbe",
    "( x high -- ud )",
    "ud = reordered(x, 8)",
    "Convert the low 64 bits of a double to or from big-endian.",
)
