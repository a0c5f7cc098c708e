import shutil

import pytest

from forth_env.grading import Grader, GraderError, GradingConfig
from tests.docker_engine import gforth_dialect


@pytest.fixture(scope="session")
def configure(request):
    """The settings of a grader that works here."""

    def settings(grader, **fields):
        sandbox = {"command_timeout": 1} | fields.pop("sandbox", {})
        found = {"grader": grader, "disagreements_dir": None}
        if grader == "remote":
            request.getfixturevalue("local_runtime")
            sandbox["runtime"] = {"type": "docker"}
        if grader in ("container", "remote"):
            engine = request.getfixturevalue("docker_engine")
            found["dialect"] = engine.dialect
            sandbox = {"image": engine.image, "engine": "docker"} | sandbox
        elif grader == "gforth":
            found["dialect"] = request.getfixturevalue("local_dialect")
        return GradingConfig(**found | fields, sandbox=sandbox)

    return settings


@pytest.fixture(scope="session")
def local_runtime():
    from tests.local_runtime import MAKE_RUNTIME, LocalRuntime

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(MAKE_RUNTIME, LocalRuntime)
        yield


@pytest.fixture(scope="session")
def local_dialect(unavailable):
    """The dialect of the gforth on PATH, once it is known to run in bubblewrap."""
    if shutil.which("gforth") is None:
        unavailable("gforth is not installed")
    try:
        with Grader(GradingConfig(grader="gforth", dialect=gforth_dialect())) as grader:
            return grader.config.dialect
    except GraderError as error:
        unavailable(str(error))


@pytest.fixture(scope="module", params=["gforth", "container", "remote"])
def real(request, configure):
    """Each grader that confirms, running."""
    with Grader(configure(request.param)) as grader:
        yield grader


@pytest.fixture(scope="module")
def local(configure):
    with Grader(configure("gforth")) as grader:
        yield grader
