"""Neighbour joining and BIONJ, exact, in about quadratic time.

Among n nodes, with u(i) = sum over k of d(i, k) / (n - 2), the pair with the least criterion
d(i, j) - u(i) - u(j) joins. Its branches are l(i) = (d(i, j) + u(i) - u(j)) / 2 and d(i, j) - l(i).
The new node is at s (d(i, k) - l(i)) + (1 - s) (d(j, k) - l(j)) from k; in plain NJ, s is 1/2.

Each row keeps a lower bound on its best criterion, and is searched only when that bound could beat
the best pair so far, after Clausen (2023). Ties would have most rows searched at every step, so:

- after some rows that only tie with the best, a bound must beat it by more than rounding can;
- every 64 columns of a row have a bound too, a floor, and a search skips those that are too high.
"""

import numpy as np

from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import WIDTH, least, load
from lexiphy.support.matrices import submatrix

Array = np.ndarray

_ROUNDING = 1e-14  # the most that a step can move a bound, as a share of the greatest distance
_TIES = 32


def nj(square: Array, order: Array) -> tuple[Array, Array]:
    """Saitou & Nei (1987)."""
    return _join(submatrix(square, order), np.empty((0, 0)))


def bionj(square: Array, order: Array) -> tuple[Array, Array]:
    """Gascuel (1997): a distance's variance is taken to grow with it."""
    distances = submatrix(square, order)
    return _join(distances, distances.copy())


def _join(distances: Array, variances: Array) -> tuple[Array, Array]:
    """Empty `variances` mean plain NJ. The matrices are used up."""
    size = len(distances)
    children, lengths = np.zeros((size - 1, 2), np.int64), np.zeros((size - 1, 2))
    sums = np.zeros(size)
    for row in distances:  # in a fixed order, since rounding settles ties
        sums += row
    nodes, bounds = np.arange(size), np.full(size, -np.inf)
    floors, slack = np.full((size // WIDTH + 1, size), -np.inf), _ROUNDING * distances.max()
    work = sums, np.zeros(size), bounds, floors
    _join_all(distances, variances, slack, nodes, *work, children, lengths)
    children[-1], lengths[-1] = nodes[:2], distances[0, 1] / 2
    return children, lengths


@inlined
def _search(
    distances: Array, row: int, size: int, means: Array, floors: Array, drifted: float
) -> float:
    """The least of d(row, k) - u(k) over the other nodes. Floors are stored plus `drifted`."""
    own, blocks, lowest, best = means[row], (size + WIDTH - 1) // WIDTH, 0, np.inf
    means[row] = -np.inf
    for block in range(blocks):
        if floors[block, row] < floors[lowest, row]:
            lowest = block
    for turn in range(-1, blocks):
        block = lowest if turn < 0 else turn
        if turn != lowest and floors[block, row] - drifted < best:
            first, found = block * WIDTH, np.inf
            if first + WIDTH <= size:
                found = least(load(distances, row * len(distances) + first) - load(means, first))
            else:
                for other in range(first, size):
                    found = min(found, distances[row, other] - means[other])
            floors[block, row], best = found + drifted, min(best, found)
    means[row] = own
    return best


@kernel
def _closest(
    distances: Array, size: int, means: Array, bounds: Array, floors: Array, drifted: float,
    error: float,
) -> tuple[int, int]:  # fmt: skip
    """The pair to join. Rounding may have lowered a bound by up to `error`."""
    first = 0
    for row in range(size):
        if bounds[row] - means[row] < bounds[first] - means[first]:
            first = row
    best, i, ties = np.inf, 0, 0
    for turn in range(-1, size):
        row = first if turn < 0 else turn
        if turn != first and bounds[row] - means[row] < (best if ties < _TIES else best - error):
            bounds[row] = _search(distances, row, size, means, floors, drifted)
            found = bounds[row] - means[row]
            ties += abs(found - best) <= error
            if found < best:
                best, i = found, row
    j = 0
    while j < size - 1 and (j == i or distances[i, j] - means[j] > bounds[i]):
        j += 1
    return (i, j) if i < j else (j, i)


@kernel
def _reset_floors(
    distances: Array, node: int, size: int, means: Array, floors: Array, drifted: float
) -> None:
    """Allow for a row and column that are new, or have moved."""
    block = node // WIDTH
    for row in range(size):
        floors[block, row] = min(floors[block, row], distances[node, row] - means[node] + drifted)
    for block in range(len(floors)):
        floors[block, node] = -np.inf


@kernel
def _bionj_share(variances: Array, i: int, j: int, size: int) -> float:
    """s = 1/2 + sum over k of (v(j, k) - v(i, k)) / (2 (n - 2) v(i, j)), kept within 0 and 1."""
    if variances[i, j] <= 0:
        return 0.5
    excess = 0.0
    for other in range(size):
        excess += variances[j, other] - variances[i, other]
    return min(1.0, max(0.0, 0.5 + excess / (2 * (size - 2) * variances[i, j])))


@kernel
def _replace(matrix: Array, i: int, j: int, size: int, share: float, less: float) -> None:
    """Row i becomes a mix of rows i and j, and the last row moves into row j."""
    for other in range(size):
        mixed = share * matrix[i, other] + (1 - share) * matrix[j, other] - less
        matrix[i, other] = matrix[other, i] = mixed
    matrix[i, i] = 0
    for other in range(size - 1):
        matrix[j, other] = matrix[other, j] = matrix[size - 1, other]
    matrix[j, j] = 0


@kernel
def _join_all(
    distances: Array, variances: Array, slack: float, nodes: Array, sums: Array, means: Array,
    bounds: Array, floors: Array, children: Array, lengths: Array,
) -> None:  # fmt: skip
    """Join until two nodes are left. A bound falls by the drift: the most that any u has risen."""
    leaves, i, j, drifted = len(distances), 0, 0, 0.0
    for step in range(leaves - 2):
        size, drift = leaves - step, -np.inf
        for row in range(size):
            mean = sums[row] / (size - 2)
            if row != i:
                drift = max(drift, mean - means[row])
            means[row] = mean
        for row in range(size):
            bounds[row] = min(bounds[row] - drift - slack, distances[i, row] - means[i])
        bounds[i], drifted = -np.inf, drifted + drift + slack
        for node in (i, min(j, size - 1)):
            _reset_floors(distances, node, size, means, floors, drifted - slack)
        i, j = _closest(distances, size, means, bounds, floors, drifted, 2 * slack * (step + 1))
        left = (distances[i, j] + means[i] - means[j]) / 2
        right, share = distances[i, j] - left, 0.5
        children[step, 0], children[step, 1] = nodes[i], nodes[j]
        lengths[step, 0], lengths[step, 1] = left, right
        for row in range(size):
            sums[row] -= distances[i, row] + distances[j, row]
        if len(variances):
            share = _bionj_share(variances, i, j, size)
            _replace(variances, i, j, size, share, share * (1 - share) * variances[i, j])
        _replace(distances, i, j, size, share, share * left + (1 - share) * right)
        last = size - 1
        nodes[j], sums[j], means[j], bounds[j] = nodes[last], sums[last], means[last], bounds[last]
        nodes[i], total = leaves + step, 0.0
        for row in range(last):
            sums[row] += distances[i, row]
            total += distances[i, row]
        sums[i] = total
