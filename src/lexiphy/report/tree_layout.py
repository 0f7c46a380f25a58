"""Where the nodes and branches of a tree go, for each shape of drawing."""

import math
from typing import NamedTuple

from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.trees.walk import copy_of, leaves_of, top_down

Point = tuple[float, float]


class Layout(NamedTuple):
    """Attributes:
    nodes: Each clade's place, parents first.
    branches: The line from a clade's parent to the clade.
    angles: The direction in which that line ends, in radians.
    to_scale: Whether places are distances. A tree without lengths is drawn by levels.
    """

    nodes: dict[Clade, Point]
    branches: dict[Clade, list[Point]]
    angles: dict[Clade, float]
    to_scale: bool

    def leaves(self) -> list[Clade]:
        return [clade for clade in self.branches if not clade.clades]


def rectangular(tree: Tree) -> Layout:
    """The root is at x = 0, and the leaves are in the rows y = 0, 1, 2, …"""
    root = _ladderised(tree).root
    clades, (lengths, to_scale) = top_down(root), _lengths(root)
    x = {root: 0.0}
    for clade in clades:
        x |= {child: x[clade] + lengths[child] for child in clade.clades}
    y = {leaf: float(row) for row, leaf in enumerate(leaves_of(root))}
    for clade in reversed(clades):
        if clade.clades:
            y[clade] = (y[clade.clades[0]] + y[clade.clades[-1]]) / 2
    nodes = {clade: (x[clade], y[clade]) for clade in clades}
    branches = {
        child: [nodes[clade], (x[clade], y[child]), nodes[child]]
        for clade in clades
        for child in clade.clades
    }
    return Layout(nodes, branches, dict.fromkeys(branches, 0.0), to_scale)


def unrooted(tree: Tree) -> Layout:
    """The equal-angle layout.

    Each of n leaves has a wedge of 2π/n to itself, which opens from the start of its branch.
    """
    root = _ladderised(tree).root
    clades, (lengths, to_scale) = top_down(root), _lengths(root)
    leaves = leaves_of(root)
    spans = {leaf: (at, at + 1) for at, leaf in enumerate(leaves)}
    for clade in reversed(clades):
        if clade.clades:
            spans[clade] = spans[clade.clades[0]][0], spans[clade.clades[-1]][1]
    layout = Layout({root: (0.0, 0.0)}, {}, {}, to_scale)
    for clade in clades:
        x, y = layout.nodes[clade]
        for child in clade.clades:
            angle = layout.angles[child] = -math.pi * sum(spans[child]) / len(leaves)
            end = x + lengths[child] * math.cos(angle), y + lengths[child] * math.sin(angle)
            layout.nodes[child], layout.branches[child] = end, [(x, y), end]
    return layout


def _ladderised(tree: Tree) -> Tree:
    """A copy with small branches first. Names decide ties, so that the input's order does not."""
    tree = copy_of(tree)
    keys: dict[Clade, tuple[int, str]] = {}
    for clade in reversed(top_down(tree.root)):
        clade.clades.sort(key=keys.__getitem__)
        sizes, names = zip(*[keys[c] for c in clade.clades] or [(1, clade.name)], strict=True)
        keys[clade] = sum(sizes), min(names)
    return tree


def _lengths(root: Clade) -> tuple[dict[Clade, float], bool]:
    """The length to draw above each clade, and whether that is its own."""
    clades = top_down(root)
    if any(clade.branch_length for clade in clades[1:]):
        return {clade: clade.branch_length or 0.0 for clade in clades}, True
    levels: dict[Clade, float] = {}
    for clade in reversed(clades):
        levels[clade] = 1 + max((levels[child] for child in clade.clades), default=-1)
    return {c: levels[clade] - levels[c] for clade in clades for c in clade.clades}, False
