"""How one rollout ended: it passed, it failed in some way, or an error kept it from a grade."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from forth_env.episode.record import Record
from forth_env.grading import Verdict
from forth_env.grading.kinds import PHRASES
from forth_env.report.wire import Labels, StoredTrace, TraceLine

_RAN_OUT_OF = {
    "max_turns": "turns",
    "max_input_tokens": "tokens",
    "max_output_tokens": "tokens",
    "max_total_tokens": "tokens",
    "context_length": "context",
    "compaction_failed": "context",
    "agent_timeout": "time",
}


@dataclass(frozen=True)
class Rollout:
    id: str
    file: Path
    line: int
    task: Labels
    prompt_hash: int
    outcome: Literal["passed", "failed", "errored"]
    kind: str
    """The kind of failure or the type of error, by which rollouts are counted together."""
    reason: str
    reward: float | None
    """None if it errored."""
    model: str | None
    turns: int
    record: Record | None

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def verdict(self) -> Verdict | None:
        return self.record.verdict if self.record else None

    @property
    def disagreed(self) -> bool:
        return self.verdict is not None and self.verdict.disagreed


def to_rollout(stored: TraceLine, file: Path, line: int) -> Rollout:
    trace = stored.traces[-1] if stored.traces else StoredTrace(id=stored.id, ok=False)
    outcome: Literal["passed", "failed", "errored"] = "errored"
    reward = None
    if error := _error(stored, trace):
        kind, reason = error
    else:
        reward = sum(each.score * each.weight for each in trace.rewards.values() if each)
        if trace.record is None or (verdict := trace.record.verdict) is None:
            outcome, kind, reason = "failed", _why_no_answer(trace), "no code was handed in"
        elif verdict.passed:
            outcome, kind, reason = "passed", "passed", verdict.reason
        else:
            outcome, kind, reason = "failed", PHRASES[verdict.kind], verdict.reason
    return Rollout(
        id=trace.id,
        file=file,
        line=line,
        task=Labels.model_validate(stored.task_data),
        prompt_hash=hash(str(stored.task_data.get("prompt"))),
        outcome=outcome,
        kind=kind,
        reason=reason,
        reward=reward,
        model=trace.model,
        turns=sum(call.node is not None for call in trace.calls),
        record=trace.record,
    )


def _error(stored: TraceLine, trace: StoredTrace) -> tuple[str, str] | None:
    # A rollout that succeeded when it was retried still lists the errors of earlier attempts.
    if not (stored.ok and trace.ok):
        errors = trace.errors if trace.errors and not trace.ok else stored.errors
        return (errors[-1].type, errors[-1].message) if errors else ("Error", "no cause recorded")
    # verifiers calls these rollouts sound. Only the agent's own deadline is the model's doing.
    if trace.is_timeout and trace.stop_condition != "agent_timeout":
        return "Timeout", f"verifiers stopped the rollout with {trace.stop_condition}"
    record = trace.record
    scored = record is not None and trace.rewards.get("passed") is not None
    if not scored or (record and record.submissions and record.verdict is None):
        return "Ungraded", "the rollout was never scored"
    return None


def _why_no_answer(trace: StoredTrace) -> str:
    lacked = _RAN_OUT_OF.get(trace.stop_condition or "")
    if not lacked and trace.calls and trace.calls[-1].finish_reason == "length":
        lacked = "tokens"
    return f"no answer: out of {lacked}" if lacked else "no answer"
