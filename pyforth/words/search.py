"""Word lists, vocabularies and the search order."""

from collections.abc import Iterable, Iterator

from pyforth.outer.registry import WordSet, nameless
from pyforth.vm import errors
from pyforth.vm.cells import CELL
from pyforth.vm.dictionary import ENVIRONMENT, FORTH, LOCALES, MACROS, ROOT, Word
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, Routine
from pyforth.vm.machine import Machine
from pyforth.vm.system import register
from pyforth.words.compiling import name_token, own_method, pop_word, push_found

words = WordSet("search-order")

_NAMES = {
    FORTH: b"Forth",
    ROOT: b"Root",
    ENVIRONMENT: b"environment",
    LOCALES: b"locales",
    MACROS: b"macros-wordlist",
}
_LIST_SIZE, _LONGEST_HEADER = 32, 104
_MOST_DISTINCT = 64
"""Each different list in the order slows every lookup, and no step is charged for that."""


def _set_order(vm: Machine, order: tuple[int, ...]) -> None:
    vm.charge(4 + len(order))
    if len(order) > vm.dialect.wordlists or len(set(order)) > _MOST_DISTINCT:
        raise Throw(errors.ORDER_OVERFLOW)
    vm.dictionary.set_order(order)


def _top(vm: Machine) -> int:
    if not vm.dictionary.order:
        raise Throw(errors.ORDER_UNDERFLOW)
    return vm.dictionary.order[0]


def _replace_top(vm: Machine, wid: int) -> None:
    _set_order(vm, (wid, *vm.dictionary.order[1:]))


def _set_current(vm: Machine, wid: int) -> None:
    vm.dictionary.tables(wid)
    vm.dictionary.current = wid


for _wid, _doc in (
    (FORTH, "Replace the first list of the search order with that of the built-in words."),
    (ROOT, "Replace the first list of the search order with the few words that change the order."),
    (ENVIRONMENT, "Replace the first list of the search order with the one for environment?."),
    (LOCALES, "Replace the first list of the search order with that of the locales."),
):
    _name = _NAMES[_wid].decode().lower()
    _word = nameless(APPLY, (_replace_top, _wid), _name, kind="vocabulary")
    words.declare(_name, "( -- )", _doc, _word)

words.constant("forth-wordlist", "( -- wid )", FORTH, "The word list of the built-in words.")
words.constant("environment-wordlist", "( -- wid )", ENVIRONMENT, "The list for environment?.")
words.constant(
    "context",
    "( -- addr )",
    register(_top, _replace_top),
    "A variable with the word list that is searched first.",
)
words.constant(
    "current",
    "( -- addr )",
    register(lambda vm: vm.dictionary.current, _set_current),
    "A variable with the word list that new words go into.",
)


def _new_list(vm: Machine) -> int:
    vm.charge(16)
    vm.align()
    wid = vm.append(bytes(_LIST_SIZE))
    vm.dictionary.weigh()
    vm.dictionary.lists[wid] = {}
    return wid


@words.word("wordlist", "( -- wid )")
def wordlist(vm: Machine) -> None:
    """Make a new, empty word list: a namespace, which can serve as a lookup table too."""
    vm.push(_new_list(vm))


@words.word("table cs-wordlist", "( -- wid )")
def table(vm: Machine) -> None:
    """Make a word list in which letter case matters."""
    wid = _new_list(vm)
    vm.charge(len(vm.dictionary.exact) >> 2)
    vm.dictionary.exact |= {wid}
    vm.push(wid)


@words.word("vocabulary", '( "name" -- )')
def vocabulary(vm: Machine) -> None:
    """Define a named word list. Executing name puts it first in the search order."""
    vm.define(APPLY, "vocabulary")
    _name_list(vm, _new_list(vm))


@words.word("cs-vocabulary", '( "name" -- )')
def exact_vocabulary(vm: Machine) -> None:
    """Define a vocabulary in which letter case matters."""
    vm.define(APPLY, "vocabulary")
    table(vm)
    _name_list(vm, vm.pop())


def _name_list(vm: Machine, wid: int) -> None:
    vm.amend_latest(operand=(_replace_top, wid))
    vm.notes["vocabulary", wid] = vm.dictionary.latest and vm.dictionary.latest.name


@words.word("get-order", "( -- widn ... wid1 n )")
def get_order(vm: Machine) -> None:
    """The search order. wid1 is searched first."""
    vm.charge(len(vm.dictionary.order) >> 3)
    vm.push(*reversed(vm.dictionary.order), len(vm.dictionary.order))


@words.word("set-order", "( widn ... wid1 n -- )")
def set_order(vm: Machine) -> None:
    """Set the search order. A count of -1 does what only does."""
    count = vm.pop()
    if count > vm.dialect.wordlists:
        raise Throw(errors.ORDER_OVERFLOW)
    _set_order(vm, (ROOT, ROOT) if count == -1 else tuple(reversed(vm.pop_many(count))))


@words.word("only", "( -- )")
def only(vm: Machine) -> None:
    """Reduce the search order to the root vocabulary. Follow it with forth."""
    _set_order(vm, (ROOT, ROOT))


@words.word("seal", "( -- )")
def seal(vm: Machine) -> None:
    """Reduce the search order to its first list."""
    _set_order(vm, (_top(vm),))


@words.word("also", "( -- )")
def also(vm: Machine) -> None:
    """Duplicate the first list of the search order, so that a vocabulary can be added."""
    _set_order(vm, (_top(vm), *vm.dictionary.order))


@words.word(">order", "( wid -- )")
def to_order(vm: Machine) -> None:
    """Add a word list to the front of the search order."""
    _set_order(vm, (vm.pop(), *vm.dictionary.order))


@words.word("previous", "( -- )")
def previous(vm: Machine) -> None:
    """Remove the first list from the search order."""
    if len(vm.dictionary.order) < 2:
        raise Throw(errors.ORDER_UNDERFLOW)
    _set_order(vm, vm.dictionary.order[1:])


@words.word("definitions", "( -- )")
def definitions(vm: Machine) -> None:
    """Put new words in the first list of the search order."""
    _set_current(vm, _top(vm))


@words.word("get-current", "( -- wid )")
def get_current(vm: Machine) -> None:
    """The word list that new words go into."""
    vm.push(vm.dictionary.current)


@words.word("set-current", "( wid -- )")
def set_current(vm: Machine) -> None:
    """Put new words in this word list."""
    _set_current(vm, vm.pop())


@words.word("in", '( "vocabulary" "definer" -- )')
def in_(vm: Machine) -> Routine:
    """Run the next defining word with new words going into a vocabulary."""
    target = vm.parse_word()
    if target.kind != "vocabulary":
        raise Throw(errors.INVALID_NAME)
    yield from _define_in(vm, target.operand[1])


@words.word("in-wordlist", '( wid "definer" -- )')
def in_wordlist(vm: Machine) -> Routine:
    """Run the next defining word with new words going into a word list."""
    yield from _define_in(vm, vm.pop())


def _define_in(vm: Machine, wid: int) -> Routine:
    before = vm.dictionary.current
    _set_current(vm, wid)
    try:
        yield from call(vm, vm.dictionary.expose(vm.parse_word()).xt)
    finally:
        vm.dictionary.current = before


def list_name(vm: Machine, wid: int) -> bytes:
    name = _NAMES.get(wid) or vm.notes.get(("vocabulary", wid)) or _constant_for(vm, wid)
    return (name or b"<%d>" % wid) + b" "


def _constant_for(vm: Machine, wid: int) -> bytes | None:
    """The name in `wordlist constant name`, which is the word that lies right after the list."""
    nearby = range(wid + _LIST_SIZE, wid + _LIST_SIZE + _LONGEST_HEADER, CELL)
    word = next(filter(None, map(vm.dictionary.words.get, nearby)), None)
    holds = word and word.kind == "constant" and vm.memory.fetch(word.operand) == wid
    return word.name if word and holds else None


@words.word(".voc", "( wid -- )")
def print_list(vm: Machine) -> None:
    """Print the name of a word list."""
    vm.print(list_name(vm, vm.pop()))


@words.word("order", "( -- )")
def order(vm: Machine) -> None:
    """Print the search order, then the list that new words go into."""
    for wid in vm.dictionary.order:
        vm.print(list_name(vm, wid))
    vm.print(b"    " + list_name(vm, vm.dictionary.current))


def _pop_and_find(vm: Machine) -> Word | None:
    vm.charge(4)
    return vm.dictionary.find_in(vm.pop(), vm.pop_string())


@words.word("search-wordlist", "( addr u wid -- 0 | xt 1 | xt -1 )")
def search_wordlist(vm: Machine) -> None:
    """Look up a name in one word list: 0 if absent, 1 if immediate, else -1."""
    if word := _pop_and_find(vm):
        push_found(vm, word)
    else:
        vm.push(0)


@words.word("find-name-in", "( addr u wid -- nt | 0 )")
def find_name_in(vm: Machine) -> None:
    """Look up a name in one word list, and give its name token."""
    vm.push(name_token(vm, _pop_and_find(vm)))


def _members(vm: Machine, wid: int) -> Iterator[Word]:
    """The words of a list, newest first, without the banned ones."""
    dictionary = vm.dictionary
    dictionary.tables(wid)
    vm.charge(4 + (len(dictionary.shown) >> 1))
    own = [dictionary.words[nt] for nt in reversed(dictionary.shown)]
    yield from (word for word in own if word.wordlist == wid)
    for name, word in dictionary.builtins.lists.get(wid, {}).items():
        if name not in dictionary.banned:
            yield word


@words.word("traverse-wordlist", "( xt wid -- )")
def traverse_wordlist(vm: Machine) -> Routine:
    """Execute xt ( nt -- flag ) on each word of a list, newest first, until it gives false."""
    xt, wid = vm.pop_many(2)
    for word in _members(vm, wid):
        vm.charge(4)
        vm.push(name_token(vm, word))
        yield from call(vm, xt)
        if not vm.pop():
            break


@words.word("map-wordlist", "( wid xt -- )")
def map_wordlist(vm: Machine) -> Routine:
    """Execute xt ( nt -- ) on each word of a list, newest first."""
    wid, xt = vm.pop_many(2)
    for word in _members(vm, wid):
        vm.charge(4)
        vm.push(name_token(vm, word))
        yield from call(vm, xt)


@words.word("wordlist-words", "( wid -- )")
def wordlist_words(vm: Machine) -> None:
    """Print the names in a word list."""
    _print_names(vm, _members(vm, vm.pop()))


def _print_names(vm: Machine, members: Iterable[Word]) -> None:
    column = 80
    for word in members:
        vm.charge(1)
        if word.kind != "unsupported":
            if column + len(word.name) + 1 >= 80:
                vm.print(b"\n")
                column = 0
            vm.print(word.name + b" ")
            column += len(word.name) + 1


@words.word("words vlist", "( -- )")
def list_words(vm: Machine) -> None:
    """List the names in the first word list of the search order, newest first."""
    vm.push(_top(vm))
    wordlist_words(vm)


@words.word("mwords", '( "text" -- )')
def matching_words(vm: Machine) -> None:
    """Like words, but oldest first, and only the names that hold the text, if any follows."""
    part, members = vm.parse_name().lower(), [*_members(vm, _top(vm))]
    vm.charge(len(members))
    _print_names(vm, (word for word in reversed(members) if part in word.name.lower()))


@words.word("name>link", "( nt1 -- nt2 | 0 )")
def name_to_link(vm: Machine) -> Routine:
    """The word that comes before this one in its word list."""
    word = pop_word(vm)
    if routine := own_method(vm, word, "name>link"):
        yield from routine
        return
    dictionary = vm.dictionary
    if word.nt in dictionary.words:
        members = _members(vm, word.wordlist)
    else:
        builtins = dictionary.builtins.lists[word.wordlist or FORTH]
        members = (member for name, member in builtins.items() if name not in dictionary.banned)
    passed = next((count for count, member in enumerate(members) if member.nt == word.nt), 0)
    vm.charge(4 + (passed >> 3))
    vm.push(name_token(vm, next(members, None)))


def _all_lists(vm: Machine) -> list[int]:
    vm.charge(len(vm.dictionary.lists))
    return sorted(vm.dictionary.lists, reverse=True)


@words.word("vocs", "( -- )")
def print_lists(vm: Machine) -> None:
    """Print the name of every word list, newest first."""
    vm.print(b"".join(list_name(vm, wid) for wid in _all_lists(vm)))


@words.word("map-vocs", "( xt -- )")
def map_lists(vm: Machine) -> Routine:
    """Execute xt ( wid -- ) on every word list, newest first."""
    xt = vm.pop()
    for wid in _all_lists(vm):
        vm.push(wid)
        yield from call(vm, xt)
