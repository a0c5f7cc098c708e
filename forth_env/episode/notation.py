"""How Forth values are written to the model and read from it.

Prompts, tool replies and the `inputs` of `run_code` share one notation, which is JSON: an example
from the prompt can be passed to `run_code` as it stands.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError

from forth_env.tasks import Case
from forth_env.tasks.row import Block, Value

_read: Callable[..., Value] = TypeAdapter(Value).validate_python

_MEANINGS = {
    "string": "A string is `addr u` of its UTF-8 bytes.",
    "cells": "A list inside the inputs or the stack is `addr n`, an array of n cells.",
    "floats": '{"floats": [...]} is `addr n`, an array of n floats.',
    "bytes": '{"bytes": [...]} is `addr u`, an array of u bytes.',
    "address": 'With "count": false, an array is its address alone.',
    "float": "A number with a point or an exponent is on the float stack.",
    "result": "A string or array in a result may be at any address.",
    "snippet": "Code in an example is interpreted after your program has loaded.",
}


def show(value: Value | float | Iterable[Value | float]) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def show_call(case: Case) -> str:
    """What a case does."""
    inputs = f"inputs {show([*case.inputs, *case.float_inputs])}"
    if case.snippet is None:
        return inputs
    # A snippet may hold backticks and line ends, which no code span survives.
    plain = "`" not in case.snippet and "\n" not in case.snippet
    code = f"`{case.snippet}`" if plain else f"the code {show(case.snippet)}"
    return f"{inputs}, then {code}" if case.inputs or case.float_inputs else code


def show_expected(case: Case) -> str:
    """What a case must leave."""
    parts = [f"stack {show(case.expected_stack)}"]
    if case.expected_floats:
        parts.append(f"float stack {show(case.expected_floats)}")
    if case.expected_output is not None:
        parts.append(f"output {show(case.expected_output)}")
    for position, held in case.expected_memory.items():
        parts.append(f"input {position + 1} now holds {show(contents(held))}")
    return ", ".join(parts)


def contents(held: str | Block) -> str | Block:
    """What an input holds, with no word of how it was passed."""
    return held.model_copy(update={"count": True}) if isinstance(held, Block) else held


def legend(cases: Iterable[Case]) -> str:
    """A sentence for each part of the notation that these cases use."""
    used = {kind for case in cases for kind in _kinds(case)}
    return " ".join(meaning for kind, meaning in _MEANINGS.items() if kind in used)


def read_inputs(inputs: list[Any]) -> list[Value | float]:
    """The values that a model wrote. ValueError names the first bad one."""
    values = []
    for position, item in enumerate(inputs, 1):
        try:
            values.append(item if isinstance(item, float) else _read(_stored(item), strict=True))
        except ValidationError:
            raise ValueError(
                f"input {position} must be a 64-bit integer, a float, a string, a list of "
                'integers, or an array such as {"floats": [1.5]} or {"bytes": [0, 255]}'
            ) from None
    return values


def _stored(item: Any) -> Any:
    if not isinstance(item, list):
        return item
    return {"floats" if any(isinstance(x, float) for x in item) else "cells": item}


def _plain(value: Any) -> Any:
    match value:
        case Block(cells=list(), count=True):
            return value.cells
        case Block():
            return value.model_dump(exclude_defaults=True)
        case str() | int() | float():
            return value
    return [_plain(item) for item in value]


def _kinds(case: Case) -> Iterator[str]:
    for value in (*case.inputs, *case.expected_stack):
        if isinstance(value, str):
            yield "string"
        elif isinstance(value, Block):
            yield from value.model_dump(exclude_none=True)
            if not value.count:
                yield "address"
    if case.float_inputs:
        yield "float"
    if not all(isinstance(value, int) for value in case.expected_stack):
        yield "result"
    if case.snippet is not None:
        yield "snippet"
