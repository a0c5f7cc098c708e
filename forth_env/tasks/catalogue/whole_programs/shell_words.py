"""A POSIX shell's quoting, parameter expansion and field splitting."""

import re
from collections.abc import Iterator

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram, pinned

task = WholeProgram(__file__)

_Marked = list[tuple[str, str]]
"""Characters, each `plain`, `quoted` or `expanded`. An empty one stands where quotes were."""
_GLOBS = ("*", "*", "?", "a", "b", ":", " ", "[ab]", "[!a]", "[a-c]", "[]:]", "[b-]", "$p")
_NAMES = ("a", "a", "b", "b", "e", "u", "u", "v_1")


def _marked(text: str, kind: str) -> _Marked:
    return [(c, kind) for c in text]


def _expression(pattern: _Marked) -> re.Pattern[str]:
    text = "".join(chr(ord(c) + 256) if kind == "quoted" else c for c, kind in pattern if c)

    def literal(c: str) -> str:
        return re.escape(chr(ord(c) % 256))

    def item(found: re.Match[str]) -> str:
        if not found[2]:
            return {"*": ".*", "?": "."}.get(found[0]) or literal(found[0])
        members = re.findall("(.)(?:-(.))?", found[2])
        ranges = "".join(f"{literal(low)}-{literal(high or low)}" for low, high in members)
        return f"[{'^' * len(found[1])}{ranges}]"

    return re.compile(re.sub(r"\[(!|(?!!))(.[^]]*)]|.", item, text))


def _replaced(value: str, pattern: re.Pattern[str], new: str, every: bool) -> str:
    for start in range(len(value)):
        for end in range(len(value), start, -1):
            if pattern.fullmatch(value[start:end]):
                rest = _replaced(value[end:], pattern, new, every) if every else value[end:]
                return value[:start] + new + rest
    return value


class _Expander:
    def __init__(self, variables: dict[str, str], line: str) -> None:
        self.variables = variables
        self.rest = line

    def take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        self.rest = self.rest[found.end() if found else 0 :]
        return found[0] if found else ""

    def until(self, ends: str, plain: str, kind: str) -> _Marked:
        result: _Marked = []
        while self.rest and self.rest[0] not in ends:
            if name := self.take(r"\$[A-Za-z_]\w*"):
                result += _marked(self.variables.get(name[1:], ""), kind)
            elif self.take(r"\$\{"):
                result += self.braced(kind)
                self.take("}")
            elif escape := self.take(r'\\[$"\\]' if ends == '"' else r"\\."):
                result += _marked(escape[1], "quoted")
            elif ends != '"' and (quotation := self.take("'[^']*'")):
                result += [("", "quoted"), *_marked(quotation[1:-1], "quoted")]
            elif self.take('"'):
                result += [("", "quoted"), *self.until('"', "quoted", "quoted")]
                self.take('"')
            else:
                result += _marked(self.take("."), plain)
        return result

    def braced(self, kind: str) -> _Marked:
        counting, name = self.take("#"), self.take(r"\w+")
        operator, value = self.take(":?[-=+]|##?|%%?|//?"), self.variables.get(name, "")
        if not operator:
            return _marked(str(len(value)) if counting else value, kind)
        if operator[0] == "/":
            pattern = _expression(self.until("/}", "expanded", "expanded"))
            new = "".join(c for c, _ in self.until("}", kind, kind)) if self.take("/") else ""
            return _marked(_replaced(value, pattern, new, operator == "//"), kind)
        if operator[0] in "#%":
            pattern = _expression(self.until("}", "expanded", "expanded"))
            cuts = [(value[:n], value[n:]) for n in range(len(value) + 1)]
            cuts = cuts if operator[0] == "#" else [(end, start) for start, end in cuts]
            left = [rest for gone, rest in cuts if pattern.fullmatch(gone)] or [value]
            return _marked((max if len(operator) == 1 else min)(left, key=len), kind)
        is_set = bool(value) if operator[0] == ":" else name in self.variables
        before = dict(self.variables)
        word = self.until("}", kind, kind)
        if is_set != (operator[-1] == "+"):
            self.variables = before
            return _marked(value, kind)
        if operator[-1] == "=":
            self.variables[name] = "".join(c for c, _ in word)
            return _marked(self.variables[name], kind)
        return word


def _fields(word: _Marked, separators: str) -> Iterator[str]:
    shape = "".join(
        "x" if kind != "expanded" or c not in separators else " " if c == " " else ":"
        for c, kind in word
    )
    for field in re.finditer("(x*) *: *|(x+)", shape):
        yield "".join(c for c, _ in word[slice(*field.span(field.lastindex or 0))])


def _parameter(r: Draw, depth: int, quoted: bool, slash: bool) -> str:
    name = r.choice(_NAMES)
    if not depth or r.chance(0.25):
        return r.choice([f"${name}", f"${name}", f"${{{name}}}", f"${{#{name}}}"])
    if r.chance(0.55):
        globs = [r.choice(_GLOBS) for _ in range(r.between(1, 3))]
        pattern = "".join(f'"{g}"' if not quoted and r.chance(0.15) else g for g in globs)
        if slash:
            new = r.choice(["", "/", "/x y", "/$b"])
            return f"${{{r.choice('ab')}{r.choice(['/', '//'])}{pattern}{new}}}"
        return f"${{{r.choice('ab')}{r.choice(['#', '##', '%', '%%'])}{pattern}}}"
    word = "".join(r.choice([" ", _piece(r, depth - 1, quoted, slash)]) for _ in range(3))
    return f"${{{name}{r.text(0, 1, ':')}{r.choice('-=+')}{word}}}"


def _piece(r: Draw, depth: int, quoted: bool, slash: bool) -> str:
    if r.chance(0.5):
        return _parameter(r, depth, quoted, slash)
    if quoted or r.chance(0.3):
        return r.text(1, 2, "x:.")
    if r.chance(0.5):
        return r.choice(["''", '""', "'$a \"'", r"\ ", r"\$", r'"\a\$\\\""', '"\'"'])
    return '"' + "".join(_piece(r, depth, True, slash) for _ in range(r.between(1, 2))) + '"'


def _command(r: Draw, slash: bool = False) -> tuple[str, str]:
    variables = [f"{name}={r.text(2, 8, 'aabc  ::*')}" for name in "ab"]
    variables += ["e=", f"p={r.choice(_GLOBS[:-1])}", *r.choice([[], ["IFS=:"], ["IFS=: "]])]
    words = [
        "".join(_piece(r, 2, False, slash) for _ in range(r.between(1, 2)))
        for _ in range(r.between(2, 4))
    ]
    return "\n".join(variables), " ".join(words)


@task(
    "expand-line",
    tier=5,
    description=r"""
        ( variables u1 line u2 -- ) Expand a shell's command line, and print each resulting field
        between `<` and `>`, with nothing else. `variables` is up to 20 lines `name=value`, parted
        by line feeds; the last line for a name counts. The rest of both texts is printable ASCII.
        The command line is well formed and has at most 200 characters, as does any value or
        expansion.

        Spaces outside quotes and `${...}` part the line into words, which are expanded from left to
        right. `\c` is a quoted c. All between single quotes is quoted. So is all between double
        quotes, but there `$` works, with a quoted result, and a backslash is an ordinary character
        unless `$`, `"` or `\` follows. A name is a letter or `_` and then all the letters, digits
        and `_` that follow. A `$` before neither a name nor `{` is an ordinary character.

        `$name` and `${name}` are the value, empty if unset. `${#name}` is its length in decimal.
        `${name-w}` is w if the name is unset, else the value. `${name=w}` is the same, but first
        sets an unset name to w's characters, and then gives the value, in which w's quotes count no
        more.
        `${name+w}` is w if the name is set, else empty. With `:` before the operator, an empty
        value counts as unset. A w that is not used sets nothing.
        `${name#w}` and `${name##w}` are the value, as it was before w was expanded, without the
        shortest and the longest prefix that matches the pattern w, if any does. `%` and `%%` do
        that for a suffix.
        A w runs to the first `}` that is not quoted or part of an inner `${...}`, and is expanded
        like a word, except that it may hold spaces. If the `${` is inside double quotes, w has no
        quotes or backslashes; the result is quoted, but a pattern's characters are not.

        In a pattern, these have a meaning unless quoted, even if they come from a value: `*` is any
        text; `?` is any character; `[...]` is one of its members, and `[!...]` any other character.
        A member is a character or an ascending range `a-z`. A `]` is a member if it is first, and a
        `-` if first or last. A `[` that is never closed is an ordinary character.

        Each expanded word is then split. Separators are those of its unquoted characters that came
        out of a `$` (a w's own text included) and are in the variable IFS, which the line never
        sets, and which counts as one space if unset. Quotes, even empty ones, count as content that
        takes no room. Separator spaces at the start of the word are dropped. After that, a field is
        ended by each separator other than a space, together with the separator spaces on both its
        sides, and by each other run of separator spaces; so a field may be empty. What follows the
        last such end is a field only if it has content.
    """,
    examples=[
        ("a=x  y\ne=", "1$a \"$a\" $e '' ${e:-'p q' r}"),
        ("f=a.tar.gz\nIFS=.", '${f%.*} "${f##*.}" ${n=$f}.${#n}'),
    ],
    edges=[
        ("", ""),
        ("a=1\na=2=3\nA_9z=4", '  $a$A_9z$a_ $ a$ "$" $. \\$a  '),
        ("IFS=\na= x y ", "$a $u ${u- }"),
        ("IFS=: \na= :x : : y:: \nb=x \nc=:y", '$a $b$c $b""$c $b:$c ""$c $a""'),
        ("IFS=:1\na=::x y:\nb=123456789012", "$a x:$a ${#b} \"${#b}\" ${u-p:q':'}"),
        ("a= x ", "''$a'' ${u+''} ${u-''} ${a+\"\"} \"${u+x}\" ${u=''} ${v='p q'}"),
        ("a=1\ne=", "${a-${u=x}}${u-no} ${e+${v=y}}$v ${e:+${w=z}}$w ${e=1} ${e:=2}$e"),
        ("a=1", "${a-${b-${c=x}}${d=y}}[$c$d] ${a-'}'\\}\"}\"}z ${u-'}'\\}}"),
        ("a=1", "${a-${a-x}${d=y}}$d ${u+${u+x}${e=z}}$e"),
        ("IFS=$-\na=-b", "x$ ${u-x$} ${a#[a-]} ${a%[a-c]} ${a#[+-.]}"),
        ("a=*ab*\np=*", '${a#$p} ${a#"$p"} ${a##$p}. ${a%\\*} "${a%%b$p}" ${a#\'\'?}'),
        ("a=[a]-!b", "${a#[} ${a#[[]a[]]} ${a%[!]a]} ${a%%[x-]*} ${a%['!'a]b} ${a#?[a\\-c]}"),
        ("a=b]\nb=[!]", "${a#[a\\-c]} ${a#[a-b]} ${a#[b-c]} ${a#[b\\]} ${a#?[a']']} ${b#[!]}"),
        ("a=abcabc", "${a#*b} ${a##*b} ${a%b*} ${a%%b*} ${a#} ${a%x} ${a%${a#???}} ${u#${u=q}}"),
        *pinned(_command, 0, 2, 5, 7, 15, 19, 72, 81, 155),
    ],
    inputs=_command,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "#marked ! skipping ! ;": "#marked ! drop skipping off ;",
            "if '<' emit in-field on then just-closed off ;": "if '<' emit in-field on then ;",
            "over 2 cells + end < and if": "over 2 cells + end <= and if",
            "if i @ is-expanded invert and over": "if i @ bare over",
            "get-variable 0= if 2drop": "get-variable drop dup 0= if 2drop",
        },
        ("IFS=\na=x y", "$a"),
        'prints "<x><y>"',
    ),
    change_seeds=[3],
    change=Change(
        "replace",
        5,
        """
        `${name/p/w}` is the value with the first match of the pattern p replaced by w's characters,
        and `${name//p/w}` with every match, looking on after each. A match is never empty: it is
        the longest one at the earliest place. p is not empty as written, and runs to the first `/`
        or `}` that is not quoted or part of an inner `${...}`; without `/w`, matches are removed. p
        and w are each expanded once, after the value is taken, and w's quotes count no more in the
        result.
        """,
        {
            "'}' of addr u mark add-text endof": """
                '}' of addr u mark add-text endof
                  '/' of addr u mark take-replaced endof
            """
        },
        [
            ("a=banana", "${a/an/'o '} ${a//[ab]}"),
            ("a=x/y/z\ne=", "${a//\\//:} ${a//$e/-} ${e/*/q} ${a/'/'*/${a//?/.}} ${a//x/xx}"),
            ("a=aXb", '${a/q/${u=1}}$u ${a/X/p/q} "${a/?/ }" ${a//?/${a#?}}'),
        ],
        inputs=lambda r: _command(r, slash=True),
        adds=r"""
            : match-size { addr u p -- n|0 }
              u begin dup dup if addr swap p matches? 0= then while 1- repeat ;

            : add-replaced { addr u p new #new every -- }
              addr u begin dup while
                2dup p match-size ?dup if
                  /string new #new 0 add-text
                  every 0= if 0 add-text exit then
                else
                  over c@ add-marked 1 /string
                then
              repeat 2drop ;

            \ The replacement may hold patterns of its own, so this one is made after it.
            : take-replaced { addr u mark -- }
              '/' taken? #marked @ { every start }
              begin ahead-char '/' <> ahead-char '}' <> and while is-expanded dup take-piece repeat
              '/' taken? drop  #marked @ { end }
              mark take-to-brace end pop-text { new #new }
              addr u start make-pattern new #new every add-replaced
              end pop-text  start #marked !  mark add-text ;
        """,
    ),
)
def expand_line(change: str, variables: str, line: str) -> Prints:
    values = dict(each.split("=", 1) for each in variables.splitlines())
    separators, expander, output = values.get("IFS", " "), _Expander(values, line), ""
    while expander.rest:
        expander.take(" +")
        word = expander.until(" ", "plain", "expanded")
        output += "".join(f"<{field}>" for field in _fields(word, separators))
    return Prints(output)
