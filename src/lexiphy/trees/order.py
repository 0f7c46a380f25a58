"""Taking lists in the order of their names, so that the order of a file decides no tie."""

from collections.abc import Sequence

import numpy as np

from lexiphy.support.matrices import pair_index, row_start

Array = np.ndarray


def by_name(names: Sequence[str] | Array) -> Array:
    """The indexes of the names, in sorted order."""
    return np.array(sorted(range(len(names)), key=names.__getitem__), np.int64)


def reordered(condensed: Array, order: Array | None) -> Array:
    """The condensed matrix of the lists `order[0]`, `order[1]`, …; with no order, the same."""
    if order is None or (np.diff(order) == 1).all():
        return condensed
    size, result = len(order), np.empty_like(condensed)
    offsets = pair_index(np.arange(size), 0, size)
    for row, at in enumerate(order.tolist()):
        others = order[row + 1 :]
        places = offsets[np.minimum(at, others)] + np.maximum(at, others)
        result[row_start(row, size) : row_start(row + 1, size)] = condensed[places]
    return result
