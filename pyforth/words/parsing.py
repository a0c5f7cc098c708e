"""Reading the input: comments, names, string literals, and interpreting other text."""

from pyforth.outer.interpreter import interpret, read_source, string_source
from pyforth.outer.registry import WordSet
from pyforth.outer.strings import compile_string, decode_xchar, encode_xchar, parse_escaped
from pyforth.outer.variables import compile_builtins
from pyforth.vm import errors, warnings
from pyforth.vm.engine import call
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import LITERAL, TWO_LITERALS, Routine
from pyforth.vm.machine import Machine
from pyforth.vm.system import TO_IN, WARNINGS, register
from pyforth.words.blocks import Screen, skip_line, turn_to

words = WordSet("parsing")

_QUOTE = ord('"')

words.variable(">in", TO_IN, "A variable with the offset of the next character to parse.")


@words.immediate("(", '( "text)" -- )')
def paren(vm: Machine) -> None:
    """A comment up to the closing parenthesis, as for a stack effect. A space must follow it."""
    while True:
        end = vm.parse_position() + len(vm.parse(ord(")")))
        if end < vm.source.end:
            return
        if not vm.refill():
            if vm.source.file and vm.dialect.reports_open_comment and WARNINGS.get(vm.data):
                vm.print(b"warning: ')' missing\n")
            elif vm.source.file:
                warnings.doubt(vm, "')' missing")
            return


@words.immediate("\\ \\g #!", '( "text" -- )')
def backslash(vm: Machine) -> None:
    """A comment up to the end of the line."""
    if isinstance(vm.source, Screen):
        skip_line(vm, vm.source)
    elif vm.dialect.comment_ends_at_newline:
        vm.parse(ord("\n"))
    else:
        vm.parse_to(vm.source.end)


@words.immediate("\\\\\\", "( -- )")
def skip_file(vm: Machine) -> None:
    """Skip the rest of the file."""
    while vm.refill():
        pass
    vm.parse_to(vm.source.end)


def _push_parsed(vm: Machine, start: int, size: int) -> None:
    vm.push(vm.source.address + start - vm.source.start, size)


@words.word("parse", '( char "text" -- addr u )')
def parse(vm: Machine) -> None:
    """The input up to a delimiter, or to the end of the line."""
    char = vm.pop()
    if char > 0x7F and vm.dialect.parses_to_xchar:
        _parse_until(vm, encode_xchar(char))
    else:
        _parse_to_byte(vm, char & vm.dialect.scan_mask)


def _parse_to_byte(vm: Machine, char: int) -> None:
    start = vm.parse_position()
    if 0 <= char < 256:
        _push_parsed(vm, start, len(vm.parse(char)))
    else:
        vm.parse_to(vm.source.end)
        _push_parsed(vm, start, vm.source.end - start)


@words.word("string-parse", '( addr1 u1 "text" -- addr2 u2 )')
def string_parse(vm: Machine) -> None:
    """The input up to a delimiter of several characters, or to the end of the line."""
    _parse_until(vm, vm.pop_string())


def _parse_until(vm: Machine, delimiter: bytes) -> None:
    source, start = vm.source, vm.parse_position()
    found = source.buffer.find(delimiter, start, source.end)
    stop = source.end if found < 0 else found
    vm.parse_to(stop + len(delimiter))
    _push_parsed(vm, start, stop - start)


@words.word("parse-name parse-word name", '( "name" -- addr u )')
def parse_name(vm: Machine) -> None:
    """The next space-delimited name in the input. Its length is 0 at the end of the line."""
    size = len(vm.parse_name())
    _push_parsed(vm, vm.source.token[0], size)


@words.word("sword", '( char "text" -- addr u )')
def skip_and_parse(vm: Machine) -> None:
    """Like parse, but skip leading delimiters first."""
    delimiter = vm.pop() & vm.dialect.scan_mask
    if delimiter == ord(" "):
        parse_name(vm)
        return
    source, position = vm.source, vm.parse_position()
    while position < source.end and source.buffer[position] == delimiter:
        vm.charge(1)
        position += 1
    vm.parse_to(position)
    _parse_to_byte(vm, delimiter)


def counted(text: bytes) -> bytes:
    return bytes([len(text) & 0xFF]) + text


@words.word("word", '( char "text" -- c-addr )')
def word(vm: Machine) -> None:
    """Parse up to a delimiter, skipping leading ones, into a temporary counted string."""
    skip_and_parse(vm)
    text = vm.pop_string()
    if len(text) > 255:
        raise Throw(errors.PARSE_OVERFLOW)
    vm.write(vm.dictionary.here, counted(text) + b" ")
    vm.push(vm.dictionary.here)


def _parse_char(vm: Machine) -> int:
    name = vm.parse_name()
    if not name and vm.dialect.char_needs_name:
        raise Throw(errors.NO_NAME)
    return (decode_xchar(name[:4]) or (name[0],))[0] if name else 0


@words.word("char", '( "name" -- char )')
def char(vm: Machine) -> None:
    """The code of the first character of the next name. Inside a definition use [char]."""
    vm.push(_parse_char(vm))


@words.immediate("[char]", '( "name" -- char )')
def bracket_char(vm: Machine) -> None:
    """Inside a definition: the ASCII code of the first character of the next name."""
    vm.emit(LITERAL, _parse_char(vm))


def _parse_control(vm: Machine) -> int:
    return vm.require_name().upper()[0] ^ 0x40


@words.word("ctrl", '( "name" -- char )', compiling=lambda vm: vm.emit(LITERAL, _parse_control(vm)))
def ctrl(vm: Machine) -> None:
    """The control character for a letter: ctrl a is 1."""
    vm.push(_parse_control(vm))


@words.word('s"', '( "text" -- addr u )', compiling=lambda vm: compile_string(vm, vm.parse(_QUOTE)))
def s_quote(vm: Machine) -> None:
    """A string literal: the address and length of the text up to the closing quote."""
    vm.push_string(vm.parse(_QUOTE))


def _compile_escaped(vm: Machine) -> None:
    compile_string(vm, parse_escaped(vm))


@words.word('s\\"', '( "text" -- addr u )', compiling=_compile_escaped)
def s_escaped(vm: Machine) -> None:
    r"""A string literal with backslash escapes such as \n, \t, \" and \x41."""
    vm.push_string(parse_escaped(vm))


@words.immediate('c"', '( "text" -- c-addr )')
def c_quote(vm: Machine) -> None:
    """Inside a definition: a counted string literal, whose first byte is its length."""
    _compile_counted(vm, vm.parse(_QUOTE))


@words.immediate("cliteral", "( addr u -- )")
def counted_literal(vm: Machine) -> None:
    """Take a string at compile time, and compile code that pushes it as a counted string."""
    _compile_counted(vm, vm.pop_string())


def _compile_counted(vm: Machine, text: bytes) -> None:
    address = vm.dictionary.here
    compile_string(vm, counted(text))
    following = vm.dictionary.here
    vm.dictionary.code[address] = (LITERAL.run, address + TWO_LITERALS.size, following, LITERAL)


def _compile_printing(vm: Machine, text: bytes) -> None:
    compile_string(vm, text)
    compile_builtins(vm, "type")


@words.word('."', '( "text" -- )', compiling=lambda vm: _compile_printing(vm, vm.parse(_QUOTE)))
def dot_quote(vm: Machine) -> None:
    """Print the literal text up to the closing quote."""
    vm.print(vm.parse(_QUOTE))


@words.word('.\\"', '( "text" -- )', compiling=lambda vm: _compile_printing(vm, parse_escaped(vm)))
def dot_escaped(vm: Machine) -> None:
    """Print literal text with backslash escapes."""
    vm.print(parse_escaped(vm))


@words.immediate(".(", '( "text)" -- )')
def dot_paren(vm: Machine) -> None:
    """Print the text up to the closing parenthesis at once, even while compiling."""
    vm.print(vm.parse(ord(")")))


@words.word(',"', '( "text" -- )')
def comma_quote(vm: Machine) -> None:
    """Append the text up to the closing quote to data space, as a counted string."""
    vm.append(counted(vm.parse(_QUOTE)))
    if vm.dialect.aligns_comma_string:
        vm.align()


@words.word("source", "( -- addr u )")
def source(vm: Machine) -> None:
    """The line or string that is being interpreted."""
    vm.push(vm.source.address, _line_length(vm))


@words.word("tib", "( -- addr )")
def tib(vm: Machine) -> None:
    """The address of the line that is being interpreted."""
    vm.push(vm.source.address)


def _line_length(vm: Machine) -> int:
    return vm.source.end - vm.source.start


def _read_only(vm: Machine, cell: int) -> None:
    raise Throw(errors.INVALID_ADDRESS)


words.constant(
    "#tib",
    "( -- addr )",
    register(_line_length, _read_only),
    "A variable with the length of the line that is being interpreted.",
)


words.constant(
    "loadline",
    "( -- addr )",
    register(lambda vm: vm.source.line, _read_only),
    "A variable with the number of the line that is being interpreted.",
)


@words.word("source-id", "( -- n )")
def source_id(vm: Machine) -> None:
    """Where the input comes from: -1 for evaluate, 0 for the keyboard, or a file."""
    vm.push(vm.source.identity)


@words.word("sourceline#", "( -- n )")
def source_line(vm: Machine) -> None:
    """The number of the line that is being interpreted."""
    vm.push(vm.source.line)


@words.word("sourcefilename", "( -- addr u )")
def source_name(vm: Machine) -> None:
    """The name of the file that is being interpreted."""
    vm.push_string(vm.source.name.encode(errors="replace"))


@words.word("refill", "( -- flag )")
def refill(vm: Machine) -> None:
    """Read the next line of the input. False if there is none."""
    if isinstance(vm.source, Screen):
        turn_to(vm, vm.source, vm.source.line + 1)
        vm.push(-1)
        return
    source, found = vm.source, vm.refill()
    if source.file and not found:
        source.end, source.line = source.start, source.line + 1
        TO_IN.set(vm.data, 0)
    vm.push(-found)


@words.immediate("-->", "( -- )")
def next_block(vm: Machine) -> None:
    """Skip the rest of the block that is being loaded, and go on with the next."""
    refill(vm)
    vm.pop()


@words.word("save-input", "( -- x1 ... xn n )")
def save_input(vm: Machine) -> None:
    """Describe the current place in the input, for restore-input."""
    source = vm.source
    vm.push(TO_IN.get(vm.data), source.line_position, source.line, source.identity, 4)


def return_to(vm: Machine, offset: int, position: int, line: int) -> None:
    """Go on from an earlier place in the current source."""
    source = vm.source
    if source.file and line != source.line:
        source.file.position, source.line = max(position, 0), line - 1
        vm.refill()
    elif isinstance(source, Screen):
        turn_to(vm, source, line)
    TO_IN.set(vm.data, offset)


@words.word("restore-input", "( x1 ... xn n -- flag )")
def restore_input(vm: Machine) -> None:
    """Go back to a place that save-input described. The flag is true if that failed."""
    saved = vm.pop_many(vm.pop())
    usable = len(saved) == 4 and saved[3] == vm.source.identity and abs(saved[2]) < 2**32
    if usable:
        return_to(vm, *saved[:3])
    vm.push(-(not usable))


@words.word("evaluate", "( addr u -- )")
def evaluate(vm: Machine) -> Routine:
    """Interpret a string as Forth code: Forth's eval."""
    vm.charge(4)
    yield from read_source(vm, string_source(vm, *vm.pop_many(2)))


@words.word("interpret", "( -- )")
def interpret_line(vm: Machine) -> Routine:
    """Interpret the rest of the current line."""
    yield from interpret(vm)


@words.word("execute-parsing", "( addr u xt -- )")
def execute_parsing(vm: Machine) -> Routine:
    """Execute a word that parses, with this string as its input."""
    address, size, xt = vm.pop_many(3)
    vm.charge(4)
    source = string_source(vm, address, size)
    vm.enter_source(source)
    try:
        yield from call(vm, xt)
    finally:
        vm.leave_source(source)
