"""From a word list to its distance matrix."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexiphy.distances.comparers import Comparer, Resampler
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import Measure, check_sounds, parse_measure
from lexiphy.distances.smoothing import smooth
from lexiphy.support import limits
from lexiphy.support.matrices import to_condensed, to_square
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
        return smooth(values) if self.smoothed else values

    def frame(self, threads: int | None = None) -> pd.DataFrame:
        limits.SQUARE_LISTS.check(len(self.names))
        names = pd.Index(self.names, name="language")
        square = to_square(self.condensed(threads))
        return pd.DataFrame(square, names, names.rename(None), copy=False)

    def resampler(self) -> Resampler:
        resample = self.comparer.resampler()

        def square(draws: np.ndarray) -> np.ndarray:
            values = resample(draws)
            np.fill_diagonal(values, 0)
            return (
                to_square(smooth(to_condensed(values).astype(np.float32)))
                if self.smoothed
                else values
            )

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
    parsed = (
        Measure("custom", by_chance, function=measure)
        if callable(measure)
        else parse_measure(measure)
    )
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
        by_chance: With a function, give its D variant.
    """
    return compare(wordlist, measure, sounds, synonyms, loans, conventions, by_chance).frame(
        threads
    )
