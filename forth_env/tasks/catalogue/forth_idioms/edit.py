"""Programs to edit: Forth idioms."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Sequence

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()

_STEPS: dict[str, Callable[[int], int | None]] = {
    "up": lambda n: n + 3,
    "twice": lambda n: 2 * n,
    "down": lambda n: n - 5 if n >= 5 else None,
    "half": lambda n: None if n % 2 else n // 2,
}
_STEP_SOURCE = {
    "up": ": up 3 + ;",
    "twice": ": twice 2* ;",
    "down": ": down 5 - dup 0< 71 and throw ;",
    "half": ": half dup 2 mod 72 * throw 2/ ;",
}
_CODES = {"down": 71, "half": 72}


def _pipeline(x: int, steps: str) -> str:
    names = steps.split()
    definitions = [_STEP_SOURCE[name] for name in dict.fromkeys(names)]
    additions = [f"' {name} add-step" for name in names]
    return " ".join([*definitions, *additions, f"{x} run-steps {x + 1} run-steps"])


@task(
    "run-steps",
    category="forth-idioms",
    today="""
        ( x -- x' code ) Pass x through the steps that `add-step` ( xt -- ) has added, at most 8 and
        at first none, in the order of adding. A step is ( x -- x' ), and may throw. If none throws,
        leave the result and 0. If one does, stop there, and leave the value that it was given and
        the throw code. The steps stay for later runs.
    """,
    source="""
        create steps 8 cells allot  variable #steps  0 #steps !
        : step ( i -- addr ) cells steps + ;
        : add-step ( xt -- ) #steps @ step ! 1 #steps +! ;
        : attempt ( x xt -- x' 0 | x code ) over >r catch dup if nip r> swap else rdrop then ;
        : run-steps ( x -- x' code )
          #steps @ 0 ?do i step @ attempt ?dup if unloop exit then loop 0 ;
    """,
    cases=[(4, "half up"), (3, ""), (2, "down"), (1, "up " * 7 + "half")],
    inputs=lambda r: (
        r.between(0, 20),
        " ".join(r.choice([*_STEPS]) for _ in range(r.between(1, 5))),
    ),
    snippet=_pipeline,
    other_words=["add-step"],
    changes=[
        Change(
            "tolerant",
            2,
            """
            A step that throws no longer stops the run: the next step gets the value that the failed
            one was given. Leave the final value, and the code of the first throw or else 0.
            """,
            {
                "#steps @ 0 ?do i step @ attempt ?dup if unloop exit then loop 0": """
                    0 #steps @ 0 ?do swap i step @ attempt rot ?dup if nip then loop
                """
            },
            [(1, "half down up")],
        ),
        Change(
            "nudged",
            2,
            """
            When a step throws, try it again on the value plus 1, and if it throws again, on the
            value plus 2. Go on from the first try that works. If all three throw, stop, and leave
            the value of the first try and the code of the last.
            """,
            {"i step @ attempt": "i step @ persist"},
            [(2, "down twice"), (3, "half down")],
            adds="""
                : persist { x xt -- x' code }
                  x 0 3 0 do 2drop x i + xt attempt dup 0= if unloop exit then loop nip x swap ;
            """,
        ),
        Change(
            "deferred",
            3,
            """
            A step that throws is now put off, and the run goes on with the value that it was given.
            After the last step, go through the steps that are put off, in order and in the same
            way, again and again. Stop when none is left, and leave the value and 0, or when all
            throw in one pass, and leave the value and the code of that pass's last throw.
            """,
            {
                "#steps @ 0 ?do i step @ attempt ?dup if unloop exit then loop 0": """
                    1 #steps @ lshift 1- begin dup >r pass over r> <> while drop repeat nip
                """
            },
            [(2, "down half twice up"), (1, "down half up up"), (0, "down down half up")],
            adds="""
                : pass { x waiting -- x' waiting' code }
                  0 #steps @ 0 ?do
                    1 i lshift waiting and if
                      x i step @ attempt swap to x
                      ?dup if nip else 1 i lshift waiting xor to waiting then
                    then
                  loop x waiting rot ;
            """,
        ),
        Change(
            "backtracking",
            5,
            """
            Search for an order in which every step runs once and none throws. Of such orders take
            the one whose first step was added earliest, then whose second was, and so on, and leave
            its result and 0. If there is none, leave what the program leaves today. Steps have no
            side effects.
            """,
            {
                "( x -- x' code ) #steps": """
                    ( x -- x' code )
                    dup 0 find-order if nip 0 exit then drop
                    #steps
                """,
            },
            [(2, "down half up twice"), (1, "half down up up"), (1, "down down up")],
            adds="""
                : find-order { x used -- x' flag }
                  used 1+ 1 #steps @ lshift = if x true exit then
                  #steps @ 0 do
                    1 i lshift used and 0= if
                      x i step @ attempt 0= if
                        1 i lshift used or recurse if true unloop exit then
                      then drop
                    then
                  loop x false ;
            """,
        ),
    ],
)
def run_steps(change: str, first: int, text: str) -> tuple[int, ...]:
    def run(x: int, steps: Sequence[str]) -> tuple[int, int]:
        failed = []
        for name in steps:
            tries = (_STEPS[name](x + extra) for extra in range(3 if change == "nudged" else 1))
            if (result := next((n for n in tries if n is not None), None)) is not None:
                x = result
            elif change in ("tolerant", "deferred"):
                failed.append(name)
            else:
                return x, _CODES[name]
        if change == "deferred" and failed:
            return run(x, failed) if len(failed) < len(steps) else (x, _CODES[failed[-1]])
        return x, _CODES[failed[0]] if failed else 0

    def best(x: int) -> tuple[int, int]:
        orders = itertools.permutations(text.split()) if change == "backtracking" else ()
        results = (run(x, order) for order in orders)
        return next((result for result in results if not result[1]), run(x, text.split()))

    return *best(first), *best(first + 1)


def _watchers(r: Draw, *steps: str) -> str:
    """Some of the steps, with a watcher in place of each `@` and a value in place of each `#`."""
    text = " ".join(r.choice(["' @ watch", "# publish", *steps]) for _ in range(r.between(3, 8)))
    text = f"' @ watch {text} # publish"
    return re.sub("[@#]", lambda m: r.choice(["aa", "bb", "cc"] if m[0] == "@" else "123"), text)


def _with_watchers(script: str) -> str:
    bodies = {
        "aa": '." a" .',
        "bb": '." b" .',
        "cc": '." c" .',
        "echo": '." e" dup . dup 1 > if 1- dup publish publish else drop then',
    }
    used = [f": {name} {body} ;" for name, body in bodies.items() if name in script.split()]
    return " ".join([*used, script])


@task(
    "publish",
    category="forth-idioms",
    today="""
        ( x -- ) Call each watcher with x, in the order in which they were added. `watch` ( xt -- )
        adds one, whose effect is ( x -- ). At first there are none, and there are never more than
        12. A word that is added twice is called twice. Watchers use neither of these words.
    """,
    source="""
        create watchers 12 cells allot  variable #watchers  0 #watchers !
        : watcher ( i -- addr ) cells watchers + ;
        : watch ( xt -- ) #watchers @ watcher ! 1 #watchers +! ;
        : notify ( x i -- ) watcher @ execute ;
        : publish ( x -- ) #watchers @ 0 ?do dup i notify loop drop ;
    """,
    cases=[
        "' aa watch 1 publish ' bb watch 2 publish",
        "5 publish",
        "' aa watch ' aa watch 0 publish 0 publish",
        "' aa watch " * 11 + "' bb watch -4 publish",
    ],
    inputs=_watchers,
    snippet=_with_watchers,
    other_words=["watch"],
    changes=[
        Change(
            "latest",
            1,
            """
            If anything has been published before, `watch` at once calls the new watcher with the
            latest value.
            """,
            {
                "0 #watchers !": """
                    0 #watchers !
                    variable last-value  variable started  false started !
                """,
                ": watch ( xt -- )": """
                    : watch ( xt -- )
                    started @ if last-value @ over execute then
                """,
                ": publish ( x -- )": ": publish ( x -- )\ndup last-value ! true started !",
            },
            ["1 publish 2 publish ' aa watch 3 publish", "0 publish ' aa watch"],
        ),
        Change(
            "changes",
            2,
            """
            Skip a watcher if x is the value with which it was last called. Each adding of a word
            counts as a watcher of its own, and one that has never been called is never skipped.
            """,
            {
                "watcher @ execute": """
                    { x at }
                    at #called @ < x last-value @ = and 0= if x at watcher @ execute then
                """,
                "loop drop": "loop\nlast-value ! #watchers @ #called !",
            },
            ["' aa watch 1 publish ' bb watch 1 publish 2 publish"],
            adds="variable last-value  variable #called  0 #called !",
        ),
        Change(
            "ranked",
            3,
            """
            Add `watch-at` ( xt rank -- ), which adds a watcher with a rank from -9 to 9. `watch`
            gives a rank of 0. Call higher ranks first, and equal ranks in the order of adding. Also
            add `unwatch` ( xt -- ), which removes the watcher with that xt that would be called
            last, if there is one.
            """,
            {
                "12 cells allot": "24 cells allot",
                "cells watchers +": "2* cells watchers +",
                ": watch ( xt -- ) #watchers @ watcher ! 1 #watchers +! ;": """
                    : shift ( from to -- ) over #watchers @ swap - 2* cells >r
                      swap watcher swap watcher r> move ;
                    : watch-at { xt rank -- }
                      0 #watchers @ 0 ?do i watcher cell+ @ rank >= - loop
                      dup dup 1+ shift rank xt rot watcher 2! 1 #watchers +! ;
                    : watch ( xt -- ) 0 watch-at ;
                    : unwatch { xt -- }
                      0 #watchers @ 0 ?do i watcher @ xt = if drop i 1+ then loop
                      ?dup if dup 1- shift -1 #watchers +! then ;
                """,
            },
            [
                "' aa watch ' bb 2 watch-at ' aa 5 watch-at 1 publish ' aa unwatch 2 publish",
                "' aa unwatch ' bb -1 watch-at ' aa watch ' cc 0 watch-at 1 publish",
            ],
            lambda r: _watchers(r, "' @ # watch-at", "' @ -# watch-at", "' @ unwatch"),
            other_words=["watch-at", "unwatch"],
        ),
        Change(
            "queued",
            4,
            """
            A watcher may now call `publish`. Such a call returns at once, and its value waits until
            all watchers have had the current one. Waiting values go out in the order in which they
            came, and the outermost `publish` returns when none is left. One outermost call leads to
            at most 40 values in all.
            """,
            {
                ": publish ( x -- ) #watchers @ 0 ?do dup i notify loop drop": """
                    create waiting 40 cells allot  variable #waiting  0 #waiting !
                    : broadcast ( x -- ) #watchers @ 0 ?do dup i notify loop drop ;
                    : publish ( x -- )
                      waiting #waiting @ cells + ! 1 #waiting +! #waiting @ 1 > if exit then
                      0 begin dup cells waiting + @ broadcast 1+ dup #waiting @ = until
                      drop 0 #waiting !
                """
            },
            ["' echo watch ' aa watch 2 publish", "' echo watch 5 publish 5 publish"],
            lambda r: f"{_watchers(r)} ' echo watch ' bb watch {r.between(2, 3)} publish 2 publish",
        ),
    ],
)
def publish(change: str, script: str) -> Prints:
    watchers: list[tuple[int, int, str]] = []
    heard: dict[int, int] = {}
    output, latest = "", None
    for number, (name, n, word) in enumerate(re.findall(r"(?:' (\w+) )?(?:(-?\d) )?(\S+)", script)):
        if word == "unwatch":
            for watcher in [w for w in watchers if w[2] == name][-1:]:
                watchers.remove(watcher)
        elif name:
            watchers = sorted([*watchers, (-int(n or 0), number, name)])
            if change == "latest" and latest is not None:
                output += f"{name[0]}{latest} "
        else:
            latest = int(n)
            waiting = deque([latest])
            while waiting:
                x = waiting.popleft()
                for _, key, name in watchers:
                    if change != "changes" or heard.get(key) != x:
                        heard[key], output = x, f"{output}{name[0]}{x} "
                    if name == "echo" and x > 1:
                        waiting += [x - 1] * 2
    return Prints(output)
