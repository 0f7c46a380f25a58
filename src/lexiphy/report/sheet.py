"""A drawing as a figure of a given width, between its caption and its legend."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from lexiphy.report.drawing import SIZE, SMALL, Array, Drawing, Label, Mark, line_height, wrapped
from lexiphy.report.fonts import text_size
from lexiphy.support.errors import LexiphyError

_USUAL_WIDTH = 7.0
_WIDTHS = (2, 100)
_MARGIN = 4.0
_LEGIBLE = 4.0
_SMALLEST = 1.0  # FreeType sets no smaller type
_INDENT = 8.0

Entry = tuple[Mark | None, str]


@dataclass(frozen=True)
class Sheet:
    """Attributes:
    width: In inches. A drawing that needs more is scaled down, type and all. With None, the
        figure is 7 inches wide, or as much wider as the drawing needs.
    font_size: Of names, in points.
    """

    width: float | None = None
    font_size: float = SIZE

    def __post_init__(self) -> None:
        if self.width is not None and not _WIDTHS[0] <= self.width <= _WIDTHS[1]:
            raise LexiphyError(
                f"a figure is {_WIDTHS[0]} to {_WIDTHS[1]} inches wide, not {self.width:g}"
            )
        if not _LEGIBLE <= self.font_size <= 24:
            raise LexiphyError(f"the font size is 4 to 24 points, not {self.font_size:g}")

    @property
    def room(self) -> float:
        """The width that a drawing should fill, in its own points."""
        return 72 * (self.width or _USUAL_WIDTH) * SIZE / self.font_size - 2 * _MARGIN

    def figure(self, body: Drawing, caption: str = "", *legends: Sequence[Entry]) -> Figure:
        """The first axes hold the body, in its own coordinates."""
        low, high = body.bounds()
        shrink = self._shrink(high[0] - low[0], body)
        size = (high - low) * shrink
        room, zoom = max(self.room, size[0]), self.font_size / SIZE
        around = Drawing()
        top = _columns(around, [(None, caption)] * bool(caption), room, 0, SIZE)
        bottom = top - size[1] - 2 * _MARGIN
        for legend in filter(None, legends):
            type_size = SIZE if len(legend) <= 24 else SMALL
            bottom = _columns(around, legend, room, bottom, type_size) - _MARGIN
        corner = np.array([-_MARGIN, bottom])
        whole = np.array([room + _MARGIN, _MARGIN]) - corner
        figure = Figure(figsize=tuple(whole * zoom / 72))
        figure.set_layout_engine("none")
        start = np.array([(room - size[0]) / 2, top - size[1] - _MARGIN]) - corner
        _paint(
            figure, body, (start - 1) / whole, (size + 2) / whole, low - 1 / shrink, zoom * shrink
        )
        _paint(figure, around, np.zeros(2), np.ones(2), corner, zoom)
        return figure

    def small_size(self, body: Drawing) -> float:
        """For lesser labels: `SMALL`, unless scaling the body down would leave too little of it."""
        low, high = body.bounds()
        least = 1.02 * _SMALLEST * SIZE / self.font_size * (high[0] - low[0]) / self.room
        return min(max(SMALL, least), SIZE) if self.width else SMALL

    def _shrink(self, needed: float, body: Drawing) -> float:
        if self.width is None or needed <= self.room:
            return 1.0
        smallest = min((label.size for label in body.labels), default=SIZE) * self.font_size / SIZE
        shrink = max(self.room / needed, _SMALLEST / smallest)
        if shrink * self.font_size < _LEGIBLE:
            logging.getLogger("lexiphy").warning(
                "To fit %.1f inches, a figure's names are only %.1f points high. "
                "They have their full size at %.0f inches.",
                (needed * shrink + 2 * _MARGIN) * self.font_size / SIZE / 72,
                shrink * self.font_size,
                math.ceil(needed * self.font_size / SIZE / 72),
            )
        return shrink


def _paint(
    figure: Figure, drawing: Drawing, start: Array, share: Array, low: Array, zoom: float
) -> None:
    """New axes on a share of the figure, whose lower left corner is the drawing's `low`."""
    axes = figure.add_axes((start[0], start[1], share[0], share[1]))
    high = low + share * figure.get_size_inches() * 72 / zoom
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    drawing.paint(axes, zoom)


def _columns(
    drawing: Drawing, entries: Sequence[Entry], room: float, top: float, size: float
) -> float:
    """Write entries downwards from `top`, in as many columns as fit. Gives their lower edge."""
    indent = _INDENT * any(mark for mark, _ in entries)
    lines = [
        (None if at else mark, line)
        for mark, text in entries
        for at, line in enumerate(wrapped(text, room - indent, size))
    ]
    if not lines:
        return top
    width = indent + max(text_size(line, size)[0] for _, line in lines) + SIZE
    rows = math.ceil(len(lines) / max(1, (room + SIZE) // width))
    step = 1.05 * line_height(line for _, line in lines) * size / SIZE
    for at, (mark, line) in enumerate(lines):
        x, y = at // rows * width, top - (at % rows + 0.5) * step
        drawing.labels.append(Label(line, (x + indent, y), size=size))
        if mark:
            drawing.marks[mark].append((x + mark.size / 2, y))
    return top - rows * step
