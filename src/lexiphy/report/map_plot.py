"""Drawing languages on a map."""

from collections.abc import Mapping, Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexiphy.report.drawing import SIZE, SMALL, Array, Drawing, Label, Mark, shown
from lexiphy.report.map_view import View, draw_frame, paint_land
from lexiphy.report.palette import Palette
from lexiphy.report.placing import Room
from lexiphy.report.sheet import Entry, Sheet
from lexiphy.report.style import GREY
from lexiphy.support.errors import LexiphyError, some

_FRAME = 11.0  # points for the latitudes
_NAME_SIZE = 7.0
_NAME_REACH = (12, 28)
_NUMBER_REACH = (12, 50, 200)
_MOST_LABELLED = 500
_CROWD = 30.0  # points within which languages compete for room


def map_figure(
    languages: pd.DataFrame,
    *,
    groups: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
    width: float | None = None,
    font_size: float = SIZE,
    labelled: bool = True,
) -> Figure:
    """A map with coastlines, in which no label covers another or a language's mark.

    Languages are named on the map if all the names fit, or else numbered, with a key. More than
    500 get no labels. The caption names any that have no coordinates.

    Args:
        languages: Indexed by name, with `latitude` and `longitude` in degrees.
        groups, colours, width, font_size: As for `tree_figure`.
        labelled: False for marks alone.

    Example:
        >>> figure = map_figure(wordlist.languages, groups=tree_groups(tree))  # doctest: +SKIP
    """
    sheet, palette = Sheet(width, font_size), Palette(groups, colours)
    degrees = _coordinates(languages)
    placed = ~np.isnan(degrees).any(axis=1)
    names, view = (
        languages.index[placed].tolist(),
        View.around(degrees[placed], sheet.room - _FRAME),
    )
    places, marks = view.places(degrees[placed]), [palette.mark(name) for name in names]
    drawing, key, notes = None, list[Entry](), []
    if labelled and len(names) <= _MOST_LABELLED:
        drawing, key = _labelled(view, places, marks, names)
    if labelled and drawing is None:
        notes.append(f"The {len(names):,} languages are too many to label.")
    if not placed.all():
        notes.append(f"No coordinates: {some(map(shown, languages.index[~placed]))}.")
    drawing = drawing or _marked(view, places, marks)
    draw_frame(drawing, view)
    figure = sheet.figure(drawing, " ".join(notes), palette.legend(names), key)
    paint_land(figure.axes[0], view)
    return figure


def _coordinates(languages: pd.DataFrame) -> Array:
    """Rows of longitude and latitude, with NaN where there is none."""
    given = languages.reindex(columns=["longitude", "latitude"]).replace("", np.nan)
    degrees = given.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    if (wrong := (given.notna().to_numpy() & ~(abs(degrees) <= (360, 90))).any(axis=1)).any():
        raise LexiphyError(
            f"the coordinates of {some(languages.index[wrong])} are no place on Earth: give "
            "latitude from -90 to 90 and longitude from -180 to 180, as decimal degrees"
        )
    if np.isnan(degrees).any(axis=1).all():
        raise LexiphyError("no language has a latitude and a longitude, so there is no map")
    return degrees


def _marked(view: View, places: Array, marks: Sequence[Mark | None]) -> Drawing:
    """Grey marks lie under the groups', and many marks are smaller."""
    drawing, share = Drawing(), min(1.0, max(0.45, view.size[0] / 30 / len(places) ** 0.5))
    plain = Mark("black" if not any(marks) else GREY, "o", 3.0)
    for at in sorted(range(len(marks)), key=lambda at: (marks[at] or plain).colour != GREY):
        mark = marks[at] or plain
        drawing.marks[mark._replace(size=share * mark.size)].append(places[at])
    return drawing


def _labelled(
    view: View, places: Array, marks: Sequence[Mark | None], names: Sequence[str]
) -> tuple[Drawing | None, list[Entry]]:
    """The marks with names, or else with numbers and their key; None if not even those fit."""
    crowds = (np.hypot(*(places[:, None] - places).T) < _CROWD).sum(axis=0)
    order = sorted(range(len(names)), key=lambda at: (-crowds[at], shown(names[at])))

    def written(texts: Mapping[int, str], size: float, reaches: Sequence[float]) -> Drawing | None:
        room = Room(drawing := _marked(view, places, marks), np.ones(2), view.size - 1)
        for at in order:
            colour = (marks[at] or Mark("black")).colour
            label = Label(texts[at], places[at], colour=colour, size=size)
            if not any(room.write(label, reach, lean=(0.6, 0)) for reach in reaches):
                return None
        return drawing

    if drawing := written(dict(enumerate(map(shown, names))), _NAME_SIZE, _NAME_REACH):
        return drawing, []
    by_name = sorted(order, key=lambda at: normalize("NFKD", shown(names[at])).casefold())
    numbers = {at: str(number) for number, at in enumerate(by_name, 1)}
    if drawing := written(numbers, SMALL, _NUMBER_REACH):
        return drawing, [(marks[at], f"{numbers[at]} {shown(names[at])}") for at in by_name]
    return None, []
