"""Infers stack effects from source, and finds the definitions that cannot be right.

    program.py, definitions.py   read the source, with text.py and scope.py
    body.py                      turns a definition into calls and jumps
    entries.py, effects.py       what each word does; comments.py, what its author says it does
    flow.py                      follows every path
    runs.py                      tries `x1 ... xn n` for a few counts
    trial.py, verdict.py         decide; faults.py explains

Whatever cannot be known makes the check say less, never guess.
"""

from pyforth.check.program import Checker, Finding, Report

__all__ = ["Checker", "Finding", "Report"]
