"""The words that are one word under several names."""

import functools
from collections.abc import Iterable

SAME_WORD = """
    then endif | drop d>s %alignment does-handler! | nip %size | @ >code-address
    ! a! code-address! | , a, | create create-interpret/compile | does> comp-does>
    recurse outer-recurse | is [is] | to comp-to | +to [+to] | { {: | 1- char- | s>d xd>s
    / /f | mod modf | /mod /modf | */ */f | */mod */modf | [defined] defined | hex. h.
    parse-name parse-word name | lastxt latestxt | action-of what's | l@ ul@ | w@ uw@ | x@ ux@
    name>compile name>comp | name>interpret name>int | .name .id id. | nalign naligned *aligned
    compile-only restrict | defer! reveal! | >name >head prim>name
"""
"""Names that have one execution token in at least one gforth."""

SAME_EFFECT = """
    1+ char+ | @ x@ | ! x! flash! | c! flashc! | c@ char@ | , x, | f@ df@
    f! df! | cells floats dfloats | cell+ float+ dfloat+ | variable avariable | value avalue varue
    constant aconstant | literal aliteral | fvalue fvarue | 2value 2varue | { locals| (local)
    / /s | mod mods | /mod /mods | */ */s | */mod */mods | [then] [endif]
    ' (') | ['] [(')] | execute do-execute | compile, peephole-compile,
"""
"""Separate definitions that a program can swap for each other."""


@functools.cache
def _aliases() -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = {}
    for line in (SAME_WORD + SAME_EFFECT).splitlines():
        for names in map(str.split, line.split(" | ")):
            merged = tuple(dict.fromkeys(a for name in names for a in table.get(name, (name,))))
            table.update(dict.fromkeys(merged, merged))
    return table


def with_aliases(names: Iterable[str]) -> list[str]:
    """The names in lower case, each once, followed by the aliases that they lack."""
    given = [name.lower() for name in names]
    table = _aliases()
    return list(dict.fromkeys(given + [a for name in given for a in table.get(name, ())]))
