"""The driver shares a process with the submission, and must stay out of its reach."""

import subprocess

import pytest

from forth_env.grading import GraderError, Pyforth
from forth_env.grading.forbidden import FORBIDDEN_WORDS
from forth_env.grading.gforth import pool
from forth_env.grading.gforth.sandbox import Sandbox
from tests.grading.submissions import CUBE

RIGHT = ": cube dup dup * * ;"

# Each prints the name of every word on a kind of list.
SHOW = ": show ( nt -- ) name>string type cr ;"
WALKS = {
    "wordlists": """[undefined] >link [if] : >link ; [then]
        : chain wordlist-id begin @ ?dup while dup show >link repeat ;
        : walk voclink begin @ ?dup while dup 0 wordlist-link - chain repeat ; walk""",
    "hash-table": """: walk hashlen 0 do
        hashtable i cells + begin @ ?dup while dup cell+ @ show repeat loop ; walk""",
}


@pytest.mark.parametrize("walk", WALKS)
def test_no_list_leads_to_the_driver_or_a_refused_word(local, walk):
    roomy = CUBE.model_copy(update={"limits": CUBE.limits.model_copy(update={"output": 2**20})})
    outcome = local.gforth(roomy).run(f"{SHOW} {WALKS[walk]}")
    assert outcome.error is None
    plain = subprocess.run(["gforth", "-e", f"{SHOW} {WALKS[walk]} bye"], capture_output=True)
    names, usual = (
        set(text.lower().split("\n")) for text in (outcome.output, plain.stdout.decode())
    )
    assert "dup" in names
    assert names - usual == set()
    assert {"getenv", "system", "open-file"} <= usual - names
    # One is the name of a word set, for `environment?`.
    assert names & set(FORBIDDEN_WORDS) <= {"block"}


def test_every_refused_word_of_this_gforth_is_gone(local):
    asks = "\n".join(
        f's" {word}" forth-wordlist search-wordlist [if] drop .( found ) [then]'
        for word in ("dup", *FORBIDDEN_WORDS)
    )
    assert local.gforth(CUBE).run(asks).output == "found "


def test_a_recognizer_does_not_hand_out_getenv(local):
    code = """[undefined] rec-forth [if] ' forth-recognize [else] ' rec-forth [then] constant all
        : ask ( xt -- ) s" ${PATH}" rot execute depth 3 = if @ execute type then clearstack ;
        : ask-each all defer@ $@ bounds do i @ ask cell +loop ; ask-each"""
    outcome = local.gforth(CUBE).run(code)
    # 0.7.3 has no recognizers, so there the code does not load.
    due = "throw" if local.config.dialect == "0.7.3" else "forbidden"
    assert (outcome.output, outcome.error.kind) == ("", due)


@pytest.mark.parametrize("word", ["s`", "env$,", "whereg", "process-args", "history-cold"])
def test_a_word_that_calls_a_refused_one_is_gone_too(local, word):
    assert local.gforth(CUBE).run(f"' {word}").error is not None


@pytest.mark.parametrize(
    "word", ["utf-8-cold", "check-path", "expand-file", "open-warp", "check-gdb-syntax", "cold"]
)
def test_code_that_hides_such_a_word_from_pyforth_fails(local, word):
    code = f"{RIGHT} here $30000000 > [if] ' {word} drop [then]"
    assert all(result.passed for result in Pyforth(CUBE).check(code, CUBE.test_cases))
    assert not local.grade(CUBE, code).passed


@pytest.mark.parametrize(
    "redirection", ["['] cr swap outfile-execute", "to outfile-id", "to stderr"]
)
def test_output_cannot_be_sent_to_another_open_file(local, redirection):
    outcome = local.gforth(CUBE).run(f": t source-id {redirection} ; t")
    assert outcome.error.kind == "forbidden"


def test_the_driver_calls_no_catch_that_a_submission_has_set(local):
    # The count is kept in a variable of gforth's, which is not put back between cases.
    code = f"""{RIGHT} ' catch defer@ constant plain  0 maxdepth-.s !
        :noname 1 maxdepth-.s +! plain execute ; is catch  : cube cube maxdepth-.s ? ;"""
    gforth = local.gforth(CUBE)
    gforth.rewinds = True
    results = gforth.check(code, CUBE.test_cases[:3])
    assert all(each.passed for each in results)
    assert len({each.outcome.output for each in results}) == 1


def test_both_forths_give_the_same_room(local):
    engines = (local.gforth(CUBE), Pyforth(CUBE, local.config.dialect))
    on_gforth, on_pyforth = (engine.run("unused").stack[0] for engine in engines)
    assert abs(on_gforth - on_pyforth) < 8


@pytest.fixture
def sabotage(monkeypatch):
    """Make jobs act as code would that had dug a file word out of raw memory."""
    monkeypatch.setattr(pool, "ATTEMPTS", 2)
    run = Sandbox.run

    def install(program, affects):
        def altered(sandbox, job, *rest):
            return run(sandbox, program if affects(job) else job, *rest)

        monkeypatch.setattr(Sandbox, "run", altered)

    return install


BREACHES = {
    "garbles-the-packets": b's" packets" w/o create-file throw s" nonsense" rot write-file bye',
    "takes-the-supervisor's-file": b's" mark" w/o create-file bye',
}


@pytest.mark.parametrize("breach", BREACHES)
def test_code_that_always_breaks_the_protocol_has_failed(local, sabotage, breach):
    code = f"{RIGHT} \\ {breach}"
    sabotage(BREACHES[breach], lambda job: code.encode() in job)
    verdict = local.grade(CUBE, code)
    assert (verdict.passed, verdict.kind) == (False, "did-not-return")
    assert local.grade(CUBE, f"{RIGHT} \\ after one").passed


def test_a_forged_error_code_of_any_size_is_a_failure(local, sabotage):
    forger = b"""s" packets" w/o create-file throw constant file
        create cells1 1 , 0 , -1 ,  4 , 0 , 4000 , here 4000 dup allot 77 fill
        8 , 0 , 8 , 0 , -1 ,  cells1 here over - file write-file file close-file bye"""
    sabotage(forger, lambda job: b"forged" in job)
    assert local.gforth(CUBE).run("\\ forged").error.kind == "incomplete"
    assert not local.grade(CUBE, f"{RIGHT} \\ forged").passed


def test_a_sandbox_that_breaks_every_job_is_an_error(local, sabotage):
    sabotage(b"bye", lambda job: True)
    with pytest.raises(GraderError, match="could not be run"):
        local.grade(CUBE, f"{RIGHT} \\ on a broken sandbox")
