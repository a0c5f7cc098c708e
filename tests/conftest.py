import os
import shutil
import signal

import pytest
from hypothesis import settings

from forth_env.grading import Grader, GraderError, GradingConfig
from tests.docker_engine import DockerEngine, gforth_dialect, why_no_engine

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Call this with the reason a tool is missing. It skips for users, and fails in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def interruptible():
    """Let child processes hear Ctrl-C. Those of a shell's background job would ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def docker_engine(unavailable):
    """A private engine. `docker` commands of this process and its children go to it."""
    if why := why_no_engine():
        unavailable(why)
    with DockerEngine() as engine, pytest.MonkeyPatch.context() as patch:
        patch.delenv("DOCKER_CONTEXT", raising=False)
        for name, value in engine.env.items():
            patch.setenv(name, value)
        yield engine


@pytest.fixture(scope="session")
def local_gforth(unavailable):
    """The settings that make the gforth on PATH the grader."""
    if shutil.which("gforth") is None:
        unavailable("gforth is not installed")
    settings = {"grader": "gforth", "dialect": gforth_dialect()}
    try:
        with Grader(GradingConfig(**settings)):
            return settings
    except GraderError as error:
        unavailable(str(error))
