"""Programs to edit: control structures."""

from dataclasses import dataclass

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


@dataclass(frozen=True)
class _Clause:
    keys: tuple[int, ...]
    """One key, or the two ends of a range."""
    body: "int | tuple[int, _Menu]"
    """A number to leave, or a value and the inner menu that gets it."""
    falls: bool = False

    def __str__(self) -> str:
        keys = " ".join(map(str, self.keys))
        body = self.body if isinstance(self.body, int) else "{} {}".format(*self.body)
        opening = "on:" if len(self.keys) == 1 else "span:"
        return f"{keys} {opening} {body} {';fall' if self.falls else ';on'}"


@dataclass(frozen=True)
class _Menu:
    clauses: tuple[_Clause, ...]
    default: int | str = -1

    def __str__(self) -> str:
        return " ".join(map(str, ["menu", *self.clauses, self.default, ";menu"]))


def _plain(*keys: int, default: int | str = -1) -> _Menu:
    return _Menu(tuple(_Clause((key,), 10 * i) for i, key in enumerate(keys, 1)), default)


def _menu(r: Draw, ranges: float = 0, falls: float = 0, depth: int = 0) -> _Menu:
    def clause() -> _Clause:
        keys = r.cells(2, 2, -2, 5) if r.chance(ranges) else [r.between(0, 3)]
        nests = depth and r.chance(0.5)
        body = (r.between(0, 3), _menu(r, depth=depth - 1)) if nests else r.between(10, 99)
        return _Clause(tuple(keys), body, r.chance(falls))

    return _Menu(tuple(clause() for _ in range(r.between(1, 4 - depth))), -r.between(1, 9))


@task(
    "menu",
    category="metaprogramming",
    today="""
        ( x -- ) Begin a choice inside a colon definition: `menu` clauses default `;menu`. There
        are 0 to 8 clauses, each of the form key `on:` body `;on`, where the key is a number. At run
        time, the body of the first clause whose key equals x runs, and then the code after `;menu`.
        If there is no such clause, the default code runs. x is taken off the stack before either.
        Menus do not nest, and hold no other control structures.
    """,
    source="""
        variable chosen  variable #clauses
        : selected? ( key -- flag ) chosen @ = ;
        : on: ( -- orig ) postpone selected? postpone if ; immediate
        : ;on ( orig -- orig' ) postpone else 1 #clauses +! ; immediate
        : ;menu ( origs -- ) #clauses @ 0 ?do postpone then loop ; immediate
        : menu ( -- ) postpone chosen postpone ! 0 #clauses ! ; immediate
    """,
    cases=[_plain(1, 3), _plain(), _plain(2, 2), _plain(7, 6, 5, 4, 3, 2, 1, 0)],
    inputs=_menu,
    snippet=lambda menu: f": tt {menu} 7 ; 0 tt 1 tt 2 tt 3 tt",
    other_words=["on:", ";on", ";menu"],
    changes=[
        Change(
            "choice",
            1,
            """
            Add `choice` ( -- x ), for use in the default code, where it leaves the x that no clause
            matched.
            """,
            {": on:": ": choice ( -- x ) chosen @ ;\n: on:"},
            [_plain(1, default="choice")],
            lambda r: _plain(*r.cells(1, 4, 0, 4), default="choice"),
            other_words=["choice"],
        ),
        Change(
            "ranges",
            2,
            """
            Add a kind of clause: two numbers, `span:`, a body and `;on`. It matches an x that lies
            between the two numbers, both included, whichever of them is the greater.
            """,
            {
                ": ;on": """
                    : spanned? ( a b -- flag ) 2dup min -rot max 1+ chosen @ -rot within ;
                    : span: ( -- orig ) postpone spanned? postpone if ; immediate
                    : ;on
                """
            },
            [_Menu((_Clause((2,), 10), _Clause((3, 1), 20)))],
            lambda r: _menu(r, ranges=0.6),
            other_words=["span:"],
        ),
        Change(
            "nested",
            3,
            """
            A body may now hold a menu of its own, with the value for it just before, to a depth of
            4 menus.
            """,
            {
                "postpone then loop": "postpone then loop #clauses !",
                "( -- ) postpone chosen postpone !": """
                    ( -- outer ) postpone chosen postpone ! #clauses @
                """,
                "( origs -- )": "( outer origs -- )",
            },
            [_Menu((_Clause((0,), 5), _Clause((1,), (3, _plain(2, 3))), _Clause((3,), 6)))],
            lambda r: _menu(r, depth=2),
        ),
        Change(
            "fall",
            4,
            """
            A clause may now end in `;fall` in place of `;on`. After its body, the next clause's
            body runs whatever its key, and then that clause's own ending applies. Falling from the
            last clause runs the default code.
            """,
            {
                "chosen @ = ;": "chosen @ = falling @ or ;",
                "variable #clauses": "variable #clauses  variable falling",
                ": ;menu": """
                    : fall ( -- ) true falling ! ;
                    : ;fall ( orig -- ) postpone fall postpone then ; immediate
                    : start ( x -- ) chosen ! false falling ! ;
                    : ;menu
                """,
                "postpone chosen postpone !": "postpone start",
            },
            [_Menu((_Clause((1,), 10, True), _Clause((2,), 20), _Clause((3,), 30, True)))],
            lambda r: _menu(r, falls=0.5),
            other_words=[";fall"],
        ),
    ],
)
def menu(change: str, whole: _Menu) -> tuple[int, ...]:
    def run(menu: _Menu, x: int) -> list[int]:
        left, falling = [], False
        for clause in menu.clauses:
            if falling or min(clause.keys) <= x <= max(clause.keys):
                body, falling = clause.body, clause.falls
                left += [body] if isinstance(body, int) else run(body[1], body[0])
                if not falling:
                    return left
        return [*left, x if menu.default == "choice" else int(menu.default)]

    return tuple(cell for x in range(4) for cell in (*run(whole, x), 7))
