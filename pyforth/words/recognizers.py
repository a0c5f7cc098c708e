"""Recognizers, which turn a string into a translation, and sequences of them."""

from collections.abc import Callable, Iterator
from functools import partial

from pyforth.outer import recognizers
from pyforth.outer.recognizers import ARROWS, COMPLEX_LITERAL, perform
from pyforth.outer.registry import WordSet, builtin, from_function, nameless
from pyforth.outer.variables import ASSIGNMENTS
from pyforth.vm import errors
from pyforth.vm.dictionary import Word
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, DELEGATE, LITERAL, TWO_LITERALS, Routine
from pyforth.vm.machine import Machine, allowed, standing_in_for
from pyforth.vm.system import POINT_MAKES_DOUBLE
from pyforth.words.compiling import name_token
from pyforth.words.defining import deferred_cell
from pyforth.words.dynamic import assign, items_of, packed
from pyforth.words.hooks import use_hooks
from pyforth.words.search import list_name
from pyforth.words.translations import (
    OF_ASSIGNMENT,
    OF_CELL,
    OF_COMPLEX,
    OF_DOUBLE,
    OF_FLOAT,
    OF_LOCAL,
    OF_NAME,
    OF_OPENING,
    OF_VARIABLE,
)

words = WordSet("recognizers")

_MOST_NESTED = 16


def _push_translation(vm: Machine, word: Word | None) -> None:
    if word is None:
        vm.push(0)
    elif word.nt or word.kind == "banned":
        vm.push(name_token(vm, word), OF_NAME)
    elif word.op is LITERAL:
        vm.push(word.operand, OF_CELL)
    elif word.op is TWO_LITERALS:
        vm.push(*word.operand, OF_DOUBLE)
    else:
        for part in word.operand if word.op is COMPLEX_LITERAL else [word.operand]:
            vm.push_float(part)
        vm.push(OF_COMPLEX if word.op is COMPLEX_LITERAL else OF_FLOAT)


def _recognize_with(vm: Machine, recognizer: Callable[[Machine, bytes], Word | None]) -> None:
    name = vm.pop_string()
    vm.charge(4 + len(name))
    _push_translation(vm, recognizer(vm, name))


def _ticked(count: int) -> Callable[[Machine, bytes], Word | None]:
    return lambda vm, name: recognizers.tick(vm, name) if name[:2].count(b"`") == count else None


_EFFECT = "( addr u -- translation )"
for _name, _recognizer, _what in (
    ("none", lambda vm, name: None, "nothing"),
    ("scope", recognizers.scoped, "vocabulary:word"),
    ("number", recognizers.integer, "an integer or a character"),
    ("float", recognizers.real, "a float"),
    ("complex", recognizers.complex_number, "a complex number, as 1e+2ei"),
    ("tick", _ticked(1), "`word, an execution token"),
    ("dtick", _ticked(2), "``word, a name token"),
    ("body", recognizers.body, "<word>, the address of its data"),
):
    words.op(f"rec-{_name}", _EFFECT, f"Recognize {_what}.", APPLY, (_recognize_with, _recognizer))

words.value(".-is-dcell?", POINT_MAKES_DOUBLE, "While true, 1.5 is a double and not a float.")


def _local_index(vm: Machine, name: bytes) -> int | None:
    local = vm.compiler.visible.get(name.lower())
    vm.charge(len(vm.compiler.scope) >> 3)
    return None if local is None else vm.compiler.scope.index(local)


@words.word("rec-local", _EFFECT)
def recognize_local(vm: Machine) -> None:
    """Recognize a local."""
    index = _local_index(vm, vm.pop_string())
    vm.push(*((0,) if index is None else (index, OF_LOCAL)))


@words.word("rec-name", _EFFECT)
def recognize_name(vm: Machine) -> None:
    """Recognize a local, or a word of the search order."""
    name = vm.pop_string()
    if (index := _local_index(vm, name)) is None:
        _push_translation(vm, vm.dictionary.find(name))
    else:
        vm.push(index, OF_LOCAL)


@words.word("rec-string", _EFFECT)
def recognize_string(vm: Machine) -> None:
    """Recognize the start of a "string" literal."""
    address, size = vm.pop_many(2)
    if vm.read(address, size)[:1] == b'"':
        standing_in_for(vm, b's"')
        vm.push(address, size, OF_OPENING)
    else:
        vm.push(0)


@words.word("rec-env", _EFFECT)
def recognize_variable(vm: Machine) -> None:
    """Recognize ${NAME}, the value of an environment variable."""
    address, size = vm.pop_many(2)
    name = vm.read(address, size)
    vm.push(*((address + 2, size - 3, OF_VARIABLE) if name[:2] + name[-1:] == b"${}" else (0,)))


@words.word("rec-to", _EFFECT)
def recognize_assignment(vm: Machine) -> None:
    """Recognize ->name, +>name, '>name, @>name and =>name: to, +to, addr, action-of and is."""
    name, target = vm.pop_string(), None
    if name[:2] in ARROWS:
        target = _local_index(vm, name[2:])
        if target is None and (word := recognizers.find(vm, name[2:])):
            target = vm.dictionary.expose(word).xt
    vm.push(
        *((0,) if target is None else (ASSIGNMENTS.index(ARROWS[name[:2]]), target, OF_ASSIGNMENT))
    )


@words.word("rec-meta", _EFFECT)
def recognize_chosen(vm: Machine) -> Routine:
    """Recognize x?text as the recognizer rec-x does the text: float?1. is a float."""
    address, size = vm.pop_many(2)
    first, mark, rest = vm.read(address, size).partition(b"?")
    if mark and (word := vm.dictionary.find(b"rec-" + first)):
        vm.push(address + len(first) + 1, len(rest))
        yield from perform(vm, allowed(word))
    else:
        vm.push(0)


# Sequences


def _try_each(vm: Machine, sequence: Callable[[Machine], Iterator[Word | int]]) -> Routine:
    """A sequence holds recognizers, and word lists by their number."""
    address, size = vm.pop_many(2)
    for recognizer in sequence(vm):
        vm.charge(2)
        if isinstance(recognizer, int):
            _push_translation(vm, vm.dictionary.find_in(recognizer, vm.read(address, size)))
        else:
            vm.push(address, size)
            yield from perform(vm, recognizer)
        if token := vm.pop():
            vm.push(token)
            return
    vm.push(0)


def _fixed(names: str) -> Callable[[Machine], Routine]:
    return partial(_try_each, sequence=lambda vm: map(builtin, names.split()))


def _members(vm: Machine, stack: int) -> Iterator[Word | int]:
    dictionary = vm.dictionary
    for xt in reversed(items_of(vm, stack)):
        # The built-in recognizers are at work whether or not their names are banned.
        known = dictionary.builtins.by_token.get(xt)
        if known and known.name.decode() in _DEFAULT.split():
            yield known
        else:
            yield xt if xt in dictionary.lists else dictionary.word_at(xt)


def _make_sequence(vm: Machine, word: Word, recognizers: list[int]) -> None:
    operand = partial(_try_each, sequence=partial(_members, stack=word.xt))
    vm.dictionary.words[word.nt] = word = word._replace(operand=operand)
    vm.dictionary.reveal(word)
    vm.memory.store(word.xt, 0)
    assign(vm, word.xt, packed(recognizers))


_DEFAULT = "rec-name rec-scope rec-number rec-float rec-complex rec-prefix rec-meta"
_PREFIXED = "rec-string rec-env rec-to rec-body rec-dtick rec-tick"
_PREFIXES = (
    b"[ \":rec-string $:rec-env ':rec-to +:rec-to -:rec-to <:rec-body =:rec-to @:rec-to "
    b"`:( rec-dtick rec-tick ) ] "
)
words.op(
    "rec-prefix",
    _EFFECT,
    "Recognize the literals that their first character tells apart.",
    DELEGATE,
    _fixed(_PREFIXED),
)
_UNCHANGED = nameless(DELEGATE, _fixed(_DEFAULT))


def _open_sequence(vm: Machine) -> None:
    """Put a sequence that can be changed in the place of the built-in one."""
    use_hooks(vm)
    if _SYSTEM.get(vm.data) == _UNCHANGED.xt:
        word = vm.define_on_heap(DELEGATE, None, "sequence")
        _make_sequence(vm, word, [builtin(name).xt for name in reversed(_DEFAULT.split())])
        _SYSTEM.set(vm.data, word.xt)


_SYSTEM = words.deferred(
    "rec-forth",
    _EFFECT,
    _UNCHANGED,
    "The recognizer of the text interpreter: a deferred word that holds a sequence.",
    _open_sequence,
)


@words.word("rec-sequence:", '( xtu ... xt1 u "name" -- )')
def define_sequence(vm: Machine) -> None:
    """Define a recognizer that tries xt1 first, and then the others. Its body is a user stack."""
    members = vm.pop_many(vm.pop())
    word = vm.define(DELEGATE, "sequence", _fixed(""))
    vm.comma(0)
    _make_sequence(vm, word, members)
    vm.dictionary.latest = vm.dictionary.words[word.nt]


def _sequence_behind(vm: Machine, xt: int) -> int:
    word = vm.dictionary.word_at(xt)
    while word.kind == "defer":
        vm.charge(2)
        word = vm.dictionary.word_at(vm.memory.fetch(deferred_cell(vm, word)))
    if word.kind != "sequence":
        raise Throw(errors.UNSUPPORTED_OPERATION)
    return word.xt


@words.word("get-recs", "( xt -- xtu ... xt1 u )")
def get_members(vm: Machine) -> None:
    """The recognizers of a sequence. xt1 is tried first."""
    members = items_of(vm, _sequence_behind(vm, vm.pop()))
    vm.push(*members, len(members))


@words.word("set-recs", "( xtu ... xt1 u xt -- )")
def set_members(vm: Machine) -> None:
    """Replace the recognizers of a sequence."""
    assign(vm, _sequence_behind(vm, vm.pop()), packed(vm.pop_many(vm.pop())))


@words.word("forth-recognizer", "( -- xt )")
def system_sequence(vm: Machine) -> None:
    """The sequence that rec-forth holds."""
    _open_sequence(vm)
    vm.push(_SYSTEM.get(vm.data))


@words.word("get-recognizers", "( -- xtu ... xt1 u )")
def get_system_members(vm: Machine) -> None:
    """The recognizers of the text interpreter. xt1 is tried first."""
    system_sequence(vm)
    get_members(vm)


@words.word("set-recognizers", "( xtu ... xt1 u -- )")
def set_system_members(vm: Machine) -> None:
    """Replace the recognizers of the text interpreter."""
    system_sequence(vm)
    set_members(vm)


words.op("recognize", "( addr u xt -- translation )", "Run a recognizer.", builtin("execute").op)


def _print_sequence(vm: Machine, sequence: int, depth: int) -> None:
    for member in _members(vm, sequence):
        vm.charge(4)
        vm.print(list_name(vm, member) if isinstance(member, int) else member.name + b" ")
        if member == builtin("rec-name"):
            order = b"( %s) " % b"".join(list_name(vm, wid) for wid in vm.dictionary.order)
            vm.print(b"( rec-local search-order %s) " % order if vm.compiler.scope else order)
        elif member == builtin("rec-prefix"):
            vm.print(_PREFIXES)
        elif isinstance(member, Word) and member.kind == "sequence" and depth < _MOST_NESTED:
            vm.print(b"( ")
            _print_sequence(vm, member.xt, depth + 1)
            vm.print(b") ")


@words.word("recs", "( -- )")
def print_recognizers(vm: Machine) -> None:
    """Print the recognizers of the text interpreter, in the order in which they are tried."""
    _print_sequence(vm, _sequence_behind(vm, builtin("rec-forth").xt), 0)


def _filtered(vm: Machine, recognizer: Word, accepts: Callable[[], Routine]) -> Routine:
    cells, floats = max(len(vm.s) - 2, 0), len(vm.f)
    yield from perform(vm, recognizer)
    yield from accepts()
    if not vm.pop():
        del vm.s[cells:], vm.f[floats:]
        vm.push(0)


@words.word("rec-filter", "( addr u xt1 xt2 -- translation )")
def filter_translation(vm: Machine) -> Routine:
    """Run the recognizer xt2, and refuse unless xt1 ( translation -- translation flag ) agrees."""
    test, recognizer = map(vm.dictionary.word_at, vm.pop_many(2))
    yield from _filtered(vm, recognizer, lambda: perform(vm, test))


_IS_NAME = from_function(lambda vm: vm.push(-(vm.s[-1:] == [OF_NAME])))


@words.word("rec-forth-nt?", "( addr u -- nt | 0 )")
def find_by_recognizers(vm: Machine) -> Routine:
    """The word that the text interpreter takes a string for, or 0 if that is no word."""
    yield from _filtered(vm, builtin("rec-forth"), lambda: perform(vm, _IS_NAME))
    if not vm.pop():
        vm.push(0)
