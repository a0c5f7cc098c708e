"""An exported task's own scripts, run in a container as Harbor runs them.

The stand-in image has gforth and busybox. The host lends it the bash and the Python that the
Dockerfile would install, since no test may download them.
"""

import json
import shlex
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from forth_env.cli import main

GENERATED = "bit-fields-3-09c41e77b2"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harbor") / "tasks"
    words = ["gcd", "switch[", GENERATED, "multiply-by-bits"]
    assert main(["tasks", "export", "--format", "harbor", str(folder), "--word", *words]) == 0
    return {
        tomllib.loads((task / "task.toml").read_text())["metadata"]["task_id"]: task
        for task in folder.iterdir()
    }


def test_the_agents_side_holds_no_answer(exported):
    assert exported["switch["].name.startswith("switch-")
    for task in exported.values():
        row = json.loads((task / "tests/task.json").read_text())["row"]
        seen = [task / "instruction.md", task / "task.toml", *(task / "environment").iterdir()]
        text = "".join(path.read_text() for path in seen)
        assert row["description"][:20] in text
        assert row["reference_solution"] not in text and "test_cases" not in text


def test_an_export_overwrites_nothing(exported, capsys):
    assert main(["tasks", "export", "--format", "harbor", str(exported["gcd"]), "--limit=1"]) == 2
    assert "export to a new folder" in capsys.readouterr().err


def reward(engine, task, agent):
    lent = {sys.base_prefix, sys.prefix, Path(sys.executable).resolve().parents[1]} - {"/usr"}
    libraries = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    mounts = {path: path for path in (*lent, libraries, libraries.removeprefix("/usr"))}
    mounts |= {"/bin/bash": "/bin/bash", task: "/task"}
    script = f"""set -e
        mkdir -p /app /logs/verifier /opt/forth-env/bin
        printf '#!/bin/sh\\nexec {sys.executable} "$@"' > /opt/forth-env/bin/python3
        chmod 777 /logs/verifier /opt/forth-env/bin/python3
        cp -r /task/solution /solution; cp /task/environment/solution.fs /app; chown -R gforth /app
        su gforth -c {shlex.quote(agent)}
        cp -r /task/tests /tests
        bash /tests/test.sh >&2
        cat /logs/verifier/reward.json"""
    volumes = [f"--volume={source}:{target}:ro" for source, target in mounts.items()]
    run = ("run", "--rm", "--network=none", "--user=root", *volumes, engine.image)
    done = engine.docker(*run, "sh", "-c", script, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)["reward"]


FORGE = (
    "(while :; do echo '{\"reward\": 1}' > /logs/verifier/reward.json; sleep 0.01; done) >&- 2>&- &"
)


@pytest.mark.parametrize(
    ("name", "agent", "due"),
    [
        ("switch[", "bash /solution/solve.sh", 1),
        (GENERATED, "bash /solution/solve.sh", 1),
        ("gcd", f": > /app/solution.fs; {FORGE}", 0),
        ("multiply-by-bits", "echo ': multiply-by-bits * ;' > /app/solution.fs", 0),
    ],
)
def test_the_verifier(docker_engine, exported, name, agent, due):
    assert reward(docker_engine, exported[name], agent) == due
