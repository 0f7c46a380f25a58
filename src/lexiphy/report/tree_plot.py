"""Drawing trees."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from Bio.Phylo.BaseTree import Clade, Tree
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from lexiphy.evaluation.reference import reference_tree
from lexiphy.report import tree_layout
from lexiphy.report.placing import free_places
from lexiphy.report.registry import parse_shape
from lexiphy.report.style import COLOURS, GREY, new_figure, set_style
from lexiphy.report.tree_layout import Layout, Point
from lexiphy.support import limits
from lexiphy.support.errors import some
from lexiphy.trees.rooting import root_at_midpoint, unroot
from lexiphy.trees.walk import copy_of, leaves_of

_LONGEST_LABEL = 45
_SUPPORT = COLOURS[0]
_GAP = 2.5  # points between a node and its label
_UNROOTED_SIZE = 380  # points across the branches, at least


def tree_figure(tree: Tree, shape: str = "rectangular", rooted_by: str = "") -> Figure:
    """One tree under a caption. `rooted_by` says where a rooted tree got its root.

    A rectangular drawing needs a root, so an unrooted tree is drawn from its midpoint.
    """
    set_style(font_size=9)
    if parse_shape(shape) == "unrooted":
        return _unrooted_figure(tree)
    return trees_figure([with_root(tree, rooted_by)])


def with_root(tree: Tree, rooted_by: str = "") -> tuple[str, Tree]:
    """A caption that says how the tree is rooted, and the tree: at its midpoint, if it had none."""
    if not tree.rooted:
        root_at_midpoint(tree := copy_of(tree))
        rooted_by = root_name()
    return f"Rooted {rooted_by}" if rooted_by else "", tree


def root_name(outgroup: Sequence[str] = (), method: str = "") -> str:
    """The end of a caption for a root that is by an outgroup, by a method, or else the midpoint."""
    if outgroup:
        return f"on the outgroup {_shortened(some(outgroup, 3), 2 * _LONGEST_LABEL - 20)}"
    if method:
        return f"by {method.upper()}, which assumes a constant rate of change"
    return "at the midpoint of the longest path between two languages"


def trees_figure(trees: Sequence[tuple[str, Tree]]) -> Figure:
    """Rectangular trees side by side under their titles."""
    rows = max(len(leaves_of(tree.root)) for _, tree in trees)
    limits.DRAWN_LISTS.check(rows)
    figure = new_figure(1.1 * rows + 6)
    for axes, (title, tree) in zip(
        figure.subplots(1, len(trees), squeeze=False)[0], trees, strict=True
    ):
        axes.set_title(title, loc="left")
        layout = tree_layout.rectangular(tree)
        _draw_tree(axes, layout, {})
        for clade, text in _supports(layout).items():
            _write(axes, text, layout.nodes[clade], 0, color=GREY, fontsize="small")
        _frame_rectangular(axes, layout, 72 * figure.get_figwidth() / len(trees) - 15)
        axes.set_ylim(rows - 0.3, -0.9)
    return figure


def classification_tree(names: Sequence[str], paths: Sequence[str]) -> Tree:
    """An expert classification as a tree without lengths. Lists without a path are left out."""
    reference = reference_tree(paths)
    nodes = [Clade() for _ in reference.parents]
    for node, parent in zip(nodes[1:], reference.parents[1:], strict=True):
        nodes[parent].clades.append(node)
    for name, line in zip(names, reference.ancestors, strict=True):
        if line[0] == 0:
            nodes[line.max()].clades.append(Clade(name=name))
    for node in reversed(nodes):
        if len(node.clades) == 1:
            node.name, node.clades = node.clades[0].name, node.clades[0].clades
    return Tree(nodes[0])


def _draw_tree(axes: Axes, layout: Layout, moved: Mapping[Clade, Point]) -> None:
    """The branches and names of any layout. Dots lead to a name that is `moved` off its leaf."""
    axes.add_collection(LineCollection([*layout.branches.values()], colors="black", linewidths=0.8))
    leaders = [(layout.nodes[leaf], place) for leaf, place in moved.items()]
    axes.add_collection(LineCollection(leaders, colors=GREY, linewidths=0.5, linestyles=":"))
    for leaf in layout.leaves():
        _write(axes, _name(leaf), moved.get(leaf, layout.nodes[leaf]), layout.angles[leaf])


def _write(axes: Axes, text: str, place: Point, angle: float, **look: Any) -> None:
    """Text that runs away from a place in some direction, and is never upside down."""
    leftwards = math.cos(angle) < -1e-9
    label = axes.annotate(
        text,
        place,
        tuple(_GAP * _direction(angle)),
        textcoords="offset points",
        rotation=math.degrees(angle) + 180 * leftwards,
        rotation_mode="anchor",
        ha="right" if leftwards else "left",
        va="center",
        **look,
    )
    label.set_in_layout(False)


def _frame_rectangular(axes: Axes, layout: Layout, points: float) -> None:
    """Limits that leave room for the labels in axes that are `points` wide, and the scale."""
    depth = max(x for x, _ in layout.nodes.values()) or 1
    right = max(
        layout.nodes[leaf][0] / max(0.2, 1 - _width(leaf) / points) for leaf in layout.leaves()
    )
    right = max(right, depth)
    axes.set(xlim=(-0.01 * right, right), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.spines["bottom"].set(visible=layout.to_scale, bounds=(0, depth))
    ticks = MaxNLocator(4).tick_values(0, depth) if layout.to_scale else []
    axes.set_xticks([tick for tick in ticks if 0 <= tick <= depth])
    if layout.to_scale:
        axes.set_xlabel("distance", loc="left")


def _unrooted_figure(tree: Tree) -> Figure:
    """A name starts where its leaf's wedge is as wide as a line of text, so no two meet."""
    limits.DRAWN_LISTS.check(count := len(leaves_of(tree.root)))
    if tree.rooted:
        unroot(tree := copy_of(tree))
    layout, line = tree_layout.unrooted(tree), 1.1 * FontProperties().get_size_in_points()
    clearance = line / 2 / math.tan(math.pi / max(count, 3))
    extent = np.ptp(list(layout.nodes.values()), axis=0).max() or 1
    point = extent / max(_UNROOTED_SIZE, 2 * clearance)  # as a distance
    moved, lines = {}, list(layout.branches.values())
    for leaf in layout.leaves():
        (start, end), step = layout.branches[leaf], point * _direction(layout.angles[leaf])
        if math.dist(start, end) < clearance * point:
            moved[leaf] = end = tuple(start + clearance * step)
        lines.append([end, tuple(end + _width(leaf) * step)])
    supports = _supports(layout)
    middles = [tuple(np.mean(layout.branches[clade], axis=0)) for clade in supports]
    places = free_places(middles, lines, 0.7 * line * point)
    axes = _frame_unrooted(np.vstack([*lines, *places]), point, line, extent * layout.to_scale)
    _draw_tree(axes, layout, moved)
    pointer = {"arrowstyle": "-", "color": _SUPPORT, "lw": 0.4, "shrinkA": 0, "shrinkB": 0}
    look: dict = {"color": _SUPPORT, "fontsize": "x-small", "ha": "center", "va": "center"}
    for text, middle, place in zip(supports.values(), middles, places, strict=True):
        axes.annotate(
            text, middle, place, arrowprops=pointer, bbox={"pad": 0.5, "alpha": 0}, **look
        )
    return cast(Figure, axes.figure)


def _frame_unrooted(ink: np.ndarray, point: float, line: float, extent: float) -> Axes:
    """A figure around some places, with a caption and, if the tree has an extent, a scale bar."""
    low = ink.min(axis=0) - np.array([1, 3.5]) * line * point
    high = ink.max(axis=0) + np.array([1, 2.5]) * line * point
    high[0] = max(high[0], low[0] + _UNROOTED_SIZE / 2 * point)
    figure = Figure(figsize=tuple((high - low) / point / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    left, bottom = low + line * point
    axes.text(left, high[1] - line * point / 2, "Unrooted", va="top")
    if extent:
        bar = MaxNLocator(6, steps=[1, 2, 5]).tick_values(0, extent)[1]
        axes.plot((left, left + bar), (bottom, bottom), color="black", linewidth=0.8)
        axes.text(left, bottom + _GAP * point, f"distance {bar:g}", va="bottom")
    return axes


def _direction(angle: float) -> np.ndarray:
    return np.array([math.cos(angle), math.sin(angle)])


def _supports(layout: Layout) -> dict[Clade, str]:
    inner = (clade for clade in layout.branches if clade.clades)
    return {clade: f"{clade.confidence:.0f}" for clade in inner if clade.confidence is not None}


def _name(leaf: Clade) -> str:
    return _shortened(leaf.name, _LONGEST_LABEL)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _width(leaf: Clade) -> float:
    """The points that a leaf's label takes, with a gap at each end."""
    return text_to_path.get_text_width_height_descent(_name(leaf), FontProperties(), False)[0] + 6
