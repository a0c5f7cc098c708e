"""Read users' own tasks: match their columns to a row's fields, and say exactly what is wrong."""

import ast
import difflib
import functools
import json
import logging
import math
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Any

from pydantic import ValidationError

from forth_env.tasks.bans import idle_bans, is_gforth_word
from forth_env.tasks.files import column_key, records
from forth_env.tasks.row import Case, TaskRow, Value
from forth_env.tasks.selection import require_known

log = logging.getLogger(__name__)

_ROW_FIELDS = tuple(TaskRow.model_fields)
_CASE_FIELDS = tuple(Case.model_fields)
_REQUIRED = [name for name, field in TaskRow.model_fields.items() if field.is_required()]
_CASE_LISTS = ("test_cases", "examples")
_NAME_LISTS = (
    *("banned_words", "banned_abilities", "exempt_words", "allowed_words"),
    *("other_words", "show_tools", "hide_tools"),
)
_STRUCTURED = (
    *_CASE_LISTS,
    *("limits", "budget"),
    *("inputs", "float_inputs", "expected_stack", "expected_floats", "expected_memory"),
)
_LABELS = ("category", "family", "variant_of")
_USUAL_NAMES = {
    "word_to_call": "word name id task_id function entry_point",
    "category": "topic type kind group",
    "tier": "difficulty level",
    "description": "prompt question spec specification problem task instruction",
    "test_cases": "tests cases hidden_tests",
    "reference_solution": "solution reference answer",
    "inputs": "input args arguments stack_in in",
    "expected_stack": "expected outputs output stack result stack_out out",
    "expected_output": "stdout output printed",
}
"""Only for suggesting a mapping. Nothing is mapped on a guess."""
_UNQUOTE = "write a cell without quotes"
_MUST_BE = {
    "list_type": "must be a list",
    "too_short": "must not be empty",
    "string_type": "must be text",
    "model_type": "must be an object",
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
}


def read_tasks(
    location: str,
    columns: Mapping[str, str],
    split: str | None,
    config: str | None = None,
    revision: str | None = None,
) -> list[TaskRow]:
    """The rows at a path or hub id. `columns` gives their names for our fields."""
    require_known("field in columns", columns, (*_ROW_FIELDS, *_CASE_FIELDS))
    reader = _Reader(columns)
    headings = {column_key(columns.get(field, field)) for field in _ROW_FIELDS}
    placed: list[tuple[str, TaskRow]] = []
    first_float = None
    for place, fields in records(location, split, headings, config, revision):
        try:
            row = reader.row(fields)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
        if row is None:
            continue
        placed.append((place, row))
        if reader.read_a_float_as_a_cell:
            first_float = first_float or place
        for doubt in _doubts(row):
            log.warning("%s: %s", place, doubt)
    rows = _with_unique_ids(placed)
    if not rows:
        raise ValueError(f"{location} holds no tasks")
    if first_float:
        log.warning(
            "%s: whole floats such as 3.0 in inputs or expected_stack are read as cells; numbers "
            "for the float stack go in float_inputs and expected_floats",
            first_float,
        )
    values = (v for row in rows for case in row.test_cases for v in _stacks(case))
    if (first := next(values, None)) and all(map(_is_quoted_number, chain([first], values))):
        log.warning("%s: every value is in quotes, and so a string; %s", location, _UNQUOTE)
    return rows


def _with_unique_ids(placed: list[tuple[str, TaskRow]]) -> list[TaskRow]:
    """The rows. An `id` column that cannot name them is some other id, and the words do so."""
    rows = [row for _, row in placed]
    places: dict[str, str] = {}
    for place, row in placed:
        if row.id in places:
            if len({row.word_to_call for row in rows}) == len(rows):
                log.warning("%s: the id %r repeats, so word_to_call names the tasks", place, row.id)
                return [row.model_copy(update={"id": row.word_to_call}) for row in rows]
            name = "word_to_call" if row.id == row.word_to_call else "id"
            raise ValueError(
                f"{place}: {name} {row.id!r} is also at {places[row.id]}; ids must be unique, "
                "so give each row an `id` of its own"
            )
        places[row.id] = place
    return rows


def read_task(record: object) -> TaskRow:
    """One row, read as a row of a file is."""
    row = _Reader({}).row(record)
    if row is None:
        raise ValueError(f"a task must have {', '.join(_REQUIRED)}")
    return row


def _doubts(row: TaskRow) -> Iterator[str]:
    """What is valid, but probably not what the author meant."""
    yield from idle_bans(row)
    for field in ("inputs", "expected_stack"):
        stacks = [getattr(case, field) for case in row.test_cases]
        if len(set(map(len, stacks))) > 1:
            continue
        for column in zip(*stacks, strict=True):
            if {int, str} <= set(map(type, column)) and any(map(_is_quoted_number, column)):
                quoted = next(filter(_is_quoted_number, column))
                yield f'{field} has the string "{quoted}" where others have a cell; {_UNQUOTE}'


def _stacks(case: Case) -> list[Value]:
    return [*case.inputs, *case.expected_stack]


def _is_quoted_number(value: Value) -> bool:
    return isinstance(value, str) and value.removeprefix("-").isdecimal()


class _Reader:
    def __init__(self, columns: Mapping[str, str]) -> None:
        self.columns = columns
        self.read_a_float_as_a_cell = False
        # Records nearly always repeat the same keys.
        self.match = functools.cache(self._match)

    def row(self, record: Any) -> TaskRow | None:
        """The record as a row, or None if it is blank."""
        if not isinstance(record, dict):
            raise ValueError(f"a task must be an object with {', '.join(_REQUIRED)}")
        if all(map(_is_blank, record.values())):
            return None
        matched = self.match(tuple(record), _ROW_FIELDS)
        fields = {f: record[key] for f, key in matched.items() if not _is_blank(record[key])}
        if not _is_name(fields.get("id")):
            fields.pop("id", None)
        for field, value in fields.items():
            value = _decoded(field, value)
            if field in _CASE_LISTS and isinstance(value, list):
                value = [self.case(case, f"{field}[{i}]") for i, case in enumerate(value)]
            elif field in _NAME_LISTS and isinstance(value, str):
                value = _names(field, value)
            elif field in _LABELS and isinstance(value, str | int):
                value = str(value).strip().lower() if field == "family" else str(value).strip()
            fields[field] = _without_nulls(value) if field in ("limits", "budget") else value
        try:
            return TaskRow.model_validate(fields)
        except ValidationError as error:
            raise ValueError(_explain(error)) from None

    def case(self, record: Any, place: str) -> Any:
        record = _parsed(place, record) if isinstance(record, str) else record
        if not isinstance(record, dict):
            return record
        try:
            matched = self.match(tuple(record), _CASE_FIELDS)
            case = {f: _decoded(f, record[key]) for f, key in matched.items()}
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
        for stack in (case.get("inputs"), case.get("expected_stack")):
            if isinstance(stack, list) and float in map(type, stack):
                self.read_a_float_as_a_cell = True
        return _without_nulls(case)

    def _match(self, keys: tuple[str, ...], fields: tuple[str, ...]) -> dict[str, str]:
        """Which of a record's keys holds each field."""
        matched = {}
        mapped = {column_key(self.columns[f]) for f in fields if f in self.columns}
        for field in fields:
            wanted = column_key(self.columns.get(field, field))
            holders = [key for key in keys if column_key(key) == wanted]
            if self.columns.get(field) in holders:
                holders = [self.columns[field]]
            if len(holders) > 1:
                raise ValueError(f"both {holders[0]!r} and {holders[1]!r} are {field}; drop one")
            if holders and (field in self.columns or wanted not in mapped):
                matched[field] = holders[0]
        spare = [key for key in keys if key not in matched.values()]
        guesses = {f: g for f in fields if f not in matched and (g := _guess(f, spare))}
        if fields is _ROW_FIELDS:
            lacking = [f for f in _REQUIRED if f not in matched]
        else:
            lacking = _lacking_in_case(matched, spare, guesses)
        if lacking:
            raise ValueError(self._mismatch(lacking, keys, spare, guesses))
        for field in fields:
            if field in self.columns and field not in matched:
                log.warning("columns maps %s to %r, which a row lacks", field, self.columns[field])
            elif field in guesses:
                log.warning("%r is ignored; map it in columns if it is %s", guesses[field], field)
        return matched

    def _mismatch(
        self, lacking: list[str], keys: tuple[str, ...], spare: list[str], guesses: dict[str, str]
    ) -> str:
        problem = f"found no {', '.join(lacking)} among the columns {', '.join(map(repr, keys))}"
        if not spare:
            return f"{problem}; add {'it' if len(lacking) == 1 else 'them'}"
        mapping = {**self.columns, **{field: guesses.get(field, "COLUMN") for field in lacking}}
        return f"{problem}; say which is which with the setting columns = " + (
            f"{{ {', '.join(f'{f} = {json.dumps(c)}' for f, c in mapping.items())} }}"
            f" (on a command line: {json.dumps(mapping)!r})"
        )


def _lacking_in_case(
    matched: Collection[str], spare: list[str], guesses: dict[str, str]
) -> list[str]:
    """Every field of a case has a default, so a misnamed one would quietly change the test."""
    fields = set({key: field for field, key in reversed(guesses.items())}.values())
    if not any(field.startswith("expected_") for field in (*matched, *fields)):
        fields.add("expected_stack")
    if spare and not {"inputs", "float_inputs", "snippet"}.intersection(matched):
        fields.add("inputs")
    return [field for field in _CASE_FIELDS if field in fields]


def _guess(field: str, spare: list[str]) -> str | None:
    keys = {column_key(key): key for key in spare}
    usual = [name for name in _USUAL_NAMES.get(field, "").split() if name in keys]
    close = usual or difflib.get_close_matches(field, keys, n=1, cutoff=0.8)
    return keys[close[0]] if close else None


def _is_name(value: object) -> bool:
    """Whether a value of an `id` column can name a task. Row numbers and titles do not."""
    return isinstance(value, str) and len(value.split()) == 1 and not value.strip().isdecimal()


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def _without_nulls(value: Any) -> Any:
    """Arrow gives every object each key that any of them has, as null."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_without_nulls(item) if isinstance(item, dict) else item for item in value]
    return value


def _decoded(field: str, value: Any) -> Any:
    return _parsed(field, value) if isinstance(value, str) and field in _STRUCTURED else value


def _parsed(field: str, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            # pandas writes a list into a CSV cell as Python prints it.
            return ast.literal_eval(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise ValueError(f"{field} must be a list or object, or its JSON ({error})") from None


def _names(field: str, text: str) -> Any:
    """A list of names as JSON, or as people type one."""
    if re.fullmatch(r"""\s*\[\s*(["'].*["']\s*)?]\s*""", text, re.DOTALL) and text != "[']":
        return _parsed(field, text)

    def split(token: str) -> list[str]:
        # A comma or semicolon separates names, unless it is part of one, as in `c,`.
        return [token] if is_gforth_word(token) else re.findall("[^,;]+", token)

    return [name for token in text.split() for name in split(token)]


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in first["loc"]).lstrip(".")
    if first["type"] == "value_error":
        return f"{path} {first['ctx']['error']}"
    if first["type"] in _MUST_BE:
        return f"{path} {_MUST_BE[first['type']]}"
    return f"{path} {first['msg'].replace('Input should', 'must')}, not {first['input']!r:.60}"
