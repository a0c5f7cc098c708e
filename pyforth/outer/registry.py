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

from pyforth.vm.dialect import Dialect
from pyforth.vm.dictionary import (
    Word,
)
from pyforth.vm.instructions import (
    DEFER,
    DELEGATE,
    FLOAT_LITERAL,
    LITERAL,
    PYTHON,
    ROUTINE,
    VALUE,
)
from pyforth.vm.memory import FIRST_TOKEN
from pyforth.vm.op import Op
from pyforth.vm.system import Variable

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_Function = TypeVar("_Function", bound=Callable[..., Any])
_GENERATOR = 0x20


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
BY_TOKEN: dict[int, Word] = {}
BY_NAME: dict[str, Word] = {}


def builtin(name: str) -> Word:
    """A built-in word that is declared already, whatever the dialect and the bans."""
    return BY_NAME[name]


def nameless(op: Op, operand: Any = None, name: str = "", **fields: Any) -> Word:
    """A built-in word that has an execution token, but is in no word list."""
    token = FIRST_TOKEN + 32 * len(BY_TOKEN)
    word = BY_TOKEN[token] = Word(name.encode(), token, token, op, operand, **fields)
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
            assert name not in BY_NAME, f"{name} is declared twice"
            BY_NAME[name] = word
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
