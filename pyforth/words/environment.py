"""Environmental queries. Each is a word in the environment's word list."""

import sys
from collections.abc import Callable

from pyforth.outer.registry import LISTED, WordSet, nameless
from pyforth.vm.cells import MAX_INT
from pyforth.vm.dialect import Dialect
from pyforth.vm.dictionary import ENVIRONMENT
from pyforth.vm.engine import call
from pyforth.vm.instructions import APPLY, Routine
from pyforth.vm.machine import Machine

words = WordSet("facility")

_Answer = tuple[int, ...] | float | bytes | Callable[[Dialect], int | bytes]

_WORD_SETS = (
    "core core-ext block block-ext double double-ext exception exception-ext facility facility-ext "
    "file file-ext floating floating-ext locals locals-ext memory-alloc memory-alloc-ext tools "
    "tools-ext search-order search-order-ext string string-ext floored"
)
_EXTENSIONS = (
    "deferred defined ekeys extension-query fp-stack number-prefixes parse-name required structures"
)
_LATER_EXTENSIONS = (
    "2value buffer escaped-strings ftrunc fvalue locals n-to-r s-escape-quote s-to-f synonym "
    "text-substitution throw-iors traverse-wordlist xchar"
)
_ANSWERS: dict[str, _Answer] = {
    **dict.fromkeys(_WORD_SETS.split(), (-1,)),
    **{f"x:{name}": () for name in _EXTENSIONS.split()},
    "/counted-string": (255,),
    "/hold": (130,),
    "/pad": (84,),
    "#locals": lambda dialect: dialect.locals,
    "address-unit-bits": (8,),
    "max-char": (255,),
    "max-n": (MAX_INT,),
    "max-u": (-1,),
    "max-d": (-1, MAX_INT),
    "max-ud": (-1, -1),
    "max-float": sys.float_info.max,
    "stack-cells": lambda dialect: dialect.stack_cells,
    "floating-stack": lambda dialect: dialect.stack_cells,
    "return-stack-cells": lambda dialect: dialect.return_cells,
    "wordlists": lambda dialect: dialect.wordlists,
    "gforth": lambda dialect: dialect.version,
    "os-class": b"unix",
    "os-type": b"linux-gnu",
    "xchar-encoding": b"UTF-8",
}
_LATER_ANSWERS: dict[str, _Answer] = {
    **{f"x:{name}": () for name in _LATER_EXTENSIONS.split()},
    "max-xchar": (0x10FFFF,),
    "xchar-maxmem": (4,),
}


def _answer(vm: Machine, given: _Answer) -> None:
    answer = given(vm.dialect) if callable(given) else given
    if isinstance(answer, bytes):
        vm.push_string(answer)
    elif isinstance(answer, float):
        vm.push_float(answer)
    else:
        vm.push(*answer if isinstance(answer, tuple) else (answer,))


for _answers, _known in ((_ANSWERS, lambda _: True), (_LATER_ANSWERS, lambda d: d.more_queries)):
    for _name, _given in _answers.items():
        LISTED.append((nameless(APPLY, (_answer, _given), _name, wordlist=ENVIRONMENT), _known))


@words.word("environment?", "( addr u -- false | ... true )")
def environment_query(vm: Machine) -> Routine:
    """Ask about the system by name, as for MAX-N or ADDRESS-UNIT-BITS."""
    name = vm.pop_string()
    vm.charge(32)
    if word := vm.dictionary.find_in(ENVIRONMENT, name):
        yield from call(vm, word.xt)
    vm.push(-bool(word))


@words.word("$has?", "( addr u -- ... | false )")
def has_string(vm: Machine) -> Routine:
    """The answer to an environmental query, or false if there is none."""
    yield from environment_query(vm)
    if not vm.pop():
        vm.push(0)


@words.word("has?", '( "name" -- ... | false )')
def has(vm: Machine) -> Routine:
    """The answer to the environmental query that follows, or false if there is none."""
    vm.push_string(vm.parse_name())
    yield from has_string(vm)


@words.word("version-string", "( -- addr u )")
def version_string(vm: Machine) -> None:
    """The version of gforth that this Forth behaves like."""
    number, mark, date = vm.dialect.version.partition(b"_")
    vm.push_string(b".".join(b"%d" % int(part) for part in number.split(b".")) + mark + date)
