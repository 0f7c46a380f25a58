"""The look of every figure, and saving one. Colours are Okabe and Ito's; shapes repeat them."""

import warnings
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.figure import Figure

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
