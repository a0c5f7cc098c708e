"""Format specifications, against Python's `str.format`."""

from forth_env.tasks.authoring import MAX_INT, MIN_INT, Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_Arguments = tuple[str, str, int, float]


def _field(r: Draw, nested: bool) -> str:
    def maybe(text: str) -> str:
        return text if r.chance(0.4) else ""

    def count(low: int, high: int) -> str:
        return "{n}" if nested and r.chance(0.4) else str(r.between(low, high))

    name = r.choice("ssnx" if nested else "snnxxx")
    is_float = name == "x" or (name == "n" and r.chance(0.2))
    letter = r.choice("eEfFggG%" if is_float else ["s", ""] if name == "s" else [*"dboxX", ""])
    spec = maybe(maybe(r.choice("*0 <:x")) + r.choice("<>^" if name == "s" else "<>^="))
    if name != "s":
        spec += maybe(r.choice("+- ")) + maybe("z" * is_float) + maybe("#")
    spec += maybe("0") + r.choice(["", count(1, 16), count(8, 16)])
    if name != "s":
        spec += maybe("_" if letter in tuple("boxX") else r.choice(",_"))
    if (is_float or name == "s") and r.chance(0.7):
        spec += f".{count(0, r.choice([3, 8, 20]))}"
    return f"{{{name}{'!r' * (nested and name == 's' and r.chance(0.7))}:{spec}{letter}}}"


def _template(r: Draw, nested: bool = False) -> _Arguments:
    template = "".join(_field(r, nested) + r.choice(["|", "<", "{{", "}}"]) for _ in range(4))
    x = r.choice(
        [r.between(-999, 999) / 8, float(f"{r.between(-99999, 99999)}e{r.between(-9, 9)}")]
    )
    if nested:
        return template, r.text(0, 6, "ab'\"\\"), r.between(1, 14), x
    return template, r.text(0, 8), r.cell() >> r.choice([0, 30]), x


@task(
    "fill-template",
    tier=5,
    description="""
        ( template u1 string u2 n -- ) ( F: x -- ) Print the template, with `{{` as `{`, `}}` as
        `}`, and each field `{name}` or `{name:spec}` replaced by a value: `s` is the string, `n`
        the signed integer and `x` the float, whose size is 0 or from 1e-20 to 1e20. All text is
        printable ASCII, the string has at most 60 characters, and the template is valid. A spec is

            [[fill]align][sign][z][#][0][width][group][.precision][type]

        where fill is any character but a brace, align one of `<>^=`, sign `+`, `-` or a space,
        group `,` or `_`, width at most 80 and precision at most 30.

        `s` has the type `s` or none, and no `=`, sign, `z`, `#` or group. A precision keeps only so
        many characters. `n` has the type `d` or none (decimal), `b`, `o`, `x` or `X` (bases 2, 8
        and 16, `X` in capitals), where `#` puts `0` and the type's letter after the sign, except in
        decimal; or a float's type, and is then first rounded to the nearest float. Only floats have
        `z` or, among numbers, a precision. `x` always has a float's type. With the precision p, by
        default 6, a float's exact binary value is rounded once, ties to even:
        `f`, `F`: to p decimals. `%`: the same for the floating-point product with 100, then `%`.
        `e`, `E`: to one digit (not 0, unless x is) and p decimals; then the type's letter, `+` or
        `-`, and the exponent in at least two digits (+00 for zero).
        `g`, `G`: take a p of 0 as 1, and let k be the exponent that `e` gives with p - 1 decimals.
        If -4 <= k < p, use `f` with p - 1 - k decimals, else `e` (`E` for `G`) with p - 1. Then
        drop the decimals' trailing zeros, unless `#`.
        A float with no decimals has no point, unless `#`.

        A negative number starts with `-`. So does a float that is -0 or rounds to it, unless `z`.
        Other numbers start with the sign if that is `+` or a space. A group character goes between
        each 3 digits before the point, from the right, or each 4 for the types `b`, `o`, `x` and
        `X`. Fill, by default a space, brings the field up to the width: `<` (the default for `s`)
        after it, `>` (the default for numbers) before it, `^` round it with an odd one after, and
        `=` after the sign and prefix. The `0` flag makes `0` the default fill, and `=` the default
        for numbers. If the fill is `0` and the alignment `=`, in whatever way, the zeros are digits
        and are grouped too: use the fewest that make the field at least as wide as the width.
    """,
    examples=[
        ("{s:*^7.2}|{n:+#010_x}|{{{n}}}", "hello", 48879, 0.0),
        ("{x:,.2f} {x:10.3e} {x:g} {n:08,}", "", -1234, 1234567.125),
    ],
    edges=[
        ("", "", 0, 0.0),
        ("{s:^5}{n:-^6}{n:^ 4}", "ab", 7, 0.0),
        ("{s}<{n}^{s:}={s:05}{s:.0}{s:>>4}{n:<05}{n:x<05}{n:0=7,}{n:*=07,}{n:0>7,}", "ab", 12, 0.0),
        ("{n} {n:#_b} {n:#o} {n:#X} {n:,.0f} {n:#d}", "", MIN_INT, 0.0),
        ("{n:_x} {n:.0f} {n:g} {n:080,}", "", MAX_INT, 0.0),
        ("{n:#x} {n:04,} {n:05_b} {x:e} {x:g} {x:#g} {x:#.0e} {x:#.0f} {x:.0%}", "", 0, 0.0),
        ("{x:f} {x:zf} {x:+zg} {x: z.0e}", "", 0, -0.0),
        ("{x:.1f} {x:z.1f} {x:z.2f} {x:z.0%} {x:.0f}", "", 0, -0.04),
        ("{x:.0f} {x:.0e} {n:.0e} {n:.1g} {x:.0g}", "", 35, 2.5),
        ("{x:.0f} {x:+.0f}", "", 0, 0.5),
        ("{x:.0f} {x:.0%} {x:.1f}", "", 0, 0.75),
        ("{x:.2f} {x:.30f} {x:.1%}", "", 0, 2.675),
        ("{x:.1f} {x:.0e}", "", 0, 0.05),
        ("{x:g} {x:.7g} {x:,.0f} {x:#G} {x:.2e} {x:012,.1e}", "", 0, 999999.5),
        ("{x:g} {x:.2g} {x:#.2g}", "", 0, 0.00009996),
        ("{x:.30e} {x:.30g} {x:f}", "", 0, 1e-20),
        ("{x:_f} {x:.21g} {x:.20g} {n:g} {n:#g}", "", 100000, 1e20),
        *pinned(_template, 6, 52, 112, 215),
    ],
    inputs=_template,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "numeric if '=' alignment default! then": "numeric if '=' alignment ! then",
            "p 1- figures-below all-zero? 0=": "p 2 - figure 0<>",
            "digits round-to leading-place { p }": "leading-place { p }  digits round-to",
            "filler @ '0' = alignment @ '=' = and ;": "filler @ '0' = alignment @ '<' > and ;",
            "'^' of n n 2/ - 0 n 2/ endof": "'^' of n 2/ 0 n n 2/ - endof",
        },
        ("{s:*^4}", "a", 0, 0.0),
        'prints "**a*"',
    ),
    change_seeds=[5],
    change=Change(
        "nested",
        5,
        r"""
        A width or a precision may be written `{n}`, and n is then from 1 to 30. And `s` may be
        followed by `!r`, which quotes the string before the spec applies: it goes between `"` if it
        has a `'` and no `"`, and otherwise between `'`; each `\`, and each quote of the kind
        chosen, gets a `\` before it.
        """,
        {
            "take-number least-width !": "take-count least-width !",
            "'.' taken? if take-number else": "'.' taken? if take-count else",
            "variable the-integer": "",
            "{ name }": "'!' taken? dup if take-char drop then { name quoting }",
            "the-string 2@ set-string": "the-string 2@ quoting if quoted then set-string",
            ": set-string ( addr u -- )": r"""
                text: quotation

                : quoted { addr u -- addr' u' }
                39 addr u one-of? 34 addr u one-of? 0= and if 34 else 39 then { mark }
                0 quotation !  mark quotation add-char
                addr u bounds ?do
                  i c@ mark = i c@ 92 = or if 92 quotation add-char then
                  i c@ quotation add-char
                loop
                mark quotation add-char  quotation contents ;

                : set-string ( addr u -- )
            """,
        },
        [
            ("{s!r:>{n}}|{x:{n}.{n}f}", "it's", 7, 0.5),
            ("{s!r}<{s!r:.{n}}{n:0{n}}{n:<<{n}}", "'\"\\", 3, 0.0),
            ("{s!r}", "", 1, 0.0),
        ],
        inputs=lambda r: _template(r, nested=True),
        adds="""
            variable the-integer

            : take-count ( -- n )
              '{' taken? if take-char drop take-char drop the-integer @ else take-number then ;
        """,
    ),
)
def fill_template(change: str, template: str, s: str, n: int, x: float) -> Prints:
    return Prints(template.format(s=s, n=n, x=x))
