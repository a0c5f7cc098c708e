"""Pose a generated task under a short word.

Some generators' rows have their id, such as `bit-fields-3-09c41e77b2`, as their word. Stored rows
and submissions use that name, so it stays valid. A model is asked for `my-bit-fields`.
"""

from typing import TypeVar

from forth_env.tasks.generators import origin, short_word
from forth_env.tasks.row import Brief

B = TypeVar("B", bound=Brief)


def as_posed(task: B) -> B:
    found = origin(task.id)
    if found is None or task.word_to_call != task.id:
        return task
    renamed = task.model_validate_json(
        task.model_dump_json().replace(task.id, short_word(found[0]))
    )
    return renamed.model_copy(update={"id": task.id})


def uses_id(task: Brief, code: str) -> bool:
    return task.id in code.lower().split()


def as_answered(task: B, code: str) -> B:
    """The task under the name that this code uses."""
    return task if uses_id(task, code) else as_posed(task)
