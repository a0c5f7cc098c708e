"""How a rollout ends, and what the options change."""

import asyncio
import threading

import pytest
import verifiers.v1 as vf
from aiohttp import web

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from forth_env.grading import Grader, GraderError
from tests.env.support import by_word, env_config, rewards, roll_out, submit, tool_replies
from tests.episode.support import right, row, wrong

DAWDLE = [call("run_code", code="1")] * 10


async def test_the_turn_cap_still_grades_and_a_row_may_set_its_own(tmp_path):
    rows = [row("usual"), row("short", max_turns=1), row("long", max_turns=5)]
    scripts = {word: [submit(right(word)), *DAWDLE] for word in ("usual", "short", "long")}
    traces = await roll_out(env_config(tmp_path, rows, {"max_turns": 3}), by_word(scripts))
    ends = {word: (t.reward, t.num_turns, t.stop_condition) for word, t in traces.items()}
    assert ends == {
        "usual": (1, 3, "max_turns"),
        "short": (1, 1, "max_turns"),
        "long": (1, 5, "max_turns"),
    }


@pytest.mark.parametrize(
    "message",
    [
        "This model's maximum context length is 9 tokens",
        "exceeds the available context size",
        '{"message": "The input is longer than the model\'s context length (9 tokens)."}',
    ],
)
async def test_a_full_context_still_grades(tmp_path, message):
    model = by_word({"triple": [submit(right()), web.Response(status=400, text=message)]})
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.ok, trace.reward, trace.stop_condition) == (True, 1, "context_length")


async def test_a_prompt_that_does_not_fit_is_an_error_and_not_a_zero(tmp_path):
    model = by_word({"triple": [web.Response(status=400, text="maximum context length is 9")]})
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.ok, trace.rewards, trace.last_error.type) == (False, {}, "ProviderError")


async def test_no_first_reply_in_time_is_an_error_and_not_a_zero(tmp_path):
    async def hang(request):
        await asyncio.sleep(2)
        return web.Response(status=503)

    model = web.Application()
    model.router.add_post("/v1/chat/completions", hang)
    config = env_config(tmp_path, [row()], {"timeout": {"rollout": 0.3}})
    trace = (await roll_out(config, model))["triple"]
    assert (trace.ok, trace.rewards, trace.last_error.type) == (False, {}, "ProviderError")


async def test_the_calls_of_one_turn_are_capped(tmp_path):
    model = by_word({"triple": [[submit(right())] * 60, submit(right())]})
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.reward, trace.metrics["submit_code_calls"]) == (1, 11)


async def test_a_system_prompt_may_be_text(tmp_path):
    config = env_config(tmp_path, [row()], system_prompt="Be brief.")
    trace = (await roll_out(config, by_word({"triple": []})))["triple"]
    assert trace.messages[0].content == "Be brief."


async def test_a_refused_request_is_an_error_and_not_a_zero(tmp_path):
    model = by_word({"triple": [submit(right()), web.Response(status=401, text="bad key")]})
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.ok, trace.rewards, trace.last_error.type) == (False, {}, "ProviderError")
    assert trace.info["forth"]["submissions"] == [right()]


async def test_a_busy_provider_is_tried_again(tmp_path):
    failures = [[web.Response(status=503)], [web.Response(status=429)]]
    model = scripted.application(lambda _: failures.pop() if failures else [submit(right())])
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.ok, trace.reward, trace.num_turns, len(trace.calls)) == (True, 1, 2, 4)


async def test_the_calls_of_one_turn_run_in_order_on_one_branch(tmp_path):
    slow = submit(": triple 20000 0 do loop 4 + ;")
    model = by_word({"triple": [[slow, submit(right())], *DAWDLE]})
    trace = (await roll_out(env_config(tmp_path, [row()]), model))["triple"]
    assert (trace.reward, trace.num_branches) == (1, 1)


async def test_a_row_without_submit_code_is_answered_in_the_reply(tmp_path):
    model = by_word({"triple": [*DAWDLE[:1], f"```\n{right()}\n```"]})
    trace = (await roll_out(env_config(tmp_path, [row(show_tools=["run_code"])]), model))["triple"]
    assert ([tool.name for tool in trace.tools], trace.reward) == (["run_code"], 1)
    assert "fenced code block" in trace.task.data.prompt


async def test_options(tmp_path):
    (tmp_path / "system.txt").write_text("Be brief.")
    config = env_config(
        tmp_path,
        [row("partly"), row("banned", banned_words=["negate"])],
        system_prompt=tmp_path / "system.txt",
        partial_credit=True,
        tips=True,
        hide_lookup_doc=True,
        max_tool_output=200,
    )
    scripts = {
        "partly": [call("run_code", code="5000 spaces"), submit(wrong("partly"))],
        "banned": [submit(': banned dup 0< if s" negate" evaluate then 3 * ;')],
    }
    traces = await roll_out(config, by_word(scripts))
    assert rewards(traces) == {"partly": 0.25, "banned": 0}
    trace = traces["partly"]
    assert trace.messages[0].content == "Be brief."
    assert "Tips:" in trace.messages[1].content
    assert [tool.name for tool in trace.tools] == ["run_code", "submit_code"]
    assert len(tool_replies(trace)[0]) == 200


async def test_a_worker_finds_a_generated_task_by_its_name():
    taskset = {"id": "forth-env", "generators": "all", "grader": "pyforth"}
    env = vf.load_environment(vf.resolve_env_config({"taskset": taskset}))
    assert not env.taskset.bounded
    (task,) = env.taskset.skip(3).take(1)
    model = scripted.application(lambda _: [submit(task.row.reference_solution)])
    with scripted.serve(model) as url:
        async with env.serving():
            episode = await env.run_episode(task, scripted.context(url))
    assert episode.traces[0].reward == 1


async def test_a_bad_selection_stops_the_run_before_any_rollout(tmp_path):
    with pytest.raises(ValueError, match="did you mean 'triple'"):
        async with vf.load_environment(
            env_config(tmp_path, [row()], word_to_call="tirple")
        ).serving():
            pass


async def test_a_grader_that_cannot_start_stops_the_run(tmp_path):
    config = env_config(tmp_path, [row()], grader="gforth", gforth=str(tmp_path / "absent"))
    with pytest.raises(vf.SandboxError, match="absent"):
        await roll_out(config, by_word({}))


async def test_a_broken_grader_is_an_error_and_not_a_zero(tmp_path, monkeypatch):
    def grade(*_):
        raise GraderError("the engine stopped")

    monkeypatch.setattr(Grader, "grade", grade)
    traces = await roll_out(env_config(tmp_path, [row()]), by_word({"triple": [submit(right())]}))
    trace = traces["triple"]
    assert (trace.ok, trace.last_error.type) == (False, "SandboxError")
    assert trace.rewards == {"passed": None}


@pytest.mark.parametrize("deadline", ["verifiers", "ours"])
async def test_a_late_grader_is_an_error_and_not_a_zero(tmp_path, monkeypatch, deadline):
    released = threading.Event()
    monkeypatch.setattr(Grader, "grade", lambda *_: released.wait())
    if deadline == "ours":
        monkeypatch.setattr("forth_env.episode.referee.PATIENCE", 0.01)
    agent = {"timeout": {"scoring": 0.2}} if deadline == "verifiers" else {}
    try:
        config = env_config(tmp_path, [row()], agent)
        trace = (await roll_out(config, by_word({"triple": [submit(right())]})))["triple"]
    finally:
        released.set()
    assert (trace.ok, trace.last_error.type) == (False, "SandboxError")
