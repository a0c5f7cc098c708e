"""Programs to edit: comparison and logic."""

import itertools
from fractions import Fraction

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _versions(r: Draw, tails: tuple[str, ...] = ("",)) -> tuple[str, str]:
    shared = [r.between(0, 11) for _ in range(r.between(0, 2))]

    def version() -> str:
        rest = [r.choice([0, 0, 1, 2, 9, 10]) for _ in range(r.between(not shared, 2))]
        return ".".join(map(str, shared + rest)) + r.choice(tails)

    return version(), version()


def _prereleases(r: Draw) -> tuple[str, str]:
    labels = ["a", "b", "rc", "ab", "2", "10", "9", "1a", "0"]
    release, first = r.text(1, 1, "123") + ".0", r.choice(labels)

    def version() -> str:
        tag = [first] * r.between(0, 1) + [r.choice(labels) for _ in range(r.between(0, 2))]
        return f"{release}-{'.'.join(tag)}" if tag else release

    return version(), version()


@task(
    "version-order",
    category="comparison-and-logic",
    today="""
        ( a u1 b u2 -- n ) A version is 1 to 5 decimal numbers below 1000 with dots between them.
        Compare two, number by number from the left. If one runs out with no difference found, it
        is the older. Leave -1 if a is older than b, 1 if it is newer, and 0 if they are the same.
    """,
    source="""
        : order ( a b -- n ) 2dup < -rot > - ;
        : next-part ( addr u -- addr' u' n )
          0. 2swap >number dup if 1 /string then 2swap drop ;
        : compare-parts ( a u1 b u2 -- n )
          begin 2 pick 0<> over 0<> and while
            next-part >r 2swap next-part >r 2swap r> r> order
            ?dup if >r 2drop 2drop r> exit then
          repeat nip rot drop order ;
        : version-order ( a u1 b u2 -- n ) compare-parts ;
    """,
    cases=[("1.10", "1.9"), ("2", "2.0"), ("1.02", "1.2"), ("0", "0"), ("1.2.3.4", "1.2.3")],
    inputs=_versions,
    changes=[
        Change(
            "padded",
            1,
            "A version that runs out now goes on with zeros, so `1.2` is the same as `1.2.0.0`.",
            {"over 0<> and": "over 0<> or"},
            [("3.0.0", "3"), ("3", "3.0.1")],
            lambda r: tuple(
                r.shuffled([v := r.text(1, 2, "129"), v + r.choice([".0", ".0.0", ".0.4"])])
            ),
        ),
        Change(
            "epoch",
            2,
            """
            A version may now start with an epoch: a decimal number below 1000 and a colon. Without
            one, its epoch is 0. The version with the greater epoch is newer, whatever follows.
            """,
            {
                "-- n ) compare-parts": """
                    -- n )
                    epoch >r 2swap epoch >r 2swap compare-parts r> r> order ?dup if nip then
                """
            },
            [("1:0.5", "7.2"), ("0:1.2", "1.2"), ("2:1", "10:1")],
            lambda r: tuple(r.choice(["", "", "0:", "1:", "12:"]) + v for v in _versions(r)),
            adds="""
                : epoch ( addr u -- addr' u' n ) 2dup [char] : scan nip if next-part else 0 then ;
            """,
        ),
        Change(
            "wildcard",
            3,
            """
            In either version, a number may now be replaced by `x`, which equals any one number or
            `x`. The last may instead be replaced by `*`: if no difference is found before it, the
            versions are the same, even if the other has run out just there.
            """,
            {
                "0. 2swap >number": """
                    0. 2swap >number 2dup s" x" string-prefix? if 1 /string 2nip -1. 2swap then
                """,
                "begin 2 pick": """
                    begin 2over star? >r 2dup star? r> or if 2drop 2drop 0 exit then 2 pick
                """,
                "r> r> order": "r> r> 2dup min 0< if 2drop 0 else order then",
            },
            [
                ("1.x.3", "1.7.3"),
                ("1.*", "1"),
                ("1.x", "1"),
                ("1", "1.0.*"),
                ("*", "4.4"),
                ("x.1", "x.0"),
            ],
            lambda r: (
                _versions(r, ("", ".x", ".*", ".*"))
                if r.chance(0.4)
                else tuple(".".join(r.text(1, 3, "x01") + r.choice(["", "", "*"])) for _ in "ab")
            ),
            adds=': star? ( addr u -- flag ) s" *" str= ;',
        ),
        Change(
            "prerelease",
            5,
            """
            A version may now end in `-` and a tag: 1 to 3 labels with dots between them, each of 1
            to 3 digits and lower-case letters. Tags count only if the numbers are the same. Then a
            version with a tag is older than one without. Two tags compare label by label, and one
            that runs out is older. Labels of digits alone compare as numbers, and are older than
            all other labels. Other labels compare by character codes, as `compare` does.
            """,
            {
                "-- n ) compare-parts": """
                    -- n )
                    [char] - cut 2swap 2>r 2swap [char] - cut 2swap 2>r 2swap compare-parts
                    2r> 2r> compare-tags over if drop else nip then
                """
            },
            [
                ("1.0-rc.9", "1.0"),
                ("1.0-rc.10", "1.0-rc.9"),
                ("1-a", "1"),
                ("1.0-a", "1"),
                ("2-01", "2-1"),
                ("2-1a", "2-999"),
                ("1-z", "2-a"),
                ("2.0-b.0", "2.0-b"),
                ("2.0-0.b", "2.0-9"),
            ],
            _prereleases,
            adds="""
                : cut ( addr u char -- after u1 before u2 )
                  >r 2dup r> scan dup >r dup if 1 /string then 2swap r> - ;
                : numeric ( addr u -- n|1000 ) 0. 2swap >number nip nip if drop 1000 then ;
                : compare-labels { a u b v -- n }
                  a u numeric b v numeric 2dup min 1000 = if 2drop a u b v compare else order then ;
                : compare-tags { a u b v -- n }
                  u v min 0= if v u order exit then
                  begin u v min while
                    a u [char] . cut 2swap to u to a b v [char] . cut 2swap to v to b
                    compare-labels ?dup if exit then
                  repeat u v order ;
            """,
        ),
    ],
)
def version_order(change: str, a: str, b: str) -> int:
    def key(version: str) -> tuple[object, ...]:
        epoch, _, rest = version.rpartition(":")
        release, _, tag = rest.partition("-")
        numbers = [int(part) for part in release.split(".")]
        labels = [(0, int(x), "") if x.isdigit() else (1, 0, x) for x in tag.split(".")]
        padding = [0] * (5 - len(numbers)) if change == "padded" else []
        return int(epoch or 0), numbers + padding, not tag, labels

    if change != "wildcard":
        return (key(a) > key(b)) - (key(a) < key(b))
    for x, y in itertools.zip_longest(a.split("."), b.split("."), fillvalue="-1"):
        if "*" in (x, y):
            break
        if "-1" in (x, y):
            return -1 if x == "-1" else 1
        if "x" not in (x, y) and int(x) != int(y):
            return -1 if int(x) < int(y) else 1
    return 0


def _season(r: Draw, goals: int = 3) -> list[int]:
    games = (r.shuffled(range(4))[:2] + r.cells(2, 2, 0, goals) for _ in range(r.between(2, 7)))
    return list(itertools.chain.from_iterable(games))


def _close_season(r: Draw) -> list[int]:
    """Each of a ring of teams beats the next, so that they are level on points."""
    ring = r.shuffled(range(4))[: r.between(2, 4)]
    games = []
    for winner, loser in itertools.pairwise(ring + ring[:1]):
        against = r.between(0, 2)
        scored = against + r.between(1, 2)
        games += r.choice([[winner, loser, scored, against], [loser, winner, against, scored]])
    return games + _season(r, 1)[: 4 * r.between(0, 3)]


def _chain_of_wins(r: Draw) -> list[int]:
    """Each of some teams beats the next, so that all but the last are level on points."""
    pairs = itertools.pairwise(r.shuffled(range(4))[: r.between(3, 4)])
    games = [r.choice([[a, b, 2, 1], [b, a, 0, r.between(1, 3)]]) for a, b in pairs]
    return [cell for game in games for cell in game] + _season(r, 1)[: 4 * r.choice([0, 0, 2])]


@task(
    "league-leader",
    category="comparison-and-logic",
    today="""
        ( addr n -- team ) The n cells are 0 to 12 games among teams 0 to 3, of four cells each:
        home team, away team, home goals, away goals. Goals are from 0 to 9. A win earns 3 points
        and a draw 1. Leave the team with most points; of those that are level, the one with the
        lowest number.
    """,
    source="""
        2variable season
        : games ( -- end start ) season 2@ cells bounds ;
        : home ( game -- team ) @ ;
        : away ( game -- team ) cell+ @ ;
        : plays? { game team -- flag } game home team = game away team = or ;
        : score { game team -- for against } game 2 cells + 2@ game home team = if swap then ;
        : earned ( for against -- points ) 2dup > 3 and -rot = 1 and + ;
        : points { team -- n }
          0 games ?do i team plays? if i team score earned + then 4 cells +loop ;
        : better? ( a b -- flag ) points swap points < ;
        : league-leader ( addr n -- team )
          season 2! 0 4 1 do i over better? if drop i then loop ;
    """,
    cases=[
        [0, 1, 1, 1, 3, 2, 0, 2],
        [],
        [3, 2, 0, 0],
        [3, 0, 9, 0],
        [0, 1, 0, 0] * 3 + [2, 3, 1, 0],
    ],
    inputs=_season,
    changes=[
        Change(
            "bonus",
            1,
            """
            A team earns a bonus point for each game in which it scores 4 goals or more, and one for
            each game that it loses by exactly one goal. One game can bring both.
            """,
            {"2dup > 3 and -rot = 1 and +": "2dup bonus -rot 2dup > 3 and -rot = 1 and + +"},
            [
                [0, 1, 2, 0, 2, 3, 4, 0],
                [0, 1, 1, 0, 2, 3, 3, 0],
                [0, 3, 3, 0, 2, 1, 4, 5, 2, 3, 4, 5],
                [1, 3, 3, 4, 1, 0, 4, 4],
            ],
            lambda r: [
                cell for _ in range(2) for cell in (*r.shuffled(range(4))[:2], *r.cells(2, 2, 2, 5))
            ],
            adds=": bonus ( for against -- points ) over - 1 = swap 3 > + negate ;",
        ),
        Change(
            "goals",
            2,
            """
            Among teams that are level on points, prefer the greater goal difference (goals scored
            less goals let in), then more goals scored away from home, and only then the lowest
            number.
            """,
            {"points swap points <": "merit swap merit <"},
            [[0, 1, 1, 0, 2, 3, 3, 0], [0, 1, 2, 2], [0, 1, 5, 4, 3, 2, 0, 1]],
            _close_season,
            adds="""
                : merit { team -- n }
                  team points 1000000 * games ?do
                    i team plays? if
                      i team score over swap - 1000 * swap i away team = and + +
                    then
                  4 cells +loop ;
            """,
        ),
        Change(
            "average",
            3,
            """
            Rank the teams by their exact mean points a game, in place of total points. A team that
            has played no game ranks below every team that has played. Of those that are level,
            prefer the one that has played more games, and only then the lowest number.
            """,
            {
                "points swap points <": """
                    { a b } a points b played * b points a played *
                    2dup = if 2drop a played b played then >
                """
            },
            [
                [0, 1, 1, 0, 0, 1, 0, 0, 2, 3, 1, 0],
                [0, 1, 1, 0, 2, 3, 1, 0, 2, 3, 1, 0],
                [1, 2, 0, 0],
                [1, 3, 2, 1, 3, 1, 1, 0, 2, 1, 3, 3],
            ],
            adds=": played { team -- n } 0 games ?do i team plays? - 4 cells +loop ;",
        ),
        Change(
            "head-to-head",
            4,
            """
            If several teams are level at the top, make a new table for just those teams, from just
            the games between two of them, and keep those that are level at its top. Do this again
            and again until a table removes no team. Only then take the lowest number.
            """,
            {
                "2variable season": "2variable season  variable field",
                ": points { team -- n } 0 games ?do i team plays?": """
                    : in? ( team -- flag ) 1 swap lshift field @ and 0<> ;
                    : points { team -- n }
                      0 games ?do i team plays? i home in? and i away in? and
                """,
                ": better? ( a b -- flag ) points swap points < ;": """
                    : leaders ( -- teams )
                      0 4 0 do i points max loop { most }
                      0 4 0 do i points most = i in? and 1 i lshift and or loop ;
                """,
                "0 4 1 do i over better? if drop i then loop": """
                    15 begin dup field ! leaders tuck = until drop
                    0 begin dup in? 0= while 1+ repeat
                """,
            },
            [
                [0, 2, 1, 0, 1, 0, 1, 0],
                [2, 1, 1, 0, 1, 0, 1, 0, 0, 3, 1, 0],
                [3, 2, 1, 0, 2, 1, 1, 0, 1, 0, 1, 0],
                [0, 3, 0, 3, 1, 0, 0, 3, 1, 2, 0, 0, 1, 2, 0, 0],
            ],
            _chain_of_wins,
        ),
    ],
)
def league_leader(change: str, cells: list[int]) -> int:
    games = [cells[at : at + 4] for at in range(0, len(cells), 4)]

    def rank(team: int, field: list[int]) -> tuple[int | Fraction, ...]:
        away = [(y, x) for a, b, x, y in games if b == team and a in field]
        scores = [(x, y) for a, b, x, y in games if a == team and b in field] + away
        points = sum(3 if x > y else x == y for x, y in scores)
        if change == "bonus":
            points += sum((x >= 4) + (y - x == 1) for x, y in scores)
        if change == "goals":
            return points, sum(x - y for x, y in scores), sum(x for x, _ in away)
        if change == "average":
            return Fraction(points, len(scores)) if scores else -1, len(scores)
        return (points,)

    field = [0, 1, 2, 3]
    for _ in range(3 if change == "head-to-head" else 1):
        ranks = {team: rank(team, field) for team in field}
        field = [team for team in field if ranks[team] == max(ranks.values())]
    return field[0]
