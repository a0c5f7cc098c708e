"""Run submissions on real gforth.

backend.py     the places that gforth can run in; selftest.py is what each must pass
runner.py      an `Engine`: turns cases into jobs, and restarts gforth when one ends it
protocol.py    the bytes of a job and of its packets; driver/ is the other end
pool.py        warm sandboxes, shared between threads, and retries after a fault
sandbox.py     one long-lived process that takes jobs; supervisor.sh is the other end
place.py       what a place must do to start such a process and carry its bytes
container.py, bubblewrap.py    two places, both by way of process.py
"""
