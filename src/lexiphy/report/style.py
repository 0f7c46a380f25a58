"""The look of every figure, and saving one. Colours are Okabe and Ito's; shapes repeat them."""

import math
import warnings
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lexiphy.report.fonts import is_truetype
from lexiphy.support.errors import unknown
from lexiphy.support.files import StrPath, atomic

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9")
MARKERS = "os^DvP<X>*hp"
LINES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
GREY = "#767676"
_NO_DATE: dict[str, dict[str, Any]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
    "png": {},
}
_SAVING: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lexiphy",
    "savefig.bbox": "standard",
    "text.hinting": "no_hinting",  # hinted text is wider than it was measured
}


def set_style(figure_width: float = 7, font_size: float = 8) -> None:
    matplotlib.rcParams.update(
        {
            "figure.figsize": (figure_width, figure_width * 0.55),
            "font.size": font_size,
            "axes.titlesize": "medium",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "legend.frameon": False,
            "text.parse_math": False,  # a $ in a name is a $
        }
    )


def styled_size() -> dict[str, Any]:
    """What `set_style` set, as arguments for a drawing of a tree, a network or a map."""
    settings = matplotlib.rcParams
    return {"width": settings["figure.figsize"][0], "font_size": settings["font.size"]}


def new_figure(height: float) -> Figure:
    """`height` is in lines of text, so that labels keep their room at any font size."""
    width = matplotlib.rcParams["figure.figsize"][0]
    return Figure(
        figsize=(width, height * matplotlib.rcParams["font.size"] / 55), layout="constrained"
    )


def text_width(texts: Iterable[str]) -> float:
    """The width of the longest text, in ems."""
    font = FontProperties(size=10)
    with warnings.catch_warnings(action="ignore"):  # of missing glyphs
        widths = [text_to_path.get_text_width_height_descent(t, font, False)[0] for t in texts]
    return max(widths, default=0) / 10


def figure_ems() -> float:
    return 72 * matplotlib.rcParams["figure.figsize"][0] / matplotlib.rcParams["font.size"]


def panel_grid(count: int, width: float, margin: float, height: float) -> list[Axes]:
    """Panels with one y axis in a new figure, in as many rows as keep each `width` ems wide.

    `margin` is the ems that the y axis takes, and `height` that of one row, as in `new_figure`.
    """
    rows = math.ceil(count / max(1, (figure_ems() - margin) // width))
    figure = new_figure(rows * height)
    panels = list(figure.subplots(rows, math.ceil(count / rows), sharey=True, squeeze=False).flat)
    for spare in panels[count:]:
        spare.remove()
    return panels[:count]


def with_legend(figure: Figure) -> Figure:
    """Put the first panel's legend above the figure, in as many columns as fit."""
    handles, labels = figure.axes[0].get_legend_handles_labels()
    columns = max(1, int(figure_ems() // (text_width(labels) + 4)))
    figure.legend(handles, labels, loc="outside upper center", ncols=columns, columnspacing=1.2)
    return figure


def series_styles(names: list[str]) -> dict[str, dict[str, Any]]:
    """A colour, a marker and a dash for each name."""
    styles = zip(names, cycle(COLOURS), cycle(MARKERS), cycle(LINES))
    return {name: {"color": c, "marker": m, "linestyle": line} for name, c, m, line in styles}


def save_figure(figure: Figure, path: StrPath, format: str) -> None:
    """Write a figure, with the same bytes on every run. Text stays text in SVG and PDF.

    Args:
        figure: Any matplotlib figure.
        path: The file, which is replaced only once it is complete.
        format: `svg`, `pdf` or `png`.

    Example:
        >>> save_figure(tree_figure(tree), "tree.pdf", "pdf")  # doctest: +SKIP
    """
    if format not in _NO_DATE:
        raise unknown("format", format, _NO_DATE)
    width, height = figure.get_size_inches()
    dpi = min(200, 30_000 / height, 10_000 / (width * height) ** 0.5)  # 100 megapixels at most
    families = {name for axes in figure.axes for t in axes.texts for name in t.get_fontfamily()}
    # Matplotlib would embed any font as TrueType, which strict PDF readers refuse.
    settings: Any = _SAVING | {"pdf.fonttype": 42 if all(map(is_truetype, families)) else 3}
    with atomic(path) as scratch, warnings.catch_warnings(), matplotlib.rc_context(settings):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # report/fonts.py has said so
        figure.savefig(scratch, format=format, dpi=dpi, metadata=_NO_DATE[format])
