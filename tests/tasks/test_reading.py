import csv
import json
import re

import pytest

from forth_env.tasks import Selection, TaskRow, load_tasks
from forth_env.tasks.export import export
from forth_env.tasks.reading import read_task

SQUARE = {
    "word_to_call": "sq",
    "category": "My Maths",
    "tier": 1,
    "description": '( n -- n*n ) Square n; "café", twice.\nSecond line.',
    "banned_words": ["dup", "c,"],
    "test_cases": [
        {"inputs": [2**63 - 1], "expected_stack": [1]},
        {"inputs": [-(2**63) + 1], "expected_stack": [1], "expected_output": ""},
    ],
}
MIXED = {
    "word_to_call": "007",
    "category": "strings",
    "tier": 0,
    "description": "Takes everything.",
    "banned_words": [],
    "test_cases": [
        {
            "inputs": ["12", 2**64 - 1, {"cells": [2**53 + 1]}],
            "float_inputs": [0.474, 1 / 3],
            "expected_stack": ["null", -1],
            "expected_memory": {"2": {"cells": [0]}},
        }
    ],
}
ROWS = [SQUARE, MIXED]
TASKS = [TaskRow(**row) for row in ROWS]


def load(path, **fields):
    return load_tasks(Selection(dataset_repo=str(path), **fields))


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def flat(row, show=json.dumps):
    return {key: show(value) if isinstance(value, list) else value for key, value in row.items()}


def write(path, text):
    path.write_bytes(text.encode())
    return path


def write_table(path, rows, above="", heading=str, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        file.write(above)
        writer = csv.writer(file, **dialect)
        writer.writerow(map(heading, rows[0]))
        writer.writerows(row.values() for row in rows)
        writer.writerow([""] * len(rows[0]))
    return path


@pytest.mark.parametrize("name", ["tasks.jsonl", "tasks.JSON"])
@pytest.mark.parametrize(
    "text",
    [
        jsonl(ROWS),
        "\ufeff" + jsonl(ROWS).replace("\n", "\r\n\r\n"),
        jsonl(map(flat, ROWS)),
        jsonl({**row, "source": "mine", "max_turns": None} for row in ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"version": 1, "tasks": ROWS}),
    ],
    ids=["lines", "windows", "json-text", "extra-columns", "list", "wrapped"],
)
def test_json_in_every_shape(tmp_path, name, text):
    assert load(write(tmp_path / name, text)) == TASKS


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"delimiter": ";", "encoding": "utf-8-sig", "above": "sep=;\r\n"},
        {"delimiter": "\t", "above": "My tasks, second draft\n\n"},
        {"heading": lambda name: f" {name.replace('_', ' ').title()} ", "quoting": csv.QUOTE_ALL},
    ],
)
@pytest.mark.parametrize("show", [json.dumps, repr])
def test_tables_as_people_save_them(tmp_path, style, show):
    path = write_table(tmp_path / "tasks.csv", [flat(row, show) for row in ROWS], **style)
    assert load(path) == TASKS


@pytest.mark.parametrize("typed", ["dup c,", "dup, c,", "dup; c,"])
def test_typed_ban_lists(tmp_path, typed):
    path = write(tmp_path / "t.jsonl", jsonl([{**SQUARE, "banned_words": typed}]))
    assert load(path)[0].banned_words == ["dup", "c,"]


def test_nested_parquet_and_saved_datasets(tmp_path):
    import datasets

    dataset = datasets.Dataset.from_list([SQUARE])
    dataset.to_parquet(tmp_path / "t.parquet")
    dataset.save_to_disk(tmp_path / "one")
    other = datasets.Dataset.from_list([flat(MIXED)])
    datasets.DatasetDict(train=dataset).save_to_disk(tmp_path / "dict")
    other.save_to_disk(tmp_path / "text")
    assert load(tmp_path / "t.parquet") == load(tmp_path / "one") == TASKS[:1]
    assert load(tmp_path / "dict", dataset_split="train") == TASKS[:1]
    assert load(tmp_path / "text") == TASKS[1:]
    with pytest.raises(ValueError, match=r"unknown dataset_split 'trian'.*'train'"):
        load(tmp_path / "dict", dataset_split="trian")


def test_a_folder_of_files(tmp_path):
    export(TASKS[:1], tmp_path / "data" / "test-00000.parquet")
    export(TASKS[1:], tmp_path / "data" / "train.jsonl")
    write(tmp_path / "README.md", "Tasks")
    assert load(tmp_path) == TASKS
    assert load(tmp_path, dataset_split="train") == TASKS[1:]


def test_a_mismatch_shows_the_mapping_that_works(tmp_path):
    row = {"name": "sq", "topic": "x", "difficulty": 1, "prompt": "Square."}
    path = write(tmp_path / "t.jsonl", jsonl([{**row, "tests": [{"args": [3], "output": [9]}]}]))
    columns = {}
    for found in ("'name', 'topic', 'difficulty', 'prompt', 'tests'", "'args', 'output'"):
        with pytest.raises(ValueError, match=found) as error:
            load(path, columns=columns)
        columns = json.loads(re.search(r"command line: '(.*)'", str(error.value))[1])
    (task,) = load(path, columns=columns)
    assert (task.word_to_call, task.test_cases[0].expected_stack) == ("sq", [9])


def test_a_misspelt_optional_column_is_pointed_out(tmp_path, caplog):
    load(write(tmp_path / "t.jsonl", jsonl([{**SQUARE, "max_turn": 3}])))
    assert "'max_turn' is ignored" in caplog.text


def case(**fields):
    return {"test_cases": [*SQUARE["test_cases"], {"inputs": [1], "expected_stack": [1], **fields}]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tier": 6}, "tier must be less than or equal to 5, not 6"),
        ({"description": " "}, "description is missing"),
        ({"word_to_call": "two words"}, "word_to_call must be one Forth word"),
        ({"word_to_call": "007"}, "word_to_call '007' is also at "),
        ({"test_cases": []}, "test_cases must not be empty"),
        ({"test_cases": "[{"}, "test_cases must be a list or object, or its JSON"),
        ({"test_cases": [{"inputs": [1]}]}, "test_cases[0]: found no expected_stack"),
        (case(expected_stack=9), "test_cases[2].expected_stack must be a list"),
        (case(expected_stack=[1.5]), "test_cases[2].expected_stack[0] must be an integer"),
        (case(expected_stack=[True]), "test_cases[2].expected_stack[0] must be an integer; F"),
        (case(inputs=[2**64]), "test_cases[2].inputs[0] must fit in a 64-bit cell"),
        (case(inputs=[1e18]), "test_cases[2].inputs[0] is the float 1e+18"),
        (case(inputs=[[1]]), "test_cases[2].inputs[0] is a list; write an array as"),
        (case(inputs=[{"bytes": [256]}]), "test_cases[2].inputs[0].bytes[0] must be less"),
        (case(expected_memory={"0": "a"}), "test_cases[2] has expected_memory for position 0"),
        (case(expected_ouput="a"), "test_cases[2]: found no expected_output"),
    ],
)
def test_a_bad_row_names_its_line_and_field(tmp_path, change, message):
    path = write(tmp_path / "t.jsonl", jsonl([MIXED]) + "\n" + jsonl([{**SQUARE, **change}]))
    with pytest.raises(ValueError, match=re.escape(f"t.jsonl, line 3: {message}")):
        load(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.jsonl", b"", "holds no tasks"),
        ("t.jsonl", jsonl(ROWS).encode()[:-9], "line 2: not valid JSON"),
        ("t.json", json.dumps(ROWS).encode()[:-1], "not closed"),
        ("t.json", b"[1]", "line 1: a task must be an object"),
        ("t.csv", "tier\né".encode("cp1252"), "line 2: not UTF-8"),
        ("t.csv", b"tier,category\n1,a,b", "line 2: 3 cells under 2 headings"),
        ("t.csv", b"tier,tier\n1,2", "two columns are named 'tier'"),
        ("t.parquet", b"text", "not a readable Parquet file"),
        ("t.xlsx", b"PK", "save it as .jsonl"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_why(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load(tmp_path / name)


def test_a_missing_file_is_not_taken_for_a_hub_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "tasks.jsonl", jsonl(ROWS))
    with pytest.raises(ValueError, match=r"no such file.*did you mean 'tasks\.jsonl'"):
        load("task.jsonl")


def test_one_row_reads_as_a_row_of_a_file():
    assert read_task(flat(SQUARE) | {"source": "mine", "max_turns": None}) == TASKS[0]
    with pytest.raises(ValueError, match=r"^tier must be"):
        read_task(SQUARE | {"tier": 9})
    with pytest.raises(ValueError, match="must have word_to_call"):
        read_task({})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"banned_words": ["DUP", "swap."]}, "line 1: banned_words has no effect on swap.:"),
        (
            {"test_cases": [{"inputs": [2], "expected_stack": [n]} for n in (4, "-4")]},
            'line 1: expected_stack has the string "-4"',
        ),
        ({"test_cases": [{"inputs": [3.0], "expected_stack": [9]}]}, "go in float_inputs"),
        ({"test_cases": [{"inputs": ["3"], "expected_stack": ["9"]}]}, "every value is in quotes"),
    ],
)
def test_a_likely_slip_is_pointed_out(tmp_path, caplog, change, message):
    load(write(tmp_path / "clean.jsonl", jsonl(ROWS)))
    assert not caplog.records
    load(write(tmp_path / "tasks.jsonl", jsonl([SQUARE | change])))
    assert message in caplog.text
