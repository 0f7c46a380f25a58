"""Classification from scratch, as Rama & Borin propose it: families first, then a tree in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexiphy.analyses.cuts import Cut, evidence_for
from lexiphy.distances.smoothing import unsquared
from lexiphy.support import limits
from lexiphy.support.matrices import side, to_square
from lexiphy.trees.build import to_tree
from lexiphy.trees.joins import fill_gaps, join, upgma
from lexiphy.trees.newick import to_newick
from lexiphy.trees.order import by_name, reordered

Array = np.ndarray


def find_groups(
    condensed: Array, cuts: Sequence[Cut], order: Array | None = None
) -> Iterator[Array]:
    """For each cut of the UPGMA tree, each list's group, numbered from 1 with the largest first.

    Ties go to the list that is earlier in `order`.
    """
    size = side(condensed)
    limits.TREE_LISTS.check(size)
    order = np.arange(size) if order is None else order
    children, heights = _cluster(reordered(condensed, order), max(cut.height for cut in cuts))
    for cut in cuts:
        plain = unsquared(heights, cut.unit) if cut.unit else heights
        limit = np.full(len(children), cut.height)
        if cut.chance and cut.margin:
            with np.errstate(divide="ignore"):
                limit -= cut.margin / np.sqrt(evidence_for(children, plain, cut.chance, order))
        tops, joined = list(range(2 * size - 1)), (plain <= limit).tolist()
        for node, (left, right) in reversed(list(enumerate(children, size))):
            if tops[node] != node or joined[node - size]:
                tops[left] = tops[right] = tops[node]
        numbers = {top: at for at, (top, _) in enumerate(Counter(tops[:size]).most_common(), 1)}
        yield np.array([numbers[top] for top in tops[:size]])[np.argsort(order)]


def _cluster(condensed: Array, highest_cut: float) -> tuple[list[list[int]], Array]:
    """UPGMA's joins, and the mean distance at each."""
    gaps = np.isnan(condensed)
    if gaps.all():
        return [], np.empty(0)
    # Lists that cannot be compared are no evidence for a family.
    joins = upgma(np.where(gaps, max(np.nanmax(condensed), 2 * highest_cut), condensed))
    children, heights = joins.children.tolist(), [0.0] * side(condensed)
    for (left, _), length in zip(children, joins.lengths[:, 0].tolist(), strict=True):
        heights.append(heights[left] + 2 * length)
    return children, np.array(heights[side(condensed) :])


class GroupTree(NamedTuple):
    members: Array
    children: Array  # as in `Joins`
    newick: str


def group_trees(
    condensed: Array, groups: Array, names: Sequence[str], method: str
) -> list[GroupTree]:
    """A tree for each group, in order."""
    trees = []
    for group in range(1, groups.max() + 1):
        members = np.flatnonzero(groups == group)
        own = [names[member] for member in members.tolist()]
        joins = join(fill_gaps(to_square(condensed, members)), method, by_name(own))
        tree, _ = to_tree(joins, own)
        trees.append(GroupTree(members, joins.children, to_newick(tree)))
    return trees
