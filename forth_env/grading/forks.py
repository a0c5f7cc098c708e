"""A child of `fork` inherits its parent's locks and pipes, but not the threads that own them."""

import os
from typing import Protocol
from weakref import WeakSet


class Inherited(Protocol):
    def after_fork(self) -> None:
        """Called in the child, while it has one thread: let go of all that is the parent's."""


_inherited: WeakSet[Inherited] = WeakSet()


def watch_forks(holder: Inherited) -> None:
    _inherited.add(holder)


def _in_child() -> None:
    for holder in list(_inherited):
        holder.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
