"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("total-divmod", "b 0= or", "a 0= or", (0, 2), "leaves 0 -1"),
    Fault("thermostat", "-1 <", "-1 >", (0, 8, 10), "leaves 0"),
    Fault("quadrant", "0 exit", "0", (0, 0), "leaves 0 3"),
    Fault("first-guard", "2r> 2", "2r> 3", (5, ["5 >"]), "leaves 5"),
    Fault("letter-grade", "10 /", "10 mod", 60, "leaves 74"),
    Fault("iso-week", "2 +", "2 -", (2015, 1, 1), "leaves 2015 1 3"),
    Fault("triangle-kind", "else >", "else <", (1, 1, 1), "leaves 3"),
    Fault("blackjack-move", "0 false", "0 true", ([5, 5], 9), "leaves 2"),
)
