"""Compile time: literals, postponing, and execution and name tokens."""

from pyforth.outer.interpreter import postpone
from pyforth.outer.recognizers import recognize, translate
from pyforth.outer.registry import WordSet, builtin
from pyforth.outer.strings import compile_string
from pyforth.outer.variables import compile_local
from pyforth.vm import errors, warnings
from pyforth.vm.dictionary import Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import FLOAT_LITERAL, LITERAL, PYTHON, TWO_LITERALS, Routine
from pyforth.vm.machine import Machine, allowed
from pyforth.vm.system import POSTPONING, STATE, WARNINGS

words = WordSet("compiling")

words.variable("state", STATE, "A variable that is not zero while a definition is being compiled.")
words.variable("warnings", WARNINGS, "A variable that turns warnings on and off.")


@words.immediate("[", "( -- )")
def left_bracket(vm: Machine) -> None:
    """Interpret in the middle of a definition, up to ], as to compute at compile time."""
    STATE.set(vm.data, 0)


@words.word("]", "( -- )")
def right_bracket(vm: Machine) -> None:
    """Go back to compiling."""
    STATE.set(vm.data, -1)


@words.immediate("literal aliteral", "( x -- )")
def literal(vm: Machine) -> None:
    """Take x at compile time, and compile code that pushes it."""
    vm.emit(LITERAL, vm.pop())


@words.word("lit,", "( x -- )")
def lit_comma(vm: Machine) -> None:
    """Compile code that pushes x: the same as postpone literal."""
    literal(vm)


@words.word("]l", "( x -- )")
def bracket_literal(vm: Machine) -> None:
    """The same as ] literal."""
    right_bracket(vm)
    literal(vm)


@words.immediate("2literal", "( x1 x2 -- )")
def two_literal(vm: Machine) -> None:
    """Take a pair at compile time, and compile code that pushes it."""
    vm.emit(TWO_LITERALS, tuple(vm.pop_many(2)))


@words.immediate("fliteral", "( F: r -- )")
def float_literal(vm: Machine) -> None:
    """Take a float at compile time, and compile code that pushes it."""
    vm.emit(FLOAT_LITERAL, vm.pop_float())


@words.immediate("sliteral", "( addr u -- )")
def string_literal(vm: Machine) -> None:
    """Take a string at compile time, and compile code that pushes a copy of it."""
    compile_string(vm, vm.pop_string())


for _name, _effect, _function, _what in (
    ("2lit,", "( x1 x2 -- )", two_literal, "a pair"),
    ("flit,", "( F: r -- )", float_literal, "a float"),
    ("slit,", "( addr u -- )", string_literal, "a copy of a string"),
):
    words.op(_name, _effect, f"Compile code that pushes {_what}.", PYTHON, _function)


@words.word("compile,", "( xt -- )")
def compile_comma(vm: Machine) -> None:
    """Append a call of xt to the definition being compiled."""
    vm.compile_word(vm.dictionary.word_at(vm.pop()))


@words.word("postpone", '( "name" -- )', immediate=True, delegates=True)
def postpone_(vm: Machine) -> Routine | None:
    """Put off what name does at compile time until this word runs: the way to write a macro."""
    name = vm.parse_name() if vm.dialect.recognizers else vm.require_name()
    if local := vm.compiler.visible.get(name.lower()):
        compile_local(vm, local, postponed=True)
    elif vm.interpreter and vm.dialect.recognizers and not vm.source.trusted:
        return translate(vm, name, "postponing")
    elif vm.dialect.recognizers and vm.lookup(name) is None:
        postpone(vm, recognize(vm, name))
    else:
        postpone(vm, vm.require_word(name))
    return None


@words.immediate("]]", "( -- )")
def start_postponing(vm: Machine) -> None:
    """Postpone every word up to [[."""
    STATE.set(vm.data, POSTPONING)


@words.immediate("[[", "( -- )")
def stop_postponing(vm: Machine) -> None:
    """End what ]] began."""
    right_bracket(vm)


@words.immediate("[compile]", '( "name" -- )')
def bracket_compile(vm: Machine) -> None:
    """Compile a call of name even if it is immediate. postpone replaces it."""
    word = vm.parse_word()
    vm.compile_word(word.compilation or word)


def execution_token(vm: Machine, word: Word) -> int:
    return vm.dictionary.expose(allowed(word)).xt


def name_token(vm: Machine, word: Word | None) -> int:
    return vm.dictionary.expose(allowed(word)).nt if word else 0


@words.word("'", '( "name" -- xt )')
def tick(vm: Machine) -> None:
    """Tick: the execution token of the next word in the input, a function pointer for execute."""
    word = vm.parse_word()
    if word.compile_only and not vm.dialect.compile_only_warns:
        raise Throw(errors.CANNOT_TICK)
    warnings.using(vm, word, compiled=False)
    vm.push(execution_token(vm, word))


@words.immediate("[']", '( "name" -- xt )')
def bracket_tick(vm: Machine) -> None:
    """Inside a definition: compile the execution token of the next word as a literal."""
    tick(vm)
    literal(vm)


def _runs_when_compiled(word: Word) -> bool:
    """gforth calls a word such as `s"` immediate too, but not one that has only an optimizer."""
    return word.immediate or (word.compilation is not None and word.compilation.nt != word.nt)


def _push_compilation(vm: Machine, word: Word) -> None:
    runs = _runs_when_compiled(word)
    action = b"execute" if runs else b"compile,"
    # Handing out a token is a use of its word.
    performer = vm.dictionary.banned.get(action) or builtin(action.decode())
    target = word.compilation if runs and word.compilation else word
    vm.push(execution_token(vm, target), execution_token(vm, performer))


@words.word("comp'", '( "name" -- x xt )')
def compilation_tick(vm: Machine) -> None:
    """The compilation token of a word: executing xt on x compiles it."""
    _push_compilation(vm, vm.parse_word())


@words.immediate("[comp']", '( "name" -- x xt )')
def bracket_compilation_tick(vm: Machine) -> None:
    """Compile the compilation token of a word as a literal."""
    compilation_tick(vm)
    two_literal(vm)


@words.word("postpone,", "( x xt -- )")
def postpone_comma(vm: Machine) -> None:
    """Compile code that performs a compilation token."""
    action = vm.dictionary.word_at(vm.pop())
    literal(vm)
    vm.compile_word(action)


def push_found(vm: Machine, word: Word, compiling: bool = False) -> None:
    """Push an execution token, and 1 if the word is immediate, else -1."""
    runs = _runs_when_compiled(word)
    action = word.compilation if compiling and runs and word.compilation else word
    vm.push(execution_token(vm, action), 1 if runs else -1)


def find(vm: Machine, name: bytes) -> Word | None:
    vm.charge(2 + (len(vm.dictionary.search) >> 2))
    return vm.dictionary.find(name)


@words.word("find", "( c-addr -- c-addr 0 | xt 1 | xt -1 )")
def find_counted(vm: Machine) -> None:
    """Look up a counted string in the dictionary: 0 if absent, 1 if immediate, else -1."""
    address = vm.pop()
    if word := find(vm, vm.read(address + 1, vm.read(address, 1)[0])):
        push_found(vm, word, vm.compiling)
    else:
        vm.push(address, 0)


@words.word("sfind", "( addr u -- 0 | xt 1 | xt -1 )")
def find_string(vm: Machine) -> None:
    """Like find, for a string given by its address and length."""
    if word := find(vm, vm.pop_string()):
        push_found(vm, word, vm.compiling)
    else:
        vm.push(0)


@words.word("find-name", "( addr u -- nt | 0 )")
def find_name(vm: Machine) -> None:
    """Look up a string in the dictionary, and give the word's name token."""
    vm.push(name_token(vm, find(vm, vm.pop_string())))


def pop_word(vm: Machine) -> Word:
    return allowed(vm.dictionary.word_at(vm.pop()))


def own_method(vm: Machine, word: Word, name: str) -> Routine | None:
    """Run what the program has set for this word in place of a built-in one, if anything."""
    if (xt := vm.notes.get(("method", word.nt, name))) is None:
        return None
    vm.push(word.nt)
    return call(vm, xt)


@words.word("name>string", "( nt -- addr u )", delegates=True)
def name_to_string(vm: Machine) -> Routine | None:
    """The name of a word."""
    word = pop_word(vm)
    if routine := own_method(vm, word, "name>string"):
        return routine
    key = ("name", word.name)
    if key not in vm.notes:
        vm.charge(8 + (len(word.name) >> 4))
        vm.notes[key] = vm.allocator.keep(word.name)
    vm.push(vm.notes[key], len(word.name))
    return None


@words.word("name>interpret name>int name?int", "( nt -- xt )")
def name_to_interpret(vm: Machine) -> None:
    """The execution token for a name token."""
    vm.push(execution_token(vm, pop_word(vm)))


@words.word("name>compile name>comp", "( nt -- x xt )")
def name_to_compile(vm: Machine) -> None:
    """The compilation token for a name token: executing xt on x compiles the word."""
    _push_compilation(vm, pop_word(vm))


@words.word(">name xt>name", "( xt -- nt | 0 )")
def to_name(vm: Machine) -> None:
    """The name token for an execution token, or 0 if the word has no name."""
    try:
        word = pop_word(vm)
    except Throw as throw:
        if throw.code != errors.INVALID_ADDRESS:
            raise
        vm.push(0)
    else:
        vm.push(word.nt if word.name else 0)


@words.word(".name id. .id", "( nt -- )")
def print_name(vm: Machine) -> None:
    """Print the name of a word."""
    vm.print(pop_word(vm).name + b" ")


@words.word("immediate?", "( nt -- flag )")
def is_immediate(vm: Machine) -> None:
    """True if the word is immediate."""
    vm.push(-_runs_when_compiled(pop_word(vm)))


@words.word("compile-only?", "( nt -- flag )")
def is_compile_only(vm: Machine) -> None:
    """True if the word is meant for use inside definitions alone."""
    vm.push(-pop_word(vm).compile_only)


@words.word("latest", "( -- nt )")
def latest(vm: Machine) -> None:
    """The name token of the word defined last, or 0 if it has no name."""
    word = vm.dictionary.latest
    vm.push(word.nt if word and word.name else 0)


@words.word("latestnt", "( -- nt )")
def latest_name_token(vm: Machine) -> None:
    """The name token of the word defined last, named or not."""
    vm.push(vm.dictionary.latest.nt if vm.dictionary.latest else 0)


@words.word("latestxt lastxt", "( -- xt )")
def latest_execution_token(vm: Machine) -> None:
    """The execution token of the word defined last."""
    vm.push(vm.dictionary.latest.xt if vm.dictionary.latest else 0)
