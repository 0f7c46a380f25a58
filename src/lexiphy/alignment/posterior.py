"""For two words, the probability that each pair of their sounds shares a column.

An alignment is a set of pairs that do not cross. Its weight is the product of their odds, times
`run` for each pair that directly follows another. The forward and backward sums over all
alignments give each pair's share of the whole weight.
"""

import numpy as np

from lexiphy.support.compiled import inlined

Array = np.ndarray

ODDS, LINK, _SUM, _BEGINS = range(4)
_AFTER = ODDS  # row 0 has no odds, and so has room
_HUGE = 1e300


def pair_workspace(longest: int) -> Array:
    """A cell for each two sounds, counted from 1. Row and column 0 stand before the words."""
    room = np.zeros((longest + 1, longest + 1, 4))
    room[0, :, _SUM] = 1
    return room


@inlined
def to_probabilities(room: Array, m: int, n: int, run: float) -> None:
    """Set each cell's `LINK` to the probability that its `ODDS` give; see also `log_weight`.

    Each row is divided by the whole weight of the row before, so that long words do not overflow.
    """
    for i in range(m):
        scale, in_row = 1 / room[i, n, _SUM], 0.0
        room[i + 1, 0, _SUM] = room[i, 0, _SUM] * scale
        for j in range(n):
            before = room[i, j, _SUM] + (run - 1) * room[i, j, LINK]
            room[i + 1, j + 1, LINK] = ends_here = before * scale * room[i + 1, j + 1, ODDS]
            in_row += ends_here
            room[i + 1, j + 1, _SUM] = room[i, j + 1, _SUM] * scale + in_row
    # On the way back, row 0 holds what can follow a cell, and what begins with its pair.
    total = room[m, n, _SUM]
    for j in range(n):
        room[0, j + 1, _AFTER], room[0, j + 1, _BEGINS] = 1 / total, 0.0
    for i in range(m, 0, -1):
        scale, in_row, begins_next = 1 / room[i - 1, n, _SUM], 0.0, 0.0
        for j in range(n, 0, -1):
            follows = room[0, j, _AFTER]
            after, begins_next = follows + (run - 1) * begins_next, room[0, j, _BEGINS]
            room[i, j, LINK] *= after
            room[0, j, _AFTER] = min(follows * scale + in_row, _HUGE)
            room[0, j, _BEGINS] = begins_here = min(after * scale * room[i, j, ODDS], _HUGE)
            in_row += begins_here


@inlined
def log_weight(room: Array, m: int, n: int) -> float:
    """Of all alignments, after `to_probabilities`."""
    total = 0.0
    for i in range(m):
        total += np.log(room[i + 1, n, _SUM])
    return total
