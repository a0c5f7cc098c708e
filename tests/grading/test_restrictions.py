"""Each Forth enforces a task's restrictions by itself."""

import pytest

from forth_env.grading.cost import definition_count
from forth_env.grading.pyforth import Pyforth
from forth_env.tasks import Selection, TaskRow, bans, find_task, load_tasks
from pyforth import Forth
from tests.grading.ban_cheats import CHEATS


@pytest.fixture(params=["0.7.9", "0.7.3", "gforth"])
def engine(request):
    if request.param == "gforth":
        return request.getfixturevalue("local").gforth
    return lambda task: Pyforth(task, request.param)


def double(**fields):
    cases = [{"inputs": [4], "expected_stack": [8]}, {"snippet": "1 2 + w", "expected_stack": [6]}]
    return TaskRow(
        word_to_call="w", category="c", tier=0, description="d", test_cases=cases, **fields
    )


def kinds(engine, task, code):
    return {result.kind for result in engine(task).check(code, task.test_cases)}


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("\\ a comment\n: w ( n -- 2n ) DUP + ;", "passed"),
        (": swap dup ; : w swap + 0 + ;", "passed"),
        (": w 2* ;", "banned-word"),
        (": w dup + noop ;", "banned-word"),
        (": w { a } a a + ;", "banned-word"),
        (": w dup + ; : unused [ ] ;", "banned-word"),
    ],
)
def test_only_the_allowed_words_may_be_used(engine, code, kind):
    assert kinds(engine, double(allowed_words=["Dup", "+"]), code) == {kind}


def test_a_word_is_allowed_under_the_listed_name_alone(engine):
    task = double(allowed_words=["dup", "+", "[']", "execute", "drop"])
    assert kinds(engine, task, ": w dup dup ['] drop execute + ;") == {"passed"}
    assert kinds(engine, task, ": w dup dup d>s + ;") == {"banned-word"}


@pytest.mark.parametrize("literal", ["0", "-1", "$ff", "#9", "%1", "'a'", "1.", "1e"])
def test_number_literals_can_be_banned(engine, literal):
    task = double(allowed_words=["dup", "+"], banned_abilities=["literals"])
    assert kinds(engine, task, ": 2 dup ; : w 2 + ;") == {"passed"}
    assert kinds(engine, task, f": unused {literal} ; : w dup + ;") == {"banned-word"}


@pytest.mark.parametrize(
    ("number", "kind"), [("2", "passed"), ("$2", "banned-word"), ("3", "banned-word")]
)
def test_listed_numbers_are_the_only_ones_allowed(engine, number, kind):
    task = double(allowed_words=["*", "2", "5"])
    assert kinds(engine, task, f": w {number} * ;") == {kind}


def test_locals_may_take_the_names_of_refused_words(engine):
    task = double(allowed_words=["{", "+"])
    assert kinds(engine, task, ": add { n b -- sum } n b + ; : w { l } l l add ;") == {"passed"}


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (": w dup + ;", "passed"),
        (": w 2 m* drop ;", "banned-word"),
        (": w dup + threading-method drop ;", "banned-word"),
    ],
)
def test_a_ban_on_an_ability_covers_its_words_and_the_internals(engine, code, kind):
    assert kinds(engine, double(banned_abilities=["multiplication"]), code) == {kind}


def test_without_variables_words_can_still_call_each_other(engine):
    task = double(banned_abilities=["variables", "memory"])
    code = "defer later : w later ; :noname dup + ; is later"
    assert kinds(engine, task, code) == {"passed"}


@pytest.fixture(scope="module")
def catalogue():
    selection = Selection(word_to_call=sorted({task_id for task_id, _ in CHEATS}))
    return {task.id: task for task in load_tasks(selection)}


@pytest.mark.parametrize(("task_id", "code"), CHEATS, ids=[task_id for task_id, _ in CHEATS])
def test_a_way_round_a_ban_is_refused(catalogue, task_id, code):
    task = catalogue[task_id]
    cases = task.test_cases[:8]
    assert all(result.passed for result in Pyforth(bans.unrestricted(task)).check(code, cases))
    assert "banned-word" in {result.kind for result in Pyforth(task).check(code, cases)}
    assert not all(result.passed for result in Pyforth(task, "0.7.3").check(code, cases))


@pytest.mark.parametrize("place", ["source drop 200 +", "base", "<# 0 0 #> drop 9 -"])
def test_the_systems_memory_is_no_room_for_a_task_that_works_in_place(place):
    task, (room,) = find_task(Selection(), "roll-bytes"), Forth().run(place).stack
    code = f"{task.reference_solution} : roll-bytes 65 {room} c! roll-bytes ;"
    assert all(each.passed for each in Pyforth(bans.unrestricted(task)).check(code, task.examples))
    assert Pyforth(task).check(code, task.examples)[0].kind == "overrun"


def test_no_word_gives_heap_to_a_task_that_works_in_place(monkeypatch):
    task = find_task(Selection(), "roll-bytes")
    monkeypatch.setattr(bans, "refused_words", lambda *_: ())
    code = f'{task.reference_solution} s" room" 2drop'
    assert Pyforth(task).check(code, task.examples)[0].kind == "banned-word"


@pytest.mark.parametrize("path", ["also root words", "only words"])
def test_the_root_vocabulary_holds_no_spare_copy_of_a_banned_word(engine, path):
    code = f": w dup + ; {path}"
    assert kinds(engine, double(banned_words=["words"]), code) != {"passed"}


def test_a_word_of_the_other_dialect_cannot_be_reached_by_its_token():
    (token,) = Forth("0.7.9").run("' array>mem").stack
    task = double(banned_abilities=["multiplication"])
    code = f": w 2 {token} execute drop ;"
    assert kinds(lambda task: Pyforth(task, "0.7.3"), task, code) == {"banned-word"}


@pytest.mark.parametrize("dialect", ["0.7.9", "0.7.3"])
@pytest.mark.parametrize("distance", [400, 40_000])
def test_without_variables_free_space_is_no_buffer_either(dialect, distance):
    code = f"""
        : spot r@ ;  : room spot {distance} + ;
        : w 0 room ! 2 0 do dup room +! loop drop room @ 0 room ! ;"""
    task = double(banned_abilities=["variables"])

    def kind(task, code):
        return Pyforth(task, dialect).check(code, task.test_cases[:1])[0].kind

    assert kind(task, code) == "overrun"
    assert kind(bans.unrestricted(task), code) == "passed"
    assert kind(task, ": w { n } hex n . decimal n n + ;") == "passed"
    exempting = double(banned_abilities=["variables"], exempt_words=["variable"])
    assert kind(exempting, "variable n : w dup n ! n @ + ;") == "passed"


@pytest.mark.parametrize(
    ("start", "count"),
    [("( ): a ;", 2), (".( ): a ;", 2), ("forth:: a ;", 2), (": a {: w: x :} ':' ;", 2), ("", 1)],
)
def test_a_definition_counts_without_a_space_before_its_colon(start, count):
    assert definition_count(f"{start} : w dup + ;") == count
