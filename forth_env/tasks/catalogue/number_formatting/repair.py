"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(".duration", "if space", "if", 1564, 'prints "26m4s"'),
    Fault(".english", "negate", "invert", -1, 'prints "minus zero"', edges=[-6]),
    Fault(".thousands", "repeat #s", "repeat #", 178, 'prints "8"'),
    Fault(".ipv6", "2 <", "2 >", (0, 0), 'prints "0:0:0:0:0:0:0:0"'),
    Fault(".long-division", "b >=", "b >", (1, 1), 'prints "  1\\n1)1\\n  1\\n"'),
    Fault(".printf", "plus? or negate", "plus? and negate", (0, 1, "%+d|"), 'prints "0|"'),
    Fault(".polynomial", "1 > power", "1 < power", [13, 1], 'prints "x + 1"', edges=[[1, 19, 0]]),
    Fault(".repeating", "over 0<", "dup 0<", (-1, 2), 'prints "0.5"', edges=[(-665, 6)]),
)
