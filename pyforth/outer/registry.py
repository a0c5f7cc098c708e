"""Where built-in words are declared. Dispatch, compilation and the glossary all derive from it.

A module of pyforth/words/ starts with `words = WordSet("core")` and then declares each word once:

    words.primitive("+", "( n1 n2 -- n3 )", "n3 = n1 + n2", "Add.", ring=WRAPS)

    @words.word("constant", '( x "name" -- )')
    def constant(vm: Machine) -> None:
        '''Define name to push x.'''

Several names, with spaces between, are the same word. A dialect gets the words whose names its
gforth has, and takes from gforth which of them are compile-only.
"""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pyforth.vm.dialect import DIALECTS, Dialect, recorded_names
from pyforth.vm.dictionary import (
    COMPILED_IS,
    ENVIRONMENT,
    FORTH,
    LOCAL_BUFFERS,
    LOCALES,
    MACROS,
    NUMBER_LITERALS,
    ROOT,
    Bans,
    Builtins,
    Word,
)
from pyforth.vm.errors import Halt, banned
from pyforth.vm.instructions import (
    APPLY,
    DEFER,
    DELEGATE,
    FLOAT_LITERAL,
    LITERAL,
    PYTHON,
    ROUTINE,
    VALUE,
)
from pyforth.vm.op import Op
from pyforth.vm.system import Variable

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_Function = TypeVar("_Function", bound=Callable[..., Any])
_GENERATOR = 0x20
_FIRST_TOKEN = 0x0100_0000
_ROOT_NAMES = (b"order", b"set-order", b"forth-wordlist", b"forth", b"words")
_EDITOR_COMMANDS = frozenset(b"b bt bw g gg l ll n nt nw tt ww".split())
"""gforth browses source with these, so a program that forgets to declare one still compiles."""
_MISSING_LOCAL = "is gforth's editor command, and probably a missing local: declare it with { %s }"


class Declaration(NamedTuple):
    names: list[str]
    effect: str
    doc: str
    wordset: str
    word: Word


DECLARATIONS: list[Declaration] = []
LISTED: list[tuple[Word, Callable[[Dialect], bool]]] = []
"""The built-in words outside Forth's list, each with a test for the dialects that have it."""
HOOKS: dict[int, Callable[["Machine"], None]] = {}
"""By the address of a built-in deferred word's cell: what to do before a program sees the cell."""
_BY_TOKEN: dict[int, Word] = {}
_BY_NAME: dict[str, Word] = {}


def builtin(name: str) -> Word:
    """A built-in word that is declared already, whatever the dialect and the bans."""
    return _BY_NAME[name]


def nameless(op: Op, operand: Any = None, name: str = "", **fields: Any) -> Word:
    """A built-in word that has an execution token, but is in no word list."""
    token = _FIRST_TOKEN + 32 * len(_BY_TOKEN)
    word = _BY_TOKEN[token] = Word(name.encode(), token, token, op, operand, **fields)
    return word


def from_function(function: Callable[..., Any], name: str = "", **fields: Any) -> Word:
    op = ROUTINE if function.__code__.co_flags & _GENERATOR else PYTHON
    return nameless(op, function, name, **fields)


class WordSet:
    def __init__(self, name: str) -> None:
        self._name = name

    def declare(self, names: str, effect: str, doc: str, word: Word) -> Word:
        DECLARATIONS.append(Declaration(names.split(), effect, doc, self._name, word))
        for name in names.split():
            assert name not in _BY_NAME, f"{name} is declared twice"
            _BY_NAME[name] = word
        return word

    def op(self, names: str, effect: str, doc: str, op: Op, operand: Any = None) -> Word:
        return self.declare(names, effect, doc, nameless(op, operand, names.split()[0]))

    def primitive(self, names: str, effect: str, code: str, doc: str, **options: str) -> Op:
        """A word that both tiers can run. pyforth/op.py describes the code."""
        op = Op(names.split()[0], effect, code, **options)  # type: ignore[arg-type]
        self.op(names, effect, doc, op)
        return op

    def constant(self, names: str, effect: str, value: float, doc: str) -> None:
        self.op(names, effect, doc, FLOAT_LITERAL if isinstance(value, float) else LITERAL, value)

    def variable(self, names: str, variable: Variable, doc: str) -> Variable:
        self.constant(names, "( -- addr )", variable.address, doc)
        return variable

    def value(self, names: str, variable: Variable, doc: str) -> Variable:
        word = nameless(VALUE, variable.address, names.split()[0], kind="value")
        self.declare(names, "( -- x )", doc, word)
        return variable

    def deferred(
        self, names: str, effect: str, action: Word, doc: str, hook: Callable[["Machine"], None]
    ) -> Variable:
        cell = Variable(action.xt)
        HOOKS[cell.address] = hook
        word = nameless(DEFER, cell.address, names.split()[0], kind="defer")
        self.declare(names, effect, doc, word)
        return cell

    def word(
        self,
        names: str,
        effect: str,
        *,
        immediate: bool = False,
        delegates: bool = False,
        compiling: Callable[..., Any] | None = None,
    ) -> Callable[[_Function], _Function]:
        """A word that is a function of the machine, or a generator if it calls back into Forth.

        Its docstring is its glossary entry. `compiling` is what it does inside a definition. One
        that `delegates` is a function that may give a generator.
        """

        def declare(function: _Function) -> _Function:
            name = names.split()[0]
            compilation = compiling and from_function(compiling, name)
            make = functools.partial(nameless, DELEGATE) if delegates else from_function
            word = make(function, name, immediate=immediate, compilation=compilation)
            self.declare(names, effect, " ".join((function.__doc__ or "").split()), word)
            return function

        return declare

    def immediate(self, names: str, effect: str) -> Callable[[_Function], _Function]:
        return self.word(names, effect, immediate=True)


def _unsupported(vm: "Machine", name: bytes) -> None:
    word = name.decode()
    if name in _EDITOR_COMMANDS:
        raise Halt("unsupported", f"{word} {_MISSING_LOCAL % word}", word)
    raise Halt("unsupported", f"{word} is a gforth word that this sandbox does not support", word)


@functools.cache
def builtins(dialect: str) -> Builtins:
    import pyforth.words  # noqa: F401

    flags = recorded_names(dialect)
    by_token = dict(_BY_TOKEN)
    forth: dict[bytes, Word] = {}
    first = _FIRST_TOKEN + 32 * len(by_token)
    for index, (name, flag) in enumerate(flags.items()):
        token = first + 32 * index
        word = _BY_NAME.get(name.decode())
        if word is None:
            word = Word(
                name, token, token, APPLY, (_unsupported, name), "unsupported", b"i" in flag
            )
        elif word.name != name:
            word = word._replace(name=name, nt=token)
        if b"c" in flag:
            word = word._replace(compile_only=True)
        if b"o" in flag:
            word = word._replace(caution="is obsolete")
        if name in _EDITOR_COMMANDS and word.kind == "unsupported":
            word = word._replace(caution=_MISSING_LOCAL % name.decode())
        forth[name] = by_token[word.nt] = word
    root = {name: forth[name] for name in _ROOT_NAMES}
    lists = {FORTH: forth, ROOT: root, ENVIRONMENT: {}, MACROS: {}, LOCALES: {}}
    for word, known in LISTED:
        if known(DIALECTS[dialect]):
            lists[word.wordlist][word.name] = word
    return Builtins(lists, by_token)


def _banned(vm: "Machine", name: bytes) -> None:
    raise banned(name)


# A list of thousands of names takes half a megabyte.
@functools.lru_cache(maxsize=128)
def bans(dialect: str, names: tuple[str, ...]) -> Bans:
    """Stand-ins for those of these names that the dialect has. Nothing leads on from them."""
    if not names:
        return Bans({}, {})
    every, sharers = _all_banned(dialect)
    wanted = {name.encode(errors="replace").lower() for name in names}
    by_name = {name: every[name] for name in wanted & every.keys()}
    # A word that has several names stays usable under those that are left.
    by_token = {token: ban for token, (ban, aliases) in sharers.items() if aliases <= wanted}
    for name in wanted - every.keys():
        if name.startswith(NUMBER_LITERALS):
            by_name[NUMBER_LITERALS] = _stand_in(name)
        elif name in (COMPILED_IS, LOCAL_BUFFERS):
            by_name[name] = _stand_in(name)
    return Bans(by_name, by_token)


@functools.cache
def _all_banned(dialect: str) -> tuple[dict[bytes, Word], dict[int, tuple[Word, set[bytes]]]]:
    """A stand-in for each name, and for each token a stand-in and the names that lead to it."""
    every: dict[bytes, Word] = {}
    sharers: dict[int, tuple[Word, set[bytes]]] = {}
    for name, word in builtins(dialect).lists[FORTH].items():
        ban = every[name] = _stand_in(name)
        for token in (word.nt, word.xt, (word.compilation or word).xt):
            sharers.setdefault(token, (ban, set()))[1].add(name)
    # A word of the other dialect has no name here to ban it by, yet its token can be guessed.
    listed = {word.xt for words in builtins(dialect).lists.values() for word in words.values()}
    for token, word in builtins(dialect).by_token.items():
        if _BY_NAME.get(word.name.decode()) is word and word.xt not in listed:
            sharers.setdefault(token, (_stand_in(word.name), set()))
    return every, sharers


def _stand_in(name: bytes) -> Word:
    return Word(name, 0, 0, APPLY, (_banned, name), "banned")
