"""Decide whether code solves a task. pyforth runs the hidden tests, and real gforth confirms.

A bad program is a `Verdict`. A broken grader is a `GraderError`, never a failed verdict.
"""

from forth_env.grading.config import GradingConfig, SandboxConfig
from forth_env.grading.grader import Grader
from forth_env.grading.kinds import PHRASES, Kind
from forth_env.grading.outcome import CaseResult, Failure, Outcome
from forth_env.grading.pyforth import Pyforth
from forth_env.grading.verdict import GraderError, Verdict

Session = Pyforth
"""Another name for `Pyforth`."""

__all__ = [
    "PHRASES",
    "CaseResult",
    "Failure",
    "Grader",
    "GraderError",
    "GradingConfig",
    "Kind",
    "Outcome",
    "Pyforth",
    "SandboxConfig",
    "Session",
    "Verdict",
]
