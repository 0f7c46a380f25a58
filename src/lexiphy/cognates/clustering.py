"""From the distances within each concept to sets. A set's label is the index of its first word."""

import numpy as np

from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.matrices import to_square
from lexiphy.support.threads import run_all

Array = np.ndarray
# Distances are float32: 3/5 must still pass a threshold of 0.6.
_SLACK = 1e-6


def flat_upgma(
    encoded: EncodedWords,
    distances: Array,
    threshold: float,
    threads: int | None,
    closest: float = 0.0,
) -> Array:
    """Join the two closest sets while their mean distance is at most the threshold.

    With `closest`, that share of two sets' distance is that of their closest pair of words.
    """
    labels = np.arange(len(encoded.forms))
    given = encoded.pair_index, distances, threshold + _SLACK, closest
    run_all(lambda run: _upgma(*given, *run, labels), encoded.concept_runs(), threads, "Sets")
    return labels


@inlined
def _nearest(apart: Array, sizes: Array, row: int) -> int:
    """The earliest of the closest later sets, or the row itself, whose distance is infinite."""
    best = row
    for other in range(row + 1, len(sizes)):
        if sizes[other] and apart[row, other] < apart[row, best] - _SLACK:
            best = other
    return best


@kernel
def _upgma(
    index: PairIndex,
    distances: Array,
    threshold: float,
    closest: float,
    first: int,
    last: int,
    labels: Array,
) -> None:
    """d(A, B) = (1 - closest) mean d(a, b) + closest min d(a, b), over a in A and b in B."""
    for concept in range(first, last):
        start, at = index.first_word[concept], index.first_pair[concept]
        size = index.first_word[concept + 1] - start
        apart, least = np.empty((size, size)), np.zeros((size, size))
        sizes, partners = np.ones(size), np.empty(size, np.int64)
        for i in range(size):
            apart[i, i] = np.inf
            for j in range(i + 1, size):
                apart[i, j] = apart[j, i] = least[i, j] = least[j, i] = distances[at]
                at += 1
            partners[i] = _nearest(apart, sizes, i)
        for _ in range(size - 1):
            i = 0
            for row in range(size):
                if sizes[row] and apart[row, partners[row]] < apart[i, partners[i]] - _SLACK:
                    i = row
            j = partners[i]
            if i == j or apart[i, j] > threshold:
                break
            for row in range(size):
                means = sizes[i] * (apart[i, row] - closest * least[i, row])
                means += sizes[j] * (apart[j, row] - closest * least[j, row])
                least[i, row] = least[row, i] = min(least[i, row], least[j, row])
                apart[i, row] = apart[row, i] = (
                    means / (sizes[i] + sizes[j]) + closest * least[i, row]
                )
                if labels[start + row] == start + j:
                    labels[start + row] = start + i
            sizes[i], sizes[j] = sizes[i] + sizes[j], 0
            for row in range(j):
                outdone = row < i and apart[row, i] < apart[row, partners[row]]
                if sizes[row] and (outdone or partners[row] == i or partners[row] == j):
                    partners[row] = _nearest(apart, sizes, row)


def infomap_sets(encoded: EncodedWords, distances: Array, threshold: float, seed: int) -> Array:
    """The Infomap communities of the graph that joins words no farther apart than the threshold."""
    import infomap

    index, labels = encoded.pair_index, np.arange(len(encoded.forms))
    options: dict = {"two_level": True, "num_trials": 3, "seed": seed % (2**31 - 1) + 1}
    for concept, start in enumerate(index.first_word[:-1].tolist()):
        values = distances[index.first_pair[concept] : index.first_pair[concept + 1]]
        linked = to_square(values <= threshold + _SLACK)
        np.fill_diagonal(linked, True)
        modules = linked.argmax(axis=1)
        # Separate cliques are communities as they stand.
        if (linked != (modules[:, None] == modules)).any():
            links = np.argwhere(np.triu(linked, 1)).tolist()
            firsts: dict[int, int] = {}
            for word, module in sorted(infomap.run(links, **options).modules().items()):
                modules[word] = firsts.setdefault(module, word)
        labels[start : start + len(modules)] = start + modules
    return labels
