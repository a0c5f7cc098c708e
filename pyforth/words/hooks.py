"""The hooks of the text interpreter, and an interpreter that goes by them.

The usual one has the built-in recognizers written into it, and calls no hook. This slower one takes
over once a program has reached for a hook.
"""

from pyforth.outer.recognizers import integer, perform, real, translate
from pyforth.outer.registry import WordSet, builtin
from pyforth.vm import errors
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import Routine
from pyforth.vm.machine import Machine, allowed
from pyforth.vm.system import POSTPONING, STATE
from pyforth.words import stack  # noqa: F401  It declares noop.
from pyforth.words.translations import COMPILE, INTERPRET, POSTPONE, act_on

words = WordSet("recognizers")

_ACTIONS = {INTERPRET: "interpreting", COMPILE: "compiling", POSTPONE: "postponing"}


def use_hooks(vm: Machine) -> None:
    vm.interpreter = _interpret


words.primitive(
    "no.extensions",
    "( addr u -- )",
    f"throw({errors.UNDEFINED_WORD})",
    "Report an undefined word. It is what interpreter-notfound1 does at first.",
)
for _name, _when in (
    ("before-line", "before it starts on a line or a string"),
    ("before-word", "before it parses a name"),
    ("line-end-hook", "after each line of a file"),
):
    _doc = f"A deferred word that the text interpreter executes {_when}."
    words.deferred(_name, "( -- )", builtin("noop"), _doc, use_hooks)
for _name, _when in (("interpreter", "outside"), ("compiler", "inside")):
    _doc = f"A deferred word that gets each unknown name {_when} a definition. xt is then executed."
    _effect = "( addr u -- xt )"
    words.deferred(f"{_name}-notfound1", _effect, builtin("no.extensions"), _doc, use_hooks)


for _name, _when in (("'cold", "before"), ("bootmessage", "after")):
    _doc = f"A deferred word that gforth executes {_when} its arguments when it starts an image."
    words.deferred(_name, "( -- )", builtin("noop"), _doc, lambda vm: None)


def _call_hook(vm: Machine, name: str) -> Routine:
    xt = vm.memory.fetch(builtin(name).operand)
    if xt == builtin("no.extensions").xt:
        raise Throw(errors.UNDEFINED_WORD)
    if xt != builtin("noop").xt:
        yield from call(vm, xt)


def _interpret(vm: Machine, to_the_end: bool, at_start: bool) -> Routine:
    while True:
        if at_start:
            yield from _call_hook(vm, "before-line")
        while True:
            yield from _call_hook(vm, "before-word")
            if not (name := vm.parse_name()):
                break
            yield from _handle(vm, name)
        if not to_the_end or vm.source.file is None:
            return
        if vm.source.line:
            yield from _call_hook(vm, "line-end-hook")
        if not (at_start := vm.refill()):
            return


def _handle(vm: Machine, name: bytes) -> Routine:
    state = STATE.get(vm.data)
    action = POSTPONE if state == POSTPONING else COMPILE if state else INTERPRET
    if action == POSTPONE and name == b"[[":
        STATE.set(vm.data, -1)
    elif vm.dialect.recognizers:
        yield from translate(vm, name, _ACTIONS[action])
    elif state and (local := vm.compiler.visible.get(name.lower())):
        yield from act_on(vm, local, action)
    elif word := vm.dictionary.find(name) or integer(vm, name) or real(vm, name):
        if word.compile_only and not state:
            raise Throw(errors.COMPILE_ONLY)
        yield from act_on(vm, allowed(word), action)
    else:
        source = vm.source
        vm.push(source.address + source.token[0] - source.start, len(name))
        yield from _call_hook(vm, "compiler-notfound1" if state else "interpreter-notfound1")
        yield from perform(vm, builtin("execute"))
