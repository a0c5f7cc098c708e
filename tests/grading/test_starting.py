"""Choosing a grader, and what is said when one cannot start."""

import json
import logging
import os
import platform
import re
import shutil
import tempfile
from pathlib import Path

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


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def altered_gforth(local_dialect):
    """Make a gforth that is started through a script. The sandbox's user must be able to run it."""
    with tempfile.TemporaryDirectory() as folder:
        real = Path(shutil.which("gforth")).resolve()
        if not real.is_relative_to("/usr"):
            pytest.skip("the script's sandbox sees only a gforth under /usr")
        yield lambda body: script(Path(folder, "bin", "gforth"), body.format(gforth=real))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (': nextname true abort" no such thing" ;', "no such thing"),
        (': find-name 2dup s" over" str= if 2drop 0 else find-name then ;', "a ban gave"),
        (": depth 7 ;", "running tests gave"),
    ],
    ids=["the-driver-fails", "bans-fail", "tests-fail"],
)
def test_an_unfit_gforth_is_refused_by_name_and_version(configure, altered_gforth, change, said):
    gforth = altered_gforth(f"exec {{gforth}} $1 $2 $3 $4 $5 $6 $7 $8 -e '{change}' $9 ${{{{10}}}}")
    with pytest.raises(GraderError, match=f"gforth 0.7.* is not supported.*{said}") as refusal:
        Grader(configure("gforth", gforth=gforth)).start()
    assert "bwrap" not in str(refusal.value)


def test_a_gforth_that_needs_threads_as_under_emulation(configure, altered_gforth):
    emulator = shutil.which("qemu-x86_64-static") if platform.machine() == "x86_64" else None
    # Without an emulator, a process stands in for its thread. The same limit forbids both.
    start = f"exec {emulator}" if emulator else "/bin/true || exit; exec"
    with Grader(configure("gforth", gforth=altered_gforth(f'{start} {{gforth}} "$@"'))) as grader:
        assert grader.grade(CUBE, ": cube dup dup * * ;").passed
        assert grader.grade(CUBE, ": cube begin again ;").kind == "limit"


def test_bubblewrap_0_4_is_enough(configure, tmp_path, monkeypatch):
    config, real = configure("gforth"), shutil.which("bwrap")
    body = f"""for option; do case $option in
        --help) echo "usage: bwrap"; exit ;;
        --clearenv|--perms|--size|--chmod) echo "bwrap: Unknown option $option" >&2; exit 1 ;;
    esac; done; exec {real} "$@" """
    script(tmp_path / "bwrap", body)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with Grader(config) as grader:
        assert grader.grade(CUBE, ": cube dup dup * * ;").confirmed


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("kernel/apparmor_restrict_unprivileged_userns", 1, "AppArmor.*24.04"),
        ("kernel/unprivileged_userns_clone", 0, "unprivileged_userns_clone=1"),
        ("kernel/unprivileged_userns_clone", 1, "most containers"),
    ],
)
def test_doctor_names_what_denies_namespaces(tmp_path, monkeypatch, capsys, setting, value, advice):
    script(tmp_path / "bwrap", 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1')
    (tmp_path / "kernel").mkdir()
    (tmp_path / setting).write_text(f"{value}\n")
    monkeypatch.setattr("forth_env.grading.gforth.bubblewrap.SETTINGS", tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    main(["doctor", "--engine=no-such-engine", "--gforth=/bin/sh"])
    assert re.search(f"uid map: Permission denied.*{advice}", capsys.readouterr().out)


def test_an_engine_that_cannot_limit_the_cpu_still_grades(configure, tmp_path, caplog):
    body = """case "$*" in run*--cpus=*)
        echo "docker: Error response from daemon: NanoCPUs can not be set" >&2; exit 125 ;;
    esac; exec docker "$@" """
    config = configure("container", sandbox={"engine": script(tmp_path / "rootless", body)})
    with Grader(config) as grader:
        assert grader.grade(CUBE, ": cube dup dup * * ;").confirmed
    assert "refuses --cpus=1" in caplog.text


def test_an_image_for_another_processor_asks_for_emulation(tmp_path):
    config = fake_engine(tmp_path)
    (tmp_path / "pulled").touch()
    with (tmp_path / "docker").open("a") as engine:
        engine.write('[ $1 != run ] || { echo "exec /bin/sh: exec format error" >&2; exit 255; }\n')
    with pytest.raises(GraderError, match="another kind of processor"):
        Grader(config).start()
