"""The suffix `-smooth`: lessening a matrix's noise with the help of all its other distances."""

import numpy as np

from lexiphy.support import limits
from lexiphy.support.matrices import side, to_condensed, to_square
from lexiphy.trees.order import reordered

Array = np.ndarray

_NEIGHBOURS, _FALL = 5, 8  # a neighbour weighs (1 - distance / median) ** _FALL
_TREE_SHARE, _POWER = 0.85, 2


def smooth(condensed: Array, power: float = _POWER, order: Array | None = None) -> Array:
    """Pool each list with its closest neighbours, and blend the result with two trees of its own.

    Then distances are raised to `power`, in units of the median. That changes no order, but with
    less noise the long distances can bear more weight. An undefined distance stays undefined,
    and counts as the greatest. Ties go to the list that is earlier in `order`.
    """
    from scipy.cluster.hierarchy import cophenet, linkage

    limits.TREE_LISTS.check(side(condensed), "a matrix to smooth")
    if not (median := unit_of(condensed)):
        return condensed
    gaps, order = np.isnan(condensed), np.arange(side(condensed)) if order is None else order
    pooled = _pool(to_square(np.where(gaps, np.nanmax(condensed), condensed) / median), order)
    # UPGMA lets a much-studied cluster of dialects speak for its branch, and WPGMA a lone list.
    blend = cophenet(linkage(pooled, "average"))
    blend += cophenet(linkage(pooled, "weighted"))
    blend *= _TREE_SHARE / 2
    blend += (1 - _TREE_SHARE) * pooled
    smoothed = reordered((blend**power * median).astype(np.float32), np.argsort(order))
    smoothed[gaps] = np.nan
    return smoothed


def unit_of(condensed: Array) -> float:
    """The median of the defined distances, which smoothing leaves in place; 0 without any."""
    defined = condensed[~np.isnan(condensed)]
    return float(np.median(defined, overwrite_input=True)) if len(defined) else 0.0


def unsquared(smoothed: Array, unit: float) -> Array:
    """Smoothed distances on the scale of the plain measure, given the plain matrix's unit."""
    return (smoothed / unit) ** (1 / _POWER) * unit


def _pool(square: Array, order: Array) -> Array:
    """The weighted mean distance between two lists' neighbourhoods, each with the list itself.

    The result is condensed, with the lists in `order`.
    """
    from scipy.sparse import csr_array

    count = min(_NEIGHBOURS + 1, len(square))
    ranks = np.argsort(order)
    nearest = np.array([_closest(square[at], count, ranks) for at in order.tolist()])
    weights = (1 - square[order[:, None], nearest]).clip(0) ** _FALL
    weights /= weights.sum(axis=1, keepdims=True)
    pool = csr_array(
        (weights.ravel(), nearest.ravel(), count * np.arange(len(square) + 1)), square.shape
    )
    return to_condensed(pool @ (pool @ square).T)


def _closest(row: Array, count: int, ranks: Array) -> Array:
    """Ties go to the list of lower rank, on any processor."""
    candidates = np.flatnonzero(row <= np.partition(row, count - 1)[count - 1])
    return candidates[np.lexsort((ranks[candidates], row[candidates]))[:count]]
