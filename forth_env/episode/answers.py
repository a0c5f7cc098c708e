"""Find the code in a rollout that has no `submit_code`: in its last reply, or in a file."""

import verifiers.v1 as vf
from markdown_it import MarkdownIt

from forth_env.episode.settings import SOLUTION_FILE
from forth_env.episode.tools import MAX_CODE

# Tags such as <think> and deep indentation must not hide a fence.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline"])

_IS_READABLE = 'if [ -f "$1" ] && [ -r "$1" ] && [ "$(wc -c < "$1")" -le "$2" ]; then echo yes; fi'


def last_code_block(reply: str) -> str | None:
    blocks = [token.content for token in _MARKDOWN.parse(reply) if token.type == "fence"]
    return next((block for block in reversed(blocks) if block.strip()), None)


async def read_solution(runtime: vf.Runtime) -> str | None:
    """The solution file, or None if the agent removed it or made it too large."""
    # `read` fails alike for a missing file, which earns 0, and a dead runtime, which is an error.
    probe = await runtime.run(["sh", "-c", _IS_READABLE, "sh", SOLUTION_FILE, str(MAX_CODE)], {})
    if probe.exit_code != 0:
        raise vf.SandboxError(f"cannot look for {SOLUTION_FILE}: {probe.stderr.strip()}")
    if probe.stdout.strip() != "yes":
        return None
    return (await runtime.read(SOLUTION_FILE, MAX_CODE)).decode("utf-8-sig", errors="replace")
