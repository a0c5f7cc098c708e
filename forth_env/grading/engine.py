"""What pyforth and gforth have in common: given probes they observe, and the rest is shared."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyforth
from forth_env.grading.forbidden import FORBIDDEN_WORDS
from forth_env.grading.judge import describe, judge
from forth_env.grading.outcome import CaseResult, Failure, Outcome
from forth_env.grading.probe import Guards, Observation, Probe, decode, encode, make_probe
from forth_env.tasks import bans
from forth_env.tasks.row import Case, RowLimits, TaskRow, Value

MAX_RUNAWAYS = 4
"""After so many cases have hit a limit the rest are not tried, which bounds an endless loop."""

Inputs = Sequence[Value | float]
"""Arguments of a call. Floats go on the float stack."""


class Engine(ABC):
    """Runs code for one task, under its bans and limits."""

    def __init__(
        self, task: TaskRow, limits: RowLimits | None, built_ins: frozenset[str] | None = None
    ) -> None:
        self.task = task
        given = (limits or RowLimits()).model_dump(exclude_none=True)
        self.limits = pyforth.Limits(**given | task.limits.model_dump(exclude_none=True))
        self.words = [task.word_to_call, *task.other_words]
        self.refused = bans.refused_words(task, built_ins) + FORBIDDEN_WORDS
        self.describes = True
        """Whether `check` gives whole outcomes. A verdict needs only their errors and steps."""

    @abstractmethod
    def _run(self, code: bytes, probe: Probe | None) -> Observation:
        """Load the code, then make the probe's call if there is one. Keep all that is printed."""

    @abstractmethod
    def _observe(self, code: bytes, probes: list[Probe]) -> Iterator[Observation]:
        """What each probe's call does to the freshly loaded code."""

    def run(self, code: str, inputs: Inputs | None = None) -> Outcome:
        """Load the code. With `inputs`, then call the task's word on them alone."""
        if inputs is None:
            seen = self._run(encode(code), None)
            return Outcome(
                stack=list(seen.stack),
                floats=list(seen.floats),
                output=decode(seen.output),
                error=seen.error,
                values=list(seen.stack),
                steps=seen.steps,
                warnings=seen.warnings,
                trace=seen.trace,
            )
        examples = [example for example in self.task.examples if example.snippet is None]
        case = Case(
            inputs=[value for value in inputs if not isinstance(value, float)],
            float_inputs=[value for value in inputs if isinstance(value, float)],
            expected_stack=examples[0].expected_stack if examples else [],
        )
        probe = make_probe(case, Guards.drawn(b"", under_stacks=False))
        return describe(case, probe, self._run(encode(code), probe))

    def check(
        self, code: str, cases: Sequence[Case], stop_at_failure: bool = False
    ) -> list[CaseResult]:
        """Run each case on the freshly loaded code. If it does not load, all have that error."""
        source = encode(code)
        # Seeded by the code, guards are repeatable, and yet no code can contain its own.
        guards = Guards.drawn(source)
        probes = [make_probe(case, guards) for case in cases]
        results = []
        for case, probe, seen in zip(cases, probes, self._observe(source, probes), strict=False):
            results.append(judge(case, probe, seen, self.task.float_tolerance, self.describes))
            if stop_at_failure and not results[-1].passed:
                break
        return results

    def _refusal(self, word: str) -> Failure:
        """The failure of code that reached one of the refused words."""
        if word.lower() in FORBIDDEN_WORDS and word not in self.task.banned_words:
            message = f"`{word}` is not available: shell, file and foreign-code words are off"
            return Failure("forbidden", message, word=word)
        if word.startswith((bans.NUMBER_LITERALS, bans.LOCAL_BUFFERS)):
            return Failure("banned", f"{word} are banned in this task")
        if word == bans.COMPILED_IS:
            return Failure("banned", "`is` is banned inside a definition in this task", word="is")
        return Failure("banned", f"`{word}` is banned in this task", word=word)


UNFINISHED = Failure("incomplete", "the code ends inside a definition: is a `;` missing?")
LEFT = Failure("incomplete", "the code left through `bye` or `quit`")


def undefined(word: str) -> Failure:
    return Failure("incomplete", f"the code does not define `{word}`", word=word)


def while_loading(seen: Observation) -> Observation:
    return seen._replace(error=replace(seen.error, loading=True)) if seen.error else seen
