"""A two-pass 6502 assembler. The oracle lays the program out, and then fills in its operands."""

import re
from dataclasses import dataclass, field

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_FULL = {"ORA": 1, "AND": 33, "EOR": 65, "ADC": 97, "STA": 129, "LDA": 161, "CMP": 193, "SBC": 225}
_MEMORY = {"ASL": 0x02, "ROL": 0x22, "LSR": 0x42, "ROR": 0x62, "DEC": 0xC2, "INC": 0xE2}
_BRANCHES = {"BPL": 0x10, "BMI": 0x30, "BCC": 0x90, "BCS": 0xB0, "BNE": 0xD0, "BEQ": 0xF0}
_MODES = ("(e,X)", "z", "#e", "e", "(e),Y", "z,X", "e,Y", "e,X")
_ERRORS = ("duplicate", "mode", "undefined", "range")


def _source(r: Draw, *extra: str) -> str:
    def expression() -> str:
        terms = ["top", "end", "k", "@a", "*", f"${r.between(0, 300):X}", "%101", "'A'", "255"]
        text = r.choice(["", "", "", "", "<", ">"]) + r.choice(terms)
        return text + r.choice(["", "", "", "+1", "-2", " - top"])

    def statement() -> str:
        shape = r.choice(
            [
                *(f"{r.choice([*_FULL])} {r.choice(_MODES).replace('z', 'e')}" for _ in range(3)),
                r.choice([*_MEMORY]) + r.choice(["", " e", " e,X", " #e"]),
                f"{r.choice([*_BRANCHES])} e",
                r.choice(["JMP e", "JMP (e)", "JSR e", "RTS", "NOP ; x"]),
                r.choice(['.BYTE e, "A;"', ".WORD e,e", ".ALIGN 4", ".ORG *+120"]),
                *extra,
            ]
        )
        return re.sub(r"e|\.\w+", lambda m: expression() if m[0] == "e" else m[0].lower(), shape)

    lines = [f"{label}{statement()}" for label in ("top: ", "@a: ", "end: ", "  ", "  ", "")]
    lines = r.shuffled([*lines, f"k = {r.choice([0, 16, 255, 256])}"])
    return "\n".join([f".org {r.choice([0, 248, 250, 512])}", *lines])


def _with_long_branches(r: Draw) -> object:
    return _source(r, "BNE e", "BCC e", "BMI 400", ".ORG *+60")


@task(
    "assemble-6502",
    tier=5,
    description="""
        ( addr u -- ) Assemble a program for the 6502, and print a listing. For each line that makes
        bytes, print its address and bytes in capital hexadecimal, as `0200: A9 0F`, and a newline.
        A line with an error prints instead, for instance, `line 3: range` and a newline, counting
        from 1. If it has several, that is the first of `duplicate`, `mode`, `undefined`, `range`.

        A line is `symbol = e`; or else an optional label `symbol:` and an optional operation.
        Either may end in a comment from `;`. The syntax is always right. Spaces may stand between
        tokens, but not before `)` or `:`. There are at most 100 lines, none making over 80 bytes.
        The address starts at 0, and wraps at 65536.

        A symbol is a lower-case letter or `@`, and up to 7 more such letters and digits. One with
        `@` is local: each label without `@` starts a new section, which includes its own line, and
        a local symbol belongs to the section where it stands. A label's value is the address at the
        start of its line. Defining a symbol again is `duplicate`: the first value stays, and the
        line otherwise takes effect as usual.

        An expression e is terms joined by `+` and `-`. A `<` before it takes the low byte of the
        whole, and `>` the next byte (in two's complement). A term is decimal, `$` and hexadecimal
        (in either case), `%` and binary, a character as `'c'`, a symbol, `*` (the address at the
        start of the line), or `-` and a term. A symbol that no line defines is `undefined`.
        Call e settled if all its symbols are defined by earlier lines or this line's label.
        `=`, `.org` and `.align` need that, or else are `undefined` and do nothing. Such an `=`
        defines nothing, so it is no `duplicate`.

        - `.org e` sets the address (0 to 65535). `.align e` (1 to 64) makes the fewest zero bytes
          that reach a multiple of e. Outside those bounds they are `range`, and do nothing.
        - `.byte` lists bytes (-128 to 255) and "strings", and `.word` lists words (0 to 65535, low
          byte first), parted by commas. A value outside its bounds, here or below, is `range`.
        - An instruction is an opcode and its operand. These modes add to the opcode's base (all in
          hexadecimal): `(e,X)` 0 and `(e),Y` 10, with e from 0 to 255 as one byte; `#e` 8, with a
          byte as for `.byte`; `e` C, `e,Y` 18 and `e,X` 1C, with a word. But if e is settled and
          from 0 to 255, `e` adds 4 and `e,X` 14, with one byte.
          All the modes: ORA 01, AND 21, EOR 41, ADC 61, LDA A1, CMP C1, SBC E1. All but `#e`:
          STA 81. Only `e` and `e,X`: DEC C2, INC E2. Those two, or no operand, which adds 8:
          ASL 02, ROL 22, LSR 42, ROR 62.
        - `JMP e` is 4C, `JMP (e)` 6C and `JSR e` 20, always with a word. `RTS` is 60, `NOP` EA.
        - BPL 10, BMI 30, BCC 90, BCS B0, BNE D0 and BEQ F0 take `e`. Their byte is e minus 2 minus
          the line's address, without wrapping, which must be from -128 to 127.
        Any other form of operand is `mode`, and takes no room. Instructions and lists with other
        errors take their usual room.
    """,
    examples=[
        ".org $200\nloop: LDA $10,X\n  BNE loop\n  JMP done\ndone: RTS",
        "  STA v\nv = 7\n  STA v\n  STA #v\n  .byte <v-8, 300",
    ],
    edges=[
        "",
        "\n; only\nx:\n  .word x,$fFa9,65535 ; c\n.byte \"\", ';', ' ', --1, -128,255\n",
        ".byte >-1, >$1234+$100, <$1ff+2",
        ".byte -129\n.byte 256\n.word -1\n.word 65536\nLDA (256,X)\nLDA (-1),Y\nLDA -1\nNOP",
        "LDA 255\nLDA 256\nLDA 0,Y\nLDA 255,X\nLDA ( 255 , X)\nLDA (0) , Y\nJMP 1\nLDA #-128",
        "BNE *+129\nBEQ *+130\n.org 200\nBPL *-126\nBMI *-127\nBCC #1\nBCS *,X\nBCS *",
        "@x: NOP\na: BNE @x\n@x: JMP @x\nk = 1\nJMP @x\nb: JMP @x\n@y = 4\n@x: LDA @y\n@x: RTS",
        "a: LDA a\na: LDA (zz)\nRTS zz\nLDA\nINC\nJMP (1),Y\nJSR (1)\nASL 1,Y\n.byte 999,zz\nNOP",
        "p = q\nq = 2\nq = 3\nq = zz\n.org r\n.align r\nr = r\nr = 4\n.byte q,r\n.byte p",
        ".org 65534\nJMP *\nNOP\n.org 65536\n.org -1\n.align 0\n.align 65\n.align 3\n.align 3",
        "here: .org 63\n.align 64\n.align 1\n.word here\nLDA <later+1\nlater: LDA <later+1",
        "a: NOP\n@x: NOP\na: JMP @x\nabcdefg9 = 5\nLDA abcdefg9-abcdefg8\nabcdefg8 = 1",
        ".org 65535\nfizz: .word fizz\n.byte *",
        *pinned(_source, 109),
    ],
    inputs=_source,
    limits=RowLimits(steps=6_000_000),
    faults=Faults(
        {
            "symbol-line @ line-number > if": "symbol-line @ line-number >= if",
            "n 256 u< and": "n 256 < and",
            "dup -128 127 check-range": "dup -128 128 check-range",
            "if sum 255 and exit": "if term 255 and exit",
            "problem min to problem": "to problem",
        },
        "here: LDA here",
        'prints "0000: AD 00 00\\n"',
    ),
    change=Change(
        "long-branches",
        5,
        """
        Let branches reach anywhere. A long branch takes 5 bytes: its opcode xor 20 (hexadecimal),
        03, 4C and e as a word. At first none is long. Assemble the whole program, and make long
        every branch whose symbols are all defined but whose distance is out of range. If there were
        any, start again from nothing, except that long branches stay long. Only the last round is
        listed.
        """,
        {
            ": relative { opcode -- }": """
                create lengthened  101 allot   \\ a flag for each line
                0 value unfinished
                0 value measuring   \\ true in a pass that knows every symbol
                : long? ( -- addr )  lengthened line-number + ;
                : relative { opcode -- }""",
            "opcode put location 2 + - dup -128 127 check-range put ;": """
                long? c@ if opcode $20 xor put  3 put  $4c put  put-word exit then
                opcode put  location 2 + -
                dup -128 128 within 0= measuring and all-defined and if
                  1 long? c!  true to unfinished
                then put ;""",
            ": symbol@ ( -- n )": "0 value all-defined\n: symbol@ ( -- n )",
            "false to settled 0 exit": "false to settled  false to all-defined  0 exit",
            "true to settled": "true to settled  true to all-defined",
            "symbols to symbols-end dup false one-pass true one-pass ;": """
                lengthened 101 erase
                begin
                  symbols to symbols-end  false to unfinished
                  false to measuring  dup false one-pass
                  true to measuring  dup false one-pass
                unfinished 0= until
                true one-pass ;""",
        },
        [
            "BNE far\n.org 300\nfar: RTS",
            "BEQ a\nBCC 999\n.org *+123\na: LDA a\nBMI zz+999\nBPL -200\nBNE 0",
            "a: NOP\na: BNE 999\nBCS *+129\nBCS *+130\n.org 250\nBNE 0\nNOP\nb: LDA b",
            *pinned(_with_long_branches, 156, 158),
        ],
        inputs=_with_long_branches,
    ),
)
def assemble_6502(change: str, text: str) -> Prints:
    long: set[int] = set()
    while True:
        layout = _Layout(text, long)
        listing = "".join(map(layout.listed, layout.lines))
        if not change or layout.too_far <= long:
            return Prints(listing)
        long |= layout.too_far


@dataclass
class _Line:
    number: int
    address: int
    section: int
    errors: set[str] = field(default_factory=set)
    fields: list[tuple[str, str]] = field(default_factory=list)
    """The kind and the expression of each byte or word."""


_BOUNDS = {"byte": (-128, 255), "zero": (0, 255), "word": (0, 65535), "near": (-128, 127)}


def _opcodes(mnemonic: str) -> dict[str, int]:
    if mnemonic in _FULL:
        codes = {mode: _FULL[mnemonic] + 4 * i for i, mode in enumerate(_MODES)}
        return {mode: code for mode, code in codes.items() if code != 0x89}
    if base := _MEMORY.get(mnemonic):
        codes = {"z": base + 4, "e": base + 12, "z,X": base + 20, "e,X": base + 28}
        return codes | {"": base + 8} if base < 0x80 else codes
    others = {"JMP": {"e": 0x4C, "(e)": 0x6C}, "JSR": {"e": 0x20}, "RTS": {"": 0x60}}
    return others.get(mnemonic) or ({"": 0xEA} if mnemonic == "NOP" else {"e": _BRANCHES[mnemonic]})


class _Layout:
    def __init__(self, text: str, long: set[int]) -> None:
        self.symbols: dict[tuple[str, int], int] = {}
        self.lines: list[_Line] = []
        self.too_far: set[int] = set()
        self.long, self.address, section = long, 0, 0
        for number, source in enumerate(text.splitlines(), 1):
            source = re.sub(r"""'.'|"[^"]*"|;.*""", self.in_numbers, source)
            syntax = r" *(?:([@a-z]\w*) *([:=]))? *([A-Z]+|\.[a-z]+)?(.*)"
            name, sign, operation, operand = re.findall(syntax, source)[0]
            section = number if sign == ":" and name[0] != "@" else section
            line = _Line(number, self.address, section)
            self.lines.append(line)
            operand = operand.replace(" ", "")
            value = self.value(operand, line) if sign == "=" else self.address
            if value is None:
                line.errors.add("undefined")
            elif name and self.key(name, line) in self.symbols:
                line.errors.add("duplicate")
            elif name:
                self.symbols[self.key(name, line)] = value
            if operation:
                (self.directive if operation[0] == "." else self.instruction)(
                    operation, operand, line
                )
            self.address += sum(1 + (kind == "word") for kind, _ in line.fields)
            self.address %= 65536

    @staticmethod
    def in_numbers(match: re.Match[str]) -> str:
        return "" if match[0][0] == ";" else ",".join(str(ord(c)) for c in match[0][1:-1])

    @staticmethod
    def key(name: str, line: _Line) -> tuple[str, int]:
        return name, line.section if name[0] == "@" else -1

    def value(self, text: str, line: _Line) -> int | None:
        total = 0
        for signs, term in re.findall(r"([-+]*)([^-+<>]+)", text):
            if term[0] in "$%" or term.isdigit():
                n: int | None = int(term.lstrip("$%"), {"$": 16, "%": 2}.get(term[0], 10))
            else:
                n = line.address if term == "*" else self.symbols.get(self.key(term, line))
            if n is None:
                return None
            total += -n if signs.count("-") % 2 else n
        return {"<": total % 256, ">": total // 256 % 256}.get(text[:1], total)

    def directive(self, name: str, operand: str, line: _Line) -> None:
        if name in (".byte", ".word"):
            line.fields = [(name[1:], item) for item in operand.split(",") if item]
        elif (n := self.value(operand, line)) is None:
            line.errors.add("undefined")
        elif name == ".org" and 0 <= n < 65536:
            self.address = n
        elif name == ".align" and 1 <= n <= 64:
            line.fields = [("byte", "0")] * (-self.address % n)
        else:
            line.errors.add("range")

    def instruction(self, mnemonic: str, operand: str, line: _Line) -> None:
        before, e, after = re.findall(r"([#(]?)([^,)]*)(.*)", operand)[0]
        mode, opcodes = before + "e" * bool(e) + after, _opcodes(mnemonic)
        if mode.replace("e", "z") in opcodes and self.value(e, line) in range(256):
            mode = mode.replace("e", "z")
        if mode not in opcodes:
            line.errors.add("mode")
        elif line.number in self.long:
            line.fields = [*(("byte", str(n)) for n in (opcodes[mode] ^ 32, 3, 0x4C)), ("word", e)]
        else:
            kind = "word" if mode in ("e", "e,X", "e,Y", "(e)") else "zero"
            kind = "near" if mnemonic in _BRANCHES else "byte" if mode == "#e" else kind
            line.fields = [("byte", str(opcodes[mode])), (kind, e)][: 1 + bool(e)]

    def listed(self, line: _Line) -> str:
        made = b""
        for kind, text in line.fields:
            if (n := self.value(text, line)) is None:
                line.errors.add("undefined")
                continue
            n -= line.address + 2 if kind == "near" else 0
            if not _BOUNDS[kind][0] <= n <= _BOUNDS[kind][1]:
                line.errors.add("range")
                self.too_far |= {line.number} if kind == "near" else set()
            made += (n % 65536).to_bytes(2, "little")[: 1 + (kind == "word")]
        if line.errors:
            return f"line {line.number}: {min(line.errors, key=_ERRORS.index)}\n"
        return f"{line.address:04X}: {made.hex(' ').upper()}\n" if made else ""
