"""`python -m conformance`, on case files and suites of its own."""

import re
import shutil

import pytest

from conformance import casefile
from conformance.__main__ import main

TESTER = """
variable got  : t{ ;  : -> got ! ;
: }t got @ <> if cr ." INCORRECT RESULT: " source type then ;
"""


@pytest.fixture
def cases(tmp_path):
    (tmp_path / "mine.fs").write_text(
        '\\ standard: Sums\n1 2 +\n  \\ standard {"stack": [3]}\n'
        '\\ gforth: Wrong on purpose\n2 2 +\n  \\ gforth {"stack": [5]}\n'
    )
    return str(tmp_path)


def test_the_table_counts_by_kind_and_a_failure_sets_the_status(cases, capsys):
    assert main(["--cases", cases, "-v"]) == 1
    output = capsys.readouterr().out
    assert re.search(r"mine +1/1 +0/1 +0 +1", output)
    assert 'mine.fs:5: 2 2 +\n    want {"stack": [5]}\n    got  {"stack": [4]}' in output
    assert main(["--cases", cases, "--kind", "standard"]) == 0


def test_a_case_file_saved_on_windows_reads_the_same(cases, tmp_path):
    path = tmp_path / "mine.fs"
    clean = casefile.read(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n"))
    assert casefile.read(path) == clean


def test_record_writes_what_gforth_does(gforth, cases):
    assert main(["record", "--cases", cases]) == 0
    assert main(["--cases", cases, "--dialect", gforth.gforth_dialect()]) == 0


def test_record_refuses_a_case_that_shows_an_address(gforth, tmp_path, capsys):
    (tmp_path / "mine.fs").write_text("\\ gforth: Addresses\nhere\n")
    assert main(["record", "--cases", str(tmp_path)]) == 1
    assert "it varies" in capsys.readouterr().out
    assert casefile.load(tmp_path)[0].expected == {}


def test_another_forth_can_be_tested(unavailable, capsys):
    if not shutil.which("pforth"):
        unavailable("pforth is not installed")
    main(["--command", "pforth -q", "--wordset", "core-memory", "--kind", "standard"])
    assert re.search(r"core-memory +(\d+)/\1 ", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("tests", "status", "summary"),
    [
        ("t{ 1 1 + -> 2 }t", 0, "ran to its end, 0 errors"),
        ("t{ 1 1 + -> 3 }t", 1, "ran to its end, 1 errors"),
        ("t{ nosuch -> 3 }t", 1, "STOPPED EARLY"),
    ],
)
def test_an_outside_suite_is_scored(tmp_path, capsys, tests, status, summary):
    (tmp_path / "tester.fs").write_text(TESTER)
    (tmp_path / "runtests.fs").write_text(f"include tester.fs\n{tests}\n")
    assert main(["suite", str(tmp_path)]) == status
    assert f"runtests.fs: {summary}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--wordset", "flaoting"], "unknown word set 'flaoting'"),
        (["--word", "no-such-word"], "no case matches"),
        (["--command", "no-such-forth"], "cannot run 'no-such-forth'"),
        (["--gforth", "true"], "is not gforth"),
        (["fuzz", "--programs", "0"], "at least 1"),
        (["suite", "no-such-folder"], "holds no Forth files"),
    ],
)
def test_bad_arguments_name_the_cause(capsys, arguments, cause):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("version", "status"), [("0.7.9_20260819", 1), ("0.7.9_20241009", 0)])
def test_another_snapshot_need_agree_only_on_standard_cases(
    gforth, cases, tmp_path, version, status
):
    snapshot = tmp_path / "snapshot"
    snapshot.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && echo gforth {version} || exec gforth "$@"\n'
    )
    snapshot.chmod(0o755)
    assert main(["--cases", cases, "--gforth", str(snapshot)]) == status
    (tmp_path / "more.fs").write_text('\\ standard: Wrong\n1\n  \\ standard {"stack": [2]}\n')
    assert main(["--cases", cases, "--gforth", str(snapshot)]) == 1
