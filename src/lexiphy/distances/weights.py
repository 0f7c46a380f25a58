"""Weights between ASJPcode symbols, and their file."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiphy.sounds.asjpcode import MODIFIERS, SYMBOLS
from lexiphy.support.files import StrPath, damaged, write_text
from lexiphy.support.ragged import take_runs

Array = np.ndarray
# A symbol's number is its place here: 0 is the gap.
ALPHABET = f"-{SYMBOLS}"
_BARE = str.maketrans("", "", MODIFIERS)


@cache
def shipped_weights() -> Array:
    return read_weights(Path(__file__).with_name("weights.tsv"))


def read_weights(path: StrPath) -> Array:
    """The log-odds of each pair of symbols in related words, against chance."""
    try:
        weights = np.loadtxt(path, skiprows=1, usecols=range(1, len(ALPHABET) + 1), ndmin=2)
    except ValueError as error:
        raise damaged(path) from error
    if not np.array_equal(weights, weights.T):
        raise damaged(path)
    return weights


def write_weights(path: StrPath, weights: Array) -> None:
    rows = [["symbol", *ALPHABET]]
    rows += [[s, *(f"{w:.2f}" for w in row)] for s, row in zip(ALPHABET, weights, strict=True)]
    write_text(path, "".join("\t".join(row) + "\n" for row in rows))


class SymbolStrings(NamedTuple):
    """Words as runs of symbols, without modifiers: `kw~` is `k w`."""

    symbols: Array
    starts: Array
    unknown: int  # how many symbols follow the alphabet, each matching only itself


def to_symbols(segments: Sequence[str], codes: Array, starts: Array) -> SymbolStrings:
    """Words are runs of `codes`, which index the ASJPcode `segments`."""
    numbers = {symbol: number for number, symbol in enumerate(ALPHABET)}
    parts = [
        [numbers.setdefault(s, len(numbers)) for s in segment[:1] + segment[1:].translate(_BARE)]
        for segment in segments
    ]
    flat = np.array([number for part in parts for number in part], np.uint32)
    ends, places = take_runs(np.cumsum([0, *map(len, parts)]), codes)
    return SymbolStrings(flat[places], ends[starts], len(numbers) - len(ALPHABET))
