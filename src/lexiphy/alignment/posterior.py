"""For two words, the probability that each pair of their sounds shares a column.

An alignment is a set of pairs that do not cross. Its weight is the product of their odds, times
`run` for each pair that directly follows another, and `skip` for each sound between two pairs.
Sounds before the first pair and after the last are free, as affixes may be long. The forward and
backward sums over all alignments give each pair's share of the whole weight.
"""

import numpy as np

from lexiphy.support.compiled import inlined

Array = np.ndarray

ODDS, LINK, _SUM, _BEGINS = range(4)
_AFTER = _SCALE = ODDS  # row 0 and column 0 have no odds, and so have room for these
_HUGE = 1e300


def pair_workspace(longest: int) -> Array:
    """A cell for each two sounds, counted from 1. Row and column 0 stand before the words."""
    return np.zeros((longest + 1, longest + 1, 4))


@inlined
def to_probabilities(room: Array, m: int, n: int, run: float, skip: float) -> None:
    """Set each cell's `LINK` to the probability that its `ODDS` give; see also `log_weight`.

    Each row is divided by the whole weight up to it, so that long words do not overflow.
    """
    scale = empty = 1.0
    for i in range(m):
        total, in_row = 1.0, 0.0
        for j in range(n):
            before = empty + scale * (room[i, j, _SUM] + (run - 1) * room[i, j, LINK])
            room[i + 1, j + 1, LINK] = ends_here = before * room[i + 1, j + 1, ODDS]
            total += ends_here
            in_row = skip * in_row + ends_here
            room[i + 1, j + 1, _SUM] = skip * scale * room[i, j + 1, _SUM] + in_row
        room[i + 1, 0, _SCALE] = scale = 1 / total
        empty *= scale
    # On the way back, row 0 holds what can follow a cell, and what begins with its pair.
    for j in range(n):
        room[0, j + 1, _AFTER] = room[0, j + 1, _BEGINS] = 0.0
    empty = 1.0
    for i in range(m, 0, -1):
        scale, in_row, begins_next = room[i, 0, _SCALE], 0.0, 0.0
        empty *= scale
        for j in range(n, 0, -1):
            follows = scale * room[0, j, _AFTER]
            after = empty + follows + (run - 1) * scale * begins_next
            begins_next = room[0, j, _BEGINS]
            room[i, j, LINK] *= after
            room[0, j, _AFTER] = skip * follows + in_row
            room[0, j, _BEGINS] = begins_here = min(after * room[i, j, ODDS], _HUGE)
            in_row = skip * in_row + begins_here


@inlined
def log_weight(room: Array, m: int) -> float:
    """Of all alignments, after `to_probabilities`."""
    total = 0.0
    for i in range(m):
        total -= np.log(room[i + 1, 0, _SCALE])
    return total
