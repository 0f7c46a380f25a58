"""NeighborNet's agglomeration (Bryant & Moulton 2004): from distances to a circle of taxa."""

import numpy as np

Array = np.ndarray

_DIGITS = 10  # criteria that agree this far are tied, and the first wins


def circular_order(distances: Array) -> Array:
    """The taxa in circular order, from taxon 0 towards its lower neighbour. It takes O(n³).

    Each cluster is a path of taxa, and one node stands for each of its ends.
    """
    nodes = distances / (distances.max() or 1.0)
    paths = [[taxon] for taxon in range(len(nodes))]
    while len(paths) > 1:
        ends = np.array([(path[0], path[-1]) for path in paths])
        to_clusters = (nodes[:, ends[:, 0]] + nodes[:, ends[:, 1]]) / 2
        first, second = _nearest_clusters((to_clusters[ends[:, 0]] + to_clusters[ends[:, 1]]) / 2)
        x, y = _nearest_ends(nodes, to_clusters, ends, first, second)
        left = paths[first] if paths[first][-1] == x else paths[first][::-1]
        right = paths[second] if paths[second][0] == y else paths[second][::-1]
        _reduce(nodes, list(dict.fromkeys([left[0], x, y, right[-1]])))
        paths[first] = left + right
        del paths[second]
    cycle = np.roll(paths[0], -paths[0].index(0))
    return cycle if len(cycle) < 3 or cycle[1] < cycle[-1] else np.roll(cycle[::-1], 1)


def _nearest_clusters(between: Array) -> tuple[int, int]:
    """By the criterion of neighbour joining."""
    np.fill_diagonal(between, 0)
    sums = between.sum(axis=1)
    criterion = ((len(between) - 2) * between - sums - sums[:, None]).round(_DIGITS)
    np.fill_diagonal(criterion, np.inf)
    first, second = sorted(divmod(int(criterion.argmin()), len(between)))
    return first, second


def _nearest_ends(
    nodes: Array, to_clusters: Array, ends: Array, first: int, second: int
) -> tuple[int, int]:
    """The same criterion, with each node of the two clusters as a cluster of its own."""
    own = np.unique(ends[[first, second]])
    others = np.delete(to_clusters[own], [first, second], axis=1)
    totals = others.sum(axis=1) + nodes[np.ix_(own, own)].sum(axis=1)
    sums, factor = dict(zip(own.tolist(), totals, strict=True)), others.shape[1] + len(own) - 2
    pairs = [(x, y) for x in ends[first].tolist() for y in ends[second].tolist()]
    return min(pairs, key=lambda p: round(factor * nodes[p] - sums[p[0]] - sums[p[1]], _DIGITS))


def _reduce(nodes: Array, chain: list[int]) -> None:
    """Replace three linked nodes by two, until only the chain's ends are left."""
    while len(chain) > 2:
        x, y, z = chain[:3]
        between = (nodes[x, y] + nodes[y, z] + nodes[x, z]) / 3
        for end in (x, z):
            nodes[end] = nodes[:, end] = (2 * nodes[end] + nodes[y]) / 3
        nodes[x, z] = nodes[z, x] = between
        nodes[x, x] = nodes[z, z] = 0
        del chain[1]
