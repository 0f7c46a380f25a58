import numpy as np
import pandas as pd
import pytest
from drawn import assert_legible, texts, words
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lexiphy import LexiphyError
from lexiphy.report.map_plot import map_figure
from lexiphy.report.map_view import View


def table(**places):
    return pd.DataFrame(places.values(), list(places), ["latitude", "longitude"])


def test_the_date_line_is_in_the_middle_of_polynesia():
    figure = map_figure(table(Fijian=(-18, 178), Tongan=(-21, -175), Samoan=(-14, 188)))
    x = {text.get_text(): text.get_position()[0] for text in texts(figure, 0)}
    assert x["Fijian"] < x["180°"] < x["Tongan"] < x["Samoan"]
    assert "176°W" in x and "0°" not in x


@pytest.mark.parametrize(
    ("corners", "land", "water"),
    [
        ([(60, -40), (175, 20), (-120, 0)], [(134, -24), (78, 20)], [(80, -10), (-150, 0)]),
        ([(176, -19), (-178, -15)], [(178, -17.8), (179.3, -16.6)], [(179, -18.6), (-179, -15.5)]),
        ([(30, -5), (36, 2)], [(35, -4)], [(33, -1)]),
    ],
)
def test_land_and_water_are_where_an_atlas_has_them(corners, land, water):
    """Australia and India; Fiji's two large islands; Tanzania and Lake Victoria."""
    figure = map_figure(pd.DataFrame(corners, columns=["longitude", "latitude"]), labelled=False)
    (canvas := FigureCanvasAgg(figure)).draw()
    sea = min(figure.axes[0].patches, key=lambda patch: patch.zorder)
    view = View.around(np.array(corners, float), sea.get_width())
    spots = figure.axes[0].transData.transform(view.places(np.array(land + water, float)))
    pixels = np.asarray(canvas.buffer_rgba())[::-1][tuple(spots.astype(int).T[::-1])]
    assert [red > blue for red, _, blue, _ in pixels] == [True] * len(land) + [False] * len(water)


@pytest.mark.parametrize(("size", "width"), [(1, 3.3), (12, 3.3), (40, 7), (200, 3.3), (200, 7)])
def test_each_language_has_a_name_or_a_number_and_no_labels_meet(size, width):
    generator = np.random.default_rng(size)
    places = (generator.normal(size=(size, 2)) ** 3).round(1).clip(-30, 30) + (10, 100)
    names = [f"Language{at:03}" for at in range(size)]
    figure = map_figure(table(**dict(zip(names, places, strict=True))), width=width)
    on_map, key = set(words(figure, 0)), dict(line.split()[::-1] for line in words(figure, 1))
    assert all(key.get(name, name) in on_map for name in names)
    assert bool(key) == (size == 200) or size == 40
    assert figure.get_figwidth() == pytest.approx(width)
    assert_legible(figure)


def test_languages_without_a_place_are_named():
    figure = map_figure(table(A=(1, 2), B=(np.nan, 3), C=("", "")))
    assert words(figure, 1) == ["No coordinates: B, C."]


@pytest.mark.parametrize(
    ("place", "message"),
    [((120, 30), "of A are no place"), (("12°N", 3), "of A are no"), ((None, 3), "no map")],
)
def test_bad_coordinates_are_refused(place, message):
    with pytest.raises(LexiphyError, match=message):
        map_figure(table(A=place))
