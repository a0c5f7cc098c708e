"""Control flow made by moving return addresses: early exits, coroutines and continuations."""

import itertools
from collections import deque
from collections.abc import Iterator

from forth_env.tasks import bans
from forth_env.tasks.authoring import Category, Prints
from forth_env.tasks.catalogue.metaprogramming.write import dotted, spaced
from forth_env.tasks.draw import Draw

task = Category("forth-idioms")

_PLAIN_CALLER = "The caller has no locals, no open counted loop and nothing on the return stack."
_FRAMES = """
    : cons ( list x -- list' ) align here >r swap , , r> ;
    : detach ( mark -- frames ) \\ takes off the return stack down to mark
      r> swap 0 begin over rp@ <> while r> cons repeat nip swap >r ;
    : attach ( frames -- ) r> swap begin ?dup while dup cell+ @ >r @ repeat >r ;"""
_ITEMS = """
    : pack ( i*x depth -- list ) >r 0 begin depth 1- r@ > while swap cons repeat rdrop ;
    : unpack ( list -- i*x ) begin ?dup while dup cell+ @ swap @ repeat ;"""


@task(
    "?return",
    tier=2,
    description=f"""( x flag -- x | ) If flag is not zero, make the word that called ?return return
    at once, leaving x. Otherwise drop x, and let it go on. ?return must be an ordinary word, which
    also works through `execute`. {_PLAIN_CALLER}""",
    reference=": ?return ( x flag -- x | ) if rdrop else drop then ;",
    examples=[(0, 5), (3, 0)],
    edges=[(0, 0), (-1, -1)],
    inputs=lambda r: (r.choice([0, 0, r.between(-50, 50)]), r.choice([0, r.between(-50, 50)])),
    snippet=": f 1 rot ?return 2 over ['] ?return execute 3 ; : try-it f 10 * ; try-it",
)
def maybe_return(a: int, b: int) -> tuple[int, int]:
    return b, 10 if a else 20 if b else 30


@task(
    "stash",
    tier=3,
    description="""( x1 ... xn n -- ) Put n >= 0 items away. Also define unstash ( -- x1 ... xn n ),
    which brings back the latest items that were put away, and their number. The two are used in
    matching pairs within one colon definition, as `>r` and `r>` are, and the pairs nest. Do it on
    the stacks alone.""",
    reference="""
    : stash ( x1 ... xn n -- )
      r> swap dup begin ?dup while 3 roll >r 1- repeat >r >r ;
    : unstash ( -- x1 ... xn n )
      r> r> dup begin ?dup while r> swap 2swap rot 1- repeat swap >r ;
    """,
    examples=[([1, 2, 3], [4]), ([], [5, 6])],
    edges=[([], []), (list(range(12)), [])],
    inputs=lambda r: (r.cells(0, 5), r.cells(0, 4)),
    snippet=lambda a, b: (
        f": try-it 7 {spaced([*a, len(a)])} stash {spaced([*b, len(b)])} stash 1+ unstash 9 unstash"
        " ; try-it"
    ),
    other_words=["unstash"],
    banned=bans.LOCALS + bans.MEMORY + "n>r nr>",
)
def stash(a: list[int], b: list[int]) -> tuple[int, ...]:
    return 8, *b, len(b), 9, *a, len(a)


def _handing_over(numbers: list[int]) -> str:
    return " hand-over ".join(f"{n} ." for n in numbers)


@task(
    "hand-over",
    tier=3,
    description="""( -- ) Let a word and its caller run as coroutines. When the called word executes
    hand-over, it is suspended and its caller goes on. When the caller executes hand-over, it is
    suspended and the called word goes on where it stopped, and so on in turn. When either of them
    ends while the other is suspended, the other goes on, and uses hand-over no more. Neither has
    locals, counted loops or anything on the return stack.""",
    reference=": hand-over ( -- ) 2r> swap 2>r ;",
    examples=[([1, 2], [3]), ([1, 2, 3], [4, 5, 6])],
    inputs=lambda r: (r.cells(n := r.between(2, 5), n, 0, 9), r.cells(n - 1, n, 10, 19)),
    snippet=lambda inner, outer: (
        f": inner {_handing_over(inner)} ; : outer inner {_handing_over(outer)} ;"
        " : try-it outer 99 . ; try-it"
    ),
)
def hand_over(inner: list[int], outer: list[int]) -> Prints:
    turns = itertools.chain.from_iterable(itertools.zip_longest(inner, outer))
    return Prints(dotted([*(n for n in turns if n is not None), 99]))


@task(
    "suspend-in",
    tier=3,
    description=f"""( addr -- ) Let a word go on where it stopped last time. Such a word starts with
    `addr resume-from`, where the cell at addr is its own and holds 0 at first. `addr suspend-in`
    makes it return at once; its next call then goes on from just after that point. After a
    call that reaches the word's end or an `exit`, the next one starts from the top. Define
    resume-from ( addr -- ) too. {_PLAIN_CALLER}""",
    reference="""
    : suspend-in ( addr -- ) r> swap ! ;
    : resume-from ( addr -- ) dup @ 0 rot ! ?dup if rdrop >r then ;
    """,
    examples=[([1, 2, 3], "aaaa"), ([5, 6], "abab")],
    edges=[([4], "aab")],
    inputs=lambda r: (r.cells(2, 4), r.text(4, 10, "aab")),
    snippet=lambda xs, calls: (
        f"create sa 0 , : wa sa resume-from {' sa suspend-in '.join(map(str, xs))} ;\n"
        "create sb 0 , : wb sb resume-from 0 begin sb suspend-in 100 again ;\n"
        + spaced(f"w{c}" for c in calls)
    ),
    other_words=["resume-from"],
)
def suspend_in(xs: list[int], calls: str) -> tuple[int, ...]:
    words = {"a": itertools.cycle(xs), "b": itertools.chain([0], itertools.repeat(100))}
    return tuple(next(words[c]) for c in calls)


@task(
    "on-exit",
    tier=4,
    description=f"""( x xt -- ) Arrange that when the word that called on-exit returns, at its end
    or through `exit`, x is pushed and xt executed. Several such requests run latest first, and a
    word may make them in a `begin` loop. No error is thrown meanwhile. {_PLAIN_CALLER}""",
    reference="""
    : run-rest ( addr -- ) >r ;
    : on-exit ( x xt -- ) r> -rot 2>r run-rest 2r> execute ;
    """,
    examples=[(2, 0, 5), (1, 1, 3)],
    edges=[(0, 0, 0), (0, 1, 1)],
    inputs=lambda r: (r.between(0, 5), r.between(0, 1), r.between(-9, 9)),
    snippet=lambda n, early, k: (
        f": inner {n} begin ?dup while dup ['] . on-exit 1- repeat {early} if 7 exit then"
        f" 2 ['] * on-exit 8 ;\n: try-it {k} ['] - on-exit inner 50 . ; try-it"
    ),
)
def on_exit(n: int, early: int, k: int) -> Prints:
    return Prints(dotted([*range(1, n + 1), 50]), (7 if early else 16) - k)


@task(
    "each-below",
    tier=4,
    description=f"""( n -- i ) Run the rest of the calling word n times, n >= 0, with 0, 1, ... n-1
    pushed in turn, and then return to that word's own caller. An `exit` ends one run. The data
    stack passes from each run to the next, with nothing of yours on it. The rest may use each-below
    again. It must be an ordinary word, which also works through `execute`. {_PLAIN_CALLER}""",
    reference="""
    : run-rest ( addr -- ) >r ;
    : each-below ( n -- i ) r> swap 0 ?do i swap dup >r run-rest r> loop drop ;
    """,
    examples=[(3, 1, 9), (2, 3, 1)],
    edges=[(0, 2, 9), (2, 0, 9)],
    inputs=lambda r: (r.between(1, 5), r.between(1, 4), r.between(0, 5)),
    snippet=lambda a, b, skipped: (
        f": f {a} each-below dup {skipped} = if drop exit then . {b} ['] each-below execute + ;\n"
        ": try-it 100 f negate ; try-it"
    ),
)
def each_below(a: int, b: int, skipped: int) -> Prints:
    runs = [i for i in range(a) if i != skipped]
    return Prints(dotted(runs), -100 - len(runs) * sum(range(b)))


@task(
    "guarded",
    tier=4,
    description="""( xt -- i*x 0 | n ) Build exceptions without the built-in ones. guarded executes
    xt ( -- i*x ) and pushes 0. Also define bail ( n -- ), which does nothing more if n is 0.
    Otherwise it abandons the innermost xt that is running under guarded, from any depth of calls
    and counted loops; all that xt had pushed is dropped, and that guarded leaves just n. The tests'
    words have no locals.""",
    reference="""
    variable frame
    : guarded ( xt -- i*x 0 | n )
      depth 1- >r frame @ >r rp@ frame !  execute  r> frame ! rdrop 0 ;
    : bail ( n -- )
      ?dup 0= if exit then
      frame @ rp! r> frame !  begin depth 1- r@ > while nip repeat rdrop ;
    """,
    examples=[(0, 0, 1), (5, 0, 2), (0, 7, 0)],
    edges=[(-1, -1, 0), (0, 0, 0)],
    inputs=lambda r: (r.choice([0, r.cell()]), r.choice([0, r.between(-9, 9)]), r.between(0, 4)),
    snippet=lambda a, b, n: (
        f": deep 2 0 do i {a} bail loop ; : inner {n} 0 ?do i loop deep ;\n"
        f": outer 8 ['] inner guarded dup . {b} bail 9 ; 5 ' outer guarded"
    ),
    other_words=["bail"],
    banned=bans.EXCEPTIONS,
)
def guarded(a: int, b: int, n: int) -> Prints:
    inner = [a] if a else [*range(n), 0, 1, 0]
    return Prints(f"{a} ", 5, *([b] if b else [8, *inner, 9, 0]))


Job = tuple[int, int, int]
"""A task's number, how many turns it takes, and on which of them it spawns a child."""


@task(
    "spawn-task",
    tier=5,
    description="""( x xt -- ) Build cooperative tasks. spawn-task puts a new task at the back of a
    queue; it will execute xt ( x -- ). Also define run-tasks ( -- ), which takes the task at the
    front and runs it, again and again until the queue is empty, and give-way ( -- ), with which a
    task goes to the back of the queue, later to go on where it stopped. A task may give way from
    nested calls and inside counted loops, with cells of its own on both stacks, at most 30 on each.
    It may spawn others. It has no locals. There are at most 8 tasks in all.""",
    reference=_FRAMES
    + _ITEMS
    + """
    create none 0 ,  create front none ,  create back none ,
    variable mark  variable bottom
    : enqueue ( items frames -- ) align here dup back @ ! back ! 0 , , , ;
    : spawn-task ( x xt -- ) depth 2 - pack 0 enqueue ;
    : give-way ( -- ) ['] noop bottom @ pack  mark @ detach enqueue ;
    : turn ( task -- ) rp@ mark !  cell+ 2@ >r unpack r> attach execute ;
    : run-tasks ( -- )
      depth bottom !  begin front @ @ while front @ @ dup front ! turn repeat ;
    """,
    examples=[[(1, 2, 9), (2, 3, 9)], [(1, 2, 0)]],
    edges=[[], [(n, 2, 1) for n in range(4)], [(1, 0, 0), (2, 4, 3)]],
    inputs=lambda r: [(n, r.between(0, 4), r.between(0, 4)) for n in range(1, r.between(2, 4))],
    snippet=lambda jobs: "\n".join(
        [
            ": step >r give-way r> 1+ ; : child dup . step . ;",
            *(
                f"{100 * n} :noname {turns} 0 ?do dup . i {at} = if dup negate ['] child spawn-task"
                " then i swap step + loop . ; spawn-task"
                for n, turns, at in jobs
            ),
            "7 run-tasks 5 ' child spawn-task run-tasks",
        ]
    ),
    other_words=["run-tasks", "give-way"],
)
def spawn_task(jobs: list[Job]) -> Prints:
    shown = []

    def job(x: int, turns: int, at: int) -> Iterator[bool]:
        for i in range(turns):
            shown.append(x)
            if i == at:
                queue.append(job(-x, 1, -1))
            yield True
            x += i + 1
        shown.append(x)

    queue = deque(job(100 * n, turns, at) for n, turns, at in jobs)
    while queue:
        if next(running := queue.popleft(), False):
            queue.append(running)
    return Prints(dotted([*shown, 5, 6]), 7)


@task(
    "any-of",
    tier=5,
    description="""( low high -- x ) Build backtracking. solutions ( xt -- n ) executes xt ( -- ) in
    every possible way, and counts the ways that reach its end. Within xt, any-of gives low, and
    later each number up to high in turn; insist ( flag -- ) rejects the present way if flag is
    zero, as any-of does if low > high. After a rejection, or xt's end, control goes back to the
    latest any-of that has numbers left, with both stacks as they were there, even if the word that
    called it has since returned. What ran before that any-of does not run again. xt has no locals,
    keeps at most 30 cells on each stack, and does not use solutions. Define all three.""",
    reference=_FRAMES
    + _ITEMS
    + """
    variable mark  variable bottom  variable choices  variable found
    : unwind ( i*x -- ) bottom @ pack drop ;
    : reject ( -- ) unwind mark @ rp! ;
    : insist ( flag -- ) 0= if reject then ;
    : any-of ( low high -- x )
      2dup <= insist 2>r bottom @ pack 2r> mark @ detach
      align here choices @ , choices ! , 2, , ;
    : take ( choice -- i*x x frames )
      >r r@ 4 cells + @ unpack  r@ 2 cells + 2@ over = if r@ @ choices ! then
      1 r@ 3 cells + +!  r> cell+ @ ;
    : go-on ( choice -- ) rp@ mark ! take attach ;
    : start ( xt -- ) rp@ mark ! execute 1 found +! ;
    : solutions ( xt -- n )
      0 choices !  0 found !  depth 1- bottom !
      start begin choices @ ?dup while go-on repeat found @ ;
    """,
    examples=[(1, 3, 1, 2), (0, 2, 2, 3)],
    edges=[(3, 2, 1, 1), (2, 2, 2, 1), (1, 2, 0, 1)],
    inputs=lambda r: (a := r.between(-2, 2), a + r.between(0, 3), r.between(1, 2), r.between(1, 4)),
    snippet=lambda low, high, rounds, divisor: (
        f": more 1 swap 2 + any-of ;\n: puzzle 10 {low} {high} any-of dup . +"
        f" {rounds} 0 ?do i more + loop dup {divisor} mod 0= insist . ;\n"
        "7 ' puzzle solutions ' noop solutions"
    ),
    other_words=["solutions", "insist"],
)
def any_of(low: int, high: int, rounds: int, divisor: int) -> Prints:
    shown, count = [], 0
    for x in range(low, high + 1):
        ways = itertools.product(*(range(1, i + 3) for i in range(rounds)))
        totals = [total for way in ways if (total := 10 + x + sum(way)) % divisor == 0]
        shown += [x, *totals]
        count += len(totals)
    return Prints(dotted(shown), 7, count, 1)


def _uses(r: Draw) -> tuple[int, int, int, int]:
    return r.between(-5, 5), r.between(0, 3), r.between(0, 2), r.between(1, 2)


@task(
    "capture",
    tier=5,
    description="""( xt -- ) Build delimited continuations from three words. delimit ( xt -- )
    executes xt. Within it, capture ( xt -- ) cuts off all that remains to be done up to the end of
    the innermost delimit, and makes it into a cell k. It then executes xt with k pushed, and when
    xt ends, so does that delimit. proceed ( k -- ) runs the part that was cut off, inside a delimit
    of its own, and returns. k may be used any number of times, also after its delimit has ended.
    k holds the calls, counted loops and return-stack cells, at most 30 cells, but not the data
    stack, which all the code shares. The tests' words have no locals, and capture 40 times at most.
    """,
    reference=_FRAMES
    + """
    variable mark
    : enter ( xt -- ) rp@ mark ! execute ;
    : delimit ( xt -- ) mark @ >r enter r> mark ! ;
    : capture ( xt -- ) mark @ detach swap execute ;
    : attach-frames ( k -- ) attach ;
    : proceed ( k -- ) ['] attach-frames delimit ;
    """,
    examples=[(1, 2, 1, 1), (4, 0, 2, 1)],
    edges=[(0, 3, 2, 2), (3, 1, 0, 2)],
    inputs=_uses,
    snippet=lambda x, uses, later, rounds: (
        f"variable k : handler dup k ! {uses} 0 ?do dup >r proceed r> loop drop 1+ ;\n"
        f": ask ['] handler capture ; : body {rounds} 0 do ask 2* i + loop dup . ;\n"
        f": try-it ['] body delimit dup . {later} 0 ?do k @ proceed loop ; {x} try-it"
    ),
    other_words=["delimit", "proceed"],
)
def capture(x: int, uses: int, later: int, rounds: int) -> Prints:
    shown, captured = [], []

    def body(x: int, i: int) -> int:
        if i == rounds:
            shown.append(x)
            return x
        captured.append(i)
        for _ in range(uses):
            x = body(2 * x + i, i + 1)
        return x + 1

    x = body(x, 0)
    shown.append(x)
    for _ in range(later):
        x = body(2 * x + captured[-1], captured[-1] + 1)
    return Prints(dotted(shown), x)
