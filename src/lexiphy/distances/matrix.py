"""From a word list to its distance matrix."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexiphy.distances.comparers import Comparer
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import Measure, check_sounds, over_chance, parse_measure
from lexiphy.distances.smoothing import smooth
from lexiphy.support import limits
from lexiphy.support.matrices import to_condensed, to_square
from lexiphy.trees.order import by_name
from lexiphy.wordlists.selection import with_words
from lexiphy.wordlists.wordlist import Wordlist


class Comparison(NamedTuple):
    """A word list and a measure, ready to give distances."""

    names: list[str]
    comparer: Comparer
    smoothed: bool = False

    def condensed(self, threads: int | None = None) -> np.ndarray:
        if self.smoothed:
            limits.TREE_LISTS.check(len(self.names))
        values = condensed(self.comparer, threads)
        return smooth(values, order=by_name(self.names)) if self.smoothed else values

    def frame(self, threads: int | None = None) -> pd.DataFrame:
        limits.SQUARE_LISTS.check(len(self.names))
        names = pd.Index(self.names, name="language")
        square = to_square(self.condensed(threads))
        return pd.DataFrame(square, names, names.rename(None), copy=False)

    def resampler(self) -> Callable[..., np.ndarray]:
        """A function from how often each concept was drawn, and perhaps the order that settles
        ties, to the square matrix. As float32, it does not show the order of any sum."""
        resample = self.comparer.resampler()

        def square(draws: np.ndarray, order: np.ndarray | None = None) -> np.ndarray:
            values = resample(draws).astype(np.float32)
            np.fill_diagonal(values, 0)
            if not self.smoothed:
                return values
            order = by_name(self.names) if order is None else order
            return to_square(smooth(to_condensed(values), order=order))

        return square


def compare(
    wordlist: Wordlist,
    measure: str | Callable[..., Any] = "LDND",
    sounds: str = "asjp",
    synonyms: int = 2,
    loans: str = "drop",
    conventions: str = "defined",
    by_chance: bool = False,
) -> Comparison:
    parsed = Measure("custom", function=measure) if callable(measure) else parse_measure(measure)
    parsed = over_chance(parsed) if by_chance else parsed
    check_sounds(parsed, sounds)
    wordlist = with_words(wordlist)
    lists = encode(wordlist, sounds, synonyms, loans)
    return Comparison(wordlist.names, prepare(lists, parsed, conventions), parsed.smooth)


def distance_matrix(
    wordlist: Wordlist,
    measure: str | Callable[..., Any] = "LDND",
    *,
    sounds: str = "asjp",
    synonyms: int = 2,
    loans: str = "drop",
    conventions: str = "defined",
    by_chance: bool = False,
    threads: int | None = None,
) -> pd.DataFrame:
    """The square float32 matrix of a measure; NaN where two lists share too few concepts.

    Args:
        measure: A name from docs/methods.md, or your own function of two words.
        sounds: `asjp` reduces IPA to ASJPcode; `written` compares the segments as they are.
        synonyms: How many of a concept's words count.
        loans: `drop` or `keep`.
        conventions: `defined`, or `published` to follow Rama & Borin's program.
        by_chance: Give the D variant of a word measure or a function: `LDN` becomes `LDND`.
            PMI and CALIGN allow for chance already.

    >>> matrix = lexiphy.distance_matrix(lexiphy.read_wordlist("examples/sheet.csv"), "LDN")
    >>> matrix["German"].drop("German").idxmin()
    'Dutch'
    """
    return compare(wordlist, measure, sounds, synonyms, loans, conventions, by_chance).frame(
        threads
    )
