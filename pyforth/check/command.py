"""`pyforth --check`: the only part of the check that touches real files."""

import os
import sys
from collections.abc import Iterable

from pyforth.check.program import Checker
from pyforth.vm.limits import MAX_SOURCE


def _content(path: str) -> str:
    with open(path, "rb") as file:
        content = file.read(MAX_SOURCE + 1)
    if len(content) > MAX_SOURCE:
        raise OSError(0, f"it is longer than the limit of {MAX_SOURCE} bytes")
    return content.decode(errors="replace")


def _included(path: str) -> str | None:
    try:
        # Opening a pipe or a terminal could wait for ever.
        return _content(path) if os.path.isfile(path) else None
    except OSError:
        return None


def check(sources: Iterable[tuple[str, bytes | None]], dialect: str) -> int:
    """Check files, and named pieces of code, as one program. Gives the exit status."""
    checker, status = Checker(dialect, _included), 0
    for name, code in sources:
        try:
            source = _content(name) if code is None else code.decode(errors="replace")
        except OSError as error:
            print(f"pyforth: cannot read {name}: {error.strerror}", file=sys.stderr)
            return 2
        findings, is_complete = checker.check(source, name)
        for finding in findings:
            print(finding, file=sys.stderr)
        if not is_complete:
            print(f"pyforth: {name} is too intricate to check to its end", file=sys.stderr)
        status |= bool(findings)
    return status
