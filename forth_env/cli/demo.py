"""`forth-env demo`: real episodes, played by a scripted model."""

import argparse
import json
import textwrap

from rich.console import Console
from rich.table import Table

from forth_env.episode import Environment, Episode
from forth_env.episode.prompts import Message

RIGHT = ": gcd ( a b -- g ) begin ?dup while tuck mod repeat ;"
FAULTY = ": gcd ( a b -- g ) begin tuck mod dup 0= until drop ;"


def call(name: str, text: str | None = None, **arguments: object) -> Message:
    function = {"name": name, "arguments": text or json.dumps(arguments)}
    return {"tool_calls": [{"id": name, "type": "function", "function": function}]}


SCRIPTS: dict[str, list[Message | str]] = {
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
        call("submit_code", "{not json"),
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
    table = Table("scripted attempt", "reward", *COLUMNS)
    with Environment(grader="pyforth", dataset_repo=None) as env:
        for name, script in SCRIPTS.items():
            episode = env.episode("gcd")
            for message in script:
                episode.step(message)
            result = episode.finish()
            if not table.rows:
                _print_transcript(console, episode)
            metrics = (f"{result.metrics[column]:.2g}" for column in COLUMNS)
            table.add_row(name, f"{result.reward:.1f}", *metrics)
    console.print(table)
    return 0


def _print_transcript(console: Console, episode: Episode) -> None:
    for message in episode.messages:
        heading = "model" if message["role"] == "assistant" else message["role"]
        text = message.get("content", "")
        for function in (each["function"] for each in message.get("tool_calls", ())):
            heading = f"model calls {function['name']}"
            arguments = json.loads(function["arguments"])
            text += "\n".join(f"{name}: {value}" for name, value in arguments.items())
        console.print(heading, style="bold cyan")
        console.print(textwrap.indent(f"{text}\n", "  "), soft_wrap=True)
