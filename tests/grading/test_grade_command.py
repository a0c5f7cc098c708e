"""`forth-env grade`, on the files that people bring."""

import io
import json

import pytest

from forth_env.cli import main
from tests.grading.submissions import CUBE

RIGHT = json.dumps({"task": CUBE.model_dump(), "code": ": cube ( n³ ) dup dup * * ;", "id": 7})
WRONG = json.dumps({"task": CUBE.model_dump(), "code": ": cube ;"})


@pytest.fixture
def grade(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "submissions.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["grade", str(path), "--grader", "pyforth", *options])
        return status, *capsys.readouterr()

    return run


def field(name, out):
    return [json.loads(line)[name] for line in out.splitlines()]


@pytest.mark.parametrize(
    "layout", ["{0}\n{1}\n{0}\n", "{0}\r\n{1}\r\n{0}", "\ufeff{0}\n\n  \n\ufeff{1}\n{0}\n\n"]
)
def test_one_line_out_for_each_line_in(grade, layout):
    status, out, err = grade(layout.format(RIGHT, WRONG), "--json")
    assert (status, field("passed", out)) == (0, [True, False, True])
    assert field("reason", out)[1] == "failed 3 of 3 tests: wrong stack"
    assert err == "2 of 3 passed (grader: pyforth)\n"


def test_a_task_is_found_by_its_word(grade, tmp_path):
    (tmp_path / "tasks.jsonl").write_text(CUBE.model_dump_json())
    line = json.dumps({"word_to_call": "cube", "code": ": cube dup dup * * ;"})
    _, out, _ = grade(line, "--dataset-repo", str(tmp_path / "tasks.jsonl"))
    assert out == "pass  line 1, cube: passed all 3 tests\n"


def test_an_inline_task_loads_like_a_row_of_a_dataset(grade):
    row = CUBE.model_dump() | {"banned_words": None, "remarks": "from a spreadsheet"}
    _, out, _ = grade(json.dumps({"task": row, "code": ": cube dup dup * * ;"}), "--json")
    assert field("passed", out) == [True]


def test_the_catalogue_is_the_default(grade):
    line = json.dumps({"word_to_call": "gcd", "code": ": gcd drop ;"})
    status, out, _ = grade(line, "--json")
    assert (status, field("passed", out)) == (0, [False])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{oops", "not valid JSON"),
        ("[1]", "must be an object"),
        ('{"word_to_call": "gcd"}', "`code` is missing"),
        ('{"code": ""}', "no task is given"),
        ('{"code": "", "word_to_call": "gdc"}', "did you mean 'gcd'"),
        (WRONG.replace("[8]", "[true]"), "in `task`, test_cases[0].expected_stack[0] must be"),
    ],
)
def test_a_bad_line_is_an_error_and_not_a_failure(grade, line, said):
    status, out, err = grade(f"{line}\n{RIGHT}", "--json")
    assert (status, field("passed", out)) == (2, [None, True])
    assert field("reason", out)[0].startswith("line 1: ")
    assert said in field("reason", out)[0]
    assert "1 could not be graded" in err


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        (RIGHT.encode("utf-16"), [], "save it as UTF-8"),
        (RIGHT, ["--jobs=0"], "greater than 0"),
        (RIGHT, ["--grader=gforth", "--gforth=no-such-gforth"], "`no-such-gforth` was not found"),
        (RIGHT, ["--dataset-repo=absent.jsonl"], "no such file or folder: absent.jsonl"),
    ],
    ids=["utf-16", "no jobs", "no gforth", "no tasks"],
)
def test_nothing_is_graded_when_the_run_cannot_start(grade, content, options, said):
    status, out, err = grade(content, *options)
    assert (status, out) == (2, "")
    assert said in err


def test_a_submission_cannot_steer_the_terminal(grade):
    line = json.dumps({"task": CUBE.model_dump(), "code": ': x 1 abort" \x1b[2Jgone" ; x'})
    _, out, _ = grade(line)
    assert "gone" in out
    assert "\x1b" not in out


def test_standard_input_and_the_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RIGHT.encode())))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert main(["grade", "-", "--grader=pyforth", "--json"]) == 0
    out, err = capsys.readouterr()
    assert field("passed", out) == [True]
    assert "Grading" in err


def test_an_objective_adds_the_cost_and_par_and_a_task_id_may_be_a_users_label(grade):
    code = ": gcd begin ?dup while tuck mod repeat ;"
    lines = [{"task_id": "gcd"}, {"task_id": "run-7", "word_to_call": "gcd"}]
    content = "\n".join(json.dumps(line | {"code": code}) for line in lines)
    status, out, _ = grade(content, "--objective", "size", "--json")
    assert (status, field("size", out)) == (0, [len(code)] * 2)
    assert field("reward", out) == [par / len(code) for par in field("par", out)]
    assert all(field("steps", out))
