"""Kernels that carry values from distinct words to the lists that use them."""

import numpy as np

from lexiphy.distances.lists import Vocabulary
from lexiphy.support.compiled import kernel

Array = np.ndarray


@kernel
def add_to_lists(
    values: Array, rows: Vocabulary, columns: Vocabulary, least: bool, out: Array
) -> None:
    """For one concept, add each pair of lists' mean, or least, value over their synonyms.

    The mean is out[A, B] += the sum of values[a, b] / (|A| |B|) over the words a of A and b of B.
    """
    # Most lists have one word: fetch a word of each list in one sweep, then the further ones.
    firsts, shares = np.zeros(columns.lists, np.uint32), np.zeros(columns.lists, out.dtype)
    further, count = np.empty(len(columns.use_list), np.uint32), 0
    for use, owner in enumerate(columns.use_list):
        if shares[owner]:
            further[count] = use
            count += 1
        else:
            firsts[owner] = columns.use_word[use]
            shares[owner] = 1 if least else columns.use_weight[use]
    # For `least`, a row list's values wait in `best` until the weights of its words reach 1.
    best, weighed = np.empty((rows.lists * least, columns.lists), out.dtype), np.zeros(rows.lists)
    found = np.empty(columns.lists, out.dtype)
    for row in range(len(rows.words)):
        source = values[row]
        for column in range(columns.lists):
            found[column] = shares[column] * source[firsts[column]]
        for at in range(count):
            owner, value = columns.use_list[further[at]], source[columns.use_word[further[at]]]
            found[owner] = (
                min(found[owner], value) if least else found[owner] + shares[owner] * value
            )
        for use in range(rows.first_use[row], rows.first_use[row + 1]):
            owner, weight, addend = rows.use_list[use], rows.use_weight[use], found
            if least and weight < 1:
                addend, follows = best[owner], weighed[owner] > 0
                for column in range(columns.lists):
                    addend[column] = (
                        min(addend[column], found[column]) if follows else found[column]
                    )
                weighed[owner] += weight
                weight = 1.0 if weighed[owner] > 1 - weight / 2 else 0.0
            target = out[owner]
            for column in range(columns.lists):
                target[column] += weight * addend[column]


@kernel
def sum_over_shared(rows: Array, columns: Array) -> Array:
    """The product of (lists, concepts) and (concepts, lists), on the calling thread alone."""
    result = np.zeros((len(rows), columns.shape[1]), np.float32)
    for row in range(len(rows)):
        target = result[row]
        for concept in range(len(columns)):
            weight, source = rows[row, concept], columns[concept]
            for column in range(len(target)):
                target[column] += weight * source[column]
    return result
