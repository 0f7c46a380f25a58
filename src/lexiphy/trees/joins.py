"""A binary tree as arrays: what the tree methods make and the tree scores read."""

import logging
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexiphy.support import limits
from lexiphy.trees.registry import ROOTED, parse_tree_method

if TYPE_CHECKING:
    from Bio.Phylo.BaseTree import Clade

Array = np.ndarray
_ROWS_AT_ONCE = 64


class Joins(NamedTuple):
    """Leaves are 0 to n - 1, and row r joins two nodes into node n + r, as in SciPy's linkage."""

    children: Array
    lengths: Array
    rooted: bool

    def to_lists(self) -> tuple[list, list, bool]:
        return self.children.tolist(), self.lengths.tolist(), self.rooted

    @classmethod
    def from_lists(cls, children: list, lengths: list, rooted: bool) -> "Joins":
        return cls(
            np.array(children, np.int64).reshape(-1, 2), np.reshape(lengths, (-1, 2)), rooted
        )


def join(square: Array, method: str, order: Array | None = None) -> Joins:
    """Build a tree from a symmetric matrix without gaps. Lengths may be negative.

    Ties and rounding depend on the order in which the rows are taken, so give `by_name(names)`.
    """
    size = len(square)
    order = np.arange(size) if order is None else order
    joins = join_rows(square, method, order)
    nodes = np.concatenate([order, np.arange(size, 2 * size)])
    return joins._replace(children=nodes[joins.children])


def join_rows(square: Array, method: str, order: Array) -> Joins:
    """The tree of some or all of the rows, in which leaf i is row `order[i]`."""
    method, size = parse_tree_method(method), len(order)
    limits.TREE_LISTS.check(size)
    if method == "upgma" and size > 1:
        rows = enumerate(order.tolist(), 1)
        return upgma(np.concatenate([square[at].take(order[after:]) for after, at in rows]))
    joins = Joins(np.zeros((size - 1, 2), np.int64), np.zeros((size - 1, 2)), method in ROOTED)
    distances = np.empty((size, size))
    for first in range(0, size, _ROWS_AT_ONCE):
        some = slice(first, first + _ROWS_AT_ONCE)
        distances[some] = square[order[some]].take(order, axis=1)
    if method in ("biopython_nj", "wpgma") and size > 2:
        _by_biopython(distances, joins)
    elif size > 1:
        from lexiphy.trees.neighbours import join_neighbours

        variances = distances.copy() if method == "bionj" else np.empty((0, 0))
        join_neighbours(distances, variances, joins.children, joins.lengths)
    return joins


def fill_gaps(square: Array) -> Array:
    """`bridge_gaps`, with a warning."""
    if gaps := np.isnan(square).sum() // 2:
        logging.getLogger("lexiphy").warning("Estimated %d undefined distance(s) for a tree.", gaps)
    return bridge_gaps(square)


def bridge_gaps(square: Array) -> Array:
    """Estimate each undefined distance through the third list that is closest to both ends."""
    if not np.isnan(square).any():
        return square
    gaps = np.argwhere(np.triu(np.isnan(square)))
    filled, farthest = square.copy(), np.nanmax(square)
    for first in range(0, len(gaps), _ROWS_AT_ONCE):
        i, j = gaps[first : first + _ROWS_AT_ONCE].T
        filled[i, j] = filled[j, i] = np.fmin.reduce(
            np.maximum(square[i], square[j]), axis=1, initial=farthest
        )
    return filled


def upgma(condensed: Array) -> Joins:
    from scipy.cluster.hierarchy import linkage

    table = linkage(condensed, "average")
    children = table[:, :2].astype(np.int64)
    heights = np.concatenate([np.zeros(len(table) + 1), table[:, 2] / 2])
    return Joins(children, table[:, 2:3] / 2 - heights[children], True)


def _by_biopython(square: Array, joins: Joins) -> None:
    from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor

    from lexiphy.trees.walk import top_down

    size = len(square)
    lower = [row[: at + 1] for at, row in enumerate(square.tolist())]
    matrix = DistanceMatrix([str(at) for at in range(size)], lower)
    engine = DistanceTreeConstructor()
    tree = engine.upgma(matrix) if joins.rooted else engine.nj(matrix)
    nodes: dict[Clade, int] = {}
    row = 0
    for clade in reversed(top_down(tree.root)):
        parts = [(nodes[child], child.branch_length) for child in clade.clades]
        while len(parts) > 1:
            joins.children[row], joins.lengths[row] = zip(*parts[:2], strict=True)
            parts[:2] = [(size + row, 0.0)]
            row += 1
        nodes[clade] = parts[0][0] if parts else int(clade.name)


def leaf_sets(children: Array, leaves: list[int]) -> list[int]:
    """Each node's leaves as a bit set, given each leaf's own bit."""
    sets = list(leaves)
    for left, right in children.tolist():
        sets.append(sets[left] | sets[right])
    return sets


def split_of(leaves: int, everything: int) -> int:
    """One bit set for both sides of a split: the side without the lowest leaf."""
    return leaves ^ everything if leaves & everything & -everything else leaves
