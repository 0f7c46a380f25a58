"""How well distances set a family apart from the rest (dist, AUC) and its genera apart (RW)."""

import math
from typing import NamedTuple

import numpy as np

from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.matrices import pair_count, pair_index, side

Array = np.ndarray
_BUFFER = 1 << 24
_pair_index = inlined(pair_index)


def inside_distances(condensed: Array, members: Array) -> Array:
    """The condensed matrix of some lists, given in rising order."""
    inside = np.empty(pair_count(len(members)), np.float32)
    _inside(condensed, side(condensed), members, inside)
    return inside


class Separation(NamedTuple):
    dist: float = math.nan  # (mean outside - mean inside) / standard deviation outside
    auc: float = math.nan  # P(inside < outside) + P(inside = outside) / 2


def separation(condensed: Array, members: Array, inside: Array) -> Separation:
    """The distances that lead out of the family pass through one buffer."""
    size = side(condensed)
    ordered = _sorted_defined(inside.copy())
    if not len(ordered):
        return Separation()
    is_member = np.zeros(size, bool)
    is_member[members] = True
    leading_out = len(members) * (size - len(members))
    buffer = np.empty(min(leading_out, max(_BUFFER, len(inside))) + size, np.float32)
    centre = float(ordered.mean(dtype=np.float64))
    totals, row = np.zeros(4), 0
    while row < size:
        row, filled = _outside(condensed, is_member, members, row, buffer)
        totals += _tally(ordered, _sorted_defined(buffer[:filled]), centre)
    count, shift, squares, wins = totals.tolist()
    if not count:
        return Separation()
    variance = squares / count - (shift / count) ** 2
    dist = shift / count / math.sqrt(variance) if variance > 1e-12 * squares / count else math.nan
    return Separation(dist, wins / count / len(ordered))


def _sorted_defined(values: Array) -> Array:
    values.sort()
    return values[: np.searchsorted(values, np.float32(np.nan))]


def genus_correlation(inside: Array, genera: Array) -> float:
    """RW: Pearson's r of distance and being in different genera. A genus of -1 is unknown."""
    count, apart, total, total_apart, squares = _moments(inside, genera)
    if not 0 < apart < count or (variance := squares / count - (total / count) ** 2) < 1e-14:
        return math.nan
    share = apart / count
    return (total_apart - share * total) / count / math.sqrt(variance * share * (1 - share))


@kernel
def _inside(condensed: Array, size: int, members: Array, out: Array) -> None:
    filled = 0
    for at, row in enumerate(members):
        before = _pair_index(row, 0, size)
        for column in members[at + 1 :]:
            out[filled] = condensed[before + column]
            filled += 1


@kernel
def _outside(
    condensed: Array, is_member: Array, members: Array, first: int, out: Array
) -> tuple[int, int]:
    """Copy whole rows' outward distances while they fit; return the next row and the count."""
    size, filled, later = len(is_member), 0, 0
    for row in range(first, size):
        if filled + size > len(out):
            return row, filled
        before = _pair_index(row, 0, size)
        if is_member[row]:
            for column in range(row + 1, size):
                out[filled] = condensed[before + column]
                filled += not is_member[column]
        else:
            while later < len(members) and members[later] < row:
                later += 1
            for column in members[later:]:
                out[filled] = condensed[before + column]
                filled += 1
    return size, filled


@kernel
def _tally(inside: Array, outside: Array, centre: float) -> tuple[float, float, float, float]:
    """Over the outside values x: their count, the sums of x - centre and of its square, and the
    sum of #(inside < x) + #(inside = x) / 2. Both arrays are sorted."""
    below = upto = wins = 0
    shift = squares = 0.0
    for value in outside:
        while below < len(inside) and inside[below] < value:
            below += 1
        while upto < len(inside) and inside[upto] <= value:
            upto += 1
        wins += below + upto
        shift += value - centre
        squares += (value - centre) ** 2
    return float(len(outside)), shift, squares, wins / 2


@kernel
def _moments(inside: Array, genera: Array) -> tuple[int, int, float, float, float]:
    """With y = 1 for a pair in different genera: the sums of 1, y, d, d y and d squared."""
    count = apart = at = 0
    total = total_apart = squares = 0.0
    for row in range(len(genera)):
        for column in range(row + 1, len(genera)):
            value, differ = np.float64(inside[at]), genera[row] != genera[column]
            at += 1
            if value == value and genera[row] >= 0 and genera[column] >= 0:
                count, apart = count + 1, apart + differ
                total, total_apart = total + value, total_apart + value * differ
                squares += value * value
    return count, apart, total, total_apart, squares
