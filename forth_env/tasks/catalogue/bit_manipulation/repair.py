"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("rotate-within", "width lshift", "width rshift", (3, 85, 2), "leaves 7"),
    Fault("hamming-correct", "if 2*", "if", 965140849, "leaves 1 1"),
    Fault(
        "divide-by-bits",
        "over invert",
        "over",
        (-6, 3),
        "leaves 9223372036854775802 -9223372036854775808",
    ),
    Fault("insert-field", "- rshift", "- lshift", (0, 1, 63, 1), "leaves 0"),
    Fault(
        "saturate-bytes",
        "low-bits invert",
        "low-bits negate",
        (7782114993472855668, -888739511814683151),
        "leaves 6821124369276698724",
        edges=[(1951802701797915489, 7174881990960595328)],
    ),
    Fault("decrement-by-bits", "smear 2", "smear 1", 1, "leaves 1229782938247303440"),
    Fault("next-same-ones", "carried u", "carried carried", 58112, "leaves 58368"),
    Fault(
        "bcd-subtract",
        "2* xor",
        "2* or",
        (0, -7378697629483820647),
        "leaves -7378697629483820647 -1",
        edges=[(6417795663438939667, 74590907483095040)],
    ),
)
