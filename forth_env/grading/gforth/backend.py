"""Start a real gforth, and prove that it works and is of the right dialect before it is trusted."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import NamedTuple

from forth_env.grading.config import GradingConfig
from forth_env.grading.gforth.bubblewrap import Bubblewrap
from forth_env.grading.gforth.container import Containers
from forth_env.grading.gforth.place import Place
from forth_env.grading.gforth.pool import Pool
from forth_env.grading.gforth.protocol import has_begun, write_job
from forth_env.grading.gforth.runner import Host
from forth_env.grading.gforth.sandbox import NoReply, Reply, Sandbox
from forth_env.grading.gforth.selftest import shortcoming
from forth_env.grading.verdict import GraderError, GraderName
from pyforth.vm.dialect import DIALECTS, dialect_named

SUPPORTED = "0.7.3, and 0.7.9 from its snapshot 20241009 on"

_SECONDS = 20
_IDENTIFY = b".( gforth ) version-string type .(  with cells of ) 1 cells . cr words bye\n"


class _Source(NamedTuple):
    """Where a grader's gforth comes from."""

    prepare: Callable[[GradingConfig, float], Place]
    """It is given the seconds that a download may take."""
    setting: str
    """The one that chooses its gforth."""


BACKENDS: dict[GraderName, _Source] = {
    "container": _Source(Containers, "sandbox.image"),
    "gforth": _Source(lambda config, _: Bubblewrap(config), "gforth"),
}
"""In the order that `auto` tries them."""


def _remote(config: GradingConfig, pull_seconds: float) -> Place:
    # It needs verifiers, which only its adapter may know, so it is found as a plugin.
    for plugin in entry_points(group="forth_env.places", name="remote"):
        place: Place = plugin.load()(config, pull_seconds)
        return place
    raise GraderError("it needs forth-env to be installed; run `uv sync`")


_ONLY_BY_NAME: dict[GraderName, _Source] = {"remote": _Source(_remote, "sandbox.image")}
"""These cost money, so `auto` never tries them."""


@dataclass(frozen=True)
class Backend:
    name: GraderName
    host: Host
    version: str
    image_digest: str | None

    def close(self) -> None:
        self.host.pool.close()


def start_backend(
    name: GraderName, config: GradingConfig, pull_seconds: float, place: Place | None = None
) -> Backend:
    source = (BACKENDS | _ONLY_BY_NAME)[name]
    place = place or source.prepare(config, pull_seconds)
    sandbox, identity = _first_sandbox(place, config)
    pool = Pool(place, config, sandbox)
    try:
        version, built_ins = _identify(identity, place)
        _check_dialect(version, config.dialect, source.setting)
        empty = sandbox.run(write_job(built_ins, b"", [], (), 2**20, []), _SECONDS, lambda: None)
        pool.start_seconds = empty.seconds
        host = Host(pool, built_ins, dialect_named(config.dialect).room)
        problem = shortcoming(host) if has_begun(empty.packets) else empty.complaint
        if problem:
            raise GraderError(
                f"gforth {version} is not supported, as it failed a self-test ({problem}); "
                f"set `{source.setting}` to another. Supported are {SUPPORTED}"
            )
    except BaseException:
        pool.close()
        raise
    return Backend(name, host, version, place.image_digest)


def _first_sandbox(place: Place, config: GradingConfig) -> tuple[Sandbox, Reply]:
    """A sandbox that runs jobs, and what its gforth says of itself."""
    # What cannot start is seldom cured by waiting, so it gets only one more chance.
    chances = 2
    while True:
        try:
            with ExitStack() as on_failure:
                sandbox = Sandbox(place, config)
                on_failure.callback(sandbox.close)
                identity = sandbox.run(_IDENTIFY, _SECONDS, lambda: None)
                on_failure.pop_all()
                return sandbox, identity
        except NoReply as fault:
            chances -= not place.adapt(str(fault))
            if not chances:
                raise GraderError(f"{fault}; {place.advice(str(fault))}") from fault


def _identify(identity: Reply, place: Place) -> tuple[str, frozenset[str]]:
    said = identity.output.decode(errors="replace")
    found = re.search(r"gforth (\S+) with cells of (\d+)", said)
    if not found:
        problem = identity.complaint
        raise GraderError(f"gforth did not start ({problem}); {place.advice(problem)}")
    if found[2] != "8":
        raise GraderError(f"gforth {found[1]} is not supported, as its cells are not 64 bits wide")
    return found[1], frozenset(said[found.end() :].lower().split())


def _check_dialect(version: str, dialect: str, setting: str) -> None:
    found = version.partition("_")[0]
    if found == dialect:
        return
    advice = f"point `{setting}` at gforth {dialect}"
    if found in DIALECTS:
        advice = f"set `dialect` to {found}, or {advice}"
    raise GraderError(f"its gforth is {version}, but `dialect` is {dialect}; {advice}")
