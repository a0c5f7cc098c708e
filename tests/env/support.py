"""Small tasks of our own, and ways to run scripted rollouts on them."""

import asyncio
import multiprocessing
import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import verifiers.v1 as vf

from forth_env.adapters.verifiers import scripted
from forth_env.adapters.verifiers.scripted import call
from tests.episode.support import write_tasks

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["verifiers.v1", "mcp.server.lowlevel"])


def submit(code):
    return call("submit_code", code=code)


def word_in(prompt):
    return re.search(r"(?:Forth word|define|defines) `(.+?)`", prompt)[1]


def by_word(scripts):
    """A model that follows the script of the word that it is asked for."""
    return scripted.application(lambda request: scripts[word_in(request["messages"][1]["content"])])


def env_config(directory, rows, agent=None, **taskset):
    taskset = {"id": "forth-env", "grader": "pyforth", "disagreements_dir": None} | taskset
    taskset["dataset_repo"] = write_tasks(directory, rows)
    return vf.resolve_env_config({"taskset": taskset, "agent": agent or {}})


async def roll_out(config, model):
    """One rollout of each task, in this process. Gives the traces by word."""
    env = vf.load_environment(config)
    with scripted.serve(model) as url:
        async with env.serving():
            episodes = await asyncio.gather(
                *(env.run_episode(task, scripted.context(url)) for task in env.taskset)
            )
    return {episode.task.key: episode.traces[0] for episode in episodes}


def command(directory, name, *arguments, **options):
    program = Path(sys.executable).with_name(name)
    return subprocess.run(
        [program, *map(str, arguments)],
        cwd=directory,
        capture_output=True,
        text=True,
        timeout=900,
        env=os.environ | {"COLUMNS": "100"},
        **options,
    )


def forked_command(directory, name, *arguments):
    """As `command`, but forked from a process that has spent its seconds importing verifiers."""
    argv = [str(Path(sys.executable).with_name(name)), *map(str, arguments)]
    with tempfile.NamedTemporaryFile("r") as log:
        process = fork(_run, argv=argv, directory=directory, log=log.name)
        process.join(900)
        process.kill()
        return subprocess.CompletedProcess(argv, process.exitcode, stderr=log.read())


def fork(function, **arguments):
    process = FORKS.Process(target=_call, args=(function, arguments, dict(os.environ)))
    process.start()
    return process


def _call(function, arguments, environment):
    # The fork server keeps the environment that it started with, and fixtures change ours.
    os.environ.clear()
    os.environ.update(environment)
    function(**arguments)


def _run(argv, directory, log):
    os.chdir(directory)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(os.open(log, os.O_WRONLY), 2)
    sys.argv = argv
    runpy.run_path(argv[0], run_name="__main__")


def vf_eval(directory, rows, scripts, *options, run=forked_command):
    """One rollout of each task through the real command. Gives the traces by word."""
    with scripted.serve(by_word(scripts)) as url:
        done = run(
            directory,
            *("vf-eval", "forth-env", "--no-push", "--no-rich", "--run.name", "run"),
            *("-m", "scripted", "--client.base-url", url, "--client.api-key-var", "NO_KEY"),
            *("--env.taskset.dataset-repo", write_tasks(directory, rows)),
            *("--env.taskset.grader", "pyforth", *options),
        )
    assert done.returncode == 0, done.stderr
    return read_traces(directory / "outputs" / "run")


def read_traces(run):
    lines = (run / "traces.jsonl").read_text().splitlines()
    episodes = map(vf.WireEpisode.model_validate_json, lines)
    return {trace.task.key: trace for episode in episodes for trace in episode.traces}


def rewards(traces):
    """The reward of each rollout, or its errors if it has none."""
    return {word: trace.reward if trace.ok else trace.errors for word, trace in traces.items()}


def tool_replies(trace):
    return [message.content for message in trace.tool_messages]
