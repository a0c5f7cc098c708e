"""Route values through execution tokens. Difficulty adds calls and tokens, then bans locals."""

import operator

from forth_env.tasks import bans
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators._draft import Draft, definition, lines
from forth_env.tasks.generators._formula import (
    Operator,
    Term,
    change,
    small,
)

CATEGORY = "forth-idioms"
LIMIT = 20
"""Much deeper calls could overflow a cell."""

_UNARY = Operator("{1}({0})", "execute", lambda x, f: f(x))
_BINARY = Operator("{2}({0}, {1})", "execute", lambda x, y, f: f(x, y))
_MIXERS = (
    Operator("", "-", operator.sub),
    Operator("", "2* +", lambda x, y: x + 2 * y),
    Operator("", "swap 3 * -", lambda x, y: y - 3 * x),
)


def generate(r: Draw, difficulty: int, word: str) -> Draft:
    values = "abc"[: 2 + (difficulty >= 3)]
    unary, binary = "fg", "hm"[: 1 + (difficulty >= 4)]
    names = r.shuffled([*values, *unary, *binary])
    terms = [Term(name) for name in [*values, *r.shuffled(values)[: difficulty // 2]]]
    terms += [Term(r.choice(values)) for _ in range(5, difficulty)]
    calls = [*unary, *r.text(difficulty // 2, (difficulty + 1) // 2, unary)]
    calls += (binary * len(terms))[: len(terms) - 1]
    for token in r.shuffled(calls):
        first, *terms = r.shuffled(terms)
        terms.append(_UNARY(first, token) if token in unary else _BINARY(first, terms.pop(), token))
    (term,) = terms

    # Tokens are given as the seed of their code, which keeps the arguments plain numbers.
    def token_of(name: str, seed: int) -> Operator:
        return change(Draw(seed)) if name in unary else _MIXERS[seed % len(_MIXERS)]

    def oracle(*arguments: int) -> object:
        given = zip(names, arguments, strict=True)
        return term.value(
            {name: n if name in values else token_of(name, n).apply for name, n in given}
        )

    def snippet(*arguments: int) -> str:
        given = dict(zip(names, arguments, strict=True))
        defined = [f": {name}1 {token_of(name, given[name]).forth} ;" for name in unary + binary]
        pushed = [str(n) if name in values else f"' {name}1" for name, n in given.items()]
        return " ".join([*defined, *pushed, word])

    effect = f"( {' '.join(names)} -- n )"
    return Draft(
        description=lines(
            f"{effect} n = {term}",
            f"Numbers: {', '.join(values)}. Execution tokens with the effect ( x -- y ):"
            f" {', '.join(unary)}. Execution tokens with the effect ( x y -- z ), written"
            f" h(x, y): {', '.join(binary)}. The tokens have no side effects.",
        ),
        reference=definition(word, effect, *term.body(names, use_locals=difficulty < 3)),
        oracle=oracle,
        inputs=lambda r: small(r, len(names)),
        snippet=snippet,
        banned=[*bans.LOCALS * (difficulty >= 3), *bans.MEMORY * (difficulty >= 5)],
    )
