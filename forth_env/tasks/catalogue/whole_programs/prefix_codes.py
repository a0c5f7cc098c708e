"""Random Huffman codes, for the decompressors' inputs.

The programs pack their own streams, because a library's output changes with its version and never
uses the odd corners of a format.
"""

from collections.abc import Iterable, Mapping

from forth_env.tasks.draw import Draw


def random_lengths(r: Draw, symbols: Iterable[int], longest: int) -> dict[int, int]:
    """The lengths of a complete code. A lone symbol gets one bit."""
    order = r.shuffled(sorted(set(symbols)))
    deepening = r.choice([0, 0.5, 0.9])
    growing, full = [1, 1], list[int]()
    for _ in order[2:]:
        depth = growing.pop(-1 if r.chance(deepening) else r.between(0, len(growing) - 1)) + 1
        (full if depth == longest else growing).extend([depth, depth])
    return dict(zip(order, growing + full, strict=False))


def canonical(lengths: Mapping[int, int]) -> dict[int, str]:
    """The bits of each symbol. If there are too many codes, the last ones wrap round."""
    codes, code, previous = {}, 0, 0
    for length, symbol in sorted((n, symbol) for symbol, n in lengths.items() if n):
        code <<= length - previous
        codes[symbol] = f"{code % 2**length:0{length}b}"
        code, previous = code + 1, length
    return codes
