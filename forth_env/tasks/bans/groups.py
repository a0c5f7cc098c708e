"""Ban lists: the words that are one word under several names, and ready groups.

A group is a tuple of names with `+` and `-`, which take groups or space-separated names:

    banned=LOCALS + MEMORY + (SHUFFLES - "swap over") + "negate"

Either operator carries a name's aliases along with it.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

SAME_WORD = """
    then endif | drop d>s %alignment does-handler! | nip %size | @ >code-address
    ! a! code-address! | , a, | create create-interpret/compile | does> comp-does>
    recurse outer-recurse | is [is] | to comp-to | +to [+to] | { {: | 1- char- | s>d xd>s
    / /f | mod modf | /mod /modf | */ */f | */mod */modf | [defined] defined | hex. h.
    parse-name parse-word name | lastxt latestxt | action-of what's | l@ ul@ | w@ uw@ | x@ ux@
    name>compile name>comp | name>interpret name>int | .name .id id. | nalign naligned *aligned
    compile-only restrict | defer! reveal! | >name >head prim>name
"""
"""Names that have one execution token in at least one gforth."""

SAME_EFFECT = """
    1+ char+ | @ x@ | ! x! flash! | c! flashc! | c@ char@ | , x, | f@ df@
    f! df! | cells floats dfloats | cell+ float+ dfloat+ | variable avariable | value avalue varue
    constant aconstant | literal aliteral | fvalue fvarue | 2value 2varue | { locals| (local)
    / /s | mod mods | /mod /mods | */ */s | */mod */mods | [then] [endif]
    ' (') | ['] [(')] | execute do-execute | compile, peephole-compile,
"""
"""Separate definitions that a program can swap for each other."""


@functools.cache
def _aliases() -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = {}
    for line in (SAME_WORD + SAME_EFFECT).splitlines():
        for names in map(str.split, line.split(" | ")):
            merged = tuple(dict.fromkeys(a for name in names for a in table.get(name, (name,))))
            table.update(dict.fromkeys(merged, merged))
    return table


def with_aliases(names: Iterable[str]) -> list[str]:
    """The names in lower case, each once, followed by the aliases that they lack."""
    given = [name.lower() for name in names]
    table = _aliases()
    return list(dict.fromkeys(given + [a for name in given for a in table.get(name, ())]))


class Words(tuple[str, ...]):
    """Names that are closed under aliases."""

    def __new__(cls, names: str | Iterable[str]) -> "Words":
        return super().__new__(
            cls, with_aliases(names.split() if isinstance(names, str) else names)
        )

    def __add__(self, more: str | Iterable[str]) -> "Words":  # type: ignore[override]
        return Words([*self, *Words(more)])

    def __sub__(self, allowed: str | Iterable[str]) -> "Words":
        removed = set(Words(allowed))
        return Words(name for name in self if name not in removed)


class _Group(NamedTuple):
    purpose: str
    common: list[str]
    rare: frozenset[str]


_GROUPS: list[_Group] = []


def _group(purpose: str, common: str, rare: str) -> Words:
    """Prompts spell out the common words, and sum up the rare ones by their purpose."""
    words = Words(f"{common} {rare}")
    _GROUPS.append(_Group(purpose, common.split(), frozenset(words) - set(Words(common))))
    return words


LOCALS = _group(
    "locals",
    "{ {: locals| (local)",
    "[{: <{: >l 2>l f>l @local0 @local1 @local# @localn f@local0 lp@ lp! lp+ laddr# create-local",
)
VARIABLES = _group(
    "variables and allocation",
    "variable 2variable fvariable value 2value fvalue to create allot , c, buffer: allocate pad"
    " here",
    "+to 2, f, w, l, s, string, mem, user auser uvalue uallot $variable $value small-allot"
    " save-mem resize %alloc %allot %allocate dp",
)
FETCH_AND_STORE = _group(
    "reading and writing memory",
    "@ ! +! c@ c! 2@ 2! f@ f! move cmove cmove> fill erase count",
    "? on off blank place +place w@ w! l@ l! sw@ sl@ sx@ xd@ xd! sc@ sf@ sf! f+! c+! w+! l+! 2+!"
    " !@ +!@ @+ c@+ c!+ th@ th! and! or! cset creset ctoggle $! $@ $+! >stack stack> xc@ xc@+"
    " xc!+ be-ul@ le-ul@ be-l! le-l! be-uw@ le-uw@ be-w! le-w! be-ux@ le-ux@ be-x! le-x!"
    " atomic!@ atomic+!@ defer@ defer!",
)
MEMORY = VARIABLES + FETCH_AND_STORE
RETURN_STACK = _group(
    "the return stack",
    ">r r> r@ 2>r 2r> 2r@ rdrop 2rdrop",
    "n>r nr> rp@ rp! rp0 rpick r'@ f>r fr> fr@ z>r zr> >o o>",
)
BRANCHES = _group(
    "branching",
    "if else then case of endof endcase ahead",
    "?dup-if ?dup-0=-if ?of contof next-case ?exit ?branch branch ?dup-?branch ?dup-0=-?branch"
    " select iferror [if]",
)
COUNTED_LOOPS = _group(
    "counted loops",
    "do ?do loop +loop leave",
    "+do u+do -do u-do -[do u-[do -loop for next ?leave done mem+do mem-do [do] [?do] [for]",
)
INDEFINITE_LOOPS = _group(
    "indefinite loops", "begin until while repeat again", "next-case contof [begin]"
)
LOOPS = COUNTED_LOOPS + INDEFINITE_LOOPS
RECURSION = _group("recursion", "recurse recursive", "forward reveal")
ADDITION = _group(
    "adding and subtracting",
    "+ - 1+ 1- negate abs +! d+ d- m+ dnegate dabs cell+ under+",
    "cell- sfloat+ th bounds unbounds /string safe/string ?dnegate c+! w+! l+! 2+! +!@ +to"
    " aligned faligned naligned",
)
MULTIPLICATION = _group(
    "multiplying", "* m* um* */ */mod m*/ cells", "u*/ u*/mod sfloats th fm* fm*/ accumulate"
)
DIVISION = _group(
    "dividing",
    "/ mod /mod */ */mod m*/ um/mod fm/mod sm/rem",
    "u/ umod u/mod u*/ u*/mod ud/mod du/mod cell/ float/ sfloat/ dfloat/ fm/ fm*/"
    " /f-stage2m modf-stage2m /modf-stage2m u/-stage2m umod-stage2m u/mod-stage2m",
)
ARITHMETIC = ADDITION + MULTIPLICATION + DIVISION
SHIFTS = _group(
    "shifting",
    "lshift rshift 2* 2/ d2* d2/",
    "arshift dlshift drshift darshift rol ror drol dror lrol lror wrol wror",
)
LOGIC = _group("bitwise logic", "and or xor invert", "mux and! or! cset creset ctoggle")
COMPARISONS = _group(
    "comparing",
    "= <> < > <= >= u< u> 0= 0<> 0< 0> min max within",
    "u<= u>= u= u<> 0<= 0>= umin umax d= d<> d< d> d<= d>= du< du> du<= du>= du= du<> d0= d0<>"
    " d0< d0> d0<= d0>= dmin dmax sgn",
)
DEEP_STACK = _group("reaching into the stack", "pick roll", "sp@ sp! sp0 third fourth stick")
SHUFFLES = (
    _group(
        "shuffling the stack",
        "dup drop swap over rot -rot nip tuck ?dup 2dup 2drop 2swap 2over 2rot",
        "2nip 2tuck under+ clearstack",
    )
    + DEEP_STACK
)
FLOATS = _group(
    "moving numbers to the float stack", "s>f d>f f>s f>d >float", ">float1 fm* fm/ fm*/"
)
NUMBER_OUTPUT = _group(
    "printing numbers",
    ". u. .r u.r d. d.r <# # #s #> .s f.",
    "ud. ud.r dec. dec.r hex. hex.r ? <<# #>> fe. fs. f.rdp f>str-rdp f>buf-rdp represent e. dump",
)
NUMBER_PARSING = _group(
    "parsing numbers",
    ">number s>number? evaluate >float",
    "s>number s>unumber? snumber? number number? digit? convert sfnumber >float1 rec-number"
    " rec-float interpret execute-parsing",
)
LITERALS = Words(["any literals"])


def row_fields(banned: Iterable[str]) -> dict[str, Any]:
    """The fields of a row that hold these bans."""
    terms = with_aliases(banned)
    return {
        "banned_words": [term for term in terms if " " not in term],
        "banned_abilities": [term.removeprefix("any ") for term in terms if " " in term],
    }


def describe(banned: Iterable[str]) -> str:
    """A ban list in a few lines for a prompt. It leaves out only obscure names that it sums up."""
    return "\n".join(f"- {line}" for line in _lines(list(dict.fromkeys(map(str.lower, banned)))))


def _lines(banned: list[str]) -> Iterator[str]:
    present = set(banned)
    told: set[str] = set()
    for purpose, common, rare in _GROUPS:
        members = rare.union(common)
        if any(2 * len(present.intersection(part)) <= len(part) for part in (common, rare)):
            continue
        listed = _quoted(name for name in common if name in present)
        allowed = [name for name in with_aliases([*common, *sorted(rare)]) if name not in present]
        # One name stands for its aliases.
        allowed = [name for i, name in enumerate(allowed) if name not in with_aliases(allowed[:i])]
        exception = f", except {_quoted(allowed)}" if allowed else ""
        yield f"{listed} and gforth's other words for {purpose}{exception}"
        told.update(with_aliases(members & present))
    if rest := [name for name in banned if name not in told]:
        yield _quoted(rest)


def _quoted(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


@functools.lru_cache(maxsize=4096)
def is_gforth_word(word: str) -> bool:
    # Loading the catalogue does not need pyforth.
    from pyforth import DIALECTS
    from pyforth.glossary import gforth_names

    return any(word.lower() in gforth_names(dialect) for dialect in DIALECTS)


def idle_bans(banned: Iterable[str]) -> Iterator[str]:
    """A complaint, if gforth lacks any of these words."""
    if unknown := [word for word in banned if not is_gforth_word(word)]:
        yield f"banned_words has no effect on {' '.join(unknown)}: not gforth words"
