"""The same scripted rollouts give the same messages, rewards and metrics under every trainer."""

import json

import pytest

from forth_env import Environment
from forth_env.adapters import trl, verl
from forth_env.adapters.verifiers.scripted import call
from tests.env.support import by_word, env_config, roll_out, word_in
from tests.episode.support import endless, fenced, right, row, says, write_tasks, wrong

TURNS = {
    "explores": [
        [("run_code", {"code": right("explores"), "inputs": [5]}), ("lookup_doc", {"query": "*"})],
        [("submit_code", {"code": right("explores")})],
    ],
    "regresses": [[("submit_code", {"code": code("regresses")})] for code in (right, wrong)],
    "fumbles": [
        [("submit_code", {"program": "1"}), ("run_code", {"code": "nonesuch"})],
        [("run_code", {"code": endless("fumbles"), "inputs": [1]})],
        [("submit_code", {"code": right("fumbles")})],
    ],
    "silent": [],
}
REPLIES = {"good": fenced(right("good")), "bad": fenced(wrong("bad")), "prose": "Multiply."}
SETTINGS = {"grader": "pyforth", "partial_credit": True, "limits": {"steps": 20_000}}


def environment(directory, words, **settings):
    return Environment(dataset_repo=write_tasks(directory, map(row, words)), **SETTINGS, **settings)


def ours(env):
    played = {}
    for word in env.dataset()["task_id"]:
        episode = env.episode(word)
        for turn in [*(says(*calls) for calls in TURNS.get(word, ())), REPLIES.get(word, "Done.")]:
            episode.step(turn)
        result = episode.finish()
        said = [m["content"] for m in episode.messages if m["role"] != "assistant"]
        played[word] = said, result.reward, result.metrics
    return played


@pytest.fixture(params=["tools", "single-turn"])
def mode(request):
    return request.param


@pytest.fixture
def env(tmp_path, mode):
    return environment(tmp_path, TURNS if mode == "tools" else REPLIES, mode=mode)


def test_the_scripts_earn_different_rewards(env, mode):
    due = [1, 0.25, 1, 0] if mode == "tools" else [1, 0.25, 0]
    assert [reward for _, reward, _ in ours(env).values()] == due


async def test_verifiers(tmp_path, env, mode):
    scripts = {word: [reply] for word, reply in REPLIES.items()} | {
        word: [[call(name, **arguments) for name, arguments in turn] for turn in turns]
        for word, turns in TURNS.items()
    }
    config = env_config(tmp_path, map(row, env.dataset()["task_id"]), mode=mode, **SETTINGS)
    traces = await roll_out(config, by_word(scripts))
    assert ours(env) == {
        word: ([m.content for m in t.messages if m.role != "assistant"], t.reward, t.metrics)
        for word, t in traces.items()
    }


def test_trl(env, mode):
    dataset, due = env.dataset(), ours(env)
    if mode == "single-turn":
        completions = [[{"role": "assistant", "content": reply}] for reply in REPLIES.values()]
        logged = []
        rewards = trl.reward_function(env)(
            prompts=dataset["prompt"],
            completions=completions,
            task_id=dataset["task_id"],
            log_metric=lambda name, value: logged.append((name.removeprefix("forth/"), value)),
        )
        assert rewards == [reward for _, reward, _ in due.values()]
        assert logged == [item for *_, metrics in due.values() for item in metrics.items()]
        return
    rollout = trl.environment_factory(env)()
    public = {name for name in dir(rollout) if name[0] != "_"}
    assert public == {"reset", "get_reward", "run_code", "submit_code", "lookup_doc"}
    for each in dataset:
        rollout.reset(**each)
        said = [message["content"] for message in each["prompt"]]
        for name, arguments in (made for turn in TURNS[each["task_id"]] for made in turn):
            said.append(getattr(rollout, name)(**arguments))
        reward = rollout.get_reward()
        assert (said, reward, rollout._episode.result.metrics) == due[each["task_id"]]


def test_trl_refuses_prompts_that_ask_for_what_it_would_not_give(env, mode):
    wrong_half = trl.reward_function if mode == "tools" else trl.environment_factory
    with pytest.raises(ValueError, match=mode):
        wrong_half(env)


def test_inspect(tmp_path, env, mode, monkeypatch):
    import inspect_ai
    from inspect_ai.model import ChatMessageAssistant, ModelOutput, ModelUsage, get_model
    from inspect_ai.tool import ToolCall

    def model(messages, *_):
        word = word_in(messages[1].text)
        taken = sum(message.role == "assistant" for message in messages)
        calls = [*TURNS.get(word, ()), []][taken]
        made = [ToolCall(f"{taken}-{i}", *each) for i, each in enumerate(calls)]
        message = ChatMessageAssistant(content=REPLIES.get(word, "Done."), tool_calls=made or None)
        # Without a usage, mockllm would download a tokenizer.
        return ModelOutput.from_message(message).model_copy(update={"usage": ModelUsage()})

    for variable in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    (log,) = inspect_ai.eval(
        "forth_env/forth",
        task_args={"dataset_repo": env.settings.dataset_repo, "mode": mode, **SETTINGS},
        model=get_model("mockllm/model", custom_outputs=model, memoize=False),
        log_dir=str(tmp_path / "logs"),
        display="none",
    )
    assert log.status == "success", log.error
    assert ours(env) == {
        sample.id: (
            [message.text for message in sample.messages if message.role != "assistant"],
            sample.scores["passed"].value,
            sample.scores["passed"].metadata,
        )
        for sample in log.samples
    }


def test_verl(tmp_path):
    import pyarrow.parquet

    due = ours(environment(tmp_path, REPLIES, mode="single-turn"))
    assert verl.export(environment(tmp_path, REPLIES), tmp_path / "verl.parquet") == 3
    for each in pyarrow.parquet.read_table(tmp_path / "verl.parquet").to_pylist():
        word = each["reward_model"]["ground_truth"]
        scored = verl.compute_score(
            each["data_source"], REPLIES[word], word, each["extra_info"], reward_router_address=None
        )
        reward, passed = scored.pop("score"), scored.pop("acc")
        assert ([message["content"] for message in each["prompt"]], reward, scored) == due[word]
        assert passed == (word == "good")
        assert "test_cases" not in json.dumps(each)
    strict = verl.compute_score("", REPLIES["bad"], "bad", each["extra_info"], partial_credit=False)
    assert strict["score"] == 0
