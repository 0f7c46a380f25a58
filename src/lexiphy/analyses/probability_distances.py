"""Distances between languages from `combined`'s probabilities, with no decision on any set."""

import numpy as np
import pandas as pd

from lexiphy.cognates.combined import cognate_probabilities
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.model import Model, shipped_model
from lexiphy.support import limits
from lexiphy.support.matrices import to_square
from lexiphy.wordlists.selection import drops_loans, with_words
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


def probability_distances(
    wordlist: Wordlist, loans: str = "drop", threads: int | None = None, model: Model | None = None
) -> pd.DataFrame:
    """The expected share of two languages' common concepts for which their words are not cognate.

    Of synonyms, the likeliest pair counts. The distance is NaN where no concept is shared.

    Args:
        wordlist: The words; their own cognate sets are not used.
        loans: `drop` or `keep`.
        threads: By default, one for each core.
        model: A model of `combined` in place of the shipped one.

    >>> matrix = probability_distances(lexiphy.read_wordlist("examples/sheet.csv"))
    >>> bool(matrix.loc["German", "Dutch"] < matrix.loc["German", "French"])
    True
    """
    wordlist = with_words(wordlist)
    limits.SQUARE_LISTS.check(len(wordlist.names))
    encoded, words = EncodedWords.of(wordlist), wordlist.words
    probabilities = cognate_probabilities(encoded, model or shipped_model(), threads)
    counted = words["concept"].isin(wordlist.concepts) & ~(words["loan"] & drops_loans(loans))
    square = mean_distances(encoded, probabilities, counted.to_numpy()[encoded.rows])
    names = sorted(words["language"][encoded.rows].unique())
    table = pd.DataFrame(square, names, names)
    return table.reindex(index=pd.Index(wordlist.names, name="language"), columns=wordlist.names)


def mean_distances(encoded: EncodedWords, probabilities: Array, counted: Array) -> Array:
    """d(A, B) = the mean over shared concepts of 1 - max p(a, b), over the `counted` words."""
    index, size = encoded.pair_index, encoded.language_count
    sums, shared = np.zeros((size, size)), np.zeros((size, size))
    for concept in range(len(index.first_word) - 1):
        words = slice(*index.first_word[concept : concept + 2])
        if (keep := counted[words]).sum() < 2:
            continue
        pairs = to_square(probabilities[slice(*index.first_pair[concept : concept + 2])])
        languages, starts = np.unique(index.languages[words][keep], return_index=True)
        by_row = np.maximum.reduceat(pairs[np.ix_(keep, keep)], starts)
        sums[np.ix_(languages, languages)] += 1 - np.maximum.reduceat(by_row, starts, axis=1)
        shared[np.ix_(languages, languages)] += 1
    square = np.divide(sums, shared, out=np.full_like(sums, np.nan), where=shared > 0)
    np.fill_diagonal(square, 0)
    return square.astype(np.float32)
