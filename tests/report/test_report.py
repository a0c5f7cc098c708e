import pytest

from tests.report.support import (
    attempts,
    counts,
    episode,
    errored,
    figures,
    forth_env,
    record,
    write_run,
)


def test_tasks_weigh_the_same_however_many_rollouts_they_have(tmp_path, capsys):
    run = write_run(tmp_path, attempts("a", 8, 8) + attempts("b", 0, 2, tier=3))
    summary = figures(capsys, run)
    assert summary["overall"]["pass_at"]["1"]["value"] == 0.5
    tiers = {group["name"]: group["pass_at"]["1"]["value"] for group in summary["by"]["tier"]}
    assert tiers == {"0": 1, "3": 0}


def test_pass_at_k_leaves_out_tasks_with_too_few_rollouts_and_says_so(tmp_path, capsys):
    run = write_run(tmp_path, [*attempts("a", 1, 4), *attempts("b", 0, 3), errored("b")])
    summary = figures(capsys, run, "-k", "2,4", "-k", "9")
    rates = {k: rate and rate["value"] for k, rate in summary["overall"]["pass_at"].items()}
    assert rates == {"1": 0.125, "2": 0.25, "4": 1, "9": None}
    assert any("pass@4 leaves out 1 of 2 tasks" in each for each in summary["warnings"])


ENV_ERROR = {"ok": False, "errors": [{"type": "EnvError", "message": "late"}]}


@pytest.mark.parametrize(
    ("broken", "kind"),
    [
        (errored("a"), "SandboxError"),
        (episode("a") | ENV_ERROR, "EnvError"),
        (episode("a") | ENV_ERROR | {"traces": []}, "EnvError"),
        (episode("a", False, is_timeout=True, stop_condition="scoring_timeout"), "Timeout"),
        (episode("a", False, is_timeout=True, stop_condition="setup_timeout", info={}), "Timeout"),
        (episode("a", False, rewards={"passed": None}), "Ungraded"),
    ],
)
def test_an_errored_rollout_is_no_reward_of_0(tmp_path, capsys, broken, kind):
    summary = figures(capsys, write_run(tmp_path, [episode("a"), broken]))
    assert (summary["overall"]["pass_at"]["1"]["value"], summary["mean_reward"]) == (1, 1)
    assert (counts(summary["errors"]), summary["failures"]) == ({kind: 1}, [])


def test_a_run_of_errors_alone_has_no_rate(tmp_path, capsys):
    run = write_run(tmp_path, [errored("a")])
    printed = forth_env(capsys, "report", run, "--html", tmp_path / "page.html").out
    assert "1 of 1 rollouts errored" in printed
    assert "0.0%" not in printed
    assert "too few graded rollouts" in (tmp_path / "page.html").read_text()


def test_a_retried_rollout_and_a_slow_model_are_graded(tmp_path, capsys):
    retried = episode("a", errors=[{"type": "ProviderError", "message": "busy"}])
    slow = episode("b", False, is_timeout=True, stop_condition="agent_timeout")
    cut_off = episode("c", False, calls=[{"node": 2, "finish_reason": "length"}])
    for silent in (slow, cut_off):
        record(silent).update(submissions=[], verdict=None)
    summary = figures(capsys, write_run(tmp_path, [retried, slow, cut_off]))
    assert (summary["overall"]["graded"], summary["overall"]["passed"]) == (3, 1)
    assert set(counts(summary["failures"])) == {
        f"no answer: out of {x}" for x in ("time", "tokens")
    }


def test_partial_credit_is_reward_but_no_pass(tmp_path, capsys):
    run = write_run(tmp_path, [episode("a", False, rewards={"passed": {"score": 0.75}})])
    summary = figures(capsys, run)
    assert (summary["overall"]["pass_at"]["1"]["value"], summary["mean_reward"]) == (0, 0.75)


def test_disagreements_are_shown_with_their_code(tmp_path, capsys):
    episodes = attempts("a", 1, 3)
    for each in episodes[1:]:
        record(each)["verdict"]["disagreed"] = True
    printed = forth_env(capsys, "report", write_run(tmp_path, episodes)).out
    assert "disagreed on 2 of 3 answers" in printed
    assert printed.count("a, graded as failed:\n    : f ;") == 1


def test_model_text_cannot_steer_the_terminal(tmp_path, capsys):
    tried = episode("a")
    record(tried)["undefined_words"] = ["\x1b[2j", "[bold]"]
    printed = forth_env(capsys, "report", write_run(tmp_path, [tried])).out
    assert "\\x1b[2j" in printed
    assert "[bold]" in printed


def test_runs_are_pooled_and_a_regraded_rollout_counts_once(tmp_path, capsys):
    first = write_run(tmp_path / "first", [episode("a", False, id="same")])
    second = write_run(tmp_path / "second", [episode("a", id="same"), episode("b", model="n")])
    summary = figures(capsys, first, second / "traces.jsonl")
    assert (summary["overall"]["graded"], summary["overall"]["passed"]) == (2, 2)
    assert summary["warnings"] == [
        "left out repeats of a rollout: 1",
        "the figures mix 2 models: m, n",
    ]


def test_two_models_get_a_row_each_and_other_settings_a_warning(tmp_path, capsys):
    first = write_run(tmp_path / "a", attempts("a", 1, 4), mode="repl", tiers=[1])
    second = write_run(tmp_path / "b", attempts("a", 3, 4, model="n"), tips=False)
    summary = figures(capsys, first, second)
    assert {g["name"]: g["passed"] for g in summary["by"]["model"]} == {"m": 1, "n": 3}
    assert summary["warnings"][1:] == ['the figures mix 2 values of mode: "repl", "tools"']
    assert "forth-env compare" in forth_env(capsys, "report", first, second).err


def test_tasks_that_share_a_word_are_counted_apart(tmp_path, capsys):
    episodes = [*attempts("a", 3, 4, word="w"), *attempts("b", 0, 2, word="w"), errored("c")]
    summary = figures(capsys, write_run(tmp_path, episodes))
    assert summary["overall"]["pass_at"]["1"]["value"] == 0.375
    fields = ("task_id", "word_to_call", "graded", "passed", "errored", "pass_at_1")
    assert [tuple(map(task.get, fields)) for task in summary["tasks"]] == [
        ("a", "w", 4, 3, 0, 0.75),
        ("b", "w", 2, 0, 0, 0),
        ("c", "c", 0, 0, 1, None),
    ]


def test_a_failure_is_named_by_its_kind_whatever_the_reason_says(tmp_path, capsys):
    long = episode("a", False)
    record(long)["verdict"]["kind"] = "over-budget"
    assert counts(figures(capsys, write_run(tmp_path, [long]))["failures"]) == {"over budget": 1}


def test_generators_by_level(tmp_path, capsys):
    episodes = [
        *attempts("bit-rows-2-0000000001", 4, 4),
        *attempts("bit-rows-2-0000000002", 2, 4),
        *attempts("bit-rows-10-0000000001", 1, 4),
        *attempts("mine-10-0000000001", 0, 4),
        episode("gcd"),
    ]
    printed = forth_env(capsys, "report", write_run(tmp_path, episodes)).out
    assert (
        "pass@1 (tasks)  level 2   level 10\n"
        "bit-rows         75% (2)   25% (1)\n"
        "mine               -        0% (1)\n"
    ) in printed


def test_cost_against_par_and_the_answers_that_beat_it(tmp_path, capsys):
    def costing(name, size, passed=True):
        made = episode(name, passed, rewards={"passed": {"score": passed * 20 / size}})
        record(made).update(objective="size", par=20, submissions=[f": is-{size} ;"])
        record(made)["verdict"]["size"] = size
        return made

    episodes = [costing("a", 10), costing("a", 10), costing("a", 5, False), costing("b", 160)]
    run = write_run(tmp_path, episodes)
    summary = figures(capsys, run)
    [costs] = summary["costs"]
    assert costs["cost_over_par"] == pytest.approx(2)
    assert (costs["under_par"], costs["at_par"], costs["over_par"]) == (2, 0, 1)
    assert [(each["task_id"], each["code"]) for each in costs["beat_par"]] == [("a", ": is-10 ;")]
    assert [(task["best_cost"], task["par"]) for task in summary["tasks"]] == [(10, 20), (160, 20)]
    assert summary["overall"]["pass_at"]["1"]["value"] == pytest.approx((2 / 3 + 1) / 2)
    printed = forth_env(capsys, "report", run, "--html", tmp_path / "page.html").out
    for shown in (printed, (tmp_path / "page.html").read_text()):
        assert "10 bytes against a par of 20" in shown


def test_other_environments_and_a_line_still_being_written_are_left_out(tmp_path, capsys):
    other = episode("b", info={}) | {"task": {"type": "MathTask", "data": {}}}
    file = write_run(tmp_path, [episode("a"), other]) / "traces.jsonl"
    file.write_bytes(file.read_bytes() + '{"id": "é'.encode()[:-1])
    summary = figures(capsys, file)
    assert summary["overall"]["graded"] == 1
    assert summary["warnings"] == [
        "left out rollouts of other environments: 1",
        "left out unfinished last lines: 1",
    ]


def test_a_file_saved_on_windows_reads_the_same(tmp_path, capsys):
    file = write_run(tmp_path, attempts("größe\u2028", 1, 3)) / "traces.jsonl"
    clean = figures(capsys, file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n").strip())
    assert figures(capsys, file) == clean


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere is neither a run's folder nor a file"),
        (["."], "is a folder of runs; name one"),
        (["run/logs"], "has no traces.jsonl"),
        (["empty"], "no rollouts of forth-env in empty/traces.jsonl"),
        (["broken"], "line 2: not a rollout as verifiers 0.4 writes them (traces: Field required)"),
        (["run", "-k", "0"], "above 0"),
        (["run", "--transcripts", "-1"], "0 or more"),
        (["run", "--html", "run/traces.jsonl"], "looks like a run"),
    ],
)
def test_bad_input_is_named(tmp_path, capsys, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (write_run(tmp_path / "run", [episode("a")]) / "logs").mkdir()
    write_run(tmp_path / "empty", [])
    write_run(tmp_path / "broken", [episode("a"), {"code": "dup"}])
    assert message in forth_env(capsys, "report", *arguments, status=2).err
