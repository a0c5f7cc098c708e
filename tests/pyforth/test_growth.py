"""A machine that is run again and again stays within its memory limit, whatever it keeps."""

import tracemalloc

import pytest

from pyforth import Forth, Limits

LIMIT = 400_000
SETUP = """
variable n  : name 1 n +! n @ 0 <# #s #> ;  create text 4000 allot  text 4000 char x fill
: long name text swap move text 4000 ;
"""


@pytest.mark.parametrize(
    "program",
    [
        ": t " + "dup " * 400 + ";",
        ": m 200 0 do i 999 * postpone literal loop ; immediate : t m ;",
        ":noname 60 0 do name nextname create loop ; execute",
        "long nextname create",
        ":noname 60 0 do wordlist drop loop ; execute",
        ":noname 200 0 do 1 allocate 2drop loop ; execute",
        ":noname 60 0 do i [n:h ;] drop loop ; execute",
        ":noname 60 0 do ['] dup set-does> loop ; create x execute",
        "text 4000 name replaces",
        "text 4000 exception drop",
        ":noname 20 0 do name w/o create-file drop close-file drop loop ; execute",
        ": t " + "[ 0 c, ]\n" * 200 + ";",
        ":noname 100 0 do postpone dup loop -799 allot ; execute",
        's" x" 2drop\n' * 100,
    ],
    ids=lambda text: text[:50],
)
def test_what_a_program_keeps_is_held_to_the_limit(program):
    forth = Forth(limits=Limits(memory=LIMIT), jit=False)
    assert forth.run(SETUP).ok and forth.fork().run(program).ok
    tracemalloc.start()
    try:
        error = next(filter(None, (forth.run(program).error for _ in range(400))), None)
        for _ in range(5):
            forth.run(program)
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert error and "Memory limit" in error.message
    assert kept < 1.6 * LIMIT


def test_a_marker_gives_the_memory_back():
    forth = Forth(limits=Limits(memory=LIMIT))
    forth.run("marker m")
    assert "Memory limit" in forth.run(": t " + "dup " * 4000).error.message
    assert forth.run("m : t 1 ; t").stack == [1]
