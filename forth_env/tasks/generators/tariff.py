"""Price a quantity in bands. Difficulty adds bands, fees, a discount and limits."""

import itertools
import math

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, bullets, definition, lines

CATEGORY = "conditionals"
LIMIT = 15
"""More bands might not fit below 999 units."""


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    starts = [0, *itertools.accumulate(r.between(5, 60) for _ in range(difficulty))]
    rates = r.shuffled(range(2, 40))[: len(starts)]
    fees = [r.between(5, 99) * (difficulty >= 4) for _ in starts]
    ends = [*starts[1:], 999]
    bands = list(zip(starts, ends, rates, fees, strict=True))
    percent = r.between(3, 45) * (difficulty >= 3)
    threshold = r.choice(starts[1:])
    floor = r.between(20, 150) * (difficulty >= 2)
    coin = r.choice((5, 10, 25)) if difficulty >= 5 else 1

    def oracle(units: int) -> int:
        price = sum(
            len(range(start, min(units, end))) * rate + fee
            for start, end, rate, fee in bands
            if units > start
        )
        if units >= threshold:
            price -= price * percent // 100
        return math.ceil(max(price, floor) / coin) * coin

    def inputs(r: Draw) -> int:
        return r.between(0, starts[-1] + 60)

    return Draft(
        description=lines(
            "( units -- price ) Price 0 to 999 units. Each unit costs the rate of its own band:",
            bullets(
                [
                    f"units {start + 1} to {end}: {rate} each"
                    + f", and a fee of {fee} if any unit falls in this band" * (fee > 0)
                    for start, end, rate, fee in bands
                ]
            ),
            f"For {threshold} units or more, take off {percent}% of the total, with the discount"
            " rounded down." * (percent > 0),
            f"Then raise a price below {floor} to {floor}, even for no units." * (floor > 0),
            f"Last, round up to a multiple of {coin}." * (coin > 1),
        ),
        reference=definition(
            word,
            "{ units -- price }",
            "0",
            *(
                f"units {start} > if units {end} min {start} - {rate} * +"
                f"{f' {fee} +' * (fee > 0)} then"
                for start, end, rate, fee in bands
            ),
            f"units {threshold} >= if dup {percent} 100 */ - then" * (percent > 0),
            f"{floor} max" * (floor > 0),
            f"{coin - 1} + {coin} / {coin} *" * (coin > 1),
        ),
        oracle=oracle,
        inputs=inputs,
        draws=64,
        edges=[0, 1, 999, *(start + step for start in starts[1:] for step in (-1, 0, 1))],
    )
