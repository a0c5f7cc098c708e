"""gforth's warnings: code that it accepts, and that is probably a mistake."""

from typing import TYPE_CHECKING

from pyforth.vm import literals
from pyforth.vm.dictionary import Word
from pyforth.vm.system import WARNINGS

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine

_LONGEST_NAME = 100
_NUMBER_STARTS = frozenset(b"0123456789+-.$#&%'_")


def shown(name: bytes) -> str:
    return name[:_LONGEST_NAME].decode(errors="replace")


def warn(vm: "Machine", text: str) -> None:
    """Warn of the name that was parsed last, unless the program has turned `warnings` off."""
    if WARNINGS.get(vm.data):
        vm.warn(f"{vm.source.in_file().place(vm.dialect)}: warning: {text}")


def doubt(vm: "Machine", text: str) -> None:
    """A warning that only the newer gforth gives."""
    if vm.dialect.warns_of_mistakes:
        warn(vm, text)


def defining(vm: "Machine", name: bytes, earlier: bytes | None) -> None:
    """A word or a local is about to be visible. `earlier` is a namesake in the same list."""
    if earlier is not None:
        warn(vm, f"redefined {shown(earlier)}" + f" with {shown(name)}" * (name != earlier))
    elif name and (name[0] in _NUMBER_STARTS or vm.base > 10) and _is_number(vm, name):
        doubt(vm, f"defined literal {shown(name)} as word")


def revealing(vm: "Machine", word: Word) -> None:
    dictionary = vm.dictionary
    if word.name and word.nt not in dictionary.shown and word.wordlist in dictionary.lists:
        earlier = dictionary.find_in(word.wordlist, word.name)
        if earlier is None or earlier.kind != "forward":
            defining(vm, word.name, earlier and earlier.name)


def using(vm: "Machine", word: Word, compiled: bool) -> None:
    """The program has named this word, to run it, compile it or take its token."""
    name = shown(word.name)
    if word.compile_only and not compiled:
        doubt(vm, f"{name} is compile-only")
    if word.caution:
        doubt(vm, f"{name} {word.caution}")


def double_literal(vm: "Machine", name: bytes) -> None:
    """With a prefix, as in `#1.`, the point is taken to be meant."""
    if name.lstrip(b"-")[:1] not in b"$#&%" and name.lstrip(b"-")[:2].lower() != b"0x":
        text = shown(name)
        doubt(vm, f"'{text}' is a double-cell integer; a float needs an exponent, as in {text}e")


def outside_definition(vm: "Machine") -> None:
    if vm.compiler.colon is None:
        doubt(vm, "Compiling outside a definition")


def _is_number(vm: "Machine", name: bytes) -> bool:
    if len(name) > _LONGEST_NAME:
        return False
    if literals.integer(name, vm.base, vm.dialect):
        return True
    return vm.base == 10 and literals.float_literal(name, vm.dialect) is not None
