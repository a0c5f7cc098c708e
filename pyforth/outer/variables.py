"""Reading and assigning locals, values and deferred words."""

from typing import Any

from pyforth.outer.registry import HOOKS, builtin
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL
from pyforth.vm.compiler import Local, height
from pyforth.vm.dictionary import COMPILED_IS, Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.floors import bottom
from pyforth.vm.instructions import (
    APPLY,
    LITERAL,
    TO_FLOAT_LOCALS,
    TO_LOCALS,
    Routine,
    local_fetch,
    local_store,
)
from pyforth.vm.machine import Machine, standing_in_for
from pyforth.vm.memory import CELL_LOCALS_WINDOW, FLOAT_LOCALS_WINDOW, LOCALS_WINDOW

ASSIGNMENTS = ("to", "+to", "action-of", "is", "addr")
"""In the order of a `to-table:`."""
_ACTIONS: dict[str, tuple[str | None, ...]] = {
    "value": ("!", "+!", None, "!", "noop"),
    "2value": ("2!", "2+!", None, "2!", "noop"),
    "fvalue": ("f!", "f+!", None, "f!", "noop"),
    "zvalue": ("z!", "z+!", None, "z!", "noop"),
    "$value": ("$!", "$+!", None, None, "noop"),
    "defer": ("!", None, "@", "!", None),
    "defer:": ("+ !", None, "+ @", "+ !", "+"),
    "value[]:": ("+ $[] !", "+ $[] +!", None, None, "+ $[]"),
    "$value[]:": ("+ $[]!", "+ $[]+!", None, None, "+ $[]"),
    **{
        f"{prefix}value:": (f"+ {width}!", f"+ {width}+!", None, None, "+")
        for width in ("", "c", "w", "l", "2", "f", "sf", "df", "z", "$")
        for prefix in ([width, f"s{width}"] if width in ("c", "w", "l") else [width])
    },
}
"""By kind of word, the built-ins that do each assignment, given an address or a field's offset."""
_FIXED = {b"infile-id", b"emit", b"type", b"key", b"key?"}
"""Values and deferred words in gforth, but fixed here."""
_NEAR = 48
"""Locals deeper than this are reached by a slower instruction, not by one made for the depth."""
LOCAL_STORES = {b"w^": "!", b"f^": "f!", b"d^": "2!", b"c^": "c!"}
_LOCAL_ADDS = {b"f:": "f+", b"d:": "d+"}
_LOCAL_LITERALS = {b"f:": "fliteral", b"d:": "2literal", b"xt:": "compile,"}


def compile_builtins(vm: Machine, names: str) -> None:
    for name in names.split():
        vm.compile_word(builtin(name))


def local_address(vm: Machine, depth: int) -> None:
    """Push the address of a local. It is kept apart from `l`, which only reserves its place."""
    vm.memory.window(LOCALS_WINDOW, 0)
    vm.push((LOCALS_WINDOW << 32) + CELL * (len(vm.l) - 1 - depth))


def stacked_local_address(vm: Machine, place: tuple[str, int]) -> None:
    """Push the address of an item of the "L" or "G" stack."""
    vm.expose_stacks()
    window = CELL_LOCALS_WINDOW if place[0] == "L" else FLOAT_LOCALS_WINDOW
    vm.push(bottom(window) - CELL * (len(_far(vm, *place)) - place[1]))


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
    if flavour in LOCAL_STORES:
        _fetch(vm, declare_buffer(vm, name, size))
        compile_builtins(vm, LOCAL_STORES[flavour])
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
        standing_in_for(vm, b"literal")
        compile_builtins(vm, _LOCAL_LITERALS.get(local.flavour, "literal"))
    elif local.flavour == b"xt:":
        compile_builtins(vm, "execute")


def access(vm: Machine, name: bytes, how: str) -> Routine | None:
    """Do, or compile, `to name` or another of the assignments."""
    _check_ban(vm, how)
    local = vm.compiler.visible.get(name.lower())
    if local and vm.compiling:
        _doubt_method(vm, how, deferred=local.flavour == b"xt:")
        _access_local(vm, local, "to" if how == "is" else how)
        return None
    return access_word(vm, vm.require_word(name), how)


def _check_ban(vm: Machine, how: str) -> None:
    if how == "is" and vm.compiling:
        standing_in_for(vm, COMPILED_IS)


def access_word(vm: Machine, word: Word, how: str) -> Routine | None:
    _check_ban(vm, how)
    if word.kind == "unsupported" or (word.name in _FIXED and word.nt not in vm.dictionary.words):
        shown = word.name.decode()
        raise Halt("unsupported", f"gforth's {shown} cannot be changed in this sandbox", shown)
    if to_class := vm.notes.get(("to", word.xt)):
        return _access_by_class(vm, word, how, to_class)
    kind, cell = word.kind, word.operand
    if not vm.dialect.checks_deferred and how != "to" and word.nt in vm.dictionary.words:
        kind, cell = "defer", word.xt + vm.dialect.body_offset
    elif kind == "defer" and how == "to" and not vm.dialect.to_sets_deferred:
        raise Throw(vm.dialect.not_assignable)
    action = _ACTIONS[kind][ASSIGNMENTS.index(how)] if kind in _ACTIONS else None
    if action is None:
        raise Throw(vm.dialect.not_assignable)
    if kind in ("value", "defer", "defer:"):
        _doubt_method(vm, how, deferred=kind != "value")
    if kind == "defer" and cell in HOOKS:
        HOOKS[cell](vm)
    _perform(vm, cell[0] if isinstance(cell, tuple) else cell, action)
    return None


def _access_by_class(vm: Machine, word: Word, how: str, to_class: int) -> Routine:
    """A `to-class:` holds a word that finds the address, and a table of what to do there."""
    fetch = vm.memory.fetch
    steps = fetch(to_class), fetch(fetch(to_class + CELL) + CELL * ASSIGNMENTS.index(how))
    if steps[1] == builtin("n/a").xt:
        raise Throw(errors.UNSUPPORTED_OPERATION)
    if vm.compiling:
        vm.emit(LITERAL, word.xt)
        for xt in steps:
            vm.compile_word(vm.dictionary.word_at(xt))
    else:
        vm.push(word.xt)
        for xt in steps:
            yield from call(vm, xt)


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
    if local.flavour.endswith(b"^"):
        raise Throw(errors.INVALID_NAME)
    if how == "addr":
        vm.emit(APPLY, (stacked_local_address, (local.stack, _depth(vm, local) + 1 - local.size)))
        return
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
