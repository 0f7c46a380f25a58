"""Rooting a tree by an outgroup or at its midpoint."""

from collections.abc import Collection

from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.trees.splits import clade_splits
from lexiphy.trees.walk import copy_of, has_lengths, leaves_of, top_down


def root_by_outgroup(tree: Tree, outgroup: Collection[str]) -> None:
    """Put the root halfway along the branch that parts the outgroup from the rest."""
    names = [leaf.name for leaf in leaves_of(tree.root)]
    for name in set(outgroup) - set(names):
        raise unknown("language", name, names)
    if set(outgroup) == set(names):
        raise LexiphyError("the outgroup must leave some language out")
    unroot(tree)
    # With the outgroup last, its split is the set of the highest bits.
    names.sort(key=lambda name: name in outgroup)
    wanted = (1 << len(names)) - (1 << len(names) - len(set(outgroup)))
    for clade, split in clade_splits(tree, names).items():
        if split == wanted:
            return _root_above(tree, clade, clade.branch_length / 2)
    raise LexiphyError(f"no branch parts {some(outgroup)} from the rest: choose a smaller outgroup")


def root_at_midpoint(tree: Tree) -> None:
    """Put the root halfway along the longest path between two leaves."""
    unroot(tree)
    deepest: dict[Clade, tuple[float, Clade]] = {}
    longest, leaf = 0.0, tree.root.clades[0]
    for clade in reversed(top_down(tree.root)):
        paths = [(deepest[c][0] + c.branch_length, deepest[c][1]) for c in clade.clades]
        paths.sort(key=lambda path: -path[0])
        deepest[clade] = paths[0] if paths else (0.0, clade)
        if len(paths) > 1 and paths[0][0] + paths[1][0] > longest:
            longest, leaf = paths[0][0] + paths[1][0], paths[0][1]
    parents, clade, left = _parents(tree), leaf, longest / 2
    while left > clade.branch_length and parents[clade] is not tree.root:
        clade, left = parents[clade], left - clade.branch_length
    _root_above(tree, clade, min(left, clade.branch_length))


def lacks_root(tree: Tree) -> bool:
    """Whether a tree needs rooting at its midpoint before it can be read from the top down.

    Newick does not say: there a root is a node with two branches. A tree without lengths, such as
    a classification, has no midpoint, and is taken as it stands.
    """
    return not tree.rooted and len(tree.root.clades) > 2 and has_lengths(tree.root)


def with_root(tree: Tree) -> Tree:
    """A copy of the tree, rooted at its midpoint if it `lacks_root`."""
    if lacks_root(tree := copy_of(tree)):
        for clade in top_down(tree.root):
            clade.branch_length = clade.branch_length or 0.0
        root_at_midpoint(tree)
    return tree


def collapse_weak(tree: Tree, least: float) -> None:
    """Remove the inner branches with less support. Leaves keep their distance from the root."""
    for clade in reversed(top_down(tree.root)):
        children = []
        for child in clade.clades:
            if child.clades and child.confidence is not None and child.confidence < least:
                for below in child.clades if child.branch_length else ():
                    below.branch_length = (below.branch_length or 0.0) + child.branch_length
                children += child.clades
            else:
                children.append(child)
        clade.clades = children


def _parents(tree: Tree) -> dict[Clade, Clade]:
    return {child: clade for clade in top_down(tree.root) for child in clade.clades}


def unroot(tree: Tree) -> None:
    """Merge the two branches at the root into one, unless both are leaves."""
    if len(tree.root.clades) == 2:
        other, inner = sorted(tree.root.clades, key=lambda clade: len(clade.clades))
        if inner.clades:
            if inner.branch_length:
                other.branch_length = (other.branch_length or 0.0) + inner.branch_length
            if other.clades and other.confidence is None:
                other.confidence = inner.confidence
            tree.root.clades = [*inner.clades, other]


def _root_above(tree: Tree, clade: Clade, distance: float) -> None:
    tree.rooted = True
    if len(tree.root.clades) < 3:
        return
    parents, root = _parents(tree), Clade(clades=[clade])
    above, below, length = root, clade, clade.branch_length - distance
    clade.branch_length, support = distance, clade.confidence
    while below in parents:
        node = parents[below]
        node.clades.remove(below)
        above.clades.append(node)
        node.branch_length, length = length, node.branch_length
        node.confidence, support = support, node.confidence  # it belongs to the branch
        above = below = node
    tree.root = root


def root_tree(tree: Tree, outgroup: Collection[str] = (), midpoint: bool = False) -> None:
    """Root a tree in one of the two ways, or leave it as it is."""
    if outgroup and midpoint:
        raise LexiphyError("root by --outgroup or by --midpoint, not by both")
    if outgroup:
        root_by_outgroup(tree, [outgroup] if isinstance(outgroup, str) else outgroup)
    elif midpoint:
        root_at_midpoint(tree)
