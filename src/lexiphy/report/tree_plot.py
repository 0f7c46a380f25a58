"""Drawing trees."""

import logging
import math
from collections.abc import Mapping, Sequence

import numpy as np
from Bio.Phylo.BaseTree import Clade, Tree
from matplotlib.figure import Figure

from lexiphy.report import tree_layout
from lexiphy.report.drawing import (
    GAP,
    SIZE,
    Array,
    Drawing,
    Label,
    Pen,
    direction,
    line_height,
    name_widths,
    shown,
    wrapped,
)
from lexiphy.report.palette import Palette
from lexiphy.report.placing import Room
from lexiphy.report.radial import Tips, add_scale_bar, name_tips, ring_radius
from lexiphy.report.registry import parse_shape
from lexiphy.report.sheet import Sheet
from lexiphy.report.style import GREY
from lexiphy.report.tree_layout import Layout
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.trees.rooting import collapse_weak, lacks_root, unroot, with_root
from lexiphy.trees.walk import copy_of, leaves_of, top_down

_SUPPORT = "#555555"
_LEAST_DEPTH = 70.0  # points from the root to the furthest tip
_ROW = 1.15  # in lines of text; the rest is room for support values
_ABOVE_LEFT = (-0.6, 0.6)  # where a support value stands if it can
_LINKS = 0.14  # of the width


def tree_figure(
    tree: Tree,
    *,
    shape: str = "rectangular",
    groups: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
    collapse: float | None = None,
    width: float | None = None,
    caption: str | None = None,
    font_size: float = SIZE,
) -> Figure:
    """A tree with its support values, in which no label covers another.

    Args:
        tree: A Biopython tree, which is left unchanged.
        shape: `rectangular`, `circular` or `unrooted`. The first two need a root, so they draw an
            unrooted tree from its midpoint.
        groups: The group of each tip that has one, for colours and a legend.
        colours: The colour of a group, by name or as `#rrggbb`.
        collapse: Branches with less support than this are collapsed.
        width: In inches. By default 7, or more where the names need it.
        caption: The text above the tree. By default it says if the root is the midpoint, or none.
        font_size: Of names, in points.

    Example:
        >>> figure = tree_figure(tree, shape="circular", collapse=50, width=3.3)  # doctest: +SKIP
    """
    shape, sheet, palette = parse_shape(shape), Sheet(width, font_size), Palette(groups, colours)
    limits.DRAWN_LISTS.check(len(names := [leaf.name for leaf in leaves_of(tree.root)]))
    if shape == "unrooted":
        notes = ["Unrooted"]
        unroot(tree := copy_of(tree))
    else:
        notes = [f"Rooted {root_name()}" if lacks_root(tree) else ""]
        tree = with_root(tree)
    if caption is not None:
        notes = [caption]
    if collapse:
        notes.append(_collapse(tree, collapse))
    drawing = Drawing()
    draw = {"rectangular": _rectangular, "circular": _circular, "unrooted": _unrooted}[shape]
    supports = draw(drawing, tree, palette, sheet.room)
    lean = _ABOVE_LEFT if shape == "rectangular" else (0, 0)
    _write_supports(drawing, supports, sheet, lean, pointer=shape == "unrooted")
    text = ". ".join(note.rstrip(".") for note in notes if note) if collapse else notes[0]
    return sheet.figure(drawing, text, palette.legend(names))


def faced_trees_figure(
    left: Tree,
    right: Tree,
    titles: Sequence[str],
    width: float | None = None,
    *,
    groups: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
    font_size: float = SIZE,
) -> Figure:
    """Two trees face to face, with a line between tips of the same name.

    Branches are turned so that few lines cross. An unrooted tree is drawn from its midpoint.

    Args:
        left, right: Biopython trees. They need not be binary, have lengths, or share every tip.
        titles: One for each tree.
        width, groups, colours, font_size: As for `tree_figure`.

    Example:
        >>> figure = faced_trees_figure(tree, glottolog, ["NJ", "Glottolog"])  # doctest: +SKIP
    """
    sheet, palette, drawing = Sheet(width, font_size), Palette(groups, colours), Drawing()
    limits.DRAWN_LISTS.check(max(len(leaves_of(tree.root)) for tree in (left, right)))
    layouts = tree_layout.faced(with_root(left), with_root(right))
    names = [_names(layout) for layout in layouts]
    row, links = _ROW * line_height(names[0] + names[1]), _LINKS * sheet.room
    halves = [
        max((sheet.room - links) / 2, _LEAST_DEPTH + name_widths(side).max()) for side in names
    ]
    ends, supports = [], []
    for layout, title, half, side in zip(layouts, titles, halves, (1, -1), strict=True):
        root = np.array([-side * (half + links / 2), 0])
        supports += _draw_rows(drawing, layout, palette, root, (side * half, row), aligned=True)
        for at, line in enumerate(reversed(wrapped(title, half))):
            drawing.labels.append(Label(line, root + (0, (at + 1.5) * row), math.pi * (side < 0)))
        ends.append(
            {name: (side * (GAP - links) / 2, -at * row) for at, name in enumerate(_names(layout))}
        )
    for name in filter(ends[1].__contains__, ends[0]):
        mark = palette.mark(name)
        drawing.line([ends[0][name], ends[1][name]], Pen(mark.colour if mark else GREY, 0.5))
    _write_supports(drawing, supports, sheet, _ABOVE_LEFT)
    return sheet.figure(drawing, "", palette.legend(names[0] + names[1]))


def root_name(outgroup: Sequence[str] = (), method: str = "") -> str:
    """The end of a caption for a root that is by an outgroup, by a method, or else the midpoint."""
    if outgroup:
        return f"on the outgroup {shown(some(outgroup, 3))}"
    if method:
        return f"by {method.upper()}, which assumes a constant rate of change"
    return "at the midpoint of the longest path between two languages"


def _collapse(tree: Tree, least: float) -> str:
    """Collapse the weak branches, and give the caption's words for it."""
    if not 0 <= least <= 100:
        raise LexiphyError(f"branches collapse under a support of 0 to 100, not {least:g}")
    if all(clade.confidence is None for clade in top_down(tree.root)):
        logging.getLogger("lexiphy").warning("The tree has no support values: nothing collapses.")
        return ""
    collapse_weak(tree, least)
    return f"Branches with support under {least:g} are collapsed"


def _rectangular(drawing: Drawing, tree: Tree, palette: Palette, room: float) -> list[Label]:
    layout = tree_layout.rectangular(tree)
    names = _names(layout)
    size = max(room, _LEAST_DEPTH + name_widths(names).max()), _ROW * line_height(names)
    return _draw_rows(drawing, layout, palette, np.zeros(2), size)


def _draw_rows(
    drawing: Drawing,
    layout: Layout,
    palette: Palette,
    root: Array,
    size: tuple[float, float],
    aligned: bool = False,
) -> list[Label]:
    """A rectangular layout of some width and height of a row. A negative width mirrors it.

    `aligned` names end at the far side. Gives the support values, which are yet to be placed.
    """
    room, side, row = abs(size[0]), math.copysign(1, size[0]), size[1]
    leaves, angle = layout.leaves(), math.pi * (side < 0)
    depths = np.array([layout.nodes[leaf][0] for leaf in leaves])
    free = room - name_widths(_names(layout))
    reach = free if layout.to_scale else np.full_like(free, free.min())
    scale = 1 / ((depths / reach).max() or 1)
    placed = _moved(layout, (side * scale, -row), root)
    _draw_branches(drawing, placed, palette)
    for leaf, start in zip(leaves, free, strict=True):
        tip = placed.nodes[leaf]
        place = (root[0] + side * start, tip[1]) if aligned else tip
        drawing.name(leaf.name or "", tip, place, angle, palette.mark(leaf.name))
    if layout.to_scale:
        drawing.scale_bar(root - (0, (len(leaves) + 0.3) * row), scale, room / 5, angle)
    return _supports(placed, placed.nodes)


def _circular(drawing: Drawing, tree: Tree, palette: Palette, room: float) -> list[Label]:
    layout = tree_layout.circular(tree)
    radius = ring_radius(_names(layout), room)
    scale = radius / (max(math.hypot(*place) for place in layout.nodes.values()) or 1)
    layout = _moved(layout, (scale, scale))
    _draw_branches(drawing, layout, palette)
    for leaf in layout.leaves():
        tip, angle = layout.nodes[leaf], layout.angles[leaf]
        drawing.name(
            leaf.name or "", tip, radius * direction(angle), angle, palette.mark(leaf.name)
        )
    if layout.to_scale:
        add_scale_bar(drawing, scale)
    return _supports(layout, layout.nodes)


def _unrooted(drawing: Drawing, tree: Tree, palette: Palette, room: float) -> list[Label]:
    layout = tree_layout.unrooted(tree)
    tips = Tips(
        _names(layout),
        np.array([layout.nodes[leaf] for leaf in layout.leaves()]),
        np.array([layout.angles[leaf] for leaf in layout.leaves()]),
        np.array(list(layout.branches.values())),
    )
    scale = name_tips(drawing, tips, palette, room)
    layout = _moved(layout, (scale, scale))
    _draw_branches(drawing, layout, palette)
    if layout.to_scale:
        add_scale_bar(drawing, scale)
    middles = {clade: tuple(np.mean(line, axis=0)) for clade, line in layout.branches.items()}
    return _supports(layout, middles)


def _names(layout: Layout) -> list[str]:
    return [leaf.name or "" for leaf in layout.leaves()]


def _moved(layout: Layout, scale: tuple[float, float], origin: Array | None = None) -> Layout:
    """The layout in points."""
    left, top = (0, 0) if origin is None else origin

    def moved(point: tree_layout.Point) -> tree_layout.Point:
        return left + scale[0] * point[0], top + scale[1] * point[1]

    return layout._replace(
        nodes={clade: moved(place) for clade, place in layout.nodes.items()},
        branches={clade: list(map(moved, line)) for clade, line in layout.branches.items()},
    )


def _draw_branches(drawing: Drawing, layout: Layout, palette: Palette) -> None:
    """A branch has a group's colour if all its tips are in that group."""
    marks = {leaf: palette.mark(leaf.name) for leaf in layout.leaves()}
    for clade, line in reversed(layout.branches.items()):
        if clade.clades:
            below = {marks[child] for child in clade.clades}
            marks[clade] = below.pop() if len(below) == 1 else None
        drawing.line(line, Pen(mark.colour) if (mark := marks[clade]) else Pen())


def _supports(layout: Layout, places: Mapping[Clade, tree_layout.Point]) -> list[Label]:
    """Percentages are rounded; another program's probabilities keep two decimals."""
    values = {c: c.confidence for c in layout.branches if c.clades and c.confidence is not None}
    digits = (
        2 if max(values.values(), default=0) <= 1 and any(v % 1 for v in values.values()) else 0
    )
    return [
        Label(f"{value:.{digits}f}", places[clade], colour=_SUPPORT)
        for clade, value in values.items()
    ]


def _write_supports(
    drawing: Drawing,
    labels: Sequence[Label],
    sheet: Sheet,
    lean: tuple[float, float],
    pointer: bool = False,
) -> None:
    """Each stands as near to its place as there is room. If there is none, the drawing grows."""
    (low, high), size = drawing.bounds(), sheet.small_size(drawing)
    labels = [label._replace(size=size) for label in labels]
    while labels:
        room = Room(drawing, low, high)
        labels = [
            label
            for label in labels
            if not any(room.write(label, reach, lean, pointer) for reach in (20, 80, 320))
        ]
        low, high = low - 4 * SIZE, high + 4 * SIZE
