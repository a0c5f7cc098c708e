"""A local gforth, which only ever runs inside bubblewrap."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from forth_env.grading.config import GradingConfig
from forth_env.grading.gforth.place import NOBODY, SCRATCH, Channel
from forth_env.grading.gforth.process import ProcessChannel
from forth_env.grading.verdict import GraderError

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")

SETTINGS = Path("/proc/sys")
_NO_NAMESPACES = {
    ("kernel/apparmor_restrict_unprivileged_userns", "1"): (
        "AppArmor denies bwrap its user namespaces, as Ubuntu's does since 24.04; give bwrap a "
        "profile that allows `userns`, or run "
        "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
    ),
    ("kernel/unprivileged_userns_clone", "0"): (
        "user namespaces are off; run `sudo sysctl kernel.unprivileged_userns_clone=1`"
    ),
    ("user/max_user_namespaces", "0"): (
        "user namespaces are off; run `sudo sysctl user.max_user_namespaces=10000`"
    ),
}
"""Kernel settings under which bubblewrap cannot work, and what to do about each."""


class Bubblewrap:
    """The `Place` that is this machine. It needs only the options of bubblewrap 0.4."""

    image_digest = None

    def __init__(self, config: GradingConfig) -> None:
        found = shutil.which(os.path.expanduser(config.gforth))
        if found is None:
            raise GraderError(
                f"`{config.gforth}` was not found; install gforth {config.dialect} "
                "(`apt install gforth` gives 0.7.3), or set `gforth` to its path"
            )
        bwrap = shutil.which("bwrap")
        if bwrap is None:
            raise GraderError("`bwrap` was not found; install it (Linux: `apt install bubblewrap`)")
        gforth = Path(found).resolve()
        self.gforth = str(gforth)
        prefix = gforth.parent.parent
        own = [gforth, prefix / "lib", prefix / "lib64" / "gforth", prefix / "share" / "gforth"]
        visible = [*_SYSTEM, *(str(path) for path in own if not path.is_relative_to("/usr"))]

        command = ["/usr/bin/env", "-i", "PATH=/usr/bin:/bin", os.path.abspath(bwrap)]
        command += ["--as-pid-1", "--new-session", "--cap-drop", "ALL"]
        command += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        command += ["--proc", "/proc", "--dev", "/dev"]
        for path in visible:
            # Directories that bubblewrap makes on its own are closed to other users.
            command += ["--dir", str(Path(path).parent), "--ro-bind-try", path, path]
        # Older versions of bubblewrap cannot bound a tmpfs, and refuse the option.
        if _has_option(bwrap, "--size"):
            command += ["--size", str(int(config.sandbox.disk_size_gb * 2**30))]
        command += ["--tmpfs", SCRATCH, "--remount-ro", "/dev", "--remount-ro", "/"]
        if os.geteuid() == 0:
            # The limit on processes does not bind root, not even inside a user namespace.
            command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
            command += ["/bin/sh", "-c", f'chmod 1777 {SCRATCH} && exec "$@"', "sh"]
            command += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
            command += ["--inh-caps=-all"]
        self._command = command

    def open(self, command: Sequence[str]) -> Channel:
        return ProcessChannel([*self._command, *command])

    def adapt(self, problem: str) -> bool:
        return False

    def advice(self, problem: str) -> str:
        if "bwrap:" not in problem:
            return "`gforth` must be an installed 64-bit gforth"
        if re.search("[Uu]nknown option", problem):
            return "bubblewrap must be 0.4 or later"
        for (setting, value), advice in _NO_NAMESPACES.items():
            path = SETTINGS / setting
            if os.access(path, os.R_OK) and path.read_text().strip() == value:
                return advice
        return "bwrap needs to make namespaces and mounts, which most containers do not allow"


def _has_option(program: str, option: str) -> bool:
    return option in subprocess.run([program, "--help"], capture_output=True, text=True).stdout
