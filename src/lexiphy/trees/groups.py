"""A tree's few main groups."""

import math
from typing import NamedTuple

from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.trees.rooting import with_root
from lexiphy.trees.walk import has_lengths, leaves_of, top_down

OTHERS = "others"
_MOST_GROUPS = 8


class _Sums(NamedTuple):
    """Of a clade: its leaves, their paths up to it, and the paths between them."""

    leaves: int
    depths: float
    paths: float


def tree_groups(tree: Tree) -> dict[str, str]:
    """Cut a tree into a few clades, to colour figures by. They are no claim about subgrouping.

    From the root down, the most diverse clade is divided, until there are about √n groups for n
    languages, and at most 8. An unrooted tree is cut from its midpoint.

    Args:
        tree: A Biopython tree. Without branch lengths, each branch counts as 1.

    Returns:
        Each language's group, which is named after its most central member. Languages that are
        left alone are in the group `others`.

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
    wanted = min(round(math.sqrt(sums[root].leaves)), _MOST_GROUPS)

    def diversity(clade: Clade) -> tuple[float, str]:
        leaves, _, paths = sums[clade]
        return round(paths / (leaves - 1) / leaves**0.75, 9), min(x.name for x in leaves_of(clade))

    clades = [root]
    while len(clades) < wanted:
        divisible = [c for c in clades if any(sums[child].leaves > 1 for child in c.clades)]
        if not divisible:
            break
        clades.remove(widest := max(divisible, key=diversity))
        clades += [child for child in widest.clades if sums[child].leaves > 1]
    groups = {leaf.name: OTHERS for leaf in leaves_of(root)}
    for clade in clades:
        name = f"{_most_central(clade, lengths, sums)} group"
        groups |= {leaf.name: name for leaf in leaves_of(clade)}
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


def _most_central(top: Clade, lengths: dict[Clade, float], sums: dict[Clade, _Sums]) -> str:
    """The leaf with the least sum of paths to the clade's other leaves."""
    totals = {top: 0.0}
    for clade in top_down(top):
        for child in clade.clades:
            further = sums[top].leaves - 2 * sums[child].leaves
            totals[child] = totals[clade] + further * lengths[child]
    return min((round(totals[leaf], 9), leaf.name) for leaf in leaves_of(top))[1]
