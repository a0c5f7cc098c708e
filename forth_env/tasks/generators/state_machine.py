"""Run a state machine over a string. Difficulty adds states and letters, then bans branches."""

from forth_env.tasks import bans
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines
from forth_env.tasks.generators._formula import (
    NOTATION,
    change,
)

CATEGORY = "conditionals"
LIMIT = 30


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    states = 2 + difficulty // 2 + (difficulty >= 5)
    letters = "ab" if difficulty < 3 else "abc"
    # Some letter leads from each state to the next, so that none is out of reach.
    onward = [r.choice(letters) for _ in range(states)]
    moves = {
        (state, letter): (
            (state + 1) % states if letter == onward[state] else r.between(0, states - 1),
            change(r),
        )
        for state in range(states)
        for letter in letters
    }

    longest = max(12, states + 4)
    # Random strings seldom reach the far states of a large machine.
    tours = ["".join(onward[:state]) + letter for state, letter in moves] * (difficulty > 5)

    def oracle(text: str) -> tuple[int, int]:
        x, state = 1, 0
        for letter in text:
            state, action = moves[state, letter]
            x = action.apply(x)
        return x, state

    return Draft(
        description=lines(
            "( addr u -- x state ) Start in state 0 with x = 1, and read a string of 0 to"
            f" {longest} letters, all from '{letters}'. Leave the final x and state.",
            bullets(
                [
                    f"in state {state}, on {letter}: x becomes {action('x')}; go to state {target}"
                    for (state, letter), (target, action) in moves.items()
                ]
            ),
            "Arithmetic wraps at 64 bits. " * (difficulty > 5) + NOTATION,
        ),
        reference=lines(
            *(
                f": on-{state}{letter} ( x -- x' state ) {action.forth} {target} ;"
                for (state, letter), (target, action) in moves.items()
            ),
            "create moves",
            *(" ".join(["  ", *(f"' on-{s}{c} ," for c in letters)])[1:] for s in range(states)),
            definition(
                word,
                "( addr u -- x state )",
                "1 0 2swap bounds ?do",
                f"{len(letters)} * i c@ [char] a - + cells moves + @ execute",
                "loop",
            ),
        ),
        oracle=oracle,
        inputs=lambda r: r.text(1, longest, letters),
        draws=96,
        edges=["", *letters, *tours, *(tour + letters for tour in tours)],
        banned=bans.BRANCHES if difficulty >= 4 else (),
    )
