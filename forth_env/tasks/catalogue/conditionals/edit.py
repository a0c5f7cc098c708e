"""Programs to edit: conditionals."""

import itertools

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


@task(
    "shift-pay",
    category="conditionals",
    today="""
        ( day start hours -- pay ) A shift begins on a day from 0 (Monday) to 6 (Sunday), at a whole
        hour from 0 to 23, and lasts 0 to 16 hours. It may run past midnight into the next day, and
        Monday follows Sunday. Each hour pays 100. A night hour, one between 22:00 and 06:00, pays
        30 more.
    """,
    source="""
        : night? ( time -- flag ) 24 mod 6 22 within 0= ;
        : hour-pay ( time -- pay ) night? if 130 else 100 then ;
        : start-time ( day start -- time ) swap 24 * + ;
        : worked ( time hours -- pay ) 0 -rot bounds ?do i hour-pay + loop ;
        : shift-pay ( day start hours -- pay ) >r start-time r> worked ;
    """,
    cases=[(1, 20, 3), (0, 0, 0), (2, 5, 2), (6, 23, 16), (4, 21, 4), (3, 6, 16)],
    inputs=lambda r: (r.between(0, 6), r.between(0, 23), r.between(0, 16)),
    changes=[
        Change(
            "call-out",
            1,
            "A shift of at least one hour pays no less than 350 in all.",
            {"r> worked": "r> worked dup if 350 max then"},
            [(0, 9, 2), (0, 23, 3), (0, 9, 1), (0, 21, 3), (0, 20, 3)],
            lambda r: (r.between(0, 6), r.between(0, 23), r.between(0, 4)),
        ),
        Change(
            "weekend",
            2,
            """
            An hour that falls on a Saturday pays 20 more, and one on a Sunday 50 more. Premiums do
            not add up: an hour that earns two of them gets only the greater.
            """,
            {"night? if 130 else 100 then": "dup night? 30 and swap day-premium max 100 +"},
            [(5, 20, 6), (5, 5, 2), (6, 20, 12)],
            lambda r: (r.between(4, 6), r.between(0, 23), r.between(1, 16)),
            adds="""
                : day-premium ( time -- pay )
                  24 / case 5 of 20 endof 6 of 50 endof 0 swap endcase ;
            """,
        ),
        Change(
            "clock-change",
            3,
            """
            The clocks go forward this Sunday: at 02:00 they jump to 03:00. A shift set for 02:00
            that day begins at 03:00. A shift's start is a clock time, its length is in real hours,
            and nights go by the clock.
            """,
            {
                "0 -rot bounds ?do i hour-pay + loop": """
                    0 swap 0 ?do swap skip-gap dup 1+ -rot hour-pay + loop nip
                """,
            },
            [
                (5, 23, 8),
                (6, 1, 5),
                (6, 3, 3),
                (6, 0, 2),
                (6, 1, 4),
                (6, 3, 4),
                (6, 2, 4),
                (6, 2, 16),
            ],
            lambda r: (*divmod(r.between(134, 145), 24), r.between(6, 16)),
            adds=": skip-gap ( time -- time' ) dup 146 = if 1+ then ;",
        ),
        Change(
            "rest",
            4,
            """
            The employer now makes some hours of a shift unpaid rests, so that nobody works more
            than 4 hours in a row. Neither the first nor the last hour can be a rest, and no two
            rests are next to each other. A shift has the fewest rests that allow this, placed so
            that it pays as little as possible.
            """,
            {"r> worked": "r> 2dup worked -rot dup 5 / saved -"},
            [
                (0, 19, 6),
                (0, 18, 5),
                (0, 5, 5),
                (0, 4, 10),
                (0, 13, 15),
                (0, 3, 9),
                (0, 12, 14),
                (3, 9, 15),
                (2, 1, 10),
            ],
            adds="""
                : saved { time hours rests -- pay }
                  rests 0= if hours 1 5 within hours 0= or if 0 else -9999 then exit then
                  -9999 5 1 do
                    i 1+ hours < if
                      time i + hour-pay time i + 1+ hours i - 1- rests 1- recurse + max
                    then
                  loop ;
            """,
        ),
    ],
)
def shift_pay(change: str, day: int, start: int, hours: int) -> int:
    times = [day * 24 + start + hour for hour in range(hours)]
    if change == "clock-change":
        times = [t + (times[0] <= 146 <= t) for t in times]
    extra = {5: 20, 6: 50} if change == "weekend" else {}
    pay = [100 + max(0 if 6 <= t % 24 < 22 else 30, extra.get(t // 24, 0)) for t in times]
    if change == "rest" and hours > 4:
        return sum(pay) - max(
            sum(pay[hour] for hour in rests)
            for rests in itertools.combinations(range(1, hours - 1), hours // 5)
            if all(2 <= b - a <= 5 for a, b in itertools.pairwise((-1, *rests, hours)))
        )
    return max(sum(pay), 350 if change == "call-out" and hours else 0)


def _calls(r: Draw, most: int = 4) -> tuple[int, int, int]:
    floors = {r.between(0, 9) for _ in range(r.between(1, most))}
    return r.between(0, 9), r.choice([-1, 1]), sum(1 << floor for floor in floors)


@task(
    "lift-stop",
    category="conditionals",
    today="""
        ( floor heading calls -- floor' heading' ) A lift serves floors 0 to 9. Its heading is 1
        for up or -1 for down, and bit k of calls is set if floor k is calling. Leave its next stop
        and its heading. If its own floor is calling, or none is, nothing changes. Otherwise it goes
        to the nearest call ahead. If no call is ahead, it turns and goes to the nearest call.
    """,
    source="""
        0 value calls
        : calling? ( floor -- flag ) 1 swap lshift calls and 0<> ;
        : seek { from heading -- floor|-1 }
          from begin heading + dup 10 u< while dup calling? if exit then repeat drop -1 ;
        : travel { from heading -- floor heading' }
          from heading seek dup 0>= if heading exit then drop
          from heading negate seek heading negate ;
        : lift-stop ( floor heading calls -- floor' heading' )
          to calls over calling? calls 0= or if exit then travel ;
    """,
    cases=[(4, 1, 0b10000100), (3, -1, 0), (0, -1, 513), (9, 1, 1), (0, -1, 512), (5, -1, 65)],
    inputs=_calls,
    changes=[
        Change(
            "parks",
            1,
            """
            When no floor is calling, the lift goes to floor 2, with the heading that takes it
            there. If it is there already, nothing changes.
            """,
            {"to calls": "dup 0= if drop 4 then to calls", "calls 0= or if": "if"},
            [(7, 1, 0), (2, 1, 0), (2, -1, 0), (1, -1, 0)],
            lambda r: (r.between(0, 9), r.choice([-1, 1]), r.choice([0, 0, 16])),
        ),
        Change(
            "nearest",
            2,
            """
            The lift turns back even when a call is ahead, if the nearest call behind it is less
            than half as far away as the nearest call ahead.
            """,
            {"dup 0>= if": "dup 0>= over from - abs from heading tempted? 0= and if"},
            [
                (4, 1, 0b10001000),
                (4, 1, 0b1001000),
                (2, 1, 0b1000001),
                (7, -1, 0b1000000100),
                (2, 1, 513),
            ],
            lambda r: (
                f := r.between(2, 7),
                r.choice([-1, 1]),
                1 << f + r.choice([-2, -1, -1, 1, 1, 2]) | 513,
            ),
            adds="""
                : tempted? { far from heading -- flag }
                  from heading negate seek dup 0>= swap from - abs 2* far < and ;
            """,
        ),
        Change(
            "fire",
            2,
            """
            Bit 10 of calls may now be set too, for a fire alarm. Then the other bits mark the
            floors that are on fire, and are not calls. The lift goes to the lowest floor that is
            not on fire, with the heading that takes it there. If it is there already, or all floors
            are on fire, it stays with a heading of 0.
            """,
            {"to calls": "to calls 10 calling? if drop escape exit then"},
            [(5, 1, 1027), (4, 1, 2047), (0, -1, 1024), (3, -1, 1535), (2, 1, 1027)],
            lambda r: (
                r.between(0, 6),
                r.choice([-1, 1]),
                r.between(1024, 2047) | 2 ** r.between(0, 5) - 1,
            ),
            adds="""
                : escape { from -- floor heading }
                  10 0 do i calling? 0= if i from i > from i < - unloop exit then loop from 0 ;
            """,
        ),
        Change(
            "two-buttons",
            4,
            """
            Bits 10 to 19 of calls may now be set by people on floors 0 to 9 who want to go up, and
            bits 20 to 29 by those who want to go down. Bits 0 to 9 still suit either heading. With
            no call at all, nothing changes. Otherwise use the first rule that applies. One: go to
            the nearest floor, its own or ahead, whose call suits the heading. Two: go to the
            farthest floor, its own or ahead, with any call, and turn round there. Three: turn
            round where it is, and start again from rule one.
            """,
            {"over calling? calls 0= or if exit then travel": "calls if dispatch then"},
            [
                (3, 1, 0b10100000 << 20),
                (3, 1, 8 << 20),
                (6, 1, 0b110 << 10),
                (2, -1, 1 << 19),
                (8, 1, 1024),
            ],
            lambda r: (
                r.between(0, 9),
                r.choice([-1, 1]),
                sum({1 << r.between(r.choice([0, 10, 10]), 29) for _ in range(r.between(1, 4))}),
            ),
            adds="""
                : wants? ( floor heading -- flag ) 0> if 10 else 20 then + calling? ;
                : dispatch { from heading -- floor heading' }
                  -1 from begin dup 10 u< while
                    dup calling? over heading wants? or if nip heading exit then
                    dup heading negate wants? if nip dup then heading +
                  repeat drop
                  dup 0< if drop from heading negate recurse else heading negate then ;
            """,
        ),
    ],
)
def lift_stop(change: str, floor: int, heading: int, calls: int) -> tuple[int, int]:
    inside, up, down = ({k for k in range(10) if calls >> k + at & 1} for at in (0, 10, 20))
    if change == "fire" and calls >= 1024:
        stop = min(set(range(10)) - inside, default=floor)
        return stop, (stop > floor) - (stop < floor)
    if change == "parks" and not calls:
        return 2, heading if floor == 2 else 1 if floor < 2 else -1
    if change == "nearest":
        ahead, behind = (
            min((d for d in range(10) if floor + d * way in inside), default=99)
            for way in (heading, -heading)
        )
        if 2 * behind < ahead < 99:
            return floor - behind * heading, -heading
    for way in (heading, -heading):
        path = range(floor, 10 if way > 0 else -1, way)
        if suited := [k for k in path if k in inside | (up if way > 0 else down)]:
            return suited[0], way
        if others := [k for k in path if k in up | down]:
            return others[-1], -way
    return floor, heading
