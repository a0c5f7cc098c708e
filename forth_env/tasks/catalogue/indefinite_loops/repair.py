"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("nth-smooth", "* min", "* max", (2, 5, 8), "leaves 78125"),
    Fault("run-fractran", "limit <", "limit <=", ([3, 2], 8, 0), "leaves 12 1"),
    Fault(".egyptian", "tuck mod", "tuck /", (7, 9), 'prints "1/2"'),
    Fault("multiplicative-order", "m =", "m <>", (2, 197), "leaves 0", edges=[(64, 69)]),
    Fault("pell", "extend 2swap a", "extend a", 13, "leaves 1114 123"),
    Fault(
        "jump-escape", "jump +", "jump -", [0, 0, 1], "leaves 2 and ends with [2, 0, 1] in memory"
    ),
    Fault(".zeckendorf", "r@ <=", "r@ <", 2, 'prints "1+1"'),
)
