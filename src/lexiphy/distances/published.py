"""`conventions: published`: where the program behind Rama & Borin's tables departs from their text.

It serves to reproduce those tables. No other module knows of these departures.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lexiphy.distances.features import (
    BIGRAM,
    EXTENDED_BIGRAM,
    TRIGRAM,
    Features,
    WordFeatures,
    dice_index,
    jaccard_index,
    ngram_features,
    segment_places,
    share_of_longer,
)
from lexiphy.distances.lists import EncodedLists
from lexiphy.distances.profiles import Terms, root

Array = np.ndarray


def counted_concepts(lists: EncodedLists, base: str) -> Array:
    """A concept that has only loans stays in a word measure's means and adds 0, except in JCD."""
    return lists.attested if base == "JCD" else lists.attested | lists.borrowed


def _prefix(lists: EncodedLists) -> Features:
    """Every position at which the words agree counts."""
    owner, position = segment_places(lists)
    return Features(lists, (owner, position * len(lists.symbols) + lists.codes), share_of_longer)


def _bigrams(lists: EncodedLists) -> WordFeatures:
    """All the words of one segment have the same feature, and so are at 0."""
    owner, features = ngram_features(lists, BIGRAM)
    return owner, np.where(lists.lengths[owner] == 1, 0, features)


def _trigrams(lists: EncodedLists, offsets: tuple[int, ...], short: float) -> Features:
    """If either word has under three segments, the similarity is `short`."""

    def similarity(m: Array, n: Array, shared: Array) -> Array:
        return np.where(np.minimum(m, n) < 3, short, dice_index(offsets)(m, n, shared))

    return Features(lists, ngram_features(lists, offsets), similarity)


IMPLEMENTATIONS: dict[str, Callable[..., Any]] = {
    "PREFIX": _prefix,
    "DICE": lambda lists: Features(lists, _bigrams(lists), dice_index(BIGRAM)),
    "JCD": lambda lists: Features(lists, _bigrams(lists), jaccard_index),
    "TRIGRAM": lambda lists: _trigrams(lists, TRIGRAM, short=0.0),
    "XDICE": lambda lists: _trigrams(lists, EXTENDED_BIGRAM, short=1.0),
    # These two sum over the shared n-grams only.
    "MANHATTAN": lambda size, rank, share: Terms(np.add, c=share, k=1.0),
    "EUCLIDEAN": lambda size, rank, share: Terms(
        lambda _, s: root(s), c=share, k=1.0, squared=True
    ),
}
