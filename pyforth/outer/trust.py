"""What names mean in the host's own source, such as a test, after a program has run."""

from pyforth.vm.dictionary import Dictionary, Word
from pyforth.vm.source import Source


class Trust:
    """A name is a word that the source had defined, else one the host named, else a built-in."""

    def __init__(self, text: bytes, words: dict[bytes, Word], dictionary: Dictionary) -> None:
        self._text = text.lower()
        self._words = words
        self._dictionary = dictionary
        self._older = frozenset(dictionary.words)
        self._lookups: dict[bytes, int] = {}
        self._own: set[bytes] = set()

    def vet(self, folded: bytes, word: Word | None, source: Source) -> Word | None:
        """What a name in lower case means, given what the dictionary has for it."""
        if folded not in self._text:
            # The program has written this name into the input buffer.
            return word
        new = word and word.nt in self._dictionary.words and word.nt not in self._older
        if new and (folded in self._own or self._was_parsed(folded, source)):
            self._own.add(folded)
            return word
        self._lookups[folded] = self._lookups.get(folded, 0) + 1
        return self._words.get(folded) or self._dictionary.builtins.find(folded)

    def _was_parsed(self, name: bytes, source: Source) -> bool:
        """Whether the name came earlier without being looked up, as it does after a defining word.

        The program may define it in any way, but it cannot take over a name it was not given.
        """
        earlier = self._text[: source.line_position + source.token[0]]
        return earlier.split().count(name) > self._lookups.get(name, 0)
