"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.authoring import Address
from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("buddy-take", "@ negate", "@", [1, -1, 6, 2, 12], 'prints "0 8 2 16 "'),
    Fault(
        "window-sum",
        "0 4",
        "0 3",
        [-7, -41, 55, 12],
        "leaves -7 -48 7 26",
        edges=[[-62, -36, 23, -17]],
    ),
    Fault("intern-name", "9 * names", "9 + names", ["AA", "bb", "ba", "AA"], "leaves 0 1 2 3"),
    Fault(
        "compact-heap",
        "dup 0<",
        "dup 0<=",
        ([1, 0, 0], 0),
        "leaves 0 -1 and ends with [0, 0, 0] in memory",
        edges=[([0, 17, 0, 19], 0)],
    ),
    Fault(
        "arena-take",
        "swap -",
        "swap +",
        [(100, 1), (0, 4), (0, 8), (1, 1)],
        "leaves 0 100 104 104",
        edges=[[(35, 1), (10, 1), (34, 2), (35, 4)]],
    ),
    Fault(
        "unpack-record",
        "8 lshift",
        "8 rshift",
        (Address(bytearray(b"\xf4\xc6")), "H"),
        "leaves 198",
    ),
)
