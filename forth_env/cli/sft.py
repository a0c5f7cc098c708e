"""`forth-env sft`: write passing rollouts, or the references, as chat data."""

import argparse
import itertools
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from forth_env.cli.selecting import add_filters, add_source, settings_from
from forth_env.episode import Environment
from forth_env.episode.settings import Objective, Settings
from forth_env.grading.config import Dialect
from forth_env.report import chats
from forth_env.report.chats import Chat
from forth_env.report.rollout import Rollout
from forth_env.report.run import TRACES_FILE, read_run
from forth_env.report.saved import SOURCE_SETTINGS, saved_settings
from forth_env.report.text import visible
from forth_env.tasks import Selection
from forth_env.tasks.loading import keeper, select
from forth_env.tasks.shelf import shelf_of

_FROM_THE_RUN = (*SOURCE_SETTINGS, "holdout_fraction", "holdout_seed")
_FOR_REFERENCES = (
    *("generators", "difficulty", "generator_seed", "adaptive", "suite"),
    *("mode", "dialect", "objective", "system_prompt", "tips", "hide_lookup_doc"),
)
_HELD_OUT = "passing rollouts outside the split or the filters"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("runs", type=Path, nargs="*", metavar="RUN", help="a folder that vf-eval wrote")
    add("--references", action="store_true", help="write the tasks' own programs, and read no run")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the .jsonl to write")
    add(
        "--parse-arguments",
        action="store_true",
        help="write tool calls' arguments as objects, which some chat templates need, not as text",
    )
    add = parser.add_argument_group("how references are posed").add_argument
    add("--mode", choices=("tools", "repl", "single-turn"), help="(default: tools)")
    add("--dialect", choices=get_args(Dialect))
    add("--objective", choices=get_args(Objective), help="size or speed writes the par programs")
    add("--system-prompt", metavar="TEXT_OR_FILE", help="in place of ours")
    add("--tips", action="store_true", default=None, help="add strategy tips to the prompt")
    add("--hide-lookup-doc", action="store_true", default=None, help="do not offer lookup_doc")
    add_source(parser)
    add_filters(parser)


def run(args: argparse.Namespace) -> int:
    if bool(args.runs) == args.references:
        raise ValueError("give either a RUN, for its passing rollouts, or --references")
    output: Path = args.output
    runs = [path.resolve() for path in args.runs]
    if output.suffix.lower() != ".jsonl" or output.name == TRACES_FILE or output.resolve() in runs:
        raise ValueError(f"cannot write to {output}: name a .jsonl file that is no run's traces")
    if args.limit == 0:
        raise ValueError("--limit must be 1 or more")
    left_out: Counter[str] = Counter()
    found = _references(args, left_out) if args.references else _rollouts(args, left_out)
    tasks = _write(itertools.islice(found, args.limit), output, args.parse_arguments)
    notes = [f"left out {what}: {count}" for what, count in left_out.items()]
    if not tasks:
        hint = ["--holdout-fraction 0 keeps held-out tasks too"] * (_HELD_OUT in left_out)
        raise ValueError("; ".join(["there is nothing to write", *notes, *hint]))
    for note in notes:
        print(note, file=sys.stderr)
    print(f"wrote {tasks.total()} chats on {len(tasks)} tasks to {output}")
    return 0


def _references(args: argparse.Namespace, left_out: Counter[str]) -> Iterator[Chat]:
    split = "train" if args.holdout_fraction else None
    settings = settings_from(args, Settings, grader="pyforth", split=split)
    if settings.endless and args.limit is None:
        raise ValueError("generated tasks never end; say how many with --limit")
    # A reference that passes is no result of the model's, so no adaptive stream may hear of it.
    with Environment(**settings.keywords() | {"adaptive": False}) as env:
        for listing in itertools.islice(select(settings), args.limit):
            if chat := chats.from_reference(env, listing.id):
                yield chat
            else:
                left_out["tasks with no reference that passes"] += 1


def _rollouts(args: argparse.Namespace, left_out: Counter[str]) -> Iterator[Chat]:
    for name in _FOR_REFERENCES:
        if getattr(args, name) is not None:
            raise ValueError(f"--{name.replace('_', '-')} applies to --references, not to a run")
    traces = read_run(args.runs)
    for warning in traces.warnings:
        _warn(warning)
    passing = [each for each in traces.rollouts if each.passed]
    if others := len(traces.rollouts) - len(passing):
        left_out["rollouts that did not pass"] = others
    kept = _selected(passing, traces.files, args)
    if len(kept) < len(passing):
        left_out[_HELD_OUT] = len(passing) - len(kept)
    return chats.from_rollouts(kept)


def _selected(
    rollouts: list[Rollout], files: list[Path], args: argparse.Namespace
) -> list[Rollout]:
    """A task that any of the runs holds out is left out of them all."""
    inherited = {file: _inherited(file, args) for file in files}
    splits = {
        (each.get("holdout_fraction"), each.get("holdout_seed")) for each in inherited.values()
    }
    for file, (fraction, seed) in itertools.product(files, splits):
        fields = inherited[file] | {"holdout_fraction": fraction or 0, "holdout_seed": seed or 0}
        if fraction if args.holdout_fraction is None else args.holdout_fraction:
            fields["split"] = "train"
        selection = settings_from(args, Selection, **fields)
        try:
            keeps = keeper(selection, shelf_of(selection))
            rollouts = [each for each in rollouts if each.file != file or keeps(each.task.id)]
        except ValueError as error:
            raise ValueError(
                f"cannot select among the tasks of {file.parent}: {error}; if they have moved, "
                "give --dataset-repo or --task-modules"
            ) from None
    return rollouts


def _inherited(file: Path, args: argparse.Namespace) -> dict[str, Any]:
    if saved := saved_settings(file):
        return {name: saved.taskset[name] for name in _FROM_THE_RUN if name in saved.taskset}
    if args.holdout_fraction is None:
        _warn(f"{file} has no config beside it, so no task is held out; give --holdout-fraction")
    return {}


def _write(found: Iterable[Chat], path: Path, parse_arguments: bool) -> Counter[str]:
    """Count the chats of each task. An existing file is replaced only on success."""
    tasks: Counter[str] = Counter()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sft-") as folder:
        draft = Path(folder, path.name)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for chat in found:
                if parse_arguments:
                    chats.parse_arguments(chat)
                file.write(json.dumps(chat) + "\n")
                tasks[chat["task_id"]] += 1
        if tasks:
            draft.replace(path)
    return tasks


def _warn(warning: str) -> None:
    print(f"warning: {visible(warning)}", file=sys.stderr)
