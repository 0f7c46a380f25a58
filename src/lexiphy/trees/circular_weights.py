"""The non-negative least-squares weights of all the splits of a circular order.

Taxa are numbered along the circle. The split (a, b), for a < b, parts the taxa a … b - 1 from the
rest, so the weights fill the upper triangle of an n by n array, as the distances do. The design
matrix has n⁴/4 cells and is never built: its products come from cumulative sums in O(n²).
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from lexiphy.support import limits

Array = np.ndarray

_TOLERANCE = 1e-10  # of the largest distance


def circular_weights(distances: Array) -> Array:
    """The weights that fit best, by an active-set method that takes many splits in at a time."""
    size, unit = len(distances), distances.max() or 1.0
    distances = distances / unit
    weights = _exact_weights(distances)
    if weights.min() < -_TOLERANCE:
        weights, targets = np.zeros((size, size)), _sums_across(distances)
        while (better := _improved(weights, targets)) is not None:
            weights = better
    return unit * np.where(weights > 10 * _TOLERANCE, weights, 0)


def split_distances(weights: Array) -> Array:
    """For each two taxa, the sum of the weights of the splits between them."""
    before = weights.cumsum(axis=0).cumsum(axis=1)
    holding = before[:, -1] - before.diagonal()
    both = before[:, -1:] - before
    upper = np.triu(holding[:, None] + holding - 2 * both, 1)
    return upper + upper.T


def _exact_weights(distances: Array) -> Array:
    """The weights that give these distances, negative or not (Chepoi & Fichet 1998)."""
    change = distances - np.roll(distances, 1, axis=0)
    return np.triu(change - np.roll(change, 1, axis=1), 1) / -2


def _sums_across(square: Array) -> Array:
    """For each split, the sum over the pairs of taxa that it parts."""
    before = np.zeros(np.add(square.shape, 1))
    before[1:, 1:] = square.cumsum(axis=0).cumsum(axis=1)
    rows, corners = before[:-1, -1], before.diagonal()[:-1]
    within = corners[:, None] + corners - 2 * before[:-1, :-1]
    return np.triu(rows - rows[:, None] - within, 1)


def _improved(weights: Array, targets: Array) -> Array | None:
    """Weights with a smaller error, or None if there are none.

    The splits that would help more than their neighbours are tried together. Where that fails,
    a step of Lawson and Hanson's method cannot.
    """
    size = len(weights)
    slopes = targets - _sums_across(split_distances(weights))
    gains = np.where(weights > 0, 0, slopes)
    if gains.max() <= _TOLERANCE * size:
        return None
    peaks = gains > _TOLERANCE * size
    for shift in (1, -1):
        peaks &= (gains >= np.roll(gains, shift, axis=0)) & (gains >= np.roll(gains, shift, axis=1))
    steepest = np.zeros_like(peaks)
    steepest.flat[gains.argmax()] = True
    for added, careful in ((peaks, False), (peaks, True), (steepest, True)):
        found = _refitted(weights, slopes, added, careful)
        change = found - weights
        if (change * slopes).sum() > (split_distances(change) ** 2).sum() / 4:
            return found
    return None


def _refitted(weights: Array, slopes: Array, added: Array, careful: bool) -> Array:
    """The best weights on the present and the added splits, less those that turn negative.

    They go all at once, or if `careful`, as each reaches 0 on the way from the present weights.
    """
    splits = np.nonzero((weights > 0) | added)
    limits.NETWORK_SPLITS.check(len(splits[0]), "the network")
    gram, now = _gram(splits[0], splits[1], len(weights)), weights[splits]
    start, slope, kept = now.copy(), slopes[splits], np.ones(len(now), bool)
    while kept.any():
        # Solving for the change keeps rounding errors as small as the change is.
        pull = slope + gram[:, ~kept] @ start[~kept]
        factor = cho_factor(gram[kept][:, kept].T, overwrite_a=True, check_finite=False)
        best = np.zeros_like(now)
        best[kept] = start[kept] + cho_solve(factor, pull[kept], check_finite=False)
        if not (negative := best < 0).any():
            now = best
            break
        if careful:
            shares = now[negative] / (now - best)[negative]
            now = np.maximum(now + shares.min() * (best - now), 0)
            negative[negative] = shares == shares.min()
        kept &= ~negative
    found = np.zeros_like(weights)
    found[splits] = now * kept
    return found


def _gram(starts: Array, ends: Array, size: int) -> Array:
    """For each two splits, how many pairs of taxa they both part."""
    starts, ends = starts.astype(np.int32), ends.astype(np.int32)
    both = np.maximum(np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts), 0)
    first, second = (ends - starts)[:, None] - both, (ends - starts) - both
    return (both * (size - both - first - second) + first * second).astype(float)
