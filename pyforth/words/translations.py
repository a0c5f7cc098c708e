"""Translations: what a recognizer makes of a string.

One is some data, under the address of a table of how to interpret, compile and postpone them.
"""

from collections.abc import Callable
from functools import partial

from pyforth.outer import recognizers
from pyforth.outer.interpreter import postpone
from pyforth.outer.recognizers import COMPLEX_LITERAL, passing, perform
from pyforth.outer.registry import WordSet, nameless
from pyforth.outer.strings import parse_escaped_lines, unescape_quoted
from pyforth.outer.variables import ASSIGNMENTS, access, access_word, compile_local
from pyforth.vm import errors, warnings
from pyforth.vm.cells import CELL
from pyforth.vm.compiler import Local
from pyforth.vm.dictionary import Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import DELEGATE, FLOAT_LITERAL, LITERAL, RESUME, TWO_LITERALS, Routine
from pyforth.vm.machine import Machine, allowed, standing_in_for
from pyforth.vm.system import Variable
from pyforth.words.compiling import pop_word
from pyforth.words.defining import create

words = WordSet("recognizers")

INTERPRET, COMPILE, POSTPONE = range(3)


def act_on(vm: Machine, word: Word | Local, action: int) -> Routine:
    if isinstance(word, Local):
        compile_local(vm, word, postponed=action == POSTPONE)
        return
    if word.caution or (word.compile_only and action == INTERPRET):
        warnings.using(vm, word, compiled=action != INTERPRET)
    if action == POSTPONE:
        postpone(vm, word)
    elif action == INTERPRET and vm.tracer and word.name:
        if (address := vm.tracer.execute(vm, word, word.name, RESUME)) != RESUME:
            yield address
    elif action == INTERPRET or word.immediate:
        yield from perform(vm, word)
    elif word.compilation:
        yield from perform(vm, word.compilation)
    else:
        vm.compile_word(word)


def _translation(names: str, data: str, what: str, pop: Callable[[Machine], Word | Local]) -> int:
    """`pop` takes the data, and gives a word that does what they mean."""

    def act(vm: Machine, action: int) -> Routine:
        return act_on(vm, pop(vm), action)

    table = [Variable(nameless(DELEGATE, partial(act, action=n)).xt, n > 0) for n in range(3)]
    doc = f"What a recognizer puts on top of {what}."
    words.constant(names, f"( {data} -- {data} token )", table[0].address, doc)
    return table[0].address


def _pop_complex(vm: Machine) -> Word:
    imaginary = vm.pop_float()
    return passing(COMPLEX_LITERAL, (vm.pop_float(), imaginary))


def _pop_opening(vm: Machine) -> Word:
    """The start of a string literal. If it is not closed, the input holds the rest."""
    opening = vm.pop_string()
    text, closed = unescape_quoted(vm, opening[1:])
    if not closed:
        vm.parse_to(max(vm.parse_position() - 1, vm.source.token[1]))
        text += parse_escaped_lines(vm)
    return recognizers.string(text)


def _pop_local(vm: Machine) -> Local:
    index, scope = vm.pop(), vm.compiler.scope
    if not 0 <= index < len(scope):
        raise Throw(errors.INVALID_ADDRESS)
    return scope[index]


def _pop_assignment(vm: Machine) -> Word:
    index, target = vm.pop_many(2)
    if not 0 <= index < len(ASSIGNMENTS):
        raise Throw(errors.UNSUPPORTED_OPERATION)
    how = ASSIGNMENTS[index]
    standing_in_for(vm, how.encode())
    if 0 <= target < len(vm.compiler.scope):
        name = vm.compiler.scope[target].name
        return passing(DELEGATE, partial(access, name=name, how=how), immediate=True)
    word = allowed(vm.dictionary.word_at(target))
    return passing(DELEGATE, partial(access_word, word=word, how=how), immediate=True)


words.constant("translate-none rectype-null", "( -- 0 )", 0, "What a recognizer gives to refuse.")
OF_NAME = _translation("translate-name rectype-nt", "nt", "a word's name token", pop_word)
OF_LOCAL = _translation("translate-local", "x", "a local", _pop_local)
OF_ASSIGNMENT = _translation(
    "translate-to rectype-to", "n xt", "assignment n to a word", _pop_assignment
)
OF_OPENING = _translation(
    "scan-translate-string", "addr u", "the start of a string literal", _pop_opening
)
_translation(
    "translate-string rectype-string",
    "addr u",
    "a string",
    lambda vm: recognizers.string(vm.pop_string()),
)
OF_VARIABLE = _translation(
    "translate-env rectype-env",
    "addr u",
    "the name of an environment variable",
    lambda vm: recognizers.environment_variable(vm, vm.pop_string()),
)
OF_CELL = _translation(
    "translate-cell rectype-num", "x", "a cell", lambda vm: passing(LITERAL, vm.pop())
)
OF_DOUBLE = _translation(
    "translate-dcell rectype-dnum",
    "d",
    "a double",
    lambda vm: passing(TWO_LITERALS, tuple(vm.pop_many(2))),
)
OF_FLOAT = _translation(
    "translate-float", "r", "a float", lambda vm: passing(FLOAT_LITERAL, vm.pop_float())
)
OF_COMPLEX = _translation("translate-complex", "z", "a complex number", _pop_complex)


@words.word("translate: rectype:", '( xt1 xt2 xt3 "name" -- )')
def define_translation(vm: Machine) -> None:
    """Define name to push a table of how to interpret, compile and postpone a kind of literal."""
    actions = vm.pop_many(3)
    create(vm)
    vm.comma(*actions)


def _carry_out(vm: Machine, action: int) -> Routine:
    yield from call(vm, vm.memory.fetch(vm.pop() + CELL * action))


for _action, (_short, _name, _verb) in enumerate(
    (
        ("int", "interpreting", "interprets"),
        ("comp", "compiling", "compiles"),
        ("post", "postponing", "postpones"),
    )
):
    _code = f"xt = load_q(addr + {CELL * _action})"
    _doc = f"The action of a rectype: that {_verb} its literal."
    words.primitive(f"rectype>{_short}", "( addr -- xt )", _code, _doc)
    _doc = f"Do what the text interpreter does when it {_verb} a translation."
    words.op(_name, "( translation -- )", _doc, DELEGATE, partial(_carry_out, action=_action))

words.primitive(
    "?rec-found",
    "( token -- token )",
    f"if not token: throw({errors.UNDEFINED_WORD})",
    "Throw -13 if a recognizer has refused its string.",
)
