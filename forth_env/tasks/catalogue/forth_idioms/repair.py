"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault("bare-next-order", "then drop", "then nip", (-2, 2, 2), "leaves 2 -2 1"),
    Fault("cut-at", "if 1", "if 0", (",", 44), 'leaves "," ""'),
    Fault("sum-unadded", "swap false", "swap true", (0, -1), "leaves 0"),
    Fault("xor-by-sums", "a 0<", "a 0<=", (0, 0), "leaves -1"),
    Fault("numeral-less", "dup 0>", "dup 0>=", (3, 3, 0), "leaves 2 -1"),
    Fault(
        "suspend-in",
        "rot !",
        "rot +!",
        ([1, 58], "aaaa"),
        "leaves 1 58 58 58",
        edges=[([30, -3], "aaab")],
    ),
    Fault("bare-order", "repeat drop", "repeat nip", 0, "leaves 0"),
)
