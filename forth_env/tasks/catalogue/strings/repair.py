"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(
        "utf8-decode", "repeat nip", "repeat drop", bytearray(b"\xee\xb4\xb5"), "leaves -1 -1 -1 3"
    ),
    Fault("luhn-digit", "+ -rot", "+ rot", "5", "leaves 5"),
    Fault("normalise-path", "if 1-", "if 1+", "../..", 'prints "."', edges=["../../../..."]),
    Fault("justify-text", "- 1-", "- 1+", ("ab cd ef", 5), 'prints "ab   cd\\nef\\n"'),
    Fault(
        "expand-tabs",
        "of cr",
        "of",
        ("\t\t\n", 2),
        "prints nothing and leaves nothing",
        edges=[(" \n\t\t d", 1)],
    ),
)
