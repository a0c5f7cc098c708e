"""Programs to edit: defining words."""

import re

from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change, Programs

task = Programs()


def _layout(r: Draw, *items: str) -> str:
    """A record of some of the items, with a size for each `#` and a name for each `@`, and uses."""
    names = iter("abcdefgh")
    body = " ".join(r.choice(["# slot @", *items]) for _ in range(r.between(2, 6)))
    body = re.sub("[#@]", lambda m: f".{next(names)}" if m[0] == "@" else r.choice("1223458"), body)
    uses = " ".join(f"{r.choice([0, 100])} {name}" for name in re.findall(r"\.\w", body))
    return f"layout thing {body} end-layout thing {uses}"


def _variants(r: Draw) -> str:
    names = iter("abcdefghjklmnopqrstuvwxyz")

    def part(depth: int) -> str:
        if depth and r.chance(0.4 * depth):
            choices = (part(depth - 1) for _ in range(r.between(2, 3)))
            return f"either {' or-else '.join(choices)} ;either"
        return " ".join(f"{r.between(1, 9)} slot .{next(names)}1" for _ in range(r.between(0, 2)))

    body = " ".join(f"1 slot .head {part(2)} 2 slot .tail".split())
    uses = " ".join(f"0 {name}" for name in re.findall(r"\.\w+", body))
    return f"layout thing {body} end-layout thing {uses}"


@task(
    "layout",
    category="metaprogramming",
    today="""
        ( "name" -- ) Begin a record, which `end-layout` ( -- ) ends. Between them, `slot`
        ( size "field" -- ) adds a field of 1 to 16 bytes straight after the one before, starting at
        offset 0, and defines its name as ( addr -- addr+offset ). After `end-layout`, the record's
        name leaves its size in bytes. A record has at most 24 fields. Tests use these words outside
        definitions, and may lay out several records, one after another.
    """,
    source="""
        variable offset  variable size-cell
        : claim ( size -- offset ) offset @ swap offset +! ;
        : slot ( size "field" -- ) create claim , does> @ + ;
        : end-layout ( -- ) offset @ size-cell @ ! ;
        : layout ( "name" -- ) create here size-cell ! 0 , 0 offset ! does> @ ;
    """,
    cases=[
        "layout pt 2 slot .x 4 slot .y end-layout pt 100 .x 100 .y",
        "layout none end-layout none",
        "layout aa 16 slot .a end-layout layout bb 1 slot .b 1 slot .c end-layout aa bb 0 .b 5 .c",
    ],
    inputs=_layout,
    snippet=str,
    other_words=["slot", "end-layout"],
    changes=[
        Change(
            "aligned",
            2,
            """
            A field whose size is 2, 4 or 8 now starts at the next multiple of its size, and the
            record's size is rounded up to a multiple of the greatest such size in that record.
            """,
            {
                "offset @ swap offset +!": """
                    dup alignment dup strictest @ max strictest ! round-offset
                    offset @ swap offset +!
                """,
                "offset @ size-cell": "strictest @ round-offset offset @ size-cell",
                "0 offset !": "0 offset ! 1 strictest !",
            },
            [
                "layout rr 1 slot .a 4 slot .b 3 slot .c end-layout rr 0 .b 0 .c",
                "layout aa 8 slot .a end-layout layout bb 1 slot .b 16 slot .c end-layout"
                " aa bb 0 .c",
            ],
            adds="""
                variable strictest
                : alignment ( size -- n ) 1 over lshift $114 and 0= if drop 1 then ;
                : round-offset ( n -- ) offset @ over + 1- swap negate and offset ! ;
            """,
        ),
        Change(
            "arrays",
            2,
            """
            Add `slots` ( count size "field" -- ), which adds an array of count items, 1 to 9 of
            them, each of size bytes. It defines the name as ( index addr -- addr' ), the address
            of that item. Index 0 is the first; a negative index counts back from the end, so that
            -1 is the last. An index outside the array gives 0.
            """,
            {
                ": end-layout": """
                    : slots ( count size "field" -- )
                      create 2dup * claim , , ,
                      does> dup @ rot + swap cell+ 2@ { at first count size }
                      at 0< count and at + dup count u< if size * first + else drop 0 then ;
                    : end-layout
                """
            },
            ["layout rr 1 slot .a 3 4 slots .b end-layout rr 1 100 .b -1 100 .b 3 100 .b"],
            lambda r: (
                f"layout rr {r.between(1, 9)} slot .a {r.between(1, 4)} {r.between(1, 16)} slots .b"
                f" 2 slot .c end-layout rr 0 .c {r.between(-5, 0)} 100 .b {r.between(0, 4)} 200 .b"
            ),
            other_words=["slots"],
        ),
        Change(
            "variants",
            4,
            """
            Add `either`, `or-else` and `;either`, all ( -- ), for alternatives that share space:
            `either` fields `or-else` fields `;either`, with any number of `or-else`. Every
            alternative starts at the offset of the `either`, and may be empty. What follows starts
            after the longest one. Alternatives may hold further `either`s, up to 4 deep.
            """,
            {
                ": end-layout": """
                    2variable innermost  create outer 8 cells allot  variable nesting  0 nesting !
                    : saved ( -- addr ) nesting @ 2* cells outer + ;
                    : either ( -- ) innermost 2@ saved 2! 1 nesting +! offset @ dup innermost 2! ;
                    : or-else ( -- ) innermost 2@ offset @ max over offset ! innermost 2! ;
                    : ;either ( -- )
                      or-else innermost @ offset ! -1 nesting +! saved 2@ innermost 2! ;
                    : end-layout
                """
            },
            [
                "layout rr either 4 slot .a or-else 1 slot .b 2 slot .c ;either 1 slot .d"
                " end-layout rr 0 .b 0 .c 0 .d",
                f"layout rr {'either 1 slot .a ' * 4}{'or-else ;either ' * 4}end-layout rr 0 .a",
            ],
            _variants,
            other_words=["either", "or-else", ";either"],
        ),
        Change(
            "packed",
            5,
            """
            `end-layout` now lays the fields out by size, the greatest first, with no gaps. Fields
            of equal size keep the order in which they were declared. Field names are used only
            after their record's `end-layout`.
            """,
            {
                ": claim ( size -- offset ) offset @ swap offset +! ;": """
                    variable fields
                    : claim ( size -- offset ) offset @ swap offset +! ;
                    : place { field size -- }
                      field 0= if exit then
                      field cell+ @ size recurse
                      field 2 cells + @ size = if size claim field ! then ;
                """,
                "create claim ,": "create here 0 , fields @ , fields ! ,",
                "offset @ size-cell": "16 0 do fields @ 16 i - place loop offset @ size-cell",
                "0 offset !": "0 offset ! 0 fields !",
            },
            ["layout rr 1 slot .a 4 slot .b 1 slot .c 8 slot .d end-layout rr 0 .a 0 .b 0 .c 0 .d"],
        ),
    ],
)
def layout(change: str, script: str) -> tuple[int, ...]:
    stack: list[int] = []
    sizes: dict[str, int] = {}
    offsets: dict[str, int] = {}
    arrays: dict[str, range] = {}
    fields: dict[str, int] = {}
    open_choices: list[list[int]] = []
    name, at, strictest = "", 0, 1
    words = iter(script.split())
    for word in words:
        if word == "layout":
            name, at, strictest, fields = next(words), 0, 1, {}
        elif word == "slot":
            field, size = next(words), stack.pop()
            if change == "aligned" and size in (2, 4, 8):
                at, strictest = at + -at % size, max(strictest, size)
            fields[field], offsets[field], at = size, at, at + size
        elif word == "slots":
            size, count = stack.pop(), stack.pop()
            arrays[next(words)], at = range(at, at + size * count, size), at + size * count
        elif word == "either":
            open_choices.append([at])
        elif word == "or-else":
            open_choices[-1].append(at)
            at = open_choices[-1][0]
        elif word == ";either":
            at = max(at, *open_choices.pop())
        elif word == "end-layout":
            sizes[name] = at + -at % strictest
            if change == "packed":
                order = sorted(fields, key=lambda field: -fields[field])
                offsets |= {f: sum(fields[g] for g in order[:i]) for i, f in enumerate(order)}
        elif word in arrays:
            start, index, items = stack.pop(), stack.pop(), arrays[word]
            stack.append(start + items[index] if -len(items) <= index < len(items) else 0)
        elif word in offsets:
            stack[-1] += offsets[word]
        else:
            stack.append(sizes[word] if word in sizes else int(word))
    return tuple(stack)
