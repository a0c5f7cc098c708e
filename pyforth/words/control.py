"""Conditionals and loops. All are built from `ahead`, `if`, `then`, `begin` and `cs-roll`."""

from pyforth.outer.registry import WordSet, nameless
from pyforth.outer.variables import compile_builtins, compile_local, declare_local
from pyforth.vm import errors, instructions
from pyforth.vm.compiler import (
    DEAD_ORIG,
    DEST,
    DO_DEST,
    LIVE_ORIG,
    SCOPE,
    abort_with,
    branch_back,
    branch_forward,
    compile_exit,
    drop_locals,
    mark,
    pop_item,
    resolve,
)
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, BRANCH, BRANCH_IF_ZERO, EXECUTE, EXIT, enter, native
from pyforth.vm.machine import Machine
from pyforth.vm.op import WRAPS, Op

words = WordSet("control")

_ORIG = (LIVE_ORIG, DEAD_ORIG)
_DEEPEST_CASE = 64


def _item_slice(vm: Machine, index: int) -> slice:
    size = vm.dialect.control_cells
    start = len(vm.s) - size * (index + 1)
    if index < 0 or start + size <= 0:
        raise Throw(errors.STACK_UNDERFLOW)
    if start < 0 or vm.s[start + size - 1] not in (*_ORIG, DEST, DO_DEST, SCOPE):
        abort_with(vm, b"expected control flow stack item")
    return slice(start, start + size)


def _require_non_orig(vm: Machine, index: int) -> None:
    """0.7.3 refuses to copy an orig, which its `loop` notices before anything else."""
    top = len(vm.s) - 1 - vm.dialect.control_cells * index
    if (
        not vm.dialect.copies_origs
        and 0 <= top < len(vm.s)
        and vm.s[top] not in (DEST, DO_DEST, SCOPE)
    ):
        abort_with(vm, b"expected dest, do-dest or scope")


def _pick_item(vm: Machine, index: int) -> None:
    _require_non_orig(vm, index)
    vm.push(*vm.s[_item_slice(vm, index)])
    vm.compiler.open_items += 1


def roll_items(vm: Machine, index: int) -> None:
    where = _item_slice(vm, index)
    vm.s += vm.s[where]
    del vm.s[where]


@words.word("cs-roll", "( itemu ... item0 u -- ... item0 itemu )")
def cs_roll(vm: Machine) -> None:
    """Move control-flow item u to the top, to build a control structure of your own."""
    roll_items(vm, vm.pop())


@words.word("cs-pick", "( itemu ... item0 u -- itemu ... item0 itemu )")
def cs_pick(vm: Machine) -> None:
    """Copy control-flow item u to the top."""
    _pick_item(vm, vm.pop())


@words.word("cs-drop", "( item -- )")
def cs_drop(vm: Machine) -> None:
    """Discard the top control-flow item."""
    del vm.s[_item_slice(vm, 0)]
    vm.compiler.open_items -= 1


@words.immediate("but", "( -- )")
def but(vm: Machine) -> None:
    """Exchange the two innermost open control structures."""
    roll_items(vm, 1)


@words.immediate("yet", "( -- )")
def yet(vm: Machine) -> None:
    """Duplicate the innermost begin, so that two branches can go back to it."""
    _pick_item(vm, 0)


@words.immediate("ahead", "( -- )")
def ahead(vm: Machine) -> None:
    """Jump forward to the matching then, always."""
    branch_forward(vm, BRANCH)


@words.immediate("if", "( flag -- )")
def if_(vm: Machine) -> None:
    """Conditional: run the code up to else or then only if the flag is not zero."""
    branch_forward(vm, BRANCH_IF_ZERO)


@words.immediate("?dup-if", "( x -- x | )")
def dup_if(vm: Machine) -> None:
    """The same as ?dup if."""
    compile_builtins(vm, "?dup")
    if_(vm)


@words.immediate("?dup-0=-if", "( x -- | x )")
def dup_zero_if(vm: Machine) -> None:
    """The same as ?dup 0= if."""
    compile_builtins(vm, "?dup 0=")
    if_(vm)


@words.immediate("then endif", "( -- )")
def then(vm: Machine) -> None:
    """End an if. Both branches go on from here."""
    resolve(vm, *pop_item(vm, *_ORIG))


@words.immediate("else", "( -- )")
def else_(vm: Machine) -> None:
    """Start the part of an if that runs when the flag is zero."""
    ahead(vm)
    roll_items(vm, 1)
    then(vm)


@words.immediate("begin", "( -- )")
def begin(vm: Machine) -> None:
    """Start an indefinite loop: begin until, begin while repeat, or begin again."""
    mark(vm, DEST)


@words.immediate("again", "( -- )")
def again(vm: Machine) -> None:
    """Go back to begin, always: an endless loop, unless exit leaves it."""
    branch_back(vm, BRANCH, *pop_item(vm, DEST))


@words.immediate("until", "( flag -- )")
def until(vm: Machine) -> None:
    """Go back to begin if the flag is zero. The loop runs at least once."""
    branch_back(vm, BRANCH_IF_ZERO, *pop_item(vm, DEST))


@words.immediate("while", "( flag -- )")
def while_(vm: Machine) -> None:
    """In begin while repeat: leave the loop if the flag is zero."""
    if_(vm)
    roll_items(vm, 1)


@words.immediate("repeat", "( -- )")
def repeat(vm: Machine) -> None:
    """End a begin while loop: go back to begin."""
    again(vm)
    then(vm)


@words.immediate("exit", "( -- )")
def exit_(vm: Machine) -> None:
    """Return from the definition at once. Inside a do loop, unloop must come first."""
    compile_exit(vm)


@words.immediate("?exit", "( flag -- )")
def exit_if(vm: Machine) -> None:
    """Return from the definition if the flag is not zero."""
    if_(vm)
    compile_exit(vm)
    then(vm)


words.op(";s", "( R: addr -- )", "Return, as the code that ; compiles does.", EXIT)
words.op("execute", "( xt -- )", "Run the word whose execution token is on the stack.", EXECUTE)


@native("perform")
def _PERFORM(vm: Machine, s: list[int], _: None, following: int) -> int:
    return enter(vm, vm.memory.fetch(vm.pop()), following)


@native("execute-;s")
def _TAIL_EXECUTE(vm: Machine, s: list[int], _: None, following: int) -> int:
    return enter(vm, vm.pop(), EXIT.run(vm, s, None, following))


@words.immediate("execute-exit", "( xt -- )")
def execute_exit(vm: Machine) -> None:
    """Return from the definition, and execute xt in its place: a tail call."""
    drop_locals(vm, vm.compiler.scope, ())
    vm.emit(_TAIL_EXECUTE)
    vm.compiler.dead = True


words.op("perform", "( addr -- )", "Execute the token that is stored at an address.", _PERFORM)


@words.immediate("recurse", "( -- )")
def recurse(vm: Machine) -> None:
    """Call the word being defined, for recursion. Its own name is not visible until ; ends it."""
    if vm.compiler.colon is None:
        raise Throw(errors.INVALID_ADDRESS)
    vm.compile_word(vm.compiler.colon)


# Case. Programs can see what lies on top of the open branches: their count in 0.7.3, and in 0.7.9
# a dest for the start of the case.


def _take_count(vm: Machine) -> int:
    return 0 if vm.dialect.case_is_loop else vm.pop()


def _put_count(vm: Machine, count: int) -> None:
    if not vm.dialect.case_is_loop:
        vm.push(count)


@words.immediate("case", "( x -- x )")
def case(vm: Machine) -> None:
    """Start a switch on a value: case 1 of ... endof 2 of ... endof default endcase."""
    if vm.dialect.case_is_loop:
        vm.compiler.cases = (*vm.compiler.cases[-_DEEPEST_CASE:], len(vm.s))
        begin(vm)
    _put_count(vm, 0)


@words.immediate("of", "( x1 x2 -- | x1 )")
def of(vm: Machine) -> None:
    """If x1 equals x2, drop both and run up to endof; otherwise keep x1 and skip past endof."""
    count = _take_count(vm)
    compile_builtins(vm, "over =")
    if_(vm)
    compile_builtins(vm, "drop")
    _put_count(vm, min(count, vm.stack_room) + 1)


@words.immediate("?of", "( flag -- )")
def of_flag(vm: Machine) -> None:
    """Inside case: run up to endof if the flag is not zero."""
    if_(vm)


@words.immediate("endof", "( -- )")
def endof(vm: Machine) -> None:
    """End a branch of a case, and jump past endcase."""
    count = _take_count(vm)
    else_(vm)
    if vm.dialect.case_is_loop:
        roll_items(vm, 1)
    _put_count(vm, count)


@words.immediate("contof", "( -- )")
def contof(vm: Machine) -> None:
    """End a branch of a case, and go back to case, which makes it a loop."""
    _pick_item(vm, 1)
    repeat(vm)


def _close_case(vm: Machine) -> None:
    if vm.dialect.case_is_loop:
        cases = vm.compiler.cases or (0,)
        vm.compiler.cases = cases[:-1]
        while len(vm.s) > cases[-1]:
            then(vm)
    else:
        for _ in range(vm.pop()):
            then(vm)


@words.immediate("endcase", "( x -- )")
def endcase(vm: Machine) -> None:
    """End a case. If no branch matched, drop the selector, which must then be on top."""
    compile_builtins(vm, "drop")
    if vm.dialect.case_is_loop:
        cs_drop(vm)
    _close_case(vm)


@words.immediate("next-case", "( -- )")
def next_case(vm: Machine) -> None:
    """End a case by going back to its start when no branch matched."""
    again(vm)
    _close_case(vm)


# Counted loops keep the limit and the index on the return stack.

_LOOP_WORDS = {
    "i": ("( -- n ) ( R: n -- n )", "The index, or counter, of the innermost do loop."),
    "i'": ("( -- n ) ( R: n x -- n x )", "The limit of the innermost do loop."),
    "j": ("( -- n ) ( R: n x1 x2 -- n x1 x2 )", "The index of the next outer of nested loops."),
    "k": ("( -- n ) ( R: n a b c e -- n a b c e )", "The index of the third loop from inside."),
    "unloop": ("( R: limit index -- )", "Discard the innermost do loop, before an exit."),
}
for _name, (_effect, _doc) in _LOOP_WORDS.items():
    words.primitive(_name, _effect, "", _doc)
words.primitive(
    "delta-i",
    "( -- n ) ( R: limit index -- limit index )",
    "n = limit - index",
    "The limit of the innermost loop less its index.",
    ring=WRAPS,
)
words.primitive(
    "array>mem",
    "( count size -- bytes size )",
    "bytes = count * size",
    "Turn an array's count and element size into what mem+do and mem-do take.",
    ring=WRAPS,
)


def _open_loop(vm: Machine, op: Op) -> None:
    if op.when:
        branch_forward(vm, op)
        vm.compiler.leaves.append(pop_item(vm, *_ORIG))
    else:
        vm.emit(op)
    mark(vm, DO_DEST)


def _declare(names: str, effect: str, doc: str, *operand: object) -> None:
    words.declare(names, effect, doc, nameless(APPLY, operand, names, immediate=True))


_INCLUSIVE = instructions.loop_entry("(-[do)", "n2 < n1")
_U_INCLUSIVE = instructions.loop_entry("(u-[do)", "u2 < u1", "u")
for _name, _op, _doc in (
    (
        "do",
        instructions.DO,
        "Start a counted loop from start up to limit-1. It runs at least once.",
    ),
    ("?do", instructions.QUESTION_DO, "Like do, but skip the loop if start equals limit."),
    ("+do", instructions.PLUS_DO, "Like do, but skip the loop unless start is below limit."),
    ("u+do", instructions.U_PLUS_DO, "Like +do, comparing unsigned."),
    ("-do", instructions.MINUS_DO, "Count down with -loop, if start is above limit."),
    ("u-do", instructions.U_MINUS_DO, "Like -do, comparing unsigned."),
    ("-[do", _INCLUSIVE, "Count down to the limit itself with a negative +loop, if not below it."),
    ("u-[do", _U_INCLUSIVE, "Like -[do, comparing unsigned."),
):
    _declare(_name, "( limit start -- )", _doc, _open_loop, _op)
_declare(
    "for", "( n -- )", "Loop with i from n down to 0, up to next.", _open_loop, instructions.FOR
)

_STRIDE = b" stride"


def _open_array_loop(vm: Machine, downwards: bool) -> None:
    compile_builtins(vm, "dup negate" if downwards else "")
    declare_local(vm, _STRIDE, b"w:")
    compile_builtins(vm, "- over +" if downwards else "bounds")
    _open_loop(vm, _U_INCLUSIVE if downwards else instructions.U_PLUS_DO)
    vm.compiler.strided |= {vm.dictionary.here}


_ARRAY = "( addr bytes stride -- )"
_declare("mem+do", _ARRAY, "Loop with i at each element of an array.", _open_array_loop, False)
_declare("mem-do", _ARRAY, "Loop over an array from its last element.", _open_array_loop, True)


def _resolve_leaves(vm: Machine, start: int) -> None:
    leaves = vm.compiler.leaves
    while leaves and leaves[-1][0] >= start - instructions.QUESTION_DO.size:
        resolve(vm, *leaves.pop())


def _close_loop(vm: Machine, op: Op) -> None:
    _require_non_orig(vm, 0)
    start, tag = pop_item(vm, DO_DEST)
    if start in vm.compiler.strided and op is instructions.LOOP:
        stride = next(x for x in reversed(vm.compiler.scopes[start, tag]) if x.name == _STRIDE)
        compile_local(vm, stride)
        op = instructions.PLUS_LOOP
    branch_back(vm, op, start, tag)
    _resolve_leaves(vm, start)
    compile_builtins(vm, "unloop")


for _name, _effect, _op, _doc in (
    ("loop", "( -- )", instructions.LOOP, "Add one to the index, and end the loop at its limit."),
    (
        "+loop",
        "( n -- )",
        instructions.PLUS_LOOP,
        "Step the index by n. The loop ends on crossing from limit-1 to limit, in either direction,"
        " so a loop that counts down includes its limit.",
    ),
    ("-loop", "( u -- )", instructions.MINUS_LOOP, "Step the index down by u, while above limit."),
    ("next", "( -- )", instructions.NEXT, "End a for loop."),
):
    _declare(_name, _effect, _doc, _close_loop, _op)


@words.immediate("leave", "( -- )")
def leave(vm: Machine) -> None:
    """Break out of the innermost do loop early."""
    ahead(vm)
    vm.compiler.leaves.append(pop_item(vm, *_ORIG))


@words.immediate("?leave", "( flag -- )")
def leave_if(vm: Machine) -> None:
    """Break out of the innermost do loop if the flag is not zero."""
    compile_builtins(vm, "0=")
    if_(vm)
    vm.compiler.leaves.append(pop_item(vm, *_ORIG))


@words.immediate("done", "( -- )")
def done(vm: Machine) -> None:
    """Make each leave since the innermost begin or do lead here."""
    _resolve_leaves(vm, pop_item(vm, DEST, DO_DEST)[0])
