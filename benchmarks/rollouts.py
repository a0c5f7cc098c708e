"""What a rollout costs in CPU and memory, and how long a runaway program holds up the others."""

import asyncio
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import psutil
import verifiers.v1 as vf

from benchmarks.figure import Figure
from benchmarks.scripts import sample
from benchmarks.stock import stock_rollouts
from benchmarks.workload import Model, at_most, environment, family, scripted_model
from forth_env.adapters.verifiers import scripted
from forth_env.episode import Environment, Episode, Result
from forth_env.episode.record import Record

CONCURRENT = 32
ROUNDS = 30
BATCH = 17
STOCK_ROLLOUTS = 8


def measure() -> Iterator[Figure]:
    with scripted_model() as model:
        cpu = asyncio.run(_cpu_per_rollout(model))
        memory = _peak_memory(model)
    idle = partial(Figure, baseline=cpu["idle"], unit="ms", baseline_name="tools that do nothing")
    yield idle("CPU per six-turn rollout, not graded", cpu["ungraded"])
    yield idle("CPU per six-turn rollout, graded by pyforth", cpu["pyforth"], within=1.2)
    yield idle("CPU per six-turn rollout, confirmed by gforth", cpu["gforth"], within=1.6)
    yield Figure(
        "CPU per six-turn rollout, confirmed by gforth",
        cpu["gforth"],
        cpu["stock"],
        "ms",
        "null harness, MCP, gforth per call",
        at_least=30,
    )
    yield Figure(
        f"Peak memory of vf-eval, {CONCURRENT} at once", memory, 400, "MB", "cap", within=1
    )
    stall = asyncio.run(_longest_stall())
    yield Figure("Longest stall among 40 endless loops", stall, 20, "ms", "cap", within=1)


async def _cpu_per_rollout(model: Model) -> dict[str, list[float]]:
    """Milliseconds. The variants take turns, so that they meet the same noise."""
    alone = environment(grader="pyforth")
    confirmed = environment(grader="gforth", dialect="0.7.3")
    tasks = list(alone.taskset)

    async def batch(env: vf.Env[Any], reward: float, first: int) -> float:
        before = model.cpu()
        some = (tasks[(first + i) % len(tasks)] for i in range(BATCH))
        rewards = await at_most(CONCURRENT, (model.reward(env, task) for task in some))
        if set(rewards) != {reward}:
            raise RuntimeError(f"every reward should be {reward}, but they are {rewards}")
        return 1000 * (model.cpu() - before) / BATCH

    async def do_nothing(*_: object, turn: int) -> str:
        return "ok"

    async def no_verdict(_: object, record: Record) -> Result:
        return Result.of(record.model_copy(update={"reward": 0.0}))

    variants: dict[str, tuple[vf.Env[Any], float, contextlib.AbstractContextManager[object]]] = {
        # Nothing is submitted, so nothing is graded either.
        "idle": (alone, 0, mock.patch.object(Episode, "acall", do_nothing)),
        "ungraded": (alone, 0, mock.patch.object(Environment, "agrade", no_verdict)),
        "pyforth": (alone, 1, contextlib.nullcontext()),
        "gforth": (confirmed, 1, contextlib.nullcontext()),
    }
    names, warm_up = list(variants), len(tasks) // BATCH
    spent: dict[str, list[float]] = {name: [] for name in names}
    async with alone.serving(), confirmed.serving():
        for number in range(warm_up + ROUNDS):
            for name in names[number % 4 :] + names[: number % 4]:
                env, reward, change = variants[name]
                with change:
                    cost = await batch(env, reward, number * BATCH)
                spent[name] += [cost] * (number >= warm_up)
    async with stock_rollouts(scripted.context(model.url, "right")) as roll_out:
        await roll_out(tasks[0])
        before = model.cpu()
        await at_most(2, map(roll_out, tasks[:STOCK_ROLLOUTS]))
        return {**spent, "stock": [1000 * (model.cpu() - before) / STOCK_ROLLOUTS]}


def _peak_memory(model: Model) -> float:
    """Megabytes resident in a real run, with its sandboxes."""
    words = json.dumps([row.word_to_call for row in sample()])
    command = [
        *(str(Path(sys.executable).with_name("vf-eval")), "forth-env", "--no-push", "--no-rich"),
        *("-m", "right", "--client.base-url", model.url, "--client.api-key-var", "NO_KEY"),
        *("-r", "2", "-c", str(CONCURRENT), "--env.taskset.word-to-call", words),
        *("--env.taskset.grader", "gforth", "--env.taskset.dialect", "0.7.3"),
    ]
    peak = 0
    with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile() as log:
        run = psutil.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=log)
        while run.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in family(run)))
            time.sleep(0.1)
        if run.returncode:
            log.seek(0)
            raise RuntimeError(f"vf-eval failed: {log.read().decode()[-2000:]}")
        # vf-eval exits with 0 even when rollouts end in errors.
        (traces,) = Path(directory).rglob("traces.jsonl")
        if not all(json.loads(line)["ok"] for line in traces.read_bytes().splitlines()):
            raise RuntimeError("some rollouts of vf-eval ended in errors")
    return peak / 1e6


async def _longest_stall() -> float:
    """Milliseconds of this process's CPU between two passes of the event loop, at worst."""
    row = sample()[0]
    code = f": {row.word_to_call} begin again ;"
    arguments = json.dumps({"code": code, "inputs": []})
    async with environment(grader="pyforth").serving(), Environment(grader="pyforth") as env:
        env.start()
        work = asyncio.gather(
            *(env.episode(row.id).acall("run_code", arguments) for _ in range(32)),
            *(env.ascore(row.id, f"```\n{code} \\ {serial}\n```") for serial in range(8)),
        )
        longest = 0.0
        while not work.done():
            before = time.process_time()
            await asyncio.sleep(0)
            longest = max(longest, time.process_time() - before)
        await work
    return 1000 * longest
