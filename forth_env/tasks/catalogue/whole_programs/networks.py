"""Sets of IP addresses, against Python's `ipaddress`."""

import ipaddress
from typing import Any

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_Network = Any
"""Of either version. The library's types keep the two apart, and so do the lists here."""
_TOP = ":".join(["ffff"] * 8)


def _written(r: Draw, n: int, bits: int) -> str:
    if bits == 32:
        return str(ipaddress.IPv4Address(n))
    groups = [
        f"{n >> shift & 0xFFFF:{r.choice(['x', 'x', '04X'])}}" for shift in range(112, -1, -16)
    ]
    if r.chance(0.2):
        groups[6:] = [_written(r, n % 2**32, 32)]
    start = end = r.between(0, 7)
    while end < len(groups) and not groups[end].strip("0"):
        end += 1
    return (
        ":".join(groups)
        if start == end
        else f"{':'.join(groups[:start])}::{':'.join(groups[end:])}"
    )


def _commands(r: Draw, signs: str = "++--?") -> str:
    bits = r.choice([32, 128])
    shift = r.choice([0, 0, 5, 13, bits - 6, bits // 2 - 3])
    base = sum(r.choice([0, 0, 1, r.between(0, 0xFFF0)]) << at for at in range(0, bits, 16))
    base = base >> (shift + 6) << (shift + 6)
    lines = []
    for sign in "+" + r.text(2, 5, signs):
        low, high = sorted(r.cells(2, 2, 0, 63))
        hosts = r.between(0, 6)
        if sign == "@":
            block = f"{4 if bits == 32 else 6} {bits - shift - hosts // 2}"
        elif r.chance(0.5):
            ends = base + (low << shift), base + (high + 1 << shift) - 1
            block = "-".join(_written(r, end, bits) for end in ends)
        else:
            mask = 2 ** (hosts + shift) - 1
            masks = [_written(r, m, 32) for m in (mask, 2**32 - 1 - mask)] if bits == 32 else []
            prefix = r.choice([*masks, *[str(bits - hosts - shift)] * 2])
            block = f"{_written(r, base + (low << shift) & ~mask, bits)}/{prefix}"
        lines.append(f"{sign} {block}")
    return "\n".join(lines)


def _block(text: str) -> list[_Network]:
    if "-" not in text:
        return [ipaddress.ip_network(text)]
    return list(ipaddress.summarize_address_range(*map(ipaddress.ip_address, text.split("-"))))


def _without(held: list[_Network], block: list[_Network]) -> list[_Network]:
    for gone in block:
        held = [
            part
            for each in held
            if not each.subnet_of(gone)
            for part in (each.address_exclude(gone) if each.overlaps(gone) else [each])
        ]
    return held


def _shown(network: _Network) -> str:
    first = network.network_address
    if getattr(first, "ipv4_mapped", None):
        # Only some versions of Python print these with dots.
        return f"::ffff:{int(first) >> 16 & 0xFFFF:x}:{int(first) & 0xFFFF:x}/{network.prefixlen}"
    return str(network)


def _each(sign: str, blocks: str) -> str:
    return "\n".join(f"{sign} {block}" for block in blocks.split())


@task(
    "address-set",
    tier=5,
    description="""
        ( addr u -- ) Keep a set of IPv4 and IPv6 addresses, empty at first. The text is up to 40
        lines, parted by line feeds. Each is `+`, `-` or `?`, a space, and a block of up to 100
        characters from letters, digits and `.:/-`. `+` adds the block to the set, `-` removes it,
        and `?` prints `all`, `some` or `none` for how much of it is in the set. A line whose block
        is not as below only prints `invalid`. At the end, print the set as the fewest networks that
        make it up, each as `address/length`: IPv4 first, and each version in ascending order. Every
        line printed ends with a line feed.

        An IPv4 address (32 bits) is four decimal numbers from 0 to 255, without leading zeros,
        parted by `.`. An IPv6 address (128 bits) is eight groups of 1 to 4 hexadecimal digits of
        either case, parted by `:`. The last two groups may be written as an IPv4 address. Once,
        `::` may stand for one or more groups of zero, with the colons beside them. The two versions
        never overlap. A block is an address; or `first-last`, two addresses of one version with
        first <= last, both included; or a network `address/length`, which is all addresses that
        share the first `length` bits. The length is decimal digits, perhaps with leading zeros, at
        most the address's bits, and the address's other bits must be 0. For IPv4 the length may
        instead be written as an address: one whose bits are `length` ones and then zeros, or, if it
        is not of that form, `length` zeros and then ones.

        Print IPv6 groups in lower case without leading zeros, never with dots, and with `::` for
        the longest run of two or more zero groups, the first of equally long ones.
    """,
    examples=[
        "+ 10.0.0.0/24\n- 10.0.0.0-10.0.0.95\n? 10.0.0.64/255.255.255.192\n+ 10.0.0.1/8",
        "+ 2001:DB8:0:0:1::/80\n+ ::1.2.3.4\n? 1.2.3.4",
    ],
    edges=[
        "",
        _each("+", "1.2.3 1.2.3.4.5 1.2.3.256 01.2.3.4 1..2.3 1.2.3.a 1.2.3. 0.0.0.00 255.0.0.10"),
        _each("+", ": ::: 1::2::3 :1::2 1::2: 12345:: g:: 1.2.3.4:: ::1.2.3 ::1.2.3.4:5 1:2 ::fF"),
        _each("+", "1:2:3:4:5:6:7 1:2:3:4:5:6:7:8:9 1:2:3:4::5:6:7:8 1:2:3:4:5:6:7:1.2.3.4"),
        _each("+", "1:2:3:4:5:6:7:: ::2:3:4:5:6:7:8 1:2:3:4:5::1.2.3.4 1:2:3:4:5:6::1.2.3.4"),
        _each("+", "0:0:1:0:0:1:0:0 1:0:0:1:0:0:0:1 1:0:1:10:f:100:0:0 ::ffff:1.2.3.4 ::"),
        _each("+", "1.0.0.0/33 ::/129 1.0.0.0/ /8 1.0.0.0/8/8 1.0.0.0/a ::/255.0.0.0 1.0.0.0/008"),
        _each("+", "1.0.0.0/255.0.255.0 2.0.0.1/255.255.255.255 3.0.0.0/0.0.0.255 4.0.0.0/0.0.0.0"),
        _each("+", "1.0.0.2-1.0.0.1 1.0.0.1-::2 ::1-1.0.0.1 ::1- -::1 ::1-::2-::3 ::/127-::5"),
        _each(
            "+", "::: ::g 1.2.3.0: ::/0000128 ::/1128 ::1/127 1::/8 0:0:0:1::/63 8000::-::1 ::5-::5"
        ),
        f"+ ::/0\n? {_TOP}\n? ::/0\n+ 0.0.0.0/0.0.0.0\n+ ::\n+ {_TOP}",
        f"+ ::/0\n- 8000::-{_TOP}\n- ::/2\n? ::/0\n+ {_TOP}\n? 8000::/1",
        "+ 255.255.255.255\n+ 0.0.0.0\n? 0.0.0.1-255.255.255.254\n- 255.0.0.0/8\n- ::/0",
        "+ ::ffff:ffff:ffff:fffe-0:0:0:1::2\n+ ::8000:0:0:0/66\n? ::7fff:0:0:0-::8000:0:0:0",
        "+ 1.0.0.2\n+ 1.0.0.0\n+ 1.0.0.3\n? 1.0.0.0/30\n+ 1.0.0.1\n? 1.0.0.0/30\n? 1.0.0.3-1.0.0.4",
        *pinned(_commands, 19, 201),
    ],
    inputs=_commands,
    draws=20,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "limit one-more d0= if exit then": "limit d0= if exit then",
            "i zeros-from 2dup < if": "i zeros-from 2dup <= if",
            "n demand at group": "n 0>= demand\nat group",
            "2over 2over ud<= demand": "2over 2over d<= demand",
            "dup $ffffffff xor 0 contiguous? if": "dup 0 contiguous? 0= if",
        },
        "+ 0:0:1:2:3:4:0:0",
        'prints "0:0:1:2:3:4::/128\\n"',
    ),
    change=Change(
        "allocate",
        5,
        """
        Add two kinds of line. `& block` keeps, of the block's version, only the addresses in the
        block. `@ 4 n` and `@ 6 n`, where n is a valid length, hand out a network of that length and
        version. Of the networks that the set would be printed as, take the smallest that is large
        enough, the lowest of equals; print its first network of length n, and remove that from the
        set. If none is large enough, print `full`.
        """,
        {
            "command 2@ 2 /string read-block": """
                command 2@ drop c@ '@' = if command 2@ 2 /string hand-out exit then
                command 2@ 2 /string read-block
            """,
            "'?' of .overlap endof": "'?' of .overlap endof\n  '&' of keep-only endof",
        },
        [
            "+ 10.0.0.0-10.0.0.11\n@ 4 31\n@ 4 28\n& 10.0.0.4/30",
            "@ 6 0\n+ ::/0\n+ 1.2.3.4\n& ::/0\n@ 6 0\n@ 6 128\n& 1.2\n@ 4 32",
            "+ ::2-::d\n@ 6 127\n@ 6 128\n@ 6 128\n@ 6 126",
        ],
        inputs=lambda r: _commands(r, "+-&@@@"),
        adds=r"""
            : keep-only { d: first d: last -- }
              start-rebuilding
              family ranges ?do
                i range-first first ud-max i range-last last ud-min keep-range
              /range +loop commit ;

            variable wanted-bits
            variable best-bits
            2variable best-first

            : consider ( first host-bits -- )
              dup wanted-bits @ best-bits @ within
              if best-bits ! best-first 2! else drop 2drop then ;

            : hand-out ( addr u -- )
              over c@ '6' = if version-6 else version-4 then to family
              2 /string read-prefix { d: hosts }
              hosts ud-width wanted-bits !  129 best-bits !
              ['] consider each-network
              best-bits @ 129 = if ." full" cr exit then
              best-first 2@ wanted-bits @ .network
              best-first 2@ 2dup hosts ud-or remove-range ;
        """,
    ),
)
def address_set(change: str, text: str) -> Prints:
    sets: dict[int, list[_Network]] = {4: [], 6: []}
    lines = []
    for line in text.splitlines():
        sign, rest = line[0], line[2:]
        if sign == "@":
            version, length = map(int, rest.split())
            roomy = [each for each in sets[version] if each.prefixlen <= length]
            if not roomy:
                lines.append("full")
                continue
            best = max(roomy, key=lambda each: each.prefixlen)
            sign, rest = "-", _shown(next(best.subnets(new_prefix=length)))
            lines.append(rest)
        try:
            block = _block(rest)
        except (ValueError, TypeError):
            lines.append("invalid")
            continue
        held = sets[block[0].version]
        if sign == "?":
            touched = any(a.overlaps(b) for a in held for b in block)
            lines.append("none" if not touched else "some" if _without(block, held) else "all")
        elif sign == "+":
            held = held + block
        else:
            held = _without(held, block if sign == "-" else _without(held, block))
        sets[block[0].version] = list(ipaddress.collapse_addresses(held))
    return Prints("".join(f"{line}\n" for line in [*lines, *map(_shown, sets[4] + sets[6])]))
