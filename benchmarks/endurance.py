"""50,000 episodes on an endless stream, confirmed in containers that keep being killed.

Memory must stay flat, no fault may become a reward, and no container may be left.
"""

import itertools
import os
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psutil

from benchmarks.figure import Figure
from forth_env.episode import Environment
from forth_env.grading import GraderError
from tests.docker_engine import DockerEngine, why_no_engine

GENERATORS = ["bit-fields", "expression", "predicate", "shuffle", "tariff"]
GROUP = 10
KILL_EVERY = 500
STOP_THE_ENGINE_EVERY = 10_000


def _play(env: Environment, task_id: str, serial: int) -> str:
    row, is_right = env.row(task_id), serial % 2
    code = row.reference_solution if is_right else f": {row.word_to_call} 0 0 0 0 0 0 0 0 0 ;"
    episode = env.episode(task_id)
    episode.call("submit_code", {"code": f"{code}\n\\ {serial}"})
    try:
        result = episode.finish()
    except GraderError:
        return "raised"
    return "due" if (result.reward, result.metrics["confirmed"]) == (is_right, 1) else "undue"


def measure(episodes: int = 50_000) -> Iterator[Figure]:
    if why := why_no_engine():
        raise SystemExit(f"the endurance benchmark cannot run: {why}")
    outcomes: Counter[str] = Counter()
    resident: list[float] = []
    with DockerEngine() as engine, patch.dict(os.environ, engine.env):

        def sabotage(done: int) -> None:
            if done and done % STOP_THE_ENGINE_EVERY == 0:
                engine.stop()
                threading.Event().wait(5)
                engine.start()
            elif containers := engine.containers():
                engine.docker("kill", *containers, check=False)

        sandbox = {"image": engine.image, "pool_size": 2}
        settings = {"grader": "container", "dialect": engine.dialect, "sandbox": sandbox}
        with Environment(generators=GENERATORS, **settings) as env, ThreadPoolExecutor(4) as pool:
            env.start()
            plan = enumerate(task.id for task in env.tasks() for _ in range(GROUP))
            for done in range(0, episodes, KILL_EVERY):
                batch = list(itertools.islice(plan, KILL_EVERY))
                jobs = [pool.submit(_play, env, task_id, serial) for serial, task_id in batch]
                jobs[len(jobs) // 4].result()
                sabotage(done)
                outcomes.update(job.result() for job in jobs)
                resident.append(psutil.Process().memory_info().rss / 1e6)
                print(f"{outcomes.total():,} episodes, {resident[-1]:.0f} MB", file=sys.stderr)
        left = len(engine.wait_until_empty())
    scored, quarter = outcomes["due"] + outcomes["undue"], len(resident) // 4
    name = f"Episodes that got a reward ({outcomes['raised']} more raised an error)"
    yield Figure(name, scored, outcomes["due"], "episodes", "the reward that was due", within=1)
    late, early = max(resident[-quarter:]), max(resident[quarter : 2 * quarter])
    yield Figure("Peak memory in the last quarter", late, early, "MB", "the second", within=1.1)
    if left:
        raise SystemExit(f"{left} containers were left")
