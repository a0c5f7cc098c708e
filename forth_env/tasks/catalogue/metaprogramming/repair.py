"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(
        "numbered:",
        "constant tuck",
        "constant over",
        (6, -2, ["jade", "ochre", "ruby"]),
        "leaves 6 4 10",
    ),
    Fault("lazy:", "r@ !", "r@ +!", (3, 6, "ba"), 'prints "BAA" and leaves 9 3'),
    Fault("arity", "min <", "min <=", [], "leaves -1 -1"),
    Fault(
        "smooth:",
        "swap negate",
        "swap",
        (["dup", "-"], ["f", "f"], -3),
        "leaves -6 0 -12 0",
        edges=[([], ["dup", "f", "-", "f"], 1)],
    ),
    Fault("span-of", "high <=", "high <", ([(-4, -3)], -3), "leaves 97"),
    Fault(
        "loop-else",
        "postpone ?do",
        "postpone do",
        (4, 4, 2, 1),
        'prints "4 0 " and leaves 100',
        edges=[(3, 6, 3, 0)],
    ),
    Fault("carousel:", "body cell+ @", "body @", ([99, -54], [20], "abaa"), "leaves 99 20 99 99"),
)
