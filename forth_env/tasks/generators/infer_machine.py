"""Infer a state machine from labelled strings. Difficulty adds states and lengthens the strings.

The examples are a shuffled proof that no other machine with that many states fits them:

1. Each state has an anchor, a string that reaches it. For any two anchors, some ending is shown
   after both, with different labels. So a machine that fits reaches a different state with each
   anchor, and has no state left over.
2. A string that is shown with all the endings of one anchor can only reach that anchor's state,
   since it differs from each other anchor on one of them. This places the empty string.
3. It then places each move, as a route that is already known followed by one letter.
4. Each state's label is shown at the end of a known route.
"""

import itertools
from typing import NamedTuple

from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, definition, lines
from forth_env.tasks.row import Budget

CATEGORY = "conditionals"
WORD = "classify"
LIMIT = 20

_LETTERS = "ab"
_LABELS = 3
_LONGEST_TEST = 40


class _Machine(NamedTuple):
    """It starts in state 0."""

    moves: list[dict[str, int]]
    labels: list[int]

    def after(self, text: str, state: int = 0) -> int:
        for letter in text:
            state = self.moves[state][letter]
        return state

    def label(self, text: str, state: int = 0) -> int:
        return self.labels[self.after(text, state)]


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    size = 2 + difficulty + 2 * max(0, difficulty - 4)
    while True:
        machine = _machine(r, size)
        if endings := _endings(r, machine, list(range(size)), shortest=difficulty // 4):
            break
    shown = _proof(r, machine, endings, detour=difficulty // 2)
    shown |= set(_strings(range(5 - difficulty)))
    by_label = [
        sorted((text for text in shown if machine.label(text) == label), key=lambda t: (len(t), t))
        for label in range(_LABELS)
    ]
    return Draft(
        description=lines(
            f"( addr u -- label ) A machine has {size} states, one of them the start. Each state"
            " has a label, 0, 1 or 2, and a next state for each of the letters a and b. The machine"
            f" reads a string of 0 to {_LONGEST_TEST} such letters, and answers with the label of"
            " the state that it ends in. Give its answer.",
            f"All machines of {size} states that fit the lists below give the same answers."
            ' `""` is the empty string.',
            *(
                f"Label {label}: " + " ".join(text or '""' for text in texts)
                for label, texts in enumerate(by_label)
            ),
        ),
        reference=lines(
            "create states  \\ for each: the next on a, the next on b, and the label",
            *(
                f"  {moves['a']} c, {moves['b']} c, {label} c,"
                for moves, label in zip(*machine, strict=True)
            ),
            ": entry ( state column -- n ) swap 3 * + states + c@ ;",
            definition(
                word,
                "( addr u -- label )",
                "0 -rot bounds ?do i c@ [char] a - entry loop 2 entry",
            ),
        ),
        oracle=machine.label,
        inputs=lambda r: r.text(1, _LONGEST_TEST, _LETTERS),
        edges=_every_move(machine, endings),
        draws=64,
        # Far more than a table needs, and too few for a program that searches as it loads.
        budget=Budget(steps=100_000),
    )


def _strings(lengths: range) -> list[str]:
    return ["".join(text) for n in lengths for text in itertools.product(_LETTERS, repeat=n)]


def _machine(r: Draw, size: int) -> _Machine:
    """Each letter permutes the states, so a string's last letters alone tell nothing."""
    while True:
        columns = [r.shuffled(range(size)) for _ in _LETTERS]
        moves = [dict(zip(_LETTERS, row, strict=True)) for row in zip(*columns, strict=True)]
        machine = _Machine(moves, r.shuffled([state % _LABELS for state in range(size)]))
        if len(_routes(machine)) == size:
            return machine


def _routes(machine: _Machine) -> dict[int, str]:
    """A shortest string to each state that has one."""
    routes, queue = {0: ""}, [0]
    for state in queue:
        for letter, target in machine.moves[state].items():
            if target not in routes:
                routes[target] = routes[state] + letter
                queue.append(target)
    return routes


def _endings(
    r: Draw, machine: _Machine, states: list[int], shortest: int
) -> dict[int, list[str]] | None:
    """For each state, endings of which one tells it from any other. None if two are too alike."""
    if len(states) == 1:
        return {states[0]: []}

    def parts(ending: str) -> list[list[int]]:
        labels = [machine.label(ending, state) for state in states]
        return [list(itertools.compress(states, (n == k for n in labels))) for k in set(labels)]

    tried = r.shuffled(_strings(range(shortest, shortest + 3)))[:12]
    ending = min(tried, key=lambda ending: max(map(len, parts(ending))))
    found: dict[int, list[str]] = {}
    for part in sorted(parts(ending)):
        if part == states or not (further := _endings(r, machine, part, shortest)):
            return None
        found |= {state: [ending, *rest] for state, rest in further.items()}
    return found


def _proof(r: Draw, machine: _Machine, endings: dict[int, list[str]], detour: int) -> set[str]:
    anchors = _routes(machine)
    # A string that only happens to reach the state hides which strings are the anchors.
    for _ in range(len(anchors) * detour):
        text = r.text(detour, detour + 2, _LETTERS)
        anchors[machine.after(text)] = text
    placed = ["", *anchors.values()]
    known: set[tuple[int, str]] = set()

    def route_to(goal: int) -> str:
        """From a string that is placed, by moves that are known."""
        for _ in range(3 * len(anchors) * bool(detour)):
            text = r.choice(["", r.choice(placed[: len(anchors) + 1])])
            state = machine.after(text)
            for letter in r.text(detour, 2 * detour, _LETTERS):
                if (state, letter) in known:
                    text, state = text + letter, machine.moves[state][letter]
                    if state == goal and len(text) > detour:
                        return text
        return anchors[goal]

    for state, letter in r.shuffled([(s, letter) for s in anchors for letter in _LETTERS]):
        placed.append(route_to(state) + letter)
        known.add((state, letter))
    shown = {text + ending for text in placed for ending in endings[machine.after(text)]}
    return shown | {route_to(state) for state in anchors}


def _every_move(machine: _Machine, endings: dict[int, list[str]]) -> list[str]:
    """Tests that a machine with one wrong move or label fails."""
    routes = list(_routes(machine).values())
    moves = [route + letter for route in routes for letter in _LETTERS]
    return routes + [text + ending for text in moves for ending in endings[machine.after(text)]]
