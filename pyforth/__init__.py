"""A sandboxed, step-limited Forth that behaves like gforth.

>>> forth = Forth()
>>> forth.run(": gcd begin ?dup while tuck mod repeat ;").ok
True
>>> forth.fork().run("gcd", stack=[12, 18]).stack
[6]
"""

from pyforth.forth import Error, Forth, Result
from pyforth.vm import dialect
from pyforth.vm.limits import Limits

DIALECTS = tuple(dialect.DIALECTS)

__all__ = ["DIALECTS", "Error", "Forth", "Limits", "Result"]
