"""The first tier: a handler for each template."""

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pyforth.vm import cells, errors
from pyforth.vm.memory import BUILT_IN, DATA_BASE, HEAP_BASE, NEAR_FENCE
from pyforth.vm.system import REGISTERS
from pyforth.vm.template import ACCESS, HELPERS, Handler, Template, helper, variables

if TYPE_CHECKING:
    from pyforth.vm.machine import Machine
    from pyforth.vm.op import Op

_UNDERFLOW = {
    "s": errors.STACK_UNDERFLOW,
    "r": errors.RETURN_UNDERFLOW,
    "f": errors.FLOAT_UNDERFLOW,
    "l": errors.INVALID_ADDRESS,
    "g": errors.INVALID_ADDRESS,
}
_OVERFLOW = {
    "s": errors.STACK_OVERFLOW,
    "r": errors.RETURN_OVERFLOW,
    "f": errors.FLOAT_OVERFLOW,
    "l": errors.INVALID_ADDRESS,
    "g": errors.INVALID_ADDRESS,
}
ROOM = {
    "s": "stack_room",
    "r": "return_room",
    "f": "stack_room",
    "l": "stack_room",
    "g": "stack_room",
}
"""The attribute of `Machine` that bounds each stack."""

_FORMATS = {letter: struct.Struct(f"<{letter}") for letter in "qdfBHhIi"}
HELPERS |= {f"get_{letter}": layout.unpack_from for letter, layout in _FORMATS.items()}
HELPERS |= {f"put_{letter}": layout.pack_into for letter, layout in _FORMATS.items()}


def _charge_for_window(vm: "Machine", address: int) -> None:
    """Windows take the host several times longer to reach than the dictionary and the heap."""
    if address >> 32 > 0:
        vm.charge(4)


@helper
def load_slowly(vm: "Machine", letter: str, address: int) -> Any:
    _charge_for_window(vm, address)
    if letter == "q" and address in REGISTERS:
        return REGISTERS[address][0](vm)
    layout = _FORMATS[letter]
    if address in BUILT_IN:
        return layout.unpack(bytes(layout.size))[0]
    return layout.unpack(vm.memory.read(cells.wrap(address), layout.size))[0]


@helper
def save_slowly(vm: "Machine", letter: str, address: int, value: Any) -> None:
    _charge_for_window(vm, address)
    if letter == "q" and address in REGISTERS:
        REGISTERS[address][1](vm, value)
    else:
        vm.memory.write(cells.wrap(address), _FORMATS[letter].pack(value))


def access(letter: str, buffer: str, offset: str, target: str | None, value: str | None) -> str:
    """A statement that loads `target` from, or saves `value` to, a place in a bytearray."""
    if letter == "B":
        return f"{target} = {buffer}[{offset}]" if target else f"{buffer}[{offset}] = {value}"
    if target:
        return f"{target}, = get_{letter}({buffer}, {offset})"
    return f"put_{letter}({buffer}, {offset}, {value})"


def fence_test(letter: str, offset: str, fences: str = "fences") -> str:
    """A statement that raises if a store at this offset in data space may reach a fence."""
    beyond = f" > {NEAR_FENCE}" if letter == "B" else ""
    return f"if {fences}[{offset}]{beyond}: throw({errors.INVALID_ADDRESS})"


def fast_access(
    letter: str, address: str, target: str | None, value: str | None, owner: str = ""
) -> list[str]:
    """Reach the dictionary's data or the heap. This raises if the bytes are anywhere else."""
    heap = access(letter, f"{owner}heap", f"{address} - {HEAP_BASE}", target, value)
    if target:
        data = [access(letter, f"{owner}data", f"{address} - {DATA_BASE}", target, value)]
    else:
        data = [
            f"offset_ = {address} - {DATA_BASE}",
            fence_test(letter, "offset_", f"{owner}memory.fences" if owner else "fences"),
            access(letter, f"{owner}data", "offset_", target, value),
        ]
    return [
        f"if {address} >= {DATA_BASE}:",
        *(f" {line}" for line in data),
        f"elif {address} >= {HEAP_BASE}: {heap}",
        f"else: throw({errors.INVALID_ADDRESS})",
    ]


def wrapping(name: str) -> str:
    signed = f"low_ - {2**64} if (low_ := {name} & {cells.MASK}) > {cells.MAX_INT} else low_"
    return f"if {name}.bit_length() > 63: {name} = {signed}"


def build_handler(op: "Op") -> Handler:
    lines = ["def run(vm, s_, operand_, next_):", *(f" {line}" for line in _body(op))]
    scope = {"__builtins__": {e.__name__: e for e in (Exception, IndexError)}, **HELPERS}
    exec("\n".join(lines), scope)
    handler: Handler = scope["run"]
    return handler


def _body(op: "Op") -> Iterator[str]:
    template = op.template
    if op.operands:
        yield f"{', '.join(op.operands)} = operand_"
    for stack in template.inputs:
        yield from _loads(template, stack)
    yield from template.prelude
    if template.cost:
        yield f"vm.charge({template.cost})"
    for line in template.lines:
        yield from _statement(line)
    if template.when:
        yield f"if {template.when}: next_ = operand_"
    yield from map(wrapping, template.unwrapped)
    for flag in sorted(template.flags):
        yield f"{flag} = -1 if {flag} else 0"
    for stack in template.inputs:
        yield from stack_stores(stack, template.inputs[stack], template.outputs[stack])
    yield "return next_"


def _loads(template: Template, stack: str) -> Iterator[str]:
    inputs, outputs = template.inputs[stack], template.outputs[stack]
    code = " ".join([*template.prelude, *template.lines, template.cost, template.when])
    needed = {*variables(code), *inputs[:1]}
    for other, names in template.outputs.items():
        before = template.inputs[other]
        needed.update(name for i, name in enumerate(names) if before[i : i + 1] != [name])
    if stack != "s":
        yield f"{stack}_ = vm.{stack}"
    if inputs:
        loads = (f"{n} = {stack}_[{i - len(inputs)}]" for i, n in enumerate(inputs) if n in needed)
        yield f"try: {'; '.join(loads)}"
        yield f"except IndexError: throw({_UNDERFLOW[stack]})"
    if (growth := len(outputs) - len(inputs)) > 0:
        depth = f"len({stack}_)" if growth == 1 else f"len({stack}_) + {growth - 1}"
        yield f"if {depth} >= vm.{ROOM[stack]}: throw({_OVERFLOW[stack]})"


def _statement(line: str) -> Iterator[str]:
    match = ACCESS.fullmatch(line)
    if not match:
        yield line
        return
    target, letter, address = match[1], match[2] or match[4], match[3] or match[5]
    yield f"address_ = {address}"
    yield "try:"
    yield from (f" {line}" for line in fast_access(letter, "address_", target, match[6], "vm."))
    if target:
        yield f"except Exception: {target} = load_slowly(vm, {letter!r}, address_)"
    else:
        yield f"except Exception: save_slowly(vm, {letter!r}, address_, {match[6]})"


def stack_stores(stack: str, inputs: list[str], outputs: list[str]) -> Iterator[str]:
    """Statements that put the outputs in the place of the inputs."""
    surplus = len(inputs) - len(outputs)
    if surplus > 2:
        yield f"del {stack}_[{-surplus}:]"
    else:
        yield from [f"{stack}_.pop()"] * surplus
    kept = min(len(inputs), len(outputs))
    for i in range(kept):
        if inputs[i] != outputs[i]:
            yield f"{stack}_[{i - kept}] = {outputs[i]}"
    for name in outputs[kept:]:
        yield f"{stack}_.append({name})"
