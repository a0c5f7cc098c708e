"""What the generators share whose problem is to fit a budget of words."""

from collections.abc import Callable, Sequence

from forth_env.tasks.draw import Draw
from forth_env.tasks.row import Budget

SHUFFLES: dict[str, tuple[int, tuple[int, ...]]] = {
    "dup": (1, (0, 0)),
    "drop": (1, ()),
    "swap": (2, (1, 0)),
    "over": (2, (0, 1, 0)),
    "nip": (2, (1,)),
    "tuck": (2, (1, 0, 1)),
    "rot": (3, (1, 2, 0)),
    "-rot": (3, (2, 0, 1)),
    "2dup": (2, (0, 1, 0, 1)),
    "2swap": (4, (2, 3, 0, 1)),
    "2over": (4, (0, 1, 2, 3, 0, 1)),
    "2rot": (6, (2, 3, 4, 5, 0, 1)),
}
"""How many items each word takes, and which of them it leaves, counted from the deepest."""

Stack = tuple[int, ...]


def shuffled(stack: Stack, word: str) -> Stack:
    taken, left = SHUFFLES[word]
    return stack[:-taken] + tuple(stack[i - taken] for i in left)


def rolled(stack: Stack, depth: int) -> Stack:
    at = len(stack) - 1 - depth
    return (*stack[:at], *stack[at + 1 :], stack[at])


def budget_of(reference: str, spare: int = 0) -> Budget:
    """One definition, since naming a phrase that recurs would save words without any search."""
    return Budget(words=len(reference.split()) + spare, definitions=1)


def any_cells(count: int) -> Callable[[Draw], Stack]:
    """Inputs that use all 64 bits, so that a word which is wrong anywhere is wrong on most."""
    return lambda r: tuple(r.between(-(2**63), 2**63 - 1) for _ in range(count))


def small_examples(r: Draw, count: int, high: int = 99) -> list[Stack]:
    """Two examples that are short enough to follow by eye."""
    first = tuple(r.shuffled(range(1, max(high, count) + 1))[:count])
    return [first, first[1:] + first[:1]]


def names(count: int) -> list[str]:
    """Names for items. `i`, `j` and `k` are Forth words, and `e` and `l` read as numbers."""
    letters = "abcdfghmnpqrstuvwxyz"
    return list(letters[:count]) if count <= len(letters) else [f"x{n + 1}" for n in range(count)]


def effect(before: Sequence[str], after: Sequence[str]) -> str:
    return f"( {' '.join(before)} -- {' '.join(after)} )"
