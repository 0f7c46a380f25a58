"""Goodman and Kruskal's gamma between distances and an expert tree.

gamma = (true - false) / (true + false), over the comparisons d(i, j) < d(i, k) and
d(i, j) < d(j, k) of each triplet in which the tree sets i and j apart from k.

Pairs are visited from the closest on, while each list keeps a bit set of the lists that are still
farther off. One pair's triplets are then counted 64 at a time.
"""

import math
from typing import NamedTuple

import numpy as np

from lexiphy.evaluation.reference import Reference
from lexiphy.support import limits
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import popcount

Array = np.ndarray


class Gammas(NamedTuple):
    by_comparison: float
    by_triplet: float


def gammas(inside: Array, reference: Reference) -> Gammas:
    """Gamma with two comparisons for each resolved triplet, and with one; ties count against."""
    size = len(reference.ancestors)
    limits.TREE_LISTS.check(size, "a family")
    outsiders = np.zeros((len(reference.parents), -(-size // 64) * 64), bool)
    outsiders[:, :size] = reference.members[0] & ~reference.members
    masks = np.packbits(outsiders, axis=1, bitorder="little").view(np.uint64)
    defined = np.zeros((size, masks.shape[1]), np.uint64)
    keys = _keys(inside.view(np.uint32), reference.members[0], defined)
    keys.sort()
    counts = _sweep(keys, reference.ancestors, masks, defined, defined.copy())
    true, total, true_triplets, triplets = counts
    return Gammas(
        2 * true / total - 1 if total else math.nan,
        2 * true_triplets / triplets - 1 if triplets else math.nan,
    )


@inlined
def _bit(position: int) -> np.uint64:
    return np.uint64(1) << np.uint64(position % 64)


@kernel
def _keys(bits: Array, classified: Array, defined: Array) -> Array:
    """Each defined pair as distance, row and column in one integer that sorts by distance."""
    keys, count, at = np.empty(len(bits), np.int64), 0, 0
    for row in range(len(classified)):
        for column in range(row + 1, len(classified)):
            value = np.int64(bits[at]) & 0x7FFFFFFF
            at += 1
            if value <= 0x7F800000 and classified[row] and classified[column]:  # not NaN
                keys[count] = value << 32 | row << 16 | column
                defined[row, column // 64] |= _bit(column)
                defined[column, row // 64] |= _bit(row)
                count += 1
    return keys[:count]


@kernel
def _sweep(
    keys: Array, ancestors: Array, outsiders: Array, defined: Array, farther: Array
) -> tuple:
    """The true and all comparisons, then the true and all triplets, from the sorted keys."""
    true = total = true_triplets = triplets = passed = np.int64(0)
    for key in keys:
        while passed < len(keys) and keys[passed] >> 32 <= key >> 32:
            i, j = keys[passed] >> 16 & 0xFFFF, keys[passed] & 0xFFFF
            farther[i, j // 64] &= ~_bit(j)
            farther[j, i // 64] &= ~_bit(i)
            passed += 1
        i, j, depth = key >> 16 & 0xFFFF, key & 0xFFFF, 1
        while ancestors[i, depth] == ancestors[j, depth] >= 0:
            depth += 1
        node = ancestors[i, depth - 1]
        for word in range(outsiders.shape[1]):
            others = outsiders[node, word]
            from_i, from_j = farther[i, word] & others, farther[j, word] & others
            has_i, has_j = defined[i, word] & others, defined[j, word] & others
            true += np.int64(popcount(from_i) + popcount(from_j))
            total += np.int64(popcount(has_i) + popcount(has_j))
            true_triplets += np.int64(popcount(from_i & from_j))
            triplets += np.int64(popcount(has_i & has_j))
    return true, total, true_triplets, triplets
