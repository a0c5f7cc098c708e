"""The settings that verifiers saves beside a run's traces."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from forth_env.episode.settings import Settings
from forth_env.tasks import Selection

_SOURCE = [name for name in Selection.model_fields if name.startswith("dataset_")]
SOURCE_SETTINGS = (*_SOURCE, "columns", "task_modules")
"""Those that say where tasks come from."""
_BESIDE_THE_POINT = {
    *Selection.model_fields.keys() - {*SOURCE_SETTINGS, "test_seed"},
    *("gforth", "sandbox", "sandbox_labels", "disagreements_dir"),
}


class SavedSettings(NamedTuple):
    taskset: dict[str, Any]
    """Those of forth-env. An older run lacks some."""
    seat: dict[str, Any]
    """How the model was run: its harness, its limits and its sampling."""


def saved_settings(traces_file: Path) -> SavedSettings | None:
    """None if the traces were moved away from their run's folder."""
    files = sorted(traces_file.parent.glob("configs/resolved/*.json"))
    if not files:
        return None
    try:
        config = json.loads(files[0].read_text("utf-8-sig"))
        # vf-replay has no env, and keeps the taskset at the top.
        env = config.get("env", config)
        agent = env.get("agent") or {}
        seat = {name: value for name, value in agent.items() if name.startswith("max_")}
        seat |= {"harness": agent["harness"]["id"]} if agent.get("harness") else {}
        sampling = agent.get("sampling") or config.get("sampling") or {}
        return SavedSettings({**env["taskset"]}, seat | sampling)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{files[0]} is not a config as verifiers 0.4 saves them") from None


def conditions(saved: SavedSettings) -> dict[str, Any]:
    """The settings that can change how a model does on a given task."""
    defaults = Settings.model_construct().model_dump(mode="json")
    ours = {name: saved.taskset.get(name, default) for name, default in defaults.items()}
    kept = {name: value for name, value in ours.items() if name not in _BESIDE_THE_POINT}
    return kept | {f"agent.{name}": value for name, value in saved.seat.items()}
