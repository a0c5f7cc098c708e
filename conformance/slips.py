"""Wrong programs: the references, each with one slip. Some get sizes, offsets or bounds wrong."""

import random
from collections.abc import Iterator, Sequence

from forth_env.checking.mutants import Mutant, mutants
from forth_env.tasks import TaskRow
from forth_env.tasks.bans import refused_words
from forth_env.tasks.syntax import tokens

_MEASURES = {
    "allot": ["drop", "2/ allot", "1- allot", "8 - allot", "8 / allot"],
    "allocate buffer:": ["2/ {}", "8 - {}", "8 / {}"],
    "variable 2variable fvariable": ["create"],
    "! +! 2! f! @ 2@ f@": ["cell+ {}", "8 - {}", "64 + {}"],
    "c! c@": ["1+ {}", "1- {}", "16 + {}"],
    "move cmove cmove> erase blank": ["1+ {}", "2* {}", "cells {}"],
    "fill": ["swap 1+ swap fill", "swap cells swap fill"],
    "do ?do +do u+do": ["swap 1+ swap {}", "swap 1- swap {}", "swap 8 + swap {}", "1- {}"],
    "cells floats": ["2* {}", "1+ {}", "1- {}"],
}
"""Words that take a size, an address or a bound, and how to get that wrong."""
_WRONG_MEASURES = {word: slips for words, slips in _MEASURES.items() for word in words.split()}


def wrong_programs(tasks: Sequence[TaskRow], seed: int) -> list[tuple[TaskRow, Mutant]]:
    """Every mutant of every reference, shuffled so that any stretch is a fair sample."""
    programs = [(task, mutant) for task in tasks for mutant in _of(task)]
    random.Random(seed).shuffle(programs)
    return programs


def _of(task: TaskRow) -> Iterator[Mutant]:
    source, refused = task.reference_solution or "", set(refused_words(task))
    yield from mutants(source, refused)
    for token in tokens(source):
        slips = _WRONG_MEASURES.get(token.text.lower(), []) if token.kind == "word" else []
        for slip in (slip.format(token.text) for slip in slips):
            if refused.isdisjoint(slip.split()):
                yield Mutant(source[: token.start] + slip + source[token.end :], token, slip)
