"""The words that a machine starts with: those declared that its dialect has, and the bans."""

import functools
from typing import TYPE_CHECKING

from pyforth.outer.registry import BY_NAME, BY_TOKEN, LISTED
from pyforth.vm.dialect import DIALECTS, recorded_names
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
)
from pyforth.vm.memory import FIRST_TOKEN

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_ROOT_NAMES = (b"order", b"set-order", b"forth-wordlist", b"forth", b"words")
_EDITOR_COMMANDS = frozenset(b"b bt bw g gg l ll n nt nw tt ww".split())
"""gforth browses source with these, so a program that forgets to declare one still compiles."""
_MISSING_LOCAL = "is gforth's editor command, and probably a missing local: declare it with { %s }"


def _unsupported(vm: "Machine", name: bytes) -> None:
    word = name.decode()
    if name in _EDITOR_COMMANDS:
        raise Halt("unsupported", f"{word} {_MISSING_LOCAL % word}", word)
    raise Halt("unsupported", f"{word} is a gforth word that this sandbox does not support", word)


@functools.cache
def builtins(dialect: str) -> Builtins:
    # Declaring the words takes longer than all other imports, so it waits until they are needed.
    import pyforth.words  # noqa: F401

    flags = recorded_names(dialect)
    by_token = dict(BY_TOKEN)
    forth: dict[bytes, Word] = {}
    first = FIRST_TOKEN + 32 * len(by_token)
    for index, (name, flag) in enumerate(flags.items()):
        token = first + 32 * index
        word = BY_NAME.get(name.decode())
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
        if BY_NAME.get(word.name.decode()) is word and word.xt not in listed:
            sharers.setdefault(token, (_stand_in(word.name), set()))
    return every, sharers


def _stand_in(name: bytes) -> Word:
    return Word(name, 0, 0, APPLY, (_banned, name), "banned")
