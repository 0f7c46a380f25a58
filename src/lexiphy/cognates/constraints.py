"""What no method may overrule: the user's own sets, and that a word's morphemes stay apart."""

import numpy as np
import pandas as pd

from lexiphy.cognates.clustering import flat_upgma
from lexiphy.cognates.encoded import EncodedWords, PairIndex, pair_words
from lexiphy.support.compiled import kernel

Array = np.ndarray

# Below any distance, and so far above any threshold that no mean comes back within one.
_MUST, _NEVER, _HIGHEST_THRESHOLD = -1e4, 1e30, 1e12


def constrained_upgma(
    encoded: EncodedWords,
    distances: Array,
    threshold: float,
    threads: int | None,
    closest: float = 0.0,
) -> Array:
    """`flat_upgma` within the constraints."""
    if encoded.kept is not None or encoded.whole is not None:
        distances = distances.copy()
        _constrain(encoded.pair_index, encoded.rows, _kept(encoded), distances)
    return flat_upgma(encoded, distances, min(threshold, _HIGHEST_THRESHOLD), threads, closest)


def enforced(encoded: EncodedWords, labels: Array, threads: int | None) -> Array:
    """The sets of a method that knows no constraints, joined and split so that they hold.

    A new word goes to the kept set that has the largest share of words with its label.
    """
    if encoded.kept is None and encoded.whole is None or _hold(encoded, labels):
        return labels
    first, second = pair_words(encoded.pair_index)
    differ = (labels[first] != labels[second]).astype(np.float32)
    return constrained_upgma(encoded, differ, 0.5, threads, closest=0.9)


def _kept(encoded: EncodedWords) -> Array:
    return np.full(len(encoded.rows), -1) if encoded.kept is None else encoded.kept


def _hold(encoded: EncodedWords, labels: Array) -> bool:
    kept, size = _kept(encoded), len(labels)
    own, found = kept[kept >= 0], labels[kept >= 0]
    in_word = pd.Series(encoded.rows * size + labels).duplicated(keep=False).to_numpy()
    same_sets = len(pd.unique(own)) == len(pd.unique(found)) == len(pd.unique(own * size + found))
    return same_sets and not (in_word & (kept < 0)).any()


@kernel
def _constrain(index: PairIndex, rows: Array, kept: Array, distances: Array) -> None:
    at = 0
    for concept in range(len(index.first_word) - 1):
        for i in range(index.first_word[concept], index.first_word[concept + 1]):
            for j in range(i + 1, index.first_word[concept + 1]):
                if kept[i] >= 0 and kept[j] >= 0:
                    distances[at] = _MUST if kept[i] == kept[j] else _NEVER
                elif rows[i] == rows[j]:
                    distances[at] = _NEVER
                at += 1
