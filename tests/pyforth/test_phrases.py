"""A phrase must do just what its instructions do one by one."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyforth import Forth, Limits
from pyforth.jit import phrases
from pyforth.outer.registry import BY_NAME
from pyforth.vm import instructions as ops
from pyforth.vm.op import Op
from tests.pyforth.hot_programs import PRELUDE, PROGRAMS
from tests.pyforth.test_tiers import EXAMPLES

BOOK = [line.split() for line in phrases.BOOK.read_text().splitlines()[1:]]
ENDINGS = [ops.EXIT, ops.CALL, *(op for op in vars(ops).values() if isinstance(op, Op) and op.when)]
NUMBERS = [0, 1, 2, 3, 8, -1, 64, 97, 255, 2**63 - 1, -(2**63), 2**62 + 5]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(phrases, "_PATIENCE", 0)


def instruction(name, known, numbers, r):
    if name in ("@local", "!local"):
        return (ops.local_fetch if name == "@local" else ops.local_store)("L", r.randrange(4)), None
    if name[1:6] == "local":
        return (ops.local_fetch if name[0] == "@" else ops.local_store)("G", int(name[6:])), None
    if name == "lp+":
        return ops.locals_drop(r.choice("LLG"), r.randint(1, 3)), None
    op = known[name]
    operands = [1.5 if op is ops.FLOAT_LITERAL else r.choice(numbers) for _ in op.operands]
    return op, operands[0] if len(operands) == 1 else tuple(operands) or None


def trial(names, known, seed, fused):
    """Run the sequence and some ending on stacks that may be too short or too full."""
    r, forth = random.Random(seed), Forth(jit=False)
    forth.run(": other 77 ; create b 99 , 98 , 300 allot : t [")
    vm, dictionary = forth._vm, forth._vm.dictionary
    places = [dictionary.find(b"b").operand, forth.store(b"some text on the heap, 0123456789")]
    numbers = NUMBERS + places * 5
    start = dictionary.here
    for name in names:
        dictionary.emit(*instruction(name, known, numbers, r))
    dictionary.emit(r.choice(ENDINGS), dictionary.find(b"other").operand)
    forth.run("] ;")
    if fused:
        phrases.fuse(vm, sorted(dictionary.code))
    results = []
    for _ in range(6):
        twin = forth.fork(Limits(steps=r.choice([30, 30, 30, r.randint(1, 8)])))
        machine = twin._vm
        machine.stack_room = r.choice([99, 99, 99, 9])
        for stack in (machine.s, machine.r, machine.l):
            stack += r.choices(numbers, k=r.choice([8, 8, 8, 2]))
        machine.f, machine.g = [0.5, -2.0, 3.0, 7.25], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
        stacks = machine.r, machine.l, machine.g
        result = twin.execute(twin.find("t"))
        results.append(repr((result, stacks, machine.data, machine.heap)))
    return results, start in dictionary.phrases


def test_every_phrase_of_the_book_agrees_with_the_first_tier():
    Forth().run("1e f. [defined] utime")
    known = {w.op.name: w.op for w in BY_NAME.values() if w.op.is_template}
    known |= {op.name: op for op in vars(ops).values() if isinstance(op, Op) and op.is_template}
    fused = 0
    for seed, names in enumerate(BOOK):
        found, was_fused = trial(names, known, seed, True)
        assert found == trial(names, known, seed, False)[0], names
        fused += was_fused
    assert fused > 0.98 * len(BOOK)


def forked(setup, jit, **limits):
    forth = Forth(limits=Limits(**limits), jit=jit)
    for text in setup:
        forth.run(text)
    return [forth.fork() for _ in range(4)][-1]


@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(PROGRAMS, st.integers(1500, 9000))
def test_a_fork_with_phrases_agrees_with_the_first_tier(program, steps):
    first, second = (forked([PRELUDE, program], jit, steps=steps) for jit in (False, True))
    assert second._vm.dictionary.phrases or second._vm.memory.stacks
    for text in ["' abs is d 1 2 3 4 5 1e 2e main", "1 2 1e main"]:
        assert repr(second.run(text)) == repr(first.run(text))
    assert second._vm.data == first._vm.data


@pytest.mark.parametrize(
    ("setup", "later", "stack"),
    [
        ("marker m : t 1 + ;", "m marker m : t 2 * ; 5 t", [10]),
        (": t 1 + ; : u 2 * ;", "' u ' t replace-word 5 t", [10]),
        (": t dup 0= if 1 +", "then 3 + ; 5 t", [8]),
        (": t 65 over 8 type ;", "sp@ 16 - t nip", [65]),
    ],
)
def test_phrases_go_when_their_code_changes_or_the_stacks_get_addresses(setup, later, stack):
    first, second = (forked([setup], jit) for jit in (False, True))
    assert second._vm.dictionary.phrases
    result = second.run(later)
    assert result == first.run(later) and result.stack == stack


def test_a_fork_that_defines_words_keeps_its_phrases():
    forth = forked([": t 1 + ;"], True)
    assert forth.run(": u if t then ; immediate 4 1 u").stack == [5]
    assert forth._vm.dictionary.phrases
