"""The weighted pairwise alignment of SCA (List 2012), for classes, symbols or profile columns.

Scores are integers, so that ties are exact. In a score table, index 0 is the gap.
"""

from typing import Any, NamedTuple

import numpy as np

from lexiphy.sounds.prosody import BREAK, GROUPS, T
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

GLOBAL, OVERLAP, LOCAL = range(3)
SCALE = 1 << 14  # of a table's entries
PLAIN_WEIGHT = 20
SAME_LABEL = 26
_PAIR, _GAP_IN_FIRST, _GAP_IN_SECOND, _STOP = 3, 2, 1, 0
_BARRED = -(1 << 44)

_LABELS = np.arange(len(GROUPS))
_FACTORS = np.where(_LABELS[:, None] == _LABELS, SAME_LABEL, 20 + 3 * (GROUPS[:, None] == GROUPS))


class Sequences(NamedTuple):
    """Sequence s is `starts[s]:starts[s + 1]` of the other arrays."""

    starts: Array
    symbols: Array
    labels: Array
    weights: Array  # of gaps, in twentieths


def score_table(scores: Array, gap: float) -> Array:
    table = np.round(scores * SCALE).astype(np.int64)
    table[0, :] = table[:, 0] = round(gap * SCALE)
    return table


@kernel
def workspace(longest: int) -> tuple[Array, Array, Array]:
    """Room for the moves, for a row of the table, and for the columns of one alignment."""
    return (
        np.empty((longest + 1, longest + 1), np.uint8),
        np.empty((longest + 1, 4), np.int64),
        np.empty((2 * longest + 1, 2), np.int64),
    )


@inlined
def _restricted(label: int) -> bool:
    return (label == T) | (label == BREAK)


@inlined
def align(
    table: Array, words: Sequences, first: int, second: int, mode: int, moves: Array, row: Array
) -> tuple[int, Any, Any]:
    """The best score, and the cell where its alignment ends."""
    one = np.uint64(1)
    a, b = np.uint64(words.starts[first]), np.uint64(words.starts[second])
    m, n = np.uint64(words.starts[first + 1]) - a, np.uint64(words.starts[second + 1]) - b
    restricted = False
    for i in range(m):
        restricted |= _restricted(words.labels[a + i])
    for j in range(n):
        restricted |= _restricted(words.labels[b + j])
    charged = mode == GLOBAL or mode == OVERLAP and restricted
    # For each segment of the second word: the cell above, its gap score, and that for the next row.
    edge = 0
    for j in range(n):
        gap = table[0, words.symbols[b + j]] * words.weights[b + j]
        edge += charged * (gap >> 1)
        row[j, 0], row[j, 1], row[j, 2] = edge, gap, 0
    best, edge, end_i, end_j = 0, 0, np.int64(0), np.int64(0)
    # The two low bits of a candidate hold its rank in a tie, and so the move.
    pair_rank, first_rank = (2, 3) if mode == LOCAL else (3, 2)
    for i in range(m):
        symbol, label = words.symbols[a + i], words.labels[a + i]
        gap, diagonal = table[symbol, 0] * words.weights[a + i], edge
        edge += charged * (gap >> 1)
        left, extends, is_last = edge, 0, i + one == m
        for j in range(n):
            other = words.labels[b + j]
            paired = diagonal + table[symbol, words.symbols[b + j]] * _FACTORS[label, other]
            diagonal = row[j, 0]
            in_first, in_second = left + (row[j, 1] >> extends), diagonal + (gap >> row[j, 2])
            if mode == OVERLAP:
                in_first = left if is_last else in_first
                in_second = diagonal if j + one == n else in_second
            if restricted and _restricted(label) != _restricted(other):
                paired += _BARRED
                in_first += _BARRED * (_restricted(other) and not is_last)
                in_second += _BARRED * (_restricted(label) and j + one != n)
            choice = max(paired * 4 + pair_rank, in_second * 4 + _GAP_IN_SECOND)
            if mode == LOCAL:
                choice = max(choice, _STOP)
            choice = max(choice, in_first * 4 + first_rank)
            left, move = choice >> 2, choice & 3
            extends, row[j, 0], row[j, 2] = move == first_rank, left, move == _GAP_IN_SECOND
            moves[i, j] = move
            if mode == LOCAL:
                better = left >= best
                best = left if better else best
                end_i = np.int64(i + one) if better else end_i
                end_j = np.int64(j + one) if better else end_j
    if mode == LOCAL:
        return best, end_i, end_j
    return row[n - one, 0], np.int64(m), np.int64(n)


@inlined
def trace(moves: Array, i: int, j: int, mode: int, columns: Array) -> int:
    """Fill `columns`, last first, with pairs of positions (-1: a gap); return their number."""
    count, gap_in_first = 0, _PAIR if mode == LOCAL else _GAP_IN_FIRST
    while i > 0 and j > 0:
        move = moves[np.uint64(i - 1), np.uint64(j - 1)]
        if move == _STOP:
            break
        takes_first, takes_second = move != gap_in_first, move != _GAP_IN_SECOND
        i, j = i - takes_first, j - takes_second
        columns[count, 0], columns[count, 1] = i if takes_first else -1, j if takes_second else -1
        count += 1
    while mode != LOCAL and i + j > 0:
        columns[count, 0], columns[count, 1] = i - 1, j - 1
        i, j, count = max(0, i - 1), max(0, j - 1), count + 1
    return count


@inlined
def self_score(table: Array, words: Sequences, word: int) -> int:
    score = 0
    for at in range(words.starts[word], words.starts[word + 1]):
        score += table[words.symbols[at], words.symbols[at]] * SAME_LABEL
    return score


@inlined
def distance(score: int, own_scores: int) -> float:
    """1 - 2 x score / (self(A) + self(B)); 100 where that is undefined."""
    return 1 - 2 * score / own_scores if own_scores else 100.0
