"""Programs to edit: arithmetic."""

import itertools
import math
from fractions import Fraction

from forth_env.tasks.authoring import MAX_INT
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _pairs(r: Draw, first: tuple[int, int], second: tuple[int, int]) -> list[int]:
    return [r.between(*ends) for _ in range(r.between(1, 5)) for ends in (first, second)]


@task(
    "invoice",
    category="arithmetic",
    today="""
        ( addr n -- cents ) The n cells are 0 to 8 order lines of two cells each: a quantity from 0
        to 9, then a unit price from 0 to 9999. The subtotal is the sum of quantity times price.
        The result is the subtotal, plus a tax of 8% of the subtotal rounded down, plus 500 for
        shipping.
    """,
    source="""
        : lines ( addr n -- end start ) cells bounds ;
        : line-cost ( line -- cents ) 2@ * ;
        : subtotal ( addr n -- cents ) 0 -rot lines ?do i line-cost + 2 cells +loop ;
        : tax ( cents -- cents ) 8 100 */ ;
        : invoice ( addr n -- cents ) subtotal dup tax + 500 + ;
    """,
    cases=[[2, 1000, 1, 350], [], [0, 700], [1, 12], [1, 13], [9, 9999] * 8],
    inputs=lambda r: _pairs(r, (0, 5), (0, 1500)),
    changes=[
        Change(
            "free-shipping",
            1,
            "Shipping is free when the subtotal, before tax, is 5000 or more.",
            {"dup tax + 500 +": "dup dup tax + swap shipping +"},
            [[3, 2000], [1, 4999], [1, 5000], [2, 2400]],
            adds=": shipping ( subtotal -- cents ) 5000 < 500 and ;",
        ),
        Change(
            "line-tax",
            2,
            """
            Work out the tax of each line separately, as 8% of its quantity times price rounded to
            the nearest cent, and charge the sum of these in place of the tax on the subtotal.
            """,
            {
                "8 100 */ ;": """
                    8 * 50 + 100 / ;
                    : line-taxes ( addr n -- cents )
                      0 -rot lines ?do i line-cost tax + 2 cells +loop ;
                """,
                "subtotal dup tax +": "2dup subtotal -rot line-taxes +",
            },
            [[1, 7, 1, 7, 2, 10], [1, 6, 1, 6, 1, 6], [1, 19], [1, 31]],
        ),
        Change(
            "returns",
            3,
            """
            A quantity may now be as low as -9, for goods sent back. Such a line is refunded at 90%:
            it lowers the subtotal by 90% of the goods' cost, rounded down to whole cents. The tax
            on a negative subtotal is negative, and is rounded towards zero. An order with at least
            one negative quantity and no positive quantity pays no shipping.
            """,
            {
                "2@ *": "2@ * dup 0< if negate 9 10 */ negate then",
                "8 100 */": "8 m* 100 sm/rem nip",
                "subtotal dup tax + 500 +": "2dup shipping -rot subtotal dup tax + +",
            },
            [[-2, 333], [-1, 0], [-1, 999, 0, 5], [-1, 999, 1, 0], [0, 5, -9, 9999]],
            lambda r: _pairs(r, (-4, 2), (0, 1500)),
            adds="""
                : only-returns? ( addr n -- flag )
                  0 -rot cells bounds ?do
                    i @ 0> if drop false unloop exit then i @ 0< or
                  2 cells +loop ;
                : shipping ( addr n -- cents ) only-returns? 0= 500 and ;
            """,
        ),
        Change(
            "three-for-two",
            4,
            """
            Rank all the single items of the order, whatever their lines, from dearest to cheapest.
            The 3rd, 6th, 9th and so on are free: they count in neither the subtotal nor the tax.
            """,
            {
                "0 -rot lines ?do i line-cost + 2 cells +loop": """
                    { addr n }
                    0 addr n lines ?do
                      addr n i ahead-of { before }
                      i line-cost + before i @ + 3 / before 3 / - i cell+ @ * -
                    2 cells +loop
                """
            },
            [
                [1, 100, 2, 900, 1, 400],
                [1, 50, 1, 50, 1, 50],
                [2, 10, 2, 30, 2, 20],
                [0, 326, 5, 1478, 3, 1194, 1, 1114, 4, 5],
            ],
            lambda r: [n * m for n, m in zip(_pairs(r, (0, 4), (1, 4)), itertools.cycle([1, 75]))],
            adds="""
                : outranks? { other line -- flag }
                  other cell+ @ line cell+ @ 2dup = if 2drop other line u< else > then ;
                : ahead-of { addr n line -- items }
                  0 addr n lines ?do i line outranks? if i @ + then 2 cells +loop ;
            """,
        ),
    ],
)
def invoice(change: str, order: list[int]) -> int:
    lines = list(zip(order[::2], order[1::2], strict=True))
    costs = [count * price for count, price in lines]
    subtotal = sum(cost if cost >= 0 else -(-cost * 9 // 10) for cost in costs)
    if change == "three-for-two":
        items = sorted((price for count, price in lines for _ in range(count)), reverse=True)
        subtotal -= sum(items[2::3])
    tax = math.trunc(Fraction(subtotal * 8, 100))
    if change == "line-tax":
        tax = sum(round(Fraction(cost * 8, 100)) for cost in costs)
    only_returns = min(order[::2], default=0) < 0 and max(order[::2]) <= 0
    ships_free = only_returns or (change == "free-shipping" and subtotal >= 5000)
    return subtotal + tax + (0 if ships_free else 500)


def _cancelling_fractions(r: Draw) -> list[int]:
    """Two huge fractions whose sum is a modest one, then perhaps a small one."""
    common, u, v = r.between(2**53, 2**54), r.between(1, 9), r.between(2, 9)
    first = Fraction(r.between(2**61, 2**62) * r.choice([-1, 1]), common * u)
    second = Fraction(round(first * u * v) + r.between(-99, 99), u * v) - first
    small = [r.between(-9, 9), r.between(1, 12)] * r.between(0, 1)
    return [*first.as_integer_ratio(), *second.as_integer_ratio(), *small]


@task(
    "ratio-total",
    category="arithmetic",
    today="""
        ( addr n -- num den ) The n cells are 0 to 6 fractions of two cells each: a numerator from
        -99 to 99, then a denominator from 1 to 30. Leave their sum in lowest terms, with a positive
        denominator. Zero is 0 1.
    """,
    source="""
        : common ( a b -- gcd ) begin ?dup while tuck mod repeat abs ;
        : lowest ( num den -- num' den' ) 2dup common tuck / >r / r> ;
        : ratio@ ( addr -- num den ) 2@ swap ;
        : ratio+ { a b c d -- num den } a d * c b * + b d * lowest ;
        : ratio-total ( addr n -- num den )
          0 1 2swap cells bounds ?do i ratio@ ratio+ 2 cells +loop ;
    """,
    cases=[[1, 2, 1, 3], [], [0, 7], [6, 4], [1, 2, -1, 2], [-99, 1], [-7, 30, -3, 29]],
    inputs=lambda r: _pairs(r, (-20, 20), (1, 12)),
    changes=[
        Change(
            "mixed",
            2,
            """
            Leave the sum as a mixed number, ( addr n -- whole num den ). The whole part is rounded
            towards zero, and num/den is the rest in lowest terms, so num has the sign of the sum
            or is 0. The denominator stays positive.
            """,
            {"+loop": "+loop\n>r s>d r@ sm/rem swap r>", "n -- num den": "n -- whole num den"},
            [[-7, 2, 1, 4], [-1, 3], [8, 4]],
        ),
        Change(
            "any-denominator",
            2,
            """
            A denominator may now be anything from -30 to 30. If any is 0, the result is 0 0. If
            not, the result still has a positive denominator.
            """,
            {
                "2@ swap": "2@ swap dup 0< if negate swap negate swap then",
                "a d * c b * +": "b d * 0= if 0 0 exit then a d * c b * +",
            },
            [[1, -2, 1, 3], [1, 0], [0, 0, 1, 2], [1, 2, 5, 0, 1, -3], [-4, -1], [0, -5]],
            lambda r: _pairs(r, (-20, 20), (-8, 4)),
        ),
        Change(
            "nearest",
            4,
            """
            In place of the exact sum, leave the fraction nearest to it among those whose
            denominator is at most 10. Of two that are equally near, take the lesser one. It is
            still in lowest terms.
            """,
            {"+loop": "+loop nearest"},
            [[22, 7, 1, 30], [1, 20], [-1, 20], [19, 20], [5, 11], [3, 10], [1, 9, 0, 1]],
            lambda r: _pairs(r, (-20, 20), (5, 30)),
            adds="""
                : round-to { a b den -- num den } a den * 2* b + 1- b 2* / den ;
                : nearer { p q r s a b -- num den }
                  p b * a q * - abs s * r b * a s * - abs q * { old new }
                  old new = if r q * p s * < else new old < then
                  if r s else p q then ;
                : nearest { a b -- num den }
                  a b 1 round-to 11 2 do a b i round-to a b nearer loop ;
            """,
        ),
        Change(
            "wide",
            5,
            """
            A numerator may now be any cell above -2^63, and a denominator any positive cell. Each
            fraction is then given in lowest terms or within the old limits. Every running total,
            taken from left to right and in lowest terms, is sure to fit in such a pair of cells,
            but the products on the way may not. The result must be exact.
            """,
            {
                "a d * c b * + b d * lowest": """
                    c d lowest to d to c b d common { shared }
                    a d shared / m* c b shared / m* d+
                    2dup dabs shared ud/mod 2drop shared common { cancels }
                    cancels fm/mod nip b shared / d cancels / *
                """
            },
            [
                [1, 2**40, 1, 2**41],
                [MAX_INT, 2, MAX_INT, 2],
                [-MAX_INT, 6, -MAX_INT, 3],
                [1, MAX_INT, -1, MAX_INT],
                [MAX_INT, 2, -MAX_INT, 3],
            ],
            _cancelling_fractions,
        ),
    ],
)
def ratio_total(change: str, cells: list[int]) -> tuple[int, ...]:
    if 0 in cells[1::2]:
        return 0, 0
    total = sum(map(Fraction, cells[::2], cells[1::2]), Fraction(0))
    if change == "mixed":
        return int(total), *(total - int(total)).as_integer_ratio()
    if change == "nearest":
        near = (Fraction(math.floor(total * d) + up, d) for d in range(1, 11) for up in (0, 1))
        return min(near, key=lambda f: (abs(f - total), f)).as_integer_ratio()
    return total.as_integer_ratio()
