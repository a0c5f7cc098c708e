"""An episode from plain Python: its turns, its limits, its misuse and its faults."""

import asyncio
import re
import threading

import pytest

from forth_env import Environment, EpisodeError, GraderError
from forth_env.grading import Grader
from forth_env.tasks import Selection, find_task
from tests.episode.support import endless, episode_of, fenced, right, row, says, wrong

GENERATED = "bit-fields-3-09c41e77b2"


def test_the_latest_submission_is_graded():
    episode = episode_of(row())
    assert [message["role"] for message in episode.messages] == ["system", "user"]
    names = [tool["function"]["name"] for tool in episode.tools]
    assert names == ["run_code", "submit_code", "lookup_doc"]
    assert episode.call("run_code", '{"code": "1 2 +"}') == "stack: [3]"
    episode.call("submit_code", {"code": wrong()})
    episode.call("submit_code", {"code": right()})
    result = episode.finish()
    assert (result.reward, result.passed, result.metrics["submit_code_calls"]) == (1, True, 2)
    assert (result.record.version, result.record.test_seed) == (2, 0)
    assert result.record.package_version


def test_step_keeps_the_conversation_and_ends_at_the_turn_limit():
    episode = episode_of(row(max_turns=2))
    episode.step(says(("run_code", {"code": "1"}), ("run_code", {"code": "2"})))
    assert [m["content"] for m in episode.messages[3:]] == ["stack: [1]", "stack: [2]"]
    assert not episode.done
    episode.step(says(("submit_code", {"code": right()})))
    assert episode.done
    with pytest.raises(EpisodeError, match="last turn"):
        episode.step("More?")
    assert episode.finish().reward == 1


def test_a_single_turn_needs_its_reply():
    episode = episode_of(row(), mode="single-turn")
    assert episode.tools == []
    with pytest.raises(EpisodeError, match="pass its text to `finish`"):
        episode.finish()
    episode.step({"content": [{"type": "text", "text": fenced(right())}]})
    assert (episode.done, episode.finish().reward) == (True, 1)


def test_nothing_follows_finish():
    episode = episode_of(row())
    assert episode.finish().reason == "nothing was submitted"
    for misuse in (episode.finish, lambda: episode.call("run_code", {"code": ""})):
        with pytest.raises(EpisodeError, match="finished"):
            misuse()


def test_nothing_follows_close():
    with Environment(grader="pyforth") as env:
        episode = env.episode("gcd")
    for misuse in (lambda: env.episode("gcd"), lambda: episode.call("run_code", {"code": ""})):
        with pytest.raises(EpisodeError, match="closed"):
            misuse()


def test_the_calls_of_one_turn_are_capped():
    episode = episode_of(row(), max_calls_per_turn=2)
    for _ in range(2):
        replies = episode.step(says(*[("run_code", {"code": "1"})] * 5))
        assert ["not run" in each["content"] for each in replies] == [False] * 2 + [True] * 3
    assert episode.finish().metrics["run_code_calls"] == 4


def test_calls_without_turns_are_capped_too():
    episode = episode_of(row(), max_calls_per_turn=2, max_turns=3)
    replies = [episode.call("run_code", {"code": "1"}) for _ in range(7)]
    assert ["at most 6" in reply for reply in replies] == [False] * 6 + [True]


def test_a_grader_fault_raises_and_finish_may_be_tried_again(monkeypatch):
    def broken(*_):
        raise GraderError("the engine stopped")

    episode = episode_of(row(), mode="single-turn")
    with monkeypatch.context() as patch:
        patch.setattr(Grader, "grade", broken)
        with pytest.raises(GraderError, match="engine stopped"):
            episode.finish(fenced(right()))
    assert episode.finish().reward == 1


def test_a_fault_in_a_tool_call_is_never_scored(tmp_path):
    absent = {"grader": "gforth", "gforth": str(tmp_path / "absent"), "run_code_on": "gforth"}
    episode = episode_of(row(), **absent)
    with pytest.raises(GraderError, match="absent"):
        episode.call("submit_code", {"code": right()})
    with pytest.raises(GraderError, match="no fault of the model"):
        episode.finish()


async def test_a_long_call_leaves_the_loop_running():
    episode = episode_of(row())
    calls = asyncio.gather(
        episode.acall("run_code", {"code": endless(), "inputs": [1]}),
        episode.acall("submit_code", {"code": right()}),
    )
    passes = 0
    while not calls.done():
        await asyncio.sleep(0)
        passes += 1
    assert passes > 3
    assert "limit" in calls.result()[0]
    assert (await episode.afinish()).reward == 1


async def test_grading_that_is_abandoned_stops(monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def grade(self, task, code, pause):
        started.set()
        try:
            while True:
                pause()
        finally:
            stopped.set()

    monkeypatch.setattr(Grader, "grade", grade)
    finishing = asyncio.ensure_future(episode_of(row(), mode="single-turn").afinish(fenced("1")))
    await asyncio.to_thread(started.wait)
    finishing.cancel()
    assert await asyncio.to_thread(stopped.wait, 60)


@pytest.mark.parametrize("word", [GENERATED, "my-bit-fields"])
def test_a_generated_task_is_posed_under_a_short_word_and_takes_either(word):
    episode = Environment(grader="pyforth").episode(GENERATED)
    assert GENERATED not in episode.messages[1]["content"]
    assert "`my-bit-fields`" in episode.messages[1]["content"]
    code = find_task(Selection(), GENERATED).reference_solution.replace(GENERATED, word)
    assert "Examples passed: 3 of 3" in episode.call("submit_code", {"code": code})
    assert episode.finish().reward == 1


def test_a_system_prompt_is_text_or_a_file(tmp_path):
    (tmp_path / "prompt.txt").write_text("From a file.")
    for given, said in [("Be brief.",) * 2, (str(tmp_path / "prompt.txt"), "From a file.")]:
        assert episode_of(row(), system_prompt=given).messages[0]["content"] == said
    with pytest.raises(ValueError, match="there is no file"):
        Environment(system_prompt="promt.txt")


@pytest.mark.parametrize("mode", ["tools", "repl"])
def test_a_trace_is_offered_only_under_diagnostics_and_is_capped(mode):
    traced = {"code": right(), "inputs": [5], "trace": True}
    assert "Extra inputs" in episode_of(row(), mode=mode).call("run_code", traced)
    episode = episode_of(row(editable=True), mode=mode, diagnostics=True)
    assert re.search(r"\*.*15", episode.call("run_code", traced))
    long = episode.call("run_code", traced | {"code": ": triple 9999 0 do loop ;"})
    assert long.endswith("stack: [5]") and len(long) <= 2000


PROGRAM = """\
2 constant two   variable unused
create table 1 ,
  2 ,
: double ( n -- 2n ) \\ not ; here
  two + ;
: triple dup double + ;"""


def editable():
    return episode_of(row(family="repair", starter_code=PROGRAM, editable=True))


def test_edit_word_changes_one_definition_and_submits():
    episode = editable()
    edit = {"name": "DOUBLE", "expect": "two  +", "code": ": double two * ;"}
    assert "Examples passed: 1 of 1" in episode.call("edit_word", edit)
    reply = episode.call("run_code", {"code": "7 double", "with_program": True})
    assert reply.splitlines()[-1] == "stack: [14]"
    assert "does not hold the expected text. It is:\n: double two * ;" in episode.call(
        "edit_word", edit
    )
    result = episode.finish()
    assert (result.reward, result.metrics["edit_word_calls"]) == (1, 2)


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("two", "2 constant two"),
        ("unused", "variable unused"),
        ("table", "create table 1 ,\n  2 ,"),
    ],
)
def test_edit_word_knows_where_other_definitions_begin_and_end(name, definition):
    episode = editable()
    episode.call("edit_word", {"name": name, "expect": "", "code": "( gone )"})
    assert episode.record.submissions == [PROGRAM.replace(definition, "( gone )")]


def test_edit_word_names_a_word_that_is_near():
    reply = editable().call("edit_word", {"name": "duoble", "expect": "", "code": ""})
    assert "did you mean 'double'" in reply
