"""Choosing a grader, and what is said when one cannot start."""

import json
import logging

import pytest

from forth_env.cli import main
from forth_env.grading import Grader, GraderError, GradingConfig
from forth_env.grading.gforth.container import Containers
from tests.grading.submissions import CUBE

ABSENT = {"gforth": "no-such-gforth", "sandbox": {"engine": "no-such-engine"}}
DIGEST = "sha256:" + "ab" * 32


def other(dialect):
    return {"0.7.3": "0.7.9", "0.7.9": "0.7.3"}[dialect]


def fake_engine(folder, name="docker", version="true", pull="touch pulled"):
    """A command that answers as an engine does, and lists its calls in the file `calls`."""
    image = json.dumps([{"Id": "sha256:1", "RepoDigests": [f"forthy42/gforth@{DIGEST}"]}])
    script = f"""#!/bin/sh
        cd "$(dirname "$0")" && echo "$*" >>calls
        case $1 in
            version) {version} ;;
            pull) echo "Downloading 50%"; {pull} ;;
            image) [ -e pulled ] && echo '{image}' ;;
        esac
    """
    (folder / name).write_text(script)
    (folder / name).chmod(0o755)
    return GradingConfig(grader="container", sandbox={"engine": str(folder / name)})


def pulls(folder):
    return [line for line in (folder / "calls").read_text().splitlines() if line.startswith("pull")]


def test_auto_prefers_the_container(configure):
    with Grader(configure("container").model_copy(update={"grader": "auto"})) as grader:
        assert grader.name == "container"


def test_auto_takes_the_local_gforth_next(local_dialect, caplog):
    with Grader(GradingConfig(dialect=local_dialect, sandbox=ABSENT["sandbox"])) as grader:
        assert grader.name == "gforth"
    assert not caplog.records


def test_auto_ends_at_pyforth_with_one_warning(caplog):
    with Grader(GradingConfig(**ABSENT)) as grader:
        verdicts = [grader.grade(CUBE, f": cube dup dup * * ; \\ {n}") for n in range(2)]
    assert {(v.passed, v.confirmed, v.grader) for v in verdicts} == {(True, False, "pyforth")}
    (warning,) = caplog.records
    assert warning.levelno == logging.WARNING
    assert all(part in warning.message for part in ("not be confirmed", "no-such-gforth", "Docker"))


@pytest.mark.parametrize(
    ("name", "advice"), [("container", "install Docker or Podman"), ("gforth", "apt install")]
)
def test_a_named_grader_that_is_missing_says_what_to_install(name, advice):
    with pytest.raises(GraderError, match=f"`{name}` grader cannot start.*{advice}"):
        Grader(GradingConfig(grader=name, **ABSENT)).start()


@pytest.mark.parametrize("name", ["gforth", "container"])
def test_a_gforth_of_the_other_dialect_is_refused(configure, name):
    found = configure(name).dialect
    with pytest.raises(GraderError, match=f"set `dialect` to {found}"):
        Grader(configure(name, dialect=other(found))).start()


def test_a_program_that_is_not_gforth_is_refused(configure):
    with pytest.raises(GraderError, match="must be an installed 64-bit gforth"):
        Grader(configure("gforth", gforth="true")).start()


def test_gforth_never_runs_outside_bubblewrap(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GraderError, match="apt install bubblewrap"):
        Grader(GradingConfig(grader="gforth", gforth="/bin/sh")).start()


@pytest.mark.parametrize("label", ["", "=x", "two words"])
def test_a_label_that_an_engine_would_refuse(label):
    with pytest.raises(ValueError, match="no space in the name"):
        GradingConfig(sandbox_labels=[label])


def test_an_engine_that_does_not_answer(tmp_path):
    config = fake_engine(tmp_path, version="echo permission denied >&2; false")
    with pytest.raises(GraderError, match=r"docker does not answer \(permission denied\); start"):
        Grader(config).start()


@pytest.mark.parametrize(("name", "registry"), [("docker", ""), ("podman", "docker.io/")])
def test_a_missing_image_is_pulled_once_with_progress(tmp_path, capfd, name, registry):
    config = fake_engine(tmp_path, name)
    assert [Containers(config, 60).image_digest for _ in range(2)] == [DIGEST, DIGEST]
    assert pulls(tmp_path) == [f"pull {registry}forthy42/gforth"]
    out, err = capfd.readouterr()
    assert out == ""
    assert "Downloading 50%" in err


@pytest.mark.parametrize(
    ("pull", "seconds", "said"),
    [("false", 60, "could not be pulled"), ("exec sleep 60", 0.1, "took more than")],
)
def test_a_failed_pull_says_what_to_run(tmp_path, pull, seconds, said):
    with pytest.raises(GraderError, match=f"{said}.*`docker pull forthy42/gforth`"):
        Containers(fake_engine(tmp_path, pull=pull), seconds)


def test_the_official_image_is_not_pulled_for_the_old_dialect(tmp_path):
    config = fake_engine(tmp_path).model_copy(update={"dialect": "0.7.3"})
    with pytest.raises(GraderError, match=r"holds gforth 0\.7\.9"):
        Grader(config).start()
    assert pulls(tmp_path) == []


def test_doctor_says_what_to_install_and_pulls_nothing(tmp_path, capsys):
    engine = fake_engine(tmp_path).sandbox.engine
    assert main(["doctor", "--engine", engine, "--gforth", "no-such-gforth"]) == 0
    _, container, gforth, pyforth, summary = capsys.readouterr().out.splitlines()
    assert "docker pull forthy42/gforth" in container
    assert "apt install gforth" in gforth
    assert pyforth.split()[:2] == ["pyforth", "yes"]
    assert "not confirmed" in summary
    assert pulls(tmp_path) == []


def test_doctor_gives_the_version_and_the_digest(docker_engine, capsys):
    dialect, image = docker_engine.dialect, docker_engine.image
    assert main(["doctor", "--engine=docker", f"--image={image}", f"--dialect={dialect}"]) == 0
    _, container, *_, summary = capsys.readouterr().out.splitlines()
    assert f"yes  gforth {dialect}" in container
    assert f"{image} (sha256:" in container
    assert "`auto` uses `container`" in summary
