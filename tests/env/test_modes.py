"""Each way of posing a task, through `vf-eval`, with a right and a wrong answer."""

import shlex
import shutil

import pytest
import verifiers.v1 as vf

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from tests.env import support
from tests.env.support import rewards, submit, tool_replies, vf_eval
from tests.episode.support import (
    SECRET_INPUT,
    right,
    row,
    wrong,
)


@pytest.fixture
def stock_harnesses(unavailable):
    if shutil.which("uv") is None:
        unavailable("verifiers' stock harnesses need uv")


def fenced(code):
    return f"```forth\n{code}\n```\n"


def test_single_turn(tmp_path):
    scripts = {
        "right": [f"At first:\n{fenced(wrong('right'))}But rather:\n{fenced(right('right'))}"],
        "wrong": [fenced(right("wrong")) + fenced(wrong("wrong"))],
        "prose": [right("prose")],
    }
    traces = vf_eval(tmp_path, map(row, scripts), scripts, "--env.taskset.mode", "single-turn")
    assert rewards(traces) == {"right": 1, "wrong": 0, "prose": 0}
    found = {word: trace.metrics["code_found"] for word, trace in traces.items()}
    assert found == {"right": 1, "wrong": 1, "prose": 0}
    assert (traces["right"].tools, traces["right"].num_turns) == ([], 1)


def test_repl(tmp_path):
    helper = call("run_code", code=": thrice 3 * ; 5")
    scripts = {
        "right": [
            helper,
            call("run_code", code="thrice"),
            call("run_code", code="5 thrice", reset=True),
            submit(right("right")),
        ],
        "leans": [helper, submit(": leans thrice ;")],
    }
    traces = vf_eval(tmp_path, map(row, scripts), scripts, "--env.taskset.mode", "repl")
    assert rewards(traces) == {"right": 1, "leans": 0}
    first, second, after_reset, _ = tool_replies(traces["right"])
    assert (first, second) == ("stack: [5]", "stack: [15]")
    assert "Undefined word" in after_reset


def test_workspace(tmp_path, stock_harnesses):
    def write(code):
        return call("bash", command=f"printf %s {shlex.quote(code)} > solution.fs")

    scripts = {
        "right": [
            call("bash", command="ls -A; cat *"),
            call("run_code", code=right("right"), inputs=[3]),
            write("\ufeff" + right("right") + "\r\n"),
        ],
        "wrong": [write(wrong("wrong"))],
        "gone": [call("bash", command="rm solution.fs")],
    }
    options = ("--env.taskset.mode", "workspace", "--env.agent.runtime.type", "subprocess")
    traces = vf_eval(tmp_path, map(row, scripts), scripts, *options)
    assert rewards(traces) == {"right": 1, "wrong": 0, "gone": 0}
    files, ran, _ = tool_replies(traces["right"])
    assert {"TASK.md", "solution.fs"} == set(files.split()[:2])
    assert "Multiply by three" in files
    assert str(SECRET_INPUT) not in files
    assert ran == "stack: [9]"
    assert [traces[word].metrics["submitted"] for word in scripts] == [1, 1, 0]


def test_a_workspace_gets_an_image_with_gforth_unless_another_is_named(tmp_path):
    def image(agent=None, **taskset):
        return support.env_config(
            tmp_path, [row()], agent, mode="workspace", **taskset
        ).agent.runtime.image

    assert (image(), image(dialect="0.7.3")) == ("forth-env:0.7.9", "forth-env:0.7.3")
    assert image({"runtime": {"image": "mine"}}) == "mine"


def test_the_null_harness_gets_the_same_tools_over_mcp(tmp_path, stock_harnesses):
    scripts = {
        "right": [call("run_code", code="1 2", extra=1), submit(right("right"))],
        "wrong": [call("run_code", code=wrong("wrong"), inputs=[1]), submit(wrong("wrong"))],
    }
    rows = [row("right"), row("wrong", hide_tools=["lookup_doc"])]
    traces = vf_eval(tmp_path, rows, scripts, "--env.agent.harness.id", "null")
    assert rewards(traces) == {"right": 1, "wrong": 0}
    assert traces["right"].metrics["malformed_calls"] == 1
    assert [tool.name for tool in traces["wrong"].tools] == ["run_code", "submit_code"]
    assert tool_replies(traces["wrong"])[0] == "stack: [5]"


@pytest.mark.parametrize(
    ("mode", "agent", "harness", "runtime"),
    [
        ("tools", {}, "forth-env", "subprocess"),
        ("tools", {"harness": {"tool_timeout": 5}}, "forth-env", "subprocess"),
        ("tools", {"harness": {"id": "bash"}}, "bash", "docker"),
        ("workspace", {}, "bash", "docker"),
        ("workspace", {"harness": {"id": "codex"}, "runtime": {"cpu": 1}}, "codex", "docker"),
        ("workspace", {"runtime": {"type": "podman"}}, "bash", "podman"),
    ],
)
def test_the_models_commands_get_a_container_by_default(tmp_path, mode, agent, harness, runtime):
    config = support.env_config(tmp_path, [row()], agent, mode=mode)
    for each in (config, vf.resolve_env_config(config.model_dump(mode="json"))):
        seat = each.agent
        assert (seat.harness.id, seat.runtime.type, seat.max_turns) == (harness, runtime, 30)


@pytest.mark.parametrize(
    ("mode", "harness", "message"),
    [
        ("tools", {"id": "mini-swe-agent"}, "has no MCP"),
        ("repl", {"disabled_tools": ["submit_code"]}, "disabled_tools"),
        ("workspace", {"id": "null"}, "cannot edit files"),
        ("workspace", {"id": "forth-env"}, "cannot edit files"),
    ],
)
def test_a_harness_that_could_never_answer_is_refused(tmp_path, mode, harness, message):
    with pytest.raises(ValueError, match=message):
        vf.load_environment(support.env_config(tmp_path, [row()], {"harness": harness}, mode=mode))


@pytest.mark.parametrize(("harness", "error"), [("forth-env", None), ("null", "ToolsetError")])
async def test_under_another_env_missing_tools_are_an_error(
    tmp_path, stock_harnesses, harness, error
):
    taskset = support.env_config(tmp_path, [row()]).taskset
    agent = {"harness": {"id": harness}, "runtime": {"type": "subprocess"}}
    config = vf.resolve_env_config({"id": "single-agent", "taskset": taskset, "agent": agent})
    traces = await support.roll_out(config, scripted.application(lambda _: [submit(right())]))
    trace = traces["triple"]
    assert (trace.last_error and trace.last_error.type) == error
    assert trace.reward == (error is None)
