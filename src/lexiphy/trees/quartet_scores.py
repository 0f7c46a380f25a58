"""Delta scores and Q-residuals over all quartets, which takes O(n⁴)."""

from math import comb

import numpy as np

from lexiphy.support.compiled import kernel

Array = np.ndarray

_EQUAL = 1e-6  # sums of single-precision distances that are this near are equal


def quartet_means(distances: Array) -> Array:
    """For each of at least four taxa, its mean delta score and its mean Q-residual."""
    size = len(distances)
    mean = distances.sum() / (size * (size - 1))
    sums = np.zeros((2, size))
    _add_quartets(np.ascontiguousarray(distances / (mean or 1.0)), sums[0], sums[1])
    return sums.T / comb(size - 1, 3)


@kernel
def _add_quartets(d: Array, deltas: Array, residuals: Array) -> None:
    """Scores are summed in a second loop, so that the first runs in vector registers."""
    size = len(d)
    delta, residual = np.zeros(size), np.zeros(size)
    for a in range(size):
        for b in range(a):
            for c in range(b):
                ab, ac, bc = d[a, b], d[a, c], d[b, c]
                for x in range(c):
                    p, q, r = ab + d[c, x], ac + d[b, x], bc + d[a, x]
                    high, low = max(p, q), min(p, q)
                    excess = max(high, r) - max(low, min(high, r))
                    spread = max(high, r) - min(low, r)
                    delta[x] = excess / spread if spread > _EQUAL else 0.0
                    residual[x] = excess * excess
                delta_sum = residual_sum = 0.0
                for x in range(c):
                    deltas[x] += delta[x]
                    residuals[x] += residual[x]
                    delta_sum += delta[x]
                    residual_sum += residual[x]
                for taxon in (a, b, c):
                    deltas[taxon] += delta_sum
                    residuals[taxon] += residual_sum
