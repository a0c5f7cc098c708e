"""Our image: gforth, with what remote runtimes and coding agents need beside it."""

import subprocess
import sys
from importlib import resources

from forth_env.grading.config import Dialect, SandboxConfig
from forth_env.grading.verdict import GraderError

_BASES: dict[Dialect, str] = {"0.7.9": SandboxConfig().image, "0.7.3": "debian:bookworm-slim"}


def tag(dialect: Dialect) -> str:
    return f"forth-env:{dialect}"


def dockerfile(dialect: Dialect) -> str:
    text = resources.files("forth_env").joinpath("Dockerfile").read_text()
    return text.replace(f"BASE={_BASES['0.7.9']}", f"BASE={_BASES[dialect]}")


def build_if_missing(engine: str, dialect: Dialect) -> None:
    name = tag(dialect)
    try:
        if not subprocess.run([engine, "image", "inspect", name], capture_output=True).returncode:
            return
        print(f"forth-env: building {name}", file=sys.stderr, flush=True)
        # Progress goes to stderr, because stdout may be carrying results.
        command = [engine, "build", "--tag", name, "-"]
        subprocess.run(command, input=dockerfile(dialect).encode(), stdout=2, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise GraderError(
            f"the image {name} could not be built ({error}); build what `forth-env dockerfile` "
            "prints, or set --env.agent.runtime.image"
        ) from None
