"""Why a test, or a whole submission, passed or failed."""

from typing import Literal

Kind = Literal[
    "passed",
    "does-not-load",
    "banned-word",
    "forbidden-word",
    "forth-error",
    "overrun",
    "limit",
    "unsupported-word",
    "did-not-return",
    "damaged-stack",
    "damaged-float-stack",
    "damaged-memory",
    "wrong-stack",
    "wrong-float-stack",
    "wrong-output",
    "wrong-memory",
    "over-budget",
]

PHRASES: dict[Kind, str] = {
    "passed": "passed",
    "does-not-load": "the code does not load",
    "banned-word": "a banned word",
    "forbidden-word": "a shell, file or foreign-code word",
    "forth-error": "a Forth error",
    "overrun": "a buffer overrun",
    "limit": "a limit was exceeded",
    "unsupported-word": "a word that pyforth lacks",
    "did-not-return": "the word did not return",
    "damaged-stack": "changed the stack under its inputs",
    "damaged-float-stack": "changed the float stack under its inputs",
    "damaged-memory": "wrote outside a string or array input",
    "wrong-stack": "wrong stack",
    "wrong-float-stack": "wrong float stack",
    "wrong-output": "wrong output",
    "wrong-memory": "wrong memory contents",
    "over-budget": "over budget",
}
"""Each kind as a person reads it."""

KINDS: dict[str, Kind] = {phrase: kind for kind, phrase in PHRASES.items()}
