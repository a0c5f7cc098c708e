"""The remote grader, through verifiers' `Runtime` on a local container. No provider is reached.

It also takes its turn in the tests of verdicts, and in those that kill containers.
"""

import pytest

from forth_env.adapters.verifiers.remote import RemoteSandboxes
from forth_env.grading import Grader, GraderError, GradingConfig
from tests.grading.submissions import CUBE


def translated(runtime, **sandbox):
    config = GradingConfig(sandbox={"runtime": runtime, **sandbox}, sandbox_labels=["nightly"])
    return RemoteSandboxes(config, 0).runtime


@pytest.mark.parametrize("provider", ["prime", "modal", "e2b"])
def test_a_provider_gets_our_image_and_sizes_and_no_network(provider):
    runtime = translated({"type": provider, "disk": 7}, image="me/forth", cpu_cores=2)
    assert (runtime.image, runtime.cpu, runtime.memory, runtime.disk) == ("me/forth", 2, 1, 7)
    assert runtime.network_restricted and runtime.allow == []


def test_prime_gets_the_labels_and_ends_a_forgotten_sandbox():
    runtime = translated({"type": "prime"}, timeout_minutes=10)
    assert (runtime.labels, runtime.idle_timeout) == (["forth-env", "nightly"], 600)


@pytest.mark.parametrize(
    ("runtime", "complaint"),
    [
        (None, "set `sandbox.runtime.type`"),
        ({"type": "subprocess"}, "one of prime"),
        ({"type": "modal", "regoin": "eu"}, "sandbox.runtime.regoin"),
    ],
)
def test_the_runtime_must_be_named_and_must_isolate(runtime, complaint):
    with pytest.raises(GraderError, match=complaint):
        translated(runtime)


def test_a_sandbox_that_cannot_start_says_why(configure, docker_engine):
    with pytest.raises(GraderError, match=r"(?s)did not start.*absent.*Dockerfile"):
        Grader(configure("remote", sandbox={"image": "absent"})).start()
    assert docker_engine.wait_until_empty() == []


def test_gforth_is_not_root_though_the_runtime_is(configure, docker_engine):
    with Grader(configure("remote")) as grader:
        (container,) = docker_engine.containers()
        assert grader.grade(CUBE, ": cube dup dup * * ;").grader == "remote"
        listing = docker_engine.docker("exec", container, "ps", "-o", "user,args").stdout.decode()
    assert {line.split()[0] for line in listing.splitlines() if "./sh -c" in line} == {"gforth"}
    assert docker_engine.wait_until_empty() == []
