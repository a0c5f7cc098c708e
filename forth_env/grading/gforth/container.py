"""gforth in a Docker or Podman container, driven through the engine's command line."""

import contextlib
import json
import logging
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from forth_env.grading.config import GradingConfig, SandboxConfig
from forth_env.grading.gforth.place import NOBODY, SCRATCH, Channel
from forth_env.grading.gforth.process import ProcessChannel
from forth_env.grading.verdict import GraderError

LABEL = "forth-env"
ANSWER_SECONDS = 15
"""An engine that takes longer to describe itself or an image counts as not running."""

_LIMITS = {
    r"NanoCPUs|CPU CFS|of CPUs|--cpus|`cpu`|cpu\.(max|cfs)": ("--cpus=",),
    r"`memory`|memory\.(max|swap|limit|memsw)": ("--memory=", "--memory-swap="),
    r"`pids`|pids\.max": ("--pids-limit=",),
}
"""What an engine says when it cannot set a limit, as rootless ones often cannot, and the options
for that limit. The supervisor bounds gforth's memory, processes and time by itself."""

logger = logging.getLogger(__name__)


class Containers:
    """The `Place` that is a container for each sandbox. 0 seconds means never to pull."""

    gforth = "gforth"

    def __init__(self, config: GradingConfig, pull_seconds: float) -> None:
        sandbox = config.sandbox
        self._engine = engine = _find_engine(sandbox.engine)
        found = _inspect(engine, sandbox.image) or _pull(engine, config, pull_seconds)
        self._image_id, self.image_digest = found
        self._left_over: set[str] = set()
        memory = f"{int(sandbox.memory_gb * 1024)}m"
        scratch = f"{SCRATCH}:rw,exec,nosuid,mode=1777,size={int(sandbox.disk_size_gb * 1024)}m"
        self._options = [
            *("--rm", "--interactive", "--init=false", "--pull=never", "--log-driver=none"),
            *("--network=none", "--ipc=none", "--read-only", f"--tmpfs={scratch}"),
            *(f"--user={NOBODY}:{NOBODY}", "--cap-drop=ALL", "--security-opt=no-new-privileges"),
            # A first process ignores SIGTERM, and would hold up an engine that is shutting down.
            "--stop-signal=SIGKILL",
            *("--pids-limit=64", f"--cpus={sandbox.cpu_cores:g}"),
            *(f"--memory={memory}", f"--memory-swap={memory}"),
            *(f"--label={label}" for label in (LABEL, *config.sandbox_labels)),
            *(["--read-only-tmpfs=false"] if _is_podman(engine) else []),
        ]

    def open(self, command: Sequence[str]) -> Channel:
        name = f"{LABEL}-{secrets.token_hex(6)}"
        run = [self._engine, "run", f"--name={name}", *self._options, f"--entrypoint={command[0]}"]
        # By its id, the image stays the same for the whole run even if its tag is moved.
        run += [self._image_id, *command[1:]]
        self._remove()
        return ProcessChannel(run, remove=lambda: self._remove(name))

    def _remove(self, *names: str) -> None:
        """Remove these, and any that could not be removed before, when the engine was down."""
        self._left_over.update(names)
        if names := tuple(self._left_over):
            with contextlib.suppress(OSError):
                answer = _ask(self._engine, "rm", "--force", *names)
                if answer.returncode == 0 or "no such container" in answer.stderr.lower():
                    self._left_over.difference_update(names)

    def adapt(self, problem: str) -> bool:
        for complaint, options in _LIMITS.items():
            refused = [option for option in self._options if option.startswith(options)]
            if refused and re.search(complaint, problem):
                logger.warning("The engine refuses %s, so that is left out.", " ".join(refused))
                self._options = [option for option in self._options if option not in refused]
                return True
        return False

    def advice(self, problem: str) -> str:
        if "exec format error" in problem.lower():
            return (
                "the image is for another kind of processor; turn on the engine's emulation "
                "(Linux: `apt install qemu-user-static`), or set `sandbox.image`"
            )
        if re.search(r"set[ug]id|setres[ug]id|setgroups|uid_map|sub[ug]id", problem):
            return f"a rootless engine needs /etc/subuid and /etc/subgid to reach id {NOBODY}"
        return "`sandbox.image` must hold a 64-bit gforth and busybox"


def _find_engine(named: str | None) -> str:
    names = [named] if named else ["docker", "podman"]
    problems = []
    for engine in filter(None, map(shutil.which, names)):
        answer = _ask(engine, "version")
        if answer.returncode == 0:
            return engine
        problems.append(f"{Path(engine).name} does not answer ({' '.join(answer.stderr.split())})")
    if problems:
        raise GraderError(f"{'; '.join(problems)}; start it, and check that you may use it")
    raise GraderError(f"no `{'` or `'.join(names)}` was found; install Docker or Podman")


def _inspect(engine: str, image: str) -> tuple[str, str] | None:
    answer = _ask(engine, "image", "inspect", image)
    if answer.returncode != 0:
        return None
    found = json.loads(answer.stdout)[0]
    digests = found.get("RepoDigests") or [found["Id"]]
    return found["Id"], digests[0].rpartition("@")[2]


def _pull(engine: str, config: GradingConfig, seconds: float) -> tuple[str, str]:
    image = config.sandbox.image
    if image == SandboxConfig().image and config.dialect != "0.7.9":
        raise GraderError(
            f"{image} holds gforth 0.7.9; set `sandbox.image` to an image of {config.dialect}"
        )
    # Podman asks which registry a short name means. Docker knows.
    registry, slash, _ = image.partition("/")
    short = not slash or not ("." in registry or ":" in registry or registry == "localhost")
    source = f"docker.io/{image}" if short and _is_podman(engine) else image
    advice = f"run `{Path(engine).name} pull {source}`, or set `sandbox.image`"
    if not seconds:
        raise GraderError(f"the image {image} is not here yet; {advice}")
    print(f"forth-env: pulling {source}", file=sys.stderr, flush=True)
    try:
        # Progress goes to stderr, because stdout may be carrying results.
        pulled = subprocess.run(
            [engine, "pull", source], stdin=subprocess.DEVNULL, stdout=2, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise GraderError(f"pulling {image} took more than {seconds:g} s; {advice}") from None
    if pulled.returncode != 0 or not (found := _inspect(engine, source)):
        raise GraderError(f"the image {image} could not be pulled; {advice}")
    return found


def _is_podman(engine: str) -> bool:
    return "podman" in Path(engine).name


def _ask(engine: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [engine, *arguments]
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=ANSWER_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, "", f"silent for {ANSWER_SECONDS} s")
