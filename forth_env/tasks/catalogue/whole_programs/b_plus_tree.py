"""A B+ tree whose shape is fixed by its rules."""

from bisect import bisect_right
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_PUT, _REMOVE, _RANGE, _SHOW = 1, 2, 3, 4


def _commands(r: Draw, size: int = 14, capacity: int = 0) -> tuple[list[int], int]:
    keys = r.shuffled(range(-size // 2, size))[: r.between(size // 2, size)]
    cells = [n for key in [*keys, r.choice(keys)] for n in (_PUT, key, r.between(-9, 99))]
    for i, key in enumerate(r.shuffled(keys)[: r.between(size // 3, size)]):
        cells += [_SHOW, 0, 0] * (i % (size // 3) == 0) + [_REMOVE, key + r.chance(0.1), 0]
    cells += [_PUT, r.choice(keys), 0, _SHOW, 0, 0, _RANGE, r.between(-8, 2), r.between(0, size)]
    return cells, capacity or r.choice([2, 2, 3, 3, 4, 5])


@task(
    "run-b-tree",
    tier=5,
    description="""
        ( addr n capacity -- ) Keep a B+ tree that maps keys to values, both signed cells. The array
        has at most 200 commands, of three cells each: `1 key value` puts, `2 key 0` removes,
        `3 low high` lists and `4 0 0` draws.

        A leaf has keys in rising order, with their values. A branch has k separators in rising
        order and k+1 children; a search takes the child after the last separator that is at most
        the key, or the first child if there is none. The tree starts as an empty leaf. A node may
        keep at most `capacity` (2 to 8) keys or separators, and, unless it is the root, no fewer
        than capacity/2. All divisions round down. Siblings are adjacent children of one parent.

        Putting a key that is there replaces its value. Otherwise it joins its leaf. A node that now
        has too many, m = capacity+1, splits in two, and its parent gains a separator between them,
        which may split that in turn. A root that splits gets a new parent.
        - A leaf gives its last m/2 keys to the new right leaf, whose first key is the separator.
        - A branch gives its last capacity/2 separators, and one more child than that, to the new
          right branch. The separator before those moves up to the parent.

        Removing a key that is not there does nothing. Otherwise it leaves its leaf, and separators
        stay as they are, even one equal to it. A node that now has too few does the first of these
        that it can: borrow from its left sibling, if that has more than the least; likewise from
        its right; merge with its left sibling; merge with its right.
        - A leaf borrows the sibling's nearest key, and the separator between them becomes the first
          key that the right one of the two then has.
        - A branch borrows the sibling's nearest child. It takes in the parent's separator between
          the two, and the sibling's nearest separator moves up in its place.
        - A merge takes the separator between the two from the parent: leaves drop it, and branches
          keep it between their own. The parent may then have too few in turn. A root branch with no
          separator left is replaced by its child.

        Listing prints `key=value` and a space for each key from low to high inclusive, in rising
        order, and then a newline. Drawing prints the root and a newline. A leaf is drawn as its
        keys in `(` `)`, and a branch as its children and separators by turns in `[` `]`, with
        single spaces between the parts.
    """,
    examples=[
        ([1, 5, 50, 1, 2, 20, 1, 8, 80, 4, 0, 0, 3, 3, 8], 2),
        ([1, 1, 0, 1, 2, 0, 1, 3, 0, 1, 4, 0, 2, 3, 0, 4, 0, 0, 2, 4, 0, 4, 0, 0], 3),
    ],
    edges=[
        ([], 2),
        ([2, 0, 0, 4, 0, 0, 3, -1, 1, 1, 0, 7, 3, 0, 0, 3, 1, -1, 2, 0, 0, 4, 0, 0], 8),
        ([1, 2**63 - 1, 1, 1, -(2**63), 2, 1, 0, 3, 4, 0, 0, 3, -(2**63), 2**63 - 1], 2),
        *pinned(_commands, 1, 2, size=24, capacity=2),
        *pinned(_commands, 3, size=30, capacity=3),
        *pinned(_commands, 4, 5, size=45, capacity=4),
        *pinned(_commands, 6, size=30, capacity=8),
    ],
    inputs=_commands,
    draws=26,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "left key-count 2/ 0 do": "capacity 2/ 0 do",
            "right 0 key@ parent spot key-slot ! k": "k 1+ parent spot key-slot !  k",
            "left next-leaf @ right next-leaf ! right left next-leaf !": (
                "right left next-leaf !  0 right next-leaf !"
            ),
            "parent spot 1- 0 max merge": "parent spot parent key-count 1- min merge",
        },
        ([1, 1, 0, 1, 2, 0, 1, 3, 0, 1, 4, 0, 4, 0, 0], 3),
        'prints "[(1 2 3) 4 (4)]\\n"',
    ),
    change=Change(
        "sharing",
        5,
        """
        Split less, and keep separators exact.
        - A node with too many, leaf or branch, first tries to pass one on: if its right sibling has
          fewer than `capacity`, that borrows from it; or else, likewise, its left sibling does.
          Only if neither can does it split.
        - When a removal is otherwise complete, a separator that equals the removed key, if there is
          one, becomes the least key in the subtree to its right.
        """,
        {
            "overfull? if node spot split-child then": "overfull? if node spot relieve-child then",
            "if shrink then ;": "if shrink then\ntighten ;",
            "tree remove-under": "dup tree remove-under",
        },
        [
            ([1, 1, 0, 1, 2, 0, 1, 3, 0, 1, 0, 0, 4, 0, 0], 2),
            ([1, 1, 0, 1, 2, 0, 1, 3, 0, 1, 4, 0, 2, 3, 0, 4, 0, 0], 2),
        ],
        adds="""
            : roomy? { parent spot -- flag }
              spot 0 parent item-count within
              if parent spot item@ key-count capacity < else false then ;

            : relieve-child { parent spot -- }
              parent spot 1+ roomy? if parent spot pass-right exit then
              parent spot 1- roomy? if parent spot 1- pass-left exit then
              parent spot split-child ;

            : least-key ( node -- key )  begin dup leaf? 0= while 0 item@ repeat 0 key@ ;

            : tighten { k -- }
              tree begin dup leaf? 0= while
                k over keys-below { node spot }
                k node spot holds-at? if node spot 1+ item@ least-key node spot key-slot ! exit then
                node spot item@
              repeat drop ;
        """,
    ),
)
def run_b_tree(change: str, cells: list[int], capacity: int) -> Prints:
    root: _Node = []
    values: dict[int, int] = {}
    output = ""
    for command, key, other in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
        if command == _SHOW:
            output += f"{_drawn(root)}\n"
        elif command == _RANGE:
            output += (
                "".join(f"{k}={values[k]} " for k in sorted(values) if key <= k <= other) + "\n"
            )
        else:
            values[key] = other
            if command == _REMOVE:
                del values[key]
            top = _updated([root], key, command == _PUT, capacity, shares=bool(change))
            root = top if len(top) > 1 else top[0]
            root = root[0] if _is_branch(root) and len(root) == 1 else root
            root = _exact(root) if change and command == _REMOVE else root
    return Prints(output)


# A leaf is a list of keys, and a branch is a list of children and separators by turns.
_Node = list[Any]


def _is_branch(node: _Node) -> bool:
    return bool(node) and isinstance(node[0], list)


def _size(node: _Node) -> int:
    return len(node) // 2 if _is_branch(node) else len(node)


def _drawn(node: _Node | int) -> str:
    if isinstance(node, int):
        return str(node)
    return ("[{}]" if _is_branch(node) else "({})").format(" ".join(map(_drawn, node)))


def _least(node: _Node) -> Any:
    return _least(node[0]) if _is_branch(node) else node[0]


def _exact(node: _Node) -> _Node:
    if not _is_branch(node):
        return node
    return [_least(node[i + 1]) if i % 2 else _exact(part) for i, part in enumerate(node)]


def _cut(node: _Node, kept: int) -> _Node:
    """Two nodes and the separator between them."""
    if _is_branch(node):
        return [node[: 2 * kept + 1], node[2 * kept + 1], node[2 * kept + 2 :]]
    return [node[:kept], node[kept], node[kept:]]


def _updated(node: _Node, key: int, is_put: bool, capacity: int, shares: bool) -> _Node:
    if not _is_branch(node):
        return sorted({*node, key} if is_put else {*node} - {key})
    at = 2 * bisect_right(node[1::2], key)
    child = node[at] = _updated(node[at], key, is_put, capacity, shares)
    sides = [side for side in (at - 2, at + 2) if 0 <= side < len(node)]

    def regroup(side: int, gain: int | None) -> _Node:
        """The child gains so many keys from a sibling, or with None merges with it."""
        first = min(at, side)
        left, separator, right = node[first : first + 3]
        whole = left + [separator] * _is_branch(left) + right
        parts = (
            [whole] if gain is None else _cut(whole, _size(left) + (gain if at < side else -gain))
        )
        return node[:first] + parts + node[first + 3 :]

    if _size(child) > capacity:
        if shares and (roomy := [side for side in sides if _size(node[side]) < capacity]):
            return regroup(roomy[-1], -1)
        kept = (capacity + 1) // 2 if _is_branch(child) else capacity // 2 + 1
        return node[:at] + _cut(child, kept) + node[at + 1 :]
    if _size(child) < capacity // 2 and sides:
        lenders = [side for side in sides if _size(node[side]) > capacity // 2]
        return regroup(lenders[0], 1) if lenders else regroup(sides[0], None)
    return node
