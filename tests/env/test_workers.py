"""The environment under verifiers' worker pool, as a trainer runs it."""

import asyncio
import json

import pytest
import verifiers.v1 as vf
from aiohttp import web
from renderers import Qwen3RendererConfig
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from verifiers.v1.serve import EnvClient, env_config_data, serve_env

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from tests.env import support
from tests.env.support import submit
from tests.episode.support import endless, right, row, wrong

ATTEMPTS = {"right": right, "wrong": wrong, "endless": endless}
SCRIPTS = {
    word: [call("run_code", code=attempt(word), inputs=[1]), submit(attempt(word))]
    for word, attempt in ATTEMPTS.items()
}
GROUP = 3


@pytest.fixture(scope="module", params=["gforth", "container"])
def pool(request, tmp_path_factory):
    """The config of an env, and the address of two workers that serve it."""
    if request.param == "gforth":
        grading = request.getfixturevalue("local_gforth") | {"sandbox": {"command_timeout": 1}}
    else:
        engine = request.getfixturevalue("docker_engine")
        sandbox = {"image": engine.image, "command_timeout": 1, "pool_size": 1}
        grading = {"grader": "container", "dialect": engine.dialect, "sandbox": sandbox}
    config = support.env_config(tmp_path_factory.mktemp("pool"), map(row, SCRIPTS), **grading)
    addresses = support.FORKS.Queue()
    options = {"max_workers": 2, "elastic": False, "address": "tcp://127.0.0.1:0"}
    options |= {"address_queue": addresses, "config_data": env_config_data(config)}
    broker = support.fork(serve_env, **options)
    yield config, addresses.get(timeout=300)
    broker.terminate()
    broker.join()
    if request.param == "container":
        assert engine.wait_until_empty() == []


async def run_groups(pool, client_config):
    config, address = pool
    client = EnvClient(address)
    tasks = [task.data.model_dump(mode="json") for task in vf.load_taskset(config.taskset)] * GROUP
    try:
        async with asyncio.timeout(300):
            episodes = await asyncio.gather(
                *(client.run(client_config, "m", vf.SamplingConfig(), task) for task in tasks)
            )
    finally:
        await client.close()
    traces = [episode.traces[0] for episode in episodes]
    assert [trace.reward if trace.ok else trace.errors for trace in traces] == [1, 0, 0] * GROUP
    grader = config.taskset.grader
    assert {trace.info["forth"]["verdict"]["grader"] for trace in traces} == {grader}
    assert {trace.metrics["confirmed"] for trace in traces} == {1}
    return traces


async def test_the_evaluation_client(pool):
    with scripted.serve(support.by_word(SCRIPTS)) as url:
        traces = await run_groups(pool, scripted.context(url).client)
    assert support.tool_replies(traces[0])[0] == "stack: [3]"


async def test_the_training_client_gets_one_sequence_of_tokens(pool, tmp_path):
    tokenizer = byte_tokenizer(tmp_path)
    with scripted.serve(token_engine(tokenizer)) as url:
        client = vf.TrainClientConfig(
            base_url=url,
            api_key_var="NO_KEY",
            renderer=Qwen3RendererConfig(enable_thinking=False),
            renderer_model_name=str(tmp_path),
        )
        traces = await run_groups(pool, client)
    (branch,) = traces[0].branches
    assert "stack: [3]" in tokenizer.decode(branch.token_ids)
    sampled = [t for t, mine in zip(branch.token_ids, branch.sampled_mask, strict=True) if mine]
    assert right("right") in tokenizer.decode(sampled)
    assert "stack: [3]" not in tokenizer.decode(sampled)


def byte_tokenizer(directory):
    """One token for each byte, and those of Qwen's chat format."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: i for i, letter in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tags = [f"<{end}{tag}>" for tag in ("tool_call", "tool_response", "think") for end in ("", "/")]
    tokenizer.add_tokens(["<|im_start|>", "<|im_end|>", "<|endoftext|>", *tags])
    tokenizer.save(str(directory / "tokenizer.json"))
    config = {"tokenizer_class": "PreTrainedTokenizerFast"}
    (directory / "tokenizer_config.json").write_text(json.dumps(config))
    return tokenizer


def token_engine(tokenizer):
    """vLLM's endpoint for tokens in and tokens out, playing the same scripts."""

    async def generate(request):
        prompt = tokenizer.decode((await request.json())["token_ids"])
        text = "Done."
        for turn in SCRIPTS[support.word_in(prompt)][prompt.count("<tool_response>") :][:1]:
            body = json.dumps({"name": turn.name, "arguments": json.loads(turn.arguments)})
            text = f"<tool_call>\n{body}\n</tool_call>"
        ids = tokenizer.encode(f"{text}<|im_end|>").ids
        logprobs = {"content": [{"token": f"token_id:{i}", "logprob": -0.5} for i in ids]}
        choice = {"token_ids": ids, "logprobs": logprobs, "finish_reason": "stop"}
        return web.json_response({"choices": [choice]})

    app = web.Application()
    app.router.add_post("/inference/v1/generate", generate)
    return app
