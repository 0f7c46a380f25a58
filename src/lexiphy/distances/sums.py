"""Kernels that carry values from distinct words to the lists that use them."""

import numpy as np

from lexiphy.distances.lists import Vocabulary
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import aligned_zeros, padded

Array = np.ndarray


def add_to_lists(
    values: Array, rows: Vocabulary, columns: Vocabulary, least: bool, out: Array
) -> None:
    """For one concept, add each pair of lists' mean, or least, value over their synonyms.

    The mean is out[A, B] += the sum of values[a, b] / (|A| |B|) over the words a of A and b of B.
    """
    places = np.zeros(columns.lists + len(columns.use_list), np.uint32)
    shares, found = aligned_zeros((2, padded(columns.lists)))
    work = places, shares, found
    if least:
        _lower_to_least(values, rows, columns, *work, best := np.full(out.shape, np.inf))
        np.add(out, best, out=out, where=best < np.inf)
    else:
        _add_means(values, rows, columns, *work, out)


@inlined
def _place_words(columns: Vocabulary, places: Array, shares: Array) -> np.uint64:
    """Most lists have one word. So `places` gets a word of each list, to be fetched in one sweep,
    and then the further uses, up to the place that is returned."""
    count = columns.lists
    for use in range(len(columns.use_list)):
        owner = columns.use_list[use]
        if shares[owner]:
            places[count] = use
            count += 1
        else:
            places[owner], shares[owner] = columns.use_word[use], columns.use_weight[use]
    return np.uint64(count)


@kernel
def _add_means(
    values: Array, rows: Vocabulary, columns: Vocabulary, places: Array, shares: Array,
    found: Array, out: Array,
) -> None:  # fmt: skip
    count = _place_words(columns, places, shares)
    for row in range(len(rows.words)):
        for column in range(columns.lists):
            found[column] = values[row, places[column]]
        for at in range(np.uint64(columns.lists), count):
            found[columns.use_list[places[at]]] += values[row, columns.use_word[places[at]]]
        for use in range(rows.first_use[row], rows.first_use[row + 1]):
            owner, weight = rows.use_list[use], rows.use_weight[use]
            for column in range(columns.lists):
                out[owner, column] += weight * (shares[column] * found[column])


@kernel
def _lower_to_least(
    values: Array, rows: Vocabulary, columns: Vocabulary, places: Array, shares: Array,
    found: Array, best: Array,
) -> None:  # fmt: skip
    count = _place_words(columns, places, shares)
    for row in range(len(rows.words)):
        for column in range(columns.lists):
            found[column] = values[row, places[column]] if shares[column] else np.inf
        for at in range(np.uint64(columns.lists), count):
            owner = columns.use_list[places[at]]
            found[owner] = min(found[owner], values[row, columns.use_word[places[at]]])
        for use in range(rows.first_use[row], rows.first_use[row + 1]):
            owner = rows.use_list[use]
            for column in range(columns.lists):
                best[owner, column] = min(best[owner, column], found[column])


def sum_over_shared(rows: Array, columns: Array) -> Array:
    """The product of (lists, concepts) and (concepts, lists), on the calling thread alone."""
    _add_product(rows, columns, result := np.zeros((len(rows), columns.shape[1]), np.float32))
    return result


@kernel
def _add_product(rows: Array, columns: Array, out: Array) -> None:
    for row in range(len(rows)):
        for concept in range(len(columns)):
            weight = rows[row, concept]
            for column in range(out.shape[1]):
                out[row, column] += weight * columns[concept, column]
