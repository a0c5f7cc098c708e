"""Compute many parities with few `xor`s. Difficulty adds items and the gates between them.

The parities are those of a hidden program, in which later gates reuse and cancel earlier ones.
"""

import functools
import operator

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import _golf
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines
from forth_env.tasks.generators._golf import Stack

CATEGORY = "bit-manipulation"
WORD = "parities"
LIMIT = 30

_SHORT = {"1 roll": "swap", "2 roll": "rot", "1 pick": "over"}


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    # More gates on as few items would be easier: greedy elimination then needs no more than these.
    size = 3 + difficulty + max(0, difficulty - 5)
    rounds = 1 + 2 * difficulty + 4 * max(0, difficulty - 5)
    # With one gate a round, sharing the commonest pairs is as short as the hidden program. Several
    # make dense parities, where only the gates that made them are short enough.
    gates = 1 + (difficulty > 10) + (difficulty > 15)
    rounds = rounds if gates == 1 else size * (10 - gates) // 5
    phrases, masks = _plant(r, size, rounds, gates)
    items = _golf.names(size)
    results = [f"y{n + 1}" for n in range(size)]
    members = [[i for i in range(size) if mask >> i & 1] for mask in masks]
    reference = definition(word, "", " ".join(_SHORT.get(phrase, phrase) for phrase in phrases))
    return Draft(
        description=lines(
            f"{_golf.effect(items, results)} The inputs are any cells. Each result is the bitwise"
            " exclusive or of the inputs listed for it:",
            bullets(
                [
                    f"{result}: {' '.join(items[i] for i in chosen)}"
                    for result, chosen in zip(results, members, strict=True)
                ]
            ),
            f"It can be done within the budget by {phrases.count('xor')} uses of `xor`. Each of"
            " them combines a copy of one item into another, which `roll` or a shorter word has"
            " brought to the top.",
        ),
        reference=reference,
        oracle=lambda *cells: tuple(
            functools.reduce(operator.xor, (cells[i] for i in chosen)) for chosen in members
        ),
        inputs=_golf.any_cells(size),
        examples=_golf.small_examples(r, size),
        allowed=["xor", "pick", "roll", *_golf.SHUFFLES],
        budget=_golf.budget_of(reference, spare=max(0, 4 - difficulty)),
    )


def _plant(r: Draw, size: int, rounds: int, gates: int) -> tuple[list[str], Stack]:
    """A program, and for each item that it leaves a mask of the inputs that are in it."""
    stack = tuple(1 << i for i in range(size))
    seen = set(stack)
    phrases: list[str] = []
    unread: set[int] = set()
    for _ in range(rounds):
        # The deeper half has waited longest, so every item gets its turns. Two gates into an item
        # that is not read in between could share one roll.
        deep = range(size // 2, size)
        depth = r.choice([d for d in deep if stack[-1 - d] not in unread] or deep)
        stack = _golf.rolled(stack, depth)
        phrases.append(f"{depth} roll")
        for gate in range(gates):
            made = {d: stack[-1] ^ stack[-1 - d] for d in range(1, size)}
            # A parity that was there before, or that another gate would give too, may waste words.
            fresh = [d for d, mask in made.items() if mask not in seen and _ways(mask, seen) == 1]
            waiting = [d for d in fresh if stack[-1 - d] in unread and d >= size // 4]
            source = r.choice(waiting if waiting and r.chance(0.6) else fresh or list(made))
            unread = unread - {stack[-1 - source], stack[-1] if gate else 0} | {made[source]}
            seen.add(made[source])
            stack = (*stack[:-1], made[source])
            phrases += [f"{source} pick", "xor"]
    return phrases, stack


def _ways(mask: int, seen: set[int]) -> int:
    return sum(mask ^ other in seen for other in seen) // 2
