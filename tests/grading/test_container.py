"""The life of containers on a real engine: their settings, their reuse, and what ends them."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from forth_env.grading import Grader, GraderError
from forth_env.grading.gforth.container import Containers
from tests.grading.submissions import CUBE

RIGHT, WRONG = ": cube dup dup * * ;", ": cube dup * ;"


@pytest.fixture(autouse=True)
def no_container_is_left(docker_engine):
    yield
    docker_engine.start()
    assert docker_engine.wait_until_empty() == []


@pytest.fixture(params=["container", "remote"])
def name(request):
    return request.param


def test_settings_reach_the_container(configure, docker_engine):
    sandbox = {"cpu_cores": 0.5, "memory_gb": 0.75, "disk_size_gb": 0.25}
    config = configure("container", sandbox=sandbox, sandbox_labels=["note=a b; $c", "nightly"])
    with Grader(config) as grader:
        (found,) = json.loads(docker_engine.docker("inspect", *docker_engine.containers()).stdout)
        verdict = grader.grade(CUBE, RIGHT)
    host = found["HostConfig"]
    assert (host["NanoCpus"], host["Memory"]) == (500_000_000, 768 << 20)
    assert "size=256m" in host["Tmpfs"]["/scratch"]
    assert (host["NetworkMode"], host["ReadonlyRootfs"], found["Mounts"]) == ("none", True, [])
    labels = {"forth-env": "", "note": "a b; $c", "nightly": ""}
    assert labels.items() <= found["Config"]["Labels"].items()
    assert (verdict.grader, verdict.image_digest) == ("container", found["Image"])
    assert verdict.gforth_version.startswith(docker_engine.dialect)


def test_threads_share_a_few_warm_containers(configure, name, docker_engine):
    with Grader(configure(name, sandbox={"pool_size": 2})) as grader:
        first = set(docker_engine.containers())
        with ThreadPoolExecutor(8) as threads:
            codes = [f"{(WRONG, RIGHT)[n % 2]} \\ {n}" for n in range(24)]
            verdicts = list(threads.map(lambda code: grader.grade(CUBE, code), codes))
        now = set(docker_engine.containers())
    assert [verdict.passed for verdict in verdicts] == [False, True] * 12
    assert first < now
    assert len(now) == 2


def test_an_old_container_is_replaced(configure, name, docker_engine):
    with Grader(configure(name, sandbox={"timeout_minutes": 1e-6})) as grader:
        (old,) = docker_engine.containers()
        assert grader.grade(CUBE, RIGHT).passed
        assert old not in docker_engine.containers()


def test_waiting_for_a_busy_cpu_is_not_a_timeout(configure, docker_engine):
    """On an eighth of a core, 0.3 s of work takes over twice the limit of one second."""
    work = ": work cputime d+ 300000. d+ begin 2dup cputime d+ d< until 2drop ;"
    with Grader(configure("container")) as grader:
        docker_engine.docker("update", "--cpus=0.125", *docker_engine.containers())
        outcome = grader.gforth(CUBE).run(f"{work} utime work utime 2swap d- drop")
    assert outcome.error is None
    assert outcome.stack[0] > 1_500_000, "the job was never kept waiting"


@pytest.mark.parametrize("fault", ["kill", "pause"])
def test_a_dead_or_hung_container_is_replaced(configure, name, docker_engine, monkeypatch, fault):
    monkeypatch.setattr("forth_env.grading.gforth.sandbox.MIN_PATIENCE", 2)
    with Grader(configure(name)) as grader:
        docker_engine.docker(fault, *docker_engine.containers())
        assert grader.grade(CUBE, RIGHT).passed


def test_a_stopped_engine_is_an_error_that_is_not_remembered(configure, name, docker_engine):
    with Grader(configure(name)) as grader:
        docker_engine.stop()
        with pytest.raises(GraderError, match="gforth could not be run"):
            grader.grade(CUBE, RIGHT)
        docker_engine.start()
        assert grader.grade(CUBE, RIGHT).passed


def test_a_container_that_a_crash_left_unstarted_is_removed(configure, docker_engine):
    place = Containers(configure("container"), 0)
    docker_engine.docker("create", "--name=left", "--label=forth-env", docker_engine.image)
    docker_engine.stop()
    place._remove("left")
    docker_engine.start()
    assert len(docker_engine.containers()) == 1
    place.open(["/bin/sh", "-c", "cat"]).close()


def test_200_submissions_while_containers_and_the_engine_are_killed(configure, name, docker_engine):
    def grade(n):
        try:
            return grader.grade(CUBE, f"{(WRONG, RIGHT)[n % 2]} \\ {n}")
        except GraderError:
            return None

    config = configure(name, sandbox={"pool_size": 2})
    with Grader(config) as grader, ThreadPoolExecutor(8) as threads:
        jobs = [threads.submit(grade, n) for n in range(100)]
        jobs[10].result()
        docker_engine.docker("kill", *docker_engine.containers(), check=False)
        assert all(job.result() for job in jobs)

        jobs += [threads.submit(grade, n) for n in range(100, 190)]
        jobs[110].result()
        docker_engine.stop(kill=True)
        assert grade(-1) is None
        docker_engine.start()
        jobs += [threads.submit(grade, n) for n in range(190, 200)]
        verdicts = [job.result() for job in jobs]
    # After a crash, the engine now and then lists a container until it is next started.
    docker_engine.stop()
    assert all(verdicts[190:])
    for n, verdict in enumerate(verdicts):
        assert verdict is None or (verdict.passed, verdict.confirmed) == (bool(n % 2), True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_no_container_outlives_its_process(docker_engine, interruptible, tmp_path, how):
    line = {"task": CUBE.model_dump(), "code": ": cube 600000 ms ;"}
    (tmp_path / "endless.jsonl").write_text(json.dumps(line))
    main = "from forth_env.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", main, "grade", tmp_path / "endless.jsonl"]
    command += ["--grader=container", "--engine=docker", "--command-timeout=60"]
    command += [f"--image={docker_engine.image}", f"--dialect={docker_engine.dialect}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        # The self-test is a few short jobs, so a gforth that is seen twice runs the submission.
        seen = set()
        while not seen & (seen := gforths_in(docker_engine)):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.3)
        process.send_signal(how)
        assert process.stderr.read() == b""
    assert process.returncode == (130 if how == signal.SIGINT else -how)


def gforths_in(engine):
    tops = [
        engine.docker("top", each, "-o", "pid,comm", check=False) for each in engine.containers()
    ]
    rows = [line.split() for top in tops for line in top.stdout.splitlines()]
    return {row[0] for row in rows if row[1].startswith(b"gforth")}
