"""Find the records in a file, a folder or a hub dataset, each with the place it came from.

JSON and CSV are read with the standard library, which keeps line numbers and all 64 bits of a
cell. `datasets` and `pyarrow` are imported only for the sources that need them.
"""

# Neither of those publishes types to check against.
# mypy: disable-error-code="attr-defined, no-untyped-call"

import csv
import io
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from forth_env.tasks.selection import nearest, require_known

_HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_SAVED_DATASET = ("state.json", "dataset_dict.json")
_METADATA = ("dataset_info.json", "dataset_infos.json")
_SPACE = re.compile(r"\s*")
_HEADER_WITHIN = 50
"""Rows of a table in which to look for the header."""


class Found(NamedTuple):
    place: str
    """Such as "tasks.jsonl, line 14"."""
    fields: Any


class _File(NamedTuple):
    path: Path
    name: str
    headings: Collection[str]


def column_key(name: object) -> str:
    """A column's name without what people vary: "Word to call" is word_to_call."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)))).lower()


def records(
    location: str,
    split: str | None,
    headings: Collection[str],
    config: str | None = None,
    revision: str | None = None,
) -> Iterator[Found]:
    """Every record at a path or hub id. A table's header is the row with most `headings`."""
    path = Path(location).expanduser()
    if not location.strip():
        raise ValueError("dataset_repo is empty; give a path or a hub id, or leave it unset")
    if path.exists() and revision is not None:
        raise ValueError(f"{location} is local, and has no revisions; unset dataset_revision")
    if path.is_dir() and config is not None:
        return _repository(path, location, config, split, headings)
    if path.is_dir():
        return _folder(path, split, headings)
    if path.exists():
        if split is not None or config is not None:
            part = "config" if split is None else "split"
            raise ValueError(f"{location} is one file and has no {part}s; unset dataset_{part}")
        return _file(path, headings)
    if path.suffix.lower() in _READERS or not _HUB_ID.fullmatch(location):
        beside = (str(other) for other in path.parent.glob("*") if other.suffix in _READERS)
        raise ValueError(f"no such file or folder: {location}{nearest(location, beside)}")
    return _repository(_snapshot(location, revision), location, config, split, headings)


def _snapshot(repo: str, revision: str | None) -> Path:
    """The files of one commit of a hub dataset. Without a network, they come from the cache."""
    import huggingface_hub

    try:
        return Path(huggingface_hub.snapshot_download(repo, repo_type="dataset", revision=revision))
    except Exception as error:  # The hub client's errors have no common base.
        raise ValueError(
            f"{repo} is not a local path, and could not be read as a hub dataset ({error}); check "
            "the name and any dataset_revision, and set HF_TOKEN if it is private"
        ) from error


def _repository(
    folder: Path, name: str, config: str | None, split: str | None, headings: Collection[str]
) -> Iterator[Found]:
    """A folder laid out as on the hub, where the README says which files make each config."""
    import datasets

    try:
        builder = datasets.load_dataset_builder(str(folder), config)
        files: dict[str, Any] = builder.config.data_files or {}
    except (ValueError, OSError) as error:
        said = str(error).partition("Example of usage")[0].strip()
        raise ValueError(f"{name}: {said} (dataset_config chooses a config)") from error
    paths = {part: [Path(file) for file in files[part]] for part in _splits(files, split)}
    if not all(path.suffix in _READERS for part in paths.values() for path in part):
        yield from _dataset(name, datasets.load_dataset(str(folder), config), split)
        return
    # `datasets` rounds the numbers in text files, so it only finds them.
    for path in (path for part in paths.values() for path in part):
        yield from _READERS[path.suffix](_File(path, f"{name}, {path.name}", headings))


def _splits(parts: Collection[str], split: str | None) -> Collection[str]:
    require_known("dataset_split", split and [split], [str(part) for part in parts])
    return [split] if split else parts


def _dataset(name: str, dataset: Any, split: str | None) -> Iterator[Found]:
    parts = dataset if isinstance(dataset, dict) else {"train": dataset}
    for part in _splits(parts, split):
        yield from _numbered(f"{name}, split {part}" if len(parts) > 1 else name, parts[part])


def _folder(folder: Path, split: str | None, headings: Collection[str]) -> Iterator[Found]:
    if any((folder / name).exists() for name in _SAVED_DATASET):
        import datasets

        yield from _dataset(str(folder), datasets.load_from_disk(str(folder)), split)
        return
    files = {
        path: re.split(r"[\W_]", str(path.relative_to(folder)))
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _READERS
        and path.name not in _METADATA
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    }
    chosen = [path for path, parts in files.items() if split is None or split in parts]
    if not chosen:
        named = f" with {split!r} in its name" if split else ""
        raise ValueError(f"{folder} holds no saved dataset, and no {_FORMATS} file{named}")
    for path in chosen:
        yield from _file(path, headings)


def _file(path: Path, headings: Collection[str]) -> Iterator[Found]:
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise ValueError(f"{path}: cannot read this kind of file; save it as {_FORMATS}")
    return reader(_File(path, str(path), headings))


def _numbered(name: str, rows: Iterable[Any]) -> Iterator[Found]:
    return (Found(f"{name}, row {number}", row) for number, row in enumerate(rows, 1))


def _text(source: _File) -> str:
    try:
        return source.path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{source.name}, line {line}: not UTF-8; save the file as UTF-8") from None


def _parquet(source: _File) -> Iterator[Found]:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(source.path) as file:
            return _numbered(source.name, file.read().to_pylist(maps_as_pydicts="strict"))
    except pyarrow.ArrowException as error:
        raise ValueError(f"{source.name}: not a readable Parquet file ({error})") from None


def _json(source: _File) -> Iterator[Found]:
    """Rows one after another, a list of rows, or an object that wraps one such list."""
    headings = source.headings
    for line, value in _json_values(source):
        is_wrapper = isinstance(value, dict) and not any(column_key(k) in headings for k in value)
        lists = [v for v in value.values() if _holds_rows(v, headings)] if is_wrapper else []
        if lists:
            yield from _numbered(source.name, (row for rows in lists for row in rows))
        else:
            yield Found(f"{source.name}, line {line}", value)


def _holds_rows(value: object, headings: Collection[str]) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(column_key(key) in headings for key in first)


def _json_values(source: _File) -> Iterator[tuple[int, Any]]:
    """Top-level values, and the items of top-level lists, with the lines they start on."""
    text = _text(source)
    decode = json.JSONDecoder().raw_decode
    line, counted, position, in_list = 1, 0, 0, False
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        # A byte-order mark turns up in the middle when files are joined.
        if text[position] in ",\ufeff":
            position += 1
        elif text[position] == ("]" if in_list else "["):
            position, in_list = position + 1, not in_list
        else:
            try:
                value, position = decode(text, position)
            except json.JSONDecodeError as error:
                raise ValueError(
                    f"{source.name}, line {line}: not valid JSON "
                    f"({error.msg}: line {error.lineno}, column {error.colno})"
                ) from None
            except RecursionError:
                raise ValueError(
                    f"{source.name}, line {line}: the JSON is nested too deeply"
                ) from None
            yield line, value
    if in_list:
        raise ValueError(
            f"{source.name}, line {line}: the list of tasks is not closed; is it cut short?"
        )


def _table(source: _File) -> Iterator[Found]:
    text = _text(source)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))

    def rows(delimiter: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        start = 1
        for cells in reader:
            if any(map(str.strip, cells)):
                yield start, cells
            start = reader.line_num + 1

    def likeness(cells: list[str]) -> tuple[int, int]:
        names = [column_key(cell) for cell in cells if len(cell) < 40]
        return sum(name in source.headings for name in names), sum(map(str.isidentifier, names))

    candidates = [
        (delimiter, line, cells)
        for delimiter in ",;\t|"
        for _, (line, cells) in zip(range(_HEADER_WITHIN), rows(delimiter), strict=False)
    ]
    if not candidates:
        return
    delimiter, header_line, header = max(candidates, key=lambda found: likeness(found[2]))
    names = [name.strip() for name in header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise ValueError(f"{source.name}, line {header_line}: two columns are named {twice[0]!r}")
    for line, cells in rows(delimiter):
        if line <= header_line or cells == header:
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise ValueError(
                f"{source.name}, line {line}: {len(cells)} cells under {len(header)} headings; "
                f"put double quotes round a cell that holds {delimiter!r}"
            )
        cells += [""] * (len(header) - len(cells))
        fields = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        yield Found(f"{source.name}, line {line}", fields)


_READERS: dict[str, Callable[[_File], Iterator[Found]]] = {
    ".jsonl": _json,
    ".ndjson": _json,
    ".json": _json,
    ".csv": _table,
    ".tsv": _table,
    ".parquet": _parquet,
}
_FORMATS = ".jsonl, .json, .csv, .tsv or .parquet"
