"""A binary tree as arrays: what the tree methods make and the tree scores read."""

import logging
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from lexiphy.trees.linkage import average_linkage
from lexiphy.trees.registry import TREE_METHODS, parse_tree_method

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
    entry, size = TREE_METHODS[parse_tree_method(method)], len(order)
    entry.most_lists.check(size)
    if size < 3:
        half = float(square[order[0], order[-1]]) / 2
        return Joins.from_lists([0, 1] * (size - 1), [half, half] * (size - 1), entry.rooted)
    children, lengths = resolve_name(entry.implementation)(square, order)
    return Joins(children, lengths, entry.rooted)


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
    return Joins(*average_linkage(condensed), rooted=True)


def leaf_sets(children: Array, leaves: list[int]) -> list[int]:
    """Each node's leaves as a bit set, given each leaf's own bit."""
    sets = list(leaves)
    for left, right in children.tolist():
        sets.append(sets[left] | sets[right])
    return sets


def split_of(leaves: int, everything: int) -> int:
    """One bit set for both sides of a split: the side without the lowest leaf."""
    return leaves ^ everything if leaves & everything & -everything else leaves
