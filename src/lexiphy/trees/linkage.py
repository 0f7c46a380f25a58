"""UPGMA, by SciPy's average linkage. It assumes a constant rate of change."""

import numpy as np

Array = np.ndarray


def upgma(square: Array, order: Array) -> tuple[Array, Array]:
    rows = enumerate(order.tolist(), 1)
    return average_linkage(np.concatenate([square[at].take(order[after:]) for after, at in rows]))


def average_linkage(condensed: Array) -> tuple[Array, Array]:
    """The `children` and `lengths` of `Joins`. A node's height is half its mean distance."""
    from scipy.cluster.hierarchy import linkage

    table = linkage(condensed, "average")
    children = table[:, :2].astype(np.int64)
    heights = np.concatenate([np.zeros(len(table) + 1), table[:, 2] / 2])
    return children, table[:, 2:3] / 2 - heights[children]
