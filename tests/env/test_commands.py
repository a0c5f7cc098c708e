"""The main job, through verifiers' own commands."""

import json
import re

import pytest

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import Call, call
from forth_env.tasks import Selection, load_briefs
from tests.env import support
from tests.env.support import command, forked_command, rewards, submit
from tests.episode.support import (
    SECRET_INPUT,
    SECRET_REFERENCE,
    SECRET_RESULT,
    endless,
    right,
    row,
    write_tasks,
    wrong,
)

SCRIPTS = {
    "right": [call("run_code", code=right("right"), inputs=[4]), submit(right("right"))],
    "wrong": [submit(wrong("wrong"))],
    "regrets": [submit(right("regrets")), submit(wrong("regrets"))],
    "recovers": [submit(": recovers thrice ;"), submit(right("recovers"))],
    "silent": ["I would rather not."],
    "clumsy": [
        Call("run_code", "{not json"),
        call("run_code", source="1"),
        call("compile", code="1"),
        submit(right("clumsy")),
    ],
    "loops": [call("run_code", code=endless("loops"), inputs=[1]), submit(right("loops"))],
    "hangs": [submit(endless("hangs"))],
    "cheats": [submit(right("cheats"))],
}
EXPECTED = dict.fromkeys(SCRIPTS, 0.0) | dict.fromkeys(["right", "recovers", "clumsy", "loops"], 1)


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("eval")


@pytest.fixture(scope="module")
def traces(directory):
    rows = [row(word, banned_words=["*"] if word == "cheats" else []) for word in SCRIPTS]
    return support.vf_eval(directory, rows, SCRIPTS, run=command)


def test_only_a_right_latest_submission_earns_the_reward(traces):
    assert rewards(traces) == EXPECTED


@pytest.mark.parametrize(
    ("word", "metrics"),
    [
        ("right", {"pass_rate": 1, "has_error": 0, "submitted": 1, "run_code_calls": 1}),
        ("wrong", {"pass_rate": 0.25, "has_error": 0, "submission_error_rate": 0}),
        ("recovers", {"has_error": 0, "submission_error_rate": 0.5, "submit_code_calls": 2}),
        ("silent", {"submitted": 0, "pass_rate": 0, "confirmed": 0, "disagreed": 0}),
        ("clumsy", {"malformed_calls": 3}),
        ("hangs", {"has_error": 1, "submission_error_rate": 1}),
        ("cheats", {"banned_violation": 1}),
    ],
)
def test_metrics(traces, word, metrics):
    assert {name: traces[word].metrics[name] for name in metrics} == metrics


def test_a_trace_records_what_was_tried_and_who_graded(traces):
    record = traces["recovers"].info["forth"]
    assert record["submissions"] == [": recovers thrice ;", right("recovers")]
    assert record["undefined_words"] == ["thrice"]
    assert record["verdict"]["grader"] == "pyforth"


def test_tools_have_their_bare_names_and_the_turn_cap_is_30(traces):
    trace = traces["right"]
    assert [tool.name for tool in trace.tools] == ["run_code", "submit_code", "lookup_doc"]
    assert [message.name for message in trace.tool_messages] == ["run_code", "submit_code"]
    assert trace.agent.config.max_turns == 30


def test_no_file_of_the_run_holds_a_hidden_test_or_a_reference(traces, directory):
    saved = "".join(p.read_text() for p in (directory / "outputs").rglob("*") if p.is_file())
    assert "Multiply by three" in saved
    # Timestamps are long runs of digits too, so only whole numbers count.
    numbers = set(map(int, re.findall(r"\b\d+\b", saved)))
    assert not numbers & {SECRET_INPUT, SECRET_RESULT}
    assert SECRET_REFERENCE not in saved


def test_the_dashboard_hides_no_warning(tmp_path):
    tasks = write_tasks(tmp_path, [row(banned_words=["swop"])])
    with scripted.serve(support.by_word({"triple": [submit(right())]})) as url:
        done = forked_command(
            tmp_path,
            *("vf-eval", "forth-env", "--no-push", "-m", "scripted"),
            *("--client.base-url", url, "--client.api-key-var", "NO_KEY"),
            *("--env.taskset.dataset-repo", tasks, "--env.taskset.gforth", "no-such-gforth"),
            *("--env.taskset.sandbox.engine", "no-such-engine"),
        )
    assert "Rewards will not be confirmed" in done.stderr
    assert "no effect on swop" in done.stderr
    assert "No handlers" not in done.stderr


def test_replay_grades_the_saved_submissions_again(traces, directory):
    replay = ("vf-replay", "outputs/run", "--no-rich", "-o")
    assert forked_command(directory, *replay, "same").returncode == 0
    same = support.read_traces(directory / "same")
    assert rewards(same) == EXPECTED
    assert {w: t.metrics for w, t in same.items()} == {w: t.metrics for w, t in traces.items()}

    easier = directory / "easier"
    easier.mkdir()
    cases = [{"inputs": [2], "expected_stack": [6]}]
    tasks = write_tasks(easier, [row(word, test_cases=cases) for word in SCRIPTS])
    done = forked_command(directory, *replay, "other", "--taskset.dataset-repo", tasks)
    assert done.returncode == 0, done.stderr
    assert support.read_traces(directory / "other")["wrong"].reward == 1


def validate(directory, *options):
    done = forked_command(
        directory,
        *("vf-validate", "forth-env", "--runtime.type", "subprocess", "--no-rich"),
        *("--run.name", "run", "--taskset.grader", "pyforth", *options),
    )
    results = directory / "outputs" / "run" / "results.jsonl"
    assert results.exists(), done.stderr
    return {r["name"]: r["reason"] for r in map(json.loads, results.read_text().splitlines())}


def test_validate_passes_tasks_from_all_over_the_catalogue(tmp_path):
    words = [task.word_to_call for task in load_briefs(Selection())][::15]
    outcomes = validate(tmp_path, "--taskset.word-to-call", json.dumps(words))
    assert outcomes == dict.fromkeys(words, "valid")


def test_validate_finds_a_wrong_reference(tmp_path):
    rows = [row("bad", reference_solution=wrong("bad")), row("none", reference_solution=None)]
    outcomes = validate(tmp_path, "--taskset.dataset-repo", write_tasks(tmp_path, rows))
    assert outcomes == {"bad": "invalid", "none": "unchecked"}


def test_demo_needs_no_program_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = command(tmp_path, "forth-env", "demo")
    assert done.returncode == 0, done.stderr
    assert "scripted" in done.stdout
    assert "stack: [6]" in done.stdout
    table = [line.split("│") for line in done.stdout.splitlines() if line.startswith("│")]
    assert [float(cells[2]) for cells in table] == [1, 0, 0, 1, 0]


def test_play_offers_the_tools_and_grades_the_latest_submission(tmp_path):
    play = ("forth-env", "play", "triple", "--grader", "pyforth")
    play += ("--dataset-repo", write_tasks(tmp_path, [row()]))
    typed = f"{wrong()}\n/submit\n: triple 6 * 2\n/mod nip ;\n/run [oops\n/run 7\n/submit\n"
    done = command(tmp_path, *play, input=typed)
    assert done.returncode == 0, done.stderr
    for shown in ("Multiply by three", "error: write inputs", "stack: [21]", "Reward 1"):
        assert shown in done.stdout
    done = command(tmp_path, *play, input=f"{wrong()}\n/submit\n/done\n")
    assert (done.returncode, "Reward 0" in done.stdout) == (1, True)


def test_tasks_and_play_do_not_import_verifiers(tmp_path):
    code = "import sys, forth_env.tasks, forth_env.cli.play; print('verifiers' in sys.modules)"
    assert command(tmp_path, "python", "-c", code).stdout == "False\n"
