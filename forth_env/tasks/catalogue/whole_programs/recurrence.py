"""Calendar recurrence rules, after iCalendar's, on the calendar of Python's `datetime`."""

import calendar
import functools
import itertools
from collections.abc import Iterator
from datetime import date, timedelta

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_DAYS = {"DAILY": 20, "WEEKLY": 50, "MONTHLY": 110, "YEARLY": 400}


def _year_size(year: int) -> int:
    return 365 + calendar.isleap(year)


class _Rule:
    def __init__(self, text: str) -> None:
        self.parts = dict(part.split("=") for part in text.split(";"))
        self.start, self.until = (date.fromisoformat(self.parts[k]) for k in ("DTSTART", "UNTIL"))
        self.frequency = self.parts["FREQ"]
        self.week_start = _WEEKDAYS.index(self.parts.get("WKST", "MO"))
        if not {"BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY"} & set(self.parts):
            if self.frequency == "WEEKLY":
                self.parts["BYDAY"] = _WEEKDAYS[self.start.weekday()]
            if self.frequency in ("MONTHLY", "YEARLY"):
                self.parts["BYMONTHDAY"] = str(self.start.day)
            if self.frequency == "YEARLY":
                self.parts.setdefault("BYMONTH", str(self.start.month))

    @functools.cached_property
    def numbers(self) -> dict[str, set[int]]:
        names = {name for name in self.parts if name.startswith("BY")} - {"BYDAY"}
        return {name: set(map(int, self.parts[name].split(","))) for name in names}

    def allows(self, name: str, nth: int, total: int) -> bool:
        return name not in self.numbers or bool({nth, nth - total - 1} & self.numbers[name])

    def week(self, day: date) -> date:
        return day - timedelta((day.weekday() - self.week_start) % 7)

    def passes(self, day: date) -> bool:
        if not self.allows("BYMONTH", day.month, 12):
            return False
        in_month = day.day, calendar.monthrange(day.year, day.month)[1]
        in_year = day.timetuple().tm_yday, _year_size(day.year)
        if not (self.allows("BYMONTHDAY", *in_month) and self.allows("BYYEARDAY", *in_year)):
            return False
        if "BYDAY" in self.parts:
            whole_year = self.frequency == "YEARLY" and "BYMONTH" not in self.parts
            nth, total = in_year if whole_year else in_month
            name = _WEEKDAYS[day.weekday()]
            names = {name, f"{(nth + 6) // 7}{name}", f"-{(total - nth) // 7 + 1}{name}"}
            if not names & set(self.parts["BYDAY"].replace("+", "").split(",")):
                return False
        middle = self.week(day) + timedelta(3)
        nth = middle.timetuple().tm_yday
        weeks = range((nth - 1) % 7 + 1, _year_size(middle.year) + 1, 7)
        return self.allows("BYWEEKNO", weeks.index(nth) + 1, len(weeks))

    def period(self, n: int) -> date:
        """The first day of the nth period from the start's."""
        if self.frequency == "YEARLY":
            return date(self.start.year + n, 1, 1)
        if self.frequency == "MONTHLY":
            years, month = divmod(self.start.month - 1 + n, 12)
            return date(self.start.year + years, month + 1, 1)
        if self.frequency == "WEEKLY":
            return self.week(self.start) + timedelta(weeks=n)
        return self.start + timedelta(n)

    def dates(self) -> Iterator[date]:
        for n in itertools.count(0, int(self.parts.get("INTERVAL", 1))):
            if self.period(n) > self.until:
                return
            span = range(self.period(n).toordinal(), self.period(n + 1).toordinal())
            days = list(filter(self.passes, map(date.fromordinal, span)))
            yield from (d for i, d in enumerate(days, 1) if self.allows("BYSETPOS", i, len(days)))


def _rolled(day: date, way: str, holidays: list[date]) -> date:
    if way == "MODIFIED":
        later = _rolled(day, "NEXT", holidays)
        return later if later.month == day.month else _rolled(day, "PREVIOUS", holidays)
    while way and (day.weekday() > 4 or day in holidays):
        day += timedelta(1 if way == "NEXT" else -1)
    return day


def _rule(r: Draw, rolling: bool = False) -> str:
    def some(*options: object) -> str:
        return ",".join(map(str, r.shuffled(options)[: r.between(1, 4)]))

    frequency = r.choice([*_DAYS, "MONTHLY"])
    start = date(r.between(1890, 2110), r.choice([1, 2, 12, r.between(1, 12)]), 1)
    start += timedelta(r.between(0, 30))
    interval = r.choice([1, 1, 2, 3])
    until = start + timedelta(_DAYS[frequency] * interval - r.between(0, 9))
    parts = [f"FREQ={frequency}", f"DTSTART={start:%Y%m%d}", f"UNTIL={until:%Y%m%d}"]
    ordinals = ["", "", "1", "+2", "-1", "-2", "5"] if _DAYS[frequency] > 100 else [""]
    days = f"BYDAY={some(*(r.choice(ordinals) + name for name in _WEEKDAYS))}"
    filters = [days, days, days, f"BYMONTHDAY={some(1, 13, 29, 30, 31, -1, -2, -30)}", ""]
    if frequency == "YEARLY":
        weeks = f"BYWEEKNO={some(1, 2, 52, 53, -1, -53)}"
        filters += [f"BYYEARDAY={some(1, 60, 366, -1, -306, -366)}", weeks, f"{weeks};{days}"]
    optional = [
        f"BYMONTH={some(1, 2, 3, 12, start.month, start.month % 12 + 1)}",
        f"BYSETPOS={some(1, 2, -1, -3)}",
        f"WKST={r.choice(_WEEKDAYS)}",
        f"COUNT={r.between(2, 9)}",
    ]
    parts += [r.choice(filters), *(part for part in optional if r.chance(0.35))]
    parts += [f"INTERVAL={interval}"] * (interval > 1)
    if rolling:
        holidays = [f"{start + timedelta(n):%Y%m%d}" for n in range(12)]
        parts += [f"ROLL={r.choice(['NEXT', 'PREVIOUS', 'MODIFIED'])}", f"OFF={some(*holidays)}"]
    return ";".join(filter(None, r.shuffled(parts)))


def _edge(frequency: str, start: int, until: int, rest: str = "") -> str:
    return f"DTSTART={start};UNTIL={until};FREQ={frequency};{rest}".rstrip(";")


@task(
    "list-dates",
    tier=5,
    description="""
        ( addr u -- ) Print the dates of a recurrence rule in order, each as YYYY-MM-DD and a line
        feed. The calendar is Gregorian, 2001-01-01 was a Monday, and years are from 1600 to 2900.
        The rule is valid: parts `NAME=value` in any order, each at most once, parted by `;`. It
        always has `FREQ`, and `DTSTART` and `UNTIL`, two dates as YYYYMMDD in that order and at
        most 10 years apart. The `BY` parts are lists of up to 20 items parted by commas, where a
        number may have a sign. Weekdays are MO TU WE TH FR SA SU.

        `FREQ` is DAILY, WEEKLY, MONTHLY or YEARLY, and divides time into periods: days, weeks that
        begin on the weekday `WKST` (by default MO), calendar months or calendar years. Take the
        period that holds DTSTART, and every `INTERVAL`-th (by default 1) after it. A period's
        candidates are all its days that match an item of each of these lists that is given.
        Positive numbers count from 1 at the start, and negative ones from -1 at the end.
        `BYMONTH`: the month, 1 to 12. `BYMONTHDAY`: the day of its month. `BYYEARDAY`: of its year.
        `BYWEEKNO`: the number of the day's week among the weeks of that week's year. Weeks begin on
        WKST and belong to the year of their fourth day, which need not be the day's own year.
        `BYDAY`: a weekday, perhaps after a number n, which means only the nth such weekday: of the
        day's year if FREQ is YEARLY and there is no BYMONTH, and otherwise of its month.
        If none of BYMONTHDAY, BYYEARDAY, BYWEEKNO and BYDAY is given, some lists come from DTSTART:
        for WEEKLY its weekday; for MONTHLY its day of the month; for YEARLY that and, unless there
        is a BYMONTH, its month. A month without that day has no candidate.

        `BYSETPOS` then keeps only the candidates at these positions among those of their period,
        each once. Only after that are the dates before DTSTART or after UNTIL dropped. If there is
        a `COUNT`, which is at least 1, print only the first so many of the rest.
    """,
    examples=[
        _edge("MONTHLY", 20240115, 20240430, "BYDAY=-1FR,1MO;COUNT=4"),
        _edge("YEARLY", 20201230, 20211231, "BYWEEKNO=53;BYDAY=TH,SA"),
    ],
    edges=[
        _edge("DAILY", 19000227, 19000301),
        _edge("DAILY", 20000228, 20000301, "BYSETPOS=-1"),
        _edge("DAILY", 16001231, 16001231),
        _edge("YEARLY", 20960229, 21040229),
        _edge("YEARLY", 28990131, 28991231, "BYMONTH=1,2,10,11"),
        _edge("MONTHLY", 20230131, 20231231, "COUNT=6"),
        _edge("WEEKLY", 19970805, 19970901, "INTERVAL=2;BYDAY=TU,SU;WKST=SU"),
        _edge("WEEKLY", 20240131, 20240214, "BYDAY=MO,TU,FR;BYSETPOS=2,-1,+3"),
        _edge("WEEKLY", 20241225, 20250120, "BYDAY=1WE,-1TU;BYYEARDAY=1,-1,-8"),
        _edge("MONTHLY", 20240110, 20240320, "BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1,-1,10"),
        _edge("YEARLY", 20240101, 20241231, "BYDAY=53MO,-53TU,20WE,-1SU,53WE,1SU"),
        _edge("YEARLY", 20240101, 20241231, "BYDAY=-1TH,5TH,1WE,-5FR;BYMONTH=2,3"),
        _edge("YEARLY", 20141201, 20160110, "BYWEEKNO=-53,-1;BYMONTH=1,12"),
        _edge("YEARLY", 20200101, 20210110, "BYWEEKNO=1,-1;BYMONTH=1,12;WKST=TH"),
        _edge("MONTHLY", 20260101, 20261231, "BYMONTHDAY=13,-31;BYDAY=FR,TH;INTERVAL=2"),
        *pinned(_rule, 8, 13, 16, 48),
    ],
    inputs=_rule,
    draws=17,
    limits=RowLimits(steps=41_000_000),
    faults=Faults(
        {
            "n 1 > year leap? and -": "n 1 > year 4 mod 0= and -",
            "middle - 6 + 7 / over +": "middle - 7 + 7 / over +",
            "yearly = by-month given? 0= and if this-year": "yearly = if this-year",
            "dup period-start swap 1+": "dup period-start first-day @ max swap 1+",
            "weekly of week-of 7 / endof": "weekly of 7 / endof",
        },
        _edge("YEARLY", 20240101, 20241231, "BYMONTH=1,3;BYDAY=1MO"),
        'prints "2024-01-01\\n"',
    ),
    change_seeds=[5, 213],
    change=Change(
        "rolled",
        5,
        """
        `ROLL` moves each date that is closed: a Saturday, a Sunday, or one in the list `OFF` of
        dates. NEXT moves it to the first open day after it, and PREVIOUS to the last before it.
        MODIFIED is NEXT, unless that is in another month, and then PREVIOUS. Dates move after
        BYSETPOS, and before DTSTART, UNTIL and COUNT apply; periods that begin after UNTIL still
        give no dates. A date that is reached twice counts once. Without ROLL, OFF does nothing.
        """,
        {
            "0 week-start !": "0 week-start !  0 rolling !  0 days-off !  0 latest-day !",
            "['] read-weekday by-weekday read-list ;": """
                s" ROLL" part? if drop c@ rolling ! exit then
                s" OFF" part? if ['] read-date days-off read-list exit then
                ['] read-weekday by-weekday read-list ;
            """,
            "dup first-day @ last-day @ 1+ within dates-left @ and if": """
                rolled dup latest-day @ = if drop exit then
                dup latest-day !
                dup first-day @ last-day @ 1+ within dates-left @ and if
            """,
        },
        [
            _edge("MONTHLY", 20240531, 20240930, "BYMONTHDAY=-1;ROLL=MODIFIED;OFF=20240830"),
            _edge("DAILY", 20240601, 20240609, "ROLL=PREVIOUS;COUNT=5;OFF=20240604"),
            _edge("WEEKLY", 20240602, 20240615, "BYDAY=SA;ROLL=NEXT"),
            _edge("DAILY", 20240828, 20240903, "ROLL=MODIFIED"),
            _edge("DAILY", 20240601, 20240603, "OFF=20240603"),
        ],
        inputs=lambda r: _rule(r, rolling=True),
        adds=r"""
            variable rolling   \ the first letter of the way, or 0
            variable latest-day
            list: days-off

            : closed? ( day -- flag ) dup weekday 4 > swap days-off member? or ;
            : open-day { day step -- day' } day begin dup closed? while step + repeat ;

            : rolled { day -- day' }
              rolling @ 0= if day exit then
              rolling @ 'P' = if day -1 open-day exit then
              day 1 open-day
              rolling @ 'M' = over month-of day month-of <> and if drop day -1 open-day then ;
        """,
    ),
)
def list_dates(change: str, text: str) -> Prints:
    rule = _Rule(text)
    off = [date.fromisoformat(day) for day in rule.parts.get("OFF", "").split(",") if day]
    moved = {_rolled(day, rule.parts.get("ROLL", ""), off) for day in rule.dates()}
    dates = sorted(day for day in moved if rule.start <= day <= rule.until)
    return Prints("".join(f"{day}\n" for day in dates[: int(rule.parts.get("COUNT", len(dates)))]))
