"""Grade a solution file inside a Harbor task's container: `verifier TASK SOLUTION REWARD`."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from forth_env.episode.bench import MAX_CODE
from forth_env.episode.scoring import Scorer
from forth_env.episode.settings import Settings
from forth_env.grading import Grader
from forth_env.grading.gforth.place import Channel, without_root
from forth_env.grading.gforth.process import ProcessChannel
from forth_env.tasks import TaskRow
from forth_env.tasks.listing import Listing


class _ThisContainer:
    """The `Place` that is already a sandbox, and serves one submission."""

    gforth = "gforth"
    image_digest = None

    def open(self, command: Sequence[str]) -> Channel:
        return ProcessChannel(without_root(command))

    def adapt(self, problem: str) -> bool:
        return False

    def advice(self, problem: str) -> str:
        return "build the task's own Dockerfile"


def main(task_file: Path, solution: Path, reward_file: Path) -> None:
    stored = json.loads(task_file.read_bytes())
    row = TaskRow.model_validate(stored["row"])
    # The agent tried its code on this container's gforth, so that one sets the dialect.
    version = subprocess.run(["gforth", "--version"], capture_output=True, check=True)
    dialect = "0.7.3" if b"0.7.3" in version.stdout + version.stderr else "0.7.9"
    settings = Settings.model_validate(
        stored["settings"] | {"grader": "gforth", "dialect": dialect, "disagreements_dir": None}
    )
    # A link could lead to a file that only root may read.
    handed_in = solution.is_file() and not solution.is_symlink()
    small = handed_in and solution.stat().st_size <= MAX_CODE
    code = solution.read_text("utf-8-sig", errors="replace") if small else ""
    with Grader(settings, _ThisContainer()) as grader:
        score = Scorer(settings).score(grader, Listing.of(row, None), row, code)
    print(score.verdict.reason)
    reward_file.write_text(json.dumps({"reward": score.reward}) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
