"""Every template gives the same in both tiers, whatever the compiler knows of its inputs."""

import os
import random

import pytest

from pyforth import DIALECTS, Forth, Limits
from pyforth.image import builtins
from pyforth.jit import source
from pyforth.jit.graph import Explorer
from pyforth.jit.profile import Profile
from pyforth.vm.dictionary import FORTH

ROUNDS = int(os.environ.get("PYFORTH_EXAMPLES", "0")) // 50 or 1
EDGES = [0, 1, -1, 2, 3, 8, 63, 64, 97, 255, 256, -200, 2**32, 2**62, 2**63 - 1, -(2**63)]
SETUP = (
    'variable v create text 64 allot s" ab, ba  " text swap move 40 allocate throw constant heap'
)
# Each makes a cell of which something else is known: its value, its range, or that it is unwrapped.
INPUTS = [
    *["{n}", "{n}", "text", "text 2 +", "heap", "5", "v @", "v @ 1+", "v @ 1-", "v @ {n} +"],
    *["v @ {n} *", "v @ 15 and", "v @ 0<", "v @ 7 and text +", "text c@", "v @ invert", "dup"],
]
USES = [
    "",
    "1+",
    "1-",
    "dup 1+ swap 0<",
    "dup *",
    "negate",
    "255 and",
    "dup 9 < if 1+ else 1- then",
]


def compile_word(forth, name):
    vm, explorer = forth._vm, Explorer(Profile())
    explorer.prepare(vm, 10**6)
    address = vm.dictionary.find(name).operand
    if function := explorer.function(vm, address):
        for each in function.family({}):
            source.build_function(vm, each)
        plain = vm.dictionary.instruction_at(address)[0].run
        vm.dictionary.install(address, source.build_entrance(function, plain))
    return bool(function)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_templates_agree(dialect):
    chance, parent, compiled = random.Random(dialect), Forth(dialect, Limits(steps=5000)), []
    assert parent.run(SETUP).ok
    words = {word.op: name for name, word in builtins(dialect).lists[FORTH].items()}
    for op, name in [(op, name) for op, name in words.items() if op.is_template] * ROUNDS:
        taken = op.template.inputs
        cells = [chance.choice(INPUTS).format(n=chance.choice(EDGES)) for _ in taken.get("s", ())]
        reals = [chance.choice(["0e", "-1.5e", "1e308", "v @ s>f"]) for _ in taken.get("f", ())]
        program = f": t 7 {' '.join(cells + reals)} {name.decode()} {chance.choice(USES)} ;"
        plain = parent.fork()
        assert plain.run(program).ok, program
        fast = plain.fork()
        compiled.append(compile_word(fast, b"t"))
        for number in chance.sample(EDGES, 2) + EDGES[-2:]:
            results = [
                (repr(forth.run(f"{number} v ! t")), forth._vm.data, forth._vm.heap)
                for forth in (plain.fork(), fast.fork())
            ]
            assert results[0] == results[1], (program, number)
    assert sum(compiled) > 0.85 * len(compiled)
