"""Reading and assigning locals, values and deferred words."""

from typing import Any

from pyforth.outer.registry import builtin
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL
from pyforth.vm.compiler import Local, height
from pyforth.vm.dictionary import COMPILED_IS
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import (
    APPLY,
    LITERAL,
    TO_FLOAT_LOCALS,
    TO_LOCALS,
    local_fetch,
    local_store,
)
from pyforth.vm.machine import Machine, standing_in_for
from pyforth.vm.memory import LOCALS_WINDOW

_STORES = {"value": "!", "defer": "!", "2value": "2!", "fvalue": "f!"}
_ADDS = {"value": "+!", "2value": "2+!", "fvalue": "f+!"}
_ADDRESSES = dict.fromkeys(_ADDS, "noop")
_OPERATIONS = {
    "to": _STORES,
    "is": _STORES,
    "+to": _ADDS,
    "action-of": {"defer": "@"},
    "addr": _ADDRESSES,
}
_HOOKS = {b"outfile-id", b"infile-id", b"emit", b"type", b"key", b"key?"}
"""Values and deferred words in gforth, but fixed here."""
_NEAR = 48
"""Locals deeper than this are reached by a slower instruction, not by one made for the depth."""
_LOCAL_STORES = {b"w^": "!", b"f^": "f!", b"d^": "2!", b"c^": "c!"}
_LOCAL_ADDS = {b"f:": "f+", b"d:": "d+"}
_LOCAL_LITERALS = {b"f:": "fliteral", b"d:": "2literal", b"xt:": "compile,"}


def compile_builtins(vm: Machine, names: str) -> None:
    for name in names.split():
        vm.compile_word(builtin(name))


def local_address(vm: Machine, depth: int) -> None:
    """Push the address of a local. It is kept apart from `l`, which only reserves its place."""
    vm.memory.window(LOCALS_WINDOW, 0)
    vm.push((LOCALS_WINDOW << 32) + CELL * (len(vm.l) - 1 - depth))


def _depth(vm: Machine, local: Local) -> int:
    vm.charge(len(vm.compiler.scope) >> 3)
    return height(vm.compiler.scope, local.stack) - 1 - local.position


def _fetch(vm: Machine, local: Local) -> None:
    depth = _depth(vm, local)
    if local.flavour.endswith(b"^"):
        vm.dictionary.emit(APPLY, (local_address, depth))
        return
    for cell in range(local.size):
        if depth < _NEAR:
            vm.emit(local_fetch(local.stack, depth - cell), local.name)
        else:
            vm.emit(APPLY, (_fetch_far, (local.stack, depth - cell)))


def _far(vm: Machine, stack: str, depth: int) -> list[Any]:
    items: list[Any] = vm.l if stack == "L" else vm.g
    if depth >= len(items):
        raise Throw(errors.INVALID_ADDRESS)
    return items


def _fetch_far(vm: Machine, place: tuple[str, int]) -> None:
    (vm.push if place[0] == "L" else vm.push_float)(_far(vm, *place)[-1 - place[1]])


def _store_far(vm: Machine, place: tuple[str, int]) -> None:
    _far(vm, *place)[-1 - place[1]] = vm.pop() if place[0] == "L" else vm.pop_float()


def _add(vm: Machine, name: bytes, flavour: bytes, stack: str, size: int) -> Local:
    scope = vm.compiler.scope
    vm.charge(4 + len(scope))
    warnings.defining(vm, name, name if name.strip() and name in vm.compiler.visible else None)
    warnings.outside_definition(vm)
    local = Local(name, flavour, stack, height(scope, stack), size, vm.dictionary.here)
    vm.compiler.see((*scope, local))
    return local


def _reserve(vm: Machine, cells: int) -> None:
    if len(vm.l) + cells > vm.stack_room:
        raise Throw(errors.INVALID_ADDRESS)
    vm.charge(cells >> 3)
    vm.l += [0] * cells


def declare_buffer(vm: Machine, name: bytes, cells: int) -> Local:
    """Compile a local that pushes the address of this many cells."""
    if cells > vm.stack_room:
        raise Throw(errors.INVALID_ADDRESS)
    vm.emit(APPLY, (_reserve, cells))
    return _add(vm, name, b"w^", "L", cells)


def declare_local(vm: Machine, name: bytes, flavour: bytes) -> None:
    """Compile code that moves the top of the stack to a new local."""
    size = 2 if flavour[:1] == b"d" else 1
    if flavour in _LOCAL_STORES:
        _fetch(vm, declare_buffer(vm, name, size))
        compile_builtins(vm, _LOCAL_STORES[flavour])
        return
    if flavour == b"c:":
        vm.emit(LITERAL, 0xFF)
    compile_builtins(vm, {b"c:": "and", b"d:": "swap"}.get(flavour, ""))
    for _ in range(size):
        vm.emit(TO_FLOAT_LOCALS if flavour == b"f:" else TO_LOCALS, name)
    _add(vm, name, flavour, "G" if flavour == b"f:" else "L", size)


def compile_local(vm: Machine, local: Local, postponed: bool = False) -> None:
    """Compile a use of a local. Postponed, it stands for the value it has at that time."""
    _fetch(vm, local)
    if postponed:
        compile_builtins(vm, _LOCAL_LITERALS.get(local.flavour, "literal"))
    elif local.flavour == b"xt:":
        compile_builtins(vm, "execute")


def access(vm: Machine, name: bytes, how: str) -> None:
    """Do, or compile, `to name`, `+to name` or `action-of name`."""
    if how == "is" and vm.compiling:
        standing_in_for(vm, COMPILED_IS)
    local = vm.compiler.visible.get(name.lower())
    if local and vm.compiling:
        _doubt_method(vm, how, deferred=local.flavour == b"xt:")
        _access_local(vm, local, "to" if how == "is" else how)
        return
    word = vm.require_word(name)
    if word.kind == "unsupported" or (word.name in _HOOKS and word.nt not in vm.dictionary.words):
        shown = word.name.decode()
        raise Halt("unsupported", f"gforth's {shown} cannot be changed in this sandbox", shown)
    operations = _OPERATIONS[how]
    if not vm.dialect.checks_deferred and how != "to" and word.nt in vm.dictionary.words:
        # 0.7.3 does not check that the word is a deferred one.
        _perform(vm, word.xt + vm.dialect.body_offset, operations["defer"])
        return
    if not vm.dialect.to_sets_deferred and word.kind == "defer":
        raise Throw(vm.dialect.not_assignable)
    if word.kind == "value:" and how in ("to", "+to"):
        _perform(vm, word.operand, "+ !" if how == "to" else "+ +!")
        return
    if word.kind not in operations:
        raise Throw(vm.dialect.not_assignable)
    _doubt_method(vm, how, deferred=word.kind == "defer")
    _perform(vm, word.operand, operations[word.kind])


def _doubt_method(vm: Machine, how: str, deferred: bool) -> None:
    if how == ("to" if deferred else "is"):
        warnings.doubt(vm, f"obsolescent access method: use {'is' if deferred else 'to'} here")


def _perform(vm: Machine, cell: int, names: str) -> None:
    """Do, or compile, a literal and then these primitives."""
    if vm.compiling:
        vm.emit(LITERAL, cell)
        compile_builtins(vm, names)
    else:
        vm.push(cell)
        for word in map(builtin, names.split()):
            word.op.run(vm, vm.s, word.operand, 0)


def _access_local(vm: Machine, local: Local, how: str) -> None:
    if local.flavour.endswith(b"^") or how == "addr":
        raise Throw(errors.INVALID_NAME)
    if how == "action-of" and not vm.dialect.action_of_locals:
        raise Throw(errors.CANNOT_TICK)
    if how != "to":
        _fetch(vm, local)
    if how == "action-of":
        return
    if how == "+to":
        compile_builtins(vm, _LOCAL_ADDS.get(local.flavour, "+"))
    if local.flavour == b"c:":
        vm.dictionary.emit(LITERAL, 0xFF)
        compile_builtins(vm, "and")
    for cell in reversed(range(local.size)):
        if (depth := _depth(vm, local) - cell) < _NEAR:
            vm.emit(local_store(local.stack, depth), local.name)
        else:
            vm.emit(APPLY, (_store_far, (local.stack, depth)))
