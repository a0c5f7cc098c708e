"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("floor-sum", "n m*", "n um*", (1, 5, 3, -9), "leaves -2 0"),
    Fault("double-divmod", "dnegate dl", "dnegate nh", (0, -3, 0, 2), "leaves -3 1 -2 -1"),
    Fault("saturating-power", "e 1 and 64 +", "64", (-2, 65), "leaves 9223372036854775807"),
    Fault("divide-half-even", "r - =", "r + =", (3, 2), "leaves 1"),
    Fault("apportion", "@ >", "@ >=", ([0, 1, 1], 1), "ends with [0, 0, 1] in memory"),
    Fault("root-floor", "um* du<", "um* d<", (1, -2), "leaves 0"),
    Fault("combine-congruences", "-1 exit", "-1", (4, 7, 5, 7), "leaves 4", edges=[(3, 12, 4, 6)]),
    Fault("saturating-subtract", "1 rshift", "1 lshift", (0, -9223372036854775808), "leaves -2"),
)
