"""Rollouts confirmed by real gforth, and what an outage of the container engine does to them."""

import asyncio

import pytest
import verifiers.v1 as vf

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from tests.env.support import by_word, env_config, roll_out, submit, tool_replies
from tests.episode.support import right, row, wrong

ROLLOUTS = 200


async def test_run_code_on_gforth_and_the_grader_in_the_trace(tmp_path, local_gforth):
    config = env_config(tmp_path, [row()], run_code_on="gforth", **local_gforth)
    # Only a real gforth has addresses this high.
    address = call("run_code", code="here 40 rshift 0<>")
    script = [address, call("run_code", code=right(), inputs=[5]), submit(right())]
    trace = (await roll_out(config, by_word({"triple": script})))["triple"]
    assert tool_replies(trace) == [
        "stack: [-1]",
        "stack: [15]",
        "Submitted. Examples passed: 1 of 1.",
    ]
    assert (trace.reward, trace.metrics["confirmed"], trace.metrics["disagreed"]) == (1, 1, 0)
    verdict = trace.info["forth"]["verdict"]
    assert verdict["grader"] == "gforth"
    assert verdict["gforth_version"].startswith(local_gforth["dialect"])


async def test_run_code_on_gforth_is_refused_without_one(tmp_path):
    with pytest.raises(vf.SandboxError, match="run_code_on"):
        await roll_out(env_config(tmp_path, [row()], run_code_on="gforth"), by_word({}))


async def test_killing_the_container_and_the_engine_makes_no_reward_wrong(tmp_path, docker_engine):
    words = [f"word-{n}" for n in range(ROLLOUTS)]
    due = {word: float(n % 2) for n, word in enumerate(words)}
    scripts = {word: [submit((right if due[word] else wrong)(word))] for word in words}
    sandbox = {"image": docker_engine.image, "pool_size": 2}
    grading = {"grader": "container", "dialect": docker_engine.dialect, "sandbox": sandbox}
    env = vf.load_environment(env_config(tmp_path, map(row, words), **grading))
    tasks = list(env.taskset)
    gate = asyncio.Semaphore(8)

    def kill_containers():
        containers = docker_engine.containers()
        assert containers
        docker_engine.docker("kill", *containers, check=False)

    async def run(tasks, url, meanwhile=None):
        """Start the rollouts, and cause the fault as soon as one of them is done."""
        slots = [env.slots(task)[0] for task in tasks]
        running = [
            asyncio.ensure_future(env.run_slot(s, scripted.context(url), gate)) for s in slots
        ]
        await running[0]
        if meanwhile:
            await asyncio.to_thread(meanwhile)
        return [episode.traces[0] for episode in await asyncio.gather(*running)]

    try:
        with scripted.serve(by_word(scripts)) as url:
            async with env.serving():
                killed = await run(tasks[:100], url, kill_containers)
                stopping = await run(tasks[100:132], url, docker_engine.stop)
                stopped = await run(tasks[132:140], url)
                await asyncio.to_thread(docker_engine.start)
                restarted = await run(tasks[140:], url)
    finally:
        docker_engine.start()

    traces = [*killed, *stopping, *stopped, *restarted]
    assert len(traces) == ROLLOUTS
    for trace in traces:
        if trace.ok:
            assert (trace.reward, trace.metrics["confirmed"]) == (due[trace.task.key], 1)
            assert trace.info["forth"]["verdict"]["image_digest"].startswith("sha256:")
        else:
            assert (trace.last_error.type, trace.rewards) == ("SandboxError", {"passed": None})
    assert all(trace.ok for trace in [*killed, *restarted])
    assert not any(trace.ok for trace in stopped)
    assert docker_engine.wait_until_empty() == []
