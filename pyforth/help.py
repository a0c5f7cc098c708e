"""The command's word `help`."""

from pyforth.glossary import entries
from pyforth.vm.dictionary import FORTH, Builtins, Word
from pyforth.vm.instructions import PYTHON
from pyforth.vm.machine import Machine

_TOKEN = 0x00FF_0000
"""Just under those of the other built-in words."""
_OVERVIEW = """help WORD   what a word does
words       list the words; Tab completes a name
see WORD    show a word's definition
dbg WORD    run a word step by step
.s  f.s     show the stacks; ~~ does so from inside a definition
bye         leave"""


def add_help(vm: Machine) -> None:
    dictionary, word = vm.dictionary, Word(b"help", _TOKEN, _TOKEN, PYTHON, _help)
    lists, by_token = dictionary.builtins
    forth = lists[FORTH] | {word.name: word}
    dictionary.builtins = Builtins(lists | {FORTH: forth}, by_token | {_TOKEN: word})
    dictionary.set_order(dictionary.order)


def _help(vm: Machine) -> None:
    name = vm.parse_name()
    text = _describe(vm, name) if name and name.lower() != b"help" else _OVERVIEW
    vm.print(b"\n" * bool(vm.column()) + text.encode(errors="replace") + b"\n")


def _describe(vm: Machine, spelling: bytes) -> str:
    # Every start of the command would wait for these.
    import difflib
    import textwrap

    name, word = spelling.decode(errors="replace"), vm.dictionary.find(spelling)
    if word and word.nt in vm.dictionary.words:
        place = vm.dictionary.lines.get(word.operand) if word.kind == ":" else None
        where = f" at {place[0]}:{place[1]}" if place else ""
        return f"{name} was defined by your program{where}. `see {name}` shows it."
    glosses = {gloss.name: gloss for gloss in entries(vm.dialect.name)}
    if gloss := glosses.get(name.lower()):
        kind = gloss.wordset + ", immediate" * gloss.immediate
        return f"{gloss.name}  {gloss.effect}  [{kind}]\n{textwrap.fill(gloss.doc, 80)}"
    if word:
        return f"{name} is a word of gforth's that pyforth does not have."
    close = difflib.get_close_matches(name.lower(), glosses, 5)
    return f"There is no word {name}." + f" Close to it: {' '.join(close)}" * bool(close)
