"""One of verifiers' runtimes, backed by the private engine, to stand in for a provider's.

verifiers' own Docker runtime asks for a bridge network, which that engine lacks. As at a provider,
the sandbox idles, and its processes start as root and are not the first.
"""

import asyncio
import subprocess
from typing import ClassVar

import verifiers.v1 as vf
from verifiers.v1.runtimes.base import register
from verifiers.v1.runtimes.container import ContainerRuntime

MAKE_RUNTIME = "forth_env.adapters.verifiers.remote.make_runtime"


class LocalRuntime(ContainerRuntime):
    unremoved: ClassVar[set[str]] = set()
    """A provider clears up after its own outage, and so does this."""

    def __init__(self, config, name):
        super().__init__(name)
        self.config = config
        register(self)

    async def start(self):
        await asyncio.to_thread(self._remove)
        command = ["docker", "run", "--detach", "--rm", "--pull=never", "--network=none"]
        command += ["--user=root", "--stop-signal=SIGKILL", "--label=forth-env"]
        command += [f"--name={self.name}", self.config.image, "sleep", "3600"]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        if done.returncode:
            raise vf.SandboxError(done.stderr)

    def cleanup(self):
        self.unremoved.add(self.name)
        self._remove()

    def _remove(self):
        if names := tuple(self.unremoved):
            command = ["docker", "rm", "--force", *names]
            if not subprocess.run(command, capture_output=True, timeout=30).returncode:
                self.unremoved.difference_update(names)

    def _exec(self, env, *, stdin=False):
        return ["docker", "exec", *["--interactive"] * stdin, self.name]
