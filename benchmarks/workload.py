"""Scripted six-turn rollouts on catalogue tasks, and the meters that the rollout benchmarks share.

The scripted model runs in a process of its own, which the meters leave out.
"""

import asyncio
import contextlib
import itertools
import multiprocessing
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil
import verifiers.v1 as vf

from benchmarks.meter import own_seconds, sandbox_seconds
from benchmarks.scripts import sample, script
from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import Request, Turn, call
from forth_env.episode import prompts
from forth_env.episode.settings import Settings

T = TypeVar("T")


def environment(**settings: Any) -> vf.Env[Any]:
    words = [row.word_to_call for row in sample()]
    taskset = {"id": "forth-env", "word_to_call": words, **settings}
    return vf.load_environment(vf.resolve_env_config({"taskset": taskset}))


@dataclass(frozen=True)
class Model:
    url: str
    pid: int | None

    def cpu(self) -> float:
        """CPU seconds of this process and all that it has started, bar the model."""
        return own_seconds() + sandbox_seconds(but=[self.pid])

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
        calls = script(row, request["model"], next(serials))
        whole: list[Turn] = [*(call(name, **arguments) for name, arguments in calls), "Done."]
        return whole[-turns:]

    with scripted.serve(scripted.application(policy)) as url, contextlib.suppress(EOFError):
        parent.send(url)
        parent.recv()
