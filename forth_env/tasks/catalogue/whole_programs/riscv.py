"""An emulator of the RV32IM instruction set."""

from ctypes import c_int32
from fractions import Fraction

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_HALT = 0x73
_HALTED, _ILLEGAL, _MISALIGNED, _OUT_OF_RANGE, _TIMED_OUT = range(1, 6)


def _i(f3: int, rd: int, rs1: int, immediate: int, opcode: int = 0x13) -> int:
    return (immediate & 0xFFF) << 20 | rs1 << 15 | f3 << 12 | rd << 7 | opcode


def _r(f7: int, f3: int, rd: int, rs1: int, rs2: int, opcode: int = 0x33) -> int:
    return _i(f3, rd, rs1, f7 << 5 | rs2, opcode)


def _store(f3: int, rs1: int, rs2: int, offset: int) -> int:
    return _r(offset >> 5, f3, offset & 31, rs1, rs2, 0x23)


def _branch(f3: int, rs1: int, rs2: int, offset: int) -> int:
    high = offset >> 6 & 64 | offset >> 5 & 63
    return _r(high, f3, offset & 30 | offset >> 11 & 1, rs1, rs2, 0x63)


def _atomic(kind: int, rd: int, rs1: int, rs2: int) -> int:
    return _r(kind << 2, 2, rd, rs1, rs2, 0x2F)


def _program(r: Draw, atomics: bool = False) -> list[int]:
    def instruction() -> int:
        rd, a, b, f3 = r.between(5, 31), r.between(0, 6), r.between(0, 6), r.between(0, 7)
        size, place = r.between(0, 2), r.between(0, 7)
        if atomics and r.chance(0.5):
            kind = r.choice([0, 1, 2, 2, 3, 3, 4, 8, 12, 16, 20, 24, 28])
            return _atomic(kind, r.choice([0, 1, rd, rd]), 4, b) | r.between(0, 3) << 25
        return r.choice(
            [
                _r(r.between(0, 1), f3, rd, a, b),
                _r(r.between(0, 1), f3, r.choice([0, 1, rd]), a, b),
                _r(32, r.choice([0, 5]), rd, a, b),
                _i(r.choice([0, 2, 3, 4, 6, 7]), rd, a, r.between(-2048, 2047)),
                _i(5, rd, a, r.between(0, 31) + 1024 * (f3 % 2)),
                _i(1, rd, a, r.between(0, 31)),
                _store(size, 4, b, (place >> size << size) - 4),
                _i(size + 4 * (size < 2 and f3 % 2), rd, 4, (place >> size << size) - 4, 3),
                _branch(r.choice([0, 1, 4, 5, 6, 7]), a, b, 8),
                r.choice([8 << 20 | 0x6F, r.between(0, 2**20 - 1) << 12 | 0x17]) | rd << 7,
            ]
        )

    start = [_i(0, 1, 0, r.between(-40, 40)), r.between(0, 2**20 - 1) << 12 | 0x137]
    start += [_i(4, 3, 2, r.between(-2048, 2047)), _i(0, 4, 0, 512), _store(2, 4, 3, 0)]
    wild = r.between(0, 2**25 - 1) << 7 | r.choice([3, 0x13, 0x23, 0x33, 0x63, 0x67, 0x6F, 0x73])
    return [*start, *(instruction() for _ in range(r.between(6, 14))), wild, _HALT]


def _with_atomic(r: Draw) -> object:
    return _program(r, atomics=True)


@task(
    "run-riscv",
    tier=5,
    description="""
        ( addr n -- pc cause ) Emulate a 32-bit RISC-V processor. Memory is 1024 bytes,
        little-endian. It starts with the n cells as 32-bit words from address 0, and zeros after
        them. pc and the registers x0 to x31 start at 0; writing x0 has no effect. Results and
        addresses wrap to 32 bits. Run until a trap, which leaves memory and registers as the
        instruction found them. Then print each register that is not 0, in order, as `x5=-7`
        (signed decimal) and a newline. Leave the address, unsigned, of the instruction that could
        not be fetched or completed, and the cause:
        1 halt; 2 illegal instruction (any that is not listed; this is checked first); 3 misaligned
        (a load or store at an address that is no multiple of its size, or a jump or taken branch to
        one that is no multiple of 4); 4 a fetch, load or store outside memory (checked after
        alignment); 5 200 instructions have been completed (checked before the next fetch).

        Fields, by bits: opcode 6-0, rd 11-7, f3 14-12, rs1 19-15, rs2 24-20, f7 31-25. a and b are
        the values of registers rs1 and rs2 before the instruction. An immediate is made of these
        bits, highest first, and is sign-extended: I is 31-20; S is 31-25, 11-7; B is 31, 7, 30-25,
        11-8 and a zero; J is 31, 19-12, 20, 30-21 and a zero; U is 31-12 and twelve zeros.
        Unless it jumps, an instruction adds 4 to pc. Opcodes, in hexadecimal:
        - 37: rd = U. 17: rd = pc + U.
        - 6F: jump to pc + J. 67 with f3=0: jump to a + I with bit 0 cleared. Both set rd to the
          address after their own.
        - 63: jump to pc + B if, by f3: 0 a = b, 1 a <> b, 4 a < b, 5 a >= b (signed), 6 a < b,
          7 a >= b (unsigned).
        - 03: load rd from a + I, by f3: 0 a signed byte, 1 two bytes signed, 2 four bytes, 4 an
          unsigned byte, 5 two bytes unsigned.
        - 23: store the low 1, 2 or 4 bytes of b (f3 = 0, 1, 2) at a + S. Code may be overwritten.
        - 33 with f7=0: rd is, by f3: 0 a + b, 1 a shifted left, 2 a < b signed, 3 a < b unsigned
          (both 1 or 0), 4 xor, 5 a shifted right with zeros, 6 or, 7 and. With f7=32 (decimal):
          0 a - b, 5 a shifted right with its sign. Shifts are by the low five bits of b.
        - 33 with f7=1: 0 the low half of a * b; 1, 2, 3 the high half of the 64-bit product, with
          both signed, only a signed, neither signed; 4, 5 a / b signed, unsigned; 6, 7 the
          remainder signed, unsigned. Division rounds towards zero. Dividing by 0 gives a quotient
          of all ones and the remainder a.
        - 13: as 33 with f7=0, but b is I, wrapped to 32 bits. Only for f3=1 and f3=5 does f7
          matter: it must be 0, or with f3=5 it may be 32, to shift with the sign.
        - The whole word 00000073 traps with the cause halt.
    """,
    examples=[
        [_i(0, 1, 0, -7), _i(0, 2, 0, 6), _r(1, 0, 3, 1, 2), _HALT],
        [
            _i(0, 1, 0, 3),
            _r(0, 0, 2, 2, 1),
            _i(0, 1, 1, -1),
            _branch(1, 1, 0, -8),
            _i(2, 3, 0, 2, 3),
        ],
    ],
    edges=[
        [],
        [_i(0, 31, 31, 1), _branch(0, 0, 0, -4)],
        [_i(0, 1, 0, -7), *(_r(1, f3, 8 + f3, 1, 0) for f3 in range(8)), 0x100073],
        [0x800000B7, _i(0, 2, 0, -1), *(_r(1, f3, 8 + f3, 1, 2) for f3 in range(8)), _HALT],
        [_i(0, 1, 0, -7), _i(0, 2, 0, 34), *(_r(f // 8, f % 8, 8 + f, 1, 2) for f in range(16))],
        [_i(0, 1, 0, -7), _i(3, 2, 1, -1), _i(2, 3, 1, -7), _i(3, 4, 1, -7), _i(1, 5, 1, 1025)],
        [_i(0, 1, 0, 13), _i(0, 1, 1, 0, 0x67), 0, _i(0, 2, 0, 6, 0x67)],
        [_branch(1, 0, 0, 2), _branch(0, 0, 0, 2052)],
        [_branch(5, 0, 0, -4096)],
        [_branch(2, 0, 0, 8)],
        [0x801FF0EF],
        [_i(0, 1, 0, -2), _store(1, 0, 1, 1022), _i(1, 2, 0, 1022, 3), _i(0, 3, 0, 1024, 3)],
        [_i(0, 1, 0, _HALT), _store(2, 0, 1, 8), 0],
        [_i(2, 0, 0, 1025, 3)],
        [_store(0, 0, 0, -1)],
        [_store(3, 0, 0, 1)],
        [_i(3, 1, 0, 0, 3)],
        [_i(6, 1, 0, 0, 3)],
        [_i(5, 1, 0, 32)],
        *pinned(_program, 123, 125, 191, 195),
    ],
    inputs=_program,
    limits=RowLimits(steps=6_000_000),
    faults=Faults(
        {
            ">r s>d r> sm/rem": ">r s>d r> fm/mod",
            "continue-at pc 4 + rd!": "pc 4 + rd!  continue-at",
            "rs1 i-immediate low32": "rs1 i-immediate",
            "over + ram-size >": "over + ram-size >=",
            "2 of swap signed *": "2 of signed *",
        },
        [_i(0, 1, 0, -7), _i(0, 2, 0, 2), _r(1, 4, 3, 1, 2), _HALT],
        'prints "x1=-7\\nx2=2\\nx3=-4\\n" and leaves 12 1',
    ),
    change=Change(
        "atomic",
        5,
        """
        Add opcode 2F with f3=2, which works on the four bytes at address a. Bits 31-27 (in decimal
        below) choose what it does, and bits 26-25 are ignored. The address is checked as for a
        load, even if nothing will be stored.
        - 2 (rs2 is ignored): load rd, and reserve that address in place of any other.
        - 3: if that address is reserved, store b and set rd to 0; otherwise just set rd to 1.
          Either way nothing is reserved afterwards.
        - Load the old value into rd, and store: 0 old + b, 1 b, 4 xor, 8 or, 12 and, 16 the lesser
          and 20 the greater (signed), 24 the lesser and 28 the greater (unsigned).
        Any store of any size into a reserved word cancels the reservation. At first there is none.
        """,
        {
            "0 value instruction": "0 value instruction\n-1 value reserved",
            "loop drop ;": "loop drop\naddress -4 and reserved = if -1 to reserved then ;",
            ": carry-out ( -- )": """
                : combined ( old u kind -- n )
                  case
                    0 of + endof
                    1 of nip endof
                    4 of xor endof
                    8 of or endof
                    12 of and endof
                    16 of both-signed min endof
                    20 of both-signed max endof
                    24 of min endof
                    28 of max endof
                  endcase ;
                : atomic-operation ( -- )
                  27 5 bits { kind }
                  kind 4 < kind 3 and 0= or funct3 2 = and legal
                  rs1 4 read-ram kind case
                    2 of rs1 to reserved endof
                    3 of drop rs1 reserved = if rs2 rs1 4 write-ram 0 else 1 then
                      -1 to reserved endof
                    over rs2 kind combined rs1 4 write-ram
                  endcase rd! ;
                : carry-out ( -- )""",
            "$03 of": "$2f of atomic-operation endof\n$03 of",
            "0 to pc ;": "0 to pc  -1 to reserved ;",
        },
        [
            [_i(0, 1, 0, 64), _atomic(0, 2, 1, 1), _atomic(0, 3, 1, 1), _HALT],
            [_atomic(3, 2, 0, 0), _atomic(2, 1, 0, 0), _store(0, 0, 0, 3), _atomic(3, 3, 0, 0)],
            [_atomic(2, 1, 0, 0), _store(0, 0, 0, 64), _atomic(3, 1, 0, 0), _atomic(3, 2, 0, 0)],
            [_i(0, 1, 0, 64), _atomic(2, 2, 1, 0), _atomic(3, 3, 0, 0), _atomic(3, 4, 1, 0)],
            [_i(0, 1, 0, 2), _atomic(3, 2, 1, 0)],
            [_i(0, 1, 0, 2), _atomic(5, 2, 1, 0)],
            [_r(0, 3, 1, 0, 0, 0x2F)],
            *pinned(_with_atomic, 126),
        ],
        inputs=_with_atomic,
    ),
)
def run_riscv(change: str, program: list[int]) -> Prints:
    machine = _Machine(program, atomics=bool(change))
    cause = _TIMED_OUT
    try:
        for _ in range(200):
            machine.step()
    except _TrapError as trap:
        cause = trap.args[0]
    shown = "".join(f"x{i}={value}\n" for i, value in enumerate(machine.x) if value)
    return Prints(shown, machine.pc, cause)


class _TrapError(Exception):
    pass


def _operations(a: int, b: int) -> dict[int, dict[int, int]]:
    """Every result, by f7 and f3."""
    ua, ub, by = a % 2**32, b % 2**32, b % 32
    q, uq = (int(Fraction(a, b)), ua // ub) if b else (-1, -1)
    plain = [a + b, a << by, a < b, ua < ub, a ^ b, ua >> by, a | b, a & b]
    products = [a * b, a * b >> 32, a * ub >> 32, ua * ub >> 32, q, uq, a - q * b, ua - uq * ub]
    return {0: dict(enumerate(plain)), 1: dict(enumerate(products)), 32: {0: a - b, 5: a >> by}}


class _Machine:
    def __init__(self, program: list[int], atomics: bool) -> None:
        self.ram = bytearray(b"".join(w.to_bytes(4, "little") for w in program).ljust(1024, b"\0"))
        self.x, self.pc, self.atomics = [0] * 32, 0, atomics
        self.reserved = range(0)

    def load(self, address: int, size: int, signed: bool = True) -> int:
        address %= 2**32
        if address % size or address >= 1024:
            raise _TrapError(_MISALIGNED if address % size else _OUT_OF_RANGE)
        return int.from_bytes(self.ram[address : address + size], "little", signed=signed)

    def store(self, address: int, size: int, value: int) -> None:
        self.load(address, size)
        address %= 2**32
        self.ram[address : address + size] = (value % 256**size).to_bytes(size, "little")
        if address in self.reserved:
            self.reserved = range(0)

    def atomic(self, kind: int, address: int, b: int) -> int:
        old = self.load(address, 4)
        if kind == 2:
            self.reserved = range(address, address + 4)
        elif kind == 3:
            held, self.reserved = address in self.reserved, range(0)
            self.store(address, 4, b if held else old)
            return not held
        else:
            ordered = [*sorted([old, b]), *sorted([old, b], key=lambda n: n % 2**32)]
            new = b if kind == 1 else [old + b, old ^ b, old | b, old & b, *ordered][kind // 4]
            self.store(address, 4, new)
        return old

    def step(self) -> None:
        word = self.load(self.pc, 4, signed=False)
        s = f"{word:032b}"
        fields = s[:7], s[7:12], s[12:17], s[17:20], s[20:25], s[25:]
        f7, rs2, rs1, f3, rd, opcode = (int(field, 2) for field in fields)
        a, b, target = self.x[rs1], self.x[rs2], self.pc + 4

        def immediate(digits: str) -> int:
            return int(digits, 2) - (int(digits[0]) << len(digits))

        i = immediate(s[:12])
        match opcode:
            case 0x37 | 0x17:
                result = immediate(s[:20] + "0" * 12) + self.pc * (opcode == 0x17)
            case 0x6F:
                result = target
                target = self.pc + immediate(s[0] + s[12:20] + s[11] + s[1:11] + "0")
            case 0x67 if f3 == 0:
                result, target = target, (a + i) & ~1
            case 0x63 if f3 not in (2, 3):
                result = rd = 0
                if {0: a == b, 2: a < b, 3: a % 2**32 < b % 2**32}[f3 // 2] != f3 % 2:
                    target = self.pc + immediate(s[0] + s[24] + s[1:7] + s[20:24] + "0")
            case 0x03 if f3 in (0, 1, 2, 4, 5):
                result = self.load(a + i, 2 ** (f3 % 4), signed=f3 < 4)
            case 0x23 if f3 < 3:
                self.store(a + immediate(s[:7] + s[20:25]), 2**f3, b)
                result = rd = 0
            case 0x33 if f3 in (results := _operations(a, b).get(f7, {})):
                result = results[f3]
            case 0x13 if f3 not in (1, 5) or f7 == 0 or (f3, f7) == (5, 32):
                result = _operations(a, i)[f7 if f3 == 5 else 0][f3]
            case 0x2F if self.atomics and f3 == 2 and f7 // 4 in (1, 2, 3, *range(0, 32, 4)):
                result = self.atomic(f7 // 4, a, b)
            case _:
                raise _TrapError(_HALTED if word == _HALT else _ILLEGAL)
        if target % 4:
            raise _TrapError(_MISALIGNED)
        self.x[rd] = c_int32(result).value if rd else 0
        self.pc = target % 2**32
