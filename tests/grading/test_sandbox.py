"""The sandbox holds for code that gets past the refused words, so most jobs here have no driver."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from forth_env.grading import Grader, GraderError
from forth_env.grading.gforth.bubblewrap import Bubblewrap
from forth_env.grading.gforth.container import Containers
from forth_env.grading.gforth.sandbox import Sandbox
from tests.grading.submissions import CUBE


@pytest.fixture(scope="module", params=["gforth", "container"])
def sandbox(request, configure):
    config = configure(request.param, sandbox={"memory_gb": 0.5, "disk_size_gb": 0.05})
    place = Containers(config, 0) if request.param == "container" else Bubblewrap(config)
    sandbox = Sandbox(place, config)
    yield sandbox
    sandbox.close()


def run(sandbox, job):
    return sandbox.run(job, 1, lambda: None)


def printed(sandbox, program):
    reply = run(sandbox, f"warnings off\n{program}\nbye\n".encode())
    assert not reply.messages.strip()
    return reply.output.decode()


def creates(sandbox, path):
    return printed(sandbox, f's" {path}" w/o create-file nip 0= .') == "-1 "


def opens(sandbox, path):
    return printed(sandbox, f's" {path}" r/o open-file nip 0= .') == "-1 "


@pytest.mark.parametrize("name", ["note", ".note", "..note"])
def test_no_file_reaches_the_next_job(sandbox, name):
    assert creates(sandbox, name)
    assert not opens(sandbox, name)
    assert opens(sandbox, "job.fs")


@pytest.mark.parametrize("folder", ["", "/tmp", "/usr", "/dev", "/dev/shm", "/home/gforth"])
def test_only_the_scratch_space_is_writable(sandbox, folder):
    assert not creates(sandbox, f"{folder}/forth-env-test-note")


def test_the_hosts_files_are_out_of_sight(sandbox, tmp_path):
    (tmp_path / "tasks.jsonl").write_text("hidden")
    assert not opens(sandbox, tmp_path / "tasks.jsonl")
    assert not opens(sandbox, __file__)


def test_the_supervisors_pipes_and_memory_are_closed(sandbox):
    assert opens(sandbox, "/proc/self/mem")
    assert not any(opens(sandbox, f"/proc/1/{name}") for name in ("mem", "fd/0", "fd/1"))


def test_no_privilege_and_no_network(sandbox):
    show = ': show r/o open-file throw pad 4000 rot read-file throw pad swap type ; s" {}" show'
    lines = printed(sandbox, show.format("/proc/self/status")).splitlines()
    status = {name: value.split() for name, _, value in (line.partition(":") for line in lines)}
    assert "0" not in status["Uid"]
    assert (int(status["CapEff"][0], 16), status["NoNewPrivs"]) == (0, ["1"])
    assert printed(sandbox, show.format("/proc/net/route")).splitlines()[1:] == []


def test_no_process_can_be_started(sandbox):
    attempt = ': t s" echo started" system ; \' t catch drop .( tried)'
    assert printed(sandbox, attempt) == "tried"


def test_memory_is_capped(sandbox):
    assert printed(sandbox, "10000000 allocate nip 0= .  600000000 allocate nip 0= .") == "-1 0 "


def test_scratch_space_is_capped(sandbox):
    fill = """
    : fill-one ( n -- ior ) 0 <# #s #> w/o create-file throw here 1000000 rot write-file ;
    : fill-up ( -- n ) 200 0 do i fill-one if i unloop exit then loop 200 ;
    space stdout flush-file drop  fill-up .
    """
    assert 40 < int(printed(sandbox, fill)) <= 54


def test_output_is_capped(sandbox):
    reply = run(sandbox, b": flood begin here 50000 type again ; flood")
    assert 1 << 20 < len(reply.output) <= 16 << 20
    assert printed(sandbox, "1 .") == "1 "


@pytest.mark.parametrize("wait", ["", "100 ms"])
def test_computing_and_sleeping_both_use_up_the_time(sandbox, wait):
    assert run(sandbox, f": spin begin {wait} again ; spin".encode()).timed_out
    assert printed(sandbox, "1 .") == "1 "


def sleeping_gforth(job):
    """The gforth in this process's own sandbox, once the submission has put it to sleep."""
    while not job.done():
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if child.cmdline()[-1:] == ["job.fs"] and child.status() == psutil.STATUS_SLEEPING:
                    return child
        time.sleep(0.01)
    pytest.fail(f"the job ended first: {job.result()}")


def test_a_gforth_that_is_killed_from_outside_is_run_again(configure):
    config = configure("gforth", sandbox={"command_timeout": 60})
    with Grader(config) as grader, ThreadPoolExecutor() as threads:
        job = threads.submit(grader.gforth(CUBE).run, "1500 ms 42")
        sleeping_gforth(job).kill()
        assert job.result().stack == [42]


def test_closing_the_grader_ends_a_job_with_an_error(configure):
    with ThreadPoolExecutor() as threads:
        with Grader(configure("gforth", sandbox={"command_timeout": 60})) as grader:
            job = threads.submit(grader.gforth(CUBE).run, "600000 ms")
            gforth = sleeping_gforth(job)
        with pytest.raises(GraderError, match="closed"):
            job.result()
    assert not psutil.wait_procs([gforth], timeout=30)[1]


class NotFirst(Bubblewrap):
    """A place where the supervisor is one process among others, as in someone else's sandbox."""

    def open(self, command):
        neighbour = 'sleep 600 </dev/null >/dev/null 2>&1 & "$@"'
        return super().open(["/bin/sh", "-c", neighbour, "sh", *command])


def test_a_supervisor_that_is_not_the_first_process_ends_only_its_own(configure):
    config = configure("gforth")
    sandbox = Sandbox(NotFirst(config), config)
    try:
        assert creates(sandbox, "note")
        assert run(sandbox, b": spin begin again ; spin").timed_out
        assert not opens(sandbox, "note")
        names = [child.name() for child in psutil.Process().children(recursive=True)]
        assert "sleep" in names
    finally:
        sandbox.close()
