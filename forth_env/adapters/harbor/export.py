"""Write a folder for each task, in the layout that any Harbor agent can run.

Harbor copies `tests/` into the container only after the agent has stopped. It holds the hidden
tests and a copy of our grader, so a task earns there what it would earn here.
"""

import hashlib
import io
import itertools
import json
import os
import re
import shlex
import shutil
import tarfile
import tempfile
from importlib import resources
from pathlib import Path

from forth_env.episode import Environment, prompts
from forth_env.episode.scoring import FURTHER_DRAWS
from forth_env.episode.settings import SOLUTION_FILE, SPECIFICATION_FILE, Settings
from forth_env.grading.image import dockerfile
from forth_env.grading.par import require_par
from forth_env.tasks import TaskRow
from forth_env.tasks.export import as_record
from forth_env.tasks.naming import as_posed

_TEST = """\
#!/bin/bash
# A fault of the grader leaves no reward.json, which Harbor counts as an error and not as a 0.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
if [ "$(id -u)" = 0 ]; then
    # Nothing that the agent left running may read the tests, or write the reward.
    su -s /bin/sh -c 'kill -9 -1' gforth 2>/dev/null || true
    chmod go-rwx "$tests" 2>/dev/null || true
fi
mkdir -p /logs/verifier
rm -rf /logs/verifier/reward.*
grader=$(mktemp -d)
tar -xzf "$tests/grader.tar.gz" -C "$grader"
cd "$grader"
PATH=/opt/forth-env/bin:$PATH python3 -E -s -m forth_env.adapters.harbor.verifier \\
    "$tests/task.json" /app/solution.fs /logs/verifier/reward.json
"""

_CONFIG = """\
[metadata]
task_id = {id}
category = {category}
tier = {tier}
family = {family}

# The agent is not root, so it cannot change the gforth or the Python that will grade it.
[agent]
user = "gforth"
timeout_sec = 1800

[verifier]
user = "root"
timeout_sec = 600
"""

_FILES = f"COPY --chown=gforth {SOLUTION_FILE} {SPECIFICATION_FILE} /app/\n"
_NOT_NEEDED = re.compile(r"__pycache__|\.jsonl$|/catalogue/\w+/|^forth_env/(docs|report|checking)/")


def export(env: Environment, folder: Path, limit: int | None = None) -> None:
    """The folder must be new or empty. It is filled only if every task can be written."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} already holds something; export to a new folder")
    settings = env.settings.model_copy(update={"mode": "workspace"})
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".export-") as scratch:
        grader, draft = Path(scratch, "grader.tar.gz"), Path(scratch, "tasks")
        grader.write_bytes(_grader())
        draft.mkdir()
        for brief in itertools.islice(env.tasks(), limit):
            task = draft / _folder_name(brief.id)
            _write(task, _with_further_draws(env, env.row(brief.id)), settings)
            try:
                os.link(grader, task / "tests" / grader.name)
            except OSError:
                shutil.copy(grader, task / "tests")
        shutil.copytree(draft, folder, copy_function=os.replace, dirs_exist_ok=True)


def _with_further_draws(env: Environment, row: TaskRow) -> TaskRow:
    """No oracle goes along, so what an objective would draw later is drawn now."""
    if (objective := env.settings.objective) == "correct":
        return row
    require_par(row, objective)
    further = env.shelf.find(row.id).further_cases(env.settings.test_seed + 1, FURTHER_DRAWS)
    return row.model_copy(update={"test_cases": [*row.test_cases, *further]})


def _write(task: Path, row: TaskRow, settings: Settings) -> None:
    prompt = prompts.task_prompt(row, settings)
    scoring = settings.model_dump(mode="json", include={"objective", "partial_credit", "limits"})
    labels = {name: getattr(row, name) for name in ("id", "category", "tier", "family")}
    files = {
        "instruction.md": f"{prompts.system_prompt(settings)}\n\n{prompt}\n",
        "task.toml": _CONFIG.format_map({name: _toml(each) for name, each in labels.items()}),
        "environment/Dockerfile": dockerfile(settings.dialect) + _FILES,
        f"environment/{SOLUTION_FILE}": prompts.starter_file(row),
        f"environment/{SPECIFICATION_FILE}": f"{prompt}\n",
        "tests/test.sh": _TEST,
        "tests/task.json": json.dumps({"settings": scoring, "row": as_record(row)}) + "\n",
    }
    if reference := as_posed(row).reference_solution:
        write = f"printf '%s\\n' {shlex.quote(reference)} > /app/{SOLUTION_FILE}"
        files["solution/solve.sh"] = f"#!/bin/bash\n{write}\n"
    for name, text in files.items():
        path = task / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
        if path.suffix == ".sh":
            path.chmod(0o755)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _folder_name(task_id: str) -> str:
    """Forth names hold any character, and Docker's only a few."""
    plain = "-".join(re.findall("[a-z0-9]+", task_id.lower()))[:60]
    if plain == task_id:
        return plain
    return f"{plain or 'task'}-{hashlib.sha256(task_id.encode()).hexdigest()[:8]}"


def _grader() -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for package in ("pyforth", "forth_env"):
            root = Path(str(resources.files(package)))
            for path in sorted(root.rglob("*")):
                name = path.relative_to(root.parent).as_posix()
                if path.is_file() and not _NOT_NEEDED.search(name):
                    # A bare entry belongs to root, whoever exports it.
                    entry = tarfile.TarInfo(name)
                    entry.size = path.stat().st_size
                    tar.addfile(entry, io.BytesIO(path.read_bytes()))
    return archive.getvalue()
