"""All that we import from below `verifiers.v1`, which a new verifiers may move."""

from verifiers.v1.dialects import ChatDialect
from verifiers.v1.dialects.chat import message_to_wire
from verifiers.v1.harnesses.utils.compaction import CONTEXT_OVERFLOW_MARKERS
from verifiers.v1.interception.server import RETRY_COUNT_HEADER
from verifiers.v1.interception.tunnel import PrimeTunnel
from verifiers.v1.mcp import SharedToolServer
from verifiers.v1.runtimes import Runtime, RuntimeConfig, make_runtime, runtime_is_local
from verifiers.v1.utils.aio import run_shielded
from verifiers.v1.utils.loaders import harness_class

__all__ = [
    "CONTEXT_OVERFLOW_MARKERS",
    "RETRY_COUNT_HEADER",
    "ChatDialect",
    "PrimeTunnel",
    "Runtime",
    "RuntimeConfig",
    "SharedToolServer",
    "harness_class",
    "make_runtime",
    "message_to_wire",
    "run_shielded",
    "runtime_is_local",
]
