"""For two words, the probability that each pair of their sounds shares a column.

An alignment is a set of pairs that do not cross. Its weight is the product of their odds, times
`run` for each pair that directly follows another. The forward and backward sums over all
alignments give each pair's share of the whole weight.
"""

import numpy as np

from lexiphy.alignment.model import Odds, Traits
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

ODDS, LINKS, FORWARD, BACKWARD, SUMS = range(5)
_HUGE = 1e60  # sums are divided by this whenever they pass it


@kernel
def pair_workspace(longest: int) -> Array:
    return np.zeros((5, longest + 2, longest + 2))


@inlined
def _likeness(words: Traits, a: int, b: int) -> int:
    return int(words.letters[a] == words.letters[b]) + int(words.codes[a] == words.codes[b])


@inlined
def fill_odds(odds: Odds, words: Traits, first: int, second: int, room: Array) -> None:
    """Set `room[ODDS]` for each sound of the first word and each of the second."""
    for i, a in enumerate(range(words.starts[first], words.starts[first + 1])):
        for j, b in enumerate(range(words.starts[second], words.starts[second + 1])):
            room[ODDS, i, j] = (
                odds.classes[words.classes[a], words.classes[b]]
                * odds.sonority[words.sonority[a], words.sonority[b]]
                * odds.places[words.places[a], words.places[b]]
                * odds.likeness[_likeness(words, a, b)]
            )


@inlined
def _sweep(room: Array, m: int, n: int, run: float, side: int) -> tuple[float, int]:
    """Set `room[side]` to the weight of all that can precede (or follow) each pair.

    Returns the weight of all alignments, and how often it was divided by `_HUGE`. That count for
    each row stands after the row.
    """
    for j in range(n):
        room[SUMS, 0, j], room[SUMS, 1, j] = 1.0, 0.0
    divisions = 0
    for row in range(m):
        i = row if side == FORWARD else m - 1 - row
        room[side, i, n] = divisions
        diagonal, ends_there, in_row = _HUGE**-divisions if divisions else 1.0, 0.0, 0.0
        for column in range(n):
            j = column if side == FORWARD else n - 1 - column
            room[side, i, j] = before = diagonal + (run - 1) * ends_there
            diagonal, ends_there = room[SUMS, 0, column], room[SUMS, 1, column]
            room[SUMS, 1, column] = ends_here = before * room[ODDS, i, j]
            in_row += ends_here
            room[SUMS, 0, column] = diagonal + in_row
        if room[SUMS, 0, n - 1] > _HUGE:
            divisions += 1
            for column in range(n):
                room[SUMS, 0, column] /= _HUGE
                room[SUMS, 1, column] /= _HUGE
    return room[SUMS, 0, n - 1], divisions


@inlined
def to_probabilities(room: Array, m: int, n: int, run: float) -> float:
    """Set `room[LINKS]` to the probabilities; return the log of the whole weight."""
    total, divisions = _sweep(room, m, n, run, FORWARD)
    _sweep(room, m, n, run, BACKWARD)
    for i in range(m):
        excess = room[FORWARD, i, n] + room[BACKWARD, i, n] - divisions
        scale = (_HUGE ** min(excess, 4) if excess else 1.0) / total
        for j in range(n):
            around = room[FORWARD, i, j] * room[BACKWARD, i, j] * scale
            room[LINKS, i, j] = room[ODDS, i, j] * around
    return np.log(total) + divisions * np.log(_HUGE)
