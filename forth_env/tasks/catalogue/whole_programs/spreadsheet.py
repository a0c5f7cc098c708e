"""A spreadsheet. The oracle keeps formulas as text, and has Python's `ast` parse them."""

import ast
import re
from collections.abc import Callable
from fractions import Fraction

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)


def _script(r: Draw, *extra: str) -> str:
    rows = r.choice(["123", "123", "789"])

    def fill(slot: re.Match[str]) -> str:
        options = {
            "@": [column + row for column in "ABC" for row in rows],
            "&": [f"{a}{r.choice('ABC')}{b}{r.choice(rows)}" for a in ("", "$") for b in ("", "$")],
            "#": ["0", "2", "3", "-7", "15"],
            "~": ["#", "&", "&+#*&", "#-&-#", "(&+#)/#", "&<#", "&=&"],
            "?": ["SUM(&:&)", "AVG(&:&,&)", "MAX(&:&,~)", "COUNT(~,&:&)", "IF(~,~,~)", "~", "~"],
            "%": rows,
        }
        return re.sub("[@&#~?%]", fill, r.choice(options[slot[0]]))

    moves = ["copy @ @", "copy @ @:@", "insert %", "@=", "@=IFERROR(?,~)", *extra]
    lines = ["@=#", "@=#", "@=?", "@=?", r.choice(moves), r.choice(moves), "show A1:C9"]
    return re.sub("[@&#~?%]", fill, "\n".join(lines))


@task(
    "run-sheet",
    tier=5,
    description="""
        ( addr u -- ) Run a spreadsheet's commands, one a line. The sheet has columns A to F and
        rows 1 to 9, and starts empty. A range such as `A1:C2` is the rectangle between two opposite
        corners, which may come in any order. It is visited row by row from the top, left to right.
        The text is always well formed, with spaces only as shown here.
        - `B2=formula` sets a cell, and `B2=` empties it.
        - `show R`, for a cell or range R, prints a line such as `B2=A1+1 -> 5` for each cell in it
          that is not empty: its name, its formula's present text, and its value or error.
        - `copy B2 R` gives each cell of R what B2 held before the command, even if that is nothing.
          In each copy, every column and row of a reference moves as far as the cell is from B2,
          unless it has a `$` before it. A reference (a cell, or a whole range) of which any corner
          leaves the sheet is replaced by the text `#REF`.
        - `insert 3` moves row 3 and those below it down one, leaving it empty and losing row 9. In
          every formula, each row number from 3 up grows by one, with or without `$`. A reference
          whose rows are then all 10 becomes `#REF`, and in any other range a 10 goes back to 9.

        A formula has integers (without leading zeros), cells (`B2`, `$B2`, `B$2`, `$B$2`),
        functions and parentheses. Operators, tightest first: unary `-`; `*` and `/` (which rounds
        towards zero); `+` and `-`; at most one `<` or `=`, giving 1 or 0. Operators of one level
        group from the left. Values fit in 32 bits. An empty cell gives 0.
        - `SUM`, `COUNT`, `MAX` and `AVG` take one or more arguments, parted by commas. An argument
          that is just a cell or a range (ranges occur nowhere else) stands for the values of its
          cells that are not empty. Any other, even `(A1)`, is one value. COUNT evaluates them like
          the rest. MAX of no values is 0. AVG is SUM / COUNT.
        - `IF(c,a,b)` evaluates c, and then only a if c is not 0, or else only b.
        - `IFERROR(a,b)` gives a, but if evaluating a meets an error it evaluates and gives b.

        Each value shown is worked out afresh, left to right, evaluating a cell each time that it is
        needed. The first error met is the result, unless an IFERROR catches it: `#DIV` for dividing
        by 0, `#REF` for evaluating that text, and `#CYCLE` for needing a cell that is still being
        evaluated. A test makes at most 3000 tokens of formulas, counting copies.
    """,
    examples=[
        "A1=4\nA2=A1*2+$A$1\ncopy A2 A3\nB1=SUM(A1:A9)/B2\nshow A1:B3",
        "A2=7\nA1=A2-1\ninsert 2\nshow A1",
    ],
    edges=[
        "",
        "A1=IFERROR(B1,5)+1\nB1=IFERROR(A1,7)*2\nC1=A1+B1\nD1=1/0+D1\nE1=E1+1/0\nshow F1:A1\n",
        "A1=IF(1,2,A1)+IF(0,MAX(1/0,(2)),3)*IFERROR(4,SUM(A1,1))\nA2=--7/-2\nshow A2:A1",
        "A1=COUNT(B1,(B1),B1+0,B1:C2)\nA2=MAX(B1)\nA3=AVG(B1:B2)\nA4=MAX(-5,B9,-9)\nshow A1:A4",
        "A1=SUM(B3:B9,B9:C9,$B$8,C9:C1,B2)\nA9=1\nA2=$B$9\ninsert 3\nshow A1:F9",
        "F9=5\nF8=F9\ninsert 9\nshow F8:F9\nA1=F8\ninsert 1\nshow A1:A2",
        "E8=SUM(A$1:$E7)+D9\ncopy E8 D7:F9\nshow D7:F9",
        "A1=E1+$F1\ncopy A1 B1:C1\ncopy C1 A2\ncopy F9 A1\nshow A1:C2",
        "B1=1/0\nA2=A2\nC3=COUNT(B2:A1)\nC4=IFERROR(IFERROR(B1,B1),C3)\nshow C3:C4",
        "A1=-7\nA2=2\nB1=AVG(A1:A3)\nB2=(A1<A2)+(A2<2)*2+(A2=2)*4\nshow B1:B2",
        *pinned(_script, 141),
    ],
    inputs=_script,
    limits=RowLimits(steps=3_000_000),
    faults=Faults(
        {
            "catch false s busy ! throw": "catch throw  false s busy !",
            "fold 0<> and endof": "fold drop 0 max endof",
            "t 1 extent nip row-count =": "t 1 extent drop row-count >",
            "coordinate c! size u<": "coordinate c!\nsize <",
            ">r s>d r> sm/rem nip": "/",
        },
        "A1=MAX(-2,-5)\nshow A1",
        'prints "A1=MAX(-2,-5) -> 0\\n"',
    ),
    change=Change(
        "deleting",
        5,
        """
        Add the command `delete 3`, which removes that row and moves those below it up, leaving row
        9 empty. Every reference, with or without `$`, follows the cells that it covered: one that
        covered only the removed row becomes `#REF`, and any other range covers exactly its
        surviving rows, in their new places. Its corners keep their order, columns and `$` signs.
        """,
        {
            "tok insert of": "tok delete of read-number 1- delete-row endof\n  tok insert of",
        },
        [
            "A2=1\nA3=5\nA1=SUM(A2:A3)+A3\ndelete 2\nshow A1:A3",
            "A1=SUM(B3:B5,B5:B3,B1:B3,B$3:B1,B9:B4,B2)\nA2=SUM(B3:C3)\nF9=1\ndelete 3\nshow A1:F9",
            "F9=1\nA1=F9\nA2=SUM(F8:F9)\ndelete 9\nshow A1:F9\ndelete 1\nshow A1:F9",
        ],
        inputs=lambda r: _script(r, *["delete %"] * 8),
        adds="""
            : close-up { row t -- }
              t 1 extent 1+ over = swap row 1+ = and if a-lost t ! exit then
              t first-corner row-of  t last-corner row-of
              over c@ over c@ > if swap then { upper lower }
              upper c@ row > if upper c@ 1- upper c! then
              lower c@ row >= if lower c@ 1- lower c! then ;

            : delete-row { row -- }
              0 row 1+ slot  0 row slot  row-count row - 1- row-size * move
              0 row-count 1- slot row-size erase
              row ['] close-up each-reference ;
        """,
    ),
)
def run_sheet(change: str, text: str) -> Prints:
    sheet: dict[str, str] = {}
    output = ""
    for line in text.splitlines():
        match line.split():
            case "show", area:
                for name in filter(sheet.get, _cells(area)):
                    try:
                        shown = str(_value(ast.Name(name), sheet, ()))
                    except _SheetError as error:
                        shown = str(error)
                    output += f"{name}={sheet[name]} -> {shown}\n"
            case "copy", source, area:
                sheet |= {to: _copied(sheet.get(source, ""), source, to) for to in _cells(area)}
            case "insert", row:
                sheet = _renumbered(sheet, {n: n + (n >= int(row)) for n in range(1, 10)})
            case "delete", row:
                kept = [n for n in range(1, 10) if n != int(row)]
                sheet = _renumbered(sheet, {n: i for i, n in enumerate(kept, 1)})
            case _:
                sheet[line[:2]] = line[3:]
    return Prints(output)


class _SheetError(Exception):
    pass


def _cells(area: str) -> list[str]:
    rows, columns = sorted(re.findall(r"\d", area)), sorted(re.findall("[A-F]", area))
    names = (
        column + row for row in "123456789" if rows[0] <= row <= rows[-1] for column in "ABCDEF"
    )
    return [name for name in names if columns[0] <= name[0] <= columns[-1]]


def _rewritten(formula: str, rewrite: Callable[[str], str]) -> str:
    return re.sub(r"\$?[A-F]\$?\d(:\$?[A-F]\$?\d)?", lambda match: rewrite(match[0]), formula)


def _copied(formula: str, source: str, target: str) -> str:
    def moved(match: re.Match[str]) -> str:
        axis = match[0].isdigit()
        new = chr(ord(match[0]) + ord(target[axis]) - ord(source[axis]))
        return new if new in ("ABCDEF", "123456789")[axis] else "!"

    def rewrite(reference: str) -> str:
        new = re.sub(r"(?<!\$)\w", moved, reference)
        return "#REF" if "!" in new else new

    return _rewritten(formula, rewrite)


def _renumbered(sheet: dict[str, str], rows: dict[int, int]) -> dict[str, str]:
    def rewrite(reference: str) -> str:
        ends = [int(row) for row in re.findall(r"\d", reference)]
        covered = [rows[n] for n in rows if min(ends) <= n <= max(ends)]
        if covered in ([], [10]):
            return "#REF"
        new = {str(min(ends)): covered[0], str(max(ends)): min(covered[-1], 9)}
        return re.sub(r"\d", lambda row: str(new[row[0]]), reference)

    return {
        f"{name[0]}{rows[int(name[1])]}": _rewritten(formula, rewrite)
        for name, formula in sheet.items()
        if rows.get(int(name[1]), 10) < 10
    }


def _quotient(a: int, b: int) -> int:
    if b == 0:
        raise _SheetError("#DIV")
    return int(Fraction(a, b))


def _value(node: ast.expr, sheet: dict[str, str], busy: tuple[str, ...]) -> int:
    def value(part: ast.expr) -> int:
        return _value(part, sheet, busy)

    match node:
        case ast.Constant(int(n)):
            return n
        case ast.Name(name):
            if name == "REF" or name in busy:
                raise _SheetError("#REF" if name == "REF" else "#CYCLE")
            # A unary plus keeps parentheses from vanishing.
            python = re.sub(r"(?<!\w)\(", "+(", sheet.get(name) or "0").replace("=", "==")
            tree = ast.parse(re.sub("[$#]", "", python).replace(":", "_"), mode="eval")
            return _value(tree.body, sheet, (*busy, name))
        case ast.UnaryOp(sign, operand):
            return value(operand) if isinstance(sign, ast.UAdd) else -value(operand)
        case ast.BinOp(left, ast.Div(), right):
            return _quotient(value(left), value(right))
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
            a, b = value(left), value(right)
            results = {"Add": a + b, "Sub": a - b, "Mult": a * b, "Lt": a < b, "Eq": a == b}
            return int(results[type(operator).__name__])
        case ast.Call(ast.Name("IF"), [test, yes, no]):
            return value(yes if value(test) else no)
        case ast.Call(ast.Name("IFERROR"), [attempt, fallback]):
            try:
                return value(attempt)
            except _SheetError:
                return value(fallback)
        case ast.Call(ast.Name(function), arguments):
            values: list[int] = []
            for argument in arguments:
                if isinstance(argument, ast.Name) and argument.id != "REF":
                    values += map(value, map(ast.Name, filter(sheet.get, _cells(argument.id))))
                else:
                    values.append(value(argument))
            if function == "AVG":
                return _quotient(sum(values), len(values))
            return {"SUM": sum(values), "COUNT": len(values), "MAX": max(values or [0])}[function]
    raise ValueError(f"{ast.unparse(node)} is no formula")
