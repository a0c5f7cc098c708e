"""The environment for verl: a Parquet file of single-turn prompts, and `compute_score`.

verl loads this file by its path, as `reward.custom_reward_function.path`. It imports no verl.
"""

import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from forth_env.episode import Environment
from forth_env.episode.settings import Settings

__all__ = ["compute_score", "export"]

DATA_SOURCE = "forth-env"


def export(env: Environment, path: str | Path, limit: int | None = None) -> int:
    """Write the selected tasks, and say how many. Each row carries the settings that score it."""
    from datasets.arrow_dataset import Dataset

    env = Environment(**env.settings.keywords() | {"mode": "single-turn"})
    # The prompt is in the row, so a worker need not find the system prompt's file.
    settings = env.settings.model_dump_json(exclude_defaults=True, exclude={"system_prompt"})
    rows = [
        {
            "data_source": DATA_SOURCE,
            "prompt": row.pop("prompt"),
            "ability": "code",
            "reward_model": {"style": "rule", "ground_truth": row["task_id"]},
            "extra_info": {"index": index, **row, "settings": settings},
        }
        for index, row in enumerate(env.prompts(limit))
    ]
    Dataset.from_list(rows).to_parquet(Path(path))
    return len(rows)


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    **reward_kwargs: Any,
) -> dict[str, float]:
    """`ground_truth` is the task's id. Settings among `reward_kwargs` replace the row's."""
    settings = json.loads((extra_info or {}).get("settings") or "{}")
    # verl adds keywords of its own.
    settings |= {
        name: each for name, each in reward_kwargs.items() if name in Settings.model_fields
    }
    env = _environment(json.dumps(settings, sort_keys=True, default=_plain))
    result = env.score(ground_truth, solution_str)
    return {"score": result.reward, "acc": float(result.passed), **result.metrics}


def _plain(value: Any) -> object:
    """Hydra has its own types for lists and tables."""
    if isinstance(value, Path):
        return str(value)
    return dict(value) if isinstance(value, Mapping) else list(value)


@functools.cache
def _environment(settings: str) -> Environment:
    return Environment(**json.loads(settings))
