"""The families of task: to write a program, to repair one, or to change one."""

from typing import Literal, NamedTuple

FamilyName = Literal["write", "repair", "edit"]


class Family(NamedTuple):
    opening: str
    """The first sentence of the prompt, with `{word}` for the word to define."""
    checks: str = "the whole stack, so leave nothing extra"
    """What the prompt says that the hidden tests check."""
    has_starter: bool = False
    starter_is_faulty: bool = False
    """The starter has a fault that an example shows. Otherwise it works, and must load."""
    shares_tests: bool = False
    """The task has the reference and the hidden tests of the one that it varies."""


FAMILIES: dict[FamilyName, Family] = {
    "write": Family("Define the Forth word `{word}`."),
    "repair": Family(
        "The Forth program below should define `{word}`, but it has a fault. Repair it.",
        has_starter=True,
        starter_is_faulty=True,
        shares_tests=True,
    ),
    "edit": Family(
        "The Forth program below works. Change it as described, so that it defines `{word}`.",
        checks="the whole stack, so leave nothing extra, and that the old behaviour still holds",
        has_starter=True,
    ),
}
