"""The settings that verifiers saves beside a run's traces."""

import json
from pathlib import Path
from typing import Any, NamedTuple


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
