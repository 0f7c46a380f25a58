"""The part of the world that a map shows, and its land, water and frame."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from lexiphy.report.coastlines import shapes_in
from lexiphy.report.drawing import SMALL, Array, Drawing, Label, Pen, joined
from lexiphy.report.fonts import text_size
from lexiphy.report.style import GREY

_SEA, _LAND, _SHORE = "#e4eff6", "#fdfcf7", "#9db4c4"
_LEAST_DEGREES = 0.4
_KILOMETRES = 111.2  # in a degree of latitude
_SCALE_UNDER = 40  # degrees of latitude; a larger view has no one scale
_MARGIN = 0.12  # of the languages' extent, on each side
_HEIGHTS = (0.5, 1.1)  # as a share of the width
_WORLD_FROM = 280  # degrees of longitude
_WORLD_EDGE = -30.0  # in the Atlantic, where it cuts the fewest families
_RIVERS_UNDER = 100
_FINEST = 1.0  # points
_FEW_POINTS = 8


class View(NamedTuple):
    """An equirectangular projection that is true to scale at its middle latitude.

    Attributes:
        box: In degrees. Its longitudes rise past 180 where it spans the date line.
        size: In points.
    """

    box: Bbox
    size: Array

    @classmethod
    def around(cls, degrees: Array, width: float) -> "View":
        """The view of some rows of longitude and latitude, which leaves out their widest gap."""
        longitudes = np.sort(degrees[:, 0] % 360)
        gaps = np.diff(longitudes, append=longitudes[0] + 360)
        west, span = longitudes[(gaps.argmax() + 1) % len(gaps)], 360 - gaps.max()
        south, north = degrees[:, 1].min(), degrees[:, 1].max()
        if span > _WORLD_FROM:
            south, north = max(min(south - 5, -58), -90), min(max(north + 5, 78), 90)
            box = Bbox.from_extents(_WORLD_EDGE, south, _WORLD_EDGE + 360, north)
            return cls(box, width * np.array(box.size) / 360)
        stretch = max(math.cos(math.radians((south + north) / 2)), 0.2)
        across, up = (1 + 2 * _MARGIN) * np.array([span * stretch, north - south])
        across = min(max(across, up / _HEIGHTS[1], _LEAST_DEGREES), 360 * stretch)
        up = min(max(up, _HEIGHTS[0] * across), 180)
        middle = (west + span / 2 + 180) % 360 - 180
        bottom = np.clip((south + north - up) / 2, -90, 90 - up)
        box = Bbox.from_bounds(middle - across / stretch / 2, bottom, across / stretch, up)
        return cls(box, np.array([width, width * up / across]))

    def project(self, degrees: Array) -> Array:
        return (degrees - self.box.min) / self.box.size * self.size

    def places(self, degrees: Array) -> Array:
        """As `project`, for longitudes from any turn of the globe."""
        longitudes = (degrees[:, 0] - self.box.x0) % 360 + self.box.x0
        return self.project(np.column_stack([longitudes, degrees[:, 1]]))


def draw_frame(drawing: Drawing, view: View) -> None:
    """A border, with longitudes under it and latitudes along its left side, and a scale."""
    pen = Pen(GREY, 0.5)
    drawing.line(view.size * np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]), pen)
    if view.box.height < _SCALE_UNDER:
        scale = view.size[1] / view.box.height / _KILOMETRES
        drawing.scale_bar((0, -3 * SMALL), scale, view.size[0] / 4, unit=" km")
    for axis, (low, high) in enumerate(view.box.get_points().T):
        steps = [1, 3, 6] if high - low > 90 else [1, 2, 5]
        ticks = MaxNLocator(max(2, int(view.size[axis] / 60)), steps=steps).tick_values(low, high)
        along, outwards = np.eye(2)[axis], -np.eye(2)[1 - axis]
        for tick in ticks:
            text = _degrees(tick, "EW" if axis == 0 else "NS")
            at, half = (tick - low) / (high - low) * view.size[axis], text_size(text, SMALL)[0] / 2
            if half <= at <= view.size[axis] - half:
                drawing.line([at * along, at * along + 2 * outwards], pen)
                start = (at - half) * along + (SMALL + 0.5) * outwards
                drawing.labels.append(Label(text, start, axis * math.pi / 2, GREY, SMALL))


def _degrees(value: float, sides: str) -> str:
    value = round((value + 180) % 360 - 180, 6)
    return f"{abs(value):g}°{sides[int(value < 0)] if value % 180 else ''}"


def paint_land(axes: Axes, view: View) -> None:
    """Put sea, land and rivers under all else, on axes in the view's points."""
    detail = view.box.height / view.size[1]
    sea = Rectangle((0, 0), view.size[0], view.size[1], color=_SEA, linewidth=0, zorder=0)
    axes.add_artist(sea)
    shapes = [
        (level, shape)
        for level, shape in shapes_in("gshhs", view.box, detail)
        if level == 1 or np.ptp(shape, axis=0).max() > 3 * detail  # people live on islets
    ]
    patches = []
    for level in sorted({level for level, _ in shapes}):
        areas = [_simplified(view, s) for own, s in shapes if own == level]
        patches.append(PathPatch(joined(areas), color=_LAND if level % 2 else _SEA, linewidth=0))
    shores = [part for _, shape in shapes for part in _without_cuts(shape)]
    rivers = shapes_in("rivers", view.box, detail) if view.box.width < _RIVERS_UNDER else []
    for lines, alpha in (([river for _, river in rivers], 0.5), (shores, 1.0)):
        path = joined([_simplified(view, line) for line in lines])
        patches.append(PathPatch(path, fill=False, color=_SHORE, lw=0.35, alpha=alpha))
    for patch in patches:
        axes.add_artist(patch).set(zorder=0.5, joinstyle="round", snap=False)
        patch.set_clip_path(sea)


def _simplified(view: View, shape: Array) -> Array:
    """A shape in points, less the detail that is too fine to see or outside the view."""
    points = view.project(shape)
    if len(points) < _FEW_POINTS:
        return points
    sides = np.sign(points - np.clip(points, 0, view.size))
    cells = np.where(sides.any(axis=1, keepdims=True), sides - 0.5, points // _FINEST)
    moves = (cells[1:] != cells[:-1]).any(axis=1)
    leaves_outside = moves[1:] & sides[1:-1].any(axis=1)
    return points[np.concatenate([[True], moves[:-1] | leaves_outside, [True]])]


def _without_cuts(shore: Array) -> list[Array]:
    """The parts of an outline that are coast, and not the cut along the date line."""
    on_line = abs(shore[:, 0] % 360 - 180) < 1e-4
    cuts = np.flatnonzero(on_line[1:] & on_line[:-1]) + 1
    return np.split(shore, cuts) if len(cuts) else [shore]
