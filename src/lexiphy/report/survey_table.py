"""The survey table as a shaded workbook and as a figure."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lexiphy.analyses.lexicostatistics import SurveyTable
from lexiphy.support.files import StrPath

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SHADE = "5BA3D0"  # of 100%; black text stays readable on it
_SMALLEST_TEXT = 4  # points


def write_survey_workbook(table: SurveyTable, path: StrPath) -> None:
    from openpyxl import Workbook
    from openpyxl.formatting.rule import ColorScaleRule
    from openpyxl.utils import get_column_letter

    from lexiphy.support.workbook import add_table, save_workbook

    workbook, size = Workbook(write_only=True), len(table.percent)
    for title, square in (("percent cognate", table.percent), ("items compared", table.items)):
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "B2"
        sheet.column_dimensions["A"].width = min(40, 2 + max(map(len, ["language", *square])))
        if square is table.percent:
            rule = ColorScaleRule(
                "num", 0, "FFFFFF", end_type="num", end_value=100, end_color=SHADE
            )
            sheet.conditional_formatting.add(f"B2:{get_column_letter(size + 1)}{size + 1}", rule)
        add_table(sheet, square.reset_index(names="language", allow_duplicates=True))
    save_workbook(workbook, path)


def survey_figure(table: SurveyTable, width: float | None = None) -> "Figure":
    """Percentages are shaded below the diagonal; above it stand the numbers of items compared.

    The figure grows past `width` where the names would not fit.
    """
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.figure import Figure

    from lexiphy.report.drawing import shown as shortened
    from lexiphy.report.fonts import font_families, text_size

    names, size = list(map(shortened, table.percent)), len(table.percent)
    width = width or 7
    longest = max(text_size(name, 10)[0] for name in names) / 10  # in font sizes
    points = min(8, 72 * (width - 0.2) / (1.15 * size + longest))
    points = max(points, _SMALLEST_TEXT)
    margin = longest * points / 72 + 0.2
    side = min(max(width - margin - 0.1, 1.15 * size * points / 72), 0.45 * size)
    cell = 72 * side / size
    has_numbers = cell / 2.2 >= _SMALLEST_TEXT
    whole = max(margin + side + 0.1, 3), margin + side + 0.65
    figure = Figure(figsize=whole)
    axes = figure.add_axes((margin / whole[0], 0.6 / whole[1], side / whole[0], side / whole[1]))
    shown = table.percent.to_numpy().copy()
    shown[np.triu_indices(size, 0 if has_numbers else size)] = np.nan
    colours = LinearSegmentedColormap.from_list(
        "shared", ["white", f"#{SHADE}", "#08306B"][: 3 - has_numbers]
    )
    image = axes.imshow(shown, colours, vmin=0, vmax=100, interpolation="none")
    axes.set_axis_off()
    for at, name in enumerate(names):
        font: dict[str, Any] = {"size": points, "family": font_families(name), "parse_math": False}
        axes.text(-0.5 - 3 / cell, at, name, ha="right", va="center", **font)
        axes.text(at, -0.5 - 3 / cell, name, ha="center", va="bottom", rotation=90, **font)
    if has_numbers:
        _write_numbers(axes, shown, table.items.to_numpy(), min(points, cell / 2.2))
    bar = figure.add_axes((1 - 2.5 / whole[0], 0.42 / whole[1], 2.2 / whole[0], 0.08 / whole[1]))
    about = "; grey: items compared" if has_numbers else f", of {_range(table)} items"
    figure.colorbar(image, bar, orientation="horizontal").set_label(f"% cognate{about}", size=7)
    bar.tick_params(labelsize=7)
    return figure


def _range(table: SurveyTable) -> str:
    counts = table.items.to_numpy()
    return f"{counts.min()} to {counts.max()}"


def _write_numbers(axes: "Axes", percent: np.ndarray, items: np.ndarray, points: float) -> None:
    for (row, column), value in np.ndenumerate(percent):
        if column > row:
            axes.text(column, row, str(items[row, column]), color="#666666", **_centred(points))
        elif not np.isnan(value):
            axes.text(column, row, f"{value:.0f}", **_centred(points))


def _centred(points: float) -> dict[str, Any]:
    return {"ha": "center", "va": "center", "size": points, "in_layout": False}
