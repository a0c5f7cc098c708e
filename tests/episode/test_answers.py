"""The program is found in a reply as models write one, and never in their reasoning."""

import pytest

from forth_env import Environment
from forth_env.episode.answers import program_in

GOOD = ": gcd begin ?dup while tuck mod repeat abs ;"
BAD = ": gcd min ;"
F = "```"

PASS = [
    f"<think>Euclid.</think>{F}forth\n{GOOD}\n{F}",
    f"Euclid.</think>{F}forth\n{GOOD}\n{F}",
    f"<think>{F}forth\n{BAD}\n</think>\n{F}Forth\n{GOOD}\n{F}",
    f"Here it is: {F}forth\n{GOOD}\n{F}",
    f"Here it is: {F}forth {GOOD}{F} and that is all.",
    f"{F}forth {GOOD} {F}",
    f"{F}{GOOD}{F}",
    f"{F}forth\n{GOOD}{F}",
    f"{F}forth\n{GOOD} {F} That does it.",
    f"{F}forth\n{GOOD}\n{F}That does it.",
    f"{F}forth\n{GOOD} \\ done{F}",
    f"<answer>{F}forth\n{GOOD}\n{F}</answer>",
    f"<answer>\n{GOOD}\n</answer>",
    f"<answer>{F}\n{GOOD}\n{F}</answer>\nI first tried\n{F}\n{BAD}\n{F}",
    f"{F}forth\n{GOOD}\n{F}\nFor example:\n{F}text\n12 18 gcd .\n{F}",
    f"{F}forth\n{GOOD}\n{F}\nFor example:\n{F}forth\n12 18 gcd .\n{F}\nprints\n{F}\n6\n{F}",
    f"{F}forth\n{GOOD}\n{F}\nNot this:\n{F}text\n{BAD}\n{F}",
    f"{F}forth\n{BAD}\n{F}\nNo, rather:\n{F}\n{GOOD}\n{F}",
    f"{F}forth\n{BAD}\n\nNo, rather:\n{F}forth\n{GOOD}\n{F}",
    f"{F}text\n{GOOD}\n{F}",
    f'{F}forth title="gcd.fs"\n{GOOD}\n{F}',
    f"{F} forth\n{GOOD}\n{F}",
    f"I use a {F}forth block, with no `</think>` tag.\n{F}forth\n{GOOD}\n{F}",
    f"1. So:\n\n       {F}\n       {GOOD}\n       {F}",
    f"- {F}forth\n  {GOOD}\n  {F}",
    f"> {F}forth\n> {GOOD}\n> {F}",
    f"~~~\r\n{GOOD}\r\n~~~\r\n{F}\n\n{F}",
    f"`{F}\n( {F}\n)\n{GOOD}\n`{F}",
    f'{F}forth\n: tag s" </think>" ;\n{GOOD}\n{F}',
    f"{F}forth\n{GOOD}",
    f"{F}forth\n{GOOD}\n{F}\n<think>Or {F}forth\n{BAD}\n{F}?</think>",
]
FAIL = [
    f"<think>\n{F}forth\n{GOOD}\n{F}\n</think>\nI give up.",
    f"{F}forth\n{GOOD}\n{F}\n</think>\nI give up.",
    f"<think>\n{F}forth\n{GOOD}\n{F}</think>I give up.",
    f"<think>\n{F}forth\n{GOOD}\n{F}\nBut wait",
    f"<thinking><answer>{GOOD}</answer></thinking>",
    f"[THINK]{F}forth\n{GOOD}\n{F}[/THINK]",
    f"{F}forth\n{GOOD}\n{F}\nNo, rather:\n{F}forth\n{BAD}\n{F}",
    f"Use `dup`.\n\n    {GOOD}",
    "",
]


@pytest.fixture(scope="module")
def env():
    with Environment(grader="pyforth") as env:
        yield env


@pytest.mark.parametrize("reply", PASS)
def test_right_code_earns_its_reward(env, reply):
    assert env.score("gcd", reply).reward == 1


@pytest.mark.parametrize("reply", FAIL)
def test_code_that_was_not_offered_earns_nothing(env, reply):
    assert env.score("gcd", reply).reward == 0


def test_indentation_is_not_part_of_the_program():
    assert program_in(f"  {F}\n  : a\n    1 ;\n  {F}", ["a"]) == ": a\n  1 ;\n"
