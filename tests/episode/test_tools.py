"""What the tools reply, and what the prompt says."""

import asyncio
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forth_env.episode import notation, prompts, replies
from forth_env.episode.settings import Settings
from forth_env.episode.tools import MAX_CODE
from forth_env.tasks import Case, Selection, TaskRow, load_briefs
from tests.episode.support import SECRET_INPUT, endless, episode_of, right, row, wrong

SETTINGS = Settings(grader="pyforth")


def begin(**fields):
    return episode_of(row(**fields))


async def reply(name, episode=None, **arguments):
    return await (episode or begin()).acall(name, json.dumps(arguments))


@pytest.mark.parametrize(
    ("code", "inputs", "expected"),
    [
        ("1 2 3 4 5 6 7 8 9 10 11", None, "stack: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]"),
        ('1.5e ." hi " cr', None, 'stack: []\nfloat stack: [1.5]\noutput: "hi \\n"'),
        (right(), [7, 2**64 - 1], "stack: [7, -3]"),
        (": triple 9 ;", [], "stack: [9]"),
        (": triple f2* ;", [1, 2.0], "stack: [1]\nfloat stack: [4.0]"),
        (": triple erase ;", ["é"], 'stack: []\ninput 1 now holds: "\\u0000\\u0000"'),
        (": triple swap ! ;", [[5, 6]], "stack: []\ninput 1 now holds: [2, 6]"),
        (
            ": triple drop f@ ;",
            [[1, 2.5]],
            'stack: []\nfloat stack: [1.0]\ninput 1 now holds: {"floats": [1.0, 2.5]}',
        ),
        (
            ": triple c@ ;",
            [{"bytes": [9], "count": False}],
            'stack: [9]\ninput 1 now holds: {"bytes": [9]}',
        ),
    ],
)
async def test_run_code_shows_what_the_code_left(code, inputs, expected):
    assert await reply("run_code", code=code, inputs=inputs) == expected


async def test_each_run_starts_afresh_and_repeats_exactly():
    episode = begin()
    code = "variable v v here utime v @ 1 v +!"
    assert await reply("run_code", episode, code=code) == await reply(
        "run_code", episode, code=code
    )
    assert "Undefined word" in await reply("run_code", episode, code="v")


async def test_a_flood_of_output_leaves_room_for_the_error():
    text = await reply("run_code", code=': f begin ." spam " again ; f')
    assert len(text) <= SETTINGS.max_tool_output
    assert re.fullmatch(r'output: "spam .*\[\.\.\.\].*"\n.*error: Output limit.*', text, re.S)


@given(
    st.lists(st.integers(0, 400).map("x".__mul__), min_size=1, max_size=12), st.integers(200, 900)
)
def test_a_reply_is_cut_only_if_it_is_too_long(lines, limit):
    text = replies.fit(lines, limit)
    assert len(text) <= limit
    assert (text == "\n".join(lines)) == (len("\n".join(lines)) <= limit)


@pytest.mark.parametrize(
    ("fields", "code", "expected"),
    [
        ({}, right(), "Submitted. Examples passed: 1 of 1."),
        ({}, wrong(), "Submitted. Examples passed: 1 of 1."),
        ({}, ": triple ;", "inputs [2]: wrong stack\n  expected stack [6]\n  stack: [2]"),
        ({}, ": other ;", "does not define `triple`"),
        ({}, endless(), "a limit was exceeded"),
        ({"banned_words": ["*"]}, right(), "`*` is banned"),
        ({"examples": []}, wrong(), "Submitted. The code loads."),
        ({"examples": []}, ": triple", "is a `;` missing?"),
    ],
)
async def test_submit_code_speaks_of_loading_bans_and_examples(fields, code, expected):
    assert expected in await reply("submit_code", begin(**fields), code=code)


async def test_only_the_models_own_undefined_words_are_recorded():
    episode = begin(examples=[{"snippet": "triple hello", "expected_stack": []}])
    assert "Undefined word" in await reply("submit_code", episode, code=": triple ;")
    await reply("submit_code", episode, code=": triple NOT ;")
    assert episode.record.undefined_words == ["not"]


async def test_lookup_doc_finds_punctuation():
    assert (await reply("lookup_doc", query="*/MOD")).startswith("## */mod\n")


@pytest.mark.parametrize(
    ("name", "arguments", "complaint"),
    [
        ("run", "{}", "unknown tool 'run'; the tools are run_code, submit_code, lookup_doc"),
        ("submit_code", "", "Invalid JSON"),
        ("submit_code", '{"code": "\\ud800"}', "Invalid JSON"),
        ("submit_code", "[" * 5000, "Invalid JSON"),
        ("submit_code", "[]", "takes a JSON object with: code"),
        ("submit_code", '{"code": null}', "code: Input should be a valid string"),
        ("submit_code", json.dumps({"code": " " * (MAX_CODE + 1)}), "at most 65536"),
        ("submit_code", " " * 10**6, "longer than"),
        ("run_code", '{"code": "", "word": "f"}', "word: Extra inputs"),
        ("run_code", '{"code": "", "inputs": 3}', "inputs: Input should be a valid array"),
        ("run_code", '{"code": "", "inputs": [1, true]}', "input 2 must be"),
        ("run_code", '{"code": "", "inputs": [[[1]]]}', "input 1 must be"),
        ("run_code", f'{{"code": "", "inputs": [{2**64}]}}', "input 1 must be"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_malformed_call_is_explained_and_changes_nothing(name, arguments, complaint):
    episode = begin()
    assert complaint in await episode.acall(name, arguments)
    assert (episode.record.malformed_calls, episode.record.submissions) == (1, [])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["cells", "bytes", "floats"]), inner)
    ),
    max_leaves=6,
)


@given(st.just(right()) | st.text(), st.lists(JSON, max_size=3))
def test_any_call_gets_a_reply_that_can_be_sent(code, inputs):
    assert asyncio.run(reply("run_code", code=code, inputs=inputs)).encode()


async def test_inputs_that_overflow_the_stack_get_a_reply():
    assert "error" in await reply("run_code", code=right(), inputs=[1] * 20_000)


def test_every_example_of_the_catalogue_can_be_passed_to_run_code():
    for task in load_briefs(Selection()):
        for case in task.examples:
            inputs = [*case.inputs, *case.float_inputs]
            assert notation.read_inputs(json.loads(notation.show(inputs))) == inputs


def prompt(**fields):
    return prompts.task_prompt(TaskRow(**row(**fields)), SETTINGS)


@pytest.mark.parametrize(
    ("case", "line", "explained"),
    [
        (Case(inputs=[1, "a"], expected_stack=[2]), 'inputs [1, "a"] -> stack [2]', "UTF-8"),
        (Case(expected_output="1 \n"), 'inputs [] -> stack [], output "1 \\n"', ""),
        (
            Case(float_inputs=[1], expected_floats=[2]),
            "inputs [1.0] -> stack [], float stack [2.0]",
            "is on the float stack",
        ),
        (
            Case(inputs=[{"cells": [2, 1]}], expected_memory={0: {"cells": [1, 2]}}),
            "inputs [[2, 1]] -> stack [], input 1 now holds [1, 2]",
            "n cells",
        ),
        (
            Case(inputs=[{"bytes": [], "count": False}], expected_stack=["x"]),
            'inputs [{"bytes": [], "count": false}] -> stack ["x"]',
            "address alone",
        ),
        (Case(inputs=[1], snippet="triple t"), "inputs [1], then `triple t` -> stack []", "loaded"),
    ],
)
def test_the_prompt_shows_and_explains_every_kind_of_example(case, line, explained):
    assert f"\n- {line}\n" in prompt(examples=[case])
    assert explained in prompt(examples=[case])


@pytest.mark.parametrize(("family", "asks"), [("repair", "Repair it"), ("edit", "old behaviour")])
def test_the_prompt_holds_the_program_to_work_on(family, asks):
    text = prompt(family=family, starter_code=": triple ( ``` ) ;", banned_words=["*", "do"])
    assert asks in text
    assert "````forth\n: triple ( ``` ) ;\n````" in text
    assert "`*` `do`" in text


def test_a_task_without_examples_does_not_show_hidden_tests_instead():
    assert "->" not in prompt(examples=[])
    assert str(SECRET_INPUT) not in prompt(examples=[])
