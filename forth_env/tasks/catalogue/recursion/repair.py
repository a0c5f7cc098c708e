"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("ski-normalise", "inner? n 0> and", "inner? n 0>= and", "ISSK", 'prints "S(S)(K)"'),
    Fault("tak", "2 pick 2 pick <=", "2 pick 1 pick <=", (5, 3, 6), "leaves 6", edges=[(2, 2, 0)]),
    Fault(
        ".hanoi",
        "target -",
        "target +",
        (3, 1, 3),
        'prints "1>13 1>8 13>8 1>3 8>1 8>3 1>3 "',
        edges=[(5, 1, 2)],
    ),
    Fault("fusc", "swap 1+", "swap", 925, "leaves 64", edges=[792]),
    Fault("eval-infix", "recurse negate", "recurse invert", "-7%3", "leaves 1"),
    Fault(
        ".quadtree",
        "addr half n * + half n",
        "addr half n + + half n",
        ("1110", 2),
        'prints "(1100)"',
    ),
)
