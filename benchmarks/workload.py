"""Scripted six-turn rollouts on catalogue tasks, and the meters that the rollout benchmarks share.

The scripted model runs in a process of its own, which the meters leave out.
"""

import asyncio
import contextlib
import itertools
import json
import multiprocessing
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil
import verifiers.v1 as vf

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import Request, Turn, call
from forth_env.episode import notation, prompts
from forth_env.episode.settings import Settings
from forth_env.tasks import Selection, TaskRow, find_task, load_briefs

T = TypeVar("T")

TASKS = 50


def sample() -> list[TaskRow]:
    """Tasks spread evenly over the catalogue."""
    words = [brief.word_to_call for brief in load_briefs(Selection())]
    return [find_task(Selection(), words[i * len(words) // TASKS]) for i in range(TASKS)]


def environment(**settings: Any) -> vf.Env[Any]:
    words = [row.word_to_call for row in sample()]
    taskset = {"id": "forth-env", "word_to_call": words, **settings}
    return vf.load_environment(vf.resolve_env_config({"taskset": taskset}))


def script(row: TaskRow, behaviour: str, serial: int) -> list[Turn]:
    """Three runs, a lookup, a submission and a last word. `behaviour` is the model's name."""
    right = row.reference_solution
    wrong = f": {row.word_to_call} 0 0 0 0 0 0 0 0 0 ;"
    endless = f": {row.word_to_call} begin again ;"
    code, submitted = {
        "right": (right, right),
        "wrong": (wrong, wrong),
        "endless": (endless, endless),
        "endless, then right": (endless, right),
    }[behaviour]
    first, last = (
        call("run_code", code=f"{code}\n{case.snippet}")
        if case.snippet and not case.inputs
        else call(
            "run_code",
            code=code,
            inputs=json.loads(notation.show([*case.inputs, *case.float_inputs])),
        )
        for case in (row.examples[0], row.examples[-1])
    )
    lookup = call("lookup_doc", query="loop with a step")
    # No two submissions are alike, so the grader's cache never answers.
    submit = call("submit_code", code=f"{submitted}\n\\ {serial}")
    return [call("run_code", code=code), lookup, first, last, submit, "Done."]


@dataclass(frozen=True)
class Model:
    url: str
    pid: int | None

    def cpu(self) -> float:
        """CPU seconds of this process and all that it has started, bar the model."""
        total = 0.0
        for process in family(psutil.Process()):
            with contextlib.suppress(psutil.NoSuchProcess):
                if process.pid != self.pid:
                    times = process.cpu_times()
                    total += times.user + times.system + times.children_user + times.children_system
        return total

    async def reward(self, env: vf.Env[Any], task: Any, behaviour: str = "right") -> float | None:
        """Run one rollout. None is an error."""
        (slot,) = env.slots(task)
        episode = await env.run_slot(slot, scripted.context(self.url, behaviour))
        return episode.traces[0].reward if episode.ok else None


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


async def at_most(concurrent: int, jobs: Iterable[Awaitable[T]]) -> list[T]:
    """The results of the jobs, in order. Each is made only when its turn comes."""
    queue = enumerate(jobs)
    results: dict[int, T] = {}

    async def work() -> None:
        for position, job in queue:
            results[position] = await job

    await asyncio.gather(*(work() for _ in range(concurrent)))
    return [results[position] for position in sorted(results)]


@contextlib.contextmanager
def scripted_model(turns: int = 6) -> Iterator[Model]:
    """A model that takes the last so many turns of each script."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, turns), daemon=True)
    process.start()
    theirs.close()
    try:
        yield Model(ours.recv(), process.pid)
    finally:
        ours.close()
        process.join()


def _serve(parent: Connection, turns: int) -> None:
    rows = {prompts.task_prompt(row, Settings()): row for row in sample()}
    serials = itertools.count()

    def policy(request: Request) -> list[Turn]:
        row = rows[request["messages"][1]["content"]]
        return script(row, request["model"], next(serials))[-turns:]

    with scripted.serve(scripted.application(policy)) as url, contextlib.suppress(EOFError):
        parent.send(url)
        parent.recv()
