"""From an address of code back to the definition, file and line that it came from."""

import bisect
import itertools
from typing import NamedTuple

from pyforth.vm.dictionary import Dictionary, Word
from pyforth.vm.memory import DATA_BASE

_LONGEST_NAME = 100


class Call(NamedTuple):
    """A definition that is running, and where in its source it is."""

    file: str
    line: int
    word: Word

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: in {title(self.word)}"


class Atlas:
    """The definitions and source lines by address, as they were when it was made."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._tokens = sorted(nt for nt in dictionary.words if nt >= DATA_BASE)
        self._starts = list(dictionary.lines)

    def call_at(self, address: int) -> Call | None:
        index = bisect.bisect_right(self._tokens, address)
        line = bisect.bisect_right(self._starts, address)
        if not index or not line:
            return None
        words = self._dictionary.words
        word = words[self._tokens[index - 1]]
        # Code after a quotation belongs to the definition around it.
        while not word.name and index > 1 and (outer := self._around(index - 1, address)):
            index, word = outer, words[self._tokens[outer - 1]]
        return Call(*self._dictionary.lines[self._starts[line - 1]], word)

    def _around(self, index: int, address: int) -> int:
        """`index`, if the code jumps over that nameless word to this address or before it."""
        code, token = self._dictionary.code, self._tokens[index]
        for jump in (code.get(token - distance) for distance in (48, 32)):
            if jump and jump[3].name == "branch" and token < jump[1] <= address:
                return index
        return 0


def frames(dictionary: Dictionary, addresses: list[int]) -> list[Call]:
    """The calls for the address being run and the return stack. A recursion shows once."""
    running, *returns = addresses
    # A return address follows its call, which may have been the last of its line.
    inside = [running] * (running in dictionary.code)
    inside += [address - 1 for address in dict.fromkeys(returns) if address in dictionary.code]
    inside = [address for address in inside if address >= DATA_BASE]
    if not inside:
        return []
    calls = filter(None, map(Atlas(dictionary).call_at, inside))
    return [call for call, _ in itertools.groupby(calls)]


def title(word: Word) -> str:
    return word.name[:_LONGEST_NAME].decode(errors="replace") or ":noname"
