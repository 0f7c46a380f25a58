"""Drawing a split network."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from lexiphy.report.drawing import SIZE, Drawing, Pen
from lexiphy.report.network_layout import network_layout
from lexiphy.report.palette import Palette
from lexiphy.report.radial import add_scale_bar, name_tips
from lexiphy.report.sheet import Sheet
from lexiphy.trees.neighbornet import SplitNetwork


def network_figure(
    network: SplitNetwork,
    *,
    groups: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
    width: float | None = None,
    font_size: float = SIZE,
) -> Figure:
    """A network with all its splits, to scale. Boxes show where the data conflict.

    Args:
        network: From `neighbor_net`.
        groups, colours, width, font_size: As for `tree_figure`.

    Example:
        >>> network_figure(neighbor_net(matrix), groups=tree_groups(tree))  # doctest: +SKIP
    """
    sheet, palette, drawing = Sheet(width, font_size), Palette(groups, colours), Drawing()
    tips, lines = network_layout(network)
    pen = Pen("#333333", 0.45 if len(lines) < 1000 else 0.25)
    edges = drawing.lines[pen]  # first, so that leaders lie above them
    scale = name_tips(drawing, tips, palette, sheet.room)
    edges += [scale * line for line in lines]
    if lines:
        add_scale_bar(drawing, scale)
    caption = f"NeighborNet of {len(network.splits):,} splits, with a fit of {network.fit:.2f}%"
    return sheet.figure(drawing, caption, palette.legend(network.names))
