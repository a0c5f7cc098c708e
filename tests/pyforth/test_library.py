"""What `require` finds. The recorded cases in conformance/cases/library.fs test the behaviour."""

from pathlib import Path

import pytest

from pyforth import DIALECTS, Forth, library

FOLDER = Path(library.__file__).parent
NO_SUCH_FILE = -514


def test_the_listed_files_are_those_in_the_folder():
    found = {
        p.relative_to(FOLDER).as_posix() for p in FOLDER.rglob("*") if p.suffix in (".fs", ".4th")
    }
    assert found == {name.decode() for name in library.FILES}


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("name", sorted({*library.FILES, *library.LENT_WORDS}))
def test_a_library_loads_in_any_base_and_leaves_the_stacks_alone(dialect, name):
    result = Forth(dialect).run(b"7 hex require %s decimal" % name)
    if result.error:
        assert (dialect, result.error.code) == ("0.7.3", NO_SUCH_FILE)
    else:
        assert (result.stack, result.floats) == ([7], [])


def test_a_library_is_loaded_once_until_a_marker_forgets_it():
    source = "marker m require mini-oof.fs here require mini-oof.fs here = m [defined] class"
    assert Forth().run(f"{source} require mini-oof.fs [defined] class").stack == [-1, 0, -1]


def test_a_file_of_the_program_comes_before_the_library():
    source = 's" mini-oof.fs" w/o create-file throw s" 42" 2 pick write-line throw close-file throw'
    assert Forth().run(f"{source} require mini-oof.fs").stack == [42]


@pytest.mark.parametrize(
    "name", ["__init__.py", "../forth.py", "*library*/../forth.py", "test/../../names/0.7.3.txt"]
)
def test_no_other_file_of_the_package_can_be_reached(name):
    assert Forth().run(f"include {name}").error.code == NO_SUCH_FILE


@pytest.mark.parametrize(
    ("dialect", "name", "banned"),
    [("0.7.9", "mini-oof.fs", "create"), ("0.7.3", "objects.fs", "execute")],
)
def test_a_library_cannot_use_a_banned_word(dialect, name, banned):
    error = Forth(dialect, banned=[banned]).run(f"require {name}").error
    assert (error.kind, error.word) == ("banned", banned)
