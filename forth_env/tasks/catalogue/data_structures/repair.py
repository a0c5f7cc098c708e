"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.authoring import Address
from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(
        "chain-remove",
        "head 0<",
        "head 0<=",
        (Address([5, 1, -3, -1]), 0, 0),
        "leaves -1 and ends with [5, 1, -3, -1] in memory",
        edges=[(Address([2, 1, -3, -1]), 0, -1)],
    ),
    Fault(
        "chain-sort",
        "dup 0>=",
        "dup 0>",
        (Address([1, 1, 1, -1, 5, 0, 1, 2]), 3),
        "leaves 3 and ends with [1, 1, 1, -1, 5, 0, 1, 2] in memory",
        edges=[(Address([-3, 2, 1, 4, 0, 5, 5, -1, 4, 0, 0, 3]), 1)],
    ),
    Fault(
        "chain-from-end",
        "drop false",
        "drop true",
        (Address([1, -1]), -1, 0),
        "leaves -1",
        edges=[(Address([2, -1, 4, -1]), 0, 4)],
    ),
    Fault(
        "fenwick-range",
        "dup 1+",
        "dup 1-",
        (Address([9, 4, 9, 5]), 0, 3),
        "leaves 9",
        edges=[(Address([0, -2, 7, 4, -6]), 1, 4)],
    ),
    Fault(
        "slot-claim",
        "then cell+",
        "then char+",
        ([3, 1, 0], 30),
        "leaves -1 and ends with [3, 1, 0] in memory",
        edges=[([1, 0, 0, 2], 61)],
    ),
    Fault(
        "bounded-push",
        "over +!",
        "over !",
        (91, Address([2, 1, 20, -7])),
        "leaves -1 and ends with [2, 1, 91, -7] in memory",
        edges=[(3, Address([2, 1, -25, 69]))],
    ),
    Fault(
        "sparse-add",
        "2>r 2swap",
        "2>r",
        ([1, 1], [1, -1]),
        "leaves [1, 1, 1, -1]",
        edges=[([5, -2, 6, 2], [5, 2])],
    ),
    Fault(
        "bst-floor",
        "recurse 0=",
        "recurse",
        (Address([0, -1, -1]), 0, 0),
        "leaves -1",
        edges=[(Address([2, -1, -1, 6, 0, -1]), 1, 13)],
    ),
)
