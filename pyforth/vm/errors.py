"""The two ways a program stops early: a Throw, which Forth can catch, and a Halt."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pyforth.vm.source import Source

HaltKind = Literal["limit", "unsupported", "banned", "overrun", "bye", "quit"]

ABORT = -1
ABORT_MESSAGE = -2
STACK_OVERFLOW = -3
STACK_UNDERFLOW = -4
RETURN_OVERFLOW = -5
RETURN_UNDERFLOW = -6
DICTIONARY_OVERFLOW = -8
INVALID_ADDRESS = -9
DIVISION_BY_ZERO = -10
OUT_OF_RANGE = -11
UNDEFINED_WORD = -13
COMPILE_ONLY = -14
NO_NAME = -16
HOLD_OVERFLOW = -17
PARSE_OVERFLOW = -18
NAME_TOO_LONG = -19
UNSUPPORTED_OPERATION = -21
UNSTRUCTURED = -22
INVALID_NUMBER = -24
INVALID_NAME = -32
END_OF_INPUT = -512
FLOAT_OVERFLOW = -44
FLOAT_UNDERFLOW = -45
ORDER_OVERFLOW = -49
ORDER_UNDERFLOW = -50
UNFINISHED_ESCAPE = -81
CANNOT_TICK = -2048
UNFINISHED_CODE = -2065
UNCLOSED_STRING = -2066

MESSAGES = {
    ABORT: "Aborted",
    STACK_OVERFLOW: "Stack overflow",
    STACK_UNDERFLOW: "Stack underflow",
    RETURN_OVERFLOW: "Return stack overflow",
    RETURN_UNDERFLOW: "Return stack underflow",
    -7: "Do-loops nested too deeply",
    DICTIONARY_OVERFLOW: "Dictionary overflow",
    INVALID_ADDRESS: "Invalid memory address",
    DIVISION_BY_ZERO: "Division by zero",
    OUT_OF_RANGE: "Result out of range",
    -12: "Argument type mismatch",
    UNDEFINED_WORD: "Undefined word",
    COMPILE_ONLY: "Interpreting a compile-only word",
    -15: "Invalid FORGET",
    NO_NAME: "Attempt to use zero-length string as a name",
    HOLD_OVERFLOW: "Pictured numeric output string overflow",
    PARSE_OVERFLOW: "Parsed string overflow",
    NAME_TOO_LONG: "Word name too long",
    -20: "Write to a read-only location",
    UNSUPPORTED_OPERATION: "Unsupported operation",
    UNSTRUCTURED: "Control structure mismatch",
    -23: "Address alignment exception",
    INVALID_NUMBER: "Invalid numeric argument",
    -25: "Return stack imbalance",
    -26: "Loop parameters unavailable",
    -27: "Invalid recursion",
    -28: "User interrupt",
    -29: "Compiler nesting",
    -30: "Obsolescent feature",
    -31: ">BODY used on non-CREATEd definition",
    INVALID_NAME: "Invalid name argument",
    -33: "Block read exception",
    -34: "Block write exception",
    -35: "Invalid block number",
    -36: "Invalid file position",
    -37: "File I/O exception",
    -38: "Non-existent file",
    -39: "Unexpected end of file",
    -40: "Invalid BASE for floating point conversion",
    -41: "Loss of precision",
    -42: "Floating-point divide by zero",
    -43: "Floating-point result out of range",
    FLOAT_OVERFLOW: "Floating-point stack overflow",
    FLOAT_UNDERFLOW: "Floating-point stack underflow",
    -46: "Floating-point invalid argument",
    -47: "Compilation word list deleted",
    -48: "invalid POSTPONE",
    ORDER_OVERFLOW: "Search-order overflow",
    ORDER_UNDERFLOW: "Search-order underflow",
    -51: "Compilation word list changed",
    -52: "Control-flow stack overflow",
    -53: "Exception stack overflow",
    -54: "Floating-point underflow",
    -55: "Floating-point unidentified fault",
    -56: "QUIT",
    -57: "Error in sending or receiving a character",
    -58: "[IF], [ELSE], [THEN] error",
    -77: "Malformed xchar",
    UNFINISHED_ESCAPE: "unfinished \\-escape",
    END_OF_INPUT: "End of input",
    -514: "No such file or directory",
    -521: "Bad file descriptor",
    -524: "Cannot allocate memory",
    -525: "Permission denied",
    -529: "File exists",
    -532: "Not a directory",
    -533: "Is a directory",
    -534: "Invalid argument",
    -536: "Too many open files",
    CANNOT_TICK: "Cannot tick compile-only word (try COMP' ... DROP)",
    UNFINISHED_CODE: "FIXME",
    UNCLOSED_STRING: "End of string expected",
    -2050: "malformed UTF-8 character",
}


class Interruption(Exception):
    source: "Source | None" = None
    """The innermost input source that it has left."""


class Throw(Interruption):
    """A Forth exception: `Throw(code)`."""

    @property
    def code(self) -> int:
        code: int = self.args[0]
        return code


class Halt(Interruption):
    """The end of a run, which no Forth code can intercept."""

    def __init__(self, kind: HaltKind, message: str = "", word: str | None = None) -> None:
        self.kind = kind
        self.message = message
        self.word = word


class Overrun(Halt):
    """A store of `size` bytes at `address` would have changed a header or code, first at `hit`.

    On the heap it is a block that was overrun, which a fetch can also do. A size of 0 means that
    `free` found it so.
    """

    def __init__(self, address: int, size: int, hit: int, access: str = "store") -> None:
        super().__init__("overrun")
        self.address, self.size, self.hit, self.access = address, size, hit, access


class Replay(Exception):
    """`Replay(ip)`: compiled code hands this instruction back to the first tier."""


def banned(name: bytes) -> Halt:
    word = name.decode(errors="replace")
    return Halt("banned", f"Banned word {word}", word)
