"""Division in two stages, for a divisor that is used many times.

gforth's first stage computes a reciprocal. Python divides as fast as it multiplies, so here the
buffer only keeps the divisor, in the cell where gforth keeps it too.
"""

from pyforth.outer.registry import WordSet
from pyforth.vm.errors import DIVISION_BY_ZERO, INVALID_NUMBER
from pyforth.vm.op import WRAPS

words = WordSet("arithmetic")
primitive = words.primitive

_SIZE, _DIVISOR = 24, 16

words.constant("staged/-size", "( -- u )", _SIZE, "The size of a buffer for a prepared divisor.")
primitive(
    "staged/-divisor",
    "( addr1 -- addr2 )",
    f"addr2 = addr1 + {_DIVISOR}",
    "The address of the divisor itself in its buffer.",
    ring=WRAPS,
)

for _mark, _item, _least, _kind in (("f", "n", 1, "floored"), ("", "u", 2, "unsigned")):
    _prefix = "" if _mark else "u"
    primitive(
        f"{_prefix}/{_mark}-stage1m",
        f"( {_item} addr -- )",
        f"if {_item} < {_least}: throw({INVALID_NUMBER}); save_q(addr + {_DIVISOR}, wrap({_item}))",
        f"Prepare a divisor, which must be at least {_least}, in a buffer, for {_kind} division.",
    )
    _load = (
        f"x = load_q(addr + {_DIVISOR}); divisor = x & MASK;"
        f"if not divisor: throw({DIVISION_BY_ZERO})"
    )
    _remainder, _quotient = f"u2 = {_item}1 % divisor", f"{_item}3 = {_item}1 // divisor"
    for _name, _results, _code, _what in (
        ("/", f"{_item}3", _quotient, "quotient"),
        ("mod", "u2", _remainder, "remainder"),
        ("/mod", f"u2 {_item}3", f"{_remainder}; {_quotient}", "remainder and quotient"),
    ):
        primitive(
            f"{_prefix}{_name}{_mark}-stage2m",
            f"( {_item}1 addr -- {_results} )",
            f"{_load}; {_code}",
            f"The {_kind} {_what} for the divisor that a buffer has been prepared with.",
        )
