"""Cells are signed 64-bit integers, held as Python ints."""

CELL = 8
MASK = 2**64 - 1
MIN_INT = -(2**63)
MAX_INT = 2**63 - 1
DOUBLE_MASK = 2**128 - 1


def wrap(n: int) -> int:
    """The signed cell with the same low 64 bits as n."""
    return ((n - MIN_INT) & MASK) + MIN_INT


def aligned(address: int) -> int:
    return (address + CELL - 1) & -CELL
