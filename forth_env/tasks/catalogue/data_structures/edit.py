"""Programs to edit: data structures."""

import itertools
import re
from collections import Counter

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _visits(r: Draw, *steps: str) -> str:
    """Some of the steps, with a key in place of each `#` and a value in place of each `$`."""
    text = " ".join(
        r.choice(["$ # cache!"] * 3 + ["# cached", *steps]) for _ in range(r.between(4, 11))
    )
    text = re.sub(
        "[#$]", lambda m: str(r.between(1, 5) if m[0] == "#" else r.between(10, 99)), text
    )
    return f"{text} 1 cached 2 cached 3 cached 4 cached"


def _crowding(r: Draw) -> str:
    """Fill the cache, use its entries, and then crowd some out."""
    uses = [r.choice(["", "", "", "55 "]) + r.choice("1123") for _ in range(r.between(1, 5))]
    used = " ".join(f"{use} cache!" if " " in use else f"{use} cached" for use in uses)
    newcomers = r.choice(
        ["40 4 cache!", "40 4 cache! 50 5 cache!", "40 4 cache! 4 cached 7 1 cache!"]
    )
    return f"10 1 cache! 20 2 cache! 30 3 cache! {used} {newcomers} 1 cached 2 cached 3 cached"


@task(
    "cached",
    category="data-structures",
    today="""
        ( key -- value ) Look up a key in a cache that starts empty and holds at most 3 entries, and
        leave its value, or 0 if it is not there. `cache!` ( value key -- ) stores one. A key that
        is there already just gets the new value. A new key in a full cache first evicts the entry
        that has been there longest. Keys and values are from 1 to 99.
    """,
    source="""
        3 constant capacity  4 cells constant /entry
        create entries capacity /entry * allot  entries capacity /entry * erase
        : .value ( entry -- addr ) cell+ ;
        : .stamp ( entry -- addr ) 2 cells + ;
        variable clock  0 clock !
        : stamp ( entry -- ) 1 clock +! clock @ swap .stamp ! ;
        : each-entry ( -- end start ) entries capacity /entry * bounds ;
        : locate-key ( key -- entry|0 )
          each-entry do dup i @ = if drop i unloop exit then /entry +loop drop 0 ;
        : rank ( entry -- n ) .stamp @ ;
        : victim ( -- entry ) entries each-entry do i rank over rank < if drop i then /entry +loop ;
        : admit ( key -- entry ) victim dup /entry erase tuck ! dup stamp ;
        : cache! ( value key -- ) dup locate-key ?dup if nip else admit then .value ! ;
        : cached ( key -- value ) locate-key dup if .value @ then ;
    """,
    cases=[
        "10 1 cache! 20 2 cache! 30 3 cache! 40 4 cache! 1 cached 2 cached",
        "7 cached",
        "5 99 cache! 6 99 cache! 99 cached",
        "1 1 cache! 2 2 cache! 3 3 cache! 9 1 cache! 4 4 cache! 1 cached 2 cached 3 cached",
    ],
    inputs=_visits,
    snippet=str,
    other_words=["cache!"],
    changes=[
        Change(
            "recent",
            1,
            """
            Evict the entry that was used least recently. An entry is used when `cache!` stores to
            it and when `cached` finds it.
            """,
            {"if nip else": "if nip dup stamp else", "if .value @": "if dup stamp .value @"},
            ["1 1 cache! 2 2 cache! 3 3 cache! 1 cached 4 4 cache! 1 cached 2 cached"],
            _crowding,
        ),
        Change(
            "popular",
            2,
            """
            Evict the entry that `cached` has found fewest times since its key last came in, and of
            those the one that has been there longest. A new value does not change the count.
            """,
            {
                "-- n ) .stamp @": "-- n ) dup .hits @ 32 lshift swap .stamp @ +",
                "if .value @": "if 1 over .hits +! .value @",
            },
            ["1 1 cache! 1 cached 2 2 cache! 3 3 cache! 4 4 cache! 1 cached 2 cached"],
            _crowding,
            adds=": .hits ( entry -- addr ) 3 cells + ;",
        ),
        Change(
            "pinned",
            3,
            """
            Add `pin` and `unpin`, both ( key -- ). Each entry has a count of pins, at first 0.
            `pin` raises it and `unpin` lowers it, but not below 0; both ignore a key that is not
            there. Evict only among entries with a count of 0. If a full cache has none, `cache!` of
            a new key does nothing.
            """,
            {
                "-- n ) .stamp @": "-- n ) dup .pins @ if drop clock @ 1+ else .stamp @ then",
                "else admit": "else\nvictim .pins @ if 2drop exit then admit",
                ": rank": """
                    : .pins ( entry -- addr ) 3 cells + ;
                    : pins+ ( key n -- )
                      swap locate-key ?dup if .pins tuck @ + 0 max swap ! else drop then ;
                    : pin ( key -- ) 1 pins+ ;
                    : unpin ( key -- ) -1 pins+ ;
                    : rank
                """,
            },
            [
                "1 1 cache! 2 2 cache! 3 3 cache! 1 pin 4 4 cache! 1 cached 2 cached",
                "1 1 cache! 2 2 cache! 3 3 cache! 1 pin 2 pin 3 pin 4 4 cache! 4 cached 1 cached",
                "1 1 cache! 1 pin 1 pin 1 unpin 2 2 cache! 3 3 cache! 4 4 cache! 1 cached",
                "1 1 cache! 1 unpin 1 pin 2 2 cache! 3 3 cache! 4 4 cache! 1 cached",
                "1 1 cache! 1 pin 1 unpin 2 2 cache! 3 3 cache! 4 4 cache! 1 cached",
                "11 1 cache! 22 2 cache! 1 pin 38 4 cache! 19 4 cache! 3 unpin 3 cached 4 pin"
                " 22 5 cache! 21 2 cache! 4 pin 21 2 cache! 1 pin"
                " 1 cached 2 cached 3 cached 4 cached",
            ],
            lambda r: "11 1 cache! 22 2 cache! " + _visits(r, "1 pin", "# pin", "# pin", "# unpin"),
            other_words=["pin", "unpin"],
        ),
        Change(
            "spill",
            4,
            """
            An evicted entry now goes to a spill area, which holds the 2 that came to it last. When
            `cached` or `cache!` is given a key that is in the spill area, that entry first leaves
            it and comes back into the cache as a new key would, sending the evicted entry to the
            spill area. Then the word goes on as usual.
            """,
            {
                "victim dup /entry erase": "victim dup spill dup /entry erase",
                ": cache! ( value key -- )": """
                    : fetch-back { key -- }
                      key spilled @ = if spilled 2@ spilled 2 cells + 2@ spilled 2!
                      else key spilled 2 cells + @ = if spilled 2 cells + 2@ else exit then then
                      admit .value ! ;
                    : cache! ( value key -- ) dup fetch-back
                """,
                "-- value ) locate-key": "-- value ) dup fetch-back locate-key",
            },
            ["1 1 cache! 2 2 cache! 3 3 cache! 4 4 cache! 5 5 cache! 6 6 cache! 2 cached 1 cached"],
            lambda r: (
                " ".join(f"{k}0 {k} cache!" for k in r.shuffled(range(1, 8))[:6])
                + f" {_visits(r, '# cached', '$ 6 cache!')}"
            ),
            adds="""
                create spilled 4 cells allot  spilled 4 cells erase
                : spill ( entry -- ) spilled 2@ spilled 2 cells + 2! 2@ spilled 2! ;
            """,
        ),
    ],
)
def cached(change: str, script: str) -> tuple[int, ...]:
    stack: list[int] = []
    values: dict[int, int] = {}
    spilled: dict[int, int] = {}
    hits: Counter[int] = Counter()
    pins: Counter[int] = Counter()

    def store(key: int, value: int) -> None:
        if key not in values and len(values) == 3:
            loose = [k for k in values if not pins[k]]
            if not loose:
                return
            old = min(loose, key=lambda k: hits[k])
            spilled[old], hits[old] = values.pop(old), 0
            if len(spilled) > (2 if change == "spill" else 0):
                del spilled[next(iter(spilled))]
        values[key] = value

    for word in script.split():
        if word.isdigit():
            stack.append(int(word))
            continue
        key = stack.pop()
        if key in spilled:
            store(key, spilled.pop(key))
        if change == "recent" and key in values:
            values[key] = values.pop(key)
        if word == "cache!":
            store(key, stack.pop())
        elif word == "cached":
            stack.append(values.get(key, 0))
            hits[key] += change == "popular" and key in values
        elif key in values:
            pins[key] = max(0, pins[key] + (1 if word == "pin" else -1))
    return tuple(stack)


def _links(r: Draw, nodes: int = 6) -> tuple[list[int], int, int]:
    start, goal, *others = r.shuffled(range(8))[:nodes]
    path = [start, *others[: r.between(1, 4)], goal]
    links = [*itertools.pairwise(path)][r.chance(0.15) :]
    links += [(r.choice(path + others), r.choice(path + others)) for _ in range(r.between(1, 5))]
    return [node for link in r.shuffled(links) for node in link], start, goal


def _layers(r: Draw) -> tuple[list[int], int, int]:
    start, a, b, c, d, e, goal, _ = r.shuffled(range(8))
    layers = r.choice([[[start], [a, b], [c, d], [goal]], [[start], [a, b], [e], [c, d], [goal]]])
    links = [link for pair in itertools.pairwise(layers) for link in itertools.product(*pair)]
    return [node for link in r.shuffled(links) if r.chance(0.85) for node in link], start, goal


def _against_the_links(r: Draw) -> tuple[list[int], int, int]:
    links, start, goal = _links(r)
    return links, goal, start


def _with_shortcut(r: Draw) -> tuple[list[int], int, int]:
    links, start, goal = _layers(r)
    return links[:22] + [start, goal] * r.between(0, 1), start, goal


@task(
    "hops",
    category="data-structures",
    today="""
        ( addr n start goal -- steps ) The n cells are 0 to 12 one-way links between nodes 0 to 7,
        of two cells each: from, then to. Links may repeat, or lead from a node to itself. Leave the
        fewest links on a path from start to goal, or -1 if there is no path.
    """,
    source="""
        2variable links
        create depths 8 cells allot  create queue 8 cells allot  variable queued
        : depth@ ( node -- n ) cells depths + @ ;
        : each-link ( -- end start ) links 2@ cells bounds ;
        : reach { node n -- }
          node depth@ 0< if
            n depths node cells + ! node queue queued @ cells + ! 1 queued +!
          then ;
        : follow { node tail head -- } tail node = if head node depth@ 1+ reach then ;
        : expand { node -- } each-link ?do node i 2@ swap follow 2 cells +loop ;
        : explore ( start -- )
          depths 8 cells 255 fill 0 queued ! 0 reach
          0 begin dup queued @ < while dup cells queue + @ expand 1+ repeat drop ;
        : hops ( addr n start goal -- steps ) 2swap links 2! swap explore depth@ ;
    """,
    cases=[
        ([0, 1, 1, 2, 2, 3, 1, 3], 0, 3),
        ([], 4, 4),
        ([], 0, 7),
        ([1, 0], 0, 1),
        ([0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7], 0, 7),
    ],
    inputs=_links,
    writes=[0],
    changes=[
        Change(
            "two-way",
            1,
            "Every link can now be followed in either direction.",
            {"swap follow": "swap follow node i 2@ follow"},
            [
                ([1, 0, 1, 2], 0, 2),
                ([7, 3, 2, 2, 7, 2, 3, 1, 6, 2, 1, 3, 1, 6, 5, 7, 5, 7], 2, 5),
                ([3, 3, 3, 0, 7, 3, 1, 5, 0, 1, 0, 1, 7, 1], 4, 5),
            ],
            _against_the_links,
        ),
        Change(
            "ways",
            3,
            """
            Also leave the number of shortest paths: ( addr n start goal -- steps ways ). Paths that
            use different copies of a repeated link are different. With no path, ways is 0, and from
            a node to itself it is 1.
            """,
            {"explore depth@": "explore dup depth@ swap ways", "-- steps": "-- steps ways"},
            [
                ([0, 1, 0, 2, 1, 3, 2, 3, 2, 3], 0, 3),
                ([2, 2], 2, 2),
                ([5, 4, 6, 0, 0, 1, 6, 2, 2, 1], 5, 1),
            ],
            _layers,
            adds="""
                : ways { node -- n }
                  node depth@ 1 < if node depth@ 1+ exit then
                  0 each-link do
                    i cell+ @ node = i @ depth@ 1+ node depth@ = and if i @ recurse + then
                  2 cells +loop ;
            """,
        ),
        Change(
            "path",
            4,
            """
            Leave the path itself, as an array of its nodes from start to goal, or an empty array if
            there is none: ( addr n start goal -- addr' n' ). Among shortest paths, take the one
            with the lowest second node, then the lowest third node, and so on.
            """,
            {
                "swap follow": "follow",
                "swap explore depth@": "explore trace",
                "goal -- steps": "goal -- addr' n'",
                ": hops": """
                    create path 8 cells allot
                    : onward { node -- next }
                      8 each-link ?do
                        i @ node = i cell+ @ depth@ 1+ node depth@ = and if i cell+ @ min then
                      2 cells +loop ;
                    : trace { node -- addr n }
                      path node depth@ 1+
                      2dup cells bounds ?do node i ! node onward to node cell +loop ;
                    : hops
                """,
            },
            [
                ([0, 5, 0, 2, 5, 1, 2, 4, 1, 7, 4, 7], 0, 7),
                ([6, 2, 5, 6, 7, 2, 4, 6, 2, 7, 3, 5], 3, 7),
                ([6, 0, 2, 5, 7, 3, 5, 1, 1, 3, 5, 7], 6, 3),
            ],
            _layers,
        ),
        Change(
            "sabotaged",
            4,
            """
            Before the journey, an enemy removes at most one link, and picks it to do most harm.
            Removing one copy of a repeated link leaves the others. Leave -1 if the enemy can leave
            no path, or else the greatest that the fewest links can be made. The links in memory
            must not change.
            """,
            {
                "2variable links": "2variable links  variable removed",
                "node i 2@ swap follow": "i removed @ <> if node i 2@ swap follow then",
                "swap explore depth@": """
                    { start goal }
                    0 each-link swap cell+ swap do
                      i removed ! start explore goal depth@ 2dup u< if nip else drop then
                    2 cells +loop
                """,
            },
            [
                ([0, 3, 0, 1, 1, 2, 2, 3], 0, 3),
                ([0, 1, 0, 1], 0, 1),
                ([0, 1], 0, 1),
                ([7, 7, 1, 0, 0, 2, 7, 2, 7, 1, 0, 2], 7, 2),
            ],
            _with_shortcut,
        ),
    ],
)
def hops(change: str, cells: list[int], start: int, goal: int) -> object:
    links = list(zip(cells[::2], cells[1::2], strict=True))
    if change == "two-way":
        links += [(b, a) for a, b in links]

    def shortest(links: list[tuple[int, int]]) -> list[list[int]]:
        paths = [[start]]
        while paths and all(path[-1] != goal for path in paths):
            paths = [[*p, b] for p in paths for a, b in links if a == p[-1] and b not in p]
        return [path for path in paths if path[-1] == goal]

    paths = shortest(links)
    if change == "sabotaged":
        for at in range(len(links)):
            detours = paths and shortest(links[:at] + links[at + 1 :])
            paths = paths if detours and len(detours[0]) < len(paths[0]) else detours
    path = min(paths, default=[])
    return {"path": path, "ways": (len(path) - 1, len(paths))}.get(change, len(path) - 1)
