"""The findings of `pyforth --check` in the tools' replies."""

from tests.episode.support import episode_of, row

LEAKY = ": triple ( n -- n ) dup 3 * ;"
FINDING = "input:1: check: in triple, it leaves 1 cell more than ( n -- n ) says"


def test_each_tool_gives_them_only_under_diagnostics():
    edit = {"name": "triple", "expect": "dup", "code": LEAKY}
    calls = [("run_code", {"code": LEAKY}), ("submit_code", {"code": LEAKY}), ("edit_word", edit)]
    for diagnostics in (False, True):
        episode = episode_of(row(editable=True), diagnostics=diagnostics)
        assert [FINDING in episode.call(*call) for call in calls] == [diagnostics] * 3


def test_they_are_capped():
    code = " ".join(f": w{n} ( -- ) 1 ;" for n in range(50))
    reply = episode_of(row(), diagnostics=True).call("run_code", {"code": code})
    assert reply.count("check:") == 3 and reply.endswith("(47 more findings)")


def test_at_a_prompt_earlier_definitions_count():
    episode = episode_of(row(), mode="repl", diagnostics=True)
    use = {"code": ": f ( -- a b ) dup ;"}
    episode.call("run_code", {"code": ": dup 1 2 ;"})
    assert "check:" not in episode.call("run_code", use)
    assert "check:" in episode.call("submit_code", use)
    episode.call("run_code", {"code": "abort : dup 1 ;"})
    assert "check:" not in episode.call("run_code", use)
    assert "check:" in episode.call("run_code", use | {"reset": True})
