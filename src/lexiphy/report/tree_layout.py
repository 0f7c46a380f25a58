"""Where the nodes and branches of a tree go, for each shape of drawing."""

import math
from typing import NamedTuple

import numpy as np
from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.trees.walk import copy_of, has_lengths, leaves_of, top_down

Point = tuple[float, float]
_SWEEPS = 3
_HOLE = 0.3  # of the tree's depth
_ARC_STEP = math.radians(2)


class Layout(NamedTuple):
    """Attributes:
    nodes: Each clade's place, parents first, with the leaves in drawing order.
    branches: The line from a clade's parent to the clade.
    angles: The direction in which that line ends, in radians.
    to_scale: Whether places are distances. A tree without lengths is drawn by levels.
    """

    nodes: dict[Clade, Point]
    branches: dict[Clade, list[Point]]
    angles: dict[Clade, float]
    to_scale: bool

    def leaves(self) -> list[Clade]:
        return [clade for clade in self.nodes if not clade.clades]


def rectangular(tree: Tree) -> Layout:
    """The root is at x = 0, and the leaves are in the rows y = 0, 1, 2, …"""
    return _in_rows(_ladderised(tree).root)


def faced(left: Tree, right: Tree) -> tuple[Layout, Layout]:
    """Two rectangular layouts, with branches turned so that the same leaves are in near rows."""
    first, second = _ladderised(left).root, _ladderised(right).root
    for turned, fixed in [(second, first), (first, second)] * _SWEEPS:
        _turn_towards(turned, fixed)
    return _in_rows(first), _in_rows(second)


def _turn_towards(root: Clade, other: Clade) -> None:
    """Sort each clade's children by the mean row of their leaves in the other tree."""
    places = {leaf.name: [row] for row, leaf in enumerate(leaves_of(other))}
    rows: dict[Clade, list[int]] = {}
    for clade in reversed(top_down(root)):
        clade.clades.sort(key=lambda c: sum(rows[c]) / len(rows[c]) if rows[c] else math.inf)
        below = [row for child in clade.clades for row in rows.pop(child)]
        rows[clade] = below if clade.clades else places.get(clade.name, [])


def circular(tree: Tree) -> Layout:
    """The rectangular layout, bent clockwise round a hole that gives the first branches room."""
    rows = rectangular(tree)
    step = -math.tau / len(rows.leaves())
    hole = _HOLE * (max(depth for depth, _ in rows.nodes.values()) or 1)

    def bent(depth: float, row: float) -> Point:
        angle = step * (row + 0.5)
        return (hole + depth) * math.cos(angle), (hole + depth) * math.sin(angle)

    branches = {}
    for clade, ((depth, start), _, end) in rows.branches.items():
        arc = np.linspace(start, end[1], 2 + int(abs((end[1] - start) * step) / _ARC_STEP))
        branches[clade] = [*(bent(depth, row) for row in arc), bent(*end)]
    nodes = {clade: bent(*place) for clade, place in rows.nodes.items()}
    angles = {clade: step * (rows.nodes[clade][1] + 0.5) for clade in branches}
    return Layout(nodes, branches, angles, rows.to_scale)


def _in_rows(root: Clade) -> Layout:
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
    return layout._replace(nodes={clade: layout.nodes[clade] for clade in clades})


def _ladderised(tree: Tree) -> Tree:
    """A copy with small branches first. Names decide ties, so that the input's order does not."""
    tree = copy_of(tree)
    if not tree.root.clades:
        tree.root = Clade(clades=[tree.root])
    keys: dict[Clade, tuple[int, str]] = {}
    for clade in reversed(top_down(tree.root)):
        clade.clades.sort(key=keys.__getitem__)
        sizes, names = zip(*[keys[c] for c in clade.clades] or [(1, clade.name or "")], strict=True)
        keys[clade] = sum(sizes), min(names)
    return tree


def _lengths(root: Clade) -> tuple[dict[Clade, float], bool]:
    """The length to draw above each clade, and whether that is its own."""
    clades = top_down(root)
    if has_lengths(root):
        return {clade: max(clade.branch_length or 0.0, 0.0) for clade in clades}, True
    levels: dict[Clade, float] = {}
    for clade in reversed(clades):
        levels[clade] = 1 + max((levels[child] for child in clade.clades), default=-1)
    return {c: levels[clade] - levels[c] for clade in clades for c in clade.clades}, False
