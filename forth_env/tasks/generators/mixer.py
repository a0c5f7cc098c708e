"""Hash a string in a register of odd width. Difficulty adds steps and widens the register."""

import string

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines
from forth_env.tasks.generators._formula import Operator

CATEGORY = "bit-manipulation"
LIMIT = 40


def _step(r: Draw, difficulty: int, width: int) -> Operator:
    k, odd, taps = r.between(1, width - 1), r.between(1, 499) * 2 + 1, r.between(1, 2**width - 1)
    rounds = r.between(2, 8)

    def feed_back(h: int) -> int:
        for _ in range(rounds):
            h = h // 2 ^ taps * (h % 2)
        return h

    steps = (
        Operator(f"multiply h by {odd}", f"{odd} * trim", lambda h: h * odd),
        Operator(f"xor h with h shifted right by {k}", f"dup {k} rshift xor", lambda h: h ^ h >> k),
        Operator(
            f"xor h with h shifted left by {k}", f"dup {k} lshift xor trim", lambda h: h ^ h << k
        ),
        Operator(
            f"rotate h left by {k} within the register",
            f"dup {k} lshift swap {width - k} rshift or trim",
            lambda h: sum(divmod(h << k, 2**width)),
        ),
        Operator(
            f"{rounds} times: shift h right by 1, then xor it with {taps} if the bit lost was 1",
            f"{rounds} 0 do dup 1 rshift swap 1 and if ${taps:x} xor then loop",
            feed_back,
        ),
    )
    return r.choice(steps[: difficulty + 1])


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    width = 64 if difficulty >= 5 else r.between(8, 12 * difficulty + 4)
    start = r.between(0, 2 ** min(width, 32) - 1)
    steps = [_step(r, difficulty, width) for _ in range(difficulty)]

    def oracle(text: str) -> int:
        h = start
        for byte in text.encode():
            h ^= byte
            for step in steps:
                h = step.apply(h) % 2**width
        return h

    return Draft(
        description=lines(
            f"( addr u -- h ) Hash a string of 0 to 8 bytes. h is an unsigned {width}-bit register"
            f" that starts at {start}; every step keeps only its low {width} bits. For each byte:",
            bullets(["xor h with the byte", *(step.template for step in steps)]),
        ),
        reference=lines(
            f": trim ( x -- h ) ${2**width - 1:x} and ;",
            definition("mix", "( h -- h' )", *(step.forth for step in steps)),
            definition(word, "( addr u -- h )", f"{start} -rot bounds ?do i c@ xor mix loop"),
        ),
        oracle=oracle,
        inputs=lambda r: r.text(1, 8, string.ascii_letters + string.digits),
        edges=["", "é"],
    )
