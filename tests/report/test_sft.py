import json

import pytest

from forth_env import Environment
from forth_env.tasks import Selection, load_briefs
from tests.episode.support import row, write_tasks, wrong
from tests.report.support import episode, errored, forth_env, write_run

WORDS = [f"w{n}" for n in range(20)]


@pytest.fixture
def sft(tmp_path, capsys):
    def sft(*arguments):
        file = tmp_path / "chats.jsonl"
        forth_env(capsys, "sft", *arguments, "-o", file)
        return [json.loads(line) for line in file.read_text().splitlines()]

    return sft


@pytest.fixture
def tasks(tmp_path):
    variants = [row(f"{word}-again", variant_of=word) for word in WORDS]
    return write_tasks(tmp_path, [*map(row, WORDS), *variants])


def answered(name, passed=True):
    nodes = [
        {"message": {"role": "user", "content": [{"type": "text", "text": name}]}},
        {"parent": 0, "message": {"role": "assistant", "content": "a branch that was left"}},
        {"parent": 0, "message": {"role": "assistant", "content": "the answer"}},
    ]
    return episode(name, passed, nodes=nodes)


def side(tasks, split, seed=0):
    selection = Selection(dataset_repo=tasks, holdout_fraction=0.4, holdout_seed=seed, split=split)
    return {task.id for task in load_briefs(selection)}


def ids(chats):
    return {chat["task_id"] for chat in chats}


def test_a_line_for_each_passing_rollout(sft, tmp_path):
    run = write_run(tmp_path, [answered("a"), answered("a"), answered("b", False), errored("c")])
    messages = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "the answer"}]
    assert sft(run) == [{"task_id": "a", "messages": messages, "tools": []}] * 2


def test_it_keeps_to_the_training_side_of_the_runs_own_split(sft, tmp_path, tasks):
    every = [answered(name) for name in side(tasks, None)]
    run = write_run(tmp_path / "a", every, dataset_repo=tasks, holdout_fraction=0.4)
    other = write_run(tmp_path / "b", [], dataset_repo=tasks, holdout_fraction=0.4, holdout_seed=1)
    assert ids(sft(run)) == side(tasks, "train") < side(tasks, None)
    assert ids(sft(run, "--holdout-seed", 1)) == side(tasks, "train", seed=1)
    assert ids(sft(run, other)) == side(tasks, "train") & side(tasks, "train", seed=1)
    assert ids(sft(run, "--split", "val")) == side(tasks, "val")
    assert ids(sft(run, "--holdout-fraction", 0)) == side(tasks, None)


def test_a_run_on_held_out_tasks_gives_nothing(tmp_path, tasks, capsys):
    held_out = [answered(name) for name in side(tasks, "eval")]
    run = write_run(
        tmp_path / "a", held_out, dataset_repo=tasks, holdout_fraction=0.4, split="eval"
    )
    file = tmp_path / "chats.jsonl"
    file.write_text("kept")
    assert "outside the split" in forth_env(capsys, "sft", run, "-o", file, status=2).err
    assert file.read_text() == "kept"


def test_references_keep_to_the_training_side(sft, tasks):
    chats = sft("--references", "--dataset-repo", tasks, "--holdout-fraction", 0.4)
    assert ids(chats) == side(tasks, "train")


def test_a_generated_reference_answers_the_prompt_as_it_is_posed(sft):
    chats = sft("--references", "--generators", "shuffle", "--limit", 3, "--mode", "single-turn")
    assert len(chats) == 3
    with Environment(grader="pyforth", mode="single-turn") as env:
        for chat in chats:
            *prompt, answer = chat["messages"]
            assert (prompt, chat["tools"]) == (env.episode(chat["task_id"]).messages, [])
            assert ": my-shuffle " in answer["content"]
            assert env.score(chat["task_id"], answer["content"]).passed


def test_with_tools_a_reference_is_submitted_and_one_that_fails_is_left_out(sft, tmp_path):
    rows = [row(), row("bad", reference_solution=wrong("bad")), row("no", reference_solution=None)]
    options = ("--references", "--dataset-repo", write_tasks(tmp_path, rows))
    [chat] = sft(*options, "--parse-arguments")
    _, _, call, reply, _ = chat["messages"]
    assert call["tool_calls"][0]["function"]["arguments"] == {"code": row()["reference_solution"]}
    assert "1 of 1" in reply["content"]


def test_under_an_objective_the_answer_is_at_par(sft, tasks):
    options = ("--dataset-repo", tasks, "--objective", "size", "--mode", "single-turn")
    [chat] = sft("--references", "--limit", 1, *options)
    with Environment(grader="pyforth", dataset_repo=tasks, objective="size") as env:
        assert env.score(chat["task_id"], chat["messages"][-1]["content"]).reward == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a RUN"),
        (["run", "--references"], "either a RUN"),
        (["run", "--mode", "repl"], "--mode applies to --references"),
        (["run", "-o", "run/traces.jsonl"], "no run's traces"),
        (["run", "--holdout-fraction", "0.2"], "give --dataset-repo"),
        (["--references", "--generators", "all"], "say how many with --limit"),
    ],
)
def test_bad_input_is_named(tmp_path, capsys, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_run(tmp_path / "run", [answered("not-in-the-catalogue")])
    assert message in forth_env(capsys, "sft", "-o", "out.jsonl", *arguments, status=2).err
