"""Measuring a figure as matplotlib renders it, apart from the code that laid it out."""

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

_DPI = 1440  # so that the smallest type is many pixels high


def texts(figure, axes=None):
    return [t for a in (figure.axes if axes is None else [figure.axes[axes]]) for t in a.texts]


def words(figure, axes=None):
    return [text.get_text() for text in texts(figure, axes)]


def assert_legible(figure):
    """No text meets another, or the figure's edge."""
    figure.set_dpi(_DPI)
    renderer, boxes, extents = RendererAgg(1, 1, _DPI), [], []
    with rc_context({"text.hinting": "no_hinting"}):
        for text in texts(figure):
            extents.append(upright := text.get_window_extent(renderer))
            assert all(figure.bbox.contains(*corner) for corner in upright.corners()), text
            angle = text.get_rotation()
            text.set_rotation(0)
            place = Affine2D().translate(-0.5, -0.5).scale(*text.get_window_extent(renderer).size)
            place.rotate_deg(angle).translate(*upright.corners().mean(axis=0))
            text.set_rotation(angle)
            boxes.append(Path.unit_rectangle().transformed(place))
    low, high = np.array([e.min for e in extents]), np.array([e.max for e in extents])
    near = (low[:, None] < high).all(axis=2)
    names = words(figure)
    pairs = np.argwhere(np.triu(near & near.T, 1))
    assert [(names[a], names[b]) for a, b in pairs if boxes[a].intersects_path(boxes[b])] == []
