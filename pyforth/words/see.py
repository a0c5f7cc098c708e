"""The decompiler."""

from collections.abc import Iterator
from typing import Any

from pyforth.outer.registry import WordSet
from pyforth.vm import instructions
from pyforth.vm.dictionary import Word
from pyforth.vm.instructions import BRANCH, BRANCH_IF_ZERO, EXIT, LITERAL, TWO_LITERALS
from pyforth.vm.machine import Machine
from pyforth.vm.op import Op
from pyforth.words.float_output import as_literal
from pyforth.words.output import digits

words = WordSet("tools")

_Listing = dict[int, tuple[Op, Any, int]]
_LOOP_ENDS = (instructions.LOOP, instructions.PLUS_LOOP, instructions.MINUS_LOOP, instructions.NEXT)
_LOOP_STARTS = {"(do)", "(?do)", "(+do)", "(-do)", "(u+do)", "(u-do)", "(-[do)", "(u-[do)", "(for)"}
_INDENT = 7


def _listing(vm: Machine, address: int) -> _Listing:
    """The instructions from here to the return that no branch passes."""
    listing: _Listing = {}
    furthest = address
    while address in vm.dictionary.code and address not in listing:
        vm.charge(8)
        op, operand, following = listing[address] = vm.dictionary.instruction_at(address)
        if op.when:
            furthest = max(furthest, operand)
        if op is EXIT and address >= furthest:
            break
        address = following
    return listing


def _number(vm: Machine, cell: int) -> bytes:
    return b"#%d" % cell if vm.dialect.see_marks_decimal else digits(cell, vm.base)


def _spelling(vm: Machine, op: Op, operand: Any, address: int) -> bytes:
    if op is TWO_LITERALS and operand[0] == address + op.size:
        return b's" %s"' % vm.read(*operand)
    if op is not LITERAL or operand > 2**24:
        known = (*reversed(vm.dictionary.words.values()), *vm.dictionary.builtins.by_token.values())
        vm.charge(len(vm.dictionary.words) + vm.dialect.builtins_searched >> 3)
        for word in known:
            if (
                word.op is op
                and word.operand == operand
                and word.name
                and op.is_template <= bool(op.operands)
            ):
                return b"EXIT" if op is EXIT else word.name
    if op is LITERAL:
        return _number(vm, operand)
    if op is TWO_LITERALS:
        return b" ".join(_number(vm, cell) for cell in operand)
    if op is instructions.FLOAT_LITERAL:
        return as_literal(vm, operand)
    if op is instructions.APPLY and isinstance(operand[1], Word):
        return b"postpone " + operand[1].name
    return op.name.encode()


def _lines(vm: Machine, listing: _Listing) -> Iterator[tuple[int, bytes]]:
    """Each word with how it nests: 1 opens, 0 continues, -1 closes, 2 is a plain word."""
    jumps = {a: to for a, (op, to, _) in listing.items() if op in (BRANCH, BRANCH_IF_ZERO)}
    after = {a: listing[a][2] for a in jumps}
    begins = [to for a, to in jumps.items() if to <= a]
    vm.charge(len(listing) * len(jumps) >> 2)
    joined = {a for a in jumps if listing[a][0] is BRANCH}
    # A forward branch that leads just past a jump is closed by that jump's else or repeat.
    closers = {a: b for a in jumps if a not in joined for b in joined if jumps[a] == after[b] > a}
    thens = [to for a, to in jumps.items() if to > a and a not in closers]
    previous = None
    for address, (op, operand, _) in listing.items():
        yield from [(-1, b"THEN ")] * thens.count(address)
        yield from [(1, b"BEGIN")] * begins.count(address)
        if address in jumps:
            paired = address in closers.values()
            if op is BRANCH and operand <= address:
                yield -1, b"REPEAT " if paired else b"AGAIN "
            elif op is BRANCH:
                yield (0, b"ELSE") if paired else (1, b"AHEAD")
            elif operand <= address:
                yield -1, b"UNTIL "
            else:
                looping = address in closers and jumps[closers[address]] <= address
                yield (0, b"WHILE") if looping else (1, b"IF")
        elif op.name in _LOOP_STARTS or op in _LOOP_ENDS:
            name = op.name.strip("()").encode()
            name = name if vm.dialect.see_lower_case_loops else name.upper()
            yield (-1, name + b"\n") if op in _LOOP_ENDS else (1, name)
        elif not (op.name == "unloop" and previous in _LOOP_ENDS) and address != max(listing):
            yield 2, _spelling(vm, op, operand, address) + b" "
        previous = op


def _print_code(vm: Machine, address: int) -> None:
    depth, fresh, closed = 0, True, False
    for nesting, text in _lines(vm, _listing(vm, address)):
        depth = max(depth - (nesting < 1), 0)
        if fresh or closed or nesting != 2:
            vm.print(b"\n" + b" " * (2 + _INDENT * depth))
        fresh, closed = text.endswith(b"\n"), nesting == -1
        vm.print(text.ljust(_INDENT) if nesting in (0, 1) else text.rstrip(b"\n"))
        depth += nesting in (0, 1)
    vm.print(b"\n  ;" if fresh else b";")


@words.word("xt-see", "( xt -- )")
def xt_see(vm: Machine) -> None:
    """Decompile the word with this execution token."""
    _see(vm, vm.dictionary.word_at(vm.pop()))


@words.word("see", '( "name" -- )')
def see(vm: Machine) -> None:
    """Decompile a word: print its definition."""
    _see(vm, vm.parse_word())


def _see(vm: Machine, word: Word) -> None:
    if word.kind == ":":
        vm.print(b"\n: %s  " % word.name if word.name else b"\nnoname : ")
        _print_code(vm, word.operand)
    elif word.kind == "does":
        vm.print(b"\ncreate %s  \nDOES> " % word.name)
        _print_code(vm, word.operand[1])
    elif word.kind in ("constant", "value"):
        content = digits(vm.memory.fetch(word.operand), vm.base)
        vm.print(b"\n%s %s %s  \n" % (content, word.kind.title().encode(), word.name))
    elif word.nt in vm.dictionary.words:
        kind = "variable" if word.kind == "create" else word.kind
        vm.print(b"\n%s %s  \n" % (kind.capitalize().encode(), word.name))
    else:
        vm.print(b"\nCode %s  \nend-code\n" % word.name)
    if word.immediate:
        vm.print(b" immediate")
