"""Neighbour joining and BIONJ, exact, in about quadratic time.

Among n nodes, with u(i) = sum over k of d(i, k) / (n - 2), the pair with the least criterion
d(i, j) - u(i) - u(j) joins. Its branches are l(i) = (d(i, j) + u(i) - u(j)) / 2 and d(i, j) - l(i).
The new node is at s (d(i, k) - l(i)) + (1 - s) (d(j, k) - l(j)) from k; in plain NJ, s is 1/2.

Each row keeps a lower bound on its best criterion, and is searched only when that bound could beat
the best pair so far, after Clausen (2023).
"""

import numpy as np

from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import WIDTH, load, minimum, splat, store
from lexiphy.support.matrices import submatrix

Array = np.ndarray


def nj(square: Array, order: Array) -> tuple[Array, Array]:
    """Saitou & Nei (1987)."""
    return _join(submatrix(square, order), np.empty((0, 0)))


def bionj(square: Array, order: Array) -> tuple[Array, Array]:
    """Gascuel (1997): a distance's variance is taken to grow with it."""
    distances = submatrix(square, order)
    return _join(distances, distances.copy())


def _join(distances: Array, variances: Array) -> tuple[Array, Array]:
    shape = len(distances) - 1, 2
    children, lengths = np.zeros(shape, np.int64), np.zeros(shape)
    join_neighbours(distances, variances, children, lengths)
    return children, lengths


@inlined
def _least(row: Array, means: Array, start: int, stop: int, scratch: Array) -> float:
    """The least of `row - means` over a stretch; infinite if that is empty."""
    least = splat(scratch, np.inf)
    whole = stop - (stop - start) % WIDTH
    for at in range(start, whole, WIDTH):
        least = minimum(least, load(row, at) - load(means, at))
    store(scratch, 0, least)
    for at in range(whole, stop):
        scratch[at - whole] = min(scratch[at - whole], row[at] - means[at])
    best = np.inf
    for at in range(min(WIDTH, stop - start)):
        best = min(best, scratch[at])
    return best


@kernel
def _closest(distances: Array, means: Array, bounds: Array, size: int) -> tuple[int, int]:
    first = 0
    for row in range(size):
        if bounds[row] - means[row] < bounds[first] - means[first]:
            first = row
    best, i, scratch = np.inf, 0, np.empty(WIDTH)
    for turn in range(-1, size):
        row = first if turn < 0 else turn
        if bounds[row] - means[row] < best:
            before = _least(distances[row], means, 0, row, scratch)
            bounds[row] = min(before, _least(distances[row], means, row + 1, size, scratch))
            if bounds[row] - means[row] < best:
                best, i = bounds[row] - means[row], row
    j = 0
    while j < size - 1 and (j == i or distances[i, j] - means[j] > bounds[i]):
        j += 1
    return min(i, j), max(i, j)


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
def join_neighbours(distances: Array, variances: Array, children: Array, lengths: Array) -> None:
    """Fill the arrays of `Joins`, using up the matrices. Empty `variances` mean plain NJ."""
    leaves = len(distances)
    nodes, sums = np.arange(leaves), np.zeros(leaves)
    means, bounds = np.zeros(leaves), np.zeros(leaves)
    for row in range(leaves):
        bounds[row] = -np.inf
        for other in range(leaves):
            sums[row] += distances[row, other]
    i = 0
    for step, size in enumerate(range(leaves, 2, -1)):
        drift = -np.inf
        for row in range(size):
            mean = sums[row] / (size - 2)
            if row != i:
                drift = max(drift, mean - means[row])
            means[row] = mean
        for row in range(size):
            bounds[row] = min(bounds[row] - drift - 1e-12, distances[i, row] - means[i])
        bounds[i] = -np.inf
        i, j = _closest(distances, means, bounds, size)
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
    if leaves > 1:
        children[-1, 0], children[-1, 1] = nodes[0], nodes[1]
        lengths[-1, 0] = lengths[-1, 1] = distances[0, 1] / 2
