"""Prove, before any reward rests on it, that a gforth does all that grading needs."""

from typing import NamedTuple

from forth_env.grading.gforth.runner import Gforth, Host
from forth_env.grading.kinds import Kind
from forth_env.tasks.row import Case, TaskRow


class _Trial(NamedTuple):
    proves: str
    code: str
    kind: Kind


_TASK = TaskRow(
    word_to_call="probe",
    category="self-test",
    tier=0,
    description="( n -- n+1 depth )",
    banned_words=["over", "to"],
    command_timeout=60,
    test_cases=[
        Case(inputs=[1], expected_stack=[2, 1], expected_output="."),
        Case(snippet="1 probe 2 * over", expected_stack=[2, 2, 2], expected_output="."),
    ],
)
_RIGHT = ': probe ." ." 1+ depth ;'
_TRIALS = (
    _Trial("running tests", f"[defined] probe throw {_RIGHT} : 2 0 ; : * + ;", "passed"),
    _Trial("reporting an error", ": probe 0 @ ;", "forth-error"),
    _Trial("a ban", f': t s" OVER" [\'] evaluate catch ; 1 2 t {_RIGHT}', "banned-word"),
    _Trial("refusing the shell", f": t system ; {_RIGHT}", "forbidden-word"),
    _Trial(
        "hiding refused words and the driver",
        f's" getenv" forth-wordlist search-wordlist throw s" vet" find-name throw {_RIGHT}',
        "passed",
    ),
)


def shortcoming(host: Host) -> str | None:
    """What this gforth cannot do, if anything."""
    gforth = Gforth(_TASK, host)
    for trial in _TRIALS:
        for result in gforth.check(trial.code, _TASK.test_cases):
            if result.kind != trial.kind:
                error = result.outcome.error
                found = error.message if error else result.problem or "a pass"
                return f"{trial.proves} gave: {found}"
    return None
