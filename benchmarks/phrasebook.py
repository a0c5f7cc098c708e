"""Write pyforth/jit/phrases.txt: `python -m benchmarks.phrasebook`.

It counts sequences of instructions in the catalogue's references and in the saved blind attempts.
The tasks that the benchmarks time are left out, so that they are programs which it has not seen.
"""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.scripts import sample, whole_programs
from conformance.verdicts import ATTEMPTS, known_programs, references
from forth_env.tasks import Selection, load_tasks
from pyforth import Forth
from pyforth.jit.phrases import BOOK, generalized
from pyforth.jit.stencils import can_be_phrase, is_ending
from pyforth.vm.op import Op

LONGEST = 6
FEWEST_TASKS = 2


def _sequences(source: str) -> Iterator[tuple[Op, ...]]:
    forth = Forth(jit=False)
    forth.run(source)
    code = forth._vm.dictionary.code
    labels = {operand for _, operand, _, op in code.values() if op.when}
    for ip in code:
        ops: tuple[Op, ...] = ()
        while ip in code and len(ops) < LONGEST and not (ops and ip in labels):
            _, operand, ip, op = code[ip]
            op = generalized(op, operand)[0]
            if is_ending(op) or not can_be_phrase((*ops, op)):
                break
            ops += (op,)
            yield ops


def main() -> None:
    tasks = list(load_tasks(Selection(suite="core-1")))
    timed = {row.id for row in (*sample(), *whole_programs())}
    users: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for program in (*references(tasks), *known_programs(tasks, [ATTEMPTS])):
        if program.task.id not in timed:
            for ops in _sequences(program.code):
                users[tuple(op.name for op in ops)].add(program.task.id)
    common = {names for names, ids in users.items() if len(ids) >= FEWEST_TASKS}
    lines = sorted(map(" ".join, common - {names[:-1] for names in common}))
    BOOK.write_text("\n".join(["\\ Written by `python -m benchmarks.phrasebook`.", *lines, ""]))


if __name__ == "__main__":
    main()
