"""`forth-env demo`: real verifiers rollouts against a scripted model."""

import argparse
import asyncio
import json
import textwrap
from typing import Any

import verifiers.v1 as vf
from rich.console import Console
from rich.table import Table

from forth_env import scripted
from forth_env.adapters.verifiers.taskset import Trace
from forth_env.scripted import Call, Turn, call

RIGHT = ": gcd ( a b -- g ) begin ?dup while tuck mod repeat ;"
FAULTY = ": gcd ( a b -- g ) begin tuck mod dup 0= until drop ;"

SCRIPTS: dict[str, list[Turn]] = {
    "finds its bug, then fixes it": [
        call("run_code", code=FAULTY, inputs=[12, 18]),
        call("run_code", code=FAULTY, inputs=[7, 0]),
        call("lookup_doc", query="?dup"),
        call("submit_code", code=RIGHT),
        "The loop now tests for zero before it divides.",
    ],
    "submits the bug": [call("submit_code", code=FAULTY)],
    "right, then wrong": [
        call("submit_code", code=RIGHT),
        call("submit_code", code=": gcd min ;"),
    ],
    "loops, bad call, then right": [
        call("run_code", code=": gcd begin again ;", inputs=[12, 18]),
        Call("submit_code", "{not json"),
        call("submit_code", code=RIGHT),
    ],
    "never submits": ["Euclid's algorithm would do it."],
}

COLUMNS = ("pass_rate", "has_error", "submitted")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo takes no arguments."""


def run(args: argparse.Namespace) -> int:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(
        "The model here is scripted. The rollouts, tools and hidden tests are real, and pyforth "
        "grades them alone, so that gforth need not be installed.\n"
    )
    traces = asyncio.run(_roll_out())
    for trace in traces:
        if error := trace.last_error:
            raise OSError(f"a rollout failed: {error.type}: {error.message}")
    _print_transcript(console, traces[0])
    table = Table("scripted attempt", "reward", *COLUMNS)
    for name, trace in zip(SCRIPTS, traces, strict=True):
        table.add_row(name, f"{trace.reward:.1f}", *(f"{trace.metrics[c]:.2g}" for c in COLUMNS))
    console.print(table)
    return 0


async def _roll_out() -> list[Trace]:
    taskset = {"id": "forth-env", "word_to_call": ["gcd"], "grader": "pyforth"}
    env = vf.load_environment(vf.resolve_env_config({"taskset": taskset}))
    (task,) = env.taskset
    with scripted.serve(scripted.application(lambda request: SCRIPTS[request["model"]])) as url:
        async with env.serving():
            episodes = await asyncio.gather(
                *(env.run_episode(task, scripted.context(url, name)) for name in SCRIPTS)
            )
    return [episode.traces[0] for episode in episodes]


def _print_transcript(console: Console, trace: Trace) -> None:
    for message in trace.messages:
        heading, text = str(message.role), str(message.content or "")
        if isinstance(message, vf.AssistantMessage):
            heading = "model"
            for each in message.tool_calls or ():
                heading = f"model calls {each.name}"
                text += _arguments(json.loads(each.arguments))
        console.print(heading, style="bold cyan")
        console.print(textwrap.indent(f"{text}\n", "  "), soft_wrap=True)


def _arguments(arguments: dict[str, Any]) -> str:
    return "\n".join(f"{name}: {value}" for name, value in arguments.items())
