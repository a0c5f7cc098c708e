"""The terminal: its special keys, its cursor and its colours."""

from pyforth.outer.registry import WordSet
from pyforth.vm import errors
from pyforth.vm.cells import wrap
from pyforth.vm.errors import Throw
from pyforth.vm.instructions import APPLY, TWO_LITERALS
from pyforth.vm.machine import Machine
from pyforth.vm.system import Variable, register

words = WordSet("facility")

words.primitive("ekey>char", "( x -- x flag )", "flag = 0 <= x < 256", "Is this key a character?")
words.primitive("ekey>xchar", "( x -- x flag )", "flag = 0 <= x < 1114112", "Is this key an xchar?")
words.primitive("ekey>fkey", "( x -- x flag )", "flag = x >= 2147483648", "Is this a special key?")
words.constant("emit?", "( -- flag )", -1, "True if output will not wait, which it never does.")
words.op("form", "( -- rows columns )", "The size of the terminal.", TWO_LITERALS, (24, 80))
words.constant("rows", "( -- n )", 24, "The height of the terminal.")
words.constant("cols", "( -- n )", 80, "The width of the terminal.")

_FIRST_KEY = 0x8000_0000
_NAMED_KEYS = "left right up down home end prior next insert delete enter"
_LATER_KEYS = "winch pause mute volup voldown backspace tab sel fgcolor bgcolor eof"
_KEYS = [*_NAMED_KEYS.split(), *(f"f{n}" for n in range(1, 13)), *_LATER_KEYS.split()]
_MODIFIERS = {"shift": 1 << 28, "ctrl": 1 << 30, "alt": 1 << 29}

for _code, _key in enumerate(_KEYS, _FIRST_KEY):
    words.constant(f"k-{_key}", "( -- x )", _code, f"What ekey gives for the {_key} key.")
for _key, _mask in _MODIFIERS.items():
    words.constant(f"k-{_key}-mask", "( -- x )", _mask, f"The bit for {_key} in a special key.")


def _key_name(code: int) -> bytes:
    if not 0 <= code - _FIRST_KEY < len(_KEYS):
        raise Throw(errors.INVALID_NUMBER)
    return f"k-{_KEYS[code - _FIRST_KEY]}".encode()


@words.word("simple-fkey-string", "( x -- addr u )")
def key_name(vm: Machine) -> None:
    """The name of a special key, without shift, ctrl or alt."""
    vm.push_string(_key_name(vm.pop()))


@words.word("fkey.", "( x -- )")
def print_key(vm: Machine) -> None:
    """Print a special key as the code that computes it."""
    code = vm.pop()
    held = (f" k-{name}-mask or" for name, mask in _MODIFIERS.items() if code & mask)
    vm.print(_key_name(code & ~sum(_MODIFIERS.values())) + "".join(held).encode())


# The cursor


def _print_text(vm: Machine, text: bytes) -> None:
    vm.print(text)


words.op("page", "( -- )", "Clear the terminal.", APPLY, (_print_text, b"\x1b[2J\x1b[1;1H"))


@words.word("at-xy", "( x y -- )")
def at_xy(vm: Machine) -> None:
    """Move the terminal's cursor to column x and row y, counted from 0."""
    x, y = vm.pop_many(2)
    vm.print(b"\x1b[%d;%dH" % (y + 1, x + 1))


@words.word("at-deltaxy", "( dx dy -- )")
def move_cursor(vm: Machine) -> None:
    """Move the terminal's cursor dx columns to the right and dy rows down."""
    dx, dy = vm.pop_many(2)
    moves = [(dx, b"CD"), (dy, b"BA")]
    for distance, letters in moves if vm.dialect.cursor_moves_across_first else moves[::-1]:
        if distance:
            vm.print(b"\x1b[%d%c" % (abs(distance), letters[distance < 0]))


def _column(vm: Machine) -> int:
    column = wrap(vm.column())
    vm.origin = (len(vm.printed), column)
    return column


def _set_column(vm: Machine, column: int) -> None:
    vm.origin = (len(vm.printed), column)


words.constant(
    "out",
    "( -- addr )",
    register(_column, _set_column),
    "A variable with how many characters have been printed on this line.",
)


@words.word("typewhite", "( addr u -- )")
def type_white(vm: Machine) -> None:
    """Print a space for each character of a string, but a tab for a tab."""
    vm.print(vm.pop_string().translate(b" " * 9 + b"\t" + b" " * 246))


# Colours. An attribute is the bits of its styles, and a colour each for the text and its ground.

_STYLES = {
    "bold": (1, 1),
    "underline": (2, 4),
    "blink": (4, 5),
    "invers": (8, 7),
    "strikethrough": (16, 9),
    "italic": (32, 3),
    "invisible": (64, 8),
    "dim": (128, 2),
}
"""The bit of each, and its number in an ANSI escape."""
_COLOURS = {
    name: 15 - number
    for number, name in enumerate(
        ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
    )
}
_GROUND, _TEXT = 8, 12
_ATTRIBUTE = words.variable("attr", Variable(), "A variable with the attribute in use.")

for _name, (_mask, _) in _STYLES.items():
    words.constant(_name, "( -- attribute )", _mask, f"The terminal's style {_name}, for attr!.")
for _name, _code in (_COLOURS | {"defaultcolor": 6}).items():
    words.constant(_name, "( -- colour )", _code, f"The terminal's colour {_name}, for >fg or >bg.")
for _name, _shift, _what in (("fg", _TEXT, "text"), ("bg", _GROUND, "background")):
    _doc = f"The attribute for this colour of {_what}."
    words.primitive(f">{_name}", "( colour -- x )", f"x = (colour & 15) << {_shift}", _doc)
    _doc = f"The colour of an attribute's {_what}."
    words.primitive(f"{_name}>", "( x -- colour )", f"colour = x >> {_shift} & 15", _doc)


def _set_attribute(vm: Machine, attribute: int) -> None:
    if vm.host.is_terminal():
        _ATTRIBUTE.set(vm.data, attribute)
        colours = ((30, attribute >> _TEXT & 15), (40, attribute >> _GROUND & 15))
        numbers = [first + 15 - colour for first, colour in colours if colour]
        numbers += [number for mask, number in _STYLES.values() if attribute & mask]
        vm.print(b"\x1b[0%sm" % b"".join(b";%d" % number for number in numbers))


@words.word("attr!", "( attribute -- )")
def set_attribute(vm: Machine) -> None:
    """Print in these colours and styles from now on, if the output is a terminal."""
    _set_attribute(vm, vm.pop())


_ROLES = {
    "default": ("", "", "ordinary text"),
    "error": ("red", "red", "errors"),
    "error-hl-inv": ("red invers", "red invers", "the place of an error, inverted"),
    "error-hl-ul": ("red underline", "red underline", "the place of an error, underlined"),
    "warning": ("blue", "yellow", "warnings"),
    "info": ("green", "cyan", "information"),
    "success": ("green", "green", "success"),
    "input": ("bold", "bold", "what the user types"),
    "status": ("blue invers", "blue invers", "the status of interpreting"),
    "compile": ("magenta invers", "magenta invers", "the status of compiling"),
    "postpone": ("red invers", "red invers", "the status of postponing"),
}
"""How each looks on a light terminal and on a dark one, and what it is for."""


def _take_role(vm: Machine, role: str) -> None:
    theme = vm.notes.get("theme", "light")
    look = _ROLES[role][theme == "dark"]
    look = vm.notes.get("input colour", look) if role == "input" else look
    names = look.split()
    colours = sum(_COLOURS.get(name, 0) << _TEXT for name in names) * (theme != "uncolored")
    _set_attribute(vm, colours + sum(_STYLES[name][0] for name in names if name in _STYLES))


def _note(vm: Machine, setting: tuple[str, str]) -> None:
    vm.notes[setting[0]] = setting[1]


for _role, _looks in _ROLES.items():
    _name = _role if "-" in _role else f"{_role}-color"
    _doc = f"Print in the colour for {_looks[2]}, if the output is a terminal."
    words.op(_name, "( -- )", _doc, APPLY, (_take_role, _role))
for _name, _setting, _doc in (
    ("light-mode", ("theme", "light"), "Choose colours that suit a light terminal."),
    ("dark-mode", ("theme", "dark"), "Choose colours that suit a dark terminal."),
    ("uncolored-mode", ("theme", "uncolored"), "Choose styles without colours."),
    ("magenta-input", ("input colour", "magenta"), "Make input-color magenta."),
    ("default-input", ("input colour", "bold"), "Make input-color bold, as it is at first."),
):
    words.op(_name, "( -- )", _doc, APPLY, (_note, _setting))
