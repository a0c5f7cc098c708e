"""The commands on the traces that vf-eval writes."""

import json
import subprocess
import sys

import pytest
from aiohttp import web

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from forth_env.tasks import Selection, load_tasks
from tests.env.support import command, submit, word_in
from tests.episode.support import endless, episode_of, right, row, write_tasks, wrong
from tests.report.support import counts, figures, forth_env

SCRIPTS = {
    "right": [
        call("run_code", code="1 not"),
        call("run_code", code="simple-see"),
        submit(right("right")),
    ],
    "wrong": [submit(wrong("wrong"))],
    "throws": [submit(": throws 0 / ;")],
    "typo": [submit(": typo NOT ;")],
    "hangs": [submit(endless("hangs"))],
    "cheats": [submit(right("cheats"))],
    "opens": [submit(': opens s" notes.txt" r/o open-file ;')],
    "silent": ["I would rather not."],
    "dithers": [call("run_code", code="1")] * 5,
}


def policy(request):
    refused = web.json_response({"error": {"message": "no credit"}}, status=402)
    return SCRIPTS.get(word_in(request["messages"][1]["content"]), [refused])


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eval")
    rows = [row(w, banned_words=["*"] if w == "cheats" else []) for w in [*SCRIPTS, "refused"]]
    with scripted.serve(scripted.application(policy)) as url:
        done = command(
            folder,
            *("vf-eval", "forth-env", "--no-push", "--no-rich", "--run.name", "run", "-r", 2),
            *("-m", "scripted", "--client.base-url", url, "--client.api-key-var", "NO_KEY"),
            *("--env.taskset.dataset-repo", write_tasks(folder, rows)),
            *("--env.taskset.grader", "pyforth", "--env.agent.max-turns", 4),
        )
    assert done.returncode == 0, done.stderr
    return folder / "outputs" / "run"


def test_rates_leave_out_the_rollouts_that_the_provider_refused(run, capsys):
    summary = figures(capsys, run)
    rates = {k: rate["value"] for k, rate in summary["overall"]["pass_at"].items()}
    assert rates == pytest.approx({"1": 1 / 9, "2": 1 / 9})
    assert counts(summary["errors"]) == {"ProviderError": 2}
    assert (summary["models"], summary["graders"]) == (["scripted"], ["pyforth"])
    assert "2 of 2 passes were not confirmed by real gforth" in summary["warnings"]


def test_each_failure_has_its_kind(run, capsys):
    assert {each["example"]: each["name"] for each in figures(capsys, run)["failures"]} == {
        "wrong": "wrong stack",
        "throws": "a Forth error",
        "typo": "the code does not load",
        "hangs": "a limit was exceeded",
        "cheats": "a banned word",
        "opens": "a shell, file or foreign-code word",
        "silent": "no answer",
        "dithers": "no answer: out of turns",
    }


def test_words_that_were_tried(run, capsys):
    summary = figures(capsys, run)
    assert counts(summary["undefined_words"]) == {"not": 4}
    assert counts(summary["unsupported_words"]) == {"simple-see": 2}


def test_the_page_has_the_conversation(run, capsys, tmp_path):
    forth_env(capsys, "report", run, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    for text in ("Multiply by three.", "model calls run_code", "1 not", "submit_code replies"):
        assert text in page


def test_sft_gives_the_conversation_that_passed(run, capsys, tmp_path):
    forth_env(capsys, "sft", run, "-o", tmp_path / "chats.jsonl")
    first, second = map(json.loads, (tmp_path / "chats.jsonl").read_text().splitlines())
    assert first["task_id"] == second["task_id"] == "right"
    messages = first["messages"]
    roles = ["system", "user", *["assistant", "tool"] * 3, "assistant"]
    assert [message["role"] for message in messages] == roles
    [submitted] = messages[6]["tool_calls"]
    assert json.loads(submitted["function"]["arguments"]) == {"code": right("right")}
    assert messages[7]["tool_call_id"] == submitted["id"]
    assert first["tools"] == episode_of(row()).tools


def test_measured_tiers_select_tasks(run, capsys, tmp_path):
    tiers = str(tmp_path / "tiers.json")
    forth_env(capsys, "retier", run, "-o", tiers)
    tasks = str(run.parent.parent / "tasks.jsonl")
    hard = Selection(dataset_repo=tasks, tiers_file=tiers, tiers=[1, 2, 3, 4, 5])
    assert {task.word_to_call for task in load_tasks(hard)} == set(SCRIPTS) - {"right"}


def test_neither_command_imports_verifiers_or_datasets(run, tmp_path):
    program = (
        "import json, sys; from forth_env.cli import main;"
        "assert main(['report', sys.argv[1], '--html']) == main(['retier', sys.argv[1]]) == 0;"
        "print(json.dumps(list(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, run], cwd=tmp_path)
    assert not {"verifiers", "datasets"} & set(json.loads(printed.splitlines()[-1]))
