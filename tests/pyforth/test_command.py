"""The `pyforth` command, as a process."""

import os
import pty
import select
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "pyforth"]


def pyforth(*arguments, stdin=b""):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=60)
    return done.returncode, done.stdout, done.stderr.decode()


def test_files_and_code_run_in_order_and_include_looks_beside_the_script(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "main.fs").write_bytes(b"require lib/a.fs\r\nrequire lib/a.fs 2 .\r\n")
    (tmp_path / "lib" / "a.fs").write_text("include b.fs")
    (tmp_path / "lib" / "b.fs").write_text("1 .")
    result = pyforth("-e", "-1 .", str(tmp_path / "main.fs"), "-e", "255 emit bye", "-e", "9 .")
    assert result == (0, b"-1 1 2 \xff", "")


def test_piped_input_is_shared_with_the_program():
    source = b"0 [if]\n1 .\n[then] : t\npad pad 9 accept type ; t\nhello\n2 ."
    assert pyforth(stdin=source) == (0, b"hello2 ", "")


def test_there_is_no_step_limit_unless_asked():
    program = ": t 0 2000000 0 do 1+ loop . ; t"
    assert pyforth("-e", program)[:2] == (0, b"2000000 ")
    status, _, error = pyforth("--max-steps=500", "-e", program)
    assert status == 1 and "Step limit of 500" in error


def test_the_exit_status_is_the_programs():
    assert pyforth("-e", "3 (bye)")[0] == 3


def test_accept_at_the_end_of_the_input_is_no_failure():
    assert pyforth("-e", "1 . pad 9 accept 2 .", "-e", "3 .")[:2] == (0, b"1 ")


def test_a_script_takes_the_arguments_that_follow_it(tmp_path):
    script = tmp_path / "echo.fs"
    script.write_text("argc ? next-arg type space next-arg type space")
    assert pyforth(script, "--no-jit", "-x", "--", "--trace", "-e", "1 .", script) == (
        0,
        b"6 -x --trace 1 ",
        "",
    )


def test_real_files_change_only_under_write(tmp_path):
    old, new, gone = (tmp_path / name for name in ("old", "new", "gone"))
    old.write_text("abc")
    gone.write_text("")
    program = (
        f's" {new}" w/o create-file throw s" hi" rot write-line throw'
        f' s" {old}" r/w open-file throw s" X" rot write-file throw s" {gone}" delete-file throw'
    )
    assert pyforth("-e", program)[0] == 0
    assert (old.read_text(), new.exists(), gone.exists()) == ("abc", False, True)
    assert pyforth("--write", "-e", program)[0] == 0
    assert (old.read_text(), new.read_text(), gone.exists()) == ("Xbc", "hi\n", False)


def test_a_file_that_cannot_be_written_is_an_error_and_keeps_its_old_name(tmp_path):
    (tmp_path / "a").write_text("abc")
    program = f's" {tmp_path}/a" s" {tmp_path}/missing/b" rename-file drop'
    status, _, error = pyforth("--write", "-e", program)
    assert status == 1 and "cannot write" in error and (tmp_path / "a").exists()


def test_warnings_traces_and_the_debugger_use_standard_error():
    status, output, error = pyforth("-e", ": t 1+ ~~ ; 1.5 drop dbg t .")
    assert (status, output) == (0, b"16 ")
    assert "'1.5' is a double-cell" in error and ":1:8:<1> 16" in error and " 1+ " in error
    _, output, error = pyforth("--trace", "-e", "2 3 + .")
    assert output == b"5 " and [line.split()[3:] for line in error.splitlines() if line] == [
        ["2", "<1>", "2"],
        ["3", "<2>", "2", "3"],
        ["+", "<1>", "5"],
        [".", "<0>"],
    ]


def test_help_and_version():
    lines = pyforth("-e", ": t ; help SWAP help t help swop help system")[1].decode().splitlines()
    assert lines[0].startswith("swap  ( x1 x2 -- x2 x1 )") and "your program" in lines[2]
    assert "Close to it: swap" in lines[3] and "does not have" in lines[4]
    assert pyforth("--version")[1].startswith(b"pyforth 0.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-e", "1 0 /"], "Division by zero"),
        (["--dialect", "0.7.3", "-e", "[: ;]"], "Undefined word"),
        (["missing.fs"], "cannot read missing.fs"),
        (["--dialect", "1"], "unknown dialect"),
        (["--max-steps", "many"], "whole number"),
        (["--frob"], "unknown option --frob"),
        (["-e"], "needs a value"),
    ],
)
def test_mistakes_go_to_standard_error(arguments, cause):
    status, output, error = pyforth(*arguments)
    assert status and not output and cause in error and "Traceback" not in error


def test_the_prompt_survives_errors_and_interrupts_and_has_history_completion_and_a_debugger(
    interruptible,
):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(COMMAND, stdin=theirs, stdout=theirs, stderr=theirs)

    def answer(typed, expected):
        os.write(ours, typed)
        shown = b""
        while expected not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 4096)

    try:
        answer(b"", b"bye")
        answer(b": spin 6 7 * . begin\n", b" compiled")
        answer(b"again ;\n", b" ok")
        answer(b"frob\n", b"Undefined word")
        answer(b"spin\n", b"42 ")
        process.send_signal(signal.SIGINT)
        answer(b"", b"User interrupt")
        answer(b"5 5 * .\n", b"25  ok")
        answer(b"\x10\n", b"25  ok")
        answer(b": square dup * ; : quartic square square ;\n", b" ok")
        answer(b"3 quar\t.\n", b"81  ok")
        answer(b"2 dbg quartic .\n", b"Enter: step")
        answer(b"\n", b": square")
        answer(b"n\n", b"square        <1> 4")
        answer(b"c\n", b"16  ok")
        os.write(ours, b"bye\n")
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
