"""A tree's few main groups."""

import math
from operator import itemgetter
from typing import NamedTuple

from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.trees.rooting import with_root
from lexiphy.trees.walk import has_lengths, leaves_of, top_down

OTHERS = "others"
_MOST_GROUPS = 8
_COVERING = 0.1  # of the mean sum of squares: the reward for giving a language any group


class _Sums(NamedTuple):
    """Of a clade: its leaves, their paths up to it, and the paths between them."""

    leaves: int
    depths: float
    paths: float


def tree_groups(tree: Tree) -> dict[str, str]:
    """Cut a tree into a few clades, to colour figures by. They are no claim about subgrouping.

    For n languages there are at most √n groups, and at most 8: the clades that account for most
    of the distances, as in k-means. An unrooted tree is cut from its midpoint.

    Args:
        tree: A Biopython tree. Without branch lengths, each branch counts as 1.

    Returns:
        Each language's group, which is named after its most central member. Languages that are
        in none of the clades are in the group `others`.

    Example:
        >>> from io import StringIO
        >>> from Bio import Phylo
        >>> tree_groups(Phylo.read(StringIO("((A:1,B:2):3,(C:1,D:2):3);"), "newick"))
        {'A': 'A group', 'B': 'A group', 'C': 'C group', 'D': 'C group'}
    """
    root = with_root(tree).root
    to_scale = has_lengths(root)
    lengths = {c: max(c.branch_length or 0.0, 0.0) if to_scale else 1.0 for c in top_down(root)}
    sums = _sums(root, lengths)
    most = min(round(math.sqrt(sums[root].leaves)), _MOST_GROUPS)
    clades = _best_clades(root, _gains(root, lengths, sums), most)
    groups = {leaf.name: OTHERS for leaf in leaves_of(root)}
    for clade in clades:
        paths = _paths_from(clade, lengths, sums)
        _, central = min((round(path, 9), leaf.name) for leaf, path in paths.items())
        groups |= {leaf.name: f"{central} group" for leaf in paths}
    return groups


def _sums(root: Clade, lengths: dict[Clade, float]) -> dict[Clade, _Sums]:
    sums: dict[Clade, _Sums] = {}
    for clade in reversed(top_down(root)):
        leaves, depths, paths = int(not clade.clades), 0.0, 0.0
        for child in clade.clades:
            own = sums[child]
            below = own.depths + own.leaves * lengths[child]
            paths += own.paths + leaves * below + own.leaves * depths
            leaves, depths = leaves + own.leaves, depths + below
        sums[clade] = _Sums(leaves, depths, paths)
    return sums


def _paths_from(
    top: Clade, lengths: dict[Clade, float], sums: dict[Clade, _Sums]
) -> dict[Clade, float]:
    """For each leaf of a clade, the sum of its paths to the clade's other leaves."""
    totals = {top: sums[top].depths}
    for clade in top_down(top):
        for child in clade.clades:
            further = sums[top].leaves - 2 * sums[child].leaves
            totals[child] = totals[clade] + further * lengths[child]
    return {leaf: totals[leaf] for leaf in leaves_of(top)}


def _gains(
    root: Clade, lengths: dict[Clade, float], sums: dict[Clade, _Sums]
) -> dict[Clade, float]:
    """The sum of squares between each clade and the whole, with paths as squared distances."""
    to_all, size = _paths_from(root, lengths, sums), sums[root].leaves
    gains = {}
    for clade in reversed(top_down(root)):
        leaves, _, paths = sums[clade]
        if clade.clades:
            to_all[clade] = sum(to_all[child] for child in clade.clades)
        between = to_all[clade] / size - paths / leaves - leaves * sums[root].paths / size**2
        gains[clade] = (
            between + _COVERING * leaves * sums[root].paths / size**2 if leaves > 1 else -math.inf
        )
    return gains


def _best_clades(root: Clade, gains: dict[Clade, float], most: int) -> tuple[Clade, ...]:
    """At most so many clades, none within another, with the greatest sum of gains."""
    best: dict[Clade, list[tuple[float, tuple[Clade, ...]]]] = {}
    for clade in reversed(top_down(root)):
        # The best choice of at most 0, 1, 2, … clades from here down.
        choices = [(0.0, tuple[Clade, ...]())] * (most + 1)
        for below in map(best.pop, clade.clades):
            choices = [
                max(
                    (
                        (a[0] + b[0], a[1] + b[1])
                        for a, b in zip(choices, below[count::-1], strict=False)
                    ),
                    key=itemgetter(0),
                )
                for count in range(most + 1)
            ]
        whole = (gains[clade], (clade,))
        best[clade] = choices[:1] + [max(whole, own, key=itemgetter(0)) for own in choices[1:]]
    return best[root][most][1]
