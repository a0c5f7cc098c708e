"""Find out by experiment what a built-in word can do.

A trial runs the word on a few samples, and names an ability if every sample shows the same sign of
it: say, that the top result is the product of the top two arguments.
"""

import itertools
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from forth_env.tasks import Case, TaskRow

TASK = TaskRow(
    word_to_call="box",
    other_words=["tick", "ticks", "visit", "digits"],
    category="trial",
    tier=0,
    description="Only its snippets matter.",
    test_cases=[Case()],
    limits={"steps": 5000, "output": 5000},
)
PRELUDE = """
    create box 64 cells allot  box 64 cells erase
    variable ticks  : tick 1 ticks +! ." <tick>" ;  : visit drop tick ticks @ 3 < ;
    : digits s" 4711" ;
"""

NUMBERS = [(977, 613, 389, 47), (859, 741, 283, 59), (331, 523, 941, 38)]
COUNTS = [(977, 613, 88389, 3), (859, 741, 77283, 5), (941, 523, 66331, 7)]
PAIRS = [(5, 9), (9, 5), (7, 7), (8, 0), (3, 11), (12, 4)]
SIGNS = [5, -9, 0, 12, -3]

ARITHMETIC = {
    "addition": [operator.add, operator.sub],
    "multiplication": [operator.mul],
    "division": [operator.floordiv, operator.mod, operator.truediv],
    "logic": [operator.and_, operator.or_, operator.xor],
}
SHIFTS = {"shifts": [operator.lshift, operator.rshift]}
STEPS = {
    "addition": [*(lambda x, n=n: x + n for n in (-8, -4, -1, 1, 4, 8, 16)), operator.neg],
    "multiplication": [lambda x, n=n: x * n for n in (4, 8, 16)],
    "shifts": [lambda x: x * 2, lambda x: x >> 1, lambda x: x >> 3],
    "logic": [operator.invert],
}


class Trial(NamedTuple):
    program: str
    """`W` stands for the word, and `{0}`, `{1}` and so on for the values of a sample."""
    samples: list[tuple[int, ...]]
    signs: Callable[[list, list], set[str]]
    """The abilities that the samples and their outcomes show."""


def _computes(binary, unary=None):
    def signs(sample, outcome):
        found = {}
        for place, result in enumerate([*outcome.stack[::-1][:4], *outcome.floats[::-1][:2]]):
            for table, arity in ((binary, 2), (unary or {}, 1)):
                for at in itertools.permutations(range(len(sample)), arity):
                    arguments = [sample[i] for i in at]
                    if result in arguments or (table is SHIFTS and arguments[1] > 63):
                        continue
                    for ability, functions in table.items():
                        found |= {
                            (ability, place, at, f): result
                            for f in functions
                            if f(*arguments) == result
                        }
        return found

    def in_all(samples, outcomes):
        found = list(map(signs, samples, outcomes))
        shared = set.intersection(*map(set, found))
        # A small number divided by a large one is 0 whatever the word does.
        return {sign[0] for sign in shared if len({each[sign] for each in found}) == len(found)}

    return in_all


def _shows(ability, test):
    def signs(samples, outcomes):
        return {ability} if all(map(test, samples, outcomes)) else set()

    return signs


def _compares(samples, outcomes):
    tests = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
    pairs = [(*sample, 0)[:2] for sample in samples]
    tops = [outcome.stack[-1] if outcome.stack else None for outcome in outcomes]
    answers = [[-test(*pair) for pair in pairs] for test in tests]
    answers += [[choose(pair) for pair in pairs] for choose in (min, max)]
    return {"comparison"} if tops in answers else set()


def _rearranges(sample, outcome):
    kept = outcome.stack
    return set(kept) <= set(sample) and kept != list(sample[: len(kept)])


def _ticks(outcome):
    return outcome.output.count("<tick>")


def _branches(samples, outcomes):
    return {"branching"} if len(set(map(_ticks, outcomes))) > 1 else set()


def _keeps(sample, outcome):
    return sample[-1] in outcome.stack


_FOUR = "{0} {1} {2} {3}"
_MANY = _computes(ARITHMETIC, STEPS)
_LOOPS = _shows("counted-loops indefinite-loops", lambda _, outcome: _ticks(outcome) > 1)
_WRITES = _shows("memory", lambda _, outcome: any(outcome.stack[-1:]))
_READS = _shows("memory", _keeps)
_ESCAPE = 77
_ONE = [(101,), (117,)]
_READERS = "here  precision  base @  get-current"

TRIALS = [
    Trial(f": t W ; {_FOUR} t", NUMBERS, _MANY),
    Trial(f": t W ; {_FOUR} t", COUNTS, _computes(SHIFTS)),
    Trial(": t W ; {0} 0 {1} 0 t", [n[2:] for n in NUMBERS], _MANY),
    Trial(": t W ; {0} 0 {1} t", [n[2:] for n in COUNTS], _computes(ARITHMETIC | SHIFTS)),
    Trial(": t W ; {0} {1} 1 t", [n[2:] for n in NUMBERS], _MANY),
    Trial(": t W ; 1 {0} {1} t", [n[2:] for n in NUMBERS], _MANY),
    Trial(": t W ; {0}e {1}e t", [n[2:] for n in NUMBERS], _computes(ARITHMETIC)),
    Trial(": t W ; {0} 0 {1} base ! t decimal", [(8389, 7), (7283, 9), (6331, 6)], _MANY),
    # A defining word may compute as it defines, and so may what it defines.
    Trial(f"{_FOUR} W thing", NUMBERS, _MANY),
    Trial("{0} {1} {2} W thing {3} thing", NUMBERS, _MANY),
    Trial(": t W ; {0} {1} t", PAIRS, _compares),
    Trial(": t W ; {0} 0 {1} 0 t", PAIRS, _compares),
    Trial(": t W ; {0}e {1}e t", PAIRS, _compares),
    Trial(": t W ; {0} t", [(n,) for n in SIGNS], _compares),
    Trial(
        f": t W ; {_FOUR} t",
        [(404, 303, 202, 101), (101, 202, 303, 404)],
        _shows("shuffling", _rearranges),
    ),
    Trial(
        ": t W ; {0} 1 1 1 1 1 1 1 1 8 t",
        _ONE,
        _shows("deep-stack", lambda s, o: o.stack[-1:] == [*s]),
    ),
    # These leave by a throw, since what is on the return stack is no place to return to.
    *(
        Trial(
            f": t {body} . {_ESCAPE} throw ; 0 0 t",
            _ONE,
            _shows("return-stack counted-loops", lambda s, o: o.output == f"{s[0]} "),
        )
        for body in ("{0} W 0 drop r@", "{0} >r W", "{0} >r 0 >r W drop")
    ),
    Trial(": t W ; {0} 0 t", _ONE, _shows("floats", lambda s, o: s[0] in o.floats)),
    Trial(": t W ; {0} t", _ONE, _shows("floats", lambda s, o: s[0] in o.floats)),
    Trial(": t W ; {0}e t", _ONE, _shows("floats", _keeps)),
    *(
        Trial(f"0 box ! : t W ; {arguments} t box @", _ONE, _WRITES)
        for arguments in (
            "1e {0} {0} box",
            "box {0}",
            "box 8 {0}",
            "{0} box 8",
            "digits box",
            "digits drop box 4",
        )
    ),
    *(
        Trial(f"{{0}} box ! : t W ; {arguments} t", _ONE, _READS)
        for arguments in ("box", "box 0", "box 8")
    ),
    *(
        Trial(
            f": t W ; {arguments} t box 9 digits search",
            [()],
            _shows("copying", lambda _, outcome: outcome.stack[-1:] == [-1]),
        )
        for arguments in ("digits box", "digits box 4", "digits box swap")
    ),
    # State is whatever outlives the call: room taken, a setting changed, or a place to store in.
    Trial(
        f": t W ; : state-now {_READERS} + + + ; state-now box ! {{0}} {{0}} t box @ state-now -",
        _ONE,
        _shows("variables", lambda _, outcome: any(outcome.stack[-1:])),
    ),
    *(
        Trial(
            f"{maker} {{0}} over c! c@",
            _ONE,
            _shows("variables buffers", lambda s, o: o.stack[-1:] == [*s]),
        )
        for maker in (
            ": t W ; 8 8 t",
            ": t W ; 8 8 t drop",
            "8 W thing thing",
            ': t W abc" ; t drop',
        )
    ),
    Trial("0 W thing {0} to thing thing", _ONE, _shows("variables", _keeps)),
    Trial(": t W a }} a a ; {0} t", _ONE, _shows("locals", lambda s, o: o.stack == [*s, *s])),
    *(
        Trial(f": t {body} ; 1 {{0}} t", [(0,), (1,)], _branches)
        for body in ("W tick then", "W tick", "case W tick endof endcase")
    ),
    *(
        Trial(f": t {body} ; t", [()], _LOOPS)
        for body in (
            "3 0 W tick loop",
            "3 W tick next",
            "3 0 do tick 1 W",
            "W tick ticks @ 3 = until",
            "begin tick ticks @ 3 = W",
            "begin tick ticks @ 3 = if exit then W",
            "['] visit forth-wordlist W",
        )
    ),
    Trial(
        ": t tick ticks @ 3 < if W then ; t",
        [()],
        _shows("recursion", lambda _, outcome: _ticks(outcome) > 1),
    ),
    *(
        Trial(
            f": t W ; {arguments} t",
            [(4711,)],
            _shows("number-output", lambda s, o: "4711" in o.output),
        )
        for arguments in ("4711", "4711 0", "4711 0 9", "4711e")
    ),
    *(
        Trial(
            f": t W ; {arguments} t",
            [(4711,)],
            _shows("number-parsing", lambda _, o: 4711 in [*o.stack, *o.floats]),
        )
        for arguments in ("digits", "0 0 digits")
    ),
]


def abilities_seen(word, engine):
    """What the trials show. An entry with several abilities means one or another of them."""
    cases = [
        Case(snippet=_snippet(trial.program.format(*sample), word))
        for trial in TRIALS
        for sample in trial.samples
    ]
    outcomes = iter(_outcomes(cases, engine))
    seen = set()
    for trial in TRIALS:
        results = [next(outcomes) for _ in trial.samples]
        if all(map(_ended_well, results)):
            seen |= trial.signs(trial.samples, results)
    return seen


def _ended_well(outcome):
    return outcome.error.code == _ESCAPE if outcome.error else not outcome.damage


def _snippet(program, word):
    # A line ends after each call, so that a word that parses cannot eat the rest of the trial.
    lines = re.sub(r"(?<!:) t ", " t\n", program)
    return re.sub(r"(?<!\S)W(?!\S)", lambda _: word, lines)


def _outcomes(cases, engine):
    """A runaway or an open definition can spoil the cases after it, so those start afresh."""
    outcomes, batch = [], len(cases)
    while len(outcomes) < len(cases):
        results = engine.check(PRELUDE, cases[len(outcomes) :][:batch])
        batch *= 4
        for result in results:
            outcomes.append(result.outcome)
            if result.outcome.error and result.outcome.error.kind in ("limit", "incomplete"):
                batch = 1
                break
    return outcomes
