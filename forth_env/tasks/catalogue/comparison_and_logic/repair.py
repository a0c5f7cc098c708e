"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(
        "median-of-5", "2swap sort2 rot min", "2swap sort2 -rot min", (1, 2, 3, 4, 5), "leaves 2"
    ),
    Fault(
        "fraction-order",
        "2over d<",
        "2over d<=",
        (0, -1, 0, 1),
        "leaves 1",
        edges=[(3970246702722665, -888459099977139767, 878611675051485, -196615121551598403)],
    ),
    Fault("in-triangle", "1 and", "1 or", (1, 1, 1, 1, 5, 1, 1, 5), "leaves 1"),
    Fault("date-before?", "31 *", "31 +", (31, 1, 7, 1, 2, 7), "leaves 0"),
    Fault("gate-output", "c 0<>", "c", (2, 4, 8, 128), "leaves 0"),
    Fault(
        "order-by-bits",
        "rshift xor",
        "rshift or",
        (-6, -781),
        "leaves -1",
        edges=[(1, -9551091282)],
    ),
    Fault("max-without-comparing", ">r over", ">r dup", (6, 7), "leaves 6"),
    Fault("all-different?", "= or a", "= and a", (5, 5, 1, 2), "leaves -1"),
)
