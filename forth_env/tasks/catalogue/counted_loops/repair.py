"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.authoring import Address
from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("max-subarray", "0 max", "0 min", [5, 5, 5], "leaves 5"),
    Fault("count-inversions", "@ >", "@ >=", [2, 2, 2], "leaves 3", edges=[[-5, -4, 4, 4]]),
    Fault("zigzag-scan", "then j", "then i", (Address([48, 95]), 1, 2), 'prints "48 48 "'),
    Fault(
        "bare-matrix*",
        "pick mod",
        "pick /",
        (0, 1, 0, 0, 0, 0, 1, 0, 2),
        "leaves 1 1 0 0",
        edges=[(4, 8, 4, 6, 3, -5, -4, 0, 2)],
    ),
    Fault("column-chart", "if 1+", "if", [1, 3], 'prints "#\\n#\\n##\\n"'),
    Fault("stepped-range", "step abs", "step", (44, -2, -8), "leaves 44 1"),
)
