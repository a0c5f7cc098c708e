"""What differs between the two gforths, as data."""

import functools
import os
from typing import NamedTuple

from pyforth.vm.errors import DIVISION_BY_ZERO, INVALID_NAME, OUT_OF_RANGE, UNSUPPORTED_OPERATION


class Dialect(NamedTuple):
    name: str
    modern: bool
    """Has recognizers, warns where the older gforth refuses, and words its messages anew."""
    stack_cells: int
    """Room on the data stack, and on the float stack."""
    return_cells: int
    control_cells: int
    """Cells in one control-flow item."""
    body_offset: int
    """What `>body` adds to an execution token."""
    quotient_overflow: int
    """The throw code when a double divided by a cell does not fit a cell."""
    not_assignable: int
    """The throw code of `to` on a word that is no value."""
    first_exception: int
    """The first code that `exception` hands out."""
    wordlists: int
    """Room in the search order."""
    infinity: bytes
    nan: bytes


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect(
            name="0.7.9",
            modern=True,
            stack_cells=4096,
            return_cells=3968,
            control_cells=4,
            body_offset=0,
            quotient_overflow=OUT_OF_RANGE,
            not_assignable=UNSUPPORTED_OPERATION,
            first_exception=-2077,
            wordlists=1024,
            infinity=b"infinity",
            nan=b"NaN",
        ),
        Dialect(
            name="0.7.3",
            modern=False,
            stack_cells=2048,
            return_cells=1920,
            control_cells=3,
            body_offset=16,
            quotient_overflow=DIVISION_BY_ZERO,
            not_assignable=INVALID_NAME,
            first_exception=-2051,
            wordlists=16,
            infinity=b"inf",
            nan=b"nan",
        ),
    )
}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise ValueError(f"unknown dialect {name!r}; choose {' or '.join(DIALECTS)}")
    return DIALECTS[name]


@functools.cache
def recorded_names(dialect: str) -> dict[bytes, bytes]:
    """Every name in that gforth, with `i` if it acts while compiling and `c` if compile-only."""
    package = os.path.dirname(os.path.dirname(__file__))
    with open(os.path.join(package, "names", f"{dialect}.txt"), "rb") as file:
        return dict(line.partition(b" ")[::2] for line in file.read().splitlines())
