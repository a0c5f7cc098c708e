"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("stack-transpose", "loop swap", "loop", (0, 3), "leaves 0 3"),
    Fault("stack-range", "i swap", "i", (-3, 3), "leaves 0 -2 -1 0 1 2 3 4"),
    Fault("stack-mirror?", "true swap", "false swap", 0, "leaves 0"),
    Fault("stack-positives", "else drop", "else nip", (0, -3, 2), "leaves -3", edges=[(-2, 7, 2)]),
    Fault(
        "stack-longest",
        "dup 0= if drop",
        "dup if drop",
        (0, 30, -1, 60, 3, 2),
        "leaves 0",
        edges=[(0, 0, 7, 4, 38, 3, 0, 4)],
    ),
    Fault("stack-exchange", "drop nip", "drop drop", (1, 2, 0, 1), "leaves 1 2"),
    Fault(
        "stack-merge", "swap 1+ exit", "swap 1- exit", (0, -38, 27, 97, 3), "leaves -38 27 97 -1"
    ),
    Fault("stack-span", "rot tuck", "rot over", (76, 85, 2), "leaves 85 85"),
)
