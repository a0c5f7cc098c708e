"""`python -m conformance project`, on a small project of our own."""

import shutil

import pytest

from conformance.__main__ import main

FILES = {
    "lib/twice.fs": ": twice 2* ;",
    "lib/relative.fs": "require twice.fs 4 twice .",
    "tests/from-the-top.fs": 's" lib/twice.fs" slurp-file nip .',
    "address.fs": "here 30 rshift 0> .",
    "broken.fs": "no-such-word",
    "shell.fs": 's" true" system',
}


@pytest.fixture
def project(tmp_path, gforth, unavailable):
    if not shutil.which("bwrap"):
        unavailable("bubblewrap is not installed")
    for name, text in FILES.items():
        (tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / name).write_text(text + "\n")
    return tmp_path / "project"


def test_runs_that_gforth_passes_are_counted_and_differences_are_named(project, capsys):
    assert main(["project", str(project)]) == 1
    address, shell, total = capsys.readouterr().out.splitlines()
    assert address == "address.fs: line 1: gforth '-1 ', pyforth '0 '"
    assert shell.startswith("shell.fs: ") and "does not support" in shell
    assert total == "3 of 5 runs agree; of those that print, 2 of 3."


def test_a_program_writes_only_to_a_copy_that_is_made_again(project, capsys):
    outside = project.parent / "outside"
    (project / "writes.fs").write_text(
        f's" {outside}" w/o create-file 2drop  s" lib/twice.fs" delete-file .\n'
    )
    assert main(["project", str(project), "writes.fs"]) == 0
    assert capsys.readouterr().out.startswith("1 of 1 runs agree")
    assert not outside.exists() and (project / "lib/twice.fs").exists()


def test_a_file_outside_the_project_is_refused(project, capsys):
    assert main(["project", str(project), "../project/address.fs"]) == 2
    assert "holds no file" in capsys.readouterr().err
