"""The text interpreter: read a name, then execute it, compile it, or take it as a literal."""

from pyforth.outer.recognizers import recognize
from pyforth.outer.variables import compile_local
from pyforth.vm import errors, warnings
from pyforth.vm.cells import wrap
from pyforth.vm.dictionary import NUMBER_LITERALS, Word
from pyforth.vm.errors import Interruption, Throw
from pyforth.vm.instructions import APPLY, LITERAL, PYTHON, RESUME, TWO_LITERALS, Routine
from pyforth.vm.machine import EMIT_STEPS, Machine, allowed
from pyforth.vm.source import KEYBOARD_ID, TOKEN, Source
from pyforth.vm.system import BASE, DPL, POSTPONING, STATE, TO_IN, get_cell, put_cell

_IN, _STATE, _BASE, _DPL = TO_IN.offset, STATE.offset, BASE.offset, DPL.offset
_LITERALS = (LITERAL, TWO_LITERALS)
_COMPILING_BYTE, _POSTPONING_BYTE = 0xFF, POSTPONING & 0xFF


def interpret(vm: Machine, to_the_end: bool = False) -> Routine:
    """Interpret the rest of the current line, or of the whole source.

    Most of a turn is spent here. So parsing, lookup and laying down an instruction are written out,
    and `>in` is brought up to date only when a word or an error could see it.
    """
    data, s, dictionary, source = vm.data, vm.s, vm.dictionary, vm.source
    next_token, code, trusted = TOKEN.match, dictionary.code, source.trusted
    fresh = True
    while True:
        if vm.interpreter and not trusted:
            yield from vm.interpreter(vm, to_the_end, fresh)
            return
        fresh = False
        start, end, state = source.start, source.end, data[_STATE]
        position = start + get_cell(data, _IN)[0]
        if not start <= position < end:
            if to_the_end and vm.refill():
                continue
            put_cell(data, _IN, end - start)
            return
        plain, postponing = state == _COMPILING_BYTE, state == _POSTPONING_BYTE
        visible = vm.compiler.visible if state else ()
        while True:
            match = next_token(source.buffer, position, end)
            assert match
            name = match[1]
            source.token = _, stop = match.span(1)
            vm.fuel = fuel = vm.fuel - 3 - (stop - position >> 4)
            if fuel < vm.alarm:
                vm.ring()
            position, folded, word = stop + (stop < end), name.lower(), None
            if folded in visible or not name:
                break
            for names, exact in dictionary.search:
                if word := names.get(name if exact else folded):
                    break
            if trusted:
                word = trusted.vet(folded, word, source)
            if word is None:
                if not (
                    name.isdigit()
                    and len(name) < 19
                    and get_cell(data, _BASE)[0] == 10
                    and NUMBER_LITERALS not in dictionary.banned
                    and not postponing
                ):
                    break
                op, operand = LITERAL, int(name)
                put_cell(data, _DPL, -1)
                if not state and not vm.tracer and len(s) < vm.stack_room:
                    s.append(operand)
                    if position == end:
                        name = b""
                        break
                    continue
                if not plain or dictionary.here >= dictionary.checkpoint:
                    put_cell(data, _IN, position - start)
                    _take_number(vm, name, compiling=bool(state))
                    name = b""
                    break
            elif plain:
                _, _, _, op, operand, kind, immediate, _, inline, compilation, _, caution = word
                if (
                    immediate
                    or inline
                    or compilation
                    or caution
                    or kind == "banned"
                    or dictionary.here >= dictionary.top
                ):
                    break
                if trusted:
                    vm.charge(EMIT_STEPS)
            else:
                break
            here = dictionary.here
            if here >= dictionary.checkpoint:
                dictionary.weigh()
            dictionary.here = following = here + op.size
            code[here] = (op.run, operand, following, op)
            if position == end:
                name = b""
                break
        put_cell(data, _IN, position - start)
        if not name:
            continue

        if postponing and name == b"[[":
            STATE.set(data, -1)
            continue
        if folded in visible:
            compile_local(vm, vm.compiler.visible[folded], postponed=postponing)
            continue
        if word is None:
            word = recognize(vm, name)
        if word.kind == "banned":
            allowed(word)
        if word.caution or (word.compile_only and not state):
            warnings.using(vm, word, compiled=bool(state))
            if plain and not trusted and word.caution and _is_simple(word):
                dictionary.emit(word.op, word.operand)
                continue
        if not state:
            if word.compile_only or vm.tracer:
                yield from _interpret_watched(vm, word, name)
                continue
        elif postponing:
            postpone(vm, word)
            continue
        elif not word.immediate:
            if word.compilation is None:
                vm.compile_word(word)
                continue
            word = word.compilation
        if word.op is PYTHON:
            word.operand(vm)
        elif (address := word.op.run(vm, s, word.operand, RESUME)) != RESUME:
            yield address


def _take_number(vm: Machine, digits: bytes, compiling: bool) -> None:
    if compiling:
        vm.dictionary.emit(LITERAL, int(digits))
    elif vm.tracer:
        vm.tracer.execute(vm, Word(digits, 0, 0, LITERAL, int(digits)), digits, RESUME)
    else:
        vm.push(int(digits))


def _is_simple(word: Word) -> bool:
    return not (word.immediate or word.inline or word.compilation)


def _interpret_watched(vm: Machine, word: Word, name: bytes) -> Routine:
    if word.compile_only and not vm.dialect.compile_only_warns:
        raise Throw(errors.COMPILE_ONLY)
    code, here = vm.dictionary.code, vm.dictionary.here
    if vm.tracer:
        address = vm.tracer.execute(vm, word, name, RESUME)
    else:
        address = word.op.run(vm, vm.s, word.operand, RESUME)
    if address != RESUME:
        yield address
    # gforth holds a literal back until other code follows it, and so does not notice it.
    if here < vm.dictionary.here and here in code and code[here][3] not in _LITERALS:
        warnings.outside_definition(vm)


def read_source(vm: Machine, source: Source) -> Routine:
    """Interpret a string, or a file to its end."""
    vm.enter_source(source)
    try:
        yield from interpret(vm, to_the_end=True)
        if vm.data[_STATE] and source.file and source.identity != KEYBOARD_ID:
            warnings.doubt(vm, "EOF reached while compiling")
    except Interruption as interruption:
        interruption.source = interruption.source or source
        raise
    finally:
        vm.leave_source(source)


def string_source(vm: Machine, address: int, size: int) -> Source:
    source = Source("*evaluated string*", -1)
    if size:
        source.buffer, source.start = vm.memory.locate(address, size % 2**64)
    source.address, source.end = wrap(address), source.start + size
    return source


def postpone(vm: Machine, word: Word) -> None:
    """Compile what the word does inside a definition."""
    if word.immediate:
        vm.compile_word(word)
    elif word.compilation:
        vm.compile_word(word.compilation)
    else:
        vm.dictionary.emit(APPLY, (Machine.compile_word, word))
