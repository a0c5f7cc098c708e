import asyncio
import itertools

import pytest
import verifiers.v1 as vf

from forth_env.adapters.verifiers import scripted
from forth_env.tasks.generators import origin


def environment(**settings):
    taskset = {"id": "forth-env", "grader": "pyforth", "generators": "expression", "adaptive": True}
    return vf.load_environment(vf.resolve_env_config({"taskset": taskset | settings}))


async def test_rollouts_move_the_stream_that_is_being_drawn(tmp_path):
    env = environment(adaptive_state=str(tmp_path / "state.jsonl"), difficulty=4)
    stream = iter(env.taskset)
    first = list(itertools.islice(stream, 6))
    with scripted.serve(scripted.application(lambda request: ["No idea."])) as url:
        async with env.serving():
            await asyncio.gather(*(env.run_episode(task, scripted.context(url)) for task in first))
    assert {origin(task.key)[1] for task in first} == {4}
    assert origin(next(stream).key)[1] == 3


def test_a_stream_that_could_learn_nothing_is_refused():
    with pytest.raises(ValueError, match="set adaptive_state"):
        next(iter(environment().taskset))
