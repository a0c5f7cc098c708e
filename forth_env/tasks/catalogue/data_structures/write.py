"""Tables, lists, heaps, trees and graphs, held in arrays that the caller provides.

Links are indexes, not addresses, so that a test can state a whole structure as numbers.
"""

import bisect
import heapq
import itertools
from collections.abc import Sequence

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Address, Category, Prints
from forth_env.tasks.bans import VARIABLES
from forth_env.tasks.draw import Draw

task = Category("data-structures")

Cells = tuple[int, ...]
Arguments = tuple[object, ...]

CHAIN = """
        Node i of the pool is two cells, starting at cell 2i: a value, and the number of the next
        node, or -1 at the end. head is the number of the first node, or -1 for an empty list.
"""
TREE = """
        Node i of the pool is three cells, starting at cell 3i: a key, and the numbers of its left
        and right children, with -1 for none. root is a node number, or -1 for an empty tree.
"""


def _about(effect: str, layout: str, job: str) -> str:
    """A description with a shared layout between the stack effect and the job."""
    return "\n".join(line.strip() for line in f"{effect}{layout}{job.strip()}".splitlines())


def _pairs(cells: Sequence[int]) -> list[tuple[int, int]]:
    return list(zip(cells[::2], cells[1::2], strict=True))


def _flat(rows: Sequence[Sequence[int]]) -> list[int]:
    return [cell for row in rows for cell in row]


def _keys(r: Draw, fewest: int, most: int) -> list[int]:
    return r.shuffled(range(-5, 15))[: r.between(fewest, most)]


def _link(pool: list[int], order: Sequence[int]) -> int:
    for node, following in itertools.pairwise([*order, -1]):
        pool[2 * node + 1] = following
    return order[0] if order else -1


def _chain(r: Draw) -> tuple[Address, int]:
    size = r.between(2, 8)
    pool = _flat([(value, -1) for value in r.cells(size, size, -4, 5)])
    return Address(pool), _link(pool, r.shuffled(range(size))[r.between(0, 1) :])


def _walk(pool: list[int], node: int) -> list[int]:
    return [] if node < 0 else [node, *_walk(pool, pool[2 * node + 1])]


def _search_tree(r: Draw, keys: Sequence[int]) -> tuple[Address, int]:
    nodes = r.shuffled(range(len(keys)))
    pool = [-1] * (3 * len(keys))
    for node, key in zip(nodes, keys, strict=True):
        pool[3 * node] = key
        if node != nodes[0]:
            parent = _path(pool, nodes[0], key)[-1]
            pool[3 * parent + (1 if key < pool[3 * parent] else 2)] = node
    return Address(pool), nodes[0]


def _path(pool: list[int], node: int, key: int) -> list[int]:
    """The nodes that a search for the key visits."""
    if node < 0:
        return []
    here, left, right = pool[3 * node : 3 * node + 3]
    return [node] if key == here else [node, *_path(pool, left if key < here else right, key)]


def _levels(pool: list[int], root: int) -> list[list[int]]:
    levels = []
    level = [root] if root >= 0 else []
    while level:
        levels.append([pool[3 * node] for node in level])
        level = [child for node in level for child in pool[3 * node + 1 : 3 * node + 3]]
        level = [node for node in level if node >= 0]
    return levels


def _heap(r: Draw) -> list[int]:
    items = r.cells(1, 12, -9, 20)
    heapq.heapify(items)
    return items


def _shown(values: Sequence[int]) -> str:
    return "".join(f"{x} " for x in values)


@task(
    "record-area",
    tier=0,
    description="""
        ( addr -- area ) A rectangle is a record of two cells, width and height. Return their
        product.
    """,
    reference=": record-area ( addr -- area ) 2@ * ;",
    examples=[Address([3, 4]), Address([10, 7])],
    inputs=lambda r: Address(r.cells(2, 2, 0, 99)),
)
def record_area(record: list[int]) -> int:
    return record[0] * record[1]


@task(
    "counted-last",
    tier=0,
    description="""
        ( addr -- x ) The cell at addr holds a count n >= 1, and n items follow it, a cell each.
        Return the last of those n items.
    """,
    reference=": counted-last ( addr -- x ) dup @ cells + @ ;",
    examples=[Address([3, 10, 20, 30]), Address([1, -4, 9])],
    inputs=lambda r: Address([r.between(1, 5), *r.cells(5, 6)]),
)
def counted_last(vector: list[int]) -> int:
    return vector[vector[0]]


@task(
    "table-at",
    tier=1,
    description="""
        ( table row column -- x ) A table is one cell that holds its number of columns, followed
        by its cells, row after row. Return the one at row and column, which count from 0 and are
        in range.
    """,
    reference=": table-at ( table row column -- x ) >r over @ * r> + 1+ cells + @ ;",
    examples=[(Address([3, 1, 2, 3, 4, 5, 6]), 1, 0), (Address([1, 7, 8]), 0, 0)],
    inputs=lambda r: (
        Address([columns := r.between(1, 4), *r.cells(3 * columns, 3 * columns)]),  # type: ignore[has-type]
        r.between(0, 2),
        r.between(0, columns - 1),
    ),
)
def table_at(table: list[int], row: int, column: int) -> int:
    return table[1:][row * table[0] + column]


@task(
    "bounded-push",
    tier=1,
    description="""
        ( x stack -- flag ) A stack is a cell with its capacity, a cell with its depth, and then
        capacity cells for the items, oldest first. Push x and return -1, or if it is full, change
        nothing and return 0.
    """,
    reference="""
        : bounded-push ( x stack -- flag )
          dup 2@ = if 2drop false exit then
          cell+ 1 over +! dup @ cells + ! true ;
    """,
    examples=[(9, Address([3, 1, 5, 0, 0])), (9, Address([1, 1, 5]))],
    edges=[(4, Address([0, 0]))],
    inputs=lambda r: (
        r.between(-99, 99),
        Address([n := r.between(1, 4), r.between(0, n), *r.cells(n, n)]),  # type: ignore[has-type]
    ),
    writes=[1],
)
def bounded_push(x: int, stack: list[int]) -> bool:
    capacity, depth = stack[:2]
    if depth < capacity:
        stack[1], stack[2 + depth] = depth + 1, x
    return depth < capacity


@task(
    "chain-length",
    tier=1,
    description=_about("( pool head -- n )", CHAIN, "Count the nodes of the list."),
    reference="""
        : chain-length ( pool head -- n )
          0 >r begin dup 0>= while 2* 1+ cells over + @ r> 1+ >r repeat 2drop r> ;
    """,
    examples=[(Address([5, 2, 6, -1, 7, 1]), 0), (Address([5, -1, 6, 0]), 0)],
    edges=[(Address([1, -1]), -1)],
    inputs=_chain,
)
def chain_length(pool: list[int], head: int) -> int:
    return len(_walk(pool, head))


@task(
    "assoc-value",
    tier=1,
    description="""
        ( addr n key -- value -1 | 0 ) The n cells at addr are key, value, key, value, ..., so n is
        even, and may be 0. Return the value of the first pair that has this key, and -1; or just
        0 if there is none.
    """,
    reference="""
        : assoc-value ( addr n key -- value -1 | 0 )
          -rot cells bounds ?do
            dup i @ = if drop i cell+ @ true unloop exit then
          2 cells +loop drop false ;
    """,
    examples=[([1, 10, 2, 20, 2, 30], 2), ([1, 10], 10)],
    edges=[([], 0)],
    inputs=lambda r: (r.cells(n := 2 * r.between(1, 5), n, 0, 5), r.between(0, 5)),
)
def assoc_value(cells: list[int], key: int) -> Cells:
    return next(((value, True) for k, value in _pairs(cells) if k == key), (False,))


@task(
    "slot-claim",
    tier=1,
    description="""
        ( addr n id -- i ) In a table of n cells, n >= 0, a 0 marks a free slot. Store id, which is
        not 0, in the first free slot and return its index, counting from 0. Return -1 if no slot
        is free.
    """,
    reference="""
        : slot-claim ( addr n id -- i )
          -rot 0 ?do dup @ 0= if ! i unloop exit then cell+ loop 2drop -1 ;
    """,
    examples=[([4, 0, 0], 9), ([1, 2], 3)],
    edges=[([], 5)],
    inputs=lambda r: (r.cells(1, 7, -1, 3), r.between(4, 99)),
    writes=[0],
)
def slot_claim(table: list[int], owner: int) -> int:
    if 0 not in table:
        return -1
    index = table.index(0)
    table[index] = owner
    return index


@task(
    "bitset-members",
    tier=2,
    description="""
        ( addr n -- ) A set is n cells, 0 <= n <= 3. Bit b of cell i, where bit 0 is the least
        significant, says whether 64i + b is a member. Print the members in rising order, each
        followed by one space.
    """,
    reference="""
        : bitset-members ( addr n -- )
          64 * 0 ?do dup i 64 / cells + @ i 63 and rshift 1 and if i . then loop drop ;
    """,
    examples=[[5, 2], [0]],
    edges=[[], [MIN_INT, 1], [-1]],
    inputs=lambda r: [r.cell() & r.cell() & MAX_INT for _ in range(r.between(1, 3))],
)
def bitset_members(cells: list[int]) -> Prints:
    bits = range(64)
    return Prints(_shown([64 * i + b for i, x in enumerate(cells) for b in bits if x >> b & 1]))


@task(
    "set-insert",
    tier=2,
    description="""
        ( addr n x -- n' ) The first n cells at addr, n >= 0, are different signed numbers in rising
        order, and there is room for one more. Insert x in its place unless it is already there,
        in which case nothing changes. Return the new count.
    """,
    reference="""
        : set-insert { addr n x -- n' }
          0 n 0 ?do addr i cells + @ dup x = if 2drop n unloop exit then x < - loop
          dup cells addr + { below slot }
          slot slot cell+ n below - cells move x slot ! n 1+ ;
    """,
    examples=[(Address([1, 4, 9, 0]), 3, 5), (Address([2, 3, 0]), 2, 2)],
    edges=[(Address([7]), 0, 7), (Address([MIN_INT, 0]), 1, MAX_INT)],
    inputs=lambda r: (
        Address([*(keys := sorted(_keys(r, 1, 9))), 77]),
        len(keys),
        r.between(-6, 15),
    ),
    writes=[0],
)
def set_insert(cells: list[int], n: int, x: int) -> int:
    members = sorted({*cells[:n], x})
    cells[: len(members)] = members
    return len(members)


@task(
    "chain-from-end",
    tier=2,
    description=_about(
        "( pool head k -- value -1 | 0 )",
        CHAIN,
        """
        Return the value that is k places before the last, k >= 0, and -1; so k = 0 asks for the
        last value. If the list is too short, return just 0.
        """,
    ),
    reference="""
        : node ( pool i -- addr ) 2* cells + ;
        : chain-from-end { pool head k -- value -1 | 0 }
          head k 1+ 0 do dup 0< if drop false unloop exit then pool swap node cell+ @ loop
          begin dup 0>= while pool swap node cell+ @ pool head node cell+ @ to head repeat
          drop pool head node @ true ;
    """,
    examples=[(Address([5, 2, 6, -1, 7, 1]), 0, 1), (Address([5, -1]), 0, 1)],
    edges=[(Address([1, -1]), -1, 0), (Address([8, -1]), 0, 0)],
    inputs=lambda r: (*_chain(r), r.between(0, 5)),
)
def chain_from_end(pool: list[int], head: int, k: int) -> Cells:
    nodes = _walk(pool, head)
    return (pool[2 * nodes[-1 - k]], True) if k < len(nodes) else (False,)


def _near_heap(r: Draw) -> list[int]:
    items = _heap(r)
    if r.chance(0.6):
        child = r.between(0, len(items) - 1)
        items[child] = items[max(0, child - 1) // 2] - 1
    return items


@task(
    "min-heap?",
    tier=2,
    description="""
        ( addr n -- flag ) In an array of n signed cells, n >= 0, the children of index i are at
        2i+1 and 2i+2, where those exist. Return -1 if no child is less than its parent, else 0.
    """,
    reference="""
        : min-heap? { addr n -- flag }
          true n 1 max 1 ?do addr i cells + @ addr i 1- 2/ cells + @ >= and loop ;
    """,
    examples=[[1, 5, 2, 5], [1, 5, 2, 4]],
    edges=[[], [3], [2, 1], [2, 2, 1]],
    inputs=_near_heap,
)
def min_heap(items: list[int]) -> bool:
    return all(items[(i - 1) // 2] <= items[i] for i in range(1, len(items)))


@task(
    "ring-enqueue",
    tier=2,
    description="""
        ( x ring -- ) A ring is three cells, capacity (1 or more), head and count, and then
        capacity slots. Its count items start with the oldest in slot number head, from 0, and
        wrap around. Add x as the newest. If the ring is full, x overwrites the oldest item, and
        head moves on to the next slot.
    """,
    reference="""
        : ring-enqueue { x ring -- }
          ring @ ring cell+ ring 2 cells + { capacity head used }
          x head @ used @ + capacity mod 3 + cells ring + !
          used @ capacity < if 1 used +! else head @ 1+ capacity mod head ! then ;
    """,
    examples=[(9, Address([3, 2, 1, 0, 0, 5])), (9, Address([2, 1, 2, 7, 8]))],
    inputs=lambda r: (
        r.between(100, 999),
        Address([n := r.between(1, 5), r.between(0, n - 1), min(n, r.between(0, 5)), *[0] * n]),  # type: ignore[has-type]
    ),
    writes=[1],
)
def ring_enqueue(x: int, ring: list[int]) -> None:
    capacity, head, count = ring[:3]
    ring[3 + (head + count) % capacity] = x
    ring[1:3] = ((head + 1) % capacity, count) if count == capacity else (head, count + 1)


@task(
    "tree-height",
    tier=2,
    description=_about(
        "( pool root -- n )",
        TREE,
        "Count the nodes on the longest path down from the root. An empty tree gives 0.",
    ),
    reference="""
        : tree-height ( pool root -- n )
          dup 0< if 2drop 0 exit then
          3 * 1+ cells over + 2@ >r over r> recurse >r recurse r> max 1+ ;
    """,
    examples=[(Address([5, 1, 2, 3, -1, -1, 8, -1, -1]), 0), (Address([4, -1, -1]), 0)],
    edges=[(Address([4, -1, -1]), -1)],
    inputs=lambda r: _search_tree(r, _keys(r, 2, 10)),
)
def tree_height(pool: list[int], root: int) -> int:
    return len(_levels(pool, root))


@task(
    "bst-floor",
    tier=2,
    description=_about(
        "( pool root x -- key -1 | 0 )",
        TREE,
        """
        It is a search tree of different signed keys, with the lesser ones to the left. Return the
        greatest key that is at most x, and -1; or just 0 if there is none.
        """,
    ),
    reference="""
        : bst-floor { pool root x -- key -1 | 0 }
          root 0< if false exit then
          pool root 3 * cells + { node }
          node @ x > if pool node cell+ @ x recurse exit then
          pool node 2 cells + @ x recurse 0= if node @ then true ;
    """,
    examples=[(Address([5, 1, 2, 3, -1, -1, 8, -1, -1]), 0, 7), (Address([4, -1, -1]), 0, 3)],
    edges=[(Address([4, -1, -1]), -1, 9), (Address([0, -1, -1]), 0, 0)],
    inputs=lambda r: (*_search_tree(r, _keys(r, 2, 9)), r.between(-7, 15)),
)
def bst_floor(pool: list[int], root: int, x: int) -> Cells:
    keys = [key for key in _flat(_levels(pool, root)) if key <= x]
    return (max(keys), True) if keys else (False,)


@task(
    "chain-reverse",
    tier=3,
    description=_about(
        "( pool head -- head' )",
        CHAIN,
        "Reverse the list by changing only the links of its nodes, and return its new head.",
    ),
    reference="""
        : chain-reverse { pool head -- head' }
          -1 head begin dup 0>= while ( done node )
            dup 2* 1+ cells pool + dup @ >r rot swap ! r>
          repeat drop ;
    """,
    examples=[(Address([5, 2, 6, -1, 7, 1]), 0), (Address([5, -1]), 0)],
    edges=[(Address([1, -1]), -1)],
    inputs=_chain,
    writes=[0],
)
def chain_reverse(pool: list[int], head: int) -> int:
    return _link(pool, _walk(pool, head)[::-1])


@task(
    "chain-remove",
    tier=3,
    description=_about(
        "( pool head x -- head' )",
        CHAIN,
        """
        Unlink every node whose value is less than x, and set the link of each such node to -2.
        The other nodes keep their order. Return the new head.
        """,
    ),
    reference="""
        : chain-remove { pool head x -- head' }
          head 0< if -1 exit then
          pool head 2* cells + { node }
          pool node cell+ @ x recurse
          node @ x < if -2 node cell+ ! else node cell+ ! head then ;
    """,
    examples=[(Address([9, 1, 2, 2, 7, -1]), 0, 5), (Address([5, -1]), 0, 6)],
    edges=[(Address([1, -1]), -1, 5)],
    inputs=lambda r: (*_chain(r), r.between(-2, 4)),
    writes=[0],
)
def chain_remove(pool: list[int], head: int, x: int) -> int:
    nodes = _walk(pool, head)
    for node in nodes:
        pool[2 * node + 1] = -2
    return _link(pool, [node for node in nodes if pool[2 * node] >= x])


@task(
    "heap-pop",
    tier=3,
    description="""
        ( addr n -- least ) The n signed cells at addr, n >= 1, are a min-heap, with the children of
        index i at 2i+1 and 2i+2. Return the root. Copy the last item to the root, and store 0 in
        the cell that it came from, which is no longer part of the heap. Then, as long as that item
        is greater than its least child (the left one on a tie), exchange the two.
    """,
    reference="""
        : sift { heap n parent -- }
          parent 2* 1+ { child } child n >= if exit then
          child 1+ n < if child heap child cells + 2@ < - to child then
          heap parent cells + heap child cells + { above below }
          above @ below @ > if above @ below @ above ! below ! heap n child recurse then ;
        : heap-pop { heap n -- least }
          heap @ heap n 1- cells + dup @ heap ! 0 swap !
          heap n 1- 0 sift ;
    """,
    examples=[[1, 3, 2, 7, 4], [5]],
    edges=[[1, 2], [0, 1, 1, 5, 6, 7, 8], [0, 4, 9, 5, 6, 10, 11, 5, 5, 6, 6]],
    inputs=_heap,
    writes=[0],
)
def heap_pop(heap: list[int]) -> int:
    least, size = heap[0], len(heap) - 1
    heap[0] = heap[size]
    heap[size] = 0
    at = 0
    while children := [i for i in (2 * at + 1, 2 * at + 2) if i < size]:
        child = min(children, key=heap.__getitem__)
        if heap[at] <= heap[child]:
            break
        heap[at], heap[child], at = heap[child], heap[at], child
    return least


def _probing(r: Draw) -> Arguments:
    size = r.between(3, 7)
    table = [-1] * size
    for key in r.cells(1, 9, 0, 14):
        probe_insert(table, key)
    return [-2 if key >= 0 and r.chance(0.3) else key for key in table], r.between(0, 14)


@task(
    "probe-insert",
    tier=3,
    description="""
        ( table n key -- i ) In a hash table of n cells, n >= 1, -1 marks an empty slot, -2 a
        deleted one, and anything else is a key >= 0. Probe from slot key mod n upwards, wrapping
        around, until you find the key or an empty slot, or have seen every slot. If the key was
        found, return its index. Otherwise store it in the first deleted or empty slot that the
        probe saw and return that index, or return -1 if there was none.
    """,
    reference="""
        : probe-insert { table n key -- i }
          -1 n 0 do ( first-free )
            key i + n mod dup cells table + @ ( first-free slot content )
            dup key = if drop nip unloop exit then
            >r over 0< r@ 0< and if nip else drop then
            r> -1 = if leave then
          loop
          dup 0>= if key over cells table + ! then ;
    """,
    examples=[([-1, 5, -2, -1], 9), ([-2, 3, -1], 3)],
    edges=[([4], 5), ([-2], 0), ([7, -2, -2, 3], 1), ([2, -1, -2], 2), ([-1, 3, 5], 3)],
    inputs=_probing,
    writes=[0],
)
def probe_insert(table: list[int], key: int) -> int:
    seen = []
    for step in range(len(table)):
        seen.append((key + step) % len(table))
        if table[seen[-1]] == key:
            return seen[-1]
        if table[seen[-1]] == -1:
            break
    slot = next((i for i in seen if table[i] < 0), -1)
    if slot >= 0:
        table[slot] = key
    return slot


def _recently_used(r: Draw) -> Arguments:
    capacity = r.between(1, 6)
    keys = r.shuffled(range(1, 9))[: min(capacity, r.between(0, 8))]
    return keys + [0] * (capacity - len(keys)), r.between(1, 8)


@task(
    "lru-touch",
    tier=3,
    description="""
        ( addr n key -- evicted ) A cache of n cells, n >= 1, holds different positive keys, the
        most recently used first, and then 0 in every unused cell. Make the positive key the most
        recent, keeping the order of the others. If it is new and the cache is full, the least
        recent key drops out: return that key. Otherwise return 0.
    """,
    reference="""
        : lru-touch { addr n key -- evicted }
          key addr n cells bounds do
            i @ swap i ! dup key = if drop 0 leave then
          cell +loop ;
    """,
    examples=[([3, 1, 2], 1), ([3, 1, 2], 7), ([3, 0, 0], 5)],
    inputs=_recently_used,
    writes=[0],
)
def lru_touch(cache: list[int], key: int) -> int:
    order = [key, *(other for other in cache if other != key), 0]
    cache[:] = order[: len(cache)]
    return order[len(cache)]


def _fenwick(r: Draw) -> Arguments:
    values = r.cells(1, 16, -9, 9)
    tree = [sum(values[i & (i + 1) : i + 1]) for i in range(len(values))]
    return Address(tree), *sorted(r.cells(2, 2, 0, len(values)))


@task(
    "fenwick-range",
    tier=3,
    description="""
        ( tree low high -- sum ) A Fenwick tree stands for an array a. Counting from 0, its cell i
        holds a[j] + ... + a[i], where j is i with all its trailing 1 bits cleared. Return
        a[low] + ... + a[high-1], which is 0 when low = high. 0 <= low <= high <= the size of a.
    """,
    reference="""
        : prefix { tree n -- sum }
          0 n begin dup while 1- tuck cells tree + @ + swap dup 1+ and repeat drop ;
        : fenwick-range ( tree low high -- sum ) >r over r> prefix -rot prefix - ;
    """,
    examples=[(Address([1, 3, 3, 10]), 1, 3), (Address([5, 7]), 0, 2)],
    edges=[(Address([4]), 0, 0), (Address([4]), 1, 1)],
    inputs=_fenwick,
)
def fenwick_range(tree: list[int], low: int, high: int) -> int:
    values: list[int] = []
    for i, total in enumerate(tree):
        values.append(total - sum(values[i & (i + 1) :]))
    return sum(values[low:high])


def _sparse_vector(r: Draw) -> list[int]:
    indexes = sorted(r.shuffled(range(8))[: r.between(0, 5)])
    return _flat([(index, r.choice([-2, -1, 1, 2])) for index in indexes])


@task(
    "sparse-add",
    tier=3,
    description="""
        ( addr1 n1 addr2 n2 -- addr3 n3 ) A sparse vector is the cells index, value, index, value,
        ..., with rising non-negative indexes and no value of 0; its n counts cells, 0 <= n <= 10.
        Return the sum of two of them in the same form, in a buffer of your own.
    """,
    reference="""
        create total 20 cells allot
        0 value used
        : append ( value index -- )
          over if total used cells + 2! used 2 + to used else 2drop then ;
        : front ( addr n -- index | -1 ) if @ else drop -1 then ;
        : take ( addr n index -- addr' n' value )
          >r 2dup front r> = if over cell+ @ >r 2 - swap 2 cells + swap r> else 0 then ;
        : sparse-add ( addr1 n1 addr2 n2 -- addr3 n3 )
          0 to used
          begin 2 pick over or while
            2over front >r 2dup front r> 2dup u> if swap then drop >r
            2swap r@ take r> 2>r 2swap r@ take 2r> >r + r> append
          repeat 2drop 2drop total used ;
    """,
    examples=[([0, 5, 3, 1], [1, 2, 3, 4]), ([2, 7], [2, -7, 9, 1])],
    edges=[([], []), ([MAX_INT, 1], [0, 1]), ([1, 1], [1, -1])],
    inputs=lambda r: (_sparse_vector(r), _sparse_vector(r)),
)
def sparse_add(first: list[int], second: list[int]) -> list[int]:
    total = dict(_pairs(first))
    for index, value in _pairs(second):
        total[index] = total.get(index, 0) + value
    return _flat(sorted(pair for pair in total.items() if pair[1]))


@task(
    "tree-levels",
    tier=3,
    description=_about(
        "( pool root -- )",
        TREE,
        """
        Print the keys of its 0 to 10 nodes one level to a line, from the root down, and from left
        to right. Each key is followed by one space, and each line ends with a newline.
        """,
    ),
    reference="""
        : .level { pool root level -- any? }
          root 0< if false exit then
          pool root 3 * cells + { node }
          level 0= if node ? true exit then
          pool node cell+ @ level 1- recurse pool node 2 cells + @ level 1- recurse or ;
        : tree-levels { pool root -- }
          0 begin pool root 2 pick .level while cr 1+ repeat drop ;
    """,
    examples=[(Address([5, 1, 2, 3, -1, -1, 8, -1, -1]), 0), (Address([4, -1, -1]), 0)],
    edges=[(Address([4, -1, -1]), -1)],
    inputs=lambda r: _search_tree(r, _keys(r, 2, 10)),
)
def tree_levels(pool: list[int], root: int) -> Prints:
    return Prints("".join(_shown(level) + "\n" for level in _levels(pool, root)))


def _forest(r: Draw) -> Arguments:
    nodes = r.shuffled(range(r.between(4, 10)))
    parents = [0] * len(nodes)
    roots: dict[int, int] = {}
    for i, node in enumerate(nodes):
        parent = nodes[r.between(max(0, i - 2), i - 1)] if i and r.chance(0.7) else None
        roots[node] = node if parent is None else roots[parent]
        parents[node] = 0 if parent is None else parent
        parents[roots[node]] -= 1
    return Address(parents), r.choice(nodes), r.choice(nodes)


@task(
    "union-sets",
    tier=4,
    description="""
        ( forest a b -- root ) Cell i of a union-find forest holds the parent of element i, or, if
        i is a root, minus the size of its set. First make every element on the path from a to its
        root, and on that from b to its root, point straight at that root. Then, if the two roots
        differ, the root of the larger set (the lower-numbered root on a tie) becomes the parent of
        the other and takes the joint size. Return the root of the set that holds a and b.
    """,
    reference="""
        : find-root { forest element -- root }
          forest element cells + { link }
          link @ 0< if element else forest link @ recurse dup link ! then ;
        : union-sets { forest a b -- root }
          forest a find-root forest b find-root 2dup = if drop exit then
          2dup > if swap then
          over cells forest + @ over cells forest + @ > if swap then { winner loser }
          forest loser cells + dup @ forest winner cells + +! winner swap ! winner ;
    """,
    examples=[(Address([-3, 0, 1, -1]), 3, 2), (Address([-1, -1]), 1, 0)],
    edges=[(Address([-1]), 0, 0), (Address([1, -2, 3, -2]), 2, 0), (Address([-1, -2, 1]), 0, 2)],
    inputs=_forest,
    writes=[0],
)
def union_sets(forest: list[int], a: int, b: int) -> int:
    roots = set()
    for element in (a, b):
        path = [element]
        while forest[path[-1]] >= 0:
            path.append(forest[path[-1]])
        roots.add(root := path.pop())
        for below in path:
            forest[below] = root
    winner, *losers = sorted(roots, key=lambda root: (forest[root], root))
    for loser in losers:
        forest[winner] += forest[loser]
        forest[loser] = winner
    return winner


@task(
    "chain-sort",
    tier=4,
    description=_about(
        "( pool head -- head' )",
        CHAIN,
        """
        Sort the list, of at most 8 nodes, into rising signed order by changing only the links of
        its nodes. Nodes with equal values keep their order. Return the new head.
        """,
    ),
    reference="""
        : value-of ( pool node -- x ) 2* cells + @ ;
        : link-of ( pool node -- addr ) 2* 1+ cells + ;
        : insert ( pool node sorted -- sorted' )
          dup 0>= if 2 pick over value-of 3 pick 3 pick value-of < else false then
          if >r over r@ link-of dup >r @ recurse r> ! r>
          else -rot dup >r link-of ! r> then ;
        : chain-sort ( pool head -- head' )
          dup 0< if nip exit then
          2dup link-of @ 2 pick swap recurse insert ;
    """,
    examples=[(Address([7, 1, 3, 2, 5, -1]), 0), (Address([4, -1, 4, 0]), 1)],
    edges=[(Address([1, -1]), -1), (Address([MAX_INT, 1, MIN_INT, -1]), 0)],
    inputs=_chain,
    writes=[0],
    banned=VARIABLES - "begin-structure",
)
def chain_sort(pool: list[int], head: int) -> int:
    return _link(pool, sorted(_walk(pool, head), key=lambda node: pool[2 * node]))


def _dependencies(r: Draw) -> Arguments:
    order = r.shuffled(range(r.between(2, 7)))
    ends = [sorted(r.cells(2, 2, 0, len(order) - 1)) for _ in range(r.between(1, 8))]
    edges = [(order[i], order[j]) for i, j in ends if i != j]
    if edges and r.chance(0.3):
        edges.append(r.choice(edges)[::-1])
    return _flat(edges), len(order)


@task(
    "topo-order",
    tier=4,
    description="""
        ( edges n count -- v1 ... vk flag ) A graph has count vertices, 0 <= count <= 8, numbered
        from 0. The n cells at edges, n <= 20, are pairs a b, each meaning that a must come before
        b; pairs may repeat, and a may equal b. Again and again, push the lowest-numbered vertex
        that has not been pushed and whose predecessors all have. When there is no such vertex,
        push -1 if every vertex was pushed, and 0 if not.
    """,
    reference="""
        : in? ( set vertex -- flag ) rshift 1 and 0<> ;
        : ready? { edges n placed vertex -- flag }
          placed vertex in? 0=
          edges n cells bounds ?do i cell+ @ vertex = if placed i @ in? and then 2 cells +loop ;
        : next-vertex { edges n vertices placed -- vertex | -1 }
          vertices 0 ?do edges n placed i ready? if i unloop exit then loop -1 ;
        : topo-order { edges n vertices -- v1 ... vk flag }
          0 { placed }
          begin edges n vertices placed next-vertex dup 0>= while
            1 over lshift placed or to placed
          repeat drop
          placed 1+ 1 vertices lshift = ;
    """,
    examples=[([2, 0, 3, 1], 4), ([1, 2, 2, 1], 3)],
    edges=[([], 0), ([], 8), ([0, 0], 2), ([1, 0, 1, 0], 2)],
    inputs=_dependencies,
)
def topo_order(edges: list[int], count: int) -> Cells:
    order: list[int] = []
    while True:
        blocked = {after for before, after in _pairs(edges) if before not in order}
        ready = set(range(count)) - blocked - set(order)
        if not ready:
            return *order, len(order) == count
        order.append(min(ready))


@task(
    "bst-delete",
    tier=4,
    description=_about(
        "( pool root key -- root' )",
        TREE,
        """
        It is a search tree of different signed keys, with the lesser ones to the left. Remove the
        key, if present, and return the root. A node with at most one child is unlinked: its child,
        or -1, takes its place. A node with two children stays, but takes the least key of its
        right subtree, and the node that held that key is unlinked instead. Set all three cells of
        the unlinked node to 0.
        """,
    ),
    reference="""
        0 value pool
        : key-of ( node -- addr ) 3 * cells pool + ;
        : left ( node -- addr ) key-of cell+ ;
        : right ( node -- addr ) left cell+ ;
        : least ( node -- key ) begin dup left @ 0>= while left @ repeat key-of @ ;
        : without { node key -- node' }
          node 0< if -1 exit then
          key node key-of @ = if
            node left 2@ min 0< if node left 2@ max node key-of 3 cells erase exit then
            node right @ least dup to key node key-of !
          then
          key node key-of @ < if node left else node right then
          dup @ key recurse swap ! node ;
        : bst-delete ( pool root key -- root' ) rot to pool without ;
    """,
    examples=[(Address([5, 1, 2, 3, -1, -1, 8, -1, -1]), 0, 5), (Address([4, -1, -1]), 0, 4)],
    edges=[(Address([4, -1, -1]), -1, 4), (Address([4, -1, -1]), 0, 5)],
    inputs=lambda r: (*_search_tree(r, keys := _keys(r, 3, 10)), r.choice([*keys[:4], 6])),
    writes=[0],
)
def bst_delete(pool: list[int], root: int, key: int) -> int:
    path = _path(pool, root, key)
    if not path or pool[3 * path[-1]] != key:
        return root
    found = 3 * path[-1]
    if min(pool[found + 1 : found + 3]) >= 0:
        path += _path(pool, pool[found + 2], key)
        pool[found] = pool[3 * path[-1]]
    gone = path.pop()
    child = max(pool[3 * gone + 1 : 3 * gone + 3])
    pool[3 * gone : 3 * gone + 3] = 0, 0, 0
    if not path:
        return child
    pool[pool.index(gone, 3 * path[-1] + 1)] = child
    return root


def _intervals(r: Draw) -> Arguments:
    bounds = sorted(r.shuffled(range(-5, 15))[: 2 * r.between(1, 5)])
    return bounds, *sorted(r.cells(2, 2, -6, 15))


@task(
    "interval-toggle",
    tier=4,
    description="""
        ( addr n low high -- addr' n' ) A set of signed integers is n cells, 0 <= n <= 10: start,
        end, start, end, ..., strictly rising, where each pair stands for start <= x < end. Flip
        the membership of every x with low <= x < high, where low <= high, and return the new set
        in the same form, in a buffer of your own. Any cell may be a bound.
    """,
    reference="""
        create result 12 cells allot
        0 value used
        : flip-bound { x -- }
          result used cells + { end }
          result begin dup end < if dup @ x < else false then while cell+ repeat { at }
          at end < if at @ x = else false then
          if at cell+ at end at - cell - move -1
          else at at cell+ end at - move x at ! 1 then
          used + to used ;
        : interval-toggle ( addr n low high -- addr' n' )
          2swap dup to used cells result swap move
          flip-bound flip-bound result used ;
    """,
    examples=[([0, 10], 3, 5), ([0, 3, 5, 9], 3, 7)],
    edges=[([], 2, 2), ([], 1, 2), ([1, 4], 1, 4), ([1, 4], 4, 4), ([0, 1], MIN_INT, MAX_INT)],
    inputs=_intervals,
)
def interval_toggle(bounds: list[int], low: int, high: int) -> list[int]:
    def member(x: int) -> bool:
        return any(start <= x < end for start, end in _pairs(bounds)) != (low <= x < high)

    return [x for x in sorted({*bounds, low, high}) if member(x) != member(x - 1)]


def _weighted_graph(r: Draw) -> Arguments:
    count = r.between(2, 6)
    edges = [(*r.cells(2, 2, 0, count - 1), r.between(0, 4)) for _ in range(r.between(3, 12))]
    return _flat([edge for edge in edges if edge[0] != edge[1]]), count


@task(
    "spanning-edges",
    tier=4,
    description="""
        ( edges n count -- weight parts ) An undirected graph has count vertices, 0 <= count <= 8,
        numbered from 0. The n cells at edges, n <= 36, are triples a b w: an edge between a and b
        with the weight w, -99 <= w <= 99. They come in no order, and there may be loops and
        parallel edges. Return the total weight of a minimum spanning forest and the number of
        connected parts. The array must stay as it is.
    """,
    reference="""
        create labels 8 cells allot
        : label ( vertex -- addr ) cells labels + ;
        : ends ( edge -- label1 label2 ) 2@ label @ swap label @ ;
        : lightest ( edges n -- edge | 0 )
          0 -rot cells bounds ?do
            i ends <> if
              dup if i 2 cells + @ over 2 cells + @ < else true then if drop i then
            then
          3 cells +loop ;
        : join { old new -- } 8 0 do i label @ old = if new i label ! then loop ;
        : spanning-edges { edges n parts -- weight parts }
          8 0 do i i label ! loop
          0 begin edges n lightest ?dup while
            dup ends join 2 cells + @ + parts 1- to parts
          repeat parts ;
    """,
    examples=[([0, 1, 5, 1, 2, 3, 0, 2, 4], 3), ([0, 1, 7], 4)],
    edges=[([], 0), ([0, 0, -5], 1), ([7, 0, -99, 0, 7, 99, 7, 6, 2, 6, 0, -1], 8)],
    inputs=_weighted_graph,
    writes=[0],
)
def spanning_edges(edges: list[int], count: int) -> Cells:
    parts = [{vertex} for vertex in range(count)]
    total = 0
    for weight, a, b in sorted(zip(edges[2::3], edges[::3], edges[1::3], strict=True)):
        touched = [part for part in parts if part & {a, b}]
        if len(touched) == 2:
            parts = [part for part in parts if part not in touched] + [touched[0] | touched[1]]
            total += weight
    return total, len(parts)


Avl = tuple["Avl", int, "Avl", int] | None
"""Left subtree, key, right subtree and height."""


def _height(tree: Avl) -> int:
    return tree[3] if tree else 0


def _node(left: Avl, key: int, right: Avl) -> Avl:
    return left, key, right, 1 + max(_height(left), _height(right))


def _avl_insert(tree: Avl, new: int) -> Avl:
    if tree is None:
        return _node(None, new, None)
    left, key, right, _ = tree
    left = _avl_insert(left, new) if new < key else left
    right = _avl_insert(right, new) if new > key else right
    if left and _height(left) > _height(right) + 1:
        outer, pivot, inner, _ = left
        if inner and _height(inner) > _height(outer):
            return _node(_node(outer, pivot, inner[0]), inner[1], _node(inner[2], key, right))
        return _node(outer, pivot, _node(inner, key, right))
    if right and _height(right) > _height(left) + 1:
        inner, pivot, outer, _ = right
        if inner and _height(inner) > _height(outer):
            return _node(_node(left, key, inner[0]), inner[1], _node(inner[2], pivot, outer))
        return _node(_node(left, key, inner), pivot, outer)
    return _node(left, key, right)


@task(
    "avl-build",
    tier=5,
    description="""
        ( addr n -- k1 ... km ) Insert the n signed keys at addr, 0 <= n <= 12, one after another
        into an empty AVL tree, with the lesser keys to the left, ignoring any that is already
        there. After each insertion, restore the balance by the usual single or double rotation at
        the lowest node whose subtrees differ in height by 2. Push the keys of the final tree in
        preorder: a node, its left subtree, its right subtree.
    """,
    reference="""
        create nodes 48 cells allot  \\ key, height, left, right
        0 value unused-node
        : child ( node side -- addr ) 2 + cells + ;
        : height ( node | 0 -- n ) dup if cell+ @ then ;
        : heights ( node -- right left ) 0 child 2@ swap height swap height ;
        : measure ( node -- node ) dup heights max 1+ over cell+ ! ;
        : raise { node side -- top }
          node side child @ { top }
          top 1 side - child dup @ node side child !
          node measure swap ! top measure ;
        : taller ( node -- side ) heights > negate ;
        : balance { node -- top }
          node measure heights - abs 2 < if node exit then
          node taller { side } node side child { link }
          link @ taller side <> if link @ 1 side - raise link ! then
          node side raise ;
        : leaf ( key -- node )
          unused-node dup 4 cells + to unused-node
          dup 4 cells erase tuck ! measure ;
        : insert { key node -- top }
          node 0= if key leaf exit then
          key node @ = if node exit then
          node key node @ > negate child key over @ recurse swap ! node balance ;
        : preorder ( node | 0 -- keys )
          ?dup if dup @ swap 0 child 2@ swap >r recurse r> recurse then ;
        : avl-build ( addr n -- k1 ... km )
          nodes to unused-node 0 -rot cells bounds ?do i @ swap insert cell +loop preorder ;
    """,
    examples=[[1, 2, 3, 4], [5, 1, 3, 3]],
    edges=[[], [MAX_INT, MIN_INT, 0], list(range(12)), list(range(12, 0, -1))],
    inputs=lambda r: r.cells(5, 12, -9, 20),
)
def avl_build(keys: list[int]) -> Cells:
    def preorder(tree: Avl) -> Cells:
        return (tree[1], *preorder(tree[0]), *preorder(tree[2])) if tree else ()

    tree = None
    for key in keys:
        tree = _avl_insert(tree, key)
    return preorder(tree)


@task(
    "two-three-build",
    tier=5,
    description="""
        ( addr n -- ) Insert the n different signed keys at addr, 0 <= n <= 12, one after another
        into an empty 2-3 search tree. A key goes into its leaf. A node that then has three keys
        splits in two, and its middle key moves up into the parent, or into a new root. Print the
        final tree with no newline: a node is "(", its children and keys in search order with one
        space between neighbours, and ")". An empty tree is "()".
    """,
    reference="""
        create nodes 96 cells allot  \\ a count of keys, then child, key, child, ..., child
        0 value unused-node
        : child ( node i -- addr ) 2* 1+ cells + ;
        : key-at ( node i -- addr ) child cell+ ;
        : fresh ( left key right -- node )
          unused-node { node } node 8 cells + to unused-node
          node 1 child ! node 0 key-at ! node 0 child ! 1 node ! node ;
        : rank { node key -- i } 0 node @ 0 do node i key-at @ key < - loop ;
        : widen { key right node at -- }
          node at key-at dup 2 cells + node @ at - 2* cells move
          key node at key-at ! right node at 1+ child ! 1 node +! ;
        : insert { key node -- key' right true | false }
          node 0= if key 0 true exit then
          node key rank { at }
          key node at child @ recurse if node at widen then
          node @ 3 < if false exit then
          1 node ! node 1 key-at @ node 2 child @ node 2 key-at @ node 3 child @ fresh true ;
        : .node { node -- }
          ." (" node if
            node @ 0 do
              i if space then
              node i child @ ?dup if recurse space then node i key-at @ 0 .r
            loop
            node dup @ child @ ?dup if space recurse then
          then ." )" ;
        : two-three-build ( addr n -- )
          nodes to unused-node
          0 -rot cells bounds ?do i @ over insert if fresh then cell +loop .node ;
    """,
    examples=[[1, 2, 3, 4], [5, -1], [1, 2, 3, 4, 5, 6, 7]],
    edges=[[], [0], list(range(12)), list(range(12, 0, -1))],
    inputs=lambda r: _keys(r, 4, 12),
)
def two_three_build(keys: list[int]) -> Prints:
    # A node is named by the range of keys under it, so a level is only its list of separators.
    levels: list[list[int]] = []
    for key in keys:
        for height in itertools.count():
            if height == len(levels):
                levels.append([])
            bisect.insort(levels[height], key)
            above = _flat(levels[height + 1 :])
            node = [
                other
                for other in levels[height]
                if not any(min(key, other) < bound < max(key, other) for bound in above)
            ]
            if len(node) < 3:
                break
            levels[height].remove(key := node[1])

    def show(members: list[int], height: int) -> str:
        parts = []
        for own, group in itertools.groupby(members, levels[height].__contains__):
            run = list(group)
            parts += list(map(str, run)) if own else [show(run, height - 1)]
        return f"({' '.join(parts)})"

    return Prints(show(sorted(keys), len(levels) - 1) if keys else "()")


@task(
    "radix-build",
    tier=5,
    description="""
        ( addr u -- ) The string holds 0 to 8 words of 1 to 6 letters from a to z, in any order and
        perhaps repeated, with one space between neighbours. Print their radix tree: the trie in
        which every node, other than the root, that has one child and ends no word is merged with
        that child. A node prints as its letters, then "." if a word ends there, then, if it has
        children, those in alphabetical order, separated by "," and enclosed in "(" and ")". The
        root has no letters. Print no newline.
    """,
    reference="""
        create nodes 49 4 * cells allot  \\ letter, ends a word, first child, next sibling
        0 value unused-node
        : ends ( node -- addr ) cell+ ;
        : children ( node -- addr ) 2 cells + ;
        : sibling ( node -- addr ) 3 cells + ;
        : fresh ( letter -- node )
          unused-node dup 4 cells + to unused-node dup 4 cells erase tuck ! ;
        : letter-after ( link -- letter ) @ dup if @ else drop 256 then ;
        : descend { node letter -- child }
          node children begin dup letter-after letter < while @ sibling repeat { link }
          link letter-after letter <> if letter fresh link @ over sibling ! link ! then
          link @ ;
        : merges? ( node -- flag )
          dup ends @ if drop false else children @ sibling @ 0= then ;
        : .children ( node -- )
          children @ ?dup 0= if exit then
          ." (" begin
            dup begin dup @ emit dup merges? while children @ repeat
            dup ends @ if ." ." then recurse
            sibling @ ?dup
          while ." ," repeat ." )" ;
        : radix-build ( addr u -- )
          nodes to unused-node 0 fresh drop
          nodes -rot bounds ?do
            i c@ bl = if ends on nodes else i c@ descend then
          loop ends on
          nodes .children ;
    """,
    examples=["team tea ten to", "b a b", "forth"],
    edges=["", "a aa aaa", "zz z", " ".join(letter * 6 for letter in "hgfedcba")],
    inputs=lambda r: " ".join(r.text(1, 5, "aab") for _ in range(r.between(2, 7))),
)
def radix_build(text: str) -> Prints:
    def children(words: list[str]) -> str:
        shown = []
        for _, grouped in itertools.groupby(words, lambda word: word[0]):
            group = list(grouped)
            size = max(i for i in range(len(group[0]) + 1) if group[-1].startswith(group[0][:i]))
            rest = [word[size:] for word in group if len(word) > size]
            shown.append(group[0][:size] + "." * (len(rest) < len(group)) + children(rest))
        return f"({','.join(shown)})" if shown else ""

    return Prints(children(sorted(set(text.split()))))
