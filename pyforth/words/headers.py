"""What kind of word a word is, and changing that after it has been defined."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import CELL
from pyforth.vm.dialect import recorded_names
from pyforth.vm.dictionary import Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Halt, Throw
from pyforth.vm.instructions import (
    APPLY,
    BRANCH,
    CALL,
    DEFER,
    DELEGATE,
    DOES,
    LITERAL,
    OFFSET,
    VALUE,
    Routine,
)
from pyforth.vm.machine import Machine
from pyforth.vm.op import Op
from pyforth.vm.system import register
from pyforth.words.colon import as_code, optimize_latest, start_nameless
from pyforth.words.compiling import pop_word

words = WordSet("compiling")

_CODE_FIELDS: dict[str, tuple[Op, tuple[str, ...]]] = {
    "docol:": (CALL, (":",)),
    "dovar:": (LITERAL, ("create", "variable", "2variable", "fvariable")),
    "docon:": (VALUE, ("constant",)),
    "dovalue:": (VALUE, ("value",)),
    "dodefer:": (DEFER, ("defer",)),
    "dodoes:": (DOES, ("does",)),
    "dofield:": (OFFSET, ("field",)),
}
_BY_ADDRESS = dict(zip(range(0x4000, 0x5000, CELL), _CODE_FIELDS.values(), strict=False))
_CODE_ADDRESSES = {kind: address for address, (_, kinds) in _BY_ADDRESS.items() for kind in kinds}

for _name, (_, _kinds) in _CODE_FIELDS.items():
    _doc = f"What >code-address gives for a word made by {_kinds[0]}."
    words.constant(_name, "( -- addr )", _CODE_ADDRESSES[_kinds[0]], _doc)
words.constant("threading-method", "( -- 0 )", 0, "0 says that code is direct threaded.")


def _latest(vm: Machine) -> Word:
    if vm.dictionary.latest is None:
        raise Throw(errors.INVALID_ADDRESS)
    return vm.dictionary.latest


def _own(vm: Machine, token: int) -> Word:
    """The built-in words are shared by all machines, so they never change."""
    word = vm.dictionary.word_at(token)
    if token not in vm.dictionary.words:
        shown = word.name.decode()
        raise Halt("unsupported", f"gforth's {shown} cannot be changed in this sandbox", shown)
    return word


def _amend(vm: Machine, word: Word, **fields: Any) -> None:
    latest, vm.dictionary.latest = vm.dictionary.latest, word
    vm.amend_latest(**fields)
    if latest and latest.nt != word.nt:
        vm.dictionary.latest = latest


def _body(vm: Machine, word: Word) -> int:
    return word.xt + vm.dialect.body_offset


@words.word("make-latest", "( nt -- )")
def make_latest(vm: Machine) -> None:
    """Make a word the one that immediate, does> and their like apply to."""
    vm.dictionary.latest = _own(vm, vm.pop())


def _set_latest(vm: Machine, token: int) -> None:
    vm.dictionary.latest = _own(vm, token) if token else None


words.constant(
    "last",
    "( -- addr )",
    register(lambda vm: vm.dictionary.latest.nt if vm.dictionary.latest else 0, _set_latest),
    "A variable with the name token of the word defined last.",
)


@words.word("obsolete?", "( nt -- flag )")
def is_obsolete(vm: Machine) -> None:
    """True for a built-in word that gforth means to drop."""
    word = pop_word(vm)
    flags = recorded_names(vm.dialect.name).get(word.name, b"")
    vm.push(-(b"o" in flags and word.nt not in vm.dictionary.words))


@words.word("reveal!", "( xt wid -- )")
def reveal_in(vm: Machine) -> None:
    """Make a word of the program's visible in a word list."""
    xt, wid = vm.pop_many(2)
    vm.dictionary.tables(wid)
    word = _own(vm, xt)._replace(wordlist=wid)
    vm.charge(8)
    vm.dictionary.weigh()
    if word.nt in vm.dictionary.shown:
        word = word._replace(nt=vm.allocator.allocate(2 * CELL))
    vm.dictionary.words[word.nt] = word
    vm.dictionary.reveal(word)


# Code fields


@words.word(">code-address", "( xt -- addr )")
def code_address(vm: Machine) -> None:
    """An address that tells what kind of word this is: compare it with docol: or dovar:."""
    word = pop_word(vm)
    vm.push(_CODE_ADDRESSES.get(word.kind, word.xt))


@words.word(">does-code", "( xt -- addr | 0 )")
def does_code(vm: Machine) -> None:
    """The address of the does> code of a word, or 0 if it has none."""
    word = pop_word(vm)
    vm.push(word.operand[1] if word.kind == "does" else 0)


@words.word(">definer", "( xt -- definer )")
def definer(vm: Machine) -> None:
    """A number that is the same for the words that one defining word has made."""
    word = pop_word(vm)
    vm.push(word.operand[1] if word.kind == "does" else _CODE_ADDRESSES.get(word.kind, word.xt))


def _set_definer(vm: Machine, word: Word, address: int) -> None:
    body = _body(vm, word)
    if address in _BY_ADDRESS:
        op, kinds = _BY_ADDRESS[address]
        operands = {OFFSET: vm.memory.fetch(body), DOES: (body, 0)}
        _amend(vm, word, op=op, operand=operands.get(op, body), kind=kinds[0], inline=None)
    else:
        if address not in vm.dictionary.code:
            address = as_code(vm, vm.dictionary.word_at(address))
        _amend(vm, word, op=DOES, operand=(body, address), kind="does", inline=None)


@words.word("definer! code-address! does-code!", "( definer xt -- )")
def set_definer(vm: Machine) -> None:
    """Make a word act on its data as others do, given their definer, code address or does> code."""
    address, xt = vm.pop_many(2)
    _set_definer(vm, _own(vm, xt), address)


@words.word("set-execute", "( addr -- )")
def set_execute(vm: Machine) -> None:
    """Make the latest word the kind that has this code address, such as docon:."""
    _set_definer(vm, _latest(vm), vm.pop())


@words.word("replace-word", "( xt1 xt2 -- )")
def replace_word(vm: Machine) -> None:
    """Make the colon definition xt2 do what xt1 does, in the words that use it already too."""
    new, old = vm.pop_many(2)
    target, word = as_code(vm, vm.dictionary.word_at(new)), _own(vm, old)
    if word.op is not CALL or word.operand not in vm.dictionary.code:
        raise Throw(errors.UNSUPPORTED_OPERATION)
    vm.code_changed(word.operand)
    following = vm.dictionary.instruction_at(word.operand)[2]
    vm.dictionary.code[word.operand] = (BRANCH.run, target, following, BRANCH)


# Words modelled on others


@words.word("create-from", '( nt "name" -- )')
def create_from(vm: Machine) -> None:
    """Define name to act as another word does, on data of its own. It is hidden until reveal."""
    model = pop_word(vm)
    word = vm.define(model.op, ":")
    operand, body = model.operand, _body(vm, word)
    if model.op is DOES:
        operand = (body, operand[1])
    elif operand == _body(vm, model):
        operand = body
    inherited = model._replace(name=word.name, nt=word.nt, xt=word.xt, wordlist=word.wordlist)
    vm.dictionary.record(inherited._replace(operand=operand))
    if to_class := vm.notes.get(("to", model.xt)):
        vm.notes["to", word.xt] = to_class


@words.word("noname-from", "( xt -- )")
def noname_from(vm: Machine) -> None:
    """Like create-from, for a word without a name. latestxt gives its token."""
    vm.notes["nextname"] = b""
    create_from(vm)


# What a word does inside a definition


def _compile_with(vm: Machine, action: Word) -> None:
    vm.amend_latest(compilation=action, immediate=False)


def _interpret_with(vm: Machine, action: Word) -> None:
    latest = _latest(vm)
    before = vm.define_on_heap(latest.op, latest.operand, "former")
    fields = {"op": action.op, "operand": action.operand, "kind": action.kind, "inline": None}
    vm.amend_latest(**fields, compilation=before, immediate=False)


def _define_for_latest(vm: Machine, apply: Callable[[Machine, Word], None]) -> None:
    token = _latest(vm).nt

    def sequel(vm: Machine, action: Word) -> None:
        _set_latest(vm, token)
        apply(vm, action)

    start_nameless(vm, sequel)


for _name, _apply, _doc in (
    ("opt: comp:", optimize_latest, "that compiles the latest word, given its execution token"),
    ("compsem:", _compile_with, "that runs in place of compiling the latest word"),
    (
        "intsem:",
        _interpret_with,
        "of what the latest word does when interpreted. Its old code compiles it",
    ),
):
    _operand = partial(_define_for_latest, apply=_apply)
    words.op(_name, "( -- )", f"Start a definition, up to ;, {_doc}.", DELEGATE, _operand)


@words.word("set-compsem", "( xt -- )")
def set_compilation(vm: Machine) -> None:
    """Make xt run in place of compiling the latest word."""
    _compile_with(vm, pop_word(vm))


def _ask_and_execute(vm: Machine, nt: int, xt: int) -> Routine:
    vm.push(nt)
    yield from call(vm, xt)
    yield from call(vm, vm.pop())


@words.word("set->comp", "( xt -- )")
def set_to_compilation(vm: Machine) -> None:
    """Make xt ( nt -- x xt2 ) say how to compile the latest word: by executing xt2 on x."""
    operand = partial(_ask_and_execute, nt=_latest(vm).nt, xt=vm.pop())
    _compile_with(vm, vm.define_on_heap(DELEGATE, operand, "closure"))


@words.word("set->int", "( xt -- )")
def set_to_interpretation(vm: Machine) -> None:
    """Make xt ( nt -- xt2 ) say what the latest word does when it is interpreted."""
    latest = _latest(vm)
    before = vm.define_on_heap(latest.op, latest.operand, "former")
    compilation = latest.compilation or vm.define_on_heap(
        APPLY, (Machine.compile_word, before), "closure"
    )
    operand = partial(_ask_and_execute, nt=latest.nt, xt=vm.pop())
    vm.amend_latest(op=DELEGATE, operand=operand, kind="closure", compilation=compilation)


def _set_method(vm: Machine, name: str) -> None:
    vm.notes["method", _latest(vm).nt, name] = vm.pop()


for _name in ("name>string", "name>link"):
    _doc = f"Make {_name} execute xt for the latest word."
    words.op(f"set-{_name}", "( xt -- )", _doc, APPLY, (_set_method, _name))
