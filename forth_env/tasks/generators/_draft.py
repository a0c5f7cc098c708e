"""What a generator makes, and how it becomes a problem."""

import dataclasses
import hashlib
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence

from forth_env.tasks.authoring import HIDDEN_TESTS, Oracle, Problem
from forth_env.tasks.draw import Draw
from forth_env.tasks.families import FamilyName
from forth_env.tasks.row import Budget, Case, RowLimits

_SAMPLE = 32
_MOST_ALIKE = 23
_EXAMPLES = 3


@dataclasses.dataclass(frozen=True, kw_only=True)
class Draft:
    """The fields of a `Problem` that a generator decides."""

    description: str
    reference: str
    oracle: Oracle
    inputs: Callable[[Draw], object]
    """Must depend only on what the description says, since it draws the identifying sample."""
    edges: Sequence[object] = ()
    draws: int = HIDDEN_TESTS
    """No author adds edges for a generated problem, so one with rarely reached rules needs more."""
    banned: Sequence[str] = ()
    allowed: Sequence[str] | None = None
    budget: Budget = dataclasses.field(default_factory=Budget)
    writes: Sequence[int] = ()
    snippet: str | Callable[..., str] | None = None
    examples: Sequence[object] = ()
    """Arguments of the visible examples. Without any, three are chosen."""
    other_words: Sequence[str] = ()
    family: FamilyName = "write"
    starter: str | None = None
    limits: RowLimits = dataclasses.field(default_factory=RowLimits)
    editable: bool = False


def finish(draft: Draft, task_id: str, word: str, category: str, tier: int) -> Problem | None:
    """Add an identity, and examples with different answers. None if the draft is trivial.

    Random rules can cancel out, so that a constant or an empty word is nearly always right.
    """
    problem = Problem(word=word, task_id=task_id, category=category, tier=tier, **vars(draft))
    draw = Draw("sample")
    identity = hashlib.sha256()
    by_answer: dict[str, dict[str, object]] = {}
    alike: Counter[str] = Counter()
    for _ in range(_SAMPLE):
        arguments = draft.inputs(draw)
        case = problem.case(arguments)
        answer = case.model_dump_json(exclude={"inputs", "float_inputs", "snippet"})
        identity.update(f"{arguments}{answer}".encode())
        by_answer.setdefault(answer, {})[repr(arguments)] = arguments
        alike.update([answer, *["nothing"] * _does_nothing(case)])
    if max(alike.values()) > _MOST_ALIKE:
        return None
    order = Draw("examples", task_id)
    groups = order.shuffled([order.shuffled(list(group.values())) for group in by_answer.values()])
    # Two edges with different answers defeat a constant, whatever the test seed draws.
    return dataclasses.replace(
        problem,
        examples=draft.examples or [group[0] for group in groups[:_EXAMPLES]],
        edges=[*draft.edges, *(group[-1] for group in groups[-2:])],
        variant_of=f"generated-{identity.hexdigest()[:20]}",
    )


def _does_nothing(case: Case) -> bool:
    return (
        (case.inputs, case.float_inputs) == (case.expected_stack, case.expected_floats)
        and not case.expected_output
        and all(held == case.inputs[i] for i, held in case.expected_memory.items())
    )


def lines(*parts: str) -> str:
    """The parts that are not empty, one a line."""
    return "\n".join(part for part in parts if part)


def bullets(items: Sequence[str]) -> str:
    return lines(*(f"- {item}" for item in items))


def definition(word: str, effect: str, *body: str) -> str:
    """A colon definition, in which each part of the body that is not empty starts a line."""
    rows = [
        textwrap.fill(
            part, 96, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
        for part in body
    ]
    return lines(f": {word} {effect}".rstrip(), *rows) + " ;"
