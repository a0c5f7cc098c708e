"""A chess move generator that writes standard algebraic notation."""

import re
from collections.abc import Iterator

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

# A square is the complex number file + rank * i.
_Board = dict[complex, str]
_ROOK = (1, -1, 1j, -1j)
_BISHOP = (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)
_KNIGHT = (1 + 2j, 1 - 2j, -1 + 2j, -1 - 2j, 2 + 1j, 2 - 1j, -2 + 1j, -2 - 1j)
_STEPS = {"R": _ROOK, "B": _BISHOP, "N": _KNIGHT, "S": _KNIGHT}


def _name(square: complex) -> str:
    return "abcdefgh"[int(square.real)] + str(int(square.imag) + 1)


def _reach(board: _Board, at: complex) -> Iterator[complex]:
    """The squares that a piece attacks."""
    kind = board[at].upper()
    pawn = {"P": _BISHOP[::2], "p": _BISHOP[1::2]}.get(board[at])
    for step in pawn or _STEPS.get(kind, _ROOK + _BISHOP):
        square = at + step
        while 0 <= square.real < 8 and 0 <= square.imag < 8:
            yield square
            if kind in "PNK" or square in board:
                break
            square += step


def _in_check(board: _Board, white: bool) -> bool:
    king = next(at for at, piece in board.items() if piece == "kK"[white])
    return any(king in _reach(board, at) for at in board if board[at].isupper() != white)


def _position(r: Draw, kinds: str = "RBNNPPPQ") -> str:
    while True:
        white, board, rights, passed = r.chance(0.5), {}, "", "-"
        own, home, up = (str.upper, 0j, 1j) if white else (str.lower, 7j, -1j)
        for piece in "Kk" + r.text(0, 3, kinds + kinds.lower()) + own(r.choice(kinds)) * 2:
            rank = r.choice([1, 6, r.between(1, 6)]) if piece in "Pp" else r.between(0, 7)
            board[complex(r.between(0, 7), rank)] = piece
        if r.chance(0.3):
            file, letter = r.choice([(0, "Q"), (7, "K")])
            board = {at: piece for at, piece in board.items() if piece != own("K")}
            board |= {home + 4: own("K"), home + file: own("R")}
            rights = own(letter) * r.chance(0.8)
        pawn = home + 4 * up + r.between(1, 6)
        if r.chance(0.3) and not {pawn + up, pawn + 2 * up} & board.keys():
            board |= {pawn: own("P").swapcase(), pawn + r.choice([1, -1]): own("P")}
            passed = _name(pawn + up)
        if {"K", "k"} <= set(board.values()) and not _in_check(board, not white):
            ranks = ("".join(board.get(x + (7 - y) * 1j, ".") for x in range(8)) for y in range(8))
            pieces = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
            return f"{pieces} {'bw'[white]} {rights or '-'} {passed}"


def _with_nightrider(r: Draw) -> object:
    return _position(r, "SSSRNP")


@task(
    "chess-moves",
    tier=5,
    description="""
        ( addr u -- ) Print the legal moves of a chess position in ASCII order, each followed by a
        space. If there is none, print `checkmate` if the mover is in check, or else `stalemate`.

        The text has four fields, parted by single spaces. First the ranks from 8 down to 1, parted
        by `/`, each from file a to h: a digit is so many empty squares, `KQRBNP` are White's king,
        queen, rook, bishop, knight and pawn, and lower case is Black's. Second, who moves: `w` or
        `b`. Third, `-` or the castling rights: `K` and `Q` for White towards files h and a, `k` and
        `q` for Black. Fourth, `-` or the square that a pawn has just passed in a double step.
        Each side has one king, the side that waits is not in check, no pawn is on rank 1 or 8, and
        a castling right means that its king (file e) and rook are at home (rank 1 for White).

        Rooks slide along ranks and files, bishops along diagonals, queens along both, over empty
        squares only. Kings go one step in those directions, and knights leap two squares one way
        and one the other. A move ends on an empty square or captures an enemy piece. A pawn (up the
        ranks for White) goes one square forward onto an empty square, or two empty squares from its
        side's second rank. It captures one step diagonally forward. It may also move that way onto
        the square just passed, which captures the pawn that passed it. On the last rank it must
        become a queen, rook, bishop or knight: four moves. In castling, the king goes two squares
        towards the rook, which lands on the square that the king crossed. That needs the right, no
        piece between the two, and no attack on the king or the square it crosses. No move may leave
        the mover's king attacked (in check).

        Castling is written `O-O` (towards h) or `O-O-O`. Another move is, in order:
        - for a pawn, its file if it captures; for other pieces, the capital letter;
        - not for pawns, if other pieces of that kind can legally move to the same square: the
          piece's file if none of them shares it; else its rank if none shares that; else both;
        - `x` if it captures, then the square reached, then for a promotion `=` and the capital.
        Any move that gives check ends in `+`, or in `#` if the other side then has no legal move.
    """,
    examples=["7k/1P4pp/8/8/8/8/8/K7 w - -", "4k2r/7p/8/8/3pP3/8/8/4K3 b k e3"],
    edges=[
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "7k/5Q2/6K1/8/8/8/8/8 b - -",
        "R6k/8/6K1/8/8/8/8/8 b - -",
        "8/8/8/K2pP2r/8/8/8/7k w - d6",
        "8/8/R7/7k/5K1p/8/6P1/8 w - -",
        "r3k2r/p6p/8/8/8/8/8/1R3K2 b kq -",
        "rn2k2r/p6p/8/8/8/8/8/3K1R2 b kq -",
        "rn2k3/p7/8/8/8/8/8/3K4 b q -",
        "4r2k/8/8/8/8/8/P6P/R3K2R w KQ -",
        "3k4/8/8/8/8/8/P5pP/R3K2R w KQ -",
        "7k/8/8/1N3N2/8/1N6/8/K7 w - -",
        "4r2k/8/8/8/8/8/N3N3/4K3 w - -",
        "k7/8/8/3p4/8/2N5/2P5/7K w - d6",
        "k7/8/8/1N1p4/8/8/8/7K w - d6",
        *pinned(_position, 108, 143, 176, 204, 253),
        "7k/8/8/8/8/8/8/BQ5K b - -",
        "k7/8/8/8/8/8/8/K6Q b - -",
    ],
    inputs=_position,
    draws=20,
    limits=RowLimits(steps=20_000_000),
    faults=Faults(
        {
            "[char] Q -1 3": "[char] Q -1 2",
            "rival same-file 0= same-rank or and": "rival same-file 0= and",
            "dup pawn-move? swap target passed c@ = and": "target passed c@ =",
            "if m origin onward + else nowhere then passed c!": "if nowhere passed c! then",
            "in-check? king step + attacked? or": "king step + attacked?",
        },
        "1k6/8/8/8/8/8/P7/RN2K3 w Q -",
        'prints "Kd1 Kd2 Ke2 Kf1 Kf2 Na3 Nc3 Nd2 O-O-O a3 a4 "',
    ),
    change=Change(
        "nightrider",
        5,
        """
        Add the nightrider, `S` for White and `s` for Black. It makes one or more equal knight's
        leaps in a straight line, and every square that it lands on before the last must be empty.
        It captures, checks and is written like any other piece. A pawn may also become one.
        """,
        {
            "1 char N note-lines": "1 char N note-lines   leaps 8 3 char S note-lines",
            's" QRBN"': 's" QRBNS"',
            "[char] B of": "[char] S of from leaps 8 true radiate endof\n  [char] B of",
        },
        [
            "8/8/8/3k4/8/8/8/S6K w - -",
            "8/8/k7/2s5/8/3R4/8/4K3 w - -",
            "8/8/4b3/8/3K4/5k2/8/8 b - -",
            "8/5p2/8/4kq2/p7/K7/5p2/8 b - -",
            "8/2N5/Bb2N3/7K/8/1k6/R7/8 w - -",
            *pinned(_with_nightrider, 101),
        ],
        inputs=_with_nightrider,
    ),
)
def chess_moves(change: str, text: str) -> Prints:
    pieces, side, rights, target = text.split()
    squares = re.sub(r"\d", lambda gap: "." * int(gap[0]), pieces.replace("/", ""))
    board = {complex(i % 8, 7 - i // 8): c for i, c in enumerate(squares) if c != "."}
    white, promotions = side == "w", "QRBNS" if change else "QRBN"
    passed = None if target == "-" else complex(ord(target[0]) - 97, int(target[1]) - 1)
    moves = list(_legal(board, white, passed, promotions))
    written = []
    for at, to, after in moves:
        kind, takes = board[at].upper(), "x" * (len(after) < len(board))
        if kind == "P":
            becomes = f"={after[to].upper()}".replace("=P", "")
            move = _name(at)[: len(takes)] + takes + _name(to) + becomes
        else:
            rivals = [_name(a) for a, b, _ in moves if b == to and board[a] == board[at]]
            hints = ("", *_name(at), _name(at))
            hint = next(h for h in hints if sum(h in rival for rival in rivals) == 1)
            move = kind + hint + takes + _name(to)
        skipped = (at + to) / 2 if kind == "P" and abs(to - at) == 2 else None
        written.append((move, after, skipped))
    for letter, file, step, move in (("K", 7, 1, "O-O"), ("Q", 0, -1, "O-O-O")):
        if (letter if white else letter.lower()) in rights:
            home = 0j if white else 7j
            king, rook = home + 4, home + file
            rest = {at: piece for at, piece in board.items() if at not in (king, rook)}
            walk = [rest | {king + i * step: board[king]} for i in range(3)]
            is_clear = not any(home + x in rest for x in range(4, file, step))
            if is_clear and not any(_in_check(each, white) for each in walk):
                written.append((move, walk[2] | {king + step: board[rook]}, None))
    if not written:
        return Prints("checkmate" if _in_check(board, white) else "stalemate")

    def ending(after: _Board, skipped: complex | None) -> str:
        if not _in_check(after, not white):
            return " "
        return "+ " if any(_legal(after, not white, skipped, "Q")) else "# "

    return Prints("".join(sorted(move + ending(after, skip) for move, after, skip in written)))


def _legal(
    board: _Board, white: bool, passed: complex | None, promotions: str
) -> Iterator[tuple[complex, complex, _Board]]:
    up = 1j if white else -1j
    for at, piece in board.items():
        if piece.isupper() != white:
            continue
        targets = [
            to for to in _reach(board, at) if to not in board or board[to].isupper() != white
        ]
        if is_pawn := piece in "Pp":
            targets = [to for to in targets if to in board or to == passed]
            for to in (at + up, at + 2 * up)[: 1 + (at.imag == (1 if white else 6))]:
                if to in board:
                    break
                targets.append(to)
        for to in targets:
            for new in promotions if is_pawn and to.imag in (0, 7) else piece:
                after = board | {to: new.upper() if white else new.lower()}
                del after[at]
                if is_pawn and to == passed:
                    del after[to - up]
                if not _in_check(after, white):
                    yield at, to, after
