"""Programs to edit: stack manipulation."""

import itertools

from forth_env.tasks.bans import LOCALS, MEMORY
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _counted(items: list[int]) -> tuple[int, ...]:
    return *items, len(items)


@task(
    "slide-tiles",
    category="stack-manipulation",
    today="""
        ( x1 .. xn n -- y1 .. yn n ) The n items, 0 to 10 of them, are a row of tiles from 1 to 999,
        with 0 for a gap. Slide the tiles towards the top of the stack, so that all the gaps are at
        the bottom. Then, going down from the top, merge each two equal neighbours into one tile of
        their sum, which does not merge again. Close up the new gaps in the same way.
    """,
    source="""
        : squeeze ( items n -- tiles m )
          dup 0= if exit then swap >r 1- recurse r> ?dup if swap 1+ then ;
        : pair? ( tiles m -- tiles m flag ) dup 1 > if 2 pick 2 pick = else false then ;
        : merge ( tiles m -- tiles' m' )
          dup 0= if exit then
          pair? if -rot + >r 2 - else swap >r 1- then
          recurse r> swap 1+ ;
        : underlay ( items m -- 0 items m+1 )
          dup 0= if 1 exit then swap >r 1- recurse r> swap 1+ ;
        : refill ( tiles m n -- items n ) over ?do underlay loop ;
        : slide-tiles ( x1 .. xn n -- y1 .. yn n ) dup >r squeeze merge r> refill ;
    """,
    cases=[(2, 2, 0, 2, 4), (0,), (0, 1), (7, 1), (4, 2, 2, 3), _counted([3] * 10), (1, 2, 2)],
    inputs=lambda r: _counted([r.choice([0, 1, 1, 2, 2, 4]) for _ in range(r.between(3, 9))]),
    banned=LOCALS + MEMORY,
    changes=[
        Change(
            "neighbours",
            1,
            "Two neighbours also merge into their sum if one is exactly twice the other.",
            {"2 pick 2 pick =": "2 pick 2 pick match?"},
            [(5, 3, 6, 3), (6, 3, 2), (1, 4, 2)],
            adds=": match? ( a b -- flag ) 2dup max -rot min 2dup = -rot 2* = or ;",
        ),
        Change(
            "scored",
            3,
            """
            Also leave a score on top, the sum of the tiles that the merges made:
            ( x1 .. xn n -- y1 .. yn n score ).
            """,
            {
                "-- tiles' m' ) dup 0= if exit": "-- tiles' m' score )\ndup 0= if 0 exit",
                "-rot + >r 2 -": "-rot + dup >r >r 2 -",
                "else swap >r 1- then recurse r> swap 1+": """
                    else 0 >r swap >r 1- then
                    recurse r> -rot r> + >r 1+ r>
                """,
                "yn n ) dup": "yn n score ) dup",
                "r> refill": "r> swap >r refill r>",
            },
            [(4, 4, 1, 3, 3, 5)],
        ),
        Change(
            "cascade",
            3,
            """
            A merged tile may now merge again. Always merge the pair of equal neighbours that is
            nearest the top, until there is no such pair.
            """,
            {
                "pair? if -rot + >r 2 - else swap >r 1- then recurse r> swap 1+": """
                    pair? if -rot + swap 1- recurse exit then
                    swap >r 1- dup >r once r> over <> r> swap >r swap 1+ r> if recurse then
                """
            },
            [(4, 2, 2, 3), (2, 2, 4, 3), (1, 1, 1, 1, 4), (2, 1, 1, 2, 4)],
            adds="""
                : once ( tiles m -- tiles' m' )
                  dup 0= if exit then
                  pair? if -rot + swap 1- else swap >r 1- recurse r> swap 1+ then ;
            """,
        ),
        Change(
            "walls",
            4,
            """
            An item may now be -1, a wall. A wall never moves or merges, and no tile passes it. Each
            stretch between walls, or between a wall and an end, acts as a row of its own.
            """,
            {
                ": slide-tiles ( x1 .. xn n -- y1 .. yn n ) dup >r squeeze merge r> refill": """
                    : stretch ( items n -- items n k )
                      dup 0 ?do i 1+ pick 0< if i unloop exit then loop dup ;
                    : beneath ( items n k -- items' n )
                      dup if 1- rot >r swap 1- swap recurse r> swap 1+ exit then
                      drop dup if swap >r 1- slide-rest r> swap 1+ then ;
                    :noname ( items n -- items' n )
                      stretch swap >r dup >r squeeze merge r> refill r> swap beneath ; is slide-rest
                    : slide-tiles ( x1 .. xn n -- y1 .. yn n ) slide-rest
                """
            },
            [(2, 0, -1, 2, 2, 5), (-1, -1, 2), (-1, 1), (1, 1, -1, 3), (3, -1, 3, 0, 4)],
            lambda r: _counted([r.choice([0, 0, -1, 2, 2, 2, 4]) for _ in range(r.between(4, 10))]),
            adds="defer slide-rest",
        ),
    ],
)
def slide_tiles(change: str, *stack: int) -> tuple[int, ...]:
    row: list[int] = []
    score = 0
    for is_wall, group in itertools.groupby(reversed(stack[:-1]), key=lambda x: x < 0):
        stretch = list(group)
        tiles, at = [x for x in stretch if x], 1
        while at < len(tiles) and not is_wall:
            low, high = sorted(tiles[at - 1 : at + 1])
            if low == high or (change == "neighbours" and 2 * low == high):
                tiles[at - 1 : at + 1] = [low + high]
                score += low + high
                at = 0 if change == "cascade" else at
            at += 1
        row += tiles + [0] * (len(stretch) - len(tiles))
    return _counted(row[::-1]) + ((score,) if change == "scored" else ())


def _pile(r: Draw) -> tuple[int, ...]:
    return _counted(r.cells(2, 9, 1, 13))


@task(
    "deal-under",
    category="stack-manipulation",
    today="""
        ( x1 .. xn n -- y1 .. yn n ) The n items, 0 to 10 of them, are a pile of cards from 1 to 13,
        with xn on top. Until the pile is empty, deal its top card, and then move the next card, if
        there is one, to the bottom of the pile. Leave the cards so that y1 was dealt last and yn
        first.
    """,
    source="""
        : bury ( cards x n -- x cards ) ?dup if rot >r 1- recurse r> then ;
        : cycle ( cards n -- cards' n ) dup if dup >r 1- bury r> then ;
        : deal ( cards n -- cards' n )
          dup 0= if exit then
          swap >r 1- cycle recurse r> swap 1+ ;
        : deal-under ( x1 .. xn n -- y1 .. yn n ) deal ;
    """,
    cases=[(1, 2, 3, 4, 5, 5), (0,), (9, 1), (3, 7, 2), _counted(list(range(4, 14)))],
    inputs=_pile,
    banned=LOCALS + MEMORY,
    changes=[
        Change(
            "counted",
            1,
            """
            After dealing a card, move cards from the top to the bottom, one at a time, as many
            times as the number on the card that was dealt.
            """,
            {"swap >r 1- cycle": "1- swap dup >r 0 ?do cycle loop"},
            [(5, 6, 7, 2, 4)],
        ),
        Change(
            "higher",
            2,
            """
            When the pile has two or more cards, deal the higher of the top two, and move the lower
            to the bottom. That takes the place of the old deal and move.
            """,
            {"swap >r 1- cycle": "dup 1 > if >r 2dup min -rot max r> then\nswap >r 1- cycle"},
            [(4, 1, 9, 2, 4)],
        ),
        Change(
            "packets",
            3,
            """
            After each deal, move the top 3 cards to the bottom as one packet, keeping their order,
            in place of moving one card. If 3 or fewer are left, turn the pile over instead, so
            that its order is reversed.
            """,
            {"1- cycle recurse": "1- dup 3 > if cycle cycle cycle else turn-over then\nrecurse"},
            [(1, 2, 3, 4, 5, 6, 6), (1, 2, 3, 4, 4)],
            adds=": turn-over ( cards n -- cards' n ) dup 0 ?do i swap >r roll r> loop ;",
        ),
        Change(
            "stacked",
            3,
            """
            Run the deal backwards: leave the pile for which today's program would leave the given
            cards.
            """,
            {"1- cycle recurse": "1- recurse uncycle"},
            [(1, 2, 3, 4, 5, 6, 6)],
            adds=": uncycle ( cards n -- cards' n ) dup if dup >r 1- roll r> then ;",
        ),
    ],
)
def deal_under(change: str, *stack: int) -> tuple[int, ...]:
    cards = stack[:-1]
    pile, dealt = list(range(len(cards))), []
    while pile:
        if change == "higher":
            pile[-2:] = sorted(pile[-2:], key=lambda at: cards[at])
        dealt.append(pile.pop())
        if change == "packets":
            pile = pile[-3:] + pile[:-3] if len(pile) > 3 else pile[::-1]
            continue
        for _ in range(cards[dealt[-1]] if change == "counted" else 1):
            pile = pile[-1:] + pile[:-1]
    if change == "stacked":
        return _counted([card for _, card in sorted(zip(dealt, cards[::-1], strict=True))])
    return _counted([cards[at] for at in reversed(dealt)])
