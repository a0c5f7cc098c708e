"""Write task rows to a file that `dataset_repo` reads back unchanged."""

# pyarrow publishes no types to check against.
# mypy: disable-error-code="attr-defined, no-untyped-call"

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from forth_env.tasks.row import Case, TaskRow


def export(rows: Iterable[TaskRow], path: Path) -> None:
    """Write JSONL or Parquet, as the suffix says. An existing file is replaced only on success."""
    write = {".jsonl": _write_jsonl, ".parquet": _write_parquet}.get(path.suffix.lower())
    if write is None:
        raise ValueError(f"cannot export to {path}: the name must end in .jsonl or .parquet")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
        draft = Path(folder, path.name)
        write(map(as_record, rows), draft)
        draft.replace(path)


def as_record(row: TaskRow) -> dict[str, Any]:
    """The row as JSON data. Every row has every column, but cases leave out unused fields."""
    record = row.model_dump(mode="json", exclude={"test_cases", "examples"})
    record["examples"] = [_case(case) for case in row.examples]
    record["test_cases"] = [_case(case) for case in row.test_cases]
    return record


def _case(case: Case) -> dict[str, Any]:
    used = json.loads(case.model_dump_json(exclude_defaults=True))
    return {"inputs": [], "expected_stack": [], **used}


def _write_jsonl(records: Iterable[dict[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def _write_parquet(records: Iterable[dict[str, Any]], path: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    # An Arrow list has one type, and a stack mixes cells, strings and arrays.
    as_text = ("examples", "test_cases", "limits", "budget")
    flat = [{**record, **{f: json.dumps(record[f]) for f in as_text}} for record in records]
    # Typed columns keep the shards of one dataset alike, even where a column is all null.
    names = pyarrow.list_(pyarrow.string())
    types = {
        **dict.fromkeys(TaskRow.model_fields, pyarrow.string()),
        **dict.fromkeys(("banned_words", "exempt_words", "allowed_words", "other_words"), names),
        **dict.fromkeys(("banned_abilities", "show_tools", "hide_tools"), names),
        **dict.fromkeys(("tier", "max_turns", "command_timeout"), pyarrow.int64()),
        "editable": pyarrow.bool_(),
        "float_tolerance": pyarrow.float64(),
    }
    table = pyarrow.Table.from_pylist(flat, pyarrow.schema(types))
    pyarrow.parquet.write_table(table, path, compression="zstd")
