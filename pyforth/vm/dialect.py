"""What differs between the two gforths, as data."""

import functools
import os
from typing import NamedTuple

from pyforth.vm.errors import DIVISION_BY_ZERO, INVALID_NAME, OUT_OF_RANGE, UNSUPPORTED_OPERATION


class Dialect(NamedTuple):
    """Each field is one difference. The defaults describe 0.7.9."""

    name: str

    # Sizes and codes
    stack_cells: int = 4096
    """Room on the data stack, and on the float stack."""
    return_cells: int = 3968
    room: int = 7_690_000
    """Bytes of dictionary that a program can use."""
    wordlists: int = 1024
    """Room in the search order."""
    locals: int = 100
    """What the environment query `#locals` answers."""
    body_offset: int = 0
    """What `>body` adds to an execution token."""
    quotient_overflow: int = OUT_OF_RANGE
    """The throw code when a double divided by a cell does not fit a cell."""
    not_assignable: int = UNSUPPORTED_OPERATION
    """The throw code of `to` on a word that is no value."""
    first_exception: int = -2077
    """The first code that `exception` hands out."""

    # Reading source
    recognizers: bool = True
    """Takes `"text"`, `` `name ``, `->name` and their like, and `postpone` takes any literal."""
    loose_digits: bool = True
    """A number may hold underscores, and begin with its point."""
    scaled_floats: bool = True
    """A float may have an SI prefix for its exponent, as in `3k3`."""
    floats_need_decimal: bool = True
    """Floats are read only in base 10. Otherwise in any base, but they cannot be postponed."""
    strings_must_close: bool = True
    """An escaped string that ends with its line throws a code of its own."""
    unicode_escapes: bool = True
    comment_ends_at_newline: bool = True
    """A backslash comment in an evaluated string leaves the string's later lines."""
    char_needs_name: bool = True
    skipping_ends_with_source: bool = True
    """An open `[if]` or `[else]` skips only the rest of its own string or file."""
    reports_open_comment: bool = False
    """A file that ends inside `(` prints a warning on standard output."""
    compile_only_warns: bool = True
    """Interpreting or ticking a compile-only word is a warning, not an error."""

    # Compiling
    control_cells: int = 4
    """Cells in one control-flow item."""
    colon_extra_cell: bool = False
    """`:` leaves one more cell under its control-flow item."""
    counts_control_items: bool = True
    """`;` throws -22 unless every control-flow item has been used."""
    checks_leaves: bool = True
    """A `leave` outside any loop is compiled to abort."""
    copies_origs: bool = True
    """`cs-pick` takes any control-flow item."""
    case_is_loop: bool = True
    """`case` leaves a dest, for `next-case`. Otherwise it leaves a count of its branches."""
    rich_locals: bool = True
    """A locals definition may hold `|`, `xt:` and buffers, and end with `:}` or as a closure."""
    action_of_locals: bool = True
    checks_deferred: bool = True
    """`is`, `action-of`, `defer@` and `defer!` refuse a word that is not deferred."""
    to_sets_deferred: bool = True
    aligns_comma_string: bool = False
    """`,"` aligns data space after the string."""

    # Floats
    infinity: bytes = b"infinity"
    nan: bytes = b"NaN"
    signed_nan: bool = False
    represents_infinity_sign: bool = True
    """`represent` says that negative infinity is negative."""
    whole_special_floats: bool = True
    """`f.` prints all of the name of an infinity or a NaN, not three characters."""
    exact_float_digits: bool = True
    """Digits are rounded once, from the exact value. Otherwise the value is scaled first."""
    floats_as_literals: bool = True
    """`f.s` prints floats as they would be typed."""
    complex_as_literal: bool = True
    """`z.` always joins the parts with a plus, and backs over the space after each."""
    floored_fmod: bool = True
    ftrunc_by_double: bool = False
    falog_by_power: bool = True
    """`falog` raises ten to a power, which rounds otherwise than going by way of `fexp`."""

    # Text
    toupper_takes_cell: bool = True
    """`toupper` keeps the bits above the low byte."""
    scan_mask: int = 0xFF
    """The bits of their character that `scan`, `skip` and `word` look at."""
    parses_to_xchar: bool = True
    """The delimiter of `parse` is a code point."""
    replaces_malformed: bool = True
    """Malformed UTF-8 reads as the replacement character. Otherwise it throws."""
    x_size_checks_length: bool = True
    """`x-size` of an empty string is 0."""

    # The system
    version: bytes = b"000.007.009_20260819"
    """What the environment query `gforth` answers."""
    more_queries: bool = True
    """`environment?` knows the queries that came after 0.7.3."""
    preloads_more: bool = True
    """The libraries that joined the image after 0.7.3 count as included."""
    survives_thrown_quit: bool = True
    """The command reports an uncaught -56, and then goes on as after `quit`."""
    end_of_input_throws: bool = True
    """`key` and `accept` throw at the end of the input."""
    cursor_moves_across_first: bool = True
    """`at-deltaxy` changes the column before the row."""

    # Messages
    warns_of_mistakes: bool = True
    """Warns of more than redefinitions: of `1.5`, for one, which is no float."""
    error_label: str = "error: "
    error_columns: bool = True
    """The place of an error has a column."""
    decimal_mark: str = "#"
    """What stands before a throw code that has no message."""
    see_marks_decimal: bool = True
    """`see` shows numbers in decimal, after a `#`. Otherwise in the current base."""
    see_lower_case_loops: bool = True
    builtins_searched: int = 3479
    """What `see` pays for finding a name. It is fixed, so that a new word changes no step count."""


_OLDER = Dialect(
    name="0.7.3",
    stack_cells=2048,
    return_cells=1920,
    room=8_030_000,
    wordlists=16,
    locals=15,
    body_offset=16,
    quotient_overflow=DIVISION_BY_ZERO,
    not_assignable=INVALID_NAME,
    first_exception=-2051,
    recognizers=False,
    loose_digits=False,
    scaled_floats=False,
    floats_need_decimal=False,
    strings_must_close=False,
    unicode_escapes=False,
    comment_ends_at_newline=False,
    char_needs_name=False,
    skipping_ends_with_source=False,
    reports_open_comment=True,
    compile_only_warns=False,
    control_cells=3,
    colon_extra_cell=True,
    counts_control_items=False,
    checks_leaves=False,
    copies_origs=False,
    case_is_loop=False,
    rich_locals=False,
    action_of_locals=False,
    checks_deferred=False,
    to_sets_deferred=False,
    aligns_comma_string=True,
    infinity=b"inf",
    nan=b"nan",
    signed_nan=True,
    represents_infinity_sign=False,
    whole_special_floats=False,
    exact_float_digits=False,
    floats_as_literals=False,
    complex_as_literal=False,
    floored_fmod=False,
    ftrunc_by_double=True,
    falog_by_power=False,
    toupper_takes_cell=False,
    scan_mask=-1,
    parses_to_xchar=False,
    replaces_malformed=False,
    x_size_checks_length=False,
    version=b"0.7.3",
    more_queries=False,
    preloads_more=False,
    survives_thrown_quit=False,
    end_of_input_throws=False,
    warns_of_mistakes=False,
    cursor_moves_across_first=False,
    error_label="",
    error_columns=False,
    decimal_mark="",
    see_marks_decimal=False,
    see_lower_case_loops=False,
    builtins_searched=2033,
)
DIALECTS = {dialect.name: dialect for dialect in (Dialect("0.7.9"), _OLDER)}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise ValueError(f"unknown dialect {name!r}; choose {' or '.join(DIALECTS)}")
    return DIALECTS[name]


@functools.cache
def recorded_names(dialect: str) -> dict[bytes, bytes]:
    """Every name in that gforth: `i` acts while compiling, `c` is compile-only, `o` obsolete."""
    package = os.path.dirname(os.path.dirname(__file__))
    with open(os.path.join(package, "names", f"{dialect}.txt"), "rb") as file:
        return dict(line.partition(b" ")[::2] for line in file.read().splitlines())
