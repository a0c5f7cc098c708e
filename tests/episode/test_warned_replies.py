"""Tool replies pass on what gforth would have warned of."""

from forth_env import Environment

GCD = ": gcd 1.5 2drop begin ?dup while tuck mod repeat abs ;"


def test_replies_give_each_warning_once_and_show_marked_places():
    with Environment(grader="pyforth") as env:
        episode = env.episode("gcd")
        reply = episode.call("run_code", {"code": "1.5 2.5 f+"})
        assert reply.index("'1.5' is a double-cell integer") < reply.index("stack underflow")
        assert episode.call("submit_code", {"code": GCD}).count("'1.5' is a double") == 1
        assert "input:1:3:<1> 7" in episode.call("run_code", {"code": "7 ~~"})
        assert "(4 more warnings)" in episode.call("run_code", {"code": "1. " * 9})
