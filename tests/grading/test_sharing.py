"""One grader among threads and forked children, and grading that is abandoned or slow."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from forth_env.grading import Grader, GradingConfig
from forth_env.grading.gforth.pool import Pool
from tests.grading.submissions import CUBE, call, task
from tests.grading.test_sandbox import sleeping_gforth

RIGHT, WRONG = ": cube dup dup * * ;", ": cube dup * ;"
ASLEEP = ": cube 600000 ms ;"


class Stop:
    """A `pause` that gives up when told to. Its error is one that a retry could mistake."""

    def __init__(self):
        self.wanted, self.called = threading.Event(), threading.Event()

    def __call__(self):
        self.called.set()
        if self.wanted.is_set():
            raise TimeoutError("abandoned")

    def abandon(self, job):
        self.wanted.set()
        with pytest.raises(TimeoutError, match="abandoned"):
            job.result()


@pytest.fixture
def one_sandbox(configure):
    config = configure("gforth", sandbox={"command_timeout": 600, "pool_size": 1})
    with ThreadPoolExecutor(8) as threads, Grader(config) as grader:
        yield grader, threads


def test_abandoned_grading_kills_its_job_and_is_not_remembered(one_sandbox):
    grader, threads = one_sandbox
    for _ in range(2):
        stop = Stop()
        job = threads.submit(grader.grade, CUBE, ASLEEP, stop)
        gforth = sleeping_gforth(job)
        stop.abandon(job)
        assert not psutil.wait_procs([gforth], timeout=30)[1]
    assert grader.grade(CUBE, RIGHT).passed


def test_waiting_for_a_sandbox_or_a_twin_can_be_abandoned(one_sandbox):
    grader, threads = one_sandbox
    first, queued, twin = Stop(), Stop(), Stop()
    holder = threads.submit(grader.grade, CUBE, ASLEEP, first)
    sleeping_gforth(holder)
    queued.abandon(threads.submit(grader.gforth(CUBE, queued).run, "1"))
    twin.abandon(threads.submit(grader.grade, CUBE, ASLEEP, twin))
    assert not holder.done()
    first.abandon(holder)


def test_an_endless_loop_on_pyforth_can_be_abandoned():
    stop = Stop()
    config = GradingConfig(grader="pyforth", limits={"steps": 10**15})
    with Grader(config) as grader, ThreadPoolExecutor() as threads:
        job = threads.submit(grader.grade, CUBE, ": t begin again ; t", stop)
        stop.called.wait()
        stop.abandon(job)


def test_quick_code_goes_ahead_of_waiting_slow_code(one_sandbox):
    grader, threads = one_sandbox
    first, second = Stop(), Stop()
    holder = threads.submit(grader.gforth(CUBE, first).run, "600000 ms")
    sleeping_gforth(holder)
    slow = grader.gforth(CUBE, second)
    slow.slow = True
    waiting = threads.submit(slow.run, "600000 ms")
    second.called.wait()
    third = Stop()
    quick = threads.submit(grader.gforth(CUBE, third).run, "42")
    third.called.wait()
    first.abandon(holder)
    assert quick.result(timeout=60).stack == [42]
    second.abandon(waiting)


MANY = task("cube", *(call([n], [n**3]) for n in range(12)))


@pytest.mark.parametrize(
    "code",
    [
        'create b 300000 allot : cube s" create x" evaluate 400 ms dup dup * * ;',
        ": cube 600000 0 do i drop loop 400 ms dup dup * * ;",
    ],
    ids=["a-process-for-each-test", "undecided-by-pyforth"],
)
def test_one_timeout_covers_every_process_of_a_submission(local, code, monkeypatch):
    given, run = [], Pool.run
    monkeypatch.setattr(Pool, "run", lambda *call: given.append(call[2]) or run(*call))
    verdict = local.grade(MANY, code)
    assert (verdict.passed, verdict.kind) == (False, "limit")
    assert given == sorted(set(given), reverse=True)
    assert len(given) < len(MANY.test_cases)


def test_a_row_has_its_own_timeout(local):
    once, code = task("cube", call([2], [8])), ": cube 1800 ms dup dup * * ;"
    assert local.grade(once, code).kind == "limit"
    assert local.grade(once.model_copy(update={"command_timeout": 30}), code).passed


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_has_sandboxes_of_its_own(one_sandbox):
    grader, threads = one_sandbox
    stop = Stop()
    holder = threads.submit(grader.grade, CUBE, ASLEEP, stop)
    gforth = sleeping_gforth(holder)

    def in_child():
        verdicts = [grader.grade(CUBE, code) for code in (RIGHT, WRONG)]
        grader.close()
        assert [(v.passed, v.confirmed) for v in verdicts] == [(True, True), (False, True)]

    child = multiprocessing.get_context("fork").Process(target=in_child)
    child.start()
    child.join(120)
    assert child.exitcode == 0
    assert gforth.is_running()
    stop.abandon(holder)
    assert grader.grade(CUBE, RIGHT).passed
