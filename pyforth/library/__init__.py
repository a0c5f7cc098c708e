"""What `require` finds in place of the libraries that come with gforth.

Each has the names and the behaviour of its namesake, and code of its own. The Forth files lie
beside this module. A library whose words are built into one dialect lends those words to the other.
"""

import functools
import os
import re

from pyforth.vm.dialect import Dialect

FOLDER = b"*library*"
"""The name of this folder in a search path."""

FILES = frozenset(
    b"""ansi.fs bits.fs fsl-util.fs fsl-util.4th mini-oof.fs objects.fs random.fs
    compat/macros.fs test/tester.fs test/ttester.fs""".split()
)
LENT_WORDS = {
    b"string.fs": "delete $padding $! $@len $@ $!len $del $ins $+! $off $split $iter",
    b"complex.fs": """complex' complex+ zdup zdrop zover z>r zr> zswap zpick zdepth zrot z-rot z@ z!
        z+ z- zr- z* zscale znegate zconj z*i z/i zsqabs 1/z z/ |z| zabs z2/ z2* >polar polar> zexp
        zln z0= zsqrt z** zsinh zcosh ztanh zsin zcos ztan real imag re im zasinh zacosh zatanh
        zacoth pi/2 zasin zacos zatan zacot fc. z. z.s""",
}
"""Words that 0.7.9 starts with, and 0.7.3 gets from these libraries."""

_PRELOADED = frozenset(
    b"""assert.fs backtrac.fs blocks.fs debug.fs debugs.fs ekey.fs environ.fs errors.fs except.fs
    extend.fs float.fs glocals.fs hash.fs history.fs look.fs quotes.fs search.fs see.fs source.fs
    struct.fs struct0x.fs stuff.fs table.fs utf-8.fs vt100.fs wordinfo.fs
    compat/anslocal.fs compat/assert.fs compat/control.fs compat/defer.fs compat/exception.fs
    compat/execute-parsing.fs compat/loops.fs compat/required.fs compat/strcomp.fs compat/struct.fs
    compat/vocabulary.fs""".split()
)
_PRELOADED_LATER = frozenset(
    b"""ansi.fs closures.fs complex.fs csv.fs forward.fs i18n.fs rec-body.fs rec-env.fs rec-meta.fs
    rec-scope.fs rec-sequence.fs rec-string.fs rec-tick.fs rec-to.fs sections.fs set-compsem.fs
    str-exec.fs string.fs struct-val.fs substitute.fs compat/caseext.fs""".split()
)
_ONLY_LATER = frozenset({b"bits.fs", b"fsl-util.fs", b"compat/macros.fs"})
_LACKING = re.compile(
    rb"(cross|fft|gray|lib|libcc|mini-oof2|oof|regexp|tasker|(unix|compat|test|minos2)/.+)\.fs"
)


def read(name: bytes, dialect: Dialect) -> bytes | None:
    """The source of a library. It is empty if all of its words are built in."""
    if name in _PRELOADED or (dialect.preloads_more and name in _PRELOADED_LATER):
        return b""
    if name in FILES and (dialect.preloads_more or name not in _ONLY_LATER):
        return _source(name)
    return b"" if name in LENT_WORDS else None


def is_lacking(name: bytes) -> bool:
    """Whether gforth has a library of this name, for which there is none here."""
    return name not in FILES and _LACKING.fullmatch(name) is not None


@functools.cache
def _source(name: bytes) -> bytes:
    with open(os.path.join(os.path.dirname(__file__), name.decode()), "rb") as file:
        return file.read()
