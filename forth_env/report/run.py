"""Find a run's `traces.jsonl`, and read its rollouts a line at a time."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from forth_env.report.rollout import Rollout, to_rollout
from forth_env.report.saved import conditions, saved_settings
from forth_env.report.wire import Conversation, TraceLine

TRACES_FILE = "traces.jsonl"


@dataclass(frozen=True)
class Run:
    files: list[Path]
    rollouts: list[Rollout]
    warnings: list[str]
    """What a reader should know before trusting the figures."""

    @property
    def models(self) -> list[str]:
        return sorted({each.model for each in self.rollouts if each.model})

    @property
    def dialects(self) -> list[str]:
        return sorted({each.record.dialect for each in self.rollouts if each.record})

    def conditions(self) -> dict[str, list[str]]:
        """The values, as JSON, of each setting that bears on the results, as far as it is known."""
        found = [conditions(saved) for saved in map(saved_settings, self.files) if saved]
        for record in filter(None, (each.record for each in self.rollouts)):
            kept: dict[str, object] = {"dialect": record.dialect, "objective": record.objective}
            kept |= {"test_seed": record.test_seed, "package_version": record.package_version}
            if (kept := {k: v for k, v in kept.items() if v is not None}) not in found:
                found.append(kept)
        values = defaultdict(set)
        for name, value in (item for each in found for item in each.items()):
            values[name].add(json.dumps(value, ensure_ascii=False, sort_keys=True))
        return {name: sorted(values[name]) for name in sorted(values)}


def read_run(paths: Sequence[Path]) -> Run:
    """Pool the rollouts of run folders or trace files."""
    files = [_traces_file(path) for path in paths]
    rollouts: dict[str, Rollout] = {}
    left_out: Counter[str] = Counter()
    for file in files:
        for rollout in _read(file, left_out):
            # vf-replay keeps a trace's id, so a later grade replaces an earlier one.
            if rollout.id in rollouts:
                left_out["repeats of a rollout"] += 1
            rollouts[rollout.id] = rollout
    warnings = [f"left out {what}: {count}" for what, count in left_out.items()]
    if not rollouts:
        names = ", ".join(map(str, files))
        raise ValueError("; ".join([f"no rollouts of forth-env in {names}", *warnings]))
    run = Run(files, list(rollouts.values()), warnings)
    mixed = {f"values of {name}": values for name, values in run.conditions().items()}
    for what, found in {"models": run.models, **mixed}.items():
        if len(found) > 1:
            warnings.append(f"the figures mix {len(found)} {what}: {listed(found)}")
    return run


def listed(values: Iterable[str]) -> str:
    """Values for a warning. One may be a whole system prompt."""
    return ", ".join(each if len(each) <= 80 else f"{each[:77]}..." for each in values)


def read_conversations(rollouts: Iterable[Rollout]) -> Iterator[tuple[Rollout, Conversation]]:
    """These rollouts with their messages, one at a time. A whole run's would not fit in memory."""
    wanted: dict[Path, dict[int, Rollout]] = defaultdict(dict)
    for rollout in rollouts:
        wanted[rollout.file][rollout.line] = rollout
    for file, by_line in wanted.items():
        for number, line in _lines(file):
            if number in by_line:
                yield by_line[number], Conversation.model_validate_json(line)


def graded_by_task(rollouts: Iterable[Rollout]) -> dict[str, list[Rollout]]:
    """The rollouts that passed or failed. An errored one says nothing about its task."""
    tasks = defaultdict(list)
    for rollout in rollouts:
        if rollout.outcome != "errored":
            tasks[rollout.task.id].append(rollout)
    return dict(tasks)


def count_passes(rollouts: Iterable[Rollout]) -> int:
    return sum(each.passed for each in rollouts)


def _traces_file(path: Path) -> Path:
    if path.is_file():
        return path
    if (path / TRACES_FILE).is_file():
        return path / TRACES_FILE
    if not path.is_dir():
        raise ValueError(f"{path} is neither a run's folder nor a file of traces")
    if below := list(path.glob(f"*/{TRACES_FILE}")):
        newest = max(below, key=lambda file: file.stat().st_mtime).parent
        raise ValueError(f"{path} is a folder of runs; name one, such as the newest, {newest}")
    raise ValueError(f"{path} has no {TRACES_FILE}; name the folder that vf-eval wrote")


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    # A line that is still being written may end inside a character.
    with file.open(encoding="utf-8-sig", errors="replace") as lines:
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _read(file: Path, left_out: Counter[str]) -> Iterator[Rollout]:
    for number, line in _lines(file):
        try:
            stored = TraceLine.model_validate_json(line)
            if stored.task_type == "ForthTask":
                yield to_rollout(stored, file, number)
            else:
                left_out["rollouts of other environments"] += 1
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "json_invalid" and line[0] == "{" and line[-1] != "\n":
                left_out["unfinished last lines"] += 1
                continue
            cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
            raise ValueError(
                f"{file}, line {number}: not a rollout as verifiers 0.4 writes them ({cause})"
            ) from None
