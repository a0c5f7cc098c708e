"""What is known while a definition is compiled: control flow, and which locals are visible.

As in gforth, control-flow items are cells on the data stack, so programs can reorder them. A local
is visible wherever every path has passed its definition, and is dropped where paths join.
"""

from typing import TYPE_CHECKING, NamedTuple, NoReturn

from pyforth.vm.cells import CELL
from pyforth.vm.dictionary import Word
from pyforth.vm.errors import ABORT_MESSAGE, STACK_UNDERFLOW, UNSTRUCTURED, Throw
from pyforth.vm.instructions import BRANCH, EXIT, locals_drop
from pyforth.vm.op import Op

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

COLON, LIVE_ORIG, DEAD_ORIG, DEST, DO_DEST, SCOPE = range(0x5000, 0x5006)
"""The tags of control-flow items. No stray number on the stack is likely to pass for one."""
_SCOPE_BYTES = 200
_EXPECTED = {
    COLON: b"unstructured ",
    LIVE_ORIG: b"expected orig ",
    DEST: b"expected dest ",
    DO_DEST: b"expected do-dest ",
    SCOPE: b"expected scope ",
}


class Local(NamedTuple):
    name: bytes
    """In lower case."""
    flavour: bytes
    """As it is declared: `w:`, `f:`, `w^` and so on."""
    stack: str
    """ "L" or "G"."""
    position: int
    """How many items of this definition lie under it on that stack."""
    size: int
    site: int
    """The address where it is defined, which tells it from a namesake on another path."""


Scope = tuple[Local, ...]


class Compiler:
    __slots__ = (
        "captured",
        "cases",
        "colon",
        "dead",
        "leaves",
        "open_items",
        "outer",
        "scope",
        "scopes",
        "strided",
        "visible",
    )

    def __init__(self) -> None:
        self.colon: Word | None = None
        """The definition being compiled."""
        self.scope: Scope = ()
        self.visible: dict[bytes, Local] = {}
        self.scopes: dict[tuple[int, int], Scope] = {}
        """The locals at each control-flow item that has any, by address and tag."""
        self.dead = False
        """No path leads here."""
        self.leaves: list[tuple[int, int]] = []
        """The branches that wait for the end of a counted loop."""
        self.outer: tuple[Compiler, Word | None] | None = None
        """The definition that a quotation has interrupted, and the latest word then."""
        self.captured: tuple[int, int] | None = None
        """How many cells and floats this quotation takes along, if it is a closure."""
        self.strided: frozenset[int] = frozenset()
        """Where the loops over arrays start."""
        self.open_items = 0
        """Control-flow items made and not yet used. 0.7.9 checks this count at `;`."""
        self.cases: tuple[int, ...] = ()
        """The depth of the data stack under each open `case`."""

    def copy_to(self, twin: "Compiler") -> "Compiler":
        twin.colon, twin.dead, twin.leaves = self.colon, self.dead, self.leaves[:]
        twin.scope, twin.visible, twin.scopes = self.scope, self.visible, self.scopes.copy()
        twin.outer = self.outer and (self.outer[0].copy_to(Compiler()), self.outer[1])
        twin.captured, twin.strided, twin.cases = self.captured, self.strided, self.cases
        twin.open_items = self.open_items
        return twin

    def nesting(self) -> int:
        return 1 + self.outer[0].nesting() if self.outer else 0

    def see(self, scope: Scope) -> None:
        if scope is not self.scope:
            self.scope = scope
            self.visible = {local.name: local for local in scope}


def height(scope: Scope, stack: str) -> int:
    """How many items these locals take on one of the two locals stacks."""
    return next((x.position + x.size for x in reversed(scope) if x.stack == stack), 0)


def push_item(vm: "Machine", address: int, tag: int) -> None:
    compiler = vm.compiler
    vm.charge(4)
    if compiler.scope or compiler.scopes:
        vm.memory.require(len(compiler.scopes) * (_SCOPE_BYTES + CELL * len(compiler.scope)))
        compiler.scopes[address, tag] = compiler.scope
    vm.push(*(0, 0, address, tag)[-vm.dialect.control_cells :])
    compiler.open_items += 1


def abort_with(vm: "Machine", message: bytes) -> NoReturn:
    vm.notes["exception", ABORT_MESSAGE] = message
    raise Throw(ABORT_MESSAGE)


def check_item(vm: "Machine", *tags: int) -> None:
    """Complain as gforth does, unless the top control-flow item has one of these tags."""
    if vm.s and vm.s[-1] not in tags:
        if tags[0] == COLON and vm.dialect.counts_control_items:
            raise Throw(UNSTRUCTURED)
        abort_with(vm, _EXPECTED[tags[0]])
    if len(vm.s) < vm.dialect.control_cells:
        raise Throw(STACK_UNDERFLOW)


def pop_item(vm: "Machine", *tags: int) -> tuple[int, int]:
    """The address and tag of the top control-flow item, which must have one of these tags."""
    check_item(vm, *tags)
    address, tag = vm.s[-2:]
    del vm.s[-vm.dialect.control_cells :]
    vm.compiler.open_items -= 1
    return address, tag


def branch_forward(vm: "Machine", op: Op) -> None:
    """Lay down a branch whose target is to come, and push its orig."""
    push_item(vm, vm.dictionary.here, DEAD_ORIG if vm.compiler.dead else LIVE_ORIG)
    vm.dictionary.emit(op, 0)
    if op is BRANCH:
        vm.compiler.dead = True


def resolve(vm: "Machine", address: int, tag: int) -> None:
    """Make the branch at `address` lead here."""
    compiler, dictionary = vm.compiler, vm.dictionary
    theirs = compiler.scopes.get((address, tag), ())
    if tag == DEAD_ORIG:
        patch(vm, address)
    elif compiler.dead:
        compiler.dead = False
        compiler.see(theirs)
        patch(vm, address)
    else:
        shared = _shared(vm, compiler.scope, theirs)
        drop_locals(vm, compiler.scope, shared)
        compiler.see(shared)
        if len(theirs) == len(shared):
            patch(vm, address)
            return
        over = dictionary.here
        dictionary.emit(BRANCH, 0)
        patch(vm, address)
        drop_locals(vm, theirs, shared)
        patch(vm, over)


def mark(vm: "Machine", tag: int) -> None:
    """Push a dest for this place."""
    compiler = vm.compiler
    if compiler.dead:
        # Only a later branch can lead here. Like gforth, guess that it comes by the last orig.
        size = vm.dialect.control_cells
        if len(vm.s) >= size and vm.s[-1] == LIVE_ORIG:
            compiler.see(compiler.scopes.get((vm.s[-2], LIVE_ORIG), ()))
        compiler.dead = False
    push_item(vm, vm.dictionary.here, tag)


def branch_back(vm: "Machine", op: Op, address: int, tag: int) -> None:
    compiler, dictionary = vm.compiler, vm.dictionary
    shared = _shared(vm, compiler.scope, compiler.scopes.get((address, tag), ()))
    if op is BRANCH or len(shared) == len(compiler.scope):
        drop_locals(vm, compiler.scope, shared)
        dictionary.emit(op, address)
        compiler.dead |= op is BRANCH
        return
    # The locals of the loop's body stay on the way out, and go on the way back.
    dictionary.emit(op, dictionary.here + op.size + BRANCH.size)
    out = dictionary.here
    dictionary.emit(BRANCH, 0)
    drop_locals(vm, compiler.scope, shared)
    dictionary.emit(BRANCH, address)
    patch(vm, out)


def compile_exit(vm: "Machine") -> None:
    drop_locals(vm, vm.compiler.scope, ())
    vm.emit(EXIT)
    vm.compiler.dead = True


def drop_locals(vm: "Machine", scope: Scope, kept: Scope) -> None:
    if len(scope) > len(kept):
        vm.charge(4 + len(scope))
        for stack in "LG":
            count = height(scope, stack) - height(kept, stack)
            while count > 0:
                vm.dictionary.emit(locals_drop(stack, min(count, 64)))
                count -= 64


def patch(vm: "Machine", address: int) -> None:
    """Point the branch at `address` here."""
    vm.code_changed(address)
    code = vm.dictionary.code
    if address not in code or not (code[address][3].when or code[address][3].name == "(try)"):
        raise Throw(UNSTRUCTURED)
    handler, _, following, op = code[address]
    code[address] = (handler, vm.dictionary.here, following, op)


def _shared(vm: "Machine", ours: Scope, theirs: Scope) -> Scope:
    if ours is theirs:
        return ours
    vm.charge(len(ours))
    pairs = enumerate(zip(ours, theirs, strict=False))
    return ours[: next((i for i, (a, b) in pairs if a != b), min(len(ours), len(theirs)))]
