"""Episodes to order, and the commands as a user runs them."""

import json
import uuid

from forth_env.cli import main


def episode(name, passed=True, tier=0, model="m", pass_rate=None, word=None, **trace_fields):
    """The fields of a real episode that a report reads. test_real_run.py has real ones."""
    labels = {"word_to_call": word or name, "category": "loops", "tier": tier, "family": "write"}
    labels |= {"name": name} if word else {}
    verdict = {
        "passed": passed,
        "reason": "passed all 4 tests" if passed else "failed 4 of 4 tests: wrong stack",
        "pass_rate": float(passed) if pass_rate is None else pass_rate,
        "has_error": False,
        "banned_violation": False,
        "confirmed": True,
        "disagreed": False,
        "grader": "gforth",
    }
    record = {"dialect": "0.7.9", "answer": "reply", "submissions": [": f ;"], "verdict": verdict}
    trace = {
        "id": uuid.uuid4().hex,
        "agent": {"config": {"model": model}},
        "info": {"forth": labels | record},
        "rewards": {"passed": {"score": float(passed)}},
        "ok": True,
    } | trace_fields
    task = {"type": "ForthTask", "data": labels}
    return {"id": uuid.uuid4().hex, "task": task, "ok": trace["ok"], "traces": [trace]}


def errored(word):
    errors = [{"type": "SandboxError", "message": "no gforth"}]
    return episode(word, passed=False, ok=False, errors=errors)


def attempts(name, passes, rollouts, **fields):
    return [episode(name, i < passes, **fields) for i in range(rollouts)]


def record(episode):
    return episode["traces"][0]["info"]["forth"]


def write_run(folder, episodes, sampling=None, **taskset):
    folder.mkdir(exist_ok=True)
    if taskset or sampling:
        config = folder / "configs" / "resolved" / "eval.json"
        config.parent.mkdir(parents=True, exist_ok=True)
        config.write_text(json.dumps({"env": {"taskset": taskset}, "sampling": sampling}))
    lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in episodes)
    (folder / "traces.jsonl").write_text(lines, "utf-8")
    return folder


def forth_env(capsys, *arguments, status=0):
    try:
        exited = main([str(argument) for argument in arguments])
    except SystemExit as usage:
        exited = usage.code
    printed = capsys.readouterr()
    assert exited == status, printed.err
    return printed


def figures(capsys, *arguments):
    return json.loads(forth_env(capsys, "report", *arguments, "--json").out)


def counts(tallies):
    return {tally["name"]: tally["rollouts"] for tally in tallies}
